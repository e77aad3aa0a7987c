//! The values that a formula writes out beside a field, which may name assets.

use super::{Catalog, FieldInfo, Kind};
use crate::edit::{EditError, FieldPath};
use crate::names::is_identifier;
use crate::value::formula::{Expr, Operator};
use crate::value::{AssetKind, EntityId, Formula, quoted};

impl Catalog {
    /// The description of what `expr` reads, if it is a field or `scene`.
    ///
    /// # Errors
    /// There is no such component or field.
    pub fn describe_reading(&self, expr: &Expr) -> Result<Option<FieldInfo>, EditError> {
        match expr {
            Expr::Scene => Ok(Some(FieldInfo::new("scene", "", Kind::Asset(AssetKind::Scene)))),
            Expr::Tile(_, names) if names[..] == ["terrain"] => {
                Ok(Some(FieldInfo::new("terrain", "", Kind::Text)))
            }
            Expr::Field(_, names) | Expr::Tile(_, names) => {
                let path = FieldPath::from_names(&EntityId::default(), names);
                let (_, mut info) = self.describe_path(&path)?;
                if matches!(expr, Expr::Tile(..)) && path.fields.is_empty() {
                    info.kind = Kind::Bool;
                }
                Ok(Some(info))
            }
            _ => Ok(None),
        }
    }

    /// Shows `visit` the RON of each value that `formula` compares with a field or gives to one,
    /// and puts what that answers in its place.
    pub fn visit_literals(
        &self,
        formula: &mut Formula,
        mut visit: impl FnMut(&Expr, &FieldInfo, &str) -> Option<String>,
    ) {
        formula.edit(|part| {
            let Expr::Binary(left, Operator::Set | Operator::Equals | Operator::Differs, right) =
                part
            else {
                return;
            };
            let (reading, literal) = if left.is_literal() { (right, left) } else { (left, right) };
            let Ok(Some(info)) = self.describe_reading(reading) else { return };
            let Some(ron) = info.ron_of(literal) else { return };
            if let Some(new) = visit(reading, &info, &ron) {
                let text = crate::syntax::Tree::parse(&new).ok();
                let text = text.and_then(|tree| Some(tree.root().string()?.into()));
                **literal = text.map_or_else(|| Expr::Ron(new.as_str().into()), Expr::Text);
            }
        });
    }
}

impl FieldInfo {
    /// `literal` as a file would write it for this field. Text of one word needs no quotes.
    pub fn ron_of(&self, literal: &Expr) -> Option<String> {
        let is_text = matches!(self.kind, Kind::Text | Kind::Asset(_));
        match literal {
            Expr::Ron(word) if is_text && is_identifier(word) => Some(quoted(word).to_string()),
            _ => literal.is_literal().then(|| literal.to_string()),
        }
    }
}

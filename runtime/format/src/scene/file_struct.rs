//! Edits a file that is one struct, such as the project file.

use super::rewrite::write_at;
use super::steps::Step;
use crate::edit::EditError;
use crate::names::did_you_mean;
use crate::schema::{StructInfo, read_header};
use crate::syntax::{Splice, Style, Tree};

/// The `text` of a file that is one struct, with the field `name` set to `ron`.
pub(crate) fn set_in_file_struct(
    text: &str,
    info: &StructInfo,
    name: &str,
    ron: &str,
) -> Result<String, EditError> {
    let field = info.field(name).ok_or_else(|| {
        let hint = did_you_mean(name, info.fields.iter().map(|field| &field.name));
        EditError::new(format!("`{}` has no field `{name}`{hint}", info.name))
    })?;
    field.parse(ron).map_err(EditError::new)?;
    let tree = Tree::parse(text)?;
    let value = Tree::parse(ron)?;
    let steps = [Step::Field(&field.name, Some(info))];
    let splices = write_at(tree.root(), &steps, value.root().text(), &Style::of(text))?;
    let edited = Splice::apply(text, splices);
    for text in [text, &edited] {
        let header = read_header(Tree::parse(text)?.root(), &[&info.name]);
        header.map_err(|flaw| EditError::new(flaw.message))?;
    }
    Ok(edited)
}

//! Turns RON syntax into values, guided by the schema, and notes what is wrong with it.

use glam::Vec2;

use super::read_grid::read_grid;
use super::{FieldInfo, Kind, StructInfo};
use crate::grid::TileGrid;
use crate::names::{Name, did_you_mean};
use crate::problem::{Flaw, Severity, Tally};
use crate::syntax::{DECIMAL_COMMA, Node, Number, Shape, Tree, decimal_comma};
use crate::value::{Color, EntityId, Fields, Formula, KEY, Value};

/// Reads values and collects their flaws. A bad value is left out, so its default applies.
#[derive(Default)]
pub struct Reader {
    pub(crate) flaws: Vec<Flaw>,
    /// The component and the fields that lead to the value being read.
    pub(crate) trail: Vec<Name>,
    /// Each value that was read and may refer to entities, with its span.
    pub(crate) references: Vec<(std::ops::Range<usize>, Value)>,
    /// The cells that the text being read leaves out, since they were read before.
    pub(crate) cells: Option<TileGrid>,
    pub(crate) tally: Tally,
}

impl FieldInfo {
    /// Reads `ron` as a value of this field.
    ///
    /// # Errors
    /// The cause, if it is not RON, is of another kind, or is outside the field's limits.
    pub fn parse(&self, ron: &str) -> Result<Value, String> {
        self.parse_unless(ron, |flaw| flaw.severity == Severity::Error)
    }

    /// The same, and a field that it does not know is an error too.
    pub(crate) fn parse_strictly(&self, ron: &str) -> Result<Value, String> {
        self.parse_unless(ron, |_| true)
    }

    fn parse_unless(&self, ron: &str, is_fatal: fn(&Flaw) -> bool) -> Result<Value, String> {
        let tree = Tree::parse(ron).map_err(|error| error.message)?;
        let mut reader = Reader { trail: vec![self.name.clone()], ..Reader::default() };
        let value = reader.value(tree.root(), &self.kind, self);
        match reader.flaws.into_iter().find(is_fatal) {
            Some(flaw) => Err(flaw.message),
            None => value.ok_or_else(|| format!("`{ron}` is not a value of `{}`", self.name)),
        }
    }
}

impl Reader {
    /// Notes what is wrong at the byte `offset`.
    pub fn report(&mut self, severity: Severity, offset: usize, message: String) {
        if self.tally.admits(severity) {
            self.flaws.push(Flaw { severity, offset, message, trail: self.trail.clone() });
        }
    }

    /// Reports that the value at `node` is not what `expected` describes.
    pub fn mismatch<T>(&mut self, node: Node<'_>, expected: &str) -> Option<T> {
        self.hinted_mismatch(node, expected, "")
    }

    fn hinted_mismatch<T>(&mut self, node: Node<'_>, expected: &str, hint: &str) -> Option<T> {
        let subject = match self.trail.as_slice() {
            [] => "this".to_owned(),
            trail => format!("`{}`", trail.join(".")),
        };
        let is_numbers = node.items().all(|item| item.shape() == Shape::Number);
        let has_comma = node.has_brackets() && is_numbers && decimal_comma(node.text()).is_some();
        let hint = if has_comma { format!("; {DECIMAL_COMMA}") } else { hint.to_owned() };
        let message = format!("{subject} must be {expected}, not `{}`{hint}", node.excerpt());
        self.report(Severity::Error, node.start(), message);
        None
    }

    /// Whether `node` is `(name: value, …)`, which is reported if it is not.
    pub(crate) fn expect_struct(&mut self, node: Node<'_>) -> bool {
        let named = node.shape() == Shape::Parens && node.items().all(|item| item.key().is_some());
        named || self.mismatch::<()>(node, "named fields, as in `(name: value)`").is_some()
    }

    /// Whether `node` is a struct. Keys that are repeated or not `known` are reported.
    pub(crate) fn expect_keys(&mut self, node: Node<'_>, owner: &str, known: &[&str]) -> bool {
        if !self.expect_struct(node) {
            return false;
        }
        let mut seen = 0_u32;
        for item in node.items() {
            let key = item.key().unwrap_or_default();
            match known.iter().position(|name| *name == key) {
                Some(index) if seen & (1 << index) != 0 => self.repeated(item, &key),
                Some(index) => seen |= 1 << index,
                None => self.unknown_field(item, owner, known),
            }
        }
        true
    }

    /// Reports the typos of `tree`, once its values have been read from the flaw `first` on. A
    /// mistyped value has been reported as of the wrong kind; that now gets the real cause.
    pub(crate) fn typos(&mut self, tree: &Tree<'_>, first: usize) {
        for typo in tree.typos() {
            let start = tree.root().innermost(typo.offset).start();
            match self.flaws[first..].iter_mut().find(|flaw| flaw.offset == start) {
                Some(flaw) if flaw.severity == Severity::Error => {
                    flaw.offset = typo.offset;
                    flaw.message = typo.message.clone();
                }
                _ => self.report(Severity::Error, typo.offset, typo.message.clone()),
            }
        }
    }

    pub(crate) fn repeated(&mut self, item: Node<'_>, name: &str) {
        self.report(Severity::Error, item.item_start(), format!("`{name}` is given twice"));
    }

    /// Warns of a field that is not one of `known`.
    pub(crate) fn unknown_field<S: AsRef<str>>(
        &mut self,
        item: Node<'_>,
        owner: &str,
        known: impl IntoIterator<Item = S>,
    ) {
        if self.tally.is_full(Severity::Warning) {
            return;
        }
        let key = item.key().unwrap_or_default();
        let message = format!("`{owner}` has no field `{key}`{}", did_you_mean(&key, known));
        self.report(Severity::Warning, item.item_start(), message);
    }

    /// The fields that `node` gives. `None` if it is not a struct.
    pub fn fields(&mut self, node: Node<'_>, info: &StructInfo) -> Option<Fields> {
        let positional = info.is_tuple();
        let bare_name = node.shape() == Shape::Word && info.is_called(node.text());
        if info.is_bare(node) {
            let value = self.value(node, &info.fields[0].kind, &info.fields[0])?;
            return Some(Fields::from_iter([("0", value)]));
        }
        if positional && !bare_name && !matches!(node.shape(), Shape::Parens | Shape::List) {
            return self.mismatch(node, &format!("{} values in brackets", info.fields.len()));
        }
        if !bare_name && !positional && !self.expect_struct(node) {
            return None;
        }
        let mut fields = Fields::default();
        for (index, item) in node.items().enumerate() {
            let key = item.key().unwrap_or_else(|| index.to_string().into());
            match info.field(&key) {
                Some(field) => self.field(item, field, &mut fields),
                None if positional => return self.mismatch(node, "given fewer values"),
                None => self.unknown_field(item, &info.name, info.fields.iter().map(|f| &f.name)),
            }
        }
        Some(fields)
    }

    pub(crate) fn field(&mut self, item: Node<'_>, field: &FieldInfo, fields: &mut Fields) {
        self.trail.push(field.name.clone());
        if field.runtime {
            let message =
                format!("`{}` is set by the running game; this value is ignored", field.name);
            self.report(Severity::Warning, item.item_start(), message);
        } else if fields.get(&field.name).is_some() {
            self.repeated(item, &field.name);
        } else if let Some(value) = self.value(item, &field.kind, field) {
            fields.push(field.name.clone(), value);
        }
        self.trail.pop();
    }

    /// Reads a `kind`, which is `field`'s own or one inside it, within `field`'s limits.
    pub fn value(&mut self, node: Node<'_>, kind: &Kind, field: &FieldInfo) -> Option<Value> {
        match kind {
            Kind::Bool => self.flag(node).map(Value::Bool),
            Kind::Int(range) => {
                let Some(number) = node.number().and_then(Number::whole) else {
                    return self.mismatch(node, "a whole number");
                };
                let min = field.min.map_or(*range.start(), |min| min as i64).max(*range.start());
                let max = field.max.map_or(*range.end(), |max| max as i64).min(*range.end());
                self.within(node, number, Some(min), Some(max)).map(Value::Int)
            }
            Kind::Float => self.float(node, field.min, field.max).map(Value::Float),
            Kind::Double | Kind::Duration => {
                /// Far beyond any game, and within what a `Duration` holds.
                const LONGEST: f32 = 1e18;
                let is_time = matches!(kind, Kind::Duration);
                // By way of their text, since 0.1 as an `f32` lies above 0.1 as an `f64`.
                let widened = |limit: f32| limit.to_string().parse().unwrap_or(f64::from(limit));
                let min = field.min.or(is_time.then_some(0.0)).map(widened);
                let max = field.max.or(is_time.then_some(LONGEST)).map(widened);
                match node.number().map(Number::double) {
                    Some(number) if number.is_finite() => {
                        self.within(node, number, min, max).map(Value::Double)
                    }
                    _ => self.mismatch(
                        node,
                        if is_time { "a number of seconds" } else { "a finite number" },
                    ),
                }
            }
            Kind::Recursive(outer) => self.value(node, outer.kind()?, field),
            Kind::Map(_) => self.map(node, kind.as_map()?, field),
            Kind::Text | Kind::Asset(_) => {
                self.text(node, "text in double quotes").map(Value::Text)
            }
            Kind::Entity => {
                let id = EntityId::new(self.text(node, "an entity's id in double quotes")?);
                Some(self.referring(node, Value::Entity(id)))
            }
            Kind::Formula(sort) => {
                let text = self.text(node, "text in double quotes")?;
                let formula = Formula::parse(*sort, &text).map_err(|cause| {
                    let message = format!("`{}` cannot be read: {cause}", self.trail.join("."));
                    self.report(Severity::Error, node.start(), message);
                });
                Some(self.referring(node, Value::Formula(formula.ok()?)))
            }
            Kind::Vec2 => {
                let mut pair = [0.0; 2];
                self.floats(node, &mut pair, 2, [field.min, field.max], "two numbers, `(x, y)`")?;
                Some(Value::Vec2(Vec2::from(pair)))
            }
            Kind::Color => {
                let mut color = Color::WHITE;
                let expected = "a colour, `(red, green, blue, alpha)`";
                self.floats(node, &mut color.0, 3, [Some(0.0), Some(1.0)], expected)?;
                Some(Value::Color(color))
            }
            Kind::Tiles => read_grid(self, node).map(Value::Tiles),
            Kind::Components => self.components(node).map(Value::Struct),
            Kind::Option(_) if node.is_none() => Some(Value::Option(None)),
            Kind::Option(inner) => {
                let value = self.value(node.inside_some(), inner, field)?;
                Some(Value::Option(Some(Box::new(value))))
            }
            Kind::List(_) if node.shape() != Shape::List => self.mismatch(node, "a list, `[a, b]`"),
            Kind::List(item) => {
                Some(Value::List(node.items().filter_map(|n| self.value(n, item, field)).collect()))
            }
            Kind::Struct(info) => self.fields(node, info).map(Value::Struct),
            Kind::Enum(variants) => self.variant(node, variants, field),
        }
    }

    fn map(
        &mut self,
        node: Node<'_>,
        (keys, values): (&Kind, &Kind),
        field: &FieldInfo,
    ) -> Option<Value> {
        if node.shape() != Shape::Map {
            return self.mismatch(node, "a map, `{key: value}`");
        }
        let mut seen = foldhash::HashSet::default();
        let mut entries = Vec::new();
        for item in node.items() {
            match self.key(item, keys) {
                Some(key) if !seen.insert(key.to_string()) => self.repeated(item, &key.to_string()),
                Some(key) => entries
                    .extend(self.value(item, values, field).map(|value| Value::entry(key, value))),
                None => {}
            }
        }
        Some(Value::Map(entries))
    }

    /// The tree has a key only as text.
    fn key(&mut self, item: Node<'_>, kind: &Kind) -> Option<Value> {
        let span = item.key_span();
        let tree = Tree::parse(&item.source()[span.clone()]);
        let tree =
            tree.map_err(|error| self.report(Severity::Error, span.start, error.message)).ok()?;
        let (flaws, references) = (self.flaws.len(), self.references.len());
        self.trail.push(KEY.into());
        let key = self.value(tree.root(), kind, &FieldInfo::new(KEY, "", kind.clone()));
        self.trail.pop();
        self.flaws[flaws..].iter_mut().for_each(|flaw| flaw.offset += span.start);
        for (inner, _) in &mut self.references[references..] {
            *inner = inner.start + span.start..inner.end + span.start;
        }
        key
    }

    fn components(&mut self, node: Node<'_>) -> Option<Fields> {
        if node.shape() != Shape::Map {
            return self.mismatch(node, "components by name, as in `{\"Hazard\": (damage: 5)}`");
        }
        let mut fields = Fields::default();
        for item in node.items() {
            let name = Name::new(item.key().unwrap_or_default());
            match fields.get(&name) {
                Some(_) => self.repeated(item, &name),
                None => fields.push(name, Value::Text(item.text().into())),
            }
        }
        Some(fields)
    }

    fn referring(&mut self, node: Node<'_>, value: Value) -> Value {
        self.references.push((node.span(), value.clone()));
        value
    }

    pub(crate) fn flag(&mut self, node: Node<'_>) -> Option<bool> {
        match node.text() {
            word if word.eq_ignore_ascii_case("true") => Some(true),
            word if word.eq_ignore_ascii_case("false") => Some(false),
            _ => self.mismatch(node, "`true` or `false`"),
        }
    }

    pub(crate) fn text(&mut self, node: Node<'_>, expected: &str) -> Option<Name> {
        node.string().map(Name::new).or_else(|| self.mismatch(node, expected))
    }

    fn variant(
        &mut self,
        node: Node<'_>,
        variants: &[StructInfo],
        field: &FieldInfo,
    ) -> Option<Value> {
        let spelling = node.string().unwrap_or(node.name().into());
        let exact = variants.iter().find(|variant| variant.name == *spelling);
        let Some(variant) = exact.or_else(|| variants.iter().find(|v| v.is_called(&spelling)))
        else {
            let names: Vec<_> = variants.iter().map(|variant| variant.name.as_str()).collect();
            let expected = format!("one of {}", names.join(", "));
            return self.hinted_mismatch(node, &expected, &did_you_mean(&spelling, names));
        };
        let has_data = node.shape() == Shape::Parens;
        let fields = if has_data { self.fields(node, variant)? } else { Fields::default() };
        // No Rust type fills in the defaults of an open enum's variant.
        let is_open = !field.open.is_empty();
        let fields = if is_open { variant.assigned(&variant.defaults, &fields) } else { fields };
        Some(Value::Variant(variant.name.clone(), fields))
    }

    fn float(&mut self, node: Node<'_>, min: Option<f32>, max: Option<f32>) -> Option<f32> {
        match node.number().map(Number::float) {
            Some(number) if number.is_finite() => self.within(node, number, min, max),
            Some(_) => self.mismatch(node, "a finite number"),
            None => self.mismatch(node, "a number"),
        }
    }

    fn floats(
        &mut self,
        node: Node<'_>,
        numbers: &mut [f32],
        fewest: usize,
        [min, max]: [Option<f32>; 2],
        expected: &str,
    ) -> Option<()> {
        let fits = matches!(node.shape(), Shape::Parens | Shape::List)
            && (fewest..=numbers.len()).contains(&node.items().count())
            && node.items().all(|item| item.key().is_none());
        if !fits {
            return self.mismatch(node, expected);
        }
        for (number, item) in numbers.iter_mut().zip(node.items()) {
            *number = self.float(item, min, max)?;
        }
        Some(())
    }

    fn within<T: PartialOrd + std::fmt::Display>(
        &mut self,
        node: Node<'_>,
        number: T,
        min: Option<T>,
        max: Option<T>,
    ) -> Option<T> {
        match (min, max) {
            (Some(min), _) if number < min => self.mismatch(node, &format!("at least {min}")),
            (_, Some(max)) if number > max => self.mismatch(node, &format!("at most {max}")),
            _ => Some(number),
        }
    }
}

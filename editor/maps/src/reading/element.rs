//! One view of XML elements and JSON objects, which knows where in its file each one lies.
//!
//! Asking for an attribute counts it as read. The report names those that nobody asks for.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;

use levelsmith_runtime::glam::UVec2;
use levelsmith_runtime::limits::MAX_TEXTURE_SIDE;
use levelsmith_runtime::schema::Color;
use levelsmith_runtime::{Problem, Problems, Vec2};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::color::parse_color;
use super::source_file::{SourceFile, from_line};

pub type Read<T> = Result<T, Problems>;

pub fn file_error(file: &Path, message: impl Into<String>) -> Problems {
    Problem::in_file(file, message).into()
}

/// A JSON value that has not been parsed yet.
#[derive(Clone, Copy)]
pub struct Json<'a> {
    file: &'a SourceFile,
    text: &'a str,
}

impl<'a> Json<'a> {
    pub fn new(file: &'a SourceFile, text: &'a str) -> Self {
        Self { file, text }
    }

    pub fn parse<T: Deserialize<'a>>(self) -> Read<T> {
        serde_json::from_str(self.text).map_err(|error| {
            let line = from_line(self.text, error.line());
            let place = &line[line.floor_char_boundary(error.column().saturating_sub(1))..];
            let cause = error.to_string();
            let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
            let cause = if error.is_eof() { "the file ends too early" } else { cause };
            self.file.problem(place, format!("bad JSON: {cause}"))
        })
    }

    pub fn is_null(self) -> bool {
        self.text == "null"
    }

    /// Whether it is null, or a string, a list or an object with nothing in it.
    fn is_blank(self) -> bool {
        let inside = self.text.strip_prefix(['[', '{']).map(str::trim_start);
        matches!(self.text, "null" | "\"\"") || matches!(inside, Some("]" | "}"))
    }

    pub fn is_list(self) -> bool {
        self.text.starts_with('[')
    }

    pub fn is_object(self) -> bool {
        self.text.starts_with('{')
    }

    pub fn is_string(self) -> bool {
        self.text.starts_with('"')
    }

    /// What a string holds, or any other value as it is written.
    pub fn text(self) -> Cow<'a, str> {
        match self.text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(plain) if !plain.contains('\\') => plain.into(),
            // Only half of a surrogate pair fails, and stays as it is written.
            Some(escaped) => self.parse::<String>().map_or(escaped.into(), Cow::Owned),
            None => self.text.into(),
        }
    }

    pub fn items(self) -> Read<Vec<Self>> {
        let items: Vec<&RawValue> = self.parse()?;
        Ok(items.into_iter().map(|item| Self { text: item.get(), ..self }).collect())
    }

    pub fn element(self) -> Read<Element<'a>> {
        let members = self.parse::<BTreeMap<String, &RawValue>>()?.into_iter();
        let members = members.map(|(key, value)| (key, Self { text: value.get(), ..self }));
        let members: BTreeMap<_, _> = members.collect();
        let filled = members.iter().filter(|(_, value)| !value.is_blank());
        self.file.unread.open(self.text, filled.map(|(key, value)| (key.as_str(), value.text)));
        Ok(Element { file: self.file, place: self.text, node: Node::Json(members) })
    }

    /// An object that has only this, as `key`.
    pub fn as_member(self, key: &str) -> Element<'a> {
        Element { file: self.file, place: self.text, node: Node::Json([(key.into(), self)].into()) }
    }
}

/// An XML element or a JSON object. Attributes and members are both looked up by key.
pub struct Element<'a> {
    file: &'a SourceFile,
    /// The file's text from where it starts.
    place: &'a str,
    node: Node<'a>,
}

enum Node<'a> {
    Xml(roxmltree::Node<'a, 'a>),
    Json(BTreeMap<String, Json<'a>>),
}

impl<'a> Element<'a> {
    pub fn xml(file: &'a SourceFile, node: roxmltree::Node<'a, 'a>) -> Self {
        let place = &node.document().input_text()[node.range().start..];
        Self { file, place, node: Node::Xml(node) }
    }

    /// The XML node, which from now on counts as read, apart from its attributes and elements.
    fn opened(&self) -> Option<roxmltree::Node<'a, 'a>> {
        let Node::Xml(node) = self.node else { return None };
        self.file.unread.open(self.place, xml_parts(node));
        Some(node)
    }

    /// Counts the parts that `is_meant` picks by their name as read, with all that is in them.
    /// Says whether any of them holds something.
    fn pass_over(&self, is_meant: impl Fn(&str) -> bool) -> bool {
        let mut places = Vec::new();
        if let Node::Json(members) = &self.node {
            let filled = members.iter().filter(|(key, value)| is_meant(key) && !value.is_blank());
            places.extend(filled.map(|(_, value)| value.text));
        }
        let parts = self.opened().into_iter().flat_map(xml_parts);
        places.extend(parts.filter(|(name, _)| is_meant(name)).map(|(_, place)| place));
        places.iter().for_each(|place| self.file.unread.remove(place));
        !places.is_empty()
    }

    /// Keeps `keys`, which have spaces between them, out of the report.
    pub fn ignore(&self, keys: &str) {
        self.pass_over(|name| keys.split_ascii_whitespace().any(|key| key == name));
    }

    /// Keeps all that is in it out of the report.
    pub fn ignore_all(&self) {
        self.pass_over(|_| true);
    }

    /// Whether `key` holds anything. It is then for the caller to keep that, or to name it.
    pub fn has(&self, key: &str) -> bool {
        self.pass_over(|name| name == key)
    }

    pub fn path(&self) -> &'a Path {
        &self.file.path
    }

    pub fn problem(&self, message: impl Into<String>) -> Problems {
        self.file.problem(self.place, message)
    }

    /// An error at the value of `key`.
    pub fn problem_at(&self, key: &str, message: impl Into<String>) -> Problems {
        self.file.problem(self.place_of(key), message)
    }

    fn place_of(&self, key: &str) -> &'a str {
        let place = match &self.node {
            Node::Xml(node) => node
                .attribute_node(key)
                .map(|attribute| &node.document().input_text()[attribute.range().start..]),
            Node::Json(members) => members.get(key).map(|value| value.text),
        };
        place.unwrap_or(self.place)
    }

    /// The name of an XML element.
    pub fn tag(&self) -> Option<&'a str> {
        match &self.node {
            Node::Xml(node) => Some(node.tag_name().name()),
            Node::Json(_) => None,
        }
    }

    /// The text inside an XML element.
    pub fn inner_text(&self) -> Cow<'a, str> {
        let Some(node) = self.opened() else { return "".into() };
        let mut parts = node.children().filter(|child| child.is_text()).filter_map(|c| c.text());
        let first = Cow::Borrowed(parts.next().unwrap_or_default());
        parts.fold(first, |text, part| text + part)
    }

    /// The member `key` of a JSON object, unless it is null.
    pub fn json(&self, key: &str) -> Option<Json<'a>> {
        let Node::Json(members) = &self.node else { return None };
        let value = *members.get(key)?;
        self.file.unread.remove(value.text);
        (!value.is_null()).then_some(value)
    }

    pub fn members(&self) -> impl Iterator<Item = (&str, Json<'a>)> {
        self.ignore_all();
        let members = match &self.node {
            Node::Json(members) => Some(members),
            Node::Xml(_) => None,
        };
        members.into_iter().flatten().map(|(key, value)| (key.as_str(), *value))
    }

    pub fn parse<T: Deserialize<'a>>(&self, key: &str) -> Read<Option<T>> {
        self.json(key).map(Json::parse).transpose()
    }

    pub fn text(&self, key: &str) -> Option<Cow<'a, str>> {
        let Some(node) = self.opened() else { return self.json(key).map(Json::text) };
        let attribute = node.attribute_node(key)?;
        self.file.unread.remove(&node.document().input_text()[attribute.range().start..]);
        Some(attribute.value().into())
    }

    /// The text of `key`, if it is one of `known`. The report names any other.
    pub fn choice(&self, key: &str, known: &[&'static str]) -> Option<&'static str> {
        let text = self.filled(key)?;
        let found = known.iter().copied().find(|name| *name == text);
        if found.is_none() {
            let excerpt = &text[..text.floor_char_boundary(40)];
            self.file.unread.insert(self.place_of(key), format!("{key}: {excerpt}"));
        }
        found
    }

    /// The text of `key`, or an empty one.
    pub fn string(&self, key: &str) -> String {
        self.text(key).unwrap_or_default().into_owned()
    }

    /// The text of `key`, unless it is empty.
    pub fn filled(&self, key: &str) -> Option<Cow<'a, str>> {
        self.text(key).filter(|text| !text.is_empty())
    }

    fn convert<T>(
        &self,
        key: &str,
        expected: &str,
        convert: impl Fn(&str) -> Option<T>,
    ) -> Read<Option<T>> {
        let Some(text) = self.filled(key) else { return Ok(None) };
        let excerpt = &text[..text.floor_char_boundary(40)];
        let refuse =
            || self.problem_at(key, format!("`{key}` must be {expected}, not `{excerpt}`"));
        convert(text.trim()).map(Some).ok_or_else(refuse)
    }

    /// A number, small enough that sums and products of a few stay finite.
    pub fn number(&self, key: &str) -> Read<Option<f32>> {
        self.convert(key, "a number within a billion of zero", |text| {
            text.parse().ok().filter(|number: &f32| number.abs() <= 1e9)
        })
    }

    pub fn whole<T: TryFrom<i64>>(&self, key: &str) -> Read<Option<T>> {
        self.convert(key, "a whole number in its range", |text| parse_whole(text)?.try_into().ok())
    }

    /// A length in an image, in pixels.
    pub fn length(&self, key: &str) -> Read<Option<u32>> {
        const LONGEST: i64 = 8 * MAX_TEXTURE_SIDE as i64;
        self.convert(key, &format!("a whole number from 0 to {LONGEST}"), |text| {
            parse_whole(text).filter(|length| (0..=LONGEST).contains(length)).map(|n| n as u32)
        })
    }

    /// A width and a height of at least 1, which must both be there.
    pub fn extent(&self, keys: [&str; 2]) -> Read<UVec2> {
        let side = |key| {
            let refuse =
                || self.problem_at(key, format!("`{key}` must be given, and be at least 1"));
            self.length(key)?.filter(|side| *side > 0).ok_or_else(refuse)
        };
        Ok(UVec2::new(side(keys[0])?, side(keys[1])?))
    }

    pub fn vector(&self, [x, y]: [&str; 2], default: Vec2) -> Read<Vec2> {
        Ok(Vec2::new(self.number(x)?.unwrap_or(default.x), self.number(y)?.unwrap_or(default.y)))
    }

    pub fn flag(&self, key: &str) -> Read<Option<bool>> {
        self.convert(key, "true or false", parse_flag)
    }

    pub fn color(&self, key: &str) -> Read<Option<Color>> {
        self.convert(key, "a colour such as #ff8800", parse_color)
    }

    /// The XML elements inside.
    pub fn elements(&self) -> impl Iterator<Item = Self> + use<'a> {
        let file = self.file;
        let children = self.opened().into_iter().flat_map(|node| node.children());
        children.filter(roxmltree::Node::is_element).map(move |child| Self::xml(file, child))
    }

    /// The XML element or the JSON object called `key`.
    pub fn child(&self, key: &str) -> Read<Option<Self>> {
        match self.json(key) {
            Some(value) => value.element().map(Some),
            None => Ok(self.elements().find(|child| child.tag() == Some(key))),
        }
    }

    /// The XML elements called `tag`, or the objects in the JSON list `key`.
    pub fn children(&self, tag: &str, key: &str) -> Read<Vec<Self>> {
        match self.json(key) {
            Some(list) => list.items()?.into_iter().map(Json::element).collect(),
            None => Ok(self.elements().filter(|child| child.tag() == Some(tag)).collect()),
        }
    }

    /// The objects in the JSON list `key`.
    pub fn list(&self, key: &str) -> Read<Vec<Self>> {
        self.children("", key)
    }
}

/// The names and places of the attributes that are not empty, and of the elements inside.
fn xml_parts<'a>(node: roxmltree::Node<'a, 'a>) -> impl Iterator<Item = (&'a str, &'a str)> {
    let text = node.document().input_text();
    // An attribute in a namespace, such as where the schema is, belongs to XML and not to the map.
    let attributes =
        node.attributes().filter(|it| !it.value().is_empty() && it.namespace().is_none());
    let elements = node.children().filter(roxmltree::Node::is_element);
    let attributes = attributes.map(move |it| (it.name(), &text[it.range().start..]));
    attributes.chain(elements.map(move |it| (it.tag_name().name(), &text[it.range().start..])))
}

/// A whole number in JSON, which scripts in languages with one type of number write as `20.0`.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "f64")]
pub struct Whole(pub i32);

impl TryFrom<f64> for Whole {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        let whole = Some(Self(number as i32)).filter(|whole| f64::from(whole.0) == number);
        whole.ok_or_else(|| {
            format!("expected a whole number within two billion of zero, not {number}")
        })
    }
}

/// `20.0` is as whole as `20`.
pub fn parse_whole(text: &str) -> Option<i64> {
    let decimal = || text.parse::<f64>().ok().filter(|n| n.fract() == 0.0 && n.abs() < 9e15);
    text.parse().ok().or_else(|| decimal().map(|number| number as i64))
}

pub fn parse_flag(text: &str) -> Option<bool> {
    match text.to_ascii_lowercase().as_str() {
        "1" | "true" => Some(true),
        "0" | "false" => Some(false),
        _ => None,
    }
}

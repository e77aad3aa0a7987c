//! One view of XML elements and JSON objects, which knows where in its file each one lies.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use levelsmith_runtime::glam::UVec2;
use levelsmith_runtime::internal::files;
use levelsmith_runtime::internal::limits::{MAX_NESTING, MAX_TEXTURE_SIDE};
use levelsmith_runtime::schema::Color;
use levelsmith_runtime::{Problem, Problems, Vec2};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::fields::parse_color;

pub type Read<T> = Result<T, Problems>;

pub fn file_error(file: &Path, message: impl Into<String>) -> Problems {
    Problem::in_file(file, message).into()
}

pub struct SourceFile {
    pub path: PathBuf,
    text: String,
}

impl SourceFile {
    pub fn open(path: &Path) -> Read<Self> {
        let bytes = files::read_bytes(path)
            .map_err(|error| file_error(path, format!("cannot read this file: {error}")))?;
        let text = match latin_1(&bytes) {
            Some(text) => text,
            None => files::decode_text(bytes, path)?,
        };
        let text = text.trim_start_matches('\u{feff}').to_owned();
        Ok(Self { path: path.to_owned(), text })
    }

    /// Calls `read` with the root. The first character tells the syntax: file names often do not.
    pub fn read<T>(&self, read: impl FnOnce(&Element<'_>) -> Read<T>) -> Read<T> {
        let text = self.text.trim_start();
        match text.chars().next() {
            Some('<') => {
                let document = self.parse_xml(text)?;
                read(&Element::xml(self, text, document.root_element()))
            }
            Some('{') => read(&Json { file: self, text }.element()?),
            Some(_) => {
                Err(self
                    .problem(text, "this is not a file of Tiled or LDtk: those are XML or JSON"))
            }
            None => Err(self.problem(text, "this file is empty")),
        }
    }

    fn parse_xml<'a>(&'a self, text: &'a str) -> Read<roxmltree::Document<'a>> {
        if let Some(at) = text.find("<!ENTITY") {
            return Err(self.problem(&text[at..], "XML entities are not read; Tiled writes none"));
        }
        if let Some(tag) = too_deep(text) {
            return Err(
                self.problem(tag, format!("elements nest over {MAX_NESTING} deep, the limit"))
            );
        }
        let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
        roxmltree::Document::parse_with_options(text, options).map_err(|error| {
            use roxmltree::Error::{UnclosedRootNode, UnexpectedEndOfStream};
            if matches!(error, UnclosedRootNode | UnexpectedEndOfStream) {
                return self.problem(&text[text.len()..], "the file ends too early");
            }
            let roxmltree::TextPos { row, col } = error.pos();
            let line = from_line(text, row as usize);
            let column = line.char_indices().nth(col.saturating_sub(1) as usize);
            let cause = error.to_string().replace(&format!(" at {row}:{col}"), "");
            self.problem(&line[column.map_or(0, |(at, _)| at)..], format!("bad XML: {cause}"))
        })
    }

    /// `place` is a slice of this file's text.
    fn problem(&self, place: &str, message: impl Into<String>) -> Problems {
        let offset = place.as_ptr().addr().saturating_sub(self.text.as_ptr().addr());
        Problem::at(&self.path, &self.text, offset, message).into()
    }
}

/// The text of XML that says it is Latin-1, as that of early Tiled versions may.
fn latin_1(bytes: &[u8]) -> Option<String> {
    let declaration = bytes.strip_prefix(b"<?xml")?.split(|byte| *byte == b'>').next()?;
    let declaration = String::from_utf8_lossy(declaration).to_lowercase();
    let is_latin = ["iso-8859-1", "windows-1252"].iter().any(|name| declaration.contains(name));
    is_latin.then(|| bytes.iter().copied().map(char::from).collect())
}

/// The first tag that nests too deep. The XML parser recurses, so it must not meet one.
fn too_deep(text: &str) -> Option<&str> {
    let (mut depth, mut rest) = (0_usize, text);
    loop {
        let tag = &rest[rest.find('<')?..];
        let skipped = [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>"), ("<!", ">")];
        if let Some((start, end)) = skipped.iter().find(|(start, _)| tag.starts_with(start)) {
            rest = tag[start.len()..].split_once(end)?.1;
            continue;
        }
        let mut quote = None;
        let end = tag.bytes().position(|byte| {
            match quote {
                None if byte == b'"' || byte == b'\'' => quote = Some(byte),
                Some(open) if open == byte => quote = None,
                _ => {}
            }
            quote.is_none() && byte == b'>'
        })?;
        if tag.starts_with("</") {
            depth = depth.saturating_sub(1);
        } else if !tag[..end].ends_with('/') {
            depth += 1;
        }
        if depth > MAX_NESTING {
            return Some(tag);
        }
        rest = &tag[end..];
    }
}

/// `text` from the start of its line `number` on.
fn from_line(text: &str, number: usize) -> &str {
    let before = text.split_inclusive('\n').take(number.saturating_sub(1));
    &text[before.map(str::len).sum()..]
}

/// A JSON value that has not been parsed yet.
#[derive(Clone, Copy)]
pub struct Json<'a> {
    file: &'a SourceFile,
    text: &'a str,
}

impl<'a> Json<'a> {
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
        Ok(Element { file: self.file, place: self.text, node: Node::Json(members.collect()) })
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
    fn xml(file: &'a SourceFile, document: &'a str, node: roxmltree::Node<'a, 'a>) -> Self {
        Self { file, place: &document[node.range().start..], node: Node::Xml(node) }
    }

    pub fn path(&self) -> &'a Path {
        &self.file.path
    }

    pub fn problem(&self, message: impl Into<String>) -> Problems {
        self.file.problem(self.place, message)
    }

    /// An error at the value of `key`.
    pub fn problem_at(&self, key: &str, message: impl Into<String>) -> Problems {
        let place = match &self.node {
            Node::Xml(node) => node
                .attribute_node(key)
                .map(|attribute| &node.document().input_text()[attribute.range().start..]),
            Node::Json(members) => members.get(key).map(|value| value.text),
        };
        self.file.problem(place.unwrap_or(self.place), message)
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
        let Node::Xml(node) = &self.node else { return "".into() };
        let mut parts = node.children().filter(|child| child.is_text()).filter_map(|c| c.text());
        let first = Cow::Borrowed(parts.next().unwrap_or_default());
        parts.fold(first, |text, part| text + part)
    }

    /// The member `key` of a JSON object, unless it is null.
    pub fn json(&self, key: &str) -> Option<Json<'a>> {
        match &self.node {
            Node::Json(members) => members.get(key).copied().filter(|value| !value.is_null()),
            Node::Xml(_) => None,
        }
    }

    pub fn members(&self) -> impl Iterator<Item = (&str, Json<'a>)> {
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
        match &self.node {
            Node::Xml(node) => node.attribute(key).map(Cow::Borrowed),
            Node::Json(_) => self.json(key).map(Json::text),
        }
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
        let (file, node) = match &self.node {
            Node::Xml(node) => (self.file, Some(*node)),
            Node::Json(_) => (self.file, None),
        };
        let children = node.into_iter().flat_map(|node| node.children());
        children
            .filter(roxmltree::Node::is_element)
            .map(move |child| Self::xml(file, child.document().input_text(), child))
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

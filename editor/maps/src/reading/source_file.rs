//! Opens a file of Tiled or LDtk, and hands its root to a reader.

use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use levelsmith_runtime::limits::MAX_NESTING;
use levelsmith_runtime::{Problem, Problems, files};

use super::element::{Element, Json, Read, file_error};
use super::report::Report;
use super::unread::Unread;

pub struct SourceFile {
    pub path: PathBuf,
    pub unread: Unread,
    text: String,
}

/// What a reader made of a file. It is handed over only together with what the reader passed by.
pub struct Reading<T> {
    value: T,
    file: SourceFile,
}

impl<T> Reading<T> {
    pub fn finish(self, report: &mut Report) -> T {
        let SourceFile { path, unread, text } = &self.file;
        for (offset, name) in unread.take(text) {
            let message = "the importer does not know these attributes, and leaves them out";
            report.add(message.into(), Some(&name), |it| Problem::at(path, text, offset, it));
        }
        self.value
    }
}

impl SourceFile {
    pub fn open(path: &Path) -> Read<Self> {
        let bytes = files::read_bytes(path)
            .map_err(|error| file_error(path, format!("cannot read this file: {error}")))?;
        let text = match declared_encoding(&bytes) {
            Some(encoding) => {
                let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes);
                let refusal = format!("this file says that it is {}, but is not", encoding.name());
                text.ok_or_else(|| file_error(path, refusal))?.into_owned()
            }
            None => files::decode_text(bytes, path)?,
        };
        let text = text.trim_start_matches('\u{feff}').to_owned();
        Ok(Self { path: path.to_owned(), unread: Unread::default(), text })
    }

    pub fn is_json(&self) -> bool {
        self.text.trim_start().starts_with('{')
    }

    /// Calls `read` with the root. The first character tells the syntax: file names often do not.
    /// A file that is a JSON list is read as an object, whose `items` are that list.
    pub fn read<T>(self, read: impl FnOnce(&Element<'_>) -> Read<T>) -> Read<Reading<T>> {
        let text = self.text.trim_start();
        let value =
            match text.chars().next() {
                Some('<') => {
                    let document = self.parse_xml(text)?;
                    read(&Element::xml(&self, document.root_element()))
                }
                Some('{') => read(&Json::new(&self, text).element()?),
                Some('[') => read(&Json::new(&self, text).as_member("items")),
                Some(_) => Err(self
                    .problem(text, "this is not a file of Tiled or LDtk: those are XML or JSON")),
                None => Err(self.problem(text, "this file is empty")),
            }?;
        Ok(Reading { value, file: self })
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
    pub fn problem(&self, place: &str, message: impl Into<String>) -> Problems {
        let offset = place.as_ptr().addr().saturating_sub(self.text.as_ptr().addr());
        Problem::at(&self.path, &self.text, offset, message).into()
    }
}

/// The encoding that a file's first bytes show or its XML declaration names, unless that is UTF-8.
fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [0xff, 0xfe, ..] | [b'<', 0, b'?', 0, ..] => return Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, b'<', 0, b'?', ..] => return Some(UTF_16BE),
        _ => {}
    }
    let declaration = bytes.strip_prefix(b"<?xml")?.split(|byte| *byte == b'>').next()?;
    let (_, rest) = str::from_utf8(declaration).ok()?.split_once("encoding")?;
    let label = rest.split(['"', '\'']).nth(1)?;
    // A declaration that can be read byte by byte is not in UTF-16, whatever it says.
    Some(Encoding::for_label(label.as_bytes())?.output_encoding()).filter(|it| *it != UTF_8)
}

/// The first tag that nests too deep. The XML parser recurses, so it must not meet one.
fn too_deep(text: &str) -> Option<&str> {
    let mut depth = 0_usize;
    let mut rest = text;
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
pub fn from_line(text: &str, number: usize) -> &str {
    let before = text.split_inclusive('\n').take(number.saturating_sub(1));
    &text[before.map(str::len).sum()..]
}

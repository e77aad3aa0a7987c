//! Builds XML.

use std::fmt::{self, Display, Formatter, Write};

pub struct Tag {
    name: &'static str,
    attributes: String,
    text: String,
    children: Vec<Tag>,
}

impl Tag {
    pub fn new(name: &'static str) -> Self {
        Self { name, attributes: String::new(), text: String::new(), children: Vec::new() }
    }

    pub fn with(mut self, key: &str, value: impl Display) -> Self {
        _ = write!(self.attributes, " {key}=\"{}\"", escaped(&value.to_string()));
        self
    }

    /// Leaves the attribute out when it has its `default`.
    pub fn unless<T: Display + PartialEq>(self, key: &str, value: T, default: T) -> Self {
        if value == default { self } else { self.with(key, value) }
    }

    pub fn has(&self, key: &str, value: &str) -> bool {
        self.attributes.contains(&format!(" {key}=\"{}\"", escaped(value)))
    }

    pub fn text(self, text: &str) -> Self {
        Self { text: escaped(text).replace("&#10;", "\n"), ..self }
    }

    pub fn push(&mut self, child: Self) {
        self.children.push(child);
    }

    pub fn child(self, child: Self) -> Self {
        self.children([child])
    }

    pub fn children(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    fn write(&self, f: &mut Formatter<'_>, depth: usize) -> fmt::Result {
        let Self { name, attributes, text, children } = self;
        write!(f, "{:depth$}<{name}{attributes}", "")?;
        match (text.is_empty(), children.is_empty()) {
            (true, true) => writeln!(f, "/>"),
            (false, _) => writeln!(f, ">{text}</{name}>"),
            (true, false) => {
                writeln!(f, ">")?;
                children.iter().try_for_each(|child| child.write(f, depth + 1))?;
                writeln!(f, "{:depth$}</{name}>", "")
            }
        }
    }
}

impl Display for Tag {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.write(f, 0)
    }
}

fn escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            '&' | '<' | '>' | '"' | '\n' | '\r' | '\t' => {
                _ = write!(escaped, "&#{};", u32::from(letter))
            }
            // XML has no way to hold these.
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => escaped.push(char::REPLACEMENT_CHARACTER),
            _ => escaped.push(letter),
        }
    }
    escaped
}

//! Inputs files: what the player does, tick by tick.

use std::path::Path;
use std::sync::Arc;

use crate::files;
use crate::gameplay::Input;
use crate::problem::{Problem, Problems, Severity};
use crate::scene::read_file_struct;
use crate::schema::{Field, FieldInfo, Fields, Kind, Reader, StructInfo, Value, struct_info};
use crate::syntax::{Node, Number};

/// What the player does on each tick. A frame holds from its tick until the next frame.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Inputs {
    frames: Vec<Frame>,
}

#[derive(Clone, Debug, PartialEq)]
struct Frame {
    tick: u64,
    input: Input,
}

impl Inputs {
    /// Reads an inputs file, and gives its warnings too.
    ///
    /// # Errors
    /// The file cannot be read or has errors.
    pub fn read(path: &Path) -> Result<(Self, Vec<Problem>), Problems> {
        Self::parse(&files::read_text(path)?, path)
    }

    /// Parses the text of an inputs file, and gives its warnings too. `file` names it in messages.
    ///
    /// # Errors
    /// It has errors.
    pub fn parse(text: &str, file: &Path) -> Result<(Self, Vec<Problem>), Problems> {
        let (fields, warnings) = read_file_struct(text, file, &file_schema(), check_ticks)?;
        let Some(Value::List(frames)) = fields.get("frames") else {
            return Ok((Self::default(), warnings));
        };
        let frame = |value: &Value| Frame {
            tick: value.part("tick").map_or(1, |tick| u64::from_value(&tick)),
            input: Input::from_value(value),
        };
        Ok((Self { frames: frames.iter().map(frame).collect() }, warnings))
    }

    /// The input on `tick`. Before the first frame, nothing is pressed.
    pub fn at(&self, tick: u64) -> Input {
        let started = self.frames.partition_point(|frame| frame.tick <= tick);
        self.frames[..started].last().map(|frame| frame.input.clone()).unwrap_or_default()
    }
}

fn file_schema() -> StructInfo {
    let mut frame = struct_info::<Input>();
    frame.name = "frame".into();
    frame.fields.push(FieldInfo::new("tick", "", u64::kind()));
    let fields = vec![
        FieldInfo::new("version", "", u32::kind()),
        FieldInfo::new("frames", "", Kind::List(Box::new(Kind::Struct(Arc::new(frame))))),
    ];
    StructInfo::new("Inputs", "", fields, Fields::default())
}

fn check_ticks(root: Node<'_>, reader: &mut Reader) {
    let mut last = None;
    for frame in root.get("frames").into_iter().flat_map(Node::items) {
        let tick = frame.get("tick").and_then(Node::number).and_then(Number::whole).unwrap_or(1);
        if let Some(last) = last.replace(tick).filter(|last| *last >= tick) {
            let message = format!("frames must go by rising tick, but {tick} comes after {last}");
            reader.report(Severity::Error, frame.start(), message);
        }
    }
}

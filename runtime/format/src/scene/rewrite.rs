//! Changes the text of one entry, or of the frame round the entries.

use std::sync::Arc;

use super::Scene;
use super::entry::Entry;
use super::keys::{COMPONENTS, PARTS};
use super::steps::{Step, descend};
use super::text::Frame;
use crate::edit::{EditError, EntityText};
use crate::names::did_you_mean;
use crate::syntax::{Node, Shape, Splice, Style, Tree, line_indent};
use crate::value::{EntityId, quoted};

impl Step<'_> {
    /// The item that this step leads to, holding `value`.
    fn item(&self, value: &str) -> String {
        match self {
            Self::Format(name) => format!("{name}: {value}"),
            Self::Field(name, _) => format!("{name}: {value}"),
            Self::Part(name) | Self::Component(name, _) => format!("{}: {value}", quoted(name)),
        }
    }

    fn container_shape(&self) -> Shape {
        if matches!(self, Self::Format(_) | Self::Field(..)) { Shape::Parens } else { Shape::Map }
    }

    /// A container with only `item`, laid out as the editor writes scenes.
    fn container(&self, item: &str) -> String {
        let block = || Style::default().fit(item, "    ");
        match self {
            Self::Field(..) => format!("({item})"),
            Self::Format(COMPONENTS | PARTS) => format!("(\n    {},\n)", block()),
            Self::Format(_) => format!("({item})"),
            Self::Part(_) | Self::Component(..) => format!("{{\n    {},\n}}", block()),
        }
    }
}

/// Writes `value` at `steps` below `root`, adding what is missing on the way.
pub(crate) fn write_at(
    root: Node<'_>,
    steps: &[Step<'_>],
    value: &str,
    style: &Style,
) -> Result<Vec<Splice>, EditError> {
    let nodes = descend(root, steps);
    let reached = nodes[nodes.len() - 1];
    let missing = &steps[nodes.len() - 1..];
    let wrap = |steps: &[Step<'_>]| {
        steps.iter().rev().fold(value.to_owned(), |inner, step| step.container(&step.item(&inner)))
    };
    match missing.split_first() {
        Some((next, rest))
            if reached.shape() == next.container_shape()
                && reached.items().all(|item| item.key().is_some()) =>
        {
            Ok(Splice::append(reached, &next.item(&wrap(rest)), style))
        }
        _ => Ok(Splice::overwrite(reached, Tree::parse(&wrap(missing))?.root(), style)),
    }
}

/// Takes out the item at `steps` below `root`, if it is there.
pub(crate) fn erase_at(root: Node<'_>, steps: &[Step<'_>]) -> Vec<Splice> {
    match descend(root, steps).get(steps.len().saturating_sub(1)..) {
        Some([container, item]) => vec![Splice::remove(*container, *item)],
        _ => Vec::new(),
    }
}

/// Like [`erase_at`], and takes out the containers that hold nothing else.
pub(crate) fn erase_branch(root: Node<'_>, steps: &[Step<'_>]) -> Vec<Splice> {
    let nodes = descend(root, steps);
    let containers = nodes.get(1..steps.len()).filter(|_| nodes.len() > steps.len());
    let emptied = containers.unwrap_or_default().iter().rev();
    let emptied = emptied.take_while(|container| container.items().count() == 1).count();
    erase_at(root, &steps[..steps.len() - emptied])
}

/// The comments at the start of `lead`, up to its last blank line.
fn set_apart(lead: &str) -> &str {
    let mut at = 0;
    let mut end = 0;
    for line in lead.split_inclusive('\n') {
        at += line.len();
        if line.trim().is_empty() && line.ends_with('\n') {
            end = at;
        }
    }
    // A blank line may lie inside a block comment, which must not be cut.
    let is_whole = Tree::parse(&format!("{}0", &lead[..end])).is_ok();
    if is_whole && lead[..end].contains('/') { &lead[..end] } else { "" }
}

impl Scene {
    /// The error for an id that it does not list.
    pub fn no_entity(&self, id: &str) -> EditError {
        let hint = did_you_mean(id, self.ids().map(EntityId::as_str));
        EditError::new(format!("there is no entity `{id}`{hint}"))
    }

    /// Makes the splices that `change` asks for in the entry of `listed`.
    pub(crate) fn rewrite_entry(
        &mut self,
        listed: &str,
        change: impl FnOnce(Node<'_>, &Style) -> Result<Vec<Splice>, EditError>,
    ) -> Result<(), EditError> {
        let (place, entry) = self.entry(listed).ok_or_else(|| self.no_entity(listed))?;
        let splices = change(entry.tree()?.root(), &self.frame.style)?;
        if !splices.is_empty() {
            self.put(place, entry.rewritten(Splice::apply(entry.text(), splices))?);
        }
        Ok(())
    }

    pub(crate) fn move_entry(&mut self, listed: &str, next: Option<&str>) -> Result<(), EditError> {
        let find = |id| self.entry(id).ok_or_else(|| self.no_entity(id));
        let (place, entry) = find(listed)?;
        next.map(find).transpose()?;
        let following = self.entry_after(place).map(|(_, entry)| entry.id.as_str());
        if next != Some(listed) && next != following {
            let entry = entry.clone();
            self.remove(listed);
            self.insert(entry, next);
        }
        Ok(())
    }

    /// Removes an entity with its own comments. Those that a blank line sets apart from it, such
    /// as a heading, stay.
    pub(crate) fn remove_entry(&mut self, listed: &str) -> Result<(), EditError> {
        let Some((place, entry)) = self.entry(listed) else { return Ok(()) };
        let has_comment = entry.outline().trim_start().starts_with('/');
        let start = if has_comment { entry.outline_tree()?.root().item_start() } else { 0 };
        let kept = set_apart(&entry.outline()[..start]).to_owned();
        self.remove(listed);
        match self.entry_after(place) {
            _ if kept.is_empty() => {}
            Some((place, next)) => self.put(place, next.rewritten(kept + next.text())?),
            None => Arc::make_mut(&mut self.frame).tail.insert_str(0, &kept),
        }
        Ok(())
    }

    /// The same, but a tile layer's cells are neither read nor copied unless `change` touches them.
    pub(crate) fn rewrite_outline(
        &mut self,
        listed: &str,
        change: impl Fn(Node<'_>, &Style) -> Result<Vec<Splice>, EditError>,
    ) -> Result<(), EditError> {
        if let Some((place, entry)) = self.entry(listed).filter(|(_, e)| e.cells().is_some())
            && let Some(changed) =
                entry.spliced(change(entry.outline_tree()?.root(), &self.frame.style)?)?
        {
            self.put(place, changed);
            return Ok(());
        }
        self.rewrite_entry(listed, change)
    }

    /// Sets a top-level field.
    pub(crate) fn rewrite_frame(
        &mut self,
        name: &'static str,
        value: &str,
    ) -> Result<(), EditError> {
        let text = self.frame.text();
        let tree = Tree::parse(&text)?;
        let splices = write_at(tree.root(), &[Step::Format(name)], value, &self.frame.style)?;
        self.reframe(Splice::apply(&text, splices))
    }

    fn reframe(&mut self, text: String) -> Result<(), EditError> {
        let cut = Self::parse(text, "".as_ref()).map_err(|p| EditError::new(&p.first().message))?;
        self.frame =
            Arc::new(Frame { style: self.frame.style.clone(), ..Frame::clone(&cut.frame) });
        Ok(())
    }

    /// Adds an entity before `next`, or last, on lines of its own.
    pub(crate) fn add_entry(
        &mut self,
        id: &EntityId,
        body: &EntityText,
        next: Option<&str>,
    ) -> Result<(), EditError> {
        let indent = self.open_entity_map()?;
        let style = &self.frame.style;
        let before = self.entry_before(next).map_or(self.frame.head.as_str(), Entry::outline);
        let lead = if before.ends_with('\n') { "" } else { style.newline };
        let item = style.fit(&format!("{}: {}", quoted(id), body.as_str()), &indent);
        self.insert(Entry::parse(format!("{lead}{indent}{item},{}", style.newline))?, next);
        Ok(())
    }

    /// Makes sure that there is an `entities` map to add lines to, and gives their indentation.
    fn open_entity_map(&mut self) -> Result<String, EditError> {
        if let Some(last) = self.entry_before(None) {
            let tree = last.outline_tree()?;
            return Ok(line_indent(tree.root().source(), tree.root().item_start()).to_owned());
        }
        let text = self.frame.text();
        let style = self.frame.style.clone();
        let tree = Tree::parse(&text)?;
        let Some(entities) = tree.root().get("entities") else {
            self.rewrite_frame("entities", "{}")?;
            return self.open_entity_map();
        };
        let outer = line_indent(&text, entities.item_start());
        if !self.frame.head.ends_with('\n') {
            let Frame { head, tail, .. } = &*self.frame;
            self.reframe(format!(
                "{head}{}{outer}{}",
                style.newline,
                tail.trim_start_matches(' ')
            ))?;
        }
        Ok(format!("{outer}{}", style.indent))
    }
}

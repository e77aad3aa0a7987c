//! Brings the text of an older format version up to date, before anything else reads it.
//!
//! A renamed field or component needs no new version: it declares its old name. A change of
//! structure or of meaning raises [`FORMAT_VERSION`] and adds a step here.

use super::FORMAT_VERSION;
use crate::syntax::{Node, Splice, Style, Tree};

/// The edits that take a file, given its root, to the next version.
type Step = fn(Node<'_>) -> Vec<Splice>;

/// The first step takes version 1 to 2.
const STEPS: [Step; FORMAT_VERSION as usize - 1] = [];

/// The text of the file at `root` in the current version, unless it has that already.
pub(crate) fn upgraded(root: Node<'_>) -> Option<String> {
    upgraded_by(root, &STEPS)
}

fn upgraded_by(root: Node<'_>, steps: &[Step]) -> Option<String> {
    let stated = root.get("version").and_then(|version| version.number()?.whole());
    let done = usize::try_from(stated.unwrap_or(1) - 1).ok().filter(|done| *done < steps.len())?;
    let mut text = root.source().to_owned();
    for step in &steps[done..] {
        text = Splice::apply(&text, step(Tree::parse(&text).ok()?.root()));
    }
    let tree = Tree::parse(&text).ok()?;
    let current = steps.len() + 1;
    let splices = match tree.root().get("version") {
        Some(version) => vec![Splice::new(version.span(), current.to_string())],
        None => Splice::append(tree.root(), &format!("version: {current}"), &Style::of(&text)),
    };
    Some(Splice::apply(&text, splices))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rename(root: Node<'_>, old: &str, new: &str) -> Vec<Splice> {
        root.get(old).map(|item| Splice::new(item.key_span(), new)).into_iter().collect()
    }

    #[test]
    fn a_file_takes_the_steps_that_it_lacks_and_keeps_its_comments() {
        let steps: [Step; 2] = [|root| rename(root, "a", "b"), |root| rename(root, "b", "c")];
        for (old, new) in [
            ("(version: 1, a: 0) // kept", Some("(version: 3, c: 0) // kept")),
            ("(a: 0)", Some("(c: 0, version: 3)")),
            ("(version: 2, a: 0, b: 1)", Some("(version: 3, a: 0, c: 1)")),
            ("(version: 3, a: 0)", None),
        ] {
            assert_eq!(upgraded_by(Tree::parse(old).unwrap().root(), &steps).as_deref(), new);
        }
    }
}

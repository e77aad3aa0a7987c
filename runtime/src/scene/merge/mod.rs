//! The three-way merge, field by field, that hot reload and the git driver share.

mod comments;
mod context;
mod items;
mod markers;
mod tiles;
mod values;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use context::Context;
use items::Item;
use values::{Merger, Versions};

use super::Scene;
use super::entry::Entry;
use super::header::read_version;
use super::order::merged_order;
use super::text::Frame;
use crate::problem::{Locator, Problems};
use crate::schema::{EntityId, Registry};
use crate::syntax::Tree;

/// One of the two versions that a merge joins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Side {
    /// The editor's unsaved version, or the current git branch.
    #[default]
    Ours,
    /// The version on disk, or the branch that is merged in.
    Theirs,
}

/// A value that the two sides changed in different ways.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Conflict {
    /// What they changed, such as `gun.Weapon.cool_down_interval`.
    pub place: String,
    /// Our value as RON, or `(removed)`.
    pub ours: String,
    /// Their value as RON, or `(removed)`.
    pub theirs: String,
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let on_one_line = |text: &str| text.lines().map(str::trim).collect::<Vec<_>>().join(" ");
        let (ours, theirs) = (on_one_line(&self.ours), on_one_line(&self.theirs));
        write!(f, "{}: ours is {ours:.200}, theirs is {theirs:.200}", self.place)
    }
}

/// The result of [`Scene::merge`].
#[derive(Clone)]
pub struct Merge {
    base: Scene,
    ours: Scene,
    theirs: Scene,
    registry: Registry,
    merged: Scene,
    conflicts: Vec<Conflict>,
}

impl Merge {
    /// What the two sides disagree on, in file order.
    pub fn conflicts(&self) -> &[Conflict] {
        &self.conflicts
    }

    /// The merged scene, with our value wherever there is a conflict.
    pub fn scene(&self) -> Scene {
        self.merged.clone()
    }

    /// The merged scene, given a side for each conflict. Those past the end of `choices` keep ours.
    pub fn resolved(&self, choices: &[Side]) -> Scene {
        if !choices.contains(&Side::Theirs) {
            return self.scene();
        }
        Merger::new(&self.registry, choices).scenes(&self.base, &self.ours, &self.theirs)
    }

    /// The merged text, with both values of each conflict between git's markers.
    pub fn text_with_markers(&self) -> String {
        let theirs = self.resolved(&vec![Side::Theirs; self.conflicts.len()]);
        markers::mark_differences(&self.merged.text(), &theirs.text())
    }
}

impl Scene {
    /// Joins what `ours` and `theirs` each changed in `base`, keeping the comments, the additions
    /// and the order of both. The result shares with `ours` all that `theirs` left alone.
    pub fn merge(base: &Self, ours: &Self, theirs: &Self, registry: &Registry) -> Merge {
        let mut merger = Merger::new(registry, &[]);
        Merge {
            merged: merger.scenes(base, ours, theirs),
            conflicts: merger.conflicts,
            base: base.clone(),
            ours: ours.clone(),
            theirs: theirs.clone(),
            registry: registry.clone(),
        }
    }
}

/// Merges the texts of any RON file: a scene, a prefab, a tileset or a project file. An empty
/// `base` means that both sides made the file. Conflicts stay in the text, between git's markers.
///
/// # Errors
/// One of the texts is not RON. The message names it by the path beside it.
pub fn merge_files(
    [base, ours, theirs]: [(&Path, &str); 3],
    registry: &Registry,
) -> Result<(String, Vec<Conflict>), Problems> {
    fn parse<'a>((file, text): (&Path, &'a str)) -> Result<Tree<'a>, Problems> {
        let tree = Tree::parse_fully(text).map_err(|all| Locator::new(file, text).problems(all))?;
        read_version(tree.root()).map_err(|flaw| Locator::new(file, text).problem(flaw))?;
        Ok(tree)
    }
    let scene = |(file, text): (&Path, &str)| Scene::parse(text.to_owned(), file).ok();
    if let (Some(base), Some(ours), Some(theirs)) = (scene(base), scene(ours), scene(theirs)) {
        let merge = Scene::merge(&base, &ours, &theirs, registry);
        return Ok((merge.text_with_markers(), merge.conflicts));
    }
    let base = (!base.1.trim().is_empty()).then(|| parse(base)).transpose()?;
    let (ours, theirs) = (parse(ours)?, parse(theirs)?);
    let roots =
        Versions { base: base.as_ref().map(Tree::root), ours: ours.root(), theirs: theirs.root() };
    let mut merger = Merger::new(registry, &[]);
    let with_ours = merger.files(roots);
    let with_theirs =
        Merger::new(registry, &vec![Side::Theirs; merger.conflicts.len()]).files(roots);
    Ok((markers::mark_differences(&with_ours, &with_theirs), merger.conflicts))
}

impl Merger<'_> {
    fn scenes(&mut self, base: &Scene, ours: &Scene, theirs: &Scene) -> Scene {
        if theirs == base {
            return ours.clone();
        }
        if ours == base {
            return theirs.clone().following(ours);
        }
        let frame = self.frames(&base.frame, &ours.frame, &theirs.frame);
        let [base_ids, our_ids, their_ids] =
            [base, ours, theirs].map(|scene| scene.ids().collect::<Vec<_>>());
        let entries: Vec<_> = merged_order(&base_ids, &our_ids, &their_ids)
            .into_iter()
            .filter_map(|id| {
                self.entries(id, [base, ours, theirs].map(|scene| Some(scene.entry(id)?.1)))
            })
            .collect();
        let mut scene = Scene::framed(frame);
        if !entries.is_empty() && scene.frame.tail.is_empty() {
            // One side took out the `entities` map that the other added to.
            scene.frame = if ours.is_empty() { &theirs.frame } else { &ours.frame }.clone();
        }
        entries.into_iter().for_each(|entry| scene.insert(entry, None));
        scene.following(ours)
    }

    fn frames(&mut self, base: &Frame, ours: &Arc<Frame>, theirs: &Arc<Frame>) -> Frame {
        let texts = [base, ours, theirs].map(Frame::text);
        let merged = match texts.each_ref().map(|text| Tree::parse(text)) {
            _ if **theirs == *base => None,
            _ if **ours == *base => return Frame::clone(theirs),
            [Ok(base), Ok(ours), Ok(theirs)] => Some(self.files(Versions {
                base: Some(base.root()),
                ours: ours.root(),
                theirs: theirs.root(),
            })),
            _ => None,
        };
        let merged = merged.and_then(|text| Scene::parse(text, "".as_ref()).ok());
        Frame::clone(merged.as_ref().map_or(ours, |scene| &scene.frame))
    }

    fn entries(&mut self, id: &EntityId, versions: [Option<&Entry>; 3]) -> Option<Entry> {
        let [base, ours, theirs] = versions;
        if theirs == base || theirs == ours {
            return ours.cloned();
        }
        if ours == base {
            return theirs.cloned();
        }
        let trees = versions.map(|entry| entry?.tree().ok());
        let items = trees.each_ref().map(|tree| Some(Item::alone(tree.as_ref()?.root())));
        let (_, context) = Context::entities().child(id, self.registry);
        let text = self.item(items, &context)?.text(false);
        ours.or(theirs)?.rewritten(text).ok().or_else(|| ours.cloned())
    }
}

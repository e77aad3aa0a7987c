//! A scene file's text, cut into entries.

use std::borrow::Cow;
use std::sync::Arc;

use imbl::ordmap::DiffItem;

use super::entry::Entry;
use super::order::unmoved;
use super::places::Places;
use crate::limits::{MAX_ENTITIES, MAX_FILE_BYTES};
use crate::schema::FORMAT_VERSION;
use crate::syntax::{Style, Tree};
use crate::value::{EntityId, quoted};

/// An entry's position in the file. Places are spread out, so that one can go between two others.
pub(crate) type Place = u64;

pub(crate) const PLACE_GAP: Place = 1 << 24;

/// The text of a scene or a prefab. Unedited, it saves as the very bytes that were read.
///
/// It is immutable and cheap to clone: an edit gives a new one that shares all that it did not change.
#[derive(Clone, Debug)]
pub struct Scene {
    pub(crate) frame: Arc<Frame>,
    entries: imbl::OrdMap<Place, Entry>,
    places: Places,
}

/// The text round the entries. Joined, `head` and `tail` are a scene without entities.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Frame {
    pub head: String,
    pub tail: String,
    pub style: Style,
}

impl Frame {
    pub fn text(&self) -> String {
        format!("{}{}", self.head, self.tail)
    }
}

impl Scene {
    /// A scene with no entities.
    pub fn new(name: &str) -> Self {
        Self::empty("Scene", name)
    }

    /// A prefab with no entities yet. The first one that is added is its root.
    pub fn new_prefab(name: &str) -> Self {
        Self::empty("Prefab", name)
    }

    fn empty(kind: &str, name: &str) -> Self {
        let head = format!(
            "{kind}(\n    version: {FORMAT_VERSION},\n    name: {},\n    entities: {{\n",
            quoted(name)
        );
        Self::framed(Frame { style: Style::of(&head), head, tail: "    },\n)\n".to_owned() })
    }

    pub(crate) fn framed(frame: Frame) -> Self {
        Self { frame: Arc::new(frame), entries: imbl::OrdMap::new(), places: Places::default() }
    }

    /// `entries` are in the order of their places, and `places` has their ids.
    pub(super) fn of(
        frame: Frame,
        entries: imbl::OrdMap<Place, Entry>,
        places: foldhash::HashMap<EntityId, Place>,
    ) -> Self {
        Self { frame: Arc::new(frame), entries, places: Places::read(places) }
    }

    /// The text of the file.
    pub fn text(&self) -> String {
        self.text_while(|_, _| true)
    }

    /// The text of the file, without the entries from the first for which `goes_on` is false. That is
    /// given the text before the entry.
    pub(crate) fn text_while(&self, mut goes_on: impl FnMut(&Entry, &str) -> bool) -> String {
        let length: usize = self.entries.values().map(|entry| entry.len() + 1).sum();
        let mut text =
            String::with_capacity(length + self.frame.head.len() + self.frame.tail.len());
        text.push_str(&self.frame.head);
        for (entry, count) in self.entries.values().zip(1..) {
            if !goes_on(entry, &text) {
                break;
            }
            entry.write(&mut text, count == self.len());
        }
        text + &self.frame.tail
    }

    /// The text of the file, once it is sure that it can be opened again.
    ///
    /// # Errors
    /// It is too large, or its entries do not fit together.
    pub fn text_to_save(&self) -> std::io::Result<String> {
        Ok(self.pieces_to_save()?.concat())
    }

    /// The same in pieces, which copy nothing that is as it was read.
    ///
    /// # Errors
    /// The same.
    pub fn pieces_to_save(&self) -> std::io::Result<Vec<Cow<'_, str>>> {
        Tree::parse_outline(&self.seams(), 0)
            .map_err(|all| std::io::Error::other(all[0].clone()))?;
        let pieces = self.pieces();
        let length: usize = pieces.iter().map(|piece| piece.len()).sum();
        if length as u64 > MAX_FILE_BYTES || self.len() > MAX_ENTITIES {
            return Err(std::io::Error::other("the scene is too large to be opened again"));
        }
        Ok(pieces)
    }

    fn pieces(&self) -> Vec<Cow<'_, str>> {
        let mut pieces = vec![Cow::from(&self.frame.head)];
        let lasts = (1..).map(|count| count == self.len());
        let mut entries = self.entries.values().zip(lasts).peekable();
        while let Some((first, is_last)) = entries.next() {
            if !first.is_written_as_read(is_last) {
                let mut text = String::with_capacity(first.len() + 1);
                first.write(&mut text, is_last);
                pieces.push(text.into());
                continue;
            }
            let mut last = first;
            while let Some((next, _)) = entries.next_if(|(next, is_last)| {
                last.was_read_before(next) && next.is_written_as_read(*is_last)
            }) {
                last = next;
            }
            pieces.push(first.text_through(last).into());
        }
        pieces.push(Cow::from(&self.frame.tail));
        pieces
    }

    /// The text, without the entries that still lie between the two that they were read between.
    /// Those were parsed just so, and the rest is RON exactly if the whole is.
    fn seams(&self) -> String {
        let mut text = self.frame.head.clone();
        let mut entries = self.entries.values().peekable();
        let mut is_in_run = false;
        while let Some(entry) = entries.next() {
            let goes_on = entries.peek().is_some_and(|next| entry.was_read_before(next));
            if !(is_in_run && goes_on) {
                entry.write(&mut text, entries.peek().is_none());
            }
            is_in_run = goes_on;
        }
        text + &self.frame.tail
    }

    /// The scene's `name`, or empty.
    pub fn name(&self) -> String {
        let text = self.frame.text();
        let name = |tree: Tree<'_>| Some(tree.root().get("name")?.string()?.into_owned());
        Tree::parse(&text).ok().and_then(name).unwrap_or_default()
    }

    /// How many entities the file lists. A prefab instance counts as one.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether the file lists no entities.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The ids that the file lists, in scene order.
    pub fn ids(&self) -> impl Iterator<Item = &EntityId> {
        self.entries.values().map(|entry| &entry.id)
    }

    /// The listed ids whose text may name one of `ids` or a part of one. It parses nothing.
    pub fn ids_mentioning(&self, ids: &[&EntityId]) -> Vec<&EntityId> {
        let mentioning = self.entries.values().filter(|it| ids.iter().any(|id| it.may_mention(id)));
        mentioning.map(|entry| &entry.id).collect()
    }

    /// Whether the file lists `id`.
    pub fn contains(&self, id: &str) -> bool {
        self.places.get(id).is_some()
    }

    /// The listed entity that `id` is, or is a part of: `knight` for `knight/gun`.
    pub fn listed_for(&self, id: &str) -> Option<&EntityId> {
        self.entry_for(id).map(|(_, entry)| &entry.id)
    }

    /// The listed ids whose text or place differs between the two scenes.
    pub fn changed_ids(&self, other: &Self) -> Vec<EntityId> {
        let entries = self.entries.diff(&other.entries).flat_map(|item| match item {
            DiffItem::Add(_, entry) | DiffItem::Remove(_, entry) => [entry, entry],
            DiffItem::Update { old, new } => [old.1, new.1],
        });
        let mut seen = foldhash::HashSet::default();
        entries.map(|entry| &entry.id).filter(|id| seen.insert(*id)).cloned().collect()
    }

    /// The same text, sharing what it can with `earlier`, so that only real changes count as such.
    #[must_use]
    pub fn following(self, earlier: &Self) -> Self {
        let mut scene = Self { frame: self.frame.clone(), ..earlier.clone() };
        if self.len() == earlier.len() && self.ids().eq(earlier.ids()) {
            let pairs = earlier.entries().zip(self.entries.values());
            let changed = pairs.filter(|((_, old), entry)| old != entry);
            changed.for_each(|((place, _), entry)| scene.put(place, entry.detached()));
            return scene;
        }
        earlier.ids().filter(|id| !self.contains(id)).for_each(|id| scene.remove(id));
        let mut last = 0;
        let mut unplaced = Vec::new();
        let before: Vec<_> = self.ids().map(|id| earlier.entry(id)).collect();
        let stays = unmoved(&before.iter().map(|old| Some((*old)?.0)).collect::<Vec<_>>());
        // Moved entries leave first, so that their old places are free.
        let moved = before.iter().zip(&stays).filter_map(|(old, stays)| old.filter(|_| !stays));
        moved.for_each(|(_, old)| scene.remove(&old.id));
        for ((entry, old), stays) in self.entries.values().zip(before).zip(stays) {
            match old.filter(|_| stays) {
                Some((place, old)) => {
                    if !scene.place_between(last, place, std::mem::take(&mut unplaced)) {
                        return self;
                    }
                    if old != entry {
                        scene.put(place, entry.detached());
                    }
                    last = place;
                }
                None => unplaced.push(entry.detached()),
            }
        }
        let end = last + (unplaced.len() as Place + 1) * PLACE_GAP;
        if scene.place_between(last, end, unplaced) { scene } else { self }
    }

    /// Spreads `entries` between two places, if they fit.
    fn place_between(&mut self, low: Place, high: Place, entries: Vec<Entry>) -> bool {
        let gap = (high - low) / (entries.len() as Place + 1);
        if gap > 0 {
            entries.into_iter().zip(1..).for_each(|(entry, n)| self.put(low + n * gap, entry));
        }
        gap > 0
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = (Place, &Entry)> {
        self.entries.iter().map(|(place, entry)| (*place, entry))
    }

    pub(crate) fn entry(&self, id: &str) -> Option<(Place, &Entry)> {
        let place = self.places.get(id)?;
        Some((place, self.entries.get(&place)?))
    }

    /// The entry of `id`, or of the prefab instance that it lies in.
    pub(crate) fn entry_for(&self, id: &str) -> Option<(Place, &Entry)> {
        let instances = id.rmatch_indices('/').map(|(at, _)| &id[..at]);
        std::iter::once(id).chain(instances).find_map(|id| self.entry(id))
    }

    /// Puts `entry` at `place`, in place of what was there and of any other entry with its id.
    pub(crate) fn put(&mut self, place: Place, entry: Entry) {
        let id = entry.id.clone();
        if let Some(old) = self.entries.insert(place, entry).filter(|old| old.id != id) {
            self.places.remove(&old.id);
        }
        if let Some(old) = self.places.insert(id, place).filter(|old| *old != place) {
            self.entries.remove(&old);
        }
    }

    /// Adds `entry` before the entry of `next`, or last.
    pub(crate) fn insert(&mut self, entry: Entry, next: Option<&str>) {
        let last = self.entries.get_max().map_or(0, |(place, _)| *place);
        let high = next.and_then(|id| self.places.get(id)).unwrap_or(last + 2 * PLACE_GAP);
        let low = self.entries.get_prev(&(high - 1)).map_or(0, |(place, _)| *place);
        if !self.place_between(low, high, vec![entry.clone()]) {
            self.places = Places::default();
            for (old, index) in std::mem::take(&mut self.entries).values().zip(1..) {
                self.put(index * PLACE_GAP, old.clone());
            }
            self.insert(entry, next);
        }
    }

    pub(crate) fn remove(&mut self, id: &str) {
        if let Some(place) = self.places.remove(id) {
            self.entries.remove(&place);
        }
    }

    pub(crate) fn entry_after(&self, place: Place) -> Option<(Place, &Entry)> {
        self.entries.get_next(&(place + 1)).map(|(place, entry)| (*place, entry))
    }

    /// The entry before that of `next`, or the last one.
    pub(crate) fn entry_before(&self, next: Option<&str>) -> Option<&Entry> {
        let high = next.and_then(|id| self.places.get(id)).unwrap_or(Place::MAX);
        self.entries.get_prev(&(high - 1)).map(|(_, entry)| entry)
    }
}

/// Scenes are equal when their entries and the text round them are.
impl PartialEq for Scene {
    fn eq(&self, other: &Self) -> bool {
        self.frame == other.frame
            && self.len() == other.len()
            && match self.entries.diff(&other.entries).next() {
                None => true,
                Some(DiffItem::Update { old, new }) if old.1.id == new.1.id => false,
                Some(_) => self.entries.values().eq(other.entries.values()),
            }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_as_it_was_read_is_saved_in_one_piece() {
        let text = "(entities: {\n\"a\": (),\n\"b\": (),\n\"c\": (),\n\"d\": (),\n\"e\": ()\n})";
        let mut scene = Scene::parse(text.into(), "test".as_ref()).expect("it is a scene");
        scene.remove("c");
        scene.insert(Entry::parse("\"f\": ()\n".into()).expect("it is an entry"), None);
        let expected = [
            "(entities: {\n",
            "\"a\": (),\n\"b\": (),\n",
            "\"d\": (),\n",
            "\"e\": (),\n",
            "\"f\": ()\n",
            "})",
        ];
        assert_eq!(scene.pieces_to_save().expect("it can be saved"), expected);
    }

    #[test]
    fn a_save_checks_each_seam_and_refuses_one_that_is_broken() {
        let text = "(entities: {\n\"a\": (),\n\"b\": (),\n\"c\": (),\n\"d\": (),\n\"e\": (),\n\"f\": ()\n})";
        let mut scene = Scene::parse(text.into(), "test".as_ref()).expect("it is a scene");
        scene.remove("d");
        assert_eq!(scene.seams(), scene.text().replace("\"b\": (),\n", ""));

        let open_comment =
            Entry::parse("\"g\": (), // no line end".into()).expect("it is an entry");
        Arc::make_mut(&mut scene.frame).tail = "})".into();
        scene.insert(open_comment, None);
        assert!(scene.text_to_save().is_err());
    }
}

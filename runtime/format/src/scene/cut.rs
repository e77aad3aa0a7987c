//! Reads a file's text, and cuts it into entries.

use std::path::Path;
use std::sync::Arc;

use super::Scene;
use super::entry::Entry;
use super::size::too_many_entities;
use super::text::{Frame, PLACE_GAP};
use crate::limits::{MAX_ENTITIES, MAX_PROBLEMS};
use crate::parallel;
use crate::problem::{Flaw, Locator, Problems};
use crate::schema::{migrate, read_header};
use crate::syntax::{Node, Shape, Style, Tree, item_end};
use crate::value::EntityId;

impl Scene {
    /// Reads the file at `path`.
    ///
    /// # Errors
    /// The file cannot be read, or [`parse`](Self::parse) refuses it.
    #[cfg(feature = "fs")]
    pub fn read(path: &Path) -> Result<Self, Problems> {
        Self::parse(crate::files::read_text(path)?, path)
    }

    /// Parses `text`. `file` names it in messages.
    ///
    /// # Errors
    /// It is not RON, not a scene, of a newer version, or has an id twice. Values are not checked.
    pub fn parse(text: String, file: &Path) -> Result<Self, Problems> {
        Self::parse_shared(Arc::new(text), file)
    }

    /// Like [`parse`](Self::parse), for a large `text` that is needed elsewhere too.
    ///
    /// # Errors
    /// The same.
    pub fn parse_shared(text: Arc<String>, file: &Path) -> Result<Self, Problems> {
        Self::parse_with(text, file, false)
    }

    /// Like [`parse`](Self::parse), but keeps an entity with a mistyped value, such as `0,5`, or
    /// with a repeated id, so that an editor can show it. [`Level::check`](crate::level::Level::check)
    /// reports them. A second `door` goes by the id `door (2)` until it is renamed.
    ///
    /// # Errors
    /// It is not a scene, is of a newer version, or is too broken to tell its entities apart.
    pub fn parse_tolerantly(text: String, file: &Path) -> Result<Self, Problems> {
        Self::parse_with(Arc::new(text), file, true)
    }

    fn parse_with(source: Arc<String>, file: &Path, is_tolerant: bool) -> Result<Self, Problems> {
        let locator = Locator::new(file, &source);
        let tree = match Tree::parse_outline(&source, 2) {
            Ok(tree) => tree,
            Err(errors) => return Err(locator.problems(errors)),
        };
        let mut flaws: Vec<Flaw> = tree.typos().iter().cloned().map(Flaw::from).collect();
        let root = tree.root();
        let checked = read_header(root, &["Scene", "Prefab"]).and_then(|()| entity_map(root));
        match checked {
            Ok(entities) => {
                if let Some(text) = migrate::upgraded(root) {
                    return Self::parse_with(Arc::new(text), file, is_tolerant);
                }
                let scene = Self::cut(&source, entities, &mut flaws);
                let inside = scene.frame.head.len()..source.len() - scene.frame.tail.len();
                let is_tolerated = |flaw: &Flaw| is_tolerant && inside.contains(&flaw.offset);
                if flaws.iter().all(is_tolerated) {
                    return Ok(scene);
                }
            }
            Err(flaw) if flaws.iter().any(|typo| typo.offset == flaw.offset) => {}
            Err(flaw) => flaws.push(flaw),
        }
        flaws.sort_by_key(|flaw| flaw.offset);
        Err(locator.problems(flaws))
    }

    fn cut(source: &Arc<String>, entities: Option<Node<'_>>, flaws: &mut Vec<Flaw>) -> Self {
        /// With fewer entries, a thread costs more than it saves.
        const SHARE: usize = 4096;
        let start = entities.map_or(source.len(), |map| item_end(source, map.inside()).end);
        let items: Vec<_> = entities.into_iter().flat_map(Node::items).collect();
        let mut at = start;
        let mut places =
            foldhash::HashMap::with_capacity_and_hasher(items.len(), Default::default());
        let mut repeats = Vec::new();
        let mut numbers = 1..;
        let cut_share = |share: &[Node<'_>]| {
            let mut entries = Vec::with_capacity(share.len());
            for (item, number) in share.iter().zip(&mut numbers) {
                let id = EntityId::new(item.key().unwrap_or_default());
                let entry = Entry::cut(id, source, at, item.span().end);
                at = entry.end();
                let place = number * PLACE_GAP;
                if *places.entry(entry.id.clone()).or_insert(place) == place {
                    entries.push((place, entry.lightened()));
                    continue;
                }
                if flaws.len() < MAX_PROBLEMS {
                    flaws.push(Flaw::error(item.item_start(), used_twice(&entry.id)));
                }
                repeats.push((place, entry.lightened()));
            }
            entries
        };
        let entries =
            parallel::ahead(items.chunks(SHARE).map(cut_share), items.len() > SHARE, |shares| {
                shares.flatten().collect()
            });
        let frame = Frame {
            head: source[..start].to_owned(),
            tail: source[at..].to_owned(),
            style: Style::of(source),
        };
        let mut scene = Self::of(frame, entries, places);
        let mut counts = foldhash::HashMap::<EntityId, usize>::default();
        for (place, mut entry) in repeats {
            let written = entry.id.clone();
            let count = counts.entry(entry.id.clone()).or_insert(1);
            while scene.contains(&entry.id) {
                *count += 1;
                entry.id = EntityId::new(format!("{written} ({count})"));
            }
            scene.put(place, entry);
        }
        scene
    }
}

pub(crate) fn used_twice(id: &str) -> String {
    format!("the id `{id}` is used twice")
}

fn entity_map(root: Node<'_>) -> Result<Option<Node<'_>>, Flaw> {
    let Some(entities) = root.get("entities") else { return Ok(None) };
    if entities.shape() != Shape::Map {
        let message = "`entities` must be a map, as in `{ \"hero\": (components: {…}) }`";
        return Err(Flaw::error(entities.start(), message));
    }
    if let Some(item) = entities.items().nth(MAX_ENTITIES) {
        return Err(Flaw::error(item.item_start(), too_many_entities()));
    }
    let has_id =
        |item: &Node<'_>| item.has_text_key() && item.key().is_some_and(|id| !id.is_empty());
    match entities.items().find(|item| !has_id(item)) {
        Some(item) => {
            Err(Flaw::error(item.item_start(), "an entity's id is some text in double quotes"))
        }
        None => Ok(Some(entities)),
    }
}

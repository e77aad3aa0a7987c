//! Finds the entities that a side has renamed, and renames them in the other versions too.

use foldhash::{HashMap, HashSet};

use super::Conflict;
use super::choices::{BASE, Merger, OURS, REMOVED, SIDES, THEIRS};
use super::references::{instances_of, references};
use crate::edit::written_id;
use crate::scene::Scene;
use crate::scene::entry::Entry;
use crate::scene::keys::PREFAB;
use crate::schema::Catalog;
use crate::syntax::{Node, Splice, SyntaxError};
use crate::value::{EntityId, quoted};

/// The entities that a side has added, changed or removed: each as it was, and as it is.
pub(super) struct Changes<'s>(pub Vec<[Option<&'s Entry>; 2]>);

/// How many of the entities that came in one place are compared with one that went from there.
const NEAREST: usize = 64;

type Renames = HashMap<EntityId, EntityId>;

impl<'s> Changes<'s> {
    pub fn between(base: &'s Scene, side: &'s Scene) -> Self {
        let versions = |id: EntityId| [base, side].map(|scene| Some(scene.entry(&id)?.1));
        let moved_or_changed = base.changed_ids(side).into_iter().map(versions);
        Self(moved_or_changed.filter(|[old, new]| old != new).collect())
    }

    /// The changed entities by their old bodies, and by their new ones.
    fn by_body(&self) -> HashMap<String, [Vec<&'s Entry>; 2]> {
        let mut found = HashMap::<_, [Vec<_>; 2]>::default();
        for versions in self.0.iter().filter(|_| self.0.len() > 1) {
            for (when, entry) in versions.iter().enumerate() {
                entry
                    .iter()
                    .for_each(|entry| found.entry(entry.body()).or_default()[when].push(*entry));
            }
        }
        found
    }

    /// Each id that went, with the one that came for the very same entity, if no other is like it.
    fn renames(&self) -> Renames {
        let lone = self.0.iter().filter(|[old, new]| old.is_none() || new.is_none());
        let lone = Self(lone.copied().collect());
        if !(0..2).all(|when| lone.0.iter().any(|versions| versions[when].is_some())) {
            return Renames::default();
        }
        let pair = |[old, new]: [Vec<&Entry>; 2]| match (&old[..], &new[..]) {
            ([old], [new]) if old.cells() == new.cells() => Some((old.id.clone(), new.id.clone())),
            _ => None,
        };
        lone.by_body().into_values().filter_map(pair).collect()
    }

    /// Each id that went and that `other` lacks too, with the one that came and is mostly like it,
    /// or that stands in its place and is somewhat like it.
    /// That may be a rename with an edit, which is too unsure to follow, but enough for a conflict.
    fn likely_renames(&self, [base, side, other]: [&Scene; 3], sure: &Renames) -> Renames {
        let is_open = |old: &&Entry| !other.contains(&old.id) && !sure.contains_key(&old.id);
        let gone = self.0.iter().filter_map(|[old, new]| old.filter(|_| new.is_none()));
        let gone: Vec<_> = gone.filter(is_open).collect();
        let taken: HashSet<_> = sure.values().collect();
        let came = self.0.iter().filter_map(|[old, new]| new.filter(|_| old.is_none()));
        let came = came.filter(|new| !gone.is_empty() && !taken.contains(&new.id));
        let came: Vec<_> = came.map(|new| (&new.id, traits(new))).collect();
        // The one entity that has a trait, unless several do.
        let mut bearers = HashMap::<&str, Option<usize>>::default();
        for (index, (_, traits)) in came.iter().enumerate() {
            for it in traits {
                bearers.entry(it).and_modify(|bearer| *bearer = None).or_insert(Some(index));
            }
        }
        let mut found = Renames::default();
        if came.is_empty() {
            return found;
        }
        let old_places = places(base, side);
        let new_places = places(side, base);
        let mut arrivals = HashMap::<_, Vec<usize>>::default();
        for (index, (id, _)) in came.iter().enumerate() {
            arrivals.entry(new_places.get(id)).or_default().push(index);
        }
        let mut claimed = HashSet::default();
        for old in gone {
            let own = traits(old);
            let shared = |index: &usize| came[*index].1.intersection(&own).count();
            let candidates = own.iter().filter_map(|it| *bearers.get(it.as_str())?);
            let best = candidates.max_by_key(|index| (shared(index), *index));
            let is_alike = |index: &usize| 2 * shared(index) >= own.len().max(came[*index].1.len());
            let in_its_place = || {
                let is_akin = |index: &usize| {
                    !claimed.contains(index)
                        && (shared(index) > 0 || has_same_components(&own, &came[*index].1))
                };
                let there = arrivals.get(&old_places.get(&old.id))?;
                there.iter().copied().take(NEAREST).find(is_akin)
            };
            let heir =
                best.filter(|it| is_alike(it) && !claimed.contains(it)).or_else(in_its_place);
            if let Some(index) = heir {
                claimed.insert(index);
                found.insert(old.id.clone(), came[index].0.clone());
            }
        }
        found
    }

    /// The ids whose old body is now under another id, or whose new body was, as after a swap.
    pub fn reused_ids(&self) -> HashSet<EntityId> {
        let mut ids = HashSet::default();
        for [old, new] in self.by_body().into_values() {
            let stayed: HashSet<_> = new.iter().map(|entry| &entry.id).collect();
            let left: Vec<_> = old.iter().filter(|entry| !stayed.contains(&entry.id)).collect();
            if !left.is_empty() && new.len() > old.len() - left.len() {
                ids.extend(left.into_iter().chain(&new).map(|entry| entry.id.clone()));
            }
        }
        ids
    }
}

/// For each id of `scene` that `other` lacks, the last id before it that both have.
fn places<'s>(scene: &'s Scene, other: &Scene) -> HashMap<&'s EntityId, Option<&'s EntityId>> {
    let mut found = HashMap::default();
    let mut last_shared = None;
    for id in scene.ids() {
        if other.contains(id) {
            last_shared = Some(id);
        } else {
            found.insert(id, last_shared);
        }
    }
    found
}

/// Whether two entities that are no instances give the same fields, going by their `traits`.
fn has_same_components(a: &HashSet<String>, b: &HashSet<String>) -> bool {
    fn fields(traits: &HashSet<String>) -> HashSet<&str> {
        traits.iter().filter_map(|it| Some(it.split_once('=')?.0)).collect()
    }
    let own = fields(a);
    !own.contains(format!(".{PREFAB}").as_str()) && own == fields(b)
}

/// Each field that `entry` gives, with its value.
fn traits(entry: &Entry) -> HashSet<String> {
    fn visit(node: Node<'_>, path: &str, found: &mut HashSet<String>) {
        if node.items().next().is_none_or(|first| first.key().is_none()) {
            found.insert(format!("{path}={}", node.meaning()));
            return;
        }
        for item in node.items() {
            visit(item, &format!("{path}.{}", item.key().unwrap_or_default()), found);
        }
    }
    let mut found = HashSet::default();
    entry.outline_tree().iter().for_each(|tree| visit(tree.root(), "", &mut found));
    found
}

impl Merger<'_> {
    /// `[base, ours, theirs]` with each entity under one id in all three. `None` if they are so.
    pub(super) fn with_renames_shared(&mut self, versions: [&Scene; 3]) -> Option<[Scene; 3]> {
        let mut made = <[Renames; 3]>::default();
        for (side, other) in SIDES {
            let changes = Changes::between(versions[BASE], versions[side]);
            let sure = changes.renames();
            made[side] = changes.likely_renames([BASE, side, other].map(|it| versions[it]), &sure);
            made[side].extend(sure);
        }
        if made.iter().all(Renames::is_empty) {
            return None;
        }
        let mut scenes = versions.map(Scene::clone);
        let mut to_make = <[Renames; 3]>::default();
        for old in versions[BASE].ids().filter(|id| made.iter().any(|it| it.contains_key(*id))) {
            // What each version calls it, if it has it.
            let names = [BASE, OURS, THEIRS].map(|version| {
                made[version].get(old).or(versions[version].contains(old).then_some(old))
            });
            let is_taken = |&(side, other): &(usize, usize)| {
                names[side] != names[other]
                    && made[side].get(old).is_some_and(|new| versions[other].contains(new))
            };
            if SIDES.iter().any(is_taken) {
                // The other side has added an entity with the new id, which is a conflict there.
                continue;
            }
            let name = match names {
                [base, ours, theirs] if theirs == base || theirs == ours => ours,
                [base, ours, theirs] if ours == base => theirs,
                _ => {
                    let renamed = |id: &EntityId| format!("(renamed to {})", written_id(id));
                    let shown = [OURS, THEIRS].map(|it| names[it].map_or(REMOVED.into(), renamed));
                    let anchor = written_id(names[OURS].or(names[THEIRS]).unwrap_or(old));
                    names[self.choose(Conflict::new(&written_id(old), shown).shown_at(anchor))]
                }
            };
            let is_removed_by_one = names.contains(&None);
            for (version, own) in names.into_iter().enumerate() {
                match (own, name) {
                    // Whether it stays is settled, so it counts as new.
                    (Some(own), _) if version == BASE && is_removed_by_one => {
                        scenes[BASE].remove(own)
                    }
                    (Some(own), None) => scenes[version].remove(own),
                    (Some(own), Some(name)) if own != name => {
                        to_make[version].insert(own.clone(), name.clone());
                    }
                    _ => {}
                }
            }
        }
        for (scene, renames) in scenes.iter_mut().zip(&to_make) {
            rename(scene, renames, self.catalog);
        }
        Some(scenes)
    }
}

/// Changes the ids in `scene`, and the references to them.
fn rename(scene: &mut Scene, renames: &Renames, catalog: &Catalog) {
    /// Up to this many ids, a search for each is quicker than reading every entity.
    const FEW: usize = 16;
    let before = scene.clone();
    let may_change =
        |entry: &Entry| renames.len() > FEW || renames.keys().any(|id| entry.may_mention(id));
    for (place, entry) in before.entries().filter(|(_, entry)| may_change(entry)) {
        match renamed(entry, &before, renames, catalog) {
            Ok(Some(entry)) => scene.put(place, entry),
            Ok(None) => {}
            Err(error) => log::warn!("a rename cannot follow into `{}`: {error}", entry.id),
        }
    }
}

fn renamed(
    entry: &Entry,
    scene: &Scene,
    renames: &Renames,
    catalog: &Catalog,
) -> Result<Option<Entry>, SyntaxError> {
    let tree = entry.tree()?;
    let key = renames.get(&entry.id);
    let key = key.map(|id| Splice::new(tree.root().key_span(), quoted(id).to_string()));
    let new_id = |id: &EntityId| {
        let listed = instances_of(id).find(|id| scene.contains(id))?;
        Some(EntityId::new(format!("{}{}", renames.get(listed)?, &id[listed.len()..])))
    };
    let certain = references(tree.root(), catalog).into_iter().filter(|it| it.is_certain);
    let followed = certain.filter_map(|old| {
        let mut new = old.value.clone();
        new.visit_references(&mut |id| *id = new_id(id).unwrap_or_else(|| id.clone()));
        (new != old.value).then(|| Splice::new(old.span, new.to_string()))
    });
    let splices: Vec<_> = key.into_iter().chain(followed).collect();
    (!splices.is_empty()).then(|| entry.rewritten(Splice::apply(entry.text(), splices))).transpose()
}

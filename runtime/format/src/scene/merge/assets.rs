//! Finds the assets that one side may have renamed, while the other side has gone on using them.
//!
//! A merge sees one file, where a rename looks the same as putting another asset in every place.
//! So a new use of the old name is a conflict. Only a tileset is followed unasked, where its tiles
//! have stayed: then the two number their tiles alike.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::Conflict;
use super::choices::{BASE, Merger, OURS, SIDES, THEIRS};
use super::context::Context;
use super::tilesets::kept_tiles;
use crate::names::Name;
use crate::scene::Scene;
use crate::scene::entry::Entry;
use crate::schema::{Catalog, Record};
use crate::syntax::{Node, Splice, Tree};
use crate::tiles::TileLayer;
use crate::value::{AssetId, AssetKind, EntityId, quoted};

type Asset = (AssetKind, Name);

struct Use {
    /// The field. The items of a list share one.
    place: String,
    asset: Asset,
    span: Range<usize>,
}

/// Calls `found` with each value in `node` that is no cell.
fn walk<'a, 'r>(
    node: Node<'a>,
    context: &Context<'r>,
    catalog: &'r Catalog,
    found: &mut impl FnMut(Node<'a>, &Context<'r>),
) {
    let node = node.inside_some();
    found(node, context);
    let may_name = |item: &Node<'_>| item.text().contains('"') && !context.is_cells();
    for item in node.items().filter(may_name) {
        walk(item, &context.child(&item.key().unwrap_or_default(), catalog).1, catalog, found);
    }
}

fn uses<'r>(node: Node<'_>, context: &Context<'r>, catalog: &'r Catalog) -> Vec<Use> {
    let mut found = Vec::new();
    walk(node, context, catalog, &mut |node, context| {
        let named = context.asset().zip(node.string()).filter(|(_, name)| !name.is_empty());
        found.extend(named.map(|(kind, name)| Use {
            place: context.place.clone(),
            asset: (kind, AssetId::spelt(kind, &name).name),
            span: node.span(),
        }));
    });
    found
}

/// Their spans are in its outline.
fn uses_in(entry: &Entry, catalog: &Catalog) -> Vec<Use> {
    let context = Context::entity(&entry.id, catalog);
    entry.outline_tree().map_or(Vec::new(), |tree| uses(tree.root(), &context, catalog))
}

/// One side has put a name that is new to the file in the place of one that it no longer uses.
struct Swap {
    side: usize,
    old: Asset,
    new: Name,
    /// Where the other side uses the old name anew, if it does.
    new_use: Option<String>,
    is_followed: bool,
}

impl Swap {
    /// Goes by the uses in `[base, ours, theirs]` of all that either side has changed.
    fn all(uses: &[Vec<Use>; 3]) -> Vec<Self> {
        let fields = uses.each_ref().map(|uses| {
            let mut fields = BTreeMap::<&str, Vec<&Asset>>::new();
            uses.iter().for_each(|it| fields.entry(&it.place).or_default().push(&it.asset));
            fields
        });
        let used =
            uses.each_ref().map(|all| all.iter().map(|it| &it.asset).collect::<HashSet<_>>());
        let mut swaps = Vec::new();
        for (side, other) in SIDES {
            let mut new_uses = HashMap::default();
            for (place, assets) in &fields[other] {
                let before = fields[BASE].get(place).map_or(&[][..], Vec::as_slice);
                let mut counts = HashMap::<&Asset, isize>::default();
                assets.iter().for_each(|asset| *counts.entry(asset).or_default() += 1);
                before.iter().for_each(|asset| *counts.entry(asset).or_default() -= 1);
                for (asset, _) in counts.into_iter().filter(|(_, added)| *added > 0) {
                    new_uses.entry(asset).or_insert(*place);
                }
            }
            let mut seen = HashSet::default();
            for (place, before) in &fields[BASE] {
                let after = fields[side].get(place).into_iter().flatten();
                let gone = before.iter().filter(|asset| !used[side].contains(**asset));
                let came = after.filter(|asset| !used[BASE].contains(**asset));
                for (old, (kind, new)) in gone.zip(came) {
                    if old.0 == *kind && used[other].contains(old) && seen.insert(old) {
                        swaps.push(Self {
                            side,
                            old: (*old).clone(),
                            new: new.clone(),
                            new_use: new_uses.get(old).map(|place| (*place).to_owned()),
                            is_followed: false,
                        });
                    }
                }
            }
        }
        swaps
    }

    fn splices(&self, uses: Vec<Use>) -> Vec<Splice> {
        let old = uses.into_iter().filter(|it| it.asset == self.old);
        old.map(|it| Splice::new(it.span, quoted(&self.new).to_string())).collect()
    }

    fn follow(&self, scene: &mut Scene, catalog: &Catalog) {
        let before = scene.clone();
        for (place, entry) in before.entries().filter(|(_, it)| it.may_mention(&self.old.1)) {
            let context = Context::entity(&entry.id, catalog);
            let followed = entry.tree().and_then(|tree| {
                let splices = self.splices(uses(tree.root(), &context, catalog));
                entry.rewritten(Splice::apply(entry.text(), splices))
            });
            match followed {
                Ok(entry) => scene.put(place, entry),
                Err(error) => log::warn!("a rename cannot follow into `{}`: {error}", entry.id),
            }
        }
    }

    /// Whether `scene` has the old or the new name outside the `changed` entities.
    fn is_refuted(&self, scene: &Scene, changed: &BTreeSet<EntityId>, catalog: &Catalog) -> bool {
        let (kind, old) = &self.old;
        let is_either = |it: &Use| it.asset.0 == *kind && [old, &self.new].contains(&&it.asset.1);
        (scene.entries().map(|(_, entry)| entry))
            .filter(|entry| entry.may_mention(old) || entry.may_mention(&self.new))
            .any(|it| !changed.contains(&it.id) && uses_in(it, catalog).iter().any(is_either))
    }

    /// Both names are built in, so neither is a file that could have moved.
    fn is_among_built_ins(&self, catalog: &Catalog) -> bool {
        self.old.0 == AssetKind::Prefab
            && [&self.old.1, &self.new].iter().all(|name| catalog.prefabs().any(|it| *name == it.0))
    }

    /// Follows a tileset of which most tiles have stayed. Otherwise painting with it is a new use.
    fn weigh_tiles(&mut self, versions: [&Scene; 3], ids: &BTreeSet<EntityId>, catalog: &Catalog) {
        let old = self.old.1.as_str();
        let other = OURS + THEIRS - self.side;
        let mut total = 0;
        let mut kept = 0;
        for id in ids {
            let entries = versions.map(|scene| Some(scene.entry(id)?.1));
            if !entries[BASE].is_some_and(|entry| entry.may_mention(old)) {
                continue;
            }
            let trees = entries.map(|entry| entry?.tree().ok());
            let context = Context::entity(id, catalog);
            let layers = trees.each_ref().map(|tree| {
                let mut layers = BTreeMap::new();
                let mut note = |node, context: &Context<'_>| {
                    if context.is_tile_layer() {
                        layers.insert(context.place.clone(), node);
                    }
                };
                tree.iter().for_each(|tree| walk(tree.root(), &context, catalog, &mut note));
                layers
            });
            let context = Context::component(TileLayer::NAME, catalog);
            for (place, before) in &layers[BASE] {
                let after = layers[self.side].get(place);
                let counts = after
                    .and_then(|it| kept_tiles([*before, *it], [old, &self.new], &context, catalog));
                let [all, same] = counts.unwrap_or_default();
                total += all;
                kept += same;
                let painted = layers[other].get(place);
                let counts = painted
                    .and_then(|it| kept_tiles([*it, *before], [old, old], &context, catalog));
                if counts.is_some_and(|[all, same]| all > same) {
                    self.new_use.get_or_insert_with(|| place.clone());
                }
            }
        }
        self.is_followed = 2 * kept > total;
    }

    fn conflict(&self) -> Option<Conflict> {
        let place = self.new_use.as_ref().filter(|_| !self.is_followed)?;
        let (kind, old) = &self.old;
        let mut names = [&self.new, old].map(|name| quoted(name).to_string());
        if self.side == THEIRS {
            names.reverse();
        }
        let cause = format!(
            "one side uses the {} `{old}` anew, and the other side may have renamed it to `{}`",
            kind.noun(),
            self.new
        );
        // Left as it is written, a name that is gone shows among the problems.
        let user = OURS + THEIRS - self.side;
        Some(Conflict::new(place, names).because(cause).suggesting(user))
    }
}

pub(super) struct Swaps(Vec<Swap>);

impl Swaps {
    pub fn in_scenes(versions: [&Scene; 3], catalog: &Catalog) -> Self {
        let base = versions[BASE];
        let changed: BTreeSet<_> =
            SIDES.iter().flat_map(|(side, _)| base.changed_ids(versions[*side])).collect();
        let uses = versions.map(|scene| {
            let entries = changed.iter().filter_map(|id| scene.entry(id));
            entries.flat_map(|(_, entry)| uses_in(entry, catalog)).collect()
        });
        let mut swaps = Swap::all(&uses);
        let is_of_tileset = |swap: &Swap| swap.old.0 == AssetKind::Tileset;
        swaps.retain(|swap| {
            (swap.new_use.is_some() || is_of_tileset(swap))
                && !swap.is_among_built_ins(catalog)
                && !swap.is_refuted(base, &changed, catalog)
        });
        for swap in swaps.iter_mut().filter(|swap| is_of_tileset(swap)) {
            swap.weigh_tiles(versions, &changed, catalog);
        }
        Self(swaps)
    }

    /// `[base, ours, theirs]` with each renamed tileset under its new name. `None` if none is.
    pub fn with_tilesets_followed(
        &self,
        versions: [&Scene; 3],
        catalog: &Catalog,
    ) -> Option<[Scene; 3]> {
        let mut scenes = None;
        for swap in self.0.iter().filter(|swap| swap.is_followed) {
            let scenes = scenes.get_or_insert_with(|| versions.map(Scene::clone));
            scenes.iter_mut().for_each(|scene| swap.follow(scene, catalog));
        }
        scenes
    }
}

impl Merger<'_> {
    fn follows(&mut self, swap: &Swap) -> bool {
        swap.conflict().is_some_and(|conflict| self.choose(conflict) == swap.side)
    }

    /// It works on the result, so that no choice here changes which other conflicts there are.
    pub(super) fn settle_assets(&mut self, merged: &mut Scene, swaps: &Swaps) {
        for swap in &swaps.0 {
            if self.follows(swap) {
                swap.follow(merged, self.catalog);
            }
        }
    }

    /// The same for a file that is no scene, whose versions have `roots`.
    pub(super) fn file_with_assets_settled(
        &mut self,
        mut merged: String,
        roots: [Node<'_>; 3],
    ) -> String {
        let context = Context::file(roots[OURS]);
        for swap in Swap::all(&roots.map(|root| uses(root, &context, self.catalog))) {
            if self.follows(&swap)
                && let Ok(tree) = Tree::parse(&merged)
            {
                let splices = swap.splices(uses(tree.root(), &context, self.catalog));
                merged = Splice::apply(&merged, splices);
            }
        }
        merged
    }
}

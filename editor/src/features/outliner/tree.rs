//! The outliner's rows. An edit lists again only the families that it touched: a family is an
//! entity that nothing carries, with all that it carries.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;

use levelsmith_model::document::references::carrier;
use levelsmith_runtime::scene::Order;
use levelsmith_runtime::schema::EntityId;
use levelsmith_runtime::sim::{Edition, Entity, Identity, World};

use super::snapshot::Snapshot;

/// Each family that is listed again shifts the rows after it. Past this many changed entities,
/// listing everything is quicker.
const MOST_PATCHED: usize = 200;

/// Says which entities to list, in a flat list.
type Search<'a> = Option<&'a dyn Fn(&EntityId) -> bool>;

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub id: EntityId,
    pub entity: Entity,
    pub depth: usize,
    /// `None` if it carries nothing.
    pub is_open: Option<bool>,
    /// Where the head of its family is in the scene.
    family: Order,
}

#[derive(Default)]
pub struct Tree {
    /// Both are sorted by family.
    shown: Vec<Row>,
    folded_away: Vec<Row>,
    families: HashMap<Entity, Order>,
    /// The entities whose fold differs from the usual: instances closed, all others open.
    toggled: HashSet<EntityId>,
    edition: Option<Edition>,
    /// Of the world that the rows list, unless an edit has come since.
    snapshot: Option<Snapshot>,
}

impl Tree {
    pub fn rows(&self) -> &[Row] {
        &self.shown
    }

    /// The index of the row of `entity`, if that shows.
    pub fn position(&self, entity: Entity) -> Option<usize> {
        span(&self.shown, *self.families.get(&entity)?).find(|at| self.shown[*at].entity == entity)
    }

    /// Call this when the search changes.
    pub fn forget(&mut self) {
        (self.edition, self.snapshot) = (None, None);
    }

    /// Catches up with `world`.
    pub fn follow(&mut self, world: &World, search: Search<'_>) {
        let logged = self.edition.replace(world.edition()).and_then(|old| world.changes_since(old));
        let changed = match logged {
            Some(changes) if !changes.is_rearranged && search.is_none() => return,
            Some(changes) => {
                self.snapshot = None;
                Some(changes.entities)
            }
            // What a search finds may change with any component.
            None if search.is_some() => None,
            None => {
                let is_comparable = self.snapshot.is_some();
                Some(self.snapshot.get_or_insert_default().retake(world)).filter(|_| is_comparable)
            }
        };
        match changed.filter(|changed| changed.len() <= MOST_PATCHED) {
            Some(changed) => self.list_again(world, &changed, search),
            None => {
                self.families.clear();
                (self.shown, self.folded_away) = self.list(world, &world.in_order::<()>(), search);
            }
        }
    }

    /// Opens or closes `entity`.
    pub fn toggle(&mut self, world: &World, entity: Entity) {
        if !self.toggled.remove(&world.id(entity)) {
            self.toggled.insert(world.id(entity));
        }
        self.list_again(world, &[entity], None);
    }

    /// Opens what hides `entity`.
    pub fn unfold_to(&mut self, world: &World, entity: Entity) {
        let Some(family) = self.families.get(&entity).copied() else { return };
        let members = self.members(family);
        let mut closed: HashSet<_> =
            members.filter(|row| row.is_open == Some(false)).map(|row| row.entity).collect();
        let carriers = std::iter::successors(above(world, entity), |it| above(world, *it));
        // A ring of carriers has no end.
        for carrier in carriers.take(self.members(family).count()) {
            if closed.remove(&carrier) {
                self.toggle(world, carrier);
            }
        }
    }

    fn members(&self, family: Order) -> impl Iterator<Item = &Row> {
        [&self.shown, &self.folded_away].into_iter().flat_map(move |rows| &rows[span(rows, family)])
    }

    /// Lists the families that `changed` were in, and those that they are in now.
    fn list_again(&mut self, world: &World, changed: &[Entity], search: Search<'_>) {
        let touched = changed.iter().flat_map(|it| [Some(*it), above(world, *it)]).flatten();
        let stale: BTreeSet<_> = touched.filter_map(|it| self.families.get(&it).copied()).collect();
        let mut entities = changed.to_vec();
        for family in stale {
            for rows in [&mut self.shown, &mut self.folded_away] {
                entities.extend(rows.drain(span(rows, family)).map(|row| row.entity));
            }
        }
        entities.iter().for_each(|entity| _ = self.families.remove(entity));
        let living: BTreeSet<_> =
            entities.into_iter().filter_map(|it| Some((order(world, it)?, it))).collect();
        let entities: Vec<_> = living.into_iter().map(|(_, entity)| entity).collect();
        let (shown, folded_away) = self.list(world, &entities, search);
        for (rows, new) in [(&mut self.shown, shown), (&mut self.folded_away, folded_away)] {
            for family in new.chunk_by(|a, b| a.family == b.family) {
                let at = span(rows, family[0].family).end;
                rows.splice(at..at, family.iter().cloned());
            }
        }
    }

    /// The rows that show, and those that are folded away, of whole families in scene order.
    fn list(
        &mut self,
        world: &World,
        entities: &[Entity],
        search: Search<'_>,
    ) -> (Vec<Row>, Vec<Row>) {
        let above = |entity| above(world, entity).filter(|_| search.is_none());
        let mut carried: HashMap<Entity, Vec<Entity>> = HashMap::new();
        let mut heads = Vec::new();
        let is_listed = |entity: &&Entity| world.tick() > 0 || !world.is_placed_by_rule(**entity);
        for entity in entities.iter().filter(is_listed) {
            match above(*entity) {
                Some(carrier) => carried.entry(carrier).or_default().push(*entity),
                None => heads.push(*entity),
            }
        }
        let mut shown = Vec::new();
        let mut folded_away = Vec::new();
        let mut stack = Vec::new();
        // Of entities that carry each other in a ring, the first serves as the head.
        let in_rings: Vec<_> =
            entities.iter().filter(is_listed).filter(|it| carried.contains_key(it)).collect();
        for head in heads.iter().chain(in_rings) {
            if search.is_some_and(|matches| !matches(&world.id(*head))) {
                continue;
            }
            let family = order(world, *head).unwrap_or_default();
            stack.push((*head, 0, true));
            while let Some((entity, depth, shows)) = stack.pop() {
                if self.families.contains_key(&entity) {
                    continue;
                }
                self.families.insert(entity, family);
                let id = world.id(entity);
                let below = carried.remove(&entity).unwrap_or_default();
                let is_part = |child: &Entity| world.id(*child).starts_with(&format!("{id}/"));
                let is_open = (!below.is_empty())
                    .then(|| below.iter().all(is_part) == self.toggled.contains(&id));
                let shows_below = shows && is_open == Some(true);
                stack.extend(below.into_iter().rev().map(|child| (child, depth + 1, shows_below)));
                let rows = if shows { &mut shown } else { &mut folded_away };
                rows.push(Row { id, entity, depth, is_open, family });
            }
        }
        [&mut shown, &mut folded_away]
            .into_iter()
            .for_each(|rows| rows.sort_by_key(|it| it.family));
        (shown, folded_away)
    }
}

pub(super) fn above(world: &World, entity: Entity) -> Option<Entity> {
    world.entity(&carrier(world, entity)?)
}

fn order(world: &World, entity: Entity) -> Option<Order> {
    world.get::<Identity>(entity).map(|identity| identity.order)
}

fn span(rows: &[Row], family: Order) -> Range<usize> {
    rows.partition_point(|row| row.family < family)
        ..rows.partition_point(|row| row.family <= family)
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use levelsmith_runtime::project::Project;
    use levelsmith_runtime::scene::{Level, Scene};
    use levelsmith_runtime::schema::Registry;
    use levelsmith_runtime::sim::Game;
    use proptest::prelude::*;

    use super::*;

    /// Its number, its parent's, and whether it is an instance with parts.
    type Plan = (usize, Option<usize>, bool);

    fn level(plans: &[Plan], earlier: Option<&Level>) -> Level {
        let entry = |(id, parent, is_knight): &Plan| {
            let prefab = if *is_knight { r#"prefab: "knight","# } else { "" };
            let link = parent.map(|up| format!(r#""Parent": (parent: "e{up}")"#));
            format!("\"e{id}\": ({prefab} components: {{{}}}),\n", link.unwrap_or_default())
        };
        let entries: String = plans.iter().map(entry).collect();
        let text = format!("Scene(version: 1, entities: {{\n{entries}}})");
        let scene = Scene::parse(text, "test".as_ref()).unwrap();
        match earlier {
            Some(earlier) => earlier.with_scene(scene.following(&earlier.scene)),
            None => Level::new("test", scene, Project::new(None, Registry::standard()).into()),
        }
    }

    /// Some of eight entities in any order, whose parents may be missing, but form no ring.
    fn plans() -> impl Strategy<Value = Vec<Plan>> {
        let plan = (0..8_usize, proptest::option::of(0..8_usize), any::<bool>());
        proptest::collection::vec(plan, 0..10).prop_map(|plans| {
            let mut ids = HashSet::new();
            let unique = plans.into_iter().filter(|(id, ..)| ids.insert(*id));
            unique.map(|(id, up, is_knight)| (id, up.filter(|up| *up < id), is_knight)).collect()
        })
    }

    proptest! {
        #[test]
        fn following_edits_gives_the_rows_of_a_fresh_list(
            versions in proptest::collection::vec(plans(), 1..5),
            searches: bool,
            plays: bool,
        ) {
            let matches = |id: &EntityId| !id.contains('3');
            let search: Search<'_> = searches.then_some(&matches);
            let mut game = Game::new(level(&[], None));
            let mut tree = Tree::default();
            for plans in versions {
                tree.follow(game.world(), search);
                game.update(level(&plans, Some(game.level())));
                if plays {
                    game.step(None);
                }
                tree.follow(game.world(), search);
                let mut fresh = Tree::default();
                fresh.follow(game.world(), search);
                prop_assert_eq!(tree.rows(), fresh.rows());
            }
        }
    }

    #[test]
    fn adding_one_entity_visits_no_other() {
        let plans: Vec<Plan> = (0..500).map(|id| (id, None, false)).collect();
        let mut game = Game::new(level(&plans[..499], None));
        let mut tree = Tree::default();
        let visits = Cell::new(0);
        let counting = |_: &EntityId| {
            visits.set(visits.get() + 1);
            true
        };
        tree.follow(game.world(), Some(&counting));
        game.update(level(&plans, Some(game.level())));
        visits.set(0);
        tree.follow(game.world(), Some(&counting));
        assert_eq!((visits.get(), tree.rows().len()), (1, 500));
    }

    #[test]
    fn a_ring_of_parents_is_listed_once() {
        let game = Game::new(level(
            &[(0, Some(1), false), (1, Some(2), false), (2, Some(1), false)],
            None,
        ));
        let mut tree = Tree::default();
        tree.follow(game.world(), None);
        tree.unfold_to(game.world(), game.world().entity("e0").unwrap());
        let rows: Vec<_> = tree.rows().iter().map(|row| (row.id.as_str(), row.depth)).collect();
        assert_eq!(rows, [("e1", 0), ("e0", 1), ("e2", 1)]);
    }
}

//! Adding, moving and linking levels. Each is one transaction on the level in front.

use levelsmith_runtime::basics::WorldPlace;
use levelsmith_runtime::scene::{Edit, EditError, EntityText, Level, Scene};
use levelsmith_runtime::schema::{AssetId, AssetKind, EntityId, Field, Fields, PrefabName, Record};
use levelsmith_runtime::sim::Game;
use levelsmith_runtime::{Rect, Vec2};

use super::{Placed, STEP, WorldMap, snapped};
use crate::document::placing::{field_of, fresh_id};
use crate::document::{Transaction, files};

/// The ids of the exits at a level's edges start with this.
pub const EDGE: &str = "edge";

/// The entities by which a game's levels lead into each other.
#[derive(Clone, Copy)]
pub struct Passages {
    /// The id of the command that places exits. A project may have chosen a prefab for it.
    pub command: &'static str,
    /// An exit, of that prefab if there is one, at a place. It leads to a scene and to the entity
    /// there with an id.
    pub exit: fn(Option<&PrefabName>, Vec2, &str, &EntityId) -> EntityText,
    /// An area that leads to a scene, where all places are so much further.
    pub edge: fn(Rect, &str, Vec2) -> EntityText,
}

/// Collects the edits to several scenes.
pub struct Arranging<'a> {
    level: &'a Level,
    map: WorldMap,
    edits: Vec<Edit>,
}

fn asset(name: &str) -> AssetId {
    AssetId::new(AssetKind::Scene, name)
}

impl<'a> Arranging<'a> {
    pub fn new(level: &'a Level, map: &WorldMap) -> Self {
        Self { level, map: map.clone(), edits: Vec::new() }
    }

    fn scene(&self, name: &str) -> Result<(Level, Placed), EditError> {
        let level =
            self.level.at(&asset(name)).map_err(|it| EditError::new(it.first().to_string()))?;
        let placed = self.map.levels.get(name).filter(|it| it.survey.is_of(&Ok(level.clone())));
        let unread =
            || EditError::new(format!("{name} is still being read: try again in a moment"));
        Ok((level, placed.cloned().ok_or_else(unread)?))
    }

    fn push(&mut self, scene: &str, edit: Edit) {
        self.edits.push(files::edit_in(self.level, &asset(scene), edit));
    }

    fn put(&mut self, name: &str, origin: Vec2) -> Result<(), EditError> {
        let (level, placed) = self.scene(name)?;
        if placed.survey.place != Some(origin) {
            self.push(name, placing(&level, placed.survey.place_holder.as_ref(), origin));
        }
        self.map.levels[name].origin = origin;
        Ok(())
    }

    /// Its edges follow, if it has any.
    pub fn moved(
        mut self,
        name: &str,
        origin: Vec2,
        passages: Option<Passages>,
    ) -> Result<Transaction, EditError> {
        self.put(name, origin)?;
        let linked: Vec<_> = self.edges_of(name).map(|(_, scene)| scene).collect();
        self.relink(name, passages, |other| linked.iter().any(|it| it == other))?;
        Ok(Transaction::new(format!("Move the level {name}"), self.edits))
    }

    /// Has `name` lead into each level that it touches, and back; or into none.
    pub fn with_edges(
        mut self,
        name: &str,
        passages: Passages,
        is_on: bool,
    ) -> Result<Transaction, EditError> {
        self.put(name, self.scene(name)?.1.origin)?;
        if self.relink(name, Some(passages), |_| is_on)? == 0 && is_on {
            return Err(EditError::new(format!(
                "{name} touches no other level: drag it against one"
            )));
        }
        Ok(Transaction::new(format!("Link the edges of {name}"), self.edits))
    }

    /// Each exit at an edge, with the scene that it leads to.
    pub fn edges_of(&self, name: &str) -> impl Iterator<Item = (EntityId, String)> {
        let ways = self.map.levels.get(name).into_iter().flat_map(|it| &it.survey.ways);
        ways.filter(|way| way.id.split('-').next() == Some(EDGE))
            .map(|way| (way.id.clone(), way.scene.clone()))
    }

    /// Gives the number of levels that it leads into.
    fn relink(
        &mut self,
        name: &str,
        passages: Option<Passages>,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Result<usize, EditError> {
        let Some(passages) = passages else { return Ok(0) };
        let (_, own) = self.scene(name)?;
        let mut count = 0;
        for (other, placed) in self.map.levels.clone().into_iter().filter(|it| it.0 != name) {
            let seam = seam(own.area(), placed.area()).filter(|_| is_wanted(&other));
            for (from, to) in [(name, other.as_str()), (&other, name)] {
                let old: Vec<_> = self.edges_of(from).filter(|(_, scene)| scene == to).collect();
                old.into_iter().for_each(|(id, _)| self.push(from, Edit::Remove(id)));
            }
            let Some((line, outwards)) = seam else { continue };
            self.put(&other, placed.origin)?;
            for (from, to, way) in [(name, other.as_str(), outwards), (&other, name, -outwards)] {
                let ((level, here), (_, there)) = (self.scene(from)?, self.scene(to)?);
                let body =
                    (passages.edge)(strip(line, way, here.origin), to, here.origin - there.origin);
                self.push(from, Edit::Add { id: fresh_id(&level, EDGE), body, before: None });
            }
            count += 1;
        }
        Ok(count)
    }

    /// Adds an exit near a point of the world in each of two levels, which lead to each other.
    pub fn linked(
        mut self,
        ends: [(&str, Vec2); 2],
        passages: Passages,
    ) -> Result<Transaction, EditError> {
        let [(first, _), (second, _)] = ends;
        let scenes = [self.scene(first)?, self.scene(second)?];
        let ids = [0, 1].map(|end| {
            fresh_id(&scenes[end].0, &format!("to-{}", ends[1 - end].0.replace('/', "-")))
        });
        let tools = files::settings(&self.level.project).tools;
        let prefab = tools.into_iter().find(|it| it.tool == passages.command).map(|it| it.prefab);
        for (end, (level, placed)) in scenes.into_iter().enumerate() {
            let at = free_place(level, placed.survey.bounds, ends[end].1 - placed.origin);
            let body = (passages.exit)(prefab.as_ref(), at, ends[1 - end].0, &ids[1 - end]);
            self.push(ends[end].0, Edit::Add { id: ids[end].clone(), body, before: None });
        }
        Ok(Transaction::new(format!("Link {first} and {second}"), self.edits))
    }

    /// A new level with its origin there: an empty one, or a copy of the level `like`.
    pub fn added(
        mut self,
        name: &str,
        origin: Vec2,
        like: Option<&str>,
    ) -> Result<Transaction, EditError> {
        crate::paths::check_name(name).map_err(|error| EditError::new(error.to_string()))?;
        if self.level.project.has(AssetKind::Scene, name) {
            return Err(EditError::new(format!("There is a level called {name} already")));
        }
        let original = like.map(|like| self.scene(like)).transpose()?;
        let holder = original.as_ref().and_then(|(_, placed)| placed.survey.place_holder.clone());
        let empty = || Level::new(name, Scene::new(name), self.level.project.clone());
        let level = original.map_or_else(empty, |(level, _)| level);
        // The copy touches other levels than the original does.
        let edges =
            like.into_iter().flat_map(|like| self.edges_of(like)).map(|(id, _)| Edit::Remove(id));
        let own = [Edit::SetName(name.into()), placing(&level, holder.as_ref(), origin)];
        let text = level.edited(&Vec::from_iter(edges.chain(own)))?.scene.text();
        let file = files::put_asset(&self.level.project, &asset(name), text)?;
        // The rows change with the number of levels, and the first one is to stay beside the second.
        if let [(first, placed)] = Vec::from_iter(self.map.levels.clone()).as_slice() {
            self.put(first, placed.origin)?;
        }
        Ok(Transaction::new(format!("Add the level {name}"), self.edits).after(file))
    }
}

fn placing(level: &Level, holder: Option<&EntityId>, origin: Vec2) -> Edit {
    if let Some(holder) = holder {
        return Edit::set(field_of::<WorldPlace>(holder, "position"), &origin.to_value());
    }
    // With one id, two branches that both place a level conflict, and do not both count.
    let id = if level.scene.contains("world") { fresh_id(level, "world") } else { "world".into() };
    let fields = Fields::from_iter([("position", origin.to_value())]);
    Edit::Add { id, body: EntityText::new(None, [(WorldPlace::NAME, fields)]), before: None }
}

/// Where the exit lies that leads `way` across the seam `line`, in a level with its origin at `origin`.
pub fn strip(line: Rect, way: Vec2, origin: Vec2) -> Rect {
    /// Whoever takes it arrives twice this far from the way back.
    const GAP: f32 = 2.0;
    let moved = |by: f32| Rect::between(line.min + way * by - origin, line.max + way * by - origin);
    moved(GAP).union(moved(GAP + STEP))
}

/// The line in which two areas touch, and the way across it from the first.
pub fn seam(one: Rect, other: Rect) -> Option<(Rect, Vec2)> {
    let (min, max) = (one.min.max(other.min), one.max.min(other.max));
    let way = (other.center() - one.center()).signum();
    let outwards = match max - min {
        size if size.x.abs() < 1.0 && size.y >= STEP => Vec2::X * way,
        size if size.y.abs() < 1.0 && size.x >= STEP => Vec2::Y * way,
        _ => return None,
    };
    Some((Rect::between(min, max), outwards))
}

/// The corner of cells nearest to `wish` that has room for an exit, and is not the player's.
fn free_place(level: Level, bounds: Rect, wish: Vec2) -> Vec2 {
    const REACH: i32 = 12;
    let game = Game::new(level);
    let world = game.world();
    let player = world.controlled().and_then(|it| world.placement(it));
    let is_free = |at: &Vec2| {
        let area = Rect::centered(*at, Vec2::splat(2.0 * STEP - 1.0));
        let is_inside = bounds.contains(area.min) && bounds.contains(area.max);
        is_inside
            && !world.has_wall_in(area)
            && player.is_none_or(|it| it.position.distance(*at) > 2.0 * STEP)
    };
    let steps =
        (-REACH..=REACH).flat_map(|y| (-REACH..=REACH).map(move |x| Vec2::new(x as f32, y as f32)));
    let places = steps.map(|step| snapped(wish) + step * STEP).filter(is_free);
    places.min_by(|a, b| a.distance(wish).total_cmp(&b.distance(wish))).unwrap_or(snapped(wish))
}

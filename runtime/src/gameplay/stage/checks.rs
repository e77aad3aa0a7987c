//! Whether a level can be played: a player with a weapon and a way to every key and exit.

use std::collections::VecDeque;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use glam::{IVec2, Vec2};
use hecs::Or;

use super::{Door, Exit, Key, Opening, Spawner, Wire, exit, pickup, wires};
use crate::basics::collision::{Convex, Obstacles, Solid, area_of};
use crate::gameplay::ai::{Lattice, STRAIGHT};
use crate::gameplay::{Drops, Health, Input, Player, Transform, Unarmed};
use crate::problem::{Finding, Severity};
use crate::project::{Project, ProjectSettings};
use crate::rules::steps::{Move, Paint};
use crate::scene::{Edit, FieldPath};
use crate::schema::formula::{Expr, Subject};
use crate::schema::{AssetKind, EntityId, Field, Registry};
use crate::sim::{Entity, World};
use crate::{Fix, Rect};

pub(super) fn register(registry: &mut Registry) {
    // A prefab need not have a player, and its player need not be armed.
    registry.check_scene(players_are_ready);
    registry.check_structure(super::walled_in::check).check_structure(goals_can_be_reached);
}

pub(super) fn warning(world: &World, entity: Entity, trail: &[&str], text: &str) -> Finding {
    let id = world.id(entity);
    Finding::new(Severity::Warning, text.replacen("{}", &format!("`{id}`"), 1)).at(&id, trail)
}

fn players_are_ready(world: &World) -> Vec<Finding> {
    let players = world.in_order::<&Player>();
    // A game whose own component is called `Player` has its own idea of one.
    if players.is_empty() && world.registry().means::<Player>() && !is_entered(world) {
        let message = "there is no player: no entity has a `Player` component";
        return vec![
            Finding::new(Severity::Warning, message).mended_by([Fix::Place("knight".into())]),
        ];
    }
    let mut findings = Vec::new();
    for player in players {
        let mut warn = |trail, text, fixes: Vec<Fix>| {
            findings.push(warning(world, player, trail, text).mended_by(fixes))
        };
        if !world.has::<Input>(player) || !world.has::<Transform>(player) {
            warn(
                &["Player"],
                "the player {} needs both `Input` and `Transform` to move",
                Vec::new(),
            );
        }
        if world.weapons_of(player)[0].is_none() && !world.has::<Unarmed>(player) {
            let text = "the player {} has no weapon: give it one, or add `Unarmed` if it needs none or arrives armed";
            let unarmed = Edit::Set(FieldPath::new(&world.id(player), "Unarmed"), "()".into());
            warn(
                &["Player"],
                text,
                vec![Fix::Place("handgun".into()), Fix::edit("Add Unarmed", unarmed)],
            );
        }
    }
    findings
}

/// Whether the game starts elsewhere, and another scene leads here and so brings its player along.
fn is_entered(world: &World) -> bool {
    let project = world.project();
    let own = world.scene_name();
    let start =
        ProjectSettings::of(project.storage()).map(|it| it.0).unwrap_or_default().start_scene;
    if own.is_empty() || start.is_empty() || start.as_str() == own {
        return false;
    }
    // What a check reads of other scenes is no use of them.
    let others = || Arc::new(project.detached());
    let leads = |others: &Arc<Project>, name: &String| {
        let level = others.level(AssetKind::Scene, name);
        let mut scenes = level.map(|it| destinations(&it.spawn_unposed())).unwrap_or_default();
        scenes.retain(|scene| scene != name);
        scenes
    };
    struct Entered(HashSet<String>);
    let all = || {
        let others = others();
        Entered(project.names(AssetKind::Scene).iter().flat_map(|it| leads(&others, it)).collect())
    };
    // Most links go both ways, which spares reading all scenes.
    destinations(world).iter().any(|name| leads(&others(), name).contains(&own.to_string()))
        || project.memo(all).0.contains(own.as_str())
}

/// The scenes that its exits and rules lead to.
fn destinations(world: &World) -> Vec<String> {
    let mut scenes = Vec::from_iter(world.query::<&Exit>().iter().map(|it| it.scene.to_string()));
    for listed in world.rules() {
        let steps = listed.rule.r#do.iter().filter(|step| step.is::<super::steps::GoTo>());
        scenes.extend(steps.filter_map(|step| step.fields().get("scene")).map(String::from_value));
    }
    scenes
}

/// The keys and the exits that the player is to get to from the start.
pub(in crate::gameplay) fn goals(world: &World) -> Vec<Entity> {
    let mut goals = world.in_order::<(Or<&Exit, &Key>, &Transform)>();
    goals.retain(|goal| !super::edges::is_imported(world, *goal));
    goals
}

fn goals_can_be_reached(world: &World) -> Vec<Finding> {
    let goals = goals(world);
    // One that moves in its own way has its own check, and a rule may put one anywhere.
    let walks = |player: &Entity| !world.is_self_propelled(*player) && !may_be_moved(world);
    let player = world.player().filter(|_| !goals.is_empty()).filter(walks);
    let Some(body) = player.and_then(|it| area_of(world, it)).map(|it| it.bounds()) else {
        return Vec::new();
    };
    let walls = Obstacles::walls(world);
    let missed = |step: f32, size: Vec2| {
        Flood::new(world, Lattice::new(&walls, step, size), body.center())?.missed(&goals)
    };
    // The coarse lattice is quick, and the fine one finds the gaps that it steps over.
    let missed = match missed(8.0, body.size()) {
        Some(coarse) if coarse.is_certain && !coarse.goals.is_empty() => {
            missed(4.0, body.size() - 4.0)
        }
        coarse => coarse,
    };
    let Some(Missed { goals, is_certain }) = missed else { return Vec::new() };
    let outcome = match is_certain {
        true => "cannot be reached from the start".to_owned(),
        false => format!(
            "may be out of reach: the search stopped at {} places, the limit",
            Flood::MOST_POINTS
        ),
    };
    let finding = |goal: Entity| match world.has::<Exit>(goal) {
        true => warning(world, goal, &["Exit"], &format!("the exit {{}} {outcome}")),
        false => warning(world, goal, &["Key"], &format!("the key {{}} {outcome}")),
    };
    goals.into_iter().map(finding).collect()
}

/// Whether a rule may take the player to where it could not walk.
pub(in crate::gameplay) fn may_be_moved(world: &World) -> bool {
    let player = world.player().map(|player| world.id(player)).unwrap_or_default();
    let is_player = |subject: &Subject| match subject {
        Subject::Id(id) => *id == player,
        _ => *subject != Subject::Own,
    };
    world.rules().iter().any(|listed| {
        let mut moves = listed.rule.r#do.iter().filter(|step| step.is::<Move>());
        listed.rule.r#do.iter().any(|step| step.is::<Paint>())
            || moves.any(|step| is_player(&listed.who(step, "entity")))
            || listed.changed().into_iter().any(|place| {
                matches!(place, Expr::Field(who, names) if is_player(who) && names[0] == "Transform")
            })
    })
}

/// The goals that a [`Flood`] did not get to.
struct Missed {
    goals: Vec<Entity>,
    /// Whether it went everywhere that it could.
    is_certain: bool,
}

/// Spreads from the start as a player could: through what breaks, and through each door once its
/// key or its trigger has been reached. It takes every fight as won.
struct Flood<'a> {
    world: &'a World,
    lattice: Lattice<'a>,
    /// Outside this there are no walls, and so nothing new to find.
    extent: Rect,
    seen: HashSet<IVec2>,
    queue: VecDeque<IVec2>,
    /// The points that each closed door keeps it from.
    held_up: HashMap<Entity, Vec<IVec2>>,
    reached: HashSet<IVec2>,
    opened: HashSet<EntityId>,
    wires: Vec<Wire>,
    /// What a rule may remove or move, at some time.
    cleared: HashSet<EntityId>,
    is_outside: bool,
}

impl<'a> Flood<'a> {
    const MOST_POINTS: usize = 400_000;

    /// `None` if there are no walls, or the start is in one.
    fn new(world: &'a World, lattice: Lattice<'a>, start: Vec2) -> Option<Self> {
        let walls = lattice.walls.extent()?.union(Convex::point(start).bounds());
        let extent = walls.expanded(lattice.size.max(Vec2::ZERO) + 3.0 * lattice.step);
        let starts = lattice.around(start).into_iter();
        let queue: VecDeque<_> =
            starts.filter(|it| lattice.sees(start, lattice.position(*it))).collect();
        let wires = wires(world);
        let opened = wires
            .iter()
            .filter(|it| it.place().is_none())
            .flat_map(|it| it.opens.clone())
            .collect();
        let cleared = wires.iter().flat_map(|wire| wire.clears.clone()).collect();
        let seen = queue.iter().copied().collect();
        let held_up = HashMap::default();
        let reached = HashSet::default();
        let flood = Self {
            world,
            lattice,
            extent,
            seen,
            queue,
            held_up,
            reached,
            opened,
            wires,
            cleared,
            is_outside: false,
        };
        (!flood.queue.is_empty()).then_some(flood)
    }

    /// `None` if it gets nowhere at all.
    fn missed(mut self, goals: &[Entity]) -> Option<Missed> {
        loop {
            let is_certain = self.spread();
            let goals: Vec<_> = goals.iter().copied().filter(|it| !self.reaches(*it)).collect();
            if goals.is_empty() || !is_certain || !self.open_doors() {
                return (!self.reached.is_empty()).then_some(Missed { goals, is_certain });
            }
        }
    }

    /// Says whether it came to an end within the limit.
    fn spread(&mut self) -> bool {
        let world = self.world;
        let opened = &self.opened;
        let cleared = &self.cleared;
        let is_door = |wall: &Solid| wall.entity.is_some_and(|it| world.has::<Door>(it));
        let holds = |wall: &Solid| {
            wall.entity.is_none_or(|it| match world.get::<Door>(it) {
                _ if world.has::<super::Shuttle>(it) => false,
                _ if !cleared.is_empty()
                    && world.lineage(it).any(|it| cleared.contains(&world.id(it))) =>
                {
                    false
                }
                Some(door) => door.opening() != Opening::Touch && !opened.contains(&world.id(it)),
                None => !world.has::<Health>(it),
            })
        };
        while let Some(point) = self.queue.pop_front() {
            if !self.extent.contains(self.lattice.position(point)) {
                self.is_outside = true;
            } else if let Some(wall) = self.lattice.blocker(point, holds) {
                if let Some(door) = wall.entity.filter(|_| is_door(wall)) {
                    self.held_up.entry(door).or_default().push(point);
                }
            } else {
                self.reached.insert(point);
                let around = STRAIGHT.map(|way| point + way);
                self.queue.extend(around.into_iter().filter(|next| self.seen.insert(*next)));
            }
            if self.seen.len() > Self::MOST_POINTS {
                return false;
            }
        }
        true
    }

    /// Whether a player at a point that was reached would touch the exit, key or trigger.
    fn reaches(&self, entity: Entity) -> bool {
        let world = self.world;
        let zone = || exit::area(world, entity).map(|zone| zone.bounds());
        let is_key = world.has::<Key>(entity);
        let key = || Some(area_of(world, entity)?.bounds().expanded(Vec2::splat(pickup::REACH)));
        // What is used or picked up is so from a little way off.
        let margin =
            Vec2::splat(if world.has::<super::Trigger>(entity) { 0.0 } else { pickup::REACH });
        let own =
            || if is_key { key() } else { Some(world.area(entity)?.bounds().expanded(margin)) };
        let Some(area) = zone().or_else(own) else { return false };
        let area =
            area.expanded((self.lattice.size / 2.0).max(Vec2::splat(self.lattice.step / 2.0)));
        if self.is_outside && !area.corners().iter().all(|corner| self.extent.contains(*corner)) {
            return true;
        }
        let low = self.lattice.around(area.min)[0];
        let high = self.lattice.around(area.max)[3];
        let is_in = |point: &IVec2| area.contains(self.lattice.position(*point));
        let size = (high - low).as_vec2();
        if size.x * size.y > self.reached.len() as f32 {
            return self.reached.iter().any(is_in);
        }
        let points = (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| IVec2::new(x, y)));
        points.filter(is_in).any(|point| self.reached.contains(&point))
    }

    /// Opens each door whose key or trigger has been reached, and says whether there was one.
    fn open_doors(&mut self) -> bool {
        let world = self.world;
        let reached = self.wires.iter().filter(|it| it.place().is_some_and(|it| self.reaches(it)));
        let opened: Vec<_> = reached.flat_map(|wire| wire.opens.clone()).collect();
        self.opened.extend(opened);
        let keys = world.in_order::<&Key>().into_iter().filter(|key| self.reaches(*key));
        let keys: Vec<_> = keys.map(|key| world.id(key)).collect();
        let may_find_key =
            std::cell::LazyCell::new(|| drops_key(world) || has_spare_key_elsewhere(world));
        let opens = |entity: &Entity, _: &mut Vec<IVec2>| {
            let unlocks = |door: hecs::Ref<'_, Door>| {
                door.opening() == Opening::Key
                    && (door.fitting(&keys).is_some() || door.key.is_none() && *may_find_key)
            };
            self.opened.contains(&world.id(*entity))
                || world.get::<Door>(*entity).is_some_and(unlocks)
        };
        let passed: Vec<_> = self.held_up.extract_if(opens).collect();
        for (door, points) in passed {
            self.opened.insert(world.id(door));
            self.queue.extend(points);
        }
        !self.queue.is_empty()
    }
}

/// Whether a key may come of the level's drops, waves or rules, or of theirs in turn.
fn drops_key(world: &World) -> bool {
    let mut trial = World::new(world.project().clone());
    let mut tried = HashSet::default();
    let sources = |world: &World| {
        let mut names = Vec::new();
        for drops in &mut world.query::<&Drops>() {
            names.extend(drops.items.iter().map(|loot| loot.prefab.clone()));
        }
        for spawner in &mut world.query::<&Spawner>() {
            names.extend(spawner.waves.iter().map(|wave| wave.prefab.clone()));
        }
        names.extend(wires(world).iter().flat_map(Wire::prefabs));
        names
    };
    let mut names = sources(world);
    loop {
        names.retain(|name| tried.insert(name.clone()));
        if names.is_empty() {
            return trial.query::<&Key>().iter().len() > 0;
        }
        // A missing prefab is reported as any asset is.
        names.iter().for_each(|name| _ = trial.spawn_prefab(name));
        names = sources(&trial);
    }
}

/// Whether a scene of the project has more keys than locks, so that a player may bring one along.
fn has_spare_key_elsewhere(world: &World) -> bool {
    // Detached, lest an export take the scenes that are read here for ones that the game uses.
    let others = Arc::new(world.project().detached());
    let has_spare = |name: &String| {
        let Ok(level) = others.level(AssetKind::Scene, name) else { return false };
        let other = level.spawn_unposed();
        let is_lock = |door: &&Door| !door.open && door.opening() == Opening::Key;
        let locks = other.query::<&Door>().iter().filter(is_lock).count();
        let wires = wires(&other);
        let given =
            wires.iter().flat_map(Wire::prefabs).filter(|it| super::makes::<Key>(&other, it));
        other.query::<&Key>().iter().len() + given.count() > locks
    };
    // The scene itself is among them, but a key to spare that lies behind its own lock is no help.
    let is_own = |name: &String| name == world.scene_name();
    world.project().names(AssetKind::Scene).iter().any(|name| !is_own(name) && has_spare(name))
}

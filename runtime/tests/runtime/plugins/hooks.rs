//! A small game of its own on the basics, with none of the built-in one.

use levelsmith_runtime::Vec2;
use levelsmith_runtime::basics::{CameraView, Cue, Input, Transform, Velocity, priority};
use levelsmith_runtime::render::hud::Bar;
use levelsmith_runtime::render::specks::speck;
use levelsmith_runtime::render::{NodeId, NodeSet, RenderSystem};
use levelsmith_runtime::replay::{
    History, MarkKind, Recording, Script, Timeline, TrailKind, verify,
};
use levelsmith_runtime::schema::{Color, Component, EntityId, Field, Registry, Value};
use levelsmith_runtime::sim::{Game, Link, LinkKind, System, World};

use super::{open, project, write_scene};
use crate::support::{live, set};

#[derive(Component, Clone, Default)]
struct Boat;

#[derive(Component, Clone, Default)]
struct Towed {
    tug: EntityId,
}

impl Link for Towed {
    const KIND: LinkKind = LinkKind::HeldBy;
    const FIELD: &str = "tug";

    fn target(&self) -> &EntityId {
        &self.tug
    }
}

#[derive(Component, Clone, Default)]
struct Lock {
    is_open: bool,
}

#[derive(Field, Clone, Default)]
struct Log {
    rowed_ticks: u32,
}

#[derive(Field, Clone, Default)]
struct Rowed {
    boat: EntityId,
}

const RIVER: &str = r#"
    "boat": (components: {
        "Transform": (), "Boat": (), "Input": (), "Velocity": (), "Collider": (size: (2, 2)),
        "Sprite": (render_size: (2, 2)),
    }),
    "raft": (components: {"Transform": (), "Towed": (tug: "boat"), "Collider": (size: (2, 2))}),
    "lock": (components: {"Transform": (position: (12, 0)), "Collider": (size: (2, 20)), "Lock": ()}),
"#;

const PINK: Color = Color([1.0, 0.5, 0.5, 1.0]);

fn row(world: &mut World, speed: f32) {
    let Some(boat) = world.controlled() else { return };
    let (input, velocity) = world.parts_mut::<(&Input, &mut Velocity)>(boat).unwrap();
    velocity.linear = input.move_direction * speed;
    if velocity.linear != Vec2::ZERO {
        world.emit(Rowed { boat: world.id(boat) });
        world.change_resource(|log: &mut Log| log.rowed_ticks += 1);
    }
}

fn tow(world: &mut World, among: Option<&[levelsmith_runtime::sim::Entity]>) {
    for entity in world.in_order_among::<&Towed>(among) {
        let tug = world.entity(&world.get::<Towed>(entity).unwrap().tug).unwrap();
        *world.get_mut::<Transform>(entity).unwrap() = world.placement(tug).unwrap();
    }
}

fn registry() -> Registry {
    let speed = 60.0;
    let mut registry = Registry::basics();
    registry.plugin("river", |registry| {
        registry.component::<Boat>();
        registry.component::<Towed>();
        registry.component::<Lock>();
        registry.system(System::closure("row", priority::MOVEMENT, move |world| row(world, speed)));
        registry.system(System::new("tow", 40, |world| tow(world, None)).posing_locally(tow));
        registry.controlled::<Boat>().link::<Towed>().passable(|lock: &Lock| lock.is_open);
        registry.metrics::<Log>().trail::<Boat>(TrailKind::Lead);
        registry.mark(MarkKind::Action, "rowed", |rowed: Rowed| rowed.boat);
        registry.sound(|_, _: Rowed| Some(Cue::new("swing", None)));
        registry.look(|look, _: &Boat| look.shade = PINK);
        registry.effect(2.0, |_, _, _: &Lock, at| vec![speck(at.position, 4.0, PINK)]);
        registry.hud(|world, hud| {
            hud.bars.push(Bar::new(world.resource::<Log>().rowed_ticks as f32, 99.0, PINK));
        });
    });
    registry
}

fn rowing(game: &mut Game, ticks: u32) {
    let mut input = Input::default();
    input.move_direction = Vec2::X;
    (0..ticks).for_each(|_| game.step(Some(&input)));
}

fn x_of(game: &Game, id: &str) -> f32 {
    live(game, &format!("{id}.Transform.position.x")).parse::<f32>().unwrap().round()
}

#[test]
fn the_controlled_entity_is_driven_followed_and_stopped_by_what_is_shut() {
    let level = open(&project("", RIVER), registry());
    assert_eq!(level.check(), []);
    let mut game = Game::new(level.clone());
    rowing(&mut game, 30);
    assert_eq!([x_of(&game, "boat"), x_of(&game, "raft")], [10.0, 10.0]);
    assert!(game.world().resource::<CameraView>().center.unwrap().x > 9.0);
    game.update(level.edited([&set("lock.Lock.is_open", "true")]).unwrap());
    rowing(&mut game, 30);
    assert_eq!(x_of(&game, "boat"), 40.0);
}

#[test]
fn an_edit_reaches_what_is_linked_and_a_ring_of_links_is_an_error() {
    let level = open(&project("", RIVER), registry());
    let mut game = Game::new(level.clone());
    game.update(level.edited([&set("boat.Transform.position.x", "-7")]).unwrap());
    assert_eq!(x_of(&game, "raft"), -7.0);
    let ring = level.edited([&set("boat.Parent", r#"(parent: "raft")"#)]).unwrap();
    assert!(ring.check()[0].message.contains("tugs and parents form a cycle"));
}

#[test]
fn looks_effects_sounds_and_the_hud_are_the_games_own() {
    let mut game = Game::new(open(&project("", RIVER), registry()));
    rowing(&mut game, 3);
    let world = game.world();
    let mut nodes = NodeSet::default();
    RenderSystem::default().update(world, &mut nodes);
    let boat = nodes.get(NodeId::sprite(world.controlled().unwrap())).unwrap();
    assert_eq!(boat.quads[0].color, PINK);
    assert_eq!(nodes.bounds().unwrap().max, Vec2::new(14.0, 2.0));
    assert_eq!(world.cues().collect::<Vec<_>>(), [Cue::new("swing", None)]);
    assert_eq!(world.hud().bars, [Bar::new(3.0, 99.0, PINK)]);
}

#[test]
fn a_trace_has_the_games_own_metrics_marks_and_trails() {
    let level = open(&project("", RIVER), registry());
    let script = Script::new(level.clone(), None);
    let history = History::new(&Game::new(level), script, 0, History::DEFAULT_MEMORY_CAP);
    let mut timeline = Timeline::new(history);
    let mut input = Input::default();
    input.move_direction = Vec2::Y;
    (0..4).for_each(|_| timeline.record(input.clone()));
    let trace = timeline.trace();
    assert_eq!(trace.metrics().get("rowed_ticks"), Some(&Value::Int(4)));
    let marks = trace.marks(MarkKind::Action, true);
    assert_eq!((marks.len(), marks[0].entity.as_str(), marks[0].verb), (4, "boat", "rowed"));
    let trails = trace.trails(0..=4, timeline.game());
    assert_eq!(trails.len(), 1);
    assert_eq!(trails[0].points, [(2, Vec2::Y * 2.0), (4, Vec2::Y * 4.0)]);
}

#[test]
fn expectations_know_the_games_own_metrics_and_no_others() {
    let level = open(&project("", RIVER), registry());
    let text = r#"Inputs(frames: [(tick: 3, move_direction: (0, 1))], expect: [
        (at: 5, that: "metrics.rowed_ticks == 3"),
        (at: 5, that: "player.Transform.position.y == 3"),
        (at: 5, that: "metrics.kills == 0"),
    ])"#;
    let (recording, _) = Recording::parse(text, "a.inputs.ron".as_ref()).unwrap();
    let unknown = recording.unknown_metrics(level.registry());
    assert_eq!(unknown.iter().map(|problem| problem.line).collect::<Vec<_>>(), [4]);
    let script = recording.script(level.clone()).unwrap();
    let verdicts = verify(&script, Game::new(level), 5, &recording.expectations, || true).unwrap();
    assert_eq!(verdicts[..2], [Ok(()), Ok(())]);
    assert!(verdicts[2].as_ref().unwrap_err().contains("there is no metric `kills`"));
}

#[test]
fn a_hook_after_the_tick_changes_scene_and_the_metrics_last() {
    struct CameFrom(f32);
    let folder = project("", RIVER);
    write_scene(&folder, "sea", RIVER);
    let mut registry = registry();
    registry.victory(|world| (world.resource::<Log>().rowed_ticks >= 7).then_some(7));
    registry.after_tick(|game| {
        if game.world().tick() == 5 {
            assert!(game.enter("nowhere").is_err());
            let left = game.enter("sea").unwrap();
            game.keep(CameFrom(left.placement(left.controlled().unwrap()).unwrap().position.x));
        }
    });
    let mut game = Game::new(open(&folder, registry));
    rowing(&mut game, 6);
    assert_eq!(game.world().won_at(), None);
    rowing(&mut game, 1);
    assert!(game.level().path.ends_with("sea.scene.ron"));
    assert_eq!((x_of(&game, "boat"), game.world().won_at()), (2.0, Some(7)));
    assert_eq!(game.clone().kept::<CameFrom>().unwrap().0, 5.0);
}

#[test]
fn a_body_that_is_held_or_passable_blocks_others_as_its_hooks_say() {
    let stop_before = |other: &str| {
        let boat = r#""boat": (components: {
            "Transform": (), "Boat": (), "Input": (), "Velocity": (), "Collider": (size: (2, 2)),
        })"#;
        let tug = r#""tug": (components: {"Transform": (position: (12, 0))})"#;
        let place = r#""Transform": (position: (12, 0)), "Collider": (size: (2, 20))"#;
        let entities = format!(r#"{boat}, {tug}, "other": (components: {{{place}, {other}}})"#);
        let mut game = Game::new(open(&project("", &entities), registry()));
        rowing(&mut game, 30);
        x_of(&game, "boat")
    };
    assert_eq!(stop_before(r#""Towed": (tug: "tug")"#), 10.0);
    assert_eq!(stop_before(r#""Velocity": (), "Lock": ()"#), 10.0);
    assert_eq!(stop_before(r#""Velocity": (), "Lock": (is_open: true)"#), 30.0);
}

//! A game on the API of release 0.1, which calls each of its functions.

use std::path::Path;

use levelsmith_runtime::gameplay::events::Fired;
use levelsmith_runtime::gameplay::*;
use levelsmith_runtime::render::*;
use levelsmith_runtime::scene::{Level, PlainEntity, PlainScene};
use levelsmith_runtime::schema::*;
use levelsmith_runtime::sim::*;
use levelsmith_runtime::tiles::{Cell, Flip, Tile, TileGrid, TileLayer};
use levelsmith_runtime::{Finding, Problem, Problems, Rect, Severity, Vec2, glam, hecs};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/frozen/release-0.1");

/// Rings.
#[derive(Component, Clone, Default)]
#[schema(old_name = "Gong", defaults = Self::clone)]
struct Bell {
    #[schema(unit = "Hz", min = 0, max = 9, slider = 0..=5, handle = Radius, group = "Tone")]
    pitch: f32,
    #[schema(old_name = "mode")]
    peal: Peal,
    #[schema(runtime)]
    is_hung: bool,
    ringer: Option<EntityId>,
    tint: Color,
    assets: Assets,
}

#[derive(Field, Clone, Default)]
enum Peal {
    #[default]
    Never,
    Every {
        ticks: u64,
    },
}

#[derive(Field, Clone, Default)]
struct Assets {
    textures: Vec<TextureName>,
    sound: SoundName,
    prefab: PrefabName,
    scene: SceneName,
    tilesets: Vec<TilesetName>,
    name: Name,
}

#[derive(Field, Clone, Default)]
struct Rung {
    times: u32,
}

fn ring(world: &mut World) {
    for bell in world.in_order::<&Bell>() {
        let peal = world.get::<Bell>(bell).map(|bell| bell.peal.clone());
        if matches!(peal, Some(Peal::Every { ticks }) if world.tick().is_multiple_of(ticks)) {
            world.change_resource(|rung: &mut Rung| rung.times += 1);
            world.emit(world.resource::<Rung>());
            world.play_sound("key");
        }
    }
}

fn registry() -> Registry {
    let mut registry = Registry::standard();
    let bell: &mut ComponentInfo = registry.component::<Bell>();
    bell.explained_by(|_, _| vec![Remark::Fact("Loud.".into()), Remark::Obstacle("Mute.".into())])
        .outlined_by(|_, _| {
            vec![Guide::new(GuideKind::Range, Figure::Circle { center: Vec2::ZERO, radius: 1.0 })]
        });
    let hang = |world: &mut World| {
        world.query_mut::<&mut Bell>().into_iter().for_each(|bell| bell.is_hung = true);
    };
    registry
        .system(System::new("ring", priority::STAGE, ring).posing(hang))
        .action(Action::new("ring", &["R"]).on_gamepad(&[PadButton::South]))
        .check(|_| {
            vec![Finding::new(Severity::Warning, "flat").at(&"bell".into(), &["Bell", "pitch"])]
        });
    registry
}

fn level() -> Level {
    Level::open(Path::new(FOLDER).join("yard.scene.ron"), registry()).unwrap()
}

#[test]
fn it_loads_and_ticks() {
    let _editor: fn(Registry) -> std::process::ExitCode = levelsmith::run;
    let _attach: fn(&mut Game) -> std::io::Result<()> = Game::allow_attach;
    let mut game = Game::load(&level().path, registry()).unwrap();
    let mut hot_reload = HotReload::new(|| {});
    assert!(!hot_reload.update(&mut game) && hot_reload.problems().is_none());
    let (inputs, _) = Inputs::read(&Path::new(FOLDER).join("../v1/shoot.inputs.ron")).unwrap();
    game.world_mut().time_systems();
    for tick in 1..=Clock::default().advance(0.1) {
        game.step(Some(&inputs.at(tick.into())));
    }
    assert_eq!((ticks_in(0.1), TICKS_PER_SECOND, TICK_SECONDS), (6, 60, 1.0 / 60.0));
    assert!(!inputs.at(1).holds("ring"));

    let world: &World = game.world();
    let event: &Event = &world.events()[0];
    assert_eq!((event.tick(), event.name().as_str()), (6, Rung::NAME.to_lowercase().as_str()));
    assert_eq!(event.read::<Rung>().unwrap().times, 3);
    let cue: Cue = world.cues().next().unwrap();
    assert!(world.sound(&cue.sound).unwrap().starts_with(b"RIFF"));
    assert!(world.query::<&Bell>().iter().all(|bell| bell.is_hung));
    assert!(registry().systems().iter().any(|system| system.name() == "ring"));
    assert_eq!(world.system_times().len(), registry().systems().len());
    assert_eq!(game.clone().world().state_hash(), world.state_hash());
    assert_eq!(game.level().path, level().path);
}

#[test]
fn it_changes_the_world() {
    let mut game = Game::new(level());
    let world = game.world_mut();
    let (hero, wall): (Entity, _) = (world.player().unwrap(), world.entity("wall").unwrap());
    assert_eq!(world.get::<Identity>(hero).unwrap().id, world.id(hero));
    let gun = world.spawn_weapon(hero, Weapon::preset(WeaponKind::Handgun), Vec2::X);
    assert_eq!(world.weapons_of(hero), [Some(gun), None]);
    let weapon = world.get_mut::<Weapon>(gun).unwrap().clone();
    assert_eq!((weapon.rounds(), weapon.charge(), weapon.reload_progress(1)), (None, 0.0, None));
    let shot = world.spawn_projectile(hero, &weapon, Vec2::ZERO, Vec2::Y);
    assert!(world.has::<Projectile>(shot) && world.layer(shot).visible);
    world.despawn(shot);

    let around = |x: f32| Rect::centered(Vec2::new(x, 0.0), Vec2::ONE);
    assert!(world.has_wall_in(around(100.0)));
    world.parts_mut::<&mut Transform>(wall).unwrap().position.x = 200.0;
    world.touch(wall);
    assert!(!world.has_wall_in(around(100.0)) && world.has_wall_in(around(200.0)));

    let rock = world.spawn("rock", (Transform::at(Vec2::X), Sprite::texture("rubble")));
    world.insert(rock, Parent { parent: EntityId::new("wall") });
    world.insert(rock, Collider::sized(Vec2::ONE));
    assert_eq!(world.placement(rock).unwrap().position, glam::vec2(201.0, 0.0));
    assert!(world.remove::<Collider>(rock).is_some());
    world.spawn_prefab(&PrefabName::new("crate")).unwrap();
    world.spawn_prefab_at(&"crate".into(), Vec2::Y * 99.0).unwrap();
    assert!(world.len() == 7 && !world.is_empty() && world.random() < 1.0);
    assert_eq!(world.query::<hecs::With<&Facing, &Player>>().iter().len(), 1);

    world.get_mut::<Input>(hero).unwrap().is_shooting = true;
    game.step(None);
    let Fired { weapon, direction, .. } = game.world().events()[0].read().unwrap();
    assert_eq!((weapon.as_str(), direction.x), ("handgun#1", Side::Right.sign()));
    assert_eq!(game.world().resource::<Metrics>().shots_fired, 1);
}

#[test]
fn it_reads_plain_data_and_problems() {
    #[derive(serde::Deserialize)]
    struct Pitch {
        pitch: f32,
    }
    let scene: PlainScene = level().plain().unwrap();
    let bell: PlainEntity<'_> = scene.entities().last().unwrap();
    assert_eq!(
        (bell.id().as_str(), bell.prefab(), bell.component_names().len()),
        ("bell", None, 2)
    );
    assert_eq!(bell.component::<Pitch>("Bell").unwrap().unwrap().pitch, 3.0);
    assert!(serde_json::to_value(&scene).unwrap()["entities"]["bell"].is_object());

    let Problem { severity, message, line, .. } = level().check().remove(0);
    assert_eq!((severity, message.as_str(), line), (Severity::Warning, "flat", 6));
    let refusal: Problems = Level::open("no.scene.ron", Registry::empty()).err().unwrap();
    assert!(refusal.first().is_error() && refusal.len() == 1);
}

#[test]
fn it_draws() {
    #[derive(Default)]
    struct Backend(NodeSet, Vec<NodeId>);
    impl RenderingBackend for Backend {
        fn sync_node(&mut self, id: NodeId, node: &Node) {
            self.0.sync_node(id, node);
            self.1.push(id);
        }

        fn remove_node(&mut self, id: NodeId) {
            self.0.remove_node(id);
        }
    }
    let (game, mut backend) = (Game::new(level()), Backend::default());
    RenderSystem::default().update(game.world(), &mut backend);
    let (nodes, size) = (&backend.0, Vec2::splat(100.0));
    let view = View::framing(nodes.bounds().unwrap(), size, 2.0);
    assert_eq!(view, View { center: Vec2::new(100.0, 0.0), zoom: 2.0, size });
    assert_eq!(view.to_world(view.to_screen(Vec2::ONE)), Vec2::ONE);
    assert_eq!(
        (nodes.within(view.visible()).count(), nodes.scrolled(view.visible()).count()),
        (1, 1)
    );
    let node = nodes.get(backend.1[0]).unwrap();
    assert_eq!(node.shift(Vec2::ONE), Vec2::ZERO);
    let quad: &Quad = &node.quads.at_zoom(view.zoom)[0];
    let mut pieces = Vec::new();
    quad.pieces(view.visible(), |corners, _| pieces.push(corners));
    assert_eq!((pieces, quad.color), (vec![quad.bounds().corners()], Color::WHITE));
    let texture: &Texture = quad.texture.as_ref().unwrap();
    let [width, height] = texture.dimensions();
    assert_eq!(texture.rgba().len() as u32, width * height * 4);
    assert_eq!((texture.size(), texture.id()), (quad.source.size(), texture.clone().id()));
    assert_eq!(game.world().resource::<CameraView>().center_for(size), Some(Vec2::ZERO));
}

#[test]
fn it_reckons_with_tiles_and_shapes() {
    let mut layer = TileLayer::of("dungeon");
    let (cell, tile) = (layer.cell_at(Vec2::new(20.0, -4.0)), Tile::new(0, 16));
    let cells: &mut TileGrid = &mut layer.cells;
    cells.set(cell, &[tile]);
    cells.push(cell, tile);
    assert_eq!((cells.get(Cell::new(1, 0)), cells.len()), (&[tile, tile][..], 2));
    assert!(!cells.is_empty() && cells.bounds().is_some() && cells.iter().count() == 2);
    let area = layer.cell_rect(cell);
    assert_eq!(area, Rect { min: Vec2::new(16.0, -16.0), max: Vec2::new(32.0, 0.0) });
    assert_eq!(Flip { diagonal: true, horizontal: false, vertical: false }.apply(Vec2::X), Vec2::Y);
    assert_eq!(Rect::around(area.corners()), Some(Rect::between(area.max, area.min)));
    let wider = area.expanded(Vec2::ONE).union(area);
    assert!(wider.contains(area.center()) && wider.intersects(area));
    let twice = Transform { position: Vec2::X, rotation: 0.0, scale: 2.0 };
    assert_eq!(twice.then(Transform::at(Vec2::X)).position, twice.apply(Vec2::X));
    assert_eq!(twice.localize(Vec2::X * 3.0), Vec2::X);
}

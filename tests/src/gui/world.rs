//! The world view, and the project's settings.

use egui::{Key, Rect, vec2};
use egui_kittest::kittest::Queryable;
use levelsmith_runtime::gameplay::Input;
use levelsmith_runtime::schema::Registry;
use levelsmith_runtime::sim::Game;

use crate::support::{CTRL, Sandbox, Session, scene};

const WEST: &str = "scenes/west.scene.ron";

/// Two open floors of 12 by 8 cells, each with a player in the middle.
fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("levelsmith.project.ron", r#"Project(version: 1, start_scene: "west")"#);
    let rows = vec![format!("{:?}", "16 ".repeat(12).trim()); 8].join(",");
    let entities = format!(
        r#""hero": (prefab: "knight", components: {{"Transform": (position: (96, -64)), "Unarmed": ()}}),
        "floor": (components: {{"TileLayer": (tilesets: ["dungeon"], cells: {{"0,0": [{rows}]}})}}),"#
    );
    for file in [WEST, "scenes/east.scene.ron"] {
        sandbox.write(file, scene(&entities));
    }
    sandbox
}

fn in_the_world(sandbox: Sandbox) -> Session {
    let mut session = Session::start(sandbox, Some(WEST));
    session.chord(CTRL, Key::M);
    session.settle();
    session
}

#[track_caller]
fn level(session: &Session, name: &str) -> Rect {
    session.harness.get_by_label(&format!("Level {name}")).rect()
}

fn save(session: &mut Session) {
    session.chord(CTRL, Key::S);
    session.settle();
}

fn move_level(session: &mut Session, name: &str, by: egui::Vec2) {
    let title = level(session, name).center_top() + vec2(0.0, 8.0);
    session.drag(title, title + by);
    session.settle();
}

fn level_menu(session: &mut Session, name: &str, item: &str) {
    session.right_click(level(session, name).center());
    session.click_on(item);
    session.settle();
}

/// Walks along x until the scene changes. Gives the scene, and the player's place there.
fn walk(game: &mut Game, way: f32) -> Option<(String, [f32; 2])> {
    let mut input = Input::default();
    input.move_direction.x = way;
    let start = game.stage();
    (0..200).find(|_| {
        game.step(Some(&input));
        game.stage() != start
    })?;
    let world = game.world();
    Some((world.scene_name().to_string(), world.placement(world.player()?)?.position.into()))
}

fn play(session: &Session) -> Game {
    Game::load(session.sandbox.path(WEST), Registry::standard()).unwrap()
}

#[test]
fn a_two_way_link_takes_two_gestures_and_is_one_undo_step() {
    let mut session = in_the_world(project());
    let before = session.sandbox.files();
    let [west, east] = ["west", "east"].map(|name| level(&session, name));
    session.drag(west.lerp_inside([0.83, 0.5]), east.lerp_inside([0.17, 0.5]));
    assert!(session.gestures <= 2, "{}", session.gestures);
    save(&mut session);
    session.sandbox.run(&["check", "--strict", "."]).exits(0);
    let mut game = play(&session);
    assert_eq!(walk(&mut game, 1.0), Some(("east".into(), [32.0, -64.0])));
    assert_eq!(walk(&mut game, 0.2), None);
    assert_eq!(walk(&mut game, -1.0), Some(("west".into(), [160.0, -64.0])));

    session.chord(CTRL, Key::Z);
    save(&mut session);
    assert_eq!(session.sandbox.files(), before);
}

#[test]
fn levels_that_touch_lead_into_each_other_until_they_are_moved_apart() {
    let mut session = in_the_world(project());
    level_menu(&mut session, "east", "Lead into the levels that it touches");
    assert!(session.shows("touches no other level"));
    // It lands a little off, and is pulled into place.
    let way = level(&session, "west").right_top() - level(&session, "east").left_top();
    move_level(&mut session, "east", way + vec2(4.0, -3.0));
    session.click_on("Show all levels");
    level_menu(&mut session, "east", "Lead into the levels that it touches");
    save(&mut session);
    session.sandbox.run(&["check", "--strict", "."]).exits(0);
    let mut game = play(&session);
    let (scene, [x, y]) = walk(&mut game, 1.0).unwrap();
    assert!(scene == "east" && (0.0..8.0).contains(&x) && y == -64.0, "{scene} {x} {y}");
    assert_eq!(walk(&mut game, -1.0).unwrap().0, "west");
    session.chord(CTRL, Key::M);
    session.settle();
    assert!(session.draws("east"), "the neighbour shows");

    session.chord(CTRL, Key::M);
    session.settle();
    move_level(&mut session, "east", vec2(60.0, 0.0));
    save(&mut session);
    assert_eq!(walk(&mut play(&session), 1.0), None);
}

#[test]
fn levels_are_added_copied_and_opened_and_the_last_one_opens_at_launch() {
    let mut session = in_the_world(project());
    session.click_on("New level");
    session.enter("west");
    assert!(session.shows("a level called west already"));
    session.frames(2);
    session.enter("cave");
    session.settle();
    level_menu(&mut session, "east", "Duplicate…");
    session.enter("far east");
    session.settle();
    assert!(!level(&session, "cave").intersects(level(&session, "far east")));
    save(&mut session);
    level_menu(&mut session, "far east", "Open");
    assert!(
        session.editor().title().starts_with("far east.scene.ron") && session.tile_count() == 96
    );
    assert!(!session.shows("World map"));

    let session = Session::start(session.crash(), None);
    assert!(session.editor().title().starts_with("far east.scene.ron"));
}

#[test]
fn an_undo_leaves_a_level_that_was_worked_on_in_its_own_tab() {
    let mut session = in_the_world(project());
    let west = level(&session, "west");
    session.click_on("New level");
    session.enter("cave");
    session.settle();
    session.chord(CTRL, Key::Z);
    session.settle();
    assert!(!session.shows("Level cave"), "one that is as it was added goes");
    assert_eq!(level(&session, "west"), west);
    session.chord(CTRL, Key::Y);
    session.settle();
    level_menu(&mut session, "cave", "Open");
    session.press(Key::P);
    session.click_at(8.0, 8.0);
    let open = |session: &mut Session, name| {
        session.chord(CTRL, Key::M);
        session.settle();
        level_menu(session, name, "Open");
    };
    open(&mut session, "west");
    session.chord(CTRL, Key::Z);
    assert!(session.shows("cave.scene.ron stays"));
    open(&mut session, "cave");
    save(&mut session);
    assert!(session.sandbox.read("scenes/cave.scene.ron").contains("knight"));
}

#[test]
fn the_wall_of_the_next_level_blocks_and_a_level_that_is_entered_needs_no_player() {
    let sandbox = project();
    let east = |gap: usize| {
        let row = |y| format!("\"{} {}16\"", if y == gap { 16 } else { 0 }, "16 ".repeat(10));
        let rows = Vec::from_iter((0..8).map(row)).join(",");
        scene(&format!(
            r#""floor": (components: {{"TileLayer": (tilesets: ["dungeon"], cells: {{"0,0": [{rows}]}})}}),"#
        ))
    };
    sandbox.write("scenes/east.scene.ron", east(7));
    let mut session = in_the_world(sandbox);
    let way = level(&session, "west").right_top() - level(&session, "east").left_top();
    move_level(&mut session, "east", way);
    session.click_on("Show all levels");
    level_menu(&mut session, "east", "Lead into the levels that it touches");
    save(&mut session);
    session.sandbox.run(&["check", "--strict", "."]).exits(0);
    let mut game = play(&session);
    assert_eq!(walk(&mut game, 1.0), None);
    let world = game.world();
    assert!(world.placement(world.player().unwrap()).unwrap().position.x < 208.0);

    let east = session.sandbox.read("scenes/east.scene.ron");
    session.sandbox.write("scenes/east.scene.ron", east.replace("\"16 ", "\"0 "));
    let checked = session.sandbox.run(&["check", "--strict", "."]);
    checked.exits(1).says("no gap in its wall that `east` has too").says("2 warnings");
    session.sandbox.write("levelsmith.project.ron", r#"Project(version: 1, start_scene: "east")"#);
    session.sandbox.run(&["check", "."]).says("there is no player");
}

#[test]
fn a_broken_level_says_why_and_a_playtest_shows_on_the_map() {
    let sandbox = project();
    sandbox.write("scenes/broken.scene.ron", "Scene(");
    let mut session = in_the_world(sandbox);
    let says = |session: &Session, words: &str| {
        let mut shapes = session.harness.output().shapes.iter();
        shapes.any(
            |it| matches!(&it.shape, egui::Shape::Text(it) if it.galley.text().contains(words)),
        )
    };
    assert!(says(&session, "broken.scene.ron:1"));
    let [west, east] = ["west", "east"].map(|name| level(&session, name));
    session.drag(west.center(), east.center());
    session.chord(CTRL, Key::F5);
    session.settle();
    assert!(says(&session, " lost"));
}

#[test]
fn the_projects_settings_are_edited_in_the_window() {
    let mut session = Session::start(project(), Some(WEST));
    session.command("project settings");
    assert!(session.shows("The Player tool (P) places") && session.shows("The Exit tool places"));
    session.send(egui::Event::Text("Two \"floors\"".into()));
    session.pick("Start scene", "east");
    session.pick("Player prefab", "skeleton");
    session.click_on("side view");
    session.click_on("Apply");
    assert!(session.shows("Prefab slime") && !session.shows("Prefab runner"));
    session.press(Key::P);
    session.click_at(40.0, -40.0);
    assert!(session.selected().starts_with("skeleton"));
    save(&mut session);
    let (settings, _) =
        levelsmith_runtime::project::ProjectSettings::read(&session.sandbox.path("")).unwrap();
    assert_eq!((settings.name.as_str(), settings.start_scene.as_str()), ("Two \"floors\"", "east"));

    session.chord(CTRL, Key::Z);
    session.chord(CTRL, Key::Z);
    assert!(session.shows("Prefab runner"));
    session.command("hide the built-in");
    assert!(!session.shows("Prefab slime"));
}

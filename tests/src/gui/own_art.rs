//! From a sheet of one's own to a game.

use egui::{Key, Pos2, vec2};
use egui_kittest::kittest::Queryable;
use image::{Rgba, RgbaImage};

use crate::support::{CTRL, SCENE_FILE, Sandbox, Session, scene};

const PROJECT: &str = "levelsmith.project.ron";

/// Four by four cells. In the top two rows each has a figure of 10 by 14 that stands on the
/// cell's floor, and the others are filled.
fn write_sheet(sandbox: &Sandbox) -> std::path::PathBuf {
    let pixel = |x: u32, y: u32| match y >= 32 || (3..13).contains(&(x % 16)) && y % 16 >= 2 {
        true => Rgba([(x / 16 * 80) as u8, (y / 16 * 80) as u8, 200, 255]),
        false => Rgba([0; 4]),
    };
    let file = sandbox.write(".downloads/folk.png", "");
    RgbaImage::from_fn(64, 64, pixel).save(&file).unwrap();
    file
}

/// An empty scene of a project, on which the sheet was just dropped.
pub(super) fn with_sheet() -> Session {
    let outside = Sandbox::new();
    let sandbox = Sandbox::new();
    sandbox.write(PROJECT, "Project(version: 1) // ours\n");
    sandbox.write(SCENE_FILE, scene(""));
    let mut session = Session::start(sandbox, Some(SCENE_FILE));
    session.drop_file(write_sheet(&outside));
    session.frames(2);
    session
}

fn cell(session: &Session, column: u8, row: u8) -> Pos2 {
    let sheet = session.harness.query_all_by_label("Sheet cells").next_back().unwrap().rect();
    let side = sheet.size().min_elem() / 4.0;
    sheet.center() + (vec2(column.into(), row.into()) - vec2(1.5, 1.5)) * side
}

fn make(session: &mut Session, [column, row]: [u8; 2], role: &str) {
    session.click(cell(session, column, row));
    session.click_on(&format!("Make it a {role}"));
}

#[test]
fn from_a_dropped_sheet_to_a_fight_takes_at_most_14_gestures() {
    let mut session = with_sheet();
    let mut place = |cell, role, x| {
        make(&mut session, cell, role);
        session.click_at(x, 8.0);
        session.selected()
    };
    let hero = place([0, 0], "Player", -56.0);
    place([1, 0], "Weapon", -56.0);
    let enemy = place([2, 1], "Enemy", 40.0);
    session.press(Key::F5);
    assert!(session.gestures <= 14, "{}", session.gestures);

    assert_eq!(
        session.authored(&format!("{enemy}.Sprite.region")),
        "Some((x: 32, y: 16, width: 16, height: 16))"
    );
    // The figure's width, and three quarters of the cell from its feet.
    assert_eq!(session.authored(&format!("{hero}.Collider.size")), "(10.0, 12.0)");
    assert_eq!(session.authored(&format!("{hero}.Collider.offset")), "(0.0, -2.0)");
    session
        .wait_until("the enemy bites", |it| it.live(&format!("{hero}.Health.current")) != "100.0");
    let place =
        session.editor().world().placement(session.editor().world().entity(&enemy).unwrap());
    session.hover(session.editor().screen().pos(place.unwrap().position) + vec2(200.0, 0.0));
    session.press(Key::L);
    session.wait_until("the enemy is shot", |it| it.editor().world().entity(&enemy).is_none());
}

#[test]
fn every_role_gives_a_prefab_with_no_problem_and_one_undo_takes_it_back() {
    let mut session = with_sheet();
    make(&mut session, [0, 0], "Player");
    session.chord(CTRL, Key::Z);
    assert!(!session.editor().title().starts_with('*') && !session.shows("Prefab my_player"));
    for role in [
        "Player", "Enemy", "Weapon", "Blade", "Pickup", "Key", "Door", "Chest", "NPC", "Prop",
        "Runner", "Crawler",
    ] {
        make(&mut session, [1, 1], role);
    }
    session.press(Key::P);
    session.click_at(8.0, 8.0);
    session.press(Key::H);
    session.click_at(8.0, 8.0);
    session.chord(CTRL, Key::S);
    session.settle();
    assert!(
        session.text().contains(r#"prefab: "my_player""#)
            && session.text().contains(r#"prefab: "my_weapon""#)
    );
    assert!(session.sandbox.read(PROJECT).contains("// ours"));
    session.sandbox.run(&["check", "--strict", "."]).exits(0).says("in 14 files");

    session.sandbox.run(&["rename", ".", "my_player.prefab", "wizard"]).exits(0);
    assert!(session.sandbox.read(PROJECT).contains(r#"prefab: "wizard""#));
}

#[test]
fn rooms_are_built_of_a_sheets_own_wall_and_floor() {
    let mut session = with_sheet();
    make(&mut session, [0, 2], "Wall");
    make(&mut session, [1, 3], "Floor");
    session.drag_cells([0, 0], [4, 4]);
    assert_eq!([session.cell(0, 2), session.cell(2, 2)], ["8", "13"]);
    make(&mut session, [3, 2], "Wall");
    session.drag_cells([-8, 0], [-4, 4]);
    assert_eq!(session.cell(-8, 2), "11");
    let is_wall = |x: f32| {
        let area = levelsmith_runtime::Rect::centered([x, -40.0].into(), [2.0; 2].into());
        session.editor().world().has_wall_in(area)
    };
    assert_eq!([8.0, 40.0, -120.0].map(is_wall), [true, false, true]);
}

#[test]
fn a_region_and_a_pivot_are_picked_with_the_mouse() {
    let mut session = with_sheet();
    make(&mut session, [0, 0], "Prop");
    session.click_at(8.0, 8.0);
    let id = session.selected();
    session.click_on("Inspector");
    session.click_on("Pick the region and the pivot…");
    session.frames(2);
    session.drag(cell(&session, 1, 0), cell(&session, 2, 1));
    session.click(session.widget("Pivot") + vec2(-40.0, 80.0));
    session.click_on("Apply");
    assert_eq!(
        session.authored(&format!("{id}.Sprite.region")),
        "Some((x: 16, y: 0, width: 32, height: 32))"
    );
    assert_eq!(session.authored(&format!("{id}.Sprite.offset")), "(8.0, 16.0)");
}

#[test]
fn a_stray_enter_in_the_slicer_writes_nothing() {
    let mut session = with_sheet();
    session.click_on("Assets");
    super::project::asset_menu(&mut session, "Texture folk", "Slice into sprites or an animation…");
    session.frames(2);
    session.press(Key::Enter);
    assert!(session.shows("click the cells") && !session.sandbox.path("prefabs").exists());
}

#[test]
fn any_image_that_import_reads_becomes_a_texture() {
    let outside = Sandbox::new();
    let mut session = Session::open("");
    for ending in ["bmp", "gif", "jpg", "tga", "webp"] {
        let file = outside.path(&format!("as_{ending}.{ending}"));
        image::RgbImage::from_pixel(5, 3, [200, 0, 0].into()).save(&file).unwrap();
        session.drop_file(file);
        let texture = session.editor().level().project.texture(&format!("as_{ending}")).unwrap();
        assert!(texture.dimensions() == [5, 3] && texture.rgba()[0].abs_diff(200) < 4, "{ending}");
    }
    session.drop_file(outside.write("broken.jpg", "no image"));
    assert!(session.shows("broken.jpg was not added"));
}

#[test]
fn two_rooms_play_in_at_most_12_gestures_from_a_new_scene() {
    let mut session = Session::start(Sandbox::new(), None);
    session.chord(CTRL, Key::N);
    session.drag_cells([-8, -4], [0, 3]);
    session.drag_cells([1, -4], [8, 3]);
    session.press(Key::D);
    session.click(session.at_cell([0, 0]));
    session.press(Key::P);
    session.click(session.at_cell([-4, 0]));
    session.click_on("Prefab slime");
    session.click(session.at_cell([4, 0]));
    session.press(Key::H);
    session.click(session.at_cell([-4, 0]));
    session.press(Key::F5);
    assert!(session.gestures <= 12, "{}", session.gestures);
    session.settle();
    assert!(session.editor().world().tick() > 0 && session.editor().level().check().is_empty());
    assert!(["door", "knight", "slime", "handgun"].iter().all(|it| session.text().contains(it)));
}

#[test]
fn a_new_level_is_built_of_the_projects_own_tiles_and_things_keep_to_its_floor() {
    let mut session = with_sheet();
    make(&mut session, [0, 2], "Wall");
    make(&mut session, [1, 3], "Floor");
    session.chord(CTRL, Key::S);
    session.settle();
    session.sandbox.write("cave.scene.ron", scene(""));
    let mut session = Session::start(session.crash(), Some("cave.scene.ron"));
    session.press(Key::R);
    session.drag_cells([-3, -3], [3, 3]);
    assert_eq!([session.cell(-3, 0), session.cell(0, 0)], ["8", "13"]);

    // What is painted by hand lies on what the rules draw.
    session.press(Key::B);
    for (tile, expected) in [(1, "13+1"), (2, "13+2"), (14, "13+14")] {
        session.drag_tiles("Tile palette", 4, [tile, tile]);
        session.click(session.at_cell([0, 0]));
        assert_eq!(session.cell(0, 0), expected);
    }

    session.click_on("Prefabs");
    session.fill("Prefab density", "100");
    session.click_on("Prefab slime");
    super::daily_jobs::drag_with_shift(&mut session, [-6, -6], [6, 6]);
    assert_eq!(session.editor().selection().len(), 25);
}

#[test]
fn levels_are_linked_with_the_projects_own_stairs() {
    let mut session = with_sheet();
    make(&mut session, [3, 3], "Stairs");
    session.chord(CTRL, Key::M);
    session.settle();
    session.click_on("New level");
    session.enter("cave");
    session.settle();
    let own = format!("Level {}", SCENE_FILE.trim_end_matches(".scene.ron"));
    session.drag(session.widget(&own), session.widget("Level cave"));
    assert!(session.text().contains(r#"prefab: "my_stairs""#), "{}", session.text());
}

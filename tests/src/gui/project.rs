use std::path::Path;

use egui::{Key, Modifiers, PointerButton, vec2};
use image::{Rgba, RgbaImage};

use super::RANGE;
use crate::support::{CTRL, SCENE_FILE, Sandbox, Session, scene};

/// Four frames of 8 by 8 in a row, whose red is 0, 1, 2 and 3.
fn write_sheet(path: &Path) {
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    RgbaImage::from_fn(32, 8, |x, _| Rgba([x as u8 / 8, 0, 0, 255])).save(path).unwrap();
}

pub fn asset_menu(session: &mut Session, asset: &str, item: &str) {
    session.click_on("Assets");
    let card = session.widget(asset);
    session.set_button(PointerButton::Secondary, card, true);
    session.set_button(PointerButton::Secondary, card, false);
    session.frames(2);
    session.click_on(item);
    session.frames(2);
}

fn palette(session: &mut Session, search: &str) {
    session.chord(CTRL | Modifiers::SHIFT, Key::P);
    session.enter(search);
    session.frames(2);
}

#[test]
fn a_dropped_png_is_placed_and_follows_an_untitled_scene_to_where_it_is_saved() {
    let (mut session, elsewhere) = (Session::start(Sandbox::new(), None), Sandbox::new());
    session.chord(CTRL, Key::N);
    write_sheet(&elsewhere.path("my rock.png"));
    session.hover(session.at(33.0, 47.0));
    session.drop_file(elsewhere.path("my rock.png"));
    let rock = session.selected();
    assert_eq!(session.authored(&format!("{rock}.Transform.position")), "(32.0, 48.0)");
    assert_eq!(session.authored(&format!("{rock}.Sprite.texture_name")), "\"my rock\"");

    session.chord(CTRL, Key::S);
    session.frames(2);
    session.enter(session.sandbox.path("game/cave").to_str().unwrap());
    assert!(session.sandbox.path("game/textures/my rock.png").is_file());
}

#[test]
fn a_dropped_file_never_replaces_an_asset_and_must_be_an_image() {
    let (mut session, elsewhere) = (Session::open(""), Sandbox::new());
    write_sheet(&elsewhere.path("knight.png"));
    session.drop_file(elsewhere.path("knight.png"));
    assert_eq!(
        session.authored(&format!("{}.Sprite.texture_name", session.selected())),
        "\"knight_2\""
    );
    session.drop_file(elsewhere.write("notes.png", "words"));
    assert!(
        session.shows("not a readable PNG") && !session.sandbox.path("textures/notes.png").exists()
    );
}

#[test]
fn moving_a_texture_updates_scenes_prefabs_tilesets_and_unsaved_edits() {
    let sandbox = Sandbox::new();
    write_sheet(&sandbox.path("textures/rock.png"));
    let user = |name: &str| {
        scene(&format!(
            r#""rock": (components: {{"Transform": (), "Sprite": (texture_name: "{name}")}}), // rock"#
        ))
    };
    let tileset = |name: &str| format!("Tileset(version: 1, texture: \"{name}\")");
    sandbox.write(SCENE_FILE, user("rock"));
    sandbox.write("prefabs/rock.prefab.ron", user("textures/rock.png"));
    sandbox.write("tilesets/rock.tileset.ron", tileset("rock"));
    let mut session = Session::start(sandbox, Some(SCENE_FILE));
    session.click_on("Assets");
    session.drag(session.widget("Texture rock"), session.at(64.0, 64.0));
    let unsaved = session.selected();

    asset_menu(&mut session, "Texture rock", "Rename or move…");
    session.enter("../stone");
    assert!(session.shows("cannot name a file inside the project"));
    session.frames(1);
    session.enter("props/stone");
    session.chord(CTRL, Key::S);
    assert!(
        session.sandbox.path("textures/props/stone.png").is_file()
            && !session.sandbox.path("textures/rock.png").exists()
    );
    assert_eq!(session.sandbox.read(SCENE_FILE), session.text());
    assert_eq!(session.authored("rock.Sprite.texture_name"), "\"props/stone\"");
    assert_eq!(session.sandbox.read("prefabs/rock.prefab.ron"), user("props/stone"));
    assert_eq!(session.sandbox.read("tilesets/rock.tileset.ron"), tileset("props/stone"));
    assert_eq!(session.authored(&format!("{unsaved}.Sprite.texture_name")), "\"props/stone\"");
}

#[test]
fn renaming_an_open_scene_moves_its_tab_and_the_projects_start() {
    let sandbox = Sandbox::new();
    sandbox.write("levelsmith.project.ron", r#"Project(version: 1, start_scene: "cave")"#);
    sandbox.write("scenes/cave.scene.ron", scene(RANGE));
    let mut session = Session::start(sandbox, Some(""));
    asset_menu(&mut session, "Scene cave", "Rename or move…");
    session.enter("mine");
    session.chord(CTRL, Key::S);
    assert_eq!(session.editor().title(), "mine.scene.ron - Levelsmith");
    assert_eq!(
        session.sandbox.read("levelsmith.project.ron"),
        r#"Project(version: 1, start_scene: "mine")"#
    );
}

fn slicing() -> Session {
    let mut session = Session::open("");
    write_sheet(&session.sandbox.path("textures/bat.png"));
    asset_menu(&mut session, "Texture bat", "Slice into sprites or an animation…");
    session
}

/// A point so many frames from the left of the sheet, which has four.
fn in_frame(session: &Session, frames: f32) -> egui::Pos2 {
    session.widget("Sheet cells") + vec2(110.0 * (frames - 2.0), 0.0)
}

fn click_frames(session: &mut Session, frames: &[u8]) {
    for frame in frames {
        session.click(in_frame(session, f32::from(*frame) + 0.5));
    }
}

#[test]
fn a_sheet_is_sliced_into_an_animation_that_is_then_in_hand() {
    let mut session = slicing();
    session.click_on("Make prefabs");
    session.click_at(0.0, 0.0);
    let bat = session.selected();
    assert_eq!(session.authored(&format!("{bat}.AnimatedSprite.frame_count")), "4");
    assert_eq!(
        session.authored(&format!("{bat}.Sprite.region")),
        "Some((x: 0, y: 0, width: 8, height: 8))"
    );
}

#[test]
fn frames_out_of_order_get_a_strip_of_their_own() {
    let mut session = slicing();
    click_frames(&mut session, &[3, 1]);
    session.click_on("Make prefabs");
    let strip = image::open(session.sandbox.path("textures/bat_2.png")).unwrap().into_rgba8();
    assert_eq!((strip.dimensions(), strip[(0, 0)][0], strip[(8, 0)][0]), ((16, 8), 3, 1));
}

#[test]
fn a_drag_chooses_the_cell_that_it_begins_in() {
    let mut session = slicing();
    session.drag(in_frame(&session, 1.98), in_frame(&session, 3.4));
    session.click_on("Make prefabs");
    let prefab = session.sandbox.read("prefabs/bat.prefab.ron");
    assert!(prefab.contains("(x: 8, y: 0,") && prefab.contains("frame_count: 3"), "{prefab}");
}

#[test]
fn chosen_cells_become_sprites() {
    let mut session = slicing();
    click_frames(&mut session, &[0, 2]);
    session.click_on("A sprite for each cell");
    session.click_on("Make prefabs");
    assert!(
        session
            .sandbox
            .read("prefabs/bat_2.prefab.ron")
            .contains("(x: 16, y: 0, width: 8, height: 8)")
    );
    assert!(
        session.sandbox.path("prefabs/bat_0.prefab.ron").exists()
            && !session.sandbox.path("prefabs/bat_1.prefab.ron").exists()
    );
}

#[test]
fn a_new_project_from_each_template_opens_and_never_replaces_one() {
    let mut session = Session::open("");
    for (template, flags) in
        [("Arena", &["--strict"][..]), ("Dungeon", &["--strict"]), ("Empty", &[])]
    {
        palette(&mut session, "new project");
        session.send(egui::Event::Text(format!("My {template}")));
        session.click_on(template);
        session.click_on("Create");
        let folder = format!("my-{}", template.to_lowercase());
        assert!(
            session.editor().level().path.parent().unwrap().ends_with(format!("{folder}/scenes"))
        );
        session.sandbox.run(&[&["check", &folder], flags].concat()).exits(0);
        let settings = session.sandbox.read(&format!("{folder}/levelsmith.project.ron"));
        assert!(settings.contains(&format!("name: \"My {template}\"")), "{settings}");
    }
    palette(&mut session, "new project");
    session.enter("My Arena");
    assert!(session.shows("is not empty"));
}

#[test]
fn the_palette_runs_commands_and_places_prefabs() {
    let mut session = Session::open("");
    palette(&mut session, "place slime");
    session.click_at(0.0, 0.0);
    assert!(session.selected().starts_with("slime-"));
    palette(&mut session, "undo");
    assert!(session.editor().level().scene.is_empty());
    session.press(Key::F1);
    assert!(session.shows("Zoom at the cursor") && session.shows("Step one tick"));
}

#[test]
fn the_history_goes_to_any_step() {
    let mut session = Session::open(RANGE);
    session.click_on("wall");
    session.press(Key::ArrowUp);
    session.press(Key::Delete);
    session.click_on("History");
    session.click_on("As opened");
    assert_eq!(session.text(), scene(RANGE));
    session.click_on("Nudge");
    assert_eq!(session.live("wall.Transform.position"), "(112.0, 1.0)");
}

#[test]
fn the_theme_and_the_layout_are_remembered() {
    let mut session = Session::open(RANGE);
    palette(&mut session, "light theme");
    session.click_on("Assets");
    let edge = session.editor().screen().area().left_center();
    session.drag(edge - vec2(1.0, 0.0), edge + vec2(60.0, 0.0));
    let area = session.editor().screen().area();
    assert!(area.left() > edge.x + 50.0);

    let Session { harness, sandbox, .. } = session;
    drop(harness);
    let session = Session::start(sandbox, Some(SCENE_FILE));
    assert_eq!(session.harness.ctx.theme(), egui::Theme::Light);
    assert!(
        session.shows("Search assets")
            && (session.editor().screen().area().left() - area.left()).abs() <= 1.0
    );
}

#[test]
fn problems_lead_to_their_place_and_offer_their_fix() {
    for (from, to, problem, fix) in [
        (r#"(owner: "hero")"#, r#"(owner: "hreo")"#, "there is no such entity", "Use hero"),
        (
            "(render_size:",
            r#"(texture_name: "wal", render_size:"#,
            "there is no texture",
            "Use wall",
        ),
        ("(-64, 0)", "(100, 0)", "starts inside a wall", "Move it out"),
    ] {
        let mut session = Session::open(&RANGE.replace(from, to));
        session.settle();
        session.click_on("Problems");
        session.click(session.widget_with(problem));
        assert_eq!(session.editor().selection().len(), 1, "{problem}");
        session.click_on(fix);
        assert_eq!(session.editor().level().check(), [], "{problem}");
    }
}

#[test]
fn the_fix_for_no_player_puts_one_in_hand() {
    let mut session = Session::open("");
    session.settle();
    session.click_on("Problems");
    session.click_on("Place a knight");
    session.click_at(0.0, 0.0);
    assert_eq!(session.authored(&format!("{}.Player", session.selected())), "()");
}

#[test]
fn the_slicer_finds_the_frames_of_a_strip_by_their_gaps() {
    let mut session = Session::open("");
    session.click_on("Assets");
    session.click_on("Search assets");
    session.enter("knight_idle");
    let card = session.widget("Texture knight_idle");
    for is_down in [true, false] {
        session.set_button(egui::PointerButton::Secondary, card, is_down);
    }
    session.frames(2);
    session.click_on("Slice into sprites or an animation…");
    assert!(session.shows("4 cells."));
}

//! Files of every released format version keep their meaning.

use egui::Key;
use serde_json::{Value, json};

use crate::support::{CTRL, SCENE_FILE, Sandbox, Session, scene};

const V1: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/frozen/v1");

fn frozen(file: &str) -> String {
    std::fs::read_to_string(format!("{V1}/{file}")).unwrap()
}

fn simulated(scene: &str, inputs: &str, sandbox: &Sandbox) -> Value {
    sandbox.run(&["sim", scene, "--ticks", "50", "--inputs", inputs]).json()
}

#[test]
fn version_1_keeps_its_meaning() {
    let sandbox = Sandbox::new();
    sandbox.run(&["check", V1]).exits(0).says("0 errors");
    assert_eq!(sandbox.run(&["info", V1]).json()["scenes"][0]["tiles"], 5);

    let (scene, inputs) = (format!("{V1}/scenes/yard.scene.ron"), format!("{V1}/shoot.inputs.ron"));
    let entities = &simulated(&scene, &inputs, &sandbox)["entities"];
    assert_eq!(entities["hero"]["Input"]["aim_direction"], json!([0.0, 1.0]));
    assert_eq!(entities["hero"]["EquippedWeapon"]["primary_weapon"], "gun");
    let weapon = &entities["gun"]["Weapon"];
    assert_eq!(
        [&weapon["kind"], &weapon["mana_cost"], &weapon["cool_down_interval"]],
        [&json!("Handgun"), &json!(7.0), &json!(0.5)]
    );
    let guard = &entities["guard-k3f9x2"];
    assert_eq!([&guard["Health"]["current"], &guard["Health"]["max"]], [10.0, 30.0]);
    assert_eq!(guard["Mana"], Value::Null);
    let lamp = &entities["guard-k3f9x2/lamp"];
    assert_eq!(lamp["Parent"]["parent"], "guard-k3f9x2");
    assert_eq!(lamp["Transform"], json!({"position": [0.0, 8.0], "rotation": 0.0, "scale": 2.0}));
    assert_eq!(entities["guard-k3f9x2/flag"], Value::Null);
}

#[test]
fn files_as_people_save_them_read_as_the_clean_ones() {
    let run = |resave: fn(String) -> String| {
        let sandbox = Sandbox::new();
        for file in [
            "levelsmith.project.ron",
            "prefabs/guard.prefab.ron",
            "scenes/yard.scene.ron",
            "shoot.inputs.ron",
            "tilesets/stone.tileset.ron",
        ] {
            sandbox.write(file, resave(frozen(file)));
        }
        simulated("scenes/yard.scene.ron", "shoot.inputs.ron", &sandbox)
    };
    let clean = run(|text| text);
    assert_eq!(run(|text| format!("\u{feff}{}", text.replace('\n', "\r\n"))), clean);
    assert_eq!(run(|text| text.replace("    ", "\t").trim_end().to_owned()), clean);
    assert_eq!(run(|text| text.replace("Left", "LEFT").replace("true", "True")), clean);
    assert_eq!(run(|text| text.replace("None", "none").replace("Some", "some")), clean);
}

#[test]
fn a_recording_makes_its_tweaks_and_meets_its_expectations() {
    let (sandbox, inputs) = (Sandbox::new(), format!("{V1}/tuned.inputs.ron"));
    assert!(sandbox.run(&["test", &inputs]).exits(0).stdout.contains("6 expectations"));
    let entities = &simulated(V1, &inputs, &sandbox)["entities"];
    assert_eq!(entities["guard-k3f9x2"]["Health"]["current"], 30.0);
    assert_eq!([&entities["hero"]["Sprite"], &entities["floor"]], [&Value::Null; 2]);
    assert_eq!(entities["post"]["Health"]["max"], 4.0);
    assert_eq!(entities["hero"]["Mana"]["current"], 11.0);
    let input = json!({
        "move_direction": [0.0, 1.0], "aim_direction": [0.0, 0.0], "is_shooting": false,
        "switch_weapon": true, "drop_weapon": true, "pick_up": true, "reload": true,
        "actions": ["wave"],
    });
    assert_eq!(entities["hero"]["Input"], input);
}

#[test]
fn a_schema_file_describes_its_component() {
    let sandbox = Sandbox::new();
    sandbox.write("garden.schema.ron", frozen("garden.schema.ron"));
    let given = r#"(range: 9, tap: "a", looks: ["wall"], mode: Timed(seconds: 4))"#;
    sandbox.write(SCENE_FILE, scene(&format!(r#""a": (components: {{"Sprinkler": {given}}})"#)));
    let state = sandbox.run(&["sim", SCENE_FILE, "--ticks", "0"]).json();
    let expected = json!({
        "reach": 9.0, "jets": 3, "is_on": true, "label": "", "aim": [0.0, 0.0],
        "water": [1.0, 1.0, 1.0, 1.0], "tap": "a", "looks": ["wall"], "pump": {"power": 2.0},
        "mode": {"Timed": {"seconds": 4.0}}, "litres": 0.0,
    });
    assert_eq!(state["entities"]["a"]["Sprinkler"], expected);
    for refused in ["reach=201", "jets=9", "litres=1"] {
        sandbox.run(&["set", SCENE_FILE, &format!("a.Sprinkler.{refused}")]).exits(1);
    }
}

#[test]
fn a_mapping_gives_names_their_roles() {
    let sandbox = Sandbox::new();
    let object = |(class, id)| {
        format!(r#"<object id="{id}" type="{class}" x="{id}00" y="0" width="16" height="16"/>"#)
    };
    let objects: String =
        ["Gardener", "Mole", "Shed", "Enemy"].into_iter().zip(1..).map(object).collect();
    let size = r#"orientation="orthogonal" width="40" height="4" tilewidth="16" tileheight="16""#;
    sandbox.write("map.tmx", format!("<map {size}><objectgroup>{objects}</objectgroup></map>"));
    sandbox.write("out/import.mapping.ron", frozen("import.mapping.ron"));
    sandbox.run(&["import", "map.tmx", "-o", "out", "--force"]).exits(0);
    let entities = &sandbox.run(&["sim", "out", "--ticks", "0"]).json()["entities"];
    let has = |id: &str, component: &str| entities[id][component].is_object();
    assert!(has("Gardener-1", "Player") && has("Mole-2", "Enemy") && has("Shed-3", "Collider"));
    assert!(
        has("Enemy-4", "MapObject") && !has("Enemy-4", "Enemy"),
        "a guess that was turned down"
    );

    sandbox.write("next.ron", "Mapping(version: 2, heroes: [])");
    sandbox
        .run(&["import", "map.tmx", "-o", "new", "--mapping", "next.ron"])
        .exits(1)
        .says("newer");
}

#[test]
fn an_earlier_export_is_replaced() {
    let sandbox = Sandbox::new();
    sandbox.write("dist/.levelsmith-export", frozen("export-manifest.json"));
    let old = sandbox.write("dist/old.scene.ron", "");
    sandbox.run(&["export", V1, "-o", "dist"]).exits(0);
    assert!(!old.exists());
}

#[test]
fn settings_bring_back_the_layout_the_pins_and_the_sets_of_tweaks() {
    let sandbox = Sandbox::new();
    let entities = r#""gun": (components: {"Transform": (), "Weapon": ()}), "wall": ()"#;
    let file = sandbox.write(SCENE_FILE, scene(entities));
    let settings =
        frozen("home/settings.ron").replace("\"/levels/level.scene.ron\"", &format!("{file:?}"));
    sandbox.write(".levelsmith/settings.ron", &settings);
    let mut session = Session::start(sandbox, Some(SCENE_FILE));
    assert_eq!(session.harness.ctx.theme(), egui::Theme::Light);
    assert!(session.shows("Unpin gun.Weapon.mana_cost"));
    session.click_on("Use Cheap");
    session.frames(3);
    assert_eq!(session.live("gun.Weapon.mana_cost"), "1.0");
    assert!(session.editor().world().entity("wall").is_none());
    // Opening the scene has stored them again. A key that was not read would have its default.
    let stored = session.sandbox.read(".levelsmith/settings.ron");
    assert!(stored != settings && settings.lines().all(|line| stored.contains(line)), "{stored}");
}

#[test]
fn settings_that_cannot_be_read_are_set_aside() {
    for (text, cause) in [("(version: 2)", "newer"), ("(snaps: 1)", "settings.ron:1:")] {
        let sandbox = Sandbox::new();
        sandbox.write(".levelsmith/settings.ron", text);
        let session = Session::start(sandbox, Some(SCENE_FILE));
        assert!(session.shows(cause));
        assert_eq!(session.sandbox.read(".levelsmith/settings.unread.ron"), text);
    }
}

#[test]
fn a_draft_brings_back_its_edits_its_prefabs_and_its_tweaks() {
    let sandbox = Sandbox::new();
    for file in ["000000000001.draft", "1.base", "lock"].map(|name| format!("recovery/1-1/{name}"))
    {
        sandbox.write(&format!(".levelsmith/{file}"), frozen(&format!("home/{file}")));
    }
    let mut session = Session::start(sandbox, None);
    session.frames(2);
    session.click_on("Recover");
    assert_eq!(["well.Health.max", "well.Mana.max"].map(|it| session.authored(it)), ["9.0", "6.0"]);
    session.chord(CTRL, Key::Z);
    assert_eq!(session.authored("well.Mana.max"), "5.0");
}

#[test]
fn a_bots_recording_and_saved_targets_still_play() {
    let project = format!("{V1}-playtests");
    let report = Sandbox::new().run(&["test", &project]).exits(0).stdout;
    assert!(report.contains("A short duel: 2 targets") && report.contains("2 passed"), "{report}");

    let (scene, inputs) =
        (format!("{project}/scenes/hall.scene.ron"), format!("{project}/win.inputs.ron"));
    let slower = [
        "sim",
        &scene,
        "--ticks=223",
        "--inputs",
        &inputs,
        "--assist",
        "--set",
        "hero.Movement.speed=60",
    ];
    let run = Sandbox::new().run(&slower).json();
    assert_eq!(run["metrics"]["won"], true);
    assert_eq!(run["entities"]["hero"]["EquippedWeapon"]["primary_weapon"], "blade");
}

#[test]
fn tile_rules_of_version_1_draw_the_same() {
    use levelsmith_runtime::{schema::Registry, sim::Game};
    let project = format!("{V1}-tile-rules");
    Sandbox::new().run(&["check", &project]).exits(0).says("0 errors");
    let game = Game::load(format!("{project}/marsh.scene.ron"), Registry::standard()).unwrap();
    let world = game.world();
    let words = |id: &str| {
        let mut tiles: Vec<_> = world.drawing(world.entity(id).unwrap()).unwrap().tiles().collect();
        tiles.sort_by_key(|(cell, _)| *cell);
        Vec::from_iter(tiles.iter().map(|(_, tile)| tile.to_string()))
    };
    assert_eq!(words("ground"), ["20@0,2", "1", "2", "30", "16"]);
    assert_eq!(words("hive"), ["4*2"]);
    assert!(world.entity("crate#ground:2,1").is_some());
    assert!(world.tile_fields([24.0, -24.0].into(), "Hazard").is_some());
}

//! Several maps in one project, and maps that are imported again.

use super::*;
use crate::support::corpus;

fn map(cells: &str, objects: &str) -> String {
    tmx(&format!(
        r#"{TILESET}{}<objectgroup name="things">{objects}</objectgroup>"#,
        csv_layer("ground", cells)
    ))
}

fn chest(x: i32, property: &str) -> String {
    format!(
        r#"<object id="1" name="box" type="Chest" x="{x}" y="4"><properties><property name="{property}" type="int" value="3"/></properties></object>"#
    )
}

fn files(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let entries = levelsmith_model::paths::entries(&sandbox.path(folder));
    entries.iter().map(|it| levelsmith_model::paths::file_name(it)).collect()
}

#[test]
fn a_second_map_shares_what_is_the_same_and_changes_nothing() {
    let sandbox = with_sheet();
    import(&sandbox, "map.tmx", map("1,2,3", &chest(4, "gold")));
    let before = [SCENE, "out/tilesets/sheet.tileset.ron", "out/levelsmith.project.ron"]
        .map(|it| (it, sandbox.read(it)));
    sandbox.write("second.tmx", map("3,3,3", &chest(4, "keys")));
    sandbox.write("other/map.tmx", map("1,1,1", ""));
    RgbaImage::from_pixel(48, 16, Rgba(WHITE)).save(sandbox.path("other/sheet.png")).unwrap();
    sandbox.write("other/rules.txt", "walls.tmx");
    sandbox.write(
        "other/walls.tmx",
        tmx(&format!(
            "{TILESET}{}{}",
            csv_layer("input_ground", "1,0,0"),
            csv_layer("output_ground", "2,0,0")
        )),
    );
    sandbox.run(&["import", "second.tmx", "other", "-o", "out"]).exits(0).says("2 levels");
    sandbox.run(&["check", "--strict", "out"]).exits(0);
    before.iter().for_each(|(file, text)| assert_eq!(sandbox.read(file), *text));
    assert_eq!(files(&sandbox, "out/textures").len(), 2);
    assert_eq!(files(&sandbox, "out/tilesets").len(), 2);
    let scenes = files(&sandbox, "out/scenes");
    let other = scenes
        .iter()
        .find(|it| !["map.scene.ron", "second.scene.ron"].contains(&it.as_str()))
        .unwrap();
    assert_eq!(
        tiles(&sandbox, &format!("out/scenes/{other}"), [0, 0, 16, 16]).get_pixel(8, 8).0,
        WHITE
    );
    assert_eq!(row(&sandbox, 3), [RED, GREEN, BLUE]);
    assert_eq!(entities(&sandbox, SCENE)["box-1"]["Chest"]["gold"], 3);
    assert_eq!(entities(&sandbox, "out/scenes/second.scene.ron")["box-1"]["Chest"]["keys"], 3);
}

#[test]
fn a_changed_map_is_merged_with_the_edits_made_since() {
    let sandbox = with_sheet();
    import(&sandbox, "map.tmx", map("1,2,3", &chest(4, "gold")));
    sandbox.run(&["set", SCENE, "box-1.Chest.gold=99", "box-1.Transform.rotation=1"]).exits(0);
    sandbox
        .write("map.tmx", map("3,2,3", &chest(20, "gold").replace(r#"value="3""#, r#"value="4""#)));
    sandbox.run(&["import", "map.tmx", "-o", "out"]).exits(1).says("--force");
    sandbox.run(&["import", "map.tmx", "-o", "out", "--force"]).exits(0).says("box-1.Chest.gold");
    let chest = &entities(&sandbox, SCENE)["box-1"];
    assert_eq!(
        [&chest["Chest"]["gold"], &chest["Transform"]["rotation"]],
        [&json!(99), &json!(1.0)]
    );
    assert_near(&chest["Transform"]["position"], [20.0, -4.0]);
    assert_eq!(row(&sandbox, 3), [BLUE, GREEN, BLUE]);
    assert_eq!(files(&sandbox, "out/scenes"), ["map.scene.ron"]);
}

#[test]
fn neighbours_in_a_world_lead_into_each_other() {
    let sandbox = with_sheet();
    sandbox.write("west.tmx", map("1,1,1", ""));
    sandbox.write("east.tmx", map("2,2,2", ""));
    let place =
        |name: &str, x: i32| json!({"fileName": name, "x": x, "y": 0, "width": 48, "height": 16});
    import(
        &sandbox,
        "all.world",
        json!({"maps": [place("west.tmx", 0), place("east.tmx", 48)]}).to_string(),
    );
    sandbox.write(
        "walk.inputs.ron",
        "Inputs(version: 1, frames: [(tick: 1, move_direction: (1, 0))])",
    );
    let end = sandbox
        .run(&["sim", "out/scenes/west.scene.ron", "--ticks", "30", "--inputs", "walk.inputs.ron"])
        .json();
    assert_eq!(end["entities"]["edge-to-west"]["Exit"]["scene"], "west");
    assert_near(&end["entities"]["world"]["WorldPlace"]["position"], [48.0, 0.0]);
}

#[test]
fn each_level_of_a_whole_game_looks_as_it_does_alone() {
    let Some(game) = corpus("maps/whole-game") else { return };
    let sandbox = Sandbox::new();
    sandbox.run(&["import", game.to_str().unwrap(), "-o", "all"]).exits(0);
    sandbox.run(&["check", "--strict", "all"]).exits(0);
    let pictures = |project: &str| -> Vec<_> {
        let info = sandbox.run(&["info", project]).json();
        let scenes = info["scenes"].as_array().unwrap().iter();
        scenes
            .map(|scene| render(&sandbox, scene["path"].as_str().unwrap(), [0, 0, 1024, 768], &[]))
            .collect()
    };
    let mut together = pictures("all");
    for (index, map) in
        levelsmith_model::paths::files_at(&game, &[".tmx"]).unwrap().iter().enumerate()
    {
        let alone = format!("alone-{index}");
        sandbox.run(&["import", map.to_str().unwrap(), "-o", &alone]).exits(0);
        let picture = pictures(&alone).remove(0);
        let place = together.iter().position(|it| *it == picture);
        together.remove(place.unwrap_or_else(|| panic!("{} looks different", map.display())));
    }
    assert!(together.is_empty());
}

#[test]
fn a_renamed_asset_is_still_the_one_that_its_map_gave() {
    let sandbox = with_sheet();
    import(&sandbox, "map.tmx", map("1,2,3", ""));
    sandbox.run(&["rename", "out", "sheet.tileset", "colours"]).exits(0);
    sandbox.run(&["rename", "out", "map.scene", "hall"]).exits(0);
    let animated = r#"<tile id="0" probability="4"/></tileset>"#;
    import(&sandbox, "map.tmx", map("3,2,1", "").replace("</tileset>", animated));
    assert_eq!(files(&sandbox, "out/tilesets"), ["colours.tileset.ron"]);
    assert_eq!(files(&sandbox, "out/scenes"), ["hall.scene.ron"]);
    assert!(sandbox.read("out/tilesets/colours.tileset.ron").contains("weight: 4"));
    assert_eq!(
        tiles(&sandbox, "out/scenes/hall.scene.ron", [0, 0, 16, 16]).get_pixel(8, 8).0,
        BLUE
    );
}

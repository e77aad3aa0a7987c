//! Isometric, staggered and hexagonal maps, beside Tiled's own pictures of them.

use std::process::Command;

use super::*;
use crate::support::corpus;

/// Without its objects and images, and cut to what is drawn. `None` without Tiled.
fn drawn_by_tiled(sandbox: &Sandbox, map: &Path) -> Option<RgbaImage> {
    let text = std::fs::read_to_string(map).unwrap();
    let mut command = Command::new("tmxrasterizer");
    command.env("QT_QPA_PLATFORM", "offscreen").arg("--no-smoothing");
    let layers =
        ["<objectgroup ", "<imagelayer "].into_iter().flat_map(|tag| text.split(tag).skip(1));
    for group in layers.filter_map(|it| it.split('>').next()?.split_once("name=\"")) {
        command.args(["--hide-layer", group.1.split('"').next().unwrap()]);
    }
    let output = command
        .arg(map)
        .arg(sandbox.path("tiled.png"))
        .output()
        .inspect_err(|_| crate::support::say_skipped("it needs Tiled"))
        .ok()?;
    assert!(output.status.success(), "{output:?}");
    Some(trimmed(&open_picture(&sandbox.path("tiled.png"))))
}

fn trimmed(picture: &RgbaImage) -> RgbaImage {
    let drawn = || picture.enumerate_pixels().filter(|(.., pixel)| pixel.0[3] > 0);
    let [left, top] =
        [drawn().map(|it| it.0).min(), drawn().map(|it| it.1).min()].map(Option::unwrap);
    let [right, bottom] =
        [drawn().map(|it| it.0).max(), drawn().map(|it| it.1).max()].map(Option::unwrap);
    image::imageops::crop_imm(picture, left, top, right - left + 1, bottom - top + 1).to_image()
}

fn drawn_by_us(sandbox: &Sandbox, scene: &str) -> RgbaImage {
    trimmed(&tiles(sandbox, scene, [-300, -300, 800, 800]))
}

#[test]
fn every_grid_is_drawn_as_in_tiled_and_goes_back_there_with_its_objects() {
    let shifts = ["x", "y"].into_iter().flat_map(|axis| {
        ["odd", "even"].map(|index| format!(r#"staggeraxis="{axis}" staggerindex="{index}""#))
    });
    let shifted = shifts.flat_map(|shift| {
        [format!(r#""staggered" {shift}"#), format!(r#""hexagonal" hexsidelength="4" {shift}"#)]
    });
    for orientation in shifted.chain([r#""isometric""#.to_owned()]) {
        let sandbox = with_sheet();
        let layer = r#"<layer name="a" width="3" height="3"><data encoding="csv">1,2,3,2147483651,0,1,2,3,1</data></layer>"#;
        let objects = r#"<objectgroup name="things"><object id="1" name="spot" x="18" y="6"><point/></object><object id="2" name="tree" gid="2" x="24" y="12" width="16" height="16"/></objectgroup>"#;
        let map = format!(
            r#"<map orientation={orientation} width="3" height="3" tilewidth="16" tileheight="16">{TILESET}{layer}{objects}</map>"#
        );
        import(&sandbox, "map.tmx", map);
        let ours = drawn_by_us(&sandbox, SCENE);
        sandbox.run(&["export", SCENE, "-o", "back/map.tmx"]).exits(0);
        assert!(
            sandbox.read("back/map.tmx").contains(r#"name="spot" x="18" y="6""#),
            "{orientation}"
        );
        for map in ["map.tmx", "back/map.tmx"] {
            drawn_by_tiled(&sandbox, &sandbox.path(map))
                .inspect(|theirs| assert_same_picture(&ours, theirs, &orientation));
        }
        sandbox.run(&["import", "back/map.tmx", "-o", "again"]).exits(0);
        let [first, second] =
            [SCENE, "again/scenes/map.scene.ron"].map(|scene| entities(&sandbox, scene));
        assert_eq!(first["tree-2"]["Transform"], second["tree-2"]["Transform"], "{orientation}");
        assert_eq!(
            first["level"]["MapInfo"]["size"], second["level"]["MapInfo"]["size"],
            "{orientation}"
        );
    }
}

#[test]
fn tiled_draws_the_exports_of_real_maps_as_it_draws_those() {
    let Some(maps) = corpus("maps") else { return };
    let cases: Vec<Value> =
        serde_json::from_slice(&std::fs::read(maps.join("more.json")).unwrap()).unwrap();
    // Tiled 1.8 draws an infinite isometric map outside its picture.
    let is_drawn = |case: &&Value| !case["file"].to_string().contains("infinite_diamond");
    for case in cases.iter().filter(|case| case["orientation"] != "orthogonal").filter(is_drawn) {
        let sandbox = Sandbox::new();
        let file = maps.join(case["file"].as_str().unwrap());
        sandbox.run(&["import", file.to_str().unwrap(), "-o", "out"]).exits(0);
        let scene = sandbox.run(&["info", "out"]).json()["scenes"][0]["path"].take();
        sandbox.run(&["export", scene.as_str().unwrap(), "-o", "map.tmx"]).exits(0);
        let [before, after] = [&file, &sandbox.path("map.tmx")]
            .map(|map| drawn_by_tiled(&sandbox, map).expect("Tiled is installed"));
        // Tiled cuts off what hangs over the lower edge of a map that is not infinite.
        let height = before.height().min(after.height());
        let [before, after] = [before, after]
            .map(|it| image::imageops::crop_imm(&it, 0, 0, it.width(), height).to_image());
        assert_same_picture(&after, &before, case["file"].as_str().unwrap());
    }
}

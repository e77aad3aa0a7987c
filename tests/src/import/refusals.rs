//! What cannot be imported is refused with its cause, and nothing is left behind or lost.

use super::tiled::packed;
use super::*;

#[track_caller]
fn refuses(text: impl AsRef<[u8]>, message: &str) {
    let sandbox = with_sheet();
    sandbox.write("map.tmx", text);
    let run = sandbox.run(&["import", "map.tmx", "-o", "new/out"]).exits(1).says(message);
    assert!(run.stderr.starts_with("map.tmx:"), "{}", run.stderr);
    assert!(!sandbox.path("new").exists());
}

#[test]
fn other_orientations_are_named() {
    for orientation in ["oblique", "spherical"] {
        refuses(
            tmx("").replace("orthogonal", orientation),
            &format!("1:6: error: this map's orientation is {orientation}"),
        );
        refuses(json!({"orientation": orientation, "layers": []}).to_string(), orientation);
    }
}

#[test]
fn damaged_files_are_refused_at_their_place() {
    let layer = |cells| tmx(&format!("{TILESET}\n{}", csv_layer("A", cells)));
    refuses("", "this file is empty");
    refuses("hello", "not a file of Tiled or LDtk");
    refuses("{\"name\": 1}", "not a Tiled map or world");
    refuses(TILESET, "import a map that uses it");
    refuses("{\"layerInstances\": []}", "import the project's .ldtk file");
    refuses("<map>\n<layer>", "2:8: error: the file ends too early");
    refuses("{\n \"layers\": [1,]}", "2:15: error: bad JSON");
    refuses(
        "{\"layers\": [],\n \"tilewidth\": \"wide\"}",
        "2:15: error: `tilewidth` must be a whole number",
    );
    refuses(
        tmx("").replace("tilewidth=\"16\"", "tilewidth=\"0\""),
        "`tilewidth` must be given, and be at least 1",
    );
    refuses(layer("1,2"), "3:17: error: this data has 2 cells, but its width and height make 3");
    refuses(layer("1,x,2"), "cell 2 is `x`");
    refuses(tmx(&csv_layer("A", "1,2,3")), "the tile 1 is in none of this file's tilesets");
    refuses(
        tmx(&format!(r#"<tileset firstgid="1" source="gone.tsx"/>{}"#, csv_layer("A", "1,0,0"))),
        "the tileset `gone.tsx` is missing",
    );
    refuses(tmx(r#"<objectgroup><object x="NaN"/></objectgroup>"#), "`x` must be a number");
    refuses(
        json!({"defs": {}, "levels": [{"externalRelPath": "gone.ldtkl"}]}).to_string(),
        "`gone.ldtkl` is missing",
    );
}

#[test]
fn sizes_and_decompression_have_limits() {
    let layer = |size: u32, compression: &str, data: &str| {
        tmx(&format!(
            r#"<layer width="{size}" height="{size}"><data encoding="base64" compression="{compression}">{data}</data></layer>"#
        ))
    };
    for compression in ["gzip", "zlib", "zstd"] {
        refuses(
            layer(2, compression, &packed(&[0; 100_000], compression)),
            "unpacks to over 16 bytes",
        );
        refuses(layer(2, compression, "AAAABBBB"), &format!("this {compression} data is damaged"));
    }
    refuses(layer(100_000, "", ""), "the limit");
    refuses(tmx(&("<group>".repeat(50_000) + &"</group>".repeat(50_000))), "nest over 64 deep");
    let groups = r#"{"type": "group", "layers": ["#.repeat(100) + &"]}".repeat(100);
    refuses(
        format!(r#"{{"tilewidth": 1, "tileheight": 1, "layers": [{groups}]}}"#),
        "nest over 64 deep",
    );
    refuses(format!("<!DOCTYPE map [<!ENTITY a \"aaaa\">]>{}", tmx("")), "entities are not read");
}

#[test]
fn a_map_is_imported_again_only_when_that_is_asked_for_and_never_over_edits() {
    let sandbox = with_sheet();
    import(&sandbox, "map.tmx", tmx(""));
    sandbox.write(SCENE, "my edits");
    sandbox.write("map.tmx", tmx(&format!("{TILESET}{}", csv_layer("new", "1,1,1"))));
    sandbox.run(&["import", "map.tmx", "-o", "out"]).exits(1).says("--force");
    sandbox.run(&["import", "map.tmx", "-o", "out", "--force"]).exits(1).says("map.scene");
    assert_eq!(sandbox.read(SCENE), "my edits");
}

#[test]
fn a_write_that_fails_half_way_puts_everything_back() {
    let sandbox = with_sheet();
    sandbox.write("map.tmx", tmx(TILESET));
    sandbox.write(SCENE, "my edits");
    sandbox.write("out/import-report.txt/in-the-way", "");
    sandbox.run(&["import", "map.tmx", "-o", "out", "--force"]).exits(1).says("cannot write here");
    assert_eq!(sandbox.read(SCENE), "my edits");
    assert_eq!(sandbox.path("out").read_dir().unwrap().count(), 2);
}

#[test]
fn any_name_stays_inside_the_project() {
    let sandbox = with_sheet();
    let level =
        |name: &str| json!({"identifier": name, "pxWid": 16, "pxHei": 16, "layerInstances": []});
    let levels = ["../../up", "CON", "con", "", "\"洞窟\"\n"].map(level);
    import(&sandbox, "game.ldtk", json!({"defs": {}, "levels": levels}).to_string());
    for name in ["up", "CON_", "con_-2", "level", "洞窟"] {
        assert!(sandbox.path(&format!("out/scenes/{name}.scene.ron")).exists(), "{name}");
    }
}

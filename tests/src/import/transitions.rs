//! Terrain sets, properties of tiles, groups and texts, on the way in and out.

use super::*;

const FILE: &str = "out/tilesets/sheet.tileset.ron";

fn with_tiles(contents: &str) -> String {
    tmx(&(TILESET.replace("</tileset>", &format!("{contents}</tileset>"))
        + &csv_layer("ground", "1,2,3")))
}

fn exported(sandbox: &Sandbox) -> String {
    sandbox.run(&["export", SCENE, "-o", "back.tmx"]).exits(0);
    sandbox.read("back.tmx")
}

#[test]
fn a_wang_set_and_old_terrains_become_transitions_and_go_out_as_wang_sets() {
    let wang = r##"<wangsets><wangset name="Shore" type="corner"><wangcolor name="Sand" color="#ffff00"/><wangcolor name="Sea" color="#0000ff"/>
        <wangtile tileid="1" wangid="0,2,0,2,0,1,0,1"/></wangset></wangsets>"##;
    let old = r#"<terraintypes><terrain name="Sand" tile="0"/><terrain name="Sea" tile="2"/></terraintypes><tile id="1" terrain="0,1,0,1"/>"#;
    for contents in [wang, old] {
        let sandbox = with_sheet();
        import(&sandbox, "map.tmx", with_tiles(contents));
        assert!(
            sandbox.read(FILE).contains("(id: 1, colors: [0, 2, 0, 2, 0, 1, 0, 1])"),
            "{}",
            sandbox.read(FILE)
        );
        let map = exported(&sandbox);
        for part in [
            r#"type="corner""#,
            r#"<wangcolor name="Sea""#,
            r#"<wangtile tileid="1" wangid="0,2,0,2,0,1,0,1"/>"#,
        ] {
            assert!(map.contains(part), "{part} is not in {map}");
        }
    }
}

#[test]
fn the_properties_of_a_tile_become_its_component_and_come_back() {
    let sandbox = with_sheet();
    let tile = r#"<tile id="1" type="Swamp"><properties><property name="move-cost" type="int" value="3"/></properties></tile>"#;
    import(&sandbox, "map.tmx", with_tiles(tile));
    let game = levelsmith_runtime::sim::Game::load(
        sandbox.path(SCENE),
        levelsmith_runtime::schema::Registry::standard(),
    )
    .unwrap();
    let fields = [8.0, 24.0]
        .map(|x| game.world().tile_fields([x, -8.0].into(), "Swamp").map(|it| it.to_string()));
    assert_eq!(fields, [None, Some("(move_cost: Some(3))".into())]);
    let map = exported(&sandbox);
    assert!(
        map.contains(r#"<tile id="1" type="Swamp">"#)
            && map.contains(r#"name="move-cost" type="int" value="3""#),
        "{map}"
    );
}

#[test]
fn groups_nest_and_texts_are_drawn_and_both_come_back() {
    let sandbox = with_sheet();
    let text = r##"<objectgroup name="words"><object id="1" name="sign" x="0" y="40" width="80" height="20"><text color="#ff0000" halign="right">Keep out</text></object></objectgroup>"##;
    let groups = format!(
        r#"<group name="outer" opacity="0.5"><group name="inner">{}</group></group>"#,
        csv_layer("ground", "1,2,3")
    );
    import(&sandbox, "map.tmx", tmx(&format!("{TILESET}{groups}{text}")));
    assert_eq!(entities(&sandbox, SCENE)["inner"]["InGroup"]["group"], "outer");
    assert_eq!(row(&sandbox, 1)[0][3], 128);
    assert!(
        render(&sandbox, SCENE, [40, 40, 40, 20], &[])
            .pixels()
            .any(|it| it.0[0] > 200 && it.0[1] < 60 && it.0[3] > 200)
    );
    let map = exported(&sandbox);
    let tags: Vec<_> = map
        .lines()
        .map(str::trim)
        .filter(|it| it.starts_with("<group") || it.starts_with("<layer"))
        .collect();
    assert!(
        tags[0].starts_with(r#"<group name="outer""#) && tags[0].contains(r#"opacity="0.5""#),
        "{map}"
    );
    assert!(tags[1].starts_with(r#"<group name="inner""#) && !tags[2].contains("opacity"), "{map}");
    assert!(
        map.contains(r##"pixelsize="16" color="#ffff0000" halign="right">Keep out</text>"##),
        "{map}"
    );
}

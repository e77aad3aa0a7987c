//! What the tilesets of Tiled say about their tiles.

use super::*;

fn tileset_with(tiles: &str) -> String {
    TILESET.replace("</tileset>", &format!("{tiles}</tileset>"))
}

/// The colours of an animated tile, on a layer and on an object, at each of `ticks`.
fn assert_plays(frames: &[(u32, u32)], expected: &[(&str, [u8; 4])]) {
    let sandbox = with_sheet();
    let frame = |(tile, duration): &(u32, u32)| {
        format!(r#"<frame tileid="{tile}" duration="{duration}"/>"#)
    };
    let frames: String = frames.iter().map(frame).collect();
    let tileset = tileset_with(&format!(r#"<tile id="0"><animation>{frames}</animation></tile>"#));
    let object = r#"<objectgroup><object id="1" gid="1" x="0" y="-100"/></objectgroup>"#;
    import(&sandbox, "map.tmx", tmx(&format!("{tileset}{}{object}", csv_layer("A", "1,0,0"))));
    for (ticks, color) in expected {
        for (y, only) in [(0, &["--only", "tiles"][..]), (-116, &[])] {
            let picture =
                render(&sandbox, SCENE, [0, y, 16, 16], &[&["--ticks", ticks], only].concat());
            assert_eq!(picture.get_pixel(8, 8).0, *color, "at tick {ticks}, {only:?}");
        }
    }
}

#[test]
fn a_frame_with_no_duration_stays() {
    assert_plays(&[(0, 100), (1, 100), (2, 0)], &[("9", GREEN), ("14", BLUE), ("100", BLUE)]);
    assert_plays(&[(0, 100), (1, 0), (2, 100)], &[("14", GREEN)]);
    assert_plays(&[(1, 0), (2, 100)], &[("3", GREEN)]);
}

#[test]
fn frames_keep_durations_that_are_no_multiples_of_each_other() {
    assert_plays(&[(0, 200), (1, 280)], &[("27", GREEN), ("30", RED)]);
}

#[test]
fn tiles_keep_their_pictures_when_their_sheet_has_changed_width() {
    let sandbox = Sandbox::new();
    let color =
        |x, y| Rgba([[RED, GREEN, WHITE], [BLUE, RED, WHITE]][y as usize / 16][x as usize / 16]);
    RgbaImage::from_fn(48, 32, color).save(sandbox.path("sheet.png")).unwrap();
    for (width, cells, colors) in
        [(32, "2,3,4", [GREEN, BLUE, RED]), (64, "3,4,5", [WHITE, CLEAR, BLUE])]
    {
        let tileset = TILESET.replace("<image", &format!(r#"<image width="{width}""#));
        let messages =
            import(&sandbox, "map.tmx", tmx(&format!("{tileset}{}", csv_layer("A", cells))));
        assert!(messages.contains(&format!("has 3 columns, and had {}", width / 16)), "{messages}");
        assert_eq!(row(&sandbox, 3), colors);
    }
}

#[test]
fn a_shape_that_is_meant_for_something_else_is_no_wall() {
    let sandbox = with_sheet();
    let property = |name, value| {
        format!(r#"><properties><property name="{name}" type="bool" value="{value}"/></properties"#)
    };
    for (shape, name, is_wall) in [
        (r#"type="Ladder""#.to_owned(), "`Ladder`", false),
        (r#"name="water_top""#.to_owned(), "`water_top`", false),
        (property("isSensor", true), "`isSensor`", false),
        (property("solid", false), "`solid`", false),
        (r#"type="Slope""#.to_owned(), "`Slope`", true),
    ] {
        let shape = format!(r#"<object width="16" height="16" {shape}></object>"#);
        let tileset =
            tileset_with(&format!(r#"<tile id="0"><objectgroup>{shape}</objectgroup></tile>"#));
        let objects = r#"<objectgroup><object id="1" type="Player" x="8" y="8"/><object id="2" gid="1" y="99"/></objectgroup>"#;
        let messages = import(
            &sandbox,
            "map.tmx",
            tmx(&format!("{tileset}{}{objects}", csv_layer("A", "0,0,1"))),
        );
        assert!(messages.contains(name), "{messages}");
        assert_eq!(walk(&sandbox, SCENE, "Player-1", [1, 0], 60)[0] < 32.0, is_wall, "{shape}");
        assert_eq!(
            entities(&sandbox, SCENE)["object-2"]["Collider"].is_object(),
            is_wall,
            "{shape}"
        );
    }
}

#[test]
fn a_shape_that_says_nothing_of_itself_goes_by_its_tiles_class() {
    let sandbox = with_sheet();
    for (tile, shape, is_wall) in
        [("Ladder", "", false), ("Ladder", "Top", true), ("Rock", "", true)]
    {
        let shape = format!(r#"<object type="{shape}" width="16" height="16"/>"#);
        let tileset = tileset_with(&format!(
            r#"<tile id="0" type="{tile}"><objectgroup>{shape}</objectgroup></tile>"#
        ));
        let player = r#"<objectgroup><object id="1" type="Player" x="8" y="8"/></objectgroup>"#;
        let messages = import(
            &sandbox,
            "map.tmx",
            tmx(&format!("{tileset}{}{player}", csv_layer("A", "0,0,1"))),
        );
        assert_eq!(
            messages.contains("are not solid, and are left out: `Ladder`"),
            !is_wall,
            "{messages}"
        );
        assert_eq!(walk(&sandbox, SCENE, "Player-1", [1, 0], 60)[0] < 32.0, is_wall, "{tile}");
    }
}

#[test]
fn the_offset_of_a_tile_that_fits_its_cell_is_scaled_with_it() {
    let sandbox = with_sheet();
    let tileset = tileset_with(r#"<tileoffset x="8" y="4"/>"#)
        .replace("<tileset", r#"<tileset tilerendersize="grid""#);
    sandbox.write("set.tsx", tileset);
    let map =
        tmx(&format!(r#"<tileset firstgid="1" source="set.tsx"/>{}"#, csv_layer("A", "1,0,0")));
    for side in [8, 32] {
        sandbox.write(&format!("m{side}.tmx"), map.replace("16", &side.to_string()));
    }
    import(&sandbox, "all.world", r#"{"maps": [{"fileName": "m8.tmx"}, {"fileName": "m32.tmx"}]}"#);
    for (side, corner) in [(8, (4, 2)), (32, (16, 8))] {
        let picture = tiles(&sandbox, &format!("out/scenes/m{side}.scene.ron"), [0, 0, 64, 64]);
        let first = picture.enumerate_pixels().find(|(.., pixel)| pixel[3] > 0);
        assert_eq!(first.map(|(x, y, _)| (x, y)), Some(corner));
    }
}

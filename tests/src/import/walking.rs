//! An imported level can be walked in at once.

use super::*;

/// A corridor one cell high, in cells 1 to 3 of the middle row, with walls all round it.
fn corridor(cell: u32, walls: &str, more: &str) -> String {
    let head = format!(r#"<map width="6" height="3" tilewidth="{cell}" tileheight="{cell}">"#);
    format!(
        "{head}{TILESET}{}{more}</map>",
        csv_layer(walls, "1,1,1,1,1,1, 1,0,0,0,1,1, 1,1,1,1,1,1")
    )
}

#[test]
fn a_player_of_a_fitting_size_stands_on_a_free_spot() {
    let sandbox = with_sheet();
    for cell in [8, 16, 128] {
        import(&sandbox, "map.tmx", corridor(cell, "Walls", ""));
        // Its body is three quarters of a cell.
        for (way, end) in [(1, 3.625), (-1, 1.375)] {
            let [x, y] = walk(&sandbox, SCENE, "player", [way, 0], 30)
                .map(|pixels| pixels / f64::from(cell));
            assert!((x - end).abs() < 0.02 && y == -1.5, "at {x}, {y} in cells of {cell}");
        }
    }
}

#[test]
fn a_named_player_inside_a_wall_is_moved_out() {
    let sandbox = with_sheet();
    let start = r#"<objectgroup><object id="1" type="Location" name="player-start" x="17" y="24"/><object id="2" type="Zombie" x="500"/></objectgroup>"#;
    assert!(
        import(&sandbox, "map.tmx", corridor(16, "Walls", start))
            .contains("`player-start-1` was inside something solid")
    );
    let all = entities(&sandbox, SCENE);
    assert_near(&all["player-start-1"]["Transform"]["position"], [23.0, -24.0]);
    assert!(all["Zombie-2"]["Enemy"].is_object() && all.get("player").is_none());
}

#[test]
fn collision_shapes_and_solid_objects_stop_the_player() {
    let sandbox = with_sheet();
    let shape = r#"<tile id="0"><objectgroup><object x="10" y="0" width="6" height="16"/></objectgroup></tile></tileset>"#;
    let tileset = TILESET.replace("</tileset>", shape);
    let objects =
        |name: &str, object: &str| format!(r#"<objectgroup name="{name}">{object}</objectgroup>"#);
    let player = objects("", r#"<object id="1" type="Player" x="0" y="8"/>"#);
    for (obstacle, edge) in [
        (csv_layer("A", "0,0,1"), 42.0),
        (csv_layer("A", "0,0,2147483649"), 32.0),
        (objects("A", r#"<object gid="1" x="32" y="16" width="32" height="16"/>"#), 52.0),
        (objects("Collision", r#"<object x="30" y="-20" width="5" height="60"/>"#), 30.0),
        (
            objects(
                "A",
                r#"<object type="Wall" x="30.5" y="-20"><polyline points="0,0 0,60 9,60"/></object>"#,
            ),
            30.0,
        ),
    ] {
        import(&sandbox, "map.tmx", tmx(&format!("{tileset}{player}{obstacle}")));
        let [x, _] = walk(&sandbox, SCENE, "Player-1", [1, 0], 40);
        assert!((x + 6.0 - edge).abs() < 0.1, "stopped at {x} by {obstacle}");
    }
}

#[test]
fn a_mapping_overrules_the_guess_and_is_kept_for_the_next_import() {
    let sandbox = with_sheet();
    let map = corridor(
        16,
        "Hedges",
        r#"<objectgroup><object id="1" type="Gardener" x="24" y="24"/><object id="2" type="Ghost" x="40" y="24"/></objectgroup>"#,
    );
    sandbox.write("map.tmx", &map);
    sandbox.write("mine.ron", include_str!("../../frozen/v1/import.mapping.ron"));
    sandbox.run(&["import", "map.tmx", "-o", "out", "--mapping", "mine.ron"]).exits(0);
    import(&sandbox, "map.tmx", &map);
    assert!((walk(&sandbox, SCENE, "Gardener-1", [1, 0], 60)[0] - 58.0).abs() < 0.1);
    assert!(entities(&sandbox, SCENE)["Ghost-2"].get("Enemy").is_none());
    sandbox.write("mine.ron", "Mapping(\n  player: [])");
    sandbox
        .run(&["import", "map.tmx", "-o", "other", "--mapping", "mine.ron"])
        .exits(1)
        .says("mine.ron:2:3");
}

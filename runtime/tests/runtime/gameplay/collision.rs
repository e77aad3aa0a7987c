//! Movement against walls.

use levelsmith_runtime::gameplay::CameraView;
use levelsmith_runtime::sim::Figure;
use proptest::prelude::*;

use super::*;

fn after_walking(walls: &str, (x, y): (f32, f32), ticks: u64) -> Vec2 {
    let mut game = game(&[player((0, 0), ""), walls.to_owned()]);
    run(&mut game, ticks, &walking(x, y));
    position(&game, "hero")
}

fn turned(id: &str, (x, y): (f32, f32), rotation: f32, collider: &str) -> String {
    let transform = format!("(position: ({x:?}, {y:?}), rotation: {rotation:?})");
    format!(r#""{id}": (components: {{"Transform": {transform}, "Collider": ({collider})}}),"#)
}

#[test]
fn a_wall_stops_a_player_at_its_face_and_the_player_slides_over_seams() {
    let bricks = (-2..20).map(|row| wall(&format!("brick{row}"), (40, row * 16), (16, 16)));
    let bricks: String = bricks.collect();
    assert_near(after_walking(&bricks, (1.0, 0.0), 60), (24.0, 0.0));
    assert_near(after_walking(&bricks, (0.6, 0.8), 120), (24.0, 192.0));
}

#[test]
fn a_body_fits_a_corridor_of_its_own_width() {
    let sides = wall("upper", (60, 16), (64, 16)) + &wall("lower", (60, -16), (64, 16));
    assert_near(after_walking(&sides, (1.0, 0.0), 60), (120.0, 0.0));
}

#[test]
fn a_walk_slips_past_a_corner_that_less_than_half_of_the_body_meets() {
    // The body reaches 8 from its middle, and the doorway is 32 wide.
    let doorway =
        |y: i32| wall("upper", (40, y + 66), (16, 100)) + &wall("lower", (40, y - 66), (16, 100));
    for (middle, end) in
        [(9, (119.0, 1.0)), (15, (113.0, 7.0)), (-13, (115.0, -5.0)), (17, (24.0, 0.0))]
    {
        assert_near(after_walking(&doorway(middle), (1.0, 0.0), 60), end);
    }
    let falling = at("box", (0, 0), r#""Collider": (), "Velocity": (linear: (120, 0))"#);
    let mut game = game(&[falling, doorway(9)]);
    idle(&mut game, 60);
    assert_near(position(&game, "box"), (24.0, 0.0));
}

#[test]
fn a_static_collider_turns_scales_and_has_an_offset() {
    // Its centre is at (100, 0) + 2 * (0, 10) turned a quarter, and it is 2 * 4 thick.
    let wall = r#""wall": (components: {"Collider": (size: (50, 4), offset: (0, 10)),
        "Transform": (position: (100, 0), rotation: 1.5707964, scale: 2)}),"#;
    assert_near(after_walking(wall, (1.0, 0.0), 60), (68.0, 0.0));
}

#[test]
fn circles_and_hollow_polygons_collide_as_drawn() {
    let disc = at("disc", (50, 0), r#""Collider": (shape: Circle, size: (20, 20))"#);
    assert_near(after_walking(&disc, (1.0, 0.0), 60), (32.0, 0.0));
    let points = "[(0, 30), (50, 30), (50, -30), (0, -30), (0, -20), (40, -20), (40, 20), (0, 20)]";
    let cup = at("cup", (30, 0), &format!(r#""Collider": (shape: Polygon, points: {points})"#));
    assert_near(after_walking(&cup, (1.0, 0.0), 60), (62.0, 0.0));
}

#[test]
fn a_slope_turns_a_walk_along_itself() {
    let slope = turned("slope", (60.0, 0.0), std::f32::consts::FRAC_PI_4, "size: (900, 2)");
    let (early, late) =
        (after_walking(&slope, (1.0, 0.0), 60), after_walking(&slope, (1.0, 0.0), 90));
    assert_near(late - early, (30.0, 30.0));
}

#[test]
fn a_moving_collider_stays_upright_and_the_overlay_shows_that() {
    let mut game = game(&[player((0, 0), ""), wall("wall", (40, 0), (16, 99))]);
    tweak(&mut game, "hero.Transform.rotation", "0.7");
    run(&mut game, 60, &walking(1.0, 0.0));
    let (world, collider) = (game.world(), game.level().registry().find("Collider").unwrap());
    let Figure::Polygon(corners) = &collider.guides(world, world.player().unwrap())[0].figure
    else {
        panic!("a box is drawn as a polygon");
    };
    assert_near(corners[0], (16.0, 8.0));
    assert_near(corners[2], (32.0, -8.0));
}

#[test]
fn bodies_block_each_other() {
    let other = at("other", (40, 0), r#""Collider": (), "Input": ()"#);
    assert_near(after_walking(&other, (1.0, 0.0), 60), (24.0, 0.0));
}

#[test]
fn solid_tiles_stop_a_player() {
    let tiles = at(
        "tiles",
        (0, 8),
        r#""TileLayer": (tilesets: ["dungeon"], cells: {"0,0": ["16 16 16 0"]})"#,
    );
    assert_near(after_walking(&tiles, (1.0, 0.0), 60), (40.0, 0.0));
}

#[test]
fn a_wall_that_is_moved_during_play_collides_in_its_new_place() {
    let mut game = game(&[player((0, 0), ""), wall("wall", (40, 0), (16, 99))]);
    run(&mut game, 30, &walking(1.0, 0.0));
    tweak(&mut game, "wall.Transform.position", "(70, 0)");
    run(&mut game, 30, &walking(1.0, 0.0));
    assert_near(position(&game, "hero"), (54.0, 0.0));
}

#[test]
fn the_camera_starts_on_the_player_and_catches_up() {
    let mut game = game(&[player((30, 40), "")]);
    let center = |game: &Game| game.world().resource::<CameraView>().center.unwrap();
    assert_near(center(&game), (30.0, 40.0));
    run(&mut game, 30, &walking(1.0, 0.0));
    run(&mut game, 90, &Input::default());
    assert_near(center(&game), (90.0, 40.0));
}

#[test]
fn a_camera_that_stays_inside_stops_at_the_outer_walls() {
    let corners = wall("low", (0, 0), (20, 20)) + &wall("high", (500, 80), (20, 20));
    let mut game = game(&[player((40, 20), r#""Camera": (stays_inside: true)"#), corners]);
    idle(&mut game, 1);
    // The level is 520 by 100: wider than the picture, and less tall.
    let center = game.world().resource::<CameraView>().center_for(Vec2::new(300.0, 200.0));
    assert_near(center.unwrap(), (140.0, 40.0));
}

proptest! {
    #![proptest_config(seeded(48))]

    /// In a room of three or more thin walls at any angle, with a body of either shape.
    #[test]
    fn nothing_tunnels_out_of_a_room_or_sticks_in_its_corners(
        (sides, turn, is_round) in (3_u8..7, 0_f32..6.3, any::<bool>()),
        speed in prop_oneof![Just(120), 500..200_000],
        headings in prop::collection::vec(0_f32..6.3, 1..6),
    ) {
        let normal = |side: u8| turn + std::f32::consts::TAU * f32::from(side) / f32::from(sides);
        let wall = |side| {
            turned(&format!("wall{side}"), (Vec2::from_angle(normal(side)) * 40.0).into(), normal(side), "size: (1, 300)")
        };
        let hero = player((0, 0), &format!(r#""Movement": (speed: {speed})"#));
        let mut game = game(&[hero, (0..sides).map(wall).collect()]);
        tweak(&mut game, "hero.Collider.shape", if is_round { "Circle" } else { "Box" });
        for way in headings.into_iter().map(Vec2::from_angle) {
            run(&mut game, 50, &walking(way.x, way.y));
            let here = position(&game, "hero");
            prop_assert!((0..sides).all(|side| here.dot(Vec2::from_angle(normal(side))) < 31.6), "{here}");
        }
        let back = -position(&game, "hero").normalize();
        let before = position(&game, "hero");
        tweak(&mut game, "hero.Movement.speed", "60");
        run(&mut game, 5, &walking(back.x, back.y));
        assert_near(position(&game, "hero") - before, (back * 5.0).into());
    }
}

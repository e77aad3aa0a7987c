use image::RgbaImage;

use crate::support::{Sandbox, scene};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const CLEAR: [u8; 4] = [0; 4];

/// Renders from (-10, -10) to (10, 10), with a texture `pair` that is red, then blue.
fn render(entities: &str) -> RgbaImage {
    let sandbox = Sandbox::new();
    sandbox.write("a.scene.ron", scene(entities));
    RgbaImage::from_raw(2, 1, [RED, BLUE].concat())
        .unwrap()
        .save(sandbox.path("pair.png"))
        .unwrap();
    sandbox.run(&["render", "a.scene.ron", "-o", "a.png", "--region=-10,-10,20,20"]).exits(0);
    image::open(sandbox.path("a.png")).unwrap().into_rgba8()
}

/// The pixel whose lower left corner is the world point (x, y).
fn at(picture: &RgbaImage, x: i32, y: i32) -> [u8; 4] {
    picture.get_pixel((x + 10) as u32, (9 - y) as u32).0
}

fn sprite(id: &str, transform: &str, sprite: &str, more: &str) -> String {
    format!(
        r#""{id}": (components: {{"Transform": ({transform}), "Sprite": ({sprite}), {more}}}),"#
    )
}

#[test]
fn a_rectangle_is_centred_with_y_up_on_a_transparent_ground() {
    let picture =
        render(&sprite("a", "position: (4, 5)", "render_size: (4, 2), tint: (1, 0, 0, 1)", ""));
    assert_eq!(picture.dimensions(), (20, 20));
    for (x, y) in (-10..10).flat_map(|x| (-10..10).map(move |y| (x, y))) {
        let inside = (2..6).contains(&x) && (4..6).contains(&y);
        assert_eq!(at(&picture, x, y), if inside { RED } else { CLEAR }, "at {x}, {y}");
    }
}

#[test]
fn z_position_orders_sprites_and_ties_go_by_scene_order() {
    let square = |id, tint, z| {
        sprite(id, "", &format!("render_size: (4, 4), tint: {tint}, z_position: {z}"), "")
    };
    assert_eq!(
        at(&render(&(square("b", "(1, 0, 0, 1)", 2) + &square("a", "(0, 0, 1, 1)", 1))), 0, 0),
        RED
    );
    assert_eq!(
        at(&render(&(square("b", "(1, 0, 0, 1)", 1) + &square("a", "(0, 0, 1, 1)", 1))), 0, 0),
        BLUE
    );
}

#[test]
fn alpha_is_opacity_times_the_tints() {
    let picture =
        render(&sprite("a", "", "render_size: (4, 4), tint: (1, 0, 0, 0.5), opacity: 0.5", ""));
    assert_eq!(at(&picture, 0, 0), [255, 0, 0, 64]);
}

#[test]
fn a_sprite_is_mirrored_first_and_then_turned() {
    let stretched = r#"texture_name: "pair", render_size: (8, 4)"#;
    let plain = render(&sprite("a", "", stretched, ""));
    assert_eq!([at(&plain, -1, 0), at(&plain, 0, 0)], [RED, BLUE]);
    for mirror in [r#""Facing": (facing: Left)"#, r#""Velocity": (linear: (-1, 0))"#] {
        let turned = render(&sprite("a", "rotation: 1.5707964", stretched, mirror));
        assert_eq!([at(&turned, 0, 2), at(&turned, 0, -2)], [RED, BLUE], "{mirror}");
    }
}

#[test]
fn a_texture_repeats_at_its_own_size() {
    let picture =
        render(&sprite("a", "", r#"texture_name: "pair", render_size: (4, 2), fill: Repeat"#, ""));
    assert_eq!([-2, -1, 0, 1].map(|x| at(&picture, x, 0)), [RED, BLUE, RED, BLUE]);
}

#[test]
fn a_missing_texture_is_visible() {
    assert_eq!(
        at(&render(&sprite("a", "", r#"texture_name: "gone""#, "")), -4, 4),
        [255, 0, 255, 255]
    );
}

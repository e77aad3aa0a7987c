//! The generated scenes, laid out as the editor writes them.

use levelsmith_runtime::Vec2;

pub const WALL_SIZE: f32 = 32.0;
pub const TICKS_BETWEEN_SHOTS: usize = 12;
pub const SHOT_SPEED: f32 = 400.0;
pub const SHOT_RANGE: f32 = 680.0;

/// The room that each entity has. 100,000 of them then cover a layer of 1024 tiles a side.
const SPACING: f32 = 52.0;

/// The places of a square that grows from its top left, so a small scene is a corner of a large one.
fn square(index: usize) -> Vec2 {
    let side = index.isqrt();
    let along = index - side * side;
    let (column, row) = if along < side { (side, along) } else { (along - side, side) };
    Vec2::new(column as f32 + 0.5, -(row as f32) - 0.5)
}

pub fn wall_place(index: usize) -> Vec2 {
    square(index) * SPACING
}

/// A turret, and the wall that stands near it.
pub struct Emplacement {
    pub turret: Vec2,
    pub aim: Vec2,
    pub wall: Vec2,
}

pub fn emplacement(index: usize) -> Emplacement {
    const GOLDEN_ANGLE: f32 = 2.399_963;
    let turret = square(index) * 200.0;
    Emplacement { turret, aim: Vec2::from_angle(index as f32 * GOLDEN_ANGLE), wall: turret + 100.0 }
}

fn scene(entities: impl Iterator<Item = String>) -> String {
    let entities: String = entities.collect();
    format!(
        "Scene(\n    version: 1,\n    name: \"Speed\",\n    entities: {{\n{entities}    }},\n)\n"
    )
}

fn entity(id: &str, components: &[&str]) -> String {
    let lines: String =
        components.iter().map(|line| format!("                {line},\n")).collect();
    format!("        \"{id}\": (\n            components: {{\n{lines}            }},\n        ),\n")
}

fn transform(Vec2 { x, y }: Vec2) -> String {
    format!(r#""Transform": (position: ({x:?}, {y:?}))"#)
}

fn wall(index: usize, at: Vec2) -> String {
    let size = format!("({WALL_SIZE:?}, {WALL_SIZE:?})");
    let sprite = format!(r#""Sprite": (texture_name: "wall", render_size: {size}, fill: Repeat)"#);
    let collider = format!(r#""Collider": (size: {size})"#);
    entity(&format!("wall-{index}"), &[&transform(at), &sprite, &collider])
}

/// Two entities: a turret, and the gun that it holds.
fn turret(index: usize, at: Vec2, Vec2 { x, y }: Vec2) -> String {
    let input = format!(r#""Input": (aim_direction: ({x:?}, {y:?}), is_shooting: true)"#);
    let owner = format!(r#""Owner": (owner: "turret-{index}", offset: (0.0, 0.0))"#);
    let seconds = TICKS_BETWEEN_SHOTS as f32 / 60.0;
    let shots = format!("projectile_speed: {SHOT_SPEED:?}, range: {SHOT_RANGE:?}");
    let weapon = format!(
        r#""Weapon": (cool_down_interval: {seconds:?}, {shots}, projectile_size: 0.0, muzzle: 0.0)"#
    );
    let sprite = |name: &str| format!(r#""Sprite": (texture_name: "{name}")"#);
    let gun = [r#""Transform": ()"#, r#""Facing": ()"#, &sprite("handgun"), &owner, &weapon];
    entity(&format!("turret-{index}"), &[&transform(at), &sprite("turret"), &input])
        + &entity(&format!("gun-{index}"), &gun)
}

pub fn walls(count: usize) -> String {
    scene((0..count).map(|index| wall(index, wall_place(index))))
}

/// `count` turrets, and as many walls.
pub fn turrets(count: usize) -> String {
    scene((0..count).map(|index| {
        let place = emplacement(index);
        turret(index, place.turret, place.aim) + &wall(index, place.wall)
    }))
}

/// In the middle of the first thousand entities of [`mixed`].
pub const MIDDLE_WALL: usize = 272;

/// `count` entities over a layer of `side` by `side` tiles. Of each twenty, one is a turret, one its
/// gun, one a marker with no sprite, five are props of several textures, and twelve are walls.
pub fn mixed(count: usize, side: usize) -> String {
    const PROPS: [&str; 5] = ["crate", "barrel", "chest", "pillar", "bones"];
    let entities = (0..count).map(|index| {
        let at = wall_place(index);
        match index % 20 {
            0 => turret(index, at, emplacement(index).aim),
            1 => String::new(),
            2 => entity(&format!("marker-{index}"), &[&transform(at)]),
            kind @ 3..8 => {
                let sprite = format!(r#""Sprite": (texture_name: "{}")"#, PROPS[kind - 3]);
                entity(&format!("prop-{index}"), &[&transform(at), &sprite])
            }
            _ => wall(index, at),
        }
    });
    scene(std::iter::once(floor(side)).chain(entities))
}

fn floor(side: usize) -> String {
    const CHUNK: usize = 32;
    let indent = " ".repeat(20);
    let chunk = |left: usize, top: usize| {
        let row = |row: usize| {
            let tile =
                |column: usize| (16 + (column * 7 + row * 13 + column * row) % 8).to_string();
            let tiles: Vec<_> = (left..left + CHUNK).map(tile).collect();
            format!("{indent}    \"{}\",\n", tiles.join(" "))
        };
        let rows: String = (top..top + CHUNK).map(row).collect();
        format!("{indent}\"{left},{top}\": [\n{rows}{indent}],\n")
    };
    let starts = || (0..side).step_by(CHUNK);
    let chunks: String =
        starts().flat_map(|top| starts().map(move |left| chunk(left, top))).collect();
    let end = &indent[4..];
    entity(
        "floor",
        &[&format!("\"TileLayer\": (tilesets: [\"dungeon\"], cells: {{\n{chunks}{end}}})")],
    )
}

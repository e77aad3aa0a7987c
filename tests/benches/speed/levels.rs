//! The generated scenes, laid out as the editor writes them.

use levelsmith_runtime::Vec2;

pub const WALL_SIZE: f32 = 32.0;
pub const TICKS_BETWEEN_SHOTS: usize = 12;
const SHOT_SPEED: f32 = 400.0;
const SHOT_RANGE: f32 = 680.0;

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

fn aim(index: usize) -> Vec2 {
    const GOLDEN_ANGLE: f32 = 2.399_963;
    Vec2::from_angle(index as f32 * GOLDEN_ANGLE)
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

/// A box with a place, a size, a colour and health.
pub struct Crate {
    pub name: String,
    pub at: Vec2,
    pub side: f32,
    pub health: u8,
}

pub fn crate_list(count: usize) -> impl Iterator<Item = Crate> {
    let mut random = fastrand::Rng::with_seed(count as u64);
    (0..count).map(move |index| Crate {
        name: format!("crate-{index:06x}"),
        at: Vec2::new((index % 400) as f32, (index / 400) as f32) * 24.0,
        side: random.u8(8..=20).into(),
        health: random.u8(1..=99),
    })
}

pub fn crates(count: usize) -> String {
    scene(crate_list(count).map(|Crate { name, at, side, health }| {
        let sprite = format!(r#""Sprite": (render_size: Some(({side:?}, {side:?})), tint: (0.5, 0.25, 0.0, 1.0), z_position: 1.0)"#);
        entity(&name, &[&transform(at), &sprite, &format!(r#""Health": (current: {health}.0)"#)])
    }))
}

pub fn lanes(count: usize) -> impl Iterator<Item = Vec2> {
    (0..count).map(|index| Vec2::new((index % 25) as f32 * 500.0, (index / 25) as f32 * 60.0))
}

/// In each lane a turret, its gun, and a wall that its shots reach just before their range ends.
pub fn turrets(count: usize) -> String {
    scene(lanes(count).enumerate().map(|(index, at)| {
        let owner = format!(r#""Owner": (owner: "t{index}", offset: (20.0, -5.0))"#);
        entity(
            &format!("t{index}"),
            &[&transform(at), r#""Input": (aim_direction: (1.0, 0.0), is_shooting: true)"#],
        ) + &entity(
            &format!("g{index}"),
            &[r#""Transform": ()"#, r#""Facing": ()"#, &owner, r#""Weapon": ()"#],
        ) + &entity(
            &format!("w{index}"),
            &[&transform(at + Vec2::X * 410.0), r#""Collider": (size: (16, 48))"#],
        )
    }))
}

/// The chasers, on a grid round the player, and the pillars between every few of them.
pub fn yard(count: usize) -> [Vec<Vec2>; 2] {
    let side = count.isqrt() as i32 + 1;
    let chaser = |index: i32| {
        Vec2::new((index % side - side / 2) as f32, (index / side - side / 2) as f32) * 40.0 + 20.0
    };
    let steps = || (-side).div_euclid(6)..=side / 6;
    let pillars = steps().flat_map(|x| steps().map(move |y| Vec2::new(x as f32, y as f32) * 120.0));
    [(0..count as i32).map(chaser).collect(), pillars.filter(|at| *at != Vec2::ZERO).collect()]
}

pub fn crowd(count: usize) -> String {
    const CHASER: &str = r#""Input": (), "Facing": (), "Collider": (size: (14, 14)), "Movement": (speed: 60), "Enemy": (hearing: 100000)"#;
    let [chasers, pillars] = yard(count);
    let hero = entity("hero", &[r#""Transform": (), "Player": (), "Input": (), "Collider": ()"#]);
    let pillars = pillars
        .into_iter()
        .enumerate()
        .map(|(index, at)| entity(&format!("p{index}"), &[&transform(at), r#""Collider": ()"#]));
    let chasers = chasers
        .into_iter()
        .enumerate()
        .map(|(index, at)| entity(&format!("c{index}"), &[&transform(at), CHASER]));
    scene(std::iter::once(hero).chain(pillars).chain(chasers))
}

/// Slimes on one spot. With `is_shut_in`, walls stand round the player.
pub fn pile(count: usize, is_shut_in: bool) -> String {
    let hero = r#""hero": (prefab: "knight", components: {"Unarmed": (), "Health": (max: 1e9)}),"#;
    let slime = |index: usize| {
        format!(r#""s{index}": (prefab: "slime", components: {{{}}}),"#, transform(Vec2::X * 200.0))
    };
    let wall = |(index, way): (usize, Vec2)| {
        let Vec2 { x, y } = way.perp().abs() * 62.0 + 8.0;
        entity(
            &format!("w{index}"),
            &[&transform(way * 30.0), &format!(r#""Collider": (size: ({x}, {y}))"#)],
        )
    };
    let walls = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
        .into_iter()
        .filter(|_| is_shut_in)
        .enumerate()
        .map(wall);
    scene(std::iter::once(hero.to_owned()).chain(walls).chain((0..count).map(slime)))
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
            0 => turret(index, at, aim(index)),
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

//! Levels that the bot has not seen: drawn as text, or made at random.

use std::fmt::Write;

use levelsmith_runtime::basics::noise;

const CELL: usize = 16;

/// The entities of a level whose cells are the letters of `map`.
///
/// `#` is a wall, `@` the hero with `weapon`, `>` the exit and `]` one that is closed. `d` is a door,
/// `L` a locked one and `k` a key. The plate `1` opens the gates `A` and so on up to `4` and `D`,
/// and `0` opens the closed exit. `G` is a gate that opens when each `S` slime, `N` nest and `K`
/// skeleton is beaten. `s` is any other slime, `t` a turret, `c` a crate, `^` spikes, `h` a potion and
/// `w` the weapon on the floor.
pub fn entities(map: &str, weapon: &str) -> String {
    let mut cells = Vec::new();
    for (row, line) in map.trim().lines().enumerate() {
        for (column, letter) in line.trim().chars().enumerate() {
            cells.push((
                letter,
                format!("{letter}-{column}-{row}").replace('#', "wall"),
                column,
                row,
            ));
        }
    }
    let ids = |letters: &str| {
        let found = cells.iter().filter(|(letter, ..)| letters.contains(*letter));
        format!("{:?}", found.map(|(_, id, ..)| id).collect::<Vec<_>>())
    };
    let mut text = String::new();
    for (letter, id, column, row) in &cells {
        let slab = r#""Collider": (size: (16, 16))"#;
        let opening = |letters: &str| format!(r#""Trigger": (activates: {})"#, ids(letters));
        let (prefab, more) = match letter {
            '#' => ("pillar", slab.into()),
            '@' => ("knight", r#""Collider": (size: (12, 14)), "Unarmed": ()"#.into()),
            '>' => ("exit", String::new()),
            ']' => ("exit", r#""Exit": (open: false)"#.into()),
            'd' => ("door", slab.into()),
            'L' => ("locked_door", slab.into()),
            'A'..='D' | 'G' => ("gate", slab.into()),
            '0' => ("plate", opening("]")),
            '1'..='4' => ("plate", opening(&char::from(*letter as u8 - b'1' + b'A').to_string())),
            'N' => ("spawner", r#""Spawner": (waves: [(count: 2), (count: 1)])"#.into()),
            's' | 'S' => ("slime", r#""Enemy": (hearing: 32)"#.into()),
            'k' => ("key", String::new()),
            'K' => ("skeleton", String::new()),
            't' => ("turret", slab.into()),
            'c' => ("crate", String::new()),
            '^' => ("spikes", String::new()),
            'h' => ("health_potion", String::new()),
            'w' => (weapon, String::new()),
            _ => continue,
        };
        let id = if *letter == '@' { "hero" } else { id };
        let place = format!("(position: ({}, -{}))", column * CELL + 8, row * CELL + 8);
        let components = format!(r#"{{"Transform": {place}, {more}}}"#);
        writeln!(text, r#""{id}": (prefab: "{prefab}", components: {components}),"#).unwrap();
    }
    if !map.contains('w') && !weapon.is_empty() {
        writeln!(text, r#""gun": (prefab: "{weapon}", components: {{"Owner": (owner: "hero")}}),"#)
            .unwrap();
    }
    if map.contains('G') {
        let encounter = format!("(foes: {}, activates: {})", ids("SNK"), ids("G"));
        writeln!(text, r#""fight": (components: {{"Encounter": {encounter}}}),"#).unwrap();
    }
    text
}

/// A map of rooms in a winding row, each with a barrier that opens from what lies before it.
pub fn random_map(seed: u64) -> String {
    const ROOMS: [(usize, usize); 6] = [(0, 0), (1, 0), (2, 0), (2, 1), (1, 1), (0, 1)];
    const SIDE: usize = 9;
    let mut draws = (seed * 1000..).map(noise);
    let mut below = |limit: usize| (draws.next().unwrap() * limit as f32) as usize;
    let mut grid = vec![vec!['#'; 3 * SIDE + 1]; 2 * SIDE + 1];
    let mut contents: Vec<Vec<char>> = vec![Vec::new(); ROOMS.len()];
    contents[0].push('@');
    contents[ROOMS.len() - 1].push('>');
    let mut plates = ['1', '2', '3', '4', '4'].into_iter().zip(['A', 'B', 'C', 'D', 'D']);
    let mut has_fight = false;
    for (index, pair) in ROOMS.windows(2).enumerate() {
        let earlier = below(index + 1);
        let barrier = match below(6) {
            0 => 'd',
            1 => 'c',
            2 => {
                contents[earlier].push('k');
                'L'
            }
            3 => {
                let (plate, gate) = plates.next().unwrap();
                contents[earlier].push(plate);
                gate
            }
            4 if !std::mem::replace(&mut has_fight, true) => {
                contents[index].extend(['S', ['N', 'K'][below(2)]]);
                'G'
            }
            _ => '.',
        };
        let (column, row) = pair[0].min(pair[1]);
        let start = 2 + below(SIDE - 4);
        // Each cell of a locked door takes a key of its own, so that is one cell wide.
        for along in start..=start + if barrier == 'L' { 0 } else { below(2) } {
            let (x, y) = if pair[0].1 == pair[1].1 { (SIDE, along) } else { (along, SIDE) };
            grid[row * SIDE + y][column * SIDE + x] = barrier;
        }
    }
    for ((column, row), mut things) in ROOMS.into_iter().zip(contents) {
        for y in 1..SIDE {
            grid[row * SIDE + y][column * SIDE + 1..(column + 1) * SIDE].fill('.');
        }
        things.extend((0..3).map(|_| ['#', '#', 'c', '^', 's', 'h', 'h', 't'][below(8)]));
        let mut places: Vec<_> = (0..9).map(|it| (2 + it % 3 * 2, 2 + it / 3 * 2)).collect();
        for thing in things.into_iter().take(9) {
            let (x, y) = places.swap_remove(below(places.len()));
            grid[row * SIDE + y][column * SIDE + x] = thing;
        }
    }
    grid.into_iter().map(|line| String::from_iter(line) + "\n").collect()
}

mod arranging;
mod attaching;
mod conflicts;
mod daily_jobs;
mod editing;
mod exporting;
mod files;
mod handles;
mod inspector;
mod large_files;
#[cfg(unix)]
mod launching;
mod layers;
mod monkey;
mod navigation;
mod overwriting;
mod own_art;
mod own_types;
mod pictures;
mod playing;
mod playtesting;
mod prefabs;
mod project;
mod recovery;
mod refactoring;
mod reloading;
mod rewinding;
mod rooms;
mod rules;
mod sweeping;
mod table;
mod tile_rules;
mod tiles;
mod tilesets;
mod tuning;
mod tweaks_elsewhere;
mod warnings;
mod world;

/// A player with a gun, west of a wall that reaches from (96, -32) to (128, 32).
const RANGE: &str = r#"        "hero": (prefab: "knight", components: {
            "Transform": (position: (-64, 0)),
            "EquippedWeapon": (primary_weapon: "gun"),
        }),
        "gun": (prefab: "handgun", components: {"Owner": (owner: "hero")}),
        "wall": (components: {
            "Transform": (position: (112, 0)),
            "Collider": (size: (32, 64)),
            "Sprite": (render_size: (32, 64)), // plain
        }),"#;

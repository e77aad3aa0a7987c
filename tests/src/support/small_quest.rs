//! A small game for bots to play.

use super::Sandbox;

/// The hero of `yard` takes up a sword and leaves. In `hall` it has to beat `boss` to get out.
const FILES: [(&str, &str); 3] = [
    ("levelsmith.project.ron", r#"Project(version: 1, start_scene: "yard")"#),
    (
        "scenes/yard.scene.ron",
        r#"Scene(version: 1, entities: {
    "hero": (prefab: "knight", components: {"Transform": (), "Unarmed": ()}),
    "blade": (prefab: "sword", components: {"Transform": (position: (40, 0))}),
    "crate": (prefab: "crate", components: {"Transform": (position: (60, 60))}),
    "way": (prefab: "exit", components: {"Transform": (position: (120, 0)), "Exit": (scene: "hall")}),
})
"#,
    ),
    (
        "scenes/hall.scene.ron",
        r#"Scene(version: 1, entities: {
    "hero": (prefab: "knight", components: {"Transform": ()}),
    "gun": (prefab: "handgun", components: {"Owner": (owner: "hero")}),
    "boss": (prefab: "slime", components: {"Transform": (position: (120, 0)), "Health": (max: 60)}),
    "duel": (components: {"Encounter": (foes: ["boss"], activates: ["stairs"])}),
    "stairs": (prefab: "exit", components: {"Transform": (position: (0, 80)), "Exit": (open: false)}),
})
"#,
    ),
];

impl Sandbox {
    pub fn with_a_small_quest() -> Self {
        let sandbox = Self::new();
        FILES.into_iter().for_each(|(name, text)| _ = sandbox.write(name, text));
        sandbox
    }
}

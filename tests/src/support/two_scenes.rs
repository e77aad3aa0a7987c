//! A small project whose files refer to one another in every way that they can.

use std::collections::BTreeMap;

use image::{Rgba, RgbaImage};

use super::Sandbox;

/// The player of `one` reaches the exit within 30 ticks of walking east, and lands in `two`.
const FILES: [(&str, &str); 8] = [
    ("levelsmith.project.ron", r#"Project(version: 1, start_scene: "one")"#),
    (
        "scenes/one.scene.ron",
        r#"Scene(version: 1, entities: {
    "hero": (prefab: "knight", components: {"Transform": (), "Unarmed": ()}),
    // By the road.
    "gate": (prefab: "post", components: {"Transform": (position: (0, 64))}, parts: {"lamp": (components: {"Light": (radius: 55.0)})}),
    "way": (components: {"Transform": (position: (40, 0)), "Exit": (scene: "two", arrive_at: "landing")}),
})
"#,
    ),
    (
        "scenes/two.scene.ron",
        r#"Scene(version: 1, entities: {
    "hero": (prefab: "knight", components: {"Transform": (), "Unarmed": ()}),
    "landing": (components: {"Transform": (position: (500, 300))}),
    "pier": (prefab: "fence", parts: {"end/lamp": (components: {"Light": (radius: 77.0)})}),
    "guard": (components: {"Transform": (position: (500, 340)), "Collider": (), "Health": (max: 40)}),
    "nest": (components: {"Transform": (position: (540, 340)), "Spawner": (waves: [(prefab: "grub", count: 1)], radius: 0)}),
})
"#,
    ),
    (
        "prefabs/post.prefab.ron",
        r#"Prefab(version: 1, entities: {
    "pole": (components: {"Transform": (), "Sprite": (texture_name: "wood")}),
    "lamp": (components: {"Transform": (position: (0, 20)), "Parent": (parent: "pole"), "Light": (radius: 20.0)}),
})
"#,
    ),
    (
        "prefabs/fence.prefab.ron",
        r#"Prefab(version: 1, entities: {
    "rail": (components: {"Transform": ()}),
    "end": (prefab: "post", components: {"Parent": (parent: "rail")}),
})
"#,
    ),
    (
        "prefabs/grub.prefab.ron",
        r#"Prefab(version: 1, entities: {
    "grub": (components: {"Transform": (), "Collider": (), "Health": (max: 30)}),
})
"#,
    ),
    (
        "scenes/one.inputs.ron",
        r#"Inputs(version: 1, scene: "one", ticks: 90, frames: [(tick: 1, move_direction: (1, 0)), (tick: 30)],
    expect: [(at: 90, that: "guard is alive"), (at: 90, that: "pier/end/lamp.Light.radius == 77")],
    tweaks: [(tick: 2, change: Set("gate/lamp.Light.radius=60"))])
"#,
    ),
    ("scenes/one.tuning.ron", "(version: 1, pins: [\"gate/lamp.Light.radius\"])\n"),
];

impl Sandbox {
    pub fn with_two_scenes() -> Self {
        let sandbox = Self::new();
        for (name, text) in FILES {
            sandbox.write(name, text);
        }
        sandbox.write_picture("textures/wood.png", [120, 80, 40, 255]);
        sandbox
    }

    pub fn write_picture(&self, name: &str, color: [u8; 4]) {
        let path = self.write(name, "");
        RgbaImage::from_pixel(8, 8, Rgba(color)).save(path).unwrap();
    }

    /// Every file that is not hidden, with its bytes as text.
    pub fn files(&self) -> BTreeMap<String, String> {
        let root = self.path("");
        let is_shown = |entry: &walkdir::DirEntry| {
            entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
        };
        let mut files = BTreeMap::new();
        for entry in walkdir::WalkDir::new(&root).into_iter().filter_entry(is_shown) {
            let path = entry.unwrap().into_path();
            if path.is_file() {
                let name = path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
                let bytes = std::fs::read(&path).unwrap();
                files.insert(name, bytes.into_iter().map(char::from).collect());
            }
        }
        files
    }
}

/// `files` with `old` replaced by `new`, in their names and in their text.
pub fn replaced(
    files: &BTreeMap<String, String>,
    old: &str,
    new: &str,
) -> BTreeMap<String, String> {
    files.iter().map(|(name, text)| (name.replace(old, new), text.replace(old, new))).collect()
}

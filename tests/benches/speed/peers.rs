//! The same work, in the files of Tiled and Godot.

use std::fs;
use std::path::Path;
use std::process::Command;

use levelsmith_runtime::Vec2;

use crate::Outcome;
use crate::levels::{self, Crate};
use crate::process::{Run, run};

#[derive(Clone, Copy)]
pub struct Peer {
    pub name: &'static str,
    /// The variable that may give its path. Otherwise it is looked for by its name.
    variable: &'static str,
}

pub const TILED: Peer = Peer { name: "Tiled", variable: "TILED" };
pub const GODOT: Peer = Peer { name: "Godot", variable: "GODOT" };

impl Peer {
    pub fn program(self) -> String {
        std::env::var(self.variable).unwrap_or(self.name.to_lowercase())
    }

    /// `None` if it is not installed.
    pub fn version(self) -> Option<String> {
        let mut command = Command::new(self.program());
        let done = command.arg("--version").env("QT_QPA_PLATFORM", "offscreen").output().ok()?;
        Some(String::from_utf8_lossy(&done.stdout).trim().to_owned())
    }
}

pub fn versions() -> String {
    let line = |peer: Peer| {
        format!("{}: {}", peer.name, peer.version().as_deref().unwrap_or("not installed"))
    };
    [TILED, GODOT].map(line).join("\n")
}

/// An object for each crate. What an object has no place for is a property.
pub fn tiled_crates(count: usize) -> String {
    let object = |(Crate { name, at: Vec2 { x, y }, side, health }, id): (Crate, usize)| {
        let properties = [
            ("health", "float", health.to_string()),
            ("tint", "color", "#ff804000".into()),
            ("z", "float", "1".into()),
        ]
        .map(|(name, kind, value)| {
            format!(r#"<property name="{name}" type="{kind}" value="{value}"/>"#)
        })
        .concat();
        format!(
            "<object id=\"{id}\" name=\"{name}\" x=\"{x}\" y=\"{y}\" width=\"{side}\" height=\"{side}\"><properties>{properties}</properties></object>\n"
        )
    };
    let objects: String = levels::crate_list(count).zip(1..).map(object).collect();
    format!(
        r#"<map version="1.8" orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16"><objectgroup id="1" name="crates">{objects}</objectgroup></map>"#
    )
}

/// `script`, with each of `lists` as a constant.
pub fn write_godot_project(folder: &Path, script: &str, lists: &[(&str, Vec<Vec2>)]) -> Outcome {
    let constant = |(name, points): &(&str, Vec<Vec2>)| {
        let points: Vec<_> =
            points.iter().map(|Vec2 { x, y }| format!("Vector2({x}, {y})")).collect();
        format!("\nconst {name} = [{}]\n", points.join(", "))
    };
    fs::write(folder.join("project.godot"), "config_version=5\n")?;
    Ok(fs::write(
        folder.join("main.gd"),
        script.to_owned() + &lists.iter().map(constant).collect::<String>(),
    )?)
}

/// A lone sprite for each crate, with a script for its health.
pub fn write_godot_crates(folder: &Path, count: usize) -> Outcome {
    let node = |Crate { name, at: Vec2 { x, y }, side, health }| {
        format!(
            r#"
[node name="{name}" type="Sprite2D" parent="."]
self_modulate = Color( 0.5, 0.25, 0, 1 )
position = Vector2( {x}, {y} )
scale = Vector2( {side}, {side} )
z_index = 1
script = ExtResource("1")
health = {health}.0
"#
        )
    };
    let head = r#"[gd_scene load_steps=2 format=3]

[ext_resource path="res://crate.gd" type="Script" id="1"]

[node name="Level" type="Node2D"]
"#;
    fs::write(
        folder.join("level.tscn"),
        head.to_owned() + &levels::crate_list(count).map(node).collect::<String>(),
    )?;
    fs::write(folder.join("crate.gd"), "extends Sprite2D\n@export var health := 100.0\n")?;
    write_godot_project(folder, include_str!("crates.gd"), &[])
}

/// Runs the project in `folder` as fast as it goes, and gives the counts that its script printed.
pub fn run_godot(folder: &Path) -> Outcome<(Run, Vec<usize>)> {
    let done =
        run(folder, &[&GODOT.program(), "--headless", "--fixed-fps", "60", "--script", "main.gd"])?;
    let line =
        done.output.lines().find_map(|line| line.strip_prefix("counts ")).unwrap_or_default();
    let counts = line.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
    Ok((done, counts))
}

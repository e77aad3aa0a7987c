//! The same work, in the files of Tiled and Godot.

use std::fs;
use std::path::Path;
use std::process::Command;

use levelsmith_runtime::Vec2;

use crate::Outcome;
use crate::levels::{self, SHOT_RANGE, SHOT_SPEED, TICKS_BETWEEN_SHOTS, WALL_SIZE};
use crate::process::{Run, run};

#[derive(Clone, Copy)]
pub struct Peer {
    pub name: &'static str,
    pub program: &'static str,
}

pub const TILED: Peer = Peer { name: "Tiled", program: "tiled" };
pub const GODOT: Peer = Peer { name: "Godot", program: "godot3-server" };

impl Peer {
    /// `None` if it is not installed.
    pub fn version(self) -> Option<String> {
        let mut command = Command::new(self.program);
        let done = command.arg("--version").env("QT_QPA_PLATFORM", "offscreen").output().ok()?;
        Some(String::from_utf8_lossy(&done.stdout).trim().to_owned())
    }
}

pub fn versions() -> String {
    let line = |peer: Peer| {
        format!("{}: {}", peer.program, peer.version().as_deref().unwrap_or("not installed"))
    };
    [TILED, GODOT].map(line).join("\n")
}

/// An object for each wall. What an object has no place for is a property.
pub fn tiled_walls(count: usize) -> String {
    let object = |index: usize| {
        let (Vec2 { x, y }, id) = (levels::wall_place(index), index + 1);
        format!(
            r#"  <object id="{id}" name="wall-{index}" x="{x}" y="{}" width="{WALL_SIZE}" height="{WALL_SIZE}">
   <properties>
    <property name="fill" value="Repeat"/>
    <property name="solid" type="bool" value="true"/>
    <property name="texture_name" value="wall"/>
   </properties>
  </object>
"#,
            -y
        )
    };
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" width="1024" height="1024" tilewidth="16" tileheight="16">
 <objectgroup id="1" name="walls">
{} </objectgroup>
</map>
"#,
        (0..count).map(object).collect::<String>()
    )
}

fn vector(Vec2 { x, y }: Vec2) -> String {
    format!("Vector2( {x:?}, {:?} )", -y)
}

/// A body with a shape and a sprite, which all walls share the resources of. They go in groups,
/// because Godot looks through all of a node's children for each that it loads.
fn godot_wall(index: usize, at: Vec2) -> String {
    const GROUP: usize = 100;
    let group = format!("group-{}", index / GROUP);
    let opening = format!("[node name=\"{group}\" type=\"Node2D\" parent=\".\"]\n\n");
    format!(
        r#"{}[node name="wall-{index}" type="StaticBody2D" parent="{group}"]
position = {}

[node name="Shape" type="CollisionShape2D" parent="{group}/wall-{index}"]
shape = SubResource( 1 )

[node name="Sprite" type="Sprite" parent="{group}/wall-{index}"]
texture = SubResource( 2 )

"#,
        if index.is_multiple_of(GROUP) { &opening } else { "" },
        vector(at)
    )
}

fn write_godot_project(folder: &Path, nodes: &str, script: &str) -> Outcome {
    let half = WALL_SIZE / 2.0;
    let scene = format!(
        r#"[gd_scene load_steps=3 format=2]

[sub_resource type="RectangleShape2D" id=1]
extents = Vector2( {half}, {half} )

[sub_resource type="ImageTexture" id=2]

[node name="Level" type="Node2D"]

{nodes}"#
    );
    fs::write(folder.join("project.godot"), "config_version=4\n")?;
    fs::write(folder.join("level.tscn"), scene)?;
    Ok(fs::write(folder.join("main.gd"), script)?)
}

pub fn write_godot_walls(folder: &Path, count: usize) -> Outcome {
    let nodes: String =
        (0..count).map(|index| godot_wall(index, levels::wall_place(index))).collect();
    write_godot_project(folder, &nodes, include_str!("spawn.gd"))
}

pub fn write_godot_turrets(folder: &Path, count: usize) -> Outcome {
    let nodes = (0..count).map(|index| {
        let place = levels::emplacement(index);
        let (position, rotation) = (vector(place.turret), -place.aim.to_angle());
        let turret =
            format!(r#"[node name="turret-{index}" type="Sprite" parent="." groups=["turrets"]]"#);
        let wall = godot_wall(index, place.wall);
        format!("{turret}\nposition = {position}\nrotation = {rotation:?}\n\n{wall}")
    });
    let script = format!(
        "{}\nconst SPEED = {SHOT_SPEED:?}\nconst RANGE = {SHOT_RANGE:?}\nconst PAUSE = {TICKS_BETWEEN_SHOTS}\n",
        include_str!("turrets.gd")
    );
    write_godot_project(folder, &nodes.collect::<String>(), &script)
}

/// Runs the project in `folder` as fast as it goes, and gives the counts that its script printed.
pub fn run_godot(folder: &Path) -> Outcome<(Run, Vec<usize>)> {
    let done = run(folder, &[GODOT.program, "--fixed-fps", "60", "--script", "main.gd"])?;
    let line =
        done.output.lines().find_map(|line| line.strip_prefix("counts ")).unwrap_or_default();
    let counts = line.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
    Ok((done, counts))
}

//! A game's own editor, built from outside the crate.

mod commands;
// That this builds here proves that it uses only the public API.
#[path = "../../../editor/src/dungeon/mod.rs"]
mod dungeon;
mod game_off;
#[path = "../../../projects/platformer/src/jump_arc.rs"]
mod jump_arc;
#[allow(dead_code, reason = "the rest of the platformer is left out")]
#[path = "../../../projects/platformer/src/jumper.rs"]
mod jumper;
mod jumping;
mod map_formats;
mod panics;
mod text_maps;
mod widgets;

use levelsmith::plugin::Plugins;
use levelsmith_runtime::schema::Registry;

use crate::support::{SCENE_FILE, Sandbox, Session, scene};

const CRATE: &str =
    r#""a": (components: {"Transform": (position: (8, 8)), "Light": (radius: 10)}),"#;

/// An editor on `entities`, with the standard plug-ins and those that `register` adds.
fn open(entities: &str, registry: Registry, register: impl FnOnce(&mut Plugins)) -> Session {
    let sandbox = Sandbox::new();
    sandbox.write(SCENE_FILE, scene(entities));
    let mut plugins = Plugins::standard();
    register(&mut plugins);
    let mut session = Session::start_own_editor(sandbox, SCENE_FILE, registry, plugins);
    session.settle();
    session
}

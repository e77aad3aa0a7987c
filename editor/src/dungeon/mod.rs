//! The built-in game's part of the editor. It uses nothing but the public API, as a game's own
//! plug-in would; the end-to-end tests build this folder from outside the crate.

mod advice;
mod door;
mod reach;
mod roles;
mod weapon;

use std::path::PathBuf;

use levelsmith::plugin::egui::Key;
use levelsmith::plugin::{Command, Icon, Menu, PLAIN, PlayAction, Plugins, PrefabRole, Template};
use levelsmith::runtime::gameplay::side_view::Platforming;
use levelsmith::runtime::gameplay::{Input, Weapon};
use levelsmith::runtime::sim::{Entity, World};

const ARENA: Template = Template {
    name: "Arena",
    description: "One room with an armed player and two enemies, ready to play.",
    files: || Template::files_of_scene(include_str!("arena.scene.ron")),
};

const DUNGEON: Template = Template {
    name: "Dungeon",
    description: "Your own copy of the sample: three levels and a firing range.",
    files: || files_of(levelsmith_samples::dungeon()),
};

const QUEST: Template = Template {
    name: "Quest",
    description: "A town and two floors, with dialogue, puzzles and a boss.",
    files: || files_of(levelsmith_samples::quest()),
};

const CLIMB: Template = Template {
    name: "Climb",
    description: "A side-view level with slopes, ladders and platforms.",
    files: || files_of(levelsmith_samples::climb()),
};

fn files_of(sample: levelsmith_samples::Files) -> Vec<(PathBuf, Vec<u8>)> {
    sample.into_iter().map(|(name, contents)| (name.into(), contents.into())).collect()
}

pub fn register(plugins: &mut Plugins) {
    plugins.template(ARENA);
    plugins.template(DUNGEON);
    plugins.template(QUEST);
    plugins.template(CLIMB);
    plugins.sample(DUNGEON);
    plugins.only_if(|project| project.registry().has_plugin("top_down"), register_tools);
    plugins.only_if(
        |project| project.registry().has_plugin("side_view"),
        |plugins| {
            reach::register(plugins);
            roles::register_for_side_view(plugins);
        },
    );
}

fn register_tools(plugins: &mut Plugins) {
    plugins.advice(advice::ADVICE);
    // Those of the side view look the same, and would fall out of a level that is seen from above.
    let walks = |world: &World, it| is_character(world, it) && !world.has::<Platforming>(it);
    plugins.prefab_role(PrefabRole::new(walks));
    plugins.prefab_role(PrefabRole::new(is_character));
    door::register(plugins);
    weapon::register(plugins);
    roles::register(plugins);
    let placing = [
        Command::placing("dungeon.door", "Door", "door").icon(Icon::DoorOpen).key(PLAIN, Key::D),
        Command::placing("dungeon.player", "Player", "knight").icon(Icon::User).key(PLAIN, Key::P),
        Command::placing("dungeon.weapon", "Weapon", "handgun")
            .icon(Icon::Sword)
            .key(PLAIN, Key::H),
    ];
    plugins.menu(Menu::TOOLS, 40, placing);
    let latch = Command::switch(
        "dungeon.latch",
        "Latch aim and fire",
        |it| it.tab().is_latched() == Some(true),
        PlayAction::Latch,
    )
    .icon(Icon::Crosshair)
    .key(PLAIN, Key::L)
    .enabled_if(|workspace| workspace.tab().is_latched().is_some());
    plugins.command(latch.in_menu(Menu::GAME, 10).in_menu(Menu::PlayControls, 10));
}

/// Whether `entity` can hold and fire a weapon.
fn is_character(world: &World, entity: Entity) -> bool {
    world.has::<Input>(entity) && !world.has::<Weapon>(entity)
}

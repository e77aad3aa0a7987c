//! The Entity menu: prefabs, aligning and distributing.

use egui::Key;
use levelsmith_runtime::Vec2;
use levelsmith_runtime::scene::{Edit, EditError, Level};
use lucide_icons::Icon;

use super::{CTRL, CTRL_SHIFT, Command, Section, has_selection};
use crate::dialogs::NamePrefab;
use crate::document::arrange::{self, Boxed, Mover};
use crate::document::overrides::Instance;
use crate::document::{Transaction, prefabs};
use crate::ui::SelectedInstance;
use crate::viewport::picking;
use crate::workspace::Workspace;

pub static MENU: &[Section] =
    &[&[&MAKE_PREFAB, &OPEN_PREFAB, &APPLY_ALL, &REVERT_ALL, &UNPACK], ALIGN, DISTRIBUTE];

pub static MAKE_PREFAB: Command = Command::new("Make a prefab…", |workspace| {
    workspace.show_dialog(NamePrefab::new(workspace.tab()));
})
.icon(Icon::PackagePlus)
.keys(&[(CTRL, Key::G)])
.enabled_if(|workspace| has_selection(workspace) && workspace.tab().run().is_none());

pub static OPEN_PREFAB: Command = Command::new("Open its prefab", |workspace| {
    SelectedInstance::of(workspace).inspect(|it| workspace.open_prefab(&it.instance.name));
})
.icon(Icon::Package)
.enabled_if(is_instance);

pub static APPLY_ALL: Command =
    Command::new("Apply all overrides", |workspace| edit_instance(workspace, Instance::apply_all))
        .icon(Icon::ArrowUpToLine)
        .enabled_if(has_overrides);

pub static REVERT_ALL: Command = Command::new("Revert all overrides", |workspace| {
    edit_instance(workspace, Instance::revert_all)
})
.icon(Icon::RotateCcw)
.enabled_if(has_overrides);

pub static UNPACK: Command = Command::new("Unpack the instance", |workspace| {
    edit_instance(workspace, |instance, level| Ok(prefabs::unpack(level, instance)));
})
.icon(Icon::PackageOpen)
.keys(&[(CTRL_SHIFT, Key::G)])
.enabled_if(|workspace| is_instance(workspace) && workspace.tab().run().is_none());

fn is_instance(workspace: &Workspace) -> bool {
    SelectedInstance::of(workspace).is_some()
}

fn has_overrides(workspace: &Workspace) -> bool {
    SelectedInstance::of(workspace).is_some_and(|it| it.has_own_overrides)
}

fn edit_instance(
    workspace: &mut Workspace,
    make: fn(&Instance, &Level) -> Result<Transaction, EditError>,
) {
    if let Some(selected) = SelectedInstance::of(workspace) {
        workspace.try_edit(|tab| make(&selected.instance, tab.level()));
    }
}

/// A command that needs `$least` selected entities.
macro_rules! line_up {
    ($name:literal, $icon:ident, $least:literal, $edits:expr) => {
        &Command::new($name, |workspace| line_up(workspace, $name, $edits))
            .icon(Icon::$icon)
            .enabled_if(|workspace| workspace.tab().selected().nth($least - 1).is_some())
    };
}

pub static ALIGN: Section = &[
    line_up!("Align left", AlignStartVertical, 2, |all| arrange::align(all, Vec2::X, 0.0)),
    line_up!("Align centres", AlignCenterVertical, 2, |all| arrange::align(all, Vec2::X, 0.5)),
    line_up!("Align right", AlignEndVertical, 2, |all| arrange::align(all, Vec2::X, 1.0)),
    line_up!("Align top", AlignStartHorizontal, 2, |all| arrange::align(all, Vec2::Y, 1.0)),
    line_up!("Align middles", AlignCenterHorizontal, 2, |all| arrange::align(all, Vec2::Y, 0.5)),
    line_up!("Align bottom", AlignEndHorizontal, 2, |all| arrange::align(all, Vec2::Y, 0.0)),
];

pub static DISTRIBUTE: Section = &[
    line_up!("Distribute across", AlignHorizontalDistributeCenter, 3, |all| {
        arrange::distribute(all, Vec2::X)
    }),
    line_up!("Distribute down", AlignVerticalDistributeCenter, 3, |all| {
        arrange::distribute(all, Vec2::Y)
    }),
];

fn line_up(workspace: &mut Workspace, label: &str, edits: fn(&[Boxed]) -> Vec<Edit>) {
    let tab = workspace.tab();
    let boxed = |mover: Mover| {
        Some(Boxed { bounds: picking::bounds(tab, tab.world().entity(&mover.id)?)?, mover })
    };
    let all: Vec<_> =
        Mover::all(tab.world(), &tab.selection).into_iter().filter_map(boxed).collect();
    workspace.edit(Transaction::new(label, edits(&all)));
}

//! What a game's own editor is made with: tools, panels, commands, dialogs, field widgets and map
//! formats.
//!
//! Add them to [`Plugins::standard`], and give that to [`run_with`](crate::run_with). Each reads
//! the [`Workspace`], and asks for changes by adding to [`Actions`]. The built-in ones do the same.
//! A panic in any of them is shown, and loses no work.

pub use egui;
pub use levelsmith_model::document::arrange::Mover;
pub use levelsmith_model::document::{Change, Transaction};
pub use levelsmith_model::library::templates::Template;
pub use levelsmith_model::output::Output;
pub use levelsmith_model::painting::{Area, Canvas, Ink, Opening, Stamp};
pub use levelsmith_model::playtesting::{Setup, TargetTest};
pub use levelsmith_model::recovery::TilesetDraft;
pub use levelsmith_model::tuning::TweakSet;
pub use levelsmith_model::uses::Named;
pub use levelsmith_model::world::edits::Passages;
pub use levelsmith_player::Screen;
pub use lucide_icons::Icon;

pub use crate::features::{paint_prefab, tile_preview};
pub use crate::play::Loop;
pub use crate::ui::{Flow, Palette, PrefabLook, ghost, paint_quads};
pub use crate::workspace::{
    Action, Actions, Advice, Art, ArtRole, Binding, CTRL, CTRL_SHIFT, Call, Command, ComponentView,
    Dialog, Dock, DropRule, FieldChange, FieldWidget, FileAction, FileRequest, FileUse, Framing,
    Menu, PLAIN, Panel, Part, PlayAction, PlaytestAction, Plugins, Pointer, PrefabRole,
    ProjectAction, Question, Report, SHIFT, Slot, Step, Subject, Tab, TabId, Target, TileAction,
    Tool, ToolContext, TuningAction, ViewAction, Viewed, Workspace, command_button, ids, picking,
};

/// Ready-made edits.
pub mod edits {
    pub use levelsmith_model::document::layers::is_workable;
    pub use levelsmith_model::document::placing::{
        field_of, fresh_id, place_entity, place_prefab, written,
    };
    pub use levelsmith_model::document::references::delete;
}

/// What a map format reads its files into.
pub mod maps {
    pub use levelsmith_maps::source::*;
    pub use levelsmith_maps::{MapFormat, Report};
}

//! What plug-ins register, and how the workspace finds it again.

mod advice;
mod art;
mod buttons;
mod call;
mod command;
mod dialog;
pub mod ids;
mod keys;
mod panel;
mod roles;
mod tool;
mod view;
mod widget;

pub use advice::{Advice, Binding};
pub use art::{Art, ArtRole, Part};
pub use buttons::{command_button, command_button_as, menu_items};
pub use call::{Call, Subject};
pub use command::{CTRL, CTRL_SHIFT, Command, Menu, PLAIN, SHIFT};
pub use dialog::Dialog;
use levelsmith_maps::{MapFormat, MapFormats};
use levelsmith_model::library::templates::Template;
use levelsmith_model::world::edits::Passages;
use levelsmith_runtime::crash::contain;
use levelsmith_runtime::project::Project;
pub use panel::{Dock, DockedPanel, Panel};
pub use roles::{DropRule, PrefabRole};
pub(super) use tool::ToolInHand;
pub use tool::{Pointer, Tool, ToolContext};
pub use view::{ComponentView, Viewed};
pub use widget::{FieldChange, FieldWidget, Slot};

use super::Workspace;

/// Says whether something is there in a project.
type Condition = fn(&Project) -> bool;

/// The editor's tools, panels, commands and the rest. Start from [`Plugins::standard`], add to it,
/// and give it to [`run_with`](crate::run_with).
///
/// A command, a tool, a dialog or a panel takes the place of an earlier one with its id or title.
pub struct Plugins {
    /// Of the [`only_if`](Self::only_if) calls that are under way.
    conditions: Vec<Condition>,
    commands: List<Command>,
    tools: List<tool::Maker>,
    dialogs: List<dialog::Maker>,
    panels: List<DockedPanel>,
    widgets: List<FieldWidget>,
    views: List<ComponentView>,
    roles: List<PrefabRole>,
    art_roles: List<ArtRole>,
    passages: List<Passages>,
    drop_rules: List<Box<dyn DropRule>>,
    advice: List<Advice>,
    pub(crate) map_formats: MapFormats,
    templates: Vec<Template>,
    sample: Option<Template>,
}

impl Plugins {
    pub(crate) fn empty() -> Self {
        Self {
            conditions: Vec::new(),
            commands: List::default(),
            tools: List::default(),
            dialogs: List::default(),
            panels: List::default(),
            widgets: List::default(),
            views: List::default(),
            roles: List::default(),
            art_roles: List::default(),
            passages: List::default(),
            drop_rules: List::default(),
            advice: List::default(),
            map_formats: MapFormats::default(),
            templates: Vec::new(),
            sample: None,
        }
    }

    /// What `register` adds is there only while a project that meets `condition` is in front.
    /// Map formats and templates are the exceptions, since they make projects.
    pub fn only_if(&mut self, condition: fn(&Project) -> bool, register: impl FnOnce(&mut Self)) {
        self.conditions.push(condition);
        register(self);
        self.conditions.pop();
    }

    /// Adds a kind of map that the editor and the `import` command can import.
    pub fn map_format(&mut self, format: impl MapFormat + 'static) {
        self.map_formats.add(format);
    }

    /// Says what the world view adds to levels to link them. The last counts.
    pub fn passages(&mut self, passages: Passages) {
        self.passages.add(passages, &self.conditions);
    }

    /// Adds a choice to New project.
    pub fn template(&mut self, template: Template) {
        self.templates.push(template);
    }

    /// Sets the project that opens when the editor is started without a path.
    pub fn sample(&mut self, project: Template) {
        self.sample = Some(project);
    }
}

impl Workspace {
    pub(crate) fn map_formats(&self) -> &MapFormats {
        &self.plugins.map_formats
    }

    pub(crate) fn passages(&self) -> Option<Passages> {
        self.present(&self.plugins.passages).next_back().copied()
    }

    pub(crate) fn templates(&self) -> &[Template] {
        &self.plugins.templates
    }

    pub(super) fn sample(&self) -> Option<&Template> {
        self.plugins.sample.as_ref()
    }

    /// Those of `list` that the project in front has, the earliest first.
    fn present<'a, T>(&'a self, list: &'a List<T>) -> impl DoubleEndedIterator<Item = &'a T> {
        let project = &*self.tab().level().project;
        let holds = move |condition: &Condition| contain(|| condition(project)).unwrap_or(false);
        let entries = list.0.iter().filter(move |entry| entry.conditions.iter().all(holds));
        entries.map(|entry| &entry.item)
    }
}

struct List<T>(Vec<Entry<T>>);

struct Entry<T> {
    item: T,
    conditions: Vec<Condition>,
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> List<T> {
    fn add(&mut self, item: T, conditions: &[Condition]) {
        self.0.push(Entry { item, conditions: conditions.to_vec() });
    }

    /// Adds `item`, in the place of one with the same `name`.
    fn put(&mut self, item: T, conditions: &[Condition], name: fn(&T) -> &'static str) {
        match self.0.iter_mut().find(|entry| name(&entry.item) == name(&item)) {
            Some(entry) => *entry = Entry { item, conditions: conditions.to_vec() },
            None => self.add(item, conditions),
        }
    }
}

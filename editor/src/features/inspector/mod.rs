//! Shows and edits the selected entities. It is made from the schema alone, and names no component.

mod component;
mod form;
mod header;
mod instance;
mod subject;
mod units;
mod values;
mod views;

use egui::{Button, Key, ScrollArea, Ui};
use levelsmith_model::document::Transaction;
use levelsmith_runtime::scene::{Edit, FieldPath};
use lucide_icons::Icon;
use subject::Inspected;

use crate::ui;
use crate::workspace::{Actions, Command, Dock, Menu, PLAIN, Panel, Plugins, Workspace};

const TITLE: &str = "Inspector";

pub fn register(plugins: &mut Plugins) {
    plugins.panel(Inspector);
    values::register(plugins);
    views::register(plugins);
    let is_listed = |workspace: &Workspace| {
        let tab = workspace.tab();
        tab.only_selected().is_some_and(|(id, _)| tab.level().scene.contains(id))
    };
    let rename = Command::new("edit.rename", "Rename", header::start_renaming)
        .icon(Icon::Pencil)
        .key(PLAIN, Key::F2)
        .enabled_if(is_listed);
    plugins.command(rename.in_menu(Menu::EDIT, 30).in_menu(Menu::Context, 10));
}

struct Inspector;

impl Panel for Inspector {
    fn title(&self) -> &'static str {
        TITLE
    }

    fn dock(&self) -> Dock {
        Dock::Right
    }

    fn show(&mut self, ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) {
        let tab = workspace.tab();
        let Some(subject) = Inspected::of(workspace) else {
            return header::scene(ui, workspace, actions);
        };
        header::entity(ui, &subject, actions);
        // Widgets keep half-typed text by id, which must not pass on to the next selection.
        ScrollArea::vertical().id_salt(subject.first_id()).auto_shrink(false).show(ui, |ui| {
            ui.push_id((subject.first_id(), tab.selection.len()), |ui| {
                let mut components = subject.components();
                // Rules and notes say what an entity is for, so they come first, and then the game's own.
                let is_built_in = |id| tab.world().registry().is_built_in(id);
                let has_view = |info| workspace.view_of(info).is_some_and(|it| it.replaces_fields);
                components
                    .sort_by_key(|shared| (!has_view(shared.info), is_built_in(shared.info.id())));
                if components.is_empty() && subject.only().is_none() {
                    ui.weak("They have no component in common.");
                }
                for shared in components {
                    component::show(ui, &subject, &shared, actions);
                }
                component::show_unknown(ui, &subject, actions);
                add_component(ui, &subject, actions);
            });
        });
    }
}

fn add_component(ui: &mut Ui, subject: &Inspected<'_>, actions: &mut Actions) {
    if !subject.is_authored() {
        return;
    }
    ui.add_space(4.0);
    let label = (egui::Atom::grow(), ui::icon(Icon::Plus), "Add component", egui::Atom::grow());
    let button = ui
        .add(Button::new(label).min_size(egui::vec2(ui.available_width(), 24.0)))
        .accessible_name("Add component");
    ui.add_space(8.0);
    ui::picker_popup(&button).show(|ui| {
        let registry = subject.tab.level().registry();
        let present = subject.components();
        let absent = registry.components().filter(|info| {
            !info.is_runtime() && present.iter().all(|has| has.info.id() != info.id())
        });
        let mut names: Vec<_> = absent.map(|info| info.name().as_str()).collect();
        names.sort_unstable();
        let row = |ui: &mut Ui, name: &str| {
            let help = registry.find(name).map(|info| info.schema().help.as_str());
            ui.button(name).on_hover_text(help.unwrap_or_default())
        };
        if let Some(name) = ui::searchable_list(ui, names, row) {
            component::reveal(ui.ctx(), name);
            let world = subject.tab.world();
            let with_needs = |id: &levelsmith_runtime::schema::EntityId| {
                let names = world.entity(id).map(|entity| world.with_needs(entity, name));
                Vec::from_iter(names.into_iter().flatten().map(|name| FieldPath::new(id, &name)))
            };
            let paths = subject.ids().flat_map(with_needs);
            let missing = paths.filter(|path| subject.tab.level().value(path).is_none());
            actions.edit(Transaction::new(
                format!("Add {name}"),
                missing.map(|path| Edit::Set(path, "()".into())),
            ));
        }
    });
}

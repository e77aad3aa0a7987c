//! One component in the inspector: its heading, its fields, and what it has to say.

use egui::collapsing_header::CollapsingState;
use egui::{AtomExt, Button, Frame, Id, Label, RichText, Ui};
use levelsmith_model::document::{Transaction, component_copy};
use levelsmith_runtime::scene::{Edit, FieldPath};
use levelsmith_runtime::schema::Name;
use levelsmith_runtime::sim::Remark;
use lucide_icons::Icon;

use super::form::Form;
use super::subject::{Inspected, SharedComponent};
use crate::features::problems;
use crate::ui::{Palette, icon, icon_button, row_from_right, semibold};
use crate::workspace::{Action, Actions, Viewed, ids};

pub fn show(
    ui: &mut Ui,
    subject: &Inspected<'_>,
    component: &SharedComponent<'_>,
    actions: &mut Actions,
) {
    let info = component.info;
    let schema = component.info.schema();
    let can_remove = subject.is_authored() && !info.is_runtime();
    let heading = Heading { name: &schema.name, help: &schema.help, can_remove };
    heading.show(ui, subject, actions, |ui, actions| {
        let path = FieldPath::new(subject.first_id(), &schema.name);
        let workspace = subject.workspace;
        let view = subject.only().and_then(|_| workspace.view_of(info));
        let viewed = Viewed { workspace, id: subject.first_id() };
        view.inspect(|view| view.show(ui, &viewed, &component.values[0], actions));
        if view.is_none_or(|view| !view.replaces_fields) {
            Form { subject, actions }.fields(ui, &path, schema, &component.values);
        }
        show_problems(ui, subject, |trail| trail.first() == Some(&schema.name));
        let remarks = subject.only().map(|entity| info.remarks(subject.tab.world(), entity));
        show_remarks(ui, remarks.unwrap_or_default(), subject.is_live());
    });
}

/// The components that no schema describes. They are kept as they are written.
pub fn show_unknown(ui: &mut Ui, subject: &Inspected<'_>, actions: &mut Actions) {
    let unknown =
        subject.only().map(|_| subject.tab.level().unknown_components(subject.first_id()));
    for (name, text) in unknown.unwrap_or_default() {
        let heading = Heading {
            name: &name,
            help: "This editor does not know it, and saves it as it is.",
            can_remove: true,
        };
        heading.show(ui, subject, actions, |ui, _| {
            const MOST_SHOWN: usize = 2000;
            ui.label(
                RichText::new(&text[..text.floor_char_boundary(MOST_SHOWN)]).monospace().weak(),
            );
        });
    }
}

/// Scrolls to the component `name`, the next time that it shows.
pub fn reveal(ctx: &egui::Context, name: &str) {
    ctx.data_mut(|data| data.insert_temp(Id::unique(("revealed", name)), ()));
}

struct Heading<'a> {
    name: &'a str,
    help: &'a str,
    can_remove: bool,
}

impl Heading<'_> {
    fn show(
        &self,
        ui: &mut Ui,
        subject: &Inspected<'_>,
        actions: &mut Actions,
        body: impl FnOnce(&mut Ui, &mut Actions),
    ) {
        let Self { name, help, can_remove } = *self;
        let palette = Palette::of(ui);
        // A component stays folded from one entity to the next.
        let mut fold = CollapsingState::load_with_default_open(
            ui.ctx(),
            Id::unique(("component fold", name)),
            true,
        );
        if ui.data_mut(|data| data.remove_temp::<()>(Id::unique(("revealed", name)))).is_some() {
            fold.set_open(true);
            ui.scroll_to_cursor(Some(egui::Align::Center));
        }
        ui.add_space(2.0);
        Frame::new().fill(palette.bar).corner_radius(4).show(ui, |ui| {
            row_from_right(ui, 22.0, |ui| {
                if can_remove && icon_button(ui, Icon::X, &format!("Remove {name}")).clicked() {
                    let edits =
                        subject.ids().map(|id| Edit::RemoveComponent(FieldPath::new(id, name)));
                    actions.edit(Transaction::new(format!("Remove {name}"), edits));
                }
                let arrow =
                    icon(if fold.is_open() { Icon::ChevronDown } else { Icon::ChevronRight })
                        .size(12.0)
                        .weak();
                let title = Button::new((
                    arrow,
                    semibold(name).color(palette.strong).atom_shrink(true),
                    egui::Atom::grow(),
                ));
                let title = ui
                    .add(title.frame_when_inactive(false).truncate().min_size(ui.available_size()));
                let title = title.accessible_name(name).on_hover_text(help);
                title.context_menu(|ui| menu(ui, name, subject, actions));
                if title.clicked() {
                    fold.toggle(ui);
                }
            });
        });
        fold.store(ui.ctx());
        if fold.is_open() {
            ui.push_id(name, |ui| body(ui, actions));
        }
    }
}

fn menu(ui: &mut Ui, name: &str, subject: &Inspected<'_>, actions: &mut Actions) {
    if ui.button("Copy the component").clicked() {
        let value = subject.value(&FieldPath::new(subject.first_id(), name));
        let text = value.and_then(|it| component_copy::text(subject.tab.level(), name, &it));
        actions.push(
            text.map_or(Action::Complain(format!("{name} cannot be copied")), Action::CopyText),
        );
        actions.inform(format!("Copied {name}. Select other entities, and paste."));
    }
    if ui.button("Paste").clicked() {
        actions.run(ids::PASTE);
    }
}

/// The subject's problems whose trail, a component and its fields, passes `is_here`.
pub fn show_problems(ui: &mut Ui, subject: &Inspected<'_>, is_here: impl Fn(&[Name]) -> bool) {
    const MOST_SHOWN: usize = 5;
    let problems = subject
        .tab
        .problems()
        .iter()
        .filter(|problem| problem.entity.as_ref() == Some(subject.first_id()));
    for problem in problems.filter(|problem| is_here(&problem.trail)).take(MOST_SHOWN) {
        ui.horizontal_top(|ui| {
            ui.label(problems::symbol(ui, problem).size(12.0));
            ui.add(Label::new(RichText::new(&problem.message).small()).wrap());
        });
    }
}

/// While the game runs, obstacles come and go by the tick. They get one line that is always there,
/// so that the fields below them hold still.
fn show_remarks(ui: &mut Ui, remarks: Vec<Remark>, is_live: bool) {
    let palette = Palette::of(ui);
    let mut obstacles = Vec::new();
    for remark in &remarks {
        match remark {
            Remark::Obstacle(text) => obstacles.push(text.as_str()),
            Remark::Fact(text) => _ = ui.label(RichText::new(text).small().color(palette.accent)),
            _ => {}
        }
    }
    let text = RichText::new(obstacles.join(if is_live { "; " } else { "\n" }))
        .small()
        .color(palette.warning);
    if is_live && !remarks.is_empty() {
        ui.add(Label::new(text).truncate());
    } else if !obstacles.is_empty() {
        ui.label(text);
    }
}

//! The lists of the import dialog, which say what the names in the maps mean to the game.

use std::collections::{BTreeMap, BTreeSet};

use egui::{ScrollArea, Ui};
use levelsmith_maps::{Choices, Mapping, Role, TileRole, choose};

use crate::ui::{choice_box, label_in_rest, row_from_right, well};

const ROW_HEIGHT: f32 = 22.0;

pub struct Meanings<'a> {
    pub choices: &'a Choices,
    pub mapping: &'a mut Mapping,
}

impl Meanings<'_> {
    pub fn show(&mut self, ui: &mut Ui) {
        let has_grounds = !self.choices.grounds.is_empty();
        ui.columns(2 + usize::from(has_grounds), |columns| {
            well(&mut columns[0], "What objects are", |ui| self.classes(ui));
            well(&mut columns[1], "What is solid", |ui| self.solids(ui));
            columns
                .iter_mut()
                .skip(2)
                .for_each(|ui| well(ui, "What tiles do", |ui| self.grounds(ui)));
        });
    }

    fn classes(&mut self, ui: &mut Ui) {
        let classes = &self.choices.classes;
        if classes.is_empty() {
            ui.weak("No object has a class or a name.");
            return;
        }
        ScrollArea::vertical().id_salt("classes").auto_shrink(false).show_rows(
            ui,
            ROW_HEIGHT,
            classes.len(),
            |ui, rows| {
                for (name, count) in classes.iter().skip(rows.start).take(rows.len()) {
                    row_from_right(ui, ROW_HEIGHT, |ui| {
                        let mut role = self.mapping.role(name);
                        choice_box(ui, &format!("Role of {name}"), 84.0, &mut role, &Role::ALL);
                        self.mapping.set_role(name, role);
                        ui.weak(count.to_string());
                        label_in_rest(ui, name);
                    });
                }
            },
        );
    }

    fn solids(&mut self, ui: &mut Ui) {
        let choices = self.choices;
        let mapping = &mut *self.mapping;
        ScrollArea::vertical().id_salt("solids").auto_shrink(false).show(ui, |ui| {
            checklist(ui, "IntGrid values", &choices.values, &mut mapping.solid_values);
            checklist(ui, "Whole layers", &choices.layers, &mut mapping.solid_layers);
            checklist(ui, "Tiles and objects marked", &choices.marks, &mut mapping.solid_marks);
            // The mapping lists the shapes that are not solid, and this list ticks those that are.
            let is_wall = |name: &&String| !mapping.passable_shapes.contains(*name);
            let mut walls = choices.shapes.keys().filter(is_wall).cloned().collect();
            checklist(ui, "Collision shapes called", &choices.shapes, &mut walls);
            for name in choices.shapes.keys() {
                choose(&mut mapping.passable_shapes, name, !walls.contains(name));
            }
        });
    }

    fn grounds(&mut self, ui: &mut Ui) {
        let names = &self.choices.grounds;
        let list = ScrollArea::vertical().id_salt("grounds").auto_shrink(false);
        list.show_rows(ui, ROW_HEIGHT, names.len(), |ui, rows| {
            for name in names.iter().skip(rows.start).take(rows.len()) {
                row_from_right(ui, ROW_HEIGHT, |ui| {
                    let mut role = self.mapping.tile_role(name);
                    choice_box(ui, &format!("What {name} does"), 84.0, &mut role, &TileRole::ALL);
                    self.mapping.set_tile_role(name, role);
                    label_in_rest(ui, name);
                });
            }
        });
    }
}

fn checklist(
    ui: &mut Ui,
    heading: &str,
    names: &BTreeMap<String, usize>,
    chosen: &mut BTreeSet<String>,
) {
    if !names.is_empty() {
        ui.weak(heading);
    }
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
    for name in names.keys() {
        let mut is_chosen = chosen.contains(name);
        if ui.checkbox(&mut is_chosen, if name.is_empty() { "(no name)" } else { name }).changed() {
            choose(chosen, name, is_chosen);
        }
    }
}

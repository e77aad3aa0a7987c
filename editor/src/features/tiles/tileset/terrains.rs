//! The heads of the two pages of rules: that of the terrains, and that of the groups.

use egui::{Button, Ui, vec2};
use levelsmith_runtime::tiles::{Role, Rule, RuleGroup, RulePlace, Terrain};
use lucide_icons::Icon;

use super::rules::Cursor;
use super::{Page, TilesetEditor, form};
use crate::ui;
use crate::ui::icon_button;
use crate::workspace::Workspace;

const ROLES: [(Role, &str); 3] =
    [(Role::Other, "Not for rooms"), (Role::Floor, "Rooms' floor"), (Role::Wall, "Rooms' walls")];

/// `stem` with the lowest number that none of `taken` has.
pub fn numbered<'a>(stem: &str, taken: impl Iterator<Item = &'a String> + Clone) -> String {
    let mut names = (1..).map(|number| format!("{stem} {number}"));
    names.find(|name| taken.clone().all(|other| other != name)).unwrap_or_default()
}

impl TilesetEditor {
    /// Shows the rule `index` of the list at `place`.
    pub(super) fn turn_to(&mut self, place: RulePlace, index: usize) {
        self.page =
            if matches!(place, RulePlace::Terrain(_)) { Page::Terrains } else { Page::Groups };
        self.cursor = Cursor::at(place, index);
    }

    pub(super) fn add_terrain(&mut self, rules: Vec<Rule>) {
        let mut terrain = Terrain::default();
        terrain.name = numbered("Terrain", self.draft.terrains.iter().map(|it| &it.name));
        terrain.rules = rules;
        self.turn_to(RulePlace::Terrain(self.draft.terrains.len()), 0);
        self.draft.add_terrain(terrain);
    }

    pub(super) fn terrain_head(&mut self, ui: &mut Ui, workspace: &Workspace) {
        let last = self.draft.terrains.len().saturating_sub(1);
        let place =
            if let RulePlace::Terrain(place) = self.cursor.place { place.min(last) } else { 0 };
        self.cursor.place = RulePlace::Terrain(place);
        ui.horizontal_wrapped(|ui| {
            for (index, terrain) in self.draft.terrains.iter().enumerate() {
                if ui.add(Button::new(&terrain.name).selected(index == place)).clicked() {
                    self.cursor = Cursor::at(RulePlace::Terrain(index), 0);
                }
            }
            if icon_button(ui, Icon::Plus, "Add a terrain").clicked() {
                self.add_terrain(vec![Rule::default()]);
            }
        });
        if place >= self.draft.terrains.len() {
            ui.weak("A terrain chooses each tile by its neighbours while you paint. Add one, or select tiles and make one of them.");
            return;
        }
        ui.horizontal(|ui| self.terrain_name(ui, place));
        let Some(terrain) = self.draft.terrains.get_mut(place) else { return };
        egui::CollapsingHeader::new("Collision, colour and components").show(ui, |ui| {
            form::settings(ui, workspace, "terrain", terrain, &["solid", "color", "group"]);
            if let Some((name, fields)) = form::components(ui, workspace, &terrain.components) {
                terrain.components.set(&name, fields.as_ref());
            }
        });
    }

    fn terrain_name(&mut self, ui: &mut Ui, place: usize) {
        let tileset = &mut self.draft;
        let old_name = tileset.terrains[place].name.clone();
        let id = ui.scope_id().with(("terrain name", place));
        let typed = ui.allocate_ui(vec2(150.0, 21.0), |ui| {
            ui::committed_text(ui, id, "Terrain name", &old_name)
        });
        let is_free = |name: &&str| {
            !name.is_empty() && tileset.terrains.iter().all(|other| other.name != *name)
        };
        if let Some(name) = typed.inner.as_deref().map(str::trim).filter(is_free) {
            tileset.terrains[place].name = name.to_owned();
            tileset.rules_mut().for_each(|rule| rule.rename_terrain(&old_name, name));
        }
        ui::choice_box(ui, "Terrain role", 110.0, &mut tileset.terrains[place].role, &ROLES);
        if icon_button(ui, Icon::Trash2, "Delete the terrain").clicked() {
            tileset.number_terrains();
            tileset.terrains.remove(place);
        }
    }

    pub(super) fn group_head(&mut self, ui: &mut Ui, workspace: &Workspace) {
        let groups = &mut self.draft.rule_groups;
        let old = if let RulePlace::Group(place) = self.cursor.place { Some(place) } else { None };
        let mut place = old.unwrap_or(0).min(groups.len().saturating_sub(1));
        ui.horizontal(|ui| {
            if !groups.is_empty() {
                let names: Vec<_> = groups.iter().map(|it| it.name.as_str()).enumerate().collect();
                ui::choice_box(ui, "Group of rules", 210.0, &mut place, &names);
            }
            if icon_button(ui, Icon::Plus, "Add a group of rules").clicked() {
                let mut group = RuleGroup::default();
                group.name = numbered("Group", groups.iter().map(|it| &it.name));
                group.rules.push(Rule::default());
                groups.insert(0, group);
                place = 0;
            }
            if place > 0 && icon_button(ui, Icon::ArrowUp, "Raise the group").clicked() {
                groups.swap(place - 1, place);
                place -= 1;
            }
            if !groups.is_empty() && icon_button(ui, Icon::Trash2, "Delete the group").clicked() {
                groups.remove(place);
            }
        });
        if old != Some(place) {
            self.cursor = Cursor::at(RulePlace::Group(place), 0);
        }
        let Some(group) = groups.get_mut(place) else {
            ui.weak("These rules are tried in every cell, empty ones too, and draw over the terrains. They suit shadows, grass on top of walls, and prefabs.");
            return;
        };
        egui::CollapsingHeader::new("Name and options").show(ui, |ui| {
            form::settings(
                ui,
                workspace,
                "group",
                group,
                &["name", "on", "only_with", "needs_all"],
            );
        });
    }
}

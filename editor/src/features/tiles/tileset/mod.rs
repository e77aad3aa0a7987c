//! The tileset editor: how a sheet is cut, what its tiles do, and its rules and transitions.

mod closing;
mod form;
mod making;
mod pattern;
mod rules;
mod source;
mod terrains;
mod tiles;
mod transitions;
mod trial;

use std::path::Path;
use std::sync::Arc;

use egui::util::undoer::Undoer;
use egui::{Key, Modifiers, Ui, vec2};
use levelsmith_model::document::Origin;
use levelsmith_model::painting::Area;
use levelsmith_model::recovery::TilesetDraft;
use levelsmith_runtime::schema::AssetKind;
use levelsmith_runtime::tiles::{Atlas, RulePlace, Tileset};
use lucide_icons::Icon;

use crate::ui::{Flow, Sheet};
use crate::workspace::{
    Action, Actions, Call, Command, Dialog, FileAction, Menu, Plugins, Question, Subject, TabId,
    TileAction, Workspace, ids,
};

const SIDE_WIDTH: f32 = 340.0;

pub const EDIT_TILESET: &str = "tiles.edit_tileset";
pub const NEW_TILESET: &str = "tiles.new_tileset";

pub fn register(plugins: &mut Plugins) {
    plugins.dialog(ids::TILESET_DIALOG, TilesetEditor::open);
    let create = Command::new(NEW_TILESET, "New tileset…", |_, actions| {
        actions.push(FileAction::ProvideFolder);
        actions.show_dialog(ids::TILESET_DIALOG);
    });
    let edit = Command::new(EDIT_TILESET, "Edit tileset…", edit_tileset_in_palette);
    plugins.menu(Menu::TILES, 40, [edit.icon(Icon::Pencil), create.icon(Icon::Plus)]);
}

struct TilesetEditor {
    /// The tab whose project it is in.
    tab: TabId,
    name: String,
    is_new: bool,
    /// As it was opened.
    original: Tileset,
    draft: Tileset,
    undoer: Undoer<Tileset>,
    page: Page,
    /// The selected cells of the sheet.
    selection: Option<Area>,
    cursor: rules::Cursor,
    marker: transitions::Marker,
    trial: trial::Trial,
    asking: Option<closing::Asking>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Page {
    Tiles,
    Terrains,
    Groups,
    Transitions,
}

impl Page {
    fn has_rules(self) -> bool {
        matches!(self, Self::Terrains | Self::Groups)
    }
}

impl TilesetEditor {
    fn open(workspace: &Workspace, subject: &Subject) -> Result<Self, String> {
        let tab = workspace.tab();
        match (subject, &tab.tiling.draft) {
            (Subject::Asset(_, name), _) => {
                let atlas =
                    tab.level().project.tileset(name).map_err(|it| it.first().to_string())?;
                Ok(Self::new(tab.id(), Some(name), atlas.tileset().clone()))
            }
            (_, Some(work)) => Ok(Self::recovered(tab.id(), work.clone())),
            (_, None) => Ok(Self::new(tab.id(), None, Tileset::default())),
        }
    }

    /// As it was when an editor crashed.
    fn recovered(tab: TabId, work: TilesetDraft) -> Self {
        let TilesetDraft { name, is_new, original, edited } = work;
        let mut editor = Self { name, is_new, draft: edited, ..Self::new(tab, None, original) };
        editor.undoer.add_undo(&editor.original);
        editor
    }

    fn unsaved_work(&self) -> Option<TilesetDraft> {
        (self.draft != self.original).then(|| TilesetDraft {
            name: self.name.clone(),
            is_new: self.is_new,
            original: self.original.clone(),
            edited: self.draft.clone(),
        })
    }

    fn new(tab: TabId, name: Option<&str>, tileset: Tileset) -> Self {
        Self {
            tab,
            name: name.unwrap_or_default().to_owned(),
            is_new: name.is_none(),
            original: tileset.clone(),
            draft: tileset,
            undoer: Undoer::default(),
            page: Page::Tiles,
            selection: None,
            cursor: rules::Cursor::at(RulePlace::Terrain(0), 0),
            marker: transitions::Marker::default(),
            trial: trial::Trial::default(),
            asking: None,
        }
    }

    fn keep_history(&mut self, ui: &Ui) {
        let pressed = |modifiers, key| {
            !ui.ctx().text_edit_focused() && ui.input_mut(|input| input.consume_key(modifiers, key))
        };
        let restored = if pressed(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z)
            || pressed(Modifiers::COMMAND, Key::Y)
        {
            self.undoer.redo(&self.draft)
        } else {
            pressed(Modifiers::COMMAND, Key::Z).then(|| self.undoer.undo(&self.draft)).flatten()
        };
        match restored.cloned() {
            Some(draft) => self.draft = draft,
            None if ui.input(|input| input.pointer.any_down())
                || self.undoer.has_redo(&self.draft) => {}
            None => self.undoer.add_undo(&self.draft),
        }
    }

    fn sheet(&mut self, ui: &mut Ui, atlas: &Atlas) {
        let sheet = Sheet::new(atlas);
        if sheet.size().row == 0 {
            let text = match self.draft.texture.is_empty() {
                true => "Choose an image, or import a PNG.",
                false => "No tile of this size fits in the image.",
            };
            ui.centered_and_justified(|ui| ui.weak(text));
            return;
        }
        if self.page == Page::Transitions && self.transition_sheet(ui, atlas) {
            return;
        }
        let rule = self.cursor.rule(&mut self.draft).filter(|_| self.page.has_rules());
        let Some(rule) = rule else {
            let input = sheet.show(ui, "Tileset sheet", self.selection, |painter, rect, id| {
                tiles::badges(painter, rect, atlas, id)
            });
            self.selection = input.dragged.or(self.selection);
            return;
        };
        let input = sheet.show(ui, "Tileset sheet", None, |painter, rect, id| {
            rules::mark(painter, rect, rule.all_tiles().any(|it| it == id))
        });
        if let Some(area) = input.dragged.filter(|_| input.is_released) {
            rules::toggle(
                rule,
                &area.cells().filter_map(|cell| sheet.id(cell)).collect::<Vec<_>>(),
            );
        }
    }

    fn side(&mut self, ui: &mut Ui, workspace: &Workspace, atlas: &Atlas) {
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.page, Page::Tiles, "Tiles")
                .accessible_name("Tile settings");
            ui.selectable_value(&mut self.page, Page::Terrains, "Terrains");
            ui.selectable_value(&mut self.page, Page::Groups, "Layer rules");
            ui.selectable_value(&mut self.page, Page::Transitions, "Transitions");
        });
        ui.separator();
        egui::ScrollArea::vertical().id_salt("side").auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
            ui.set_max_width(SIDE_WIDTH - 10.0);
            match self.page {
                Page::Tiles => return self.tile_page(ui, workspace, atlas),
                Page::Transitions => return self.transition_page(ui, workspace),
                Page::Terrains => self.terrain_head(ui, workspace),
                Page::Groups => self.group_head(ui, workspace),
            }
            let others = trial::tilesets_beside(workspace.tab(), &self.name);
            let sought =
                rules::sought(&self.draft, &Vec::from_iter(others.iter().map(|it| it.tileset())));
            self.cursor.show(ui, workspace, &mut self.draft, atlas, &sought);
        });
    }
}

/// Untitled scenes share one folder, where a changed built-in tileset would reach them all.
fn edit_tileset_in_palette(workspace: &Workspace, actions: &mut Actions) {
    let tab = workspace.tab();
    let subject = Subject::asset(AssetKind::Tileset, &tab.tileset());
    let edit = Action::ShowDialog(Call::about(ids::TILESET_DIALOG, subject));
    let has_file = tab.level().project.file(AssetKind::Tileset, &tab.tileset()).is_some();
    if has_file || tab.file().origin() == Origin::File {
        return actions.push(edit);
    }
    let question = Question::new(
        "Save the scene first",
        "Your copy of a built-in tileset is kept in the scene's folder, and it has none yet.",
    );
    actions.push(question.choice("Save as…", [FileAction::SaveAs { then: vec![edit] }]));
}

impl Dialog for TilesetEditor {
    fn title(&self) -> &str {
        if self.is_new { "New tileset" } else { "Edit tileset" }
    }

    fn width(&self) -> f32 {
        960.0
    }

    fn can_escape(&self) -> bool {
        self.draft == self.original
    }

    fn take_file(&mut self, file: &Path, workspace: &Workspace, actions: &mut Actions) {
        self.import_image(file, workspace, actions);
    }

    fn show(&mut self, ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) -> Flow {
        if workspace.tab().id() != self.tab {
            actions.push(FileAction::ShowTab(self.tab));
            return Flow::Stay;
        }
        let flow = self.lay_out(ui, workspace, actions);
        let work = self.unsaved_work().filter(|_| flow == Flow::Stay);
        if work != workspace.tab().tiling.draft {
            actions.push(TileAction::KeepDraft(work.map(Box::new)));
        }
        flow
    }
}

impl TilesetEditor {
    fn lay_out(&mut self, ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) -> Flow {
        self.keep_history(ui);
        let before = self.draft.clone();
        self.source(ui, workspace, actions);
        ui.separator();
        let atlas = Arc::new(Atlas::new(self.draft.clone(), &workspace.tab().level().project));
        let height = (ui.ctx().content_rect().height() - 260.0).clamp(160.0, 600.0);
        let (_, area) = ui.allocate_space(vec2(ui.available_width(), height));
        let (left, right) = area.split_left_right_at_x(area.right() - SIDE_WIDTH);
        let mut left = left.with_max_x(left.right() - 14.0);
        let mut part =
            |name, rect| ui.new_child(egui::UiBuilder::new().id_salt(name).max_rect(rect));
        if self.page.has_rules() {
            let (sheet, below) = left.split_top_bottom_at_fraction(0.48);
            left = sheet.with_max_y(sheet.bottom() - 6.0);
            let clicked = self.trial.show(
                &mut part("trial", below),
                workspace.tab(),
                &self.name,
                &atlas,
                self.cursor.place,
            );
            clicked.inspect(|rule| self.turn_to(rule.place, rule.index));
        }
        self.sheet(&mut part("sheet", left), &atlas);
        self.side(&mut part("side", right), workspace, &atlas);
        if self.draft != before {
            tiles::harden_new_walls(&before, &mut self.draft);
            self.asking = None;
            ui.ctx().request_repaint();
        }
        self.foot(ui, workspace, actions)
    }
}

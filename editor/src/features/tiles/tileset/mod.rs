//! The tileset editor: how a sheet is cut, what its tiles do, and its terrains.

mod closing;
mod source;
mod terrains;
mod tiles;

use std::path::Path;

use egui::util::undoer::Undoer;
use egui::{Key, Modifiers, Ui, vec2};
use levelsmith_model::document::Origin;
use levelsmith_model::painting::Area;
use levelsmith_model::recovery::TilesetDraft;
use levelsmith_runtime::schema::AssetKind;
use levelsmith_runtime::tiles::{Atlas, Tileset};
use lucide_icons::Icon;

use crate::ui::{Flow, Sheet};
use crate::workspace::{
    Action, Actions, Call, Command, Dialog, FileAction, Menu, Plugins, Question, Subject, TabId,
    TileAction, Workspace, ids,
};

const SIDE_WIDTH: f32 = 300.0;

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
    terrains: terrains::Cursor,
    asking: Option<closing::Asking>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Page {
    Tiles,
    Terrains,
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
            terrains: terrains::Cursor::default(),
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
        let rule = self.terrains.rule(&mut self.draft).filter(|_| self.page == Page::Terrains);
        let Some(rule) = rule else {
            let input = sheet.show(ui, "Tileset sheet", self.selection, |painter, rect, id| {
                tiles::badges(painter, rect, atlas, id)
            });
            self.selection = input.dragged.or(self.selection);
            return;
        };
        let input = sheet.show(ui, "Tileset sheet", None, |painter, rect, id| {
            terrains::mark(painter, rect, rule.tiles.contains(&id))
        });
        if let Some(area) = input.dragged.filter(|_| input.is_released) {
            terrains::toggle(
                rule,
                &area.cells().filter_map(|cell| sheet.id(cell)).collect::<Vec<_>>(),
            );
        }
    }

    fn side(&mut self, ui: &mut Ui, atlas: &Atlas) {
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.page, Page::Tiles, "Tiles")
                .accessible_name("Tile settings");
            ui.selectable_value(&mut self.page, Page::Terrains, "Terrains");
        });
        ui.separator();
        egui::ScrollArea::vertical().id_salt("side").auto_shrink(false).show(ui, |ui| {
            match self.page {
                Page::Tiles => self.tile_page(ui, atlas),
                Page::Terrains => self.terrains.show(ui, &mut self.draft, atlas),
            }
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
        860.0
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
        let atlas = Atlas::new(self.draft.clone(), &workspace.tab().level().project);
        let height = (ui.ctx().content_rect().height() - 260.0).clamp(160.0, 440.0);
        let (_, area) = ui.allocate_space(vec2(ui.available_width(), height));
        let (left, right) = area.split_left_right_at_x(area.right() - SIDE_WIDTH);
        self.sheet(
            &mut ui.new_child(
                egui::UiBuilder::new()
                    .id_salt("sheet")
                    .max_rect(left.with_max_x(left.right() - 14.0)),
            ),
            &atlas,
        );
        self.side(
            &mut ui.new_child(egui::UiBuilder::new().id_salt("side").max_rect(right)),
            &atlas,
        );
        if self.draft != before {
            tiles::harden_new_walls(&before, &mut self.draft);
            self.asking = None;
            ui.ctx().request_repaint();
        }
        self.foot(ui, workspace, actions)
    }
}

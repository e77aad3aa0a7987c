//! Carries actions out.

use levelsmith_model::document::{Document, Transaction, layers};
use levelsmith_runtime::project::ProjectPath;
use levelsmith_runtime::scene::EditError;

use super::asking::{QuestionDialog, ReportDialog};
use super::tab::camera;
use super::{Action, Dock, FileAction, Outcome, TileAction, ViewAction, Workspace};

impl Workspace {
    /// Carries out `actions` up to the first that fails, and shows that failure.
    pub(crate) fn perform(&mut self, actions: impl IntoIterator<Item = Action>) {
        if let Err(cause) = self.try_perform(actions) {
            self.complain(cause);
        }
    }

    pub(super) fn try_perform(&mut self, actions: impl IntoIterator<Item = Action>) -> Outcome {
        for action in actions {
            log::debug!("{action:?}");
            self.ctx.request_repaint();
            self.perform_one(action)?;
        }
        Ok(())
    }

    fn perform_one(&mut self, action: Action) -> Outcome {
        match action {
            Action::Edit(transaction) => self.edit(transaction)?,
            Action::Keep(transaction) => self.keep(&transaction)?,
            Action::Select(ids) => self.tab_mut().select(ids),
            Action::Undo => {
                self.step_history("Undid", |it| it.history().undo_label(), Document::undo)?;
            }
            Action::Redo => {
                self.step_history("Redid", |it| it.history().redo_label(), Document::redo)?;
            }
            Action::GoToStep(step) => self.go_to_step(step)?,
            Action::Run(command) => self.run_command(&command)?,
            Action::TakeTool(tool) => self.take_tool(tool)?,
            Action::Place(prefab) => self.take_tool(self.placing_tool(&prefab))?,
            Action::ShowDialog(dialog) => self.open_dialog(&dialog)?,
            Action::Ask(question) => self.show_dialog(QuestionDialog(question)),
            Action::AskForFile(request, file_use) => self.ask_for_file(request, file_use),
            Action::Report(report) => self.show_dialog(ReportDialog(report)),
            Action::Inform(text) => self.inform(text),
            Action::Complain(text) => return Err(text.into()),
            Action::CopyText(text) => {
                self.copied = Some((text.clone(), self.tab().level().project.clone()));
                self.ctx.copy_text(text);
            }
            Action::RequestPaste => self.ctx.send_viewport_cmd(egui::ViewportCommand::RequestPaste),
            Action::File(action) => self.perform_on_files(action)?,
            Action::Project(action) => self.perform_on_project(action, Vec::new())?,
            Action::View(action) => self.perform_on_view(action)?,
            Action::Tiles(action) => self.perform_on_tiles(action),
            Action::Play(action) => {
                self.uncover_viewport();
                self.perform_on_game(action)?;
            }
            Action::Tuning(action) => self.perform_on_tuning(action)?,
            Action::Playtest(action) => self.perform_on_playtest(action)?,
            Action::Resume(step) => self.resume(step)?,
        }
        Ok(())
    }

    pub(super) fn edit(&mut self, mut transaction: Transaction) -> Outcome {
        if let Some(rename) = self.as_rename(&transaction) {
            return self.perform_on_project(
                rename,
                Vec::from_iter(transaction.selection.map(Action::Select)),
            );
        }
        if let Some(layer) = &self.tab().tiling.active_layer {
            layers::receive(self.tab().level(), self.tab().world(), layer, &mut transaction);
        }
        self.tab_mut().apply(transaction)?;
        self.notice = None;
        Ok(())
    }

    fn step_history(
        &mut self,
        verb: &str,
        label: fn(&Document) -> Option<&str>,
        step: fn(&mut Document) -> Result<Vec<ProjectPath>, EditError>,
    ) -> Outcome {
        if self.cancel_gesture() {
            return Ok(());
        }
        self.share();
        if let Some(label) = label(self.tab().document()) {
            let done = format!("{verb}: {label}");
            let spared = self.tab_mut().change_document(step)?;
            let stays = |path| format!(". {path} stays, since it has been changed");
            self.inform(done + &String::from_iter(spared.iter().map(stays)));
        }
        Ok(())
    }

    fn go_to_step(&mut self, step: usize) -> Outcome {
        self.share();
        self.tab_mut().change_document(|document| {
            let current = document.history().done_count();
            let last = document.history().labels().count();
            (step..current).try_for_each(|_| document.undo().map(drop))?;
            (current..step.min(last)).try_for_each(|_| document.redo().map(drop))
        })?;
        Ok(())
    }

    fn perform_on_files(&mut self, action: FileAction) -> Outcome {
        match action {
            FileAction::NewScene => self.new_scene(),
            FileAction::Open { path, then } => self.open(&path, then),
            FileAction::OpenSample => self.open_sample(),
            FileAction::OpenPrefab(name) => self.open_prefab(&name)?,
            FileAction::Save { then } => self.save(then),
            FileAction::SaveAs { then } => self.ask_to_save_as(then),
            FileAction::ShowTab(id) => self.activate(id),
            FileAction::CloseTab(id) => self.close_tab(id),
            FileAction::Quit => self.quit(),
            FileAction::Recover => self.offer_recovery(),
            FileAction::ProvideFolder => self.provide_folder()?,
            FileAction::AddAsset(file) => self.import_asset(&file, None)?,
            FileAction::RereadAsset(kind, name) => self.reread_asset(kind, &name),
            FileAction::Write { path, text, note } => self.write_text(&path, &text, note)?,
            FileAction::Export { output, file, may_replace } => {
                self.export(Box::new(|| Ok(output)), file, may_replace)?;
            }
        }
        Ok(())
    }

    fn perform_on_view(&mut self, action: ViewAction) -> Outcome {
        let settings = &mut self.settings;
        match action {
            ViewAction::Frame(framing) => self.tab_mut().view.framing = Some(framing),
            ViewAction::Zoom(steps) => camera::zoom_by_steps(self.tab_mut(), steps),
            ViewAction::ShowGrid(is_on) => settings.shows_grid = is_on,
            ViewAction::Snap(is_on) => settings.snaps = is_on,
            ViewAction::SetCellSize(size) => settings.cell_size = size,
            ViewAction::ShowOverlay(is_on) => settings.shows_overlay = is_on,
            ViewAction::ShowTrails(is_on) => settings.shows_trails = is_on,
            ViewAction::UseLightTheme(is_on) => settings.is_light = is_on,
            ViewAction::ShowPanel(title) => {
                let panel = self.panels().find(|panel| panel.title == title);
                let dock = panel.ok_or_else(|| format!("There is no panel `{title}`"))?.dock;
                self.settings.dock(dock).front = Some(title.to_owned());
            }
            ViewAction::CloseDock(dock) => settings.dock(dock).front = None,
            ViewAction::HideBuiltIn(is_on) => settings.hides_built_in = is_on,
            ViewAction::ScrollPans(is_on) => settings.scroll_pans = is_on,
            ViewAction::Rebind(command, keys) => self.rebind(command, keys),
            ViewAction::ResetKeys => settings.keys.clear(),
            ViewAction::ShowSheet(texture) => self.show_sheet(texture)?,
            ViewAction::ResizeDock(dock, size) => settings.dock(dock).size = Some(size),
        }
        Ok(())
    }

    pub(super) fn uncover_viewport(&mut self) {
        self.settings.docks.remove(&Dock::Middle);
    }

    fn perform_on_tiles(&mut self, action: TileAction) {
        let tiling = &mut self.tab_mut().tiling;
        match action {
            TileAction::ActivateLayer(layer) => tiling.active_layer = layer,
            TileAction::ShowTileset(name) => tiling.show_tileset(name),
            TileAction::UseInk(ink) => tiling.ink = Some(ink),
            TileAction::MarkSwatch(swatch) => tiling.swatch = swatch,
            TileAction::PaintAtRandom(is_on) => tiling.is_random = is_on,
            TileAction::Stack(is_on) => tiling.stacks = is_on,
            TileAction::SetBrushSize(side) => tiling.brush_growth = side.max(1) - 1,
            TileAction::SelectArea(area) => {
                tiling.area = area;
                tiling.alike = None;
            }
            TileAction::SelectAlike(tile) => tiling.alike = tile,
            TileAction::SetDensity(percent) => tiling.sparseness = 100 - percent.clamp(1, 100),
            TileAction::SetPrefabDensity(percent) => {
                self.settings.prefab_density = percent.clamp(1, 100)
            }
            TileAction::KeepDraft(draft) => tiling.draft = draft.map(|draft| *draft),
            TileAction::LearnColumns => self.learn_tileset_columns(self.tab().id()),
        }
    }
}

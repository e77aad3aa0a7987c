//! The built-in open and save dialog, for desktops that have none.

use std::path::Path;

use egui::{AtomExt, Button, Frame, Label, ScrollArea, Ui};
use lucide_icons::Icon;

use super::file_request::{FileRequest, FileUse, Purpose};
use crate::ui::{Answer, Flow, Form, Palette, icon, icon_button, typed_path};
use crate::workspace::{Actions, Dialog, Workspace};

pub struct FileBrowser {
    request: FileRequest,
    entries: Vec<Entry>,
    form: Form,
    file_use: FileUse,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    is_file: bool,
    lowercase_name: String,
    name: String,
}

impl FileBrowser {
    pub(super) fn new(request: FileRequest, file_use: FileUse) -> Self {
        let folder = request.folder.clone();
        let mut browser = Self { request, entries: Vec::new(), form: Form::default(), file_use };
        browser.enter(&folder);
        browser
    }

    fn enter(&mut self, folder: &Path) {
        let listing = match std::fs::read_dir(folder) {
            Ok(listing) => listing,
            Err(error) => {
                return self.form.retry(Some(format!("Cannot list {}: {error}", folder.display())));
            }
        };
        let entry = |found: std::fs::DirEntry| {
            let name =
                found.file_name().into_string().ok().filter(|name| !name.starts_with('.'))?;
            let is_file = !found.path().is_dir();
            let lowercase_name = name.to_lowercase();
            let is_listed =
                !is_file || self.request.extensions.iter().any(|end| lowercase_name.ends_with(end));
            is_listed.then_some(Entry { is_file, lowercase_name, name })
        };
        self.entries = listing.flatten().filter_map(entry).collect();
        self.entries.sort();
        self.request.folder =
            levelsmith_runtime::files::real_path(folder).unwrap_or_else(|_| folder.to_owned());
        self.form.retry(None);
    }

    fn accept(&mut self, actions: &mut Actions) -> Flow {
        let typed = typed_path(&self.request.name, &self.request.folder);
        if typed.is_dir() && self.request.purpose != Purpose::OpenFolder {
            self.request.name.clear();
            self.enter(&typed);
            return Flow::Stay;
        }
        let path = self.request.completed(typed);
        let checked = match (self.request.purpose, path.parent()) {
            (Purpose::Save, Some(folder)) => std::fs::create_dir_all(folder),
            _ => path.metadata().map(drop),
        };
        if let Err(error) = checked {
            self.form.retry(Some(format!("{}: {error}", path.display())));
            return Flow::Stay;
        }
        actions.push(match self.request.purpose {
            Purpose::Save => self.file_use.replacing(path),
            Purpose::Open | Purpose::OpenFolder => self.file_use.action(path),
        });
        Flow::Close
    }

    fn location(&mut self, ui: &mut Ui) {
        let parent = self.request.folder.parent().map(Path::to_owned);
        for (symbol, name, folder) in [
            (Icon::ArrowUp, "Parent folder", parent),
            (Icon::House, "Home folder", std::env::home_dir()),
        ] {
            let is_clicked = ui
                .add_enabled_ui(folder.is_some(), |ui| icon_button(ui, symbol, name))
                .inner
                .clicked();
            folder.filter(|_| is_clicked).inspect(|folder| self.enter(folder));
        }
        ui.add(Label::new(self.request.folder.display().to_string()).truncate());
    }

    /// Says whether a file was double-clicked.
    fn listing(&mut self, ui: &mut Ui) -> bool {
        ui.spacing_mut().item_spacing.y = 1.0;
        let height = (ui.ctx().content_rect().height() - 260.0).clamp(80.0, 280.0);
        let area = ScrollArea::vertical()
            .id_salt(&self.request.folder)
            .min_scrolled_height(height)
            .max_height(height);
        let mut clicked = None;
        area.auto_shrink(false).show_rows(
            ui,
            ui.spacing().interact_size.y,
            self.entries.len(),
            |ui, rows| {
                for entry in &self.entries[rows] {
                    let symbol = icon(if entry.is_file { Icon::File } else { Icon::Folder });
                    let row = Button::selectable(
                        entry.name == self.request.name,
                        (symbol, entry.name.as_str().atom_shrink(true), egui::Atom::grow()),
                    );
                    let response = ui
                        .add(row.truncate().min_size(egui::vec2(ui.available_width(), 0.0)))
                        .accessible_name(&entry.name);
                    clicked = response
                        .clicked()
                        .then(|| (entry.clone(), response.double_clicked()))
                        .or(clicked.take());
                }
            },
        );
        match clicked {
            Some((Entry { is_file: true, name, .. }, is_double)) => {
                self.request.name = name;
                self.form.retry(None);
                return is_double;
            }
            Some((Entry { name, .. }, false)) => self.enter(&self.request.folder.join(name)),
            _ => {}
        }
        false
    }
}

impl Dialog for FileBrowser {
    fn title(&self) -> &str {
        self.request.title
    }

    fn width(&self) -> f32 {
        540.0
    }

    fn show(&mut self, ui: &mut Ui, _: &Workspace, actions: &mut Actions) -> Flow {
        ui.horizontal(|ui| self.location(ui));
        let well = Frame::new().fill(Palette::of(ui).sunken).corner_radius(4).inner_margin(4);
        let is_double_clicked = well.show(ui, |ui| self.listing(ui)).inner;
        let label =
            if self.request.purpose == Purpose::OpenFolder { "Folder" } else { "File name" };
        self.form.first_field(ui, label, &mut self.request.name);
        let verb = match self.request.purpose {
            Purpose::Open => "Open",
            Purpose::OpenFolder => "Take this folder",
            Purpose::Save => "Save",
        };
        match self.form.ask(ui, verb).or(is_double_clicked.then_some(Answer::Accept)) {
            Some(Answer::Accept) => self.accept(actions),
            Some(Answer::Cancel) => Flow::Close,
            None => Flow::Stay,
        }
    }
}

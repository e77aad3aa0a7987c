//! Asks for the name of a new level, or of the copy of one.

use egui::Ui;
use levelsmith_model::document::{Origin, files};
use levelsmith_model::world::edits::Arranging;
use levelsmith_model::world::{STEP, snapped};
use levelsmith_runtime::Vec2;
use levelsmith_runtime::schema::AssetKind;

use crate::ui::{Flow, Form};
use crate::workspace::{Actions, Dialog, Subject, Workspace};

pub struct NameLevel {
    name: String,
    original: Option<String>,
    form: Form,
}

impl NameLevel {
    pub fn new(workspace: &Workspace, subject: &Subject) -> Result<Self, String> {
        if workspace.tab().file().origin() == Origin::Untitled {
            return Err("Save this scene first: its folder is the project".into());
        }
        let original = Some(subject.asset_name().to_owned()).filter(|name| !name.is_empty());
        let name = files::free_name(
            &workspace.tab().level().project,
            AssetKind::Scene,
            original.as_deref().unwrap_or("level"),
        );
        Ok(Self { name, original, form: Form::default() })
    }
}

impl Dialog for NameLevel {
    fn title(&self) -> &str {
        if self.original.is_some() { "Duplicate the level" } else { "New level" }
    }

    fn show(&mut self, ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) -> Flow {
        self.form.first_field(ui, "Level name", &mut self.name);
        self.form.submit(ui, "Add", || {
            let map = &workspace.world_view.map;
            let like = self.original.as_deref();
            let own = like
                .and_then(|name| map.levels.get(name))
                .map_or(levelsmith_model::world::EMPTY, |it| it.survey.bounds);
            // To the right of all others, level with the top.
            let corner = map.bounds().unwrap_or_default().max + Vec2::X * 6.0 * STEP;
            let origin = snapped(corner - Vec2::new(own.min.x, own.max.y));
            actions.try_edit(Arranging::new(workspace.tab().level(), map).added(
                self.name.trim(),
                origin,
                like,
            ));
        })
    }

    fn refused(&mut self, cause: &str) {
        self.form.retry(Some(cause.to_owned()));
    }
}

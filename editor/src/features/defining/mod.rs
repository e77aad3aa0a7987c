//! Defines a project's own components, with their fields and choices, in a schema file.

mod draft;

use egui::{Ui, vec2};
use levelsmith_model::document::{Origin, Transaction, files};
use levelsmith_runtime::Problems;
use levelsmith_runtime::scene::{EditError, FieldPath, FileMerge, Level, Side};
use levelsmith_runtime::schema::{FieldInfo, Fields, Kind, SchemaFile, StructInfo, Value};
use lucide_icons::Icon;

use crate::ui::{self, Flow, Form};
use crate::workspace::{Actions, Command, Dialog, Menu, Plugins, Slot, Subject, Workspace};

const DIALOG: &str = "project.components";
const FILE: &str = "components.schema.ron";

pub fn register(plugins: &mut Plugins) {
    plugins.dialog(DIALOG, Definitions::new);
    let command = Command::dialog(DIALOG, "Define components…").icon(Icon::Puzzle);
    plugins.command(command.enabled_if(|it| !it.tab().is_live()).in_menu(Menu::ENTITY, 40));
}

struct Definitions {
    before: SchemaFile,
    schema: SchemaFile,
    chosen: usize,
    form: Form,
}

impl Definitions {
    fn new(workspace: &Workspace, _: &Subject) -> Result<Self, String> {
        if workspace.tab().file().origin() == Origin::Untitled {
            return Err("Save the scene first: the components are kept in its folder".into());
        }
        let text =
            files::text(&workspace.tab().level().project, FILE).map_err(|it| it.to_string())?;
        let parsed = text.as_ref().map(|text| SchemaFile::parse(text, FILE.as_ref())).transpose();
        let schema =
            parsed.map_err(|it| it.first().to_string())?.map(|it| it.0).unwrap_or_default();
        Ok(Self { before: schema.clone(), schema, chosen: 0, form: Form::default() })
    }

    fn list(&mut self, ui: &mut Ui) {
        ui.set_width(150.0);
        let all = &mut self.schema.components;
        if ui
            .button((ui::icon(Icon::Plus), "New component"))
            .accessible_name("New component")
            .clicked()
        {
            let name = draft::free_name("Thing", |name| all.iter().any(|it| it.is_called(name)));
            ui::start_typing(ui.ctx(), egui::Id::unique(("component name", all.len())), &name);
            self.chosen = all.len();
            all.push(StructInfo::new(&name, "", Vec::new(), Fields::default()));
        }
        egui::ScrollArea::vertical().id_salt("components").max_height(320.0).show(ui, |ui| {
            for (place, info) in all.iter().enumerate() {
                ui.selectable_value(&mut self.chosen, place, info.name.as_str());
            }
        });
    }

    fn page(&mut self, ui: &mut Ui, workspace: &Workspace) {
        let Some(info) = self.schema.components.get_mut(self.chosen) else {
            ui.weak("A component holds data of your own, such as a price. Rules can read it, and so can your game.");
            return;
        };
        let is_removed = ui::row_from_right(ui, 22.0, |ui| {
            let is_removed = ui::icon_button(ui, Icon::Trash2, "Delete the component").clicked();
            let id = egui::Id::unique(("component name", self.chosen));
            if let Some(text) =
                ui::rest_of_row(ui, |ui| ui::committed_text(ui, id, "Component name", &info.name))
            {
                draft::rename(&mut info.name, &mut info.old_names, draft::identifier(&text, true));
            }
            is_removed
        });
        let mut help = info.help.to_string();
        if Form::field(ui, "What it is for", &mut help).changed() {
            info.help = help.into();
        }
        egui::ScrollArea::vertical()
            .id_salt("fields")
            .max_height(250.0)
            .show(ui, |ui| fields(ui, info, workspace));
        if ui.button((ui::icon(Icon::Plus), "New field")).accessible_name("New field").clicked() {
            let name = draft::free_name("value", |name| info.field(name).is_some());
            ui::start_typing(ui.ctx(), egui::Id::unique(("field name", info.fields.len())), &name);
            info.defaults.set(name.clone(), Value::Float(0.0));
            info.fields.push(FieldInfo::new(&name, "", Kind::Float));
        }
        if is_removed {
            self.schema.components.remove(self.chosen);
            self.chosen = 0;
        }
    }

    /// The file's text with `schema` in it. Its comments and its layout stay.
    fn text_with(&self, schema: &SchemaFile, level: &Level) -> Result<String, EditError> {
        let refusal = |problems: Problems| EditError::new(&problems.first().message);
        let meaning =
            |text: &str| SchemaFile::parse(text, FILE.as_ref()).map(|it| it.0.to_string());
        let new = schema.to_string();
        let wanted = meaning(&new).map_err(refusal)?;
        let Some(file) = files::text(&level.project, FILE)? else { return Ok(new) };
        let old = self.before.to_string();
        let versions = [&old, &file, &new].map(|text| (FILE.as_ref(), text.as_str()));
        let text =
            FileMerge::new(versions, level.registry()).map_err(refusal)?.favoring(Side::Theirs);
        match meaning(&text) {
            Ok(meant) if meant == wanted => Ok(text),
            _ => Err(EditError::new(format!(
                "This does not fit into {FILE} as it is now: cancel and try again, or change the file itself"
            ))),
        }
    }

    /// Refuses names that are taken, and whatever the file cannot hold.
    fn transaction(&self, workspace: &Workspace) -> Result<Transaction, EditError> {
        let level = workspace.tab().level();
        let mut schema = self.schema.clone();
        draft::tidy(&mut schema.components, &self.before.components);
        let is_own = |name: &str| self.before.components.iter().any(|it| it.is_called(name));
        let mut names = schema.components.iter().map(|it| &it.name);
        if let Some(name) =
            names.find(|name| !is_own(name) && level.registry().find(name).is_some())
        {
            return Err(EditError::new(format!("There is a component called {name} already")));
        }
        let text = self.text_with(&schema, level)?;
        Ok(Transaction::new("Define components", []).after(files::put(&level.project, FILE, text)?))
    }
}

fn fields(ui: &mut Ui, info: &mut StructInfo, workspace: &Workspace) {
    let mut defaults = Fields::default();
    let mut place = 0;
    let old = std::mem::take(&mut info.defaults);
    info.fields.retain_mut(|field| {
        let mut default = draft::fitted(field, old.get(&field.name));
        let stays =
            ui.push_id(place, |ui| field_rows(ui, place, field, &mut default, workspace)).inner;
        place += 1;
        stays
            .then(|| defaults.set(field.name.clone(), draft::fitted(field, Some(&default))))
            .is_some()
    });
    info.defaults = defaults;
}

/// Says whether the field stays.
fn field_rows(
    ui: &mut Ui,
    place: usize,
    field: &mut FieldInfo,
    default: &mut Value,
    workspace: &Workspace,
) -> bool {
    let title = format!("Field {}", place + 1);
    let cell = |ui: &mut Ui, width: f32| {
        let (_, area) = ui.allocate_space(vec2(width, 22.0));
        ui.new_child(
            egui::UiBuilder::new()
                .max_rect(area)
                .layout(egui::Layout::left_to_right(egui::Align::Center)),
        )
    };
    let row = ui.horizontal(|ui| {
        let id = egui::Id::unique(("field name", place));
        if let Some(text) =
            ui::committed_text(&mut cell(ui, 140.0), id, &format!("{title} name"), &field.name)
        {
            draft::rename(&mut field.name, &mut field.old_names, draft::identifier(&text, false));
        }
        let names = || draft::kinds().into_iter().map(|it| it.0.to_owned()).collect();
        let chosen = ui::name_chooser(
            &mut cell(ui, 124.0),
            &format!("{title} kind"),
            draft::kind_name(&field.kind),
            names,
        );
        if let Some((_, kind)) =
            draft::kinds().into_iter().find(|it| Some(it.0) == chosen.as_deref())
        {
            *field = FieldInfo::new(&field.name, &field.help, kind);
            *default = draft::fitted(field, Some(default));
        }
        ui.weak("starts as");
        let path = FieldPath::new(&"".into(), "").join(&field.name);
        let name = format!("{title} default");
        let slot = Slot {
            name: &name,
            path: &path,
            info: field,
            values: std::slice::from_ref(default),
            tab: workspace.tab(),
        };
        let is_plain = !matches!(field.kind.required(), Kind::Entity);
        let mut room = cell(ui, 140.0);
        if let Some(change) = is_plain.then(|| workspace.show_field(&mut room, &slot)).flatten() {
            *default = default
                .clone()
                .with_part(&change.path(&path).fields[1..], change.value)
                .unwrap_or(default.clone());
        }
        !ui::icon_button(ui, Icon::X, &format!("Remove {title}")).clicked()
    });
    if let Kind::Enum(variants) = field.kind.clone() {
        let list = Vec::from_iter(variants.iter().map(|it| it.name.as_str())).join(", ");
        ui.horizontal(|ui| {
            ui.add_space(16.0);
            ui.weak("one of");
            let typed = ui::committed_text(
                ui,
                ui.scope_id().with("choices"),
                &format!("{title} choices"),
                &list,
            );
            let kind = typed.map(|list| draft::choice(&list, &variants));
            if let Some(kind) =
                kind.filter(|kind| matches!(kind, Kind::Enum(all) if !all.is_empty()))
            {
                field.kind = kind;
            }
        });
    }
    row.inner
}

impl Dialog for Definitions {
    fn title(&self) -> &str {
        "The project's components"
    }

    fn width(&self) -> f32 {
        720.0
    }

    fn can_escape(&self) -> bool {
        self.schema.to_string() == self.before.to_string()
    }

    fn show(&mut self, ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) -> Flow {
        ui.horizontal_top(|ui| {
            ui.set_min_height(360.0);
            ui.vertical(|ui| self.list(ui));
            ui.vertical(|ui| self.page(ui, workspace));
        });
        // Enter ends a field here, and not the dialog.
        ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, egui::Key::Enter));
        self.form.submit(ui, "Apply", || actions.try_edit(self.transaction(workspace)))
    }

    fn refused(&mut self, cause: &str) {
        self.form.retry(Some(cause.to_owned()));
    }
}

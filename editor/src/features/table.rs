//! A table of all the prefabs or entities of the project that have one component.

use egui::scroll_area::ScrollBarVisibility::{AlwaysHidden, VisibleWhenNeeded};
use egui::{Button, Label, RichText, Ui};
use egui_extras::{Column, TableBuilder};
use levelsmith_model::document::Transaction;
use levelsmith_model::table::{self, MOST_ROWS, Row};
use levelsmith_runtime::scene::{Edit, FieldPath, Level};
use levelsmith_runtime::schema::{AssetKind, DerivedColumn, FieldInfo, Kind, Name, Value};

use crate::task::Task;
use crate::ui::{self, Palette};
use crate::workspace::{
    Action, Actions, Dock, FileAction, Framing, Panel, Plugins, Slot, ViewAction, Workspace,
};

const ROW_HEIGHT: f32 = 22.0;
/// For two lines.
const HEADING_HEIGHT: f32 = 32.0;

pub fn register(plugins: &mut Plugins) {
    plugins.panel(Table::default());
}

/// What the rows are of.
#[derive(Clone, Default, PartialEq)]
struct Query {
    component: Name,
    of_scenes: bool,
    has_built_in: bool,
}

#[derive(Default)]
struct Table {
    query: Query,
    search: String,
    /// The heading to sort by, and whether the largest come first.
    sort: Option<(String, bool)>,
    rows: Vec<Row>,
    unread: Vec<String>,
    /// How far down both halves of the table are scrolled.
    scroll: f32,
    /// What was last asked for.
    asked: Option<(Level, Query)>,
    task: Option<Task<(Vec<Row>, Vec<String>)>>,
}

#[derive(Clone, Copy)]
enum Heading<'a> {
    Title,
    Derived(&'a DerivedColumn),
    Field(&'a FieldInfo),
}

impl Heading<'_> {
    fn text(&self) -> &str {
        match self {
            Self::Title => "name",
            Self::Derived(column) => column.title,
            Self::Field(info) => &info.name,
        }
    }

    fn value(self, row: &Row) -> Value {
        match self {
            Self::Title => Value::Text(row.title.as_str().into()),
            Self::Derived(column) => Value::Float(column.number(&row.fields)),
            Self::Field(info) => row.fields.get(&info.name).cloned().unwrap_or(Value::Option(None)),
        }
    }

    fn width(self) -> f32 {
        let widget = match self {
            Self::Title => 130.0,
            Self::Field(info) if matches!(info.kind, Kind::Option(_)) => 110.0,
            Self::Field(info)
                if !matches!(
                    info.kind,
                    Kind::Bool | Kind::Int(_) | Kind::Float | Kind::Double | Kind::Duration
                ) =>
            {
                120.0
            }
            _ => 64.0,
        };
        (self.text().chars().count() as f32 * 4.0 + 14.0).clamp(widget, 220.0)
    }
}

/// Lists, structs and references have no widget that fits in a cell.
fn has_column(info: &FieldInfo) -> bool {
    let is_plain = !matches!(
        info.kind.required(),
        Kind::List(_) | Kind::Map(_) | Kind::Struct(_) | Kind::Tiles | Kind::Entity
    );
    is_plain && !info.runtime && info.entity_in.is_empty()
}

impl Panel for Table {
    fn title(&self) -> &'static str {
        "Table"
    }

    fn dock(&self) -> Dock {
        Dock::Bottom
    }

    fn least_height(&self) -> f32 {
        240.0
    }

    fn show(&mut self, ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) {
        let registry = workspace.tab().level().registry();
        ui.horizontal(|ui| self.bar(ui, workspace));
        let Some(info) = registry.find(&self.query.component) else {
            ui.weak("Choose a component, such as Weapon or Health, to compare and edit all that have it.");
            return;
        };
        let derived = registry.derived_columns(info.name()).into_iter().map(Heading::Derived);
        let fields = info.schema().fields.iter().filter(|it| has_column(it)).map(Heading::Field);
        let headings: Vec<_> = [Heading::Title].into_iter().chain(derived).chain(fields).collect();
        self.refresh(ui, workspace, &headings);
        // The names and what is derived stay in view while the fields scroll sideways.
        let (fixed, fields) =
            headings.split_at(headings.partition_point(|it| !matches!(it, Heading::Field(_))));
        let sort = self.sort.clone();
        ui.horizontal_top(|ui| {
            let mut half = |ui: &mut Ui, part: &[Heading<'_>]| {
                let id = (info.name().as_str(), part.first().map(Heading::text));
                ui.push_id(id, |ui| ui.vertical(|ui| self.grid(ui, part, workspace, actions)));
            };
            half(ui, fixed);
            egui::ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| half(ui, fields));
        });
        if sort != self.sort {
            self.sort_rows(&headings);
        }
    }
}

impl Table {
    fn bar(&mut self, ui: &mut Ui, workspace: &Workspace) {
        let components = || {
            let all = workspace.tab().level().registry().components().filter(|it| !it.is_runtime());
            Vec::from_iter(std::collections::BTreeSet::from_iter(
                all.map(|it| it.name().to_string()),
            ))
        };
        let current =
            if self.query.component.is_empty() { "Component…" } else { &self.query.component };
        let chooser = |ui: &mut Ui| ui::name_chooser(ui, "Table component", current, components);
        if let Some(name) = ui.allocate_ui(egui::vec2(150.0, 20.0), chooser).inner {
            self.query.component = name.into();
        }
        ui.selectable_value(&mut self.query.of_scenes, false, "In prefabs");
        ui.selectable_value(&mut self.query.of_scenes, true, "In scenes");
        self.query.has_built_in = !workspace.settings.hides_built_in;
        ui.allocate_ui(egui::vec2(150.0, 20.0), |ui| {
            ui::search_field(ui, &mut self.search, "Search rows")
        });
        let limit = if self.rows.len() >= MOST_ROWS { ", the limit" } else { "" };
        let shown = self.rows.iter().filter(|row| ui::matches_search(&row.title, &self.search));
        ui.weak(ui::counted(shown.count(), "row", "rows") + limit);
        if !self.unread.is_empty() {
            let text = RichText::new(format!("Cannot read {}", self.unread.join(", ")));
            ui.add(Label::new(text.color(Palette::of(ui).error)).truncate());
        }
    }

    /// Rows hold still while a button is down, so that the one being dragged stays under the cursor.
    fn refresh(&mut self, ui: &Ui, workspace: &Workspace, headings: &[Heading<'_>]) {
        let level = workspace.tab().level();
        let is_same_query =
            self.asked.as_ref().is_some_and(|it| it.1 == self.query && it.0.path == level.path);
        if !is_same_query {
            self.rows.clear();
            self.task = None;
        }
        let is_current = is_same_query && self.asked.as_ref().is_some_and(|it| it.0.is_same(level));
        if is_same_query
            && (ui.input(|input| input.pointer.any_down()) || ui.ctx().text_edit_focused())
        {
            return;
        }
        if !is_current && self.task.is_none() {
            let (level, query) = self.asked.insert((level.clone(), self.query.clone())).clone();
            let kind = if query.of_scenes { AssetKind::Scene } else { AssetKind::Prefab };
            let work = move || table::rows(&level, kind, &query.component, query.has_built_in);
            self.task = Some(workspace.environment.work_on_project(ui.ctx(), work));
        }
        if let Some(Ok(found)) = Task::finish(&mut self.task) {
            (self.rows, self.unread) = found;
            self.sort_rows(headings);
        }
    }

    fn sort_rows(&mut self, headings: &[Heading<'_>]) {
        let Some((text, is_falling)) = &self.sort else { return };
        let Some(heading) = headings.iter().find(|it| it.text() == text) else { return };
        let mut keyed: Vec<_> = self.rows.drain(..).map(|row| (heading.value(&row), row)).collect();
        keyed.sort_by(|a, b| {
            if *is_falling { table::compare(&b.0, &a.0) } else { table::compare(&a.0, &b.0) }
        });
        self.rows.extend(keyed.into_iter().map(|(_, row)| row));
    }

    fn grid(
        &mut self,
        ui: &mut Ui,
        headings: &[Heading<'_>],
        workspace: &Workspace,
        actions: &mut Actions,
    ) {
        let rows: Vec<_> =
            self.rows.iter().filter(|row| ui::matches_search(&row.title, &self.search)).collect();
        let layout = egui::Layout::left_to_right(egui::Align::Center);
        let table =
            TableBuilder::new(ui).striped(true).cell_layout(layout).min_scrolled_height(0.0);
        let has_fields = matches!(headings.first(), Some(Heading::Field(_)));
        let bar = if has_fields { VisibleWhenNeeded } else { AlwaysHidden };
        let table = table.vertical_scroll_offset(self.scroll).scroll_bar_visibility(bar);
        let table = headings
            .iter()
            .fold(table, |table, it| table.column(Column::exact(it.width()).clip(true)));
        let table = table.header(HEADING_HEIGHT, |mut cells| {
            for heading in headings {
                cells.col(|ui| sort_button(ui, heading.text(), &mut self.sort));
            }
        });
        let scrolled = table.body(|body| {
            body.rows(ROW_HEIGHT, rows.len(), |mut cells| {
                let row = &as_it_is_now(
                    rows[cells.index()],
                    &self.query.component,
                    workspace.tab().level(),
                );
                for heading in headings {
                    cells.col(|ui| {
                        cell(ui, *heading, row, &self.query.component, workspace, actions)
                    });
                }
            });
        });
        self.scroll = scrolled.state.clamped_offset().y;
    }
}

fn as_it_is_now(row: &Row, component: &str, level: &Level) -> Row {
    let there = row.file.as_ref().map_or(Ok(level.clone()), |file| level.at(file));
    let value = there.ok().and_then(|it| it.value(&FieldPath::new(&row.id, component)));
    Row { fields: value.map_or(row.fields.clone(), Value::into_fields), ..row.clone() }
}

fn sort_button(ui: &mut Ui, text: &str, sort: &mut Option<(String, bool)>) {
    let is_falling = sort.as_ref().filter(|it| it.0 == text).map(|it| it.1);
    let arrow = is_falling.map_or("", |is_falling| if is_falling { " ↓" } else { " ↑" });
    let button = Button::new(ui::semibold(format!("{text}{arrow}")).size(12.0)).frame(false).wrap();
    if ui.add(button).accessible_name(format!("Sort by {text}")).clicked() {
        *sort = Some((text.to_owned(), is_falling == Some(false)));
    }
}

fn cell(
    ui: &mut Ui,
    heading: Heading<'_>,
    row: &Row,
    component: &str,
    workspace: &Workspace,
    actions: &mut Actions,
) {
    let name = format!("{} {}", row.title, heading.text());
    match heading {
        Heading::Title => {
            let button = Button::new(&row.title).frame(false).truncate();
            if ui.add(button).accessible_name(name).on_hover_text("Go there").clicked() {
                go_to(row, workspace, actions);
            }
        }
        Heading::Derived(column) => {
            let number = (column.number(&row.fields) * 100.0).round() / 100.0;
            ui::read_as(
                ui.colored_label(Palette::of(ui).accent, number.to_string()),
                &format!("{name} is {number}"),
            );
        }
        Heading::Field(info) => {
            let path = FieldPath::new(&row.id, component).join(&info.name);
            let slot = Slot {
                name: &name,
                path: &path,
                info,
                values: &[heading.value(row)],
                tab: workspace.tab(),
            };
            if let Some(change) = ui.push_id(&name, |ui| workspace.show_field(ui, &slot)).inner {
                let edit = row
                    .file
                    .iter()
                    .fold(Edit::set(change.path(&path), &change.value), Edit::inside);
                actions.edit(Transaction::new(format!("Set {name}"), [edit]));
            }
        }
    }
}

fn go_to(row: &Row, workspace: &Workspace, actions: &mut Actions) {
    let then =
        vec![Action::Select(vec![row.id.clone()]), ViewAction::Frame(Framing::Selection).into()];
    let project = &workspace.tab().level().project;
    match row.file.as_ref().map(|file| (file, project.file(file.kind, &file.name))) {
        Some((_, Some(path))) => actions.push(FileAction::Open { path, then }),
        Some((file, None)) => actions.push(FileAction::OpenPrefab(file.name.as_str().into())),
        None => actions.extend(then),
    }
}

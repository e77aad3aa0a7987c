//! The world view: all levels in their places, to arrange, link and open.

mod naming;
mod painting;

use egui::{Key, PointerButton, Pos2, Response, Sense, Ui, WidgetInfo};
use levelsmith_model::document::{Transaction, files};
use levelsmith_model::world::edits::Arranging;
use levelsmith_model::world::{Placed, WorldMap, snapped};
use levelsmith_player::Screen;
use levelsmith_runtime::schema::{AssetId, AssetKind};
use levelsmith_runtime::{Rect, Vec2};
use lucide_icons::Icon;
use naming::NameLevel;

use crate::ui::{self, Steering};
use crate::workspace::{
    Actions, CTRL, Call, Command, Dock, FileAction, Menu, Panel, Plugins, ProjectAction, Subject,
    ViewAction, Workspace, ids,
};

const TITLE: &str = "World";
const NAME_LEVEL: &str = "world.name_level";

pub fn register(plugins: &mut Plugins) {
    plugins.panel(WorldPanel::default());
    plugins.dialog(NAME_LEVEL, NameLevel::new);
    let is_open = |workspace: &Workspace| {
        workspace.front_panel(Dock::Middle).is_some_and(|it| it.title == TITLE)
    };
    let toggle = |opens| {
        if opens { ViewAction::ShowPanel(TITLE) } else { ViewAction::CloseDock(Dock::Middle) }
    };
    let command = Command::switch("view.world", "World view", is_open, toggle)
        .icon(Icon::Map)
        .key(CTRL, Key::M);
    let command = command.enabled_if(|workspace| !workspace.tab().is_live());
    plugins.command(command.in_menu(Menu::VIEW, 20).in_menu(Menu::Switches, 10));
}

#[derive(Default)]
struct WorldPanel {
    /// The middle and the zoom. With none, all levels show.
    camera: Option<(Vec2, f32)>,
    /// The project that the camera is for.
    root: Option<std::path::PathBuf>,
    drag: Option<Drag>,
    /// A level that was just dropped, with its origin. It shows there until the map has caught up.
    dropped: Option<(String, Vec2)>,
    /// What the open context menu is about.
    menu: Option<String>,
}

enum Drag {
    /// A level, and the way from the cursor to its origin.
    Move(String, Vec2),
    /// A level, and the point of the world in it.
    Link(String, Vec2),
}

/// The map as it shows on this frame.
struct View<'a> {
    map: &'a WorldMap,
    screen: Screen,
    /// The level that is not where the map has it.
    moved: Option<(String, Vec2)>,
}

impl View<'_> {
    fn origin(&self, name: &str, level: &Placed) -> Vec2 {
        self.moved.as_ref().filter(|it| it.0 == name).map_or(level.origin, |it| it.1)
    }

    fn area(&self, name: &str, level: &Placed) -> egui::Rect {
        let origin = self.origin(name, level);
        self.screen.rect(Rect {
            min: level.survey.bounds.min + origin,
            max: level.survey.bounds.max + origin,
        })
    }

    /// The strip with its name, by which it is moved. A small level is nothing else.
    fn title_bar(area: egui::Rect) -> egui::Rect {
        area.with_max_y(if area.height() < 36.0 { area.bottom() } else { area.top() + 18.0 })
    }

    fn level_at(&self, pos: Pos2) -> Option<(&String, &Placed)> {
        self.map.levels.iter().rfind(|(name, level)| self.area(name, level).contains(pos))
    }
}

impl Panel for WorldPanel {
    fn title(&self) -> &'static str {
        TITLE
    }

    fn dock(&self) -> Dock {
        Dock::Middle
    }

    fn is_shown(&self, workspace: &Workspace) -> bool {
        !workspace.tab().is_live()
    }

    fn show(&mut self, ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) {
        let level = workspace.tab().level();
        let root = level.project.root().map(ToOwned::to_owned);
        if self.root != root {
            *self = Self { root, ..Self::default() };
        }
        let none = WorldMap::default();
        let map =
            Some(&*workspace.world_view.map).filter(|map| map.is_near(level)).unwrap_or(&none);
        self.dropped.take_if(|_| map.is_of(level));
        egui::Panel::top("world bar").show(ui, |ui| ui.horizontal(|ui| self.bar(ui, map, actions)));
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, "World map"));
        let mut view =
            View { map, screen: self.look(&response, workspace, map), moved: self.dropped.clone() };
        self.follow_mouse(&response, &mut view, workspace, actions);
        painting::paint(ui, &painter, &view, workspace);
        if let Some((Drag::Link(_, from), to)) =
            self.drag.as_ref().zip(response.interact_pointer_pos())
        {
            crate::workspace::picking::paint_arrow(&painter, view.screen.pos(*from), to);
        }
        if let Some(name) = &self.menu {
            response.context_menu(|ui| menu(ui, name, map, workspace, actions));
        }
    }
}

impl WorldPanel {
    fn bar(&mut self, ui: &mut Ui, map: &WorldMap, actions: &mut Actions) {
        if ui.button((ui::icon(Icon::Plus), "New level")).accessible_name("New level").clicked() {
            actions.show_dialog(NAME_LEVEL);
            self.camera = None;
        }
        if ui::icon_button(ui, Icon::Scan, "Show all levels").clicked() {
            self.camera = None;
        }
        let hint = match map.pending {
            0 => "Drag a name to move its level, and from picture to picture to link two. A double click opens.".into(),
            count => format!("Reading {}…", ui::counted(count, "more level", "more levels")),
        };
        ui.add(egui::Label::new(egui::RichText::new(hint).small().weak()).truncate());
    }

    fn look(&mut self, response: &Response, workspace: &Workspace, map: &WorldMap) -> Screen {
        let all = || {
            let bounds = map.bounds().unwrap_or_default();
            // With room to drag a level round the others.
            Screen::framing(response.rect, bounds.expanded(bounds.size() * 0.12), 1.0)
        };
        let mut screen =
            self.camera.map_or_else(all, |(center, zoom)| Screen::new(response.rect, center, zoom));
        let is_panning = response.dragged_by(PointerButton::Middle)
            || response.dragged() && self.drag.is_none() && !response.drag_started();
        let drag = is_panning.then(|| Steering::Pan(response.drag_delta()));
        for steering in
            drag.into_iter().chain(ui::steering(response, workspace.settings.scroll_pans))
        {
            screen = steering.applied_to(screen, response.hover_pos().unwrap_or_default());
            self.camera = Some((screen.view.center, screen.view.zoom));
        }
        screen
    }

    fn follow_mouse(
        &mut self,
        response: &Response,
        view: &mut View<'_>,
        workspace: &Workspace,
        actions: &mut Actions,
    ) {
        let Some(pos) = response.interact_pointer_pos() else {
            self.drag = None;
            return;
        };
        let under = view.level_at(pos).map(|(name, _)| name.clone());
        if response.secondary_clicked() {
            self.menu.clone_from(&under);
        }
        if let Some(name) = under.as_ref().filter(|_| response.double_clicked()) {
            open(name, workspace, actions);
        }
        if response.drag_started_by(PointerButton::Primary) {
            let start = response.ctx.input(|input| input.pointer.press_origin()).unwrap_or(pos);
            let point = view.screen.world(start);
            self.drag = view.level_at(start).map(|(name, level)| {
                match View::title_bar(view.area(name, level)).contains(start) {
                    true => Drag::Move(name.clone(), view.origin(name, level) - point),
                    false => Drag::Link(name.clone(), point),
                }
            });
            self.camera = Some((view.screen.view.center, view.screen.view.zoom));
        }
        let point = view.screen.world(pos);
        if let Some(Drag::Move(name, way)) = &self.drag {
            view.moved = Some((name.clone(), resting_place(view, name, point + *way)));
        }
        let arranging = || Arranging::new(workspace.tab().level(), view.map);
        match (self.drag.take_if(|_| response.drag_stopped()), under, workspace.passages()) {
            (Some(Drag::Move(..)), _, passages) => {
                self.dropped.clone_from(&view.moved);
                view.moved.iter().for_each(|(name, origin)| {
                    actions.try_edit(arranging().moved(name, *origin, passages))
                });
            }
            (Some(Drag::Link(from, start)), Some(to), Some(passages)) if from != to => {
                let link = arranging().linked([(&from, start), (&to, point)], passages);
                if link.is_ok() {
                    actions.inform(format!("{from} and {to} lead to each other now"));
                }
                actions.try_edit(link);
            }
            (Some(Drag::Link(..)), _, None) => {
                actions.complain("This game has nothing that links levels")
            }
            _ => {}
        }
    }
}

/// `origin` on the grid, or where it makes the level touch another that is near.
fn resting_place(view: &View<'_>, name: &str, origin: Vec2) -> Vec2 {
    const PULL_POINTS: f32 = 10.0;
    let Some(level) = view.map.levels.get(name) else { return origin };
    let reach = PULL_POINTS / view.screen.view.zoom;
    let own = Rect { min: level.survey.bounds.min + origin, max: level.survey.bounds.max + origin };
    let others = view.map.levels.iter().filter(|it| it.0 != name).map(|it| it.1.area());
    let near: Vec<_> =
        others.filter(|other| other.intersects(own.expanded(Vec2::splat(reach)))).collect();
    Vec2::from_array([0, 1].map(|axis| {
        let gaps = near.iter().flat_map(|it| {
            [it.min - own.max, it.max - own.min, it.min - own.min, it.max - own.max]
        });
        let pull = gaps
            .map(|gap| gap[axis])
            .filter(|gap| gap.abs() <= reach)
            .min_by(|a, b| a.abs().total_cmp(&b.abs()));
        pull.map_or(snapped(origin)[axis], |pull| (origin[axis] + pull).round())
    }))
}

fn open(name: &str, workspace: &Workspace, actions: &mut Actions) {
    actions.extend(
        workspace
            .tab()
            .level()
            .project
            .file(AssetKind::Scene, name)
            .map(|it| FileAction::open(it).into()),
    );
    actions.push(ViewAction::CloseDock(Dock::Middle));
}

fn menu(ui: &mut Ui, name: &str, map: &WorldMap, workspace: &Workspace, actions: &mut Actions) {
    let level = workspace.tab().level();
    if ui.button("Open").clicked() {
        open(name, workspace, actions);
    }
    if ui.button("Duplicate…").clicked() {
        actions.show_dialog(Call::about(NAME_LEVEL, Subject::asset(AssetKind::Scene, name)));
    }
    if ui.button("Rename…").clicked() {
        actions
            .show_dialog(Call::about(ids::RENAME_DIALOG, Subject::asset(AssetKind::Scene, name)));
    }
    if ui.button("Delete…").clicked() {
        actions.push(ProjectAction::Delete(AssetId::new(AssetKind::Scene, name)));
    }
    if ui.button("Start the game here").clicked() {
        let mut settings = files::settings(&level.project);
        settings.start_scene = name.into();
        let change = files::put_settings(&level.project, &settings);
        actions
            .try_edit(change.map(|it| Transaction::new(format!("Start in {name}"), []).after(it)));
    }
    let Some(passages) = workspace.passages() else { return };
    ui.separator();
    if ui.button("Lead into the levels that it touches").clicked() {
        actions.try_edit(Arranging::new(level, map).with_edges(name, passages, true));
    }
    if Arranging::new(level, map).edges_of(name).next().is_some()
        && ui.button("Stop leading into them").clicked()
    {
        actions.try_edit(Arranging::new(level, map).with_edges(name, passages, false));
    }
}

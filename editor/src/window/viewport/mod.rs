//! The picture of the level, where the tools work and the game plays.

mod grid;
mod overlay;
mod play_view;
mod trails;

use egui::{Color32, Key, Painter, Response, Sense, Ui, WidgetInfo};
use levelsmith_player::{paint_banner, stale_file_text};
use levelsmith_runtime::schema::{AssetKind, PrefabName, TextureName};

use super::{dock, tabs};
use crate::play::Run;
use crate::ui;
use crate::workspace::{
    Actions, Call, Dock, Menu, Subject, Tool, ToolContext, Workspace, camera, ids, menu_items,
    picking,
};

const GROUND: Color32 = Color32::from_rgb(14, 14, 20);

#[derive(Default)]
pub struct Viewport {
    /// Whether the primary button went down on the tool, and is yet to come up.
    is_tool_pressed: bool,
}

impl Viewport {
    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let mut actions = Actions::default();
        tabs::tab_bar(ui, workspace, &mut actions);
        let cover = workspace.front_panel(Dock::Middle);
        let is_covered = cover.inspect(|panel| panel.show(ui, workspace, &mut actions)).is_some();
        workspace.perform(actions);
        if is_covered {
            return;
        }
        let (response, painter) =
            ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, "Viewport"));
        let is_playing = workspace.tab().run().is_some_and(Run::is_playing);
        let is_panning =
            !is_playing && !self.is_tool_pressed && ui.input(|input| input.key_down(Key::Space));

        if ui.ctx().current_pass_index() == 0 {
            play_view::advance(&response, workspace);
            let scroll_pans = workspace.settings.scroll_pans;
            camera::navigate(&response, workspace.tab_mut(), is_panning, scroll_pans);
        }
        let covered = dock::bottom_height(workspace);
        camera::place(workspace.tab_mut(), response.rect, covered, ui.pixels_per_point());
        if is_playing {
            self.is_tool_pressed = false;
        } else if !is_panning && ui.ctx().current_pass_index() == 0 {
            self.drive_tool(&response, workspace);
        }

        paint_level(&painter, workspace, is_playing);
        play_view::paint_over_level(&painter, workspace);
        if is_panning {
            response.clone().on_hover_and_drag_cursor(egui::CursorIcon::Grab);
        } else if !is_playing {
            self.paint_tool(&response, &painter, workspace);
            name_handles(ui, workspace);
        }
        let mut actions = Actions::default();
        drop_asset(&response, &painter, workspace, &mut actions);
        right_click(&response, workspace, &mut actions);
        play_view::paint(ui, &response, &painter, workspace, &mut actions);
        if let Some(attached) = workspace.tab().attachment() {
            let (_, color) = attached.state(&ui::Palette::DARK);
            painter.rect_stroke(response.rect, 0.0, (2.0, color), egui::StrokeKind::Inside);
        }
        paint_notices(ui, &painter, workspace);
        workspace.perform(actions);
    }

    fn pointer(&self, response: &Response) -> Option<egui::Pos2> {
        if self.is_tool_pressed { response.ctx.pointer_latest_pos() } else { response.hover_pos() }
    }

    fn drive_tool(&mut self, response: &Response, workspace: &mut Workspace) {
        let (is_pressed, is_down) = response
            .ctx
            .input(|input| (input.pointer.primary_pressed(), input.pointer.primary_down()));
        if is_pressed && response.hovered() {
            self.is_tool_pressed = true;
            self.call_tool(response, workspace, |tool, context, actions| {
                tool.press(context, actions)
            });
        }
        if self.is_tool_pressed {
            self.call_tool(response, workspace, |tool, context, actions| {
                tool.drag(context, actions)
            });
        }
        if self.is_tool_pressed && !is_down {
            self.call_tool(response, workspace, |tool, context, actions| {
                tool.release(context, actions)
            });
            workspace.cancel_tool();
            self.is_tool_pressed = false;
        }
    }

    fn call_tool(
        &self,
        response: &Response,
        workspace: &mut Workspace,
        call: impl FnOnce(&mut dyn Tool, &ToolContext<'_>, &mut Actions),
    ) {
        let Some(pos) = self.pointer(response) else { return };
        let mut actions = Actions::default();
        let called = workspace.use_tool(|tool, workspace| {
            call(tool, &ToolContext::new(workspace, pos), &mut actions)
        });
        if called.is_some() {
            workspace.perform(actions);
        }
    }

    fn paint_tool(&self, response: &Response, painter: &Painter, workspace: &mut Workspace) {
        workspace.use_tool(|tool, workspace| {
            tool.paint_handles(painter, workspace.tab());
            if let Some(pos) = self.pointer(response) {
                tool.paint_preview(painter, &ToolContext::new(workspace, pos));
            }
        });
    }
}

/// Tells screen readers where the handles are. The viewport itself takes the mouse.
fn name_handles(ui: &Ui, workspace: &mut Workspace) {
    if ui.ctx().accesskit_node_builder(ui.scope_id(), |_| ()).is_none() {
        return;
    }
    let handles = workspace.use_tool(|tool, workspace| tool.handles(workspace.tab()));
    let tab = workspace.tab();
    for (index, (name, point)) in handles.unwrap_or_default().into_iter().enumerate() {
        let area = egui::Rect::from_center_size(tab.view.screen.pos(point), egui::Vec2::splat(8.0));
        let handle = ui.interact(area, ui.scope_id().with(("handle", index)), Sense::hover());
        handle
            .widget_info(|| WidgetInfo::labeled(egui::Role::Image, true, format!("Handle {name}")));
    }
}

fn paint_level(painter: &Painter, workspace: &mut Workspace, is_playing: bool) {
    let screen = workspace.tab().view.screen;
    painter.rect_filled(screen.area(), 0.0, GROUND);
    if !workspace.tab().is_live() {
        workspace.world_view.paint_neighbours(painter, workspace.tab());
    }
    match is_playing {
        true => workspace.tab_mut().backend().paint_with_parallax(painter, &screen),
        false => workspace.tab_mut().backend().paint(painter, &screen),
    }
    if workspace.settings.shows_grid && !is_playing {
        grid::paint(painter, &screen, workspace.tab(), workspace.settings.cell());
    }
    if !is_playing {
        workspace.heat().for_each(|quads| ui::paint_quads(painter, &screen, quads));
    }
    overlay::paint(painter, workspace.tab(), workspace.settings.shows_overlay, is_playing);
    workspace.tab_mut().paint_hud(painter);
}

/// A prefab or a texture that is dragged in from a panel.
fn drop_asset(
    response: &Response,
    painter: &Painter,
    workspace: &Workspace,
    actions: &mut Actions,
) {
    let sprite_tool =
        |name: &str| Call::about(ids::SPRITE_TOOL, Subject::asset(AssetKind::Texture, name));
    let prefab =
        response.dnd_hover_payload::<PrefabName>().map(|name| workspace.placing_tool(&name));
    let sprite = response.dnd_hover_payload::<TextureName>().map(|name| sprite_tool(&name));
    let (Some(call), Some(pos)) = (prefab.or(sprite), response.ctx.pointer_latest_pos()) else {
        return;
    };
    let mut tool = match workspace.make_tool(&call) {
        Ok(tool) => tool,
        Err(cause) => return actions.complain(cause),
    };
    let context = ToolContext::new(workspace, pos);
    tool.paint_preview(painter, &context);
    if response.ctx.input(|input| input.pointer.any_released()) {
        egui::DragAndDrop::clear_payload(&response.ctx);
        tool.press(&context, actions);
        tool.release(&context, actions);
    }
}

/// Selects what is under the cursor, also while the game plays, and otherwise opens a menu.
fn right_click(response: &Response, workspace: &Workspace, actions: &mut Actions) {
    let tab = workspace.tab();
    if let Some(pos) = response.interact_pointer_pos().filter(|_| response.secondary_clicked()) {
        let under = picking::entities_at(tab, tab.screen().world(pos));
        if !under.first().is_some_and(|id| tab.selection.contains(id)) {
            actions.select(under.into_iter().take(1));
        }
    }
    if !tab.run().is_some_and(Run::is_playing) {
        response.context_menu(|ui| menu_items(ui, Menu::Context, workspace, actions, |_, _| {}));
    }
}

fn paint_notices(ui: &mut Ui, painter: &Painter, workspace: &Workspace) {
    let tab = workspace.tab();
    let area = painter.clip_rect();
    let file_problem = tab.file().problems().map(|problems| match tab.file().is_stand_in() {
        true => format!(
            "{}\nThe scene could not be opened. It loads here once the file is mended.",
            problems.first()
        ),
        false => stale_file_text(problems.first()),
    });
    let crash = tab.crash().map(|crash| {
        format!("The game has stopped: {crash}\nYour work is safe. The log file says where this happened.")
    });
    if let Some(text) = file_problem.or(crash) {
        paint_banner(painter, &text);
        let banner = ui.interact(
            area.with_max_y(area.top() + 1.0),
            ui.scope_id().with("banner"),
            Sense::hover(),
        );
        banner.widget_info(|| WidgetInfo::labeled(egui::Role::Alert, true, &text));
    } else if tab.world().is_empty()
        && [ids::SELECT_TOOL, ids::ROOM_TOOL].contains(&workspace.tool().id)
    {
        let text = format!("An empty scene\n\n{}", workspace.advice().empty_scene);
        let mut job = egui::text::LayoutJob::simple(
            text,
            egui::FontId::proportional(14.0),
            ui::Palette::DARK.weak,
            area.width(),
        );
        job.halign = egui::Align::Center;
        painter.galley(
            area.center() - egui::vec2(0.0, 110.0),
            painter.layout_job(job),
            Color32::WHITE,
        );
    }
}

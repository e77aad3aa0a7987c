//! Tools: what the mouse does in the viewport.

use std::cell::RefCell;

use egui::{Modifiers, Painter, Pos2};
use levelsmith_player::Screen;
use levelsmith_runtime::crash::{Crash, contain};
use levelsmith_runtime::schema::PrefabName;
use levelsmith_runtime::{Rect, Vec2};

use super::{Call, Plugins, Subject, ids};
use crate::ui::PrefabLook;
use crate::workspace::{Actions, Outcome, Tab, Workspace, picking};

/// A way of working with the primary button. Edits with one label that are made while the button
/// is down form one undo step, and Escape takes them back.
pub trait Tool {
    /// How to use it, for the status line.
    fn hint(&self) -> String;

    /// Called when the button goes down in the viewport.
    fn press(&mut self, _context: &ToolContext<'_>, _actions: &mut Actions) {}

    /// Called on every frame from the press to the release, also after [`Tool::cancel`].
    fn drag(&mut self, _context: &ToolContext<'_>, _actions: &mut Actions) {}

    /// Called when the button comes up, also after [`Tool::cancel`].
    fn release(&mut self, _context: &ToolContext<'_>, _actions: &mut Actions) {}

    /// Forgets the gesture under way, and says whether there was one. It also follows each release.
    fn cancel(&mut self) -> bool;

    /// Draws what does not depend on the cursor.
    fn paint_handles(&self, _painter: &Painter, _tab: &Tab) {}

    /// The name and the place of each handle, for screen readers.
    fn handles(&self, _tab: &Tab) -> Vec<(String, Vec2)> {
        Vec::new()
    }

    /// Draws what a click or the drag would do, while the cursor is in the viewport.
    fn paint_preview(&self, _painter: &Painter, _context: &ToolContext<'_>) {}
}

type Make = dyn Fn(&Subject) -> Box<dyn Tool>;

pub(super) struct Maker {
    id: &'static str,
    make: Box<Make>,
}

impl Plugins {
    /// Adds a tool. `make` is called each time that it is taken up.
    /// [`Command::tool`](super::Command::tool) gives it a button and a key.
    pub fn tool<T: Tool + 'static>(
        &mut self,
        id: &'static str,
        make: impl Fn(&Subject) -> T + 'static,
    ) {
        let make: Box<Make> = Box::new(move |subject| Box::new(make(subject)));
        self.tools.put(Maker { id, make }, &self.conditions, |maker| maker.id);
    }
}

pub struct ToolInHand {
    call: Call,
    /// In a cell, since the tool reads the workspace while it changes.
    tool: Option<RefCell<Box<dyn Tool>>>,
}

impl Default for ToolInHand {
    fn default() -> Self {
        Self { call: ids::SELECT_TOOL.into(), tool: None }
    }
}

impl Workspace {
    /// The tool in hand.
    pub fn tool(&self) -> &Call {
        &self.tool.call
    }

    pub(crate) fn make_tool(&self, Call { id, subject }: &Call) -> Result<Box<dyn Tool>, String> {
        let maker = self.present(&self.plugins.tools).find(|maker| maker.id == *id);
        let maker = maker.ok_or_else(|| format!("There is no tool `{id}`"))?;
        contain(|| (maker.make)(subject)).map_err(|crash| failure(id, crash))
    }

    pub(in crate::workspace) fn take_tool(&mut self, call: Call) -> Outcome {
        let tool = Some(RefCell::new(self.make_tool(&call)?));
        self.notice = None;
        self.cancel_gesture();
        self.tool = ToolInHand { call, tool };
        for tab in &mut self.tabs {
            tab.tiling.area = None;
            tab.tiling.alike = None;
        }
        self.uncover_viewport();
        if let Some(run) = self.tab_mut().run_mut() {
            run.has_keyboard = false;
        }
        Ok(())
    }

    /// Goes back to the tool that selects.
    pub(in crate::workspace) fn put_tool_down(&mut self) {
        if let Err(cause) = self.take_tool(ids::SELECT_TOOL.into()) {
            self.complain(cause);
        }
    }

    /// A tool stays in hand from tab to tab, unless the other project lacks it.
    pub(in crate::workspace) fn drop_absent_tool(&mut self) {
        if self.present(&self.plugins.tools).all(|maker| maker.id != self.tool.call.id) {
            self.put_tool_down();
        }
    }

    /// Calls on the tool in hand. One that panics is put down, and what it has edited so far stays.
    pub(crate) fn use_tool<R>(
        &mut self,
        work: impl FnOnce(&mut dyn Tool, &Self) -> R,
    ) -> Option<R> {
        let tool = self.tool.tool.as_ref()?;
        let crash = match contain(|| work(&mut **tool.borrow_mut(), self)) {
            Ok(result) => return Some(result),
            Err(crash) => crash,
        };
        let broken = std::mem::take(&mut self.tool);
        self.tool.tool = self.make_tool(self.tool()).ok().map(RefCell::new);
        self.complain(failure(broken.call.id, crash));
        None
    }

    /// Says whether the tool had a gesture under way.
    pub(crate) fn cancel_tool(&mut self) -> bool {
        self.use_tool(|tool, _| tool.cancel()).unwrap_or(false)
    }

    pub(crate) fn tool_hint(&self) -> String {
        let Some(tool) = &self.tool.tool else { return String::new() };
        contain(|| tool.borrow().hint()).unwrap_or_else(|crash| failure(self.tool().id, crash))
    }
}

fn failure(id: &str, crash: Crash) -> String {
    format!("Your work is safe, but {}", crash.of(format_args!("the tool `{id}`")))
}

/// The mouse in the viewport.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Pointer {
    /// In the window.
    pub pos: Pos2,
    /// In the world.
    pub world: Vec2,
    /// The modifier keys that are held.
    pub modifiers: Modifiers,
}

/// What a tool can see.
#[non_exhaustive]
pub struct ToolContext<'a> {
    /// The window's egui context.
    pub ctx: &'a egui::Context,
    /// The whole editor.
    pub workspace: &'a Workspace,
    /// The scene in front.
    pub tab: &'a Tab,
    /// Turns points of the world into places in the window, and back.
    pub screen: Screen,
    /// The mouse.
    pub pointer: Pointer,
    /// What positions snap to: a grid cell, or a whole unit while snapping is off.
    pub step: f32,
}

impl<'a> ToolContext<'a> {
    pub(crate) fn new(workspace: &'a Workspace, pos: Pos2) -> Self {
        let Workspace { ctx, settings, .. } = workspace;
        let tab = workspace.tab();
        let screen = tab.screen();
        let modifiers = ctx.input(|input| input.modifiers);
        let step = if settings.snaps != modifiers.command { settings.cell() } else { 1.0 };
        let pointer = Pointer { pos, world: screen.world(pos), modifiers };
        Self { ctx, workspace, tab, screen, pointer, step }
    }

    /// `point`, moved to the nearest whole [`step`](Self::step).
    pub fn snap(&self, point: Vec2) -> Vec2 {
        (point / self.step).round() * self.step
    }

    /// The nearest place to `point` for the middle of something of `size`, so that it fills whole
    /// cells: the middle of a cell for one that is about a cell wide, and a corner for two.
    pub fn snap_into_cells(&self, point: Vec2, size: Vec2) -> Vec2 {
        let cells = (size / self.step).round().max(Vec2::ONE);
        let half = if self.step > 1.0 { cells * self.step / 2.0 } else { Vec2::ZERO };
        self.snap(point - half) + half
    }

    /// Where an instance of `prefab` goes if it is placed at the cursor.
    pub fn place_for(&self, prefab: &PrefabName) -> Vec2 {
        let look = PrefabLook::of(self.ctx, &self.tab.level().project, prefab);
        let root = look.instance.as_ref();
        let size = root.map(|(world, root)| picking::footprint(world, *root));
        self.snap_into_cells(self.pointer.world, size.unwrap_or_default())
    }

    /// The whole cells from the one at `start` to the one under the cursor.
    pub fn cells_from(&self, start: Vec2) -> Rect {
        let Rect { min, max } = Rect::between(start, self.pointer.world);
        let min = (min / self.step).floor() * self.step;
        Rect { min, max: ((max / self.step).ceil() * self.step).max(min + self.step) }
    }

    /// Writes `text` beside the cursor.
    pub fn paint_caption(&self, painter: &Painter, text: impl ToString) {
        let galley = painter.layout_no_wrap(
            text.to_string(),
            egui::FontId::proportional(11.5),
            egui::Color32::WHITE,
        );
        let last_corner = painter.clip_rect().shrink(8.0).max - galley.size();
        let corner = (self.pointer.pos + egui::vec2(18.0, 18.0)).min(last_corner);
        let area = egui::Rect::from_min_size(corner, galley.size());
        painter.rect_filled(
            area.expand2(egui::vec2(6.0, 3.0)),
            4.0,
            egui::Color32::from_black_alpha(210),
        );
        painter.galley(area.min, galley, egui::Color32::WHITE);
    }

    /// Writes `16 × 32` beside the cursor.
    pub fn paint_size(&self, painter: &Painter, size: Vec2) {
        self.paint_caption(painter, format!("{} × {}", size.x, size.y));
    }
}

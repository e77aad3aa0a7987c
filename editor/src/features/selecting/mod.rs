//! The tool that selects, moves, and drags handles.

mod anchor;
mod gizmo;
mod handles;
mod held;
mod link;
mod measures;
mod moving;
mod path;
mod resize;

use egui::{Key, Painter, StrokeKind};
use handles::Focused;
pub use handles::Grip;
pub use held::HeldOffset;
use levelsmith_runtime::scene::FieldPath;
use levelsmith_runtime::schema::EntityId;
use levelsmith_runtime::{Rect, Vec2};
use lucide_icons::Icon;
use moving::Move;

use crate::ui::Palette;
use crate::workspace::{
    Actions, Command, Menu, PLAIN, Plugins, Pointer, Subject, Tab, Tool, ToolContext, Workspace,
    ids, picking,
};

/// A press becomes a drag once the cursor is this far away, in points.
const DRAG_THRESHOLD: f32 = 4.0;

pub fn register(plugins: &mut Plugins) {
    plugins.tool(ids::SELECT_TOOL, SelectTool::new);
    let command = Command::tool(ids::SELECT_TOOL, "Select").icon(Icon::MousePointer2);
    plugins.command(command.key(PLAIN, Key::V).in_menu(Menu::TOOLS, 10));
}

pub fn has_selection(workspace: &Workspace) -> bool {
    workspace.tab().selected().next().is_some()
}

struct SelectTool {
    gesture: Option<Gesture>,
    /// The one field whose handles show, until something else is pressed.
    focus: Option<FieldPath>,
}

impl SelectTool {
    fn new(subject: &Subject) -> Self {
        let focus = if let Subject::Field(field) = subject { Some(field.clone()) } else { None };
        Self { gesture: None, focus }
    }

    fn focused(&self, tab: &Tab) -> Option<Focused> {
        Focused::of(tab, self.focus.as_ref()?)
    }

    /// The grip that a press would take, and whether that is a loose one.
    fn grip(&self, context: &ToolContext<'_>) -> Option<(Box<dyn Grip>, bool)> {
        let Pointer { pos, world, modifiers } = context.pointer;
        let fixed = handles::grip_at(context.tab, self.focus.as_ref(), pos).map(|it| (it, false));
        let loose = || Some((self.focused(context.tab)?.loose_grip(world)?, true));
        fixed
            .or_else(loose)
            .filter(|(it, _)| !modifiers.alt && (!modifiers.shift || it.takes_shift()))
    }
}

struct Gesture {
    start: Pointer,
    /// The entity that was pressed on.
    target: Option<EntityId>,
    has_moved: bool,
    drag: Drag,
}

/// What the press does if it becomes a drag.
enum Drag {
    Grip(Box<dyn Grip>),
    Move(Move),
    Box,
}

/// The entity that a press means: the one in front, or with Alt the one behind the selected one.
fn target(context: &ToolContext<'_>) -> Option<EntityId> {
    let under = picking::entities_at(context.tab, context.pointer.world);
    let selected = under.iter().position(|id| context.tab.selection.contains(id));
    let index = match selected {
        Some(index) if context.pointer.modifiers.alt => (index + 1) % under.len(),
        // A part that was picked in the outliner stands in front of its instance.
        Some(1) if under[1].starts_with(&format!("{}/", under[0])) => 1,
        _ => 0,
    };
    under.into_iter().nth(index)
}

fn move_drag(tab: &Tab, grabbed: &EntityId) -> Drag {
    let world = tab.world();
    let is_selected = tab.selection.contains(grabbed);
    let Some(entity) = world.entity(grabbed) else { return Drag::Box };
    if let Some(held) =
        HeldOffset::of(world, entity).filter(|_| !is_selected || tab.selection.len() == 1)
    {
        return Drag::Grip(Box::new(held));
    }
    match is_selected {
        true => Drag::Move(Move::new(tab, entity, &tab.selection)),
        false => Drag::Move(Move::new(tab, entity, [grabbed])),
    }
}

impl Tool for SelectTool {
    fn hint(&self) -> String {
        if let Some(field) = &self.focus {
            let name = field.fields.join(".");
            return format!("Drag the handles of {name}, or click to add to it. Esc ends this.");
        }
        "Click to select, drag to move. Shift adds or draws a box; Alt+click picks what is behind."
            .to_owned()
    }

    fn press(&mut self, context: &ToolContext<'_>, actions: &mut Actions) {
        let tab = context.tab;
        let start = context.pointer;
        let grip = self.grip(context);
        let target = target(context);
        if grip.is_none() || self.focused(tab).is_none() {
            self.focus = None;
        }
        let drag = match (grip, &target) {
            (Some((mut grip, _)), _) => {
                grip.begin(tab);
                Drag::Grip(grip)
            }
            (None, Some(id)) if !start.modifiers.shift => {
                if !tab.selection.contains(id) {
                    actions.select([id.clone()]);
                }
                move_drag(tab, id)
            }
            _ => Drag::Box,
        };
        self.gesture = Some(Gesture { start, target, has_moved: false, drag });
    }

    fn drag(&mut self, context: &ToolContext<'_>, actions: &mut Actions) {
        let Some(gesture) = &mut self.gesture else { return };
        gesture.has_moved |= gesture.start.pos.distance(context.pointer.pos) > DRAG_THRESHOLD;
        let offset = context.pointer.world - gesture.start.world;
        match &mut gesture.drag {
            _ if !gesture.has_moved => {}
            Drag::Grip(grip) => {
                grip.dragged_to(grip.point() + offset, context)
                    .into_iter()
                    .for_each(|it| actions.edit(it));
            }
            Drag::Move(moving) => moving.drag(offset, context, actions),
            Drag::Box => {}
        }
    }

    fn release(&mut self, context: &ToolContext<'_>, actions: &mut Actions) {
        let Some(Gesture { start, target, has_moved, drag }) = self.gesture.take() else { return };
        let is_linking = matches!(drag, Drag::Grip(_))
            && self.focused(context.tab).is_some_and(|it| it.is_reference());
        if context.workspace.tool().subject != Subject::Nothing
            && (is_linking || self.focus.is_none())
        {
            actions.take_tool(ids::SELECT_TOOL);
        }
        if let Drag::Grip(grip) = &drag {
            let edit =
                if has_moved || is_linking { grip.dropped(context) } else { grip.clicked(context) };
            if let Some(edit) = edit {
                return actions.edit(edit);
            } else if is_linking || self.focus.is_some() || target.is_none() {
                return;
            }
        }
        let mut selection =
            if start.modifiers.shift { context.tab.selection.clone() } else { Default::default() };
        match drag {
            _ if !has_moved => {
                let toggled = target.filter(|id| !selection.shift_remove(id));
                actions.select(selection.into_iter().chain(toggled));
            }
            Drag::Box => {
                let area = Rect::between(start.world, context.pointer.world);
                actions.select(
                    selection.into_iter().chain(picking::entities_within(context.tab, area)),
                );
            }
            Drag::Move(moving) => {
                moving.drop(context.pointer.world - start.world, context, actions)
            }
            Drag::Grip(_) => {}
        }
    }

    fn cancel(&mut self) -> bool {
        self.gesture.take().is_some()
    }

    fn paint_handles(&self, painter: &Painter, tab: &Tab) {
        let grips = handles::grips(tab, self.focus.as_ref());
        grips.iter().rev().for_each(|grip| grip.paint(painter, tab));
    }

    fn handles(&self, tab: &Tab) -> Vec<(String, Vec2)> {
        let grips = handles::grips(tab, self.focus.as_ref());
        grips.iter().map(|grip| (grip.name(), grip.point())).collect()
    }

    fn paint_preview(&self, painter: &Painter, context: &ToolContext<'_>) {
        let tab = context.tab;
        let accent = Palette::DARK.accent;
        match self.gesture.as_ref().filter(|gesture| gesture.has_moved) {
            Some(Gesture { drag: Drag::Grip(grip), .. }) => {
                context.ctx.set_cursor_icon(grip.cursor());
                grip.paint_drag(painter, context);
            }
            Some(Gesture { drag: Drag::Move(moving), start, .. }) => {
                moving.paint(context.pointer.world - start.world, painter, context);
            }
            Some(Gesture { drag: Drag::Box, start, .. }) => {
                let area = context.screen.rect(Rect::between(start.world, context.pointer.world));
                painter.rect(
                    area,
                    0.0,
                    accent.gamma_multiply(0.12),
                    (1.0, accent),
                    StrokeKind::Inside,
                );
            }
            None => match self.grip(context) {
                Some((grip, true)) => {
                    grip.paint(painter, tab);
                    grip.paint_drag(painter, context);
                }
                Some((grip, false)) => {
                    context.ctx.set_cursor_icon(grip.cursor());
                    context.paint_caption(painter, grip.caption(tab));
                }
                None => {
                    let hovered = target(context).and_then(|id| tab.world().entity(&id));
                    hovered.inspect(|entity| {
                        picking::outline(painter, tab, *entity, accent.gamma_multiply(0.4))
                    });
                }
            },
        }
    }
}

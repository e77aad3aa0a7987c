//! The entities of the world, as a tree of who carries whom.

mod dragging;

use std::collections::{HashMap, HashSet};

use egui::{FontId, Response, ScrollArea, Sense, Ui, WidgetInfo, pos2, vec2};
use levelsmith_runtime::gameplay::{Sprite, Transform};
use levelsmith_runtime::internal::render::sprite_quad;
use levelsmith_runtime::internal::sim::Edition;
use levelsmith_runtime::schema::EntityId;
use levelsmith_runtime::sim::{Entity, World};
use lucide_icons::Icon;

use super::component_filter::ComponentFilter;
use super::{Dock, Panel};
use crate::commands;
use crate::document::references::carrier;
use crate::ui::{self, Palette};
use crate::workspace::{Actions, Tab, Workspace};

const ROW_HEIGHT: f32 = 21.0;
const INDENT: f32 = 13.0;

#[derive(Default)]
pub struct Outliner {
    search: String,
    filter: ComponentFilter,
    /// The entities whose fold differs from the usual: instances closed, all others open.
    toggled: HashSet<EntityId>,
    rows: Vec<Row>,
    built_for: Option<Edition>,
    /// The selected entity that the list last scrolled to.
    revealed: Option<EntityId>,
}

struct Row {
    id: EntityId,
    entity: Entity,
    depth: usize,
    /// `None` if it carries nothing.
    is_open: Option<bool>,
}

impl Outliner {
    /// Whether the rows may have changed since this was last asked.
    fn is_stale(&mut self, world: &World) -> bool {
        let changes =
            self.built_for.replace(world.edition()).and_then(|old| world.changes_since(old));
        changes.is_none_or(|it| it.is_rearranged || self.filter.is_on() && !it.entities.is_empty())
    }

    fn build(&mut self, world: &World) {
        let entities = world.in_order::<()>();
        if !self.search.is_empty() || self.filter.is_on() {
            let rows = entities.into_iter().map(|entity| Row {
                id: world.id(entity),
                entity,
                depth: 0,
                is_open: None,
            });
            let rows = rows.filter(|row| self.filter.admits(world, &row.id));
            self.rows = rows.filter(|row| ui::matches_search(&row.id, &self.search)).collect();
            return;
        }
        let above = |entity: Entity| world.entity(&carrier(world, entity)?);
        let mut carried: HashMap<Entity, Vec<Entity>> = HashMap::new();
        entities.iter().for_each(|entity| {
            above(*entity).into_iter().for_each(|up| carried.entry(up).or_default().push(*entity))
        });
        // Entities that carry each other in a ring have no top, and come last.
        let tops = entities.iter().filter(|entity| above(**entity).is_none()).chain(&entities);
        let mut seen = HashSet::new();
        self.rows.clear();
        for top in tops {
            let mut stack = vec![(*top, Some(0))];
            while let Some((entity, depth)) = stack.pop() {
                if !seen.insert(entity) {
                    continue;
                }
                let (id, below) = (world.id(entity), carried.remove(&entity).unwrap_or_default());
                let has_only_parts =
                    below.iter().all(|child| world.id(*child).starts_with(&format!("{id}/")));
                let is_open =
                    (!below.is_empty()).then(|| has_only_parts == self.toggled.contains(&id));
                let deeper = depth.filter(|_| is_open == Some(true)).map(|depth| depth + 1);
                stack.extend(below.into_iter().rev().map(|child| (child, deeper)));
                self.rows.extend(depth.map(|depth| Row { id, entity, depth, is_open }));
            }
        }
    }

    /// The scroll offset that shows a newly selected entity.
    fn reveal(&mut self, tab: &Tab) -> Option<usize> {
        let last = tab.selection.last();
        if self.revealed.as_ref() == last {
            return None;
        }
        self.revealed = last.cloned();
        self.rows.iter().position(|row| Some(&row.id) == last)
    }

    fn click(&self, ui: &Ui, index: usize, tab: &Tab, actions: &mut Actions) {
        let (id, modifiers) = (&self.rows[index].id, ui.input(|input| input.modifiers));
        let anchor = self.rows.iter().position(|row| Some(&row.id) == tab.selection.first());
        match anchor {
            Some(anchor) if modifiers.shift => {
                let range =
                    self.rows[anchor.min(index)..=anchor.max(index)].iter().map(|row| &row.id);
                actions.select([&self.rows[anchor].id].into_iter().chain(range).cloned());
            }
            _ if modifiers.command => {
                let others = tab.selection.iter().filter(|selected| *selected != id);
                actions.select(
                    others.chain(Some(id).filter(|id| !tab.selection.contains(*id))).cloned(),
                );
            }
            _ => actions.select([id.clone()]),
        }
    }

    fn show_row(
        &mut self,
        ui: &mut Ui,
        index: usize,
        workspace: &Workspace,
        actions: &mut Actions,
    ) {
        let (tab, row) = (workspace.tab(), &self.rows[index]);
        let (_, area) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
        let response = ui.interact(area, ui.scope_id().with(&row.id), Sense::click_and_drag());
        let arrow = egui::Rect::from_min_size(
            area.min + vec2(row.depth.min(8) as f32 * INDENT, 0.0),
            vec2(14.0, ROW_HEIGHT),
        );
        paint_row(ui, &response, arrow, row, tab);
        dragging::row(ui, &response, &row.id, arrow.right(), tab, actions);

        let on_arrow = response.interact_pointer_pos().is_some_and(|pos| arrow.contains(pos));
        if response.clicked() && on_arrow && row.is_open.is_some() {
            if !self.toggled.remove(&row.id) {
                self.toggled.insert(row.id.clone());
            }
            self.built_for = None;
        } else if response.double_clicked() && tab.selection.contains(&row.id) {
            actions.run(&commands::FRAME);
        } else if response.clicked()
            || response.secondary_clicked() && !tab.selection.contains(&row.id)
        {
            self.click(ui, index, tab, actions);
        }
        response.context_menu(|ui| {
            commands::CONTEXT_MENU
                .iter()
                .for_each(|command| ui::command_item(ui, command, workspace, actions))
        });
    }
}

impl Panel for Outliner {
    fn title(&self) -> &'static str {
        "Outliner"
    }

    fn dock(&self) -> Dock {
        Dock::UpperLeft
    }

    fn show(&mut self, ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) {
        let tab = workspace.tab();
        let search =
            |ui: &mut Ui| ui::search_field(ui, &mut self.search, "Search entities").changed();
        let is_new_search = self.filter.beside(ui, tab.world(), search);
        if self.is_stale(tab.world()) || is_new_search {
            self.build(tab.world());
        }
        let revealed = self.reveal(tab);
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).animated(false).show_rows(
            ui,
            ROW_HEIGHT,
            self.rows.len(),
            |ui, shown| {
                if let Some(index) = revealed {
                    let top = ui.cursor().top() + (index as f32 - shown.start as f32) * ROW_HEIGHT;
                    ui.scroll_to_rect(
                        egui::Rect::from_x_y_ranges(
                            ui.max_rect().x_range(),
                            top..=top + ROW_HEIGHT,
                        ),
                        None,
                    );
                }
                let is_last_shown = shown.end >= self.rows.len();
                shown.for_each(|index| self.show_row(ui, index, workspace, actions));
                dragging::list(ui, is_last_shown, tab, actions);
            },
        );
    }
}

fn paint_row(ui: &Ui, response: &Response, arrow: egui::Rect, row: &Row, tab: &Tab) {
    let (palette, area, world) = (Palette::of(ui), response.rect, tab.world());
    let is_selected = tab.selection.contains(&row.id);
    response.widget_info(|| WidgetInfo::selected(egui::Role::TreeItem, true, is_selected, &row.id));
    let painter = ui.painter().with_clip_rect(area);
    if is_selected || response.hovered() {
        painter.rect_filled(area, 4.0, if is_selected { palette.selected } else { palette.raised });
    }
    if let Some(is_open) = row.is_open {
        ui::paint_icon(
            &painter,
            arrow.center(),
            if is_open { Icon::ChevronDown } else { Icon::ChevronRight },
            12.0,
            palette.weak,
        );
    }
    let picture =
        egui::Rect::from_center_size(pos2(arrow.right() + 9.0, area.center().y), vec2(16.0, 16.0));
    match world.get::<Sprite>(row.entity) {
        Some(sprite) => {
            let mut swatch = Sprite::clone(&sprite);
            (swatch.opacity, swatch.render_size) =
                (1.0, sprite.render_size.map(|_| levelsmith_runtime::Vec2::splat(14.0)));
            ui::paint_thumbnail(
                &painter,
                picture,
                &[sprite_quad(world.project(), &swatch, Transform::default())],
            );
        }
        None => ui::paint_icon(&painter, picture.center(), Icon::Box, 13.0, palette.weak),
    }
    let problem =
        tab.problems().iter().take(1000).find(|problem| problem.entity.as_ref() == Some(&row.id));
    let color = match problem {
        Some(problem) => {
            if problem.is_error() {
                palette.error
            } else {
                palette.warning
            }
        }
        None if is_selected => palette.strong,
        None if !tab.level().scene.contains(&row.id) => palette.weak,
        None => palette.text,
    };
    let name = if row.depth > 0 && !tab.level().scene.contains(&row.id) {
        row.id.rsplit('/').next()
    } else {
        None
    };
    let mut job = egui::text::LayoutJob::simple_singleline(
        name.unwrap_or(&row.id).to_owned(),
        FontId::proportional(12.5),
        color,
    );
    job.wrap = egui::text::TextWrapping::truncate_at_width(area.right() - picture.right() - 8.0);
    let galley = painter.layout_job(job);
    painter.galley(
        pos2(picture.right() + 6.0, area.center().y - galley.size().y / 2.0),
        galley,
        color,
    );
}

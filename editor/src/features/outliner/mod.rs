//! The entities of the world, as a tree of who carries whom.

mod component_filter;
mod dragging;
mod search;
mod snapshot;
mod tree;

use egui::{Response, ScrollArea, Sense, Ui, WidgetInfo, pos2, vec2};
use levelsmith_model::document::placing::stem;
use levelsmith_runtime::basics::{Sprite, Transform};
use levelsmith_runtime::render::{Layer, sprite_quad};

use levelsmith_runtime::schema::EntityId;
use levelsmith_runtime::sim::{Entity, World};
use levelsmith_runtime::tiles::TileLayer;
use lucide_icons::Icon;
use tree::{Row, Tree};

use component_filter::ComponentFilter;

use crate::ui;
use crate::ui::Palette;
use crate::workspace::{
    Actions, Dock, Framing, Menu, Panel, Plugins, Tab, ViewAction, Workspace, menu_items,
};

const ROW_HEIGHT: f32 = 21.0;
const INDENT: f32 = 13.0;

pub fn register(plugins: &mut Plugins) {
    plugins.panel(Outliner::default());
}

#[derive(Default)]
pub struct Outliner {
    search: String,
    filter: ComponentFilter,
    tree: Tree,
    /// The selected entity that the list last scrolled to.
    revealed: Option<EntityId>,
}

impl Outliner {
    /// The row of a newly selected entity, unfolded.
    fn reveal(&mut self, tab: &Tab) -> Option<usize> {
        let last = tab.selection.last();
        if self.revealed.as_ref() == last {
            return None;
        }
        self.revealed = last.cloned();
        let entity = tab.world().entity(last?)?;
        if tab.selection.len() == 1 {
            self.tree.unfold_to(tab.world(), entity);
        }
        self.tree.position(entity)
    }

    fn click(&self, ui: &Ui, index: usize, tab: &Tab, actions: &mut Actions) {
        let rows = self.tree.rows();
        let id = &rows[index].id;
        let modifiers = ui.input(|input| input.modifiers);
        let anchor =
            tab.selection.first().and_then(|id| self.tree.position(tab.world().entity(id)?));
        match anchor {
            Some(anchor) if modifiers.shift => {
                let range = rows[anchor.min(index)..=anchor.max(index)].iter().map(|row| &row.id);
                actions.select([&rows[anchor].id].into_iter().chain(range).cloned());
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

    /// Says whether its arrow was clicked.
    fn show_row(
        &self,
        ui: &mut Ui,
        index: usize,
        workspace: &Workspace,
        actions: &mut Actions,
    ) -> bool {
        let tab = workspace.tab();
        let row = &self.tree.rows()[index];
        let (_, area) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
        let response = ui.interact(area, ui.scope_id().with(&row.id), Sense::click_and_drag());
        let arrow = egui::Rect::from_min_size(
            area.min + vec2(row.depth.min(8) as f32 * INDENT, 0.0),
            vec2(14.0, ROW_HEIGHT),
        );
        paint_row(ui, &response, arrow, row, tab);
        dragging::row(ui, &response, &row.id, arrow.right(), workspace, actions);

        let on_arrow = response.interact_pointer_pos().is_some_and(|pos| arrow.contains(pos));
        if response.clicked() && on_arrow && row.is_open.is_some() {
            return true;
        } else if response.double_clicked() && tab.selection.contains(&row.id) {
            actions.push(ViewAction::Frame(Framing::Selection));
        } else if response.clicked()
            || response.secondary_clicked() && !tab.selection.contains(&row.id)
        {
            self.click(ui, index, tab, actions);
        }
        response.context_menu(|ui| menu_items(ui, Menu::Context, workspace, actions, |_, _| {}));
        false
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
        let search = |ui: &mut Ui| {
            let help = "Part of an id, a prefab, a component, or a value such as Health.max > 50";
            ui::search_field(ui, &mut self.search, "Search entities").on_hover_text(help).changed()
        };
        if self.filter.beside(ui, tab.world(), search) {
            self.tree.forget();
        }
        let search = search::Search::new(&self.search, tab);
        let matches = |id: &EntityId| search.finds(tab, id) && self.filter.admits(tab.world(), id);
        let is_narrowed = !self.search.is_empty() || self.filter.is_on();
        self.tree.follow(tab.world(), is_narrowed.then_some(&matches));
        if is_narrowed && self.tree.rows().is_empty() {
            ui.weak("Nothing matches.");
        }
        let revealed = self.reveal(tab);
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().id_salt(tab.id()).auto_shrink(false).animated(false).show_rows(
            ui,
            ROW_HEIGHT,
            self.tree.rows().len(),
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
                let is_last_shown = shown.end >= self.tree.rows().len();
                let toggled = shown.filter(|index| self.show_row(ui, *index, workspace, actions));
                if let Some(index) = toggled.last() {
                    self.tree.toggle(tab.world(), self.tree.rows()[index].entity);
                    ui.ctx().request_repaint();
                }
                dragging::list(ui, is_last_shown, workspace, actions);
            },
        );
    }
}

fn paint_row(ui: &Ui, response: &Response, arrow: egui::Rect, row: &Row, tab: &Tab) {
    let palette = Palette::of(ui);
    let area = response.rect;
    let world = tab.world();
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
            // A white sprite would not show on the light theme's panel.
            palette
                .outline
                .inspect(|ground| _ = painter.rect_filled(picture.expand(1.0), 3.0, *ground));
            let mut swatch = Sprite::clone(&sprite);
            (swatch.opacity, swatch.render_size) =
                (1.0, sprite.render_size.map(|_| levelsmith_runtime::Vec2::splat(14.0)));
            ui::paint_thumbnail(
                &painter,
                picture,
                &[sprite_quad(world.project(), &swatch, Transform::default())],
            );
        }
        None => ui::paint_icon(
            &painter,
            picture.center(),
            symbol(world, row.entity),
            13.0,
            palette.weak,
        ),
    }
    let problem =
        tab.problems().iter().take(1000).find(|problem| problem.entity.as_ref() == Some(&row.id));
    let color = match problem {
        Some(problem) if problem.is_error() => palette.error,
        Some(_) => palette.warning,
        None if is_selected => palette.strong,
        None if !tab.level().scene.contains(&row.id) => palette.weak,
        None => palette.text,
    };
    let name = if row.depth > 0 && !tab.level().scene.contains(&row.id) {
        row.id.rsplit('/').next()
    } else {
        None
    };
    let id = name.unwrap_or(&row.id);
    let place =
        |left: f32, galley: &egui::Galley| pos2(left, area.center().y - galley.size().y / 2.0);
    let left = picture.right() + 6.0;
    let galley = ui::fit_start(&painter, stem(id), 12.5, area.right() - left - 2.0);
    // The random end of an id tells two of a kind apart, and is no part of their name.
    let end = ui::fit_start(&painter, id[stem(id).len()..].trim_start_matches('-'), 10.0, f32::MAX);
    let end_left = area.right() - end.size().x - 12.0;
    if (is_selected || response.hovered()) && end_left > left + galley.size().x + 4.0 {
        painter.galley(place(end_left, &end), end, palette.weak);
    }
    painter.galley(place(left, &galley), galley, color);
}

/// What stands for an entity that has no sprite.
fn symbol(world: &World, entity: Entity) -> Icon {
    match (world.has::<TileLayer>(entity), world.has::<Layer>(entity)) {
        (true, _) => Icon::Grid3x3,
        (false, true) => Icon::Layers2,
        (false, false) => Icon::Box,
    }
}

//! The prefabs that can be placed: click one and then the level, or drag it in.

use std::sync::{Arc, Weak};

use egui::{Align2, FontId, ScrollArea, Sense, Ui, WidgetInfo, vec2};
use levelsmith_runtime::project::Project;
use levelsmith_runtime::schema::{AssetKind, PrefabName};
use lucide_icons::Icon;

use super::{Dock, Panel};
use crate::tools::PlaceTool;
use crate::ui::{self, Palette, PrefabLook};
use crate::workspace::{Actions, Workspace};

const CARD: egui::Vec2 = vec2(62.0, 56.0);

#[derive(Default)]
pub struct Prefabs {
    search: String,
    listed_for: Weak<Project>,
    names: Vec<PrefabName>,
}

impl Prefabs {
    /// Listing reads folders, so it is done when the project changes or the cursor comes in.
    fn refresh(&mut self, ui: &Ui, project: &Arc<Project>) {
        let id = ui.scope_id().with("had cursor");
        let has_cursor = ui.rect_contains_pointer(ui.max_rect());
        let had_cursor =
            ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), has_cursor));
        if !std::ptr::eq(self.listed_for.as_ptr(), &**project) || has_cursor && !had_cursor {
            self.listed_for = Arc::downgrade(project);
            self.names =
                project.names(AssetKind::Prefab).into_iter().map(PrefabName::new).collect();
            self.names.sort_by_cached_key(|name| PrefabLook::of(ui.ctx(), project, name).role);
        }
    }
}

impl Panel for Prefabs {
    fn title(&self) -> &'static str {
        "Prefabs"
    }

    fn dock(&self) -> Dock {
        Dock::LowerLeft
    }

    fn show(&mut self, ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) {
        self.refresh(ui, &workspace.tab().level().project);
        ui::search_field(ui, &mut self.search, "Search prefabs");
        let names: Vec<_> =
            self.names.iter().filter(|name| ui::matches_search(name, &self.search)).collect();
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        let rows: Vec<_> = names
            .chunks((((ui.available_width() + 2.0) / (CARD.x + 2.0)) as usize).max(1))
            .collect();
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, CARD.y, rows.len(), |ui, shown| {
            for row in &rows[shown] {
                ui.horizontal(|ui| row.iter().for_each(|name| card(ui, name, workspace, actions)));
            }
        });
    }
}

fn card(ui: &mut Ui, name: &PrefabName, workspace: &Workspace, actions: &mut Actions) {
    let (area, response) = ui.allocate_exact_size(CARD, Sense::click_and_drag());
    let (palette, tool) = (Palette::of(ui), PlaceTool::boxed(name.clone()));
    let is_in_hand = workspace.tool.name() == tool.name();
    response.widget_info(|| {
        WidgetInfo::selected(egui::Role::Button, true, is_in_hand, format!("Prefab {name}"))
    });
    let fill = if is_in_hand {
        palette.selected
    } else if response.hovered() {
        palette.hovered
    } else {
        palette.raised
    };
    let painter = ui.painter().with_clip_rect(area);
    painter.rect_filled(area, 4.0, fill);

    let picture =
        egui::Rect::from_center_size(area.center() - vec2(0.0, 7.0), vec2(CARD.x - 8.0, 36.0));
    let look = PrefabLook::of(ui.ctx(), &workspace.tab().level().project, name);
    ui::paint_thumbnail(&painter, picture, &look.quads);
    if look.quads.is_empty() {
        ui::paint_icon(&painter, picture.center(), Icon::Box, 18.0, palette.weak);
    }
    let mut job = egui::text::LayoutJob::simple_singleline(
        name.to_string(),
        FontId::proportional(10.5),
        palette.text,
    );
    job.wrap = egui::text::TextWrapping::truncate_at_width(CARD.x - 2.0);
    let galley = painter.layout_job(job);
    painter.galley(
        Align2::CENTER_BOTTOM.anchor_size(area.center_bottom() - vec2(0.0, 2.0), galley.size()).min,
        galley,
        palette.text,
    );

    response.dnd_set_drag_payload(name.clone());
    if response.on_hover_text(name.as_str()).clicked() {
        actions.change(|workspace| workspace.set_tool(tool));
    }
}

//! Draws the levels of the world view, the ways between them, and what a playtest has found.

use egui::{Align2, Color32, Painter, Sense, StrokeKind, Ui, WidgetInfo, vec2};
use levelsmith_model::document::files;
use levelsmith_model::document::placing::stem;
use levelsmith_model::world::Placed;
use levelsmith_model::world::edits::EDGE;
use levelsmith_runtime::Vec2;
use levelsmith_runtime::playtest::Report;

use super::View;
use crate::ui::{self, Palette};
use crate::workspace::Workspace;
use crate::workspace::picking::{REFERENCE, paint_arrow};

/// A narrower level has no room for words.
const NARROWEST_NAMED: f32 = 44.0;

pub fn paint(ui: &Ui, painter: &Painter, view: &View<'_>, workspace: &Workspace) {
    let palette = Palette::DARK;
    let level = workspace.tab().level();
    painter.rect_filled(view.screen.area(), 0.0, palette.sunken);
    let own = level.asset().map(|asset| asset.name);
    let start = files::settings(&level.project).start_scene;
    let areas = view.map.levels.iter().map(|(name, level)| (name, level, view.area(name, level)));
    let shown: Vec<_> = areas.filter(|(.., area)| area.intersects(view.screen.area())).collect();
    for &(name, level, area) in &shown {
        painter.rect_filled(area, 0.0, palette.panel);
        workspace.world_view.paint_picture(painter, name, area, Color32::WHITE);
        let edge = match &level.survey.fault {
            Some(_) => (1.5, palette.error),
            None if own.as_deref() == Some(name) => (2.0, palette.accent),
            None => (1.0, palette.weak),
        };
        painter.rect_stroke(area, 0.0, edge, StrokeKind::Inside);
    }
    view.map.levels.iter().for_each(|(name, level)| paint_ways(painter, view, name, level));
    let report = workspace.playtest().map(|session| &session.findings.report);
    for &(name, level, area) in shown.iter().filter(|(.., area)| area.width() >= NARROWEST_NAMED) {
        let title = if *name == *start { format!("▶ {name}") } else { name.clone() };
        paint_strip(painter, area, Align2::LEFT_TOP, &title, Color32::WHITE);
        let found = report.and_then(|report| summary(report, name));
        let remark = level.survey.fault.clone().map(|fault| (fault, palette.error)).or(found);
        remark.iter().for_each(|(text, color)| {
            paint_strip(painter, area, Align2::LEFT_BOTTOM, text, *color)
        });
        // For screen readers. The map itself takes the mouse.
        let named = ui.interact(area, ui.scope_id().with(name), Sense::hover());
        named.widget_info(|| WidgetInfo::labeled(egui::Role::Image, true, format!("Level {name}")));
    }
    for failure in report.iter().flat_map(|report| &report.failures) {
        if let Some(level) = view.map.levels.get(failure.scene.as_str()) {
            let at =
                view.screen.pos(view.origin(&failure.scene, level) + Vec2::from(failure.position));
            painter.circle(at, 4.0, palette.error, (1.0, Color32::BLACK));
        }
    }
    if view.map.levels.is_empty() && !workspace.world_view.is_busy() {
        let font = egui::FontId::proportional(14.0);
        painter.text(
            view.screen.area().center(),
            Align2::CENTER_CENTER,
            "Save the scene, and it shows here.",
            font,
            palette.weak,
        );
    }
}

fn paint_strip(painter: &Painter, level: egui::Rect, corner: Align2, text: &str, color: Color32) {
    let strip = corner.align_size_within_rect(vec2(level.width(), 18.0), level).shrink(1.0);
    painter.rect_filled(strip, 0.0, Color32::from_black_alpha(170));
    let seen = strip.intersect(painter.clip_rect());
    let galley = ui::fit_start(painter, text, 12.0, seen.width() - 8.0);
    painter.galley(egui::pos2(seen.left() + 4.0, strip.top()), galley, color);
}

fn paint_ways(painter: &Painter, view: &View<'_>, name: &str, level: &Placed) {
    for way in &level.survey.ways {
        let Some(there) = view.map.levels.get(&way.scene) else { continue };
        let from = view.screen.pos(view.origin(name, level) + way.at);
        if stem(&way.id) == EDGE {
            painter.circle(from, 3.5, REFERENCE, (1.0, Color32::BLACK));
            continue;
        }
        let arrival = there.survey.ways.iter().find(|it| *it.id == way.arrival);
        let to = arrival.map_or(there.survey.bounds.center(), |it| it.at);
        let to = view.screen.pos(view.origin(&way.scene, there) + to);
        if from.distance(to) > 16.0
            && egui::Rect::from_two_pos(from, to).intersects(view.screen.area())
        {
            paint_arrow(painter, from, to);
        }
    }
}

fn summary(report: &Report, name: &str) -> Option<(String, Color32)> {
    let section = report.scenes.iter().find(|it| it.place.scene().is_some_and(|it| it == name))?;
    let lost: usize = report.failures.iter().filter(|it| it.scene == name).map(|it| it.runs).sum();
    let mut words = vec![format!("{lost} of {} lost", section.runs)];
    words.extend(section.typical("seconds").map(|it| format!("{it:.0} s")));
    words.extend(section.typical("damage_taken").map(|it| format!("{it:.0} damage")));
    Some((words.join(" · "), if lost > 0 { Palette::DARK.warning } else { Palette::DARK.playing }))
}

//! What is drawn over the level: markers, guides, references and the selection.

use egui::text::LayoutJob;
use egui::{Color32, FontId, Painter, Shape, Stroke};
use levelsmith_model::document::placing::stem;
use levelsmith_player::Screen;
use levelsmith_runtime::Vec2;
use levelsmith_runtime::basics::Note;
use levelsmith_runtime::sim::{Entity, Figure, Guide, GuideKind, World};
use lucide_icons::Icon;

use crate::ui::{Palette, paint_icon, paint_legibly};
use crate::workspace::picking::{MARKER_RADIUS, MOST_OUTLINES, outline, paint_arrow};
use crate::workspace::{Tab, picking};

/// Past this many, markers and guides are only clutter.
const MOST_ENTITIES: usize = 2000;

/// Past this many, the names of markers would cover each other.
const MOST_NAMED: usize = 100;

/// A larger selection has outlines, but no guides.
const MOST_GUIDED: usize = 20;

/// With `shows_all`, guides show for every entity in view, and otherwise for the selected ones.
pub fn paint(painter: &Painter, tab: &Tab, shows_all: bool, is_playing: bool) {
    let world = tab.world();
    let screen = &tab.view.screen;
    let visible = screen.view.visible();
    let markers =
        (shows_all || !is_playing).then(|| picking::markers(tab, visible, MOST_ENTITIES + 1));
    let mut markers = markers.unwrap_or_default();
    let is_crowded = markers.len() > MOST_ENTITIES;
    markers.retain(|(_, at)| !is_crowded && visible.contains(*at));
    markers.retain(|(entity, _)| shows_all || picking::shows_marker(tab, *entity));
    let selected: Vec<_> = if tab.selection.len() <= MOST_OUTLINES {
        tab.selected().map(|(_, entity)| entity).collect()
    } else {
        let shown =
            markers.iter().map(|(entity, _)| *entity).chain(picking::sprites_near(tab, visible));
        shown
            .filter(|entity| tab.selection.contains(&world.id(*entity)))
            .take(MOST_OUTLINES + 1)
            .collect()
    };

    let mut guided: indexmap::IndexSet<_> = markers.iter().map(|(entity, _)| *entity).collect();
    if shows_all {
        guided.extend(tab.nodes().near(visible).map(|id| id.entity).take(MOST_ENTITIES));
    }
    if (shows_all || !is_playing) && tab.selection.len() <= MOST_GUIDED {
        guided.extend(&selected);
    }
    guided.into_iter().for_each(|entity| paint_guides(painter, screen, world, entity));

    let has_room = markers.len() <= MOST_NAMED && screen.view.zoom >= 0.75;
    for (entity, position) in markers {
        if has_room && !world.has::<Note>(entity) {
            paint_name(painter, screen.pos(position), stem(&world.id(entity)));
        }
        painter.circle(
            screen.pos(position),
            MARKER_RADIUS,
            Palette::DARK.raised,
            (1.0, Palette::DARK.weak),
        );
        paint_icon(painter, screen.pos(position), Icon::Box, 10.0, Palette::DARK.text);
    }
    if !is_playing {
        paint_notes(painter, screen, world);
    }
    let color = Palette::DARK.accent.gamma_multiply(if is_playing { 0.45 } else { 1.0 });
    if selected.len() <= MOST_OUTLINES {
        selected.into_iter().for_each(|entity| outline(painter, tab, entity, color));
    } else if !is_playing && let Some(all) = tab.selection_bounds() {
        picking::paint_area(painter, tab, all, color);
    }
}

fn paint_name(painter: &Painter, marker: egui::Pos2, name: &str) {
    let text = crate::ui::fit_start(painter, name.rsplit('/').next().unwrap_or(name), 10.5, 110.0);
    let area = egui::Align2::CENTER_TOP
        .anchor_size(marker + egui::vec2(0.0, MARKER_RADIUS + 2.0), text.size());
    painter.rect_filled(area.expand2(egui::vec2(3.0, 0.0)), 3.0, Color32::from_black_alpha(170));
    painter.galley(area.min, text, Color32::WHITE);
}

/// Each hangs beside its entity. From far off only its start shows.
fn paint_notes(painter: &Painter, screen: &Screen, world: &World) {
    const PAPER: Color32 = Color32::from_rgb(255, 226, 122);
    const MOST_NOTES: usize = 200;
    let notes = world.in_order::<&Note>().into_iter();
    let placed =
        notes.filter_map(|it| Some((world.get::<Note>(it)?, world.placement(it)?.position)));
    let shown =
        placed.filter(|(note, at)| !note.text.is_empty() && screen.view.visible().contains(*at));
    for (note, at) in shown.take(MOST_NOTES) {
        let start = note.text[..note.text.floor_char_boundary(600)].to_owned();
        let mut job = LayoutJob::simple(start, FontId::proportional(11.0), Color32::BLACK, 150.0);
        job.wrap.max_rows = if screen.view.zoom < 0.75 { 1 } else { 8 };
        let text = painter.layout_job(job);
        let corner = screen.pos(at) + egui::vec2(MARKER_RADIUS + 8.0, -7.0);
        painter.rect_filled(egui::Rect::from_min_size(corner, text.size()).expand(4.0), 2.0, PAPER);
        painter.galley(corner, text, Color32::BLACK);
    }
}

fn paint_guides(painter: &Painter, screen: &Screen, world: &World, entity: Entity) {
    let from = world.placement(entity).map(|placement| placement.position);
    for (info, mut fields) in world.components(entity) {
        info.guides(world, entity).iter().for_each(|guide| paint_guide(painter, screen, guide));
        fields.visit_references(&mut |id| {
            let to = world.entity(id).and_then(|target| world.placement(target));
            if let (Some(from), Some(to)) = (from, to) {
                paint_reference(painter, screen, from, to.position);
            }
        });
    }
}

fn paint_guide(painter: &Painter, screen: &Screen, guide: &Guide) {
    if let (GuideKind::Wire, Figure::Line(ends)) = (guide.kind, &guide.figure) {
        return ends.windows(2).for_each(|it| paint_reference(painter, screen, it[0], it[1]));
    }
    let color = match guide.kind {
        GuideKind::Collider => Palette::DARK.playing,
        GuideKind::Aim => Palette::DARK.error,
        GuideKind::Path => Palette::DARK.accent,
        _ => Palette::DARK.warning,
    };
    let stroke = Stroke::new(1.0, color);
    let on_screen = |points: &[Vec2]| points.iter().map(|point| screen.pos(*point)).collect();
    paint_legibly(painter, stroke, |stroke| match &guide.figure {
        Figure::Polygon(points) => Shape::closed_line(on_screen(points), stroke),
        Figure::Line(points) => Shape::line(on_screen(points), stroke),
        Figure::Circle { center, radius } => {
            Shape::circle_stroke(screen.pos(*center), radius * screen.view.zoom, stroke)
        }
        _ => Shape::Noop,
    });
}

/// An arrow, unless the two are so near that it would only hide them.
fn paint_reference(painter: &Painter, screen: &Screen, from: Vec2, to: Vec2) {
    const NEAREST: f32 = 28.0;
    if from.distance(to) < NEAREST {
        return;
    }
    paint_arrow(painter, screen.pos(from), screen.pos(to));
}

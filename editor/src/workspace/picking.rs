//! Finds entities by where they show.

use egui::{Color32, Painter, Shape, Stroke};
use indexmap::IndexSet;
use levelsmith_model::document::layers::is_workable;
use levelsmith_runtime::basics::{Collider, Label, Sprite, Transform};
use levelsmith_runtime::render::{Layer, NodeId, Quad, label_size, sprite_quad};
use levelsmith_runtime::schema::EntityId;
use levelsmith_runtime::sim::{Entity, Identity, World};
use levelsmith_runtime::{Rect, Vec2};

use super::Tab;
use super::handle_fields::sizes;

/// The radius, in points, of the marker that stands for an entity that draws nothing.
pub const MARKER_RADIUS: f32 = 8.0;

/// More are only clutter, and slow to draw. One box stands for them.
pub const MOST_OUTLINES: usize = 2000;

/// The colour of references.
pub const REFERENCE: Color32 = Color32::from_rgb(214, 150, 255);

/// Larger sprites are picked only where they are not see-through, so that a glow hides nothing.
const LARGEST_PICKED_WHOLE: f32 = 48.0;

/// The corners of what `entity` shows: its sprite or its label, or else the box of its first size field.
pub fn shape(world: &World, entity: Entity) -> Option<[Vec2; 4]> {
    let placement = world.placement(entity)?;
    let sprite =
        world.get::<Sprite>(entity).map(|sprite| sprite_quad(world.project(), &sprite, placement));
    let drawn =
        sprite.filter(|quad| quad.bounds().size().min_element() > 0.0).map(|quad| quad.corners);
    drawn.or_else(|| {
        let words = world.get::<Label>(entity).and_then(|label| label_size(&label));
        let size = words.or_else(|| Some(sizes(world, entity).first()?.size))?;
        Some(Rect::centered(Vec2::ZERO, size).corners().map(|corner| placement.apply(corner)))
    })
}

/// The room that `entity` takes on the floor: its collider, or else what it shows.
pub fn footprint(world: &World, entity: Entity) -> Vec2 {
    let scale = world.placement(entity).map_or(1.0, |it| it.scale);
    let solid = world.get::<Collider>(entity).map(|collider| collider.size * scale);
    solid.or_else(|| Some(Rect::around(shape(world, entity)?)?.size())).unwrap_or_default()
}

/// The box round what `entity` shows.
pub fn bounds(tab: &Tab, entity: Entity) -> Option<Rect> {
    let point = || Some(Rect::centered(tab.world().placement(entity)?.position, Vec2::ZERO));
    shape(tab.world(), entity).map_or_else(point, Rect::around)
}

/// Whether `entity` is at one place in the level, as a layer is not.
pub fn is_placed(world: &World, entity: Entity) -> bool {
    world.has::<Transform>(entity) && !world.has::<Layer>(entity)
}

pub(crate) fn scene_bounds(tab: &Tab) -> Option<Rect> {
    let markers = tab.markers(Rect::between(Vec2::MIN, Vec2::MAX), usize::MAX);
    let markers = markers.into_iter().filter_map(|entity| bounds(tab, entity));
    markers.chain(tab.nodes().bounds()).reduce(Rect::union)
}

/// Up to `most` of the [markers](Tab::markers) at `area`, each with its place.
pub(crate) fn markers(tab: &Tab, area: Rect, most: usize) -> Vec<(Entity, Vec2)> {
    let placed = |entity| Some((entity, tab.world().placement(entity)?.position));
    tab.markers(area, most).into_iter().filter_map(placed).collect()
}

/// Whether the marker of `entity` shows. It would only cover a holder or words.
pub(crate) fn shows_marker(tab: &Tab, entity: Entity) -> bool {
    let world = tab.world();
    let holder = world.holder_id(entity).and_then(|id| world.entity(&id));
    let has_words = world.get::<Label>(entity).is_some_and(|it| !it.text.trim().is_empty());
    !has_words && (holder.is_none() || tab.selection.contains(&world.id(entity)))
}

fn is_hit(quad: &Quad, point: Vec2) -> bool {
    let is_solid_at = |texture: &levelsmith_runtime::render::Texture| {
        let texel =
            quad.source.min + (quad.fraction_at(point) * quad.repeats).fract() * quad.source.size();
        f32::from(texture.pixel(texel)[3]) * quad.color.0[3] > 128.0
    };
    let is_small = quad.bounds().size().max_element() <= LARGEST_PICKED_WHOLE;
    quad.contains(point)
        && quad.color.0[3] > 0.0
        && (is_small || quad.texture.as_ref().is_none_or(is_solid_at))
}

/// The entities at `point`, the one in front first. A prefab instance comes before its parts.
pub fn entities_at(tab: &Tab, point: Vec2) -> Vec<EntityId> {
    let world = tab.world();
    let reach = MARKER_RADIUS / tab.view.screen.view.zoom;
    let markers = markers(tab, Rect::centered(point, Vec2::splat(2.0 * reach)), usize::MAX);
    let marked =
        markers.iter().filter(|(it, at)| at.distance(point) <= reach && shows_marker(tab, *it));
    // Tiles are for the tile tools: here a drag across a floor selects what stands on it.
    let is_picked = |(id, _): &(NodeId, _)| id.part == 0 && is_workable(world, id.entity);
    let nodes: Vec<_> = tab
        .nodes()
        .within(Rect::centered(point, Vec2::ZERO))
        .filter(|(id, _)| !id.is_effect())
        .rev()
        .filter(is_picked)
        .collect();
    let drawn = nodes.iter().filter(|(_, node)| node.quads.iter().any(|quad| is_hit(quad, point)));
    let see_through =
        nodes.iter().filter(|(_, node)| node.quads.iter().any(|quad| quad.contains(point)));
    let boxed = markers
        .iter()
        .filter(|(entity, _)| bounds(tab, *entity).is_some_and(|bounds| bounds.contains(point)));
    let entities = (marked.map(|(entity, _)| *entity))
        .chain(drawn.map(|(id, _)| id.entity))
        .chain(boxed.map(|(entity, _)| *entity))
        .chain(see_through.map(|(id, _)| id.entity));
    let entities = entities.filter(|it| world.tick() > 0 || !world.is_placed_by_rule(*it));
    let ids = entities.map(|entity| world.id(entity));
    let with_instance =
        |id: EntityId| [tab.level().scene.listed_for(&id).cloned().unwrap_or(id.clone()), id];
    ids.flat_map(with_instance).collect::<IndexSet<_>>().into_iter().collect()
}

/// The listed entities that show and lie wholly inside `area`, in scene order.
pub fn entities_within(tab: &Tab, area: Rect) -> Vec<EntityId> {
    let world = tab.world();
    let is_inside = |entity: &Entity| {
        let is_picked = is_workable(world, *entity) && !world.has::<Layer>(*entity);
        is_picked
            && bounds(tab, *entity).is_some_and(|it| area.contains(it.min) && area.contains(it.max))
    };
    let near = sprites_near(tab, area).chain(tab.markers(area, usize::MAX)).filter(is_inside);
    let mut found: Vec<_> = near.filter_map(|entity| world.get::<Identity>(entity)).collect();
    found.sort_unstable_by_key(|who| who.order);
    found.iter().map(|who| who.id.clone()).filter(|id| tab.level().scene.contains(id)).collect()
}

/// The entities whose sprites meet `area`, in no fixed order.
pub(crate) fn sprites_near(tab: &Tab, area: Rect) -> impl Iterator<Item = Entity> {
    tab.nodes().near(area).filter(|id| id.part == 0 && !id.is_effect()).map(|id| id.entity)
}

/// Draws round what `entity` shows.
pub fn outline(painter: &Painter, tab: &Tab, entity: Entity, color: Color32) {
    let screen = &tab.view.screen;
    let stroke = Stroke::new(1.5, color);
    if let Some(corners) = shape(tab.world(), entity) {
        let corners = corners.map(|corner| screen.pos(corner)).to_vec();
        // For a bright level, such as a sky.
        let shade = Stroke::new(3.5, Color32::from_black_alpha(color.a() / 3));
        painter.extend([shade, stroke].map(|stroke| Shape::closed_line(corners.clone(), stroke)));
    } else if let Some(placement) = tab.world().placement(entity) {
        painter.circle_stroke(screen.pos(placement.position), MARKER_RADIUS + 1.5, stroke);
    }
}

/// Draws a tinted box.
pub fn paint_area(painter: &Painter, tab: &Tab, area: Rect, color: Color32) {
    let area = tab.view.screen.rect(area);
    painter.rect(area, 0.0, color.gamma_multiply(0.25), (1.5, color), egui::StrokeKind::Outside);
}

/// The arrow that stands for a reference.
pub fn paint_arrow(painter: &Painter, from: egui::Pos2, to: egui::Pos2) {
    let stroke = Stroke::new(1.0, REFERENCE);
    let way = (to - from).normalized();
    let tip = to - way * MARKER_RADIUS;
    let side = way.rot90() * 4.0;
    crate::ui::paint_legibly(painter, stroke, |stroke| Shape::line_segment([from, tip], stroke));
    painter.add(Shape::convex_polygon(
        vec![tip, tip - way * 9.0 + side, tip - way * 9.0 - side],
        REFERENCE,
        (0.5, Color32::BLACK),
    ));
}

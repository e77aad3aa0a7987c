//! Fits a door into the wall under the cursor: one of tiles, or one from the wall tool.

use std::f32::consts::FRAC_PI_2;

use egui::Painter;
use levelsmith_runtime::gameplay::{Collider, Fill, Parent, Sprite, Transform};
use levelsmith_runtime::internal::scene::Edit;
use levelsmith_runtime::render::Quad;
use levelsmith_runtime::schema::{EntityId, Field};
use levelsmith_runtime::tiles::TileLayer;
use levelsmith_runtime::{Rect, Vec2};

use super::preview;
use crate::document::layers;
use crate::document::placing::{field_of, fresh_id};
use crate::painting::Opening;
use crate::tools::ToolContext;
use crate::ui::{self, Palette, PrefabLook, Role};
use crate::viewport::picking;
use crate::workspace::{Tab, Target};

/// Where a door goes, and the wall that makes way for it.
pub struct Fit {
    pub placement: Transform,
    wall: Wall,
}

enum Wall {
    Tiles(Box<Target>, Opening),
    /// With what is left of it on each side of the door.
    Slab(EntityId, [Rect; 2]),
}

fn upright(is_upright: bool) -> f32 {
    if is_upright { FRAC_PI_2 } else { 0.0 }
}

impl Fit {
    /// `None` unless `look` is of a door, and the cursor is at a wall with room for it.
    pub fn find(context: &ToolContext<'_>, look: &PrefabLook) -> Option<Self> {
        let bounds = look.quads.iter().map(Quad::bounds).reduce(Rect::union);
        let width = bounds.filter(|_| look.role == Role::Door)?.size().x;
        Self::in_slab(context, width).or_else(|| Self::in_tiles(context, width))
    }

    fn in_tiles(context: &ToolContext<'_>, width: f32) -> Option<Self> {
        let world = context.tab.world();
        let from_top = world.in_order::<&TileLayer>().into_iter().rev();
        from_top.filter(|entity| layers::is_workable(world, *entity)).find_map(|entity| {
            let target = context.tab.target_on(Some(entity));
            let point = target.placement.localize(context.pointer.world);
            let opening = target.canvas.opening_near(point, width / target.placement.scale)?;
            let position = target.placement.apply(target.canvas.rect(opening.doorway).center());
            let rotation = target.placement.rotation + upright(opening.is_upright);
            Some(Self {
                placement: Transform { position, rotation, scale: 1.0 },
                wall: Wall::Tiles(Box::new(target), opening),
            })
        })
    }

    fn in_slab(context: &ToolContext<'_>, width: f32) -> Option<Self> {
        let mut under = picking::entities_at(context.tab, context.pointer.world).into_iter();
        let (id, wall) = under.find_map(|id| slab(context.tab, &id).map(|rect| (id, rect)))?;
        let is_upright = wall.size().y > wall.size().x;
        let along = usize::from(is_upright);
        let (first, last) = (wall.min[along] + width / 2.0, wall.max[along] - width / 2.0);
        let mut position = wall.center();
        position[along] = (first < last)
            .then(|| context.snap(context.pointer.world)[along].clamp(first, last))?;
        let mut rest = [wall; 2];
        (rest[0].max[along], rest[1].min[along]) =
            (position[along] - width / 2.0, position[along] + width / 2.0);
        Some(Self {
            placement: Transform { position, rotation: upright(is_upright), scale: 1.0 },
            wall: Wall::Slab(id, rest),
        })
    }

    /// Turns the new door `door`, and cuts its opening.
    pub fn edits(self, tab: &Tab, door: &EntityId) -> Vec<Edit> {
        let turn =
            Edit::set(field_of::<Transform>(door, "rotation"), &self.placement.rotation.to_value());
        let mut edits = if self.placement.rotation == 0.0 { Vec::new() } else { vec![turn] };
        match self.wall {
            Wall::Tiles(mut target, opening) => {
                target.canvas.cut(opening);
                edits.extend(target.transaction("", tab).edits);
            }
            Wall::Slab(id, rest) => {
                let mut rest = rest.into_iter().filter(|piece| piece.size().min_element() > 0.0);
                edits.extend(rest.next().into_iter().flat_map(|piece| resized(&id, piece)));
                if let Some((piece, body)) = rest.next().zip(tab.level().entity_text(&id, |_| None))
                {
                    let id = fresh_id(tab.level(), &id);
                    edits.push(Edit::Add { id: id.clone(), body, before: None });
                    edits.extend(resized(&id, piece));
                }
            }
        }
        edits
    }

    pub fn paint(&self, painter: &Painter, context: &ToolContext<'_>, look: &PrefabLook) {
        if let Wall::Tiles(target, opening) = &self.wall {
            let mut target = Target::clone(target);
            let changed = target.canvas.cut(*opening);
            preview::ghost(painter, &context.screen, &target, changed.cells());
            preview::frame(
                painter,
                &context.screen,
                &target,
                opening.doorway,
                Palette::DARK.playing,
            );
        }
        let mut ghost = look.ghost(Vec2::ZERO);
        ghost.iter_mut().for_each(|quad| {
            quad.corners = quad.corners.map(|corner| self.placement.apply(corner))
        });
        ui::paint_quads(painter, &context.screen, &ghost);
        context.paint_caption(painter, "Cut an opening");
    }
}

/// Where `id` lies, if it is a plain upright wall.
fn slab(tab: &Tab, id: &EntityId) -> Option<Rect> {
    let view =
        tab.world().view(tab.world().entity(id).filter(|_| tab.level().scene.contains(id))?)?;
    let (transform, collider, sprite) =
        (view.get::<&Transform>()?, view.get::<&Collider>()?, view.get::<&Sprite>()?);
    let is_plain = *transform == Transform::at(transform.position) && !view.has::<Parent>();
    let is_wall = sprite.fill == Fill::Repeat && sprite.render_size == Some(collider.size);
    (is_plain && is_wall).then(|| Rect::centered(transform.position, collider.size))
}

fn resized(id: &EntityId, rect: Rect) -> [Edit; 3] {
    [
        Edit::set(field_of::<Transform>(id, "position"), &rect.center().to_value()),
        Edit::set(field_of::<Collider>(id, "size"), &rect.size().to_value()),
        Edit::set(field_of::<Sprite>(id, "render_size"), &Some(rect.size()).to_value()),
    ]
}

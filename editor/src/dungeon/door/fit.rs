//! Fits a door into the wall under the cursor: one of tiles, or one from the wall tool.

use std::f32::consts::FRAC_PI_2;

use levelsmith::plugin::edits::{field_of, is_workable};
use levelsmith::plugin::egui::Painter;
use levelsmith::plugin::{
    Area, Mover, Opening, Palette, PrefabLook, Tab, Target, ToolContext, ghost, paint_quads,
    tile_preview,
};
use levelsmith::runtime::gameplay::{Collider, Door, Sprite, Transform};
use levelsmith::runtime::render::{Quad, sprite_quad};
use levelsmith::runtime::scene::Edit;
use levelsmith::runtime::schema::{EntityId, Field};
use levelsmith::runtime::sim::Entity;
use levelsmith::runtime::tiles::TileLayer;
use levelsmith::runtime::{Rect, Vec2};

use super::slabs::SlabWall;

/// Where a door goes, and the wall that makes way for it.
pub struct Fit {
    pub placement: Transform,
    width: f32,
    wall: Wall,
}

enum Wall {
    Tiles(Box<Target>, Opening),
    Slab(SlabWall),
}

impl Fit {
    /// `None` unless the cursor is at a wall with room for the door that has `look`.
    pub fn of_new(context: &ToolContext<'_>, look: &PrefabLook) -> Option<Self> {
        let bounds = look.quads.iter().map(Quad::bounds).reduce(Rect::union);
        let width = bounds?.size().x;
        let tab = context.tab;
        let point = context.pointer.world;
        SlabWall::at(tab, point)
            .and_then(|wall| Self::in_slab(wall, context.snap(point), width))
            .or_else(|| tile_layers(tab).find_map(|target| Self::in_tiles(target, point, width)))
    }

    fn in_tiles(target: Target, point: Vec2, width: f32) -> Option<Self> {
        let Transform { rotation, scale, .. } = target.placement;
        let opening =
            target.canvas.opening_near(target.placement.localize(point), width / scale)?;
        let position = target.placement.apply(target.canvas.rect(opening.mouth).center());
        let placement =
            Transform { position, rotation: rotation + turn(opening.is_upright), scale: 1.0 };
        Some(Self { placement, width, wall: Wall::Tiles(Box::new(target), opening) })
    }

    fn in_slab(wall: SlabWall, point: Vec2, width: f32) -> Option<Self> {
        let position = wall.place_near(point, width)?;
        let placement = Transform { position, rotation: turn(wall.is_upright()), scale: 1.0 };
        Some(Self { placement, width, wall: Wall::Slab(wall) })
    }

    /// Whether `point` is in the wall itself, and not only near it.
    fn is_over(&self, point: Vec2) -> bool {
        let Wall::Tiles(target, opening) = &self.wall else { return true };
        let doorway = target.canvas.rect(opening.mouth);
        doorway
            .expanded(target.canvas.layer.cell_size / 4.0)
            .contains(target.placement.localize(point))
    }

    /// Turns the new door `door`, and cuts its opening.
    pub fn edits(self, tab: &Tab, door: &EntityId) -> Vec<Edit> {
        // Even no turn is written, since the prefab may have one, now or later.
        let turn =
            Edit::set(field_of::<Transform>(door, "rotation"), &self.placement.rotation.to_value());
        std::iter::once(turn).chain(self.cut(tab)).collect()
    }

    fn cut(self, tab: &Tab) -> Vec<Edit> {
        match self.wall {
            Wall::Tiles(mut target, opening) => {
                target.canvas.cut(opening);
                target.transaction("", tab).edits
            }
            Wall::Slab(wall) => wall.cut(tab, self.placement.position, self.width),
        }
    }

    /// `door` is its picture at the origin.
    pub fn paint(&self, painter: &Painter, context: &ToolContext<'_>, door: &[Quad]) {
        let screen = &context.screen;
        if let Wall::Tiles(target, opening) = &self.wall {
            let mut target = Target::clone(target);
            let changed = target.canvas.cut(*opening);
            tile_preview::ghost(painter, context, &target, changed.cells());
            tile_preview::frame(painter, screen, &target, opening.mouth, Palette::DARK.playing);
        }
        paint_quads(painter, screen, &ghost(door, self.placement));
        context.paint_caption(painter, "Cut an opening");
    }
}

/// A door that is dragged onto a wall, and takes its opening along.
pub struct Refit<'a> {
    door: &'a Mover,
    fit: Fit,
    vacated: Option<Vacated>,
}

/// The wall that a door leaves.
enum Vacated {
    /// With its opening walled up already.
    Tiles(Box<Target>, Area),
    Slab(SlabWall),
}

impl<'a> Refit<'a> {
    /// `None` unless `movers` is one door, which `offset` puts on a wall. With Ctrl it moves alone.
    pub fn find(context: &ToolContext<'_>, movers: &'a [Mover], offset: Vec2) -> Option<Self> {
        let ([door], tab, world) = (movers, context.tab, context.tab.world()) else { return None };
        let entity = world.entity(&door.id).filter(|it| world.has::<Door>(*it))?;
        let size = world.get::<Collider>(entity)?.size;
        let placement = world.placement(entity)?;
        if context.pointer.modifiers.command || size.x < size.y {
            return None;
        }
        let point = door.start + offset;
        let width = size.x * placement.scale;
        let vacated = Vacated::among(
            tab,
            tile_layers(tab),
            Transform { position: door.start, ..placement },
            width,
        );
        let slab = match &vacated {
            Some(Vacated::Slab(wall)) if wall.rect.contains(point) => Some(wall.clone()),
            _ => SlabWall::at(tab, point),
        };
        let sealed = |target: Target| match &vacated {
            Some(Vacated::Tiles(sealed, _)) if sealed.id == target.id => Target::clone(sealed),
            _ => target,
        };
        let in_tiles = |target| Fit::in_tiles(sealed(target), point, width);
        let fit = slab.and_then(|wall| Fit::in_slab(wall, context.snap(point), width));
        let fit =
            fit.or_else(|| tile_layers(tab).filter_map(in_tiles).find(|it| it.is_over(point)))?;
        Some(Self { door, fit, vacated })
    }

    pub fn edits(self, tab: &Tab) -> Vec<Edit> {
        let Self { door, fit, vacated } = self;
        let mut edits = vec![door.moved_by(fit.placement.position - door.start)];
        let now = tab.world().entity(&door.id).and_then(|entity| tab.world().placement(entity));
        let angle = fit.placement.rotation - now.unwrap_or_default().rotation;
        // A door that faces the other way along the wall stays so.
        edits.extend((angle.sin().abs() > 1e-3).then(|| door.turned_by(angle)));
        edits.extend(match (vacated, &fit.wall) {
            (Some(Vacated::Tiles(old, _)), Wall::Tiles(new, _)) if old.id == new.id => Vec::new(),
            (Some(Vacated::Slab(old)), Wall::Slab(new)) if old == *new => Vec::new(),
            (Some(Vacated::Tiles(old, _)), _) => old.transaction("", tab).edits,
            (Some(Vacated::Slab(old)), _) => old.seal(),
            (None, _) => Vec::new(),
        });
        edits.extend(fit.cut(tab));
        edits
    }

    pub fn paint(&self, painter: &Painter, context: &ToolContext<'_>) {
        if let Some(Vacated::Tiles(target, sealed)) = &self.vacated {
            // The wall covers the door, which is leaving.
            paint_quads(
                painter,
                &context.screen,
                &tile_preview::ghost_quads(context.tab, target, sealed.cells()),
            );
        }
        let world = context.tab.world();
        let sprite = world.entity(&self.door.id).and_then(|entity| world.get::<Sprite>(entity));
        let at_origin = Transform { scale: self.door.own.scale, ..Transform::default() };
        let quad = sprite.map(|sprite| sprite_quad(world.project(), &sprite, at_origin));
        self.fit.paint(painter, context, quad.as_slice());
    }
}

impl Vacated {
    fn among(
        tab: &Tab,
        mut layers: impl Iterator<Item = Target>,
        door: Transform,
        width: f32,
    ) -> Option<Self> {
        let is_upright = |rotation: f32| rotation.sin().abs() > rotation.cos().abs();
        let in_tiles = |mut target: Target| {
            let Transform { rotation, scale, .. } = target.placement;
            let center = target.placement.localize(door.position);
            let sealed =
                target.canvas.seal(center, width / scale, is_upright(door.rotation - rotation))?;
            Some(Self::Tiles(Box::new(target), sealed))
        };
        let slab = SlabWall::around(tab, door.position, width, is_upright(door.rotation));
        slab.map(Self::Slab).or_else(|| layers.find_map(in_tiles))
    }
}

/// The edits that wall up the openings of those of `entities` that are doors.
pub fn sealing(tab: &Tab, entities: &[Entity]) -> Vec<Edit> {
    let world = tab.world();
    let is_going = |id: &EntityId| world.entity(id).is_some_and(|it| entities.contains(&it));
    let mut layers: Vec<_> = tile_layers(tab).filter(|layer| !is_going(&layer.id)).collect();
    let mut edits = Vec::new();
    for &door in entities.iter().filter(|it| world.has::<Door>(**it)) {
        let Some((at, collider)) = world.placement(door).zip(world.get::<Collider>(door)) else {
            continue;
        };
        match Vacated::among(tab, layers.iter().cloned(), at, collider.size.x * at.scale) {
            Some(Vacated::Tiles(sealed, _)) => {
                layers
                    .iter_mut()
                    .filter(|it| it.id == sealed.id)
                    .for_each(|it| *it = Target::clone(&sealed));
            }
            // With more going, the wall may be among them, or may have another door.
            Some(Vacated::Slab(wall)) if entities.len() == 1 => edits.extend(wall.seal()),
            _ => {}
        }
    }
    edits.extend(layers.iter().flat_map(|layer| layer.transaction("", tab).edits));
    edits
}

fn turn(is_upright: bool) -> f32 {
    if is_upright { FRAC_PI_2 } else { 0.0 }
}

/// Those that can be painted on, from the top.
fn tile_layers(tab: &Tab) -> impl Iterator<Item = Target> {
    let from_top = tab.world().in_order::<&TileLayer>().into_iter().rev();
    let workable = from_top.filter(|entity| is_workable(tab.world(), *entity));
    workable.map(|entity| tab.target_on(Some(entity)))
}

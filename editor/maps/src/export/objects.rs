//! Entities as objects.

use levelsmith_runtime::basics::{AnimatedSprite, Collider, Label, Sprite, Transform};
use levelsmith_runtime::imported::{MapObject, MapShape};
use levelsmith_runtime::render::{Quad, label_size, sprite_quad};
use levelsmith_runtime::sim::Entity;
use levelsmith_runtime::{Rect, Vec2};

use super::Exporter;
use super::properties::wrap;
use super::xml::Tag;
use crate::fields::hex;
use crate::source::{LINE_HEIGHT, tidy, to_world};
use crate::tiled::{FLIPPED_X, FLIPPED_Y, rounded_box};

impl Exporter<'_> {
    pub fn object(&mut self, entity: Entity) -> Tag {
        let world = self.world;
        let id = self.world.id(entity);
        let marker = world.get::<MapObject>(entity).map(|marker| MapObject::clone(&marker));
        let prefab = self.blueprint(entity).and_then(|blueprint| blueprint.prefab);
        let (name, class) = match &marker {
            Some(marker) => (marker.name.as_str(), marker.class.as_str()),
            None => (id.as_str(), prefab.as_ref().map_or("", |name| name.as_str())),
        };
        let tag = Tag::new("object")
            .with("id", self.object_ids[&id])
            .unless("name", name, "")
            .unless("type", class, "");
        let tag = tag.children(wrap(self.properties(entity)));
        let mut sprite = self.first_frame(entity);
        // A hidden object came in with an opacity of 0. One that has been given more is shown.
        let is_hidden = marker.as_ref().is_some_and(|marker| marker.hidden)
            && sprite.as_ref().is_none_or(|sprite| sprite.opacity == 0.0);
        sprite.iter_mut().filter(|_| is_hidden).for_each(|sprite| sprite.opacity = 1.0);
        let tag = tag.unless("visible", u8::from(!is_hidden), 1);
        let sprite = sprite.zip(world.placement(entity));
        let quad =
            sprite.map(|(sprite, placement)| sprite_quad(world.project(), &sprite, placement));
        if let Some(quad) = quad.filter(|quad| quad.bounds().size().min_element() > 0.0) {
            let tile = marker.and_then(|_| self.catalog.tile_showing(&quad));
            return self.pictured(tag, &quad, tile);
        }
        if let Some(label) = self.text_of(entity) {
            return self.lettered(tag, &label, marker.map(|it| it.size), self.placement(entity));
        }
        let marker = marker.unwrap_or_else(|| {
            let mut marker = MapObject::default();
            let size = world.get::<Collider>(entity).map(|collider| collider.size);
            (marker.shape, marker.size) =
                size.map_or((MapShape::Point, Vec2::ZERO), |size| (MapShape::Rectangle, size));
            marker
        });
        self.outlined(tag, &marker, self.placement(entity))
    }

    /// The label of `entity`, if that is all that there is to see of it.
    pub fn text_of(&self, entity: Entity) -> Option<Label> {
        let label =
            self.world.get::<Label>(entity).filter(|_| !self.world.has::<Sprite>(entity))?;
        Some(Label::clone(&label))
    }

    /// `size` is that of the box that the text was imported with.
    fn lettered(&self, tag: Tag, label: &Label, size: Option<Vec2>, placement: Transform) -> Tag {
        let own = label_size(label).unwrap_or_default();
        let (size, center) =
            size.map_or((own + Vec2::X * label.size, label.offset), |it| (it, Vec2::ZERO));
        let word = |share: f32, words: [&'static str; 3]| {
            words[usize::from(share > 0.25) + usize::from(share > 0.75)]
        };
        let room = Some(size.y - own.y).filter(|it| it.abs() >= 1.0);
        let lowness = room.map_or(0.0, |room| 0.5 - (label.offset - center).y / room);
        let text = Tag::new("text")
            .with("wrap", u8::from(label.width <= size.x || own.x <= size.x))
            .with("pixelsize", (label.size / LINE_HEIGHT).round())
            .with("color", hex(label.color))
            .unless("halign", word(label.align, ["left", "center", "right"]), "left")
            .unless("valign", word(lowness, ["top", "center", "bottom"]), "top");
        let top_left = placement.apply(Rect::centered(center, size).corners()[0]);
        self.placed(tag, top_left, size * placement.scale, placement.rotation)
            .child(text.text(&label.text))
    }

    /// The sprite of `entity`, cut to one frame if it is animated.
    fn first_frame(&self, entity: Entity) -> Option<Sprite> {
        let mut sprite = Sprite::clone(&*self.world.get::<Sprite>(entity)?);
        if let Some(animation) = self.world.get::<AnimatedSprite>(entity)
            && let Ok(sheet) = self.world.project().texture(&sprite.texture_name)
        {
            sprite.region = Some(animation.region(sprite.region, sheet.dimensions()));
        }
        Some(sprite)
    }

    /// `tag` as a tile object that looks like `quad`. With no `gid`, it gets a picture of its own.
    pub fn pictured(&mut self, tag: Tag, quad: &Quad, gid: Option<u32>) -> Tag {
        let [top_left, top_right, bottom_right, bottom_left] = quad.corners;
        let across = top_right - top_left;
        let up = top_left - bottom_left;
        let (flag, corner, across) = match across.perp_dot(up) < 0.0 {
            false => (0, bottom_left, across),
            true if across.x < 0.0 => (FLIPPED_X, bottom_right, -across),
            true => (FLIPPED_Y, top_left, across),
        };
        let gid =
            gid.unwrap_or_else(|| self.catalog.picture(quad, quad.source.size() * quad.repeats));
        self.placed(
            tag.with("gid", gid | flag),
            corner,
            Vec2::new(across.length(), up.length()),
            across.to_angle(),
        )
    }

    fn outlined(&self, tag: Tag, marker: &MapObject, placement: Transform) -> Tag {
        let projection = self.grid.projection();
        let line = |kind, corners: Vec<Vec2>| {
            let scaled = corners.into_iter().map(|point| point * placement.scale);
            Some(points(
                kind,
                scaled.map(|it| projection.map_or(it, |way| tidy(way.way_in_map(it)))),
            ))
        };
        let own = || marker.points.iter().copied().map(to_world).collect();
        let mut size = marker.size;
        let is_text = !marker.text.is_empty();
        // An isometric map lays boxes along its grid, so an upright one has to be a polygon.
        let is_upright = projection.is_some() && !is_text;
        let (is_box, shape) = match marker.shape {
            MapShape::Point => (false, Some(Tag::new("point"))),
            MapShape::Polygon => (false, line("polygon", own())),
            MapShape::Polyline => (false, line("polyline", own())),
            MapShape::Ellipse if is_upright => {
                (true, line("polygon", rounded_box(size, size / 2.0)))
            }
            MapShape::Capsule if is_upright => {
                (true, line("polygon", rounded_box(size, Vec2::splat(size.min_element() / 2.0))))
            }
            _ if is_upright => {
                (true, line("polygon", Rect::between(Vec2::ZERO, size).corners().into()))
            }
            MapShape::Ellipse => (true, Some(Tag::new("ellipse"))),
            MapShape::Capsule => (true, Some(Tag::new("capsule"))),
            _ => (true, is_text.then(|| Tag::new("text").with("wrap", 1).text(&marker.text))),
        };
        size *= f32::from(is_box);
        let top_left = placement.apply(Rect::centered(Vec2::ZERO, size).corners()[0]);
        size *= placement.scale * f32::from(!is_upright);
        self.placed(tag, top_left, size, placement.rotation).children(shape)
    }

    /// `corner` is in the world, and `angle` is counter-clockwise.
    fn placed(&self, tag: Tag, corner: Vec2, size: Vec2, angle: f32) -> Tag {
        let corner = to_world(corner);
        let corner =
            tidy(self.grid.projection().map_or(corner, |it| it.way_in_map(corner - it.origin)))
                + 0.0;
        let size = tidy(size);
        let degrees = (-angle.to_degrees() * 1e3).round() / 1e3;
        tag.with("x", corner.x)
            .with("y", corner.y)
            .unless("width", size.x, 0.0)
            .unless("height", size.y, 0.0)
            .unless("rotation", degrees, 0.0)
    }
}

pub fn points(kind: &'static str, points: impl Iterator<Item = Vec2>) -> Tag {
    let pairs: Vec<_> =
        points.map(|point| format!("{},{}", point.x + 0.0, point.y + 0.0)).collect();
    Tag::new(kind).with("points", pairs.join(" "))
}

//! The entities of objects.

use levelsmith_runtime::Vec2;
use levelsmith_runtime::basics::{
    Collider, Fill, Label, Parent, Shape as ColliderShape, Sprite, Transform,
};
use levelsmith_runtime::render::{OnLayer, label_fault, label_size};
use levelsmith_runtime::schema::{Color, EntityId, Field, Record};

use super::entity::Entity;
use super::scene::SceneWriter;
use super::schema::{OBJECT_CLASS, class_or};
use super::shapes::{areas, map_object, solid_outlines};
use super::{Prefab, ProjectWriter, actors};
use crate::mapping::{Role, object_marks};
use crate::source::{LINE_HEIGHT, Layer, Lettering, Look, Object, Shape, tidy, to_world};

impl ProjectWriter<'_> {
    pub fn role(&self, object: &Object) -> Role {
        let is_marked = || object_marks(object).any(|mark| self.mapping.solid_marks.contains(mark));
        match [object.label(self.source), &object.name].map(|name| self.mapping.role(name)) {
            [Role::Plain, Role::Plain] if is_marked() => Role::Solid,
            [Role::Plain, by_name] => by_name,
            [by_label, _] => by_label,
        }
    }

    /// The entity of `object`, moved by `offset`, and the colliders that it needs children for.
    pub fn object(
        &self,
        object: &Object,
        role: Role,
        offset: Vec2,
        cell_size: Vec2,
    ) -> (Entity, Vec<Collider>) {
        let is_actor = matches!(role, Role::Player | Role::Enemy);
        let scale = if is_actor { actors::scale(object, cell_size) } else { 1.0 };
        let position = tidy(to_world(object.position + offset));
        let placement = Transform { position, rotation: -object.rotation, scale };
        let cast = self.cast.filter(|_| is_actor);
        let mut entity =
            cast.map(|cast| cast.actor(role, placement, object.size)).unwrap_or_default();
        entity.add(&placement);
        let mut marker = map_object(object);
        marker.size = tidy(marker.size / scale);
        marker.points.iter_mut().for_each(|point| *point /= scale);
        entity.add(&marker);
        let mut colliders = Vec::new();
        if !is_actor {
            colliders = self.colliders(object, role == Role::Solid);
            if colliders.len() == 1 {
                entity.add(&colliders.remove(0));
            }
        }
        self.dress(&mut entity, object, scale, role);
        if let Some(label) = self.label(object).filter(|it| label_fault(it).is_none()) {
            entity.add(&label);
        }
        self.add_custom_fields(
            &mut entity,
            class_or(&object.class, OBJECT_CLASS),
            &object.fields,
            placement,
        );
        (entity, colliders)
    }

    /// The prefab of the object's template, unless the mapping makes the two different things.
    fn prefab_for(&self, object: &Object, role: Role, cell_size: Vec2) -> Option<&Prefab> {
        let template = &self.source.templates[object.template?];
        let prefab = &self.prefabs[object.template?];
        let has_same_look = template.object.look.is_some() == object.look.is_some();
        let fits = match role {
            Role::Player => {
                prefab.role == role
                    && has_same_look
                    && prefab.scale == actors::scale(object, cell_size)
            }
            Role::Enemy => prefab.role == role && has_same_look,
            Role::Plain | Role::Solid => matches!(prefab.role, Role::Plain | Role::Solid),
        };
        fits.then_some(prefab)
    }

    /// An actor with no picture of its own keeps that of its stock prefab.
    fn dress(&self, entity: &mut Entity, object: &Object, scale: f32, role: Role) {
        let is_actor = matches!(role, Role::Player | Role::Enemy);
        let Some(look) = object.look else {
            if let Some(color) = object.color.filter(|_| !is_actor) {
                let stencil = object.stencil.map(|picture| self.sprite(picture, object.size));
                let mut sprite = stencil.unwrap_or_default();
                sprite.render_size = Some(object.size);
                sprite.tint = color;
                entity.add(&sprite);
            }
            return;
        };
        let mut sprite = self.sprite(look.picture, look.size / scale);
        (sprite.flip_x, sprite.flip_y) = (look.flip.horizontal, look.flip.vertical);
        sprite.offset = tidy(to_world(look.offset) / scale);
        sprite.fill = if look.repeats { Fill::Repeat } else { Fill::Stretch };
        sprite.opacity = if object.visible || is_actor { object.opacity } else { 0.0 };
        let strip = look.tile.and_then(|tile| self.animations.get(&tile));
        if let Some(strip) = strip {
            (sprite.texture_name, sprite.region) =
                (strip.texture.as_str().into(), Some(strip.first));
            entity.add(&strip.animation);
        }
        match self.cast.filter(|_| is_actor) {
            Some(cast) => cast.wear(entity, role, sprite, strip.map(|strip| &strip.animation)),
            None => entity.add(&sprite),
        }
    }

    /// What draws the words of a text that shows.
    fn label(&self, object: &Object) -> Option<Label> {
        let Shape::Text(text) = &object.shape else { return None };
        let Lettering { size, mut color, wraps, align } = object.lettering;
        color.0[3] *= object.opacity;
        let mut label = Label::default();
        label.text.clone_from(text);
        label.size = (size * LINE_HEIGHT).round().clamp(4.0, 128.0);
        label.color = color;
        label.width = if wraps { object.size.x } else { f32::MAX }.clamp(8.0, 2000.0);
        label.align = align.x;
        let room = object.size - label_size(&label).unwrap_or(object.size);
        label.offset = tidy(to_world(room * (align - 0.5)));
        let has_labels = self.project.registry().means::<Label>();
        (has_labels && object.visible && !text.trim().is_empty()).then_some(label)
    }

    /// A tile's own shapes count whether or not the object is marked as solid.
    fn colliders(&self, object: &Object, is_solid: bool) -> Vec<Collider> {
        let polygon = |points: Vec<Vec2>| {
            let mut collider = Collider::default();
            (collider.shape, collider.points) =
                (ColliderShape::Polygon, points.into_iter().map(tidy).collect());
            collider
        };
        let of_tile = object.look.map(|look| self.tile_areas(look)).unwrap_or_default();
        if !of_tile.is_empty() || !is_solid {
            return of_tile.into_iter().map(polygon).collect();
        }
        let mut collider = Collider::sized(object.size);
        match object.shape {
            Shape::Rectangle | Shape::Text(_) => {}
            Shape::Ellipse if object.size.x == object.size.y => {
                collider.shape = ColliderShape::Circle
            }
            _ => return areas(object).into_iter().map(polygon).collect(),
        }
        vec![collider]
    }

    fn tile_areas(&self, look: Look) -> Vec<Vec<Vec2>> {
        let info = look
            .tile
            .and_then(|tile| self.source.tilesets[tile.tileset as usize].tiles.get(&tile.index));
        let place = |point: Vec2| {
            to_world((look.flip.apply(point / look.picture.size()) - 0.5) * look.size)
        };
        let outlines =
            info.into_iter().flat_map(|info| self.mapping.walls(info)).flat_map(solid_outlines);
        outlines.map(|outline| outline.into_iter().map(place).collect()).collect()
    }
}

impl SceneWriter<'_> {
    pub fn add_object(&mut self, object: &Object, layer: &Layer, layer_id: &EntityId) {
        let project = self.project;
        let id = &object.key;
        let role = match project.role(object) {
            Role::Player if self.player.is_some() => Role::Plain,
            Role::Plain if project.mapping.solid_layers.contains(&layer.name) => Role::Solid,
            role => role,
        };
        let (mut entity, mut colliders) =
            project.object(object, role, layer.style.offset, self.map.passage());
        let is_actor = matches!(role, Role::Player | Role::Enemy);
        if layer.style.parallax != Vec2::ONE && !is_actor {
            // It is not drawn where it would collide.
            if entity.remove(Collider::NAME) || !colliders.is_empty() {
                self.note_passable(layer);
            }
            colliders.clear();
        }
        if layer.style.tint != Color::WHITE && object.look.is_some() {
            entity.set::<Sprite>("tint", layer.style.tint.to_value());
        }
        let prefab = project.prefab_for(object, role, self.map.passage());
        if let Some(prefab) = prefab {
            entity = entity.instance_of(&prefab.name, &prefab.root, project.project.registry());
        }
        if !is_actor {
            entity.add(&OnLayer { layer: layer_id.clone() });
        }
        if role == Role::Player {
            (self.player, self.is_player_armed) = (Some(id.clone()), prefab.is_some());
        }
        self.add(id, entity);
        for collider in colliders {
            let mut part = Entity::default();
            part.add(&Transform::default());
            part.add(&Parent { parent: id.clone() });
            part.add(&collider);
            let id = self.claim(&format!("{id}-solid"));
            self.add(&id, part);
        }
        self.report_object(object);
    }

    fn report_object(&mut self, object: &Object) {
        if let Some(fault) = self.project.label(object).and_then(|label| label_fault(&label)) {
            self.list(
                "these texts keep their words, and are not drawn",
                &format!("{} {fault}", object.key),
            );
        }
        if !object.visible && object.look.is_some() {
            self.note("a hidden object becomes a sprite with an opacity of 0");
        }
        let tile = object.look.and_then(|look| look.tile);
        let strip = tile.and_then(|tile| self.project.animations.get(&tile));
        if strip.is_some_and(|strip| !strip.is_exact) {
            self.note(
                "the frames of an object's animation are rounded to multiples of one duration",
            );
        }
        let tile = tile.filter(|_| strip.is_none());
        let info = tile.and_then(|tile| {
            self.project.source.tilesets[tile.tileset as usize].tiles.get(&tile.index)
        });
        if info.is_some_and(|info| info.frames.len() > 1) {
            self.note("an object's animation is too large or lacks a frame, so only its first frame shows");
        }
    }
}

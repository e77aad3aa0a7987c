//! What a Tiled map has no place for, and the export therefore reports.

use levelsmith_runtime::gameplay::{
    AnimatedSprite, ChargeEffect, Light, Particles, Shadow, Sprite,
};
use levelsmith_runtime::imported::{ImportedLayer, MapInfo};
use levelsmith_runtime::render::{Layer, LayerGroup};
use levelsmith_runtime::schema::Record;
use levelsmith_runtime::sim::Entity;
use levelsmith_runtime::tiles::TileLayer;

use super::Exporter;
use crate::origins::Members;

impl Exporter<'_> {
    pub fn note_losses(&mut self) {
        for entity in self.world.in_order::<()>() {
            self.note_looks(entity);
            self.note_text(entity);
            self.note_layer(entity);
            self.note_imported(entity);
        }
    }

    /// What an imported map had, and does not get back.
    fn note_imported(&mut self, entity: Entity) {
        let world = self.world;
        if world.get::<MapInfo>(entity).is_some_and(|info| !info.world.is_empty()) {
            self.note("the level's place in its world is left out");
        }
        if let Some(layer) =
            world.get::<ImportedLayer>(entity).filter(|_| world.has::<Sprite>(entity))
        {
            self.list("these image layers become tile objects", &layer.name);
        }
        let level = self.game.level();
        let Some(blueprint) = level.blueprint(&world.id(entity)) else { return };
        let mut changed = Vec::new();
        for (name, members) in &self.origins.components {
            if level.registry().find(name).is_some_and(|it| blueprint.component(it.id()).is_some())
            {
                add_inexact(members, &mut changed);
            }
        }
        for name in changed {
            self.list("these properties lost digits or their type when they were imported", &name);
        }
    }

    fn note_looks(&mut self, entity: Entity) {
        let world = self.world;
        for (is_there, name, loss) in [
            (world.has::<Shadow>(entity), Shadow::NAME, "shadows are not drawn"),
            (world.has::<Light>(entity), Light::NAME, "lights are not drawn"),
            (world.has::<Particles>(entity), Particles::NAME, "particles are not drawn"),
            (world.has::<ChargeEffect>(entity), ChargeEffect::NAME, "charge effects are not drawn"),
            (world.has::<AnimatedSprite>(entity), AnimatedSprite::NAME, "sprites are not animated"),
        ] {
            if is_there {
                self.note(format!("{loss}: `{name}` is kept only as properties"));
            }
        }
    }

    fn note_text(&mut self, entity: Entity) {
        let level = self.game.level();
        let id = self.world.id(entity);
        for (name, _) in level.unknown_components(&id) {
            self.note(format!("the unknown component `{name}` is left out"));
        }
        if level.scene.contains(&id) && level.blueprint(&id).is_some_and(|it| it.prefab.is_some()) {
            self.note("an instance becomes plain objects, which do not follow its prefab");
        }
    }

    fn note_layer(&mut self, entity: Entity) {
        let world = self.world;
        let id = self.world.id(entity);
        if let Some(layer) = world.get::<Layer>(entity) {
            if layer.y_sort {
                self.note(format!("`{id}` is sorted by y once, and not as its objects move"));
            }
            if layer.parallax != Layer::default().parallax
                && layer.parallax_origin != self.parallax_origin()
            {
                self.note(format!("`{id}` loses its parallax origin: a map has only one"));
            }
        }
        let is_inside = |layer: &Entity| world.groups_of(*layer).any(|group| group == entity);
        if world.has::<LayerGroup>(entity) && !world.in_order::<&Layer>().iter().any(is_inside) {
            self.list("these groups are empty, and left out", &id);
        }
        let Some(tiles) = world.get::<TileLayer>(entity) else { return };
        if tiles.holds_values {
            self.note(format!("the values of `{id}` become ordinary tiles"));
        }
        for name in &tiles.tilesets {
            let Ok(atlas) = world.project().tileset(name) else { continue };
            if atlas.tileset().rules().next().is_some() {
                self.note(format!("the rules of the tileset `{name}` are left out, and the tiles that they drew are kept"));
            }
            if !atlas.tileset().transitions.is_empty() && !self.catalog.has_sheet(name) {
                self.note(format!("the transitions of the tileset `{name}` are left out, as Tiled cannot cut its sheet"));
            }
        }
    }
}

fn add_inexact(members: &Members, names: &mut Vec<String>) {
    for origin in members.values() {
        names.extend(origin.stored_as.is_inexact.then(|| origin.name.clone()));
        add_inexact(&origin.members, names);
    }
}

//! The scene of one level.

use levelsmith_runtime::basics::{Collider, Sprite, Transform};
use levelsmith_runtime::imported::{MapInfo, MapObject};
use levelsmith_runtime::scene::{Edit, FieldPath};
use levelsmith_runtime::schema::{EntityId, Field, Record};
use levelsmith_runtime::sim::{Game, World};
use levelsmith_runtime::{Problems, Rect, Vec2, render};

use super::actors::Cast;
use super::entity::Entity;
use super::schema::{MAP_CLASS, class_or};
use super::{ProjectWriter, actors, spot};
use crate::mapping::Role;
use crate::mapping::guess::is_overhead;
use crate::names::{Unique, layer_slug};
use crate::reading::element::file_error;
use crate::reading::report::Report;
use crate::source::{BACKDROP, Layer, Map, to_world};

pub struct SceneWriter<'a> {
    pub project: &'a ProjectWriter<'a>,
    pub map: &'a Map,
    /// The object that has become the player.
    pub player: Option<EntityId>,
    /// Whether its prefab has a gun.
    pub is_player_armed: bool,
    /// One for each of the map's layers, and for each of its groups.
    pub layer_ids: Vec<EntityId>,
    pub group_ids: Vec<EntityId>,
    ids: Unique,
    edits: Vec<Edit>,
    report: &'a mut Report,
}

pub struct Written {
    pub text: String,
    pub names_player: bool,
}

pub fn write(
    project: &ProjectWriter<'_>,
    map: &Map,
    report: &mut Report,
) -> Result<Written, Problems> {
    let mut scene = SceneWriter {
        project,
        map,
        player: None,
        is_player_armed: false,
        layer_ids: Vec::new(),
        group_ids: Vec::new(),
        ids: map.ids.clone(),
        edits: Vec::new(),
        report,
    };
    let below = scene.layers_below_actors() as i32;
    scene.add_level(-below - 1);
    scene.layer_ids =
        map.layers.iter().map(|it| scene.claim(&layer_slug(&it.groups, &it.name))).collect();
    map.groups.iter().for_each(|group| scene.add_group(group));
    // Order 0 is left to actors, their shots, and what is added later.
    for index in 0..map.layers.len() as i32 {
        scene.add_layer(index as usize, index - below + i32::from(index >= below));
    }
    let names_player = scene.player.is_some();
    let (game, problems) =
        Game::checked(project.level(&map.name, &std::mem::take(&mut scene.edits))?);
    if let Some(error) = problems.iter().find(|problem| problem.is_error()) {
        return Err(file_error(
            &map.file,
            format!("`{}` cannot be imported: {}", map.name, error.message),
        ));
    }
    project.cast.inspect(|cast| scene.settle_player(game.world(), *cast));
    scene.add_place();
    Ok(Written { text: project.edited(game.level(), &scene.edits)?.scene.text(), names_player })
}

impl SceneWriter<'_> {
    pub fn claim(&mut self, wish: &str) -> EntityId {
        EntityId::new(self.ids.claim(wish))
    }

    pub fn add(&mut self, id: &EntityId, entity: Entity) {
        self.edits.extend(entity.edits(id));
    }

    pub fn note(&mut self, message: impl Into<String>) {
        self.report.note_in(&self.map.file, message);
    }

    pub fn list(&mut self, message: &str, name: &str) {
        self.report.list_in(&self.map.file, message, name);
    }

    /// Actors go just above the player's layer, and under those that are named as overhead.
    fn layers_below_actors(&self) -> usize {
        let layers = &self.map.layers;
        let is_art = |layer: &Layer| {
            layer.style.visible && layer.grid().is_some_and(|grid| !grid.tiles.is_empty())
        };
        let first_art = layers.iter().position(is_art).unwrap_or(0);
        let has_player = |layer: &Layer| {
            layer.objects().iter().any(|object| self.project.role(object) == Role::Player)
        };
        let own = layers
            .iter()
            .position(has_player)
            .filter(|index| *index >= first_art)
            .map(|index| index + 1);
        let is_ground = |layer: &Layer| is_art(layer) && !is_overhead(&layer.name);
        let last_ground = layers.iter().rposition(is_ground).unwrap_or(first_art);
        let overhead = (last_ground + 1..layers.len()).find(|index| is_art(&layers[*index]));
        own.into_iter().chain(overhead).min().unwrap_or(layers.len())
    }

    fn add_level(&mut self, lowest_order: i32) {
        let map = self.map;
        let place = map.place.clone().unwrap_or_default();
        let mut level = Entity::default();
        let mut info = MapInfo::default();
        (info.size, info.world, info.position, info.depth) =
            (map.size, place.world, to_world(place.top_left), place.depth);
        info.class.clone_from(&map.class);
        info.id.clone_from(&map.id);
        info.world_id = place.world_id;
        level.add(&info);
        self.project.add_custom_fields(
            &mut level,
            class_or(&map.class, MAP_CLASS),
            &map.fields,
            Transform::default(),
        );
        let id = self.claim("level");
        self.add(&id, level);
        let Some(color) = map.background else { return };
        let mut background = Entity::default();
        let mut layer = render::Layer::default();
        let mut sprite = Sprite::default();
        (layer.order, layer.locked) = (lowest_order, true);
        let bounds = map.bounds();
        (sprite.render_size, sprite.tint) = (Some(bounds.size()), color);
        background.add(&layer);
        background.add(&Transform::at(to_world(bounds.center())));
        background.add(&sprite);
        let id = self.claim(BACKDROP);
        self.add(&id, background);
    }

    /// The player of a level that names none: that of the source's other levels, or the stock one.
    fn stand_in(&mut self, mut placement: Transform, cast: Cast) -> Entity {
        let mut prefabs = self.project.prefabs.iter().zip(&self.project.source.templates);
        let own = prefabs.find(|(it, _)| it.role == Role::Player && it.scale == placement.scale);
        let Some((prefab, template)) = own else {
            return cast.actor(Role::Player, placement, Vec2::ZERO);
        };
        if cast == Cast::SideView {
            placement.position.y +=
                (template.object.size.y - actors::BODY.y * placement.scale).max(0.0) / 2.0;
        }
        let mut player = Entity::of(&prefab.name);
        player.set::<Transform>("position", placement.position.to_value());
        player.without.push(MapObject::NAME.into());
        self.is_player_armed = true;
        player
    }

    /// Sees to it that there is an armed player, and that it stands free.
    fn settle_player(&mut self, world: &World, cast: Cast) {
        let needs_floor = cast == Cast::SideView;
        let named =
            self.player.clone().and_then(|id| Some((world.placement(world.entity(&id)?)?, id)));
        let (id, scale) = match named {
            Some((Transform { position, scale, .. }, id)) => {
                let collider = world.entity(&id).and_then(|it| world.get::<Collider>(it));
                let to_body = collider.map_or(Vec2::ZERO, |it| it.offset * scale);
                let body = Rect::centered(position + to_body, actors::BODY * scale);
                if world.has_wall_in(body) {
                    let free = spot::near(world, body).unwrap_or_else(|| {
                        spot::anywhere(world, self.map, body.size(), needs_floor)
                    });
                    self.note(format!(
                        "the player `{id}` was inside something solid, and has moved to a free spot"
                    ));
                    let path = FieldPath {
                        fields: vec!["position".into()],
                        ..FieldPath::new(&id, Transform::NAME)
                    };
                    self.edits.push(Edit::set(path, &(free - to_body).to_value()));
                }
                (id, scale)
            }
            None => {
                let id = self.claim("player");
                let scale = actors::scale_for(self.map.passage());
                let position = spot::anywhere(world, self.map, actors::BODY * scale, needs_floor);
                let player = self.stand_in(Transform { scale, ..Transform::at(position) }, cast);
                self.add(&id, player);
                (id, scale)
            }
        };
        if !self.is_player_armed {
            let gun = self.claim("gun");
            self.add(&gun, actors::gun(&id, scale));
        }
    }
}

//! What the world view needs to know of one level.

use levelsmith_runtime::basics::WorldPlace;
use levelsmith_runtime::crash::contain;
use levelsmith_runtime::imported::MapInfo;
use levelsmith_runtime::render::{Picture, RenderSystem, SoftwareBackend};
use levelsmith_runtime::rules::{Rules, STEPS};
use levelsmith_runtime::scene::{Level, Scene};
use levelsmith_runtime::schema::{AssetKind, EntityId, Field, Fields, Kind, Record, StructInfo};
use levelsmith_runtime::sim::{Entity, Game, World};
use levelsmith_runtime::{Problems, Rect, Vec2, tiles};

/// What an empty level covers.
pub const EMPTY: Rect = Rect { min: Vec2::new(-160.0, -96.0), max: Vec2::new(160.0, 96.0) };

pub struct Survey {
    /// What its tiles cover; with none, all that it draws.
    pub bounds: Rect,
    /// Of those bounds.
    pub picture: Option<Picture>,
    /// Where it says that its origin is.
    pub place: Option<Vec2>,
    /// The entity that says so.
    pub place_holder: Option<EntityId>,
    pub ways: Vec<Way>,
    /// Why it cannot be read.
    pub fault: Option<String>,
    scene: Option<Scene>,
}

/// An exit, or anything else that names another scene.
pub struct Way {
    pub id: EntityId,
    pub at: Vec2,
    pub scene: String,
    /// The entity there that it leads to, if any.
    pub arrival: String,
}

impl Survey {
    /// Its picture is at most `side` pixels wide and high.
    pub(super) fn of(level: Result<Level, Problems>, side: f32) -> Self {
        let scene = level.as_ref().ok().map(|level| level.scene.clone());
        let mut survey = Self {
            bounds: EMPTY,
            picture: None,
            place: None,
            place_holder: None,
            ways: Vec::new(),
            fault: None,
            scene,
        };
        survey.fault = match level {
            Ok(level) => contain(|| survey.look_at(Game::new(level).world(), side))
                .err()
                .map(|it| it.to_string()),
            Err(problems) => Some(problems.first().to_string()),
        };
        survey
    }

    pub(super) fn is_of(&self, level: &Result<Level, Problems>) -> bool {
        match (&self.scene, level) {
            (Some(own), Ok(level)) => own.text() == level.scene.text(),
            (own, level) => own.is_none() && level.is_err(),
        }
    }

    fn look_at(&mut self, world: &World, side: f32) {
        let mut backend = SoftwareBackend::default();
        RenderSystem::default().update(world, &mut backend);
        // A level with only its first sprite would be too small to see.
        let roomy = |drawn: Rect| match drawn.size().max_element() < EMPTY.size().y / 2.0 {
            true => drawn.union(EMPTY),
            false => drawn,
        };
        self.bounds = tile_bounds(world).or(backend.nodes().bounds().map(roomy)).unwrap_or(EMPTY);
        self.picture =
            backend.draw_zoomed(self.bounds, (side / self.bounds.size().max_element()).min(1.0));
        let holder = world.in_order::<&WorldPlace>().first().copied();
        self.place = holder.and_then(|it| Some(world.get::<WorldPlace>(it)?.position));
        self.place_holder = holder.map(|it| world.id(it));
        let registry = world.registry();
        for info in registry.components().filter(|info| scene_field(info.schema()).is_some()) {
            for entity in world.in_order::<()>() {
                let path =
                    levelsmith_runtime::scene::FieldPath::new(&world.id(entity), info.name());
                let fields = world.value(&path).map(|value| value.into_fields());
                self.ways.extend(fields.and_then(|it| self.way(world, entity, info.schema(), &it)));
            }
        }
        for listed in world.rules().into_iter().filter(|it| it.component == Rules::NAME) {
            for step in &listed.rule.r#do {
                let info = registry.variants(STEPS).find(|it| it.name == *step.name());
                self.ways
                    .extend(info.and_then(|it| self.way(world, listed.entity, it, step.fields())));
            }
        }
    }

    fn way(
        &self,
        world: &World,
        entity: Entity,
        info: &StructInfo,
        fields: &Fields,
    ) -> Option<Way> {
        let field = scene_field(info)?;
        let text = |name: &str| fields.get(name).map(String::from_value);
        let arrival =
            info.fields.iter().find(|it| it.entity_in == field).and_then(|it| text(&it.name));
        Some(Way {
            id: world.id(entity),
            at: world.placement(entity).map_or(self.bounds.center(), |it| it.position),
            scene: text(field).filter(|name| !name.is_empty())?,
            arrival: arrival.unwrap_or_default(),
        })
    }
}

fn scene_field(info: &StructInfo) -> Option<&str> {
    let field = info.fields.iter().find(|it| matches!(it.kind, Kind::Asset(AssetKind::Scene)));
    field.map(|field| field.name.as_str())
}

/// An imported level is as large as it was, whatever is painted of it.
pub fn tile_bounds(world: &World) -> Option<Rect> {
    let mut infos = world.query::<&MapInfo>();
    let placed = infos.iter().filter(|info| !info.world.is_empty());
    let sizes = placed.map(|info| Rect::between(Vec2::ZERO, info.size * Vec2::new(1.0, -1.0)));
    sizes.chain(tiles::extent(world)).reduce(Rect::union)
}

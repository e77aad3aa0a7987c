//! A game with no ECS at all: balls that fall.

use std::collections::BTreeMap;
use std::sync::Arc;

use levelsmith_attach::{Attachable, Event, LiveEntity, Server};
use levelsmith_format::edit::FieldPath;
use levelsmith_format::level::Level;
use levelsmith_format::names::Name;
use levelsmith_format::project::Project;
use levelsmith_format::scene::{Order, Scene};
use levelsmith_format::schema::{Catalog, Component, Field};
use levelsmith_format::value::{EntityId, Fields, Value};

#[derive(Component, Clone, Default)]
struct Ball {
    height: i32,
    #[schema(min = 0)]
    speed: i32,
}

pub struct Toy {
    level: Level,
    tick: u64,
    balls: BTreeMap<EntityId, (Order, Ball)>,
}

impl Toy {
    pub fn new() -> Self {
        let text = r#"Scene(entities: {
            "red": (components: {"Ball": (height: 6)}),
            "blue": (components: {"Ball": (height: 100)}),
        })"#;
        let mut catalog = Catalog::default();
        let ball = catalog.add::<Ball>();
        let scene = Scene::parse(text.into(), "toy.scene.ron".as_ref()).expect("it is a scene");
        let level = Level::new("toy.scene.ron", scene, Arc::new(Project::rootless(catalog)));
        let mut balls = BTreeMap::new();
        level.resolve(|entity| {
            let given = entity.component(ball).expect("each is a ball");
            balls.insert(entity.id.clone(), (entity.order, Ball::from_given(given))).is_none()
        });
        Self { level, tick: 0, balls }
    }

    /// A ball that reaches the ground is gone.
    pub fn frame(&mut self, server: &mut Server) {
        server.serve(self);
        if !server.begin_tick(self) {
            return;
        }
        self.tick += 1;
        let mut events = Vec::new();
        self.balls.retain(|id, (_, ball)| {
            ball.height = ball.height.saturating_sub(ball.speed);
            if ball.height <= 0 {
                let fields = Fields::from_iter([("ball", id.to_value())]);
                events.push(Event { tick: self.tick, name: "landed".into(), fields });
            }
            ball.height > 0
        });
        server.end_tick(self, events);
    }
}

impl Attachable for Toy {
    fn level(&self) -> Level {
        self.level.clone()
    }

    fn tick(&self) -> u64 {
        self.tick
    }

    fn ids(&self) -> Box<dyn ExactSizeIterator<Item = EntityId> + '_> {
        Box::new(self.balls.keys().cloned())
    }

    fn entity(&self, id: &str) -> Option<LiveEntity> {
        let (order, ball) = self.balls.get(id)?;
        Some(LiveEntity {
            order: *order,
            components: vec![("Ball".into(), ball.to_value().into_fields())],
        })
    }

    fn assign(&mut self, path: &FieldPath, value: Value) {
        let (_, ball) = self.balls.get_mut(&path.entity).expect("the server checks the entity");
        ball.assign(&ball.to_value().with_part(&path.fields, value).expect("and the field"));
    }

    fn own_components(&self) -> Vec<Name> {
        vec!["Ball".into()]
    }
}

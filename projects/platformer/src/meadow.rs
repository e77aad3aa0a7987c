//! What a jumper finds on its way: springs, and the berries that open the exit.

use levelsmith::runtime::gameplay::{Exit, Sprite, priority};
use levelsmith::runtime::schema::{Component, EntityId, Field, Registry};
use levelsmith::runtime::sim::{Entity, System, World};

use crate::jumper::Jumper;

const REACH: f32 = 13.0;

pub fn register(registry: &mut Registry) {
    registry.component::<Spring>();
    registry.component::<Berry>();
    registry.system(System::new("springs", priority::COLLISION + 2, bounce));
    registry.system(System::new("berries", priority::COLLISION + 2, gather));
    // How many are still to find.
    registry.hud(|world, hud| {
        hud.counters.push((Sprite::texture("berry"), world.query::<&Berry>().iter().len()));
    });
}

/// Throws a jumper that touches it into the air.
#[derive(Component, Clone)]
struct Spring {
    /// How high.
    #[schema(unit = "px", min = 0, slider = 16..=240)]
    height: f32,
}

impl Default for Spring {
    fn default() -> Self {
        Self { height: 120.0 }
    }
}

/// A jumper gathers it with a touch. The last one opens every Exit.
#[derive(Component, Clone, Default)]
struct Berry;

#[derive(Field, Clone, Default)]
pub struct Gathered {
    berry: EntityId,
    left: usize,
}

/// Each `T` that a jumper touches, with that jumper.
fn touched<T: Component>(world: &World) -> Vec<(Entity, Entity)> {
    let place = |entity: Entity| world.placement(entity).map(|at| at.position);
    let jumpers = world.in_order::<&Jumper>();
    let toucher = |thing: Entity| {
        let is_near = |jumper: &Entity| {
            place(thing).zip(place(*jumper)).is_some_and(|(a, b)| a.distance(b) < REACH)
        };
        Some((thing, jumpers.iter().copied().find(is_near)?))
    };
    world.in_order::<&T>().into_iter().filter_map(toucher).collect()
}

fn bounce(world: &mut World) {
    for (spring, jumper) in touched::<Spring>(world) {
        let height = world.get::<Spring>(spring).map_or(0.0, |spring| spring.height);
        if let Some(jumper) = world.get_mut::<Jumper>(jumper).filter(|it| !it.is_rising()) {
            jumper.launch(height);
            world.play_sound("bow");
        }
    }
}

fn gather(world: &mut World) {
    for (entity, _) in touched::<Berry>(world) {
        let berry = world.id(entity);
        world.despawn(entity);
        let left = world.query::<&Berry>().iter().count();
        world.emit(Gathered { berry, left });
        world.play_sound(if left == 0 { "key" } else { "pickup" });
        if left == 0 {
            for (exit, sprite) in world.query_mut::<(&mut Exit, Option<&mut Sprite>)>() {
                exit.open = true;
                sprite.into_iter().for_each(|sprite| sprite.opacity = 1.0);
            }
        }
    }
}

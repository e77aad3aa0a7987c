//! Who is in the areas that rules wait on, and what a player can use.

use glam::Vec2;
use hecs::{EntityRef, Or};

use super::agenda::{Agenda, Visit};
use super::listeners::{Listeners, Topic};
use super::occasions::{Enters, Leaves, Used};
use super::{Context, Rules, running};
use crate::basics::collision::{Convex, area_of, is_mobile, zone};
use crate::basics::{Collider, Input, Velocity};
use crate::render::SpatialIndex;
use crate::render::hud::Hud;
use crate::schema::formula::Subject;
use crate::schema::{Component, Field, Name, Record, Registry, Who};
use crate::sim::{Action, Derived, Entity, Guide, GuideKind, PadButton, World};

/// How near a player comes to use something.
const REACH: f32 = 14.0;

/// The side of the area of an entity that has neither a zone nor a collider.
const SIDE: f32 = 16.0;

pub(super) fn register(registry: &mut Registry) {
    registry.yielding_component::<Zone>().outlined_by(|world, entity| {
        let area = world.area(entity).map(|area| Guide::new(GuideKind::Range, area.figure()));
        Vec::from_iter(area)
    });
    registry.area(|zone: &Zone| zone.size).hud(prompt);
    let action = Action::new("pick_up", &["E"]).on_gamepad(&[PadButton::South]);
    registry.button(action, |input| &mut input.pick_up);
}

/// The area in which the entity is entered, left and used. It blocks nothing.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Zone {
    /// Its width and height.
    #[schema(unit = "px", min = 0, handle = Size)]
    pub size: Vec2,
}

impl Default for Zone {
    fn default() -> Self {
        Self { size: Vec2::splat(32.0) }
    }
}

type Measure = dyn Fn(EntityRef<'_>) -> Option<Vec2> + Send + Sync;

struct AreaHook(Box<Measure>);

impl Registry {
    /// Gives an entity with a `T` an [area](World::area) of `size`. Of several, the first counts.
    pub fn area<T: Component>(&mut self, size: fn(&T) -> Vec2) -> &mut Self {
        self.hook(AreaHook(Box::new(move |entity| entity.get::<&T>().map(|it| size(&it)))))
    }
}

impl World {
    /// Where `entity` is entered, left and used: its [`Zone`], or else its collider.
    pub fn area(&self, entity: Entity) -> Option<Convex> {
        let view = self.view(entity)?;
        match self.registry().hooks().find_map(|AreaHook(size)| size(view)) {
            Some(size) => zone(self, entity, size),
            // Solid bodies meet, but never overlap.
            None if view.has::<Collider>() => {
                Some(Convex::Box(area_of(self, entity)?.bounds().expanded(Vec2::ONE)))
            }
            None => zone(self, entity, Vec2::splat(SIDE)),
        }
    }

    /// What `player` would use now, with the word for that.
    pub fn usable(&self, player: Entity) -> Option<(Entity, Name)> {
        let listeners = Listeners::of(self)?;
        let areas = self.derived::<Areas>();
        let body = area_of(self, player)?;
        let usable =
            areas.near(&body, REACH).filter(|(_, by)| by.is_none()).filter_map(|(area, _)| {
                let entity = Context::new(self).entity(area).filter(|it| *it != player)?;
                let distance = self.area(entity)?.gap(&body).distance;
                let waiting = listeners.waiting_for(&Topic::new(Used::NAME, "", area.clone()));
                let used: Used = waiting.iter().find_map(|it| it.live_rule(self))?.when.read()?;
                (distance <= REACH).then_some((distance, entity, used.prompt))
            });
        usable.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, entity, prompt)| (entity, prompt))
    }
}

fn prompt(world: &World, hud: &mut Hud) {
    let usable = world.controlled().filter(|_| !world.is_paused()).and_then(|it| world.usable(it));
    if let Some((area, prompt)) = usable.and_then(|(it, prompt)| Some((world.area(it)?, prompt))) {
        let bounds = area.bounds();
        hud.prompts.push((bounds.center().with_y(bounds.min.y - 4.0), format!("E  {prompt}")));
    }
}

/// An area's entity, and who has to come or go. With none, it is used.
type Watched = (Subject, Option<Subject>);

#[derive(Default)]
struct Areas {
    all: Vec<Watched>,
    /// Those that stay where they are, by their place in `all`.
    fixed: SpatialIndex<usize>,
    roaming: Vec<usize>,
    /// Who has to come or go in any of them.
    visitors: Vec<Subject>,
}

impl Derived for Areas {
    fn build(world: &World) -> Self {
        let mut areas = Self { all: world.derived::<Listeners>().areas.clone(), ..Self::default() };
        for (place, (area, _)) in areas.all.iter().enumerate() {
            let is_fixed =
                |it: &Entity| world.view(*it).is_some_and(is_indexed) && !is_mobile(world, *it);
            let entity = Context::new(world).entity(area).filter(is_fixed);
            match entity.and_then(|entity| world.area(entity)) {
                Some(shape) => areas.fixed.insert(place, shape.bounds()),
                None => areas.roaming.push(place),
            }
        }
        let visitors = areas.all.iter().filter_map(|(_, by)| by.clone());
        areas.visitors = visitors.collect::<indexmap::IndexSet<_>>().into_iter().collect();
        areas
    }

    fn depends_on(entity: EntityRef<'_>, registry: &Registry) -> bool {
        is_indexed(entity) || Listeners::depends_on(entity, registry)
    }
}

/// Any other entity may be moved by a system with no word to the world.
fn is_indexed(entity: EntityRef<'_>) -> bool {
    entity.has::<Rules>() || entity.has::<Zone>()
}

impl Areas {
    /// Those that `body` may be within `margin` of, in a fixed order.
    fn near(&self, body: &Convex, margin: f32) -> impl Iterator<Item = &Watched> {
        let mut places = self.roaming.clone();
        places.extend(self.fixed.near(body.bounds().expanded(Vec2::splat(margin))));
        places.sort_unstable();
        places.into_iter().map(|place| &self.all[place])
    }
}

/// Whether the button for using was down on the last tick: a resource. It crosses exits, so that a
/// button that is held uses nothing on arrival.
#[derive(Field, Clone, Default)]
pub(super) struct UseButton {
    pub is_down: bool,
}

pub(super) fn sense(world: &mut World, listeners: &Listeners) {
    let visits = visits(world, &world.derived());
    let is_same = |agenda: &Agenda| agenda.visits == visits;
    if !world.stored_resource().is_some_and(is_same) {
        let before = world
            .change_resource(|it: &mut Agenda| std::mem::replace(&mut it.visits, visits.clone()));
        for (occasion, now, then) in
            [(Leaves::NAME, &before, &visits), (Enters::NAME, &visits, &before)]
        {
            let is_new = |it: &&Visit| {
                then.binary_search_by_key(&(&it.area, &it.by), |old| (&old.area, &old.by)).is_err()
            };
            for Visit { area, by, visitor } in now.iter().filter(is_new) {
                let area: Who = area.parse().unwrap_or_default();
                let topic = Topic::new(occasion, by, area.subject().clone());
                running::call(world, listeners.waiting_for(&topic), visitor);
            }
        }
    }
    let Some(player) = world.controlled() else { return };
    let is_down = world.get::<Input>(player).is_some_and(|input| input.pick_up);
    let was_down =
        world.change_resource(|it: &mut UseButton| std::mem::replace(&mut it.is_down, is_down));
    if let Some((used, _)) = (is_down && !was_down).then(|| world.usable(player)).flatten() {
        let topic = Topic::new(Used::NAME, "", Subject::Id(world.id(used)));
        running::call(world, listeners.waiting_for(&topic), &world.id(player));
    }
}

fn visits(world: &World, areas: &Areas) -> Vec<Visit> {
    let context = Context::new(world);
    let mut visits = Vec::new();
    for by in &areas.visitors {
        let visitors = match by {
            Subject::Player => world.all_controlled(),
            Subject::Anyone => world.in_order::<(&Collider, Or<&Input, &Velocity>)>(),
            _ => Vec::from_iter(context.entity(by)),
        };
        for visitor in visitors {
            let Some(body) = area_of(world, visitor) else { continue };
            for (area, _) in areas.near(&body, 0.0).filter(|it| it.1.as_ref() == Some(by)) {
                let entity = context.entity(area).filter(|it| *it != visitor);
                let is_touched = |it: Convex| {
                    it.bounds().intersects(body.bounds()) && body.gap(&it).distance <= 0.0
                };
                if entity.and_then(|entity| world.area(entity)).is_some_and(is_touched) {
                    let area = Who::from(area.clone()).text().into();
                    visits.push(Visit {
                        area,
                        by: by.to_string().into(),
                        visitor: world.id(visitor),
                    });
                }
            }
        }
    }
    visits.sort();
    visits.dedup_by(|a, b| a.area == b.area && a.by == b.by);
    visits
}

//! The nodes of shadows, lights, particles and swings.

use std::f32::consts::TAU;

use glam::Vec2;

use super::looks::swing;
use super::{DrawOrder, Node, NodeId, Quad, Texture};
use crate::Rect;
use crate::gameplay::effects::{Burst, BurstKind, Bursts, noise};
use crate::gameplay::{
    ChargeEffect, Delivery, Facing, Light, Owner, Particles, Shadow, Transform, Weapon,
};
use crate::scene::Order;
use crate::schema::Color;
use crate::sim::{Among, Entity, Identity, TICKS_PER_SECOND, World};

/// The kinds of effect, each with its place among the sprites.
#[derive(Clone, Copy)]
enum Effect {
    Shadow,
    Light,
    Charge,
    Particles,
    Attack,
}

impl Effect {
    const ALL: [Self; 5] = [Self::Shadow, Self::Light, Self::Charge, Self::Particles, Self::Attack];

    fn node(self, entity: Entity) -> NodeId {
        NodeId { entity: Entity::DANGLING, part: (u64::from(entity.id()) + 1) << 8 | self as u64 }
    }

    fn z_position(self) -> f32 {
        match self {
            Self::Shadow => 0.9,
            Self::Light => 1.5,
            Self::Charge => 2.5,
            Self::Particles | Self::Attack => 4.5,
        }
    }
}

struct Artist<'a, F> {
    world: &'a World,
    among: Among<'a>,
    show: F,
    glow: Option<Texture>,
}

/// The nodes that the effects of `entity` may have.
pub(super) fn nodes_of(entity: Entity) -> [NodeId; Effect::ALL.len()] {
    Effect::ALL.map(|effect| effect.node(entity))
}

/// Effects belong to no entity, so that an editor neither picks nor outlines them.
pub(super) fn draw(world: &World, among: Among<'_>, show: &mut impl FnMut(NodeId, Node)) {
    let mut artist = Artist { world, among, show, glow: None };
    artist.each(Effect::Shadow, Artist::shadow);
    artist.each(Effect::Light, Artist::light);
    artist.each(Effect::Charge, Artist::charge);
    artist.each(Effect::Particles, Artist::particles);
    artist.each(Effect::Attack, Artist::attack);
    artist.bursts();
}

impl<F: FnMut(NodeId, Node)> Artist<'_, F> {
    fn each<T: hecs::Component>(
        &mut self,
        effect: Effect,
        quads: fn(&mut Self, Entity, &T, Transform) -> Vec<Quad>,
    ) {
        let world = self.world;
        world.each::<(Entity, &Identity, &T)>(self.among, |(entity, identity, component)| {
            let Some(at) = world.placement(entity) else { return };
            let quads = quads(self, entity, component, at);
            let Some(layer) = (!quads.is_empty()).then(|| world.layer(entity)) else { return };
            if layer.visible {
                let order = layer.draw_order(effect.z_position(), at.position.y, identity.order);
                (self.show)(effect.node(entity), layer.node(order, quads));
            }
        });
    }

    fn texture(&self, name: &str) -> Option<Texture> {
        self.world.project().texture(name).ok()
    }

    fn glow(&mut self, center: Vec2, radius: f32, color: Color) -> Quad {
        let texture = self.glow.take().or_else(|| self.texture("glow"));
        self.glow.clone_from(&texture);
        let corners = Rect::centered(center, Vec2::splat(2.0 * radius)).corners();
        Quad { is_additive: true, ..Quad::new(corners, texture, color) }
    }

    fn shadow(&mut self, _: Entity, shadow: &Shadow, at: Transform) -> Vec<Quad> {
        let area = Rect::centered(at.position + shadow.offset * at.scale, shadow.size * at.scale);
        vec![Quad::new(area.corners(), self.texture("shadow"), Color::WHITE)]
    }

    fn light(&mut self, _: Entity, light: &Light, at: Transform) -> Vec<Quad> {
        let waver = noise(seed_of(at.position).wrapping_add(self.world.tick() / 6));
        let dip = light.flicker * waver;
        vec![self.glow(
            at.position + light.offset,
            light.radius * (1.0 - 0.1 * dip),
            faded(light.color, 1.0 - 0.4 * dip),
        )]
    }

    fn charge(&mut self, _: Entity, effect: &ChargeEffect, at: Transform) -> Vec<Quad> {
        const SECONDS_TO_FALL_IN: f32 = 0.4;
        if effect.strength <= 0.0 {
            return Vec::new();
        }
        let color = faded(effect.color, effect.strength);
        let glow =
            (effect.glow > 0.0).then(|| self.glow(at.position, effect.glow, faded(color, 0.5)));
        let specks = lives(effect.particles, SECONDS_TO_FALL_IN, self.world.tick(), 0);
        let specks = specks.map(|(age, seed)| {
            speck(at.position + way(seed) * 22.0 * (1.0 - age), 1.5, faded(color, age))
        });
        glow.into_iter().chain(specks).collect()
    }

    fn particles(&mut self, _: Entity, particles: &Particles, at: Transform) -> Vec<Quad> {
        let Particles { count, color, lifetime, radius, drift } = *particles;
        let specks = lives(count, lifetime, self.world.tick(), seed_of(at.position));
        let speck = |(age, seed): (f32, u64)| {
            let scatter = way(seed) * radius * noise(!seed);
            speck(at.position + (scatter + drift) * age, 1.0, faded(color, 1.0 - age * age))
        };
        specks.map(speck).collect()
    }

    /// The trail of a swing, or the flash of a shot.
    fn attack(&mut self, entity: Entity, weapon: &Weapon, at: Transform) -> Vec<Quad> {
        const FLASH_TICKS: u64 = 3;
        let (world, tick) = (self.world, self.world.tick());
        let side = || world.get::<Facing>(entity).map_or(1.0, |it| it.facing.sign());
        let aimed = || Transform { rotation: at.rotation - side() * weapon.turn, ..at };
        let origin = || {
            let owner = world.get::<Owner>(entity).and_then(|link| world.entity(&link.owner));
            owner.and_then(|owner| world.placement(owner)).unwrap_or(at).position
        };
        if let Some(progress) = swing(weapon, tick) {
            let pivot = Transform { position: origin(), scale: weapon.range, ..aimed() };
            let half_width = libm::sinf(weapon.arc.min(180.0).to_radians() / 2.0);
            let area = Rect::between(Vec2::new(-0.1, -half_width), Vec2::new(1.05, half_width));
            let corners = area.corners().map(|corner| pivot.apply(corner * Vec2::new(side(), 1.0)));
            let texture = self.texture(&weapon.projectile_texture);
            let trail = |it| Quad::new(corners, Some(it), faded(Color::WHITE, 1.0 - progress));
            return texture.map(trail).into_iter().collect();
        }
        let is_fresh = weapon.last_fired_at.is_some_and(|fired| tick < fired + FLASH_TICKS);
        if !is_fresh || weapon.muzzle_flash <= 0.0 || weapon.delivery != Delivery::Projectiles {
            return Vec::new();
        }
        let ahead = |distance: f32| aimed().apply(Vec2::X * side() * (weapon.muzzle + distance));
        let muzzle = ahead(2.0);
        if world.has_wall_between(origin(), muzzle)
            || world.has_wall_between(muzzle, ahead(2.0 + weapon.muzzle_flash))
        {
            return Vec::new();
        }
        vec![
            self.glow(muzzle, weapon.muzzle_flash * 3.0, Color([1.0, 0.7, 0.3, 0.3])),
            self.glow(muzzle, weapon.muzzle_flash, Color([1.0, 0.96, 0.7, 1.0])),
        ]
    }

    fn bursts(&mut self) {
        let Bursts { live } = self.world.resource();
        let quads: Vec<_> =
            live.iter().flat_map(|burst| scatter(burst, self.world.tick())).collect();
        if !quads.is_empty() {
            let on_top = DrawOrder { layer: i32::MAX, z: 0.0, depth: 0.0, scene: Order::default() };
            (self.show)(
                NodeId { entity: Entity::DANGLING, part: 0 },
                Node::new(on_top, quads.into()),
            );
        }
    }
}

fn scatter(burst: &Burst, tick: u64) -> impl Iterator<Item = Quad> {
    let (count, reach, size, lasts, color) = match burst.kind {
        BurstKind::Ricochet => (4, 8.0, 1.5, 0.4, [0.85, 0.9, 1.0]),
        BurstKind::Hit => (7, 16.0, 2.0, 0.5, [1.0, 0.85, 0.4]),
        BurstKind::Death => (22, 26.0, 3.5, 1.0, [0.95, 0.92, 0.85]),
        BurstKind::Sparkle => (12, 16.0, 2.0, 1.0, [1.0, 0.95, 0.6]),
        BurstKind::Summon => (18, 20.0, 2.5, 1.0, [0.75, 0.45, 1.0]),
    };
    let age = tick.saturating_sub(burst.tick) as f32 / (Burst::TICKS as f32 * lasts);
    let (left, [red, green, blue]) = (1.0 - age, color);
    let first_seed = seed_of(burst.position).wrapping_add(burst.tick * 64);
    (0..if left > 0.0 { count } else { 0 }).map(move |index| {
        let seed = first_seed.wrapping_add(index);
        let flight = (way(seed) + burst.heading * 0.7) * reach * (0.3 + 0.7 * noise(!seed));
        let position = burst.position + flight * (1.1 - left * left);
        speck(position, size * (0.4 + 0.6 * left), Color([red, green, blue, left.sqrt()]))
    })
}

/// For each of `count` specks that are born in turn: its age from 0 to 1, and a seed for this life.
fn lives(count: u32, seconds: f32, tick: u64, seed: u64) -> impl Iterator<Item = (f32, u64)> {
    let cycles =
        tick as f64 / f64::from(seconds * TICKS_PER_SECOND as f32) + f64::from(noise(seed));
    (0..count).map(move |index| {
        let time = cycles + f64::from(index) / f64::from(count);
        (time.fract() as f32, seed.wrapping_add((time as u64) << 8 | u64::from(index)))
    })
}

fn seed_of(position: Vec2) -> u64 {
    u64::from(position.x.to_bits()) << 32 | u64::from(position.y.to_bits())
}

fn way(seed: u64) -> Vec2 {
    Vec2::from_angle(noise(seed) * TAU)
}

fn speck(center: Vec2, size: f32, color: Color) -> Quad {
    Quad::new(Rect::centered(center, Vec2::splat(size)).corners(), None, color)
}

fn faded(Color([red, green, blue, alpha]): Color, share: f32) -> Color {
    Color([red, green, blue, alpha * share])
}

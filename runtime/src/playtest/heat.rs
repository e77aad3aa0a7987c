//! Where in a scene things happened, over many runs.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{IVec2, Vec2};

use super::RunLog;
use super::log::PATH_TICKS;
use crate::Rect;
use crate::render::Quad;
use crate::schema::Color;
use crate::sim::TICK_SECONDS;

const CELL: f32 = 4.0;

/// What a heat map shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HeatLayer {
    /// Where the player lost health.
    Damage,
    /// Where it died.
    Deaths,
    /// Where it spent its time.
    Paths,
}

impl HeatLayer {
    /// Each, in the order in which they are drawn.
    pub const ALL: [Self; 3] = [Self::Paths, Self::Damage, Self::Deaths];
}

/// The heat maps of one scene.
#[derive(Clone, Debug, Default)]
pub struct Heat {
    damage: BTreeMap<[i32; 2], f32>,
    seconds: BTreeMap<[i32; 2], f32>,
    deaths: Vec<Vec2>,
}

impl Heat {
    /// What `logs` say of the scene that [is called](super::scene_name) `scene`.
    pub fn of(logs: &[Arc<RunLog>], scene: &str) -> Self {
        let mut heat = Self::default();
        for visit in logs.iter().flat_map(|log| &log.visits).filter(|it| it.scene == scene) {
            for place in &visit.path {
                *heat.seconds.entry(cell_of(*place)).or_default() +=
                    PATH_TICKS as f32 * TICK_SECONDS;
            }
            for wound in visit.wounds.iter().map(|it| &it.wound).filter(|it| it.is_taken) {
                *heat.damage.entry(cell_of(wound.position)).or_default() += wound.amount;
                heat.deaths.extend(wound.is_fatal.then_some(wound.position));
            }
        }
        heat
    }

    /// One layer as coloured quads, to be drawn over the level.
    pub fn quads(&self, layer: HeatLayer) -> Vec<Quad> {
        match layer {
            HeatLayer::Damage => shaded(&blurred(&self.damage, 4), |heat| {
                // From a faint yellow through orange to red.
                Color([1.0, 0.92 * (1.0 - heat), 0.15 * (1.0 - heat), 0.85 * heat.sqrt()])
            }),
            HeatLayer::Paths => shaded(&blurred(&self.seconds, 1), |heat| {
                Color([0.25, 0.8, 1.0, 0.75 * heat.sqrt().sqrt()])
            }),
            HeatLayer::Deaths => self.deaths.iter().flat_map(|place| cross(*place)).collect(),
        }
    }
}

fn cell_of(place: Vec2) -> [i32; 2] {
    (place / CELL).floor().as_ivec2().into()
}

/// `cells`, each spread over those within `reach` of it.
fn blurred(cells: &BTreeMap<[i32; 2], f32>, reach: i32) -> BTreeMap<[i32; 2], f32> {
    let mut spread = BTreeMap::new();
    for (cell, amount) in cells {
        for offset in (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| IVec2::new(x, y)))
        {
            let weight = 1.0 - offset.as_vec2().length() / (reach as f32 + 0.75);
            if weight > 0.0 {
                let neighbor = IVec2::from(*cell).saturating_add(offset);
                *spread.entry(neighbor.into()).or_default() += amount * weight;
            }
        }
    }
    spread
}

/// `color` gets each cell's share of the hottest.
fn shaded(cells: &BTreeMap<[i32; 2], f32>, color: fn(f32) -> Color) -> Vec<Quad> {
    let hottest = cells.values().copied().fold(f32::MIN_POSITIVE, f32::max);
    let quad = |(cell, amount): (&[i32; 2], &f32)| {
        let min = IVec2::from(*cell).as_vec2() * CELL;
        Quad::new(Rect { min, max: min + CELL }.corners(), None, color(amount / hottest))
    };
    cells.iter().map(quad).collect()
}

/// A white X with a dark edge, which shows on any floor.
fn cross(place: Vec2) -> Vec<Quad> {
    let strokes =
        [(Vec2::new(14.0, 4.5), Color([0.0, 0.0, 0.0, 1.0])), (Vec2::new(12.0, 2.0), Color::WHITE)];
    let stroke = |(size, color): (Vec2, Color), way: Vec2| {
        let corners = Rect::centered(Vec2::ZERO, size).corners();
        Quad::new(corners.map(|corner| place + way.normalize().rotate(corner)), None, color)
    };
    let ways = [Vec2::ONE, Vec2::new(1.0, -1.0)];
    strokes.into_iter().flat_map(|look| ways.map(|way| stroke(look, way))).collect()
}

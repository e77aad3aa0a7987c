//! Small pictures that stand in for a crowd of nodes that is seen from afar.

use std::collections::BTreeMap;

use foldhash::HashMap;
use glam::{IVec2, Vec2};
use image::RgbaImage;

use super::software::fill_from_afar;
use super::{NodeSet, Quad, Texture, View};
use crate::Rect;
use crate::cells::Cells;
use crate::schema::Color;

/// The side of a picture in pixels. An edit draws the one under it again.
const SIDE: u32 = 64;

/// Fewer nodes in view than this are quick enough as they are.
const CROWD: usize = 10_000;

/// When more nodes than this change in a frame, pictures would not last long enough to pay.
const MOST_CHANGES: usize = 500;

/// For each scale. Past it, those that are out of view go.
const MOST_PICTURES: u64 = 4096;

#[derive(Clone, Debug, Default)]
pub(super) struct Overview {
    /// By the power of two that gives the world units in a pixel, then by cell.
    pictures: BTreeMap<i32, HashMap<IVec2, Option<Quad>>>,
    changes: usize,
}

/// A picture that is shrunk is sharper, but skips pixels. From far off, those are whole things.
fn power_at(zoom: f32) -> i32 {
    const FAR: f32 = 3.0;
    let exact = libm::log2f(zoom.recip());
    (if exact > FAR { exact.ceil() } else { exact.floor() }) as i32
}

fn cell_side(power: i32) -> f32 {
    SIDE as f32 * libm::exp2f(power as f32)
}

impl Overview {
    /// Drops the pictures that show any of `area`.
    pub fn forget(&mut self, area: Rect) {
        self.changes += 1;
        for (power, pictures) in &mut self.pictures {
            let cells = Cells::over(area, cell_side(*power));
            if cells.count() > pictures.len() as u64 {
                pictures.retain(|cell, _| !cells.contains(*cell));
            } else {
                cells.iter().for_each(|cell| _ = pictures.remove(&cell));
            }
        }
    }

    pub fn quads(&mut self, nodes: &NodeSet, view: View) -> Option<Vec<Quad>> {
        let is_restless = std::mem::take(&mut self.changes) > MOST_CHANGES;
        let power = power_at(view.zoom);
        let cells = Cells::over(view.visible(), cell_side(power));
        if is_restless || power < 1 || cells.count() > MOST_PICTURES {
            return None;
        }
        nodes.near(view.visible()).nth(CROWD)?;
        let pictures = self.pictures.entry(power).or_default();
        if pictures.len() as u64 > MOST_PICTURES {
            pictures.retain(|cell, _| cells.contains(*cell));
        }
        let picture =
            |cell| pictures.entry(cell).or_insert_with(|| draw(nodes, cell, power)).clone();
        Some(cells.iter().filter_map(picture).collect())
    }
}

/// `None` if nothing is there.
fn draw(nodes: &NodeSet, cell: IVec2, power: i32) -> Option<Quad> {
    let side = cell_side(power);
    let area = Rect::between(cell.as_vec2() * side, (cell.as_vec2() + 1.0) * side);
    let view =
        View { center: area.center(), zoom: SIDE as f32 / side, size: Vec2::splat(SIDE as f32) };
    let mut quads =
        nodes.within(area).flat_map(|(_, node)| node.quads.at_zoom(view.zoom)).peekable();
    quads.peek()?;
    let mut image = RgbaImage::new(SIDE, SIDE);
    quads.for_each(|quad| fill_from_afar(&mut image, view, quad.clone()));
    Some(Quad::new(area.corners(), Some(Texture::new(image)), Color::WHITE))
}

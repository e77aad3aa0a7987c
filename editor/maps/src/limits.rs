//! Sizes past which a map is refused, so that a small file cannot fill the memory.

use levelsmith_runtime::glam::UVec2;
use levelsmith_runtime::limits::{MAX_CELL_DISTANCE, MAX_RULED_CELLS, MAX_TILES};

use crate::reading::element::{Element, Read};

/// The most cells in one layer or chunk: 8192 by 8192.
pub const MOST_LAYER_CELLS: u64 = 1 << 26;
/// The most cells in all layers together, empty ones too.
const MOST_CELLS: u64 = 1 << 28;
/// The most tiles in all layers together.
const MOST_TILES: u64 = MAX_TILES as u64;
/// The largest image inside a map's file, in bytes.
pub const MOST_EMBEDDED_BYTES: u64 = 64 << 20;

/// What an import has used so far.
#[derive(Default)]
pub struct Budget {
    cells: u64,
    tiles: u64,
}

impl Budget {
    pub fn spend_cells(&mut self, place: &Element<'_>, cells: u64) -> Read<()> {
        if cells > MOST_LAYER_CELLS {
            let message =
                format!("this layer has {cells} cells, and the limit is {MOST_LAYER_CELLS}");
            return Err(place.problem(message));
        }
        spend(&mut self.cells, cells, MOST_CELLS, "cells", place)
    }

    pub fn spend_ruled_cells(&mut self, place: &Element<'_>, size: UVec2) -> Read<()> {
        let cells = u64::from(size.x) * u64::from(size.y);
        if cells > MAX_RULED_CELLS || size.max_element() >= MAX_CELL_DISTANCE as u32 {
            let message = format!(
                "this layer is {} by {} cells, and the limit with rules is {MAX_RULED_CELLS} in all",
                size.x, size.y
            );
            return Err(place.problem(message));
        }
        self.spend_cells(place, cells)
    }

    pub fn spend_tiles(&mut self, place: &Element<'_>, tiles: usize) -> Read<()> {
        spend(&mut self.tiles, tiles as u64, MOST_TILES, "tiles", place)
    }
}

fn spend(used: &mut u64, more: u64, most: u64, noun: &str, place: &Element<'_>) -> Read<()> {
    *used += more;
    if *used > most {
        return Err(place.problem(format!("the layers have over {most} {noun} in all, the limit")));
    }
    Ok(())
}

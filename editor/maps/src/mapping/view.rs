//! Guesses whether a game is seen from the side.

use std::collections::HashSet;

use levelsmith_runtime::glam::IVec2;
use levelsmith_runtime::{Vec2, tiles};

use super::guess::{has, is_area};
use super::{Mapping, value_name};
use crate::source::{Layer, Map, Source};

/// Its names may say so. Otherwise it is if most things stand on solid ground, with air round them.
pub fn is_side_view<'a>(
    sources: impl Iterator<Item = &'a Source> + Clone,
    mapping: &Mapping,
) -> bool {
    let maps =
        || sources.clone().flat_map(|source| source.maps.iter().map(move |map| (source, map)));
    if maps().any(|(_, map)| map.grid != tiles::Grid::Square) {
        return false;
    }
    let says_so = |(source, map): (&Source, &Map)| {
        let mut names =
            [&source.name, &map.name].into_iter().chain(map.fields.iter().map(|it| &it.name));
        names.any(|name| has(name, &["platformer", "sidescroller", "gravity"]))
    };
    let standing: Vec<_> =
        maps().flat_map(|(source, map)| standing(source, map, mapping)).collect();
    let count = standing.iter().filter(|it| **it).count();
    let has_climbs = !mapping.ladders.is_empty() || !mapping.ledges.is_empty();
    maps().any(says_so)
        || if standing.len() < 3 {
            has_climbs
        } else {
            5 * count >= if has_climbs { 1 } else { 2 } * standing.len()
        }
}

/// The cells of `layer` that are solid.
fn ground(source: &Source, layer: &Layer, mapping: &Mapping) -> HashSet<IVec2> {
    let Some(grid) = layer.grid() else { return HashSet::new() };
    let solid =
        grid.legend.iter().filter(|it| mapping.solid_values.contains(&value_name(layer, it)));
    let solid: HashSet<_> = solid.map(|it| it.value).collect();
    let tiles = grid.tiles.iter().filter(|placed| {
        let info = source.tilesets[placed.tile.tileset as usize].tiles.get(&placed.tile.index);
        grid.legend.is_empty()
            && (mapping.solid_layers.contains(&layer.name)
                || has(&layer.name, &["ground", "terrain"]))
            || info.is_some_and(|it| {
                !it.solids.is_empty() || mapping.marks_solid(&it.class, &it.fields)
            })
    });
    let values = grid.values.iter().filter(|(_, value)| solid.contains(value)).map(|it| it.0);
    tiles.map(|it| it.cell).chain(values).collect()
}

/// For each thing in `map`, whether it stands on something.
fn standing(source: &Source, map: &Map, mapping: &Mapping) -> Vec<bool> {
    let grounds = map
        .layers
        .iter()
        .filter_map(|it| Some((it.grid()?, it.style.offset, ground(source, it, mapping))));
    let grounds: Vec<_> = grounds.collect();
    let is_solid = |point: Vec2| {
        grounds.iter().any(|(grid, offset, cells)| {
            cells.contains(&((point - *offset) / grid.cell_size.as_vec2()).floor().as_ivec2())
        })
    };
    let reach = map.cell_size.y as f32 / 4.0;
    let mut found = Vec::new();
    for layer in &map.layers {
        for object in layer.objects().iter().filter(|it| !is_area(it, map)) {
            let middle = object.position + layer.style.offset;
            found.push(
                !is_solid(middle) && is_solid(middle + Vec2::Y * (object.size.y / 2.0 + reach)),
            );
        }
    }
    found
}

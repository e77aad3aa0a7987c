//! Keeps the nodes of tile layers in step, touching only the chunks that change.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use foldhash::HashMap;

use super::chunks::Look;
use super::{NodeId, RenderingBackend};
use crate::sim::{Entity, Identity, World};
use crate::tiles::{Cell, Grid, Palette, TileGrid, TileLayer};

#[derive(Default)]
pub(super) struct TileNodes {
    layers: HashMap<(Entity, usize), Shown>,
}

/// One pass of a layer, as the backend has it.
struct Shown {
    look: Arc<Look>,
    cells: TileGrid,
    /// The part numbers of each chunk's nodes.
    parts: BTreeMap<Cell, Vec<u64>>,
    /// The chunks with tiles that reach out of their cells.
    overlapping: BTreeSet<Cell>,
    /// By tileset and id.
    animations: BTreeMap<(u16, u32), Animation>,
}

struct Animation {
    frame: u32,
    chunks: BTreeSet<Cell>,
}

impl TileNodes {
    pub fn update(
        &mut self,
        world: &World,
        with_values: bool,
        backend: &mut impl RenderingBackend,
    ) {
        let mut before = std::mem::take(&mut self.layers);
        for (entity, identity, tiles) in &mut world.query::<(Entity, &Identity, &TileLayer)>() {
            let layer = world.layer(entity);
            if !layer.visible || tiles.holds_values && !with_values {
                continue;
            }
            let mut without_cells = tiles.clone();
            without_cells.cells = TileGrid::default();
            let mut look = Look {
                tiles: without_cells,
                palette: Palette::new(tiles, world.project()),
                layer,
                placement: world.placement(entity).unwrap_or_default(),
                scene: identity.order,
                pass: 0,
                is_lifted: false,
            };
            look.tiles.tint.0[3] *= layer.opacity;
            let drawing = world.drawing_of(&identity.id, tiles);
            for (pass, cells) in
                drawing.passes().iter().enumerate().filter(|(_, it)| !it.is_empty())
            {
                look.pass = pass;
                look.is_lifted = pass == drawing.raised_pass();
                let mut shown = match before.remove(&(entity, pass)) {
                    Some(shown) if *shown.look == look => shown,
                    stale => {
                        stale.into_iter().for_each(|stale| stale.remove(entity, backend));
                        Shown::new(look.clone())
                    }
                };
                shown.update(entity, cells, world.tick(), backend);
                self.layers.insert((entity, pass), shown);
            }
        }
        before.into_iter().for_each(|((entity, _), gone)| gone.remove(entity, backend));
    }
}

impl Shown {
    fn new(look: Look) -> Self {
        Self {
            look: Arc::new(look),
            cells: TileGrid::default(),
            parts: BTreeMap::new(),
            overlapping: BTreeSet::new(),
            animations: BTreeMap::new(),
        }
    }

    fn remove(self, entity: Entity, backend: &mut impl RenderingBackend) {
        self.parts
            .into_values()
            .flatten()
            .for_each(|part| backend.remove_node(NodeId { entity, part }));
    }

    fn is_by_row(&self) -> bool {
        self.look.layer.y_sort
            || self.look.tiles.grid != Grid::Square
            || !self.overlapping.is_empty()
    }

    fn update(
        &mut self,
        entity: Entity,
        cells: &TileGrid,
        tick: u64,
        backend: &mut impl RenderingBackend,
    ) {
        let mut stale = self.take_cells(cells);
        for ((tileset, id), animation) in &mut self.animations {
            let frame =
                self.look.palette.atlas(*tileset).map_or(*id, |atlas| atlas.frame(*id, tick));
            if std::mem::replace(&mut animation.frame, frame) != frame {
                stale.extend(&animation.chunks);
            }
        }
        for first in stale {
            let nodes = cells
                .chunk(first)
                .map(|chunk| self.look.nodes((first, chunk), self.is_by_row(), tick));
            let nodes = nodes.unwrap_or_default();
            let parts: Vec<_> = nodes.iter().map(|(part, _)| *part).collect();
            let gone =
                self.parts.remove(&first).into_iter().flatten().filter(|old| !parts.contains(old));
            gone.for_each(|part| backend.remove_node(NodeId { entity, part }));
            nodes
                .iter()
                .for_each(|(part, node)| backend.sync_node(NodeId { entity, part: *part }, node));
            self.parts.insert(first, parts);
        }
    }

    /// Notes what the changed chunks hold, and gives those whose nodes are out of date.
    fn take_cells(&mut self, cells: &TileGrid) -> BTreeSet<Cell> {
        let changed = self.cells.changed_chunks(cells);
        let was_by_row = self.is_by_row();
        self.cells = cells.clone();
        for first in &changed {
            self.overlapping.remove(first);
            self.animations.values_mut().for_each(|animation| _ = animation.chunks.remove(first));
            let Some(chunk) = cells.chunk(*first) else { continue };
            if self.look.reach(chunk) != self.look.tiles.cell_rect(Cell::default()) {
                self.overlapping.insert(*first);
            }
            for tile in chunk.distinct() {
                if self.look.palette.info(*tile).is_some_and(|info| info.frames.len() > 1) {
                    let fresh = || Animation { frame: tile.id, chunks: BTreeSet::new() };
                    let animation =
                        self.animations.entry((tile.tileset, tile.id)).or_insert_with(fresh);
                    animation.chunks.insert(*first);
                }
            }
        }
        let all = cells.chunks().map(|(first, _)| first).filter(|_| was_by_row != self.is_by_row());
        changed.into_iter().chain(all).collect()
    }
}

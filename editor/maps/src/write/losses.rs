//! What the source says about tiles that a tileset has no place for.

use super::ProjectWriter;
use crate::mapping::shape_names;
use crate::reading::report::Report;
use crate::source::{Object, Shape, TileInfo};

impl ProjectWriter<'_> {
    pub fn report_tiles(&self, report: &mut Report) {
        for info in self.source.tilesets.iter().flat_map(|tileset| tileset.tiles.values()) {
            info.solids.iter().for_each(|shape| self.report_shape(info, shape, report));
        }
    }

    fn report_shape(&self, tile: &TileInfo, shape: &Object, report: &mut Report) {
        let message = if shape.shape == Shape::Point {
            "points among the collision shapes of tiles are left out"
        } else if self.mapping.is_wall(tile, shape) {
            "collision shapes are solid, and lose these classes, names and properties"
        } else {
            "collision shapes with these classes, names and properties are not solid, and are left out"
        };
        let names = [&shape.class, &shape.name].into_iter();
        let names = names.chain(shape.fields.iter().map(|field| &field.name));
        names.filter(|it| !it.is_empty()).for_each(|name| report.list_in(self.file, message, name));
        let is_passable = |name: &&str| self.mapping.passable_shapes.contains(*name);
        for name in shape_names(tile, shape).filter(is_passable) {
            report.list_in(self.file, message, name);
        }
        if shape.shape == Shape::Point {
            report.note_in(self.file, message);
        }
    }
}

//! Tile, object, image and group layers.

use levelsmith_runtime::Vec2;
use levelsmith_runtime::glam::{BVec2, IVec2, UVec2};
use levelsmith_runtime::limits::{MAX_CELL_DISTANCE, MAX_NESTING};
use levelsmith_runtime::schema::Color;
use levelsmith_runtime::tiles;

use super::tilesets::{Gids, TURNED_TWICE};
use super::{Reader, data, idle};
use crate::fields::{CustomField, overlay};
use crate::reading::element::{Element, Read};
use crate::source::{Backdrop, Content, Grid, Group, Layer, Map, PlacedTile, Style};

/// What a map's layers need to know of it.
pub struct MapContext {
    pub gids: Gids,
    pub grid: tiles::Grid,
    pub cell_size: UVec2,
    pub cells: UVec2,
    pub reversed: BVec2,
}

/// What the groups round a layer hand down to it.
#[derive(Default)]
pub struct Inherited {
    /// The innermost, as an index into the map's.
    index: Option<usize>,
    names: Vec<String>,
    style: Style,
    fields: Vec<CustomField>,
}

impl Reader<'_> {
    /// Adds the layers in `parent`, and in the groups in it, to `into`.
    pub fn layers(
        &mut self,
        parent: &Element<'_>,
        map: &MapContext,
        group: &Inherited,
        into: &mut Map,
    ) -> Read<()> {
        if group.names.len() > MAX_NESTING {
            return Err(parent.problem(format!("groups nest over {MAX_NESTING} deep, the limit")));
        }
        for element in parent.list("layers")?.into_iter().chain(parent.elements()) {
            let kind = element.tag().map_or_else(|| element.string("type"), str::to_owned);
            if ["tileset", "properties", "editorsettings"].contains(&kind.as_str()) {
                continue;
            }
            element.ignore(idle::LAYER);
            let name = element.string("name");
            let class = element.string("class");
            let id = element.string("id");
            let own_style = self.style(&element)?;
            let own_fields = self.resolved_properties(&element, &class)?;
            let mut style = group.style.then(own_style);
            let mut fields = group.fields.clone();
            overlay(&mut fields, own_fields.clone());
            let content = match kind.as_str() {
                "layer" | "tilelayer" => Some(Content::Grid(self.grid(&element, map)?)),
                "objectgroup" => Some(self.object_layer(&element, map)?),
                "imagelayer" => {
                    style.offset += element.vector(["x", "y"], Vec2::ZERO)?;
                    self.image_layer(&element)?
                }
                "group" => {
                    let names = [&group.names[..], std::slice::from_ref(&name)].concat();
                    let inherited =
                        Inherited { index: Some(into.groups.len()), names, style, fields };
                    let parent = group.index;
                    into.groups.push(Group {
                        name,
                        id,
                        class,
                        parent,
                        style: own_style,
                        fields: own_fields,
                    });
                    self.layers(&element, map, &inherited, into)?;
                    continue;
                }
                _ => {
                    element.ignore_all();
                    self.report.list(
                        &element,
                        "these kinds of layer are unknown, and left out",
                        &kind,
                    );
                    None
                }
            };
            let groups = group.names.clone();
            into.layers.extend(content.map(|content| Layer {
                name,
                id,
                class,
                groups,
                parent: group.index.map(|index| (index, own_style)),
                style,
                fields,
                content,
            }));
        }
        Ok(())
    }

    fn style(&mut self, layer: &Element<'_>) -> Read<Style> {
        if let Some(mode) = layer.filled("mode").filter(|mode| mode != "normal") {
            self.report.list(layer, "these blend modes are drawn as normal", &mode);
        }
        Ok(Style {
            offset: layer.vector(["offsetx", "offsety"], Vec2::ZERO)?,
            opacity: layer.number("opacity")?.unwrap_or(1.0).clamp(0.0, 1.0),
            tint: layer.color("tintcolor")?.unwrap_or(Color::WHITE),
            parallax: layer.vector(["parallaxx", "parallaxy"], Vec2::ONE)?,
            visible: layer.flag("visible")?.unwrap_or(true),
            locked: layer.flag("locked")?.unwrap_or(false),
        })
    }

    fn grid(&mut self, layer: &Element<'_>, map: &MapContext) -> Read<Grid> {
        let mut grid = Grid {
            cell_size: map.cell_size,
            shape: map.grid,
            origin: map.origin(),
            ..Grid::default()
        };
        // Tiled draws the other grids in one order, whatever the map says.
        grid.reversed = map.reversed & BVec2::splat(map.grid == tiles::Grid::Square);
        // XML keeps the cells and their format in a `data` element, and JSON in the layer.
        let data = layer.elements().find(|child| child.tag() == Some("data"));
        let data = data.as_ref().unwrap_or(layer);
        // An infinite layer with no chunks has no use for them.
        data.ignore("encoding compression");
        let chunks = data.children("chunk", "chunks")?;
        if chunks.is_empty() && data.json("chunks").is_none() {
            self.cells([layer, data, data], map, &mut grid)?;
        }
        for chunk in &chunks {
            self.cells([chunk, chunk, data], map, &mut grid)?;
        }
        Ok(grid)
    }

    /// Reads a rectangle of cells, from the elements that have its bounds, its data and its format.
    fn cells(
        &mut self,
        [bounds, holder, format]: [&Element<'_>; 3],
        map: &MapContext,
        grid: &mut Grid,
    ) -> Read<()> {
        let corner = IVec2::new(bounds.whole("x")?.unwrap_or(0), bounds.whole("y")?.unwrap_or(0));
        let width: u32 = bounds.whole("width")?.unwrap_or(map.cells.x);
        let height: u32 = bounds.whole("height")?.unwrap_or(map.cells.y);
        let count = u64::from(width) * u64::from(height);
        self.budget.spend_cells(bounds, count)?;
        let reach = |start: i32, length: u32| {
            i64::from(start).abs().max(i64::from(start) + i64::from(length))
        };
        if reach(corner.x, width).max(reach(corner.y, height)) >= MAX_CELL_DISTANCE.into() {
            return Err(bounds.problem(format!(
                "this lies over {MAX_CELL_DISTANCE} cells from the origin, the limit"
            )));
        }
        let gids = data::gids(holder, format, count)?;
        self.budget.spend_tiles(bounds, gids.iter().filter(|gid| **gid != 0).count())?;
        for (gid, index) in gids.into_iter().zip(0_u32..).filter(|(gid, _)| *gid != 0) {
            if let Some((tile, flip)) = self.tile(holder, &map.gids, gid)? {
                let cell = corner + UVec2::new(index % width, index / width).as_ivec2();
                let mut placed = PlacedTile { flip, ..PlacedTile::new(cell, tile) };
                if matches!(map.grid, tiles::Grid::Hexagonal { .. }) {
                    let once = std::mem::take(&mut placed.flip.diagonal);
                    placed.turn = u8::from(once) + 2 * u8::from(gid & TURNED_TWICE != 0);
                }
                grid.tiles.push(placed);
            }
        }
        Ok(())
    }

    fn object_layer(&mut self, layer: &Element<'_>, map: &MapContext) -> Read<Content> {
        let mut elements = layer.children("object", "objects")?;
        if layer.choice("draworder", &["topdown", "index"]) != Some("index") {
            // A bad number is refused below, when its object is read.
            let y = |object: &Element<'_>| object.number("y").ok().flatten().unwrap_or(0.0);
            elements.sort_by_cached_key(|object| (f64::from(y(object)) * 1024.0) as i64);
        }
        let objects = elements.iter().map(|object| self.object(object, map));
        Ok(Content::Objects(objects.collect::<Read<_>>()?))
    }

    fn image_layer(&mut self, layer: &Element<'_>) -> Read<Option<Content>> {
        let name = layer.string("name");
        let repeats =
            BVec2::new(layer.flag("repeatx")? == Some(true), layer.flag("repeaty")? == Some(true));
        let Some(image) = self.image(layer, UVec2::splat(64))? else {
            self.report.list(layer, "these image layers have no image, and are left out", &name);
            return Ok(None);
        };
        let is_tiled = repeats.any();
        if is_tiled {
            let message = "these repeating images end a level's length or more past its edges";
            self.report.list(layer, message, &name);
        }
        let picture = self.source.images.whole(image);
        Ok(Some(Content::Image(Backdrop { picture, size: picture.size(), repeats, is_tiled })))
    }
}

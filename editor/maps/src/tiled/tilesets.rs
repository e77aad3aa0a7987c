//! Tilesets, and the global ids by which maps and templates refer to their tiles.

use levelsmith_runtime::glam::UVec2;
use levelsmith_runtime::limits::MAX_TEXTURE_SIDE;
use levelsmith_runtime::tiles::Flip;
use levelsmith_runtime::{Problems, Vec2};

use super::grids::Projection;
use super::{Reader, data, idle};
use crate::images::{ImageId, Wanted};
use crate::limits::MOST_EMBEDDED_BYTES;
use crate::paths;
use crate::reading::element::{Element, Read};
use crate::reading::source_file::SourceFile;
use crate::source::{Frame, Picture, Sheet, TileId, TileInfo, Tileset};

pub const FLIPPED_X: u32 = 1 << 31;
pub const FLIPPED_Y: u32 = 1 << 30;
pub const FLIPPED_DIAGONALLY: u32 = 1 << 29;
/// It turns a hexagon by two sixths, as the diagonal flag does by one. Other maps ignore it.
pub const TURNED_TWICE: u32 = 1 << 28;
const FLAGS: u32 = 0xf << 28;

/// The columns and rows of a placeholder, when nothing tells how many the image had.
const UNKNOWN_COUNTS: UVec2 = UVec2::new(32, 64);

/// Each tileset by its first global id, ascending. A missing one is an error once it is used.
#[derive(Default)]
pub struct Gids(Vec<(u32, Result<u32, Problems>)>);

impl Reader<'_> {
    /// Reads the tilesets that a map or a template lists.
    pub fn tilesets(&mut self, owner: &Element<'_>, cell_size: UVec2) -> Read<Gids> {
        let mut elements = owner.children("tileset", "tilesets")?;
        elements.extend(owner.json("tileset").map(|one| one.element()).transpose()?);
        let mut gids = Vec::new();
        for element in &elements {
            let tileset = match element.filled("source") {
                Some(written) => self.external_tileset(element, &written, cell_size)?,
                None => Ok(self.tileset(element, cell_size)?),
            };
            gids.push((element.whole("firstgid")?.unwrap_or(1), tileset));
        }
        gids.sort_by_key(|(first, _)| *first);
        Ok(Gids(gids))
    }

    /// The tile that `gid` stands for, unless that is none.
    pub fn tile(
        &mut self,
        place: &Element<'_>,
        gids: &Gids,
        gid: u32,
    ) -> Read<Option<(TileId, Flip)>> {
        let number = gid & !FLAGS;
        if number == 0 {
            return Ok(None);
        }
        let Some((first, tileset)) = gids.0.iter().rev().find(|(first, _)| *first <= number) else {
            return Err(
                place.problem(format!("the tile {number} is in none of this file's tilesets"))
            );
        };
        let tile = TileId { tileset: tileset.clone()?, index: number - first };
        let tileset = &self.source.tilesets[tile.tileset as usize];
        if tileset.picture(tile.index).is_none() {
            let name = &tileset.name;
            self.report.note(
                place,
                format!("a tile that the tileset `{name}` no longer has is a placeholder on a layer, and is not drawn on an object"),
            );
        }
        let has = |flag| gid & flag != 0;
        Ok(Some((
            tile,
            Flip {
                horizontal: has(FLIPPED_X),
                vertical: has(FLIPPED_Y),
                diagonal: has(FLIPPED_DIAGONALLY),
            },
        )))
    }

    fn external_tileset(
        &mut self,
        place: &Element<'_>,
        written: &str,
        cell_size: UVec2,
    ) -> Read<Result<u32, Problems>> {
        // Some tools repeat beside `source` what the tileset's own file says.
        place.ignore("name tilewidth tileheight tilecount columns");
        if written.starts_with(":/") || written.starts_with("qrc:") {
            self.report.note(
                place,
                format!("the tileset `{written}` is part of Tiled; a placeholder stands in"),
            );
            let name = paths::stem(written).to_owned();
            let image = self.source.images.placeholder(&name, cell_size * 4);
            let sheet = Some(Sheet { image, margin: 0, spacing: 0, counts: UVec2::splat(4) });
            return Ok(Ok(self.add_tileset(Tileset {
                name,
                tile_size: cell_size,
                sheet,
                ..Tileset::default()
            })));
        }
        let Some(file) = paths::find(place.path(), written) else {
            self.report
                .note(place, format!("the tileset `{written}` is missing, but no tile uses it"));
            return Ok(Err(
                place.problem_at("source", format!("the tileset `{written}` is missing"))
            ));
        };
        let identity = paths::identity(&file);
        if let Some(index) = self.tileset_files.get(&identity) {
            return Ok(Ok(*index));
        }
        let reading = SourceFile::open(&file)?.read(|root| {
            let kind = root.tag().map_or_else(|| root.string("type"), str::to_owned);
            if !matches!(kind.as_str(), "tileset" | "") {
                return Err(root.problem(format!("expected a Tiled tileset, found a {kind}")));
            }
            self.tileset(root, cell_size)
        })?;
        let index = reading.finish(self.report);
        self.tileset_files.insert(identity, index);
        Ok(Ok(index))
    }

    fn add_tileset(&mut self, tileset: Tileset) -> u32 {
        self.source.tilesets.push(tileset);
        self.source.tilesets.len() as u32 - 1
    }

    fn tileset(&mut self, element: &Element<'_>, cell_size: UVec2) -> Read<u32> {
        let side = |key, default| {
            Ok::<_, Problems>(element.length(key)?.filter(|side| *side > 0).unwrap_or(default))
        };
        let tile_size =
            UVec2::new(side("tilewidth", cell_size.x)?, side("tileheight", cell_size.y)?);
        let offset =
            element.child("tileoffset")?.map(|offset| offset.vector(["x", "y"], Vec2::ZERO));
        element.ignore(idle::TILESET);
        let name =
            element.filled("name").map_or_else(|| paths::stem_of(element.path()), Into::into);
        let fill = element.choice("fillmode", &["stretch", "preserve-aspect-fit"]);
        let tiles = tile_elements(element)?;
        let mut tileset = Tileset {
            sheet: self.sheet(element, &name, tile_size)?,
            name,
            tile_size,
            offset: offset.transpose()?.unwrap_or_default(),
            fits_cells: element.choice("tilerendersize", &["tile", "grid"]) == Some("grid"),
            keeps_aspect: fill == Some("preserve-aspect-fit"),
            pivot: pivot(element),
            transitions: self.transitions(element, &tiles)?,
            tiles: Default::default(),
        };
        let diamond = element.child("grid")?.filter(|grid| {
            grid.ignore_all();
            grid.string("orientation") == "isometric"
        });
        let diamond = diamond.map(|grid| grid.extent(["width", "height"])).transpose()?;
        for (index, tile) in &tiles {
            tileset.tiles.insert(*index, self.tile_info(tile, tile_size, diamond)?);
        }
        // Before Tiled 1.2, JSON kept the tiles' properties apart from the tiles.
        let types = element.child("tilepropertytypes")?;
        for (key, values) in element.child("tileproperties")?.iter().flat_map(Element::members) {
            let types = types.as_ref().map(|types| types.child(key)).transpose()?.flatten();
            let fields = self.old_properties(&values.element()?, types.as_ref(), 0)?;
            let info = tileset.tiles.entry(tile_number(element, key)?).or_default();
            info.fields = self.with_defaults(&info.class, fields.clone());
            info.own_fields = fields;
        }
        if tileset.fits_cells && tileset.keeps_aspect {
            self.report.note(
                element,
                format!(
                    "the tiles of `{}` are stretched to their cells, whatever their proportions",
                    tileset.name
                ),
            );
        }
        self.report_extras(element, &tileset.name)?;
        Ok(self.add_tileset(tileset))
    }

    fn report_extras(&mut self, element: &Element<'_>, name: &str) -> Read<()> {
        let class = element.string("class");
        let fields = self.resolved_properties(element, &class)?;
        for lost in
            fields.iter().map(|field| &field.name).chain([&class]).filter(|it| !it.is_empty())
        {
            let message = "these classes and properties of tilesets are left out";
            self.report.list(element, message, &format!("{name}/{lost}"));
        }
        Ok(())
    }

    fn sheet(
        &mut self,
        tileset: &Element<'_>,
        name: &str,
        tile_size: UVec2,
    ) -> Read<Option<Sheet>> {
        let margin = tileset.length("margin")?.unwrap_or(0);
        let spacing = tileset.length("spacing")?.unwrap_or(0);
        let saved_columns = tileset.length("columns")?.filter(|columns| *columns > 0);
        let columns = saved_columns.unwrap_or(UNKNOWN_COUNTS.x);
        let rows = tileset
            .whole::<u32>("tilecount")?
            .map_or(UNKNOWN_COUNTS.y, |count| count.div_ceil(columns));
        let step = tile_size + spacing;
        let expected =
            UVec2::new(columns, rows).saturating_mul(step).saturating_add(UVec2::splat(margin));
        let Some(mut image) =
            self.image(tileset, expected.saturating_sub(UVec2::splat(spacing)))?
        else {
            return Ok(None);
        };
        let counts_in = |size: UVec2| (size + spacing).saturating_sub(UVec2::splat(margin)) / step;
        let mut counts = counts_in(self.source.images[image].size);
        // Tiles are numbered for the width that was saved. Tiled offers to renumber them.
        let saved_width = match tileset.elements().find(|child| child.tag() == Some("image")) {
            Some(image) => image.whole::<i32>("width")?,
            None => tileset.whole("imagewidth")?,
        };
        // Tiled saves -1 or 0 for an image that it could not load.
        let saved_width = saved_width.filter(|width| *width > 0).map(i32::unsigned_abs);
        let saved = saved_width.map(|width| counts_in(UVec2::splat(width)).x).or(saved_columns);
        let widest = counts_in(UVec2::splat(MAX_TEXTURE_SIDE)).x;
        if let Some(saved) = saved.filter(|it| (1..=widest).contains(it) && *it != counts.x) {
            let message = format!(
                "the image of the tileset `{name}` has {} columns, and had {saved} when the tileset was saved; tiles keep the row and the column that they had then",
                counts.x
            );
            self.report.note(tileset, message);
            counts.x = saved;
            let width = saved * step.x + margin - spacing;
            image = self.source.images.padded(tileset, image, UVec2::new(width, 0))?;
        }
        Ok(Some(Sheet { image, margin, spacing, counts }))
    }

    /// The image of a tileset, a tile or an image layer. `size` is a guess, for a placeholder.
    pub fn image(&mut self, owner: &Element<'_>, size: UVec2) -> Read<Option<ImageId>> {
        let xml = owner.elements().find(|child| child.tag() == Some("image"));
        let (place, [path, width, height, key]) = match &xml {
            Some(image) => (image, ["source", "width", "height", "trans"]),
            None => (owner, ["image", "imagewidth", "imageheight", "transparentcolor"]),
        };
        xml.iter().for_each(|image| image.ignore(idle::IMAGE));
        let side = |key, guess| {
            Ok::<_, Problems>(
                place.whole(key)?.filter(|side| *side > 0_i32).map_or(guess, i32::unsigned_abs),
            )
        };
        let size = UVec2::new(side(width, size.x)?, side(height, size.y)?);
        let key = place.color(key)?;
        if let Some(written) = place.filled(path) {
            return Ok(Some(self.source.images.load(
                place,
                &Wanted { written: &written, key, size },
                self.report,
            )));
        }
        let Some(data) = xml.as_ref().map(|image| image.child("data")).transpose()?.flatten()
        else {
            return Ok(None);
        };
        data.choice("encoding", &["base64"]);
        let bytes = data::unpack(
            &data,
            &data.inner_text(),
            &data.string("compression"),
            MOST_EMBEDDED_BYTES,
        )?;
        let written = format!("embedded.{}", place.string("format"));
        Ok(Some(self.source.images.embed(
            place,
            &Wanted { written: &written, key, size },
            bytes,
            self.report,
        )))
    }

    /// The shapes of an isometric tileset's tiles lie along the sides of a `diamond`.
    fn tile_info(
        &mut self,
        tile: &Element<'_>,
        tile_size: UVec2,
        diamond: Option<UVec2>,
    ) -> Read<TileInfo> {
        let animation = tile.elements().find(|child| child.tag() == Some("animation"));
        let frame = |frame: &Element<'_>| {
            let index = frame.whole("tileid")?;
            let milliseconds = frame.whole("duration")?;
            Ok(Frame { index: index.unwrap_or(0), milliseconds: milliseconds.unwrap_or(0) })
        };
        let frames = animation.as_ref().unwrap_or(tile).children("frame", "animation")?;
        let mut frames: Vec<_> = frames.iter().map(frame).collect::<Read<_>>()?;
        // Tiled never leaves a frame that has no duration.
        if let Some(last) = frames.iter().position(|frame| frame.milliseconds == 0) {
            frames.truncate(last + 1);
        }
        let group = tile.child("objectgroup")?;
        group.iter().for_each(|group| group.ignore(idle::SHAPES));
        let solids = group.map(|group| group.children("object", "objects"));
        let solids = solids.transpose()?.unwrap_or_default();
        let class = tile.filled("type").or_else(|| tile.filled("class")).unwrap_or_default();
        let own_fields = self.properties(tile)?;
        let picture = self.own_picture(tile, tile_size)?;
        let height = picture.map_or(tile_size.y, |picture| picture.region.height) as f32;
        let projection = diamond.map(|it| it.as_vec2()).map(|cell_size| Projection {
            cell_size,
            origin: Vec2::new(cell_size.x / 2.0, height - cell_size.y),
        });
        Ok(TileInfo {
            picture,
            frames,
            solids: solids
                .iter()
                .map(|solid| self.collision_shape(solid, projection))
                .collect::<Read<_>>()?,
            fields: self.with_defaults(&class, own_fields.clone()),
            own_fields,
            class: class.into(),
            probability: tile.number("probability")?,
        })
    }

    fn own_picture(&mut self, tile: &Element<'_>, tile_size: UVec2) -> Read<Option<Picture>> {
        let Some(image) = self.image(tile, tile_size)? else { return Ok(None) };
        let mut picture = self.source.images.whole(image);
        let region = &mut picture.region;
        region.x = tile.length("x")?.unwrap_or(0);
        region.y = tile.length("y")?.unwrap_or(0);
        region.width = tile.length("width")?.filter(|side| *side > 0).unwrap_or(region.width);
        region.height = tile.length("height")?.filter(|side| *side > 0).unwrap_or(region.height);
        Ok(Some(picture))
    }
}

/// The tiles that a tileset describes, by index. Before Tiled 1.2, JSON had them in an object.
fn tile_elements<'a>(tileset: &Element<'a>) -> Read<Vec<(u32, Element<'a>)>> {
    if let Some(by_index) = tileset.json("tiles").filter(|tiles| tiles.is_object()) {
        let by_index = by_index.element()?;
        let tiles =
            by_index.members().map(|(key, tile)| Ok((tile_number(tileset, key)?, tile.element()?)));
        return tiles.collect();
    }
    let tiles = tileset.children("tile", "tiles")?.into_iter().zip(0..);
    tiles.map(|(tile, position)| Ok((tile.whole("id")?.unwrap_or(position), tile))).collect()
}

fn tile_number(tileset: &Element<'_>, key: &str) -> Read<u32> {
    key.parse().map_err(|_| tileset.problem(format!("`{key}` is not a tile's number")))
}

fn pivot(tileset: &Element<'_>) -> Option<Vec2> {
    const ALIGNMENTS: &[&str] = &[
        "unspecified",
        "topleft",
        "top",
        "topright",
        "left",
        "center",
        "right",
        "bottomleft",
        "bottom",
        "bottomright",
    ];
    let alignment = tileset.choice("objectalignment", ALIGNMENTS);
    let alignment = alignment.filter(|name| *name != "unspecified")?;
    let along = |start, end| match (alignment.contains(start), alignment.contains(end)) {
        (true, _) => 0.0,
        (_, true) => 1.0,
        _ => 0.5,
    };
    Some(Vec2::new(along("left", "right"), along("top", "bottom")))
}

//! Tileset definitions, and rectangles in them.

use std::collections::BTreeSet;

use levelsmith_runtime::basics::Region;
use levelsmith_runtime::glam::{IVec2, UVec2};
use levelsmith_runtime::limits::MAX_TEXTURE_SIDE;
use levelsmith_runtime::tiles::{Rule, RuleGroup};

use super::{Reader, idle, uid};
use crate::fields::{CustomField, Data, FieldKind};
use crate::images::{ImageId, Wanted};
use crate::reading::element::{Element, Read, Whole};
use crate::source::{Picture, Sheet, Source, TileId, Tileset};

pub struct TilesetDef {
    name: String,
    tile_size: u32,
    padding: u32,
    spacing: u32,
    image_size: UVec2,
    /// Its place in the source's tilesets. One without a file gets it once a layer uses it.
    index: Option<u32>,
    has_file: bool,
    /// Whether each tile has no gaps, once that is known.
    opaque: Vec<bool>,
}

impl TilesetDef {
    /// LDtk counts a tile that the image's edge cuts, too.
    fn counts(&self) -> UVec2 {
        let inside = self.image_size.saturating_sub(UVec2::splat(2 * self.padding));
        inside.map(|side| side.div_ceil(self.tile_size + self.spacing).max(1))
    }
}

impl Reader<'_> {
    pub fn define_tileset(&mut self, element: &Element<'_>) -> Read<()> {
        element.ignore(idle::TILESET);
        let is_built_in = element.has("embedAtlas");
        let written = element.filled("relPath").filter(|_| !is_built_in);
        let mut definition = TilesetDef {
            name: element.string("identifier"),
            tile_size: element.extent(["tileGridSize"; 2])?.x,
            padding: element.length("padding")?.unwrap_or(0),
            spacing: element.length("spacing")?.unwrap_or(0),
            image_size: UVec2::new(
                element.length("pxWid")?.unwrap_or(0),
                element.length("pxHei")?.unwrap_or(0),
            ),
            index: None,
            has_file: written.is_some(),
            opaque: Vec::new(),
        };
        if let Some(cached) = element.child("cachedPixelData")? {
            cached.ignore_all();
            definition.opaque = cached.string("opaqueTiles").bytes().map(|it| it == b'1').collect();
        }
        if let Some(written) = written {
            let wanted = Wanted { written: &written, key: None, size: definition.image_size };
            let image = self.source.images.load(element, &wanted, self.report);
            let size = self.source.images[image].size;
            if definition.image_size.min_element() == 0 {
                definition.image_size = size;
            } else if size.cmplt(definition.image_size).any() {
                let message = "the images of these tilesets have shrunk since the project was saved, and tiles past their edge are blank";
                self.report.list(element, message, &definition.name);
            }
            let mut tileset = tileset(&definition, image);
            read_tile_data(element, &mut tileset)?;
            definition.index = Some(self.source.tilesets.len() as u32);
            self.source.tilesets.push(tileset);
        } else if element.has("enumTags") | element.has("customData") {
            let message = "these tilesets have no image file, and the tags and data of their tiles are left out";
            self.report.list(element, message, &definition.name);
        }
        self.tilesets.insert(uid(element, "uid")?, definition);
        Ok(())
    }

    /// The index of the tileset `uid`, for the tiles of `layer`, unless it is not defined.
    pub fn layer_tileset(&mut self, layer: &Element<'_>, uid: Option<i64>) -> Option<u32> {
        let definition = self.tilesets.get_mut(&uid?)?;
        if definition.index.is_some() {
            return definition.index;
        }
        let message = format!(
            "the tileset `{}` has no image file, so its tiles are placeholders",
            definition.name
        );
        self.report.note(layer, message);
        let image = self.source.images.placeholder(&definition.name, definition.image_size);
        self.source.tilesets.push(tileset(definition, image));
        Some(*definition.index.insert(self.source.tilesets.len() as u32 - 1))
    }

    /// Has the image of `tileset`, whose definition has `uid`, hold all that `groups` draw. Gives the
    /// opaque tiles of the rules that do not stop anyway.
    pub fn ready_tiles(
        &mut self,
        layer: &Element<'_>,
        uid: Option<i64>,
        tileset: u32,
        groups: &[RuleGroup],
    ) -> Read<Vec<u32>> {
        let rules = || groups.iter().flat_map(|group| &group.rules);
        for id in rules().flat_map(Rule::all_tiles) {
            if let Some(Picture { region, .. }) = self.source.tilesets[tileset as usize].picture(id)
            {
                self.tile_at(layer, tileset, UVec2::new(region.x, region.y).as_ivec2())?;
            }
        }
        let art = &self.source.tilesets[tileset as usize];
        let Some((definition, sheet)) =
            uid.and_then(|uid| self.tilesets.get_mut(&uid)).zip(art.sheet)
        else {
            return Ok(Vec::new());
        };
        let drawn: BTreeSet<_> =
            rules().filter(|rule| !rule.stops).flat_map(Rule::all_tiles).collect();
        if definition.opaque.is_empty() && !drawn.is_empty() {
            let pixels = self.source.images[sheet.image].pixels();
            let pixels = pixels
                .map_err(|cause| layer.problem(format!("the image of `{}` {cause}", art.name)))?;
            let is_opaque = |Picture { region: Region { x, y, width, height }, .. }| {
                let mut all = (y..y + height).flat_map(|y| (x..x + width).map(move |x| (x, y)));
                all.all(|(x, y)| {
                    pixels.get_pixel_checked(x, y).is_some_and(|it| it.0[3] == u8::MAX)
                })
            };
            let highest = drawn.last().copied().unwrap_or(0).max(1 << 16);
            definition.opaque =
                (0..=highest).map_while(|id| art.picture(id)).map(is_opaque).collect();
        }
        Ok(drawn
            .into_iter()
            .filter(|id| definition.opaque.get(*id as usize) == Some(&true))
            .collect())
    }

    /// The tile of `tileset` whose top left pixel is `source`, if it has one.
    pub fn tile_at(
        &mut self,
        place: &Element<'_>,
        tileset: u32,
        source: IVec2,
    ) -> Read<Option<TileId>> {
        let Tileset { tile_size, sheet: Some(sheet), .. } =
            &mut self.source.tilesets[tileset as usize]
        else {
            return Ok(None);
        };
        let step = *tile_size + sheet.spacing;
        let cell = source.as_uvec2().saturating_sub(UVec2::splat(sheet.margin)) / step;
        if source.min_element() < 0 || cell.cmpge(sheet.counts).any() {
            return Ok(None);
        }
        let end = |cell: UVec2| cell * step + sheet.margin + *tile_size;
        if end(cell).cmpgt(self.source.images[sheet.image].size).any() {
            // The image's edge cuts this tile, and a sheet here has only whole ones.
            let size = end(sheet.counts - 1);
            sheet.image = self.source.images.padded(place, sheet.image, size)?;
        }
        Ok(Some(TileId { tileset, index: cell.y * sheet.counts.x + cell.x }))
    }

    /// A placeholder for a tile of `layer` that no tileset has. It keeps its `number`.
    pub fn lost_tile(&mut self, layer: &Element<'_>, number: i32) -> Read<TileId> {
        const SIDE: u32 = 8;
        const COLUMNS: u32 = 16;
        const HIGHEST: i32 = (COLUMNS * MAX_TEXTURE_SIDE / SIDE - 1) as i32;
        let name = layer.string("__identifier");
        let message = "tiles of these layers have lost their tileset, and are placeholders";
        self.report.list(layer, message, &name);
        let Source { tilesets, images, .. } = &mut self.source;
        let tileset = *self.lost_tilesets.entry(name).or_insert_with_key(|name| {
            let name = format!("{name} lost");
            let image = images.placeholder(&name, UVec2::ONE);
            let sheet =
                Some(Sheet { image, margin: 0, spacing: 0, counts: UVec2::new(COLUMNS, 1) });
            let tile_size = UVec2::splat(SIDE);
            tilesets.push(Tileset {
                name,
                tile_size,
                sheet,
                fits_cells: true,
                ..Tileset::default()
            });
            tilesets.len() as u32 - 1
        });
        let index = number.clamp(0, HIGHEST) as u32;
        if let Some(sheet) = &mut tilesets[tileset as usize].sheet {
            sheet.counts.y = sheet.counts.y.max(index / COLUMNS + 1);
            sheet.image = images.padded(layer, sheet.image, sheet.counts * SIDE)?;
        }
        Ok(TileId { tileset, index })
    }

    /// The part of a tileset that `rectangle` gives, unless the tileset has no image.
    pub fn picture(&mut self, rectangle: &Element<'_>) -> Read<Option<Picture>> {
        let tileset = self.pictured_tileset(rectangle, uid(rectangle, "tilesetUid")?);
        let Some(Sheet { image, .. }) = tileset.and_then(|tileset| tileset.sheet) else {
            rectangle.ignore_all();
            return Ok(None);
        };
        let [x, y, width, height] = match rectangle.parse::<[u16; 4]>("srcRect")? {
            Some(old) => old.map(u32::from),
            None => {
                let [x, y, w, h] = ["x", "y", "w", "h"].map(|key| rectangle.length(key));
                [x?, y?, w?, h?].map(Option::unwrap_or_default)
            }
        };
        let region = Region { x, y, width: width.max(1), height: height.max(1) };
        Ok(Some(Picture { image, region }))
    }

    /// The tileset `uid`, unless it has no image file.
    pub fn pictured_tileset(&mut self, place: &Element<'_>, uid: i64) -> Option<&Tileset> {
        let Some(definition) = self.tilesets.get(&uid) else {
            let message = "the tile of an entity or a field has lost its tileset, and is left out";
            self.report.note(place, message);
            return None;
        };
        if !definition.has_file {
            let message = format!(
                "the icons of `{}` are part of LDtk and have no file, so coloured boxes stand in",
                definition.name
            );
            self.report.note(place, message);
            return None;
        }
        self.source.tilesets.get(definition.index? as usize)
    }
}

fn tileset(definition: &TilesetDef, image: ImageId) -> Tileset {
    let sheet = Sheet {
        image,
        margin: definition.padding,
        spacing: definition.spacing,
        counts: definition.counts(),
    };
    let tile_size = UVec2::splat(definition.tile_size);
    Tileset { name: definition.name.clone(), tile_size, sheet: Some(sheet), ..Tileset::default() }
}

/// Enum tags become flags on their tiles, and custom data a text.
fn read_tile_data(element: &Element<'_>, tileset: &mut Tileset) -> Read<()> {
    for tag in element.list("enumTags")? {
        let field = CustomField::new(tag.string("enumValueId"), FieldKind::Bool, Data::Bool(true));
        for Whole(index) in tag.parse::<Vec<_>>("tileIds")?.unwrap_or_default() {
            let refuse = |_| tag.problem_at("tileIds", format!("{index} is not a tile's number"));
            tileset
                .tiles
                .entry(index.try_into().map_err(refuse)?)
                .or_default()
                .fields
                .push(field.clone());
        }
    }
    for data in element.list("customData")? {
        let field = CustomField::new("data", FieldKind::Text, Data::Text(data.string("data")));
        tileset.tiles.entry(data.whole("tileId")?.unwrap_or(0)).or_default().fields.push(field);
    }
    Ok(())
}

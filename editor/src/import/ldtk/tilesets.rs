//! Tileset definitions, and rectangles in them.

use levelsmith_runtime::gameplay::Region;
use levelsmith_runtime::glam::UVec2;

use super::{Reader, uid};
use crate::import::element::{Element, Read};
use crate::import::fields::{CustomField, Data, FieldKind};
use crate::import::images::{ImageId, Wanted};
use crate::import::model::{Picture, Sheet, Tileset};

pub struct TilesetDef {
    name: String,
    tile_size: u32,
    padding: u32,
    spacing: u32,
    image_size: UVec2,
    /// Its place in the source's tilesets. One without a file gets it once a layer uses it.
    index: Option<u32>,
    has_file: bool,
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
        let written = element.filled("relPath").filter(|_| element.filled("embedAtlas").is_none());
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
        };
        if let Some(written) = written {
            let wanted = Wanted { written: &written, key: None, size: definition.image_size };
            let image = self.source.images.load(element, &wanted, self.report);
            let mut tileset = tileset(&definition, image);
            read_tile_data(element, &mut tileset)?;
            definition.index = Some(self.source.tilesets.len() as u32);
            self.source.tilesets.push(tileset);
        }
        self.tilesets.insert(uid(element, "uid")?, definition);
        Ok(())
    }

    /// The index of the tileset `uid`, for the tiles of `layer`.
    pub fn layer_tileset(&mut self, layer: &Element<'_>, uid: i64) -> Read<u32> {
        let name = layer.string("__identifier");
        let unknown = || {
            layer.problem(format!("the layer `{name}` has tiles, but its tileset is not defined"))
        };
        let definition = self.tilesets.get_mut(&uid).ok_or_else(unknown)?;
        if let Some(index) = definition.index {
            return Ok(index);
        }
        let message = format!(
            "the tileset `{}` has no image file, so its tiles are placeholders",
            definition.name
        );
        self.report.note(layer, message);
        let image = self.source.images.placeholder(&definition.name, definition.image_size);
        self.source.tilesets.push(tileset(definition, image));
        Ok(*definition.index.insert(self.source.tilesets.len() as u32 - 1))
    }

    /// The part of a tileset that `rectangle` gives, unless the tileset has no image.
    pub fn picture(&mut self, rectangle: &Element<'_>) -> Read<Option<Picture>> {
        let [x, y, width, height] = match rectangle.parse::<[u16; 4]>("srcRect")? {
            Some(old) => old.map(u32::from),
            None => {
                let [x, y, w, h] = ["x", "y", "w", "h"].map(|key| rectangle.length(key));
                [x?, y?, w?, h?].map(Option::unwrap_or_default)
            }
        };
        let region = Region { x, y, width: width.max(1), height: height.max(1) };
        let tileset = self.pictured_tileset(rectangle, uid(rectangle, "tilesetUid")?);
        Ok(tileset
            .and_then(|tileset| tileset.sheet)
            .map(|sheet| Picture { image: sheet.image, region }))
    }

    /// The tileset `uid`, unless it has no image file.
    pub fn pictured_tileset(&mut self, place: &Element<'_>, uid: i64) -> Option<&Tileset> {
        let definition = self.tilesets.get(&uid)?;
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
        for index in tag.parse::<Vec<u32>>("tileIds")?.unwrap_or_default() {
            tileset.tiles.entry(index).or_default().fields.push(field.clone());
        }
    }
    for data in element.list("customData")? {
        let field = CustomField::new("data", FieldKind::Text, Data::Text(data.string("data")));
        tileset.tiles.entry(data.whole("tileId")?.unwrap_or(0)).or_default().fields.push(field);
    }
    Ok(())
}

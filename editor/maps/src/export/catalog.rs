//! The map's tilesets: a sheet for each one that Tiled can cut, and a collection of all other pictures.

use std::sync::Arc;

use image::{Rgba, RgbaImage};
use indexmap::IndexMap;
use levelsmith_runtime::Vec2;
use levelsmith_runtime::glam::{UVec2, Vec4};
use levelsmith_runtime::limits::MAX_TEXTURE_SIDE;
use levelsmith_runtime::render::{Quad, Texture};
use levelsmith_runtime::schema::{Color, TilesetName};
use levelsmith_runtime::sim::World;
use levelsmith_runtime::tiles::{Atlas, TileInfo, TileLayer};

use super::objects::points;
use super::properties::wrap;
use super::transitions::{transformations, wang_sets};
use super::xml::Tag;
use crate::fields::bytes_of;
use crate::names::{Unique, slug};
use crate::source::HELD_FRAME;

/// Gives the class and the properties of a tile.
type TileData<'a> = &'a dyn Fn(&TileInfo) -> (String, Vec<Tag>);

pub struct Catalog {
    folder: String,
    sheets: IndexMap<TilesetName, Sheet>,
    pictures: IndexMap<PictureKey, Picture>,
    first_picture_gid: u32,
}

struct Sheet {
    first_gid: u32,
    atlas: Arc<Atlas>,
    texture: Texture,
    counts: UVec2,
    file: String,
}

/// The texture, the part of it, the size and the repeats that it is drawn with, and its colour.
type PictureKey = (Option<u64>, [[u32; 2]; 4], [u8; 4]);

struct Picture {
    quad: Quad,
    size: UVec2,
    /// What is special about the tile that it is of, with its frames as numbers in the collection.
    info: Option<TileInfo>,
}

impl Catalog {
    pub fn new(world: &World, folder: String) -> Self {
        let mut sheets = IndexMap::new();
        let mut files = Unique::default();
        let mut gid = 1;
        let layers = world.in_order::<&TileLayer>().into_iter();
        for name in layers
            .filter_map(|layer| Some(world.get::<TileLayer>(layer)?.tilesets.clone()))
            .flatten()
        {
            let Ok(atlas) = world.project().tileset(&name) else { continue };
            let Ok(texture) = world.project().texture(&atlas.tileset().texture) else { continue };
            if let Some(counts) =
                counts_in_tiled(&atlas, &texture).filter(|_| !sheets.contains_key(&name))
            {
                let file = format!("{folder}/{}.png", files.claim(&slug(&name, "tiles")));
                sheets.insert(name, Sheet { first_gid: gid, atlas, texture, counts, file });
                gid += counts.element_product();
            }
        }
        Self { folder, sheets, pictures: IndexMap::new(), first_picture_gid: gid }
    }

    /// The global id of a tile in a sheet, with the offset that Tiled adds to it.
    pub fn in_sheet(&self, tileset: &TilesetName, id: u32) -> Option<(u32, Vec2)> {
        let sheet = self.sheets.get(tileset).filter(|sheet| id < sheet.counts.element_product())?;
        Some((sheet.first_gid + id, sheet.atlas.tileset().offset.round()))
    }

    /// The global id of the tile of a sheet that looks just like `quad`, if there is one.
    pub fn tile_showing(&self, quad: &Quad) -> Option<u32> {
        let is_plain = quad.color == Color::WHITE && quad.repeats == Vec2::ONE;
        let texture = quad.texture.as_ref().filter(|_| is_plain)?;
        self.sheets.values().filter(|sheet| sheet.texture.id() == texture.id()).find_map(|sheet| {
            let tileset = sheet.atlas.tileset();
            let step = tileset.tile_size + tileset.spacing as f32;
            let cell = ((quad.source.min - tileset.margin as f32) / step).as_uvec2();
            let cell = cell.min(sheet.counts - 1);
            let id = cell.y * sheet.counts.x + cell.x;
            let is_same = sheet.atlas.picture(id)?.1 == quad.source && tileset.offset == Vec2::ZERO;
            is_same.then_some(sheet.first_gid + id)
        })
    }

    /// The global id of what `quad` shows, as an image of `size`.
    pub fn picture(&mut self, quad: &Quad, size: Vec2) -> u32 {
        let size = size.round().as_uvec2().clamp(UVec2::ONE, UVec2::splat(MAX_TEXTURE_SIDE));
        let bits = |vector: Vec2| vector.to_array().map(f32::to_bits);
        let shape =
            [bits(quad.source.min), bits(quad.source.max), size.to_array(), bits(quad.repeats)];
        let entry = self.pictures.entry((
            quad.texture.as_ref().map(Texture::id),
            shape,
            bytes_of(quad.color),
        ));
        let index = entry.index() as u32;
        entry.or_insert_with(|| Picture { quad: quad.clone(), size, info: None });
        self.first_picture_gid + index
    }

    /// Gives the picture `gid` the shapes of a tile, and frames that hold global ids.
    pub fn describe(&mut self, gid: u32, mut info: TileInfo) {
        info.frames.iter_mut().for_each(|frame| frame.tile -= self.first_picture_gid);
        self.pictures[(gid - self.first_picture_gid) as usize].info = Some(info);
    }

    fn picture_file(&self, index: usize) -> String {
        format!("{}/pictures/{index}.png", self.folder)
    }

    pub fn images(&self) -> impl Iterator<Item = (String, RgbaImage)> {
        let whole = |texture: &Texture| {
            let [width, height] = texture.dimensions();
            RgbaImage::from_raw(width, height, texture.rgba().to_vec()).unwrap_or_default()
        };
        let sheets =
            self.sheets.values().map(move |sheet| (sheet.file.clone(), whole(&sheet.texture)));
        sheets.chain(
            self.pictures
                .values()
                .enumerate()
                .map(|(index, picture)| (self.picture_file(index), picture.draw())),
        )
    }

    /// Whether the tileset `name` is in the map as it is, with its tiles' numbers.
    pub fn has_sheet(&self, name: &TilesetName) -> bool {
        self.sheets.contains_key(name)
    }

    pub fn tilesets(&self, is_isometric: bool, data: TileData<'_>) -> Vec<Tag> {
        let mut tags: Vec<_> =
            self.sheets.iter().map(|(name, sheet)| sheet.tag(name, data)).collect();
        let tile = |(index, picture): (usize, &Picture)| {
            let image = image_tag(&self.picture_file(index), picture.size);
            tile_tag(
                index as u32,
                picture.info.as_ref().unwrap_or(&TileInfo::new(0)),
                Some(image),
                data,
            )
        };
        if let Some(largest) = self.pictures.values().map(|picture| picture.size).reduce(UVec2::max)
        {
            let tag = tileset_tag(self.first_picture_gid, "pictures", largest)
                .with("tilecount", self.pictures.len());
            tags.push(
                tag.with("columns", 0).children(self.pictures.values().enumerate().map(tile)),
            );
        }
        // There, a tile object would otherwise stand on the middle of its lower edge.
        let alignment = if is_isometric { "bottomleft" } else { "" };
        tags.into_iter().map(|tag| tag.unless("objectalignment", alignment, "")).collect()
    }
}

/// The columns and rows that Tiled cuts the sheet into, if it would number the tiles as we do.
fn counts_in_tiled(atlas: &Atlas, texture: &Texture) -> Option<UVec2> {
    let tileset = atlas.tileset();
    let margin = tileset.margin as f32;
    let spacing = tileset.spacing as f32;
    let counts = ((texture.size() - margin + spacing) / (tileset.tile_size + spacing)).as_uvec2();
    let is_plain = |info: &TileInfo| info.texture.is_empty() && info.region.is_none();
    let is_same = counts.to_array() == atlas.layout() && tileset.tile_size.fract() == Vec2::ZERO;
    (is_same && counts.min_element() > 0 && !tileset.fit_cell && tileset.tiles.iter().all(is_plain))
        .then_some(counts)
}

impl Sheet {
    fn tag(&self, name: &str, data: TileData<'_>) -> Tag {
        let tileset = self.atlas.tileset();
        let offset = tileset.offset.round().as_ivec2();
        let offset = Some(Tag::new("tileoffset").with("x", offset.x).with("y", -offset.y))
            .filter(|_| offset.x != 0 || offset.y != 0);
        let count = self.counts.element_product();
        let described = (0..count).filter_map(|id| self.atlas.info(id));
        tileset_tag(self.first_gid, name, tileset.tile_size.as_uvec2())
            .unless("spacing", tileset.spacing, 0)
            .unless("margin", tileset.margin, 0)
            .with("tilecount", self.counts.element_product())
            .with("columns", self.counts.x)
            .children(offset)
            .child(image_tag(&self.file, self.texture.dimensions().into()))
            .children(transformations(&tileset.transitions))
            .children(described.map(|info| tile_tag(info.id, info, None, data)))
            .children(wang_sets(&tileset.transitions, |id| (id < count).then_some(id)))
    }
}

impl Picture {
    fn draw(&self) -> RgbaImage {
        let Quad { texture, source, repeats, color: Color(color), .. } = &self.quad;
        RgbaImage::from_fn(self.size.x, self.size.y, |x, y| {
            let fraction = (UVec2::new(x, y).as_vec2() + 0.5) / self.size.as_vec2();
            let at = source.min + (fraction * *repeats).fract() * source.size();
            let texel = texture.as_ref().map_or([255; 4], |texture| texture.pixel(at));
            Rgba(
                (Vec4::from(texel.map(f32::from)) * Vec4::from(*color))
                    .round()
                    .to_array()
                    .map(|lane| lane as u8),
            )
        })
    }
}

fn tileset_tag(first_gid: u32, name: &str, tile_size: UVec2) -> Tag {
    Tag::new("tileset")
        .with("firstgid", first_gid)
        .with("name", name)
        .with("tilewidth", tile_size.x)
        .with("tileheight", tile_size.y)
}

fn image_tag(file: &str, size: UVec2) -> Tag {
    Tag::new("image").with("source", file).with("width", size.x).with("height", size.y)
}

fn tile_tag(id: u32, info: &TileInfo, image: Option<Tag>, data: TileData<'_>) -> Tag {
    let (class, properties) = data(info);
    let shapes = info.shapes.iter().zip(1..).map(|(shape, id)| {
        Tag::new("object")
            .with("id", id)
            .with("x", 0)
            .with("y", 0)
            .child(points("polygon", shape.points.iter().copied()))
    });
    let frames = info.frames.iter().filter(|frame| frame.duration >= 0.0005).map(|frame| {
        // Tiled stays on a frame that has no duration.
        let milliseconds = if frame.duration < HELD_FRAME { frame.duration * 1000.0 } else { 0.0 };
        Tag::new("frame").with("tileid", frame.tile).with("duration", milliseconds.round())
    });
    Tag::new("tile")
        .with("id", id)
        .unless("type", class, String::new())
        .unless("probability", info.weight, 1.0)
        .children(wrap(properties))
        .children(image)
        .children(
            (!info.shapes.is_empty())
                .then(|| Tag::new("objectgroup").with("draworder", "index").children(shapes)),
        )
        .children((!info.frames.is_empty()).then(|| Tag::new("animation").children(frames)))
}

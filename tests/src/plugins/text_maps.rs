//! A map format: rows of text, in which `#` is a tile of `tiles.png` and `@` is the hero.

use std::path::Path;

use levelsmith::plugin::maps::{
    Content, Grid, Layer, Map, MapFormat, Object, PlacedTile, Report, Sheet, Source, Style, TileId,
    Tileset,
};
use levelsmith::runtime::glam::{IVec2, UVec2};
use levelsmith::runtime::{Problems, files};

const CELL: UVec2 = UVec2::splat(16);

pub struct TextMaps;

impl MapFormat for TextMaps {
    fn extensions(&self) -> &[&'static str] {
        &[".rows"]
    }

    fn read(&self, file: &Path, report: &mut Report) -> Result<Source, Problems> {
        let mut source = Source { name: "Rows".into(), ..Source::default() };
        let image = source.images.read(&file.with_file_name("tiles.png"))?;
        let sheet = Some(Sheet { image, margin: 0, spacing: 0, counts: UVec2::ONE });
        source.tilesets.push(Tileset {
            name: "tiles".into(),
            tile_size: CELL,
            sheet,
            ..Tileset::default()
        });

        let mut grid = Grid { cell_size: CELL, ..Grid::default() };
        let mut objects = Vec::new();
        let mut size = IVec2::ZERO;
        for (row, line) in (0..).zip(files::read_text(file)?.lines()) {
            for (column, letter) in (0..).zip(line.chars()) {
                let cell = IVec2::new(column, row);
                let position = (cell.as_vec2() + 0.5) * CELL.as_vec2();
                size = size.max(cell + 1);
                match letter {
                    '#' => grid.tiles.push(PlacedTile::new(cell, TileId { tileset: 0, index: 0 })),
                    '@' => {
                        objects.push(Object { name: "hero".into(), position, ..Object::default() })
                    }
                    '!' => panic!("the format blew"),
                    '.' => {}
                    _ => report.note_in(file, format!("`{letter}` means nothing")),
                }
            }
        }
        let layers = vec![
            Layer::new("Walls".into(), Style::default(), Content::Grid(grid)),
            Layer::new("People".into(), Style::default(), Content::Objects(objects)),
        ];
        let size = size.as_vec2() * CELL.as_vec2();
        let name = "rows".into();
        source.maps.push(Map {
            name,
            file: file.into(),
            size,
            cell_size: CELL,
            layers,
            ..Map::default()
        });
        Ok(source)
    }
}

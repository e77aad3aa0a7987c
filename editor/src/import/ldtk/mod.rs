//! Reads LDtk projects, from version 0.3 on.

mod entities;
mod fields;
mod layers;
mod tilesets;

use std::collections::HashMap;
use std::sync::Arc;

use levelsmith_runtime::Vec2;
use levelsmith_runtime::gameplay::Region;
use levelsmith_runtime::glam::{BVec2, UVec2};

use super::element::{Element, Read, SourceFile};
use super::images::Wanted;
use super::limits::Budget;
use super::model::{Backdrop, Class, Content, Layer, Map, Place, Source, Style};
use super::paths;
use super::report::Report;

/// The class of a level's own fields.
const LEVEL_CLASS: &str = "Level fields";

struct Reader<'a> {
    project: &'a Element<'a>,
    source: Source,
    report: &'a mut Report,
    budget: Budget,
    /// Definitions by uid.
    tilesets: HashMap<i64, tilesets::TilesetDef>,
    layers: HashMap<i64, Element<'a>>,
    entities: HashMap<i64, entities::EntityDef>,
    enums: HashMap<String, Arc<[String]>>,
}

pub fn is_project(root: &Element<'_>) -> bool {
    root.json("defs").is_some() && root.json("levels").or(root.json("worlds")).is_some()
}

pub fn is_level(root: &Element<'_>) -> bool {
    root.json("layerInstances").is_some()
}

pub fn read<'a>(project: &'a Element<'a>, report: &'a mut Report) -> Read<Source> {
    let mut reader = Reader {
        project,
        source: Source { name: paths::stem_of(project.path()), ..Source::default() },
        report,
        budget: Budget::default(),
        tilesets: HashMap::new(),
        layers: HashMap::new(),
        entities: HashMap::new(),
        enums: HashMap::new(),
    };
    if let Some(definitions) = project.child("defs")? {
        reader.definitions(&definitions)?;
    }
    // A project with one world is that world.
    reader.world(project, "World")?;
    for world in project.list("worlds")? {
        reader.world(&world, &world.string("identifier"))?;
    }
    if reader.source.maps.is_empty() {
        return Err(project.problem("this project has no levels"));
    }
    Ok(reader.source)
}

fn uid(element: &Element<'_>, key: &str) -> Read<i64> {
    Ok(element.whole(key)?.unwrap_or(-1))
}

impl<'a> Reader<'a> {
    fn definitions(&mut self, definitions: &Element<'a>) -> Read<()> {
        for element in
            definitions.list("enums")?.into_iter().chain(definitions.list("externalEnums")?)
        {
            let names = element.list("values")?.iter().map(|value| value.string("id")).collect();
            self.enums.insert(element.string("identifier"), names);
        }
        definitions
            .list("tilesets")?
            .iter()
            .try_for_each(|tileset| self.define_tileset(tileset))?;
        for layer in definitions.list("layers")? {
            if !layer.list("autoRuleGroups")?.is_empty() {
                let name = layer.string("identifier");
                self.report.note(
                    &layer,
                    format!(
                        "the rules of the layer `{name}` are left out; the tiles they made are kept"
                    ),
                );
            }
            self.layers.insert(uid(&layer, "uid")?, layer);
        }
        let fields = self.field_definitions(definitions, "levelFields")?;
        self.source.classes.insert(LEVEL_CLASS.into(), Class { fields, ..Class::default() });
        definitions.list("entities")?.iter().try_for_each(|entity| self.define_entity(entity))
    }

    fn world(&mut self, world: &Element<'_>, name: &str) -> Read<()> {
        // In a linear layout, levels have no position but their order.
        let direction = match world.filled("worldLayout").as_deref() {
            None | Some("LinearHorizontal") => Some(Vec2::X),
            Some("LinearVertical") => Some(Vec2::Y),
            Some(_) => None,
        };
        let mut next = Vec2::ZERO;
        for level in world.list("levels")? {
            let mut map = match level.filled("externalRelPath").filter(|_| !is_level(&level)) {
                Some(written) => {
                    let missing = || {
                        level.problem_at(
                            "externalRelPath",
                            format!("the level file `{written}` is missing"),
                        )
                    };
                    let file = paths::find(world.path(), &written).ok_or_else(missing)?;
                    SourceFile::open(&file)?.read(|root| self.level(root))?
                }
                None => self.level(&level)?,
            };
            let top_left = if direction.is_some() {
                next
            } else {
                level.vector(["worldX", "worldY"], Vec2::ZERO)?
            };
            next += direction.unwrap_or_default() * map.size;
            map.place = Some(Place {
                world: name.into(),
                top_left,
                depth: level.whole("worldDepth")?.unwrap_or(0),
            });
            self.source.maps.push(map);
        }
        Ok(())
    }

    fn level(&mut self, level: &Element<'_>) -> Read<Map> {
        let size =
            Vec2::new(level.number("pxWid")?.unwrap_or(0.0), level.number("pxHei")?.unwrap_or(0.0));
        if size.min_element() <= 0.0 {
            return Err(level.problem("expected a level, with a `pxWid` and a `pxHei` above 0"));
        }
        let mut layers = Vec::from_iter(self.background(level, size)?);
        for layer in level.list("layerInstances")?.iter().rev() {
            layers.push(self.layer(layer)?);
        }
        let default_size =
            UVec2::splat(self.project.length("defaultGridSize")?.unwrap_or(16).max(1));
        let grids = || layers.iter().filter_map(Layer::grid);
        let main_grid = grids().find(|grid| !grid.values.is_empty()).or_else(|| grids().next());
        let cell_size = main_grid.map_or(default_size, |grid| grid.cell_size);
        Ok(Map {
            name: level.string("identifier"),
            size,
            cell_size,
            file: level.path().to_owned(),
            background: level.color("__bgColor")?.or(self.project.color("bgColor")?),
            parallax_origin: size / 2.0,
            class: if level.list("fieldInstances")?.is_empty() { "" } else { LEVEL_CLASS }.into(),
            fields: self.field_values(
                level,
                fields::Cells { size: default_size.as_vec2(), offset: Vec2::ZERO },
            )?,
            layers,
            ..Map::default()
        })
    }

    fn background(&mut self, level: &Element<'_>, level_size: Vec2) -> Read<Option<Layer>> {
        let Some(written) = level.filled("bgRelPath") else { return Ok(None) };
        let wanted = Wanted { written: &written, key: None, size: level_size.as_uvec2() };
        // Paths in a level's own file still start from the project's.
        let image = self.source.images.load(self.project, &wanted, self.report);
        let picture = self.source.images.whole(image);
        let mut backdrop = Backdrop { picture, size: picture.size(), repeats: BVec2::FALSE };
        let mut style = Style::default();
        if level.string("bgPos") == "Repeat" {
            backdrop.repeats = BVec2::TRUE;
        } else if let Some(position) = level.child("__bgPos")? {
            let pair =
                |key, default| entities::pair(&position, key).map(|pair| pair.unwrap_or(default));
            if let Some(crop) = position.parse::<[f32; 4]>("cropRect")? {
                let [x, y, width, height] = crop.map(|length| length.round() as u32);
                backdrop.picture.region =
                    Region { x, y, width: width.max(1), height: height.max(1) };
            }
            backdrop.size = backdrop.picture.size() * pair("scale", Vec2::ONE)?.abs();
            style.offset = pair("topLeftPx", Vec2::ZERO)?;
        }
        Ok(Some(Layer::new("Background image".into(), style, Content::Image(backdrop))))
    }
}

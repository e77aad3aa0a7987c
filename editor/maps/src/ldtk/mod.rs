//! Reads LDtk projects, from version 0.3 on.

mod background;
mod entities;
mod fields;
mod idle;
mod layers;
mod rules;
mod tiles;
mod tilesets;

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use levelsmith_runtime::Vec2;
use levelsmith_runtime::glam::UVec2;

use super::format::MapFormat;
use super::limits::Budget;
use super::paths;
use super::source::{Class, Layer, Map, Place, Source};
use crate::reading::element::{Element, Read};
use crate::reading::report::Report;
use crate::reading::source_file::SourceFile;

/// The class of a level's own fields.
const LEVEL_CLASS: &str = "Level fields";

struct Reader<'a> {
    project: &'a Element<'a>,
    source: Source,
    report: &'a mut Report,
    budget: Budget,
    /// Definitions by uid.
    tilesets: HashMap<i64, tilesets::TilesetDef>,
    layers: HashMap<i64, layers::LayerDef>,
    entities: HashMap<i64, entities::EntityDef>,
    enums: HashMap<String, Arc<[String]>>,
    /// The placeholders of tiles that have lost their tileset, by the name of their layer.
    lost_tilesets: HashMap<String, u32>,
}

/// LDtk's projects, which it knows by what they hold.
pub struct Ldtk;

impl MapFormat for Ldtk {
    fn extensions(&self) -> &[&'static str] {
        &[".ldtk", ".json"]
    }

    fn part_extensions(&self) -> &[&'static str] {
        &[".ldtkl"]
    }

    fn recognises(&self, file: &Path) -> bool {
        let Ok(source) = SourceFile::open(file) else { return false };
        source.is_json()
            && source
                .read(|root| Ok(is_project(root) || is_level(root)))
                .is_ok_and(|reading| reading.finish(&mut Report::default()))
    }

    fn is_level(&self, file: &Path) -> bool {
        let found = SourceFile::open(file).and_then(|file| file.read(|root| Ok(is_project(root))));
        found.is_ok_and(|reading| reading.finish(&mut Report::default()))
    }

    fn read(&self, file: &Path, report: &mut Report) -> Read<Source> {
        let reading = SourceFile::open(file)?.read(|root| {
            if !is_project(root) {
                let advice =
                    "this is one level of an LDtk project: import the project's .ldtk file";
                return Err(root.problem(advice));
            }
            read(root, report)
        })?;
        Ok(reading.finish(report))
    }
}

fn is_project(root: &Element<'_>) -> bool {
    root.json("defs").is_some() && root.json("levels").or(root.json("worlds")).is_some()
}

fn is_level(root: &Element<'_>) -> bool {
    root.json("layerInstances").is_some()
}

fn read<'a>(project: &'a Element<'a>, report: &'a mut Report) -> Read<Source> {
    let mut reader = Reader {
        project,
        source: Source { name: paths::stem_of(project.path()), ..Source::default() },
        report,
        budget: Budget::default(),
        tilesets: HashMap::new(),
        layers: HashMap::new(),
        entities: HashMap::new(),
        enums: HashMap::new(),
        lost_tilesets: HashMap::new(),
    };
    project.ignore(idle::PROJECT);
    if let Some(definitions) = project.child("defs")? {
        reader.definitions(&definitions)?;
    }
    // A project with one world is that world.
    reader.world(project, "World", &project.string("dummyWorldIid"))?;
    for world in project.list("worlds")? {
        reader.world(&world, &world.string("identifier"), &world.string("iid"))?;
    }
    if reader.source.maps.is_empty() {
        return Err(project.problem("this project has no levels"));
    }
    Ok(reader.source)
}

fn uid(element: &Element<'_>, key: &str) -> Read<i64> {
    Ok(element.whole(key)?.unwrap_or(-1))
}

impl Reader<'_> {
    fn definitions(&mut self, definitions: &Element<'_>) -> Read<()> {
        for element in
            definitions.list("enums")?.into_iter().chain(definitions.list("externalEnums")?)
        {
            self.define_enum(&element)?;
        }
        definitions
            .list("tilesets")?
            .iter()
            .try_for_each(|tileset| self.define_tileset(tileset))?;
        let layers = definitions.list("layers")?;
        layers.iter().try_for_each(|layer| self.define_layer(layer))?;
        layers.iter().try_for_each(|layer| self.define_rules(layer))?;
        let fields = self.field_definitions(definitions, "levelFields")?;
        self.source.classes.insert(LEVEL_CLASS.into(), Class { fields, ..Class::default() });
        definitions.list("entities")?.iter().try_for_each(|entity| self.define_entity(entity))
    }

    fn define_enum(&mut self, element: &Element<'_>) -> Read<()> {
        element.ignore(idle::ENUM);
        let name = element.string("identifier");
        if element.has("externalRelPath") {
            let message = "these enums keep their values, but no longer follow their file";
            self.report.list(element, message, &name);
        }
        let values = element.list("values")?;
        for value in &values {
            value.ignore(idle::ENUM_VALUE);
            let has_tile = value.whole::<i64>("tileId")?.is_some_and(|id| id >= 0);
            if value.has("tileRect") | value.has("__tileSrcRect") | has_tile {
                let message =
                    "the values of these enums lose their icons, except on entities that show them";
                self.report.list(element, message, &name);
            }
        }
        self.enums.insert(name, values.iter().map(|value| value.string("id")).collect());
        Ok(())
    }

    fn world(&mut self, world: &Element<'_>, name: &str, id: &str) -> Read<()> {
        const LAYOUTS: &[&str] = &["Free", "GridVania", "LinearHorizontal", "LinearVertical"];
        world.ignore(idle::WORLD);
        // In a linear layout, levels have no position but their order.
        let direction = match world.choice("worldLayout", LAYOUTS) {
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
                    // The level's own file repeats all of it.
                    level.ignore_all();
                    SourceFile::open(&file)?.read(|root| self.level(root))?.finish(self.report)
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
                world_id: id.into(),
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
        level.ignore(idle::LEVEL);
        let name = level.string("identifier");
        let mut layers = Vec::from_iter(self.background(level, size)?);
        let elements = level.list("layerInstances")?;
        let elements: Vec<_> = elements.iter().rev().collect();
        for layer in &elements {
            layers.push(self.layer(layer, size)?);
        }
        self.attach_rules(level, &elements, &mut layers)?;
        let default_size =
            UVec2::splat(self.project.length("defaultGridSize")?.unwrap_or(16).max(1));
        let grids = || layers.iter().filter_map(Layer::grid);
        let main_grid = grids().find(|grid| !grid.values.is_empty()).or_else(|| grids().next());
        let cell_size = main_grid.map_or(default_size, |grid| grid.cell_size);
        Ok(Map {
            name,
            id: level.filled("iid").or_else(|| level.filled("uid")).unwrap_or_default().into(),
            size,
            cell_size,
            file: level.path().to_owned(),
            background: level
                .color("__bgColor")?
                .or(level.color("bgColor")?)
                .or(self.project.color("defaultLevelBgColor")?)
                .or(self.project.color("bgColor")?),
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
}

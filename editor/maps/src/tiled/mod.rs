//! Reads Tiled's maps and worlds, in XML or JSON.

mod data;
mod idle;
mod layers;
mod objects;
mod properties;
mod tilesets;
mod types;
mod world;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use levelsmith_runtime::Vec2;
use levelsmith_runtime::glam::BVec2;

use super::format::MapFormat;
use super::limits::Budget;
use super::paths;
use super::source::{Map, Source};
use crate::reading::element::{Element, Read};
use crate::reading::report::Report;
use crate::reading::source_file::SourceFile;
pub(super) use tilesets::{FLIPPED_DIAGONALLY, FLIPPED_X, FLIPPED_Y};

struct Reader<'r> {
    source: Source,
    report: &'r mut Report,
    budget: Budget,
    /// Whether a Tiled project has been found.
    has_project: bool,
    enums: HashMap<String, types::EnumType>,
    /// Indices into the source's tilesets, by file.
    tileset_files: HashMap<PathBuf, u32>,
    /// By the file that refers to them, and how it does. A missing one is `None`.
    templates: HashMap<(PathBuf, String), Option<objects::TemplateFile>>,
    template_files: HashMap<PathBuf, objects::TemplateFile>,
}

/// Tiled's maps and worlds. Its files may have any name, so it takes all that no later format does.
pub struct Tiled;

impl MapFormat for Tiled {
    fn extensions(&self) -> &[&'static str] {
        &[".tmx", ".tmj", ".world", ".json", ".xml"]
    }

    fn part_extensions(&self) -> &[&'static str] {
        &[".tsx", ".tsj", ".tx", ".tj"]
    }

    fn recognises(&self, _file: &Path) -> bool {
        true
    }

    fn read(&self, file: &Path, report: &mut Report) -> Read<Source> {
        Ok(SourceFile::open(file)?.read(|root| read(root, report))?.finish(report))
    }
}

fn read(root: &Element<'_>, report: &mut Report) -> Read<Source> {
    let mut reader = Reader {
        source: Source { name: paths::stem_of(root.path()), ..Source::default() },
        report,
        budget: Budget::default(),
        has_project: false,
        enums: HashMap::new(),
        tileset_files: HashMap::new(),
        templates: HashMap::new(),
        template_files: HashMap::new(),
    };
    reader.read_project_near(root.path());
    if world::is_world(root) {
        reader.world(root)?;
    } else {
        let map = reader.map(root)?;
        reader.source.maps.push(map);
    }
    Ok(reader.source)
}

impl Reader<'_> {
    fn map(&mut self, root: &Element<'_>) -> Read<Map> {
        require_orthogonal_map(root)?;
        let cell_size = root.extent(["tilewidth", "tileheight"])?;
        root.ignore(idle::MAP);
        let order = root.choice("renderorder", &["right-down", "right-up", "left-down", "left-up"]);
        let order = order.unwrap_or_default();
        let [width, height] = [root.whole("width")?, root.whole("height")?];
        for (name, _) in [("width", width), ("height", height)].iter().filter(|it| it.1.is_none()) {
            self.report.list(root, "the map lacks these attributes, and they count as 0", name);
        }
        let context = layers::MapContext {
            gids: self.tilesets(root, cell_size)?,
            cell_size,
            cells: [width.unwrap_or(0), height.unwrap_or(0)].into(),
            reversed: BVec2::new(order.starts_with("left"), order.ends_with("up")),
        };
        let mut layers = Vec::new();
        self.layers(root, &context, &layers::Group::default(), &mut layers)?;
        let class = root.string("class");
        Ok(Map {
            name: paths::stem_of(root.path()),
            size: context.cells.as_vec2() * cell_size.as_vec2(),
            cell_size,
            is_infinite: root.flag("infinite")?.unwrap_or(false),
            file: root.path().to_owned(),
            background: root.color("backgroundcolor")?,
            parallax_origin: root.vector(["parallaxoriginx", "parallaxoriginy"], Vec2::ZERO)?,
            fields: self.resolved_properties(root, &class)?,
            class,
            layers,
            ..Map::default()
        })
    }
}

fn require_orthogonal_map(root: &Element<'_>) -> Read<()> {
    let kind = root.tag().map_or_else(|| root.string("type"), str::to_owned);
    let has_layers = root.tag().is_some() || root.json("layers").is_some();
    match kind.as_str() {
        "map" | "" if has_layers => {}
        "tileset" | "template" => {
            return Err(root.problem(format!("this is a Tiled {kind}: import a map that uses it")));
        }
        _ => return Err(root.problem("this is not a Tiled map or world, nor an LDtk project")),
    }
    match other_orientation(root) {
        None => Ok(()),
        Some(other) => Err(root.problem_at(
            "orientation",
            format!("this map's orientation is {other}, and only orthogonal maps can be imported"),
        )),
    }
}

fn other_orientation(map: &Element<'_>) -> Option<String> {
    map.filled("orientation").filter(|name| name != "orthogonal").map(Into::into)
}

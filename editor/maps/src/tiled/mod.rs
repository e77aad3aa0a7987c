//! Reads Tiled's maps and worlds, in XML or JSON.

mod data;
mod grids;
mod idle;
mod layers;
mod objects;
mod properties;
mod tilesets;
mod transitions;
mod types;
mod world;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use levelsmith_model::paths::has_extension;
use levelsmith_runtime::Vec2;
use levelsmith_runtime::glam::BVec2;

use super::format::MapFormat;
use super::limits::Budget;
use super::paths;
use super::source::{Map, Source};
use crate::reading::element::{Element, Read};
use crate::reading::report::Report;
use crate::reading::source_file::SourceFile;
pub(super) use grids::{Projection, rounded_box};
pub(super) use tilesets::{FLIPPED_DIAGONALLY, FLIPPED_X, FLIPPED_Y, TURNED_TWICE};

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

    fn is_level(&self, file: &Path) -> bool {
        let is_level = |root: &Element<'_>| {
            Ok(world::is_world(root) || is_map(root) && !is_automapping(root)?)
        };
        let found = SourceFile::open(file).and_then(|file| file.read(is_level));
        // A broken map is one all the same, and reading it tells what is wrong.
        let is_surely_a_map = [".tmx", ".tmj", ".world"].iter().any(|it| has_extension(file, it));
        found.map_or(is_surely_a_map, |reading| reading.finish(&mut Report::default()))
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
        require_map(root)?;
        let (grid, cell_size) = grids::read(root)?;
        root.ignore(idle::MAP);
        let order = root.choice("renderorder", &["right-down", "right-up", "left-down", "left-up"]);
        let order = order.unwrap_or_default();
        let [width, height] = [root.whole("width")?, root.whole("height")?];
        for (name, _) in [("width", width), ("height", height)].iter().filter(|it| it.1.is_none()) {
            self.report.list(root, "the map lacks these attributes, and they count as 0", name);
        }
        let context = layers::MapContext {
            gids: self.tilesets(root, cell_size)?,
            grid,
            cell_size,
            cells: [width.unwrap_or(0), height.unwrap_or(0)].into(),
            reversed: BVec2::new(order.starts_with("left"), order.ends_with("up")),
        };
        let mut map = Map::default();
        self.layers(root, &context, &layers::Inherited::default(), &mut map)?;
        let class = root.string("class");
        Ok(Map {
            name: paths::stem_of(root.path()),
            size: context.size(),
            grid,
            cell_size,
            is_infinite: root.flag("infinite")?.unwrap_or(false),
            file: root.path().to_owned(),
            background: root.color("backgroundcolor")?,
            parallax_origin: root.vector(["parallaxoriginx", "parallaxoriginy"], Vec2::ZERO)?,
            fields: self.resolved_properties(root, &class)?,
            class,
            ..map
        })
    }
}

fn kind_of(root: &Element<'_>) -> String {
    root.tag().map_or_else(|| root.string("type"), str::to_owned)
}

fn is_map(root: &Element<'_>) -> bool {
    let has_layers = root.tag().is_some() || root.json("layers").is_some();
    let kind = kind_of(root);
    has_layers && (kind == "map" || kind.is_empty() && root.has("tilewidth"))
}

fn require_map(root: &Element<'_>) -> Read<()> {
    match kind_of(root).as_str() {
        _ if is_map(root) => Ok(()),
        "" if root.json("layers").is_some() => Ok(()),
        kind @ ("tileset" | "template") => {
            Err(root.problem(format!("this is a Tiled {kind}: import a map that uses it")))
        }
        _ => Err(root.problem("this is not a Tiled map or world, nor an LDtk project")),
    }
}

/// Whether it holds Tiled's rules for automapping, which its layers' names tell.
fn is_automapping(map: &Element<'_>) -> Read<bool> {
    let mut names = Vec::new();
    let mut groups =
        vec![map.list("layers")?.into_iter().chain(map.elements()).collect::<Vec<_>>()];
    while let Some(layers) = groups.pop() {
        for layer in layers.iter().filter(|it| it.tag() != Some("tileset")) {
            names.push(layer.string("name").to_lowercase());
            if kind_of(layer) == "group" {
                groups.push(layer.list("layers")?.into_iter().chain(layer.elements()).collect());
            }
        }
    }
    let has = |start: &str| names.iter().any(|name| name.starts_with(start) && name.contains('_'));
    // Before Tiled 0.8 they had other names.
    Ok(has("input") && has("output") || names.iter().any(|it| it == "ruleregions"))
}

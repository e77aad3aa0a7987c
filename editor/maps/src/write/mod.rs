//! Writes a source as a project.

mod actors;
mod animations;
mod entity;
mod layers;
mod losses;
mod objects;
mod scene;
mod schema;
mod shapes;
mod spot;
mod tilesets;

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::sync::Arc;

use entity::Entity;
use indexmap::IndexMap;
use levelsmith_runtime::basics::{Sprite, Transform};
use levelsmith_runtime::glam::UVec2;
use levelsmith_runtime::project::{PROJECT_FILE, Project};
use levelsmith_runtime::scene::{Edit, FORMAT_VERSION, Level, Scene};
use levelsmith_runtime::schema::{AssetKind, EntityId, Field, Registry, SchemaFile, Value};
use levelsmith_runtime::{Problem, Problems, Vec2};
use schema::Schema;

use super::fields::CustomField;
use super::images::encode;
use super::mapping::{Mapping, Role, value_name};
use super::names::{Unique, slug};
use super::origins::Origins;
use super::source::{Picture, Source, TileId};
use super::staging::Staging;
use crate::reading::element::file_error;
use crate::reading::report::Report;

/// The file in an imported project that lists what did not carry over.
pub const REPORT_FILE: &str = "import-report.txt";

/// What the scenes of an import share.
struct ProjectWriter<'a> {
    source: &'a Source,
    file: &'a Path,
    mapping: &'a Mapping,
    /// Whether the project has the game whose prefabs players and enemies are made of.
    has_actors: bool,
    /// The project as far as it is written.
    project: Arc<Project>,
    schema: Schema,
    /// The names of the source's tilesets.
    tilesets: Vec<String>,
    /// The tileset of each IntGrid layer, by the layer's name.
    value_tilesets: HashMap<String, String>,
    animations: HashMap<TileId, animations::Strip>,
    /// One for each of the source's templates.
    prefabs: Vec<Prefab>,
}

struct Prefab {
    name: String,
    root: Entity,
    role: Role,
    /// How large an actor it is.
    scale: f32,
}

/// What a project is made of.
pub struct Job<'a> {
    pub file: &'a Path,
    pub source: &'a Source,
    pub mapping: &'a Mapping,
    /// What was offered in place of `mapping`.
    pub guess: Mapping,
    pub report: Report,
}

pub fn project(
    job: Job<'_>,
    staging: &mut Staging,
    registry: &Arc<Registry>,
) -> Result<Vec<Problem>, Problems> {
    let Job { file, source, mapping: chosen, guess, mut report } = job;
    // A project that is there already keeps the games that it has turned on or off.
    let gameplay = staging.settings_there()?.and_then(|settings| settings.gameplay);
    staging.try_out(PROJECT_FILE, settings_text(source, "", gameplay.as_deref()))?;
    let games_on = Project::new(Some(staging.root()), registry.clone()).registry().clone();
    let has_actors = games_on.has_plugin(actors::GAME);
    let mut mapping = chosen.clone();
    if !has_actors {
        for class in
            std::mem::take(&mut mapping.players).union(&std::mem::take(&mut mapping.enemies))
        {
            let message =
                "the project has the built-in game off, so these classes stay plain objects";
            report.list_in(file, message, class);
        }
    }
    let schema = Schema::of(source, &games_on);
    let schema_file = schema.file();
    let cannot_describe =
        |error| file_error(file, format!("this cannot be written as RON: {error}"));
    if !schema_file.components.is_empty() {
        staging.add(format!("imported{}", SchemaFile::EXTENSION), schema_file.to_string())?;
        staging.add(Origins::FILE, schema.origins().to_ron().map_err(cannot_describe)?)?;
    }
    schema.report(file, &mut report);
    let mut writer = ProjectWriter {
        source,
        file,
        mapping: &mapping,
        has_actors,
        project: Arc::new(Project::new(Some(staging.root()), registry.clone())),
        schema,
        tilesets: Vec::new(),
        value_tilesets: HashMap::new(),
        animations: HashMap::new(),
        prefabs: Vec::new(),
    };
    writer.write_art(staging)?;
    writer.write_prefabs(staging, &mut report)?;
    writer.report_tiles(&mut report);
    let mut start = None;
    for map in &source.maps {
        let written = scene::write(&writer, map, &mut report)?;
        staging.add(path_of(AssetKind::Scene, &map.scene), written.text)?;
        start = start.or(written.names_player.then_some(map));
    }
    let warnings = report.warnings();
    staging.add(Mapping::FILE, chosen.clone().offered(guess).to_ron().map_err(cannot_describe)?)?;
    staging.add(REPORT_FILE, report_text(source, file, &warnings))?;
    let start = start.or(source.maps.first()).map_or("", |map| &map.scene);
    staging.add(PROJECT_FILE, settings_text(source, start, gameplay.as_deref()))?;
    Ok(warnings)
}

fn settings_text(source: &Source, start: &str, gameplay: Option<&[String]>) -> String {
    let [name, start] = [&source.name, start].map(|text| Value::Text(text.into()));
    let mut text = format!(
        "Project(\n    version: {FORMAT_VERSION},\n    name: {name},\n    start_scene: {start},\n"
    );
    if let Some(games) = gameplay {
        text += &format!("    gameplay: {},\n", games.to_vec().to_value());
    }
    text + ")\n"
}

fn path_of(kind: AssetKind, name: &str) -> String {
    format!("{}/{name}{}", kind.folder(), kind.extension())
}

/// Files are named without their folders, which mean nothing to others who get the project.
fn report_text(source: &Source, file: &Path, warnings: &[Problem]) -> String {
    let name = |file: &Path| file.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let line = |warning: &Problem| {
        format!("- {}:{}: {}\n", name(&warning.file), warning.line, warning.message)
    };
    let heading = if warnings.is_empty() {
        "Everything carried over."
    } else {
        "What changed or did not carry over:"
    };
    let lines: String = warnings.iter().map(line).collect();
    format!("Imported {} from {}.\n\n{heading}\n{lines}", source.counts(), name(file))
}

impl ProjectWriter<'_> {
    /// The cells that prefabs and tilesets, which all levels share, are made for.
    fn cell_size(&self) -> UVec2 {
        self.source.maps.first().map_or(UVec2::splat(16), |map| map.cell_size)
    }

    fn write_art(&mut self, staging: &mut Staging) -> Result<(), Problems> {
        let Self { source, file, mapping, .. } = *self;
        let mut add_texture = |name: &str, png: Result<Vec<u8>, String>| {
            let png =
                png.map_err(|cause| file_error(file, format!("the image `{name}` {cause}")))?;
            staging.add(path_of(AssetKind::Texture, name), png)
        };
        source.images.iter().try_for_each(|image| add_texture(&image.name, image.to_png()))?;
        let mut textures = source.images.names();
        let mut names = Unique::beside(AssetKind::Tileset);
        let mut tilesets = Vec::new();
        for tileset in &source.tilesets {
            self.tilesets.push(names.claim(&slug(&tileset.name, "tiles")));
            tilesets.extend(self.tilesets.last().cloned().zip(Some(tilesets::art(
                tileset,
                self.cell_size(),
                &source.images,
                mapping,
            ))));
        }
        let mut legends = IndexMap::<_, BTreeMap<_, _>>::new();
        for (layer, grid) in source.layers().filter_map(|layer| Some((layer, layer.grid()?))) {
            for entry in &grid.legend {
                let is_solid = mapping.solid_values.contains(&value_name(layer, entry));
                legends
                    .entry(&layer.name)
                    .or_default()
                    .insert(entry.value, (entry.color, is_solid));
            }
        }
        for (layer, legend) in legends {
            let wish = slug(&format!("{layer} values"), "values");
            let name = names.claim(&wish);
            let texture = textures.claim(&wish);
            let (tileset, image) = tilesets::of_values(&legend, &texture)
                .map_err(|cause| file_error(file, format!("the layer `{layer}` {cause}")))?;
            add_texture(&texture, encode(&image))?;
            self.value_tilesets.insert(layer.clone(), name.clone());
            tilesets.push((name, tileset));
        }
        let objects =
            source.objects().chain(source.templates.iter().map(|template| &template.object));
        for tile in objects.filter_map(|object| object.look?.tile) {
            let is_new = !self.animations.contains_key(&tile);
            if let Some((strip, image)) = is_new.then(|| self.strip(tile, &mut textures)).flatten()
            {
                add_texture(&strip.texture, encode(&image))?;
                self.animations.insert(tile, strip);
            }
        }
        tilesets.iter().try_for_each(|(name, tileset)| {
            staging.add(path_of(AssetKind::Tileset, name), tileset.to_ron())
        })
    }

    fn write_prefabs(
        &mut self,
        staging: &mut Staging,
        report: &mut Report,
    ) -> Result<(), Problems> {
        let mut names = Unique::beside(AssetKind::Prefab);
        let cell_size = self.cell_size().as_vec2();
        for template in &self.source.templates {
            let role = match self.role(&template.object) {
                Role::Plain => self.mapping.role(&template.name),
                role => role,
            };
            let (root, colliders) = self.object(&template.object, role, Vec2::ZERO, cell_size);
            if !colliders.is_empty() {
                let message = "these prefabs lack their several collision shapes, which only the imported instances have";
                report.list_in(self.file, message, &template.name);
            }
            let name = names.claim(&slug(&template.name, "template"));
            let id = EntityId::new(&name);
            let mut edits = Vec::from_iter(root.clone().edits(&id));
            let scale = actors::scale(&template.object, cell_size);
            if role == Role::Player {
                let gun = EntityId::new(if name == "gun" { "handgun" } else { "gun" });
                edits.extend(actors::gun(&id, scale).edits(&gun));
            }
            let level = self.level(&template.name, &edits)?;
            staging.add(
                path_of(AssetKind::Prefab, &name),
                level.scene.text().replacen("Scene", "Prefab", 1),
            )?;
            self.prefabs.push(Prefab { name, root, role, scale });
        }
        Ok(())
    }

    fn level(&self, name: &str, edits: &[Edit]) -> Result<Level, Problems> {
        self.edited(&Level::new(self.file, Scene::new(name), self.project.clone()), edits)
    }

    fn edited(&self, level: &Level, edits: &[Edit]) -> Result<Level, Problems> {
        let name = level.scene.name();
        level
            .edited(edits)
            .map_err(|error| file_error(self.file, format!("`{name}` cannot be written: {error}")))
    }

    fn add_custom_fields(
        &self,
        entity: &mut Entity,
        class: &str,
        fields: &[CustomField],
        placement: Transform,
    ) {
        if let Some((component, fields)) = self.schema.component(class, fields, placement) {
            entity.add_fields(component, fields);
        }
    }

    fn sprite(&self, picture: Picture, size: Vec2) -> Sprite {
        let mut sprite = Sprite::texture(&self.source.images[picture.image].name);
        sprite.region = self.source.images.part(picture);
        sprite.render_size = Some(super::source::tidy(size)).filter(|size| *size != picture.size());
        sprite
    }
}

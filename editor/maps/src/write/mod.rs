//! Makes the assets of one source, under the names that they would have in a project of their own.

mod actors;
mod animations;
mod entity;
mod layers;
mod losses;
mod objects;
mod places;
mod scene;
mod schema;
mod shapes;
mod spot;
mod tilesets;
mod uniting;

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use actors::Cast;
use entity::Entity;
use levelsmith_runtime::basics::{Sprite, Transform};
use levelsmith_runtime::files::Memory;
use levelsmith_runtime::glam::UVec2;
use levelsmith_runtime::project::Project;
use levelsmith_runtime::scene::{Edit, Level, Scene};
use levelsmith_runtime::schema::{AssetId, AssetKind, EntityId, Registry};
use levelsmith_runtime::{Problems, Vec2};
pub use places::{Floor, floors, is_placing};
pub use schema::{Schema, TILE_CLASS};
pub use uniting::United;

use super::fields::CustomField;
use super::images::encode;
use super::mapping::{Mapping, Role};
use super::names::{Unique, slug};
use super::source::{Picture, Source, TileId};
use crate::reading::element::file_error;
use crate::reading::report::Report;

/// What the scenes of an import share.
struct ProjectWriter<'a> {
    source: &'a Source,
    file: &'a Path,
    mapping: &'a Mapping,
    /// With none, the project lacks the game whose prefabs players and enemies are made of.
    cast: Option<Cast>,
    /// The project as far as it is written.
    project: Arc<Project>,
    files: Memory,
    pack: Pack,
    schema: &'a Schema,
    /// How far each floor of the source is moved in the world.
    shifts: &'a HashMap<Floor, Vec2>,
    /// The names of the source's tilesets.
    tilesets: Vec<String>,
    /// The tilesets of the layers that have values or rules.
    layer_tilesets: HashMap<tilesets::LayerKey, String>,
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

/// What a source is made into assets with.
pub struct Job<'a> {
    pub file: &'a Path,
    pub source: &'a Source,
    pub mapping: &'a Mapping,
    pub schema: &'a Schema,
    /// The project's files that say which components there are.
    pub setting: &'a Memory,
    pub shifts: &'a HashMap<Floor, Vec2>,
}

pub struct Packed {
    pub asset: AssetId,
    pub bytes: Arc<[u8]>,
    /// Whether it stands in for an image that is missing.
    pub is_placeholder: bool,
}

#[derive(Default)]
pub struct Pack {
    /// Each comes after those that it uses. The scenes are last, in the order of their maps.
    pub assets: Vec<Packed>,
    /// The first scene that has a player of the source's own.
    pub start: Option<String>,
}

pub fn pack(job: Job<'_>, registry: &Arc<Registry>, report: &mut Report) -> Result<Pack, Problems> {
    let Job { file, source, mapping, schema, setting, shifts } = job;
    let project = Arc::new(Project::of(Arc::new(setting.clone()), registry.clone()));
    let cast = Cast::of(project.registry(), mapping);
    let mut mapping = mapping.clone();
    if mapping.side_view && cast == Some(Cast::TopDown) {
        report.note_in(
            file,
            "the project has the side view off, so its players walk as seen from above",
        );
    }
    if cast.is_none() {
        for class in
            std::mem::take(&mut mapping.players).union(&std::mem::take(&mut mapping.enemies))
        {
            let message =
                "the project has the built-in game off, so these classes stay plain objects";
            report.list_in(file, message, class);
        }
    }
    let mut writer = ProjectWriter {
        source,
        file,
        mapping: &mapping,
        cast,
        project,
        files: setting.clone(),
        pack: Pack::default(),
        schema,
        shifts,
        tilesets: Vec::new(),
        layer_tilesets: HashMap::new(),
        animations: HashMap::new(),
        prefabs: Vec::new(),
    };
    writer.write_art()?;
    writer.write_prefabs(report)?;
    writer.report_tiles(report);
    for map in &source.maps {
        let written = scene::write(&writer, map, report)?;
        writer.add(AssetKind::Scene, &map.scene, written.text.into_bytes());
        writer.pack.start =
            writer.pack.start.take().or(written.names_player.then(|| map.scene.clone()));
    }
    Ok(writer.pack)
}

impl ProjectWriter<'_> {
    /// The cells that prefabs and tilesets, which all levels share, are made for.
    fn cell_size(&self) -> UVec2 {
        self.source.maps.first().map_or(UVec2::splat(16), |map| map.cell_size)
    }

    fn add(&mut self, kind: AssetKind, name: &str, bytes: impl Into<Arc<[u8]>>) -> &mut Packed {
        let bytes = bytes.into();
        self.files.insert(format!("{}/{name}{}", kind.folder(), kind.extension()), bytes.clone());
        let place = self.pack.assets.len();
        self.pack.assets.push(Packed {
            asset: AssetId::new(kind, name),
            bytes,
            is_placeholder: false,
        });
        &mut self.pack.assets[place]
    }

    /// Lets what is written next use what has been so far.
    fn catch_up(&mut self) {
        self.project =
            Arc::new(Project::of(Arc::new(self.files.clone()), self.project.registry().clone()));
    }

    fn write_art(&mut self) -> Result<(), Problems> {
        let Self { source, file, .. } = *self;
        let refuse = |name: &str, cause| file_error(file, format!("the image `{name}` {cause}"));
        for image in source.images.iter() {
            let png = image.to_png().map_err(|cause| refuse(&image.name, cause))?;
            self.add(AssetKind::Texture, &image.name, png).is_placeholder = image.is_placeholder();
        }
        self.catch_up();
        let mut textures = source.images.names();
        let objects =
            source.objects().chain(source.templates.iter().map(|template| &template.object));
        for tile in objects.filter_map(|object| object.look?.tile) {
            let is_new = !self.animations.contains_key(&tile);
            if let Some((strip, image)) = is_new.then(|| self.strip(tile, &mut textures)).flatten()
            {
                let png = encode(&image).map_err(|cause| refuse(&strip.texture, cause))?;
                self.add(AssetKind::Texture, &strip.texture, png);
                self.animations.insert(tile, strip);
            }
        }
        self.write_tilesets()?;
        self.catch_up();
        Ok(())
    }

    fn write_prefabs(&mut self, report: &mut Report) -> Result<(), Problems> {
        let mut names = Unique::beside(AssetKind::Prefab);
        let cell_size = self.source.maps.first().map_or(Vec2::splat(16.0), |map| map.passage());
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
            self.add(
                AssetKind::Prefab,
                &name,
                level.scene.text().replacen("Scene", "Prefab", 1).into_bytes(),
            );
            self.prefabs.push(Prefab { name, root, role, scale });
        }
        self.catch_up();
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

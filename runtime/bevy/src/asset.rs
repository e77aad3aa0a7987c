//! A scene or a prefab as a Bevy asset.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy_asset::io::{AssetReaderError, Reader};
use bevy_asset::{Asset, AssetLoader, AssetPath, LoadContext, ReadAssetBytesError};
use bevy_reflect::TypePath;
use levelsmith_runtime::files::{Download, Files, decode_text};
use levelsmith_runtime::project::{PROJECT_FILE, Project};
use levelsmith_runtime::scene::{Level, Scene};
use levelsmith_runtime::schema::{Registry, SchemaFile, StructInfo};
use levelsmith_runtime::sim::Game;
use levelsmith_runtime::{Problem, Problems};

use crate::reflect::Types;

/// A scene or a prefab, with all that it needs of its project.
///
/// One with errors loads too, and spawns nothing. Bevy then goes on watching the files that it read.
#[derive(Asset, TypePath)]
pub struct LevelAsset {
    pub(crate) posed: Option<Arc<Game>>,
    problems: Vec<Problem>,
}

impl LevelAsset {
    /// Its errors and warnings. They are logged too.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// The level as Levelsmith's runtime has it, unless it has errors: ask it for tiles and their data.
    pub fn world(&self) -> Option<&levelsmith_runtime::sim::World> {
        self.posed.as_deref().map(Game::world)
    }
}

#[derive(TypePath)]
pub(crate) struct Loader {
    pub types: Types,
    /// Where the assets are on disk.
    pub folder: PathBuf,
}

impl AssetLoader for Loader {
    type Asset = LevelAsset;
    type Settings = ();
    type Error = std::io::Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<LevelAsset, Self::Error> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let (posed, problems) = match self.pose(bytes, context).await {
            Ok((game, warnings)) => (Some(Arc::new(game)), warnings),
            Err(problems) => (None, problems.to_vec()),
        };
        for problem in &problems {
            log::log!(
                if problem.is_error() { log::Level::Error } else { log::Level::Warn },
                "{problem}"
            );
        }
        Ok(LevelAsset { posed, problems })
    }

    fn extensions(&self) -> &[&str] {
        &["scene.ron", "prefab.ron"]
    }
}

type Posed = Result<(Game, Vec<Problem>), Problems>;

impl Loader {
    async fn pose(&self, bytes: Vec<u8>, context: &mut LoadContext<'_>) -> Posed {
        let path = context.path().path().to_owned();
        let file = self.folder.join(&path);
        let scene = Scene::parse(decode_text(bytes, &file)?, &file)?;
        let root = project_root(&path, context).await?;
        let mut download = Download::new(self.folder.join(&root).components().collect::<PathBuf>());
        // The types themselves count, and not what an earlier build has said of them.
        download.give(SchemaFile::GAME.as_ref(), None);
        loop {
            let needed = match download.attempt(|files| self.attempt(&file, &scene, files)) {
                Ok(outcome) => return outcome,
                Err(needed) => needed,
            };
            for path in needed {
                download.give(&path, fetch(&root.join(&path), context).await?);
            }
        }
    }

    fn attempt(&self, file: &Path, scene: &Scene, files: Arc<dyn Files>) -> Posed {
        let project = Project::of(files, Registry::basics());
        let described = project.catalog().components().filter(|it| it.is_described());
        let mut all: Vec<_> = described.map(|it| StructInfo::clone(it.schema())).collect();
        all.retain(|it| self.types.named(&it.name).is_none());
        all.extend(self.types.schema().components);
        let level = Level::new(file, scene.clone(), Arc::new(project));
        let (game, problems) = Game::checked(level.describing(SchemaFile::new(all)));
        #[cfg(feature = "draw")]
        crate::draw::decode_textures(game.world());
        Problems::refuse_errors(problems).map(|warnings| (game, warnings))
    }
}

/// The nearest folder above `path` with a project file, else its own.
async fn project_root(path: &Path, context: &mut LoadContext<'_>) -> Result<PathBuf, Problem> {
    for folder in path.ancestors().skip(1) {
        if fetch(&folder.join(PROJECT_FILE), context).await?.is_some() {
            return Ok(folder.to_owned());
        }
    }
    Ok(path.parent().unwrap_or(path).to_owned())
}

async fn fetch(path: &Path, context: &mut LoadContext<'_>) -> Result<Option<Vec<u8>>, Problem> {
    let source = context.path().source().clone_owned();
    match context.read_asset_bytes(AssetPath::from_path(path).with_source(source)).await {
        Ok(bytes) => Ok(Some(bytes)),
        Err(ReadAssetBytesError::AssetReaderError(AssetReaderError::NotFound(_))) => Ok(None),
        Err(error) => Err(Problem::in_file(path, format!("cannot read this file: {error}"))),
    }
}

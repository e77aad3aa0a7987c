//! What must hold for the import of any files at all. The fuzz targets in tests/fuzz call this too.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use image::{Rgba, RgbaImage};
use levelsmith_maps::{Existing, Import, Ldtk, MapFormats, Tiled};
use levelsmith_model::writing::Copies;
use levelsmith_runtime::project::Project;
use levelsmith_runtime::schema::{AssetKind, Registry};

static REGISTRY: LazyLock<Arc<Registry>> = LazyLock::new(|| Registry::standard().into());

/// An import is refused with a cause, or gives a project with no errors.
///
/// Form feeds part the files in `bundle`. The first is the map, and is called `name`. Each of the
/// others starts with a line that names it. `sheet.png` lies beside them.
pub fn import(name: &str, bundle: &str) -> Result<(), String> {
    if may_name_an_outside_file(bundle) {
        return Err("it may name a file outside its folder".into());
    }
    let sandbox = tempfile::tempdir().expect("there is a folder for temporary files");
    // A lost file is looked for in the two folders above the map's.
    let map = unpack(name, bundle, &sandbox.path().join("game/art/maps"));
    let out = sandbox.path().join("out");
    let existing = Existing { may_replace: false, copies: Copies::new(sandbox.path()) };
    let mut formats = MapFormats::default();
    formats.add(Tiled);
    formats.add(Ldtk);
    let written = Import::read(&[map], &formats)
        .and_then(|import| import.write(&import.guess(), &out, existing, &REGISTRY));
    if let Err(problems) = written {
        assert!(!problems.first().message.is_empty() && !out.exists());
        return Err(problems.first().message.clone());
    }
    assert_has_no_errors(&out);
    Ok(())
}

/// A fuzzer makes paths up, and is to read only its own files.
fn may_name_an_outside_file(bundle: &str) -> bool {
    let is_rooted = |text: &str| text.starts_with(['/', '\\']) && !text.starts_with("/>");
    bundle.contains("..") || bundle.contains("file:") || bundle.split(['"', '\'']).any(is_rooted)
}

fn unpack(name: &str, bundle: &str, folder: &Path) -> PathBuf {
    let is_plain = |name: &str| {
        let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "._-".contains(letter);
        (2..100).contains(&name.len()) && name.chars().all(is_allowed)
    };
    let mut parts = bundle.split('\x0c');
    let map = (name, parts.next().unwrap_or_default());
    let others = parts.filter_map(|part| part.split_once('\n')).filter(|(name, _)| is_plain(name));
    fs::create_dir_all(folder).expect("the sandbox can be written");
    let sheet = RgbaImage::from_pixel(64, 48, Rgba([200, 100, 50, 255]));
    sheet.save(folder.join("sheet.png")).expect("the sandbox can be written");
    for (name, text) in others.chain([map]) {
        fs::write(folder.join(name), text).expect("the sandbox can be written");
    }
    folder.join(name)
}

fn assert_has_no_errors(root: &Path) {
    let project = Arc::new(Project::new(Some(root.to_owned()), REGISTRY.clone()));
    for kind in [AssetKind::Scene, AssetKind::Prefab] {
        for name in project.names(kind).iter().filter(|name| project.file(kind, name).is_some()) {
            let problems = project
                .level(kind, name)
                .map_or_else(|errors| errors.to_vec(), |level| level.check());
            if let Some(error) = problems.iter().find(|problem| problem.is_error()) {
                panic!("the imported project has an error: {error:#}");
            }
        }
    }
}

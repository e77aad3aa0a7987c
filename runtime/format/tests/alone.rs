//! The format crate with no runtime beside it.

use std::path::Path;
use std::sync::Arc;

use levelsmith_format::edit::Edit;
use levelsmith_format::files::{Files, Folder, Memory};
use levelsmith_format::level::Level;
use levelsmith_format::project::{EXPORT_MANIFEST, PROJECT_FILE, Project};
use levelsmith_format::schema::{Catalog, Component, Field};
use levelsmith_format::value::{AssetKind, Value};

#[derive(Component, Clone, Debug, Default, PartialEq)]
struct Spring {
    #[schema(min = 0)]
    strength: f32,
    way: Way,
}

#[derive(Field, Clone, Debug, Default, PartialEq)]
enum Way {
    #[default]
    Up,
    Left,
}

fn level(entities: &str) -> Level {
    let files = Memory::from_iter([
        ("scenes/cave.scene.ron", format!("Scene(entities: {{\n{entities}\n}})").as_str()),
        (
            "prefabs/pad.prefab.ron",
            r#"Prefab(entities: {"pad": (components: {"Spring": (way: Left)})})"#,
        ),
        (
            "loot.schema.ron",
            r#"Schema(components: {"Loot": (fields: {"gold": (kind: Int, default: 5)})})"#,
        ),
    ]);
    let mut catalog = Catalog::default();
    catalog.add::<Spring>();
    let project = Arc::new(Project::of(Arc::new(files), catalog));
    Level::named(&project, AssetKind::Scene, "cave").expect("it is a scene")
}

#[test]
fn a_level_in_memory_gives_derived_and_described_components() {
    let level = level(r#""a": (prefab: "pad", components: {"Spring": (strength: 2), "Loot": ()})"#);
    assert_eq!(level.check(), []);
    let spring = level.catalog().find("Spring").unwrap().id();
    let entity = level.blueprint("a").unwrap();
    assert_eq!(
        Spring::from_given(entity.component(spring).unwrap()),
        Spring { strength: 2.0, way: Way::Left }
    );
    assert_eq!(level.value(&"a.Loot.gold".parse().unwrap()), Some(Value::Int(5)));

    let edited =
        level.edited([&Edit::Set("a.Spring.strength".parse().unwrap(), "3".into())]).unwrap();
    assert_eq!(edited.scene.text(), level.scene.text().replace("strength: 2", "strength: 3"));
}

#[test]
fn problems_name_the_file_in_memory() {
    let problems =
        level("\"a\": (prefab: \"pat\"),\n\"b\": (components: {\"Spring\": (strength: -1)})")
            .check();
    let places: Vec<_> = problems.iter().map(|it| (it.file.as_path(), it.line)).collect();
    let file = Path::new("scenes/cave.scene.ron");
    assert_eq!(places, [(file, 2), (file, 3)]);
    assert!(problems[0].message.ends_with("did you mean `pad`?"), "{}", problems[0]);
    assert!(problems[1].message.contains("at least 0"), "{}", problems[1]);
}

#[test]
fn a_folder_and_memory_have_the_same_assets() {
    let manifest = format!("build/{EXPORT_MANIFEST}");
    let lone = [
        "top.png",
        "textures/hero.png",
        "textures/hero/run.png",
        "textures/.hidden.png",
        "textures-old/rock.png",
        "target/built.png",
        "build/exported.png",
        &manifest,
    ];
    let with_project_file = [&lone[..], &[PROJECT_FILE]].concat();
    for (paths, expected) in [
        (&lone[..], &["hero", "hero/run", "top"][..]),
        (&with_project_file, &["hero", "hero/run", "textures-old/rock", "top"]),
    ] {
        let folder = tempfile::tempdir().unwrap();
        for path in paths {
            let file = folder.path().join(path);
            std::fs::create_dir_all(file.parent().unwrap()).unwrap();
            std::fs::write(file, path).unwrap();
        }
        let memory: Memory = paths.iter().map(|path| (path, path)).collect();
        let both: [Arc<dyn Files>; 2] = [Arc::new(Folder::new(folder.path())), Arc::new(memory)];
        for files in both {
            let project = Project::of(files, Catalog::default());
            assert_eq!(project.names(AssetKind::Texture), expected);
            let bytes = |name| project.bytes(AssetKind::Texture, name);
            assert_eq!(*bytes("hero/run").unwrap(), *b"textures/hero/run.png");
            assert_eq!(*bytes("./top").unwrap(), *b"top.png");
            assert_eq!(bytes("../top"), None);
        }
    }
}

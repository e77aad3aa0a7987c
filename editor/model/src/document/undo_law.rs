//! Undoing any sequence of edits passes through the same bytes, and so does redoing it.

use std::sync::Arc;

use fastrand::Rng;
use levelsmith_runtime::project::Project;
use levelsmith_runtime::scene::{Edit, EntityText, FieldPath, Level, Scene};
use levelsmith_runtime::schema::{EntityId, Fields, Registry};

use super::{Document, Transaction};

const SCENE: &str = "\u{feff}Scene(entities: {\r\n\t// First.\r\n\t\"a\": (prefab: \"knight\"),\r\n\
    \t\"b\": (components: {\"Parent\": (parent: \"a\"), \"Mana\": (max: 1)}) // last\r\n})";

fn random_edit(random: &mut Rng) -> Edit {
    let mut id = || EntityId::new(random.char('a'..='d').to_string());
    let (id, other) = (id(), id());
    let path = FieldPath::new(&id, "Mana").join("max");
    match random.u8(..7) {
        0 => {
            let body = EntityText::new(None, [("Mana", Fields::default())]);
            Edit::Add { id, body, before: Some(other) }
        }
        1 => Edit::Remove(id),
        2 => Edit::Rename { from: id, to: other },
        3 => Edit::Reset(path),
        4 => Edit::RemoveComponent(path),
        _ => Edit::Set(path, random.u8(..3).to_string()),
    }
}

#[test]
fn undo_and_redo_give_back_the_same_bytes() {
    let project = Arc::new(Project::new(None, Registry::standard()));
    let scene = Scene::parse(SCENE.to_owned(), "a".as_ref()).expect("a scene");
    let text = |document: &Document| document.level().scene.text();
    for seed in 0..100 {
        let mut random = Rng::with_seed(seed);
        let mut document = Document::new(Level::new("a", scene.clone(), project.clone()));
        let mut versions = vec![SCENE.to_owned()];
        for _ in 0..20 {
            for _ in 0..random.u8(1..4) {
                _ = document.apply(&Transaction::new("Edit", [random_edit(&mut random)]));
            }
            if random.u8(..5) == 0 {
                document.cancel_gesture();
                assert_eq!(Some(&text(&document)), versions.last(), "seed {seed}");
            }
            document.end_gesture();
            versions.push(text(&document));
        }
        versions.dedup();
        for expected in versions.iter().rev().skip(1) {
            document.undo().expect("no file is moved");
            assert_eq!(text(&document), *expected, "seed {seed}");
        }
        for expected in &versions[1..] {
            document.redo().expect("no file is moved");
            assert_eq!(text(&document), *expected, "seed {seed}");
        }
    }
}

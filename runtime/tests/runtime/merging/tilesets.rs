//! Cells keep their pictures, whatever becomes of their layer's list of tilesets.

use levelsmith_runtime::scene::{Merge, Side};
use levelsmith_runtime::syntax::Tree;

use super::{merge_entities, places};

const LAYER: &str = r#""g": (components: {"TileLayer": (FIELDS)}),"#;
const OVERRIDE: &str = r#""g": (prefab: "room", components: {"TileLayer": (FIELDS)}),"#;
const PART: &str =
    r#""g": (prefab: "room", parts: {"floor": (components: {"TileLayer": (FIELDS)})}),"#;

/// Each version is its tilesets' letters, a slash, and its one row. An empty half is left out.
fn merged(entity: &str, versions: [&str; 3]) -> Merge {
    let text = |version: &str| {
        let (names, row) = version.split_once('/').unwrap();
        let names: Vec<_> = names.chars().map(String::from).collect();
        let list = (!names.is_empty()).then(|| format!("tilesets: {names:?}"));
        let cells = (!row.is_empty()).then(|| format!("cells: {{\"0,0\": [{row:?}]}}"));
        entity.replace("FIELDS", &list.into_iter().chain(cells).collect::<Vec<_>>().join(", "))
    };
    merge_entities(versions.map(text).each_ref().map(String::as_str))
}

/// The row, with each tile's tileset by its letter.
fn pictures(merge: &Merge, side: Side) -> String {
    let text = merge.resolved(&[side; 4]).text();
    let tree = Tree::parse(&text).unwrap();
    let layer = tree.root().innermost(text.find("\"TileLayer\": (").unwrap() + 13);
    let names: Vec<_> =
        layer.get("tilesets").unwrap().items().map(|it| it.string().unwrap()).collect();
    let row = layer.get("cells").unwrap().get("0,0").unwrap().items().next().unwrap();
    let tile = |tile: &str| match tile.split_once(':').unwrap_or(("0", tile)) {
        (_, ".") => ".".to_owned(),
        (number, rest) => format!("{}{rest}", names[number.parse::<usize>().unwrap()]),
    };
    let cell = |cell: &str| cell.split('+').map(tile).collect::<Vec<_>>().join("+");
    row.string().unwrap().split(' ').map(cell).collect::<Vec<_>>().join(" ")
}

#[test]
fn cells_merge_by_their_tilesets_names() {
    for [base, ours, theirs, expected] in [
        ["d/1 . .", "dr/1 1:2 .", "db/1 . 1:3", "d1 r2 b3"],
        ["d/1 . .", "dr/1 1:2 .", "dbr/1 . 2:3h+1:4@1,2%50", "d1 r2 r3h+b4@1,2%50"],
        ["dr/1 1:2 .", "rd/1:1 2 .", "dr/1 1:2 1:3", "d1 r2 r3"],
        ["dr/1 1:2 .", "r/. 2 .", "dr/1 1:2 3", ". r2 d3"],
        ["drb/1 1:2 2:3", "rb/. 2 1:3", "db/1 . 1:4", ". . b4"],
    ] {
        for entity in [LAYER, OVERRIDE, PART] {
            for sides in [[base, ours, theirs], [base, theirs, ours]] {
                let merge = merged(entity, sides);
                assert_eq!(merge.conflicts(), [], "{sides:?}");
                assert_eq!(pictures(&merge, Side::Ours), expected, "{sides:?}");
            }
        }
    }
    assert_eq!(pictures(&merged(LAYER, ["/", "r/1 .", "b/. 2"]), Side::Ours), "r1 b2");
    assert_eq!(
        pictures(&merged(PART, ["/1 . .", "dr/1 1:2 .", "db/1 . 1:3"]), Side::Ours),
        "d1 r2 b3"
    );
}

#[test]
fn either_side_of_a_conflict_keeps_every_picture() {
    let merge = merged(LAYER, ["d/1 . .", "dr/1:5 1:2 .", "db/1:5 . 1:3"]);
    assert_eq!(places(&merge), ["g.TileLayer.cells, column 0, row 0"]);
    assert_eq!(
        [Side::Ours, Side::Theirs].map(|side| pictures(&merge, side)),
        ["r5 r2 b3", "b5 r2 b3"]
    );
}

#[test]
fn what_an_override_leaves_to_its_prefab_is_not_guessed() {
    assert_eq!(places(&merged(OVERRIDE, ["/1 .", "rd/1:1 2", "/3 ."])), ["g.TileLayer"]);
    assert_eq!(places(&merged(OVERRIDE, ["/", "/1 .", "/. 2"])), ["g.TileLayer.cells"]);
    let merge = merged(OVERRIDE, ["/", "dr/1 1:2", "db/1 1:3"]);
    assert_eq!([Side::Ours, Side::Theirs].map(|side| pictures(&merge, side)), ["d1 r2", "d1 b3"]);
}

#[test]
fn cells_follow_a_tileset_that_the_other_side_has_renamed() {
    for [base, ours, theirs, expected] in [
        ["t/1 2 .", "c/1 2 .", "t/1 2 5", "c1 c2 c5"],
        ["t/1 2 3 .", "c/1 2 4 .", "t/. 2 3 5", ". c2 c4 c5"],
        ["dt/1 1:2 .", "dc/1 1:2 .", "td/1:1 2 5", "d1 c2 c5"],
    ] {
        for entity in [LAYER, OVERRIDE, PART] {
            for sides in [[base, ours, theirs], [base, theirs, ours]] {
                let merge = merged(entity, sides);
                assert_eq!(merge.conflicts(), [], "{sides:?}");
                assert_eq!(pictures(&merge, Side::Ours), expected, "{sides:?}");
                assert!(!merge.scene().text().contains("\"t\""), "{sides:?}");
            }
        }
    }
    // With other tiles in its cells, it may be another tileset.
    let merge = merged(LAYER, ["t/1 2 .", "c/7 8 .", "t/1 2 5"]);
    assert_eq!([Side::Ours, Side::Theirs].map(|it| pictures(&merge, it)), ["c7 c8 c5", "c7 c8 t5"]);
}

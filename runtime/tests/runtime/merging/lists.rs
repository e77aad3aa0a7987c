//! Lists merge by what their items are.

use super::{merge_entities, scene_of};

/// Checks cases of `[base, ours, theirs, expected]` from both sides. `!` expects a conflict.
#[track_caller]
fn check(entity: &str, item: impl Fn(&str) -> String, cases: &[[&str; 4]]) {
    let text = |list: &str| {
        let items: Vec<_> = list.split_whitespace().map(&item).collect();
        entity.replace("ITEMS", &items.join(", "))
    };
    for case @ &[base, ours, theirs, expected] in cases {
        for sides in [[base, ours, theirs], [base, theirs, ours]] {
            let merge = merge_entities(sides.map(text).each_ref().map(String::as_str));
            if expected == "!" {
                assert_eq!(merge.conflicts().len(), 1, "{case:?}: {}", merge.scene().text());
            } else {
                assert_eq!(merge.conflicts(), [], "{case:?}");
                assert_eq!(merge.scene().text(), scene_of(&text(expected)), "{case:?}");
            }
        }
    }
}

#[test]
fn an_edit_stays_on_its_wave() {
    let wave = |word: &str| format!("(prefab: \"{}\", count: {})", &word[..1], &word[1..]);
    check(
        r#""nest": (components: {"Spawner": (waves: [ITEMS])}),"#,
        wave,
        &[
            ["s3 w3", "w3 s3", "s20 w3", "w3 s20"],
            ["s3 w3", "b1 s3", "s20 w3", "b1 s20"],
            ["s3 w3", "w3 b3", "s3 w9", "w9 b3"],
            ["s3 w3", "b1 s3 w3", "s3 w9", "b1 s3 w9"],
            ["s3 w3 b3", "w3 b3", "s3 w3 b9", "w3 b9"],
            ["s3 w3", "w5 s3", "s20 w3", "w5 s20"],
            ["s3 w3", "w3 s3", "s3 w3 b1", "w3 s3 b1"],
            ["s3 s5", "s5 s3", "s3 s6", "s6 s3"],
            ["s3 w3 s3", "s3 w3 s3 b1", "s3 w3 s9", "s3 w3 s9 b1"],
            ["s3 w3", "w3", "s20 w3", "!"],
            ["s3 w3", "b3 w3", "s20 w3", "!"],
            ["s3 s5", "s5 s7", "s3 s6", "!"],
            ["s3 s3", "s3", "s9 s3", "!"],
            ["s3 w3 s3", "w3 s3 s3", "s9 w3 s3", "!"],
            ["s3 w3 b3", "w3 s3 b3", "s3 b3 w3", "!"],
        ],
    );
}

#[test]
fn points_keep_their_neighbours() {
    check(
        r#""wall": (components: {"Collider": (points: [ITEMS])}),"#,
        |word| format!("({word}, 0)"),
        &[
            ["1 2 3", "0 1 2 3", "1 9 3", "0 1 9 3"],
            ["1 2 7", "7 2 1", "1 2 9", "9 2 1"],
            // All may have moved, or been mirrored, onto each other's places.
            ["1 2 3", "0 1 2", "1 9 3", "!"],
            ["0 10 20", "10 20 30", "0 15 20", "!"],
            ["0 10 20 50", "10 20 30 50", "0 15 20 50", "!"],
            ["0 10 20", "10 20 30 40", "0 15 20", "!"],
            ["1 2 3", "3 2 1", "1 2 9", "!"],
            ["1 2 3", "1 5 2 3", "1 2 6 3", "1 5 2 6 3"],
            ["1 2 3", "1 9 3", "1 2 6 3", "1 9 6 3"],
            ["1 2 3", "1 5 2 3", "1 6 2 3", "!"],
            ["1 2 3", "11 12 13", "1 2 6 3", "!"],
            ["1 2 3", "3 2 1", "1 5 2 3", "!"],
            ["1 2 3", "1 8 3", "1 9 3", "!"],
        ],
    );
}

#[test]
fn names_merge_as_a_set_unless_both_replace_one() {
    check(
        r#""plate": (components: {"Trigger": (activates: [ITEMS])}),"#,
        |word| format!("{word:?}"),
        &[
            ["a b", "b", "a b c", "b c"],
            ["a b c", "c b a", "a c", "c a"],
            ["a a b", "a a", "c a a b", "c a a"],
            ["a b", "x b", "y b", "!"],
        ],
    );
}

#[test]
fn two_first_overrides_of_a_list_conflict() {
    let instance =
        |fields: &str| format!(r#""p": (prefab: "plate", components: {{"Trigger": ({fields})}}),"#);
    let versions = ["", r#"activates: ["a"]"#, r#"activates: ["b"]"#].map(instance);
    assert_eq!(merge_entities(versions.each_ref().map(String::as_str)).conflicts().len(), 1);
}

#[test]
fn a_square_that_moves_by_its_width_takes_no_edit_on_another_corner() {
    check(
        r#""wall": (components: {"Collider": (shape: Polygon, points: [ITEMS])}),"#,
        |word| format!("({word})"),
        &[["0,0 16,0 16,16 0,16", "16,0 32,0 32,16 16,16", "0,0 16,-8 16,16 0,16", "!"]],
    );
}

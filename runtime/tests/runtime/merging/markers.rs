//! Conflicts are written as git writes them, and read back value by value.

use levelsmith_runtime::scene::{FileMerge, Marked, MarkerStyle, Markers, Side};
use levelsmith_runtime::schema::Registry;

use super::{changed, scene_of};

const STYLES: [MarkerStyle; 3] = [MarkerStyle::Merge, MarkerStyle::Diff3, MarkerStyle::Zdiff3];

fn reopened(marked: &Marked, style: MarkerStyle) -> FileMerge {
    let text = marked.write(&Markers { style, size: 9, ..Markers::default() });
    FileMerge::of_marked(&Marked::parse(&text).unwrap(), "file".as_ref(), &Registry::standard())
        .unwrap()
}

fn merge(texts: &[String; 3]) -> FileMerge {
    let versions = texts.each_ref().map(|text| ("file".as_ref(), text.as_str()));
    FileMerge::new(versions, &Registry::standard()).unwrap()
}

#[test]
fn two_conflicts_in_one_line_are_settled_apart() {
    let ours = [(": 10", ": 1"), ("0.2", "0.1"), ("Range", "Yard")];
    let theirs = [(": 10", ": 3"), ("0.2", "0.3"), ("(0.0, 0.0)", "(1.0, 1.0)")];
    for newline in ["\n", "\r\n"] {
        let texts =
            [&[][..], &ours, &theirs].map(|changes| changed(changes).replace('\n', newline));
        let expected = changed(&[ours[0], theirs[1], ours[2], theirs[2]]).replace('\n', newline);
        for style in STYLES {
            let by_lines = Marked::by_lines(texts.each_ref().map(String::as_bytes));
            for marked in [merge(&texts).marked(style), by_lines] {
                let merge = reopened(&marked, style);
                assert_eq!(merge.conflicts().len(), 2, "{style:?}");
                assert_eq!(merge.resolved(&[Side::Ours, Side::Theirs]), expected, "{style:?}");
            }
        }
    }
}

#[test]
fn a_conflict_that_one_side_alone_wrote_is_still_asked_about() {
    let texts = [&[][..], &[("0.2", "0.1")], &[("Handgun", "Bow")]].map(changed);
    for style in STYLES {
        let merge = reopened(&merge(&texts).marked(style), style);
        assert_eq!(merge.conflicts()[0].place, "gun.Weapon.kind", "{style:?}");
    }
}

#[test]
fn what_plain_git_could_not_join_stays_unless_it_is_refused() {
    let layer = |row: &str, more: &str| {
        scene_of(&format!(
            "\"g\": (components: {{\"TileLayer\": (cells: {{\"0,0\": [\"{row}\"]}})}}),{more}"
        ))
    };
    let texts = [layer(". .", ""), layer("1 .", "\n\"a\": (),"), layer(". 2", "\n\"b\": (),")];
    for style in STYLES {
        let merge = reopened(&Marked::by_lines(texts.each_ref().map(String::as_bytes)), style);
        assert_eq!(merge.resolved(&[]), layer("1 2", "\n\"a\": (),\n\"b\": (),"), "{style:?}");
    }
}

#[test]
fn each_of_many_conflicts_gets_its_own_markers() {
    let walls = |y: i32| {
        let wall = |x| {
            format!(
                "\"w{x}\": (components: {{\n\"Transform\": (position: ({x}, {})),\n}}),\n",
                x % 2 * y
            )
        };
        scene_of(&(0..2000).map(wall).collect::<String>())
    };
    let marked = merge(&[0, 1, 2].map(walls)).marked(MarkerStyle::Merge);
    assert_eq!(marked.side(Side::Theirs), walls(2).as_bytes());
    let text = String::from_utf8(marked.write(&Markers::default())).unwrap();
    assert_eq!(text.lines().count(), walls(1).lines().count() + 1000 * 4);
}

/// The merge of `texts`, taken up from the `text` of its file.
fn resumed(text: &str, texts: &[String; 3]) -> Option<FileMerge> {
    let marked = Marked::parse(text.as_bytes()).unwrap();
    let versions = texts.each_ref().map(String::as_str);
    FileMerge::resumed(&marked, versions, "file".as_ref(), &Registry::standard())
}

/// What plain git and the driver leave of `texts`.
fn as_left(texts: &[String; 3]) -> [String; 2] {
    [
        Marked::by_lines(texts.each_ref().map(String::as_bytes)),
        merge(texts).marked(MarkerStyle::Merge),
    ]
    .map(|marked| String::from_utf8(marked.write(&Markers::default())).unwrap())
}

#[test]
fn with_the_versions_at_hand_only_what_is_still_disputed_is_asked() {
    let ours = [("\"Range\"", "\"Ours\""), ("0.2", "0.1"), (": 10", ": 5")];
    let theirs = [("\"Range\"", "\"Theirs\""), ("0.2", "0.3"), ("snappy", "slow")];
    let texts = [&[][..], &ours, &theirs].map(changed);
    for text in as_left(&texts) {
        assert_eq!(resumed(&text, &texts).unwrap().conflicts().len(), 2);
        let end = ">>>>>>> theirs\n";
        let first = text.find("<<<<<<<").unwrap()..text.find(end).unwrap() + end.len();
        for name in ["\"Ours\"", "\"Theirs\"", "\"Range\"", "\"Both\""] {
            let moved = ("(0.0, 0.0)", "(7.0, 7.0)");
            let mut by_hand = text.clone();
            by_hand.replace_range(first.clone(), &format!("    name: {name},\n"));
            let by_hand = by_hand.replace(moved.0, moved.1);
            let expected = changed(&[("\"Range\"", name), moved, ours[2], theirs[1], theirs[2]]);
            for newline in ["\n", "\r\n"] {
                let merge = resumed(&by_hand.replace('\n', newline), &texts).unwrap();
                assert_eq!(merge.conflicts().len(), 1, "{by_hand}");
                assert_eq!(merge.resolved(&[Side::Theirs]), expected.replace('\n', newline));
            }
        }
        assert!(resumed(&text.replace("0.3", "0.9"), &texts).is_none());
    }
}

#[test]
fn a_change_beside_a_new_kind_is_still_asked_about_with_the_versions_at_hand() {
    let texts = [&[][..], &[("0.2", "0.1")], &[("Handgun", "Bow")]].map(changed);
    for text in as_left(&texts) {
        assert_eq!(resumed(&text, &texts).unwrap().conflicts()[0].place, "gun.Weapon.kind");
    }
}

#[test]
fn each_conflict_has_the_line_of_its_value() {
    let sides = |x: u32| {
        scene_of(&format!(
            "\"a\": (components: {{\"Mana\": (max: {x})}}),\n\"b\": (components: {{\"Mana\": (max: {x})}}),\n\
             \"g\": (components: {{\"TileLayer\": (cells: {{\"0,0\": [\n\"1\",\n\"{x}\",\n]}})}}),\n{}",
            if x == 2 {
                String::new()
            } else {
                format!("\"z\": (components: {{\"Mana\": (max: {x})}}),")
            }
        ))
    };
    let merge = merge(&[1, 2, 3].map(sides));
    for style in STYLES {
        let markers = Markers { style, ..Markers::default() };
        let text = String::from_utf8(merge.marked(style).write(&markers)).unwrap();
        let lines = merge.lines_in(text.as_bytes(), &markers);
        let starts: Vec<_> =
            lines.iter().map(|it| &text.lines().nth(it - 1).unwrap()[..3]).collect();
        assert_eq!(starts, ["\"a\"", "\"b\"", "\"2\"", "\"z\""], "{text}");
    }
}

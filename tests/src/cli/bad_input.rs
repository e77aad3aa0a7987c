//! Refusals name the place and the cause.

use crate::support::{Sandbox, scene};

/// Asserts that the file is refused with exactly these errors: each a place, and words of the cause.
#[track_caller]
fn refused(contents: impl AsRef<[u8]>, expected: &[(&str, &str)]) {
    let sandbox = Sandbox::new();
    sandbox.write("a.scene.ron", contents);
    let messages = sandbox.run(&["check", "a.scene.ron"]).exits(1).stderr;
    let errors: Vec<_> = messages.lines().filter(|line| line.contains(": error: ")).collect();
    assert_eq!(errors.len(), expected.len(), "{messages}");
    for (error, (place, cause)) in errors.iter().zip(expected) {
        let is_there = error.starts_with(&format!("a.scene.ron:{place}:"));
        assert!(is_there && error.contains(cause), "expected {place} {cause:?} in:\n{messages}");
    }
    sandbox.run(&["sim", "a.scene.ron", "--ticks", "1"]).exits(1).says(expected[0].1);
}

/// A scene whose one component starts at line 5, column 1.
fn component(text: &str) -> String {
    scene(&format!("\"a\": (components: {{\n{text}}}),"))
}

#[test]
fn a_bad_value_is_named() {
    for (text, place, cause) in [
        (r#""Mana": (max: NaN)"#, "5:15", "finite"),
        (r#""Mana": (max: 1e99)"#, "5:15", "finite"),
        (r#""Mana": (max: -1)"#, "5:15", "at least 0"),
        (r#""Mana": (max: true)"#, "5:15", "must be a number"),
        (r#""Mana": (max: 0,5)"#, "5:16", "decimal comma"),
        (r#""Mana": (max: 10px)"#, "5:15", "`10px` is not a number"),
        (r#""Mana": (max: 300u8)"#, "5:15", "`300u8` is not a number"),
        (r#""Odd": (a: Some)"#, "5:12", "`Some` holds one value"),
        (r#""Odd": (a: None(1))"#, "5:12", "takes no brackets"),
        (r#""Mana": (max: −1)"#, "5:15", "not a minus sign"),
        (r#""Mana": (max: 1, max: 2)"#, "5:18", "`max` is given twice"),
        (r#""Mana": (), "Mana": ()"#, "5:13", "`Mana` is given twice"),
        (r#""Velocity": (linear: (1,5, 2))"#, "5:22", "decimal comma"),
        (r#""Sprite": (texture_name: “bow”)"#, "5:26", "curly quote"),
        (r#""Sprite": (texture_name: "bow”)"#, "5:30", "curly quote"),
        (r#""Sprite": (texture_name: 'bow')"#, "5:26", "double quotes"),
        (r#""Sprite": (texture_name: "a\b")"#, "5:28", "backslash"),
        (r#""Sprite": (texture_name: "bow), "Mana": ()"#, "5:26", "no closing quote"),
        (r#""Facing": (facing: Lfet)"#, "5:20", "did you mean `Left`?"),
        (r#""Parent": (parent: "a")"#, "5:20", "cycle"),
    ] {
        refused(component(text), &[(place, cause)]);
    }
}

#[test]
fn a_bad_file_is_named() {
    let good = scene(r#""a": (),"#);
    refused("", &[("1:1", "empty")]);
    refused(&good[..good.len() - 5], &[("5:5", "cut off")]);
    refused(good.replace("version: 1", "version: 2"), &[("2:14", "newer")]);
    refused([0; 64], &[("1:1", "zero byte")]);
    refused(b"Scene(name: \"caf\xe9\")", &[("1:17", "not UTF-8")]);
    refused(format!("// note\n{good}").replace('\n', "\r"), &[("1", "carriage return")]);
    refused(format!("Scene(x: {}", "[".repeat(100_000)), &[("1:73", "nest more than 64")]);
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    refused(utf16(&format!("\u{feff}{good}")), &[("1:1", "UTF-16")]);
    refused(utf16(&good), &[("1:1", "UTF-16")]);
}

#[test]
fn errors_come_several_at_a_time() {
    let entities = r#""a": (components: {"Mana": (max: 0,5)}),
"a": (components: {"Mana": (max: -1)}),
"b": (components: {"Owner": (owner: "c")}),"#;
    refused(
        scene(entities),
        &[("4:35", "decimal"), ("5:1", "used twice"), ("5:34", "at least"), ("6:37", "no such")],
    );
    refused(scene("\"a\": ()\n\"b\": (x: 1 y: 2),"), &[("4:8", "`,`"), ("5:11", "`,`")]);
    let conflict =
        |id| format!("<<<<<<< ours\n\"{id}\": (),\n=======\n\"{id}\": (\n>>>>>>> theirs\n");
    refused(scene(&(conflict("a") + &conflict("b"))), &[("4:1", "conflict"), ("9:1", "conflict")]);
}

#[test]
fn a_message_cannot_steer_the_terminal() {
    let sandbox = Sandbox::new();
    sandbox.write("a.scene.ron", component("\"\\u{1b}[2J\": ()"));
    let finished = sandbox.run(&["check", "a.scene.ron"]).says("unknown component");
    assert!(!finished.stderr.contains('\u{1b}'));
}

#[test]
fn a_part_named_like_one_of_the_roots_is_reported_in_the_prefab() {
    let sandbox = Sandbox::new();
    sandbox.write("inner.prefab.ron", scene(r#""root": (), "gun": ()"#));
    sandbox.write("outer.prefab.ron", scene(r#""root": (prefab: "inner"), "gun": ()"#));
    sandbox.write("a.scene.ron", scene(r#""a": (prefab: "outer"), "b": (prefab: "outer")"#));
    let finished = sandbox.run(&["check", "a.scene.ron"]).exits(1).says("1 error and");
    finished.says("outer.prefab.ron:4:28: error: two parts of this prefab are called `gun`");
}

#[cfg(target_os = "linux")]
mod under_a_memory_cap {
    use super::*;

    #[track_caller]
    fn refuses(sandbox: &Sandbox, cause: &str) {
        let arguments = ["sim", "a.scene.ron", "--ticks", "1"];
        sandbox.run_limited("ulimit -v 2097152", &arguments).exits(1).says(cause);
    }

    fn instances(prefab: &str, count: usize) -> String {
        scene(
            &(0..count)
                .map(|n| format!("\"{prefab}-{n}\": (prefab: \"{prefab}\"),\n"))
                .collect::<String>(),
        )
    }

    #[test]
    fn prefab_bombs_are_refused() {
        let sandbox = Sandbox::new();
        sandbox.write("p0.prefab.ron", scene(r#""a": (components: {"Transform": ()})"#));
        for level in 1..=9 {
            sandbox
                .write(&format!("p{level}.prefab.ron"), instances(&format!("p{}", level - 1), 10));
        }
        sandbox.write("a.scene.ron", instances("p9", 1));
        refuses(&sandbox, "more than 10000 entities");
        sandbox.write("a.scene.ron", instances("p4", 1000));
        refuses(&sandbox, "more than 1000000 entities");

        let long = format!("\"Sprite\": (texture_name: \"{}\")", "x".repeat(1 << 20));
        sandbox.write("long.prefab.ron", component(&long));
        sandbox.write("a.scene.ron", instances("long", 5000));
        refuses(&sandbox, "more than 512 MiB");

        sandbox.write("loop.prefab.ron", instances("loop", 2));
        sandbox.write("a.scene.ron", instances("loop", 1));
        refuses(&sandbox, "contains itself");
    }

    #[test]
    fn a_huge_file_is_refused() {
        let sandbox = Sandbox::new();
        std::fs::File::create(sandbox.path("a.scene.ron")).unwrap().set_len(3 << 30).unwrap();
        refuses(&sandbox, "larger than 512 MiB");
    }
}

//! `rename` and `uses`, and fields in other files.

use serde_json::{Value, json};

use crate::support::{Sandbox, replaced};

const SIM: [&str; 6] = ["sim", ".", "--inputs", "scenes/one.inputs.ron", "--ticks", "90"];

#[test]
fn a_rename_changes_the_name_everywhere_and_no_other_byte() {
    for (named, old, new) in [
        ("post.prefab", "post", "mast"),
        ("wood.texture", "wood", "oak"),
        ("two.scene", "two", "harbour"),
        ("post.prefab:lamp", "lamp", "lantern"),
        ("fence.prefab:end", "end", "last"),
        ("two.scene:landing", "landing", "dock"),
        ("two.scene:guard", "guard", "sentry"),
        ("one.scene:gate", "gate", "portal"),
    ] {
        let sandbox = Sandbox::with_two_scenes();
        sandbox.run(&["check", "--strict", "."]).exits(0);
        let expected = replaced(&sandbox.files(), old, new);
        sandbox.run(&["rename", ".", named, new]).exits(0);
        assert_eq!(sandbox.files(), expected, "{named}");
        sandbox.run(&["test"]).exits(0);
        sandbox.run(&["check", "--strict", "."]).exits(0);
    }
}

#[test]
fn a_renamed_scene_takes_its_tuning_and_its_recordings_along() {
    let sandbox = Sandbox::with_two_scenes();
    let tuning = sandbox.read("scenes/one.tuning.ron");
    sandbox.run(&["rename", ".", "one.scene", "road"]).exits(0);
    assert_eq!(sandbox.read("scenes/road.tuning.ron"), tuning);
    assert!(sandbox.read("scenes/one.inputs.ron").contains(r#"scene: "road""#));
    assert!(sandbox.read("levelsmith.project.ron").contains(r#"start_scene: "road""#));
    sandbox.run(&["check", "--strict", "."]).exits(0);
}

#[test]
fn a_set_follows_an_arrival_point_and_a_pin_that_leads_nowhere_is_a_problem() {
    let sandbox = Sandbox::with_two_scenes();
    let file = "scenes/one.tuning.ron";
    let set = r#"(sets: [(name: "A", changes: [Set("way.Exit.arrive_at=\"nest\"")])])"#;
    sandbox.write(file, set);
    sandbox.run(&["rename", ".", "two.scene:nest", "hive"]).exits(0);
    assert_eq!(sandbox.read(file), set.replace("nest", "hive"));

    sandbox.write(file, r#"(pins: ["post.prefab:bulb.Light.radius"])"#);
    sandbox.run(&["check", "--strict", "."]).exits(1).says("leads nowhere").says("`bulb`");
}

#[test]
fn a_rename_that_cannot_be_whole_changes_nothing() {
    let sandbox = Sandbox::with_two_scenes();
    let before = sandbox.files();
    for (old, new, message) in [
        ("post.prefab", "fence", "fence"),
        ("psot.prefab", "mast", "psot"),
        ("knight.prefab", "paladin", "built in"),
        ("post.prefab", "../../mast", "inside the project"),
        ("post.prefab:lamp", "pole", "pole"),
        ("post.prefab:bulb", "light", "bulb"),
    ] {
        sandbox.run(&["rename", ".", old, new]).exits(1).says(message);
        assert_eq!(sandbox.files(), before, "{old} to {new}");
    }

    sandbox.write("scenes/three.scene.ron", r#"Scene(entities: {"a": (prefab: "post""#);
    let before = sandbox.files();
    sandbox.run(&["rename", ".", "post.prefab", "mast"]).exits(1).says("three.scene.ron");
    assert_eq!(sandbox.files(), before);
}

fn files_using(sandbox: &Sandbox, name: &str) -> Vec<String> {
    let found = sandbox.run(&["uses", ".", name]).json();
    let uses = found["uses"].as_array().unwrap().iter();
    uses.map(|it| it["file"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn uses_are_found_in_every_kind_of_file() {
    let sandbox = Sandbox::with_two_scenes();
    assert_eq!(
        sandbox.run(&["uses", ".", "two.scene:landing"]).json(),
        json!({"uses": [{"file": "scenes/one.scene.ron", "field": "way.Exit.arrive_at"}]})
    );
    assert_eq!(files_using(&sandbox, "wood.texture"), ["prefabs/post.prefab.ron"]);
    assert_eq!(files_using(&sandbox, "grub.prefab"), ["scenes/two.scene.ron"]);
    assert_eq!(files_using(&sandbox, "two.scene:nest"), [""; 0]);
    assert_eq!(
        files_using(&sandbox, "post.prefab:lamp"),
        ["one.inputs", "one.inputs", "one.scene", "one.tuning", "two.scene"]
            .map(|it| format!("scenes/{it}.ron"))
    );
}

#[test]
fn an_exit_to_a_point_that_is_gone_is_a_problem() {
    let sandbox = Sandbox::with_two_scenes();
    let two = "scenes/two.scene.ron";
    sandbox.write(two, sandbox.read(two).replace("landing", "dock"));
    let checked = sandbox.run(&["check", "--strict", "."]).exits(1);
    checked.says("one.scene.ron:5").says("`landing`");
}

fn grub(run: &Value) -> &Value {
    let entities = run["entities"].as_object().unwrap();
    entities.iter().find(|(id, _)| id.contains("grub")).unwrap().1
}

#[test]
fn a_field_of_any_file_can_be_set_for_one_run() {
    let sandbox = Sandbox::with_two_scenes();
    let before = sandbox.files();
    let sets = ["--set", "two.scene:guard.Health.max=70", "--set", "grub.prefab:grub.Health.max=5"];
    let run = sandbox.run(&[&SIM[..], &sets].concat()).json();
    assert_eq!(run["entities"]["guard"]["Health"]["max"], 70.0);
    assert_eq!(grub(&run)["Health"]["current"], 5.0);
    assert_eq!(sandbox.files(), before);

    let typo = ["--set", "two.scene:gaurd.Health.max=70"];
    sandbox.run(&[&SIM[..], &typo].concat()).exits(1).says("gaurd");
}

#[test]
fn a_sweep_beyond_an_exit_equals_the_runs_one_by_one() {
    let sandbox = Sandbox::with_two_scenes();
    let vary = ["--vary", "two.scene:guard.Health.max=70,80"];
    let sweep = sandbox.run(&[&["sweep"], &SIM[1..], &vary].concat()).json();
    assert_ne!(sweep["runs"][0]["state_hash"], sweep["runs"][1]["state_hash"]);
    let set = ["--set", "two.scene:guard.Health.max=80"];
    let single = sandbox.run(&[&SIM[..], &set].concat()).json();
    assert_eq!(sweep["runs"][1]["state_hash"], single["state_hash"]);
}

#[test]
fn set_writes_fields_of_several_files_or_none() {
    let sandbox = Sandbox::with_two_scenes();
    let before = sandbox.files();
    let set = |last| {
        let first = "two.scene:guard.Health.max=41";
        sandbox.run(&["set", "scenes/one.scene.ron", first, last])
    };
    set("grub.prefab:grub.Health.mx=31").exits(1).says("mx");
    assert_eq!(sandbox.files(), before);
    set("grub.prefab:grub.Health.max=31").exits(0);
    let expected = replaced(&replaced(&before, "max: 40", "max: 41"), "max: 30", "max: 31");
    assert_eq!(sandbox.files(), expected);
}

/// strace kills the program as it begins its first, second, third… call of each kind that changes
/// a file. The next command finds the project as it was, or as it was to be.
#[cfg(target_os = "linux")]
#[test]
fn a_kill_at_any_write_leaves_the_whole_rename_or_none_of_it() {
    const CALLS: &str =
        "write,fsync,fdatasync,rename,renameat,renameat2,link,linkat,unlink,unlinkat";
    if std::process::Command::new("strace").arg("-V").output().is_err() {
        assert!(std::env::var_os("LEVELSMITH_WINDOW_TESTS").is_none(), "strace is not installed");
        return crate::support::say_skipped("it needs strace");
    }
    let before = Sandbox::with_two_scenes().files();
    let after = replaced(&before, "post", "mast");
    let mut torn = 0;
    for call in CALLS.split(',') {
        for count in 1.. {
            let sandbox = Sandbox::with_two_scenes();
            let kill = format!("inject=?{call}:signal=KILL:when={count}");
            let tracer = ["strace", "-f", "-o", "/dev/null", "-e", &kill];
            let renaming = sandbox.run_under(&tracer, &["rename", ".", "post.prefab", "mast"]);
            if renaming.status == Some(0) {
                assert_eq!(sandbox.files(), after);
                break;
            }
            assert!(count < 100, "{renaming:?}");
            torn += usize::from(![&before, &after].contains(&&sandbox.files()));
            sandbox.run(&["check", "--strict", "."]).exits(0);
            assert!([&before, &after].contains(&&sandbox.files()), "{call} {count}");
        }
    }
    assert!(torn > 0, "no kill fell between two files");
}

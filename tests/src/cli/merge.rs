use crate::support::{Repository, Sandbox, scene};

const GUN: &str =
    r#"        "gun": (components: {"Weapon": (mana_cost: 10, cool_down_interval: 0.2)}),"#;
const FILE: &str = "it's a.scene.ron";

/// Merges two branches with real git. Gives whether it succeeded, its messages, and the file.
fn merged_by_git(file: &str, versions: [&str; 3]) -> (bool, String, String) {
    let sandbox = Sandbox::new();
    let repository = Repository::with_driver(&sandbox);
    repository.branch_off(file, versions);
    let (succeeded, messages) = repository.git(&["merge", "--no-edit", "theirs"]);
    (succeeded, messages, sandbox.read(file))
}

/// `[base, ours, theirs]`, with one conflict, and one clean change on each side.
fn clashing() -> [String; 3] {
    let ours = GUN.replace("0.2", "0.1").replace("10", "5");
    let theirs = GUN.replace("0.2", "0.4").replace("{\"W", "{\"Facing\": (), \"W");
    [GUN, &ours, &theirs].map(scene)
}

/// The gun's line with both clean changes.
fn gun_with(interval: &str) -> String {
    GUN.replace("0.2", interval).replace("10", "5").replace("{\"W", "{\"Facing\": (), \"W")
}

#[test]
fn git_merges_two_fields_of_one_line() {
    let (ours, theirs) = (GUN.replace("10", "5"), GUN.replace("0.2", "0.4"));
    let (succeeded, messages, text) =
        merged_by_git(FILE, [&scene(GUN), &scene(&ours), &scene(&theirs)]);
    assert!(succeeded, "{messages}");
    assert_eq!(text, scene(&ours.replace("0.2", "0.4")));
}

#[test]
fn git_stops_at_a_conflict_and_the_file_keeps_both_values() {
    let (ours, theirs) = (GUN.replace("0.2", "0.1"), GUN.replace("0.2", "0.4"));
    let (succeeded, messages, text) =
        merged_by_git(FILE, [&scene(GUN), &scene(&ours), &scene(&theirs)]);
    assert!(!succeeded);
    let named = format!("{FILE}:5:1: error: conflict in gun.Weapon.cool_down_interval");
    assert!(messages.contains(&named), "{messages}");
    assert_eq!(text, scene(&format!("<<<<<<< HEAD\n{ours}\n=======\n{theirs}\n>>>>>>> theirs")));
}

#[test]
fn git_merges_project_and_tileset_files() {
    let project = |name, start| format!("Project(name: \"{name}\", start_scene: \"{start}\")\n");
    let versions = [project("A", "a"), project("B", "a"), project("A", "b")];
    let merged = merged_by_git("levelsmith.project.ron", versions.each_ref().map(String::as_str));
    assert_eq!(merged.2, project("B", "b"));

    let versions = ["Tileset(tiles: [])", "Tileset(tiles: [(id: 1)])", "Tileset(tiles: [(id: 2)])"];
    assert_eq!(merged_by_git("a.tileset.ron", versions).2, "Tileset(tiles: [(id: 1), (id: 2)])");
}

#[test]
fn setting_up_twice_keeps_the_attributes_that_were_there() {
    let sandbox = Sandbox::new();
    Repository::new(&sandbox);
    sandbox.write(".gitattributes", "*.png binary");
    sandbox.run(&["merge", "--setup"]).exits(0);
    let once = sandbox.read(".gitattributes");
    assert!(once.starts_with("*.png binary\n*.scene.ron merge=levelsmith\n"), "{once}");
    sandbox.run(&["merge", "--setup"]).exits(0);
    assert_eq!(sandbox.read(".gitattributes"), once);
}

#[test]
fn what_is_not_ron_is_merged_by_lines() {
    let oddities: [&[u8]; 4] = [b"x: 0,5", b"x: (", b"// caf\xe9", b"version: 2"];
    for odd in oddities {
        let sandbox = Sandbox::new();
        let text = |a: &str, b: &str| {
            [
                format!("Scene(\na: {a},\n\n").as_bytes(),
                odd,
                format!(",\n\nb: {b},\n)\n").as_bytes(),
            ]
            .concat()
        };
        let merged = |theirs: Vec<u8>, status| {
            sandbox.write("base", text("1", "1"));
            let ours = sandbox.write("ours", text("2", "1"));
            sandbox.write("theirs", theirs);
            sandbox.run(&["merge", "base", "ours", "theirs"]).exits(status).says("merged by lines");
            std::fs::read(ours).unwrap()
        };
        assert_eq!(merged(text("1", "3"), 0), text("2", "3"));
        let marked = String::from_utf8_lossy(&merged(text("4", "3"), 1)).into_owned();
        assert!(
            marked.starts_with("Scene(\n<<<<<<< ours\na: 2,\n=======\na: 4,\n>>>>>>> theirs\n"),
            "{marked}"
        );
        assert!(marked.contains("b: 3"), "{marked}");
    }
}

#[test]
fn a_file_that_both_sides_made_keeps_both_between_markers() {
    let sandbox = Sandbox::new();
    sandbox.write("base", "");
    sandbox.write("ours", scene("\"a\": (),"));
    sandbox.write("theirs", scene("\"b\": (),"));
    sandbox.run(&["merge", "base", "ours", "theirs"]).exits(1);
    assert_eq!(
        sandbox.read("ours"),
        scene("<<<<<<< ours\n\"a\": (),\n=======\n\"b\": (),\n>>>>>>> theirs")
    );
}

#[test]
fn markers_have_gits_style_size_and_labels() {
    for style in ["diff3", "zdiff3"] {
        let sandbox = Sandbox::new();
        let repository = Repository::with_driver(&sandbox);
        sandbox.write(".git/info/attributes", "*.ron conflict-marker-size=9\n");
        repository.branch_off(FILE, clashing().each_ref().map(String::as_str));
        let base = repository.must(&["rev-parse", "--short", "HEAD~"]);
        let style = format!("merge.conflictStyle={style}");
        assert!(!repository.git(&["-c", &style, "merge", "theirs"]).0);
        let [old, ours, theirs] = ["0.2", "0.1", "0.4"].map(gun_with);
        let marked = format!(
            "<<<<<<<<< HEAD\n{ours}\n||||||||| {base}{old}\n=========\n{theirs}\n>>>>>>>>> theirs"
        );
        assert_eq!(sandbox.read(FILE), scene(&marked));
    }
}

#[test]
fn a_favored_side_wins_conflicts_and_nothing_else() {
    let mut cases =
        vec![(vec!["-c", "merge.levelsmith.favor=theirs", "merge", "theirs"], Some("0.4"))];
    cases.push((vec!["merge", "-m", "-Xtheirs", "theirs"], None));
    if cfg!(target_os = "linux") {
        cases.push((vec!["merge", "-X", "theirs", "theirs"], Some("0.4")));
        cases.push((vec!["merge", "-qXtheirs", "theirs"], Some("0.4")));
        cases.push((vec!["merge", "-qX", "theirs", "theirs"], Some("0.4")));
        cases.push((vec!["merge", "-qmXtheirs", "theirs"], None));
        let of_branch = ["-c", "branch.ours.mergeoptions=--no-ff -X 'theirs'", "merge"];
        cases.push(([&of_branch[..], &["theirs"]].concat(), Some("0.4")));
        cases.push(([&of_branch[..], &["-Xours", "theirs"]].concat(), Some("0.1")));
        cases.push((vec!["merge", "-Xours", "theirs"], Some("0.1")));
        cases.push((vec!["cherry-pick", "--strategy-option=theirs", "theirs"], Some("0.4")));
        cases.push((vec!["pull", "--no-rebase", "-X", "theirs", ".", "theirs"], Some("0.4")));
    }
    for (command, interval) in cases {
        let sandbox = Sandbox::new();
        let repository = Repository::with_driver(&sandbox);
        repository.branch_off(FILE, clashing().each_ref().map(String::as_str));
        assert_eq!(repository.git(&command).0, interval.is_some(), "{command:?}");
        if let Some(interval) = interval {
            assert_eq!(sandbox.read(FILE), scene(&gun_with(interval)), "{command:?}");
        }
    }
}

#[test]
#[cfg(unix)]
fn the_program_may_have_any_path_and_git_merges_once_it_is_gone() {
    let sandbox = Sandbox::new();
    let repository = Repository::new(&sandbox);
    let program = sandbox.write(".git/it's 100%A \"$(touch x)\" `y` \\ ;\n#/levelsmith", "");
    std::fs::remove_file(&program).unwrap();
    let original = sandbox.command(&[]).get_program().to_owned();
    std::fs::hard_link(&original, &program)
        .or_else(|_| std::fs::copy(&original, &program).map(drop))
        .unwrap();
    let mut set_up = std::process::Command::new(&program);
    set_up
        .args(["merge", "--setup"])
        .current_dir(sandbox.path(""))
        .env("LEVELSMITH_HOME", sandbox.path(".git/home"));
    assert!(set_up.output().unwrap().status.success());
    let versions = clashing();
    repository.branch_off(FILE, versions.each_ref().map(String::as_str));
    assert!(repository.git(&["merge", "theirs"]).1.contains("conflict in gun.Weapon"));
    repository.must(&["merge", "--abort"]);

    std::fs::remove_file(&program).unwrap();
    let (succeeded, messages) = repository.git(&["merge", "theirs"]);
    assert!(!succeeded && messages.contains("merge --setup"), "{messages}");
    let [_, ours, theirs] = versions.each_ref().map(|text| text.lines().nth(3).unwrap());
    assert_eq!(
        sandbox.read(FILE),
        scene(&format!("<<<<<<< HEAD\n{ours}\n=======\n{theirs}\n>>>>>>> theirs"))
    );
    assert!(!sandbox.path("x").exists());
}

#[test]
fn what_was_taken_back_after_a_criss_cross_stays_so() {
    let level = |max: u32, trap: &str, regen: u32, last: &str| {
        scene(&format!(
            "\"hero\": (components: {{\"Mana\": (max: {max}, regen: {regen})}}),{trap}{last}"
        ))
    };
    let trap = "\n\"trap\": (components: {\"Facing\": ()}),";
    let last = "\n\"last\": (),";
    for is_old_set_up in [false, true] {
        let sandbox = Sandbox::new();
        let repository = Repository::with_driver(&sandbox);
        let versions = [level(10, "", 0, ""), level(99, trap, 0, ""), level(10, "", 1, "")];
        repository.branch_off(FILE, versions.each_ref().map(String::as_str));
        repository.must(&["branch", "first"]);
        repository.must(&["merge", "theirs"]);
        repository.commit(FILE, &level(10, "", 1, ""));
        repository.must(&["checkout", "theirs"]);
        repository.must(&["merge", "first"]);
        repository.commit(FILE, &level(99, trap, 1, last));
        repository.must(&["checkout", "ours"]);
        let driver = repository.must(&["config", "merge.levelsmith.driver"]);
        if is_old_set_up {
            let program = driver.split_once(" merge --name").unwrap().0;
            repository.must(&[
                "config",
                "merge.levelsmith.driver",
                &format!("{program} merge --name=%P %O %A %B"),
            ]);
            repository.must(&["config", "merge.levelsmith.recursive", "binary"]);
        }
        repository.must(&["merge", "theirs"]);
        assert_eq!(sandbox.read(FILE), level(10, "", 1, last), "{is_old_set_up}");
        assert_eq!(repository.must(&["config", "merge.levelsmith.driver"]), driver);
        assert!(!repository.git(&["config", "merge.levelsmith.recursive"]).0);
    }
}

#[test]
fn ancestors_that_conflict_leave_only_what_is_still_disputed() {
    let gun = |cost: &str, interval: &str| scene(&GUN.replace("10", cost).replace("0.2", interval));
    for (their_cost, is_clean) in [("1", true), ("2", false)] {
        let sandbox = Sandbox::new();
        let repository = Repository::with_driver(&sandbox);
        repository.branch_off(FILE, [&gun("10", "0.2"), &gun("1", "0.2"), &gun("2", "0.2")]);
        repository.must(&["branch", "first"]);
        repository.must(&["merge", "-s", "ours", "theirs"]);
        repository.commit(FILE, &gun("1", "0.2").replace("{\"W", "{\"Facing\": (), \"W"));
        repository.must(&["checkout", "theirs"]);
        repository.must(&["merge", "-s", "ours", "first"]);
        repository.commit(FILE, &gun(their_cost, "0.4"));
        repository.must(&["checkout", "ours"]);
        let (succeeded, messages) = repository.git(&["merge", "theirs"]);
        let text = sandbox.read(FILE);
        assert_eq!((succeeded, text.contains("<<<<<<<")), (is_clean, !is_clean), "{messages}");
        assert!(text.contains("Facing") && text.contains("0.4"), "{text}");
    }
}

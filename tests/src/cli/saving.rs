//! A save keeps what people wrote, and a save that fails keeps the file.

use crate::support::{Sandbox, scene};

const MANA: &str = r#"        "hero": (components: {"Mana": (max: 10)}), // plenty"#;
const SET: [&str; 3] = ["set", "a.scene.ron", "hero.Mana.max=20"];

fn as_on_windows(text: &str) -> String {
    format!("\u{feff}{}", text.replace('\n', "\r\n").replace("    ", "\t"))
}

#[test]
fn every_kind_of_file_keeps_its_other_bytes() {
    let project = "// Ours.\nProject(\n    startScene: \"10\", // first\n    later: 1,\n)\n";
    for (file, text, assignment) in [
        ("a.scene.ron", scene(MANA), "hero.Mana.max=20"),
        ("a.prefab.ron", scene(MANA).replace("Scene", "Prefab"), "hero.Mana.max=20"),
        ("levelsmith.project.ron", project.to_owned(), "start_scene=\"20\""),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write(file, as_on_windows(&text));
        sandbox.run(&["set", file, assignment]).exits(0);
        assert_eq!(sandbox.read(file), as_on_windows(&text.replace("10", "20")));
    }
}

#[test]
fn writers_at_the_same_time_all_arrive() {
    let sandbox = Sandbox::new();
    let entities = |max| {
        (0..40)
            .map(|n| format!("\"e{n}\": (components: {{\"Mana\": (max: {max})}}),"))
            .collect::<String>()
    };
    sandbox.write("a.scene.ron", scene(&entities(1)));
    let start = |n| sandbox.command(&["set", "a.scene.ron", &format!("e{n}.Mana.max=2")]).spawn();
    for writer in (0..40).map(start).collect::<Vec<_>>() {
        assert!(writer.unwrap().wait().unwrap().success());
    }
    assert_eq!(sandbox.read("a.scene.ron"), scene(&entities(2)));
}

#[test]
fn a_kill_at_any_moment_leaves_the_old_file_or_the_new_and_the_next_save_tidies_up() {
    let sandbox = Sandbox::new();
    let old = format!("// {}\n{}", "x".repeat(8 << 20), scene(MANA));
    sandbox.write("a.scene.ron", &old);
    let mut writer = sandbox.command(&SET).spawn().unwrap();
    let is_saving = || sandbox.path(".a.scene.ron.levelsmith-new").exists();
    while !is_saving() && writer.try_wait().unwrap().is_none() {}
    _ = writer.kill();
    writer.wait().unwrap();
    let now = sandbox.read("a.scene.ron");
    assert!(now == old || now == old.replace("10", "20"));
    sandbox.write("b.scene.ron", scene(MANA));
    sandbox.run(&["set", "b.scene.ron", "hero.Mana.max=30"]).exits(0);
    let names = sandbox.path("").read_dir().unwrap().map(|entry| entry.unwrap().file_name());
    assert_eq!(names.filter(|name| name != ".levelsmith").count(), 2);
}

#[cfg(unix)]
mod unix {
    use std::fs::Permissions;
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn a_symlink_stays_and_so_does_the_mode() {
        let sandbox = Sandbox::new();
        let real = sandbox.write("shared/real.scene.ron", scene(MANA));
        std::fs::set_permissions(&real, Permissions::from_mode(0o660)).unwrap();
        symlink("shared/real.scene.ron", sandbox.path("a.scene.ron")).unwrap();
        sandbox.run(&SET).exits(0);
        assert!(sandbox.path("a.scene.ron").is_symlink());
        assert_eq!(sandbox.read("shared/real.scene.ron"), scene(&MANA.replace("10", "20")));
        assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o660);
    }

    #[test]
    fn a_full_disk_leaves_the_file_whole_and_no_litter() {
        let sandbox = Sandbox::new();
        let text = format!("// {}\n{}", "x".repeat(5000), scene(MANA));
        sandbox.write("a.scene.ron", &text);
        sandbox.run_limited("ulimit -f 1", &SET).exits(1).says("the file is as it was");
        assert_eq!(sandbox.read("a.scene.ron"), text);
        assert_eq!(sandbox.path("").read_dir().unwrap().count(), 1);
    }

    #[test]
    fn a_read_only_file_is_not_replaced() {
        let sandbox = Sandbox::new();
        let file = sandbox.write("a.scene.ron", scene(MANA));
        std::fs::set_permissions(&file, Permissions::from_mode(0o444)).unwrap();
        sandbox.run(&SET).exits(1).says("read-only");
        assert_eq!(sandbox.read("a.scene.ron"), scene(MANA));
    }
}

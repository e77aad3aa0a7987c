//! A map format of a game's own, in the editor and on the command line.

use levelsmith_runtime::schema::Registry;

use super::text_maps::TextMaps;
use super::{CRATE, open};
use crate::support::{Finished, Sandbox};

fn write_map(sandbox: &Sandbox, rows: &str) {
    image::RgbaImage::new(16, 16).save(sandbox.path("tiles.png")).unwrap();
    sandbox.write("cave.rows", rows);
}

fn import(sandbox: &Sandbox) -> Finished {
    let arguments = ["import", "cave.rows", "-o", "out"];
    sandbox.run_program(env!("CARGO_BIN_EXE_faulty-game-under-test"), &arguments)
}

#[test]
fn the_import_command_reads_it_and_reports_its_warnings() {
    let sandbox = Sandbox::new();
    write_map(&sandbox, "####\n#.@?\n");
    import(&sandbox).exits(0).says("1 level, 5 tiles and 1 object").says("`?` means nothing");
    sandbox.run(&["check", "--strict", "out"]).exits(0);
    let entities = &sandbox.run(&["sim", "out", "--ticks", "0"]).json()["entities"];
    assert_eq!(entities["hero"]["Transform"]["position"], serde_json::json!([40.0, -24.0]));
    assert!(entities["hero"]["Player"].is_object());
}

#[test]
fn its_error_or_its_panic_writes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("cave.rows", "#");
    import(&sandbox).exits(1).says("tiles.png").says("this image cannot be read");
    write_map(&sandbox, "!");
    import(&sandbox).exits(1).says("the format blew");
    assert!(!sandbox.path("out").exists());
}

#[test]
fn a_dropped_file_of_it_is_imported() {
    let mut session = open(CRATE, Registry::standard(), |plugins| plugins.map_format(TextMaps));
    write_map(&session.sandbox, "###\n#@.\n");
    session.drop_file(session.sandbox.path("cave.rows"));
    session.wait_until("the map is read", |session| session.shows("1 level, 4 tiles and 1 object"));
    session.frames(3);
    session.click_on("Import");
    session.wait_until("it opens", |session| session.editor().title().starts_with("rows.scene"));
    assert_eq!(session.tile_count(), 4);
}

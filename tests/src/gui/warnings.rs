//! Level warnings, and the fixes that they offer.

use super::RANGE;
use crate::support::Session;

fn mend(session: &mut Session, fix: &str) {
    session.settle();
    session.click_on("Problems");
    session.click_on(fix);
    assert_eq!(session.editor().level().check(), []);
}

#[test]
fn activating_what_is_never_off_is_warned_of_and_mended() {
    for (source, target, fix, field) in [
        ("Trigger", r#""Spawner": ()"#, "Start it inactive", "Spawner.active"),
        ("Encounter", r#""Door": (open: true), "Collider": ()"#, "Start it closed", "Door.open"),
        ("Trigger", r#""Exit": ()"#, "Start it closed", "Exit.open"),
    ] {
        let mut session = Session::open(&format!(
            r#"{RANGE}
            "plate": (components: {{"Transform": (), "{source}": (activates: ["it"])}}),
            "it": (components: {{"Transform": (position: (0, 99)), {target}}}),"#
        ));
        session.settle();
        assert!(!session.shows("to no effect"));
        session.click_on("plate");
        assert!(session.shows("to no effect"), "the inspector says so");
        mend(&mut session, fix);
        assert_eq!(session.authored(&format!("it.{field}")), "false");
    }
}

#[test]
fn what_something_deactivates_may_be_on_from_the_start() {
    let session = Session::open(&format!(
        r#"{RANGE}
        "on": (components: {{"Transform": (), "Trigger": (activates: ["nest"])}}),
        "off": (components: {{"Encounter": (deactivates: ["nest"])}}),
        "nest": (prefab: "spawner"),"#
    ));
    assert_eq!(session.editor().level().check(), []);
}

#[test]
fn a_player_with_no_weapon_can_be_marked_as_meant_so() {
    let mut session = Session::open(r#""hero": (prefab: "knight"),"#);
    mend(&mut session, "Add Unarmed");
    assert!(session.text().contains(r#""Unarmed": ()"#));
}

//! The samples that are made of rules.

use crate::support::Sandbox;

fn sample(name: &str) -> String {
    format!("{}/../projects/{name}", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn each_has_no_warnings_and_a_bot_wins_it() {
    for name in ["quest", "climb"] {
        let sandbox = Sandbox::new();
        sandbox.run(&["check", "--strict", &sample(name)]).exits(0);
        let report = sandbox.run(&["playtest", &sample(name), "--runs=2", "--skill=expert"]).json();
        assert_eq!(report["win_rate"], 1.0, "{name}: {}", report["failures"]);
    }
}

//! Goal seeking, on a walk whose length is known: 300 pixels to the exit's middle.

use levelsmith_runtime::playtest::{Found, Goal, Knob, Seek, Standing};

use super::*;

fn seek(range: &str, goal: &str) -> (Playtest, Found) {
    let level = scene(
        r#""hero": (prefab: "knight", components: {"Unarmed": ()}),
        "stairs": (prefab: "exit", components: {"Transform": (position: (300, 0))}),"#,
    );
    let knobs = vec![Knob::new(&level, "hero.Movement.speed", range).unwrap()];
    let playtest = playtest(&level, Skill::EXPERT, 3);
    let seek = Seek::new(playtest.clone(), knobs, vec![goal.parse().unwrap()]).unwrap();
    (playtest, seek.run(&RunProgress::default()).unwrap().unwrap())
}

fn speed(found: &Found) -> f64 {
    found.values[0].as_number().unwrap()
}

#[test]
fn it_finds_a_near_value_and_confirms_it_on_other_seeds() {
    let (playtest, found) = seek("10..400", "seconds=5..10");
    assert!(found.is_met && found.seed != playtest.seed);
    // The exit's edge is some 280 away, so from 28 to 56 would do. It is 120 now.
    assert!((40.0..=56.0).contains(&speed(&found)), "{}", speed(&found));
    assert!((5.0..=10.0).contains(&found.report.typical("seconds").unwrap()));
}

#[test]
fn a_value_that_meets_the_goal_stays() {
    let (_, found) = seek("10..400", "seconds=1..10");
    assert_eq!((found.is_met, speed(&found)), (true, 120.0));
}

#[test]
fn a_goal_out_of_reach_is_not_met() {
    let (_, found) = seek("100..200", "seconds=20..30");
    assert_eq!((found.is_met, speed(&found)), (false, 100.0));
}

#[test]
fn the_length_of_a_few_survivors_meets_no_goal() {
    let level = drawn(QUEST, "handgun");
    let won = logs(&playtest(&level, Skill::EXPERT, 1));
    let lost = logs(&playtest(&tweaked(&level, "hero.Movement.speed", "0"), Skill::EXPERT, 2));
    let goal: Goal = "seconds=0..100".parse().unwrap();
    assert_eq!(goal.standing(&Report::of(&won)), Standing::Met);
    assert_eq!(goal.standing(&Report::of(&[won, lost].concat())), Standing::Missed);
    assert!("win_rate=90..100".parse::<Goal>().unwrap_err().contains("`0.9..1`"));
}

//! Words in a box, and in the world.

use super::*;

fn page(game: &Game) -> Option<String> {
    game.world().speech().map(|speech| speech.text)
}

fn turn_page(game: &mut Game) {
    run(game, 15, &Input::default());
    press_use(game);
}

fn beside(list: &str) -> Game {
    let saw = placed("saw", "saw", (0, 300), r#""Shuttle": (route: [(900, 0)])"#);
    game(&[player((0, 0), ""), at("elder", (16, 0), &rules(list)), saw])
}

#[test]
fn pages_turn_while_the_game_stands_still_and_a_choice_sets_off_its_rule() {
    let mut game = beside(
        r#"(when: Used(), do: [Say(text: "You have {game.gold + 2} coins.\n\nBuy?", choices: ["Yes", "No"])]),
        (when: Answered(answer: "Yes"), do: [Set(change: "game.answer = 1")]),
        (when: Answered(answer: "No"), do: [Set(change: "game.answer = 2")])"#,
    );
    press_use(&mut game);
    let before = [position(&game, "saw"), position(&game, "hero")];
    assert_eq!(page(&game).unwrap(), "You have 2 coins.");
    turn_page(&mut game);
    assert_eq!(page(&game).unwrap(), "Buy?");
    run(&mut game, 20, &walking(0.0, -1.0));
    assert_eq!([position(&game, "saw"), position(&game, "hero")], before);
    turn_page(&mut game);
    assert_eq!((page(&game), shown(&game, "game.answer")), (None, "2".into()));
}

#[test]
fn long_words_go_on_to_the_next_page_whole() {
    let speech = "Ünïcode wörds. ".repeat(40);
    let mut game = beside(&format!(r#"(when: Starts, do: [Say(text: "{speech}")])"#));
    idle(&mut game, 1);
    let mut pages = Vec::new();
    while let Some(page) = page(&game) {
        pages.push(page);
        turn_page(&mut game);
    }
    assert_eq!((pages.len(), pages.join(" ")), (3, speech.trim().into()));
}

#[test]
fn an_npc_remembers() {
    let mut game = game(&[player((0, 0), ""), placed("npc", "npc", (20, 0), "")]);
    let mut talk = || {
        press_use(&mut game);
        let said = page(&game).unwrap();
        turn_page(&mut game);
        said
    };
    assert_eq!([talk(), talk()], ["Hello, stranger.", "Good to see you again."]);
}

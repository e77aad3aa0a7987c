//! Words in a box, with pages and choices. The game stands still while one is open.

use super::areas::UseButton;
use super::steps::Say;
use super::{Acting, Flow};
use crate::basics::{Input, priority};
use crate::render::hud::Speech;
use crate::schema::{EntityId, Field, Name, Registry};
use crate::sim::{System, World};

/// The most letters on a page. Longer words go on to the next.
const PAGE_LETTERS: usize = 220;

/// A page shows for at least this long, so that a player who is firing does not skip it.
const LEAST_TICKS: u64 = 12;

pub(super) fn register(registry: &mut Registry) {
    registry.step("say {text} as {speaker} with the choices {choices}", say);
    registry.system(System::new("dialogue", priority::INPUT, listen).even_when_paused());
    registry.pause_while(|world| world.stored_resource().is_some_and(Dialogue::is_open));
    registry.remembered::<Dialogue>().hud(|world, hud| hud.speech = world.speech());
}

/// The player picked a choice in a dialogue.
#[derive(Field, Clone, Debug, Default, PartialEq)]
pub(super) struct Chose {
    /// Whose rule asked.
    pub entity: EntityId,
    pub answer: Name,
    pub player: EntityId,
}

/// A resource.
#[derive(Field, Clone, Default)]
struct Dialogue {
    /// The one that shows comes first.
    pages: Vec<Page>,
    shown_ticks: u64,
    chosen: usize,
    /// The [`buttons`] of the last tick.
    held: Vec<bool>,
}

#[derive(Field, Clone, Default)]
struct Page {
    owner: EntityId,
    speaker: Name,
    text: String,
    choices: Vec<Name>,
}

impl Dialogue {
    fn is_open(&self) -> bool {
        !self.pages.is_empty()
    }
}

impl World {
    /// The page of dialogue that shows, if one does.
    pub fn speech(&self) -> Option<Speech> {
        let dialogue = self.stored_resource::<Dialogue>()?;
        let Page { speaker, text, choices, .. } = dialogue.pages.first()?.clone();
        let is_ready = dialogue.shown_ticks >= LEAST_TICKS;
        Some(Speech { speaker, text, choices, chosen: dialogue.chosen, is_ready })
    }
}

/// Up, down, use, shoot, and any action.
fn buttons(world: &World) -> Vec<bool> {
    let input =
        world.controlled().and_then(|it| world.get::<Input>(it).map(|it| Input::clone(&it)));
    let Input { move_direction, pick_up, is_shooting, actions, .. } = input.unwrap_or_default();
    vec![move_direction.y > 0.5, move_direction.y < -0.5, pick_up, is_shooting, !actions.is_empty()]
}

fn say(world: &mut World, acting: &mut Acting, say: Say) -> Result<Flow, String> {
    let Say { text, speaker, choices } = say;
    // Nobody could turn the page.
    if world.controlled().is_none() {
        return Ok(Flow::Next);
    }
    let page = |text| Page {
        owner: acting.own.clone(),
        speaker: speaker.clone(),
        text,
        choices: Vec::new(),
    };
    let mut pages: Vec<_> =
        pages(&acting.context(world).fill_in(&text)).into_iter().map(page).collect();
    if pages.is_empty() && !choices.is_empty() {
        pages.push(page(String::new()));
    }
    let Some(last) = pages.last_mut() else { return Ok(Flow::Next) };
    last.choices = choices;
    let held = buttons(world);
    world.change_resource(|dialogue: &mut Dialogue| {
        dialogue.held = held;
        dialogue.pages.extend(pages);
    });
    // The scene's clock stands still until the last page is turned.
    Ok(Flow::Wait(1))
}

fn pages(text: &str) -> Vec<String> {
    let mut pages = Vec::new();
    for mut rest in text.replace('\r', "").split("\n\n").map(str::trim) {
        while let Some((limit, _)) = rest.char_indices().nth(PAGE_LETTERS) {
            let after_sentence =
                rest[..limit].rfind(". ").map(|at| at + 1).filter(|at| *at > limit / 2);
            let end = after_sentence.or_else(|| rest[..limit].rfind(char::is_whitespace));
            let (page, after) = rest.split_at(end.unwrap_or(limit));
            pages.push(page.to_owned());
            rest = after.trim_start();
        }
        pages.extend((!rest.is_empty()).then(|| rest.to_owned()));
    }
    pages
}

fn listen(world: &mut World) {
    if !world.stored_resource().is_some_and(Dialogue::is_open) {
        return;
    }
    let held = buttons(world);
    let player = world.controlled().map(|it| world.id(it));
    let input =
        world.controlled().and_then(|it| world.get::<Input>(it).map(|it| Input::clone(&it)));
    let is_clicked =
        |place: &usize| input.as_ref().is_some_and(|it| it.holds(&Speech::choice_action(*place)));
    world.change_resource(|button: &mut UseButton| button.is_down = held[2]);
    let turned = world.change_resource(|dialogue: &mut Dialogue| {
        let before = std::mem::replace(&mut dialogue.held, held.clone());
        let is_pressed = |button: usize| held[button] && before.get(button) == Some(&false);
        let count = dialogue.pages[0].choices.len().max(1);
        let step = count + usize::from(is_pressed(1)) - usize::from(is_pressed(0));
        dialogue.chosen = (dialogue.chosen + step) % count;
        dialogue.chosen = (0..count).find(is_clicked).unwrap_or(dialogue.chosen);
        // A shot must not give an answer.
        let has_choices = !dialogue.pages[0].choices.is_empty();
        let goes_on = is_pressed(2) || is_pressed(3) && !has_choices || is_pressed(4);
        let turns = dialogue.shown_ticks >= LEAST_TICKS && goes_on;
        dialogue.shown_ticks += 1;
        (turns || player.is_none()).then(|| {
            dialogue.shown_ticks = 0;
            (dialogue.pages.remove(0), std::mem::take(&mut dialogue.chosen))
        })
    });
    if let Some(((page, chosen), player)) = turned.zip(player)
        && let Some(answer) = page.choices.get(chosen)
    {
        world.emit(Chose { entity: page.owner, answer: answer.clone(), player });
    }
}

//! Gets any bot through a dialogue.

use std::collections::BTreeMap;

use crate::basics::Input;
use crate::schema::Name;
use crate::sim::World;

/// It tries each answer in turn, the ones that it has given least first.
#[derive(Clone, Default)]
pub(crate) struct Talker {
    answers: BTreeMap<Name, u32>,
}

impl Talker {
    /// What to press on the next tick, if a dialogue is open.
    pub fn press(&mut self, world: &World) -> Option<Input> {
        let speech = world.speech()?;
        let mut input = Input::default();
        // A press counts only after a tick with nothing pressed.
        if speech.is_ready && world.tick().is_multiple_of(4) {
            let given = |place: &usize| self.answers.get(&speech.choices[*place]).copied();
            match (0..speech.choices.len()).min_by_key(given) {
                Some(wanted) if wanted != speech.chosen => input.move_direction.y = -1.0,
                wanted => {
                    input.pick_up = true;
                    let answer = wanted.map(|place| speech.choices[place].clone());
                    answer.into_iter().for_each(|it| *self.answers.entry(it).or_default() += 1);
                }
            }
        }
        Some(input)
    }
}

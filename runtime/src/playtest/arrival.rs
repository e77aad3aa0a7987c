//! Starts in the middle of a game: at any place, with the kit that a player arrives with.

use glam::Vec2;

use super::log::scene_name;
use super::{Playtest, RunProgress};
use crate::basics::Transform;
use crate::basics::collision::{Convex, Obstacles, Solid};
use crate::parallel;
use crate::problem::Problems;
use crate::replay::{Change, Script};
use crate::scene::{FieldPath, Level};
use crate::schema::formula::Scope;
use crate::schema::{Record, Value};
use crate::sim::{Game, Kit};

/// The change that has the controlled entity of `start` begin at `position`.
///
/// # Errors
/// There is no such entity, or that place is in a wall.
pub fn start_at(start: &Script, position: Vec2) -> Result<Change, String> {
    let mut game = Game::new(start.level().clone());
    start.make_changes(&mut game);
    let world = game.world();
    let player = world.controlled().ok_or("this scene has no player to put there")?;
    let is_other = |wall: &Solid| wall.root != Some(player);
    if Obstacles::walls(world).overlap(&Convex::point(position), is_other).is_some() {
        return Err(format!("the start at {}, {} is inside a wall", position.x, position.y));
    }
    let local = world.parent_placement(player).map_or(position, |parent| parent.localize(position));
    let path = FieldPath::new(&world.id(player), Transform::NAME).join("position");
    Ok(Change::write(&path, &Value::Vec2(local)))
}

/// The changes that start `level` as a player comes into it. To find out, the bots of `playtest`
/// play from `first`, the scene that the game starts in, and the first that arrives counts. `None`
/// if that is cancelled.
///
/// # Errors
/// No bot arrives, or `first` cannot be played.
pub fn kit_on_arrival(
    playtest: &Playtest,
    first: &Level,
    level: &Level,
    progress: &RunProgress,
) -> Result<Option<Vec<Change>>, Problems> {
    const ROUNDS: usize = 5;
    const TRIES_A_ROUND: usize = 4;
    let scene = scene_name(level);
    if scene_name(first) == scene {
        return Ok(Some(Vec::new()));
    }
    let mut lead_in = Playtest { start: Script::new(first.clone(), None), ..playtest.clone() };
    lead_in.assignment.is_one_scene = false;
    lead_in.assignment.ticks = lead_in.assignment.ticks.max(Playtest::TICKS);
    let start = lead_in.checked_start()?;
    let arrive = |index: usize| {
        let script = lead_in.script(lead_in.seed_of(index));
        let mut game = start.clone();
        while !script.has_ended(&game) && !progress.is_cancelled() {
            let stage = game.stage();
            let next = game.world().tick() + 1;
            script.play(&mut game, next, |_| {});
            if game.stage() != stage && scene_name(game.level()) == scene {
                return Some(changes_like(&game));
            }
        }
        None
    };
    for round in 0..ROUNDS {
        let tries = (round * TRIES_A_ROUND..).take(TRIES_A_ROUND).collect();
        let arrived = parallel::map(tries, arrive).into_iter().flatten().next();
        if arrived.is_some() || progress.is_cancelled() {
            return Ok(arrived.filter(|_| !progress.is_cancelled()));
        }
    }
    let tries = ROUNDS * TRIES_A_ROUND;
    let from = scene_name(first);
    Err(playtest.problem(format!(
        "no bot gets from `{from}` to `{scene}` in {tries} runs, so there is no kit to start with"
    )))
}

fn changes_like(game: &Game) -> Vec<Change> {
    let Kit { items, values } = game.kit().unwrap_or_default();
    let items = (!items.is_empty()).then(|| items.iter().map(ToString::to_string).collect());
    let writes = values.iter().map(|(path, value)| Change::write(path, value));
    let variables = game.world().variables(&Scope::Game).into_iter();
    let variables = variables.map(|it| Change::Variable { name: it.name.into(), value: it.value });
    items.map(Change::Kit).into_iter().chain(writes).chain(variables).collect()
}

//! What happened in one run.

use foldhash::HashMap;
use glam::Vec2;

use super::RunProgress;
use crate::replay::{Ending, Script};
use crate::scene::Level;
use crate::schema::{EntityId, Fields, Name, Value};
use crate::sim::{Fight, Game, Stage, Wound};

/// The player's place is noted on every tick that this divides.
pub(super) const PATH_TICKS: u64 = 6;

/// What happened in one run, for a [`Report`](super::Report) and a [`Heat`](super::Heat).
#[derive(Clone, Debug, Default)]
pub struct RunLog {
    /// The seed that plays it again.
    pub seed: u64,
    /// Its length, up to its win.
    pub ticks: u64,
    /// Whether it was won.
    pub is_won: bool,
    pub(super) why_lost: String,
    /// The game's own, as it ended.
    pub(super) metrics: Fields,
    /// One for each time that a scene was entered.
    pub(super) visits: Vec<Visit>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Visit {
    pub scene: Name,
    pub span: Span,
    pub fights: Vec<(EntityId, Span)>,
    pub wounds: Vec<NotedWound>,
    pub path: Vec<Vec2>,
    /// Where the player was last.
    pub end: Vec2,
}

/// Some ticks of a run.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Span {
    pub first: u64,
    pub last: u64,
    pub is_won: bool,
}

#[derive(Clone, Debug)]
pub(super) struct NotedWound {
    pub tick: u64,
    pub wound: Wound,
    /// The other side: its id, or its prefab if it was spawned.
    pub source: Name,
    /// The other side's prefab.
    pub kind: Name,
    pub weapon: Name,
}

impl RunLog {
    /// Whether the game itself was won, and not just a scene of it left.
    pub fn is_game_won(&self) -> bool {
        self.metrics.get("won") == Some(&Value::Bool(true))
    }

    /// Plays `game`, the start of `script`, until that [is over](Script::is_over). `None` if that is cancelled.
    pub fn of(script: &Script, mut game: Game, ticks: u64, progress: &RunProgress) -> Option<Self> {
        let mut logger = Logger::default();
        logger.enter(&game);
        progress.play(script, &mut game, ticks, |game| logger.observe(game))?;
        let (ending, plight) =
            script.takeover(&game).map(|it| (it.ending, it.plight)).unwrap_or_default();
        let world = game.world();
        let is_won = world.won_at().is_some() || ending == Some(Ending::Won);
        let mut visits = logger.visits;
        if is_won && world.won_at().is_none() {
            // It has only just set foot in the next scene.
            visits.pop();
        }
        if let Some(last) = visits.last_mut() {
            last.span.is_won = is_won;
        }
        let wounds = visits.last().map_or(&[][..], |visit| &visit.wounds);
        let killer = wounds.iter().rfind(|it| it.wound.is_taken && it.wound.is_fatal);
        let why_lost = match (ending, killer) {
            (Some(Ending::Stuck(why)), _) => why,
            (_, Some(killer)) if plight.is_empty() => format!("died to {}", killer.source),
            (_, Some(killer)) => format!("died to {}, {plight}", killer.source),
            (Some(Ending::Died), None) => "died".into(),
            _ => "ended without a win".into(),
        };
        let ticks = world.won_at().unwrap_or(world.tick());
        Some(Self {
            seed: script.seed(),
            ticks,
            is_won,
            why_lost,
            metrics: world.metrics(),
            visits,
        })
    }
}

#[derive(Default)]
struct Logger {
    visits: Vec<Visit>,
    stage: Stage,
    is_over: bool,
    /// The prefabs of the running scene's entities. Looking one up reads its text.
    kinds: HashMap<EntityId, Name>,
    /// The scene that this tick's wounds were dealt in, though the game may have left it since.
    level: Option<Level>,
}

impl Logger {
    fn enter(&mut self, game: &Game) {
        let first = game.world().tick() + 1;
        let span = Span { first, last: first, is_won: false };
        self.visits.push(Visit { scene: scene_name(game.level()), span, ..Visit::default() });
        self.stage = game.stage();
        self.level = Some(game.level().clone());
        self.kinds.clear();
        self.note_place(game);
    }

    fn observe(&mut self, game: &Game) {
        if self.is_over {
            return;
        }
        let world = game.world();
        let tick = world.tick();
        self.is_over = world.won_at().is_some();
        let wounds: Vec<_> = world.wounds().iter().map(|it| self.noted(game, it)).collect();
        let Some(visit) = self.visits.last_mut() else { return };
        visit.wounds.extend(wounds);
        visit.span.last = tick;
        for (_, span) in visit.fights.iter_mut().filter(|(_, span)| !span.is_won) {
            span.last = tick;
        }
        if game.stage().scenes != self.stage.scenes {
            visit.span.is_won = true;
            return self.enter(game);
        }
        for Fight { id, is_won } in world.fights() {
            match visit.fights.iter_mut().find(|(known, _)| *known == id) {
                Some((_, span)) => span.is_won |= is_won,
                None => visit.fights.push((id, Span { first: tick, last: tick, is_won })),
            }
        }
        self.note_place(game);
    }

    fn note_place(&mut self, game: &Game) {
        let world = game.world();
        let place = world.controlled().and_then(|player| world.placement(player));
        let Some(visit) = self.visits.last_mut() else { return };
        visit.end = place.map_or(visit.end, |place| place.position);
        if place.is_some() && world.tick().is_multiple_of(PATH_TICKS) {
            visit.path.push(visit.end);
        }
    }

    fn noted(&mut self, game: &Game, wound: &Wound) -> NotedWound {
        let weapon = match wound.means.split_once('/') {
            _ if wound.means.is_empty() => "touch".into(),
            Some((owner, part)) => format!("{}/{part}", self.kind_of(game, owner)).into(),
            None => self.kind_of(game, &wound.means),
        };
        NotedWound {
            tick: game.world().tick(),
            source: stem(&wound.other).into(),
            kind: self.kind_of(game, &wound.other),
            weapon,
            wound: wound.clone(),
        }
    }

    /// The prefab of the entity `id`, else its id.
    fn kind_of(&mut self, game: &Game, id: &str) -> Name {
        let world = game.world();
        let find = |id: &EntityId| {
            let origin = world.entity(id).and_then(|entity| world.origin(entity));
            let prefab = match origin {
                Some(origin) => origin.authored.prefab.clone(),
                None => self.level.as_ref().and_then(|level| level.blueprint(id)?.prefab),
            };
            prefab.map_or_else(|| stem(id).into(), |prefab| prefab.to_name())
        };
        self.kinds.entry(EntityId::new(id)).or_insert_with_key(find).clone()
    }
}

/// `slime` for `slime#12`.
fn stem(id: &str) -> &str {
    id.split_once('#').map_or(id, |(stem, _)| stem)
}

/// What reports call the scene of `level`.
pub fn scene_name(level: &Level) -> Name {
    let file = || level.path.file_name().unwrap_or_default().to_string_lossy().into();
    level.asset().map_or_else(file, |asset| asset.name)
}

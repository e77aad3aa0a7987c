//! How an edit reaches a run: on the next tick, or from its start.

use std::collections::HashMap;

use levelsmith_model::document::arrange::{Mover, tidy};
use levelsmith_model::document::{Change, Document, Transaction};
use levelsmith_runtime::Vec2;
use levelsmith_runtime::basics::Transform;
use levelsmith_runtime::replay::Script;
use levelsmith_runtime::scene::{Edit, EditError, FieldPath, Level};
use levelsmith_runtime::schema::{Field, Record, Value};

use super::Run;

/// The last change to the run's past, which Escape and Undo take back exactly.
pub(super) struct Rewrite {
    fork: Level,
    script: Script,
    first_tick: u64,
    /// Whether its gesture is still under way.
    is_open: bool,
    /// For each dragged field, the way from where it showed to where it starts.
    starts: HashMap<FieldPath, Vec2>,
}

impl Run {
    /// The tick that "from the start" means now.
    pub fn start_tick(&self) -> u64 {
        self.looped.map_or(1, |looped| looped.first.min(self.timeline.cursor() + 1))
    }

    /// The past tick that an edit would act from; with none, it acts on the next.
    fn rewritten_tick(&self) -> Option<u64> {
        let is_held = self.is_paused || self.looped.is_some() && !self.is_recording();
        (self.edits_from_start && is_held).then(|| self.start_tick())
    }

    /// Changes the fork, and carries the difference into the run.
    pub fn change_fork<R>(&mut self, change: impl FnOnce(&mut Document) -> R) -> R {
        let before = self.fork.level().clone();
        let result = change(&mut self.fork);
        if !before.is_same(self.fork.level()) {
            match self.rewrite.take_if(|rewrite| rewrite.fork.is_same(self.fork.level())) {
                Some(Rewrite { script, first_tick, .. }) => {
                    self.timeline.keep_ghost();
                    self.timeline.revert(script, first_tick - 1);
                }
                None => {
                    self.close_rewrite();
                    self.carry(&before, &[]);
                }
            }
        }
        if !self.fork.history().is_in_gesture() {
            self.close_rewrite();
        }
        result
    }

    /// An edit goes into the fork's version of the file that it belongs in. One to what only the game
    /// has, such as a projectile or a run-time field, changes the world alone, on the next tick.
    pub fn apply(&mut self, transaction: &Transaction) -> Result<(), EditError> {
        let level = self.fork.level().clone();
        let homes: Vec<_> =
            transaction.edits.iter().map(|edit| (edit, self.in_its_home(edit))).collect();
        let is_all_live = !homes.is_empty() && homes.iter().all(|(_, home)| home.is_none());
        let revised = self.rewritten_tick().filter(|_| !is_all_live);
        // The live value may differ from the authored one, so a write of the authored value, or of
        // one half of a vector, has to reach the world by itself.
        let written = homes.iter().filter(|(_, home)| revised.is_none() || home.is_none());
        let mut writes: Vec<_> = written.filter_map(|(edit, _)| self.live_write(edit)).collect();
        if let Some(tick) = revised {
            self.open_rewrite(&level, tick);
        } else if self.is_paused && !self.fork.history().is_in_gesture() {
            self.timeline.keep_ghost();
        }
        let mut edits = Vec::new();
        for (shown, home) in &homes {
            let Some(home) = home else { continue };
            let from_start = revised.and_then(|_| self.moving_the_start(shown));
            edits.extend(from_start.unwrap_or_else(|| vec![home.clone()]));
        }
        let own = Transaction { edits, ..transaction.clone() };
        self.fork.apply(&own)?;
        if !own.change.is_empty() {
            self.carry(&level, &[]);
        } else if !own.edits.is_empty() {
            self.carry(&level, &own.edits);
        }
        for (shown, _) in homes.iter().filter(|(_, home)| revised.is_none() && home.is_some()) {
            if let Edit::Reset(path) = shown {
                writes.extend(
                    self.authored_value(self.fork.level(), path).map(|it| (path.clone(), it)),
                );
            }
        }
        for (path, value) in writes {
            if self.game().world().value(&path).as_ref() != Some(&value) {
                self.rewrite = None;
                self.timeline.write(path, value);
            }
        }
        Ok(())
    }

    /// What `version` of the fork says of the field at `path` of the world.
    fn authored_value(&self, version: &Level, path: &FieldPath) -> Option<Value> {
        let address = self.address_of(path)?;
        version.home_of(&address).ok()?.value(&address.path)
    }

    /// Moves the controlled entity in the world alone, so it is no tweak.
    pub fn put_controlled_at(&mut self, point: Vec2) {
        let world = self.game().world();
        let mover = world.controlled().and_then(|entity| Mover::of(world, entity));
        if let Some((path, value)) =
            mover.and_then(|it| self.live_write(&it.moved_by(point - it.start)))
        {
            self.timeline.write(path, value);
        }
    }

    /// Carries the step from `before` to the fork, which `edits` made if they are known, into each
    /// version of the level that it is to hold for.
    fn carry(&mut self, before: &Level, edits: &[Edit]) {
        let after = self.fork.level().clone();
        let change = |level: &Level| {
            let is_edited = !edits.is_empty() && !level.is_same(before);
            let edited = is_edited.then(|| level.edited(edits).ok()).flatten();
            let mut changed = edited.unwrap_or_else(|| Change::rebase(level, before, &after));
            // The game tells scenes apart by their paths, so a run keeps the one that it began with.
            changed.path.clone_from(&level.path);
            changed
        };
        match self.rewritten_tick() {
            Some(tick) => {
                self.open_rewrite(before, tick);
                self.timeline.change_from(tick, edits, change);
            }
            None => {
                self.rewrite = None;
                self.timeline.change_now(change);
            }
        }
    }

    fn open_rewrite(&mut self, fork: &Level, first_tick: u64) {
        if !self.rewrite.as_ref().is_some_and(|it| it.is_open && it.first_tick == first_tick) {
            self.timeline.keep_ghost();
            let fork = fork.clone();
            let script = self.timeline.script().clone();
            self.rewrite =
                Some(Rewrite { fork, script, first_tick, is_open: true, starts: HashMap::new() });
        }
    }

    fn close_rewrite(&mut self) {
        self.rewrite.iter_mut().for_each(|rewrite| rewrite.is_open = false);
    }

    /// What has walked or been hurt, and is dragged a little, is to start that little different,
    /// and not as it is now. `None` for an edit that means the same at the start.
    fn moving_the_start(&mut self, shown: &Edit) -> Option<Vec<Edit>> {
        let Edit::Set(path, ron) = shown else { return None };
        let gauge = self.fork.level().registry().find(&path.component)?.gauge();
        let gauge = gauge.filter(|gauge| path.fields == [gauge.amount]);
        if gauge.is_none() && (path.component != Transform::NAME || path.fields != ["position"]) {
            return None;
        }
        let way = self.way_to_start(path).filter(|way| *way != Vec2::ZERO)?;
        let (_, info) = self.fork.level().describe(path).ok()?;
        let typed = info.parse(ron).ok()?;
        let start = tidy(as_point(&typed)? + way);
        let Some(gauge) = gauge else {
            return Some(vec![self.address_of(path)?.set(start.to_value().to_string())]);
        };
        let number = |number: f32| match typed {
            Value::Int(_) => Value::Int(number as i64).to_string(),
            _ => Value::Float(number).to_string(),
        };
        let amount = start.x.max(info.min.unwrap_or(f32::MIN));
        // What was full at the start needs room for more.
        let capacity = FieldPath::new(&path.entity, &path.component).join(gauge.capacity);
        let room = |version: &Level| Some(as_point(&self.authored_value(version, &capacity)?)?.x);
        let needed = room(&self.rewrite.as_ref()?.fork)?.max(amount);
        let resized =
            (room(self.fork.level())? != needed).then(|| self.address_of(&capacity)).flatten();
        let resized = resized.map(|capacity| capacity.set(number(needed)));
        Some(resized.into_iter().chain([self.address_of(path)?.set(number(amount))]).collect())
    }

    /// From the value that showed when the gesture began to the one at the start.
    fn way_to_start(&mut self, path: &FieldPath) -> Option<Vec2> {
        let rewrite = self.rewrite.as_ref()?;
        if let Some(way) = rewrite.starts.get(path) {
            return Some(*way);
        }
        let shown = self.game().world().value(path)?;
        let then =
            (rewrite.first_tick > 1).then(|| self.timeline.history().seek(rewrite.first_tick - 1));
        let at_start = match then.filter(|game| game.level().path == self.game().level().path) {
            Some(game) => game.world().value(path).unwrap_or(shown.clone()),
            None => self.authored_value(rewrite.script.level_after(0), path)?,
        };
        let way = as_point(&at_start)? - as_point(&shown)?;
        self.rewrite.as_mut()?.starts.insert(path.clone(), way);
        Some(way)
    }

    /// The whole field that `edit` writes to, with the value that it is to have in the world.
    fn live_write(&self, edit: &Edit) -> Option<(FieldPath, Value)> {
        let Edit::Set(path, ron) = edit else { return None };
        let (mut path, info) = self.fork.level().describe(path).ok()?;
        let parts = path.fields.split_off(path.fields.first().map(|_| 1)?);
        let value = self.game().world().value(&path)?.with_part(&parts, info.parse(ron).ok()?)?;
        Some((path, value))
    }
}

/// A number lies on the x axis.
fn as_point(value: &Value) -> Option<Vec2> {
    match value {
        Value::Vec2(point) => Some(*point),
        number => Some(Vec2::X * number.as_number()? as f32),
    }
}

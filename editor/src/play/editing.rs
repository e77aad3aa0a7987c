//! How an edit reaches a run: on the next tick, or from its start.

use std::collections::HashMap;
use std::sync::Arc;

use levelsmith_model::document::arrange::{Mover, tidy};
use levelsmith_model::document::{Document, Transaction};
use levelsmith_runtime::Vec2;
use levelsmith_runtime::basics::Transform;
use levelsmith_runtime::replay::Script;
use levelsmith_runtime::scene::{Edit, EditError, FieldPath, Level, Scene};
use levelsmith_runtime::schema::{Field, Record, Value};

use super::Run;

/// The last change to the run's past, which Escape and Undo take back exactly.
pub(super) struct Rewrite {
    fork: Level,
    script: Script,
    first_tick: u64,
    /// Whether its gesture is still under way.
    is_open: bool,
    /// For each dragged entity, the way from where it showed to where it starts.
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

    /// Edits to what only the game has, such as a projectile, a run-time field or the scene beyond
    /// an exit, change the world alone, on the next tick.
    pub fn apply(&mut self, transaction: &Transaction) -> Result<(), EditError> {
        let (level, is_away) = (self.fork.level().clone(), self.is_away());
        let is_own = |edit: &Edit| match edit {
            _ if is_away => false,
            _ => is_authored(&level, edit),
        };
        if is_away && transaction.edits.iter().any(|edit| !matches!(edit, Edit::Set(..))) {
            return Err(EditError::new(
                "This is another scene: open it to edit more than its values",
            ));
        }
        let (mut own, live): (Vec<_>, Vec<_>) = transaction.edits.iter().cloned().partition(is_own);
        let revised = self.rewritten_tick().filter(|_| !own.is_empty() || live.is_empty());
        // The live value may differ from the authored one, so a write of the authored value, or of
        // one half of a vector, has to reach the world by itself.
        let written = if revised.is_some() { &live } else { &transaction.edits };
        let mut writes: Vec<_> = written.iter().filter_map(|edit| self.live_write(edit)).collect();
        if let Some(tick) = revised {
            self.open_rewrite(&level, tick);
            own.iter_mut().for_each(|edit| _ = self.move_the_start(edit));
        } else if self.is_paused && !self.fork.history().is_in_gesture() {
            self.timeline.keep_ghost();
        }
        let own = Transaction { edits: own, ..transaction.clone() };
        self.fork.apply(&own)?;
        if !own.edits.is_empty() || !own.prefab_edits.is_empty() {
            self.carry(&level, &own.edits);
        }
        writes.extend(own.edits.iter().filter(|_| revised.is_none()).filter_map(
            |edit| match edit {
                Edit::Reset(path) => Some((path.clone(), self.fork.level().value(path)?)),
                _ => None,
            },
        ));
        for (path, value) in writes {
            if self.game().world().value(&path).as_ref() != Some(&value) {
                self.rewrite = None;
                self.timeline.write(path, value);
            }
        }
        Ok(())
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
            let is_new_project = !Arc::ptr_eq(&before.project, &after.project);
            let project = if is_new_project { &after.project } else { &level.project };
            let edited = || level.edited(edits).ok().filter(|_| !edits.is_empty());
            let merged =
                || Scene::merge(&before.scene, &after.scene, &level.scene, after.registry());
            let scene = match level.scene == before.scene {
                true => after.scene.clone(),
                false => edited().map_or_else(|| merged().scene(), |level| level.scene),
            };
            // The game tells scenes apart by their paths, so a run keeps the one that it began with.
            Level::new(&level.path, scene, project.clone())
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
            let (fork, script) = (fork.clone(), self.timeline.script().clone());
            self.rewrite =
                Some(Rewrite { fork, script, first_tick, is_open: true, starts: HashMap::new() });
        }
    }

    fn close_rewrite(&mut self) {
        self.rewrite.iter_mut().for_each(|rewrite| rewrite.is_open = false);
    }

    /// An entity that has walked, and is dragged a little, is to start that little further on, and
    /// not where it is now.
    fn move_the_start(&mut self, edit: &mut Edit) -> Option<()> {
        let Edit::Set(path, ron) = edit else { return None };
        if path.component != Transform::NAME || path.fields != ["position"] {
            return None;
        }
        let rewrite = self.rewrite.as_mut()?;
        let shown = Vec2::from_value(&self.timeline.game().world().value(path)?);
        let at_start = match rewrite.first_tick {
            1 => rewrite.script.level_after(0).value(path)?,
            tick => {
                let is_known = rewrite.starts.contains_key(path);
                let then = (!is_known).then(|| self.timeline.history().seek(tick - 1));
                then.and_then(|game| game.world().value(path)).unwrap_or(shown.to_value())
            }
        };
        let way =
            *rewrite.starts.entry(path.clone()).or_insert(Vec2::from_value(&at_start) - shown);
        let target = Vec2::from_value(&self.fork.level().describe(path).ok()?.1.parse(ron).ok()?);
        (way != Vec2::ZERO).then(|| *ron = tidy(target + way).to_value().to_string())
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

/// Whether a scene can hold what `edit` changes.
pub fn is_authored(level: &Level, edit: &Edit) -> bool {
    match edit {
        Edit::Set(path, _) | Edit::Reset(path) | Edit::RemoveComponent(path) => {
            let is_spawned = path.entity.contains('#') && level.blueprint(&path.entity).is_none();
            !is_spawned && !level.describe(path).is_ok_and(|(_, info)| info.runtime)
        }
        _ => true,
    }
}

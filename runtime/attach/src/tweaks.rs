//! The values that clients have set, each with its scene and with what it replaced there.

use std::collections::BTreeMap;
use std::sync::Arc;

use levelsmith_format::edit::FieldPath;
use levelsmith_format::level::Level;
use levelsmith_format::value::Value;

use crate::Tweak;
use crate::announcement::scene_file;
use crate::host::Owner;

const MOST_TWEAKS: usize = 10_000;

#[derive(Default)]
pub(crate) struct Tweaks {
    /// By scene and field. The order puts a whole before its parts, so the later of the two wins
    /// when they are kept.
    noted: BTreeMap<(String, FieldPath), Noted>,
    /// The level that they were last compared with.
    seen: Option<Level>,
}

struct Noted {
    ron: String,
    owner: Owner,
    /// What the game's level had.
    authored: Option<Value>,
    /// What the file has, as far as the game knows. A game that does not reload lags behind it.
    in_file: Option<String>,
}

impl Tweaks {
    pub fn ensure_room(&self, more: usize) -> Result<(), String> {
        match self.noted.len() + more <= MOST_TWEAKS {
            true => Ok(()),
            false => Err(format!("a game takes at most {MOST_TWEAKS} tweaks")),
        }
    }

    pub fn note(&mut self, level: &Level, path: FieldPath, value: &Value, owner: &Owner) {
        if let Value::Struct(fields) = value {
            for (name, part) in fields.iter() {
                self.note(level, path.join(name), part, owner);
            }
            return;
        }
        self.follow(level);
        let authored = level.value(&path);
        let key = (scene_file(level), path);
        let in_file = match self.noted.get(&key) {
            Some(earlier) => earlier.in_file.clone(),
            None => authored.as_ref().map(Value::to_string),
        };
        let (scene, whole) = &key;
        self.noted.retain(|(other_scene, other), _| other_scene != scene || !whole.holds(other));
        self.noted
            .insert(key, Noted { ron: value.to_string(), owner: owner.clone(), authored, in_file });
    }

    /// For a field of another file than the running scene, where the level itself takes the value.
    pub fn note_edit(
        &mut self,
        [before, after]: [&Level; 2],
        path: FieldPath,
        value: &Value,
        owner: &Owner,
    ) {
        self.note(before, path.clone(), value, owner);
        let file = scene_file(after);
        for ((_, part), noted) in self.noted.iter_mut().filter(|((scene, _), _)| *scene == file) {
            if path.holds(part) {
                noted.authored = after.value(part);
            }
        }
    }

    pub fn note_kept(&mut self, tweak: Tweak) {
        let key = tweak.field.parse().map(|path| (tweak.scene, path));
        if let Some(noted) = key.ok().and_then(|key| self.noted.get_mut(&key)) {
            noted.in_file = Some(tweak.ron);
        }
    }

    /// Forgets those whose field a reload has changed, since the game then took the file's value.
    fn follow(&mut self, level: &Level) {
        let is_same = |seen: &Level| {
            Arc::ptr_eq(&seen.project, &level.project)
                && seen.path == level.path
                && seen.scene == level.scene
        };
        if !self.seen.as_ref().is_some_and(is_same) {
            let running = scene_file(level);
            self.noted
                .retain(|(scene, path), it| *scene != running || level.value(path) == it.authored);
            self.seen = Some(level.clone());
        }
    }

    pub fn list(&mut self, level: &Level, asker: &Owner) -> Vec<Tweak> {
        self.follow(level);
        let tweak = |((scene, path), noted): (&(String, FieldPath), &Noted)| Tweak {
            scene: scene.clone(),
            field: path.to_string(),
            ron: noted.ron.clone(),
            replaced: noted.in_file.clone(),
            yours: noted.owner.ptr_eq(asker),
        };
        self.noted.iter().map(tweak).collect()
    }
}

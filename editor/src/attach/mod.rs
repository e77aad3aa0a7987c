//! Attaching a tab to a game in another process.
//!
//! The tab then shows a mirror of that game's world, so the viewport, the outliner and the
//! inspector work as they do in play. Edits go to the game and to a fork of the document.

mod launch;
mod link;

use std::collections::{HashSet, VecDeque};
use std::path::Path;

pub use launch::Launch;
use levelsmith_model::document::{Document, Transaction};
use levelsmith_runtime::attach::{self, Announcement, Request, Status};
use levelsmith_runtime::files::is_same_file;
use levelsmith_runtime::scene::{Edit, EditError, FieldPath, Level, Scene};
use levelsmith_runtime::schema::{SchemaFile, StructInfo, Value};
use levelsmith_runtime::sim::World;
use link::{Link, News, Resources, Sight};

use crate::play::{Tweak, is_authored, tweaks_between};
use crate::ui::Palette;

const MOST_EVENTS: usize = 500;

pub struct Attachment {
    link: Link,
    pub game: Announcement,
    /// Why there is no connection now.
    loss: Option<String>,
    status: Status,
    /// Whether the game has gone on to another scene than the tab's.
    pub is_elsewhere: bool,
    world: World,
    /// Takes the place of `world` with a new connection's first sight, so the view is never blank.
    next_world: Option<World>,
    /// The authored level, in the project that has the game's components.
    base: Level,
    fork: Document,
    pub events: VecDeque<serde_json::Value>,
    pub resources: Resources,
    pub watched: Vec<FieldPath>,
    /// The last thing that the game would not do.
    refusal: Option<String>,
}

impl Attachment {
    pub fn system_times(&self) -> &[levelsmith_runtime::attach::SystemTime] {
        &self.status.systems
    }

    /// It shows `world`, that of `level`, until the game has told of its own.
    pub fn new(
        ctx: &egui::Context,
        folder: &Path,
        game: Announcement,
        level: &Level,
        world: &World,
    ) -> Self {
        Self {
            link: Link::new(ctx, folder.to_owned(), game.clone(), level.project.clone()),
            game,
            loss: Some(String::new()),
            status: Status::default(),
            is_elsewhere: false,
            world: world.clone(),
            next_world: None,
            base: level.clone(),
            fork: Document::new(level.clone()),
            events: VecDeque::new(),
            resources: Resources::new(),
            watched: Vec::new(),
            refusal: None,
        }
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// The level with the tweaks.
    pub fn fork(&self) -> &Document {
        &self.fork
    }

    pub fn is_connected(&self) -> bool {
        self.loss.is_none()
    }

    pub fn is_paused(&self) -> bool {
        self.is_connected() && self.status.paused
    }

    /// The game, with the scene that it is in now.
    pub fn game_now(&self) -> Announcement {
        let mut game = self.game.clone();
        game.scene.clone_from(&self.status.scene);
        game
    }

    pub fn request(&self, request: Request) {
        self.link.send(request);
    }

    /// How the game is doing, in words and as a colour.
    pub fn state(&self, palette: &Palette) -> (String, egui::Color32) {
        let status = &self.status;
        let absent = "absent".to_owned();
        match (&self.loss, &self.refusal, &status.watch_hit) {
            (Some(loss), ..) if loss.is_empty() => ("Connecting…".into(), palette.warning),
            (Some(loss), ..) => (format!("Waiting for it to come back ({loss})"), palette.error),
            (_, Some(refusal), _) => (format!("Refused: {refusal}"), palette.error),
            (.., Some(hit)) => {
                let [from, to] =
                    [&hit.from, &hit.to].map(|value| value.as_ref().unwrap_or(&absent));
                (
                    format!(
                        "Paused on tick {}: {} went from {from} to {to}",
                        status.tick, hit.field
                    ),
                    palette.warning,
                )
            }
            _ if self.next_world.is_some() => ("Reading its entities…".into(), palette.warning),
            _ if status.paused => {
                (format!("Paused on tick {}. F10 steps, F9 plays on", status.tick), palette.warning)
            }
            _ => (format!("Running, tick {}", status.tick), palette.playing),
        }
    }

    /// The game's own components.
    pub fn schema(&self) -> SchemaFile {
        let own = self.base.registry().components().filter(|info| info.is_described());
        SchemaFile::new(own.map(|info| StructInfo::clone(info.schema())).collect())
    }

    pub fn tweaks(&self) -> Vec<Tweak> {
        tweaks_between(&self.base, self.fork.level())
    }

    /// Takes in what the game has said. Says whether there was anything.
    pub fn poll(&mut self) -> bool {
        let news: Vec<_> = self.link.news.try_iter().take(4).collect();
        let has_news = !news.is_empty();
        for news in news {
            match news {
                News::Connected(game, project) => {
                    (self.game, self.loss, self.refusal) = (game, None, None);
                    self.next_world = Some(World::new(project.clone()));
                    self.status = Status::default();
                    self.base.project = project.clone();
                    self.fork.set_project(project);
                    self.is_elsewhere = !is_same_file(self.game.scene.as_ref(), &self.base.path);
                    self.events.clear();
                    self.send_difference(&self.base);
                    self.watch(self.watched.clone());
                }
                News::Seen(sight) => self.see(*sight),
                News::Resources(resources) => self.resources = resources,
                News::Refused(cause) => self.refusal = Some(cause),
                News::Lost(cause) => self.loss = Some(cause),
            }
        }
        has_news
    }

    fn see(&mut self, Sight { status, events, changes }: Sight) {
        if let Some(world) = self.next_world.take() {
            self.world = world;
        }
        changes.apply(&mut self.world);
        self.events.extend(events);
        self.events.drain(..self.events.len().saturating_sub(MOST_EVENTS));
        if status.scene != self.status.scene {
            self.is_elsewhere = !is_same_file(status.scene.as_ref(), &self.base.path);
        }
        // What a script has set can be kept too.
        let known: HashSet<_> = self.status.tweaks.iter().collect();
        let is_new = |tweak: &&attach::Tweak| !tweak.yours && !known.contains(tweak);
        let is_here = |tweak: &&attach::Tweak| {
            tweak.replaced.is_some() && is_same_file(tweak.scene.as_ref(), &self.base.path)
        };
        for tweak in status.tweaks.iter().filter(is_new).filter(is_here) {
            let edit = tweak.field.parse().map(|path| Edit::Set(path, tweak.ron.clone()));
            if let Err(error) = self.fork.apply(&Transaction::new("Set by a script", edit)) {
                self.refusal = Some(format!("{} cannot be kept: {error}", tweak.field));
            }
        }
        self.status = status;
    }

    /// Sends the edits to the game. Those to what only the game has do not reach the fork.
    pub fn apply(&mut self, transaction: &Transaction) -> Result<(), EditError> {
        let level = self.fork.level();
        let is_field = |edit: &Edit| match edit {
            Edit::Set(path, _) | Edit::Reset(path) => !path.fields.is_empty(),
            _ => false,
        };
        if !transaction.edits.iter().all(is_field) || !transaction.change.is_empty() {
            return Err(EditError::new(
                "An attached game takes only changes to fields. F8 detaches.",
            ));
        }
        let is_kept = |edit: &&Edit| !self.is_elsewhere && is_authored(level, edit);
        let kept = transaction.edits.iter().filter(is_kept).cloned();
        let before = level.clone();
        self.fork.apply(&Transaction::new(&transaction.label, kept))?;
        self.refusal = None;
        // What was typed goes as it is: the game may have moved the other half of a vector.
        let mut typed = HashSet::new();
        for edit in &transaction.edits {
            let (path, ron) = match edit {
                Edit::Set(path, ron) => (path, Some(ron.clone())),
                Edit::Reset(path) => (path, self.fork.level().value(path).map(|it| it.to_string())),
                _ => continue,
            };
            ron.into_iter().for_each(|ron| self.send(path, ron));
            typed.insert(FieldPath::new(&path.entity, &path.component).join(&path.fields[0]));
        }
        // A default may follow another field, as many follow a kind.
        let followed = changed_fields(&before, self.fork.level());
        for (path, value) in followed.iter().filter(|(path, _)| !typed.contains(path)) {
            self.send(path, value.to_string());
        }
        Ok(())
    }

    /// Changes the fork, as undo does, and carries the difference into the game.
    pub fn change_fork<R>(&mut self, change: impl FnOnce(&mut Document) -> R) -> R {
        let before = self.fork.level().clone();
        let result = change(&mut self.fork);
        self.send_difference(&before);
        result
    }

    /// Takes over a new version of the authored level, and keeps the tweaks.
    pub fn follow(&mut self, authored: &Level) {
        let base = &self.base;
        let tweaked = &self.fork.level().scene;
        let merged = Scene::merge(&base.scene, &authored.scene, tweaked, base.registry());
        (self.base.scene, self.base.path) = (authored.scene.clone(), authored.path.clone());
        self.change_fork(|fork| {
            fork.set_path(authored.path.clone());
            fork.reload("Reload", merged.scene());
        });
    }

    fn send_difference(&self, before: &Level) {
        if !self.is_elsewhere {
            for (path, value) in changed_fields(before, self.fork.level()) {
                self.send(&path, value.to_string());
            }
        }
    }

    fn send(&self, path: &FieldPath, ron: String) {
        self.link.send(Request::Set { field: path.to_string(), value: ().into(), ron: Some(ron) });
    }

    pub fn watch(&mut self, watched: Vec<FieldPath>) {
        self.link
            .send(Request::Watch { fields: watched.iter().map(ToString::to_string).collect() });
        self.watched = watched;
    }
}

/// The fields that both levels have with different values, and their whole value `after`.
fn changed_fields(before: &Level, after: &Level) -> Vec<(FieldPath, Value)> {
    let mut changed = Vec::new();
    for id in before.scene.changed_ids(&after.scene) {
        let old_parts = before.blueprints(&id);
        for new in after.blueprints(&id) {
            let Some(old) = old_parts.iter().find(|old| old.id == new.id) else { continue };
            for (component, given) in &new.components {
                let info = &after.registry()[*component];
                let Some(old) = old.component(*component) else { continue };
                let path = FieldPath::new(&new.id, info.name());
                let values = info.complete(given);
                let whole = |name: &str| Some((path.join(name), values.get(name)?.clone()));
                changed.extend(info.changes(old, given).iter().filter_map(|(name, _)| whole(name)));
            }
        }
    }
    changed
}

//! What each request does. The game's thread copies values out; the client's turns them into text.

use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use foldhash::HashMap;
use serde::Serialize;
use serde_json::{Value as Json, json};

use super::host::{Host, Owner};
use super::protocol::{Difference, EntityState};
use super::server::Job;
use super::{Request, json};
use crate::scene::{FieldPath, Level, Order};
use crate::schema::{EntityId, Fields, Name, SchemaFile, StructInfo, Value, did_you_mean};
use crate::sim::{Entity, Game, Identity, World};

/// How long a request waits for the game's next step.
const PATIENCE: Duration = Duration::from_secs(5);
/// How much of one step a client may take to read entities. A large world takes many steps.
const READING_TIME: Duration = Duration::from_millis(2);
const MOST_WATCHES: usize = 64;

type Answer<T = Json> = Result<T, String>;

#[derive(PartialEq)]
struct Copied {
    order: Order,
    components: Vec<(Name, Fields)>,
}

pub(super) struct Session {
    jobs: mpsc::Sender<Job>,
    alive: Arc<()>,
    /// As of the last `Changes`.
    sent: HashMap<EntityId, Copied>,
}

impl Session {
    pub fn new(jobs: mpsc::Sender<Job>) -> Self {
        Self { jobs, alive: Arc::default(), sent: HashMap::default() }
    }

    pub fn answer(&mut self, request: Request) -> Answer {
        match request {
            Request::Hello { .. } => Err("`hello` comes once".into()),
            Request::Status => self.control(|_, _| {}),
            Request::Pause { keep } => {
                self.control(move |host, me| host.pause((!keep).then_some(me)))
            }
            Request::Resume => self.control(|host, _| host.resume()),
            Request::Step { ticks } => self.control(move |host, me| host.step(me, ticks)),
            Request::Watch { fields } => self.watch(fields),
            Request::List { component } => self.list(component),
            Request::Get { field } => to_json(&self.in_game(move |game, _| get(game, &field))??),
            Request::Set { field, value, ron } => self.set(&field, &value, ron),
            Request::Events { since } => {
                let (events, next) = self.in_game(move |_, host| host.events(since))?;
                Ok(json!({ "events": to_json(&events)?, "next": next }))
            }
            Request::Schema => {
                let level = self.level()?;
                let all =
                    level.registry().components().map(|info| StructInfo::clone(info.schema()));
                Ok(SchemaFile::new(all.collect()).to_string().into())
            }
            Request::Changes => to_json(&self.changes()?),
        }
    }

    /// Runs `job` on the game's thread, before its next tick.
    fn in_game<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Game, &mut Host) -> T + Send + 'static,
    ) -> Answer<T> {
        // A job that has timed out is dropped, so that it does not happen after all.
        let (job, (sender, result)) = (Arc::new(std::sync::Mutex::new(Some(job))), mpsc::channel());
        let wanted = Arc::downgrade(&job);
        _ = self.jobs.send(Box::new(move |game, host| {
            if let Some(job) = wanted.upgrade().and_then(|job| job.lock().ok()?.take()) {
                _ = sender.send(job(game, host));
            }
        }));
        result.recv_timeout(PATIENCE).map_err(|_| "the game is not running its loop".into())
    }

    fn level(&self) -> Answer<Level> {
        self.in_game(|game, _| game.level().clone())
    }

    fn control(&self, change: impl FnOnce(&mut Host, Owner) + Send + 'static) -> Answer {
        let me = Arc::downgrade(&self.alive);
        to_json(&self.in_game(move |game, host| {
            change(host, me.clone());
            host.status(game, &me)
        })?)
    }

    fn watch(&self, fields: Vec<String>) -> Answer {
        if fields.len() > MOST_WATCHES {
            return Err(format!("a client can watch at most {MOST_WATCHES} fields"));
        }
        let level = self.level()?;
        let spelt = |field: &String| Ok(level.describe(&parse(field)?).map_err(text)?.0);
        let paths = fields.iter().map(spelt).collect::<Answer<_>>()?;
        self.control(move |host, me| host.watch(&me, paths))
    }

    fn set(&self, field: &str, value: &Json, ron: Option<String>) -> Answer {
        let (path, info) = self.level()?.describe(&parse(field)?).map_err(text)?;
        let mut value = info.parse(&ron.unwrap_or_else(|| json::to_ron(value, &info.kind)))?;
        let me = Arc::downgrade(&self.alive);
        let assigned = self.in_game(move |game, host| {
            let mut dangling = None;
            value.visit_references(&mut |id| {
                dangling = dangling.take().or(find(game.world(), id).err());
            });
            dangling.map_or(Ok(()), Err)?;
            read(game.world(), &path)?;
            game.world_mut().assign(&path, value.clone());
            if !info.runtime {
                host.note_tweak(path.clone(), &value, &me);
            }
            read(game.world(), &path)
        });
        to_json(&assigned??)
    }

    fn list(&self, component: Option<String>) -> Answer {
        let level = self.level()?;
        let named = |name: String| level.describe(&FieldPath::new(&"".into(), &name)).map_err(text);
        let wanted = component.map(named).transpose()?.map(|(path, _)| path.component);
        let listed = self.entities()?.into_iter().filter_map(|(id, copied)| {
            let names: Vec<_> = copied.components.iter().map(|(name, _)| name.as_str()).collect();
            let is_wanted = wanted.as_ref().is_none_or(|name| names.contains(&name.as_str()));
            is_wanted.then(|| (id.to_string(), json!(names)))
        });
        Ok(listed.collect())
    }

    fn changes(&mut self) -> Answer<Difference> {
        let (entities, mut changed) = (self.entities()?, Vec::new());
        for (id, copied) in &entities {
            if self.sent.remove(id).as_ref() != Some(copied) {
                let ron = |(name, fields): &(Name, Fields)| (name.to_string(), fields.to_string());
                changed.push(EntityState {
                    id: id.to_string(),
                    order: (copied.order.entry, copied.order.part),
                    components: copied.components.iter().map(ron).collect(),
                });
            }
        }
        let gone = std::mem::replace(&mut self.sent, entities.into_iter().collect());
        Ok(Difference { changed, removed: gone.keys().map(EntityId::to_string).collect() })
    }

    /// Every entity, in scene order.
    fn entities(&self) -> Answer<Vec<(EntityId, Copied)>> {
        let (mut unread, mut entities) = (None, Vec::new());
        loop {
            let (page, rest) = self.in_game(move |game, _| {
                let all = || game.world().query::<Entity>().iter().collect();
                let mut unread: Vec<_> = unread.unwrap_or_else(all);
                (read_page(game.world(), &mut unread), unread)
            })?;
            entities.extend(page);
            if rest.is_empty() {
                entities.sort_by_key(|(_, copied)| copied.order);
                return Ok(entities);
            }
            unread = Some(rest);
        }
    }
}

fn read_page(world: &World, unread: &mut Vec<Entity>) -> Vec<(EntityId, Copied)> {
    let (start, mut page) = (Instant::now(), Vec::new());
    while let Some(entity) = unread.pop_if(|_| page.is_empty() || start.elapsed() < READING_TIME) {
        if let Some(Identity { id, order }) = world.get::<Identity>(entity).as_deref() {
            page.push((
                id.clone(),
                Copied { order: *order, components: components(world, entity) },
            ));
        }
    }
    page
}

fn components(world: &World, entity: Entity) -> Vec<(Name, Fields)> {
    let components = world.components(entity).into_iter();
    components.map(|(info, fields)| (info.name().clone(), fields)).collect()
}

fn get(game: &Game, field: &str) -> Answer<Value> {
    let world = game.world();
    let path = match (parse(field), parse(&format!("{field}.Any"))) {
        (Ok(path), _) => path,
        (_, Ok(whole)) if whole.fields.is_empty() => {
            let components = components(world, find(world, &whole.entity)?).into_iter();
            return Ok(Value::Struct(components.map(|(n, f)| (n, Value::Struct(f))).collect()));
        }
        (Err(error), _) => return Err(error),
    };
    read(world, &game.level().describe(&path).map_err(text)?.0)
}

fn read(world: &World, path: &FieldPath) -> Answer<Value> {
    find(world, &path.entity)?;
    world.value(path).ok_or_else(|| format!("there is no `{path}` now"))
}

fn find(world: &World, id: &str) -> Answer<Entity> {
    // The search for a near name is on the game's time.
    const MOST_SEARCHED: usize = 500;
    world.entity(id).ok_or_else(|| {
        let mut ids = world.query::<&Identity>();
        let hint = did_you_mean(id, ids.iter().take(MOST_SEARCHED).map(|who| who.id.as_str()));
        format!("there is no entity `{id}`{hint}")
    })
}

fn parse(field: &str) -> Answer<FieldPath> {
    field.parse().map_err(text)
}

fn to_json(value: &impl Serialize) -> Answer {
    // By way of text, since `to_value` would widen 0.2 to 0.20000000298.
    serde_json::to_vec(value).and_then(|bytes| serde_json::from_slice(&bytes)).map_err(text)
}

fn text(error: impl ToString) -> String {
    error.to_string()
}

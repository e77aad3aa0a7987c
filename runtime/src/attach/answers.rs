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
use crate::schema::{EntityId, Fields, Kind, Name, SchemaFile, StructInfo, Value, did_you_mean};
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

struct Assignment {
    path: FieldPath,
    value: Value,
    is_runtime: bool,
}

impl Assignment {
    fn read(level: &Level, field: &str, ron: impl FnOnce(&Kind) -> String) -> Answer<Self> {
        let (path, info) = level.describe(&parse(field)?).map_err(text)?;
        Ok(Self { path, value: info.parse(&ron(&info.kind))?, is_runtime: info.runtime })
    }
}

/// Makes `assignments` in copies of their components, to see whether each finds its place.
fn rehearse(world: &World, assignments: &[Assignment]) -> Answer<()> {
    let mut components = HashMap::default();
    for Assignment { path, value, .. } in assignments {
        let mut references = Vec::new();
        value.clone().visit_references(&mut |id| references.push(id.clone()));
        references.iter().try_for_each(|id| find(world, id).map(drop))?;
        find(world, &path.entity)?;
        let whole = FieldPath::new(&path.entity, &path.component);
        let before = components.remove(&whole).or_else(|| world.value(&whole));
        let after = before.and_then(|before| before.with_part(&path.fields, value.clone()));
        components.insert(whole, after.ok_or_else(|| format!("there is no `{path}` now"))?);
    }
    Ok(())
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
            Request::Set { field, value, ron } => {
                let ron = |kind: &Kind| ron.unwrap_or_else(|| json::to_ron(&value, kind));
                let assignment = Assignment::read(&self.level()?, &field, ron)?;
                to_json(&self.set(vec![assignment])?.pop())
            }
            Request::SetAll { fields } => {
                let level = self.level()?;
                let read = |(field, ron): (String, String)| {
                    Assignment::read(&level, &field, |_| ron).map_err(|it| format!("{field}: {it}"))
                };
                to_json(&self.set(fields.into_iter().map(read).collect::<Answer<_>>()?)?)
            }
            Request::Kept { tweaks } => self.control(|host, _| {
                tweaks.into_iter().for_each(|tweak| host.tweaks.note_kept(tweak));
            }),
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

    /// Makes all of them or none, and gives the fields' new values.
    fn set(&self, assignments: Vec<Assignment>) -> Answer<Vec<Value>> {
        let me = Arc::downgrade(&self.alive);
        self.in_game(move |game, host| {
            host.tweaks.ensure_room(assignments.len())?;
            rehearse(game.world(), &assignments)?;
            let mut results = Vec::new();
            for Assignment { path, value, is_runtime } in assignments {
                game.assign(&path, value.clone());
                results.push(game.world().value(&path).unwrap_or(value.clone()));
                if !is_runtime {
                    host.tweaks.note(game.level(), path, &value, &me);
                }
            }
            Ok(results)
        })?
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

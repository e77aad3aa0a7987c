//! What each request does. The game's thread copies values out; the client's turns them into text.

use std::time::{Duration, Instant};

use foldhash::HashMap;
use levelsmith_format::edit::{Address, Edit, FieldPath};
use levelsmith_format::level::Level;
use levelsmith_format::names::{Name, did_you_mean};
use levelsmith_format::schema::{Kind, SchemaFile, StructInfo};
use levelsmith_format::value::{AssetId, EntityId, Fields, Value};
use serde::Serialize;
use serde_json::{Value as Json, json};

use crate::host::{Host, Owner};
use crate::protocol::{Difference, EntityState};
use crate::reach::Reach;
use crate::{Attachable, LiveEntity, Request, json};

/// How much of one step a client may take to read entities. A large world takes many steps.
const READING_TIME: Duration = Duration::from_millis(2);
const MOST_WATCHES: usize = 64;

type Answer<T = Json> = Result<T, String>;

struct Assignment {
    /// With none, it is for the running scene.
    file: Option<AssetId>,
    path: FieldPath,
    value: Value,
    is_runtime: bool,
}

impl Assignment {
    fn read(level: &Level, field: &str, ron: impl FnOnce(&Kind) -> String) -> Answer<Self> {
        let Address { file, path } = parse_address(level, field)?;
        let (path, info) = level.describe(&path).map_err(text)?;
        Ok(Self { file, path, value: info.parse(&ron(&info.kind))?, is_runtime: info.runtime })
    }

    /// The edit that it is, if it is for another file.
    fn edit(&self) -> Option<Edit> {
        Some(Edit::set(self.path.clone(), &self.value).inside(self.file.as_ref()?))
    }
}

/// Makes `assignments` in copies of their components, to see whether each finds its place.
fn rehearse(game: &dyn Attachable, assignments: &[Assignment]) -> Answer<()> {
    let mut components = HashMap::default();
    let edits: Vec<_> = assignments.iter().filter_map(Assignment::edit).collect();
    game.level().edited(&edits).map_err(text)?;
    for Assignment { path, value, .. } in assignments.iter().filter(|it| it.file.is_none()) {
        let mut references = Vec::new();
        value.clone().visit_references(&mut |id| references.push(id.clone()));
        references.iter().try_for_each(|id| find(game, id).map(drop))?;
        find(game, &path.entity)?;
        let whole = FieldPath::new(&path.entity, &path.component);
        let before = components.remove(&whole).or_else(|| game.value(&whole));
        let after = before.and_then(|before| before.with_part(&path.fields, value.clone()));
        components.insert(whole, after.ok_or_else(|| format!("there is no `{path}` now"))?);
    }
    Ok(())
}

/// Answers one request of a client.
pub(crate) struct Answerer<'a, 'game> {
    pub reach: Reach<'game>,
    pub client: Owner,
    /// The entities as of the client's last `Changes`.
    pub sent: &'a mut HashMap<EntityId, LiveEntity>,
}

impl Answerer<'_, '_> {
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
            Request::Get { field } => {
                to_json(&self.reach.in_game(move |game, _| get(game, &field))??)
            }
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
                let (events, next) = self.reach.in_game(move |_, host| host.events(since))?;
                Ok(json!({ "events": to_json(&events)?, "next": next }))
            }
            Request::Resources => {
                let resources = self.reach.in_game(|game, _| game.resources())?;
                to_json(&Fields::from_iter(resources))
            }
            Request::Schema => {
                let level = self.level()?;
                let all = level.catalog().components().map(|info| StructInfo::clone(info.schema()));
                Ok(SchemaFile::new(all.collect()).to_string().into())
            }
            Request::OwnComponents => {
                let names = self.reach.in_game(|game, _| game.own_components())?;
                Ok(names.iter().map(Name::as_str).collect())
            }
            Request::Changes => to_json(&self.changes()?),
        }
    }

    fn level(&mut self) -> Answer<Level> {
        self.reach.in_game(|game, _| game.level())
    }

    fn control(&mut self, change: impl FnOnce(&mut Host, Owner) + Send + 'static) -> Answer {
        let me = self.client.clone();
        to_json(&self.reach.in_game(move |game, host| {
            change(host, me.clone());
            host.status(game, &me)
        })?)
    }

    fn watch(&mut self, fields: Vec<String>) -> Answer {
        if fields.len() > MOST_WATCHES {
            return Err(format!("a client can watch at most {MOST_WATCHES} fields"));
        }
        let level = self.level()?;
        let spelt = |field: &String| match parse_address(&level, field)? {
            Address { file: Some(file), .. } => {
                Err(format!("{file} is not running, so it does not change"))
            }
            Address { path, .. } => Ok(level.describe(&path).map_err(text)?.0),
        };
        let paths = fields.iter().map(spelt).collect::<Answer<_>>()?;
        self.control(move |host, me| host.watch(&me, paths))
    }

    /// Makes all of them or none, and gives the fields' new values.
    fn set(&mut self, assignments: Vec<Assignment>) -> Answer<Vec<Value>> {
        let me = self.client.clone();
        self.reach.in_game(move |game, host| {
            host.tweaks.ensure_room(assignments.len())?;
            rehearse(game, &assignments)?;
            let level = game.level();
            let mut results = Vec::new();
            for edit in assignments.iter().filter_map(Assignment::edit) {
                game.edit(&edit)?;
            }
            for Assignment { file, path, value, is_runtime } in assignments {
                if let Some(file) = file {
                    let [before, after] = [&level, &game.level()].map(|level| home(level, &file));
                    host.tweaks.note_edit([&before?, &after?], path, &value, &me);
                    results.push(value);
                    continue;
                }
                game.assign(&path, value.clone());
                results.push(game.value(&path).unwrap_or(value.clone()));
                if !is_runtime {
                    host.tweaks.note(&level, path, &value, &me);
                }
            }
            Ok(results)
        })?
    }

    fn list(&mut self, component: Option<String>) -> Answer {
        let level = self.level()?;
        let named = |name: String| level.describe(&FieldPath::new(&"".into(), &name)).map_err(text);
        let wanted = component.map(named).transpose()?.map(|(path, _)| path.component);
        let listed = self.entities()?.into_iter().filter_map(|(id, entity)| {
            let names: Vec<_> = entity.components.iter().map(|(name, _)| name.as_str()).collect();
            let is_wanted = wanted.as_ref().is_none_or(|name| names.contains(&name.as_str()));
            is_wanted.then(|| (id.to_string(), json!(names)))
        });
        Ok(listed.collect())
    }

    fn changes(&mut self) -> Answer<Difference> {
        let entities = self.entities()?;
        let mut changed = Vec::new();
        for (id, entity) in &entities {
            if self.sent.remove(id).as_ref() != Some(entity) {
                let ron = |(name, fields): &(Name, Fields)| (name.to_string(), fields.to_string());
                changed.push(EntityState {
                    id: id.to_string(),
                    order: (entity.order.entry, entity.order.part),
                    components: entity.components.iter().map(ron).collect(),
                });
            }
        }
        let gone = std::mem::replace(self.sent, entities.into_iter().collect());
        Ok(Difference { changed, removed: gone.keys().map(EntityId::to_string).collect() })
    }

    /// Every entity, in scene order.
    fn entities(&mut self) -> Answer<Vec<(EntityId, LiveEntity)>> {
        let mut unread = None;
        let mut entities = Vec::new();
        loop {
            let (page, rest) = self.reach.in_game(move |game, _| {
                let all = || game.ids().collect();
                let mut unread: Vec<_> = unread.unwrap_or_else(all);
                (read_page(game, &mut unread), unread)
            })?;
            entities.extend(page);
            if rest.is_empty() {
                entities.sort_by_key(|(_, entity)| entity.order);
                return Ok(entities);
            }
            unread = Some(rest);
        }
    }
}

fn read_page(game: &dyn Attachable, unread: &mut Vec<EntityId>) -> Vec<(EntityId, LiveEntity)> {
    let start = Instant::now();
    let mut page = Vec::new();
    while let Some(id) = unread.pop_if(|_| page.is_empty() || start.elapsed() < READING_TIME) {
        page.extend(game.entity(&id).map(|entity| (id, entity)));
    }
    page
}

fn get(game: &dyn Attachable, field: &str) -> Answer<Value> {
    let (file, field) = Address::split_file(field);
    let level = game.level();
    if let Some(file) = file.filter(|file| level.asset().as_ref() != Some(file)) {
        let (path, _) = level.describe(&parse(field)?).map_err(text)?;
        return home(&level, &file)?.value(&path).ok_or_else(|| format!("{file} has no `{path}`"));
    }
    let path = match (parse(field), parse(&format!("{field}.Any"))) {
        (Ok(path), _) => path,
        (_, Ok(whole)) if whole.fields.is_empty() => {
            let components = find(game, &whole.entity)?.components.into_iter();
            return Ok(Value::Struct(components.map(|(n, f)| (n, Value::Struct(f))).collect()));
        }
        (Err(error), _) => return Err(error),
    };
    read(game, &game.level().describe(&path).map_err(text)?.0)
}

fn read(game: &dyn Attachable, path: &FieldPath) -> Answer<Value> {
    find(game, &path.entity)?;
    game.value(path).ok_or_else(|| format!("there is no `{path}` now"))
}

fn find(game: &dyn Attachable, id: &str) -> Answer<LiveEntity> {
    // The search for a near name is on the game's time.
    const MOST_SEARCHED: usize = 500;
    game.entity(id).ok_or_else(|| {
        let ids: Vec<_> = game.ids().take(MOST_SEARCHED).collect();
        let hint = did_you_mean(id, ids.iter().map(EntityId::as_str));
        format!("there is no entity `{id}`{hint}")
    })
}

fn parse(field: &str) -> Answer<FieldPath> {
    field.parse().map_err(text)
}

/// The running scene's own name counts as none.
fn parse_address(level: &Level, field: &str) -> Answer<Address> {
    let Address { file, path } = field.parse().map_err(text)?;
    Ok(Address { file: file.filter(|file| level.asset().as_ref() != Some(file)), path })
}

/// Another scene or prefab of the game, at the path where it would be kept.
fn home(level: &Level, file: &AssetId) -> Answer<Level> {
    let mut home = level.at(file).map_err(|problems| problems.first().message.clone())?;
    home.path = level.project.place_for(file.kind, &file.name).unwrap_or(home.path);
    Ok(home)
}

fn to_json(value: &impl Serialize) -> Answer {
    // By way of text, since `to_value` would widen 0.2 to 0.20000000298.
    serde_json::to_vec(value).and_then(|bytes| serde_json::from_slice(&bytes)).map_err(text)
}

fn text(error: impl ToString) -> String {
    error.to_string()
}

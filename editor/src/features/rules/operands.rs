//! The lists that entities, variables, fields and values are picked from.

use std::collections::BTreeSet;

use egui::{Response, Ui};
use levelsmith_runtime::rules::{Rules, Vocabulary};
use levelsmith_runtime::schema::formula::{Expr, Scope, Subject};
use levelsmith_runtime::schema::{FieldInfo, Kind, Name, Record, Value, Who};
use levelsmith_runtime::tiles::{Palette, TileLayer};

use super::{Setting, card, chips};
use crate::ui;

/// Ends a row that opens the list of what an entity has.
const ONWARD: &str = " ›";

/// What is looked for.
#[derive(Clone, Copy)]
pub enum Wanted<'a> {
    /// Something that can be changed.
    Place,
    /// Something that can be read.
    Reading,
    /// What goes with that.
    ValueFor(&'a Expr),
}

fn subjects(setting: &Setting<'_>) -> Vec<Subject> {
    let world = setting.world();
    let scene = &setting.workspace.tab().level().scene;
    let ids = world.in_order::<()>().into_iter().map(|entity| world.id(entity));
    let authored = ids.filter(|id| id != setting.id && scene.listed_for(id).is_some());
    Subject::PRONOUNS.into_iter().map(|(_, it)| it).chain(authored.map(Subject::Id)).collect()
}

pub fn pick_subject(button: &Response, setting: &Setting<'_>) -> Option<Subject> {
    let list = |ui: &mut Ui| {
        let all: Vec<_> = subjects(setting).into_iter().map(Who::from).collect();
        let picked = ui::searchable_list(ui, all.iter().map(|who| who.text()), chips::row)?;
        all.iter().find(|who| who.text() == picked).map(|who| who.subject().clone())
    };
    ui::picker_popup(button).show(list)?.inner
}

/// First it lists variables and entities, and then what the entity has that is picked.
pub fn pick(button: &Response, setting: &Setting<'_>, wanted: Wanted<'_>) -> Option<Expr> {
    let memory = button.id.with("entity");
    if button.clicked() {
        button.ctx.data_mut(|data| data.remove::<Subject>(memory));
    }
    let list = |ui: &mut Ui| {
        let entity = ui.data(|data| data.get_temp::<Subject>(memory));
        let rows = match &entity {
            Some(subject) => of_entity(setting, subject, wanted),
            None => first_rows(setting, wanted),
        };
        let names: Vec<_> = rows.iter().map(String::as_str).collect();
        ui.weak("Pick one, or type a number or a new variable.");
        let made = |text: &str| typed(setting, text, entity.as_ref(), wanted);
        let picked =
            ui.push_id(entity.is_some(), |ui| ui::open_list(ui, &names, made, chips::row)).inner?;
        let Some(subject) = picked.strip_suffix(ONWARD) else {
            ui.close();
            return picked.parse().ok();
        };
        let subject = format!("@{subject}").parse::<Expr>().ok()?.subject()?.clone();
        ui.data_mut(|data| data.insert_temp(memory, subject));
        None
    };
    ui::picker_popup(button).show(list)?.inner
}

pub fn describe(setting: &Setting<'_>, reading: &Expr) -> Option<FieldInfo> {
    setting.world().registry().describe_reading(reading).ok().flatten()
}

fn variables(setting: &Setting<'_>, scope: &Scope) -> Vec<String> {
    let world = setting.world();
    let here = Vocabulary::of(world);
    let elsewhere = (*scope == Scope::Game).then(|| Vocabulary::of_project(world.project()));
    let none = Vocabulary::default();
    let names = here.variables(scope).union(elsewhere.as_deref().unwrap_or(&none).variables(scope));
    names.map(|name| Expr::Variable(scope.clone(), name.clone()).to_string()).collect()
}

fn first_rows(setting: &Setting<'_>, wanted: Wanted<'_>) -> Vec<String> {
    let mut rows =
        if let Wanted::ValueFor(reading) = wanted { values(setting, reading) } else { Vec::new() };
    rows.extend([Scope::Game, Scope::Scene].iter().flat_map(|scope| variables(setting, scope)));
    rows.extend(entity_variables(setting));
    let subjects = subjects(setting).into_iter().filter(|it| *it != Subject::Anyone);
    rows.extend(subjects.map(|subject| format!("{subject}{ONWARD}")));
    if !matches!(wanted, Wanted::Place) {
        let metrics = setting.world().registry().metric_infos().into_iter();
        rows.extend(
            metrics
                .map(|it| Expr::Metric(it.field.name.clone()))
                .chain([Expr::Scene])
                .map(|it| it.to_string()),
        );
    }
    // So that a search finds the fields that are asked for most.
    rows.extend(
        [Subject::Own, Subject::Player].iter().flat_map(|it| of_entity(setting, it, wanted)),
    );
    rows.into_iter().collect::<indexmap::IndexSet<_>>().into_iter().collect()
}

/// Those that an entity's own rules change.
fn entity_variables(setting: &Setting<'_>) -> Vec<String> {
    let mut rows = Vec::new();
    for listed in setting.world().rules() {
        let owner =
            if listed.id == *setting.id { Subject::Own } else { Subject::Id(listed.id.clone()) };
        for place in listed.changed() {
            if let Expr::Variable(Scope::Entity(Subject::Own), name) = place {
                rows.push(Expr::Variable(Scope::Entity(owner.clone()), name.clone()).to_string());
            }
        }
    }
    rows
}

/// The values that `reading` can have, if they can be listed.
fn values(setting: &Setting<'_>, reading: &Expr) -> Vec<String> {
    let world = setting.world();
    let text = |name: &str| Expr::Text(name.into()).to_string();
    if let Expr::Field(subject, names) = reading
        && names[..] == [Rules::NAME, "state"]
    {
        let entity = setting.with_context(|context| context.entity(subject));
        let states = entity.and_then(|it| world.get::<Rules>(it)).map(|rules| card::states(&rules));
        return states.iter().flatten().map(|state| text(state)).collect();
    }
    if matches!(reading, Expr::Tile(_, names) if names[..] == ["terrain"]) {
        return palettes(setting)
            .iter()
            .flat_map(Palette::terrains)
            .map(|(_, it)| text(&it.name))
            .collect();
    }
    match describe(setting, reading).as_ref().map(|info| info.kind.required()) {
        Some(Kind::Asset(kind)) => {
            world.project().names(*kind).iter().map(|name| text(name)).collect()
        }
        Some(Kind::Enum(variants)) => variants.iter().map(|it| it.name.to_string()).collect(),
        Some(Kind::Entity) => {
            subjects(setting).into_iter().map(|it| Expr::Entity(it).to_string()).collect()
        }
        Some(Kind::Bool) | None => vec!["true".into(), "false".into()],
        _ => Vec::new(),
    }
}

fn of_entity(setting: &Setting<'_>, subject: &Subject, wanted: Wanted<'_>) -> Vec<String> {
    let mut rows = variables(setting, &Scope::Entity(subject.clone()));
    if !matches!(wanted, Wanted::Place) {
        rows.extend([Expr::Dead, Expr::Alive].map(|claim| claim(subject.clone()).to_string()));
    }
    let entity = setting.with_context(|context| context.entity(subject));
    let field = |names: &[&str]| {
        Expr::Field(subject.clone(), names.iter().map(Name::new).collect()).to_string()
    };
    if !matches!(wanted, Wanted::Place) {
        rows.extend(tile_readings(setting).iter().map(|names| field(&["tile", names])));
    }
    for (info, fields) in entity.map(|it| setting.world().components(it)).unwrap_or_default() {
        for (name, value) in fields.iter() {
            match value.present() {
                Some(Value::Tiles(_) | Value::Formula(_)) => continue,
                Some(Value::List(_)) if matches!(wanted, Wanted::Place) => continue,
                _ => rows.push(field(&[info.name(), name])),
            }
            if let Some(Value::Vec2(_)) = value.present() {
                rows.extend(["x", "y"].map(|lane| field(&[info.name(), name, lane])));
            }
        }
    }
    rows
}

fn palettes(setting: &Setting<'_>) -> Vec<Palette> {
    let world = setting.world();
    world.query::<&TileLayer>().iter().map(|layer| Palette::new(layer, world.project())).collect()
}

/// What can be read of the tiles of this scene, after `tile.`.
fn tile_readings(setting: &Setting<'_>) -> BTreeSet<String> {
    let mut readings = BTreeSet::new();
    for palette in palettes(setting) {
        readings.extend(palette.terrains().next().map(|_| "terrain".to_owned()));
        let used: Vec<_> = palette
            .atlases()
            .flat_map(|(_, atlas)| atlas.all_components())
            .map(|it| it.0)
            .collect();
        for info in setting.world().registry().components().filter(|it| used.contains(&it.id())) {
            readings.insert(info.name().to_string());
            readings.extend(
                info.schema().fields.iter().map(|field| format!("{}.{}", info.name(), field.name)),
            );
        }
    }
    readings
}

/// What `text` may be meant as.
fn typed(
    setting: &Setting<'_>,
    text: &str,
    entity: Option<&Subject>,
    wanted: Wanted<'_>,
) -> Vec<String> {
    let is_text = |info: FieldInfo| matches!(info.kind.required(), Kind::Text);
    if let Wanted::ValueFor(reading) = wanted
        && describe(setting, reading).is_some_and(is_text)
    {
        return vec![Expr::Text(text.into()).to_string()];
    }
    let own = Scope::Entity(entity.cloned().unwrap_or_default());
    let scopes = if entity.is_some() { vec![own] } else { vec![Scope::Game, Scope::Scene, own] };
    let variables = scopes.iter().map(|scope| format!("{scope}.{}", text.replace(' ', "_")));
    let variables = variables.filter(|it| matches!(it.parse(), Ok(Expr::Variable(..))));
    let is_whole = match text.parse() {
        Ok(reading @ (Expr::Variable(..) | Expr::Field(..) | Expr::Tile(..))) => reading
            .subject()
            .is_none_or(|it| setting.with_context(|context| context.entity(it).is_some())),
        Ok(Expr::Ron(_)) | Err(_) => false,
        Ok(_) => !matches!(wanted, Wanted::Place),
    };
    if is_whole && entity.is_none() { vec![text.to_owned()] } else { variables.collect() }
}

//! The steps that change a variable or a field.

use super::evaluation::Datum;
use super::listeners::Listeners;
use super::steps::{Set, Tween};
use super::{Acting, Flow};
use crate::basics::Transform;
use crate::scene::FieldPath;
use crate::schema::formula::Expr;
use crate::schema::{Assignment, Field, FieldInfo, Name, Record, Registry};
use crate::sim::{World, ticks_in};

pub(super) fn register(registry: &mut Registry) {
    registry.step("set {change}", |world, acting, Set { change }| {
        world.make_change(acting, &change).map(|()| Flow::Next)
    });
    registry.step("tween {change} over {seconds} easing {eases}", tween);
    registry.saved::<Upgrades>().on_crossing(carry_upgrades);
}

/// The player's fields that rules have changed, each as its component and its steps. A heart that
/// raises its health must not stay behind at an exit.
#[derive(Field, Clone, Default)]
struct Upgrades {
    fields: Vec<Vec<Name>>,
}

fn carry_upgrades(left: &World, next: &mut World) {
    let Some((old, new)) = left.controlled().zip(next.controlled()) else { return };
    for names in left.resource::<Upgrades>().fields {
        if let Some(value) = left.value(&FieldPath::from_names(&left.id(old), &names)) {
            next.write(&FieldPath::from_names(&next.id(new), &names), value);
        }
    }
}

/// What `change` is made to, and what that is to become. `None` if its entity is gone.
fn outcome<'c>(
    world: &World,
    acting: &Acting,
    change: &'c Assignment,
) -> Result<Option<(&'c Expr, Datum)>, String> {
    let Some(whole @ Expr::Binary(place, ..)) = change.expr() else { return Ok(None) };
    let context = acting.context(world);
    if place.subject().is_some_and(|subject| context.entity(subject).is_none()) {
        return Ok(None);
    }
    let no_value = || format!("`{change}` has no result: {}", context.why_not(whole));
    Ok(Some((place, context.datum(whole).ok_or_else(no_value)?)))
}

impl World {
    /// Does what the step `Set` does.
    ///
    /// # Errors
    /// The change has no result, or that does not fit its field.
    pub fn make_change(&mut self, acting: &Acting, change: &Assignment) -> Result<(), String> {
        match outcome(self, acting, change)? {
            Some((place, new)) => put(self, acting, place, &new),
            None => Ok(()),
        }
    }
}

fn put(world: &mut World, acting: &Acting, place: &Expr, new: &Datum) -> Result<(), String> {
    let context = acting.context(world);
    let misfit = || format!("`{place}` cannot be {new}");
    let (subject, names) = match place {
        Expr::Field(subject, names) => (subject, names),
        Expr::Variable(scope, name) => {
            let value = new.number().ok_or_else(misfit)? as f32;
            context.resolved(scope).inspect(|scope| world.set_variable(scope, name, value));
            return Ok(());
        }
        _ => return Err(misfit()),
    };
    let Some(entity) = context.entity(subject) else { return Ok(()) };
    let path = FieldPath::from_names(&world.id(entity), names);
    let (path, info) = world.registry().describe_path(&path).map_err(|it| it.to_string())?;
    let value = limited(new, &info).to_value(&info.kind).ok_or_else(misfit)?;
    let is_written = match Listeners::reads(world.registry(), &path.component) {
        true => world.write(&path, value),
        false => world.keeping::<Listeners, _>(|world| world.write(&path, value)),
    };
    if !is_written {
        return Err(format!("there is no {place}"));
    }
    if world.controlled() == Some(entity) && !info.runtime && path.component != Transform::NAME {
        let names: Vec<_> = std::iter::once(path.component).chain(path.fields).collect();
        world.change_resource(|it: &mut Upgrades| {
            it.fields.extend((!it.fields.contains(&names)).then_some(names));
        });
    }
    Ok(())
}

fn limited(datum: &Datum, info: &FieldInfo) -> Datum {
    let limit =
        |number: f32| number.max(info.min.unwrap_or(f32::MIN)).min(info.max.unwrap_or(f32::MAX));
    match datum {
        Datum::Number { value, .. } if limit(*value as f32) != *value as f32 => {
            Datum::Number { value: limit(*value as f32).into(), is_rough: true }
        }
        Datum::Lanes(lanes) => Datum::Lanes(lanes.iter().copied().map(limit).collect()),
        _ => datum.clone(),
    }
}

/// Its notes hold the numbers that it starts from, and then those that it ends at.
fn tween(world: &mut World, acting: &mut Acting, tween: Tween) -> Result<Flow, String> {
    let Some(Expr::Binary(place, ..)) = tween.change.expr() else { return Ok(Flow::Next) };
    if acting.ticks == 0 {
        let Some((_, end)) = outcome(world, acting, &tween.change)? else { return Ok(Flow::Next) };
        let start = acting.context(world).datum(place).and_then(|it| it.lanes());
        let Some((start, mut end)) = start.zip(end.lanes()) else {
            return Err(format!("`{place}` is no number, vector or colour, so it cannot glide"));
        };
        if start.len() == 4 && end.len() == 3 {
            end.push(1.0);
        }
        if start.len() != end.len() {
            return Err(format!("`{place}` has {} numbers, not {}", start.len(), end.len()));
        }
        acting.notes = [start, end].concat();
    }
    let ticks = ticks_in(tween.seconds.into());
    let time = if ticks == 0 { 1.0 } else { (acting.ticks as f32 / ticks as f32).min(1.0) };
    let share = if tween.eases { time * time * (3.0 - 2.0 * time) } else { time };
    let (start, end) = acting.notes.split_at(acting.notes.len() / 2);
    let lanes = start.iter().zip(end).map(|(start, end)| start * (1.0 - share) + end * share);
    let now = match Vec::from_iter(lanes)[..] {
        [only] => Datum::Number { value: only.into(), is_rough: true },
        ref lanes => Datum::Lanes(lanes.to_vec()),
    };
    put(world, acting, place, &now)?;
    Ok(if time < 1.0 { Flow::Again } else { Flow::Next })
}

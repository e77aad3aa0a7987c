//! Finds triggers and encounters that switch on what is never off.

use foldhash::HashSet;

use super::{Encounter, Trigger};
use crate::Fix;
use crate::problem::{Finding, Severity};
use crate::rules::Switch;
use crate::scene::{Edit, FieldPath};
use crate::schema::{EntityId, Record, Registry, Value};
use crate::sim::{Entity, World};

pub(super) fn register(registry: &mut Registry) {
    registry.check_structure(activations_have_an_effect);
}

/// What a trigger or an encounter switches.
struct Wires {
    source: Entity,
    component: &'static str,
    activates: Vec<EntityId>,
    deactivates: Vec<EntityId>,
}

fn wires(world: &World) -> Vec<Wires> {
    let triggers = world.in_order::<&Trigger>().into_iter().filter_map(|source| {
        let Trigger { activates, deactivates, .. } =
            Trigger::clone(&*world.get::<Trigger>(source)?);
        Some(Wires { source, component: Trigger::NAME, activates, deactivates })
    });
    let encounters = world.in_order::<&Encounter>().into_iter().filter_map(|source| {
        let Encounter { activates, deactivates, .. } =
            Encounter::clone(&*world.get::<Encounter>(source)?);
        Some(Wires { source, component: Encounter::NAME, activates, deactivates })
    });
    triggers.chain(encounters).collect()
}

fn activations_have_an_effect(world: &World) -> Vec<Finding> {
    let all = wires(world);
    let deactivated: HashSet<_> =
        super::wires(world).into_iter().flat_map(|wire| wire.closes).collect();
    let activations =
        all.iter().flat_map(|wires| wires.activates.iter().map(move |id| (wires, id)));
    activations
        .filter(|(_, target)| !deactivated.contains(*target))
        .filter_map(|(wires, target)| on_from_the_start(world, wires, target))
        .chain(all.iter().flat_map(|wires| without_a_switch(world, wires)))
        .collect()
}

fn without_a_switch(world: &World, wires: &Wires) -> Vec<Finding> {
    let source = world.id(wires.source);
    let has_none =
        |id: &&EntityId| world.entity(id).is_some_and(|it| world.switches(it).is_empty());
    let mut findings = Vec::new();
    for (field, targets) in [("activates", &wires.activates), ("deactivates", &wires.deactivates)] {
        for target in targets.iter().filter(has_none) {
            let message = format!(
                "`{source}` {field} `{target}` to no effect: that is no door, spawner or exit"
            );
            findings.push(
                Finding::new(Severity::Warning, message).at(&source, &[wires.component, field]),
            );
        }
    }
    findings
}

fn on_from_the_start(world: &World, wires: &Wires, target: &EntityId) -> Option<Finding> {
    let switches = world.switches(world.entity(target)?);
    let Switch { field, .. } = switches.first().filter(|_| switches.iter().all(|it| it.is_on))?;
    let off = if *field == "open" { "closed" } else { "inactive" };
    let source = world.id(wires.source);
    let message = format!(
        "`{source}` activates `{target}` to no effect: that is {field} from the start, and nothing deactivates it"
    );
    let turn_off = |it: &Switch| {
        Edit::set(FieldPath::new(target, it.component).join(it.field), &Value::Bool(false))
    };
    let fix = Fix::Edit {
        label: format!("Start it {off}"),
        edits: switches.iter().map(turn_off).collect(),
    };
    let finding = Finding::new(Severity::Warning, message);
    Some(finding.at(&source, &[wires.component, "activates"]).mended_by([fix]))
}

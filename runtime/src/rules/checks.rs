//! Finds rules that cannot do what they say. The ids and fields in them are checked as any are.

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::HashSet;

use super::occasions::{Answered, Arrives, Becomes, Happens, Signalled, Starts, Timer};
use super::steps::{Animate, Become, Close, Open, Say, Signal, Tween};
use super::{Context, ListedRule, Rules, Variables, Vocabulary};
use crate::basics::Clips;
use crate::problem::{Finding, Severity};
use crate::schema::formula::{Expr, Sort, Subject};
use crate::schema::{Clause, Kind, Name, Record, Registry, Value, did_you_mean};
use crate::sim::{Entity, World};

pub(super) fn register(registry: &mut Registry) {
    registry.check_structure(rules_take_effect).check_structure(variables_have_names);
    // In a prefab, the scene that it is placed in may do the rest.
    registry.check_scene(words_are_known);
}

fn own_rules(world: &World) -> Vec<ListedRule> {
    let mut rules =
        if world.query::<&Rules>().iter().len() > 0 { world.rules() } else { Vec::new() };
    rules.retain(|listed| listed.component == Rules::NAME);
    rules
}

fn warning(listed: &ListedRule, fault: &str) -> Finding {
    let message = format!("rule {} of `{}` {fault}", listed.index + 1, listed.id);
    let trail = [Rules::NAME, "rules", &listed.index.to_string()];
    Finding::new(Severity::Warning, message).at(&listed.id, &trail)
}

fn variables_have_names(world: &World) -> Vec<Finding> {
    let mut findings = Vec::new();
    for entity in world.in_order::<&Variables>() {
        for variable in world.get::<Variables>(entity).iter().flat_map(|it| &it.variables) {
            let name = &variable.name;
            let read = format!("self.{name}").parse::<crate::schema::Condition>();
            if !matches!(read.as_ref().map(|it| it.expr()), Ok(Some(Expr::Variable(..)))) {
                let message = format!(
                    "no rule can name the variable `{name}`: start it with a small letter, and use only letters, digits and `_`"
                );
                let finding = Finding::new(Severity::Warning, message);
                findings.push(finding.at(&world.id(entity), &[Variables::NAME, "variables"]));
            }
        }
    }
    findings
}

fn rules_take_effect(world: &World) -> Vec<Finding> {
    let all = own_rules(world);
    let mut findings = Vec::new();
    for own in all.chunk_by(|a, b| a.entity == b.entity) {
        let says = own.iter().flat_map(|it| &it.rule.r#do).filter_map(Clause::read::<Say>);
        let choices: BTreeSet<_> = says.flat_map(|say| say.choices).collect();
        for listed in own {
            let mut faults =
                Vec::from_iter(listed.rule.r#do.is_empty().then(|| "does nothing".to_owned()));
            if let Some(Answered { answer }) = listed.rule.when.read()
                && !choices.contains(&answer)
            {
                let hint = did_you_mean(&answer, &choices);
                faults
                    .push(format!("waits for the answer `{answer}`, which it never offers{hint}"));
            }
            let clauses = std::iter::once(&listed.rule.when).chain(&listed.rule.r#do);
            faults.extend(clauses.filter_map(blank));
            faults.extend(listed.rule.r#do.iter().filter_map(|step| misfit(world, listed, step)));
            faults.extend(pronoun_fault(listed));
            let parts = listed.formulas().into_iter().flat_map(|formula| formula.parts());
            faults.extend(parts.filter_map(|part| missing_reading(world, listed, part)));
            findings.extend(faults.iter().map(|fault| warning(listed, fault)));
        }
    }
    findings
}

/// A field that has to be filled in.
fn blank(clause: &Clause) -> Option<String> {
    const NEEDED: [&str; 8] =
        ["change", "that", "name", "event", "prefab", "sound", "clip", "scene"];
    let is_blank = |value: &Value| match value {
        Value::Formula(formula) => formula.expr().is_none(),
        value => *value == Value::Text(Name::default()),
    };
    let field =
        NEEDED.into_iter().find(|field| clause.fields().get(field).is_some_and(is_blank))?;
    Some(format!("has `{}` with no `{field}`", clause.name()))
}

/// The entity that `subject` means in `listed`, if that is known before the game runs.
fn known(world: &World, listed: &ListedRule, subject: &Subject) -> Option<Entity> {
    let is_fixed = matches!(subject, Subject::Own | Subject::Id(_));
    Context::new(world).of(&listed.id, "").entity(subject).filter(|_| is_fixed)
}

fn misfit(world: &World, listed: &ListedRule, step: &Clause) -> Option<String> {
    if let Some(Tween { change, .. }) = step.read()
        && let Some(Expr::Binary(place, ..)) = change.expr()
        && let Ok(Some(info)) = world.registry().describe_reading(place)
        && !matches!(
            info.kind.required(),
            Kind::Int(_) | Kind::Float | Kind::Double | Kind::Duration | Kind::Vec2 | Kind::Color
        )
    {
        return Some(format!("tweens `{place}`, which is no number, vector or colour"));
    }
    let target = known(world, listed, &listed.who(step, "entity"))?;
    let id = world.id(target);
    if (step.is::<Open>() || step.is::<Close>()) && world.switches(target).is_empty() {
        let verb = step.name().to_lowercase();
        return Some(format!("{verb}s `{id}` to no effect: that has nothing to {verb}"));
    }
    if let Some(Animate { clip, .. }) = step.read::<Animate>().filter(|it| !it.clip.is_empty()) {
        let names = Clips::names(world, target);
        let hint = did_you_mean(&clip, &names);
        return (!names.contains(&clip))
            .then(|| format!("plays the clip `{clip}`, which `{id}` lacks{hint}"));
    }
    let Become { state, .. } = step.read()?;
    let Some(rules) = world.get::<Rules>(target) else {
        return Some(format!("puts `{id}` in a state, but that has no `Rules`"));
    };
    // A state with no rules is fine, as one for "done" is, unless it looks like a slip.
    let states = rules.states();
    let hint = did_you_mean(&state, &states);
    (!states.contains(&state) && state != rules.state && !hint.is_empty())
        .then(|| format!("puts `{id}` in the state `{state}`, which has no rules{hint}"))
}

fn pronoun_fault(listed: &ListedRule) -> Option<String> {
    let when = &listed.rule.when;
    let uses = |subject: Subject, sort: Option<Sort>| {
        let formulas = listed.formulas().into_iter().filter(|it| Some(it.sort()) != sort);
        formulas.flat_map(|it| it.parts()).any(|part| part.subject() == Some(&subject))
    };
    let is_alone = [Starts::NAME, Timer::NAME, Becomes::NAME].contains(&when.name().as_str());
    let waits_on_other = [Arrives::NAME, Happens::NAME].iter().all(|it| when.name() != it)
        && ["entity", "by"].iter().any(|field| listed.who(when, field) == Subject::Other);
    let acts_on_anyone = |step: &Clause| {
        !step.is::<Signal>()
            && ["entity", "to", "at"].iter().any(|it| listed.who(step, it) == Subject::Anyone)
    };
    if waits_on_other || is_alone && uses(Subject::Other, None) {
        Some("names `other` where there is none".into())
    } else if uses(Subject::Anyone, Some(Sort::Who)) || listed.rule.r#do.iter().any(acts_on_anyone)
    {
        Some("names `anyone` where it takes one entity: the one that set it off is `other`".into())
    } else {
        None
    }
}

fn missing_reading(world: &World, listed: &ListedRule, part: &Expr) -> Option<String> {
    match part {
        Expr::Metric(name) => {
            Some(format!("cannot work: {}", world.registry().metric_fault(name)?))
        }
        Expr::Field(subject, names) => {
            let entity = known(world, listed, subject)?;
            let info = world.registry().find(&names[0]).filter(|info| !info.is_runtime())?;
            let has_it = world.components(entity).iter().any(|(own, _)| own.id() == info.id());
            (!has_it).then(|| {
                format!("names `{part}`, but `{}` has no `{}`", world.id(entity), info.name())
            })
        }
        _ => None,
    }
}

/// Warns of what nothing ever sets, sends, hears or takes on.
fn words_are_known(world: &World) -> Vec<Finding> {
    let all = own_rules(world);
    if all.is_empty() || world.registry().has_own_systems() {
        return Vec::new();
    }
    let here = Vocabulary::of(world);
    let elsewhere: LazyCell<Arc<_>, _> = LazyCell::new(|| Vocabulary::of_project(world.project()));
    let unknown = |name: &Name, set: &dyn Fn(&Vocabulary) -> &BTreeSet<Name>| {
        let is_known =
            name.is_empty() || set(&here).contains(name) || set(&elsewhere).contains(name);
        (!is_known).then(|| did_you_mean(name, set(&here).union(set(&elsewhere))))
    };
    let steps = all.iter().flat_map(|listed| &listed.rule.r#do);
    let taken_on: HashSet<_> =
        steps.filter_map(Clause::read::<Become>).map(|it| it.state).collect();
    let sets_states = all
        .iter()
        .flat_map(ListedRule::changed)
        .any(|place| matches!(place, Expr::Field(_, names) if names[0] == Rules::NAME));
    let mut findings = Vec::new();
    for listed in &all {
        let mut faults = BTreeSet::new();
        for part in listed.formulas().into_iter().flat_map(|formula| formula.parts()) {
            if let Expr::Variable(scope, name) = part
                && let Some(hint) = unknown(name, &|words| words.variables(scope))
            {
                faults.insert(format!("reads `{part}`, which nothing sets{hint}"));
            }
        }
        if let Some(Signalled { name }) = listed.rule.when.read()
            && let Some(hint) = unknown(&name, &|words| &words.sent)
        {
            faults.insert(format!("waits for the signal `{name}`, which nothing sends{hint}"));
        }
        for Signal { name, .. } in listed.rule.r#do.iter().filter_map(Clause::read) {
            let hint = unknown(&name, &|words| &words.awaited);
            faults.extend(
                hint.map(|hint| {
                    format!("sends the signal `{name}`, which nothing waits for{hint}")
                }),
            );
        }
        let state = &listed.rule.state;
        let is_first = world.get::<Rules>(listed.entity).is_some_and(|rules| rules.state == *state);
        if !state.is_empty() && !is_first && !sets_states && !taken_on.contains(state) {
            faults.insert(format!("is of the state `{state}`, which nothing puts it in"));
        }
        findings.extend(faults.iter().map(|fault| warning(listed, fault)));
    }
    findings
}

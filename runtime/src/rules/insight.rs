//! The wires that signals and variables make, for the viewport.

use foldhash::{HashMap, HashSet};
use hecs::EntityRef;

use super::occasions::{Enters, Leaves, Signalled, Used};
use super::steps::Signal;
use super::{Rules, Zone};
use crate::schema::formula::{Expr, Scope, Subject};
use crate::schema::{Clause, Registry};
use crate::sim::{Derived, Entity, Figure, Guide, GuideKind, World};

/// Past this many, one entity's wires only hide the level.
const MOST_WIRES: usize = 64;

/// Who says and who hears each signal, and each variable of the game or the scene.
#[derive(Default)]
struct Talk {
    words: HashMap<String, [Vec<Entity>; 2]>,
    /// The words of each entity, and which of those two it is.
    of_entity: HashMap<Entity, HashSet<(String, usize)>>,
}

impl Derived for Talk {
    fn build(world: &World) -> Self {
        let mut talk = Self::default();
        for listed in world.rules() {
            let is_shared =
                |part: &&Expr| matches!(part, Expr::Variable(Scope::Game | Scope::Scene, _));
            let changed = listed.changed();
            let signals = listed.rule.r#do.iter().filter_map(Clause::read::<Signal>);
            let signals =
                signals.filter(|it| *it.to.subject() == Subject::Anyone).map(|it| it.name.into());
            let said =
                changed.iter().copied().filter(is_shared).map(Expr::to_string).chain(signals);
            let parts = listed.formulas().into_iter().flat_map(|formula| formula.parts());
            let read = parts.filter(|part| is_shared(part) && !changed.contains(part));
            let awaited = listed.rule.when.read::<Signalled>().map(|it| it.name.into());
            let heard = read.map(Expr::to_string).chain(awaited);
            for (word, role) in said.map(|word| (word, 0)).chain(heard.map(|word| (word, 1))) {
                if talk.of_entity.entry(listed.entity).or_default().insert((word.clone(), role)) {
                    talk.words.entry(word).or_default()[role].push(listed.entity);
                }
            }
        }
        talk
    }

    fn depends_on(entity: EntityRef<'_>, _: &Registry) -> bool {
        entity.has::<Rules>()
    }
}

pub(super) fn outline(world: &World, entity: Entity) -> Vec<Guide> {
    let talk = world.derived::<Talk>();
    let position = |entity: Entity| Some(world.placement(entity)?.position);
    let words = talk.of_entity.get(&entity).into_iter().flatten();
    let pairs = words.flat_map(|(word, role)| {
        let others = talk.words[word][1 - role].iter().filter(move |other| **other != entity);
        others.map(move |other| if *role == 0 { [entity, *other] } else { [*other, entity] })
    });
    let wire = |[from, to]: [Entity; 2]| {
        Some(Guide::new(GuideKind::Wire, Figure::Line(vec![position(from)?, position(to)?])))
    };
    let mut guides: Vec<_> = pairs.take(MOST_WIRES).filter_map(wire).collect();
    let is_local = |when: &Clause| when.is::<Enters>() || when.is::<Leaves>() || when.is::<Used>();
    let has_area =
        world.get::<Rules>(entity).is_some_and(|it| it.rules.iter().any(|it| is_local(&it.when)));
    let area = world.area(entity).filter(|_| has_area && !world.has::<Zone>(entity));
    guides.extend(area.map(|area| Guide::new(GuideKind::Range, area.figure())));
    guides
}

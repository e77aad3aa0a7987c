//! Random edits on both sides of a model in which everything has a hidden identity. The merge sees
//! only the text. If it is clean, each side's edit must be on the thing that it was made on.
//!
//! The model writes its own text, reads the result with the `ron` crate, and merges by identity.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::Rng as _;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde::Deserialize;

use super::merge_entities;

const COLUMNS: usize = 6;

/// Points on a grid start here, past all fresh numbers and where an `f32` is still exact.
const FAR: u32 = 8_000_000;
const STEP: u32 = 16;

/// A thing's identity, which no text shows, and what does show of it.
type Things<T> = Vec<(u32, T)>;

/// A tileset's name and a tile.
type Picture = Option<(String, u32)>;

#[derive(Clone, Debug, Default, PartialEq)]
struct Entity {
    id: String,
    /// No two entities have one, as they have no position in common.
    mark: u32,
    kind: &'static str,
    damage: u32,
    /// Another's identity.
    parent: Option<u32>,
    waves: Things<(String, u32)>,
    points: Things<u32>,
    lines: Things<String>,
    tilesets: Vec<String>,
    cells: [Picture; COLUMNS],
    texture: String,
    region: [u32; 2],
    /// `current` and `max`.
    health: [u32; 2],
}

type Model = Things<Entity>;

struct Side {
    model: Model,
    /// The old and the new name of a file that it has renamed.
    renamed: Option<[String; 2]>,
}

/// `model` with the tileset or the image `old` called `new`.
fn renamed(model: &Model, [old, new]: &[String; 2]) -> Model {
    let mut model = model.clone();
    for (_, it) in &mut model {
        let of_cells = it.cells.iter_mut().flatten().map(|(name, _)| name);
        let names = it.tilesets.iter_mut().chain(of_cells).chain([&mut it.texture]);
        names.filter(|name| *name == old).for_each(|name| name.clone_from(new));
    }
    model
}

fn has_cycle(model: &Model) -> bool {
    let above = |identity: &u32| find(model, *identity)?.parent;
    model.iter().any(|(it, _)| std::iter::successors(Some(*it), above).nth(model.len()).is_some())
}

struct Dice {
    rng: TestRng,
    last: u32,
}

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.rng.next_u32() as usize % count
    }

    fn fresh(&mut self) -> u32 {
        self.last += 1;
        self.last
    }

    /// A fresh number, or now and then one that others have too.
    fn common(&mut self) -> u32 {
        if self.below(3) == 0 { 1 } else { self.fresh() }
    }

    fn things<T>(&mut self, mut make: impl FnMut(&mut Self) -> T) -> Things<T> {
        (0..2 + self.below(3)).map(|_| (self.fresh(), make(self))).collect()
    }

    fn entity(&mut self) -> Entity {
        let mark = self.fresh();
        let mut entity = Entity {
            id: format!("e{mark}"),
            mark,
            kind: "Handgun",
            waves: self.things(|dice| (format!("foe{}", dice.below(4)), dice.common())),
            points: match self.below(2) {
                0 => self.things(Self::common),
                _ => (0..3).map(|step| (self.fresh(), FAR + step * STEP)).collect(),
            },
            texture: format!("image{}", self.below(2)),
            health: [50, 100],
            lines: self.things(|dice| format!("line{}", dice.common())),
            tilesets: vec!["set0".into(), "set1".into()],
            ..Entity::default()
        };
        (0..3).for_each(|_| self.paint(&mut entity));
        entity
    }

    fn paint(&mut self, entity: &mut Entity) {
        let name = format!("set{}", self.below(5));
        if !entity.tilesets.contains(&name) {
            entity.tilesets.insert(self.below(entity.tilesets.len() + 1), name.clone());
        }
        entity.cells[self.below(COLUMNS)] = Some((name, self.below(3) as u32));
    }

    /// Edits, inserts, removes, moves or shifts. A change that leaves no trace is not made.
    fn change_list<T: Clone + PartialEq>(
        &mut self,
        list: &mut Things<T>,
        make: impl Fn(u32) -> T,
        edit: impl Fn(&mut T, u32),
    ) {
        let before = list.clone();
        let at = self.below(list.len());
        let new = (self.fresh(), make(self.fresh()));
        match self.below(7) {
            0..=2 => edit(&mut list[at].1, self.fresh()),
            3 => list.insert(self.below(list.len() + 1), new),
            4 => drop(list.remove(at)),
            5 => {
                let moved = list.remove(at);
                list.insert(self.below(list.len() + 1), moved);
            }
            _ => {
                list.insert(0, new);
                list.pop();
            }
        }
        if shown(list) == shown(&before) {
            *list = before;
        }
    }

    /// Makes a few changes. A list gets one, since several can look just like another one.
    fn changed(&mut self, base: &Model) -> Side {
        let mut model = base.clone();
        let mut done = BTreeSet::new();
        for _ in 0..2 + self.below(3) {
            // Most go to one entity, so that they meet the other side's.
            let at = if self.below(4) == 0 { self.below(model.len()) } else { 0 };
            let other = model[self.below(model.len())].0;
            let count = model.len();
            let (identity, entity) = &mut model[at];
            let identity = *identity;
            let change = self.below(28);
            if !done.insert((identity, change / 4)) {
                continue;
            }
            match change {
                0..4 => self.change_list(
                    &mut entity.waves,
                    |n| (format!("foe{}", n % 6), n),
                    |wave, n| wave.1 = n,
                ),
                4 => entity.points.iter_mut().for_each(|(_, x)| *x += STEP),
                5..8 => self.change_list(&mut entity.points, |n| n, |point, n| *point = n),
                8..12 => self.change_list(
                    &mut entity.lines,
                    |n| format!("line{n}"),
                    |line, n| *line = format!("line{n}"),
                ),
                12 | 13 => self.paint(entity),
                14 => entity.tilesets.reverse(),
                15 => {
                    let name = entity.tilesets.remove(0);
                    entity.cells.iter_mut().for_each(|cell| drop(cell.take_if(|it| it.0 == name)));
                }
                16 => entity.kind = ["Bow", "Sword"][self.below(2)],
                17 => entity.damage = self.fresh(),
                18 if other != identity => entity.parent = Some(other),
                18 | 19 => {
                    let last = count - 1;
                    model[last].1.parent = Some(identity).filter(|_| last != at);
                }
                20 => entity.id = format!("e{}", self.fresh()),
                21 => model.insert(self.below(model.len() + 1), (self.fresh(), self.entity())),
                22 if count > 1 => {
                    model.remove(at);
                    model
                        .iter_mut()
                        .for_each(|(_, it)| it.parent = it.parent.filter(|it| *it != identity));
                }
                24 | 25 => entity.region[change - 24] = self.fresh(),
                26 => entity.health[0] = 80,
                27 => entity.health[1] = 60,
                _ => {
                    let moved = model.remove(at);
                    model.insert(self.below(model.len() + 1), moved);
                }
            }
        }
        let old = ["set0", "set1", "image0", "image1"].get(self.below(16));
        let names = old.map(|old| [old.to_string(), format!("file{}", self.fresh())]);
        // A file shows the rename only of what an entity used before, and uses still.
        let is_seen = |names: &[String; 2]| {
            let uses = |it: &Entity| it.texture == names[0] || it.tilesets.contains(&names[0]);
            let is_kept = |old: &Entity, new: &Entity| old.id == new.id && uses(old) && uses(new);
            base.iter().any(|(it, old)| find(&model, *it).is_some_and(|new| is_kept(old, new)))
        };
        match names.filter(is_seen) {
            Some(names) => Side { model: renamed(&model, &names), renamed: Some(names) },
            None => Side { model, renamed: None },
        }
    }
}

fn shown<T: Clone>(things: &Things<T>) -> Vec<T> {
    things.iter().map(|(_, thing)| thing.clone()).collect()
}

fn find<T>(things: &Things<T>, identity: u32) -> Option<&T> {
    things.iter().find(|(it, _)| *it == identity).map(|(_, thing)| thing)
}

fn text(model: &Model) -> String {
    let entity = |(_, it): &(u32, Entity)| {
        let list = |items: Vec<String>| items.join(", ");
        let waves = list(
            it.waves.iter().map(|(_, (foe, n))| format!("(prefab: {foe:?}, count: {n})")).collect(),
        );
        let points = list(it.points.iter().map(|(_, x)| format!("({x}, 0)")).collect());
        let cell = |cell: &Picture| match cell {
            Some((name, tile)) => {
                format!("{}:{tile}", it.tilesets.iter().position(|it| it == name).unwrap())
            }
            None => ".".to_owned(),
        };
        let row = it.cells.each_ref().map(cell).join(" ");
        let parent = it.parent.map_or("", |parent| &find(model, parent).unwrap().id);
        let Entity { id, mark, kind, damage, tilesets, texture, .. } = it;
        let [x, y] = it.region;
        let [current, max] = it.health;
        format!(
            r#"{id:?}: (components: {{
    "Mana": (max: {mark}), "Weapon": (kind: {kind}, damage: {damage}), "Parent": (parent: {parent:?}),
    "Spawner": (waves: [{waves}]), "Collider": (points: [{points}]), "Talk": (lines: {:?}),
    "Sprite": (texture_name: {texture:?}, region: (x: {x}, y: {y})), "Health": (current: {current}, max: {max}),
    "TileLayer": (tilesets: {tilesets:?}, cells: {{"0,0": [{row:?}]}}),
}}),
"#,
            shown(&it.lines)
        )
    };
    model.iter().map(entity).collect()
}

/// The fields of all the components.
#[derive(Deserialize, Default)]
#[serde(default)]
struct Fields {
    max: u32,
    current: u32,
    texture_name: String,
    region: Region,
    kind: Kind,
    damage: u32,
    parent: String,
    waves: Vec<Wave>,
    points: Vec<(u32, u32)>,
    lines: Vec<String>,
    tilesets: Vec<String>,
    cells: BTreeMap<String, Vec<String>>,
}

#[derive(Deserialize, Default, Debug)]
enum Kind {
    #[default]
    Handgun,
    Bow,
    Sword,
}

#[derive(Deserialize, Default)]
struct Region {
    x: u32,
    y: u32,
}

#[derive(Deserialize)]
struct Wave {
    prefab: String,
    count: u32,
}

#[derive(Deserialize)]
struct Body {
    components: BTreeMap<String, Fields>,
}

#[derive(Deserialize)]
struct Scene {
    entities: BTreeMap<String, Body>,
}

/// What is wrong with a clean merge.
type Verdict<T = ()> = Result<T, String>;

fn require(holds: bool, what: &str) -> Verdict {
    holds.then_some(()).ok_or(what.to_owned())
}

fn three_way<T: PartialEq>([base, ours, theirs]: [T; 3], what: &str) -> Verdict<T> {
    require(ours == base || theirs == base || ours == theirs, &format!("both changed {what}"))?;
    Ok(if ours == base { theirs } else { ours })
}

/// The versions of each thing that must be in the result. A new one counts as unchanged.
fn survivors<'a, T: PartialEq>(
    lists: [&'a Things<T>; 3],
    what: &str,
) -> Verdict<BTreeMap<u32, [&'a T; 3]>> {
    let mut found = BTreeMap::new();
    for identity in lists.iter().copied().flatten().map(|(identity, _)| *identity) {
        match lists.map(|list| find(list, identity)) {
            [Some(base), Some(ours), Some(theirs)] => {
                _ = found.insert(identity, [base, ours, theirs])
            }
            [None, Some(new), _] | [None, _, Some(new)] => _ = found.insert(identity, [new; 3]),
            [base, ours, theirs] => require(
                ours.or(theirs).is_none_or(|kept| Some(kept) == base),
                &format!("one removed {what} that the other changed"),
            )?,
        }
    }
    Ok(found)
}

/// Whether each two things are in the order of a side that has turned them round, and otherwise in
/// that of the base.
fn is_in_order<T>(order: &[u32], lists: [&Things<T>; 3]) -> bool {
    let pairs =
        (0..order.len()).flat_map(|a| (a + 1..order.len()).map(move |b| [order[a], order[b]]));
    pairs.into_iter().all(|[a, b]| {
        let is_before = |list: &Things<T>| {
            let place = |identity| list.iter().position(|(it, _)| *it == identity);
            Some(place(a)? < place(b)?)
        };
        match lists.map(is_before) {
            [Some(base), Some(ours), Some(theirs)] => {
                if ours == base {
                    theirs
                } else {
                    ours
                }
            }
            _ => true,
        }
    })
}

/// Whether `merged` is the `left` things, after those in `order`, in an order that is right.
fn can_be<T: PartialEq>(
    merged: &[T],
    left: &BTreeMap<u32, &T>,
    order: &[u32],
    lists: [&Things<T>; 3],
) -> bool {
    let Some((first, rest)) = merged.split_first() else {
        return left.is_empty() && is_in_order(order, lists);
    };
    left.iter().filter(|(_, thing)| **thing == first).any(|(identity, _)| {
        let mut left = left.clone();
        left.remove(identity);
        can_be(rest, &left, &[order, &[*identity]].concat(), lists)
    })
}

fn check_list<T: Clone + PartialEq>(merged: &[T], lists: [&Things<T>; 3], what: &str) -> Verdict {
    // Two sides that each removed another of two equal items look as if they did the same.
    if shown(lists[1]) == shown(lists[2]) {
        return require(merged == shown(lists[1]), what);
    }
    let mut expected = BTreeMap::new();
    for (identity, versions) in survivors(lists, what)? {
        expected.insert(identity, three_way(versions, what)?);
    }
    require(can_be(merged, &expected, &[], lists), what)
}

fn check(merged: &str, models: [&Model; 3]) -> Verdict {
    let scene: Scene = ron::from_str(merged).map_err(|error| error.to_string())?;
    let entities = survivors(models, "an entity")?;
    require(scene.entities.len() == entities.len(), "the number of entities")?;
    let id_of = |identity: u32| {
        let versions = entities.get(&identity).ok_or("a reference to what is gone")?;
        three_way(versions.map(|it| it.id.as_str()), "an id")
    };
    let mut places = Vec::new();
    let mut parents = Model::new();
    for (identity, versions) in &entities {
        let id = id_of(*identity)?;
        // One that is renamed and edited at once looks new, and keeps that side's place.
        if id == versions[0].id {
            places.push((merged.find(&format!("{id:?}: (")), *identity));
        }
        let of = &scene.entities.get(id).ok_or("an entity is missing")?.components;
        require(of["Mana"].max == versions[0].mark, "an id is another entity's")?;
        let weapon =
            three_way(versions.map(|it| (it.kind, it.damage)), "a weapon").or_else(|error| {
                // Both may make it one kind, and one of them tune that.
                require(versions[1].kind == versions[2].kind, &error)?;
                Verdict::Ok((
                    versions[1].kind,
                    three_way(versions.map(|it| it.damage), "a damage")?,
                ))
            })?;
        require(weapon == (&format!("{:?}", of["Weapon"].kind), of["Weapon"].damage), "a weapon")?;
        let parent = three_way(versions.map(|it| it.parent), "a parent")?;
        require(of["Parent"].parent == parent.map_or(Ok(""), id_of)?, "a parent")?;
        let Fields { texture_name, region, .. } = &of["Sprite"];
        require(
            texture_name == three_way(versions.map(|it| &it.texture), "an image")?,
            "an image",
        )?;
        require(
            [region.x, region.y] == three_way(versions.map(|it| it.region), "a region")?,
            "a region",
        )?;
        let [current, max] = [0, 1].map(|at| three_way(versions.map(|it| it.health[at]), "health"));
        let max = max?;
        require([of["Health"].current, of["Health"].max] == [current?.min(max), max], "health")?;
        parents.push((*identity, Entity { parent, ..Entity::default() }));
        let waves: Vec<_> =
            of["Spawner"].waves.iter().map(|it| (it.prefab.clone(), it.count)).collect();
        check_list(&waves, versions.map(|it| &it.waves), "a wave")?;
        let points: Vec<_> = of["Collider"].points.iter().map(|point| point.0).collect();
        check_list(&points, versions.map(|it| &it.points), "a point")?;
        check_list(&of["Talk"].lines, versions.map(|it| &it.lines), "a line")?;
        let layer = &of["TileLayer"];
        for (column, word) in layer.cells["0,0"][0].split(' ').enumerate() {
            let (number, tile) = word.split_once(':').unwrap_or(("0", word));
            let name = layer.tilesets.get(number.parse::<usize>().unwrap());
            let picture = tile.parse().ok().map(|tile| (name.cloned().unwrap_or_default(), tile));
            require(
                picture == *three_way(versions.map(|it| &it.cells[column]), "a cell")?,
                "a cell",
            )?;
        }
    }
    require(!has_cycle(&parents) || models.into_iter().any(has_cycle), "a cycle of parents")?;
    places.sort();
    let order: Vec<_> = places.into_iter().map(|(_, identity)| identity).collect();
    require(is_in_order(&order, models), "the order of the entities")
}

#[test]
fn after_a_clean_merge_each_edit_is_on_the_thing_that_it_was_made_on() {
    let cases = std::env::var("LEVELSMITH_MERGES").map_or(1000, |count| count.parse().unwrap());
    let mut dice = Dice { rng: TestRng::from_seed(RngAlgorithm::ChaCha, &[7; 32]), last: 1 };
    let mut clean = 0;
    let mut faults = BTreeMap::new();
    for case in 0..cases {
        let base = dice.things(Dice::entity);
        let sides = [dice.changed(&base), dice.changed(&base)];
        if let [Some([ours, _]), Some([theirs, _])] = sides.each_ref().map(|it| &it.renamed)
            && ours == theirs
        {
            // git itself stops at a file that has got two new names.
            continue;
        }
        let mut models = [base, sides[0].model.clone(), sides[1].model.clone()];
        let texts = models.each_ref().map(text);
        // No name of a file that is gone may be left.
        for names in sides.iter().filter_map(|side| side.renamed.as_ref()) {
            models = models.map(|model| renamed(&model, names));
        }
        let merge = merge_entities(texts.each_ref().map(String::as_str));
        if merge.conflicts().is_empty() {
            clean += 1;
            let merged = merge.scene().text();
            let [base, ours, theirs] = &texts;
            if let Err(fault) = check(&merged, models.each_ref()) {
                let versions = format!("base:\n{base}\nours:\n{ours}\ntheirs:\n{theirs}");
                let report = format!("\ncase {case}: {fault}\n{versions}\n{merged}");
                faults.entry(fault).or_insert(report);
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.into_values().collect::<String>());
    println!("{clean} of {cases} merges were clean");
    assert!(clean * 2 >= cases, "only {clean} of {cases} merges were clean");
}

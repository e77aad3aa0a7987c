//! The rules of one layer, made ready to run.

use foldhash::{HashMap, HashSet};

use super::step::Step;
use crate::grid::Tile;
use crate::limits::{MAX_MARK_REACH, MAX_RULE_NAMES};
use crate::tiles::{ANY_TERRAIN, Lattice, Rule, TileLayer, Tileset};

/// What a cell is of, with a bit for each name that a rule asks for.
pub(super) type Bits = u128;
pub(super) const ANY: Bits = 1;
/// Beyond the layer's area.
pub(super) const OUTSIDE: Bits = 2;

/// The most passes that rules draw in. Any further ones share the last.
const MOST_PASSES: usize = 200;

/// A tileset of a layer.
#[derive(Clone, Copy)]
pub struct Sheet<'a> {
    /// What its file says.
    pub tileset: &'a Tileset,
    /// How many tiles of a row of its image are numbered before the next row.
    pub columns: u32,
}

/// Where in a tileset a rule is listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RulePlace {
    /// In the group at this place of `rule_groups`.
    Group(usize),
    /// In the terrain at this place of `terrains`.
    Terrain(usize),
}

/// A rule of one of a layer's tilesets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleId {
    /// The place of its tileset in the layer's `tilesets`.
    pub tileset: u16,
    /// Its list.
    pub place: RulePlace,
    /// Its place in that.
    pub index: usize,
}

/// What a value, or a tile that stands for a terrain, makes its cell.
#[derive(Clone, Copy)]
pub(super) struct Meaning {
    pub bits: Bits,
    /// The terrain, as the tile of its value.
    pub terrain: Tile,
    /// Whether no rule draws it, so that it shows as its colour.
    pub is_bare: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Sought {
    Named(String),
    Own(Tile),
}

/// Hands out the bits.
#[derive(Default)]
pub(super) struct Names {
    bits: HashMap<Sought, Bits>,
    is_full: bool,
}

impl Names {
    /// The bit of what a rule of the terrain `own` means by `name`.
    pub fn bit(&mut self, name: &str, own: Option<Tile>) -> Bits {
        let sought = match (name, own) {
            ("", Some(own)) => Sought::Own(own),
            ("" | ANY_TERRAIN, _) => return ANY,
            _ => Sought::Named(name.to_owned()),
        };
        let count = self.bits.len();
        if count >= MAX_RULE_NAMES && !self.bits.contains_key(&sought) {
            self.is_full = true;
            return 0;
        }
        *self.bits.entry(sought).or_insert_with(|| 4 << count)
    }

    fn known(&self, sought: &Sought) -> Bits {
        self.bits.get(sought).copied().unwrap_or(0)
    }
}

/// The rules of one layer, in the order in which they are tried.
pub struct Program {
    pub(super) steps: Vec<Step>,
    /// By tileset and id: first for the layer itself, and then for each that it reads.
    pub(super) meanings: Vec<HashMap<(u16, u32), Meaning>>,
    pub(super) lattice: Lattice,
    pub(super) seed: i64,
    /// How many cells away an edit can change what is drawn.
    pub(super) reach: i32,
    pub(super) pass_count: usize,
    pub(super) raised: HashSet<(u16, u32)>,
    faults: Vec<String>,
}

impl Program {
    /// For `layer`. `sheets` has its tilesets, and then those of each layer that it reads. One
    /// that is missing is `None`.
    pub fn new(layer: &TileLayer, sheets: &[Vec<Option<Sheet<'_>>>]) -> Self {
        let own: Vec<_> = sheets.first().into_iter().flat_map(|it| numbered(it)).collect();
        let mut names = Names::default();
        let mut steps = steps(layer, &own, &mut names);
        let meanings: Vec<_> =
            sheets.iter().enumerate().map(|(place, it)| meanings(it, place == 0, &names)).collect();
        let mut faults = Vec::new();
        let mut known: HashSet<_> = steps.iter().map(|step| step.rule.marks.clone()).collect();
        let mut beyond = HashMap::default();
        for (source, meanings) in sheets.iter().zip(&meanings) {
            for (tileset, sheet) in numbered(source) {
                for (value, terrain) in sheet.tileset.values() {
                    let meaning = meanings.get(&(tileset, Tile::of_terrain(tileset, value).id));
                    beyond.entry(terrain.name.as_str()).or_insert(meaning.map_or(0, |it| it.bits));
                    known.extend([terrain.name.clone(), terrain.group.clone()]);
                }
            }
        }
        for step in steps.iter_mut().filter(|step| !step.rule.outside.is_empty()) {
            step.outside = beyond.get(step.rule.outside.as_str()).copied().unwrap_or(ANY);
        }
        let asked = steps.iter().flat_map(|step| step.rule.pattern()).map(|need| need.terrain);
        for name in
            asked.filter(|it| !it.is_empty() && it != ANY_TERRAIN && known.insert(it.clone()))
        {
            faults.push(format!("a rule looks for `{name}`, which is no terrain of it or of the layers that it reads"));
        }
        if names.is_full {
            faults.push(format!("its rules ask for over {MAX_RULE_NAMES} names, the limit"));
        }
        let reach = spread_reach(&mut steps);
        if reach > MAX_MARK_REACH {
            faults.push(format!(
                "its marks reach over {MAX_MARK_REACH} cells, the limit, so no rule draws"
            ));
            steps.clear();
        }
        let tiles = own.iter().flat_map(|(tileset, sheet)| {
            sheet.tileset.tiles.iter().filter(|info| info.raised).map(|info| (*tileset, info.id))
        });
        Self {
            pass_count: share_out_passes(&mut steps),
            steps,
            meanings,
            lattice: layer.lattice(),
            seed: layer.seed.into(),
            // Kept tiles look one cell far, which on a shifted grid may be two lines.
            reach: reach.clamp(2, MAX_MARK_REACH),
            raised: tiles.collect(),
            faults,
        }
    }

    /// What keeps its rules from doing what they say, each as a clause about the layer.
    pub fn faults(&self) -> &[String] {
        &self.faults
    }

    /// The terrain that a cell of the layer with `stack` is of, as the tile of its value.
    pub fn terrain_of(&self, stack: &[Tile]) -> Option<Tile> {
        let bottom = stack.first()?;
        Some(self.meanings.first()?.get(&(bottom.tileset, bottom.id))?.terrain)
    }

    pub(super) fn has_groups(&self) -> bool {
        self.steps.first().is_some_and(|step| step.terrain.is_none())
    }
}

fn numbered<'a>(sheets: &[Option<Sheet<'a>>]) -> impl Iterator<Item = (u16, Sheet<'a>)> {
    (0..=u16::MAX).zip(sheets).filter_map(|(number, sheet)| Some((number, (*sheet)?)))
}

fn steps(layer: &TileLayer, sheets: &[(u16, Sheet<'_>)], names: &mut Names) -> Vec<Step> {
    let mut steps = Vec::new();
    let acting = |rules: &[Rule]| -> Vec<usize> {
        (0..rules.len()).filter(|it| rules[*it].acts()).collect()
    };
    for &(tileset, sheet) in sheets {
        let groups = sheet.tileset.rule_groups.iter().enumerate();
        for (place, group) in groups.filter(|(_, group)| group.counts_with(&layer.options)) {
            for index in acting(&group.rules) {
                let id = RuleId { tileset, place: RulePlace::Group(place), index };
                steps.push(Step::new(id, &group.rules[index], None, sheet, layer.lattice(), names));
            }
        }
    }
    for &(tileset, sheet) in sheets {
        for (place, (value, terrain)) in sheet.tileset.values().enumerate() {
            let own = Some(Tile::of_terrain(tileset, value));
            let id = |index| RuleId { tileset, place: RulePlace::Terrain(place), index };
            let acting = acting(&terrain.rules);
            for &index in &acting {
                steps.push(Step::new(
                    id(index),
                    &terrain.rules[index],
                    own,
                    sheet,
                    layer.lattice(),
                    names,
                ));
            }
            let fills = |index: &usize| {
                terrain.rules[*index].stops && !terrain.rules[*index].tiles.is_empty()
            };
            if let Some(index) = acting.into_iter().rfind(fills) {
                let rule = Rule::of(terrain.rules[index].tiles.clone());
                steps.push(Step::new(id(index), &rule, own, sheet, layer.lattice(), names));
            }
        }
    }
    steps
}

fn meanings(
    sheets: &[Option<Sheet<'_>>],
    is_own: bool,
    names: &Names,
) -> HashMap<(u16, u32), Meaning> {
    let mut meanings = HashMap::default();
    for (tileset, sheet) in numbered(sheets) {
        for (value, terrain) in sheet.tileset.values() {
            let tile = Tile::of_terrain(tileset, value);
            let named =
                [&terrain.name, &terrain.group].map(|it| names.known(&Sought::Named(it.clone())));
            let own = if is_own { names.known(&Sought::Own(tile)) } else { 0 };
            let is_bare =
                sheet.tileset.rule_groups.is_empty() && !terrain.rules.iter().any(Rule::acts);
            let meaning = Meaning { bits: ANY | named[0] | named[1] | own, terrain: tile, is_bare };
            for id in terrain.tiles().chain([tile.id]) {
                meanings.entry((tileset, id)).or_insert(meaning);
            }
        }
    }
    meanings
}

/// Has each step run as far round the cells that are wanted as later ones look for its marks.
/// Gives how far the terrains have to be known for that.
fn spread_reach(steps: &mut [Step]) -> i32 {
    let mut wanted = HashMap::<Bits, i32>::default();
    let mut margin = 0;
    let mut reach = 0;
    for step in steps.iter_mut().rev() {
        // Whether a later step runs in a cell depends on each earlier one that may stop there.
        margin = margin.max(wanted.get(&step.mark).copied().unwrap_or(0));
        step.margin = margin;
        for probe in &step.poses[0].probes {
            let far = wanted.entry(probe.bit).or_default();
            *far = (*far).max(margin + step.reach);
        }
        wanted.remove(&0);
        reach = reach.max(margin + step.reach);
    }
    reach
}

/// Later rules are drawn first. Those that stay in their cells can share a pass, and each other
/// one needs its own to come between them. Pass 0 is the lowest.
fn share_out_passes(steps: &mut [Step]) -> usize {
    let mut pass = 0;
    let mut is_taken = false;
    let mut is_shared = true;
    for step in steps.iter_mut().rev().filter(|step| step.rule.all_tiles().next().is_some()) {
        if is_taken && (step.overlaps || !is_shared) {
            pass = (pass + 1).min(MOST_PASSES - 1);
        }
        step.pass = pass;
        is_taken = true;
        is_shared = !step.overlaps;
    }
    pass + 1
}

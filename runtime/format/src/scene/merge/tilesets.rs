//! Cells name tilesets by their place in the layer's list. So before a layer is merged, all its
//! versions get one list, and their cells the numbers for that.

use foldhash::{HashMap, HashSet};

use super::choices::{BASE, Merger, OURS, SIDES, THEIRS};
use super::context::Context;
use super::items::{Container, join};
use super::tiles::{chunk_name, stack};
use super::values::Versions;
use crate::grid::Tile;
use crate::names::Name;
use crate::scene::order::merged_order;
use crate::schema::Catalog;
use crate::syntax::{Node, Shape, Splice, Style};
use crate::value::quoted;

const TILESETS: &str = "tilesets";
const CELLS: &str = "cells";

/// What becomes of the versions of a layer.
pub(super) enum Renumbered {
    /// Their numbers mean the same, or only one side has touched them.
    Needless,
    /// The texts of `[base, ours, theirs]`.
    Done([Option<String>; 3]),
    /// Some cells' tilesets are not known here.
    Impossible,
}

/// One version of a layer.
struct Layer<'a> {
    node: Node<'a>,
    list: Option<Node<'a>>,
    cells: Option<Node<'a>>,
}

/// A row's text and its stacks of tiles, by its chunk and its place in that.
type Rows<'a> = HashMap<(String, usize), (Node<'a>, Vec<Vec<Tile>>)>;

impl<'a> Layer<'a> {
    fn new<'r>(node: Node<'a>, context: &Context<'r>, catalog: &'r Catalog) -> Self {
        let field = |name| context.field(node, name, catalog);
        Self { node, list: field(TILESETS), cells: field(CELLS) }
    }

    fn names(&self) -> Option<Vec<Name>> {
        let items = self.list.into_iter().flat_map(Node::items);
        let names = items.map(|item| item.string().map(Name::new)).collect::<Option<_>>();
        names.filter(|_| self.list.is_none_or(|list| list.shape() == Shape::List))
    }

    /// `None` if a cell cannot be read, or lies past `count` tilesets.
    fn rows(&self, count: usize) -> Option<Rows<'a>> {
        let mut rows = Rows::default();
        for chunk in self.cells.into_iter().flat_map(Node::items) {
            let name = chunk_name(&chunk.key()?);
            for (index, row) in chunk.items().enumerate() {
                let text = row.string()?;
                let cells: Vec<_> =
                    text.split_ascii_whitespace().map(stack).collect::<Option<_>>()?;
                let is_known = cells.iter().flatten().all(|tile| usize::from(tile.tileset) < count);
                if !is_known || rows.insert((name.clone(), index), (row, cells)).is_some() {
                    return None;
                }
            }
        }
        Some(rows)
    }

    /// Its text with the tilesets `list`, in which its tileset `n` is number `numbers[n]`.
    fn renumbered(&self, list: &str, rows: &Rows<'a>, numbers: &[u16]) -> String {
        let mut splices = match self.list {
            Some(old) => vec![Splice::new(old.span(), list)],
            None => {
                let style = Style::of(self.node.source());
                Splice::append(self.node, &format!("{TILESETS}: {list}"), &style)
            }
        };
        let number = |tile: &Tile| numbers[usize::from(tile.tileset)];
        for (row, cells) in rows.values() {
            if cells.iter().flatten().any(|tile| number(tile) != tile.tileset) {
                let word = |stack: &Vec<Tile>| {
                    let tiles =
                        stack.iter().map(|it| Tile { tileset: number(it), ..*it }.to_string());
                    let word = tiles.collect::<Vec<_>>().join("+");
                    if word.is_empty() { crate::grid::text::EMPTY_CELL.to_owned() } else { word }
                };
                let text = cells.iter().map(word).collect::<Vec<_>>().join(" ");
                splices.push(Splice::new(row.span(), quoted(&text).to_string()));
            }
        }
        let start = self.node.start();
        for Splice { range, .. } in &mut splices {
            *range = range.start - start..range.end - start;
        }
        Splice::apply(self.node.text(), splices)
    }
}

impl<'r> Merger<'r> {
    pub(super) fn renumbered(
        &self,
        nodes: Versions<Node<'_>>,
        context: &Context<'r>,
    ) -> Renumbered {
        let layers = nodes.all().map(|node| Some(Layer::new(node?, context, self.catalog)));
        let lists = layers.each_ref().map(|layer| layer.as_ref()?.list);
        let cells = layers.each_ref().map(|layer| layer.as_ref()?.cells);
        let same =
            |of: [Option<Node<'_>>; 3], a: usize, b: usize| context.same_if_any(of[a], of[b]);
        let is_idle = |&(side, _): &(usize, usize)| {
            !self.is_base_unknown && same(lists, BASE, side) && same(cells, BASE, side)
        };
        let is_one_list =
            same(lists, OURS, THEIRS) && (cells[BASE].is_none() || same(lists, BASE, OURS));
        if (is_one_list && cells[OURS].or(cells[THEIRS]).is_some()) || SIDES.iter().any(is_idle) {
            return Renumbered::Needless;
        }
        // An instance takes what it does not give from its prefab, which is not at hand.
        let inherits = |&(side, _): &(usize, usize)| lists[side].is_none() || cells[side].is_none();
        if context.is_override && SIDES.iter().any(inherits) {
            return if is_one_list { Renumbered::Needless } else { Renumbered::Impossible };
        }
        self.with_one_list(&layers, context).map_or(Renumbered::Impossible, Renumbered::Done)
    }

    fn with_one_list(
        &self,
        layers: &[Option<Layer<'_>>; 3],
        context: &Context<'r>,
    ) -> Option<[Option<String>; 3]> {
        let [base, ours, theirs] =
            layers.each_ref().map(|layer| layer.as_ref().map_or(Some(Vec::new()), Layer::names));
        let mut names = [base?, ours?, theirs?];
        if context.is_override && layers[BASE].as_ref().is_some_and(|base| base.list.is_none()) {
            // Both began with the prefab's list.
            let shared = names[OURS].iter().zip(&names[THEIRS]).take_while(|(a, b)| a == b);
            names[BASE] = shared.map(|(name, _)| name.clone()).collect();
        }
        let [base, ours, theirs] = [BASE, OURS, THEIRS].map(|version| match &layers[version] {
            Some(layer) => layer.rows(names[version].len()),
            None => Some(Rows::default()),
        });
        let rows = [base?, ours?, theirs?];

        // With a side that has no `cells` at all, the other's may stay whole.
        let is_whole = layers.iter().flatten().any(|layer| layer.cells.is_none());
        let mut needed = HashSet::default();
        for (side, _) in SIDES {
            let named = |version: usize, tile: &Tile| {
                (names[version][usize::from(tile.tileset)].as_str(), Tile { tileset: 0, ..*tile })
            };
            for (place, (_, cells)) in &rows[side] {
                let old = rows[BASE].get(place).filter(|_| !is_whole).map_or(&[][..], |row| &row.1);
                for (column, stack) in cells.iter().enumerate() {
                    let old = old.get(column).into_iter().flatten().map(|tile| named(BASE, tile));
                    if !old.eq(stack.iter().map(|tile| named(side, tile))) {
                        needed.extend(stack.iter().map(|tile| named(side, tile).0));
                    }
                }
            }
        }
        let [base, ours, theirs] = names.each_ref().map(|names| {
            let mut seen = HashSet::default();
            names.iter().map(Name::as_str).filter(|name| seen.insert(*name)).collect::<Vec<_>>()
        });
        let mut kept = merged_order(&base, &ours, &theirs);
        kept.retain(|name| {
            let is_removed = base.contains(name) && !(ours.contains(name) && theirs.contains(name));
            !is_removed || needed.contains(name)
        });
        let list = list_text(&kept, layers)?;
        // The others come last. Their cells are all painted over or erased by one side.
        let all: Vec<_> = kept.iter().chain(&base).collect();
        let number =
            |name: &Name| u16::try_from(all.iter().position(|it| **it == name.as_str())?).ok();
        let mut texts = [None, None, None];
        for (version, layer) in layers.iter().enumerate() {
            let numbers: Vec<_> = names[version].iter().map(number).collect::<Option<_>>()?;
            texts[version] =
                layer.as_ref().map(|it| it.renumbered(&list, &rows[version], &numbers));
        }
        Some(texts)
    }
}

/// How many tiles of the tileset `names[0]` the first version of a layer has, and how many of those
/// the second has in the same cells, from `names[1]`. `None` if the cells cannot be read.
pub(super) fn kept_tiles<'r>(
    layers: [Node<'_>; 2],
    names: [&str; 2],
    context: &Context<'r>,
    catalog: &'r Catalog,
) -> Option<[usize; 2]> {
    let [old, new] = [0, 1].map(|version| {
        let layer = Layer::new(layers[version], context, catalog);
        let list = layer.names()?;
        let mut tiles = HashSet::default();
        for (row, (_, cells)) in layer.rows(list.len())? {
            for (column, stack) in cells.iter().enumerate() {
                let own = stack.iter().filter(|it| list[usize::from(it.tileset)] == names[version]);
                tiles.extend(own.map(|tile| (row.clone(), column, tile.id)));
            }
        }
        Some(tiles)
    });
    let old = old?;
    Some([old.len(), old.intersection(&new?).count()])
}

/// The list of `names`, each written as a side has it.
fn list_text(names: &[&str], layers: &[Option<Layer<'_>>; 3]) -> Option<String> {
    let lists = layers[OURS..].iter().flatten().filter_map(|layer| layer.list);
    let lists: Vec<_> = lists.map(Container::cut).collect();
    let Some(first) = lists.first() else { return Some("[]".to_owned()) };
    let item = |name: &&str| {
        let mut items = lists.iter().flat_map(|list| &list.items);
        Some(items.find(|item| item.value.string().as_deref() == Some(*name))?.written())
    };
    let items = names.iter().map(item).collect::<Option<Vec<_>>>()?;
    Some(
        [first.open, first.head, &join(&super::items::tidied(items)), first.tail, first.close]
            .concat(),
    )
}

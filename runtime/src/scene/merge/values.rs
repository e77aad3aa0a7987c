//! Merges RON values, item by item.

use foldhash::HashMap;

use super::context::Context;
use super::items::{Container, Item, Written, join};
use super::{Conflict, Side, comments};
use crate::scene::order::merged_order;
use crate::schema::{Name, Registry};
use crate::syntax::{Node, Shape, Style};

/// Something that both sides have. With no `base`, both added it.
#[derive(Clone, Copy)]
pub(super) struct Versions<T> {
    pub base: Option<T>,
    pub ours: T,
    pub theirs: T,
}

impl<T: Copy> Versions<T> {
    pub fn map<U>(self, mut change: impl FnMut(T) -> U) -> Versions<U> {
        Versions {
            base: self.base.map(&mut change),
            ours: change(self.ours),
            theirs: change(self.theirs),
        }
    }

    /// The merged version, unless the sides changed it in different ways.
    pub fn agreed(self, same: impl Fn(T, T) -> bool) -> Option<T> {
        let is_unchanged = |side| self.base.is_some_and(|base| same(base, side));
        if is_unchanged(self.theirs) || same(self.ours, self.theirs) {
            Some(self.ours)
        } else {
            is_unchanged(self.ours).then_some(self.theirs)
        }
    }
}

impl<T: Copy + PartialEq> Versions<T> {
    /// For layout, which is not worth a conflict.
    fn agreed_or_ours(self) -> T {
        self.agreed(|a, b| a == b).unwrap_or(self.ours)
    }
}

pub(super) struct Merger<'r> {
    pub registry: &'r Registry,
    choices: &'r [Side],
    pub conflicts: Vec<Conflict>,
}

impl<'r> Merger<'r> {
    pub fn new(registry: &'r Registry, choices: &'r [Side]) -> Self {
        Self { registry, choices, conflicts: Vec::new() }
    }

    /// Notes a conflict, and gives the one of `[ours, theirs]` that was chosen for it.
    pub fn choose<T>(&mut self, context: &Context<'_>, shown: [String; 2], sides: [T; 2]) -> T {
        let choice = self.choices.get(self.conflicts.len()).copied().unwrap_or_default();
        let [ours, theirs] = shown;
        let place = if context.place.is_empty() { "the file" } else { &context.place };
        self.conflicts.push(Conflict { place: place.to_owned(), ours, theirs });
        let [ours, theirs] = sides;
        if choice == Side::Ours { ours } else { theirs }
    }

    /// Merges whole files, given their roots.
    pub fn files(&mut self, roots: Versions<Node<'_>>) -> String {
        let before = comments::merge(roots.map(|root| &root.source()[..root.start()]));
        let after = comments::merge(roots.map(|root| &root.source()[root.span().end..]));
        before + &self.value(roots, &Context::file()) + &after
    }

    /// Merges an item that any of `[base, ours, theirs]` may lack.
    pub fn item(&mut self, items: [Option<Item<'_>>; 3], context: &Context<'r>) -> Option<Written> {
        let [base, ours, theirs] = items;
        let (Some(ours), Some(theirs)) = (ours, theirs) else {
            let kept = ours.or(theirs)?;
            let Some(base) = base else { return Some(kept.written()) };
            let old_comments = base.comments();
            if context.same(base.value, kept.value)
                && kept.comments().iter().all(|comment| old_comments.contains(comment))
            {
                return None;
            }
            if let Some(rows) = self.chunk(items.map(|item| Some(item?.value)), context) {
                return Some(kept.written_with(&rows));
            }
            let shown = [ours, theirs]
                .map(|side| side.map_or("(removed)".to_owned(), |item| shown(item.value)));
            return self.choose(context, shown, [ours, theirs]).map(|item| item.written());
        };
        let items = Versions { base, ours, theirs };
        let before_comma = comments::merge(items.map(|item| item.lead))
            + items.map(|item| item.key).agreed_or_ours()
            + &self.value(items.map(|item| item.value), context)
            + &comments::merge(items.map(|item| item.gap));
        Some(Written {
            before_comma,
            has_comma: items.map(|item| item.has_comma).agreed_or_ours(),
            trail: comments::merge(items.map(|item| item.trail)),
        })
    }

    fn value(&mut self, nodes: Versions<Node<'_>>, context: &Context<'r>) -> String {
        if let Some(node) = nodes.agreed(|a, b| a.text() == b.text()) {
            return node.text().to_owned();
        }
        let inner = nodes.map(Node::inside_some);
        // Two entities that only happen to share an id must not be blended into one.
        let are_strangers =
            context.is_entity() && nodes.base.is_none() && !context.same(nodes.ours, nodes.theirs);
        let by_parts = match are_strangers {
            true => None,
            false => {
                let all = [inner.base, Some(inner.ours), Some(inner.theirs)];
                let by_items = self.container(inner, context);
                by_items.or_else(|| self.chunk(all, context)).or_else(|| self.row(all, context))
            }
        };
        if let Some(text) = by_parts {
            let (source, outer, inner) =
                (inner.ours.source(), nodes.ours.span(), inner.ours.span());
            return [&source[outer.start..inner.start], &text, &source[inner.end..outer.end]]
                .concat();
        }
        let sides = [nodes.ours, nodes.theirs];
        let node = nodes.agreed(|a, b| context.same(a, b));
        node.unwrap_or_else(|| self.choose(context, sides.map(shown), sides)).text().to_owned()
    }

    /// `None` if the items of the versions cannot be paired up.
    fn container(&mut self, nodes: Versions<Node<'_>>, context: &Context<'r>) -> Option<String> {
        let is_like_ours = |node: &Node<'_>| {
            node.shape() == nodes.ours.shape()
                && (node.name().eq_ignore_ascii_case(nodes.ours.name())
                    || node.name().is_empty()
                    || nodes.ours.name().is_empty())
        };
        if !nodes.ours.has_brackets() || !is_like_ours(&nodes.theirs) {
            return None;
        }
        if !nodes.base.as_ref().is_none_or(is_like_ours) || context.is_tileset_list() {
            return None;
        }
        let keys = self.keys(nodes, context)?;
        let cut = nodes.map(Container::cut);
        let cut = Versions { base: cut.base.as_ref(), ours: &cut.ours, theirs: &cut.theirs };
        let mut paired = HashMap::<&str, [Option<Item<'_>>; 3]>::default();
        for (side, container) in [cut.base, Some(cut.ours), Some(cut.theirs)].iter().enumerate() {
            for (key, item) in keys[side].iter().zip(container.iter().flat_map(|c| &c.items)) {
                if paired.entry(key).or_default()[side].replace(*item).is_some() {
                    return None;
                }
            }
        }
        let [base, ours, theirs] =
            keys.each_ref().map(|keys| keys.iter().map(Name::as_str).collect::<Vec<_>>());
        let items: Vec<_> = merged_order(&base, &ours, &theirs)
            .into_iter()
            .filter_map(|key| self.item(paired[key], &context.child(key, self.registry).1))
            .collect();
        Some(
            cut.map(|c| c.open).agreed_or_ours().to_owned()
                + &comments::merge(cut.map(|c| c.head))
                + &join(&items)
                + &comments::merge(cut.map(|c| c.tail))
                + cut.ours.close,
        )
    }

    /// What pairs up the items of `[base, ours, theirs]`: their keys, or in a list their names or
    /// their positions. Vectors and colours are single values.
    fn keys(&self, nodes: Versions<Node<'_>>, context: &Context<'r>) -> Option<[Vec<Name>; 3]> {
        let by = |key: &dyn Fn(usize, Node<'_>) -> Option<Name>| {
            let keys = |node: Option<Node<'_>>| -> Option<Vec<Name>> {
                let items = node.into_iter().flat_map(Node::items);
                items.enumerate().map(|(index, item)| key(index, item)).collect()
            };
            Some([keys(nodes.base)?, keys(Some(nodes.ours))?, keys(Some(nodes.theirs))?])
        };
        if nodes.ours.shape() != Shape::List {
            return by(&|_, item| Some(context.child(&item.key()?, self.registry).0));
        }
        let by_position = || {
            let lengths = nodes.map(|node| node.items().count());
            let is_aligned = lengths.ours == lengths.theirs
                && lengths.base.map_or(context.is_chunk(), |base| base == lengths.ours);
            by(&|index, item| {
                (is_aligned && item.shape() != Shape::Number).then(|| index.to_string().into())
            })
        };
        let name = |item: Node<'_>| match item.get("name").or_else(|| item.get("id")) {
            Some(name) => Some(name.string().unwrap_or(name.text().into()).into()),
            None => item.string().filter(|_| !context.is_chunk()).map(Name::from),
        };
        by(&|_, item| name(item)).or_else(by_position)
    }
}

fn shown(node: Node<'_>) -> String {
    Style::default().lift(node)
}

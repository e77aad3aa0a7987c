//! Merges RON values, item by item.

use super::choices::{BASE, Choices, Merger, OURS, THEIRS};
use super::context::Context;
use super::coupling::Paired;
use super::items::{Container, Item, Written, join, tidied};
use super::tilesets::Renumbered;
use super::{Conflict, comments};
use crate::names::Name;
use crate::scene::keys::PREFAB;
use crate::scene::order::merged_order;
use crate::syntax::{Node, Shape, Tree};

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

    /// `[base, ours, theirs]`.
    pub fn all(self) -> [Option<T>; 3] {
        [self.base, Some(self.ours), Some(self.theirs)]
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

impl<'r> Merger<'r> {
    /// Merges whole files, given their roots.
    pub fn files(&mut self, roots: Versions<Node<'_>>) -> String {
        let before = comments::merge(roots.map(|root| &root.source()[..root.start()]));
        let after = comments::merge(roots.map(|root| &root.source()[root.span().end..]));
        let context = Context::file(roots.ours);
        let merged = before + &self.value(roots, &context) + &after;
        match roots.base {
            Some(base) => self.file_with_assets_settled(merged, [base, roots.ours, roots.theirs]),
            None => merged,
        }
    }

    /// Merges an item that any of `[base, ours, theirs]` may lack.
    pub fn item(&mut self, items: [Option<Item<'_>>; 3], context: &Context<'r>) -> Option<Written> {
        let [base, ours, theirs] = items;
        let (Some(ours), Some(theirs)) = (ours, theirs) else {
            let kept = ours.or(theirs)?;
            let values = [ours, theirs].map(|it| Some(it?.value));
            if self.is_base_unknown {
                let keeper = if ours.is_some() { OURS } else { THEIRS };
                let conflict = Conflict::of_lacking(&context.place, values, "(not there)");
                return items[self.choose(conflict.suggesting(keeper))].map(|it| it.written());
            }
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
            return items[self.choose(Conflict::of(&context.place, values))]
                .map(|item| item.written());
        };
        let items = Versions { base, ours, theirs };
        let known = self.conflicts.len();
        let before_comma = comments::merge(items.map(|item| item.lead))
            + items.map(|item| item.key).agreed_or_ours()
            + &self.value(items.map(|item| item.value), context)
            + &comments::merge(items.map(|item| item.gap));
        // The base that shows between markers lacks what both sides added.
        if base.is_none()
            && self.conflicts.len() > known
            && matches!(self.choices, Choices::All(BASE))
        {
            return None;
        }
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
        if let Some(text) = self.by_parts(inner, context) {
            let source = inner.ours.source();
            let outer = nodes.ours.span();
            let inner = inner.ours.span();
            return [&source[outer.start..inner.start], &text, &source[inner.end..outer.end]]
                .concat();
        }
        let node = nodes.agreed(|a, b| context.same(a, b)).unwrap_or_else(|| {
            let conflict = Conflict::of(&context.place, [Some(nodes.ours), Some(nodes.theirs)]);
            nodes.all()[self.choose(conflict)].unwrap_or(nodes.ours)
        });
        node.text().to_owned()
    }

    /// `None` if the value has to be taken whole from one side.
    fn by_parts(&mut self, nodes: Versions<Node<'_>>, context: &Context<'r>) -> Option<String> {
        let is_new = nodes.base.is_none() && !self.is_base_unknown;
        if context.is_entity() {
            // Two entities that only happen to share an id must not be blended into one.
            if is_new && !context.same(nodes.ours, nodes.theirs) {
                return None;
            }
            let names_prefab = |node: &Node<'_>| node.get(PREFAB).is_some_and(|it| !it.is_none());
            let mut context = context.clone();
            context.is_override = nodes.all().iter().flatten().any(names_prefab);
            return self.container(nodes, &context);
        }
        if context.is_tile_layer()
            && nodes.all().iter().flatten().all(|it| it.shape() == Shape::Parens)
        {
            return self.tile_layer(nodes, context);
        }
        if context.is_cells() && is_new && !context.starts_empty() {
            // Both began with the prefab's cells, so there is no telling who painted which.
            return None;
        }
        if context.is_one_value() {
            return None;
        }
        let merged = (self.container(nodes, context))
            .or_else(|| self.chunk(nodes.all(), context))
            .or_else(|| self.row(nodes.all(), context))?;
        Some(self.capped(&merged, [nodes.ours, nodes.theirs], context).unwrap_or(merged))
    }

    fn tile_layer(&mut self, nodes: Versions<Node<'_>>, context: &Context<'r>) -> Option<String> {
        let texts = match self.renumbered(nodes, context) {
            Renumbered::Needless => return self.container(nodes, context),
            Renumbered::Impossible => return None,
            Renumbered::Done(texts) => texts,
        };
        let trees = texts.each_ref().map(|text| text.as_deref().map(Tree::parse).transpose());
        // A layer with a mistyped value is a conflict as a whole.
        let [Ok(base), Ok(Some(ours)), Ok(Some(theirs))] = &trees else { return None };
        let base = base.as_ref().map(Tree::root);
        self.container(Versions { base, ours: ours.root(), theirs: theirs.root() }, context)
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
        if !nodes.base.as_ref().is_none_or(is_like_ours) {
            return None;
        }
        let cut = nodes.map(Container::cut);
        let cut = Versions { base: cut.base.as_ref(), ours: &cut.ours, theirs: &cut.theirs };
        let items = if nodes.ours.shape() == Shape::List && !context.is_chunk() {
            tidied(self.list(cut, context)?)
        } else {
            self.fields(cut, context)?
        };
        Some(
            cut.map(|c| c.open).agreed_or_ours().to_owned()
                + &comments::merge(cut.map(|c| c.head))
                + &join(&items)
                + &comments::merge(cut.map(|c| c.tail))
                + cut.ours.close,
        )
    }

    /// Pairs items up by their keys, and a chunk's rows by their places. `None` if they have no
    /// keys, as in a vector, or have one twice.
    fn fields(
        &mut self,
        cut: Versions<&Container<'_>>,
        context: &Context<'r>,
    ) -> Option<Vec<Written>> {
        let items = cut.all().map(|it| it.map_or(&[][..], |it| &it.items));
        let is_aligned = cut.all().iter().flatten().all(|it| it.items.len() == items[OURS].len());
        let key = |(index, item): (usize, &Item<'_>)| match context.is_chunk() {
            true => is_aligned.then(|| index.to_string().into()),
            false => Some(context.child(&item.value.key()?, self.catalog).0),
        };
        let [base, ours, theirs] =
            items.map(|items| items.iter().enumerate().map(key).collect::<Option<Vec<Name>>>());
        let keys = [base?, ours?, theirs?];
        let mut paired = Paired::default();
        for (version, keys) in keys.iter().enumerate() {
            for (key, item) in keys.iter().zip(items[version]) {
                if paired.entry(key).or_default()[version].replace(*item).is_some() {
                    return None;
                }
            }
        }
        let [base, ours, theirs] =
            keys.each_ref().map(|keys| keys.iter().map(Name::as_str).collect::<Vec<_>>());
        let order = merged_order(&base, &ours, &theirs);
        let merge = |key: &&str| match self.coupled(key, &order, &paired, context) {
            Some(conflict) => paired[key][self.choose(conflict)].map(|item| item.written()),
            None => self.item(paired[key], &context.child(key, self.catalog).1),
        };
        Some(order.iter().filter_map(merge).collect())
    }
}

//! Kinds that contain themselves.

use std::any::TypeId;
use std::cell::RefCell;
use std::fmt;
use std::sync::{Arc, OnceLock};

use super::Kind;

/// Leads from inside a struct or an enum back to that.
#[derive(Clone)]
pub struct Recursion {
    /// How many named structs and enums out it lies, counting from 1.
    pub(super) depth: usize,
    outer: Arc<OnceLock<Kind>>,
}

impl Recursion {
    /// The kind that it leads to, unless that is still being described.
    pub fn kind(&self) -> Option<&Kind> {
        self.outer.get()
    }
}

impl fmt::Debug for Recursion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.depth.fmt(f)
    }
}

/// The kinds that are being described, the innermost last.
#[derive(Default)]
pub(super) struct Nest(Vec<Arc<OnceLock<Kind>>>);

impl Nest {
    pub fn enter(&mut self) {
        self.0.push(Arc::default());
    }

    /// Ends the innermost, which has turned out as `kind`.
    pub fn leave(&mut self, kind: impl FnOnce() -> Option<Kind>) {
        if let Some(outer) = self.0.pop().filter(|it| Arc::strong_count(it) > 1) {
            kind().into_iter().for_each(|kind| _ = outer.set(kind));
        }
    }

    pub fn outer(&self, depth: usize) -> Option<Kind> {
        let outer = self.0.get(self.0.len().checked_sub(depth)?)?.clone();
        Some(Kind::Recursive(Recursion { depth, outer }))
    }
}

thread_local! {
    static TYPES: RefCell<(Vec<TypeId>, Nest)> = RefCell::default();
}

impl Kind {
    /// What `describe` gives for the struct or the enum `rust_type`. Inside that very call, it is a
    /// recursion.
    pub fn of_type(rust_type: TypeId, describe: impl FnOnce() -> Option<Self>) -> Option<Self> {
        let outer = TYPES.with_borrow(|(types, nest)| {
            nest.outer(types.iter().rev().position(|it| *it == rust_type)? + 1)
        });
        outer.or_else(|| {
            TYPES.with_borrow_mut(|(types, nest)| {
                types.push(rust_type);
                nest.enter();
            });
            let kind = describe();
            TYPES.with_borrow_mut(|(types, nest)| {
                types.pop();
                nest.leave(|| kind.clone());
            });
            kind
        })
    }

    /// The kind that a recursion leads to, and otherwise this one.
    pub fn resolved(&self) -> &Self {
        match self {
            Self::Recursive(outer) => outer.kind().unwrap_or(self),
            _ => self,
        }
    }

    pub(super) fn is_recursive(&self) -> bool {
        self.contains(&|kind| matches!(kind, Self::Recursive(_)))
    }
}

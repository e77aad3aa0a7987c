//! The quads of a node, which may be worked out only when they are first drawn.

use std::fmt;
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use super::Quad;

/// How to make the quads of a node that has many.
pub(super) trait Recipe: Send + Sync + 'static {
    fn quads(&self) -> Vec<Quad>;

    /// The size of a typical quad, in world units.
    fn detail(&self) -> f32;

    /// What stands in for the quads when each is a speck.
    fn overview(&self) -> Option<Quad>;
}

/// The quads of a node, as a slice. Cheap to clone.
#[derive(Clone)]
pub struct Quads(Content);

#[derive(Clone)]
enum Content {
    Ready(Arc<[Quad]>),
    Lazy(Arc<Lazy>),
}

struct Lazy {
    recipe: Box<dyn Recipe>,
    quads: OnceLock<Vec<Quad>>,
    overview: OnceLock<Option<Quad>>,
}

impl Quads {
    pub(super) fn lazy(recipe: impl Recipe) -> Self {
        let quads = OnceLock::new();
        let overview = OnceLock::new();
        Self(Content::Lazy(Arc::new(Lazy { recipe: Box::new(recipe), quads, overview })))
    }

    /// The quads, without keeping them: one picture of a vast layer must not fill the memory.
    pub(super) fn once(&self) -> Vec<Quad> {
        match &self.0 {
            Content::Ready(quads) => quads.to_vec(),
            Content::Lazy(lazy) => lazy.recipe.quads(),
        }
    }

    /// What to draw at `zoom` screen units for each world unit: from far away, a coarser picture.
    pub fn at_zoom(&self, zoom: f32) -> &[Quad] {
        const SPECK: f32 = 4.0;
        match &self.0 {
            Content::Lazy(lazy) if lazy.recipe.detail() * zoom < SPECK => {
                lazy.overview.get_or_init(|| lazy.recipe.overview()).as_slice()
            }
            _ => self,
        }
    }
}

impl From<Arc<[Quad]>> for Quads {
    fn from(quads: Arc<[Quad]>) -> Self {
        Self(Content::Ready(quads))
    }
}

impl Deref for Quads {
    type Target = [Quad];

    fn deref(&self) -> &[Quad] {
        match &self.0 {
            Content::Ready(quads) => quads,
            Content::Lazy(lazy) => lazy.quads.get_or_init(|| lazy.recipe.quads()),
        }
    }
}

impl PartialEq for Quads {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq::<[Quad]>(&**self, &**other) || **self == **other
    }
}

impl fmt::Debug for Quads {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

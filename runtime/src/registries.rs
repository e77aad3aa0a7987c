//! The registries that a game starts from.

#[cfg(feature = "gameplay")]
use crate::gameplay;
use crate::schema::Registry;
use crate::{basics, imported, render, rules, sim, tiles, world};

impl Registry {
    /// The [`basics`], and the [optional](Self::optional_plugin) plug-ins [`rules`], `top_down` and
    /// `side_view`. Each of those builds on the one before. The last two need the cargo feature
    /// `gameplay`.
    pub fn standard() -> Self {
        let mut registry = Self::engine();
        // It goes first, since it puts the basics' components in their place among its own.
        #[cfg(feature = "gameplay")]
        registry.optional_plugin(gameplay::TOP_DOWN, gameplay::register);
        basics::register(&mut registry);
        registry.optional_plugin(rules::RULES, rules::register);
        #[cfg(feature = "gameplay")]
        registry.optional_plugin(gameplay::side_view::SIDE_VIEW, gameplay::register_side_view);
        sim::register(&mut registry);
        registry.into_built_in()
    }

    /// The [`basics`] and no game: places, sprites, collision, the camera and input.
    pub fn basics() -> Self {
        let mut registry = Self::engine();
        basics::register(&mut registry);
        sim::register(&mut registry);
        registry.into_built_in()
    }

    /// No systems, and only the components that say where things are: `Transform`, `Parent`, layers
    /// and tiles. It is for a game that gives the other built-in names meanings of its own.
    /// It can still use the built-in prefabs, and register single built-in components.
    pub fn empty() -> Self {
        let mut registry = Self::engine();
        registry.yielding_component::<basics::Transform>();
        registry.yielding_component::<basics::Parent>();
        #[cfg(feature = "gameplay")]
        gameplay::register_data(&mut registry);
        registry.into_built_in()
    }

    /// What every project has: layers, tiles, and how the basics' components are drawn.
    fn engine() -> Self {
        let mut registry = Self::blank();
        world::register_checks(&mut registry);
        registry.link::<basics::Parent>();
        render::register(&mut registry);
        tiles::register(&mut registry);
        imported::register(&mut registry);
        registry
    }
}

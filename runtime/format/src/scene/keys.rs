//! The keys in an entity's text.

pub(crate) const PREFAB: &str = "prefab";
pub(crate) const COMPONENTS: &str = "components";
/// The prefab's components that an instance leaves out.
pub(crate) const WITHOUT: &str = "without";
/// Overrides for the entities inside an instance.
pub(crate) const PARTS: &str = "parts";
/// On a part: the instance leaves it out.
pub(crate) const REMOVED: &str = "removed";

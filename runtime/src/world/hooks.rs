//! What plug-ins add to a registry: values of any type, each of the plug-in that added it.

use std::any::{Any, TypeId};
use std::sync::Arc;

use foldhash::HashMap;
use levelsmith_format::schema::PluginId;

use super::Registry;

pub(super) type Hooks = HashMap<TypeId, Vec<Entry>>;

#[derive(Clone)]
pub(super) struct Entry {
    hook: Arc<dyn Any + Send + Sync>,
    plugin: Option<PluginId>,
}

impl Registry {
    /// Lets `register` add a plug-in called `name`, unless there is one already.
    ///
    /// ```
    /// use levelsmith_runtime::schema::Registry;
    /// use levelsmith_runtime::sim::System;
    ///
    /// let mut registry = Registry::standard();
    /// registry.plugin("weather", |registry| {
    ///     registry.system(System::new("rain", 50, |_world| {}));
    /// });
    /// assert!(registry.has_plugin("weather"));
    /// ```
    pub fn plugin(&mut self, name: &'static str, register: impl FnOnce(&mut Self)) -> &mut Self {
        let plugin = Arc::make_mut(&mut self.catalog).add_plugin(name, false);
        self.register_new(plugin, register)
    }

    /// Like [`plugin`](Self::plugin), for one that is off in a project whose `gameplay` list
    /// leaves it out. All that it has added then counts for nothing, but for the components that
    /// other code registers too.
    pub fn optional_plugin(
        &mut self,
        name: &'static str,
        register: impl FnOnce(&mut Self),
    ) -> &mut Self {
        let plugin = Arc::make_mut(&mut self.catalog).add_plugin(name, true);
        self.register_new(plugin, register)
    }

    fn register_new(
        &mut self,
        plugin: Option<PluginId>,
        register: impl FnOnce(&mut Self),
    ) -> &mut Self {
        if plugin.is_some() {
            let outer = std::mem::replace(&mut self.registering, plugin);
            register(self);
            self.registering = outer;
        }
        self
    }

    /// Has the plug-in that is adding its parts turn on the one called `name` with itself.
    pub fn builds_on(&mut self, name: &'static str) -> &mut Self {
        if let Some(user) = self.registering {
            self.catalog_mut().add_need(user, name);
        }
        self
    }

    /// Whether a game has added systems to the built-in ones. They may do what no check can see.
    pub fn has_own_systems(&self) -> bool {
        self.hook_count::<super::System>() > self.built_in_systems
    }

    /// With those of plug-ins that are off.
    pub(super) fn hook_count<T: Any>(&self) -> usize {
        self.hooks.get(&TypeId::of::<T>()).map_or(0, Vec::len)
    }

    /// Whether the plug-in called `name` is there, and on. A project's registry goes by its
    /// `gameplay` list.
    pub fn has_plugin(&self, name: &str) -> bool {
        self.catalog.has_plugin(name)
    }

    /// Adds prefabs, each a name and RON text, that every project has unless its own files replace
    /// them.
    pub fn prefabs(
        &mut self,
        prefabs: impl IntoIterator<Item = (&'static str, &'static [u8])>,
    ) -> &mut Self {
        for (name, text) in prefabs {
            Arc::make_mut(&mut self.catalog).add_prefab(name, text, self.registering);
        }
        self
    }

    /// Adds a value of any type, for [`hooks`](Self::hooks) to find. The methods that add looks,
    /// sounds and the rest are made of this, and a plug-in can offer hooks of its own with it.
    pub fn hook<T: Any + Send + Sync>(&mut self, hook: T) -> &mut Self {
        let entry = Entry { hook: Arc::new(hook), plugin: self.registering };
        self.hooks.entry(TypeId::of::<T>()).or_default().push(entry);
        self
    }

    /// Each `T` that was added, in order, without those of plug-ins that are off.
    pub fn hooks<T: Any>(&self) -> impl DoubleEndedIterator<Item = &T> + Clone {
        let entries = self.hooks.get(&TypeId::of::<T>()).map_or(&[][..], Vec::as_slice);
        let counts = |entry: &&Entry| self.catalog.is_on(entry.plugin);
        entries.iter().filter(counts).filter_map(|entry| entry.hook.downcast_ref())
    }
}

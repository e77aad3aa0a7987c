//! The named parts of a game, which a project may turn off.

use super::Catalog;

/// A plug-in's place in its [`Catalog`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PluginId(usize);

#[derive(Clone, Debug)]
pub(super) struct Plugin {
    name: &'static str,
    is_optional: bool,
    is_on: bool,
    /// The names of the plug-ins that it turns on with itself.
    needs: Vec<&'static str>,
}

#[derive(Clone, Debug)]
pub(super) struct BuiltInPrefab {
    name: &'static str,
    text: &'static [u8],
    plugin: Option<PluginId>,
}

impl Catalog {
    /// Adds a plug-in, unless there is one of that name. An optional one is off in a project whose
    /// `gameplay` list leaves it out.
    pub fn add_plugin(&mut self, name: &'static str, is_optional: bool) -> Option<PluginId> {
        self.plugins.iter().all(|known| known.name != name).then(|| {
            self.plugins.push(Plugin { name, is_optional, is_on: true, needs: Vec::new() });
            PluginId(self.plugins.len() - 1)
        })
    }

    /// Keeps the plug-in called `needed` on for as long as `user` is.
    pub fn add_need(&mut self, user: PluginId, needed: &'static str) {
        self.plugins[user.0].needs.push(needed);
    }

    /// For each plug-in, whether it is on in a project with the `gameplay` list `listed`.
    fn wanted(&self, listed: Option<&[String]>) -> Vec<bool> {
        let is_listed = |plugin: &&Plugin| {
            !plugin.is_optional || listed.is_none_or(|all| all.iter().any(|it| it == plugin.name))
        };
        let mut on: Vec<_> = self.plugins.iter().filter(is_listed).map(|it| it.name).collect();
        let mut next = 0;
        while let Some(name) = on.get(next) {
            let users = self.plugins.iter().filter(|plugin| plugin.name == *name);
            let needed = users.flat_map(|user| &user.needs).filter(|it| !on.contains(it));
            let needed: Vec<_> = needed.copied().collect();
            on.extend(needed);
            next += 1;
        }
        self.plugins.iter().map(|plugin| on.contains(&plugin.name)).collect()
    }

    /// Whether the plug-in called `name` is there, and on.
    pub fn has_plugin(&self, name: &str) -> bool {
        self.plugins.iter().any(|plugin| plugin.name == name && plugin.is_on)
    }

    /// The names of its plug-ins, on or off.
    pub fn plugin_names(&self) -> impl Iterator<Item = &'static str> {
        self.plugins.iter().map(|plugin| plugin.name)
    }

    /// Whether what `plugin` has added counts. What is of no plug-in always does.
    pub fn is_on(&self, plugin: Option<PluginId>) -> bool {
        plugin.is_none_or(|PluginId(place)| self.plugins[place].is_on)
    }

    /// Adds a prefab that every project has while `plugin` is on, unless its own file replaces it.
    pub fn add_prefab(
        &mut self,
        name: &'static str,
        text: &'static [u8],
        plugin: Option<PluginId>,
    ) {
        self.prefabs.push(BuiltInPrefab { name, text, plugin });
    }

    /// The names and texts of the prefabs that count, the latest first.
    pub(crate) fn prefabs(&self) -> impl Iterator<Item = (&'static str, &'static [u8])> {
        let counts = |prefab: &&BuiltInPrefab| self.is_on(prefab.plugin);
        self.prefabs.iter().rev().filter(counts).map(|prefab| (prefab.name, prefab.text))
    }

    pub(super) fn is_optional(&self, plugin: Option<PluginId>) -> bool {
        plugin.is_some_and(|PluginId(place)| self.plugins[place].is_optional)
    }

    /// Whether [`select_plugins`](Self::select_plugins) would change nothing.
    pub(crate) fn has_selected(&self, listed: Option<&[String]>) -> bool {
        self.plugins.iter().map(|plugin| plugin.is_on).eq(self.wanted(listed))
    }

    /// Turns on the optional plug-ins that are `listed`, or with no list all, and the others off.
    pub(crate) fn select_plugins(&mut self, listed: Option<&[String]>) {
        let wanted = self.wanted(listed);
        for (plugin, is_wanted) in self.plugins.iter_mut().zip(wanted) {
            plugin.is_on = is_wanted;
        }
        self.give_names();
    }
}

//! The prefab instance that is selected.

use std::sync::Arc;

use egui::Id;
use levelsmith_model::document::overrides::{Instance, Override};
use levelsmith_runtime::scene::Level;
use levelsmith_runtime::schema::EntityId;

use crate::workspace::Workspace;

/// Working it out parses the prefab, and the inspector and four commands ask on every frame.
pub struct SelectedInstance {
    pub instance: Instance,
    pub overrides: Vec<Override>,
    /// Whether there is anything to apply or to revert.
    pub has_own_overrides: bool,
}

#[derive(Clone)]
struct Kept {
    level: Level,
    entity: EntityId,
    found: Option<Arc<SelectedInstance>>,
}

impl SelectedInstance {
    /// The instance that the one selected entity is, or lies in.
    pub fn of(workspace: &Workspace) -> Option<Arc<Self>> {
        let (level, (entity, _)) = (workspace.tab().level(), workspace.tab().only_selected()?);
        let kept = workspace.ctx.data(|data| data.get_temp::<Kept>(Id::NULL));
        if let Some(kept) = kept.filter(|kept| kept.entity == *entity && kept.level.is_same(level))
        {
            return kept.found;
        }
        let found = Instance::of(level, entity).map(|instance| {
            let has_own_overrides = !instance.own_overrides(level).is_empty();
            Arc::new(Self { overrides: instance.overrides(level), has_own_overrides, instance })
        });
        let kept = Kept { level: level.clone(), entity: entity.clone(), found: found.clone() };
        workspace.ctx.data_mut(|data| _ = data.insert_temp(Id::NULL, kept));
        found
    }
}

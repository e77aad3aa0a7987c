//! What a game's things mean to the tools that place and move them.

use egui::Painter;
use levelsmith_model::document::arrange::Mover;
use levelsmith_runtime::Vec2;
use levelsmith_runtime::crash::contain;
use levelsmith_runtime::scene::Edit;
use levelsmith_runtime::schema::{AssetKind, EntityId, PrefabName};
use levelsmith_runtime::sim::{Entity, World};

use super::{Call, Plugins, Subject, ToolContext, ids};
use crate::ui::PrefabLook;
use crate::workspace::{Tab, Workspace};

/// A kind of prefab. The palette lists prefabs in the order in which their roles were added.
pub struct PrefabRole {
    test: fn(&World, Entity) -> bool,
    tool: &'static str,
}

impl PrefabRole {
    /// The prefabs whose root entity passes `test`, unless an earlier role has them.
    pub fn new(test: fn(&World, Entity) -> bool) -> Self {
        Self { test, tool: ids::PLACE_TOOL }
    }

    /// Has the tool `id` place them. Its subject is the prefab.
    #[must_use]
    pub fn placed_by(self, id: &'static str) -> Self {
        Self { tool: id, ..self }
    }
}

/// What happens to entities that are dragged onto something, besides moving there. The first rule
/// that gives edits wins.
pub trait DropRule {
    /// The edits that end a drag of `movers` by `offset` in the viewport, if this rule applies.
    fn dropped(
        &self,
        context: &ToolContext<'_>,
        movers: &[Mover],
        offset: Vec2,
    ) -> Option<Vec<Edit>>;

    /// Draws what [`dropped`](Self::dropped) would do.
    fn paint(
        &self,
        _painter: &Painter,
        _context: &ToolContext<'_>,
        _movers: &[Mover],
        _offset: Vec2,
    ) {
    }

    /// The edits that take the place of making `child` a child of `parent`, when it is dragged
    /// there in the outliner, if this rule applies.
    fn adopted(&self, _world: &World, _child: Entity, _parent: &EntityId) -> Option<Vec<Edit>> {
        None
    }

    /// The edits that go with deleting `entities`. Those of every rule are made.
    fn deleted(&self, _tab: &Tab, _entities: &[Entity]) -> Vec<Edit> {
        Vec::new()
    }
}

impl Plugins {
    /// Adds a kind of prefab.
    pub fn prefab_role(&mut self, role: PrefabRole) {
        self.roles.add(role, &self.conditions);
    }

    /// Adds a rule for dragged entities.
    pub fn drop_rule(&mut self, rule: impl DropRule + 'static) {
        self.drop_rules.add(Box::new(rule), &self.conditions);
    }
}

impl Workspace {
    pub(crate) fn drop_rules(&self) -> impl Iterator<Item = &dyn DropRule> {
        self.present(&self.plugins.drop_rules).map(|rule| &**rule)
    }

    /// The role of `prefab`, with its place among the roles.
    fn role_of(&self, prefab: &PrefabName) -> Option<(usize, &PrefabRole)> {
        let look = PrefabLook::of(&self.ctx, &self.tab().level().project, prefab);
        let (world, root) = look.instance.as_ref()?;
        let fits = |role: &PrefabRole| contain(|| (role.test)(world, *root)).unwrap_or(false);
        self.present(&self.plugins.roles).enumerate().find(|(_, role)| fits(role))
    }

    /// Lower ones come first in the palette.
    pub(crate) fn palette_rank(&self, prefab: &PrefabName) -> usize {
        self.role_of(prefab).map_or(usize::MAX, |(rank, _)| rank)
    }

    pub(crate) fn placing_tool(&self, prefab: &PrefabName) -> Call {
        let id = self.role_of(prefab).map_or(ids::PLACE_TOOL, |(_, role)| role.tool);
        Call::about(id, Subject::asset(AssetKind::Prefab, prefab))
    }
}

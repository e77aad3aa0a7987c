//! How large a scene gets once its prefabs are expanded.

use crate::limits::{MAX_ENTITIES, MAX_EXPANDED_BYTES, MAX_PREFAB_BYTES, MAX_PREFAB_ENTITIES};

/// An amount of expanded content. Bytes of text stand in for the memory that values take.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Size {
    pub entities: usize,
    pub bytes: usize,
}

impl Size {
    pub const LARGEST_PREFAB: Self =
        Self { entities: MAX_PREFAB_ENTITIES, bytes: MAX_PREFAB_BYTES };
    pub const LARGEST_SCENE: Self = Self { entities: MAX_ENTITIES, bytes: MAX_EXPANDED_BYTES };

    pub fn max(self, other: Self) -> Self {
        Self { entities: self.entities.max(other.entities), bytes: self.bytes.max(other.bytes) }
    }

    /// Whether `count` times this could, with a file's own text, be more than `limit`.
    pub fn may_exceed(self, count: usize, limit: Self) -> bool {
        self.entities.saturating_mul(count) > limit.entities
            || self.bytes.saturating_mul(count) > limit.bytes / 2
    }

    /// The refusal, if this is more than `limit`.
    pub fn excess(self, limit: Self) -> Option<String> {
        let amount = if self.entities > limit.entities {
            format!("{} entities", limit.entities)
        } else if self.bytes > limit.bytes {
            format!("{} MiB", limit.bytes >> 20)
        } else {
            return None;
        };
        Some(format!("with its prefabs, this file expands to more than {amount}, the limit"))
    }
}

impl std::ops::AddAssign for Size {
    fn add_assign(&mut self, more: Self) {
        self.entities += more.entities;
        self.bytes += more.bytes;
    }
}

pub(crate) fn too_many_entities() -> String {
    format!("the scene has more than {MAX_ENTITIES} entities, the limit")
}

//! Resolves a large scene's entries on all cores, a stretch at a time.

use super::resolve::Resolver;
use crate::parallel;
use crate::project::Project;
use crate::scene::{Blueprint, Entry, PREFAB, Place, Scene};

/// The entries that are resolved while those before are spawned, and those of one job.
const STRETCH: usize = 2048;
const SHARE: usize = 256;

type Resolved<'a> = ((Place, &'a Entry), Option<Vec<Blueprint>>);

/// Hands `take` each entry in order, with its blueprints if those do not depend on the entries before
/// it. They may where there is a prefab or a flaw, since both count against limits.
pub(crate) fn resolve_in_stretches<'a>(
    scene: &'a Scene,
    project: &'a Project,
    take: impl FnOnce(&mut dyn Iterator<Item = Resolved<'a>>),
) {
    let mut entries = scene.entries();
    let is_large = scene.len() > STRETCH;
    let resolve_share = move |share: &[(Place, &'a Entry)]| {
        let mut resolver = Resolver::new(project, &[]);
        let mut resolve = |(place, entry): (Place, &Entry)| {
            if !is_large || !resolver.reader.flaws.is_empty() || entry.outline().contains(PREFAB) {
                return None;
            }
            Some(resolver.resolve(place, entry)).filter(|_| resolver.reader.flaws.is_empty())
        };
        share.iter().map(|listed| (*listed, resolve(*listed))).collect::<Vec<_>>()
    };
    let next_stretch = move || {
        let stretch: Vec<_> = entries.by_ref().take(STRETCH).collect();
        let shares = stretch.chunks(if is_large { SHARE } else { STRETCH }).collect();
        (!stretch.is_empty()).then(|| parallel::map(shares, resolve_share))
    };
    parallel::ahead(std::iter::from_fn(next_stretch), is_large, |stretches| {
        take(&mut stretches.flatten().flatten())
    });
}

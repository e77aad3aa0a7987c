//! A game whose code panics wherever its one component says so.

use levelsmith_runtime::schema::{Component, Registry};
use levelsmith_runtime::sim::{Identity, System, World};
use levelsmith_runtime::{Finding, Severity};

#[derive(Component, Clone, Default)]
struct Fuse {
    /// The tick on which the system panics.
    tick: u64,
    breaks_check: bool,
    breaks_pose: bool,
    breaks_remark: bool,
    breaks_outline: bool,
    /// The game's check takes no more than 10.
    length: f32,
}

fn trip(world: &World, is_tripped: impl Fn(&Fuse) -> bool) {
    assert!(!world.query::<&Fuse>().iter().any(is_tripped), "the fuse blew");
}

fn check(world: &World) -> Vec<Finding> {
    trip(world, |fuse| fuse.breaks_check);
    let mut fuses = world.query::<(&Identity, &Fuse)>();
    let long = fuses.iter().filter(|(_, fuse)| fuse.length > 10.0);
    long.map(|(who, _)| Finding::new(Severity::Error, "too long a fuse").at(&who.id, &[])).collect()
}

pub fn registry() -> Registry {
    let mut registry = Registry::standard();
    registry
        .component::<Fuse>()
        .explained_by(|world, _| {
            trip(world, |fuse| fuse.breaks_remark);
            Vec::new()
        })
        .outlined_by(|world, _| {
            trip(world, |fuse| fuse.breaks_outline);
            Vec::new()
        });
    let burn = System::new("burn", 1, |world| trip(world, |fuse| fuse.tick == world.tick()));
    registry.system(burn.posing(|world| trip(world, |fuse| fuse.breaks_pose)));
    registry.check(check);
    registry
}

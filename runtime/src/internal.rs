//! What the editor and the derives use. It may change in any release, so games must not.

pub use crate::fix::Fix;

macro_rules! publish {
    ($($name:ident: $($source:ident)::+,)*) => {$(
        pub mod $name {
            pub use crate::$($source)::+::*;
        }
    )*};
}

#[cfg(feature = "attach")]
publish! { attach: attach, }

publish! {
    crash: crash,
    files: files,
    limits: limits,
    project: project,
    render: render::internal,
    replay: replay,
    scene: scene::internal,
    sim: sim::internal,
    syntax: syntax,
    tiles: tiles::internal,
}

/// The derives name nothing else.
pub mod schema {
    pub use crate::schema::internal::*;
    pub use crate::schema::{Component, Field, Name, Record};
}

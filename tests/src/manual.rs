//! Compiles the Rust in the manual, as doctests.

macro_rules! pages {
    ($($name:ident = $path:literal,)*) => {
        $(
            #[cfg(doctest)]
            #[doc = include_str!(concat!("../../", $path))]
            mod $name {}
        )*

        /// The pages whose Rust is compiled, from the repository's root.
        pub const PAGES: &[&str] = &[$($path),*];
    };
}

pages! {
    readme = "README.md",
    contributing = "CONTRIBUTING.md",
    attach = "docs/attach.md",
    games = "docs/games.md",
    plugins = "docs/plugins.md",
    rules = "docs/rules.md",
}

//! Where the crate that is being compiled finds what the derives expand to.

use proc_macro_crate::{FoundCrate, crate_name};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

/// The path of `internal::schema`, whichever of our crates a game depends on, by any name.
pub fn schema() -> TokenStream {
    let called = |package: &str| match crate_name(package).ok()? {
        FoundCrate::Itself => Some(format_ident!("{}", package.replace('-', "_"))),
        FoundCrate::Name(name) => Some(format_ident!("{name}")),
    };
    let direct = called("levelsmith-format").or_else(|| called("levelsmith-runtime"));
    direct
        .map(|name| quote!(::#name::internal::schema))
        .or_else(|| called("levelsmith").map(|editor| quote!(::#editor::runtime::internal::schema)))
        .unwrap_or_else(|| quote!(::levelsmith_runtime::internal::schema))
}

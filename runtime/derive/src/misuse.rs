//! Each misuse of the derives has an error that says what to do.

use syn::{DeriveInput, parse_quote};

#[track_caller]
fn assert_refused(expanded: syn::Result<proc_macro2::TokenStream>, advice: &str) {
    let message = expanded.map_or_else(|error| error.to_string(), |_| "accepted".to_owned());
    assert!(message.contains(advice), "expected {advice:?} in {message:?}");
}

#[test]
fn shapes_that_cannot_be_components() {
    let cases: [(DeriveInput, &str); 3] = [
        (parse_quote! { struct Speed(#[schema(skip, min = 0)] f32); }, "`skip` stands alone"),
        (parse_quote! { struct Slot<T> { item: T } }, "cannot be generic"),
        (parse_quote! { #[schema(hidden)] struct Tag; }, "expected `old_name`"),
    ];
    cases.iter().for_each(|(input, advice)| assert_refused(crate::component(input), advice));
}

#[test]
fn shapes_that_cannot_be_fields() {
    let cases: [(DeriveInput, &str); 5] = [
        (parse_quote! { enum Never {} }, "needs a variant"),
        (parse_quote! { union Bits { int: u32 } }, "a union"),
        (parse_quote! { #[schema(runtime)] struct Part {} }, "only for a component"),
        (parse_quote! { #[schema(defaults = Self::f)] enum Mood { Calm } }, "only for a component"),
        (parse_quote! { enum Mood { #[schema(runtime)] Calm } }, "only for a component"),
    ];
    cases.iter().for_each(|(input, advice)| assert_refused(crate::field(input), advice));
}

#[test]
fn options_that_do_not_fit_their_field() {
    for (field, advice) in [
        ("#[schema(minimum = 0)] a: f32", "expected `unit`, `min`"),
        ("#[schema(unit = px)] a: f32", "expected string literal"),
        ("#[schema(slider = 0..)] a: f32", "needs both ends"),
        ("#[schema(handle = Circle)] a: f32", "a handle is one of Offset"),
        ("#[schema(min = 0, min = 1)] a: f32", "`min` is given twice"),
        ("#[schema(min = 2, max = -1.5)] a: f32", "`min` is above `max`"),
        ("#[schema(max = 9)] a: String", "`max` is for numbers"),
    ] {
        let input = syn::parse_str(&format!("struct A {{ {field} }}")).unwrap();
        assert_refused(crate::component(&input), advice);
    }
}

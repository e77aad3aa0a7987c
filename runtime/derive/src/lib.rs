//! The derives that give a type its Levelsmith schema. Use them through `levelsmith_runtime` or
//! `levelsmith_format`.

mod attributes;
mod enums;
mod fields;
#[cfg(test)]
mod misuse;
mod runtime_path;
mod structs;

use proc_macro::TokenStream;
use syn::{Data, DeriveInput, Error, parse_macro_input};

/// Makes a struct or an enum a component. `levelsmith_runtime::schema` lists the `#[schema(…)]` options.
#[proc_macro_derive(Component, attributes(schema))]
pub fn derive_component(input: TokenStream) -> TokenStream {
    let input = parse_macro_input!(input as DeriveInput);
    component(&input).unwrap_or_else(Error::into_compile_error).into()
}

/// Lets a struct or an enum be a field of a component, an event or a resource.
#[proc_macro_derive(Field, attributes(schema))]
pub fn derive_field(input: TokenStream) -> TokenStream {
    let input = parse_macro_input!(input as DeriveInput);
    field(&input).unwrap_or_else(Error::into_compile_error).into()
}

fn component(input: &DeriveInput) -> syn::Result<proc_macro2::TokenStream> {
    let mut tokens = field_impl(input)?;
    if let Data::Enum(_) = input.data {
        tokens.extend(enums::record_impl(input)?);
    }
    tokens.extend(structs::component_impl(input)?);
    Ok(tokens)
}

fn field(input: &DeriveInput) -> syn::Result<proc_macro2::TokenStream> {
    attributes::refuse_component_options(&input.attrs)?;
    field_impl(input)
}

fn field_impl(input: &DeriveInput) -> syn::Result<proc_macro2::TokenStream> {
    if !input.generics.params.is_empty() {
        return Err(Error::new_spanned(&input.generics, "a type with a schema cannot be generic"));
    }
    match &input.data {
        Data::Struct(data) => structs::field_impl(input, data),
        Data::Enum(data) => enums::field_impl(input, data),
        Data::Union(_) => Err(Error::new_spanned(&input.ident, "a union cannot have a schema")),
    }
}

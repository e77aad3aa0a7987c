//! `Field` for enums, with or without data.

use proc_macro2::TokenStream;
use quote::quote;
use syn::ext::IdentExt;
use syn::{DataEnum, DeriveInput, Error};

use crate::fields::FieldList;
use crate::{attributes, runtime_path};

pub fn field_impl(input: &DeriveInput, data: &DataEnum) -> syn::Result<TokenStream> {
    let ident = &input.ident;
    let schema = runtime_path::schema();
    if data.variants.is_empty() {
        return Err(Error::new_spanned(ident, "an enum with a schema needs a variant"));
    }
    let mut infos = vec![];
    let mut readers = vec![];
    let mut starters = vec![];
    let mut writers = vec![];
    for variant in &data.variants {
        attributes::refuse_component_options(&variant.attrs)?;
        let variant_ident = &variant.ident;
        let name = variant_ident.unraw().to_string();
        let list = FieldList::new(&variant.fields);
        let pattern = list.pattern();
        let defaults = list.defaults();
        let to_fields = list.to_fields();
        let assign = list.assign();
        // The variant that `Default` gives starts from that value, so its fields can have defaults.
        let start = quote!(match <Self as Default>::default() {
            default @ Self::#variant_ident { .. } => default,
            _ => Self::#variant_ident #defaults,
        });
        infos.push(list.info(variant_ident, &variant.attrs, &start)?);
        starters.push(quote!(#name => #start));
        readers.push(quote!(Self::#variant_ident #pattern => {
            __schema::Value::Variant(__schema::Name::new_static(#name), #to_fields)
        }));
        writers.push(quote!(Self::#variant_ident #pattern => { #assign }));
    }
    Ok(quote!(const _: () = {
        use #schema as __schema;

        #[automatically_derived]
        #[allow(unreachable_patterns)]
        impl __schema::Field for #ident {
            fn kind() -> __schema::Kind {
                __schema::Kind::Enum(::std::vec![#(#infos),*].into())
            }

            fn to_value(&self) -> __schema::Value {
                match self { #(#readers)* }
            }

            fn assign(&mut self, value: &__schema::Value) {
                let __schema::Value::Variant(variant, fields) = value else { return };
                *self = match variant.as_str() {
                    #(#starters,)*
                    _ => return,
                };
                match self { #(#writers)* }
            }
        }
    };))
}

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
        let list = FieldList::new(&variant.fields)?;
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
                __schema::kind_of::<Self>(|| __schema::Kind::Enum(::std::vec![#(#infos),*].into()))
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

/// A component is made of fields, so an enum counts as a tuple of itself.
pub fn record_impl(input: &DeriveInput) -> syn::Result<TokenStream> {
    let ident = &input.ident;
    let schema = runtime_path::schema();
    let name = ident.unraw().to_string();
    let help = attributes::help(&input.attrs);
    let old_names = attributes::TypeOptions::parse(&input.attrs)?.old_names;
    Ok(quote!(const _: () = {
        use #schema as __schema;

        #[automatically_derived]
        impl __schema::Record for #ident {
            const NAME: &'static str = #name;

            fn assign_fields(&mut self, fields: &__schema::Fields) {
                if let Some(value) = fields.get("0") {
                    __schema::Field::assign(self, value);
                }
            }

            fn to_fields(&self) -> __schema::Fields {
                [("0", __schema::Field::to_value(self))].into_iter().collect()
            }

            fn info() -> __schema::StructInfo {
                let default = __schema::Field::to_value(&<Self as Default>::default());
                #[allow(unused_mut)]
                let mut info = __schema::StructInfo::of_enum(#name, #help, <Self as __schema::Field>::kind(), default);
                #(info.old_names.push(#old_names.into());)*
                info
            }
        }
    };))
}

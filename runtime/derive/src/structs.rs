//! `Field` and `Component` for structs.

use proc_macro2::TokenStream;
use quote::quote;
use syn::ext::IdentExt;
use syn::{DataStruct, DeriveInput};

use crate::attributes::TypeOptions;
use crate::fields::FieldList;
use crate::runtime_path;

pub fn field_impl(input: &DeriveInput, data: &DataStruct) -> syn::Result<TokenStream> {
    let ident = &input.ident;
    let schema = runtime_path::schema();
    let name = ident.unraw().to_string();
    let list = FieldList::new(&data.fields)?;
    let info = list.info(ident, &input.attrs, &quote!(<Self as Default>::default()))?;
    let pattern = list.pattern();
    let to_fields = list.to_fields();
    let assign = list.assign();
    Ok(quote!(const _: () = {
        use #schema as __schema;

        #[automatically_derived]
        impl __schema::Field for #ident {
            fn kind() -> __schema::Kind {
                __schema::kind_of::<Self>(|| __schema::Kind::Struct(::std::sync::Arc::new(#info)))
            }

            fn to_value(&self) -> __schema::Value {
                let Self #pattern = self;
                __schema::Value::Struct(#to_fields)
            }

            fn assign(&mut self, value: &__schema::Value) {
                if let __schema::Value::Struct(fields) = value {
                    __schema::Record::assign_fields(self, fields);
                }
            }
        }

        #[automatically_derived]
        impl __schema::Record for #ident {
            const NAME: &'static str = #name;

            fn assign_fields(&mut self, fields: &__schema::Fields) {
                let Self #pattern = self;
                #assign
            }
        }
    };))
}

pub fn component_impl(input: &DeriveInput) -> syn::Result<TokenStream> {
    let ident = &input.ident;
    let schema = runtime_path::schema();
    let TypeOptions { defaults, runtime, .. } = TypeOptions::parse(&input.attrs)?;
    let defaults = defaults.map_or(quote!(None), |function| quote!(Some(#function)));
    Ok(quote! {
        #[automatically_derived]
        impl #schema::Component for #ident {
            const RUNTIME: bool = #runtime;
            const DEFAULTS: Option<fn(&Self) -> Self> = #defaults;
        }
    })
}

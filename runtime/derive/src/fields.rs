//! The code that structs and enum variants share: both are lists of named fields.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Attribute, Ident, Member};

use crate::attributes;

pub struct FieldList<'a> {
    /// Those that are not skipped. So are the members, the names and the bindings.
    fields: Vec<&'a syn::Field>,
    members: Vec<Member>,
    names: Vec<String>,
    bindings: Vec<Ident>,
    skipped: Vec<Member>,
}

impl<'a> FieldList<'a> {
    pub fn new(all: &'a syn::Fields) -> syn::Result<Self> {
        let mut list = Self {
            fields: vec![],
            members: vec![],
            names: vec![],
            bindings: vec![],
            skipped: vec![],
        };
        for (field, member) in all.iter().zip(all.members()) {
            if attributes::is_skipped(field)? {
                list.skipped.push(member);
                continue;
            }
            let place = list.fields.len();
            list.names
                .push(field.ident.as_ref().map_or(place.to_string(), |it| it.unraw().to_string()));
            list.bindings.push(format_ident!("field_{place}"));
            list.members.push(member);
            list.fields.push(field);
        }
        Ok(list)
    }

    /// A pattern that binds every field, for the other methods' code to use.
    pub fn pattern(&self) -> TokenStream {
        let Self { members, bindings, .. } = self;
        quote!({ #(#members: #bindings,)* .. })
    }

    /// A constructor body with each field at its type's default.
    pub fn defaults(&self) -> TokenStream {
        let members = self.members.iter().chain(&self.skipped);
        quote!({ #(#members: ::core::default::Default::default()),* })
    }

    /// An expression of type `Fields`.
    pub fn to_fields(&self) -> TokenStream {
        let Self { names, bindings, .. } = self;
        quote!(__schema::Fields::from_distinct(::std::vec![
            #((__schema::Name::new_static(#names), __schema::Field::to_value(#bindings))),*
        ]))
    }

    /// Statements that assign from a `Fields` called `fields`.
    pub fn assign(&self) -> TokenStream {
        let Self { names, bindings, .. } = self;
        quote!(for (name, _value) in fields.iter() {
            match name.as_str() {
                #(#names => __schema::Field::assign(#bindings, _value),)*
                _ => {}
            }
        })
    }

    /// An expression of type `StructInfo`, given one for the default value.
    pub fn info(
        &self,
        name: &Ident,
        attributes: &[Attribute],
        default: &TokenStream,
    ) -> syn::Result<TokenStream> {
        let name = name.unraw().to_string();
        let help = attributes::help(attributes);
        let old_names = attributes::TypeOptions::parse(attributes)?.old_names;
        let fields = self.fields.iter().zip(&self.names).map(|(field, name)| {
            let help = attributes::help(&field.attrs);
            let options = attributes::field_options(field)?;
            let ty = &field.ty;
            let kind = quote_spanned!(ty.span()=> <#ty as __schema::Field>::kind());
            Ok(quote!({
                #[allow(unused_mut)]
                let mut field = __schema::FieldInfo::new(#name, #help, #kind);
                #(#options)*
                field
            }))
        });
        let fields = fields.collect::<syn::Result<Vec<_>>>()?;
        Ok(quote!({
            #[allow(unused_mut)]
            let mut info = __schema::StructInfo::new(
                #name,
                #help,
                ::std::vec![#(#fields),*],
                __schema::Field::to_value(&#default).into_fields(),
            );
            #(info.old_names.push(#old_names.into());)*
            info
        }))
    }
}

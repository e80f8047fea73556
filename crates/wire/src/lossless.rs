//! Derives serde for `#[wire]`, in such a way that nothing is lost between reading a value and writing it.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::punctuated::Punctuated;
use syn::{Attribute, Data, DataEnum, DeriveInput, Field, Fields, Ident, LitStr, Token, Type, parse_quote};

use super::{Arguments, add_fields, fields_of, outer_name};

/// A struct made only of these derives `Default`.
#[rustfmt::skip]
const HAVE_DEFAULT: &[&str] = &[
    "Option", "Nullable", "Vec", "Record", "JsonObject", "Value", "MessageParam", "String", "bool", "u32", "u64", "f64",
];

pub fn derive(arguments: &Arguments, item: &mut DeriveInput) -> syn::Result<TokenStream> {
    let fields = fields_of(item).into_iter().flatten();
    let enums = fields.map(prepare).collect::<syn::Result<TokenStream>>()?;
    let before = match &mut item.data {
        Data::Enum(data) if arguments.union => {
            let read = parse_quote!(#[cfg_attr(not(test), serde(from = "serde_json::Value"))]);
            item.attrs.extend([parse_quote!(#[serde(untagged)]), read]);
            union(&item.ident, data)
        }
        Data::Enum(data) if data.variants.iter().all(|variant| variant.fields.is_empty()) => {
            data.variants.push(parse_quote! {
                /// A value that this version does not declare.
                #[serde(untagged)] #[ts(skip)] Unrecognized(String)
            });
            if !arguments.camel_case && !item.attrs.iter().any(|it| it.path().is_ident("serde")) {
                item.attrs.push(parse_quote!(#[serde(rename_all = "snake_case")]));
            }
            TokenStream::new()
        }
        Data::Enum(data) => {
            data.variants.push(unknown_variant(quote!(#[serde(untagged)])));
            add_extra(item, TokenStream::new());
            TokenStream::new()
        }
        _ => object(arguments, item),
    };
    // The unit tests only print declarations, and serde is most of the time that these types take to compile.
    Ok(quote! {
        #enums #before
        #[cfg_attr(not(test), derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize))]
        #[cfg_attr(test, derive(::wire::SerdeAttributes))]
    })
}

fn object(arguments: &Arguments, item: &mut DeriveInput) -> TokenStream {
    let name = item.ident.clone();
    let types = Vec::from_iter(fields_of(item).into_iter().flatten().map(|field| outer_name(&field.ty)));
    let has_default = types.iter().all(|name| HAVE_DEFAULT.contains(&name.as_str()));
    let default = has_default.then(|| quote!(#[cfg_attr(not(test), derive(Default))]));
    if !arguments.tags.is_empty() {
        let [read, write] = ["read", "write"].map(|verb| format!("crate::wire::tagged::{verb}::<{name}, _>"));
        add_extra(item, quote!(#[serde(deserialize_with = #read, serialize_with = #write)]));
    } else if !arguments.flattened && !types.iter().any(|name| name == "AnyKeys") {
        add_extra(item, TokenStream::new());
    }
    if let [Fields::Named(fields)] = &mut fields_of(item)[..] {
        // ts-rs prints only fields, so it is shown one for each tag.
        for (key, value) in arguments.tags.iter().rev() {
            let (field, text) = (format_ident!("tag_{}", key.to_lowercase()), quote!(#value).to_string());
            fields.named.insert(0, parse_quote!(#[cfg(test)] #[ts(rename = #key, type = #text)] #field: ()));
        }
        fields.named.iter_mut().for_each(|field| field.vis = parse_quote!(pub));
    }
    let (keys, values): (Vec<_>, Vec<_>) = arguments.tags.iter().cloned().unzip();
    quote! {
        #[cfg(not(test))]
        impl crate::wire::tagged::Tagged for #name {
            fn tags() -> crate::wire::JsonObject {
                FromIterator::from_iter([#((#keys.into(), #values.into())),*])
            }

            fn read(value: &serde_json::Value) -> Option<Self> {
                (true #(&& value[#keys] == #values)*).then(|| serde::Deserialize::deserialize(value).ok())?
            }
        }

        #default
    }
}

/// An enum of tagged structs. The tags pick the variant, where serde's `untagged` would parse each in turn.
fn union(name: &Ident, data: &mut DataEnum) -> TokenStream {
    let variants = Vec::from_iter(data.variants.iter().map(|variant| variant.ident.clone()));
    let members = Vec::from_iter(data.variants.iter().flat_map(|it| &it.fields).map(|it| it.ty.clone()));
    data.variants.push(unknown_variant(TokenStream::new()));
    quote! {
        #[cfg(not(test))]
        const _: () = {
            use crate::wire::tagged::Tagged;

            impl Tagged for #name {
                fn read(value: &serde_json::Value) -> Option<Self> {
                    None #(.or_else(|| #members::read(value).map(Self::#variants)))*
                }
            }

            impl From<serde_json::Value> for #name {
                fn from(value: serde_json::Value) -> Self {
                    Self::read(&value).unwrap_or(Self::Unknown(value))
                }
            }

            #(impl From<#members> for #name {
                fn from(member: #members) -> Self {
                    Self::#variants(member)
                }
            })*
        };
    }
}

fn add_extra(item: &mut DeriveInput, attribute: TokenStream) {
    let extra = parse_quote!({
        /// The fields that this version does not declare.
        #attribute #[serde(flatten)] #[ts(skip)] extra: crate::wire::JsonObject
    });
    add_fields(item, extra);
}

fn unknown_variant(attribute: TokenStream) -> syn::Variant {
    parse_quote! {
        /// A kind that this version does not declare, or a value that does not fit the declaration of its kind.
        #attribute #[ts(skip)] Unknown(serde_json::Value)
    }
}

/// Adds the attributes that follow from a field's type. Returns the enum that `#[one_of]` declares.
fn prepare(field: &mut Field) -> syn::Result<TokenStream> {
    // Left to itself, serde reads `null` and an absent field alike.
    match outer_name(&field.ty).as_str() {
        "Option" => field.attrs.push(parse_quote! {
            #[serde(default, deserialize_with = "crate::wire::present", skip_serializing_if = "Option::is_none")]
        }),
        "Nullable" => field.attrs.push(parse_quote!(#[serde(deserialize_with = "serde::Deserialize::deserialize")])),
        _ => {}
    }
    match field.attrs.iter().position(|attribute| attribute.path().is_ident("one_of")) {
        Some(index) => one_of(&field.attrs.remove(index), &field.ty),
        None => Ok(TokenStream::new()),
    }
}

/// Declares the enum that a field's type names. TypeScript gets the literals in place of that name.
fn one_of(attribute: &Attribute, ty: &Type) -> syn::Result<TokenStream> {
    let values = attribute.parse_args_with(Punctuated::<LitStr, Token![,]>::parse_terminated)?;
    let values = Vec::from_iter(values.iter().map(LitStr::value));
    let name = ty.to_token_stream().into_iter().filter(|token| matches!(token, TokenTree::Ident(_))).last();
    let variants = values.iter().map(|text| {
        let text = if *text == text.to_uppercase() { text.to_lowercase() } else { text.clone() };
        let words = text.split(['_', '-', '/']).map(|word| word[..1].to_uppercase() + &word[1..]);
        format_ident!("{}", words.collect::<String>())
    });
    let text = format!("'{}'", values.join("' | '"));
    Ok(quote! {
        #[cfg(not(test))] #[::wire::wire] pub enum #name { #(#[serde(rename = #values)] #variants),* }
        #[cfg(test)] pub struct #name;
        crate::written_as!(#name => #text);
    })
}

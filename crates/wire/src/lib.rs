//! Writes the serde and ts-rs attributes that every JSON type in `claude-agent-types` would otherwise repeat.
//!
//! Each attribute gives its type a TypeScript declaration, in test builds, and takes these arguments:
//!
//! - `export`: the package exports the type. Any other is declared only if an exported one uses it.
//! - `camelCase`: JSON has the names of the fields, or of the variants, in camel case.

mod lossless;

use proc_macro::TokenStream as Source;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::parse::Parser;
use syn::{Attribute, Data, DeriveInput, Fields, FieldsNamed, Lit, Type, parse_quote};

/// What the CLI prints or reads. The `wire` module of `claude-agent-types` explains the rules.
#[proc_macro_attribute]
pub fn wire(arguments: Source, item: Source) -> Source {
    expand(arguments.into(), item, lossless::derive)
}

/// An exported `#[wire]` struct with these tags, and the `uuid` and `session_id` of a message.
#[proc_macro_attribute]
pub fn message(tags: Source, item: Source) -> Source {
    let tags = TokenStream::from(tags);
    expand(quote!(export, #tags), item, |arguments, item| {
        add_fields(item, parse_quote!({ uuid: Uuid, session_id: String }));
        lossless::derive(arguments, item)
    })
}

/// An exported `#[wire]` struct for this hook event, with what every hook is told as `base`.
#[proc_macro_attribute]
pub fn hook_input(event: Source, item: Source) -> Source {
    let event = TokenStream::from(event);
    expand(quote!(export, hook_event_name = #event), item, |arguments, item| {
        add_fields(item, parse_quote!({ base: Extends<BaseHookInput> }));
        lossless::derive(arguments, item)
    })
}

/// What an app gives. A struct refuses unknown keys, or if it is `open` keeps them in `other`. An enum is read by
/// its `one_of!`.
#[proc_macro_attribute]
pub fn input(arguments: Source, item: Source) -> Source {
    expand(arguments.into(), item, |arguments, item| {
        if let Data::Enum(_) = item.data {
            return Ok(quote!(#[derive(Clone, Debug, serde::Serialize)] #[serde(untagged)]));
        }
        if arguments.open {
            let other = parse_quote!({
                /// Any other keys, which are sent on for the CLI to judge.
                #[serde(flatten)]
                #[ts(skip)]
                pub other: crate::options::Dictionary<crate::json::Json>
            });
            add_fields(item, other);
        } else {
            item.attrs.push(parse_quote!(#[serde(deny_unknown_fields)]));
        }
        Ok(quote! {
            #[serde_with::skip_serializing_none]
            #[derive(Clone, Debug, Default, serde::Deserialize, serde::Serialize)]
        })
    })
}

/// Options of which Rust reads only a part. The fields that JavaScript deals with are `#[cfg(test)]`.
#[proc_macro_attribute]
pub fn partial(arguments: Source, item: Source) -> Source {
    expand(arguments.into(), item, |_, _| {
        Ok(quote! {
            #[cfg_attr(not(test), derive(Default, serde::Deserialize))]
            #[cfg_attr(test, derive(::wire::SerdeAttributes))]
        })
    })
}

/// What the SDK itself gives to an app.
#[proc_macro_attribute]
pub fn output(arguments: Source, item: Source) -> Source {
    expand(arguments.into(), item, |_, _| {
        Ok(quote!(#[serde_with::skip_serializing_none] #[derive(Clone, serde::Serialize)]))
    })
}

/// What only TypeScript has values of.
#[proc_macro_attribute]
pub fn declared(arguments: Source, item: Source) -> Source {
    expand(arguments.into(), item, |_, _| Ok(quote!(#[cfg(test)] #[derive(::wire::SerdeAttributes)])))
}

/// Lets a type carry `#[serde]` attributes for ts-rs to read, in a build that does not derive serde.
#[proc_macro_derive(SerdeAttributes, attributes(serde))]
pub fn serde_attributes(_: Source) -> Source {
    Source::new()
}

#[derive(Default)]
struct Arguments {
    export: bool,
    camel_case: bool,
    open: bool,
    flattened: bool,
    union: bool,
    /// Such as `type = "system", subtype = "init"`.
    tags: Vec<(String, Lit)>,
}

impl Arguments {
    fn parse(tokens: TokenStream) -> syn::Result<Self> {
        let mut all = Self::default();
        let parser = syn::meta::parser(|argument| {
            match argument.path.require_ident()?.to_string().as_str() {
                "export" => all.export = true,
                "camelCase" => all.camel_case = true,
                "open" => all.open = true,
                "flattened" => all.flattened = true,
                "union" => all.union = true,
                key => all.tags.push((key.into(), argument.value()?.parse()?)),
            }
            Ok(())
        });
        parser.parse2(tokens).map(|()| all)
    }
}

/// Edits a type, and gives what goes before it: any other items, then its derives.
type Rule = fn(&Arguments, &mut DeriveInput) -> syn::Result<TokenStream>;

fn expand(arguments: TokenStream, item: Source, rule: Rule) -> Source {
    let expand = || {
        let (arguments, mut item) = (Arguments::parse(arguments)?, syn::parse::<DeriveInput>(item)?);
        let before = rule(&arguments, &mut item)?;
        if arguments.camel_case {
            item.attrs.push(parse_quote!(#[serde(rename_all = "camelCase")]));
        }
        if fields_of(&mut item).iter().any(|fields| matches!(fields, Fields::Named(_))) {
            item.attrs.push(parse_quote!(#[ts(optional_fields)]));
        }
        for field in fields_of(&mut item).into_iter().flatten() {
            if ["Flat", "Extends", "AnyKeys"].contains(&outer_name(&field.ty).as_str()) {
                field.attrs.push(parse_quote!(#[serde(flatten)]));
            }
            only_in_tests(&mut field.attrs);
        }
        if let Data::Enum(data) = &mut item.data {
            data.variants.iter_mut().for_each(|variant| only_in_tests(&mut variant.attrs));
        }
        only_in_tests(&mut item.attrs);
        let name = &item.ident;
        let export = arguments.export.then(|| quote!(crate::exports![#name];));
        Ok(quote!(#export #before #[cfg_attr(test, derive(ts_rs::TS))] #item))
    };
    expand().unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Those of a struct, or of each variant of an enum.
fn fields_of(item: &mut DeriveInput) -> Vec<&mut Fields> {
    match &mut item.data {
        Data::Struct(data) => vec![&mut data.fields],
        Data::Enum(data) => data.variants.iter_mut().map(|variant| &mut variant.fields).collect(),
        Data::Union(_) => Vec::new(),
    }
}

fn add_fields(item: &mut DeriveInput, more: FieldsNamed) {
    for fields in fields_of(item) {
        match fields {
            Fields::Named(fields) => fields.named.extend(more.named.clone()),
            Fields::Unit => *fields = Fields::Named(more.clone()),
            Fields::Unnamed(_) => {}
        }
    }
}

/// `Option` for `Option<String>`.
fn outer_name(ty: &Type) -> String {
    ty.to_token_stream().into_iter().next().map(|token| token.to_string()).unwrap_or_default()
}

/// ts-rs is a dev-dependency, so its attributes must not reach other builds.
fn only_in_tests(attributes: &mut [Attribute]) {
    for attribute in attributes.iter_mut().filter(|attribute| attribute.path().is_ident("ts")) {
        let meta = &attribute.meta;
        *attribute = parse_quote!(#[cfg_attr(test, #meta)]);
    }
}

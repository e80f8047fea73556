//! Writes the serde and ts-rs attributes that every JSON type in `claude-agent-types` would otherwise repeat.
//! The `wire` module of that crate explains the rules, and holds what the generated code calls.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::ext::IdentExt;
use syn::parse::Parser;
use syn::punctuated::Punctuated;
use syn::{
    Attribute, Field, Fields, Ident, Item, ItemEnum, ItemStruct, Lit, LitStr, Token, Type, parse_quote,
};

/// Type aliases that TypeScript spells differently from the type behind them. Each has a namesake in `markers`.
#[rustfmt::skip]
const MARKED: &[&str] = &[
    "Value", "JsonObject", "Record", "Nullable", "True", "Uuid", "Bounded", "Empty", "NonEmpty", "Open",
"BetaMessage",
    "BetaRawMessageStreamEvent", "MessageParam", "NonNullableUsage", "ElicitResult", "JSONRPCMessage",
];

/// A struct made only of these derives `Default`.
#[rustfmt::skip]
const HAVE_DEFAULT: &[&str] = &[
    "Option", "Nullable", "Vec", "Record", "JsonObject", "Value", "MessageParam", "String", "bool", "u32", "u64", "f64",
];

#[proc_macro_attribute]
pub fn wire(arguments: proc_macro::TokenStream, item: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let expand = || match syn::parse(item)? {
        Item::Struct(item) => object(arguments.into(), item),
        Item::Enum(item) if arguments.to_string() == "union" => Ok(union(item)),
        Item::Enum(item) => choice(item),
        other => Err(syn::Error::new_spanned(other, "expected a struct or an enum")),
    };
    expand().unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Lets a type carry `#[serde]` attributes for ts-rs to read, in a build that does not derive serde.
#[proc_macro_derive(SerdeAttributes, attributes(serde))]
pub fn serde_attributes(_: proc_macro::TokenStream) -> proc_macro::TokenStream {
    proc_macro::TokenStream::new()
}

/// The unit tests only print declarations, and serde is most of the time that these types take to compile.
fn derives(serde: TokenStream) -> TokenStream {
    quote! {
        #[derive(Clone, Debug, PartialEq)]
        #[cfg_attr(not(test), derive(#serde))]
        #[cfg_attr(test, derive(ts_rs::TS, ::wire::SerdeAttributes))]
    }
}

/// A struct. Its arguments are either `flattened` or its tags, such as `type = "system", subtype = "init"`.
fn object(arguments: TokenStream, mut item: ItemStruct) -> syn::Result<TokenStream> {
    let flattened = arguments.to_string() == "flattened";
    let tags = if flattened { Vec::new() } else { parse_tags.parse2(arguments)? };
    let (name, derives) = (item.ident.clone(), derives(quote!(serde::Serialize, serde::Deserialize)));
    let has_default = item.fields.iter().all(|field| HAVE_DEFAULT.contains(&outer_name(&field.ty).as_str()));
    let default = has_default.then(|| quote!(#[derive(Default)]));
    let mut more = prepare(&mut item.fields)?;

    if let Fields::Named(fields) = &mut item.fields {
        item.attrs.push(parse_quote!(#[cfg_attr(test, ts(optional_fields))]));
        if !flattened
            && !fields.named.iter().any(|field| field.ident.as_ref().is_some_and(|name| name == "extra"))
        {
            let mut extra = extra_field();
            if !tags.is_empty() {
                let read = format!("crate::wire::read_tagged::<{name}, _>");
                let write = format!("crate::wire::write_tagged::<{name}, _>");
                extra.attrs.push(parse_quote!(#[serde(deserialize_with = #read, serialize_with = #write)]));
            }
            fields.named.push(extra);
        }
        fields.named.iter_mut().for_each(|field| field.vis = parse_quote!(pub));
        // ts-rs prints only fields, so it is shown one for each tag.
        for (key, value) in tags.iter().rev() {
            let (field, text) =
                (format_ident!("tag_{}", key.to_lowercase()), value.to_token_stream().to_string());
            fields
                .named
                .insert(0, parse_quote!(#[cfg(test)] #[ts(rename = #key, type = #text)] pub #field: ()));
        }
    }
    let tags = tags.iter().map(|(key, value)| match value {
        Lit::Str(text) => quote!((#key, crate::wire::Tag::Text(#text))),
        flag => quote!((#key, crate::wire::Tag::Flag(#flag))),
    });
    more.extend(quote! {
        #[cfg(not(test))]
        impl crate::wire::Tagged for #name {
            const TAGS: &[(&str, crate::wire::Tag)] = &[#(#tags),*];
        }
    });
    only_in_tests(&mut item.attrs);
    Ok(quote!(#derives #default #item #more))
}

fn parse_tags(input: syn::parse::ParseStream) -> syn::Result<Vec<(String, Lit)>> {
    let tags = Punctuated::<_, Token![,]>::parse_terminated_with(input, |input| {
        let key = Ident::parse_any(input)?.to_string();
        input.parse::<Token![=]>()?;
        Ok((key, input.parse()?))
    })?;
    Ok(tags.into_iter().collect())
}

/// An enum of tagged structs. The tags pick the variant, where serde's `untagged` would parse each in turn.
fn union(mut item: ItemEnum) -> TokenStream {
    let (name, derives) = (item.ident.clone(), derives(quote!(serde::Serialize)));
    let variants: Vec<_> = item.variants.iter().map(|variant| variant.ident.clone()).collect();
    let members: Vec<_> =
        item.variants.iter().flat_map(|variant| &variant.fields).map(|field| field.ty.clone()).collect();
    item.variants.iter_mut().for_each(|variant| only_in_tests(&mut variant.attrs));
    item.variants.push(unknown_variant());
    quote! {
        #derives #[serde(untagged)] #item

        #[cfg(not(test))]
        impl crate::wire::Tagged for #name {
            fn read(value: &serde_json::Value) -> Option<Self> {
                None #(.or_else(|| <#members as crate::wire::Tagged>::read(value).map(Self::#variants)))*
            }
        }

        #[cfg(not(test))]
        impl From<serde_json::Value> for #name {
            fn from(value: serde_json::Value) -> Self {
                crate::wire::Tagged::read(&value).unwrap_or(Self::Unknown(value))
            }
        }

        #[cfg(not(test))]
        impl<'de> serde::Deserialize<'de> for #name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                serde_json::Value::deserialize(deserializer).map(Self::from)
            }
        }

        #(impl From<#members> for #name {
            fn from(member: #members) -> Self {
                Self::#variants(member)
            }
        })*
    }
}

/// Any other enum: one of a few strings, or of a few shapes of object.
fn choice(mut item: ItemEnum) -> syn::Result<TokenStream> {
    let (derives, mut more) = (derives(quote!(serde::Serialize, serde::Deserialize)), TokenStream::new());
    if item.variants.iter().all(|variant| variant.fields.is_empty()) {
        item.variants.push(parse_quote! {
            /// A value that this version does not declare.
            #[serde(untagged)] #[cfg_attr(test, ts(skip))] Unrecognized(String)
        });
    } else {
        for variant in &mut item.variants {
            more.extend(prepare(&mut variant.fields)?);
            if variant.fields.is_empty() {
                variant.fields = Fields::Named(parse_quote!({}));
            }
            if let Fields::Named(fields) = &mut variant.fields {
                fields.named.push(extra_field());
            }
        }
        let mut unknown = unknown_variant();
        unknown.attrs.push(parse_quote!(#[serde(untagged)]));
        item.variants.push(unknown);
        item.attrs.push(parse_quote!(#[cfg_attr(test, ts(optional_fields))]));
    }
    only_in_tests(&mut item.attrs);
    Ok(quote!(#derives #item #more))
}

fn extra_field() -> Field {
    parse_quote! {
        /// The fields that this version does not declare.
        #[serde(flatten)] #[cfg_attr(test, ts(skip))] extra: crate::wire::JsonObject
    }
}

fn unknown_variant() -> syn::Variant {
    parse_quote! {
        /// A kind that this version does not declare, or a value that does not fit the declaration of its kind.
        #[cfg_attr(test, ts(skip))] Unknown(serde_json::Value)
    }
}

/// Adds the attributes that follow from each field's type. Returns the enums that `#[one_of]` declares.
fn prepare(fields: &mut Fields) -> syn::Result<TokenStream> {
    let mut enums = TokenStream::new();
    for field in fields {
        if let Some(index) = field.attrs.iter().position(|attribute| attribute.path().is_ident("one_of")) {
            enums.extend(one_of(&field.attrs.remove(index), &field.ty)?);
        }
        // Left to itself, serde reads `null` and an absent field alike.
        match outer_name(&field.ty).as_str() {
            "Option" => field.attrs.push(parse_quote! {
                #[serde(default, deserialize_with = "crate::wire::present", skip_serializing_if = "Option::is_none")]
            }),
            "Nullable" => field.attrs.push(parse_quote!(#[serde(deserialize_with = "serde::Deserialize::deserialize")])),
            _ => {}
        }
        let marked = with_markers(field.ty.to_token_stream()).to_string();
        if marked.contains("markers") && !field.attrs.iter().any(sets_typescript_type) {
            field.attrs.push(parse_quote!(#[ts(as = #marked)]));
        }
        only_in_tests(&mut field.attrs);
    }
    Ok(enums)
}

/// Declares the enum that a field's type names. TypeScript gets the literals in place of that name.
fn one_of(attribute: &Attribute, ty: &Type) -> syn::Result<TokenStream> {
    let values =
        Vec::from_iter(attribute.parse_args_with(Punctuated::<LitStr, Token![,]>::parse_terminated)?);
    let name = ty.to_token_stream().into_iter().filter(|token| matches!(token, TokenTree::Ident(_))).last();
    let variants = values.iter().map(|value| {
        let text = value.value();
        let text = if text == text.to_uppercase() { text.to_lowercase() } else { text };
        let words = text.split(['_', '-']).map(|word| word[..1].to_uppercase() + &word[1..]);
        format_ident!("{}", words.collect::<String>())
    });
    let text = Vec::from_iter(values.iter().map(|value| format!("'{}'", value.value()))).join(" | ");
    Ok(quote! {
        #[derive(Clone, Debug, PartialEq)]
        #[cfg_attr(not(test), derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(test, derive(::wire::SerdeAttributes))]
        pub enum #name {
            #(#[serde(rename = #values)] #variants,)*
            /// A value that this version does not declare.
            #[serde(untagged)] Unrecognized(String)
        }
        #[cfg(test)]
        crate::written_as!(#name => #text);
    })
}

fn sets_typescript_type(attribute: &Attribute) -> bool {
    let Ok(list) = attribute.meta.require_list() else { return false };
    let is_keyword = |token| matches!(token, TokenTree::Ident(word) if word == "as" || word == "type");
    list.path.is_ident("ts") && list.tokens.clone().into_iter().any(is_keyword)
}

fn with_markers(tokens: TokenStream) -> TokenStream {
    let replace = |token| match token {
        TokenTree::Ident(name) if MARKED.iter().any(|marked| name == marked) => quote!(crate::markers::#name),
        other => other.into_token_stream(),
    };
    tokens.into_iter().map(replace).collect()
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

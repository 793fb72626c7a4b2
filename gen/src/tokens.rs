//! Tokens written the way a person would write them.

use crate::geometry::{Direction, Square};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

fn literal(text: &str) -> Literal {
    text.parse().expect("a number is a literal")
}

pub(crate) fn hex(mask: u32) -> Literal {
    literal(&format!("0x{:04x}_{:04x}", mask >> 16, mask & 0xffff))
}

pub(crate) fn long_hex(key: u64) -> Literal {
    literal(&format!("0x{key:016x}"))
}

pub(crate) fn decimal(number: u32) -> Literal {
    Literal::u32_unsuffixed(number)
}

/// The constant that holds a square's bit.
pub(crate) fn name(square: Square) -> Ident {
    format_ident!("S{}", square.number())
}

/// A square's name, or 0 for none.
pub(crate) fn name_or_zero(square: Option<Square>) -> TokenStream {
    square.map(name).map_or(quote! { 0 }, |name| quote! { #name })
}

/// The constant that holds a direction's index.
pub(crate) fn direction(way: Direction) -> Ident {
    format_ident!("{}", way.name)
}

/// A doc comment.
pub(crate) fn doc(text: &str) -> TokenStream {
    let lines = text.lines().map(|line| format!(" {line}").trim_end().to_owned());
    quote! { #(#[doc = #lines])* }
}

//! Emits the names of the squares, the special rows, and the maps between numbers and bits.

use crate::geometry::{Color, SIZE, Square, mask};
use crate::picture;
use crate::tokens::{decimal, doc, hex, name, name_or_zero};
use proc_macro2::TokenStream;
use quote::quote;
use std::collections::BTreeMap;

pub(crate) fn items() -> Vec<TokenStream> {
    let starting = Color::ALL.map(|color| hex(mask(|square| color.starts_on(square))));
    let crowning = Color::ALL.map(|color| hex(mask(|square| color.crowns_on(square))));
    let numbers = Square::by_bit().map(|square| decimal(square.number()));
    let bits = Square::by_number().map(|square| decimal(square.bit()));
    let rows = Square::by_bit().map(|square| decimal(square.row as u32));
    let columns = Square::by_bit().map(|square| decimal(square.column as u32));
    let grid = (0..SIZE).map(|row| {
        let squares = (0..SIZE).map(|column| name_or_zero(Square::at(row, column)));
        quote! { [#(#squares),*] }
    });
    let numbers_picture = doc(&picture::of_mask(u32::MAX));
    let bits_picture = doc(&picture::board(|square| Some(square.bit().to_string())));
    let to_numbered = permutation(Square::bit, |square| square.number() - 1);
    let from_numbered = permutation(|square| square.number() - 1, Square::bit);
    vec![
        names(),
        quote! {
            /// The number of the square on each bit. Black's home row is at the bottom.
            ///
            #numbers_picture
            pub const NUMBERS: [u8; 32] = [#(#numbers),*];
        },
        quote! {
            /// The bit of each square, from square 1.
            ///
            #bits_picture
            pub const BITS: [u8; 32] = [#(#bits),*];
        },
        quote! {
            /// The row of each bit, from Black's home row.
            pub const ROWS: [u8; 32] = [#(#rows),*];
        },
        quote! {
            /// The column of each bit, from Black's left.
            pub const COLUMNS: [u8; 32] = [#(#columns),*];
        },
        quote! {
            /// The square on each row and column, or 0 where the board is light.
            pub const GRID: [[u32; 8]; 8] = [#(#grid),*];
        },
        quote! {
            /// Where Black's men start, and White's.
            pub const STARTING_SQUARES: [u32; 2] = [#(#starting),*];
        },
        quote! {
            /// Where Black's men are crowned, and White's.
            pub const CROWNING_ROWS: [u32; 2] = [#(#crowning),*];
        },
        quote! {
            /// Rearranges a bitboard so that bit n-1 is square n.
            #[inline(always)]
            pub const fn to_numbered(bits: u32) -> u32 { #to_numbered }
        },
        quote! {
            /// Rearranges an integer whose bit n-1 is square n into a bitboard.
            #[inline]
            pub const fn from_numbered(bits: u32) -> u32 { #from_numbered }
        },
        turned(),
    ]
}

fn names() -> TokenStream {
    let names = Square::by_number().map(name);
    let masks = Square::by_number().map(|square| hex(1 << square.bit()));
    quote! { #(const #names: u32 = #masks;)* }
}

/// An expression that moves each square's bit, with one rotation for all that move equally far.
fn permutation(from: impl Fn(Square) -> u32, to: impl Fn(Square) -> u32) -> TokenStream {
    let mut groups = BTreeMap::<u32, u32>::new();
    for square in Square::by_number() {
        *groups.entry((to(square) + 32 - from(square)) % 32).or_default() |= 1 << from(square);
    }
    let terms = groups.into_iter().map(|(distance, group)| {
        let (distance, group) = (decimal(distance), hex(group));
        quote! { (bits & #group).rotate_left(#distance) }
    });
    quote! { #(#terms)|* }
}

fn turned() -> TokenStream {
    let rotation = |square: Square| (square.turned().bit() + square.bit() + 1) % 32;
    let mut rotations = Square::by_number().map(rotation);
    let first = rotations.next().expect("the board has squares");
    assert!(rotations.all(|other| other == first), "the layout must be symmetric");
    let first = decimal(first);
    quote! {
        /// A bitboard on the board turned round: square n goes to square 33 - n.
        #[inline]
        pub const fn turned(bits: u32) -> u32 { bits.reverse_bits().rotate_left(#first) }
    }
}

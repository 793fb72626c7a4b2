//! Emits the hash keys.
//!
//! Users store the keys of positions, so the algorithm, the seed and the order of drawing are
//! fixed for good. The order is that of the square numbers, which no change of layout disturbs.

use crate::geometry::Square;
use crate::tokens::long_hex;
use proc_macro2::TokenStream;
use quote::quote;
use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

const SEED: u64 = u64::from_be_bytes(*b"Crownhea");

pub(crate) fn items() -> Vec<TokenStream> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(SEED);
    let mut draw = || long_hex(random.next_u64());
    let by_number: Vec<_> = Square::by_number().map(|_| [draw(), draw(), draw(), draw()]).collect();
    let white_to_move = draw();
    let by_bit = Square::by_bit().map(|square| {
        let keys = &by_number[square.number() as usize - 1];
        quote! { [#(#keys),*] }
    });
    vec![
        quote! {
            /// The key of a piece on a square, by bit and then by piece. Drawn from xoshiro256++.
            pub static PIECE_KEYS: [[u64; 4]; 32] = [#(#by_bit),*];
        },
        quote! {
            /// The key of White's turn.
            pub const WHITE_TO_MOVE_KEY: u64 = #white_to_move;
        },
    ]
}

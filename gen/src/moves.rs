//! Emits each square's steps and jumps, written out for black men, white men and kings.

use crate::geometry::{Direction, Piece, Square};
use crate::picture;
use crate::tokens::{doc, name};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

pub(crate) fn items() -> Vec<TokenStream> {
    let mut items: Vec<_> = Square::by_number().map(square).collect();
    let steps = Square::by_bit().map(|square| constant("STEPS", square));
    let jumps = Square::by_bit().map(|square| constant("JUMPS", square));
    items.push(quote! {
        /// The squares that a piece can step to, by bit and then by piece.
        pub static STEPS: [[u32; 4]; 32] = [#(#steps.indexed()),*];
    });
    items.push(quote! {
        /// The jumps of a piece, by bit, then by piece, then by direction.
        pub static JUMPS: [[[Jump; 4]; 4]; 32] = [#(#jumps.indexed()),*];
    });
    items
}

fn constant(prefix: &str, square: Square) -> Ident {
    format_ident!("{prefix}_FROM_{}", square.number())
}

fn square(from: Square) -> TokenStream {
    let doc = doc(&format!("Square {}.\n\n{}", from.number(), neighbourhood(from)));
    let (steps_name, jumps_name) = (constant("STEPS", from), constant("JUMPS", from));
    let steps = by_piece(|piece| steps(piece, from));
    let jumps = by_piece(|piece| jumps(piece, from));
    quote! {
        #doc
        const #steps_name: ByPiece<u32> = #steps;
        const #jumps_name: ByPiece<[Jump; 4]> = #jumps;
    }
}

fn by_piece(entry: impl Fn(Piece) -> TokenStream) -> TokenStream {
    let [black_man, white_man, king] = Piece::ALL.map(entry);
    quote! { ByPiece { black_man: #black_man, white_man: #white_man, king: #king } }
}

fn steps(piece: Piece, from: Square) -> TokenStream {
    let targets: Vec<_> =
        Direction::ALL.iter().filter_map(|&way| piece.step(from, way)).map(name).collect();
    if targets.is_empty() {
        return quote! { 0 };
    }
    quote! { #(#targets)|* }
}

fn jumps(piece: Piece, from: Square) -> TokenStream {
    let jumps = Direction::ALL.map(|direction| match piece.jump(from, direction) {
        Some((over, landing)) => {
            let (over, landing) = (name(over), name(landing));
            quote! { jump(#over, #landing) }
        }
        None => quote! { NO_JUMP },
    });
    quote! { [#(#jumps),*] }
}

/// The square as a star, with the numbers of those that a king reaches from it.
fn neighbourhood(from: Square) -> String {
    let reaches = |to| {
        Direction::ALL.iter().any(|&way| {
            from.step(way) == Some(to) || from.jump(way).is_some_and(|(_, landing)| landing == to)
        })
    };
    picture::board(|square| match square == from {
        true => Some("*".to_owned()),
        false => reaches(square).then(|| square.number().to_string()),
    })
}

//! Emits each square's steps and jumps, written out for black men, white men and kings.

use crate::geometry::{Direction, Piece, Square};
use crate::picture;
use crate::tokens::{decimal, direction, doc, name, name_or_zero};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

pub(crate) fn items() -> Vec<TokenStream> {
    let mut items: Vec<_> = Square::by_number().map(square).collect();
    let steps = Square::by_bit().map(|square| constant("STEPS", square));
    let jumps = Square::by_bit().map(|square| constant("JUMPS", square));
    let neighbours = Square::by_bit().map(|square| constant("NEIGHBOURS", square));
    items.push(quote! {
        /// The next square, or 0 at the edge, by bit and then by direction.
        pub static NEIGHBOURS: [[u32; 4]; 32] = [#(#neighbours),*];
    });
    items.push(quote! {
        /// The squares that a piece can step to, by bit and then by piece.
        pub static STEPS: [[u32; 4]; 32] = [#(#steps.indexed()),*];
    });
    items.push(quote! {
        /// The jumps of a piece, by bit, then by piece, then by direction.
        pub static JUMPS: [[[Jump; 4]; 4]; 32] = [#(#jumps.indexed()),*];
    });
    // A piece stays on rows of one parity, so it captures only on the others, and never at an edge.
    let is_prey = |square: &Square| Direction::ALL.iter().all(|&way| square.step(way).is_some());
    let most = decimal(Square::by_number().filter(is_prey).count() as u32 / 2);
    items.push(quote! {
        /// The most pieces that one move can capture.
        pub const MAX_HOPS: u32 = #most;
    });
    items
}

/// The steps and single hops as whole moves, for a move list to hand out as they are.
pub(crate) fn ready_made() -> Vec<TokenStream> {
    let step = |from, way| {
        let (to, from) = (name(Piece::King.step(from, way)?), name(from));
        Some(quote! { step(#from, #to) })
    };
    let hop = |from, way| {
        let (over, to) = Piece::King.jump(from, way)?;
        let (from, over, to, way) = (name(from), name(over), name(to), direction(way));
        Some(quote! { hop(#from, #over, #to, #way) })
    };
    let list = |kind: &str, way: Direction| format_ident!("{kind}_{}", way.name);
    let listed = |kind, way, make: &dyn Fn(Square, Direction) -> Option<TokenStream>| {
        let list = list(kind, way);
        let moves = Square::by_bit().map(|from| make(from, way).unwrap_or(quote! { NO_MOVE }));
        quote! { const #list: [ShortMove; 32] = [#(#moves),*]; }
    };
    let [steps, hops] = ["STEPS", "HOPS"].map(|kind| Direction::ALL.map(|way| list(kind, way)));
    let mut items = vec![quote! {
        /// The steps and then the captures of one piece, by direction and then by the bit left.
        pub static SHORT_MOVES: [[[ShortMove; 32]; 4]; 2] = [[#(#steps),*], [#(#hops),*]];
    }];
    items.extend(Direction::ALL.map(|way| listed("STEPS", way, &step)));
    items.extend(Direction::ALL.map(|way| listed("HOPS", way, &hop)));
    items
}

fn constant(prefix: &str, square: Square) -> Ident {
    format_ident!("{prefix}_FROM_{}", square.number())
}

fn square(from: Square) -> TokenStream {
    let doc = doc(&format!("Square {}.\n\n{}", from.number(), neighbourhood(from)));
    let (steps_name, jumps_name) = (constant("STEPS", from), constant("JUMPS", from));
    let neighbours_name = constant("NEIGHBOURS", from);
    let neighbours = Direction::ALL.map(|way| name_or_zero(from.step(way)));
    let steps = by_piece(|piece| steps(piece, from));
    let jumps = by_piece(|piece| jumps(piece, from));
    quote! {
        #doc
        const #neighbours_name: [u32; 4] = [#(#neighbours),*];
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

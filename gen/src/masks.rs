//! Emits the unrolled functions that move every piece of a bitboard at once.

use crate::geometry::{Direction, Square, mask};
use crate::picture;
use crate::tokens::{decimal, doc, hex};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

pub(crate) fn items() -> Vec<TokenStream> {
    let mut items = Vec::from(Direction::ALL.map(origins));
    items.extend([rotations(), step_origins(), jump_origins(), advance(1), advance(2)]);
    items.push(numbered_shifts());
    items
}

fn constant(prefix: &str, direction: Direction) -> Ident {
    format_ident!("{prefix}_{}", direction.name)
}

/// The squares from which a step, and a jump, stay on the board.
fn origins(direction: Direction) -> TokenStream {
    let steps = mask(|square| square.step(direction).is_some());
    let jumps = mask(|square| square.jump(direction).is_some());
    [("STEP", steps), ("JUMP", jumps)]
        .into_iter()
        .map(|(kind, squares)| {
            let (verb, way, picture) =
                (kind.to_lowercase(), direction.words(), picture::of_mask(squares));
            let doc = doc(&format!("The squares with room to {verb} {way}.\n\n{picture}"));
            let (name, squares) = (constant(&format!("CAN_{kind}"), direction), hex(squares));
            quote! { #doc const #name: u32 = #squares; }
        })
        .collect()
}

/// The left rotation that brings a bit back from one square away.
fn back(direction: Direction) -> Literal {
    decimal(direction.opposite().rotation())
}

fn step_origins() -> TokenStream {
    let origins = Direction::ALL.map(|direction| {
        let (one, room) = (back(direction), constant("CAN_STEP", direction));
        quote! { empty.rotated(#one).within(#room) }
    });
    quote! {
        /// For each direction, the squares whose neighbour that way is in `empty`.
        #[inline(always)]
        pub fn step_origins<B: Bits>(empty: B) -> [B; 4] { [#(#origins),*] }
    }
}

fn jump_origins() -> TokenStream {
    let origins = Direction::ALL.map(|direction| {
        let (one, room) = (back(direction), constant("CAN_JUMP", direction));
        quote! { (empty.rotated(#one) & prey).rotated(#one).within(#room) }
    });
    quote! {
        /// For each direction, the squares from which a piece could jump `prey` into `empty`.
        #[inline(always)]
        pub fn jump_origins<B: Bits>(prey: B, empty: B) -> [B; 4] { [#(#origins),*] }
    }
}

fn rotations() -> TokenStream {
    let rotations = Direction::ALL.map(|direction| decimal(direction.rotation()));
    quote! {
        /// For each direction, the left rotation that moves a bit one square that way.
        pub const ROTATIONS: [u32; 4] = [#(#rotations),*];
    }
}

/// The function that moves every square as far as a step does (1) or a jump (2).
fn advance(distance: u32) -> TokenStream {
    let (name, verb) = if distance == 1 { ("stepped", "step") } else { ("jumped", "jump") };
    let doc = doc(&format!("For each direction, where `squares` {verb} to, if they have room to."));
    let name = format_ident!("{name}");
    let moved = Direction::ALL.map(|direction| {
        let rotation = decimal(distance * direction.rotation() % 32);
        quote! { squares.rotated(#rotation) }
    });
    quote! {
        #doc
        #[inline(always)]
        pub fn #name<B: Bits>(squares: B) -> [B; 4] { [#(#moved),*] }
    }
}

/// The steps and jumps again, for the layout of public integers, where they depend on the row.
fn numbered_shifts() -> TokenStream {
    let arms = [1, 2].into_iter().flat_map(|distance| {
        Direction::ALL.map(|direction| {
            let shifts = [0, 1].map(|parity| {
                let target =
                    |from| (0..distance).try_fold(from, |at: Square, _| at.step(direction));
                let rows = Square::by_number().filter(|from| from.row % 2 == parity);
                let moves: Vec<_> =
                    rows.filter_map(|from| Some((from.number(), target(from)?.number()))).collect();
                let squares = hex(moves.iter().map(|(from, _)| 1 << (from - 1)).sum());
                let left = Literal::i32_unsuffixed(moves[0].1 as i32 - moves[0].0 as i32);
                quote! { (#squares, #left) }
            });
            let rotation = decimal(distance * direction.rotation() % 32);
            quote! { #rotation => [#(#shifts),*], }
        })
    });
    quote! {
        /// What the rotation of a step or a jump does to an integer whose bit n-1 is square n: for
        /// the even rows and the odd, the squares that have room and how far they shift left.
        #[inline(always)]
        pub const fn numbered_shifts(rotation: u32) -> [(u32, i32); 2] {
            match rotation { #(#arms)* _ => [(0, 0); 2], }
        }
    }
}

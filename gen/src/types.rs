//! Emits the few types that the tables are made of, so that the source needs nothing around it.

use crate::geometry::{Color, Direction, Piece, Square};
use crate::tokens::{decimal, direction, doc};
use proc_macro2::TokenStream;
use quote::quote;

pub(crate) fn items() -> Vec<TokenStream> {
    vec![
        quote! {
            /// One bitboard, or a vector of them: what the mask functions work on.
            pub trait Bits: Copy + core::ops::BitAnd<Output = Self> {
                /// Rotated left by as many places as make a step or a jump. A bit that has no room on
                /// the board to go that way may be dropped.
                fn rotated(self, places: u32) -> Self;
                /// With only the squares of a mask.
                fn within(self, mask: u32) -> Self;
            }
        },
        quote! {
            impl Bits for u32 {
                #[inline(always)]
                fn rotated(self, places: u32) -> Self { self.rotate_left(places) }
                #[inline(always)]
                fn within(self, mask: u32) -> Self { self & mask }
            }
        },
        quote! {
            /// One hop of a capture. Both masks are empty where there is no such hop.
            #[derive(Clone, Copy, Debug)]
            pub struct Jump {
                /// The square of the piece that is captured.
                pub over: u32,
                /// The square beyond it.
                pub landing: u32,
            }
            const NO_JUMP: Jump = jump(0, 0);
            const fn jump(over: u32, landing: u32) -> Jump { Jump { over, landing } }
        },
        quote! {
            /// A whole move that is a step or one hop.
            #[derive(Clone, Copy, Debug)]
            pub struct ShortMove {
                /// The number of the bit that the piece leaves.
                pub from: u8,
                /// The number of the bit where it ends.
                pub to: u8,
                /// The square of the piece that is captured, if any is.
                pub captured: u32,
                /// A one, and below it the two bits of the hop's direction if there is a hop.
                pub route: u32,
            }
            const NO_MOVE: ShortMove = step(1, 1);
            const fn step(from: u32, to: u32) -> ShortMove {
                let (from, to) = (from.trailing_zeros() as u8, to.trailing_zeros() as u8);
                ShortMove { from, to, captured: 0, route: 1 }
            }
            const fn hop(from: u32, captured: u32, to: u32, direction: usize) -> ShortMove {
                ShortMove { captured, route: 1 << 2 | direction as u32, ..step(from, to) }
            }
        },
        quote! {
            #[derive(Clone, Copy)]
            struct ByPiece<T> { black_man: T, white_man: T, king: T }
            impl<T: Copy> ByPiece<T> {
                /// Black man, white man, black king, white king: the index is two bits put together.
                const fn indexed(self) -> [T; 4] {
                    [self.black_man, self.white_man, self.king, self.king]
                }
            }
        },
    ]
}

pub(crate) fn directions() -> Vec<TokenStream> {
    let names = Direction::ALL.into_iter().zip(0..).map(|(way, index)| {
        let doc = doc(&format!("The index of the direction {}.", way.words()));
        let (name, index) = (direction(way), decimal(index));
        quote! { #doc pub const #name: usize = #index; }
    });
    let opposites = Direction::ALL.map(|way| direction(way.opposite()));
    let forward = Color::ALL.map(|color| {
        let goes = |&way: &Direction| {
            Square::by_number().any(|from| Piece::Man(color).step(from, way).is_some())
        };
        let ways = Direction::ALL.into_iter().filter(goes).map(direction);
        quote! { [#(#ways),*] }
    });
    vec![
        names.collect(),
        quote! {
            /// The way back from each direction, which is also what it becomes on the board turned round.
            pub const OPPOSITES: [usize; 4] = [#(#opposites),*];
        },
        quote! {
            /// The directions that Black's men go in, and White's.
            pub const FORWARD: [[usize; 2]; 2] = [#(#forward),*];
        },
    ]
}

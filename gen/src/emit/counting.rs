//! Emits counting the moves without making them, and `perft`.

use crate::rules::{Crowning, Priority, Rules};
use crate::tokens::when;
use proc_macro2::TokenStream;
use quote::quote;

/// Whether a capture by men is one move unless it forks, however long it is.
pub(super) fn only_forks_add_moves(rules: &Rules) -> bool {
    let ranks_men = rules.priority.iter().any(|&criterion| criterion != Priority::ByKing);
    !rules.men_capture_backwards && rules.crowning != Crowning::AtOnce && !ranks_men
}

/// An expression that is false only if each first hop is a whole legal move.
pub(super) fn needs_routes(rules: &Rules) -> TokenStream {
    let ranks_prey =
        rules.has_priority(Priority::MostKings) || rules.has_priority(Priority::KingsEarliest);
    let takes_a_king =
        when(ranks_prey, quote! { | (self.first_hops() & join(self.kings, self.kings) != 0) });
    let ranks_short_kings = rules.has_priority(Priority::ByKing) && !rules.flying_kings;
    let by_a_king = when(ranks_short_kings, quote! { | (self.jumpers() & self.kings != 0) });
    quote! { self.may_hop_again() #takes_a_king #by_a_king }
}

pub(super) fn items(rules: &Rules) -> TokenStream {
    let needs_routes = needs_routes(rules);
    let men_need_routes = match only_forks_add_moves(rules) {
        true => {
            let men = super::masks::jumping_men(rules);
            quote! { #men.may_fork() }
        }
        false => needs_routes.clone(),
    };
    let with_kings = match rules.flying_kings {
        true => quote! {
            if self.jumpers() != 0 {
                return self.count_one_by_one();
            }
            /// // Two kings never slide to one square in the same direction, so all slide at once.
            let kings = self.own & self.kings;
            let targets = |direction| slide(kings, direction, self.empty() & CAN_STEP[direction ^ 3]);
            let slides = count(join(targets(0), targets(1))) + count(join(targets(2), targets(3)));
            count(self.step_edges()) + slides
        },
        false => quote! {
            if #needs_routes { self.count_one_by_one() } else { self.count_edges() }
        },
    };
    let count_edges = match rules.optional_captures {
        true => quote! { count(self.first_hops()) + count(self.step_edges()) },
        false => quote! {
            let hops = self.first_hops();
            count(select(hops != 0, hops, self.step_edges()))
        },
    };
    quote! {
        /// The number of sequences of `depth` moves from a position: the leaves of its game tree.
        pub fn perft(position: Position, depth: u32) -> u64 {
            if depth <= 1 {
                return if depth == 0 { 1 } else { position.count_moves() as u64 };
            }
            let mut leaves = 0;
            if depth == 2 {
                /// // Most positions are at this depth, and counting their moves here saves a call each.
                for mv in position.legal_moves() {
                    leaves += position.after(mv).count_moves() as u64;
                }
            } else {
                for mv in position.legal_moves() {
                    leaves += perft(position.after(mv), depth - 1);
                }
            }
            leaves
        }

        impl Position {
            /// The number of legal moves. Most positions are counted by masks alone.
            #[inline(always)]
            pub fn count_moves(self) -> usize {
                /// // In a tree these branches are predictable, and a known side needs half the masks.
                match (self.own & self.kings, self.turn) {
                    (0, 0) => Self { turn: 0, ..self }.count_for_men(),
                    (0, _) => Self { turn: 1, ..self }.count_for_men(),
                    _ => self.count_with_kings(),
                }
            }

            #[inline(always)]
            fn count_for_men(self) -> usize {
                if #men_need_routes { self.count_one_by_one() } else { self.count_edges() }
            }

            #[inline(always)]
            fn count_with_kings(self) -> usize {
                #with_kings
            }

            /// The number of moves, if each first hop begins exactly one.
            #[inline(always)]
            fn count_edges(self) -> usize {
                #count_edges
            }

            #[inline(never)]
            fn count_one_by_one(self) -> usize {
                self.legal_moves().count()
            }
        }
    }
}

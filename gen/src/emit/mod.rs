//! Writes the generated file, with one module for each of its sections, in the file's own order.
//!
//! The code has two shapes. With short kings every step and hop is an *edge*, a bit in one word, and
//! `short_routes` walks the captures. With flying kings only the men's moves are edges, and
//! `flying_routes` walks the captures along rays. Both give the same iterator over routes, and `choice`
//! filters it where the rules do.

mod board;
mod choice;
mod counting;
mod descriptions;
mod edges;
mod flying_routes;
mod header;
mod listing;
mod masks;
mod perft;
mod position;
mod short_routes;
mod successors;
mod support;
mod tables;
mod text;

use crate::print::section;
use crate::rules::Rules;

pub(crate) fn move_generator(rules: &Rules) -> String {
    let routes = if rules.flying_kings { flying_routes::items } else { short_routes::items };
    let sections = [
        ("Positions and moves", position::items(rules)),
        ("Listing moves", listing::items(rules)),
        ("Walking the routes of captures", routes(rules)),
        ("Choosing among the routes", choice::items(rules)),
        ("Counting moves", counting::items(rules)),
        ("Perft", perft::items()),
        ("Making every move at once", successors::items(rules)),
        ("Positions and moves as text", text::items(rules)),
        ("Masks: every piece at once", masks::items(rules)),
        ("Edges: every step and hop as a bit of one word", edges::items(rules)),
        ("The board", board::items(rules)),
        ("The moves of each square", tables::items(rules)),
    ];
    let needed = sections.into_iter().filter(|(_, items)| !items.is_empty());
    header::text(rules) + &needed.map(|(title, items)| section(title, items)).collect::<String>()
}

/// What the engine needs for some variants, of which the first is the one whose board it uses.
pub(crate) fn engine_support(variants: &[(&str, Rules)]) -> String {
    section("What the engine needs beside the move generator", support::items(&variants[0].1))
        + &section("The variants", descriptions::items(variants))
}

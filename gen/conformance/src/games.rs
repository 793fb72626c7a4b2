//! The games that are tested, in the mailbox generator's own terms.
//!
//! The variants are written out again here, so that a slip in the generator's descriptions shows. The
//! build script reads this file too, and makes the house rules from it.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

/// Where square 1 is for the side that moves first, unless the squares have letters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Names {
    /// Square 1 is at its near right.
    NearRight,
    /// Square 1 is at its far left.
    FarLeft,
    /// Square a1 is at its near left.
    Letters,
}

/// What a man does when it reaches the last row in a capture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LastRow {
    /// It stops there.
    Stops,
    /// It captures on as a man.
    GoesOnAsMan,
    /// It captures on as a king.
    GoesOnAsKing,
}

/// What a capture is ranked by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    /// The number of pieces taken.
    Pieces,
    /// Whether a king takes them.
    Taker,
    /// The number of kings taken.
    Kings,
    /// How early the kings are taken.
    Order,
}

/// A set of rules.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Game {
    pub name: String,
    /// The variant that it is, or whose notation it has.
    pub base: &'static str,
    pub size: i32,
    pub starting_rows: i32,
    pub white_first: bool,
    pub near_left_is_played: bool,
    pub names: Names,
    pub must_capture: bool,
    pub backwards: bool,
    pub men_take_kings: bool,
    pub flying: bool,
    pub short_landing: bool,
    pub instant_removal: bool,
    pub last_row: LastRow,
    pub ranking: Vec<Measure>,
    pub merged: bool,
}

/// The variants, and then the house rules.
pub fn all() -> Vec<Game> {
    let variants = variants();
    let house_rules = house_rules(&variants);
    [variants, house_rules].concat()
}

fn variants() -> Vec<Game> {
    use Measure::{Kings, Order, Pieces, Taker};
    let plain = |name: &'static str, white_first, names| Game {
        name: name.to_owned(),
        base: name,
        size: 8,
        starting_rows: 3,
        white_first,
        near_left_is_played: true,
        names,
        must_capture: true,
        backwards: false,
        men_take_kings: true,
        flying: true,
        short_landing: false,
        instant_removal: false,
        last_row: LastRow::Stops,
        ranking: Vec::new(),
        merged: true,
    };
    let both_ways = |game| Game { backwards: true, last_row: LastRow::GoesOnAsMan, ..game };
    let iberian = |name| Game {
        near_left_is_played: false,
        ranking: vec![Pieces, Kings],
        ..plain(name, true, Names::NearRight)
    };
    vec![
        Game { flying: false, merged: false, ..plain("american", false, Names::NearRight) },
        Game {
            near_left_is_played: false,
            flying: false,
            men_take_kings: false,
            ranking: vec![Pieces, Taker, Kings, Order],
            ..plain("italian", true, Names::FarLeft)
        },
        Game {
            last_row: LastRow::GoesOnAsKing,
            ..both_ways(plain("russian", true, Names::Letters))
        },
        Game { ranking: vec![Pieces], ..both_ways(plain("brazilian", true, Names::Letters)) },
        both_ways(plain("pool", false, Names::NearRight)),
        iberian("spanish"),
        iberian("portuguese"),
        Game { ranking: vec![Taker], ..plain("czech", true, Names::Letters) },
        Game {
            starting_rows: 2,
            short_landing: true,
            instant_removal: true,
            ..plain("thai", false, Names::FarLeft)
        },
        Game {
            size: 10,
            starting_rows: 4,
            ranking: vec![Pieces],
            ..both_ways(plain("international", true, Names::FarLeft))
        },
    ]
}

/// The three changes that people ask for most, and then seeded mixtures of every rule.
fn house_rules(variants: &[Game]) -> Vec<Game> {
    let american = || variants[0].clone();
    let asked_for = [
        Game { must_capture: false, ..american() },
        Game { backwards: true, ..american() },
        Game { flying: true, ..american() },
    ];
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
    let mixtures = (0..MIXTURES).map(|place| {
        let size = [8, 10, 6, 8, 8, 4, 10][place % 7];
        let mut ranking = vec![Measure::Pieces, Measure::Taker, Measure::Kings, Measure::Order];
        ranking.sort_by_cached_key(|_| dice.random::<u32>());
        ranking.truncate([0, 0, 1, 2, 4][dice.random_range(0..5)]);
        Game {
            size,
            starting_rows: dice.random_range(1..size / 2),
            must_capture: dice.random_bool(0.75),
            backwards: dice.random(),
            men_take_kings: dice.random(),
            flying: place % 2 == 0,
            short_landing: dice.random_bool(0.3),
            instant_removal: dice.random(),
            last_row: [LastRow::Stops, LastRow::GoesOnAsMan, LastRow::GoesOnAsKing][place % 3],
            ranking,
            merged: dice.random(),
            ..variants[place % variants.len()].clone()
        }
    });
    let named = |(game, place)| Game { name: format!("house_{place}"), ..game };
    asked_for.into_iter().chain(mixtures).zip(1..).map(named).collect()
}

const MIXTURES: usize = 14;

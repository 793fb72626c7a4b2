//! The generated move generators, against published counts and lists, and against a mailbox generator.

mod mailbox;

use crownhead_conformance::games::{self, Game};
use crownhead_conformance::{Piece, Play, Setup, generator};
use mailbox::Mailbox;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};
use std::collections::BTreeSet;

/// Deeper counts are for the `variant-perft` program.
const MOST_LEAVES: u64 = 10_000_000;
const POSITIONS_A_GAME: usize = 1500;

fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().skip(1).map(|row| row.split('\t').collect())
}

/// What tells a move from the others. Where routes are not merged, that is the order of the captured
/// pieces, but never the square where a flying king pauses between two of them on one diagonal.
fn identity(game: &Game, play: &Play) -> (String, Vec<String>, Setup, String) {
    let mut captured = play.captured.clone();
    if game.merged {
        captured.sort();
    }
    (play.path[0].clone(), captured, play.after.clone(), play.path[play.path.len() - 1].clone())
}

/// Checks that the generated list has each of some moves once, and only by a legal path.
fn assert_lists(game: &Game, setup: &Setup, expected: &[Play], legal: &[Play]) {
    let listed = (generator(&game.name).unwrap().plays)(setup);
    let mut identities: Vec<_> = listed.iter().map(|play| identity(game, play)).collect();
    identities.sort();
    let expected: BTreeSet<_> = expected.iter().map(|play| identity(game, play)).collect();
    let paths = |plays: &[Play]| plays.iter().map(|play| play.path.join("x")).collect::<Vec<_>>();
    assert!(
        identities.iter().eq(&expected) && listed.iter().all(|play| legal.contains(play)),
        "{game:?}\n{setup:?}\nlisted: {:?}\nlegal: {:?}",
        paths(&listed),
        paths(legal)
    );
}

/// Up to the most pieces that a side may have, and any share of kings. Often the mover has few, and
/// the opponent keeps off the edges, which makes for long captures.
fn random_setup(game: &Game, mailbox: &Mailbox, dice: &mut Xoshiro256PlusPlus) -> Setup {
    let most = (game.size / 2 * (game.size / 2 - 1)) as usize;
    let white_to_move: bool = dice.random();
    let mut places: Vec<_> = mailbox.names.keys().copied().collect();
    places.shuffle(dice);
    let inner = 1..game.size - 1;
    match dice.random_range(0..3) {
        0 => {}
        1 => places.sort_by_key(|(rank, file)| !(inner.contains(rank) && inner.contains(file))),
        _ => {
            let parity = dice.random_range(0..2);
            places.sort_by_key(|(rank, file)| {
                !(inner.contains(rank) && inner.contains(file) && rank % 2 == parity)
            });
        }
    }
    let opponents = dice.random_range(1..=most.min(14));
    places[opponents..].shuffle(dice);
    let movers = if dice.random() { dice.random_range(1..=most) } else { dice.random_range(1..=2) };
    let share_of_kings = [0.0, 0.2, 0.6, 0.9][dice.random_range(0..4)];
    let pieces = places.iter().take(opponents + movers).enumerate().map(|(index, &place)| {
        let white = (index >= opponents) == white_to_move;
        let king = mailbox.is_last_row(white, place) || dice.random_bool(share_of_kings);
        (mailbox.names[&place].clone(), Piece { white, king })
    });
    Setup { white_to_move, pieces: pieces.collect() }
}

#[test]
fn the_published_counts() {
    let mut checked = BTreeSet::new();
    for row in rows(include_str!("../data/perft.tsv")) {
        let leaves: u64 = row[3].parse().unwrap();
        // Portuguese draughts has the counts of Spanish draughts.
        let names = [row[0]].into_iter().chain((row[0] == "spanish").then_some("portuguese"));
        for name in names.filter(|_| leaves <= MOST_LEAVES) {
            let perft = generator(name).unwrap().perft;
            assert_eq!(perft(&Setup::read(row[1]), row[2].parse().unwrap()), leaves, "{row:?}");
            checked.insert(name);
        }
    }
    assert_eq!(checked.len(), 9);
    let american = generator("american").unwrap();
    let counts = [0, 1, 2, 9].map(|depth| (american.perft)(&(american.start)(), depth));
    assert_eq!(counts, [1, 7, 49, 3_963_680]);
}

#[test]
fn the_reference_lists() {
    let games = games::all();
    for row in rows(include_str!("../data/moves.tsv")) {
        let game = games.iter().find(|game| game.name == row[0]).unwrap();
        let setup = Setup::read(row[1]);
        let legal = Mailbox::new(game).plays(&setup);
        let play =
            |text: &str| legal.iter().find(|play| text.split(['-', 'x']).eq(&play.path)).cloned();
        let expected: Vec<_> =
            row[2].split_whitespace().map(|text| play(text).expect(row[1])).collect();
        assert_lists(game, &setup, &expected, &legal);
        assert_eq!((generator(row[0]).unwrap().perft)(&setup, 3).to_string(), row[3], "{row:?}");
    }
}

#[test]
fn positions_and_moves_are_read_from_text() {
    let loop_of_four = "W:Wc1:Bb2,d2,b4,d4";
    for (game, fen, text, expected) in [
        ("international", "W:W31-32:B1, K2.", "31-26", Ok("B:W26,32:B1,K2")),
        ("american", "B:B7:W11,19", "7x23", Ok("W:W:B23")),
        ("russian", loop_of_four, "c1:a3:c5:e3:c1", Ok("B:Wc1:B")),
        ("russian", loop_of_four, "C1xE3xC5xA3xC1", Ok("B:Wc1:B")),
        ("russian", loop_of_four, "c1:c1", Ok("B:Wc1:B")),
        ("russian", loop_of_four, "c1:a3", Err("no move")),
        ("american", "B:W14,15,22,23:B10", "10x26", Err("no move")),
        ("american", "B:W30:B10", "10", Err("no move")),
        ("american", "", "", Err("a FEN begins with B: or W:, for the side to move")),
        ("american", "B:W30:W10", "", Err("a FEN has a list after :B and a list after :W")),
        ("american", "B:W33:B10", "", Err("the FEN names a square that is not on this board")),
        ("american", "B:W30,K30:B10", "", Err("the FEN names a square twice")),
        ("american", "B:W10:B10", "", Err("both sides have a piece on one square")),
        ("american", "B:W1:B10", "", Err("a man stands on its crowning row")),
        ("american", "B:W30:B1-13", "", Err("a side has more than 12 pieces")),
    ] {
        let played = (generator(game).unwrap().play_text)(fen, text);
        assert_eq!(played, expected.map(String::from), "{fen} {text}");
    }
}

#[test]
fn every_game_starts_as_its_rules_say() {
    for game in games::all() {
        assert_eq!(
            (generator(&game.name).unwrap().start)(),
            Mailbox::new(&game).start(),
            "{game:?}"
        );
    }
}

#[test]
fn random_positions_have_the_mailbox_generators_moves() {
    for game in games::all() {
        let mailbox = Mailbox::new(&game);
        let mut dice = Xoshiro256PlusPlus::seed_from_u64(2);
        let mut last = mailbox.start();
        for _ in 0..POSITIONS_A_GAME {
            let setup = random_setup(&game, &mailbox, &mut dice);
            let legal = mailbox.plays(&setup);
            assert_lists(&game, &setup, &legal, &legal);
            (generator(&game.name).unwrap().try_foreign_moves)(&setup, &last);
            last = setup;
        }
    }
}

#[test]
fn the_reading_copies_are_fresh() {
    let american = include_str!(concat!(env!("OUT_DIR"), "/american.rs"));
    let russian = include_str!(concat!(env!("OUT_DIR"), "/russian.rs"));
    for (variant, file, source) in
        [("american", "generated.rs", american), ("russian", "russian.rs", russian)]
    {
        let copy =
            std::fs::read_to_string(format!("{}/../../tables/{file}", env!("CARGO_MANIFEST_DIR")));
        assert!(
            copy.is_ok_and(|copy| copy == source),
            "tables/{file} is stale. Renew it with:\n\n    \
             cargo run --quiet -- tables --source --variant {variant} > tables/{file}\n"
        );
    }
}

//! History, the ways a game ends, and the ballots.

use crate::{any_game, position};
use crownhead::{Ballot, Color, DrawPolicy, Game, Outcome, PlayError};
use proptest::prelude::*;
use std::collections::HashSet;

const SHUFFLE: &str = "1-5 32-28 5-1 28-32";

fn play(game: &mut Game, moves: &str) {
    for text in moves.split(' ') {
        game.play(game.position().parse_move(text).unwrap()).unwrap();
    }
}

/// Moves kings about, with no capture and no position seen twice.
fn wander(game: &mut Game, plies: usize) -> bool {
    let position = game.position();
    plies == 0
        || position.legal_moves().iter().any(|mv| {
            game.play(mv).unwrap();
            let is_quiet = game.reversible_plies() > 0 && game.position().jumpers().is_empty();
            is_quiet && game.occurrences() == 1 && wander(game, plies - 1) || game.undo().is_none()
        })
}

#[test]
fn a_side_that_cannot_move_has_lost() {
    let white_wins = Some(Outcome::NoMove { winner: Color::White });
    assert_eq!(Game::new(position("B:W8,11:B4")).outcome(), white_wins);
    assert_eq!(Game::new(position("B:W30:B")).outcome(), white_wins);
    assert_eq!(Game::new(position("W:W8,11:B4")).outcome(), None);
}

#[test]
fn the_third_occurrence_draws_and_ends_play() {
    let mut game = Game::new(position("B:WK32:BK1"));
    play(&mut game, SHUFFLE);
    assert_eq!((game.occurrences(), game.outcome()), (2, None));
    play(&mut game, SHUFFLE);
    assert_eq!(game.outcome(), Some(Outcome::Repetition));
    assert_eq!(game.play(game.moves()[0]), Err(PlayError::GameOver(Outcome::Repetition)));
}

#[test]
fn forty_moves_are_eighty_plies() {
    let mut game = Game::new(position("B:WK31,K32:BK1,K2,4"));
    assert!(wander(&mut game, 80));
    assert_eq!(game.outcome(), Some(Outcome::FortyMoves));
    while game.undo().is_some() {
        assert_eq!(game.outcome(), None);
    }
}

#[test]
fn a_capture_or_a_move_by_a_man_restarts_the_count() {
    let mut game = Game::new(position("B:WK32,K14:BK1,4"));
    play(&mut game, "1-5 32-28");
    assert_eq!(game.reversible_plies(), 2);
    play(&mut game, "4-8");
    assert_eq!(game.repeatable_positions(), [game.position()]);
    play(&mut game, "14-9");
    assert_eq!(game.reversible_plies(), 1);
    play(&mut game, "5x14");
    assert_eq!(game.reversible_plies(), 0);
}

#[test]
fn a_draw_can_wait_to_be_claimed() {
    let mut game = Game::new(position("B:WK32:BK1")).with_draw_policy(DrawPolicy::OnClaim);
    assert_eq!(game.claim_draw(), None);
    play(&mut game, &[SHUFFLE; 2].join(" "));
    assert_eq!((game.outcome(), game.claimable_draw()), (None, Some(Outcome::Repetition)));
    play(&mut game, "1-6");
    assert_eq!(game.claim_draw(), None);
    game.undo();
    assert_eq!(game.claim_draw(), game.outcome());
    assert!(game.play(game.moves()[0]).is_err());
    game.undo();
    assert_eq!(game.outcome(), None);
}

#[test]
fn the_ballots_are_distinct_and_know_their_numbers() {
    let positions: HashSet<_> = Ballot::all().map(Ballot::position).collect();
    assert_eq!((positions.len(), Ballot::played().count()), (174, 156));
    for (ballot, line) in
        Ballot::all().zip(include_str!("../../src/game/ballots.tsv").lines().skip(1))
    {
        let [a, b, c] = ballot.moves();
        let status = if ballot.is_barred() { "barred" } else { "played" };
        assert_eq!(format!("{}\t{a} {b} {c}\t{status}", ballot.number()), line);
    }
    assert_eq!((Ballot::new(0), Ballot::new(175)), (None, None));
}

proptest! {
    #[test]
    fn undo_is_exact(whole in any_game()) {
        let mut game = Game::new(whole.start()).with_draw_policy(DrawPolicy::OnClaim);
        for &mv in whole.moves() {
            let before = game.clone();
            game.play(mv).unwrap();
            prop_assert_eq!(game.undo(), Some(mv));
            prop_assert_eq!(&game, &before);
            game.play(mv).unwrap();
        }
        prop_assert_eq!(game, whole);
    }

    #[cfg(feature = "serde")]
    #[test]
    fn a_game_survives_serde(mut game in any_game()) {
        game.claim_draw();
        let json = serde_json::to_string(&game).unwrap();
        prop_assert_eq!(serde_json::from_str::<Game>(&json).unwrap(), game);
    }
}

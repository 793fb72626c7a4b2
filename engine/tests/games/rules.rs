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
fn a_move_after_the_end_is_refused_because_the_game_is_over() {
    let mut game = Game::new(position("B:W18:B14"));
    assert!(matches!(game.parse_move("11-15"), Err(PlayError::Illegal(_))));
    assert!(matches!(game.parse_move("pass"), Err(PlayError::Notation(_))));
    game.play(game.parse_move("14x23").unwrap()).unwrap();
    let over = PlayError::GameOver(Outcome::NoMove { winner: Color::Black });
    assert_eq!(game.parse_move("11-15"), Err(over));
}

#[cfg(feature = "serde")]
#[test]
fn a_game_whose_draws_became_automatic_after_one_was_passed_over_is_stored_whole() {
    let mut game = Game::new(position("B:WK32:BK1")).with_draw_policy(DrawPolicy::OnClaim);
    play(&mut game, &format!("{SHUFFLE} {SHUFFLE} 1-6"));
    let game = game.with_draw_policy(DrawPolicy::Automatic);
    let stored = serde_json::to_string(&game).unwrap();
    assert_eq!(serde_json::from_str::<Game>(&stored).unwrap(), game);
    assert_eq!(game.outcome(), None);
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
fn a_declared_ending_stops_play_and_goes_with_its_move() {
    let mut game = Game::new(position("B:WK32:BK1")).with_draw_policy(DrawPolicy::OnClaim);
    play(&mut game, &[SHUFFLE; 2].join(" "));
    game.resign(Color::White).unwrap();
    let resigned = Outcome::Resignation { winner: Color::Black };
    assert_eq!((game.claim_draw(), game.outcome()), (None, Some(resigned)));
    assert_eq!(game.play(game.moves()[0]), Err(PlayError::GameOver(resigned)));
    assert_eq!(game.agree_draw(), Err(PlayError::GameOver(resigned)));
    game.undo();
    assert_eq!(game.outcome(), None);
    game.redo();
    assert_eq!(game.outcome(), Some(resigned));
    assert!(Game::new(position("B:W30:B")).resign(Color::White).is_err());
}

#[test]
fn a_new_move_or_ending_leaves_nothing_to_redo() {
    let changes: [fn(&mut Game); 2] = [|game| play(game, "24-20"), |game| _ = game.agree_draw()];
    for change in changes {
        let mut game = Game::default();
        play(&mut game, "11-15 23-19");
        game.undo();
        change(&mut game);
        assert_eq!(game.redo(), None);
    }
}

#[cfg(feature = "serde")]
#[test]
fn a_stored_game_changes_only_when_it_has_a_new_ending() {
    let mut game = Game::new(position("B:WK32:BK1"));
    play(&mut game, "1-5");
    assert_eq!(postcard::to_allocvec(&game).unwrap(), b"\x0aB:WK32:BK1\x01\x031-5\0\0");
    game.resign(Color::Black).unwrap();
    assert_eq!(postcard::to_allocvec(&game).unwrap(), b"\x0aB:WK32:BK1\x01\x031-5\x02\0\x03\x01\0");
    let json = concat!(
        r#"{"start":"B:WK32:BK1","moves":["1-5"],"draw_policy":{"ended":{"draw_policy":"automatic","#,
        r#""outcome":{"resignation":{"winner":"white"}}}},"draw_claimed":false}"#
    );
    assert_eq!(serde_json::to_string(&game).unwrap(), json);
    for (from, to) in [("resignation", "no_move"), ("WK32", "W"), ("false", "true")] {
        assert!(serde_json::from_str::<Game>(&json.replace(from, to)).is_err());
    }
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
        prop_assert_eq!(&game, &whole);
        while game.undo().is_some() {}
        while game.redo().is_some() {}
        prop_assert_eq!(game, whole);
    }

    #[cfg(feature = "serde")]
    #[test]
    fn a_game_survives_serde(game in crate::any_ended_game()) {
        // What follows a game in a format that does not describe itself must not be taken for it.
        let bytes = postcard::to_allocvec(&(&game, 7u8)).unwrap();
        prop_assert_eq!(postcard::from_bytes(&bytes), Ok((game.clone(), 7u8)));
        let json = serde_json::to_string(&game).unwrap();
        prop_assert_eq!(serde_json::from_str::<Game>(&json).unwrap(), game);
    }
}

#[test]
fn a_game_has_the_next_moves_of_the_played_ballots_that_it_follows() {
    let ballot = Ballot::new(4).unwrap();
    let mut game = Game::default();
    for mv in ballot.moves() {
        assert!(Ballot::next_moves(&game).any(|next| next == mv));
        assert!(Ballot::next_moves(&game).all(|next| game.position().try_after(next).is_ok()));
        game.play(mv).unwrap();
    }
    assert_eq!(Ballot::next_moves(&game).count(), 0);
    assert_eq!(Ballot::next_moves(&Game::new(Ballot::eleven_man()[0])).count(), 0);
}

//! Proofs, and the draw rules that they ignore.

use super::*;
use crownhead::pdn::GameResult;
use crownhead::{Color, Game, Move, MoveLimit};
use std::collections::HashMap;

/// The most reversible plies in a row that any defence gets out of a proof, from the winner's turn.
fn longest_stretch(
    proof: &Proof,
    at: Position,
    known: &mut HashMap<Position, (usize, usize)>,
) -> (usize, usize) {
    let Some(mv) = proof.move_at(at) else { return (0, 0) };
    if let Some(&stretches) = known.get(&at) {
        return stretches;
    }
    let is_reversible = |at: Position, mv| {
        let mut game = Game::new(at);
        game.play(mv).unwrap();
        game.reversible_plies() > 0
    };
    let theirs = at.after(mv);
    let mut first = 0;
    let mut longest = 0;
    for reply in theirs.legal_moves() {
        let (next, later) = longest_stretch(proof, theirs.after(reply), known);
        first = first.max(if is_reversible(theirs, reply) { next + 1 } else { 0 });
        longest = longest.max(later);
    }
    let own = if is_reversible(at, mv) { first + 1 } else { 0 };
    *known.entry(at).or_insert((own, longest.max(first).max(own)))
}

/// The first win that df-pn finds among so many kings often wanders for over 80 plies.
#[test]
fn a_slow_win_is_shortened_until_it_fits() {
    let mut solver = solver(&THREE_PIECES);
    solver.set_hash_mib(64).unwrap();
    let mut shortened = 0;
    for fen in ["W:WK4,K6,K28:BK1,K16", "W:WK25,K29,K31:BK7,K14"] {
        let root = position(fen);
        let stretch = |proof: &Proof| longest_stretch(proof, root, &mut HashMap::new()).1;

        // Stopped as soon as the win is proved, it has no time to shorten it.
        let control = crownhead::Control::new();
        let stop = |so_far: &Solution| so_far.verdict().into_iter().for_each(|_| control.stop());
        let first = solver.solve_with(&Request::new(root).control(&control), stop).unwrap();
        let proof = first.proof().unwrap();
        if stretch(proof) >= Game::DRAW_PLIES {
            assert_eq!(first.move_limit(), Some(MoveLimit::Unknown), "{fen}");
            assert_eq!(proof.move_in(&Game::new(root)), None, "{fen}");
            let record = &proof.to_pdn()[0];
            let is_drawn = record.main_line().to_game().claimable_draw().is_some();
            assert_eq!(record.result() == GameResult::Unknown, is_drawn, "{fen}");
            shortened += 1;
        }

        let solution = solve(&mut solver, root, AMPLE_NODES);
        let proof = solution.proof().unwrap();
        assert_eq!(solution.move_limit(), Some(MoveLimit::Fits), "{fen}");
        assert!(stretch(proof) < Game::DRAW_PLIES, "{fen}");
        assert_eq!(proof.to_pdn()[0].result(), GameResult::Win(Color::White));
    }
    assert!(shortened > 0);
}

#[test]
fn only_a_win_has_a_move_limit() {
    assert_eq!(WIN.move_limit(&THREE_PIECES).unwrap(), Some(MoveLimit::Fits));
    assert_eq!(DRAW.move_limit(&THREE_PIECES).unwrap(), None);
    assert_eq!(WIN.move_limit(&Databases::default()).unwrap(), Some(MoveLimit::Unknown));
}

#[test]
fn a_proof_has_no_move_in_a_game_whose_history_spoils_it() {
    let root = WIN.position();
    let mv = WIN.move_at(root).unwrap();
    assert_eq!(WIN.move_in(&Game::new(root)), Some(mv));

    // Both sides go to and fro, until the proof's move would make a third occurrence.
    let back = |mv: Move| format!("{}-{}", mv.to(), mv.from());
    let to_and_fro = |reply: Move| {
        let mut game = Game::new(root.after(mv));
        let moves = [reply.to_string(), back(mv), back(reply), mv.to_string()];
        for text in moves.iter().cycle().take(7) {
            game.play(game.position().parse_move(text).ok()?).ok()?;
        }
        Some(game)
    };
    let game = root.after(mv).legal_moves().iter().find_map(to_and_fro).unwrap();
    assert_eq!((game.position(), WIN.move_in(&game)), (root, None));
}

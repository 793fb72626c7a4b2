//! Serde forms: a ballot is its number, and a game is replayed when it is read.

use super::{Ballot, DrawPolicy, Game};
use crate::{Move, Position, serialize::by_way_of};
use alloc::{format, string::String, vec::Vec};
use serde::{Deserialize, Serialize};

by_way_of!(Ballot, u8, |ballot| ballot.number(), |n| Self::new(n)
    .ok_or("no ballot has that number"));
by_way_of!(Game, GameForm, GameForm::of, GameForm::checked);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Game")]
struct GameForm {
    start: Position,
    moves: Vec<Move>,
    draw_policy: DrawPolicy,
    draw_claimed: bool,
}

impl GameForm {
    fn of(game: &Game) -> Self {
        let (start, moves, draw_policy) = (game.start(), game.moves().into(), game.draw_policy());
        Self { start, moves, draw_policy, draw_claimed: game.draw_claimed }
    }

    fn checked(self) -> Result<Game, String> {
        // The policy may have been changed on the way, so an earlier draw does not stop the replay.
        let mut game = Game::new(self.start).with_draw_policy(DrawPolicy::OnClaim);
        for (mv, ply) in self.moves.into_iter().zip(1u64..) {
            game.play(mv).map_err(|why| format!("ply {ply}, {mv}: {why}"))?;
        }
        if self.draw_claimed && game.claim_draw().is_none() {
            return Err("a draw is claimed that the rules do not allow".into());
        }
        Ok(game.with_draw_policy(self.draw_policy))
    }
}

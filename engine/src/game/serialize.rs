//! Serde forms: a ballot is its number, and a game is replayed when it is read.

use super::{Ballot, DrawPolicy, Game};
use crate::{Move, Position};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use std::borrow::Cow;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Game")]
struct Form<'a> {
    start: Position,
    moves: Cow<'a, [Move]>,
    draw_policy: DrawPolicy,
    draw_claimed: bool,
}

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (start, moves, draw_policy) = (self.start(), self.moves().into(), self.draw_policy());
        Form { start, moves, draw_policy, draw_claimed: self.draw_claimed }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let form = Form::deserialize(deserializer)?;
        // The policy may have been changed on the way, so an earlier draw does not stop the replay.
        let mut game = Self::new(form.start).with_draw_policy(DrawPolicy::OnClaim);
        form.moves.iter().try_for_each(|&mv| game.play(mv)).map_err(D::Error::custom)?;
        if form.draw_claimed && game.claim_draw().is_none() {
            return Err(D::Error::custom("a draw is claimed that the rules do not allow"));
        }
        Ok(game.with_draw_policy(form.draw_policy))
    }
}

impl Serialize for Ballot {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.number().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Ballot {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(u8::deserialize(deserializer)?).ok_or_else(|| D::Error::custom("not a ballot"))
    }
}

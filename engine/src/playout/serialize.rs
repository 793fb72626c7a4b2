//! The serde forms of random games' results.

use super::{MAX_GAMES, MAX_PLIES, Playout, Totals};
use crate::{Backend, Color, serialize::by_way_of};
use serde::{Deserialize, Serialize};

by_way_of!(Playout, PlayoutForm, PlayoutForm::of, PlayoutForm::checked);
by_way_of!(Totals, TotalsForm, TotalsForm::of, TotalsForm::checked);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Playout")]
struct PlayoutForm {
    winner: Option<Color>,
    plies: u32,
}

impl PlayoutForm {
    fn of(playout: &Playout) -> Self {
        Self { winner: playout.winner(), plies: playout.plies() }
    }

    fn checked(self) -> Result<Playout, &'static str> {
        match (self.winner, self.plies) {
            (Some(_), ..MAX_PLIES) | (None, MAX_PLIES) => {
                Ok(Playout { winner: self.winner, plies: self.plies })
            }
            _ => Err("a random game is won before the limit of plies, or drawn at it"),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Totals")]
struct TotalsForm {
    black_wins: u64,
    white_wins: u64,
    draws: u64,
    moves_generated: u64,
    lengths: Vec<u64>,
    backend: Backend,
}

impl TotalsForm {
    fn of(totals: &Totals) -> Self {
        Self {
            black_wins: totals.wins(Color::Black),
            white_wins: totals.wins(Color::White),
            draws: totals.draws(),
            moves_generated: totals.moves_generated(),
            lengths: totals.lengths().into(),
            backend: totals.backend(),
        }
    }

    fn checked(self) -> Result<Totals, &'static str> {
        let Self { black_wins, white_wins, draws, moves_generated, lengths, backend } = self;
        let sum = |games: &[u64]| games.iter().copied().fold(0, u64::saturating_add);
        let games = sum(&lengths);
        if games > MAX_GAMES || lengths.len() > MAX_PLIES as usize + 1 {
            return Err("the games are too many or too long");
        }
        let cut_short = lengths.get(MAX_PLIES as usize).copied().unwrap_or(0);
        if sum(&[black_wins, white_wins, draws]) != games
            || draws != cut_short
            || lengths.last() == Some(&0)
        {
            return Err("the results do not agree with the lengths");
        }
        let wins = [black_wins, white_wins];
        Ok(Totals { wins, moves_generated, lengths, backend: backend.stored()? })
    }
}

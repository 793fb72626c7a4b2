//! The serde forms of a material and of a slice's figures.

use super::material::{Force, MAX_PIECES, Material};
use super::stats::{Longest, Stats};
use super::value::Score;
use crate::{Position, board::MAX_PIECES_A_SIDE, serialize::by_way_of};
use serde::{Deserialize, Serialize};

by_way_of!(Material, MaterialForm, MaterialForm::of, MaterialForm::checked);
by_way_of!(Longest, LongestForm, LongestForm::of, LongestForm::checked);
by_way_of!(Stats, StatsForm, StatsForm::of, StatsForm::checked);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Material")]
struct MaterialForm {
    mover_kings: u8,
    mover_men: u8,
    other_kings: u8,
    other_men: u8,
}

impl MaterialForm {
    fn of(&Material { mover, other }: &Material) -> Self {
        Self {
            mover_kings: mover.kings,
            mover_men: mover.men,
            other_kings: other.kings,
            other_men: other.men,
        }
    }

    fn checked(self) -> Result<Material, &'static str> {
        let force = |kings: u8, men: u8| {
            let fits = usize::from(kings) + usize::from(men) <= MAX_PIECES_A_SIDE;
            fits.then_some(Force { kings, men }).ok_or("a side has more than 12 pieces")
        };
        let mover = force(self.mover_kings, self.mover_men)?;
        Ok(Material { mover, other: force(self.other_kings, self.other_men)? })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Longest")]
struct LongestForm {
    plies: u32,
    position: Position,
}

impl LongestForm {
    fn of(longest: &Longest) -> Self {
        Self { plies: longest.plies(), position: longest.position() }
    }

    fn checked(self) -> Result<Longest, &'static str> {
        let plies = u16::try_from(self.plies).ok().filter(|&plies| plies <= Score::MAX_PLIES);
        Ok(Longest { plies: plies.ok_or("the distance is too long")?, position: self.position })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Stats")]
struct StatsForm {
    material: Material,
    wins: u64,
    draws: u64,
    losses: u64,
    longest_win: Option<Longest>,
    longest_loss: Option<Longest>,
}

impl StatsForm {
    fn of(&Stats { material, wins, draws, losses, longest_win, longest_loss }: &Stats) -> Self {
        Self { material, wins, draws, losses, longest_win, longest_loss }
    }

    fn checked(self) -> Result<Stats, &'static str> {
        let Self { material, wins, draws, losses, longest_win, longest_loss } = self;
        if !Material::all(MAX_PIECES).any(|slice| slice == material) {
            return Err("no slice has that material");
        }
        let agrees = |count, longest: Option<Longest>| {
            longest.map(|longest| Material::of(longest.position)) == (count > 0).then_some(material)
        };
        if wins.saturating_add(draws).saturating_add(losses) != material.positions()
            || !agrees(wins, longest_win)
            || !agrees(losses, longest_loss)
        {
            return Err("the figures do not agree with the material");
        }
        Ok(Stats { material, wins, draws, losses, longest_win, longest_loss })
    }
}

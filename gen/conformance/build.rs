//! Generates a module for each game, as a user's build script would.

// The mailbox generator reads the fields that this script does not.
#[allow(dead_code, unreachable_pub)]
#[path = "src/games.rs"]
mod games;

use crownhead_gen::{Crowning, Priority, Rules};
use games::{Game, LastRow, Measure};
use std::{env, error::Error, fs, path::PathBuf};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let folder = PathBuf::from(env::var_os("OUT_DIR").ok_or("cargo did not set OUT_DIR")?);
    let mut names = Vec::new();
    for game in games::all() {
        let (_, base) =
            Rules::variants().find(|&(name, _)| name == game.base).ok_or("no such variant")?;
        let rules = if game.name == game.base { base } else { house_rules(base, &game)? };
        fs::write(folder.join(format!("{}.rs", game.name)), rules.generate()?)?;
        names.push(game.name);
    }
    fs::write(folder.join("generators.rs"), format!("generators!({});", names.join(", ")))?;
    Ok(())
}

fn house_rules(base: Rules, game: &Game) -> Result<Rules, Box<dyn Error>> {
    let criterion = |measure: &Measure| match measure {
        Measure::Pieces => Priority::MostPieces,
        Measure::Taker => Priority::ByKing,
        Measure::Kings => Priority::MostKings,
        Measure::Order => Priority::KingsEarliest,
    };
    Ok(base
        .board_size(game.size.try_into()?)
        .starting_rows(game.starting_rows.try_into()?)
        .optional_captures(!game.must_capture)
        .men_capture_backwards(game.backwards)
        .men_capture_kings(game.men_take_kings)
        .flying_kings(game.flying)
        .kings_land_directly_behind(game.short_landing)
        .remove_captured_at_once(game.instant_removal)
        .crowning(match game.last_row {
            LastRow::Stops => Crowning::EndsTheMove,
            LastRow::GoesOnAsMan => Crowning::AtTheEnd,
            LastRow::GoesOnAsKing => Crowning::AtOnce,
        })
        .capture_priority(&game.ranking.iter().map(criterion).collect::<Vec<_>>())
        .merge_equal_captures(game.merged))
}

//! Random games: one played move by move, then a hundred thousand on the vector playouts.
//!
//! ```sh
//! cargo run --release --example random_games
//! ```

use crownhead::{Color, Game, Position, playout::Playouts};
use rand::{SeedableRng, rngs::SmallRng, seq::IteratorRandom};
use std::error::Error;

const SEED: u64 = 1;

fn main() -> Result<(), Box<dyn Error>> {
    one_game()?;
    many_games()
}

/// A `Game` keeps the history, and so knows about repetition and the 40-move rule.
fn one_game() -> Result<(), Box<dyn Error>> {
    let mut dice = SmallRng::seed_from_u64(SEED);
    let mut game = Game::new(Position::start());
    let outcome = loop {
        if let Some(outcome) = game.outcome() {
            break outcome;
        }
        let mv = game.position().legal_moves().iter().choose(&mut dice).expect("the game goes on");
        game.play(mv)?;
        print!("{mv} ");
    };
    println!("\n{outcome}, after {} plies", game.moves().len());
    Ok(())
}

/// `Playouts` keeps only the results, and plays as many games at once as a vector register holds.
fn many_games() -> Result<(), Box<dyn Error>> {
    let totals = Playouts::new().seed(SEED).run(Position::start(), 100_000)?;
    let per_game = |count: u64| count as f64 / totals.games() as f64;

    println!("\n{} games on the {} back end", totals.games(), totals.backend());
    for color in Color::ALL {
        println!("{color} wins {:.1}%", 100.0 * per_game(totals.wins(color)));
    }
    println!("A game lasts {:.1} plies on average", per_game(totals.plies()));
    Ok(())
}

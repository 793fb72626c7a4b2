//! Lists moves, searches, and plays a whole game: a first `main.rs` for a new project.
//!
//! ```sh
//! cargo run --release --example first_steps
//! ```

use crownhead::search::{Engine, Request};
use crownhead::{Game, Position};
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let position: Position = "B:W18,20,25,32:B1,4,8,11".parse()?;
    for mv in position.legal_moves() {
        println!("{mv} leads to {}", position.after(mv));
    }

    let mut engine = Engine::new();
    let report = engine.search(&Request::new(position).depth(16))?;
    println!("The best is {}: {}", report.best_move(), report.score());

    let mut game = Game::new(position);
    let outcome = loop {
        if let Some(outcome) = game.outcome() {
            break outcome;
        }
        // A request made from a game carries its history, which the draw rules need.
        let mv = engine.search(&Request::from(&game).depth(12))?.best_move();
        game.play(mv)?;
        print!("{mv} ");
    };
    println!("\n{outcome}");
    Ok(())
}

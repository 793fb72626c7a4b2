//! A search on another thread, as an app with a window runs it: the main thread shows each
//! iteration as it comes, and stops the search when Enter is pressed or the input ends.
//!
//! ```sh
//! cargo run --release --example live_search [FEN]
//! ```

use crownhead::search::{Engine, Report, Request};
use crownhead::{Control, Move, Position};
use std::{env, error::Error, io, sync::mpsc, thread};

/// What the main thread waits for.
enum Event {
    Iteration(Report),
    EnterPressed,
    SearchEnded,
}

fn main() -> Result<(), Box<dyn Error>> {
    let position = env::args().nth(1).map_or(Ok(Position::start()), |fen| fen.parse())?;
    println!("Searching {position}. Press Enter to stop.");

    // A send fails only once the main thread has stopped listening, so failures are ignored.
    let (sender, events) = mpsc::channel();
    let keyboard = sender.clone();
    thread::spawn(move || {
        io::stdin().lines().next();
        _ = keyboard.send(Event::EnterPressed);
    });

    // With no limit, only the control or a proven result ends the search.
    let control = Control::new();
    let request = Request::new(position).control(&control);
    let search = thread::spawn(move || {
        let show_later = |report: &Report| _ = sender.send(Event::Iteration(report.clone()));
        let result = Engine::new().search_with(&request, show_later);
        _ = sender.send(Event::SearchEnded);
        result
    });

    for event in events {
        match event {
            Event::Iteration(report) => show(&report),
            Event::EnterPressed => control.stop(),
            Event::SearchEnded => break,
        }
    }

    // However early it is stopped, a search has a move.
    let report = search.join().expect("a search does not panic")?;
    let ending = if control.is_stopped() { "Stopped" } else { "Finished" };
    println!("{ending} at depth {}: play {}", report.depth(), report.best_move());
    Ok(())
}

fn show(report: &Report) {
    let line: Vec<_> = report.best_line().iter().take(8).map(Move::to_string).collect();
    println!("depth {:2} {:>10}  {}", report.depth(), report.score(), line.join(" "));
}

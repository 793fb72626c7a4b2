//! What an engine tells about its search.

use super::{Message, write_move};
use crownhead::search::{Report, Score};

/// Hub scores are in men. A win in `n` plies is `n` hundredths less than this.
const WIN: i32 = 10_000;
/// Clients read anything larger as a win at a known distance.
const MAX_OTHER: i32 = 8_999;

/// A score on Hub's scale, with 100 for a man.
pub fn hundredths(score: Score) -> i32 {
    match score.win_in() {
        Some(plies) => plies.signum() * (WIN - plies.abs()).max(MAX_OTHER),
        None => score.value().clamp(-MAX_OTHER, MAX_OTHER),
    }
}

/// The `info` message for an iteration. Its `nps` is in millions.
pub fn write_info(report: &Report) -> Message {
    let seconds = report.elapsed().as_secs_f64();
    let line: Vec<String> = report.best_line().iter().copied().map(write_move).collect();
    Message::new("info")
        .with("depth", report.depth())
        .with("score", format_args!("{:.2}", f64::from(hundredths(report.score())) / 100.0))
        .with("nodes", report.nodes())
        .with("time", format_args!("{seconds:.3}"))
        .with("nps", format_args!("{:.1}", report.nodes() as f64 / seconds.max(1e-6) / 1e6))
        .with("pv", line.join(" "))
}

/// The `done` message that ends a search.
pub fn write_done(report: &Report) -> Message {
    Message::new("done")
        .with("move", write_move(report.best_move()))
        .with_some("ponder", report.expected_reply().map(write_move))
}

/// The score in an `info` message, with 100 for a man, if it has one that can be read.
pub fn read_score(info: &Message) -> Option<i32> {
    let men = info.number::<f64>("score").ok()?.filter(|men| men.is_finite())?;
    Some((men * 100.0).round() as i32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_known_distance_reads_as_one() {
        let scores = [Score::Estimate(-35), Score::Win(7), Score::Loss(8), Score::Win(5000)];
        assert_eq!(scores.map(hundredths), [-35, 9993, -9992, MAX_OTHER]);
        assert!((1000..=MAX_OTHER).contains(&hundredths(Score::KnownWin)));
    }
}

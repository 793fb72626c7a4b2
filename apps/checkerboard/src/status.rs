//! The line that CheckerBoard shows during and after a search.

use crownhead::search::{Line, Report};

/// The moves of the best line that are shown.
const SHOWN_PLIES: usize = 16;

pub(crate) fn describe(report: &Report) -> String {
    let (depth, nodes, seconds) = (report.depth(), report.nodes(), report.elapsed().as_secs_f64());
    let rate = nodes as f64 / seconds.max(1e-6) / 1000.0;
    let findings = match report.lines() {
        [best] => {
            let moves: Vec<_> =
                best.moves().iter().take(SHOWN_PLIES).map(|mv| mv.to_string()).collect();
            format!("value {}  pv {}", best.score(), moves.join(" "))
        }
        lines => {
            let scored = |line: &Line| format!("{} {}", line.moves()[0], line.score());
            lines.iter().map(scored).collect::<Vec<_>>().join(", ")
        }
    };
    format!("depth {depth}  time {seconds:.2}s  nodes {nodes}  {rate:.0}kN/s  {findings}")
}

//! The score through a game as SVG: a panel a game, one under another.

use super::verdict::{Verdict, outlook};
use crate::diagram::svg;
use crownhead::{Color, search::Score};

const WIDTH: u32 = 800;
const PANEL_HEIGHT: u32 = 320;

/// The plot's edges within a panel.
const LEFT: f64 = 92.0;
const RIGHT: f64 = 776.0;
const TOP: f64 = 48.0;
const BOTTOM: f64 = 272.0;

const MOST_MOVE_LABELS: usize = 16;
const MISTAKE: &str = "#c62828";

#[derive(Debug, Default)]
pub(super) struct Graph {
    panels: Vec<String>,
}

impl Graph {
    pub(super) fn add(&mut self, number: u64, title: &str, verdicts: &[Verdict]) {
        let colon = if title.is_empty() { "" } else { ": " };
        let title = format!("Game {number}{colon}{title}");
        let x = |ply: usize| LEFT + (RIGHT - LEFT) * ply as f64 / verdicts.len().max(1) as f64;
        self.panels.push(format!(
            "<g transform=\"translate(0 {})\" font-size=\"12\">\n{}{}{}{}</g>\n",
            self.panels.len() as u32 * PANEL_HEIGHT,
            svg::centred_text(WIDTH / 2, 26, WIDTH - 32, &title),
            score_axis(),
            move_axis(verdicts, x),
            curve(verdicts, x),
        ));
    }

    pub(super) fn to_svg(&self) -> String {
        let height = self.panels.len().max(1) as u32 * PANEL_HEIGHT;
        svg::document(WIDTH, height, "The score for Black after each move", &self.panels.concat())
    }
}

fn y(score: Score) -> f64 {
    (TOP + BOTTOM) / 2.0 - outlook(score) * (BOTTOM - TOP) / 2.0
}

fn score_axis() -> String {
    let levels = [
        (Score::KnownWin, "Black wins"),
        (Score::Estimate(200), "+2 men"),
        (Score::Estimate(100), "+1 man"),
        (Score::Estimate(0), "level"),
        (Score::Estimate(-100), "−1 man"),
        (Score::Estimate(-200), "−2 men"),
        (Score::KnownLoss, "White wins"),
    ];
    let level = |(score, label): (Score, &str)| {
        let (y, stroke) = (y(score), if score == Score::Estimate(0) { "#888" } else { "#e2e2e2" });
        format!(
            "<path d=\"M{LEFT} {y:.1}H{RIGHT}\" stroke=\"{stroke}\"/>\
             <text x=\"{}\" y=\"{:.1}\" text-anchor=\"end\">{label}</text>\n",
            LEFT - 8.0,
            y + 4.0
        )
    };
    levels.map(level).concat()
}

/// Each move with its number, and the plies up to and including it.
fn numbered(verdicts: &[Verdict]) -> impl Iterator<Item = (usize, usize, &Verdict)> {
    verdicts.iter().zip(1..).scan(1, |next, (verdict, ply)| {
        let number = *next;
        *next += usize::from(verdict.position.turn() == Color::White);
        Some((number, ply, verdict))
    })
}

fn move_axis(verdicts: &[Verdict], x: impl Fn(usize) -> f64) -> String {
    let step = match verdicts.len().div_ceil(2 * MOST_MOVE_LABELS) {
        small @ ..=2 => small.max(1),
        large => large.next_multiple_of(5),
    };
    let label = |x: f64, y: f64, text: &str| {
        format!("<text x=\"{x:.1}\" y=\"{y}\" text-anchor=\"middle\">{text}</text>\n")
    };
    let labelled = numbered(verdicts).filter(|(number, _, verdict)| {
        verdict.position.turn() == Color::Black && number.is_multiple_of(step)
    });
    let numbers =
        labelled.map(|(number, ply, _)| label(x(ply), BOTTOM + 22.0, &number.to_string()));
    numbers.chain([label((LEFT + RIGHT) / 2.0, BOTTOM + 40.0, "move")]).collect()
}

/// The line with the area between it and level play, and a dot on each mistake.
fn curve(verdicts: &[Verdict], x: impl Fn(usize) -> f64) -> String {
    let Some(first) = verdicts.first() else { return String::new() };
    let scores = [first.best_score].into_iter().chain(verdicts.iter().map(|verdict| verdict.score));
    let point = |(ply, score)| format!("{:.1},{:.1}", x(ply), y(score));
    let points = scores.enumerate().map(point).collect::<Vec<_>>().join(" ");
    let level = y(Score::Estimate(0));
    let mut shapes = format!(
        "<polygon points=\"{LEFT},{level} {points} {RIGHT},{level}\" fill=\"#52795a\" \
         fill-opacity=\".25\"/>\n<polyline points=\"{points}\" fill=\"none\" stroke=\"#2c4a33\" \
         stroke-width=\"2\" stroke-linejoin=\"round\"/>\n"
    );
    for (number, ply, verdict) in numbered(verdicts) {
        let Some(mistake) = verdict.mistake() else { continue };
        // Black's mistakes send the line down, so their marks have room below it.
        let (dots, shift) =
            if verdict.position.turn() == Color::Black { (".", 17.0) } else { ("...", -8.0) };
        let (x, y, mark) = (x(ply), y(verdict.score), mistake.mark);
        shapes += &format!(
            "<g fill=\"{MISTAKE}\"><title>{number}{dots} {}{mark}</title>\
             <circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"4\"/><text x=\"{x:.1}\" y=\"{:.1}\" \
             text-anchor=\"middle\" font-weight=\"bold\">{mark}</text></g>\n",
            verdict.position.notation(verdict.played),
            y + shift
        );
    }
    shapes
}

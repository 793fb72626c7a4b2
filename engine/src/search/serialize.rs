//! The serde forms of a report and its lines.

use super::{
    report::{Line, Report},
    score::Score,
};
use crate::{Move, serialize::by_way_of};
use alloc::vec::Vec;
use core::time::Duration;
use serde::{Deserialize, Serialize};

by_way_of!(Report, ReportForm, ReportForm::of, ReportForm::checked);
by_way_of!(Line, LineForm, LineForm::of, LineForm::checked);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Report")]
struct ReportForm {
    lines: Vec<Line>,
    depth: u32,
    nodes: u64,
    elapsed: Duration,
}

impl ReportForm {
    fn of(report: &Report) -> Self {
        let (depth, nodes, elapsed) = (report.depth(), report.nodes(), report.elapsed());
        Self { lines: report.lines().into(), depth, nodes, elapsed }
    }

    fn checked(self) -> Result<Report, &'static str> {
        let Self { lines, depth, nodes, elapsed } = self;
        if lines.is_empty() {
            return Err("a report has at least one line");
        }
        Ok(Report { lines, depth, nodes, elapsed })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Line")]
struct LineForm {
    moves: Vec<Move>,
    score: Score,
}

impl LineForm {
    fn of(line: &Line) -> Self {
        Self { moves: line.moves().into(), score: line.score() }
    }

    fn checked(self) -> Result<Line, &'static str> {
        if self.moves.is_empty() {
            return Err("a line has at least one move");
        }
        Ok(Line { moves: self.moves, score: self.score })
    }
}

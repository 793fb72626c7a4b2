//! Every number that trades one kind of strength for another. None can make a proof wrong.

use super::node::{Depth, Value};
use crate::eval::UNIT;

// The guaranteed depth. An iteration searches every line whose moves cost no more than its depth.

/// The cost of one of several captures, or of a step that leaves the opponent a capture.
pub(super) const FORCING_COST: i32 = 2;
/// The cost of any other step. A forced capture is free.
pub(super) const ORDINARY_COST: i32 = 6;

// Aspiration windows.

/// A shallower iteration has an open window.
pub(super) const ASPIRATION_DEPTH: Depth = Depth(5);
/// The window reaches this far to each side of the last value, and a part of that value further.
pub(super) const ASPIRATION_WIDTH: Value = UNIT / 20;
pub(super) const ASPIRATION_DIVISOR: Value = 16;

// ProbCut.

/// A shallower node is never pruned.
pub(super) const PROBCUT_DEPTH: Depth = Depth(4);
/// How far from beta a shallow search must come to stand in for a deep one.
pub(super) const PROBCUT_MARGIN: Value = UNIT / 9;
pub(super) const PROBCUT_MARGIN_A_PLY: Value = UNIT / 64;
/// The search is tried if the evaluation trails by that margin, or leads by this part of it.
pub(super) const PROBCUT_LEAD_DIVISOR: Value = 2;
/// The shallow search's share of the depth.
pub(super) const PROBCUT_DEPTH_PERCENT: i32 = 46;

// Singular extensions.

pub(super) const SINGULAR_DEPTH: Depth = Depth(7);
/// How much shallower than the node the table's entry may be.
pub(super) const SINGULAR_SLACK: Depth = Depth(3);
/// How far short of the entry's value every other step must fall.
pub(super) const SINGULAR_MARGIN: Value = UNIT / 6;
/// A larger value is as good as decided.
pub(super) const SINGULAR_VALUE: Value = UNIT * 7 / 6;
/// No line is extended past this multiple of the iteration's depth.
pub(super) const SINGULAR_REACH: usize = 3;

// Reductions. Late move reductions (LMR) are in sixteenths of a ply.

/// From here a node without a hash move loses a ply: internal iterative reduction.
pub(super) const IIR_DEPTH: Depth = Depth(3);
/// From here a late step that offers a capture loses a ply.
pub(super) const OFFER_DEPTH: Depth = Depth(2);
/// From here late steps are reduced.
pub(super) const LMR_DEPTH: Depth = Depth(3);
pub(super) const LMR_BASE: i32 = 6;
/// Divides the product of the logarithms of the depth and of the move's rank.
pub(super) const LMR_GROWTH_DIVISOR: i32 = 4;
/// The priority that earns a sixteenth back.
pub(super) const LMR_PRIORITY_DIVISOR: i32 = 512;
/// The shortfall of a step's evaluation that costs a sixteenth, and the most that it can cost.
pub(super) const LMR_SHORTFALL_DIVISOR: Value = 3;
pub(super) const LMR_SHORTFALL_LIMIT: i32 = 32;
/// Given back on the principal variation.
pub(super) const LMR_PV_RELIEF: i32 = 16;

// The order of moves.

pub(super) const KILLER_PRIORITY: i32 = 1 << 12;
/// For each piece taken, and once more if a king is among them.
pub(super) const CAPTURE_PRIORITY: i32 = 1 << 14;
/// No history grows past this.
pub(super) const HISTORY_LIMIT: i32 = 1 << 13;
/// What a cut-off adds to a history: so much a ply, less an offset, up to a limit.
pub(super) const BONUS_A_PLY: i32 = 128;
pub(super) const BONUS_OFFSET: i32 = 32;
pub(super) const BONUS_LIMIT: i32 = HISTORY_LIMIT / 6;

// The table and the threads.

/// A bound does not replace an entry of this search that is deeper by more than this.
pub(super) const REPLACEMENT_SLACK: Depth = Depth(3);
/// The plies of depth that an entry's worth loses with each later search.
pub(super) const AGE_PENALTY: i32 = 4;
/// At a shallower node, the traffic between the cores costs more than a claim saves.
pub(super) const SHARED_DEPTH: Depth = Depth(7);

// Time.

/// In a game, the only legal move gets this depth, for the sake of a score and a line.
pub(super) const ONLY_MOVE_DEPTH: Depth = Depth(6);
/// Reductions can hide a shorter win, so a proof is searched to this share of its length, and more.
pub(super) const PROOF_DEPTH_PERCENT: i32 = 150;
pub(super) const PROOF_EXTRA_DEPTH: Depth = Depth(2);
/// The moves that a game clock is expected to last when it is never refilled.
pub(super) const EXPECTED_MOVES: u32 = 22;
/// How far past its average a hard move may go.
pub(super) const OVERRUN: u32 = 5;
/// Many moves are forced and most of the rest are easy, so the target is this multiple of the
/// average. Whole games then stay within what they are given.
pub(super) const TARGET_SCALE: f64 = 1.35;
/// The target is multiplied by a base plus a slope times the share of nodes spent on rival moves.
pub(super) const RIVALS_BASE: f64 = 0.3;
pub(super) const RIVALS_SLOPE: f64 = 1.9;
/// And likewise for instability, which a change of the best move raises by one.
pub(super) const INSTABILITY_BASE: f64 = 0.45;
pub(super) const INSTABILITY_SLOPE: f64 = 1.2;
/// A fall in value raises it too, by one at this size.
pub(super) const INSTABILITY_FALL: Value = UNIT / 8;
/// The share of it that lasts into the next iteration.
pub(super) const INSTABILITY_DECAY: f64 = 0.6;

// An average time, over the stages of a game.

/// A position with so many pieces gets the average, and each piece more or less changes that by this share.
pub(super) const AVERAGE_PIECES: f64 = 10.0;
pub(super) const SHARE_A_PIECE: f64 = 0.25;
pub(super) const MOST_SHARE: f64 = 3.0;
/// An ending needs more while one side has chances than when it is level.
pub(super) const LEAST_SHARE: f64 = 0.9;
pub(super) const LEAST_LEVEL_SHARE: f64 = 0.5;
pub(super) const LEVEL_VALUE: Value = UNIT / 6;
/// A level game gets this part of its share after so many steps by kings alone.
pub(super) const SHUFFLING_SHARE: f64 = 0.4;
pub(super) const SHUFFLING_PLIES: usize = 12;

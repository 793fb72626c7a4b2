//! Every number that decides how soon a proof is found. None can make one wrong.

// The proof number of a position that has not been searched. Its logarithm is in 256ths of a doubling, and
// evaluations are in the network's unit, where a man is about 150.

pub(super) const BASE_LOG: i32 = 2560;
/// For each piece more than the databases have.
pub(super) const LOG_A_PIECE: i32 = 512;
/// For each step that the opponent has.
pub(super) const LOG_A_STEP: i32 = 77;
/// If it is to move.
pub(super) const LOG_FOR_THE_TURN: i32 = 256;
/// The evaluation that is ample for each goal.
pub(super) const AMPLE_TO_WIN: i32 = 384;
pub(super) const AMPLE_TO_HOLD: i32 = 128;
/// What each unit below that adds, and what each above it takes off.
pub(super) const SHORTFALL_SLOPE: i32 = 10;
pub(super) const SURPLUS_SLOPE: i32 = 2;

// df-pn.

/// Each ply multiplies a proof number by this.
pub(super) const PLY_FACTOR: f64 = 1.1;
/// The prover keeps to a move until its number is this many times another's.
pub(super) const OR_THRESHOLD: f64 = 2.0;
/// A move of the opponent's is worked on until another's number is this many times its own.
pub(super) const AND_THRESHOLD: f64 = 8.0;

// A win that is too slow for the move limit.

/// Shortening it gets at least this many nodes, or as many as its proof took.
pub(super) const SHORTENING_NODES: u64 = 1 << 26;
/// Its graph may have this many vertices for each step of the proof, or fill the closed sets' memory.
pub(super) const VERTICES_A_STEP: usize = 4;
/// Each move that might be faster gets this many nodes at first, and twice as many in each round.
pub(super) const FIRST_SHORTENING_NODES: u64 = 64;
/// To see whether the endings of a proof fit, at least so many are read after the time is up, and at
/// most so many in all.
pub(super) const LEAST_ENDINGS_READ: u64 = 1 << 10;
pub(super) const MOST_ENDINGS_READ: u64 = 1 << 22;

// The closed set.

/// At first, an answer with a lower value is refused.
pub(super) const FIRST_FLOOR: i32 = -120;
/// When the root falls, the floor goes this far below its value.
pub(super) const FLOOR_STEP: i32 = 30;
/// Higher values are not told apart.
pub(super) const SAFE_ENOUGH: i32 = -10;
/// A member is taken without a look at the other answers, unless it is less safe by more than this.
pub(super) const TOLERANCE: i32 = 25;
/// What it is worth to answer into a member that the root leads to, and into another.
pub(super) const MEMBER_MERIT: i32 = 60;
pub(super) const STRAY_MERIT: i32 = 10;
/// What each doubling of the members with the same placement of the defender's is worth.
pub(super) const FAMILIARITY_MERIT: i32 = 6;
/// There is a sweep when one member in so many has fallen.
pub(super) const MEMBERS_A_FALL: usize = 256;

// The lookahead.

/// Its depth at the root, what that loses with each doubling of the members, and the least.
pub(super) const FIRST_DEPTH: i32 = 10;
pub(super) const DEPTH_PERCENT_A_DOUBLING: i32 = 45;
pub(super) const LEAST_DEPTH: i32 = 3;
/// The answers are first sorted by a search that is shallower by this much.
pub(super) const SORTING_SHORTFALL: i32 = 3;
/// What each piece on the board counts against the defender.
pub(super) const PIECE_BURDEN: i32 = 15;
/// Divides the defender's lead.
pub(super) const LEAD_DIVISOR: i32 = 4;
/// From here late steps are reduced.
pub(super) const LATE_DEPTH: i32 = 3;
/// What a cut-off adds to a move's history.
pub(super) const BONUS_A_PLY: i32 = 64;

// The shares of the work.

pub(super) const ALPHA_BETA_SHARE: f64 = 0.08;
/// Alpha-beta finds a short win much sooner than df-pn, so it has a larger share for its first nodes.
pub(super) const EARLY_ALPHA_BETA_SHARE: f64 = 4.0;
pub(super) const EARLY_ALPHA_BETA_NODES: u64 = 1 << 18;
/// The first alpha-beta search takes so many nodes, each later one as many as all before it, up to a limit.
pub(super) const FIRST_ALPHA_BETA_NODES: u64 = 1 << 12;
pub(super) const MOST_ALPHA_BETA_NODES: u64 = 1 << 26;
/// With this score, where a man is 100, a side is as likely to win as not.
pub(super) const EVEN_CHANCE_SCORE: f64 = 40.0;
/// The least chance of a win, and the most that an estimate gives.
pub(super) const LEAST_CHANCE: f64 = 0.02;
pub(super) const MOST_CHANCE: f64 = 0.8;
/// The part of a likely winner's share that goes to proving that it cannot lose.
pub(super) const BOUND_SHARE: f64 = 0.04;
/// The part of the work on such a goal that goes to the closed set.
pub(super) const CLOSED_SET_SHARE: f64 = 0.6;
/// A task's turn is a quarter as long as all its earlier ones, within these numbers of nodes a thread.
pub(super) const SHORTEST_TURN: u64 = 1 << 10;
pub(super) const LONGEST_TURN: u64 = 1 << 18;
/// The members that each thread examines before their findings are pooled.
pub(super) const MEMBERS_A_BATCH: usize = 64;

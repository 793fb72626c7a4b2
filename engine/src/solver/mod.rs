//! Proving a position's result.
//!
//! A [`Solver`] takes a search's [`Request`](crate::search::Request) and returns a [`Solution`].
//! Whatever that claims comes with a [`Proof`](crate::proof::Proof), which has passed the checker.
//!
//! ```
//! use crownhead::endgames::{Build, Verdict};
//! use crownhead::{search::Request, solver::Solver};
//!
//! let mut solver = Solver::new();
//! solver.set_databases(Some(Build::new(3).in_memory()?.into()))?;
//! let first_position = "W:WK19,K23:B12,K28".parse()?;
//! let solution = solver.solve(&Request::new(first_position).nodes(100_000_000))?;
//! assert_eq!(solution.verdict(), Some(Verdict::Win));
//! assert_eq!(solution.proof().unwrap().move_at(first_position), solution.best_move());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The [`proof`](crate::proof) module says which draw rules a result assumes.

// `solve` starts a call, and `schedule` shares its nodes between the two methods: `dfpn` for proofs
// in which every line ends, and `closed_set` with `defence` for those in which play goes on for ever.
// Both record what they prove in `table`, from which `certify` reads the certificate.
// `shorten` looks for a faster strategy when a win is too slow for the 40-move rule.

mod certify;
mod checkpoint;
mod closed_set;
mod defence;
mod dfpn;
mod proof_number;
mod schedule;
mod shorten;
mod solution;
mod solve;
mod table;
mod tuning;
mod worker;

pub use solution::{Solution, SolveError};
pub use solve::Solver;

//! Finding the best move.
//!
//! An [`Engine`] takes a [`Request`] and returns a [`Report`].
//!
//! ```
//! use crownhead::search::{Engine, Request, Score};
//!
//! let position = "B:W18,27:B9,10,15".parse()?;
//! let report = Engine::new().search(&Request::new(position).depth(10))?;
//! assert_eq!(report.best_move().to_string(), "15x22");
//! assert!(report.score() > Score::Estimate(100));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod deepening;
#[cfg(feature = "endgames")]
mod endings;
mod engine;
mod error;
mod evaluation;
mod glances;
#[cfg(feature = "parallel")]
mod helpers;
mod limits;
mod node;
mod ordering;
mod path;
#[cfg(feature = "endgames")]
mod pursuit;
mod quiescence;
mod report;
mod request;
mod root;
mod score;
#[cfg(feature = "serde")]
mod serialize;
mod table;
mod team;
mod timer;
mod tuning;
mod units;
mod worker;

pub use engine::Engine;
pub use error::SearchError;
pub use limits::{Limits, MAX_DEPTH};
pub use report::{Line, Report};
pub use request::Request;
pub use score::Score;
#[cfg(feature = "solver")]
pub(crate) use {team::Team, timer::Timer};

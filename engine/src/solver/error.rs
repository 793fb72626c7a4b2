//! Why the solver gives no answer.

use crate::endgames::DatabaseError;
use crate::{HashSizeError, Position, ThreadError, proof::ProofError, search::SearchError};
use std::io;

/// Why a solver cannot be set up, or cannot start or finish. Running out of time or of room is no
/// error: it gives a [`Solution`](super::Solution) without a verdict.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// A size or a number of threads is out of range, a time limit has no clock, or a database is
    /// unreadable or damaged.
    #[error(transparent)]
    Search(#[from] SearchError),
    /// The request has a limit of depth or a choice of root moves.
    #[error("a proof can have neither a limit of depth nor a choice of root moves")]
    Unsupported,
    /// The system could not read a checkpoint.
    #[error("cannot read the checkpoint")]
    Io(#[source] io::Error),
    /// A checkpoint cannot be used, for this reason.
    #[error("the checkpoint {0}")]
    Checkpoint(String),
    /// A checkpoint is of this position, and not of the one that it was restored for.
    #[error("the checkpoint is of another position, {0}")]
    OtherPosition(Position),
    /// The checker refused what the solver found. Either the work was begun with databases that are
    /// now lacking, or the databases or the solver are at fault.
    #[error("the proof that was found does not hold")]
    Refused(#[source] ProofError),
}

impl From<DatabaseError> for SolveError {
    fn from(error: DatabaseError) -> Self {
        Self::Search(error.into())
    }
}

impl From<HashSizeError> for SolveError {
    fn from(error: HashSizeError) -> Self {
        Self::Search(error.into())
    }
}

impl From<ThreadError> for SolveError {
    fn from(error: ThreadError) -> Self {
        Self::Search(error.into())
    }
}

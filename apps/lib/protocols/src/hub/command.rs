//! The commands that a client sends to an engine.

/// The first word of a client's line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// Asks for the engine's name and parameters.
    Hub,
    /// Sets a parameter.
    SetParam,
    /// Has the engine load its data.
    Init,
    /// Says that earlier searches no longer matter.
    NewGame,
    /// Sets the position.
    Pos,
    /// Sets the limits.
    Level,
    /// Starts a search.
    Go,
    /// Says that the opponent made the expected move.
    PonderHit,
    /// Ends the search.
    Stop,
    /// Asks for a `pong`.
    Ping,
    /// Ends the engine.
    Quit,
}

impl Command {
    /// The command that a word names, if this version of Hub has it.
    pub fn named(word: &str) -> Option<Self> {
        Some(match word {
            "hub" => Self::Hub,
            "set-param" => Self::SetParam,
            "init" => Self::Init,
            "new-game" => Self::NewGame,
            "pos" => Self::Pos,
            "level" => Self::Level,
            "go" => Self::Go,
            "ponder-hit" => Self::PonderHit,
            "stop" => Self::Stop,
            "ping" => Self::Ping,
            "quit" => Self::Quit,
            _ => return None,
        })
    }
}

//! The subcommands, one module each.

mod annotate;
mod book;
mod contest;
mod db;
mod hub;
mod moves;
mod pdn;
mod perft;
mod play;
mod playout;
mod proof;
mod search;
mod show;
mod solve;
mod tables;

use crate::output::Output;

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    /// List the legal moves of a position
    Moves(moves::Arguments),
    /// Show the generated steps and jumps of a square, or the generated source
    Tables(tables::Arguments),
    /// Count the positions that lie a number of plies deep, at once or as independent jobs
    Perft(perft::Arguments),
    /// Play uniformly random games
    Playout(playout::Arguments),
    /// Find the best move
    Search(search::Arguments),
    /// Draw a position, in the terminal or as SVG
    Show(show::Arguments),
    /// Play a game against the engine
    Play(play::Arguments),
    /// Check or tidy PDN files
    #[command(subcommand)]
    Pdn(pdn::Command),
    /// Add scores, marks on the mistakes and better lines to the games of a PDN file
    Annotate(annotate::Arguments),
    /// Build, check and probe endgame databases
    #[command(subcommand)]
    Db(db::Command),
    /// Prove that a position is a win, a draw or a loss
    Solve(solve::Arguments),
    /// Check the certificate of a solved position
    #[command(subcommand)]
    Proof(proof::Command),
    /// Build and probe opening books
    #[command(subcommand)]
    Book(book::Command),
    /// Play a match between two engines
    Match(Box<contest::Arguments>),
    /// Be an engine for a program that speaks the Hub protocol
    Hub(hub::Arguments),
    #[command(name = contest::Host::NAME, hide = true)]
    Host(contest::Host),
}

impl Command {
    pub(crate) fn run(self, output: &mut Output) -> anyhow::Result<()> {
        match self {
            Self::Moves(arguments) => arguments.run(output),
            Self::Tables(arguments) => arguments.run(output),
            Self::Perft(arguments) => arguments.run(output),
            Self::Playout(arguments) => arguments.run(output),
            Self::Search(arguments) => arguments.run(output),
            Self::Show(arguments) => arguments.run(output),
            Self::Play(arguments) => arguments.run(output),
            Self::Pdn(command) => command.run(output),
            Self::Annotate(arguments) => arguments.run(output),
            Self::Db(command) => command.run(output),
            Self::Solve(arguments) => arguments.run(output),
            Self::Proof(command) => command.run(output),
            Self::Book(command) => command.run(output),
            Self::Match(arguments) => arguments.run(output),
            Self::Hub(arguments) => arguments.run(output),
            Self::Host(host) => host.run(),
        }
    }
}

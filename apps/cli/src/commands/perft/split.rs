//! `crownhead perft split`

use crate::{
    jobs::Split,
    options::{Fen, VariantChoice, wrong_usage},
    output::Output,
};

#[derive(Debug, clap::Args)]
pub(super) struct Arguments {
    /// Plies to count to, 0 to 128
    #[arg(value_parser = super::plies())]
    depth: u32,
    /// Make a job of each distinct position this many plies deep, up to a million jobs
    #[arg(long, value_name = "K", value_parser = super::plies())]
    ply: u32,
    #[command(flatten)]
    fen: Fen,
    #[command(flatten)]
    variant: VariantChoice,
    /// Count routes with the same start, end and captured pieces once (American only)
    #[arg(long)]
    merge_routes: bool,
}

impl Arguments {
    pub(super) fn run(self, output: &mut Output) -> anyhow::Result<()> {
        let Self { depth, ply, merge_routes, .. } = self;
        if ply > depth {
            return Err(wrong_usage(format!("--ply {ply} lies beyond the depth, {depth}")));
        }
        let split = Split {
            root: self.fen.position_in(self.variant.or_american())?,
            depth,
            ply,
            merge_routes,
        };
        Ok(super::write_jobs(output, split.jobs()?)?)
    }
}

//! What the benchmarks share: the baseline, and the engine used as another crate would use it.

pub mod baseline;
pub mod making;
pub mod plain;
pub mod positions;
pub mod stepping;

use crownhead::Backend;

/// The published number of leaves at a depth from the start.
pub fn published_leaves(depth: u32) -> u64 {
    // Read and not included, since a package must compile without its neighbours' files.
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../engine/tests/data/perft-start.tsv");
    let table = std::fs::read_to_string(path).expect("the benchmarks run in a checkout");
    let leaves =
        table.lines().nth(depth as usize).and_then(|row| row.split('\t').nth(1)?.parse().ok());
    leaves.expect("the table has this depth")
}

/// The back ends of this CPU. It says which it lacks.
pub fn backends() -> Vec<Backend> {
    let (present, lacking): (_, Vec<_>) =
        Backend::all().partition(|backend| backend.is_available());
    for backend in lacking {
        eprintln!("This CPU lacks the {backend} back end, so that one is not measured.");
    }
    present
}

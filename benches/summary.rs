//! The table of ratios to the baseline. Cargo runs benchmarks by name, so this one comes last.

fn main() {
    crownhead_benches::making::print_ratios();
}

//! What a pair of slices takes to build. The rates are measured ones, from `docs/endgames.md`.

use super::material::Material;
use std::time::Duration;

impl Material {
    /// The CPU time for this slice and its twin.
    pub(super) fn cpu_time(self, distances: bool) -> Duration {
        let nanoseconds = match self.pieces() - self.larger_side() {
            _ if distances => 125,
            // A lone piece fills only a sixteenth of a line.
            1 => 65,
            _ => 14,
        };
        Duration::from_nanos(nanoseconds * self.pair_positions())
    }

    /// The size of their files, at a generous mean rate for slices with these sides.
    pub(super) fn disk_bytes(self, distances: bool) -> u64 {
        let positions_a_byte = match 2 * self.larger_side() - self.pieces() {
            _ if distances => 3,
            0 => 30,
            1 => 60,
            _ => 150,
        };
        // No file takes less than a block of the disk.
        self.pair_positions() / positions_a_byte + (16 << 10)
    }
}

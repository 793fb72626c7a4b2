//! Labelled positions, and the shard files that hold them.

use crate::folder::{self, Format};
use anyhow::Result;
use crownhead::{Color, Position};
use std::path::Path;

const SHARD: Format = Format { magic: b"CRWNSHRD", version: 1 };

/// A position turned so that Black is to move, with what the network should say of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sample {
    /// The mover's pieces, the opponent's and the kings. Bit n-1 is square n.
    bitboards: [u32; 3],
    /// The expected result for the mover, from -1 to 1.
    pub(crate) target: f32,
}

impl Sample {
    pub(crate) fn new(position: Position, target: f32) -> Self {
        let position = if position.turn() == Color::Black { position } else { position.flipped() };
        Self { bitboards: position.board().to_bits().into(), target }
    }

    pub(crate) fn phase(self) -> usize {
        crate::network::phase((self.bitboards[0] | self.bitboards[1]).count_ones())
    }

    /// The pieces as the mover sees them and as the opponent does: one bit for each, in the order
    /// own men, opposing men, own kings, opposing kings, and within those by square.
    #[inline(always)]
    pub(crate) fn views(self) -> [u128; 2] {
        let view = |[own, other, kings]: [u32; 3]| {
            let kinds = [own & !kings, other & !kings, own & kings, other & kings];
            kinds.into_iter().rev().fold(0, |view, squares| view << 32 | u128::from(squares))
        };
        let [own, other, kings] = self.bitboards;
        [view(self.bitboards), view([other, own, kings].map(u32::reverse_bits))]
    }
}

pub(crate) fn write_shard(path: &Path, samples: &[Sample]) -> Result<()> {
    let words = samples
        .iter()
        .flat_map(|&Sample { bitboards: [a, b, c], target }| [a, b, c, target.to_bits()]);
    folder::write(path, &SHARD.seal(&words.flat_map(u32::to_le_bytes).collect::<Vec<_>>()))
}

pub(crate) fn read_shard(path: &Path) -> Result<Vec<Sample>> {
    let (_, bytes) = SHARD.read(path)?;
    let sample = |words: &[[u8; 4]; 4]| {
        let [a, b, c, target] = words.map(u32::from_le_bytes);
        Sample { bitboards: [a, b, c], target: f32::from_bits(target) }
    };
    Ok(bytes.as_chunks().0.as_chunks().0.iter().map(sample).collect())
}

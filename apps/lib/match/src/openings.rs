//! Where the games of a match begin.

use anyhow::{Context, Result, bail, ensure};
use crownhead::{Ballot, DrawPolicy, Game, pdn::Reader};
use std::collections::HashSet;
use std::{fs::File, io::Read, path::Path};

/// The largest file that is read: some three million positions.
const MAX_BYTES: u64 = 256 << 20;

/// One or more unfinished games, no two of which have reached the same position.
#[derive(Clone, Debug)]
pub struct Openings(Vec<Game>);

impl Openings {
    /// The 156 three-move ballots that tournaments play.
    pub fn ballots() -> Self {
        Self(Ballot::played().map(Ballot::game).collect())
    }

    /// These games. A position that comes again is left out, as it would only repeat a pair.
    pub fn new(games: impl IntoIterator<Item = Game>) -> Result<Self> {
        let (mut openings, mut seen) = (Vec::new(), HashSet::new());
        for (game, number) in games.into_iter().zip(1..) {
            let game = game.with_draw_policy(DrawPolicy::Automatic);
            if let Some(outcome) = game.outcome() {
                bail!("opening {number}, {}, is over ({outcome})", game.position());
            }
            openings.extend(seen.insert(game.position()).then_some(game));
        }
        ensure!(!openings.is_empty(), "there is no opening");
        Ok(Self(openings))
    }

    /// Reads the games of a `.pdn` file, or a FEN from each line of any other. There, `#` begins a
    /// comment.
    pub fn read(path: &Path) -> Result<Self> {
        let read = || {
            let mut bytes = Vec::new();
            File::open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
            ensure!(bytes.len() as u64 <= MAX_BYTES, "it is larger than {} MiB", MAX_BYTES >> 20);
            let is_pdn = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("pdn"));
            Self::new(if is_pdn { pdn_games(&bytes) } else { positions(&decode(&bytes)) }?)
        };
        read().with_context(|| format!("cannot read the openings in {}", path.display()))
    }

    /// The openings in an order that depends only on their positions and the seed, in any release.
    /// Lists tend to be sorted, and a match that ends early should still see a fair sample.
    #[must_use]
    pub fn shuffled(mut self, seed: u64) -> Self {
        // Keys are random already, and multiplying by an odd number permutes them.
        let factor = seed.wrapping_mul(0x9e37_79b9_7f4a_7c16) | 1;
        self.0.sort_by_cached_key(|game| game.position().key().wrapping_mul(factor));
        self
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// The opening of the game with this number, from 1.
    pub(crate) fn for_game(&self, number: u64) -> &Game {
        &self.0[((number - 1) / 2 % self.0.len() as u64) as usize]
    }
}

fn pdn_games(bytes: &[u8]) -> Result<Vec<Game>> {
    Reader::new(bytes).map(|record| Ok(record?.main_line().to_game())).collect()
}

/// UTF-8, or what a byte order mark says. Files that were joined have marks inside them too.
fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.replace('\u{feff}', "")
}

fn positions(text: &str) -> Result<Vec<Game>> {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    let fens = lines.map(|line| line.split('#').next().unwrap_or_default().trim()).zip(1..);
    let read = |(fen, number): (&str, usize)| {
        fen.parse().map(Game::new).with_context(|| format!("line {number}"))
    };
    fens.filter(|(fen, _)| !fen.is_empty()).map(read).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_reads_alike_however_it_was_saved() {
        let clean = positions("B:W21:B1\nW:W22:B2").unwrap();
        let untidy = "\u{feff}# é\r\n\r\n B:W21:B1. # one\rW:W22:B2\r\n";
        let wide: Vec<u8> = untidy.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [untidy.as_bytes(), &wide] {
            assert_eq!(positions(&decode(bytes)).unwrap(), clean);
        }
        assert_eq!(positions("B:W21:B1\r\n\r\nB:W33:B1").unwrap_err().to_string(), "line 3");
    }

    #[test]
    fn a_seed_gives_one_order() {
        let first = |seed| Ballot::of(Openings::ballots().shuffled(seed).for_game(2)).unwrap();
        assert_eq!([0, 1, 2].map(|seed| first(seed).number()), [74, 169, 129]);
    }
}

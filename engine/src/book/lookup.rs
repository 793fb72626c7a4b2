//! What a book says of a position.

use super::graph::{Graph, Known};
use super::{error::BookError, file};
use crate::game::draws::only_reversible_between;
use crate::search::{Line, Report, Request, Score};
use crate::{Move, Position};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IteratorRandom};
use std::{cmp::Reverse, fmt, fs::File, path::Path, time::Duration};

/// Moves that are this near the best count as its equals, where a man is 100.
const VARIETY: i32 = 2;

/// Analysed positions, with scores for their better moves. The default is empty, for a
/// [`Growth`](super::Growth) to fill.
#[derive(Clone, Default)]
pub struct Book(pub(super) Graph);

impl Book {
    /// The book in a file.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is damaged, or is no book that this release knows.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, BookError> {
        file::read(File::open(path)?).map(Self)
    }

    /// The book whose file holds these bytes.
    ///
    /// # Errors
    ///
    /// If they are damaged, or are no book that this release knows.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BookError> {
        file::read(bytes).map(Self)
    }

    /// The contents of a file that holds it.
    pub fn to_bytes(&self) -> Vec<u8> {
        file::write(&self.0)
    }

    /// The positions in which it knows a move.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = Position> + Clone {
        self.0.entries.iter().map(|entry| entry.position)
    }

    /// The moves that it knows in a position, best first, with their worth to the side that makes
    /// them. There are none out of book. A move that is missing was found worse than one that is there.
    pub fn moves(&self, position: Position) -> Vec<(Move, Score)> {
        self.ranked(position).into_iter().map(|known| (known.mv, known.score)).collect()
    }

    /// The best play from a position, until it leaves the book or comes round in a circle.
    pub fn best_line(&self, mut position: Position) -> Vec<Move> {
        let (mut line, mut seen) = (Vec::new(), Vec::new());
        while let Some(best) = self.ranked(position).first().filter(|_| !seen.contains(&position)) {
            line.push(best.mv);
            seen.push(position);
            position = position.after(best.mv);
        }
        line
    }

    /// A move to play in place of a search, drawn by `seed` from those that are as good as the best.
    /// Its report has a depth of 0.
    ///
    /// There is none for an analysis, for several lines or for chosen root moves; nor after a king's
    /// step, when the draw rules may matter; nor at the book's edge, where it knows no more than one
    /// search has told it.
    ///
    /// ```
    /// use crownhead::{Game, book::Book, search::{Engine, Request}};
    ///
    /// let (book, request) = (Book::default(), Request::from(&Game::default()).depth(6));
    /// let report = book.choose(&request, 7).map_or_else(|| Engine::new().search(&request), Ok)?;
    /// assert_eq!(report.depth(), 6, "this book is empty");
    /// # Ok::<(), crownhead::search::SearchError>(())
    /// ```
    pub fn choose(&self, request: &Request, seed: u64) -> Option<Report> {
        let position = request.position;
        let has_past = |&earlier: &Position| only_reversible_between(earlier, position);
        if !request.wants_only_a_move() || request.history.last().is_some_and(has_past) {
            return None;
        }
        let ranked = self.ranked(position);
        let best = ranked.first()?.score;
        // A slower win could be put off for ever.
        let least = best.value() - if best.is_proven() { 0 } else { VARIETY };
        let equals = ranked.iter().filter(|one| one.to.is_some() && one.score.value() >= least);
        let chosen = equals.choose(&mut Xoshiro256PlusPlus::seed_from_u64(seed))?;
        let moves = [vec![chosen.mv], self.best_line(position.after(chosen.mv))].concat();
        let lines = vec![Line::new(moves, chosen.score)];
        Some(Report { lines, depth: 0, nodes: 0, elapsed: Duration::ZERO })
    }

    /// Of equal moves, those that stay in the book come first.
    fn ranked(&self, position: Position) -> Vec<Known> {
        let place = self.0.place(position);
        let mut moves: Vec<_> = place.into_iter().flat_map(|place| self.0.known(place)).collect();
        moves.sort_by_key(|known| (Reverse(known.score), known.to.is_none(), known.mv));
        moves
    }
}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Book").field("positions", &self.positions().len()).finish_non_exhaustive()
    }
}

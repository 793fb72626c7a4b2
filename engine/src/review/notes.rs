//! Writing a review into a game, among the notes that it already has.

use super::{Judgement, Mark, Review};
use crate::pdn::{Item, Line, Record};
use crate::search::Score;

/// The most plies of a better line that are shown.
const BETTER_LINE_PLIES: usize = 10;

/// Scores are embedded commands, so that a second annotation can tell them from people's comments.
const SCORE_COMMAND: &str = "[%eval ";

impl Review {
    /// Adds to each judged move of the record's main line its score and, for a mistake, the mark and
    /// the better line. The record's own notes stay, and so does a move that is not the review's.
    ///
    /// ```
    /// use crownhead::{pdn::Record, review::Reviewer, search::{Engine, Limits}};
    ///
    /// let mut record: Record = r#"[FEN "B:W19:B10"] 1. 10-15 19x10 0-1"#.parse()?;
    /// let reviewer = Reviewer::from(record.main_line()).limits(Limits::default().with_depth(6));
    /// reviewer.run(&mut Engine::new())?.annotate(&mut record);
    /// assert!(record.to_string().contains("1. 10-15?? {[%eval loss in 2]} (1. 10-14 "));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn annotate(&self, record: &mut Record) {
        let old = record.main_line();
        let mut line = Line::new(old.start());
        let unjudged = std::iter::repeat_n(None, self.plies - self.judgements.len());
        let mut judgements = unjudged.chain(self.judgements().map(Some));
        // Each group is a move or a set-up, with the notes that follow it.
        for group in old.items().chunk_by(|_, next| !matches!(next, Item::Move(_) | Item::Setup(_)))
        {
            let judgement = matches!(group[0], Item::Move(_)).then(|| judgements.next().flatten());
            let fits =
                |own: &&Judgement| own.position == line.end() && group[0] == Item::Move(own.played);
            let items = judgement.flatten().filter(fits).map(|own| annotated(group, own));
            items
                .unwrap_or_else(|| group.into())
                .into_iter()
                .for_each(|item| line.push_valid(item));
        }
        record.set_main_line(line);
        if record.tag("Annotator").is_none() {
            let name = concat!("Crownhead ", env!("CARGO_PKG_VERSION"));
            record.set_tag("Annotator", name).expect("PDN allows this tag");
        }
    }
}

fn annotated(group: &[Item], judgement: &Judgement) -> Vec<Item> {
    let is_sign = |item: &&Item| matches!(item, Item::Move(_) | Item::Mark(_) | Item::Glyph(_));
    let (signs, notes) = group.split_at(group.iter().take_while(is_sign).count());
    let mut items = signs.to_vec();
    if let Some(mark) = judgement.mark() {
        let (mark, glyph) = (Item::Mark(mark.to_string()), glyph(mark));
        if !items.contains(&mark) && !items.contains(&glyph) {
            // A move has room for one mark, and the author's stays.
            items.push(if items.len() == 1 { mark } else { glyph });
        }
    }
    items.push(score_comment(judgement.score));
    items.extend(notes.iter().filter(|note| !is_score_comment(note)).cloned());

    let best = Some((judgement.position, judgement.best_line[0]));
    let shows_best =
        |note: &Item| matches!(note, Item::Variation(line) if line.moves().next() == best);
    if judgement.mark().is_some() && !notes.iter().any(shows_best) {
        let mut better = Line::new(judgement.position);
        let moves = judgement.best_line.iter().take(BETTER_LINE_PLIES).map(|&mv| Item::Move(mv));
        moves.chain([score_comment(judgement.best_score)]).for_each(|item| better.push_valid(item));
        items.push(Item::Variation(better.into()));
    }
    items
}

fn glyph(mark: Mark) -> Item {
    Item::Glyph(match mark {
        Mark::Dubious => 6,
        Mark::Mistake => 2,
        Mark::Blunder => 4,
    })
}

fn score_comment(score: Score) -> Item {
    Item::Comment(format!("{SCORE_COMMAND}{score}]"))
}

fn is_score_comment(item: &Item) -> bool {
    let Item::Comment(text) = item else { return false };
    text.starts_with(SCORE_COMMAND) && text.find(']') == Some(text.len() - 1)
}

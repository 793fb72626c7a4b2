//! Writing verdicts into a game, among the notes that it already has.

use super::verdict::Verdict;
use anyhow::Result;
use crownhead::pdn::{Item, Line, Record};
use crownhead::search::Score;

/// The most plies of a better line that are shown.
const BETTER_LINE_PLIES: usize = 10;

/// Scores are embedded commands, so that a second annotation can tell them from people's comments.
const SCORE_COMMAND: &str = "[%eval ";

/// There is a verdict for each move of the main line.
pub(super) fn add(record: &mut Record, verdicts: &[Verdict]) -> Result<()> {
    let (old, mut verdicts) = (record.main_line(), verdicts.iter());
    let mut line = Line::new(old.start());
    // Each group is a move or a set-up, with the notes that follow it.
    for group in old.items().chunk_by(|_, next| !matches!(next, Item::Move(_) | Item::Setup(_))) {
        let verdict = matches!(group[0], Item::Move(_)).then(|| verdicts.next()).flatten();
        let items =
            verdict.map_or_else(|| Ok(group.into()), |verdict| annotated(group, verdict))?;
        items.into_iter().try_for_each(|item| line.push(item))?;
    }
    record.set_main_line(line);
    if record.tag("Annotator").is_none() {
        record.set_tag("Annotator", concat!("Crownhead ", env!("CARGO_PKG_VERSION")))?;
    }
    Ok(())
}

fn annotated(group: &[Item], verdict: &Verdict) -> Result<Vec<Item>> {
    let is_sign = |item: &&Item| matches!(item, Item::Move(_) | Item::Mark(_) | Item::Glyph(_));
    let (signs, notes) = group.split_at(group.iter().take_while(is_sign).count());
    let mut items = signs.to_vec();
    if let Some(mistake) = verdict.mistake() {
        let (mark, glyph) = (Item::Mark(mistake.mark.into()), Item::Glyph(mistake.glyph));
        if !items.contains(&mark) && !items.contains(&glyph) {
            // A move has room for one mark, and the author's stays.
            items.push(if items.len() == 1 { mark } else { glyph });
        }
    }
    items.push(score_comment(verdict.score));
    items.extend(notes.iter().filter(|note| !is_score_comment(note)).cloned());

    let shows_best = |note: &Item| match note {
        Item::Variation(line) => {
            line.moves().next() == Some((verdict.position, verdict.best_line[0]))
        }
        _ => false,
    };
    if verdict.mistake().is_some() && !notes.iter().any(shows_best) {
        let mut better = Line::new(verdict.position);
        let moves = verdict.best_line.iter().take(BETTER_LINE_PLIES).map(|&mv| Item::Move(mv));
        moves.chain([score_comment(verdict.best_score)]).try_for_each(|item| better.push(item))?;
        items.push(Item::Variation(better.into()));
    }
    Ok(items)
}

fn score_comment(score: Score) -> Item {
    Item::Comment(format!("{SCORE_COMMAND}{score}]"))
}

fn is_score_comment(item: &Item) -> bool {
    let Item::Comment(text) = item else { return false };
    text.starts_with(SCORE_COMMAND) && text.find(']') == Some(text.len() - 1)
}

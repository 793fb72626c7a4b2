//! The form of a review's notes, by which a later review tells them from people's.
//!
//! Each is a comment in square brackets that opens with its name. Portable PDN joins a move's
//! notes into one comment, and makes the brackets round.

use super::judgement::Mark;
use crate::pdn::Item;
use std::fmt::Display;

pub(super) const SCORE: &str = "%eval ";
/// It says that the move's last mark is the review's.
pub(super) const MARK: &str = "%mark ";
pub(super) const SUMMARY: &str = "Crownhead: ";

const MARKS: [Mark; 3] = [Mark::Dubious, Mark::Mistake, Mark::Blunder];

pub(super) fn comment(name: &str, words: impl Display) -> Item {
    Item::Comment(format!("[{name}{words}]"))
}

/// A mark as it is written, and as a numeric glyph.
pub(super) fn signs(mark: Mark) -> [Item; 2] {
    [Item::Mark(mark.to_string()), Item::Glyph(glyph(mark))]
}

fn glyph(mark: Mark) -> u32 {
    match mark {
        Mark::Dubious => 6,
        Mark::Mistake => 2,
        Mark::Blunder => 4,
    }
}

/// Whether a review's notes have been joined to these. If not, words that look like them are people's.
pub(super) fn are_joined(items: &[Item]) -> bool {
    items.iter().any(|item| matches!(item, Item::Comment(text) if text.contains(&joined(SUMMARY))))
}

/// What is left of an item without an earlier summary.
pub(super) fn without_summary(item: &Item) -> Option<Item> {
    match item {
        _ if is(item, SUMMARY) => None,
        Item::Comment(text) if text.contains(&joined(SUMMARY)) => {
            let mut text = text.clone();
            cut(&mut text, SUMMARY);
            tidied(&text)
        }
        _ => Some(item.clone()),
    }
}

/// A move and its notes, without an earlier review's score, mark and better line.
pub(super) fn without_them(group: &[Item], are_joined: bool) -> Vec<Item> {
    let own_signs = MARKS.into_iter().find(|mark| group.contains(&comment(MARK, mark))).map(signs);
    let own_sign = own_signs.and_then(|signs| group.iter().rposition(|item| signs.contains(item)));
    let kept = |(place, item): (usize, &Item)| match item {
        _ if is(item, SCORE) || is(item, MARK) || own_sign == Some(place) => None,
        // Once a person has added to a line, it is theirs.
        Item::Variation(line) => match line.items() {
            [moves @ .., last]
                if is(last, SCORE) && moves.iter().all(|item| matches!(item, Item::Move(_))) =>
            {
                None
            }
            _ => Some(item.clone()),
        },
        Item::Comment(text) if are_joined && text.contains(&joined(SCORE)) => without_joined(text),
        _ => Some(item.clone()),
    };
    group.iter().enumerate().filter_map(kept).collect()
}

fn is(item: &Item, name: &str) -> bool {
    let Item::Comment(text) = item else { return false };
    text.strip_prefix('[')
        .is_some_and(|rest| rest.starts_with(name) && rest.find(']') == Some(rest.len() - 1))
}

/// What people wrote in a comment such as `?? (eval -1.20) Hasty (1. 9-13 ((eval 0))) (mark ??)`.
fn without_joined(comment: &str) -> Option<Item> {
    let mut text = comment.to_owned();
    if let Some(mark) =
        MARKS.into_iter().find(|mark| text.contains(&format!("{}{mark})", joined(MARK))))
    {
        cut(&mut text, MARK);
        let (before, after) = text.split_at(text.find(&joined(SCORE)).unwrap_or(0));
        let (before, glyph) = (before.trim_end(), format!("${}", glyph(mark)));
        let sign = before.strip_suffix(&glyph).or(before.strip_suffix(&mark.to_string()));
        text = format!("{} {after}", sign.unwrap_or(before));
    }
    while let Some(mut place) = cut(&mut text, SCORE) {
        // Inside a line, the comment's braces have become brackets too.
        if text[..place].ends_with('(') && text[place..].starts_with(')') {
            place -= 1;
            text.replace_range(place..place + 2, "");
        }
        let line =
            text[..place].trim_end_matches(|c: char| c.is_ascii_digit() || ". -x".contains(c));
        if line.ends_with('(') && text[place..].starts_with(')') {
            text.replace_range(line.len() - 1..=place, "");
        }
    }
    tidied(&text)
}

/// How a note opens once it has been joined to others.
fn joined(name: &str) -> String {
    format!("({}", name.trim_start_matches('%'))
}

/// Removes a joined note, and says where it was.
fn cut(text: &mut String, name: &str) -> Option<usize> {
    let start = text.find(&joined(name))?;
    text.replace_range(start..=start + text[start..].find(')')?, "");
    Some(start)
}

fn tidied(text: &str) -> Option<Item> {
    let words: Vec<_> = text.split_whitespace().collect();
    (!words.is_empty()).then(|| Item::Comment(words.join(" ")))
}

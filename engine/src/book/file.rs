//! A book as bytes. docs/book.md describes the format.

use super::error::BookError::{self, Damaged};
use super::graph::{Entry, Exit, Graph};
use crate::{Color, Move, Position, search::Score};
use std::io::Read;

const MAGIC: [u8; 8] = *b"CROWNEBK";
const VERSION: u32 = 1;
const HEADER: usize = 20;
const ENTRY: usize = 19;

const WHITE_MOVES: u8 = 1;
const HAS_EXIT: u8 = 2;
const PROVEN_DRAW: u8 = 4;

pub(super) fn write(graph: &Graph) -> Vec<u8> {
    let mut body = Vec::with_capacity(ENTRY * graph.entries.len());
    for &Entry { position, exit } in &graph.entries {
        let (black, white, kings) = position.board().to_bits();
        let (mv, score) = exit.map_or((0, 0), |exit| (exit.mv.to_bits(), exit.score.value()));
        body.extend([black, white, kings, mv].map(u32::to_le_bytes).as_flattened());
        body.extend((score as i16).to_le_bytes());
        let flag = |flag: u8, is_set: bool| flag * u8::from(is_set);
        body.push(
            flag(WHITE_MOVES, position.turn() == Color::White)
                | flag(HAS_EXIT, exit.is_some())
                | flag(PROVEN_DRAW, exit.is_some_and(|exit| exit.is_proven_draw)),
        );
    }
    let numbers = [VERSION, graph.entries.len() as u32, crc32fast::hash(&body)];
    [&MAGIC, numbers.map(u32::to_le_bytes).as_flattened(), &body].concat()
}

/// It reads no further than the header says, so a large file of another kind is refused at once.
pub(super) fn read(mut input: impl Read) -> Result<Graph, BookError> {
    let mut take = |length: u64| {
        let mut bytes = Vec::new();
        input.by_ref().take(length).read_to_end(&mut bytes).map(|_| bytes)
    };
    let header = take(HEADER as u64)?;
    let numbers = header.strip_prefix(&MAGIC).ok_or(BookError::Foreign)?;
    let [version, count, checksum] = words(numbers).ok_or(Damaged("it is cut short"))?;
    match version {
        VERSION => {}
        0 => return Err(Damaged("it has no version")),
        _ => return Err(BookError::Newer(version)),
    }
    let length = u64::from(count) * ENTRY as u64;
    let body = take(length + 1)?;
    if body.len() as u64 != length {
        return Err(Damaged("it is cut short, or has something after its end"));
    }
    if crc32fast::hash(&body) != checksum {
        return Err(Damaged("it fails its checksum"));
    }
    let entries: Option<Vec<_>> = body.as_chunks().0.iter().map(read_entry).collect();
    let mut graph = Graph::default();
    graph.update(entries.ok_or(Damaged("it holds an impossible position, move or score"))?);
    if graph.entries.len() != count as usize || !graph.entries.iter().all(|e| fits(e, &graph)) {
        return Err(Damaged("its positions do not fit together"));
    }
    Ok(graph)
}

fn read_entry(bytes: &[u8; ENTRY]) -> Option<Entry> {
    let [black, white, kings, mv] = words(bytes)?;
    let (value, flags) = (i16::from_le_bytes([bytes[16], bytes[17]]).into(), bytes[18]);
    let turn = if flags & WHITE_MOVES == 0 { Color::Black } else { Color::White };
    let position = Position::from_bits(black, white, kings, turn).ok()?;
    if flags & HAS_EXIT == 0 {
        return Some(Entry { position, exit: None });
    }
    let mv = Move::from_bits(mv).filter(|&mv| position.try_after(mv).is_ok())?;
    let score = Some(Score::from_value(value, |value| value)).filter(|s| s.value() == value)?;
    let exit = Exit { mv, score, is_proven_draw: flags & PROVEN_DRAW != 0 };
    Some(Entry { position, exit: Some(exit) })
}

/// Whether the exit does leave the book, or else there are moves and none does.
fn fits(&Entry { position, exit }: &Entry, graph: &Graph) -> bool {
    let (moves, stays) = (position.legal_moves(), |mv| graph.place(position.after(mv)).is_some());
    exit.map_or_else(|| !moves.is_empty() && moves.iter().all(stays), |exit| !stays(exit.mv))
}

fn words<const N: usize>(bytes: &[u8]) -> Option<[u32; N]> {
    Some(bytes.as_chunks().0.first_chunk()?.map(u32::from_le_bytes))
}

//! An attempt as bytes. `docs/solver.md` gives the format.

use super::closure::{Closure, Id, State};
use super::table::{Entry, Key};
use super::{attempt::Attempt, cost::Cost, error::SolveError, goal::Goal};
use crate::{Color, Position};
use std::io::{self, ErrorKind, Read, Write};

const MAGIC: [u8; 8] = *b"CRWNSOLV";
const FORMAT: u32 = 1;
const END_OF_ENTRIES: u8 = u8::MAX;
const STATES: [State; 3] = [State::Waiting, State::Answered, State::Fallen];

/// A stream, with the checksum of all that has passed.
struct Summed<S> {
    stream: S,
    sum: crc32fast::Hasher,
}

pub(super) fn write(
    attempt: &Attempt,
    database_pieces: usize,
    stream: impl Write,
) -> io::Result<()> {
    let mut file = Summed { stream, sum: crc32fast::Hasher::new() };
    file.put(&MAGIC)?;
    file.put(&FORMAT.to_le_bytes())?;
    file.put_position(attempt.root)?;
    file.put(&[database_pieces as u8])?;
    for Entry { position, goal, cost, work } in attempt.table.entries() {
        file.put(&[number_in(Goal::ALL, goal), work as u8])?;
        file.put(&cost.to_code().to_le_bytes())?;
        file.put_position(position)?;
    }
    file.put(&[END_OF_ENTRIES])?;
    attempt.closures.iter().try_for_each(|closure| file.put_closure(closure))?;
    file.put(&file.sum.clone().finalize().to_le_bytes())?;
    file.stream.flush()
}

fn number_in<T: PartialEq, const N: usize>(all: [T; N], item: T) -> u8 {
    all.iter().take_while(|&other| *other != item).count() as u8
}

impl<W: Write> Summed<W> {
    fn put(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.sum.update(bytes);
        self.stream.write_all(bytes)
    }

    fn put_position(&mut self, position: Position) -> io::Result<()> {
        let (black, white, kings) = position.board().to_bits();
        self.put([black, white, kings].map(u32::to_le_bytes).as_flattened())?;
        self.put(&[u8::from(position.turn() == Color::White)])
    }

    fn put_closure(&mut self, closure: &Closure) -> io::Result<()> {
        self.put(&(closure.floor as i16).to_le_bytes())?;
        self.put(&(closure.members.len() as Id).to_le_bytes())?;
        for member in &closure.members {
            self.put_position(member.position)?;
            self.put(&member.value.to_le_bytes())?;
            self.put(&[number_in(STATES, member.state)])?;
        }
        for answers in closure.members.iter().map(|member| closure.answers_of(member)) {
            self.put(&[answers.len() as u8])?;
            answers.iter().try_for_each(|id| self.put(&id.to_le_bytes()))?;
        }
        Ok(())
    }
}

/// Fills a new attempt.
pub(super) fn read(
    attempt: &mut Attempt,
    database_pieces: usize,
    stream: impl Read,
) -> Result<(), SolveError> {
    let mut file = Summed { stream, sum: crc32fast::Hasher::new() };
    match file.take() {
        Ok(MAGIC) => {}
        Err(error @ SolveError::Io(_)) => return Err(error),
        _ => return Err(refusal("is not one of Crownhead's solver")),
    }
    match u32::from_le_bytes(file.take()?) {
        FORMAT => {}
        0 => return Err(damaged()),
        newer => {
            return Err(refusal(format!(
                "is in format {newer}, which is newer than this release's"
            )));
        }
    }
    let (root, [pieces]) = (file.take_position()?, file.take()?);
    if root != attempt.root {
        return Err(SolveError::OtherPosition(root));
    } else if usize::from(pieces) > database_pieces {
        return Err(refusal(format!(
            "needs the databases of {pieces} pieces that it was begun with"
        )));
    }
    while let Some(goal) = Some(file.take::<1>()?[0]).filter(|&goal| goal != END_OF_ENTRIES) {
        let goal = *Goal::ALL.get(usize::from(goal)).ok_or_else(damaged)?;
        let ([work], code) = (file.take()?, u32::from_le_bytes(file.take()?));
        let key = Key::new(file.take_position()?, goal);
        if code > Cost::REFUTED.to_code() {
            return Err(damaged());
        }
        let cost = Cost::from_code(code);
        if attempt.table.put(key, cost, 1 << (work % 32)).is_proved() != cost.is_proved() {
            return Err(refusal("needs a larger hash table"));
        }
    }
    attempt.closures.iter_mut().try_for_each(|closure| file.take_closure(closure))?;
    let sum = file.sum.clone().finalize();
    (file.take()? == sum.to_le_bytes()).then_some(()).ok_or_else(damaged)
}

fn refusal(reason: impl Into<String>) -> SolveError {
    SolveError::Checkpoint(reason.into())
}

fn damaged() -> SolveError {
    refusal("is damaged")
}

impl<R: Read> Summed<R> {
    fn take<const N: usize>(&mut self) -> Result<[u8; N], SolveError> {
        let mut bytes = [0; N];
        self.stream.read_exact(&mut bytes).map_err(|error| match error.kind() {
            ErrorKind::UnexpectedEof => refusal("is cut off"),
            _ => SolveError::Io(error),
        })?;
        self.sum.update(&bytes);
        Ok(bytes)
    }

    fn take_position(&mut self) -> Result<Position, SolveError> {
        let [black, white, kings] =
            [self.take()?, self.take()?, self.take()?].map(u32::from_le_bytes);
        let turn = if self.take()? == [0] { Color::Black } else { Color::White };
        Position::from_bits(black, white, kings, turn).map_err(|_| damaged())
    }

    fn take_closure(&mut self, closure: &mut Closure) -> Result<(), SolveError> {
        closure.floor = i16::from_le_bytes(self.take()?).into();
        let count = Id::from_le_bytes(self.take()?);
        for id in 0..count {
            if closure.admit(self.take_position()?, 0) != id {
                return Err(damaged());
            }
            let (member, value) = (&mut closure.members[id as usize], self.take()?);
            member.value = i16::from_le_bytes(value);
            member.state = *STATES.get(usize::from(self.take::<1>()?[0])).ok_or_else(damaged)?;
        }
        for id in 0..count {
            let [len] = self.take()?;
            let answers = (0..len).map(|_| match Id::from_le_bytes(self.take()?) {
                to if to < count => Ok(to),
                _ => Err(damaged()),
            });
            closure.link(id, &answers.collect::<Result<Vec<_>, _>>()?);
        }
        Ok(())
    }
}

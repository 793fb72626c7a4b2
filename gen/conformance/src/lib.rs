//! Every generated move generator behind one interface, which speaks only in the names of squares.

pub mod games;

use std::collections::BTreeMap;

/// A piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Piece {
    /// Whether it is White's.
    pub white: bool,
    /// Whether it is crowned.
    pub king: bool,
}

/// A position.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Setup {
    /// Whether White is to move.
    pub white_to_move: bool,
    /// The pieces, by the names of their squares.
    pub pieces: BTreeMap<String, Piece>,
}

impl Setup {
    /// Reads a FEN of the reference tables or of a generated `Position`.
    pub fn read(fen: &str) -> Self {
        let mut pieces = BTreeMap::new();
        for side in fen.split(':').skip(1) {
            for item in side[1..].split_terminator(',') {
                let piece = Piece { white: side.starts_with('W'), king: item.starts_with('K') };
                let names = match item.split_once('-') {
                    Some((first, last)) => {
                        let [first, last] = [first, last]
                            .map(|end| end.parse::<u32>().expect("a range of numbers"));
                        (first..=last).map(|number| number.to_string()).collect()
                    }
                    None => vec![item.trim_start_matches('K').to_owned()],
                };
                pieces.extend(names.into_iter().map(|name| (name, piece)));
            }
        }
        Self { white_to_move: fen.starts_with('W'), pieces }
    }
}

/// A move.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Play {
    /// The squares that the piece stands on.
    pub path: Vec<String>,
    /// The squares of the pieces that it takes, in order.
    pub captured: Vec<String>,
    /// The position that it leads to.
    pub after: Setup,
}

/// One generated file.
#[derive(Debug)]
pub struct Generator {
    /// The name of its game.
    pub name: &'static str,
    /// Its `Position::START`.
    pub start: fn() -> Setup,
    /// Reads a FEN and a move by its own parsers, and writes the FEN after that move.
    pub play_text: fn(&str, &str) -> Result<String, &'static str>,
    /// Its `perft`.
    pub perft: fn(&Setup, u32) -> u64,
    /// Its legal moves. This panics if counting, `perft`, `is_legal` or `successors` disagrees with the list.
    pub plays: fn(&Setup) -> Vec<Play>,
    /// Tries the second position's moves in the first. This panics if `is_legal` is wrong about
    /// one, or `after` gives an invalid position.
    pub try_foreign_moves: fn(&Setup, &Setup),
}

/// The generator of a game.
pub fn generator(name: &str) -> Option<&'static Generator> {
    GENERATORS.iter().find(|generator| generator.name == name)
}

macro_rules! generators {
    ($($game:ident),*) => {
        $(
            // The module is private and denies warnings, as a user's may.
            #[allow(unreachable_pub)]
            #[deny(warnings)]
            #[forbid(unsafe_code)]
            mod $game {
                include!(concat!(env!("OUT_DIR"), "/", stringify!($game), ".rs"));
            }
        )*

        static GENERATORS: &[Generator] = &[$(adapter!($game)),*];
    };
}

macro_rules! adapter {
    ($game:ident) => {{
        use $game::{Color, Move, Position, perft, square, square_name};

        fn position(setup: &Setup) -> Position {
            let squares = |wanted: fn(&Piece) -> bool| {
                let pieces = setup.pieces.iter().filter(|(_, piece)| wanted(piece));
                pieces.map(|(name, _)| square(name).expect("a square of this board")).sum()
            };
            let turn = if setup.white_to_move { Color::White } else { Color::Black };
            let [black, white] = [squares(|piece| !piece.white), squares(|piece| piece.white)];
            Position::new(black, white, squares(|piece| piece.king), turn)
                .expect("a valid position")
        }

        fn assert_valid(position: Position) {
            let [black, white] = [Color::Black, Color::White].map(|side| position.pieces(side));
            assert_eq!(
                Position::new(black, white, position.kings(), position.turn()),
                Ok(position)
            );
        }

        fn plays(setup: &Setup) -> Vec<Play> {
            let position = position(setup);
            let moves: Vec<Move> = position.legal_moves().collect();
            assert_eq!(position.count_moves(), moves.len(), "{position}");
            assert_eq!(
                position.legal_moves().fold(Vec::new(), |all, mv| [all, vec![mv]].concat()),
                moves
            );
            let replies = moves.iter().map(|&mv| position.after(mv).legal_moves().count() as u64);
            assert_eq!(perft(position, 2), replies.sum(), "{position}");
            assert!(moves.iter().all(|&mv| position.is_legal(mv)), "{position}");

            assert_eq!(position.to_string().parse(), Ok(position));
            assert!(
                moves.iter().take(8).all(|&mv| position.parse_move(&mv.to_string()) == Some(mv)),
                "{position}"
            );

            let children: Vec<_> = moves.iter().map(|&mv| position.after(mv)).collect();
            for room in [moves.len().saturating_sub(1), moves.len(), moves.len() + 16] {
                let mut buffer = vec![Position::START; room];
                assert_eq!(position.successors(&mut buffer), moves.len(), "{position}");
                let written = room.min(moves.len());
                assert_eq!(buffer[..written], children[..written], "{position}");
                buffer.into_iter().for_each(assert_valid);
            }

            let play = |(mv, child): (Move, Position)| Play {
                path: mv.to_string().split(['-', 'x', ':']).map(String::from).collect(),
                captured: mv
                    .hops()
                    .map(|hop| square_name(hop.over).expect("one square").to_owned())
                    .collect(),
                after: Setup::read(&child.to_string()),
            };
            moves.into_iter().zip(children).map(play).collect()
        }

        fn try_foreign_moves(here: &Setup, elsewhere: &Setup) {
            let here = position(here);
            for mv in position(elsewhere).legal_moves() {
                assert_eq!(
                    here.is_legal(mv),
                    here.legal_moves().any(|legal| legal == mv),
                    "{mv} in {here}"
                );
                assert_valid(here.after(mv));
            }
        }

        Generator {
            name: stringify!($game),
            start: || Setup::read(&Position::START.to_string()),
            play_text: |fen, text| {
                let position: Position = fen.parse()?;
                Ok(position.after(position.parse_move(text).ok_or("no move")?).to_string())
            },
            perft: |setup, depth| perft(position(setup), depth),
            plays,
            try_foreign_moves,
        }
    }};
}

include!(concat!(env!("OUT_DIR"), "/generators.rs"));

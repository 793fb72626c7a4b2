//! A FEN, then a line a move. Whatever is accepted, typed or clicked, is legal and reads back the
//! same, and a legal move's full path is never refused.

#![no_main]

use crownhead::{Move, Notation, Position};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut lines = text.lines();
    let mut position: Position = lines.next().and_then(|fen| fen.parse().ok()).unwrap_or_default();
    for line in lines {
        let squares: Vec<_> = line.parse().into_iter().flat_map(Notation::squares).collect();
        let as_path = Move::from_path(squares.iter().copied());
        let legal = as_path.filter(|&mv| position.legal_moves().contains(mv));
        assert_eq!(
            position.select(&squares).ok().and_then(|picked| picked.completed_move()),
            legal
        );
        match position.parse_move(line) {
            Ok(mv) => {
                assert!(legal.is_none_or(|legal| legal == mv));
                assert_eq!(position.parse_move(&position.notation(mv).to_string()), Ok(mv));
                position = position.try_after(mv).unwrap();
            }
            Err(error) => assert!(legal.is_none() && !error.to_string().ends_with(' ')),
        }
    }
});

//! Files that a release wrote. They are never written again: each must open whole for ever.

use crate::position;
use crownhead::eval::Weights;

#[test]
fn weights_of_the_first_format_give_the_scores_that_they_gave() {
    let weights = Weights::from_bytes(include_bytes!("../data/weights-1.bin")).unwrap();
    let of_each_phase =
        ["B:W21-32:B1-12", "W:W19-24,K3:B5-9,12,K30", "B:W20-23:B5-8,K31", "W:WK19,K23:B12,K28"];
    assert_eq!(of_each_phase.map(|fen| weights.evaluate(position(fen))), [3, -7, 255, 221]);
}

#[test]
fn weights_of_the_second_format_give_the_scores_that_they_gave() {
    let weights = Weights::from_bytes(include_bytes!("../data/weights-2.bin")).unwrap();
    let two_of_each_phase =
        ["B:W21-32:B1-12", "W:W19-24,K3:B5-9,12,K30", "B:W20-23:B5-8,K31", "W:WK19,K23:B12,K28"];
    assert_eq!(two_of_each_phase.map(|fen| weights.evaluate(position(fen))), [-13, -15, -30, -31]);
}

#[cfg(feature = "serde")]
#[test]
fn stored_serde_forms_are_read_and_lose_nothing() {
    use crownhead::search::{Line, Report, Score};
    use crownhead::{endgames::*, pdn::GameResult, pdn::Record, perft::*, playout::*, *};
    use serde_json::{Value as Json, from_str, json};

    /// A later form may have more keys.
    fn keeps(now: &Json, stored: &Json) -> bool {
        let Some(fields) = stored.as_object() else { return now == stored };
        fields.iter().all(|(key, field)| now.get(key).is_some_and(|now| keeps(now, field)))
    }

    for row in include_str!("../data/serde-forms.tsv").lines().skip(1) {
        let (name, stored) = row.split_once('\t').unwrap();
        macro_rules! rewritten {
            ($($type:ident)+) => {
                match name {
                    $(stringify!($type) => json!(from_str::<$type>(stored).expect(row)),)+
                    _ => panic!("no type is called {name}"),
                }
            };
        }
        let now = rewritten!(
            Square SquareSet Color PieceKind Piece Board Position Move Notation Ballot DrawPolicy
            Outcome Game Record GameResult Backend Count Playout Totals Score Line Report Verdict
            Value Material Longest Stats
        );
        assert!(keeps(&now, &from_str(stored).unwrap()), "{row} became {now}");
    }
}

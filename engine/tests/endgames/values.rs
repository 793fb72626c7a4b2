//! The answers are right.

use crate::{FIRST_POSITION, FOUR_PIECES, built, placement, position};
use crownhead::endgames::{Build, Databases, Longest, Material, Value, Verdict, Verify};
use crownhead::{Color, Piece, Position};
use proptest::{collection::vec, prelude::*};
use std::{fs, thread};

fn any_ending() -> impl Strategy<Value = Position> {
    let piece = (any::<bool>(), any::<bool>()).prop_map(|(black, king)| {
        let color = if black { Color::Black } else { Color::White };
        if king { Piece::king(color) } else { Piece::man(color) }
    });
    (vec(piece, 2..=4), any::<usize>())
        .prop_filter_map("no position", |(pieces, number)| placement(&pieces, number))
}

#[test]
fn the_figures_are_those_of_two_other_solvers() {
    let rows = FOUR_PIECES.stats().unwrap().into_iter().map(|stats| {
        let plies = |longest: Option<Longest>| longest.map_or(0, Longest::plies);
        let m = stats.material();
        format!(
            "{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}",
            m.mover_kings(),
            m.mover_men(),
            m.other_kings(),
            m.other_men(),
            stats.wins(),
            stats.draws(),
            stats.losses(),
            plies(stats.longest_win()),
            plies(stats.longest_loss()),
        )
    });
    let expected: Vec<_> = include_str!("slices.tsv").lines().skip(1).collect();
    assert_eq!(rows.collect::<Vec<_>>(), expected);
}

#[test]
fn every_value_agrees_with_its_moves() {
    assert_eq!(Verify::new(4).run(&FOUR_PIECES).unwrap(), 6_408_836);
}

#[test]
fn first_position_wins_in_61_plies_and_is_drawn_with_black_to_move() {
    let first = position(FIRST_POSITION);
    assert_eq!(FOUR_PIECES.value(first).unwrap(), Some(Value::Win(61)));
    let with_black = Position::new(first.board(), Color::Black).unwrap();
    assert_eq!(FOUR_PIECES.value(with_black).unwrap(), Some(Value::Draw));
    assert_eq!(FOUR_PIECES.verdict(with_black).unwrap(), Some(Verdict::Draw));
}

#[test]
fn each_longest_line_is_played_out_in_its_number_of_plies() {
    for stats in FOUR_PIECES.stats().unwrap() {
        for longest in [stats.longest_win(), stats.longest_loss()].into_iter().flatten() {
            assert_eq!(Material::of(longest.position()), stats.material());
            let line = FOUR_PIECES.best_line(longest.position()).unwrap().unwrap();
            assert_eq!(line.len(), longest.plies() as usize);
            let end = line.iter().fold(longest.position(), |at, &mv| at.try_after(mv).unwrap());
            assert!(end.legal_moves().is_empty());
        }
    }
}

#[test]
fn a_position_that_is_not_covered_is_unknown() {
    // The second has a capture that leads to four pieces, and the third too many kings for a slice.
    for fen in ["B:W21,22,23:B1,2", "B:W6,22,23:B1,3", "B:WK1,K2,K3,K4,K5,K6,K7,K8,K9:BK32"] {
        assert_eq!(FOUR_PIECES.verdict(position(fen)).unwrap(), None);
        assert_eq!(FOUR_PIECES.value(position(fen)).unwrap(), None);
        assert_eq!(FOUR_PIECES.best_line(position(fen)).unwrap(), None);
    }
    assert_eq!(FOUR_PIECES.move_values(Position::start()).unwrap(), None);
    assert_eq!(Databases::default().verdict(position(FIRST_POSITION)).unwrap(), None);
}

#[test]
fn a_side_without_pieces_needs_no_database() {
    let none = Databases::default();
    assert_eq!(none.value(position("B:W20:B")).unwrap(), Some(Value::Loss(0)));
    assert_eq!(none.value(position("W:W20:B")).unwrap(), Some(Value::Win(1)));
    assert_eq!(
        none.verdict(position("B:W:B25,26,27,28,K29,K30,K31,K32")).unwrap(),
        Some(Verdict::Loss)
    );
}

#[test]
fn verdicts_need_no_distance_files_and_a_missing_slice_is_unknown() {
    let folder = built(3);
    for name in ["2k0m-1k0m.dtw", "1k0m-1k0m.wdl"] {
        fs::remove_file(folder.path().join(name)).unwrap();
    }
    let databases = Databases::open(&folder).unwrap();
    assert_eq!((databases.max_pieces(), databases.is_complete(2)), (3, false));
    assert_eq!(databases.verdict(position("B:WK32:BK1,K5")).unwrap(), Some(Verdict::Win));
    assert_eq!(databases.value(position("B:WK32:BK1,K5")).unwrap(), None);
    assert_eq!(databases.verdict(position("B:WK32:BK1")).unwrap(), None);
    assert_eq!(databases.verdict(position("B:WK6,K32:BK1")).unwrap(), None);
}

#[test]
fn a_folder_can_be_opened_in_part() {
    let folder = built(3);
    let most = |limit| Databases::open_up_to(&folder, limit).unwrap().max_pieces();
    assert_eq!([0, 2, 3, usize::MAX].map(most), [0, 2, 3, 3]);
}

#[test]
fn threads_that_race_to_read_the_files_get_the_same_answers() {
    let databases = Build::new(3).in_memory().unwrap();
    let pieces = [Piece::king(Color::Black), Piece::man(Color::Black), Piece::king(Color::White)];
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                for position in crate::placements(&pieces) {
                    let expected = FOUR_PIECES.value(position).unwrap();
                    assert_eq!(databases.verdict(position).unwrap(), expected.map(Value::verdict));
                    assert_eq!(databases.value(position).unwrap(), expected);
                }
            });
        }
    });
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 20_000, ..ProptestConfig::default() })]

    #[test]
    fn all_probes_agree_for_either_colour(position in any_ending()) {
        let value = FOUR_PIECES.value(position).unwrap().unwrap();
        for position in [position, position.flipped()] {
            prop_assert_eq!(FOUR_PIECES.verdict(position).unwrap(), Some(value.verdict()));
            let moves = FOUR_PIECES.move_values(position).unwrap().unwrap();
            prop_assert_eq!(moves.len(), position.legal_moves().len());
            prop_assert!(moves.is_sorted_by(|a, b| a.1 >= b.1));
            prop_assert_eq!(moves.first().map_or(Value::Loss(0), |best| best.1), value);
        }
    }
}

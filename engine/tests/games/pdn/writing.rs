//! What is written, and that it reads back the same.

use super::{only_game, read, read_from, warnings};
use crate::{any_ended_game, any_game, any_start, position};
use crownhead::pdn::{Item, Line, LineError, Record, TagError};
use crownhead::{Game, Position};
use proptest::{collection::vec, prelude::*, sample::Index};

#[test]
fn the_layout_is_pdn_3() {
    let record = only_game(
        "Title\n[event \"A\"] [fen \"B:B1-12:W21-32.\"] 11-15 24-20 8-11 28-24 09-13 22-18 15-22 \
         25-18 4-8 26-22 10-14 18-9 5-14 {a note} 22-18 0-1",
    );
    let expected = "\
% Title
[Event \"A\"]
[Result \"0-1\"]
[FEN \"B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12\"]

1. 11-15 24-20 2. 8-11 28-24 3. 9-13 22-18 4. 15x22 25x18 5. 4-8 26-22 6. 10-14
18x9 7. 5x14 {a note} 7... 22-18 *
";
    assert_eq!(record.to_string(), expected);
}

#[test]
fn text_cannot_break_out_of_a_tag_or_a_comment() {
    let mut line = Line::new(Position::start());
    line.push(Item::Comment("} 11-15\n{".into())).unwrap();
    let mut record = Record::new(line);
    record.set_tag("Black", "\"]\n[White \"\\").unwrap();
    assert_eq!(
        record.to_string(),
        "[Black \"\\\"] [White \\\"\\\\\"]\n[Result \"*\"]\n\n% } 11-15 {\n*\n"
    );
    assert_eq!(only_game(record.to_string()), record);
}

#[test]
fn what_would_not_read_back_is_refused() {
    let mut line = Line::new(Position::start());
    let elsewhere = Line::new(position("B:W32:B1"));
    assert_eq!(line.push(Item::Mark("!".into())), Err(LineError::InvalidMark));
    assert_eq!(line.push(Item::Variation(elsewhere.into())), Err(LineError::UnrelatedVariation));
    let mv = Item::Move(line.end().parse_move("11-15").unwrap());
    line.push(mv.clone()).unwrap();
    assert!(matches!(line.push(mv), Err(LineError::Illegal(_))));
    assert_eq!(line.push(Item::Mark("+".into())), Err(LineError::InvalidMark));

    let mut record = Record::new(line);
    assert_eq!(record.set_tag("two words", ""), Err(TagError::InvalidName));
    assert_eq!(record.set_tag("fen", "B:W32:B1"), Err(TagError::Fen));
    assert_eq!(record.set_tag("GameType", "20"), Err(TagError::OtherVariant));
    assert_eq!(record.set_tag("Variant", "Italian"), Err(TagError::OtherVariant));
}

#[test]
fn an_empty_variation_is_never_written() {
    let mut line = Line::new(Position::start());
    line.push(Item::Variation(line.clone().into())).unwrap();
    assert_eq!(line.to_string(), "");
    assert_eq!(only_game("1. 11-15 (()) (1.) 23-19").main_line().to_string(), "1. 11-15 23-19");
}

#[test]
fn a_finished_game_has_its_result_and_its_start() {
    let mut game = Game::new(position("W:W18:B14"));
    game.play(game.position().parse_move("18x9").unwrap()).unwrap();
    let expected = "[Result \"0-1\"]\n[FEN \"W:W18:B14\"]\n\n1... 18x9 *\n";
    assert_eq!(Record::from(&game).to_string(), expected);
}

#[test]
fn the_ending_of_a_game_from_elsewhere() {
    for (text, ending) in [
        ("11-15 1-0", "Black wins: White resigned"),
        ("11-15 1/2-1/2", "Draw: agreed by both sides"),
        ("[Termination \"Time forfeit\"] 11-15 0-1", "White wins: Black ran out of time"),
        ("[FEN \"B:W18:B14\"] 14x23 0-1", "Black wins: White cannot move"),
        ("[Termination \"adjudication\"] 11-15 1-0", ""),
        ("[FEN \"B:W32:B1\"] 1-0", ""),
    ] {
        let outcome = only_game(text).to_game().outcome();
        assert_eq!(outcome.map(|outcome| outcome.to_string()).unwrap_or_default(), ending);
    }
}

/// A step in building a line, which the line may refuse.
#[derive(Clone, Debug)]
enum Step {
    Move(Index),
    Note(Item),
    Variation { replaces_last_move: bool, steps: Vec<Step> },
}

/// Anything, with PDN's own punctuation well represented.
const TEXT: &str = r#"(\PC|[\x00-\x20{}()\[\]"\\%*/]|\n\[Event "|\n1\. 11-15|1-0){0,12}"#;

fn any_steps() -> impl Strategy<Value = Vec<Step>> {
    let step = prop_oneof![
        20 => any::<Index>().prop_map(Step::Move),
        2 => r"[!?]{1,3}|\([!?]\)".prop_map(|mark| Step::Note(Item::Mark(mark))),
        2 => any::<u32>().prop_map(|glyph| Step::Note(Item::Glyph(glyph))),
        4 => TEXT.prop_map(|comment| Step::Note(Item::Comment(comment))),
        1 => any_start().prop_map(|position| Step::Note(Item::Setup(position))),
    ];
    let step = step.prop_recursive(3, 20, 6, |inner| {
        (any::<bool>(), vec(inner, 0..6))
            .prop_map(|(replaces_last_move, steps)| Step::Variation { replaces_last_move, steps })
    });
    vec(step, 0..30)
}

fn build(start: Position, steps: Vec<Step>) -> Line {
    let mut line = Line::new(start);
    for step in steps {
        let moves: Vec<_> = line.end().legal_moves().iter().collect();
        let _ = line.push(match step {
            Step::Move(_) if moves.is_empty() => continue,
            Step::Move(choice) => Item::Move(*choice.get(&moves)),
            Step::Note(item) => item,
            Step::Variation { replaces_last_move, steps } => {
                let last = line.moves().last().filter(|_| replaces_last_move);
                Item::Variation(build(last.map_or(line.end(), |last| last.0), steps).into())
            }
        });
    }
    line
}

fn any_record() -> impl Strategy<Value = Record> {
    let tags = vec(("[a-zA-Z][a-z0-9_]{0,5}|Event|Result|GameType", TEXT), 0..4);
    (any_start(), any_steps(), tags).prop_map(|(start, steps, tags)| {
        let mut record = Record::new(build(start, steps));
        tags.iter().for_each(|(name, value)| _ = record.set_tag(name, value));
        record
    })
}

proptest! {
    #[test]
    fn any_records_read_back_the_same(records in vec(any_record(), 1..3)) {
        let file: String = records.iter().map(Record::to_string).collect();
        prop_assert_eq!(read_from(file.as_bytes()), records.into_iter().map(Ok).collect::<Vec<_>>());
    }

    #[test]
    fn the_portable_form_keeps_the_moves_and_is_plain(record in any_record()) {
        let text = record.portable().to_string();
        let (_, moves) = text.split_once("\n\n").unwrap();
        prop_assert!(text.is_ascii() && !moves.contains('['));
        let played = |record: &Record| -> Vec<Item> {
            let items = record.main_line().items().iter().take_while(|item| !matches!(item, Item::Setup(_)));
            items.filter(|item| matches!(item, Item::Move(_))).cloned().collect()
        };
        prop_assert_eq!(played(&text.parse().unwrap()), played(&record));
    }

    #[test]
    fn any_game_reads_back_the_same(game in any_game()) {
        let record: Record = Record::from(&game).to_string().parse().unwrap();
        prop_assert_eq!(record.main_line().to_game(), game);
    }

    #[test]
    fn an_ending_and_a_draw_policy_survive(game in any_ended_game()) {
        let record: Record = Record::from(&game).to_string().parse().unwrap();
        prop_assert_eq!(record.to_game(), game);
    }

    #[test]
    fn whatever_is_read_from_a_jumble_reads_back_the_same(
        text in r#"(11-15|9-13|23-19|22-18|15x22|1\.|2\.|1-0|\[Event "a"\]|\[|[ \n]|[ \n]|drawn|Game 1:|[(){}*!%"a/>]){0,30}"#
    ) {
        read(&text);
        warnings(&text);
    }
}

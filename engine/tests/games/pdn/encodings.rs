//! The encodings that are read, and the errors for files that mix them.

use super::{only_game, read, read_from, warnings};
use encoding_rs::{WINDOWS_1251, WINDOWS_1252};

const CLEAN: &str = "\
[Event \"Café – “Open”\"]
[Result \"1/2-1/2\"]

1. 11-15 22-18 2. 15x22 {The Single Corner,
on two lines} 25x18 1/2-1/2

[Event \"Second\"]

1. 9-13 24-20 0-1
";

/// A text in UTF-16 of both byte orders.
fn utf_16(text: &str) -> [Vec<u8>; 2] {
    [u16::to_le_bytes, u16::to_be_bytes].map(|bytes| text.encode_utf16().flat_map(bytes).collect())
}

/// Checks that the games of `CLEAN` are read, and that an error then ends the reading.
#[track_caller]
fn assert_stops(clean: &[u8], joined: &[u8], cause: &str) {
    let games = read([clean, joined].concat());
    assert_eq!(games[..2], read(CLEAN));
    assert!(matches!(&games[2..], [Err(error)] if error.starts_with(cause)), "{:?}", &games[2..]);
}

#[test]
fn encodings_and_line_ends() {
    let clean = read(CLEAN);
    assert_eq!(clean[0].as_ref().unwrap().tag("event"), Some("Café – “Open”"));
    for line_end in ["\n", "\r\n", "\r"] {
        let text = CLEAN.replace('\n', line_end);
        for text in [format!("{text}\x1a"), text] {
            let marked = format!("\u{feff}{text}");
            assert_eq!(read(&text), clean);
            assert_eq!(read(&marked), clean);
            assert_eq!(read(WINDOWS_1252.encode(&text).0), clean);
            for wide in utf_16(&marked) {
                assert_eq!(read(&wide), clean);
                assert_eq!(warnings(&wide), [""; 0]);
            }
        }
    }
}

#[test]
fn only_a_byte_order_mark_that_starts_the_file_is_dropped() {
    assert_eq!(only_game("[Black \"A\u{feff}\"] 11-15").tag("Black"), Some("A\u{feff}"));
    assert_eq!(read("\u{feff}1. 9-20"), read("1. 9-20"));
}

#[test]
fn one_name_tells_the_code_page() {
    let western = ["Søren Åberg", "José Ñúñez", "½–½", "£5, ©1999", "Þórður", "é", "Hyvää", "créé"];
    let cyrillic =
        ["Иванов", "Иванов И.И.", "Иванов И.", "Цой", "ход", "Пётр", "СССР", "ЦОЙ", "Київ"];
    for (names, code_page) in [(&western[..], WINDOWS_1252), (&cyrillic[..], WINDOWS_1251)] {
        for &name in names {
            let text = format!("[Black \"{name}\"]\n11-15");
            assert_eq!(only_game(code_page.encode(&text).0).tag("Black"), Some(name));
        }
    }
}

#[test]
fn a_file_has_one_code_page_and_one_warning_that_names_it() {
    for text in [
        "1. 9-13 *\n[Black \"Цой\"]\n1. 11-15 {ход} *\n[Black \"Цой\"] *",
        // Alone, each of the first two names would pass for Western letters.
        "1. 9-13 *\n[Black \"Ли\"]\n[White \"Фукс\"] *\n[Event \"Чемпионат города\"] 11-15 {и}",
    ] {
        let file = WINDOWS_1251.encode(text).0;
        assert_eq!(read(&file), read(text));
        let warning = "line 2, column 9: the text is not UTF-8, and is taken for windows-1251";
        assert_eq!(warnings(&file), [warning]);
    }
}

#[test]
fn the_encoding_holds_however_late_it_shows_and_however_long_the_file() {
    let text = "1. 11-15 *\n".repeat(30_000) + &"[Black \"Иванов\"] 1. 9-13 *\n".repeat(12_000);
    let games = read_from(&WINDOWS_1251.encode(&text).0[..]);
    assert!(games == read_from(text.as_bytes()));
    assert_eq!(games[41_999].as_ref().unwrap().tag("Black"), Some("Иванов"));
}

#[test]
fn utf_8_joined_to_a_code_page_ends_the_reading() {
    let windows = WINDOWS_1252.encode(CLEAN).0;
    assert_stops(CLEAN.as_bytes(), &windows, "line 10: the text is UTF-8 up to here");
    for mark in ["\u{feff}", ""] {
        let joined = format!("{mark}{CLEAN}");
        assert_stops(&windows, joined.as_bytes(), "line 10: UTF-8 is joined");
    }
}

#[test]
fn a_game_is_never_cut_short_at_a_malformed_byte() {
    for game in [&b"1. 11-15 \xff 23-19 *"[..], b"1. 11-15 {\xe9} 23-19 *", b"1. 11-15 % \xc3"] {
        assert_stops(CLEAN.as_bytes(), game, "line 10: the text is UTF-8 up to here");
    }
}

#[test]
fn utf_16_joined_to_another_encoding_ends_the_reading() {
    let ruled = format!("\u{feff}{}\n1. 11-15", "═".repeat(80));
    for wide in utf_16(&ruled) {
        assert_eq!(only_game(wide), only_game(&ruled));
    }
    for marked in utf_16(&format!("\u{feff}{CLEAN}")) {
        assert_stops(&marked, CLEAN.as_bytes(), "line 10: UTF-16 is joined");
        assert_stops(CLEAN.as_bytes(), &marked, "line 10: the text is UTF-8 up to here");
    }
    for unmarked in utf_16(CLEAN) {
        assert_stops(CLEAN.as_bytes(), &unmarked, "line 10: UTF-16 is joined");
    }
}

#[test]
fn utf_16_needs_its_byte_order_mark() {
    for unmarked in [CLEAN, "11-15 23-19"].into_iter().flat_map(utf_16) {
        let games = read(unmarked);
        assert!(matches!(&games[..], [Err(error)] if error.contains("no byte order mark")));
    }
}

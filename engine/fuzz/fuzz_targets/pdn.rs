//! Any bytes give the same games however they arrive; a good game reads back the same once it is
//! written; and no control character comes out, in a game or in an error.

#![no_main]

use crownhead::pdn::{Reader, Record};
use std::io::Read;

fn games(input: impl Read) -> Vec<Result<Record, String>> {
    Reader::new(input).map(|game| game.map_err(|error| error.to_string())).collect()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let whole = games(bytes);
    let (first, second) = bytes.split_at(bytes.len() / 2);
    assert_eq!(games(first.chain(second)), whole);

    let records: Vec<_> = whole.iter().filter(|game| game.is_ok()).cloned().collect();
    let written: String = records.iter().flatten().map(Record::to_string).collect();
    assert_eq!(games(written.as_bytes()), records);

    let is_unsafe = |c: char| c.is_control() && !matches!(c, '\n' | '\t');
    let mut errors = whole.iter().filter_map(|game| game.as_ref().err());
    assert!(!written.contains(is_unsafe) && !errors.any(|error| error.contains(is_unsafe)));
});

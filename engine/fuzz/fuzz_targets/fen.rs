//! Any text is refused in printable words, or is a position that reads back the same.

#![no_main]

use crownhead::Position;

libfuzzer_sys::fuzz_target!(|text: &str| {
    match text.parse::<Position>() {
        Ok(position) => {
            assert_eq!(position.to_string().parse(), Ok(position));
            assert_eq!(Position::new(position.board(), position.turn()), Ok(position));
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
});

//! Names and comments, kept in a form that is safe to show and that reads back unchanged.

/// The text on one line, with control characters turned into their pictures, such as `␛`.
pub(super) fn single_line(text: &str) -> String {
    printable(text, ' ')
}

/// A comment's text. PDN cannot escape a brace, so a comment that holds one is kept to a single
/// line, where the writer can protect it.
pub(super) fn comment(text: &str) -> String {
    printable(text.trim(), if text.contains(['{', '}']) { ' ' } else { '\n' })
}

fn printable(text: &str, line_break: char) -> String {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return text.to_owned();
    }
    let shown = |character| match character {
        '\n' | '\r' => line_break,
        '\t' => '\t',
        '\0'..' ' => char::from_u32(u32::from('␀') + u32::from(character)).unwrap_or('�'),
        '\x7f' => '␡',
        _ if character.is_control() => '�',
        _ => character,
    };
    text.replace("\r\n", "\n").chars().map(shown).collect()
}

//! Telling a file that is not text by its first bytes.

use anyhow::{Result, bail};
use std::io::BufRead;

/// Kinds that are written in letters, and still are not plain text.
const LETTERED: [&str; 2] = ["pdf", "rtf"];

/// Fails, naming what it is, if the input cannot be PDN text. It reads nothing away.
pub(super) fn expect_text(input: &mut impl BufRead) -> Result<()> {
    let head = input.fill_buf()?;
    // DOS ended its files with 0x1a. In UTF-16 any byte may be half a letter.
    let is_control = |&&byte: &&u8| byte < b' ' && !b"\0\t\n\x0b\x0c\r\x1a\x1b".contains(&byte);
    let controls = head.iter().filter(is_control).count();
    if head.starts_with(b"\xff\xfe") || head.starts_with(b"\xfe\xff") {
        return Ok(());
    }
    // Some signatures are so short, as "BM" is, that a text may begin with one.
    let is_sure = |kind: &infer::Type| {
        kind.matcher_type() != infer::MatcherType::Text
            && (controls > 0 || head.contains(&0) || LETTERED.contains(&kind.extension()))
    };
    match infer::get(head).filter(is_sure) {
        Some(kind) => {
            bail!("it is a .{} file ({}), not PDN text", kind.extension(), kind.mime_type())
        }
        // A tenth of random bytes are control characters.
        None if controls > 8.max(head.len() / 20) => bail!("it is binary data, not PDN text"),
        None => Ok(()),
    }
}

//! Bytes in any usual encoding, as a window of UTF-8 text whose lines end in `\n`.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, Encoding, UTF_8, UTF_16BE, UTF_16LE};
use std::io::{self, Read};

const CHUNK: usize = 64 << 10;

pub(super) struct Source<R> {
    input: R,
    /// Read, and not yet decoded.
    bytes: Vec<u8>,
    chunk: Box<[u8]>,
    decoding: Decoding,
    is_exhausted: bool,
    /// The last character was `\r`, so a `\n` that comes next ends no further line.
    after_return: bool,
    text: String,
    /// How much of `text` is behind the window.
    consumed: usize,
    /// The line and column at which the window starts.
    place: (u64, u64),
}

enum Decoding {
    Undecided,
    /// Each line has an encoding of its own, since collections are joined from many files.
    ByLine,
    Utf16(Box<Decoder>),
}

impl<R: Read> Source<R> {
    pub(super) fn new(input: R) -> Self {
        Self {
            input,
            bytes: Vec::new(),
            chunk: vec![0; CHUNK].into(),
            decoding: Decoding::Undecided,
            is_exhausted: false,
            after_return: false,
            text: String::new(),
            consumed: 0,
            place: (1, 1),
        }
    }

    pub(super) fn window(&self) -> &str {
        &self.text[self.consumed..]
    }

    /// Whether the window reaches the end of the input.
    pub(super) fn is_exhausted(&self) -> bool {
        self.is_exhausted
    }

    /// The line and column of an offset in the window.
    pub(super) fn place(&self, offset: usize) -> (u64, u64) {
        let (before, (line, column)) = (&self.window()[..offset], self.place);
        let count = |text: &str| text.chars().count() as u64;
        match before.rsplit_once('\n') {
            Some((_, last)) => (line + count_lines(before), 1 + count(last)),
            None => (line, column + count(before)),
        }
    }

    /// Where the start of the window shows that UTF-16 was joined to another encoding.
    pub(super) fn seam(&self, length: usize) -> Option<usize> {
        let text = &self.window()[..length];
        if !matches!(self.decoding, Decoding::Utf16(_)) {
            // Read as bytes, UTF-16 has a NUL between letters.
            let has_gaps = |bytes: &[u8]| matches!(bytes, [1..=255, 0, 1..=255, 0, 1..=255, 0]);
            return text.as_bytes().windows(6).position(has_gaps).map(|place| place + 1);
        }
        // Read as UTF-16, ASCII pairs up into characters. So does a rule such as `═══`, but all alike.
        let is_text = |byte: &u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
        let (mut pairs, mut last) = (0, 0);
        text.find(|character| {
            let unit = u16::try_from(character).unwrap_or_default();
            let is_new = core::mem::replace(&mut last, unit) != unit;
            pairs =
                if unit.to_le_bytes().iter().all(is_text) { pairs + u8::from(is_new) } else { 0 };
            pairs == 24
        })
    }

    pub(super) fn consume(&mut self, length: usize) {
        self.place = self.place(length);
        self.consumed += length;
    }

    /// Reads until the window has a length, or the input ends.
    pub(super) fn fill(&mut self, length: usize) -> io::Result<()> {
        self.text.drain(..self.consumed);
        self.consumed = 0;
        while self.text.len() < length && !self.is_exhausted {
            let count = match self.input.read(&mut self.chunk) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                count => count?,
            };
            self.bytes.extend_from_slice(&self.chunk[..count]);
            self.is_exhausted = count == 0;
            self.decode(count);
        }
        Ok(())
    }

    /// Decodes what it can of `bytes`, of which the last few are fresh.
    fn decode(&mut self, fresh: usize) {
        let mut bytes = std::mem::take(&mut self.bytes);
        if matches!(self.decoding, Decoding::Undecided) && (bytes.len() >= 4 || self.is_exhausted) {
            let (encoding, mark) = sniff(&bytes);
            bytes.drain(..mark);
            self.decoding = match encoding == UTF_8 {
                true => Decoding::ByLine,
                false => Decoding::Utf16(encoding.new_decoder_without_bom_handling().into()),
            };
        }
        match &mut self.decoding {
            Decoding::Undecided => {}
            Decoding::ByLine => {
                let ready = if self.is_exhausted { bytes.len() } else { ready(&bytes, fresh) };
                self.append_lines(&bytes[..ready]);
                bytes.drain(..ready);
            }
            Decoding::Utf16(decoder) => {
                let room = decoder.max_utf8_buffer_length(bytes.len());
                let mut text = String::with_capacity(room.unwrap_or_default());
                let (_, used, _) = decoder.decode_to_string(&bytes, &mut text, self.is_exhausted);
                self.append(&text);
                bytes.drain(..used);
            }
        }
        self.bytes = bytes;
    }

    fn append_lines(&mut self, bytes: &[u8]) {
        if let Ok(text) = str::from_utf8(bytes) {
            return self.append(text);
        }
        for line in bytes.split_inclusive(ends_line) {
            match str::from_utf8(line) {
                Ok(text) => self.append(text),
                Err(_) => self.append(&encoding_of(line).decode_without_bom_handling(line).0),
            }
        }
    }

    fn append(&mut self, text: &str) {
        for piece in text.split_inclusive('\r') {
            let piece = piece.strip_prefix('\n').filter(|_| self.after_return).unwrap_or(piece);
            self.after_return = piece.ends_with('\r');
            self.text.push_str(&piece[..piece.len() - usize::from(self.after_return)]);
            self.text.extend(self.after_return.then_some('\n'));
        }
    }
}

fn encoding_of(line: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(line, true);
    // One line is little to go by, so the detector is told where the game is played.
    detector.guess(Some(b"uk"), Utf8Detection::Allow)
}

/// Whether the input is UTF-16, and the length of its byte-order mark. The detector knows no UTF-16,
/// but a file begins with ASCII, which leaves every other byte zero.
fn sniff(bytes: &[u8]) -> (&'static Encoding, usize) {
    Encoding::for_bom(bytes).unwrap_or(match bytes {
        [1..=255, 0, ..] | [_, _, 1..=255, 0, ..] => (UTF_16LE, 0),
        [0, 1..=255, ..] | [_, _, 0, 1..=255, ..] => (UTF_16BE, 0),
        _ => (UTF_8, 0),
    })
}

/// How many bytes can be decoded before more are read: whole lines, or most of a very long one.
fn ready(bytes: &[u8], fresh: usize) -> usize {
    let old = bytes.len().saturating_sub(fresh);
    if let Some(last) = bytes[old..].iter().rposition(ends_line) {
        return old + last + 1;
    }
    if bytes.len() < CHUNK {
        return 0;
    }
    let continues_character = |byte: &&u8| (0x80..0xc0).contains(*byte);
    bytes.len() - 1 - bytes.iter().rev().take(3).take_while(continues_character).count()
}

fn ends_line(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// Counts in bytes, which lets the compiler compare a whole vector of them at a time.
fn count_lines(text: &str) -> u64 {
    let count = |bytes: &[u8]| bytes.iter().map(|&byte| u8::from(byte == b'\n')).sum::<u8>();
    text.as_bytes().chunks(128).map(|bytes| u64::from(count(bytes))).sum()
}

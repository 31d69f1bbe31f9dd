//! Text that comes from outside: reading it, and showing it safely.

use std::borrow::Cow;
use std::io::{self, BufRead};

/// A file's text: UTF-8, or UTF-16 with a byte-order mark.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    unicode(bytes).0
}

/// The same, or where that fails, the text with one byte a letter.
pub fn decode_or_latin(bytes: &[u8]) -> Cow<'_, str> {
    match unicode(bytes) {
        (text, false) => text,
        #[cfg(not(target_family = "wasm"))]
        _ => encoding_rs::WINDOWS_1252.decode(bytes).0,
        // Of the letters in which Windows-1252 differs from Latin-1, only this one is in a format that is read.
        #[cfg(target_family = "wasm")]
        _ => bytes.iter().map(|&byte| if byte == 0x83 { 'ƒ' } else { byte.into() }).collect(),
    }
}

/// The text, and whether any of it was malformed.
#[cfg(not(target_family = "wasm"))]
fn unicode(bytes: &[u8]) -> (Cow<'_, str>, bool) {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    (text, is_malformed)
}

/// Any of `encoding_rs`'s decoders links in the tables of all, which would be a third of a web page's download.
#[cfg(target_family = "wasm")]
fn unicode(bytes: &[u8]) -> (Cow<'_, str>, bool) {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&Vec::from_iter(bytes.as_chunks().0.iter().copied().map(unit))).into()
    };
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => String::from_utf8_lossy(rest),
    };
    let is_malformed = text.contains(char::REPLACEMENT_CHARACTER);
    (text, is_malformed)
}

/// [`decode`] for a stream: its text, in pieces as they arrive.
pub fn decode_stream(mut input: impl BufRead) -> impl Iterator<Item = io::Result<String>> {
    let mut decoder = encoding_rs::UTF_8.new_decoder();
    std::iter::from_fn(move || {
        let bytes = match input.fill_buf() {
            Ok([]) => return None,
            Ok(bytes) => bytes,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => &[],
            Err(error) => return Some(Err(error)),
        };
        let mut text = String::with_capacity(decoder.max_utf8_buffer_length(bytes.len())?);
        let (_, read, _) = decoder.decode_to_string(bytes, &mut text, false);
        input.consume(read);
        Some(Ok(text))
    })
}

/// The text on one line, with everything that could steer a terminal spelled out as an escape.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for letter in text.chars() {
        let reorders_text = matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if letter.is_control() || reorders_text {
            shown.extend(letter.escape_default());
        } else {
            shown.push(letter);
        }
    }
    shown
}

/// The text as lines of at most `columns`, broken at spaces, and inside any word that is longer than a line.
/// Each line but the first starts with `indent`.
pub fn wrapped(text: &str, columns: usize, indent: &str) -> Vec<String> {
    // Specs, paths and flags have hyphens, and should stay whole for copying.
    let options = textwrap::Options::new(columns).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options.subsequent_indent(indent)).into_iter().map(Cow::into_owned).collect()
}

/// The start of the text, printable and in quotes, for an error message.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    let start: String = text.chars().take(LONGEST).collect();
    let cut = if start.len() < text.len() { "..." } else { "" };
    format!("'{}{cut}'", printable(&start))
}

/// A count with its thousands grouped: `1,048,576`.
pub fn grouped(count: u64) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

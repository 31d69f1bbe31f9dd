//! Text that comes from outside: reading it, and showing it safely.

use std::borrow::Cow;
use std::io::{self, BufRead};

/// A file's text: UTF-8, or UTF-16 with a byte-order mark.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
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

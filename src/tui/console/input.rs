//! Reading standard input line by line.

use std::io;
use std::ops::ControlFlow;

use slide2048::MAX_POSITION_BYTES;
use slide2048::text::decode_stream;

use super::Failure;

/// Gives `take` each line that is not blank, with its number, as it comes: another program can hold a conversation.
/// Of a line that is too long for a position it gets only enough to show that.
pub fn each_line(mut take: impl FnMut(u64, &str) -> Result<ControlFlow<()>, Failure>) -> Result<(), Failure> {
    let (mut line, mut number) = (String::new(), 1_u64);
    // The rest of a line that was too long is no new line.
    let mut is_rest = false;
    for piece in decode_stream(io::stdin().lock()).chain([Ok("\n".to_owned())]) {
        for part in piece?.split_inclusive(['\n', '\r']) {
            line += if is_rest { "" } else { part };
            let (has_ended, is_long) = (part.ends_with(['\n', '\r']), line.len() > MAX_POSITION_BYTES);
            if has_ended || is_long {
                if (is_long || !line.trim().is_empty()) && take(number, &line)?.is_break() {
                    return Ok(());
                }
                line.clear();
                is_rest = !has_ended;
            }
            number += u64::from(part.ends_with('\n'));
        }
    }
    Ok(())
}

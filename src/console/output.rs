//! Writing to the standard streams. `println!` panics on a closed pipe, so nothing here uses it.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use indicatif::ProgressStyle;
use serde::Serialize;
use slide2048::internal::text::printable;

use super::Failure;

/// One line of results.
pub fn line(text: impl Display) -> Result<(), Failure> {
    Ok(writeln!(io::stdout(), "{text}")?)
}

/// One line of JSON.
pub fn json(value: &impl Serialize) -> Result<(), Failure> {
    let mut out = BufWriter::new(io::stdout().lock());
    serde_json::to_writer(&mut out, value).map_err(io::Error::from)?;
    Ok(writeln!(out).and_then(|()| out.flush())?)
}

/// The look of a progress bar. A template that cannot be read is no reason to stop the work.
pub fn bar_style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar())
}

/// Something that the user should know, and that is not a result.
pub fn notice(text: impl Display) {
    // A notice that cannot be shown is no reason to stop the work.
    let _ = writeln!(io::stderr(), "note: {}", printable(&text.to_string()));
}

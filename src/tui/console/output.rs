//! Writing to the standard streams. `println!` panics on a closed pipe, so nothing here uses it.

use std::fmt::{self, Display};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressState, ProgressStyle};
use serde::Serialize;
use slide2048::text::printable;

use super::Failure;

/// One line of results.
pub fn line(text: impl Display) -> Result<(), Failure> {
    Ok(writeln!(io::stdout(), "{text}")?)
}

/// How wide a line of results can be before it wraps.
pub fn columns() -> usize {
    let size =
        crossterm::terminal::size().ok().filter(|&(columns, _)| columns > 0 && io::stdout().is_terminal());
    size.map_or(usize::MAX, |(columns, _)| columns.into())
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

/// A bar that redraws itself on a thread of its own, with `{status}` in its template.
pub fn ticking(
    length: u64,
    template: &str,
    status: impl Fn(&ProgressState) -> String + Clone + Send + Sync + 'static,
) -> ProgressBar {
    let style = bar_style(template);
    let style = style.with_key("status", move |state: &ProgressState, out: &mut dyn fmt::Write| {
        // It writes to memory.
        let _ = out.write_str(&status(state));
    });
    let bar = ProgressBar::new(length).with_style(style);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    bar
}

/// Something that the user should know, and that is not a result.
pub fn notice(text: impl Display) {
    // A notice that cannot be shown is no reason to stop the work.
    let _ = writeln!(io::stderr(), "note: {}", printable(&text.to_string()));
}

/// How long work is going, if standard error is a terminal.
pub fn progress(text: impl Display) {
    if io::stderr().is_terminal() {
        let _ = writeln!(io::stderr(), "{text}");
    }
}

/// Bad input that the work goes on after.
pub fn fault(cause: impl Display) {
    let _ = writeln!(io::stderr(), "error: {}", printable(&cause.to_string()));
}

//! Telling the user about long work before it has a result.

use indicatif::ProgressBar;
use slide2048::bot::{News, with_listener};
use slide2048::{Setup, Size};

use super::output;

const STEPS: u64 = 1000;

/// Draws a share from 0 to 1 as a bar, if standard error is a terminal. At 1 the bar goes away.
pub fn progress_bar() -> impl Fn(f32) + Send + Sync {
    let bar = ProgressBar::new(STEPS).with_style(output::bar_style("{wide_bar} {percent:>3}% {elapsed}"));
    move |done| match done {
        1.0.. => bar.finish_and_clear(),
        _ => bar.set_position((done * STEPS as f32) as u64),
    }
}

/// The setup for a bot that may say on standard error what it is doing to get ready.
pub fn setup(size: Size) -> Setup {
    let progress = progress_bar();
    with_listener(Setup::new(size), move |news| match news {
        News::Notice(text) => output::notice(text),
        News::Progress(done) => progress(done),
    })
}

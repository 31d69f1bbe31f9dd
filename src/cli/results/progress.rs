//! Progress on standard error. It is drawn only when that is a terminal.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use indicatif::ProgressBar;
use slide2048::Game;
use slide2048::internal::arena::figure;
use slide2048::internal::text::grouped;

use crate::cli::output::ticking;

/// Counts finished games. The time left comes from the mean pace so far, since the recent pace
/// swings with whichever bots have just played.
pub fn games(count: u64) -> ProgressBar {
    ticking(count, "{wide_bar} {human_pos}/{human_len} games, {elapsed}{status}", move |state| {
        let games_left = count.saturating_sub(state.pos()) as f64;
        let seconds = state.elapsed().as_secs_f64() / state.pos() as f64 * games_left;
        let left = Duration::try_from_secs_f64(seconds.ceil());
        left.map(|left| format!(", about {:#} left", indicatif::HumanDuration(left))).unwrap_or_default()
    })
}

/// The state of one game as it is played. An update is three plain stores.
pub struct Live {
    figures: Arc<[AtomicU64; 3]>,
    bar: ProgressBar,
}

impl Live {
    pub fn new() -> Self {
        let figures = Arc::new([0, 0, 0].map(AtomicU64::new));
        let shown = Arc::clone(&figures);
        let bar = ticking(0, "{status}", move |state| {
            let [moves, score, tile] = shown.each_ref().map(|figure| figure.load(Relaxed));
            let speed = figure(moves as f64 / state.elapsed().as_secs_f64().max(1e-3));
            format!("move {}, score {}, largest tile {tile}, {speed} moves/s", grouped(moves), grouped(score))
        });
        Self { figures, bar }
    }

    #[inline]
    pub fn update(&self, game: &Game) {
        let [moves, score, tile] = &*self.figures;
        moves.store(game.moves(), Relaxed);
        score.store(game.score(), Relaxed);
        tile.store(game.max_tile().value(), Relaxed);
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

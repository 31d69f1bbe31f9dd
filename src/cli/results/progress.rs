//! Progress on standard error. It is drawn only when that is a terminal.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use indicatif::ProgressBar;
use slide2048::lab::{figure, moves_to_make};
use slide2048::text::grouped;
use slide2048::{Fours, Game, Tile};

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
    pub fn new(game: &Game) -> Self {
        let figures = Arc::new([game.moves(), game.score(), game.max_tile().value()].map(AtomicU64::new));
        let (shown, first_sum, fours) = (Arc::clone(&figures), game.grid().tile_sum(), game.fours());
        let bar = ticking(0, "{status}", move |state| {
            status(shown.each_ref().map(|figure| figure.load(Relaxed)), first_sum, fours, state.elapsed())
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

/// The next tile is due when the new tiles have added up to it.
fn status([moves, score, tile]: [u64; 3], first_sum: u64, fours: Fours, elapsed: Duration) -> String {
    let speed = moves as f64 / elapsed.as_secs_f64().max(1e-3);
    let moves_left = Tile::try_from(2 * tile)
        .map_or(0, |next| moves_to_make(next, first_sum, fours).saturating_sub(moves));
    let next =
        Duration::try_from_secs_f64((moves_left as f64 / speed).ceil()).ok().filter(|time| !time.is_zero());
    let next =
        next.map(|time| format!(" (next in {:#})", indicatif::HumanDuration(time))).unwrap_or_default();
    format!("move {}, score {}, tile {tile}{next}, {} moves/s", grouped(moves), grouped(score), figure(speed))
}

impl Drop for Live {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_status_gives_the_time_to_the_next_tile() {
        // A new tile is worth 2.2, so 2^21 is due at move 953,249.
        let at = |moves| status([moves, 5, 1 << 20], 4, Fours::CLASSIC, Duration::from_secs(moves / 1000));
        assert_eq!(at(773_000), "move 773,000, score 5, tile 1048576 (next in 3m), 1,000 moves/s");
        assert_eq!(at(954_000), "move 954,000, score 5, tile 1048576, 1,000 moves/s");
        assert!(!at(0).contains("next"));
    }
}

//! Recorded games: writing and reading them, going back and forth in them, and judging their moves.
//!
//! ```
//! use slide2048::replay::{History, Recorder, Replay};
//! use slide2048::{Direction, Game, Seed, Size};
//!
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("game.replay");
//! let mut game = Game::new(Size::CLASSIC, Seed::new(1));
//! let mut recorder = Recorder::create(&path, &game, None)?;
//! for direction in Direction::ALL {
//!     if let Some(turn) = game.play(direction) {
//!         recorder.record(turn)?;
//!     }
//! }
//! recorder.finish()?;
//!
//! let history = History::read(&mut Replay::open(&path)?)?;
//! assert_eq!(history.game(), &game);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod format;
mod history;
mod reader;
mod recorder;
mod review;
mod save;
mod verse;

pub use history::History;
pub use reader::Replay;
pub use recorder::Recorder;
pub use review::{Mistake, Review, review};
pub use save::{Marks, SaveFile};

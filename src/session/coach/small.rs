//! A quick player for 2x4 and 3x3.
//!
//! `beam` solves a new detour for every position that its own games do not meet, which is far too slow for hundreds of
//! games. This one keeps its detours, since all the games from one position pass through much the same boards.

use std::sync::Arc;

use crate::bot::Opening;
use crate::engine::solve::{Beam, Frame};
use crate::{Analysis, Bot, BotError, Direction, Effort, Grid};

/// The widths of the detour from the position that is studied, and of those from where a game has left that.
const FIRST_WIDTHS: [usize; 2] = [400, 150];
const LATER_WIDTHS: [usize; 2] = [40, 20];
/// The later ones that are kept. Every look-up goes through them all.
const MOST_LATER: usize = 6;
/// A detour's work, for each board of its width.
const WORK_PER_WIDTH: u64 = 200;

pub struct Detours {
    frame: Frame,
    opening: Arc<Opening>,
    detours: Vec<Beam>,
    effort: Effort,
}

impl Detours {
    pub fn new(frame: Frame, opening: Arc<Opening>) -> Self {
        Self { frame, opening, detours: Vec::new(), effort: Effort::default() }
    }
}

impl Bot for Detours {
    fn start(&mut self, _seed: u64) {
        self.detours.clear();
    }

    /// It solves a detour for its first position, and for any in which it knows no move.
    fn choose(&mut self, grid: &Grid) -> Result<Option<Direction>, BotError> {
        let known = self.analyze(grid)?.best().filter(|_| !self.detours.is_empty());
        let lost = self.frame.place(grid).filter(|_| known.is_none() && grid.legal_moves().count() > 1);
        let Some(position) = lost else { return Ok(known.or_else(|| grid.legal_moves().next())) };
        let widths = if self.detours.is_empty() { FIRST_WIDTHS } else { LATER_WIDTHS };
        if self.detours.len() > MOST_LATER {
            self.detours.remove(1);
        }
        self.detours.push(self.opening.beam.detour(position, widths, || false));
        let best = self.analyze(grid)?.best();
        self.effort = Effort::new(1, WORK_PER_WIDTH * widths[0] as u64);
        Ok(best.or_else(|| grid.legal_moves().next()))
    }

    /// The points to come, for the moves that it knows.
    fn analyze(&mut self, grid: &Grid) -> Result<Analysis, BotError> {
        self.effort = Effort::new(1, 1);
        Ok(Analysis::new(Direction::ALL.map(|direction| {
            let slide = grid.slide(direction)?;
            let (after, beams) =
                (self.frame.place(&slide.after)?, self.detours.iter().chain([&self.opening.beam]));
            let points = beams.filter_map(|beam| beam.points_after(after)).reduce(f32::max)?;
            Some(slide.gain as f64 + f64::from(points))
        })))
    }

    fn effort(&self) -> Option<Effort> {
        Some(self.effort)
    }
}

//! Nearly exact play on small boards, with nothing to store.

use std::sync::Arc;
use std::time::Duration;

use super::shared::{Source, shared};
use super::{Analysis, Bot, BotError, BotFactory, BotSpec, Kind, Settings, Setup, SpecError, expectimax};
use crate::board::Packed;
use crate::params::{Key, Range};
use crate::solve::{Beam, Frame, MOST_CELLS};
use crate::{Direction, Grid, Size};

pub const KIND: Kind = Kind {
    name: "beam",
    summary: "solves only the likely positions, at once; boards of up to 9 cells",
    plays: |size| size.cells() <= MOST_CELLS,
    keys: |size| vec![width_key(size)],
    prepare,
};

/// The layers of a detour, and the afterstates in each. A game leaves the opening only when it is nearly lost,
/// but a person's position can be far from it.
const DETOUR_IN_PLAY: [usize; 2] = [24, 100];
const DETOUR_IN_ANALYSIS: [usize; 2] = [64, 300];
/// Under this tile sum, no detour makes a tile that is too large for a packed board.
const MOST_TILE_SUM: u64 = 1 << 15;

fn width_key(size: Size) -> Key {
    // A cell less halves the length of a game, so twice the width takes the same time.
    let width = if size.cells() == MOST_CELLS { 1000.0 } else { 2000.0 };
    Key::number(
        "width",
        width,
        "the boards kept for each tile sum",
        Range::log(10.0, 20_000.0).whole().effort(),
    )
}

fn prepare(settings: &Settings, setup: &Setup) -> Result<BotFactory, SpecError> {
    let frame = Frame::new(setup.size).map_err(|_| {
        settings.error(format!("it plays boards of up to {MOST_CELLS} cells, not {}", setup.size))
    })?;
    let width = settings.number(&width_key(setup.size))? as usize;
    let source = Source::Weights(format!("beam {width}"), frame.size);
    let opening = shared(source, || Ok::<_, SpecError>(Beam::opening(frame, width)))?;
    let stand_in = expectimax::KIND.name.parse::<BotSpec>()?.prepare(setup)?;
    Ok(settings.factory(move |stop| BeamBot {
        frame,
        opening: Arc::clone(&opening),
        stand_in: stand_in.make_stopped_by(stop),
    }))
}

struct BeamBot {
    frame: Frame,
    opening: Arc<Beam>,
    /// Searches a typed position with tiles far larger than a game can make.
    stand_in: Box<dyn Bot>,
}

impl BeamBot {
    fn place(&self, grid: &Grid) -> Option<Packed> {
        self.frame.place(grid).filter(|_| grid.tile_sum() < MOST_TILE_SUM)
    }

    fn with_detour(&mut self, grid: &Grid, [layers, width]: [usize; 2]) -> Result<Analysis, BotError> {
        let Some(position) = self.place(grid) else { return self.stand_in.analyze(grid) };
        Ok(self.values(grid, &[&self.opening, &self.opening.detour(position, layers, width)]))
    }

    /// A move is worth its own points and those to come. It has no value if none of the beams has it.
    fn values(&self, grid: &Grid, beams: &[&Beam]) -> Analysis {
        Analysis::new(Direction::ALL.map(|direction| {
            let slide = grid.slide(direction)?;
            let after = self.place(&slide.after)?;
            let points = beams.iter().filter_map(|beam| beam.points_after(after)).reduce(f32::max)?;
            Some(slide.gain as f64 + f64::from(points))
        }))
    }
}

impl Bot for BeamBot {
    fn set_time_left(&mut self, time: Option<Duration>) {
        self.stand_in.set_time_left(time);
    }

    fn choose(&mut self, grid: &Grid) -> Result<Option<Direction>, BotError> {
        match self.values(grid, &[&self.opening]).best() {
            None => Ok(self.with_detour(grid, DETOUR_IN_PLAY)?.best()),
            planned => Ok(planned),
        }
    }

    fn analyze(&mut self, grid: &Grid) -> Result<Analysis, BotError> {
        self.with_detour(grid, DETOUR_IN_ANALYSIS)
    }
}

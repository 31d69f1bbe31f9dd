//! Exact best play for the mean score, on small boards.

use std::io::ErrorKind::{NotADirectory, NotFound};
use std::sync::Arc;
use std::time::Duration;

use super::shared::{Source, shared};
use super::{
    Analysis, Bot, BotError, BotFactory, Kind, Method, News, Settings, Setup, SpecError, expectimax,
};
use crate::engine::solve::{MOST_CELLS, SolveError, ValueTable, Watch};
use crate::formats::store::{StoreError, shown};
use crate::{Direction, Grid};

/// Up to this size, solving takes a few milliseconds, and nothing is stored.
pub const MOST_CELLS_AT_ONCE: usize = 6;

pub const KIND: Kind = Kind {
    name: "perfect",
    summary: "exact best play for the score, on boards of up to 9 cells",
    method: Method::Perfect,
    plays: |size| size.cells() <= MOST_CELLS,
    keys: |_| Vec::new(),
    prepare,
};

fn prepare(settings: &Settings, setup: &Setup) -> Result<BotFactory, SpecError> {
    let table = shared(Source::Solved(setup.size.min(setup.size.transposed()), setup.fours), || table(setup))
        .map_err(|cause| settings.error(cause))?;
    let stand_in = expectimax::KIND.spec().prepare(setup)?;
    Ok(settings
        .factory(move |stop| Perfect { table: Arc::clone(&table), stand_in: stand_in.make_stopped_by(stop) }))
}

fn table(setup: &Setup) -> Result<ValueTable, SolveError> {
    let Setup { size, fours, ref stop, ref tell, .. } = *setup;
    if !(MOST_CELLS_AT_ONCE + 1..=MOST_CELLS).contains(&size.cells()) {
        return ValueTable::compute(size, fours, Watch { stop, progress: &|_| () });
    }
    let path = ValueTable::path(size, fours);
    match path.as_ref().map(|path| ValueTable::load(path, size, fours)) {
        Ok(Ok(table)) => return Ok(table),
        Ok(Err(StoreError::Read { source, .. })) if matches!(source.kind(), NotFound | NotADirectory) => {}
        Ok(Err(damage)) => tell(News::Notice(&damage.to_string())),
        Err(_) => {}
    }
    let place = path.as_ref().map(|path| format!(", and keeping up to 250 MB in {}", shown(path)));
    tell(News::Notice(&format!(
        "solving {size} first, which can take a minute{}",
        place.unwrap_or_default()
    )));
    let table =
        ValueTable::compute(size, fours, Watch { stop, progress: &|done| tell(News::Progress(done)) });
    tell(News::Progress(1.0));
    let table = table?;
    if let Err(error) = path.and_then(|path| table.save(&path)) {
        tell(News::Notice(&format!("{error}; the table will be computed again next time")));
    }
    Ok(table)
}

struct Perfect {
    table: Arc<ValueTable>,
    /// Searches a typed position that no game reaches, and that the table therefore lacks.
    stand_in: Box<dyn Bot>,
}

impl Perfect {
    /// A move is worth its own points, and the mean of those that best play scores after it.
    fn exact(&self, grid: &Grid) -> Option<Analysis> {
        let mut values = [None; 4];
        for (value, direction) in values.iter_mut().zip(Direction::ALL) {
            if let Some(slide) = grid.slide(direction) {
                *value = Some(slide.gain as f64 + f64::from(self.table.points_after(&slide.after)?));
            }
        }
        Some(Analysis::new(values))
    }
}

impl Bot for Perfect {
    fn set_time_left(&mut self, time: Option<Duration>) {
        self.stand_in.set_time_left(time);
    }

    fn choose(&mut self, grid: &Grid) -> Result<Option<Direction>, BotError> {
        Ok(self.analyze(grid)?.best())
    }

    fn analyze(&mut self, grid: &Grid) -> Result<Analysis, BotError> {
        self.exact(grid).map_or_else(|| self.stand_in.analyze(grid), Ok)
    }
}

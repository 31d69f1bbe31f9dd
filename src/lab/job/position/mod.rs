//! Solving a position of the user's own, for as long as they like.

mod branch;
mod chances;
mod pace;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use self::branch::Branch;
use self::chances::Chances;
use self::pace::Pace;
use super::JobError;
use super::games::out_of_reach;
use crate::board::Packed;
use crate::engine::eval::hazard::Network;
use crate::engine::solve::likely::{Entry, Problem, Settings, Solver};
use crate::engine::solve::{Frame, MOST_CELLS, Small, Watch};
use crate::engine::tablebase::{Solved, Task};
use crate::formats::store::{FileKind, Gate};
use crate::text::grouped;
use crate::{Direction, Fours, Grid, Size, Stop, Tile};

/// The most that the new tiles may have to add up to. Further off, a pass of any useful width takes minutes.
const FARTHEST: u64 = 4096;
/// Each pass on 4x4 is this much wider than the last.
const GROWTH: f32 = 1.3;
/// The most boards in the file, which then takes about 3 MB.
const MOST_STORED: f32 = 2e6;
/// The least time between two checkpoints.
const CHECKPOINT_GAP: Duration = Duration::from_secs(120);

/// A position to solve.
#[derive(Clone, Debug)]
pub struct PositionJob {
    /// With the player to move.
    pub position: Grid,
    /// The tile to make; by default the first above the position's tile sum.
    pub target: Option<Tile>,
    /// The chance that a new tile is a 4.
    pub fours: Fours,
    /// No pass is begun that would end after this, but the first.
    pub time: Option<Duration>,
    /// The width of the last pass.
    pub width: Option<usize>,
    /// Where the result goes, as a tablebase.
    pub out: Option<PathBuf>,
    /// Whether to overwrite that file.
    pub force: bool,
}

impl PositionJob {
    /// Solves on all threads of the pool, until the time is up or a stop is requested. `tell` hears of each pass.
    pub fn run(&self, stop: &Stop, tell: &dyn Fn(&Chances)) -> Result<Chances, JobError> {
        let target = self.target().map_err(JobError::Input)?;
        let mut gate = Gate::default().overwriting(self.force);
        self.out.iter().try_for_each(|path| gate.admit(path, FileKind::Book))?;
        let size = self.position.size();
        let too_large = || JobError::input("the solver holds tiles of up to 32768, and makes up to 65536");
        if size == Size::CLASSIC {
            let ranks =
                self.position.classic_ranks().filter(|_| target.rank() <= 16).ok_or_else(too_large)?;
            return self.solve_classic(Packed::from_ranks(ranks), target, stop, tell);
        }
        let frame = Frame::new(size, self.fours).map_err(|_| {
            JobError::input(format!(
                "positions of 4x4 and of up to {MOST_CELLS} cells are solved, not of {size}"
            ))
        })?;
        if self.out.is_some() {
            return Err(JobError::input(format!("a tablebase is for 4x4; on {size}, `perfect` plays best")));
        }
        (target.rank() < 16).then_some(()).ok_or_else(too_large)?;
        self.solve_small(frame, target, stop, tell)
    }

    fn target(&self) -> Result<Tile, String> {
        let (grid, sum) = (&self.position, self.position.tile_sum());
        if grid.legal_moves().next().is_none() {
            return Err("the game is over: no move changes this board".to_owned());
        }
        let (above, within) = (Tile::clamped(sum.ilog2() as u8 + 1), Tile::clamped(sum.ilog2() as u8));
        // In a chain of merges, the tiles add up to a tile that is still to be made.
        let is_merging = above.value() - sum > FARTHEST && grid.max_tile() < Some(within);
        let target = self.target.unwrap_or(if is_merging { within } else { above });
        if let Some(tile) = grid.max_tile().filter(|&tile| tile >= target) {
            return Err(format!("the board has {tile} already, so the target must be larger than that"));
        }
        match (out_of_reach(target, grid), target.value().saturating_sub(sum)) {
            (Some(cause), _) => Err(cause),
            (None, ..=FARTHEST) => Ok(target),
            (None, missing) => Err(format!(
                "{target} is too far away: it takes {} more in new tiles, and the solver looks {} ahead",
                grouped(missing),
                grouped(FARTHEST)
            )),
        }
    }

    fn solve_classic(
        &self,
        position: Packed,
        target: Tile,
        stop: &Stop,
        tell: &dyn Fn(&Chances),
    ) -> Result<Chances, JobError> {
        let (network, sum) = (Arc::new(Network::built_in()?), position.tile_sum());
        let (task, watch) =
            (Task::tile(target.rank(), sum).with_fours(self.fours), Watch { stop, progress: &|_| () });
        let mut branches = Branch::all(position, &task, &network)?;
        let mut pace = Pace::new(self, task.layers_from(position) + 2, GROWTH)?;
        let (mut found, mut saved) = (None, Instant::now());
        loop {
            let shares = Branch::shares(&mut branches);
            let passed = branches.iter_mut().zip(shares).try_for_each(|(branch, share)| {
                branch.pass((share * pace.width as f32).ceil() as usize, sum, pace.learning_rate(), watch)
            });
            if passed.is_ok() || found.is_some() {
                let chances = [0, 1, 2, 3].map(|way| branches.iter().find_map(|branch| branch.chances[way]));
                let boards = branches.iter().map(Branch::boards).sum();
                found = Some(Chances {
                    position: self.position.clone(),
                    target,
                    chances,
                    boards,
                    is_exact: false,
                });
            }
            let (found, goes_on) =
                (found.as_ref().ok_or(JobError::Stopped)?, passed.is_ok() && pace.goes_on());
            if passed.is_ok() {
                tell(found);
            }
            if let Some(out) = self.out.as_ref().filter(|_| !goes_on || saved.elapsed() >= CHECKPOINT_GAP) {
                let shares = Branch::shares(&mut branches);
                let cut =
                    |(branch, share): (&mut Branch, f32)| branch.stretch((share * MOST_STORED) as usize);
                let stretches = branches.iter_mut().zip(shares).map(cut).collect();
                Solved { stretches, network: Arc::clone(&network) }.save(out)?;
                saved = Instant::now();
            }
            if !goes_on {
                return Ok(found.clone());
            }
        }
    }

    fn solve_small(
        &self,
        frame: Frame,
        target: Tile,
        stop: &Stop,
        tell: &dyn Fn(&Chances),
    ) -> Result<Chances, JobError> {
        let afters = Direction::ALL.map(|way| frame.place(&self.position.slide(way)?.after));
        let sum = self.position.tile_sum() as u32;
        // No cell holds more than half the target until it is made.
        let last_sum = frame.size.cells() as u32 * target.value() as u32 / 2;
        let settings = Settings { trust: 0.0, ..Settings::for_risk(1.0) };
        let mut solver =
            Solver::new(Small { frame, goal: target.rank() }, &entries(afters), sum, last_sum, settings);
        // But hardly any board gets far past the target's sum.
        let layers = target.value().saturating_sub(sum.into()) as usize / 2 + 32;
        let (mut pace, mut found) = (Pace::new(self, layers, 4.0)?, None);
        while solver.pass(pace.width, Watch { stop, progress: &|_| () }).is_ok() {
            let (chances, boards, is_exact) =
                (chances_after(&solver, afters, sum), solver.boards(), solver.is_exact());
            tell(found.insert(Chances {
                position: self.position.clone(),
                target,
                chances,
                boards,
                is_exact,
            }));
            if is_exact || !pace.goes_on() {
                break;
            }
        }
        found.ok_or(JobError::Stopped)
    }
}

/// Each move is solved as closely as the others, since its chance is shown too.
fn entries(afters: [Option<Packed>; 4]) -> Vec<Entry> {
    afters.into_iter().flatten().map(|after| Entry { after, mass: 0.25 }).collect()
}

/// The safe values of afterstates with this tile sum.
fn chances_after<P: Problem>(solver: &Solver<P>, afters: [Option<Packed>; 4], sum: u32) -> [Option<f32>; 4] {
    afters.map(|after| Some(solver.value(after?, sum).safe.min(1.0)))
}

//! Solving a position of the user's own, for as long as they like.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::JobError;
use super::games::out_of_reach;
use crate::board::Packed;
use crate::engine::eval::hazard::Network;
use crate::engine::solve::likely::{Entry, Problem, Settings, Solver, check_boards};
use crate::engine::solve::{Frame, MOST_CELLS, Small, SolveError, Watch};
use crate::engine::tablebase::{Finish, Solved, Stretch, Task};
use crate::formats::store::{FileKind, Gate};
use crate::lab::train::hazard::Study;
use crate::text::grouped;
use crate::{Direction, Grid, Size, Stop, Tile};

/// The most that the new tiles may have to add up to. Further off, a pass of any useful width takes minutes.
const FARTHEST: u64 = 4096;
/// The boards of the first pass, which takes about a second.
const FIRST_BOARDS: usize = 300_000;
/// The boards of the widest pass, unless a width is asked for. It then takes up to 4 GB.
const USUAL_MOST_BOARDS: usize = 20_000_000;
/// Each pass is this much wider than the last.
const GROWTH: f32 = 1.3;
/// The most boards in the file, which then takes about 3 MB.
const MOST_STORED: usize = 2_000_000;
/// The least time between two checkpoints.
const CHECKPOINT_GAP: Duration = Duration::from_secs(120);

/// A position to solve.
#[derive(Clone, Debug)]
pub struct PositionJob {
    /// With the player to move.
    pub position: Grid,
    /// The tile to make; by default the first above the position's tile sum.
    pub target: Option<Tile>,
    /// No pass is begun that would end after this, but the first.
    pub time: Option<Duration>,
    /// The width of the last pass.
    pub width: Option<usize>,
    /// Where the result goes, as a tablebase.
    pub out: Option<PathBuf>,
    /// Whether to overwrite that file.
    pub force: bool,
}

/// What the passes so far have found.
#[derive(Clone, Debug)]
pub struct Chances {
    position: Grid,
    target: Tile,
    /// By direction number; `None` for a move that changes nothing.
    chances: [Option<f32>; 4],
    boards: usize,
    /// Whether every board that can follow was valued.
    is_exact: bool,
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
        let frame = Frame::new(size).map_err(|_| {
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
        let afters = position.slides().map(|after| Some(after).filter(|&after| after != position));
        let (task, entries) = (Task::tile(target.rank(), sum), entries(afters));
        let (mut study, mut layers) = (Study::new(&network)?, Vec::new());
        let settings = study.first_settings(&task, &entries);
        let mut pace = Pace::new(self, task.layers_from(position) + 2, GROWTH)?;
        let (mut found, mut saved) = (None, Instant::now());
        loop {
            let mut solver = study.solver(&task, &entries, settings, layers);
            let goes_on = pace.pass(&mut solver, stop);
            if goes_on.is_some() {
                tell(found.insert(self.chances(target, &solver, afters, false)));
            }
            let found = found.as_ref().ok_or(JobError::Stopped)?;
            if let Some(out) =
                self.out.as_ref().filter(|_| goes_on != Some(true) || saved.elapsed() >= CHECKPOINT_GAP)
            {
                let finish = Finish::of(settings, pace.width);
                let stretch = Stretch::new(task.clone(), &solver.cut(MOST_STORED), finish, &network);
                Solved { stretches: vec![stretch], network: Arc::clone(&network) }.save(out)?;
                saved = Instant::now();
            }
            if goes_on != Some(true) {
                return Ok(found.clone());
            }
            layers = solver.into_layers();
            // A stop ends the next pass at once, and that leaves this one standing.
            let _ = study.teach(
                &task,
                &layers,
                settings,
                pace.learning_rate(),
                Watch { stop, progress: &|_| () },
            );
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
        loop {
            let goes_on = pace.pass(&mut solver, stop);
            let is_exact = solver.is_exact();
            if goes_on.is_some() {
                tell(found.insert(self.chances(target, &solver, afters, is_exact)));
            }
            if goes_on != Some(true) || is_exact {
                return found.ok_or(JobError::Stopped);
            }
        }
    }

    fn chances<P: Problem>(
        &self,
        target: Tile,
        solver: &Solver<P>,
        afters: [Option<Packed>; 4],
        is_exact: bool,
    ) -> Chances {
        let sum = self.position.tile_sum() as u32;
        Chances {
            position: self.position.clone(),
            target,
            chances: afters.map(|after| Some(solver.value(after?, sum).safe.min(1.0))),
            boards: solver.boards(),
            is_exact,
        }
    }
}

/// Each move is solved as closely as the others, since its chance is shown too.
fn entries(afters: [Option<Packed>; 4]) -> Vec<Entry> {
    afters.into_iter().flatten().map(|after| Entry { after, mass: 0.25 }).collect()
}

/// The widths of the passes, so that they fill the time.
struct Pace {
    width: usize,
    most: usize,
    growth: f32,
    passes: u32,
    started: Instant,
    time: Option<Duration>,
    /// When the last pass ended, from the start.
    last_end: Duration,
}

impl Pace {
    fn new(job: &PositionJob, layers: usize, growth: f32) -> Result<Self, SolveError> {
        let most = job.width.unwrap_or(USUAL_MOST_BOARDS / layers);
        // The last pass is kept while the next is made.
        check_boards(most.saturating_mul(2 * layers))?;
        let (width, started) = ((FIRST_BOARDS / layers).min(most), Instant::now());
        Ok(Self { width, most, growth, passes: 0, started, time: job.time, last_end: Duration::ZERO })
    }

    /// Makes the next pass, and says whether another should follow. `None` if it was stopped.
    fn pass<P: Problem>(&mut self, solver: &mut Solver<P>, stop: &Stop) -> Option<bool> {
        solver.pass(self.width, Watch { stop, progress: &|_| () }).ok()?;
        let now = self.started.elapsed();
        let took = now - std::mem::replace(&mut self.last_end, now);
        let affordable =
            self.time.map_or(f32::INFINITY, |time| time.saturating_sub(now).div_duration_f32(took));
        // What is left after a pass of the usual width would be wasted unless it holds another.
        let growth = if affordable < self.growth * (1.0 + self.growth) { affordable } else { self.growth };
        let next = ((self.width as f32 * growth).ceil() as usize).min(self.most);
        self.passes += 1;
        Some(next > std::mem::replace(&mut self.width, next))
    }

    /// Later lessons only refine the first ones.
    fn learning_rate(&self) -> f32 {
        1.0 / (1.0 + 0.2 * self.passes as f32)
    }
}

impl Chances {
    /// The legal moves, best first.
    fn ranked(&self) -> Vec<(Direction, f32)> {
        let mut moves: Vec<_> =
            Direction::ALL.into_iter().filter_map(|way| Some((way, self.chances[way.index()]?))).collect();
        moves.sort_by(|a, b| b.1.total_cmp(&a.1));
        moves
    }

    /// All on one line, to show how a solve is going.
    pub fn line(&self) -> String {
        let moves = self.ranked().into_iter().map(|(way, chance)| format!("{way} {:.2}%", 100.0 * chance));
        format!("{:>11} boards: {}", grouped(self.boards as u64), moves.collect::<Vec<_>>().join(", "))
    }
}

impl fmt::Display for Chances {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "move    chance of {}", self.target)?;
        for (way, chance) in self.ranked() {
            writeln!(f, "{way:<6}{:>8.2}%", 100.0 * chance)?;
        }
        let boards = grouped(self.boards as u64);
        match self.is_exact {
            true => write!(f, "\nThese are exact: all {boards} boards that can follow were solved."),
            false => {
                write!(f, "\nThe {boards} likeliest boards were solved. A longer solve may find better play.")
            }
        }
    }
}

impl Serialize for Chances {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // More digits would be those of the float, not of the chance.
        let shown = |chance: f32| json!({"chance": (f64::from(chance) * 1e6).round() / 1e6});
        let moves =
            Direction::ALL.map(|way| (way.to_string(), self.chances[way.index()].map_or(Value::Null, shown)));
        let best = self.ranked().first().map(|&(way, _)| way);
        json!({
            "position": self.position, "target": self.target.value(), "best": best, "boards": self.boards,
            "exact": self.is_exact, "moves": Map::from_iter(moves),
        })
        .serialize(serializer)
    }
}

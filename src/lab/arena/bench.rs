//! Fixed workloads, timed.

use std::fmt;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use serde::Serialize;
use web_time::Instant;

use crate::board::{Packed, kinds_of_tile};
use crate::bot::play::{Ending, start_bot, take_turn};
use crate::cpu::Cpu;
use crate::engine::eval::hazard::Network;
use crate::engine::solve::Watch;
use crate::engine::solve::likely::{Entry, Settings, Solver};
use crate::engine::tablebase::{Classic, Task};
use crate::lab::job::JobError;
use crate::text::{grouped, printable};
use crate::{BotError, BotSpec, Fours, Game, Grid, Seed, Setup, Size, SpecError, Stop};

/// 400 positions from 4x4 games between bots.
const POSITIONS: &str = include_str!("../../../benches/positions.txt");
/// A timed run gets further on a quicker machine, so only this many of its moves are in its signature.
const SIGNED_MOVES: u64 = 1000;
/// The afterstate `edcb/789a/3210/1100`, from which 32768 is solved for, and the widths of the passes.
const TO_SOLVE: Packed = Packed(0x0011_0123_a987_bcde);
const WIDTHS: [usize; 3] = [500, 2000, 8000];

/// What a workload took.
#[derive(Clone, Debug, Serialize)]
pub struct Bench {
    bot: String,
    size: String,
    #[serde(flatten)]
    work: Work,
    threads: usize,
    cpu: &'static str,
    nodes: u64,
    seconds: f64,
    nodes_per_second: f64,
    /// Of what was found, so that a change of speed can be shown to change nothing else.
    signature: String,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(untagged)]
enum Work {
    Games { moves: u64, moves_per_second: f64 },
    Positions { positions: usize },
    Solve { passes: usize },
}

/// The counts of a workload so far.
#[derive(Default)]
struct Tally {
    nodes: u64,
    seconds: f64,
    signature: crc32fast::Hasher,
}

impl Bench {
    /// Has a bot play the games of seed 1, one after another, for this many moves or else for this long.
    pub fn games<E: From<SpecError> + From<BotError>>(
        spec: &BotSpec,
        (size, fours): (Size, Fours),
        most_moves: Option<u64>,
        time: Duration,
    ) -> Result<Self, E> {
        let (stop, mut tally, mut moves) = (Stop::new(), Tally::default(), 0);
        let mut bot =
            spec.prepare(&Setup::new(size).fours(fours).parallel(true))?.make_stopped_by(stop.clone());
        // Reading the clock at each move would slow the quickest bots. The timer ends early if its sender is dropped.
        let (_running, timer) = mpsc::channel::<()>();
        if most_moves.is_none() {
            let stop = stop.clone();
            std::thread::spawn(move || {
                if timer.recv_timeout(time) == Err(RecvTimeoutError::Timeout) {
                    stop.request();
                }
            });
        }
        let started = Instant::now();
        'games: for index in 0.. {
            let mut game = Game::from_position_with(Grid::empty(size), Seed::new(1).game(index), fours);
            start_bot(&mut *bot, &game);
            loop {
                let turn = match take_turn(&mut game, &mut *bot, &stop) {
                    Ok(turn) => turn,
                    Err(Ending::Over) => break,
                    Err(Ending::Forfeit(error)) => return Err(error.into()),
                    Err(_) => break 'games,
                };
                moves += 1;
                tally.nodes += bot.effort().map_or(0, |effort| effort.nodes);
                if moves <= most_moves.unwrap_or(SIGNED_MOVES) {
                    tally.signature.update(&[turn.direction.index() as u8]);
                }
                if Some(moves) == most_moves {
                    break 'games;
                }
            }
        }
        tally.seconds = started.elapsed().as_secs_f64();
        let work = Work::Games { moves, moves_per_second: moves as f64 / tally.seconds };
        Ok(Self::new(spec.to_string(), size, work, tally))
    }

    /// Has a bot, or else the standard search, value the first of the positions.
    pub fn positions<E: From<SpecError> + From<BotError>>(
        bot: Option<&BotSpec>,
        positions: usize,
    ) -> Result<Self, E> {
        let mut work = Vec::new();
        for grid in POSITIONS.lines().take(positions).filter_map(|line| line.parse::<Grid>().ok()) {
            work.push((bot.cloned().map_or_else(|| standard_search(&grid).parse(), Ok)?, grid));
        }
        // Positions with the same search share a bot, which is set up outside the timing.
        work.sort_by_cached_key(|(spec, _)| spec.to_string());

        let mut tally = Tally::default();
        for group in work.chunk_by(|(a, _), (b, _)| a.settings().eq(b.settings())) {
            let mut bot = group[0].0.prepare(&Setup::new(Size::CLASSIC).parallel(true))?.make();
            bot.start(0);
            for (_, grid) in group {
                let started = Instant::now();
                let analysis = bot.analyze(grid)?;
                tally.seconds += started.elapsed().as_secs_f64();
                tally.nodes += bot.effort().map_or(0, |effort| effort.nodes);
                for (way, value) in analysis.ranked() {
                    tally.signature.update(format!("{way}{value}").as_bytes());
                }
            }
        }
        let name = bot.map_or("standard".to_owned(), BotSpec::to_string);
        Ok(Self::new(name, Size::CLASSIC, Work::Positions { positions: work.len() }, tally))
    }

    /// Makes up to three passes of the solver over one position. Its nodes are the boards that they keep.
    pub fn solver(passes: usize) -> Result<Self, JobError> {
        let (network, sum, mut tally) = (Network::built_in()?, TO_SOLVE.tile_sum(), Tally::default());
        let (task, entries) = (Task::tile(15, sum), [Entry { after: TO_SOLVE, mass: 1.0 }]);
        let (game, widths) = (Classic::new(&task, &network), &WIDTHS[..passes.min(WIDTHS.len())]);
        let mut solver = Solver::new(game, &entries, sum, task.last_sum, Settings::for_risk(0.2));
        let started = Instant::now();
        for &width in widths {
            solver.pass(width, Watch { stop: &Stop::new(), progress: &|_| () })?;
            tally.nodes += solver.boards() as u64;
            tally.signature.update(&solver.value(TO_SOLVE, sum).safe.to_le_bytes());
        }
        tally.seconds = started.elapsed().as_secs_f64();
        Ok(Self::new("solver".to_owned(), Size::CLASSIC, Work::Solve { passes: widths.len() }, tally))
    }

    /// The time of the work itself, without its set-up.
    pub fn time(&self) -> Duration {
        Duration::from_secs_f64(self.seconds)
    }

    fn new(bot: String, size: Size, work: Work, Tally { nodes, seconds, signature }: Tally) -> Self {
        Self {
            bot,
            size: size.to_string(),
            work,
            threads: rayon::current_num_threads(),
            cpu: Cpu::detect().name(),
            nodes,
            seconds,
            nodes_per_second: nodes as f64 / seconds,
            signature: format!("{:08x}", signature.finalize()),
        }
    }
}

/// The limits of nneonneo's engine, the usual yardstick.
fn standard_search(grid: &Grid) -> String {
    format!("expectimax:depth={},cutoff=0.0001", kinds_of_tile(grid).max(5) - 1)
}

impl fmt::Display for Bench {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { bot, size, work, threads, cpu, nodes, seconds, nodes_per_second, signature } = self;
        writeln!(
            f,
            "search     {}\nsize       {size}\nthreads    {threads}\ncpu        {cpu}",
            printable(bot)
        )?;
        match *work {
            Work::Games { moves, moves_per_second } => {
                writeln!(f, "moves      {}\nmoves/s    {}", grouped(moves), grouped(moves_per_second as u64))
            }
            Work::Positions { positions } => writeln!(f, "positions  {positions}"),
            Work::Solve { passes } => writeln!(f, "passes     {passes}"),
        }?;
        writeln!(f, "nodes      {}\nnodes/s    {}", grouped(*nodes), grouped(*nodes_per_second as u64))?;
        write!(f, "seconds    {seconds:.3}\nsignature  {signature}")
    }
}

//! A fixed search workload, timed.

use std::fmt;

use serde::Serialize;
use web_time::Instant;

use crate::board::kinds_of_tile;
use crate::cpu::Cpu;
use crate::text::{grouped, printable};
use crate::{BotError, BotSpec, Grid, Setup, Size, SpecError};

/// 400 positions from 4x4 games between bots.
const POSITIONS: &str = include_str!("../../../benches/positions.txt");

/// What the workload took.
#[derive(Clone, Debug, Serialize)]
pub struct Bench {
    bot: String,
    positions: usize,
    threads: usize,
    cpu: &'static str,
    nodes: u64,
    seconds: f64,
    nodes_per_second: f64,
    /// Of every value found, so that a change of speed can be shown to change nothing else.
    signature: String,
}

impl Bench {
    /// Has a bot, or else the standard search, value the first of the positions on all threads of the pool.
    pub fn run<E: From<SpecError> + From<BotError>>(
        bot: Option<&BotSpec>,
        positions: usize,
    ) -> Result<Self, E> {
        let mut work = Vec::new();
        for grid in POSITIONS.lines().take(positions).filter_map(|line| line.parse::<Grid>().ok()) {
            work.push((bot.cloned().map_or_else(|| standard_search(&grid).parse(), Ok)?, grid));
        }
        // Positions with the same search share a bot, which is set up outside the timing.
        work.sort_by_cached_key(|(spec, _)| spec.to_string());

        let (mut nodes, mut seconds, mut signature) = (0, 0.0, crc32fast::Hasher::new());
        for group in work.chunk_by(|(a, _), (b, _)| a.settings().eq(b.settings())) {
            let mut bot = group[0].0.prepare(&Setup::new(Size::CLASSIC).parallel(true))?.make();
            bot.start(0);
            for (_, grid) in group {
                let started = Instant::now();
                let analysis = bot.analyze(grid)?;
                seconds += started.elapsed().as_secs_f64();
                nodes += bot.effort().map_or(0, |effort| effort.nodes);
                for (way, value) in analysis.ranked() {
                    signature.update(format!("{way}{value}").as_bytes());
                }
            }
        }
        Ok(Self {
            bot: bot.map_or("standard".to_owned(), BotSpec::to_string),
            positions: work.len(),
            threads: rayon::current_num_threads(),
            cpu: Cpu::detect().name(),
            nodes,
            seconds,
            nodes_per_second: nodes as f64 / seconds,
            signature: format!("{:08x}", signature.finalize()),
        })
    }
}

/// The limits of nneonneo's engine, the usual yardstick.
fn standard_search(grid: &Grid) -> String {
    format!("expectimax:depth={},cutoff=0.0001", kinds_of_tile(grid).max(5) - 1)
}

impl fmt::Display for Bench {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { bot, positions, threads, cpu, nodes, seconds, nodes_per_second, signature } = self;
        writeln!(f, "search     {}", printable(bot))?;
        writeln!(f, "positions  {positions}\nthreads    {threads}\ncpu        {cpu}")?;
        writeln!(f, "nodes      {}\nseconds    {seconds:.3}", grouped(*nodes))?;
        write!(f, "nodes/s    {}\nsignature  {signature}", grouped(*nodes_per_second as u64))
    }
}

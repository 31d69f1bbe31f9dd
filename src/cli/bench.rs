//! `bench`: a fixed search workload.

use std::time::Instant;

use serde_json::json;
use slide2048::internal::board::kinds_of_tile;
use slide2048::internal::cpu::Cpu;
use slide2048::internal::text::{grouped, printable};
use slide2048::{BotSpec, Grid, Setup, Size};

use super::options::ThreadOptions;
use super::{Failure, output};

/// 400 positions from 4x4 games between bots.
const POSITIONS: &str = include_str!("../../benches/positions.txt");

#[derive(clap::Args, Debug)]
pub struct Args {
    /// The bot to time [default: expectimax with cutoff 0.0001, and a depth of one less than the
    /// number of different tiles, at least 4]
    #[arg(long, value_name = "SPEC")]
    bot: Option<BotSpec>,
    /// Use only the first N of the 400 positions
    #[arg(long, value_name = "N", default_value_t = 400, value_parser = clap::value_parser!(u16).range(1..=400))]
    positions: u16,
    #[command(flatten)]
    threads: ThreadOptions,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let threads = args.threads.start_pool()?;
    let mut work = Vec::new();
    for line in POSITIONS.lines().take(args.positions.into()) {
        let grid: Grid = line.parse()?;
        let spec = args.bot.clone().map_or_else(|| standard_search(&grid).parse(), Ok)?;
        work.push((spec, grid));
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
            analysis
                .ranked()
                .iter()
                .for_each(|(way, value)| signature.update(format!("{way}{value}").as_bytes()));
        }
    }

    let bot = args.bot.map_or("standard".to_owned(), |spec| spec.to_string());
    let (positions, cpu, signature) =
        (work.len(), Cpu::detect().name(), format!("{:08x}", signature.finalize()));
    let nodes_per_second = nodes as f64 / seconds;
    if args.json {
        return output::json(&json!({
            "bot": bot, "positions": positions, "threads": threads, "cpu": cpu, "nodes": nodes,
            "seconds": seconds, "nodes_per_second": nodes_per_second, "signature": signature,
        }));
    }
    output::line(format!("search     {}", printable(&bot)))?;
    output::line(format!("positions  {positions}\nthreads    {threads}\ncpu        {cpu}"))?;
    output::line(format!("nodes      {}\nseconds    {seconds:.3}", grouped(nodes)))?;
    output::line(format!("nodes/s    {}\nsignature  {signature}", grouped(nodes_per_second as u64)))
}

/// The limits of nneonneo's engine, the usual yardstick.
fn standard_search(grid: &Grid) -> String {
    format!("expectimax:depth={},cutoff=0.0001", kinds_of_tile(grid).max(5) - 1)
}

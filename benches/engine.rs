//! `cargo bench`, or `cargo bench -- search` for one group. Times are for a whole list of positions or moves.

use std::cell::LazyCell;
use std::hint::black_box;
use std::time::Duration;

use criterion::{BatchSize, BenchmarkId, Criterion, SamplingMode, Throughput};
use slide2048::lab::Bench;
use slide2048::{BotFactory, BotSpec, Fours, Game, Grid, Seed, Setup, Size};

/// 400 positions from 4x4 games between bots.
fn positions() -> Vec<Grid> {
    include_str!("positions.txt").lines().map(|line| line.parse().unwrap()).collect()
}

fn prepared(spec: &str, setup: &Setup) -> BotFactory {
    spec.parse::<BotSpec>().unwrap().prepare(setup).unwrap()
}

/// The positions of one of a bot's games.
fn own_game(spec: &str, size: Size) -> impl Iterator<Item = Grid> {
    let (mut bot, mut game) = (prepared(spec, &Setup::new(size)).make(), Game::new(size, Seed::new(1)));
    std::iter::from_fn(move || game.play(bot.choose(game.grid()).unwrap()?).map(|_| game.grid().clone()))
}

fn kernels(criterion: &mut Criterion) {
    Bench::kernels(&positions(), &mut |[group, name], boards, pass| {
        let mut group = criterion.benchmark_group(group);
        group.throughput(Throughput::Elements(boards as u64));
        group.bench_function(name, |bencher| bencher.iter(pass));
    });
}

/// Each pass gets a new bot, so that it does not find the last pass's answers in the cache.
fn searches(
    criterion: &mut Criterion,
    group: &str,
    id: BenchmarkId,
    spec: &str,
    threads: usize,
    grids: &[Grid],
) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let mut group = criterion.benchmark_group(group);
    group.sample_size(10).throughput(Throughput::Elements(grids.len() as u64));
    group.bench_function(id, |bencher| {
        let factory = prepared(spec, &Setup::new(grids[0].size()).parallel(true));
        bencher.iter_batched_ref(
            || pool.install(|| factory.make()),
            |bot| pool.install(|| grids.iter().for_each(|grid| drop(black_box(bot.choose(grid))))),
            BatchSize::PerIteration,
        );
    });
}

fn search(criterion: &mut Criterion) {
    for (bot, deepest) in [("expectimax", 5), ("ntuple", 4)] {
        for depth in 1..=deepest {
            searches(
                criterion,
                "search",
                BenchmarkId::new(bot, depth),
                &format!("{bot}:depth={depth}"),
                1,
                &positions(),
            );
        }
    }
}

type Error = Box<dyn std::error::Error>;

/// Times a workload of `slide2048 bench`, without its set-up.
fn workload(
    criterion: &mut Criterion,
    group: &str,
    name: &str,
    count: u64,
    run: impl Fn() -> Result<Bench, Error>,
) {
    let mut group = criterion.benchmark_group(group);
    group.sample_size(10).sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(count));
    group.bench_function(name, |bencher| {
        bencher.iter_custom(|runs| (0..runs).map(|_| run().unwrap().time()).sum())
    });
}

/// Whole moves, from the tablebase probe to the new tile, in the presets' own games.
fn presets(criterion: &mut Criterion) {
    for (preset, size, moves) in [
        ("fast", "4x4", 100_000),
        ("strong", "4x4", 30_000),
        ("strong", "4x3", 1000),
        ("strong", "5x5", 5000),
        ("strong", "6x6", 5000),
    ] {
        // While one factory lives, the weights and tablebases are not unpacked again.
        let (spec, size) = (preset.parse().unwrap(), size.parse().unwrap());
        let in_use = LazyCell::new(|| prepared(preset, &Setup::new(size)));
        workload(criterion, "presets", &format!("{preset}/{size}"), moves, || {
            LazyCell::force(&in_use);
            Bench::games(&spec, (size, Fours::CLASSIC), Some(moves), Duration::MAX)
        });
    }
}

fn solver(criterion: &mut Criterion) {
    workload(criterion, "solver", "two passes", 1, || Ok(Bench::solver(2)?));
}

fn cache(criterion: &mut Criterion) {
    for mebibytes in [0, 1, 8, 64] {
        let spec = format!("expectimax:depth=6,cutoff=0.001,cache={mebibytes}");
        searches(criterion, "cache", BenchmarkId::new("MiB", mebibytes), &spec, 1, &positions()[..20]);
    }
}

fn threads(criterion: &mut Criterion) {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    for threads in (0..=cores.ilog2()).map(|power| 1 << power) {
        let id = BenchmarkId::from_parameter(threads);
        searches(criterion, "threads", id, "expectimax:depth=6", threads, &positions()[..40]);
    }
}

/// The cost of a move by board size, in positions from the 1,000th move of a game on.
fn grid(criterion: &mut Criterion) {
    for side in [4, 5, 6, 8, 9, 16, 32, 64] {
        let size = Size::new(side, side).unwrap();
        let grids: Vec<Grid> = own_game("fast", size).skip(1000).take(200).collect();
        searches(criterion, "grid", BenchmarkId::new("depth 1", size), "expectimax:depth=1", 1, &grids);
        searches(criterion, "grid", BenchmarkId::new("fast", size), "fast", 1, &grids);
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    for group in [kernels, search, presets, solver, cache, threads, grid] {
        group(&mut criterion);
    }
    criterion.final_summary();
}

//! `cargo bench`, or `cargo bench -- search` for one group. Times are for a whole list of positions, but in `presets` for one move.

use std::cell::LazyCell;
use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{BatchSize, BenchmarkId, Criterion, Throughput};
use slide2048::lab::Bench;
use slide2048::{BotFactory, BotSpec, Game, Grid, Seed, Setup, Size};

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

/// The whole path of a preset's move, from the tablebase probe to the choice. The positions are runs of moves from all
/// through one of its own games, so that the cache carries over as it does in play.
fn presets(criterion: &mut Criterion) {
    for preset in ["fast", "strong"] {
        // Playing the game takes seconds, so it waits until a filter has let the benchmark through.
        let grids = LazyCell::new(|| {
            let game = own_game(preset, Size::CLASSIC).enumerate();
            game.filter(|(moves, _)| moves % 1000 < 100).map(|(_, grid)| grid).collect::<Vec<_>>()
        });
        let factory = LazyCell::new(|| prepared(preset, &Setup::new(Size::CLASSIC)));
        criterion.benchmark_group("presets").sample_size(10).bench_function(preset, |bencher| {
            let (grids, factory) = (&*grids, &*factory);
            bencher.iter_custom(|moves| {
                let (mut bot, mut time) = (factory.make(), Duration::ZERO);
                // Whole passes only, scaled to one move, since some moves take a thousand times as long as others.
                let passes = moves.div_ceil(grids.len() as u64);
                for _ in 0..passes {
                    let started = Instant::now();
                    grids.iter().for_each(|grid| drop(black_box(bot.choose(grid))));
                    time += started.elapsed();
                    bot = factory.make();
                }
                time.mul_f64(moves as f64 / (passes * grids.len() as u64) as f64)
            });
        });
    }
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
    for group in [kernels, search, presets, cache, threads, grid] {
        group(&mut criterion);
    }
    criterion.final_summary();
}

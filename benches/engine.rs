//! `cargo bench`, or `cargo bench -- search` for one group. Times are for a whole list of positions.

use std::hint::black_box;

use criterion::{BatchSize, BenchmarkId, Criterion, Throughput};
use slide2048::internal::board::{Board, Cells, Packed, Words};
use slide2048::internal::cpu::Cpu;
use slide2048::internal::eval::{Evaluator, Heuristic, Pattern, RowTables};
use slide2048::{BotSpec, Direction, Game, Grid, Seed, Setup, Size};

/// 400 positions from 4x4 games between bots.
fn positions() -> Vec<Grid> {
    include_str!("positions.txt").lines().map(|line| line.parse().unwrap()).collect()
}

fn each<B, T>(
    criterion: &mut Criterion,
    name: [&str; 2],
    board: fn(&Grid) -> Option<B>,
    work: impl Fn(&B) -> T,
) {
    let boards: Vec<B> = positions().iter().filter_map(board).collect();
    let mut group = criterion.benchmark_group(name[0]);
    group.throughput(Throughput::Elements(boards.len() as u64));
    group.bench_function(name[1], |bencher| {
        bencher.iter(|| black_box(&boards).iter().for_each(|board| drop(black_box(work(board)))));
    });
}

fn packed(grid: &Grid) -> Option<Packed> {
    Packed::exact(grid, 1)
}

fn moves(criterion: &mut Criterion) {
    each(criterion, ["moves", "packed"], packed, Board::slides);
    each(criterion, ["moves", "words"], Words::<5>::new, Board::slides);
    each(criterion, ["moves", "cells"], Cells::<256>::new, Board::slides);
    each(
        criterion,
        ["moves", "game"],
        |grid| Some(grid.clone()),
        |grid| Direction::ALL.map(|way| grid.slide(way)),
    );
}

fn evaluation(criterion: &mut Criterion) {
    let heuristic = Heuristic::new(Pattern::Monotonic, Pattern::Monotonic.weights());
    each(criterion, ["evaluation", "words"], Words::<5>::new, |board| heuristic.evaluate(board));
    each(criterion, ["evaluation", "cells"], Cells::<256>::new, |board| heuristic.evaluate(board));
    for cpu in [Cpu::BASELINE, Cpu::detect()].into_iter().take(1 + usize::from(Cpu::detect().has_avx2())) {
        let tables = RowTables::new(&heuristic, cpu).unwrap();
        each(criterion, ["evaluation", &format!("packed, {}", cpu.name())], packed, |board| {
            cpu.run(|| tables.evaluate(board))
        });
        each(criterion, ["evaluation", &format!("last ply, {}", cpu.name())], packed, |board| {
            cpu.run(
                #[inline(always)]
                || tables.last_ply(board, [1, 2]),
            )
        });
    }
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
        let setup = Setup::new(grids[0].size()).parallel(true);
        let factory = spec.parse::<BotSpec>().unwrap().prepare(&setup).unwrap();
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
        let mut bot = "fast".parse::<BotSpec>().unwrap().prepare(&Setup::new(size)).unwrap().make();
        let mut game = Game::new(size, Seed::new(1));
        let next = || game.play(bot.choose(game.grid()).unwrap()?).map(|_| game.grid().clone());
        let grids: Vec<Grid> = std::iter::from_fn(next).skip(1000).take(200).collect();
        searches(criterion, "grid", BenchmarkId::new("depth 1", size), "expectimax:depth=1", 1, &grids);
        searches(criterion, "grid", BenchmarkId::new("fast", size), "fast", 1, &grids);
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    for group in [moves, evaluation, search, cache, threads, grid] {
        group(&mut criterion);
    }
    criterion.final_summary();
}

//! The innermost steps of a search, as workloads for `cargo bench`.

use std::hint::black_box;

use super::bench::Bench;
use crate::board::{Board, Cells, Packed, Words};
use crate::cpu::{Cpu, compiled_for};
use crate::engine::eval::Evaluator;
use crate::engine::eval::hazard::Network;
use crate::engine::eval::heuristic::{Heuristic, Pattern, RowTables};
use crate::{Direction, Grid};

/// Is given a workload's group and name, the number of boards in it, and one pass over them.
type Timer<'a> = &'a mut dyn FnMut([&str; 2], usize, &dyn Fn());

impl Bench {
    /// Hands `time` the slides and the static evaluation of these 4x4 positions, on each kind of board.
    pub fn kernels(positions: &[Grid], time: Timer) {
        let packed: Vec<_> = positions.iter().filter_map(|grid| Packed::exact(grid, 1)).collect();
        let words: Vec<_> = positions.iter().filter_map(Words::<5>::new).collect();
        let cells: Vec<_> = positions.iter().filter_map(Cells::<256>::new).collect();
        each(time, ["moves", "packed"], &packed, Board::slides);
        each(time, ["moves", "words"], &words, Board::slides);
        each(time, ["moves", "cells"], &cells, Board::slides);
        each(time, ["moves", "game"], positions, |grid| Direction::ALL.map(|way| grid.slide(way)));

        let heuristic = Heuristic::new(Pattern::Monotonic, Pattern::Monotonic.weights());
        each(time, ["evaluation", "words"], &words, |board| heuristic.evaluate(board));
        each(time, ["evaluation", "cells"], &cells, |board| heuristic.evaluate(board));
        for cpu in Cpu::levels() {
            let name = |what: &str| format!("{what}, {}", cpu.name());
            if let Some(tables) = RowTables::new(&heuristic, cpu) {
                time(["evaluation", &name("last ply")], packed.len(), &|| {
                    compiled_for!(
                        cpu,
                        #[inline(always)]
                        || tables.last_ply(black_box(&packed), -1e7, |_, sums: [f32; 2]| _ = black_box(sums)),
                    );
                });
            }
            if let Ok(network) = Network::built_in_for(cpu) {
                // Four boards have all their rows in the nearest cache, and the whole list has not.
                for (what, boards) in
                    [("network, cached", &packed[..packed.len().min(4)].repeat(8)), ("network", &packed)]
                {
                    let pass = || network.hazards(black_box(boards), |_, _, hazard| _ = black_box(hazard));
                    time(["evaluation", &name(what)], boards.len(), &pass);
                }
            }
        }
    }
}

fn each<B, T>(time: Timer, name: [&str; 2], boards: &[B], work: impl Fn(&B) -> T) {
    time(name, boards.len(), &|| black_box(boards).iter().for_each(|board| drop(black_box(work(board)))));
}

//! The solver against the exact one, and against a plain recursion.

use std::collections::HashMap;

use super::{Entry, Settings, Solver, check_boards};
use crate::board::Packed;
use crate::engine::eval::hazard::Network;
use crate::engine::solve::layers::starts;
use crate::engine::solve::{Frame, Small, SolveError, Watch, solve};
use crate::engine::tablebase::{Classic, Task};
use crate::testing::{grid, oracle};
use crate::{Direction, Grid, Stop, Tile};

fn pass<P: super::Problem>(solver: &mut Solver<P>, width: usize) {
    solver.pass(width, Watch { stop: &Stop::new(), progress: &|_| () }).unwrap();
}

/// A solver from every first move of a game, and the chance that it gives a new game.
fn whole_game(size: &str, goal: u8, widths: &[usize]) -> f64 {
    let frame = Frame::new(size.parse().unwrap(), crate::Fours::CLASSIC).unwrap();
    let tiles = frame.fours.tiles();
    let entries = starts(frame, &tiles)
        .flat_map(|(board, _)| frame.moves(board).map(|(after, _)| Entry { after, mass: 0.01 }));
    let settings = Settings { trust: 0.0, ..Settings::for_risk(1.0) };
    let mut solver = Solver::new(Small { frame, goal }, &entries.collect::<Vec<_>>(), 4, 4 << goal, settings);
    widths.iter().for_each(|&width| pass(&mut solver, width));
    let value = |(after, _): (Packed, u32)| solver.value(after, after.tile_sum()).safe;
    starts(frame, &tiles)
        .map(|(board, chance)| chance * f64::from(frame.moves(board).map(value).fold(0.0, f32::max)))
        .sum()
}

fn exact(size: &str, goal: u8) -> f64 {
    let watch = Watch { stop: &Stop::new(), progress: &|_| () };
    solve(size.parse().unwrap(), crate::Fours::CLASSIC, Some(Tile::clamped(goal)), watch)
        .unwrap()
        .win_probability
        .unwrap()
}

#[test]
fn with_no_limit_on_its_width_it_equals_the_exact_solver() {
    for (size, goal) in [("2x2", 5), ("2x3", 6), ("3x2", 7)] {
        let (found, exact) = (whole_game(size, goal, &[usize::MAX / 2]), exact(size, goal));
        assert!((found / exact - 1.0).abs() < 1e-5, "{size}: {found}, not {exact}");
    }
}

#[test]
fn a_narrow_solve_never_claims_too_much_and_gains_from_each_pass() {
    let (one, more, exact) = (whole_game("2x3", 6, &[40]), whole_game("2x3", 6, &[40; 6]), exact("2x3", 6));
    assert!(2.0 * one < more && more < exact, "{one} {more} {exact}");
}

/// The best chance of making a tile, with no layers and no symmetry.
fn plain_chance(after: &Grid, goal: u8, moves: u32, known: &mut HashMap<Grid, f64>) -> f64 {
    if after.ranks().contains(&goal) || moves == 0 {
        return f64::from(after.ranks().contains(&goal));
    }
    if let Some(&chance) = known.get(after) {
        return chance;
    }
    let mut chance = 0.0;
    for (board, share) in oracle::spawns(after) {
        let slides = Direction::ALL.into_iter().filter_map(|way| oracle::slide(&board, way));
        chance +=
            share * slides.map(|(next, _)| plain_chance(&next, goal, moves - 1, known)).fold(0.0, f64::max);
    }
    known.insert(after.clone(), chance);
    chance
}

#[test]
fn the_last_merges_of_4x4_agree_with_a_plain_recursion_even_up_to_65536() {
    let network = Network::built_in().unwrap();
    // The large tiles stand apart like the squares of a chessboard, so every game is over within a few moves.
    for (after, goal) in [("e1dc/0e9a/7d68/c5b9", 15), ("f1dc/0f9a/7d68/c5b9", 16)] {
        let (after, wanted) = (grid(after), plain_chance(&grid(after), goal, 12, &mut HashMap::new()));
        let board = Packed::from_ranks(after.classic_ranks().unwrap());
        let (sum, entries) = (board.tile_sum(), [Entry { after: board, mass: 1.0 }]);
        let task = Task::tile(goal, sum);
        let mut solver =
            Solver::new(Classic::new(&task, &network), &entries, sum, task.last_sum, Settings::for_risk(1.0));
        pass(&mut solver, 1000);
        assert!((f64::from(solver.value(board, sum).safe) - wanted).abs() < 1e-5, "{after}: not {wanted}");
    }
}

#[test]
fn a_stopped_pass_leaves_the_last_one_standing() {
    let (frame, stop) = (Frame::new("2x3".parse().unwrap(), crate::Fours::CLASSIC).unwrap(), Stop::new());
    let after = frame.place(&grid("110/000")).unwrap();
    let entries = [Entry { after, mass: 1.0 }];
    let mut solver = Solver::new(Small { frame, goal: 6 }, &entries, 4, 200, Settings::for_risk(1.0));
    pass(&mut solver, 20);
    let (before, kept) = (solver.value(after, 4), solver.cut(500).len());
    let progress = |done: f32| {
        if done > 0.2 {
            stop.request();
        }
    };
    assert_eq!(solver.pass(1000, Watch { stop: &stop, progress: &progress }), Err(SolveError::Stopped));
    assert_eq!((solver.value(after, 4), solver.cut(500).len()), (before, kept));
    assert!((1..=500).contains(&kept));
}

#[test]
fn a_solve_past_the_limit_on_memory_is_refused() {
    assert_eq!(check_boards(160_000_000), Ok(()));
    assert_eq!(check_boards(200_000_000), Err(SolveError::TooWide { gigabytes: 20 }));
}

//! The solver and its tables, against published values and brute force.

use std::collections::HashMap;

use super::{Solution, ValueTable, Watch, solve};
use crate::testing::{grid, oracle};
use crate::{Direction, Grid, Size, Stop, Tile};

fn solved(size: &str, goal: u64) -> Solution {
    let watch = Watch { stop: &Stop::new(), progress: &|_| () };
    solve(size.parse().unwrap(), crate::Fours::CLASSIC, Some(Tile::try_from(goal).unwrap()), watch).unwrap()
}

#[test]
fn the_solver_matches_the_published_values() {
    for (size, goal, states, score, chance) in [
        ("2x2", 32, 110, 66.96415, 0.08288729),
        ("2x3", 128, 21_752, 480.25827, 0.05699216),
        ("3x2", 128, 21_752, 480.25827, 0.05699216),
    ] {
        let found = solved(size, goal);
        assert_eq!(found.states, states);
        assert!((found.mean_score - score).abs() < 1e-5, "{found:?}");
        assert!((found.win_probability.unwrap() - chance).abs() < 1e-8, "{found:?}");
    }
}

/// The points to come after a slide, by plain recursion with no layers and no symmetry.
fn brute_force(after: &Grid, known: &mut HashMap<Grid, f64>) -> f64 {
    if let Some(&points) = known.get(after) {
        return points;
    }
    let mut points = 0.0;
    for (board, chance) in oracle::spawns(after) {
        let moves = Direction::ALL.into_iter().filter_map(|direction| oracle::slide(&board, direction));
        points +=
            chance * moves.map(|(next, gain)| gain as f64 + brute_force(&next, known)).fold(0.0, f64::max);
    }
    known.insert(after.clone(), points);
    points
}

#[test]
fn the_table_matches_brute_force_and_survives_the_disk() {
    let (folder, watch) = (tempfile::tempdir().unwrap(), Watch { stop: &Stop::new(), progress: &|_| () });
    for start in ["100/100", "10/10/00"].map(grid) {
        let (path, mut known) = (folder.path().join("new/table"), HashMap::new());
        ValueTable::compute(start.size(), crate::Fours::CLASSIC, watch).unwrap().save(&path).unwrap();
        let table = ValueTable::load(&path, start.size(), crate::Fours::CLASSIC).unwrap();
        brute_force(&start, &mut known);
        assert!(known.len() > 10_000);
        for (after, points) in known {
            assert!((f64::from(table.points_after(&after).unwrap()) - points).abs() < 1e-3, "{after}");
        }
        assert!(ValueTable::load(&path, Size::new(2, 2).unwrap(), crate::Fours::CLASSIC).is_err());
    }
}

#[test]
fn a_version_1_table_loads() {
    let table = ValueTable::load(
        "tests/data/v1/perfect-2x2.safetensors".as_ref(),
        Size::new(2, 2).unwrap(),
        crate::Fours::CLASSIC,
    )
    .unwrap();
    let after = grid("21/00");
    assert!(
        (f64::from(table.points_after(&after).unwrap()) - brute_force(&after, &mut HashMap::new())).abs()
            < 1e-4
    );
}

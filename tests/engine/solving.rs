use std::collections::HashMap;

use slide2048::arena::Arena;
use slide2048::internal::solve::{Solution, ValueTable, Watch, solve};
use slide2048::{BotSpec, Direction, Grid, Seed, Setup, Size, Stop, Tile};

use crate::common::Sandbox;
use crate::{bot, grid, oracle, words};

fn solved(size: &str, goal: u64) -> Solution {
    let watch = Watch { stop: &Stop::new(), progress: &|_| () };
    solve(size.parse().unwrap(), Some(Tile::try_from(goal).unwrap()), watch).unwrap()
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
        ValueTable::compute(start.size(), watch).unwrap().save(&path).unwrap();
        let table = ValueTable::load(&path, start.size()).unwrap();
        brute_force(&start, &mut known);
        assert!(known.len() > 10_000);
        for (after, points) in known {
            assert!((f64::from(table.points_after(&after).unwrap()) - points).abs() < 1e-3, "{after}");
        }
        assert!(ValueTable::load(&path, Size::new(2, 2).unwrap()).is_err());
    }
}

#[test]
fn a_version_1_table_loads() {
    let table =
        ValueTable::load("tests/data/v1/perfect-2x2.safetensors".as_ref(), Size::new(2, 2).unwrap()).unwrap();
    let after = grid("21/00");
    assert!(
        (f64::from(table.points_after(&after).unwrap()) - brute_force(&after, &mut HashMap::new())).abs()
            < 1e-4
    );
}

#[test]
fn perfect_play_scores_the_computed_mean() {
    for (size, wanted) in [("2x2", 66.96415), ("3x2", 480.25827)] {
        let size: Size = size.parse().unwrap();
        let bots = ["perfect", "best"]
            .map(|spec| spec.parse::<BotSpec>().unwrap().prepare(&Setup::new(size)).unwrap());
        let report = Arena::new(size, Seed::new(1)).games(3000).compare(&bots);
        let summary = &report.bots[0].summary;
        let [low, high] = summary.ci95;
        assert!(
            (summary.mean_score - wanted).abs() < high - low && high - low < 0.05 * wanted,
            "{summary:?}"
        );
        assert_eq!(report.bots[1].summary.mean_score, summary.mean_score);
    }
}

#[test]
fn perfect_plays_on_from_a_position_that_no_game_reaches() {
    for position in ["aa0/000", "z00/001", "555/555"].map(grid) {
        assert!(position.can_slide(bot("perfect", position.size()).choose(&position).unwrap().unwrap()));
    }
}

#[test]
fn solve_prints_json_and_refuses_what_it_cannot_do() {
    let sandbox = Sandbox::new();
    let found = sandbox.run(&words("solve --size 2x2 -max 32 --json")).json();
    assert_eq!((found["size"].as_str(), found["states"].as_u64()), (Some("2x2"), Some(110)));
    assert!((found["win_probability"].as_f64().unwrap() - 0.0829).abs() < 1e-4);
    sandbox.run(&words("solve --size 2x5")).assert_refused("at most 9 cells, and 2x5 has 10");
    sandbox.run(&words("solve --size 2x2 --max 64")).assert_refused("cannot make 64");
    sandbox.run(&words("autoplay --bot perfect")).assert_refused("at most 9 cells");
}

#[test]
fn a_damaged_table_is_made_again_and_then_kept() {
    let sandbox = Sandbox::new();
    let table = sandbox.path("cache/perfect-2x4.v1.safetensors");
    assert!(sandbox.run(&["tables"]).success().starts_with("no tables"));
    std::fs::create_dir(sandbox.path("cache")).unwrap();
    std::fs::write(&table, "junk").unwrap();
    std::fs::write(sandbox.path("cache/notes.txt"), "mine").unwrap();

    let first = sandbox.run(&words("analyze 1100/0000 --bot perfect --json"));
    assert!(first.stderr.contains("cut short") && first.stderr.contains("solving 2x4"), "{first:?}");
    let turned = sandbox.run(&words("analyze 10/10/00/00 --bot best --json"));
    assert_eq!(turned.stderr, "");
    assert_eq!(first.json()["moves"]["left"]["value"], turned.json()["moves"]["up"]["value"]);

    assert!(sandbox.run(&["tables"]).success().contains("perfect-2x4"));
    assert!(sandbox.run(&words("tables --remove")).success().starts_with("removed"));
    assert!(!table.exists() && sandbox.path("cache/notes.txt").exists());
}

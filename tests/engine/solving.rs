use serde_json::json;
use slide2048::arena::Arena;
use slide2048::{BotSpec, Grid, Seed, Setup, Size};

use crate::common::Sandbox;
use crate::{bot, grid, words};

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

/// A snake, 40 moves before its 32768.
const LATE: &str = "edcb/789a/5321/1100";

#[test]
fn a_solved_position_is_the_same_on_any_threads_and_play_from_it_achieves_its_chance() {
    let sandbox = Sandbox::new();
    let solve = |threads: u8| {
        let line = format!("solve {LATE} --width 500 --threads {threads} --out {threads}.book --json");
        (sandbox.run(&words(&line)).json(), std::fs::read(sandbox.path(&format!("{threads}.book"))).unwrap())
    };
    let (found, bytes) = solve(1);
    assert!((found.clone(), bytes) == solve(2));
    assert_eq!(json!([found["position"], found["target"], found["moves"]["up"]]), json!([LATE, 32768, null]));
    let best = found["best"].as_str().unwrap();
    let stated = found["moves"][best]["chance"].as_f64().unwrap();

    let advice = sandbox.run(&words(&format!("analyze {LATE} --bot strong:book=1.book --json"))).json();
    assert_eq!(
        json!([advice["best"], advice["chance_note"]]),
        json!([best, "A solved chance is that of making 32768."])
    );
    assert!((advice["moves"][best]["chance"].as_f64().unwrap() - stated).abs() < 0.005, "{advice}");

    let play = format!(
        "autoplay --from {LATE} --bot fast:book=1.book --max 32768 --until goal --seed 1 --games 300 --json"
    );
    let played = sandbox.run(&words(&play)).json()["summary"]["win_rate"].as_f64().unwrap();
    // Three standard errors.
    assert!((0.3..0.95).contains(&stated) && (played - stated).abs() < 0.06, "{played} for {stated}");
    sandbox.run(&words(&format!("solve {LATE} --out 1.book"))).assert_refused("add --force");
}

/// Down breaks the top row. The crowded boards that follow must not take the other moves' place in the solve.
#[test]
fn a_bad_move_does_not_spoil_the_solve_of_the_good_ones() {
    let (sandbox, position) = (Sandbox::new(), "dcba/2358/1341/0012");
    let found = sandbox.run(&words(&format!("solve {position} --width 600 --out book --json"))).json();
    let chance = |way: &str| found["moves"][way]["chance"].as_f64().unwrap();
    assert!(chance("left") > 0.9 && chance("down") < 0.7, "{found}");
    let games = format!("autoplay --from {position} --max 16384 --until goal --games 100 --seed 1 --json");
    let played = sandbox.run(&words(&format!("{games} --bot fast:book=book+none"))).json();
    assert!(played["summary"]["win_rate"].as_f64().unwrap() > 0.88, "{}", played["summary"]);
}

#[test]
fn a_position_on_a_small_board_is_solved_exactly() {
    let sandbox = Sandbox::new();
    let found = sandbox.run(&words("solve 33/21 --max 16 --json")).json();
    assert_eq!(
        json!([found["exact"], found["moves"]["left"]["chance"], found["moves"]["up"]]),
        json!([true, 1.0, null])
    );
    let found = sandbox.run(&words("solve 11/23 --json --max 16")).json();
    let exact = |after: &str| oracle_chance(&grid(after), 4);
    for (way, after) in [("left", "20/23"), ("right", "02/23")] {
        assert!((found["moves"][way]["chance"].as_f64().unwrap() - exact(after)).abs() < 1e-5, "{found}");
    }
}

/// The best chance of making a tile, by plain recursion.
fn oracle_chance(after: &Grid, goal: u8) -> f64 {
    let best = |position: Grid| {
        let slides = position.legal_moves().filter_map(|way| position.slide(way));
        slides.map(|slide| oracle_chance(&slide.after, goal)).fold(0.0, f64::max)
    };
    match after.ranks().contains(&goal) {
        true => 1.0,
        false => after.spawns().map(|(position, chance)| chance * best(position)).sum(),
    }
}

#[test]
fn a_position_that_cannot_be_solved_gets_its_cause() {
    let sandbox = Sandbox::new();
    for (line, cause) in [
        ("1212/2121/1212/2121", "the game is over"),
        ("edcb/789a/5321/1100 --max 4096", "has 16384 already"),
        ("edcb/789a/5321/1100 --max 262144", "cannot make 262144"),
        ("e100/0000/0000/0001", "32768 is too far away: it takes 16,380 more"),
        ("gfed/9abc/0000/0001", "makes up to 65536"),
        ("12345/00000/00000/00000/00000", "not of 5x5"),
        ("110/000 --out small.book", "a tablebase is for 4x4"),
        ("edcb/789a/5321/1100 --width 100000000", "GB of memory, and the limit is 16"),
        ("edcb/789a/5321/1100 --size 3x3", "cannot be used with"),
    ] {
        sandbox.run(&words(&format!("solve {line}"))).assert_refused(cause);
    }
}

use slide2048::arena::Arena;
use slide2048::{BotSpec, Seed, Setup, Size};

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

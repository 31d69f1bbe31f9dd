//! The built-in tablebase, and the bot that plays from it.

use slide2048::formats::{History, Replay};
use slide2048::{Direction, Game, Seed, Size};

use crate::common::Sandbox;
use crate::{bot, grid, words};

/// In the last phase before 32768, with the first 512 built.
const CROWDED: &str = "eda6/cb93/1122/0110";

#[test]
fn the_bot_plays_the_move_that_it_values_most() {
    let mut bot = bot("hazard:depth=3", Size::CLASSIC);
    for position in crate::real_positions().step_by(8).chain([CROWDED, "feb2/dc92/5321/4110"].map(grid)) {
        let analysis = bot.analyze(&position).unwrap();
        assert_eq!(bot.choose(&position).unwrap(), analysis.best(), "{position}");
        assert_eq!(analysis.ranked().len(), position.legal_moves().count(), "{position}");
    }
}

#[test]
fn the_bot_finishes_the_merges_up_to_65536_in_any_corner() {
    let mut bot = bot("hazard:depth=3", Size::CLASSIC);
    for position in ["ff00/3210/1200/0000", "0000/0001/001f/123f", "0001/1299/2cba/1def"] {
        let mut game = Game::from_position(grid(position), Seed::new(1));
        while game.max_tile().value() < 65536 {
            game.play(bot.choose(game.grid()).unwrap().unwrap());
            assert!(game.moves() < 100, "{position} led to {}", game.grid());
        }
    }
}

#[test]
fn two_large_tiles_that_stand_apart_are_merged_even_where_there_is_room() {
    let mut bot = bot("fast", Size::CLASSIC);
    let moves = |index: u64| {
        let mut game = Game::from_position(grid("e3e1/6421/2100/0000"), Seed::new(1).game(index));
        while game.max_tile().value() < 32768 {
            game.play(bot.choose(game.grid()).unwrap().unwrap());
        }
        game.moves()
    };
    // The network by itself leaves them for about 300 moves.
    let mean = (0..20).map(moves).sum::<u64>() / 20;
    assert!(mean < 100, "{mean}");
}

#[test]
fn solved_chances_are_shown_only_where_the_book_has_them() {
    let sandbox = Sandbox::new();
    let found = sandbox.run(&["analyze", CROWDED, "--json", "--precision", "50"]).json();
    let best = &found["moves"][found["best"].as_str().unwrap()];
    let shown = format!("{:.2}%", 100.0 * best["chance"].as_f64().unwrap());
    assert_eq!(best["chance"], best["value"]);
    assert!(found["chance_note"].as_str().unwrap().contains("building the next 1024"), "{found}");
    assert!(
        sandbox
            .run(&["analyze", CROWDED, "--precision", "50"])
            .success()
            .contains(&format!("solved {shown}"))
    );

    let mut history = History::new(Game::from_position(grid(CROWDED), Seed::new(1)));
    history.play(Direction::Left).unwrap();
    history.write(&sandbox.path("game"), None, false).unwrap();
    assert_eq!(sandbox.run(&words("review game --json")).json()["worst"][0]["best_chance"], best["chance"]);

    for other in ["1100/0000/0020/000b".to_owned(), format!("{CROWDED} --bot hazard:book=none")] {
        assert!(
            !sandbox.run(&words(&format!("analyze {other} --precision 50"))).success().contains("solved")
        );
    }
}

#[test]
fn play_from_the_built_in_tablebase_succeeds_as_often_as_it_says() {
    let (mut bot, position) = (bot("fast", Size::CLASSIC), grid(CROWDED));
    let analysis = bot.analyze(&position).unwrap();
    let stated = analysis.chance(analysis.best().unwrap()).unwrap();
    let makes_it = |&index: &u64| {
        let mut game = Game::from_position(position.clone(), Seed::new(1).game(index));
        while let Some(way) = bot.choose(game.grid()).unwrap().filter(|_| game.max_tile().value() < 32768) {
            game.play(way);
        }
        game.max_tile().value() == 32768
    };
    let played = (0..1500).filter(makes_it).count() as f64 / 1500.0;
    // Three standard errors. Search alone passes about 77%, and the best drawn L 82%.
    assert!(stated > 0.83 && (played - stated).abs() < 0.029, "{played} for {stated}");
}

#[test]
fn every_image_of_a_position_and_any_walls_in_any_order_get_the_same_values() {
    let mut bot = bot("hazard:depth=1", Size::CLASSIC);
    let mut best = |position: &str| bot.analyze(&grid(position)).unwrap().ranked()[0].1;
    for position in [
        "6ade/39bc/2211/0110",
        "ec10/db11/a921/6320",
        "feb6/dc93/1122/0110",
        "hga6/db93/1122/0110",
        "edc6/ba93/1122/0110",
    ] {
        assert_eq!(best(position), best(CROWDED), "{position}");
    }
}

#[test]
fn the_phases_are_solved_at_any_scale_and_no_finished_work_is_lost() {
    let sandbox = Sandbox::new();
    let run = |options: &str| sandbox.run(&words(&format!("book phases {options}")));
    assert!(run("--dry-run").success().contains("for a file of up to 5."));
    run("--scale 100 --out never").assert_refused("and the limit is 16");
    let made = run("--scale 0.001 --out tiny").success();
    let bytes = std::fs::read(sandbox.path("tiny")).unwrap();
    assert_eq!(run("--out tiny --resume").success(), made);
    run("--out tiny --resume --scale 2").assert_refused("at this scale");
    run("--scale 0.001 --out tiny").assert_refused("--force");
    assert_eq!(std::fs::read(sandbox.path("tiny")).unwrap(), bytes);
    let kept: u32 = made.split(' ').nth(1).unwrap().replace(',', "").parse().unwrap();
    assert!((100..=4000).contains(&kept), "{made}");
    sandbox.run(&words(&format!("analyze {CROWDED} --bot hazard:depth=1,book=tiny+none"))).success();
}

#[test]
fn what_cannot_work_is_refused_before_any_work() {
    let sandbox = Sandbox::new();
    sandbox.run(&words("autoplay --bot hazard --size 5x5")).assert_refused("only 4x4, not 5x5");
    sandbox.run(&words("autoplay --bot hazard:book=absent")).assert_refused("cannot read absent");
    sandbox.run(&words("book --out no/folder")).assert_refused("cannot write no/folder");
}

#[test]
fn the_recorded_game_replays_to_65536() {
    let history = History::read(&mut Replay::open("docs/65536.replay".as_ref()).unwrap()).unwrap();
    assert_eq!((history.start().grid().tile_sum() <= 8, history.game().max_tile().value()), (true, 65536));
    assert!(history.game().is_over());
}

#[test]
fn book_solves_a_described_formation_and_analyze_says_what_its_chances_are_of() {
    let sandbox = Sandbox::new();
    // As Notepad saves it.
    let typed = format!("\u{feff}// Mine\n{}", include_str!("../data/typed/formation.txt").to_uppercase())
        .replace('\n', "\r\n");
    std::fs::write(sandbox.path("mine.txt"), typed).unwrap();
    assert!(
        sandbox
            .run(&words("book mine.txt --out one --scale 0.05 --tries 100 --threads 1"))
            .success()
            .contains("with the tablebase alone")
    );
    sandbox.run(&words("book mine.txt --out three --scale 0.05 --tries 100 --threads 3")).success();
    assert_eq!(std::fs::read(sandbox.path("one")).unwrap(), std::fs::read(sandbox.path("three")).unwrap());
    let analysis = sandbox.run(&words("analyze fedc/ba91/7612/1120 --bot hazard:book=one,depth=2")).success();
    assert!(analysis.contains("solved") && analysis.contains("merging it up to 256."), "{analysis}");
}

#[test]
fn a_formation_that_is_too_large_is_refused_before_any_work() {
    let sandbox = Sandbox::new();
    // Twelve free cells are no trouble, but a far goal takes memory.
    std::fs::write(sandbox.path("wide"), "goal: 4096\n####\n....\n....\n....").unwrap();
    assert!(sandbox.run(&words("book wide --dry-run")).success().contains("GB of memory"));
    sandbox
        .run(&words("book wide --scale 4 --out never"))
        .assert_refused("GB of memory, and the limit is 16");
    assert!(!sandbox.path("never").exists());
}

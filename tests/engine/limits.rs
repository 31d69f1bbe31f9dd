//! The limits end a move that is under way. Left alone, each of these moves takes from seconds to for
//! ever. No test measures a time.

use std::fs::{self, File};
use std::time::Duration;

use slide2048::arena::{Arena, Ending};
use slide2048::{BotFactory, BotSpec, Grid, Seed, Setup, Size, Stop};

use crate::{bot, grid};

const SOON: Duration = Duration::from_millis(10);

/// Every kind of bot that thinks, on every kind of board that it has code for.
const ENDLESS: [(&str, &str); 15] = [
    ("expectimax:depth=40", "4x4"),
    ("expectimax:depth=40", "5x5"),
    ("expectimax:depth=40", "8x8"),
    ("expectimax:depth=40", "16x16"),
    ("expectimax:depth=40", "64x64"),
    ("expectimax:depth=4", "64x64"),
    ("expectimax:time=9h", "32x32"),
    ("hazard:book=none,depth=40", "4x4"),
    ("chain:depth=40", "4x3"),
    ("best:depth=40", "9x9"),
    ("montecarlo:rollouts=1000000", "4x4"),
    ("montecarlo:rollouts=1000000", "64x64"),
    ("mcts:rollouts=1000000", "64x64"),
    ("sampled:depth=12", "4x4"),
    ("sampled:depth=8", "64x64"),
];

fn opening(size: &str) -> Grid {
    slide2048::Game::new(size.parse().unwrap(), Seed::new(1)).grid().clone()
}

fn prepared(spec: &str, setup: &Setup) -> BotFactory {
    spec.parse::<BotSpec>().unwrap().prepare(setup).unwrap()
}

#[test]
fn the_time_limit_of_a_game_ends_its_move_unplayed() {
    for (spec, size) in ENDLESS {
        let size: Size = size.parse().unwrap();
        let arena = Arena::new(size, Seed::new(1)).games(1).time_limit(SOON);
        let game = &arena.compare(&[prepared(spec, &Setup::new(size))]).bots[0].games[0];
        assert_eq!((&game.ending, game.moves), (&Ending::TimeLimit, 0), "{spec} on {size}");
    }
}

#[test]
fn the_stop_flag_ends_a_move_on_all_threads() {
    for (spec, size) in ENDLESS {
        let (position, stop) = (opening(size), Stop::new());
        let mut bot =
            prepared(spec, &Setup::new(position.size()).parallel(true).stopped_by(stop.clone())).make();
        std::thread::spawn(move || {
            std::thread::sleep(SOON);
            stop.request();
        });
        assert!(position.can_slide(bot.choose(&position).unwrap().unwrap()), "{spec} on {size}");
    }
}

#[test]
fn a_search_does_no_work_once_its_time_is_up() {
    for size in ["4x4", "32x32", "64x64"] {
        let position = opening(size);
        let mut bot = bot("expectimax:depth=4", position.size());
        bot.set_time_left(Some(Duration::ZERO));
        bot.choose(&position).unwrap();
        assert!(bot.effort().unwrap().depth == 1 && bot.effort().unwrap().nodes <= 2, "{:?}", bot.effort());

        // Depth 2 of an empty 64x64 is 32,000 positions, and depth 3 a thousand million.
        let mut timed = crate::bot("expectimax:time=10ms", position.size());
        assert!(position.can_slide(timed.choose(&position).unwrap().unwrap()));
        assert!(timed.effort().unwrap().depth < if size == "4x4" { 40 } else { 3 });
    }
}

#[test]
fn every_bot_that_thinks_takes_a_time_for_a_move() {
    for (spec, size) in ENDLESS {
        let position = opening(size);
        let timed = spec.parse::<BotSpec>().unwrap().with("time", "5ms").unwrap();
        let mut bot = timed.prepare(&Setup::new(position.size())).unwrap().make();
        assert!(position.can_slide(bot.choose(&position).unwrap().unwrap()), "{spec} on {size}");
    }
    // A time that is never up changes nothing, and one that is up at once leaves the first level.
    let position = grid("7abd/6432/3121/2201");
    let analysis = |spec: &str| bot(spec, position.size()).analyze(&position).unwrap();
    for spec in ["montecarlo:rollouts=300", "mcts:rollouts=300", "expectimax:depth=3"] {
        assert_eq!(analysis(&format!("{spec},time=9h")), analysis(spec));
    }
    assert_eq!(analysis("sampled:time=1ns"), analysis("sampled:depth=1"));
}

#[test]
fn either_limit_cuts_a_bots_work_and_leaves_no_trace_once_lifted() {
    let position = grid("7abd/6432/3121/2201");
    for spec in ["expectimax:depth=3", "montecarlo:rollouts=9", "mcts:rollouts=9", "sampled"] {
        let stop = Stop::new();
        let mut bot = prepared(spec, &Setup::new(position.size()).stopped_by(stop.clone())).make();
        let mut analyze = |time_left| {
            bot.start(0);
            bot.set_time_left(time_left);
            bot.analyze(&position).unwrap()
        };
        let (whole, out_of_time) = (analyze(None), analyze(Some(Duration::ZERO)));
        stop.request();
        assert!(out_of_time != whole && analyze(None) == out_of_time, "{spec}");
        stop.reset();
        assert_eq!([analyze(None), analyze(Some(Duration::MAX))], [whole.clone(), whole], "{spec}");
    }
}

/// The file is spoiled after the first bot, in a way that only reading it again would show.
#[test]
fn bots_of_one_weights_file_read_it_once_whatever_it_is_called() {
    let folder = tempfile::tempdir().unwrap();
    let (path, weights) =
        (folder.path().join("run,depth=9.bin"), include_bytes!("../data/v1/ntuple-2x2.safetensors"));
    fs::write(&path, weights).unwrap();
    let prepare = |depth: u8| {
        let spec = format!("ntuple:weights=\"{}\",depth={depth}", path.display());
        spec.parse::<BotSpec>().unwrap().prepare(&Setup::new("2x2".parse().unwrap()))
    };
    let (first, written) = (prepare(1).unwrap(), path.metadata().unwrap().modified().unwrap());
    fs::write(&path, vec![0; weights.len()]).unwrap();
    File::options().write(true).open(&path).unwrap().set_modified(written).unwrap();
    assert!((2..=8).all(|depth| prepare(depth).is_ok()));
    drop(first);
    assert!(prepare(2).is_err());
}

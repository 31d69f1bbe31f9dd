//! The chance of a 4, in each part that it reaches.

use std::collections::HashMap;
use std::fs;

use slide2048::{Bot, BotSpec, Direction, Fours, Game, Grid, Seed, Setup, Size};

use crate::common::Sandbox;
use crate::{grid, words};

const CHANCES: [f64; 3] = [0.0, 0.6, 1.0];
/// A late position that the built-in tablebase has.
const STORED: &str = "eda6/cb93/1122/0110";

fn bot(spec: &str, size: Size, chance: f64) -> Box<dyn Bot> {
    let setup = Setup::new(size).fours(Fours::new(chance).unwrap());
    spec.parse::<BotSpec>().unwrap().prepare(&setup).unwrap().make()
}

/// The boards after a new tile, with their chances, by the rules alone.
fn spawns(after: &Grid, chance: f64) -> Vec<(Grid, f64)> {
    let empty = (0..after.size().cells()).filter(|&cell| after.ranks()[cell] == 0);
    let place = |(cell, rank, chance): (usize, u8, f64)| {
        let mut ranks = after.ranks().to_vec();
        ranks[cell] = rank;
        (Grid::from_ranks(after.size(), &ranks).unwrap(), chance / after.empty_cells() as f64)
    };
    empty.flat_map(|cell| [(cell, 1, 1.0 - chance), (cell, 2, chance)]).map(place).collect()
}

/// The points that best play has to come from an afterstate, and its best chance of a 16.
fn best_play(after: &Grid, chance: f64, known: &mut HashMap<Grid, [f64; 2]>) -> [f64; 2] {
    if let Some(&value) = known.get(after) {
        return value;
    }
    let mut mean = [0.0; 2];
    for (position, share) in spawns(after, chance) {
        let mut best = [0.0_f64; 2];
        for slide in position.legal_moves().filter_map(|way| position.slide(way)) {
            let [points, win] = best_play(&slide.after, chance, known);
            best = [best[0].max(slide.gain as f64 + points), best[1].max(win)];
        }
        mean = [mean[0] + share * best[0], mean[1] + share * best[1]];
    }
    let value = [mean[0], if after.ranks().contains(&4) { 1.0 } else { mean[1] }];
    known.insert(after.clone(), value);
    value
}

#[test]
fn a_game_gets_its_share_of_fours_from_the_first_tile_on() {
    for chance in CHANCES {
        let (mut fours, size) = (0, Size::new(8, 8).unwrap());
        for index in 0..500 {
            let mut game = Game::from_position_with(
                Grid::empty(size),
                Seed::new(1).game(index),
                Fours::new(chance).unwrap(),
            );
            for _ in 0..8 {
                game.play(game.grid().legal_moves().next().unwrap());
            }
            fours += game.grid().tile_sum() / 2 - 10;
        }
        let share = fours as f64 / 5000.0;
        assert!((share - chance).abs() <= 0.1 * chance * (1.0 - chance), "{share} for {chance}");
    }
}

#[test]
fn a_chance_outside_0_to_1_is_refused_by_every_command_that_takes_one() {
    let commands = "watch,autoplay,compare,tune --out t,analyze 11/00,assist,practice,solve,book --dry-run,engine,train ntuple --out w";
    for (command, chance) in
        commands.split(',').zip(["-0.1", "1.01", "nan", "inf", "10%", "x"].iter().cycle())
    {
        Sandbox::new().run(&words(&format!("{command} --fours {chance}"))).assert_refused("from 0 to 1");
    }
}

#[test]
fn the_solvers_and_the_bots_that_solve_agree_with_brute_force() {
    let (sandbox, position) = (Sandbox::new(), grid("02/01"));
    for chance in CHANCES {
        let known = &mut HashMap::new();
        let [points, win] = best_play(&position.slide(Direction::Left).unwrap().after, chance, known);
        for spec in ["perfect", "beam"] {
            let value = bot(spec, position.size(), chance).analyze(&position).unwrap().value(Direction::Left);
            assert!((value.unwrap() - points).abs() < 1e-3, "{spec} at {chance}: {value:?}, not {points}");
        }
        let solved = sandbox.run(&words(&format!("solve 02/01 --max 16 --fours {chance} --json"))).json();
        assert!((solved["moves"]["left"]["chance"].as_f64().unwrap() - win).abs() < 1e-4, "{solved}: {win}");

        let starts = spawns(&Grid::empty(position.size()), chance).into_iter();
        let mean: f64 = starts.map(|(first, share)| share * best_play(&first, chance, known)[0]).sum();
        let solved = sandbox.run(&words(&format!("solve --size 2x2 --fours {chance} --json"))).json();
        assert!((solved["mean_score"].as_f64().unwrap() - mean).abs() < 1e-6, "{solved}: {mean}");
    }
}

#[test]
fn a_search_takes_the_mean_by_the_chance() {
    for position in ["0012/0134/0256/1378", "012/134/205/013/100"].map(grid) {
        let (mut leaves, after) =
            (bot("expectimax:depth=1", position.size(), 0.1), position.slide(Direction::Left));
        for chance in CHANCES {
            let spawns = spawns(&after.as_ref().unwrap().after, chance).into_iter();
            let mean: f64 =
                spawns.map(|(next, share)| share * leaves.analyze(&next).unwrap().ranked()[0].1).sum();
            let found = bot("expectimax:depth=2", position.size(), chance).analyze(&position).unwrap();
            let value = found.value(Direction::Left).unwrap();
            assert!((value - mean).abs() <= 1e-4 * mean.abs() + 0.1, "{value}, not {mean}, at {chance}");
        }
    }
}

#[test]
fn every_search_avoids_the_move_after_which_the_only_new_tile_ends_the_game() {
    // After right only a 2 can merge, and after down only a 4.
    for position in ["5672/789a/5678/1340", "562/789/140"].map(grid) {
        let (right, down) =
            (position.slide(Direction::Right).unwrap(), position.slide(Direction::Down).unwrap());
        let lives = |after: &Grid, chance| {
            spawns(after, chance).iter().any(|(next, share)| *share > 0.0 && next.legal_moves().count() > 0)
        };
        for chance in [0.0, 1.0] {
            let safe = if lives(&right.after, chance) { Direction::Right } else { Direction::Down };
            assert_ne!(lives(&right.after, chance), lives(&down.after, chance));
            for spec in ["expectimax:depth=1", "fast", "montecarlo", "mcts"] {
                let chosen = bot(spec, position.size(), chance).choose(&position).unwrap();
                assert_eq!(chosen, Some(safe), "{spec} at {chance} in {position}");
            }
        }
    }
}

#[test]
fn the_built_in_tablebase_and_the_measured_rates_are_for_the_classic_chance_alone() {
    let sandbox = Sandbox::new();
    let analyze = |more: &str| {
        sandbox.run(&words(&format!("analyze {STORED} --bot fast --precision 50 --json{more}"))).json()
    };
    let (classic, other) = (analyze(" --max 65536"), analyze(" --max 65536 --fours 0.2"));
    assert!(classic["chance_note"].is_string() && classic["moves"]["up"]["odds"].is_number(), "{classic}");
    assert!(other["chance_note"].is_null() && other["moves"]["up"]["odds"].is_null(), "{other}");
    assert!(other["moves"]["up"]["figure"].is_number(), "{other}");
    sandbox.run(&words("autoplay --bot fast:book=phases --fours 0.2")).assert_refused("of 0.1, not 0.2");
}

#[test]
fn a_solved_position_plays_only_under_its_own_chance_and_as_well_as_it_says() {
    let (sandbox, from) = (Sandbox::new(), "edcb/789a/5432/2200");
    let solved = sandbox.run(&words(&format!("solve {from} --width 300 --fours 1 --out b --json"))).json();
    let stated = solved["moves"][solved["best"].as_str().unwrap()]["chance"].as_f64().unwrap();
    let play = format!(
        "autoplay --bot fast:book=b --from {from} --max 32768 --until goal --games 300 --seed 1 --json"
    );
    sandbox.run(&words(&play)).assert_refused("of 1, not 0.1");
    let played = sandbox.run(&words(&format!("{play} --fours 1"))).json();
    assert!(
        (played["summary"]["win_rate"].as_f64().unwrap() - stated).abs() < 0.08,
        "{stated}: {}",
        played["summary"]
    );
}

#[test]
fn the_coach_gives_the_odds_of_the_chance() {
    // Only a new 4 after left makes 16.
    let advice = Sandbox::new().run(&words("analyze 02/13 --max 16 --fours 0.7 --json")).json();
    assert!((advice["moves"]["left"]["odds"].as_f64().unwrap() - 0.7).abs() < 1e-9, "{advice}");
}

#[test]
fn replays_and_results_keep_the_chance_and_do_not_mix() {
    let (sandbox, play) = (Sandbox::new(), "autoplay --bot corner --size 2x3 --seed 1 --out games --json");
    assert_eq!(sandbox.run(&words(&format!("{play} --fours 0.25 --record game"))).json()["fours"], 0.25);
    assert_eq!(sandbox.run(&words("replay game --json")).json()["fours"], 0.25);
    assert!(sandbox.run(&words("review game --json")).json()["accuracy"].is_number());
    // An earlier release would take these for games of the classic chance, so it must not know their versions.
    assert!(fs::read(sandbox.path("game")).unwrap().starts_with(b"slide2048-replay 2\n"));
    assert!(fs::read_to_string(sandbox.path("games")).unwrap().contains(r#""version":3"#));
    sandbox.run(&words(play)).assert_refused("different chances of a 4");
}

#[test]
fn each_chance_has_its_own_save_and_best_scores() {
    let (sandbox, keys) = (Sandbox::new(), "wasd".repeat(5));
    sandbox.run_with_input(&words("--fours 0.5 --seed 1"), &keys).success();
    let resumes = |arguments: &[&str]| {
        let outcome = sandbox.run_with_input(arguments, "");
        (outcome.stdout + &outcome.stderr).contains("Resumed")
    };
    assert!(!resumes(&[]) && resumes(&words("--fours 0.50")));
    let scores: serde_json::Value =
        serde_json::from_slice(&fs::read(sandbox.path("scores.json")).unwrap()).unwrap();
    assert!(
        scores["best"]["4x4"].is_null() && scores["fours"]["0.5"]["4x4"]["unaided"].as_u64() > Some(0),
        "{scores}"
    );
}

#[test]
fn the_protocol_tells_a_bot_the_chance() {
    let sandbox = Sandbox::new();
    let answers = |options: &str, new: &str| {
        let input = format!("new 2x2 1{new}\nanalyze 02/01\n");
        sandbox.run_with_input(&words(&format!("engine --bot perfect --size 2x2{options}")), input).success()
    };
    assert_eq!(answers("", " fours=0.6"), answers(" --fours 0.6", ""));
    assert_ne!(answers("", " fours=0.6"), answers("", ""));
    assert!(answers("", " fours=6").starts_with("error the chance of a 4"));
    let scores = |bot: &str| {
        let arguments =
            [&words("autoplay --size 2x3 --games 20 --seed 1 --fours 0.9 --json --bot"), &[bot][..]].concat();
        sandbox.run(&arguments).json()["summary"]["mean_score"].clone()
    };
    let served = format!("exec:'{}' engine --size 2x3 --bot perfect", env!("CARGO_BIN_EXE_slide2048"));
    assert_eq!(scores(&served), scores("perfect"));
}

#[test]
fn a_learner_plays_by_the_chance_and_resumes_with_it() {
    // With only 4s, a game on 2x2 is one with only 2s, doubled. So it scores twice as much.
    let sandbox = Sandbox::new();
    for learner in ["ntuple", "dqn --hidden 32"] {
        let mean = |more: &str| {
            let line =
                format!("train {learner} --size 2x2 --games 300 --seed 1 --threads 1 --json --out {more}");
            sandbox.run(&words(&line)).json()["recent_mean_score"].as_f64().unwrap()
        };
        let name = &learner[..3];
        let (twos, fours) = (mean(&format!("{name}0 --fours 0")), mean(&format!("{name}1 --fours 1")));
        let resumed = mean(&format!("{name}1 --resume"));
        assert!(fours > 1.5 * twos && resumed > 0.9 * fours, "{learner}: {twos}, {fours} and {resumed}");
    }
}

use std::collections::BTreeSet;
use std::fs;

use slide2048::bot::KINDS;
use slide2048::lab::{figure, lineup};
use slide2048::{BotSpec, Setup, Size};

use super::{RESULTS, Sandbox, all_games, games, is_safe_to_print, run, words};

#[test]
fn a_faulty_or_huge_sweep_is_refused() {
    run("compare --bot sampled:depth=5..1").assert_refused("not a rising range");
    run("compare --bot mcts:rollouts=1..9000000000000").assert_refused("at most 256 bots");
    for range in ["1..5:0", "1..5:-1", "0.5..2", "1..inf:1", "1..5:"] {
        run(&format!("compare --bot expectimax:mass={range}")).assert_refused("not a rising range");
    }
}

#[test]
fn the_last_bot_of_a_long_sweep_plays_as_it_does_alone() {
    let (bot, options) = ("--bot expectimax:depth=1,empty=", "--games 2 --move-limit 60 --seed 1 --json");
    let (swept, alone) = (
        run(&format!("compare {bot}100..3400:100 {options}")),
        run(&format!("autoplay {bot}3400 {options}")),
    );
    assert_eq!(all_games(&swept.json())[33], games(&alone.json()));
    run(&format!("compare {}", "--bot mcts:rollouts=1..205 ".repeat(5))).assert_refused("at most 1024 bots");
}

#[test]
fn a_sequential_test_stops_at_the_same_game_on_any_number_of_threads() {
    let on = |threads| {
        run(&format!("compare --bot random --bot greedy --until-decided --seed 1 --json --threads {threads}"))
            .json()
    };
    let report = on(1);
    assert_eq!([&report["decision"]["better"], &report["pairs"][0]["better"]], ["greedy", "greedy"]);
    assert!(
        all_games(&report)
            .iter()
            .all(|games| games.len() < 100 && report["decision"]["games"] == games.len())
    );
    assert_eq!(all_games(&on(2)), all_games(&report));
}

#[test]
fn a_sequential_test_can_end_too_close_or_undecided() {
    let text = run("compare --bot random --bot random --until-decided --margin 5%").success();
    assert!(text.contains("too close to matter"), "{text}");
    let text = run("compare --bot random --bot greedy --until-decided --games 4").success();
    assert!(text.contains("Undecided after 4 games"), "{text}");
    run("compare --bot random --until-decided").assert_refused("two bots, not 1");
}

#[test]
fn the_command_prints_the_json_of_the_librarys_report() {
    let bots = ["greedy", "random"].map(|name| name.parse::<BotSpec>().unwrap());
    let bots = bots.map(|spec| spec.prepare(&Setup::new(Size::CLASSIC)).unwrap());
    let arena = slide2048::arena::Arena::new(Size::CLASSIC, slide2048::Seed::new(2)).games(5);
    let without_times = |mut report: serde_json::Value| {
        for bot in report["bots"].as_array_mut().unwrap() {
            bot["games"] = games(bot).into();
            bot["summary"].as_object_mut().unwrap().retain(|field, _| !field.contains("second"));
        }
        report
    };
    let printed = run("compare --bot greedy --bot random --games 5 --seed 2 --json").json();
    assert_eq!(without_times(printed), without_times(serde_json::json!(arena.compare(&bots))));
}

#[test]
fn the_default_roster_has_each_quick_kind_that_suits_the_board_once() {
    for size in [Size::CLASSIC, Size::new(2, 2).unwrap(), Size::new(5, 5).unwrap()] {
        let setup = Setup::new(size);
        let works = |name: &&str| name.parse::<BotSpec>().unwrap().prepare(&setup).is_ok();
        let kinds = KINDS
            .iter()
            .map(|kind| kind.name)
            .filter(|name| !["best", "hazard", "beam", "rows", "chain", "snake", "exec"].contains(name));
        let roster = lineup(&[], &setup).unwrap();
        let named: BTreeSet<&str> = roster.iter().map(|bot| bot.name().split(':').next().unwrap()).collect();
        assert_eq!((roster.len(), &named), (named.len(), &kinds.filter(works).collect()), "{size}");
    }
}

#[test]
fn comparison_repeat_plays_that_many_games_of_each_bot() {
    let report = run("--comparison-repeat 3 --size 2x2 --json").json();
    let bots = all_games(&report);
    assert!(bots.len() >= 8 && bots.iter().all(|games| games.len() == 3));
    assert_eq!(report["pairs"].as_array().unwrap().len(), bots.len() * (bots.len() - 1) / 2);
}

#[test]
fn a_bot_plays_the_same_games_alone_as_in_company() {
    let report = run("compare --bot greedy --bot random --games 5 --seed 2 --json").json();
    assert_eq!(all_games(&report)[1], games(&run("autoplay --bot random --games 5 --seed 2 --json").json()));
}

#[test]
fn a_bot_cannot_be_told_from_itself() {
    let text = run("compare --bot random --bot random --games 20").success();
    assert!(text.contains("random #2") && text.contains("cannot tell the two bots apart"), "{text}");
    let text = run("compare --bot random --bot sampled:depth=2 --games 20 --seed 1").success();
    assert!(text.contains("better") && !text.contains("cannot tell"), "{text}");
}

#[test]
fn on_a_large_board_games_stop_at_the_goal_and_the_output_says_so() {
    let outcome = run("compare --bot greedy --bot random --size 5x5 -max 64 --games 3");
    assert!(outcome.stderr.contains("--until end"), "{outcome:?}");
    assert!(outcome.success().starts_with("5x5, goal 64, until the goal"));
    assert!(run("compare --bot random --size 5x5 --games 1 --until end").success().contains("until the end"));
}

#[test]
fn figures_keep_three_digits_and_never_grow_wide() {
    let expected =
        [(0.0, "0"), (0.01234, "0.0123"), (45.67, "45.7"), (-1234567.0, "-1,234,567"), (9.87e7, "98.7M")];
    for (value, text) in expected {
        assert_eq!(figure(value), text);
    }
    assert!((-300..300).all(|power| figure(-9.99 * 10f64.powi(power)).len() <= 11));
}

/// The sample file, with a hostile name and huge scores.
fn hostile() -> Sandbox {
    let name = format!("=1+1;@A1 <script>&\\u001b[31m\\n{}", "x".repeat(150));
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("in"), RESULTS.replace("first", &name).replace("000,\"max", "000000000,\"max"))
        .unwrap();
    sandbox
}

#[test]
fn tables_fit_80_columns_whatever_the_names_and_scores() {
    let text = hostile().run(&["report", "in"]).success();
    assert!(text.lines().all(|line| line.chars().count() <= 80) && is_safe_to_print(&text), "{text}");
    assert!(text.contains("second forfeited 1 game:\n  1 game: gave no answer in 10s"), "{text}");
}

#[test]
fn names_stay_text_in_spreadsheets_and_plots() {
    let sandbox = hostile();
    sandbox.run(&words("report in --csv bots.csv --csv-games games.csv --plot plot.svg")).success();
    let read = |name| fs::read_to_string(sandbox.path(name)).unwrap();
    for (name, rows) in [("bots.csv", 3), ("games.csv", 13)] {
        assert_eq!(read(name).lines().count(), rows);
        assert!(read(name).lines().nth(1).unwrap().starts_with("'=1+1;'@A1"), "{}", read(name));
    }
    assert!(
        read("games.csv")
            .contains("second,4x4,2048,7,4,35000000000,2048,1750,0.25,forfeit,gave no answer in 10s\n")
    );
    let plot = read("plot.svg");
    assert!(plot.contains("&lt;script&gt;&amp;") && !plot.contains("<script") && is_safe_to_print(&plot));
}

#[test]
fn games_without_a_move_can_be_plotted() {
    let sandbox = Sandbox::new();
    sandbox.run(&words("compare --bot random --games 1 --from 12/21 --plot plot.svg")).success();
    assert!(!fs::read_to_string(sandbox.path("plot.svg")).unwrap().contains("NaN"));
}

#[test]
fn an_output_that_would_lose_work_is_refused_before_any_game() {
    run("compare --bot random --csv nowhere/a.csv").assert_refused("its folder does not exist");
    run("compare --bot random --out a --csv ./a").assert_refused("uses that file for something else");
    run("compare --bot random --plot a.png").assert_refused("should end in .svg");
    hostile().run(&words("report in --csv in")).assert_refused("uses that file for something else");
}

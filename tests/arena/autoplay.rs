use super::{Sandbox, games, run, words};

#[test]
fn one_game_shows_its_board_its_bot_and_a_seed_that_repeats_it() {
    let outcome = run("autoplay --bot random");
    assert_eq!(outcome.stderr, "", "progress belongs on a terminal only");
    let text = outcome.success();
    assert!(text.contains("bot           random\n"), "{text}");
    let again = run(&format!("autoplay --bot random --seed {}", words(&text).last().unwrap())).success();
    assert_eq!(text.split("moves").next(), again.split("moves").next());
}

#[test]
fn games_are_the_same_and_in_order_on_any_number_of_threads() {
    let on = |threads| {
        games(&run(&format!("autoplay --bot random --games 40 --seed 3 --json --threads {threads}")).json())
    };
    let played = on(1);
    assert_eq!(played, on(5));
    assert!(played.iter().map(|game| game["index"].as_u64().unwrap()).eq(0..40));
    assert_eq!(games(&run("autoplay --bot random --seed 3 --json").json()), played[..1]);
}

#[test]
fn the_cpu_makes_no_difference_to_a_game() {
    let arguments = words("autoplay --bot montecarlo:rollouts=20 --move-limit 30 --seed 1 --json");
    let sandbox = Sandbox::new();
    let baseline = sandbox.command(&arguments).env("SLIDE2048_CPU", "baseline").output().unwrap();
    assert_eq!(games(&sandbox.run(&arguments).json()), games(&super::Outcome::from(baseline).json()));
}

#[test]
fn each_stop_rule_ends_a_game_and_is_named() {
    let game =
        |options| run(&format!("autoplay --bot corner --seed 1 --json {options}")).json()["games"][0].clone();
    let limited = game("--move-limit 7");
    assert!(limited["moves"] == 7 && limited["ending"] == "move_limit", "{limited}");
    let won = game("--until goal -max 32");
    assert!(won["max_tile"] == 32 && won["ending"] == "goal", "{won}");
    assert_eq!(game("--size 20x20 --time-limit 10ms")["ending"], "time_limit");
}

#[test]
fn the_largest_tile_ends_a_game_with_a_message() {
    let text = run("autoplay --bot greedy --from yy0/000").success();
    assert!(text.contains("made 2^35") && text.contains("34,359,738,368"), "{text}");
    assert!(run("autoplay --bot greedy --from yy0/000 --games 2").success().contains("made 2^35"));
}

#[test]
fn a_recorded_game_replays_to_the_same_end() {
    let sandbox = Sandbox::new();
    let played = sandbox
        .run(&words("autoplay --bot greedy --games 9 --shard 4/9 --seed 1 --record game --json"))
        .json();
    let mut replay = slide2048::formats::Replay::open(&sandbox.path("game")).unwrap();
    let history = slide2048::formats::History::read(&mut replay).unwrap();
    assert_eq!(played["games"][0]["index"], 3);
    assert_eq!(played["games"][0]["position"], history.game().grid().to_string());
}

#[test]
fn the_best_of_many_games_is_kept_and_can_be_watched() {
    let sandbox = Sandbox::new();
    let run = |line: &str| sandbox.run(&line.split(' ').collect::<Vec<_>>());
    let games = "autoplay --bot random --size 3x4 --seed 5 --games 30";
    let played = run(&format!("{games} --json --out results")).json();
    let best =
        played["games"].as_array().unwrap().iter().rev().max_by_key(|game| game["score"].as_u64()).unwrap();
    assert_eq!(played["summary"]["best_index"], best["index"]);
    // The second run plays nothing new.
    for more in ["--record a", "--record b --out results"] {
        let told = run(&format!("{games} {more}")).success();
        let command = told.lines().last().unwrap().trim().strip_prefix("slide2048 ").unwrap();
        assert_eq!(run(&format!("{command} --json")).json()["position"], best["position"]);
    }
    let told = run(games).success();
    let command = told.lines().last().unwrap().trim().strip_prefix("slide2048 ").unwrap();
    run(&format!("{command} --move-limit 9999 --record c")).success();
    assert_eq!(run("replay c --json").json()["position"], best["position"]);
}

#[test]
fn games_are_played_until_the_time_is_up() {
    let sandbox = Sandbox::new();
    let run = |line: &str| sandbox.run(&line.split(' ').collect::<Vec<_>>());
    let played = run("autoplay --bot random --size 3x3 --for 500ms --json --record best").json();
    assert!(played["summary"]["games"].as_u64() > Some(1), "{}", played["summary"]);
    assert_eq!(run("replay best --json").json()["score"], played["summary"]["best_score"]);
    assert_eq!(run("autoplay --bot random --for 9h --games 3 --json").json()["summary"]["games"], 3);
    let none = run("autoplay --bot corner --size 64x64 --for 50ms");
    assert!(none.stderr.contains("no game has finished in that time") && none.status == Some(0), "{none:?}");
}

#[cfg(unix)]
#[test]
fn ctrl_c_shows_the_game_so_far_and_does_not_store_it() {
    let sandbox = Sandbox::new();
    let child =
        sandbox.command(&words("autoplay --bot corner --size 20x20 --out games --json")).spawn().unwrap();
    super::wait_until(|| sandbox.path("games").exists());
    let outcome = super::interrupt(child);
    assert_eq!(outcome.status, Some(130));
    assert!(outcome.stdout.contains(r#""ending":"interrupted""#), "{outcome:?}");
    assert_eq!(std::fs::read(sandbox.path("games")).unwrap(), b"");
}

#[cfg(unix)]
#[test]
fn ctrl_c_reports_exactly_the_games_that_finished() {
    let sandbox = Sandbox::new();
    let child = sandbox
        .command(&words("autoplay --bot corner --games 1000000000 --out games --json"))
        .spawn()
        .unwrap();
    let stored = || std::fs::read_to_string(sandbox.path("games")).unwrap_or_default().lines().count();
    super::wait_until(|| stored() > 2);
    let outcome = super::interrupt(child);
    assert_eq!(outcome.status, Some(130));
    assert_eq!(games(&serde_json::from_str(&outcome.stdout).unwrap()).len(), stored());
}

/// The pipe is open at both ends and never gives a byte, so only the signal can end the wait.
#[cfg(unix)]
#[test]
fn ctrl_c_ends_the_loading_of_weights() {
    let sandbox = Sandbox::new();
    assert!(std::process::Command::new("mkfifo").arg(sandbox.path("pipe")).status().unwrap().success());
    let child = sandbox.command(&words("autoplay --bot ntuple:weights=pipe")).spawn().unwrap();
    let _writer = std::fs::File::options().write(true).open(sandbox.path("pipe")).unwrap();
    assert_eq!(super::interrupt(child).status, Some(130));
}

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
    let mut replay = slide2048::internal::replay::Replay::open(&sandbox.path("game")).unwrap();
    let history = slide2048::internal::replay::History::read(&mut replay).unwrap();
    assert_eq!(played["games"][0]["index"], 3);
    assert_eq!(played["games"][0]["position"], history.game().grid().to_string());
    run("autoplay --bot greedy --games 2 --record game").assert_refused("--record takes one game");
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

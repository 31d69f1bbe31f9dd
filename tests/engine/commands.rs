use serde_json::{Value, json};

use crate::common::{Outcome, Sandbox};
use crate::words;

#[test]
fn analyze_gives_each_move_as_json() {
    let found =
        Sandbox::new().run(&words("analyze 1123/2345/3456/4567 --json --bot expectimax:depth=2")).json();
    assert_eq!(found["position"], "1123/2345/3456/4567");
    let moves = &found["moves"];
    assert_eq!((&moves["up"], &moves["down"]), (&Value::Null, &Value::Null));
    assert_eq!((&moves["left"]["after"], &moves["left"]["gain"]), (&json!("2230/2345/3456/4567"), &json!(4)));
    let value = |direction: &str| moves[direction]["value"].as_f64().unwrap();
    assert_eq!(found["best"], if value("left") > value("right") { "left" } else { "right" });
}

#[test]
fn analyze_says_no_move_on_a_dead_board() {
    let sandbox = Sandbox::new();
    let command = "analyze 1212/2121/1212/2121 --bot expectimax";
    assert!(sandbox.run(&words(command)).success().contains("no move"));
    assert_eq!(sandbox.run(&words(&format!("{command} --json"))).json()["best"], Value::Null);
}

#[test]
fn analyze_reads_files_and_batches() {
    let sandbox = Sandbox::new();
    std::fs::write(sandbox.path("board.csv"), "\u{feff}My board\r\n2;2\r\n;4\r\n").unwrap();
    assert_eq!(
        sandbox.run(&words("analyze --file board.csv --json --bot greedy")).json()["position"],
        "11/02"
    );

    let outcome = sandbox
        .run_with_input(&words("analyze --batch --bot expectimax:depth=1"), "12/21\r\n\n123/000\n2 3/0 0\n");
    assert_eq!(outcome.stdout, "12/21 no move\n123/000 down\n");
    outcome.assert_refused("line 4: row 1, cell 2 of the position is 3");
}

#[test]
fn a_game_is_the_same_on_any_threads_and_any_cpu() {
    let sandbox = Sandbox::new();
    for bot in ["expectimax:depth=4", "expectimax:effort=3,heuristic=snake", "strong"] {
        let play = |threads: u32, cpu: &str| {
            let line = format!(
                "autoplay --bot {bot} --from 7abd/6432/3121/2201 --seed 3 --move-limit 60 --json --threads {threads}"
            );
            let found =
                Outcome::from(sandbox.command(&words(&line)).env("SLIDE2048_CPU", cpu).output().unwrap())
                    .json();
            ["position", "score", "moves"].map(|field| found["games"][0][field].clone())
        };
        let wanted = play(1, "");
        assert_eq!(
            [play(2, ""), play(8, ""), play(1, "baseline")],
            [(); 3].map(|()| wanted.clone()),
            "{bot}"
        );
    }
}

#[test]
fn the_bench_signature_depends_on_the_search_and_on_nothing_else() {
    let sandbox = Sandbox::new();
    let bench = |more: &str, cpu: &str| {
        let line = format!("bench --positions 6 --json --bot expectimax:cutoff=0.002,{more}");
        Outcome::from(sandbox.command(&words(&line)).env("SLIDE2048_CPU", cpu).output().unwrap()).json()
    };
    let (serial, baseline) = (bench("depth=6 --threads 1", ""), bench("depth=6 --threads 1", "baseline"));
    assert_eq!(baseline["cpu"], "baseline");
    assert_eq!((&baseline["signature"], &baseline["nodes"]), (&serial["signature"], &serial["nodes"]));
    assert_eq!(bench("depth=6 --threads 8", "")["signature"], serial["signature"]);
    assert_ne!(bench("depth=3 --threads 1", "")["signature"], serial["signature"]);
}

#[test]
fn bench_plays_the_default_bot_on_any_size() {
    let sandbox = Sandbox::new();
    let bench = |more: &str| sandbox.run(&words(&format!("bench --json {more}"))).json();
    let default = bench("--size 2x3 --moves 200");
    assert_eq!(
        (&default["bot"], &default["size"], &default["moves"]),
        (&"strong".into(), &"2x3".into(), &200.into())
    );
    // A timed run is signed by its first thousand moves.
    let (timed, counted) = (bench("--bot corner --time 500ms"), bench("--bot corner --moves 1000"));
    assert!(timed["moves"].as_u64() > Some(1000) && timed["seconds"].as_f64() >= Some(0.4), "{timed}");
    assert_eq!(timed["signature"], counted["signature"]);
    assert_ne!(bench("--bot corner --moves 999")["signature"], counted["signature"]);
    let plain = bench("--bot expectimax --positions 1");
    assert_eq!((&plain["bot"], &plain["positions"]), (&"standard".into(), &1.into()));
}

#[test]
fn x_is_rows_and_max_takes_one_dash() {
    for goal in ["-max 16", "-max=16", "--max 16"] {
        let line = format!(
            "autoplay --sizeX 3 --sizeY 5 {goal} --until goal --bot expectimax:depth=1 --seed 1 --json"
        );
        let found = Sandbox::new().run(&words(&line)).json();
        assert_eq!((&found["size"], &found["games"][0]["max_tile"]), (&json!("3x5"), &json!(16)));
        assert_eq!(found["games"][0]["position"].as_str().unwrap().split('/').count(), 3);
    }
}

#[test]
fn the_default_goal_gets_a_notice_where_a_typed_one_gets_an_error() {
    let sandbox = Sandbox::new();
    let outcome = sandbox.run(&words("autoplay --size 2x2 --bot greedy"));
    assert!(outcome.status == Some(0) && outcome.stderr.contains("largest tile is 32"), "{outcome:?}");
    sandbox.run(&words("autoplay --size 2x2 -max 64")).assert_refused("a 2x2 board cannot make 64");
}

#[test]
fn bots_fits_one_screen_and_lists_tuning_keys_only_when_asked() {
    let run = |line: &str| Sandbox::new().run(&words(line)).success();
    let listing = run("bots");
    assert!(listing.lines().count() < 24 && listing.lines().all(|line| line.len() <= 80), "{listing}");
    assert!(["strong", "expectimax", "montecarlo", "exec"].iter().all(|name| listing.contains(name)));
    let [own, all] = ["bots strong", "bots strong --all"].map(run);
    assert!(
        own.contains("it is hazard:") && own.contains("  bridge ") && !own.contains("  margin "),
        "{own}"
    );
    assert!(all.contains("  margin ") && !all.contains("montecarlo"), "{all}");
}

#[test]
fn bad_arguments_get_one_line_and_status_2() {
    let sandbox = Sandbox::new();
    for (line, cause) in [
        ("autoplay --size 1x4", "2 to 64 rows, not 1"),
        ("autoplay --sizeY 65", "2 to 64 columns, not 65"),
        ("autoplay --size big", "'big' is not rows x columns"),
        ("autoplay --size 4x4 --sizeX 5", "cannot be used with"),
        ("autoplay -max 100", "100 is not a power of two"),
        ("autoplay -max 4", "8 or more"),
        ("autoplay --seed -1", "--seed"),
        ("autoplay --threads 0", "--threads"),
        ("autoplay --time-limit 30", "unit"),
        ("autoplay --until never", "end, goal"),
        ("autoplay --from 11/00 --size 4x4", "the position is 2x2, but the size is 4x4"),
        ("autoplay --gmaes 3", "--games"),
        ("autoplya", "autoplay"),
        ("autoplay --bot clever", "the bots are fast, strong"),
        ("autoplay --bot expectimax:deep=3", "its settings are book, bridge, cache, cutoff, depth"),
        ("autoplay --bot expectimax:depth", "needs a value"),
        ("autoplay --bot expectimax:depth=0", "depth must be a whole number from 1 to 40, not '0'"),
        ("autoplay --bot expectimax:depth=2,depth=3", "given twice"),
        ("autoplay --bot expectimax:cutoff=nan", "cutoff must be"),
        ("autoplay --bot expectimax:cutoff=0", "needs a depth"),
        ("autoplay --bot expectimax:time=5", "such as 50ms"),
        ("autoplay --bot expectimax:heuristic=spiral", "monotonic, snake"),
        ("autoplay --bot expectimax:order=1e9", "too large"),
        ("autoplay --bot expectimax:effort=3,depth=3", "leave out"),
        ("autoplay --bot ntuple:weights=absent", "cannot read absent"),
        ("analyze", "required"),
        ("analyze 11/0", "row 2 of the position has 1 cell"),
        ("analyze --file absent", "cannot read absent"),
        ("bench --positions 401", "--positions"),
        ("bench --solver --size 5x5", "--size"),
    ] {
        sandbox.run(&words(line)).assert_refused(cause);
    }
}

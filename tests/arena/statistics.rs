//! The expected intervals are from SciPy 1.17.

use serde_json::{Value, json};

use super::{RESULTS, Sandbox};

#[track_caller]
fn assert_close(found: [f64; 2], expected: [f64; 2]) {
    let close = |end: usize| (found[end] - expected[end]).abs() <= 1e-9 * expected[end].abs().max(1.0);
    assert!(close(0) && close(1), "{found:?} is not {expected:?}");
}

fn ends(interval: &Value) -> [f64; 2] {
    serde_json::from_value(interval.clone()).unwrap()
}

fn report_of(results: &str) -> Value {
    let sandbox = Sandbox::new();
    std::fs::write(sandbox.path("results"), results).unwrap();
    sandbox.run(&["report", "results", "--json"]).json()
}

#[test]
fn a_version_1_file_gives_the_figures_worked_out_from_its_games() {
    let report = report_of(RESULTS);
    let summary = &report["bots"][0]["summary"];
    for (field, expected) in [
        ("games", 6.0),
        ("mean_score", 32000.0),
        ("median_score", 30000.0),
        ("best_score", 61000.0),
        ("win_rate", 5.0 / 6.0),
        ("mean_max_tile", 13312.0 / 6.0),
        ("mean_moves", 1600.0),
        ("seconds_per_game", 0.5),
        ("moves_per_second", 3200.0),
    ] {
        assert_eq!(summary[field].as_f64(), Some(expected), "{field}");
    }
    assert_close(ends(&summary["ci95"]), [14974.544038025855, 49025.45596197415]);
    assert_close(ends(&summary["win_rate_ci95"]), [0.43649717781352976, 0.9699466302516933]);
    assert_eq!([&summary["reached"]["1024"], &summary["reached"]["4096"]], [1.0, 1.0 / 6.0]);
    let figures =
        ["tile", "games", "at_most", "at_least", "mean_moves"].map(|field| &summary["tiles"][1][field]);
    assert_eq!(json!(figures), json!([2048, 4, 5.0 / 6.0, 5.0 / 6.0, 1475.0]));

    // `stats.ttest_rel(first, second).confidence_interval()`
    assert_close(ends(&report["pairs"][0]["ci95"]), [1120.641127219329, 24546.02553944734]);
    assert_eq!(report["pairs"][0]["better"], "first");
}

#[test]
fn a_forfeited_game_is_never_a_win() {
    let summary = &report_of(RESULTS)["bots"][1]["summary"];
    assert_eq!(
        [&summary["forfeits"], &summary["win_rate"], &summary["reached"]["2048"]],
        [1.0, 1.0 / 6.0, 2.0 / 6.0]
    );
}

#[test]
fn a_pair_is_judged_only_on_the_games_that_both_played() {
    // `first` keeps games 1 to 5, and `second` games 0 to 2: it leads by 5,000 and trails by 1,000.
    let lines: Vec<&str> = RESULTS.lines().collect();
    let pair = &report_of(&[1, 2, 3, 4, 5, 6, 8, 10].map(|line| lines[line]).join("\n"))["pairs"][0];
    assert_eq!(json!([pair["games"], pair["mean_difference"], pair["better"]]), json!([2, 2000.0, null]));
}

#[test]
fn two_equal_differences_prove_nothing() {
    // In games 0 and 1, `first` now leads by 8,000 both times.
    let results = RESULTS.replace("36000", "39000");
    let pair = &report_of(&results.lines().take(4).collect::<Vec<_>>().join("\n"))["pairs"][0];
    assert_eq!(json!([pair["mean_difference"], pair["ci95"], pair["better"]]), json!([8000.0, null, null]));
}

#[test]
fn one_game_has_no_interval() {
    assert_eq!(
        report_of(RESULTS.lines().next().unwrap())["bots"][0]["summary"].get("ci95"),
        Some(&Value::Null)
    );
    assert_eq!(super::run("autoplay --bot random --json").json()["summary"].get("ci95"), Some(&Value::Null));
}

#[test]
fn a_lead_that_is_enough_for_one_pair_is_not_for_three() {
    // `first` leads `second` with p = 0.037, and now a copy of `second` too.
    let third: Vec<_> = RESULTS.lines().filter(|line| line.contains(r#""second""#)).collect();
    let report = report_of(&format!("{RESULTS}{}", third.join("\n").replace(r#""second""#, r#""third""#)));
    let verdicts: Vec<_> = report["pairs"].as_array().unwrap().iter().map(|pair| &pair["better"]).collect();
    assert_eq!(verdicts, [&Value::Null; 3]);
}

use slide2048::bot::protocol::Server;
use slide2048::{Setup, Size};

use super::{Sandbox, is_safe_to_print, mutations, run};

const SESSION: &str = "\u{feff}hello 7\r\n\n# a comment\nnew 4x4 18446744073709551615\nMOVE 0000/0000/0000/1100\n\
                       analyze 0000/0000/0000/1100\nmove 12/21\nmove 12/2\nresign\nquit\nhello 1\n";

#[test]
fn every_request_gets_one_answer_and_an_error_does_not_end_the_session() {
    let answers = Sandbox::new().run_with_input(&["engine", "--bot", "greedy"], SESSION).success();
    let expected = [
        "hello 1 greedy",
        "ok",
        "left",
        "values 4.1 0 4.2 -",
        "none",
        "error row 2 of the position has 1 cell, but row 1 has 2",
        "error 'resign' is not hello, new, move, analyze or quit",
    ];
    assert_eq!(answers.lines().collect::<Vec<_>>(), expected);
}

#[test]
fn an_endless_line_and_a_bad_setting_are_refused() {
    Sandbox::new()
        .run_with_input(&["engine", "--bot", "greedy"], "x".repeat(100_000))
        .assert_refused("over 64 KiB");
    run("engine --bot sampled:depth=0").assert_refused("depth must be");
}

#[test]
fn damaged_requests_get_only_well_formed_answers() {
    let mut server = Server::new("greedy".parse().unwrap(), Setup::new(Size::CLASSIC)).unwrap();
    let known = ["hello", "ok", "right", "up", "left", "down", "none", "values", "error"];
    for requests in mutations(SESSION.as_bytes(), 1000) {
        let mut answers = Vec::new();
        server.serve(&requests[..], &mut answers).unwrap();
        let answers = String::from_utf8(answers).unwrap();
        assert!(is_safe_to_print(&answers));
        assert!(answers.lines().all(|line| known.contains(&line.split(' ').next().unwrap())), "{answers}");
    }
}

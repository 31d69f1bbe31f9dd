//! No output path loses a stored file.

use std::fs;
use std::path::Path;

use super::{RESULTS, Sandbox, words};

const STORED: [(&str, &str); 8] = [
    ("results.jsonl", "results"),
    ("game.replay", "a replay"),
    ("game.save", "a saved game"),
    ("scores.json", "other data"),
    ("preferences.json", "other data"),
    ("ntuple-2x2.safetensors", ""),
    ("endgame-4x4.safetensors", "a book"),
    ("perfect-2x2.safetensors", "a table"),
];
const PLAY: &str = "autoplay --bot random --seed 1";

#[test]
fn no_option_replaces_a_stored_file_of_another_kind() {
    let sandbox = Sandbox::new();
    for (name, held) in STORED {
        let bytes = fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/v1").join(name)).unwrap();
        fs::write(sandbox.path("kept"), &bytes).unwrap();
        for (command, own_kind) in [
            ("autoplay --csv", ""),
            ("compare --csv-games", ""),
            ("compare --plot", ""),
            ("autoplay --record", "game.replay"),
            ("--record", "game.replay"),
            ("book --out", "endgame-4x4.safetensors"),
            ("train dqn --out new --force --csv", ""),
            ("train dqn --force --out", "ntuple-2x2.safetensors"),
            ("tune --bot expectimax --force --out", ""),
        ] {
            if name != own_kind {
                let outcome = sandbox.run(&words(&format!("{command} kept")));
                outcome.assert_refused(&format!("cannot write kept: it holds {held}"));
                assert_eq!(fs::read(sandbox.path("kept")).unwrap(), bytes, "{command}");
            }
        }
    }
}

#[test]
fn results_are_known_however_they_were_saved() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("part-2"), RESULTS).unwrap();
    let sorted = RESULTS.lines().next().unwrap().parse::<serde_json::Value>().unwrap().to_string();
    let utf16 = format!("\u{feff}\r\n{RESULTS}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [sorted.into_bytes(), utf16, zstd::encode_all(RESULTS.as_bytes(), 1).unwrap()] {
        fs::write(sandbox.path("part-1"), bytes).unwrap();
        sandbox.run(&words("report --csv part-1 part-2")).assert_refused("it holds results");
    }
}

#[test]
fn an_input_is_not_an_output() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("in"), "11/00\n").unwrap();
    for line in [
        "autoplay --starts in --csv ./in",
        "autoplay --starts in --out in",
        "autoplay --bot exec:in --record in",
        "compare --bot ntuple:weights=in --plot in",
        "tune --bot expectimax --starts in --out in --force",
    ] {
        sandbox.run(&words(line)).assert_refused("uses that file for something else");
    }
    assert_eq!(fs::read_to_string(sandbox.path("in")).unwrap(), "11/00\n");
}

#[test]
fn a_file_of_the_same_kind_is_replaced_and_nothing_else_is_left() {
    let sandbox = Sandbox::new();
    let written = [1, 2].map(|seed| {
        let line = format!("autoplay --bot random --seed {seed} --csv a --csv-games b --plot c --record d");
        sandbox.run(&words(&line)).success();
        ["a", "b", "c", "d"].map(|name| fs::read(sandbox.path(name)).unwrap())
    });
    assert!(written[0].iter().zip(&written[1]).all(|(first, second)| first != second));
    assert_eq!(fs::read_dir(sandbox.path(".")).unwrap().count(), 4);
}

#[test]
fn a_dash_is_standard_output_with_nothing_else_on_it() {
    let sandbox = Sandbox::new();
    for (option, start, lines) in
        [("--csv", "bot,size", 2), ("--csv-games", "bot,size", 4), ("--out", "{", 3)]
    {
        let text = sandbox.run(&words(&format!("{PLAY} --games 3 {option} -"))).success();
        assert!(text.starts_with(start) && text.lines().count() == lines, "{text}");
    }
    sandbox.run(&words("tune --bot expectimax --out -")).assert_refused("cannot go to standard output");
    assert_eq!(fs::read_dir(sandbox.path(".")).unwrap().count(), 0);
}

#[cfg(unix)]
#[test]
fn a_log_that_the_shell_opened_is_added_to() {
    let sandbox = Sandbox::new();
    for (path, is_errors) in [("/dev/stdout", false), ("/dev/fd/1", false), ("/dev/stderr", true)] {
        fs::write(sandbox.path("log"), "earlier\n").unwrap();
        let log = fs::File::options().append(true).open(sandbox.path("log")).unwrap();
        let mut command = sandbox.command(&["autoplay", "--bot", "random", "--csv", path]);
        let command = if is_errors { command.stderr(log) } else { command.stdout(log) };
        assert!(command.output().unwrap().status.success());
        assert!(fs::read_to_string(sandbox.path("log")).unwrap().starts_with("earlier\nbot,size"), "{path}");
    }
}

#[cfg(unix)]
#[test]
fn links_and_modes_stay() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    for option in ["--csv", "--record"] {
        let sandbox = Sandbox::new();
        let (write, file) = (|| sandbox.run(&words(&format!("{PLAY} {option} link"))), sandbox.path("file"));
        symlink("file", sandbox.path("link")).unwrap();
        write().success();
        fs::write(&file, "old").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o600)).unwrap();
        write().success();
        let about = file.metadata().unwrap();
        assert!(
            sandbox.path("link").is_symlink()
                && about.len() > 3
                && about.permissions().mode() & 0o777 == 0o600
        );
        fs::set_permissions(&file, fs::Permissions::from_mode(0o400)).unwrap();
        write().assert_refused("it is read-only");
    }
}

#[cfg(unix)]
#[test]
fn a_second_program_cannot_record_to_the_same_file() {
    let sandbox = Sandbox::new();
    let first =
        sandbox.command(&words("autoplay --bot expectimax:depth=40 --threads 1 --record a")).spawn().unwrap();
    super::wait_until(|| sandbox.path("a").metadata().is_ok_and(|about| about.len() > 0));
    let second = sandbox.run(&words(&format!("{PLAY} --record a")));
    assert_eq!(super::interrupt(first).status, Some(130));
    second.assert_refused("being written by another run");
}

#[test]
fn a_path_that_names_a_folder_never_becomes_a_file() {
    let sandbox = Sandbox::new();
    for command in ["autoplay --record", "autoplay --out", "compare --csv", "train dqn --out", "--record"] {
        for path in ["new/", "new/."] {
            let outcome = sandbox.run(&words(&format!("{command} {path}")));
            assert!(outcome.status != Some(0) && outcome.stderr.contains("it names a folder"), "{outcome:?}");
        }
    }
    assert!(!sandbox.path("new").exists());
}

#[test]
fn standard_output_never_gets_two_formats() {
    for (line, other) in [
        ("autoplay --record - --json", "the JSON"),
        ("autoplay --out - --json", "the JSON"),
        ("compare --csv - --json", "the JSON"),
        ("train dqn --out new --export - --json", "the JSON"),
        ("autoplay --csv - --record -", "a spreadsheet"),
        ("watch --record -", "the game"),
    ] {
        super::run(line).assert_refused(&format!("standard output is taken by {other}"));
    }
}

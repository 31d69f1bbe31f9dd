use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use slide2048::{BotSpec, Grid, ParseError};

use crate::common::Sandbox;
use crate::{grid, real_positions};

const POSITION: &str = "1100/0000/0020/000b";

const FORMS: &[&str] = &[
    "1100/0000/0020/000B",
    "110000000020000b",
    "\u{feff}\r\n1100/0000/0020/000b\r\n\r\n",
    "1100\n0000\n0020\n000b\n",
    "1100 / 0000 / 0020 / 000b",
    "My best game\n1100/0000/0020/000b",
    "2 2 0 0/0 0 0 0/0 0 4 0/0 0 0 2048",
    "2 2 . .\r. . . .\r. . 4 .\r. . . 2048\r",
    "2 2 - -\n- - - -\n- - 4 -\n- - - 2048",
    "2 2 _ _\n_ _ _ _\n_ _ 4 _\n_ _ _ 2048",
    "2,2,,\n,,,\n,,4,\n,,,2048\n",
    "2\t2\t\t\n\t\t\t\n\t\t4\t\n\t\t\t2048\n",
    "2; 2; 0; 0;\n0; 0; 0; 0;\n0; 0; 4; 0;\n0; 0; 0; 2048;\n;;;;\n",
    "\"2\",\"2\",\"0\",\"0\"\n0,0,0,0\n0,0,4.0,0\n0,0,0,\"2,048\"",
    "Game 2,,,\n,,,\nA,B,C,D\n2,2,0,0\n0,0,0,0\n0,0,4,0\n0,0,0,2048",
    "2048\n====\nScore: 20 Best: 4096\n\n2 2 0 0\n0 0 0 0\n\n0 0 4 0\n0 0 0 2048",
    "| a | b | c | d |\n|---|---|---|---|\n| 2 | 2 | | |\n| | | | |\n| | | 4 | |\n| | | | 2048 |",
    "┌─┬─┬─┬─┐\n│2│2│ │ │\n├─┼─┼─┼─┤\n│ │ │ │ │\n│ │ │4│ │\n│ │ │ │2048│\n└─┴─┴─┴─┘\nscore 20",
    "[[2, 2, 0, 0],\n [0, 0, 0, 0], [0, 0, 4, 0], [0, 0, 0, 2048]]",
];

#[test]
fn every_form_reads_as_the_same_position() {
    for form in FORMS {
        assert_eq!(form.parse::<Grid>().map(|grid| grid.to_string()), Ok(POSITION.to_owned()), "{form:?}");
    }
    assert_eq!(grid("120304005").to_string(), "120/304/005");
}

/// The file's cases. Each is a line `### NAME => RESULT` and then a text.
fn cases(file: &str) -> impl Iterator<Item = (&str, &str, String)> {
    file.split("\n### ").skip(1).map(|case| {
        let (title, text) = case.split_once('\n').unwrap();
        let (name, result) = title.split_once(" => ").unwrap_or((title, "6420/3100/0000/0001"));
        (name, result, text.replace('␛', "\x1b"))
    })
}

fn assert_cases(file: &str, holds: fn(&Result<Grid, ParseError>, &str) -> bool) {
    let read = cases(file).map(|(name, expected, text)| (name, expected, text.parse()));
    let wrong = read.filter(|(_, expected, read)| !holds(read, expected));
    let wrong: Vec<_> =
        wrong.map(|(name, _, read)| format!("{name}: {:?}", read.map(|grid| grid.to_string()))).collect();
    assert!(wrong.is_empty() && cases(file).count() > 10, "{}", wrong.join("\n"));
}

#[test]
fn each_listed_form_reads_as_its_board() {
    assert_cases(include_str!("../data/positions/read.txt"), |read, expected| *read == Ok(grid(expected)));
}

#[test]
fn a_slip_or_a_second_reading_is_an_error_and_not_another_board() {
    assert_cases(include_str!("../data/positions/refused.txt"), |read, causes| {
        read.as_ref().is_err_and(|error| causes.split(" & ").all(|cause| error.to_string().contains(cause)))
    });
}

#[test]
fn exponents_are_read_on_request() {
    for text in [
        "6 4 2 0 / 3 1 0 0 / 0 0 0 0 / 0 0 0 1",
        "   0  1  2  3\n0  6  4  2  0\n1  3  1  0  0\n2  0  0  0  0\n3  0  0  0  1",
        "6420/3100/0000/0001",
    ] {
        assert_eq!(Grid::from_exponents(text), Ok(grid("6420/3100/0000/0001")), "{text}");
    }
    assert_eq!(Grid::from_exponents("0 1 2\n1 0 0\n2 0 11"), Ok(grid("012/100/20b")));
    assert!(Grid::from_exponents("64 0\n0 2").unwrap_err().to_string().contains("the largest exponent"));
}

#[test]
fn a_batch_reads_utf16_and_can_go_on_after_a_bad_line() {
    let text = format!("\u{feff}1 1 / 0 2\r\nnonsense\r\n{}\r\n\r\n10/00", "2".repeat(1 << 20));
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let arguments = ["analyze", "--batch", "--json", "--exponents", "--bot", "greedy", "--keep-going"];
    let outcome = Sandbox::new().run_with_input(&arguments, &utf16);
    outcome.assert_refused("2 lines got an error");
    let answers: Vec<serde_json::Value> = outcome.stdout.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(
        (answers.len(), &answers[0]["position"], &answers[3]["position"]),
        (4, &"11/02".into(), &"10/00".into())
    );
    assert!(answers[1]["error"].as_str().unwrap().starts_with("line 2: "));
    assert_eq!(answers[2]["error"], "line 3: the position is over 1 MiB long");
    let stopped = Sandbox::new().run_with_input(&arguments[..6], &utf16);
    stopped.assert_refused("line 2: ");
    assert_eq!(stopped.stdout.lines().count(), 1);
}

#[test]
fn utf16_files_read_like_utf8_ones() {
    let units = || "\u{feff}2\t2\r\n0\t4\r\n".encode_utf16();
    for bytes in
        [units().flat_map(u16::to_le_bytes).collect::<Vec<_>>(), units().flat_map(u16::to_be_bytes).collect()]
    {
        assert_eq!(Grid::from_bytes(&bytes), Ok(grid("11/02")));
    }
}

#[test]
fn the_web_games_state_is_column_major() {
    let state =
        r#"{"grid":{"size":2,"cells":[[null,null],[{"position":{"x":1,"y":0},"value":4},null]]},"score":0}"#;
    for text in [state.to_owned(), format!("'{state}'"), serde_json::to_string(state).unwrap()] {
        assert_eq!(grid(&text).to_string(), "02/00");
    }
}

#[test]
fn what_the_program_writes_reads_back() {
    for position in
        real_positions().chain(["z0/0y", "00/00", "000/g00", "1000/2100/3fff/4fff", "10203/40506"].map(grid))
    {
        assert_eq!(grid(&position.to_string()), position);
        assert_eq!(grid(&format!("{position:#}\nscore 12")), position);
    }
}

#[test]
fn a_stored_board_that_spells_words_still_loads() {
    let stored: Grid = serde_json::from_str(r#""left/down""#).unwrap();
    assert_eq!(stored.ranks(), [21, 14, 15, 29, 13, 24, 32, 23]);
}

#[test]
fn a_picture_is_called_one_whatever_its_length() {
    let starts: [&[u8]; _] = [
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        b"\xff\xd8\xff\xe0\0\x10JFIF\0",
        b"\xff\xd8\xff\xe1\x2f\xfeExif\0",
        b"\xff\xd8\xff\xdb\0\x43\0",
        b"GIF89a\x10\0",
        b"RIFF\x24\x81\0\0WEBPVP8 ",
        b"\0\0\0\x18ftypheic",
        b"BM\x36\x03\0\0\0\0\0\0",
        b"<?xml version=\"1.0\"?>\n<svg width=\"64\">",
    ];
    for start in starts {
        let error = Grid::from_bytes(&[start, b"\n0x21\n2 4\n0 2\n"].concat()).unwrap_err();
        assert!(error.to_string().starts_with("this is a picture"), "{start:?}: {error}");
    }
    let sandbox = Sandbox::new();
    std::fs::write(sandbox.path("board.png"), [starts[0], &vec![7; 3 << 20]].concat()).unwrap();
    sandbox.run(&["analyze", "--file", "board.png"]).assert_refused("this is a picture");
    assert!(Grid::from_bytes(b"PK\x03\x04\x14\0").unwrap_err().to_string().contains("save them as CSV"));
}

#[test]
fn a_fault_is_named_with_its_row_and_cell() {
    let (wide, long) = (format!("{0}/{0}", "0".repeat(65)), "0 ".repeat(1 << 20));
    for (text, cause) in [
        ("2 4 8\n2 4 12", "row 2, cell 3 of the position is 12, which is not a power of two"),
        ("2 4 x 8\n0 0 0 0\n0 0 0 0", "row 1, cell 3 of the position is 'x', which is a wall or"),
        ("2048 four 8 16\n0 0 0 0\n0 0 0 0", "row 1, cell 2 of the position is 'four'"),
        ("n/a,4,0,0\n0,8,16,0\n0,0,2,4", "row 1, cell 1 of the position is 'n/a'"),
        ("2 1\n0 0", "row 1, cell 2 of the position is 1, which is smaller"),
        ("2 -4\n0 0", "'-4', which is not a number"),
        ("2 68719476736\n0 0", "larger than the largest tile"),
        ("2 4 8\n0 0 0 0\n0 0 0 0", "row 2 of the position has 4 cells, but row 1 has 3"),
        ("1100/000/0020", "row 2 of the position has 3 cells, but row 1 has 4"),
        ("11/0!", "row 2, cell 2 of the position is '!'"),
        ("2 2\n0 2\u{7}x", "'2\\u{7}x'"),
        ("2 2 4 8", "2 to 64 rows, not 1"),
        ("11000", "is not a position"),
        ("1100/0000\n1100/0020\n", "more than one position"),
        (" \n", "empty"),
        ("{\"grid\":{\"cells\":0}}", "gameState"),
        ("{\"score\":0}", "is not a position"),
        (&wide, "2 to 64 columns, not 65"),
        (&long, "over 1 MiB"),
    ] {
        let message = text.parse::<Grid>().expect_err(cause).to_string();
        assert!(message.contains(cause), "{message:?} lacks {cause:?}");
    }
}

/// The text with a few characters dropped, doubled or replaced.
fn mangled(text: &str, random: &mut Xoshiro256PlusPlus) -> String {
    let odd: Vec<char> = "/|,;:=.\"'[]{}\n\r\t \u{1b}\u{0}\u{9b}é│09az-".chars().collect();
    let mut letters: Vec<char> = text.chars().collect();
    for _ in 0..random.random_range(1..4) {
        let at = random.random_range(0..letters.len());
        match random.random_range(0..3) {
            0 => drop(letters.remove(at)),
            1 => letters.insert(at, letters[at]),
            _ => letters[at] = odd[random.random_range(0..odd.len())],
        }
    }
    letters.into_iter().collect()
}

#[test]
fn mangled_positions_and_specs_are_read_or_refused_in_one_clean_line() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(3);
    let is_clean = |error: &dyn std::fmt::Display| !error.to_string().contains(char::is_control);
    for round in 0..2000 {
        let text = mangled(FORMS[round % FORMS.len()], &mut random);
        match text.parse::<Grid>() {
            Ok(read) => assert_eq!(grid(&format!("{read:#}")), read),
            Err(error) => assert!(is_clean(&error), "{text:?}"),
        }
        let text = mangled("expectimax:depth=3,cutoff=0.01,heuristic=snake", &mut random);
        match text.parse::<BotSpec>() {
            Ok(spec) => {
                assert_eq!(spec.to_string().parse::<BotSpec>().unwrap().to_string(), spec.to_string())
            }
            Err(error) => assert!(is_clean(&error), "{text:?}"),
        }
    }
}

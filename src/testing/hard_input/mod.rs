//! What must hold for any bytes: no panic, a message that is safe to print, and a result that can be used.
//!
//! Checksums are put right first, since damage would otherwise never get past them.

#[cfg(test)]
mod tests;

use std::fmt::Display;
use std::fs;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use crate::bot::protocol::{Answer, Server};
use crate::engine::eval::hazard::Network;
use crate::engine::solve::ValueTable;
use crate::engine::tablebase::Tablebase;
use crate::formats::replay::{History, Replay, SaveFile};
use crate::formats::store::weights::WeightFile;
use crate::lab::arena::file::merge;
use crate::lab::arena::sweep::sweep;
use crate::lab::train;
use crate::lab::train::Settings;
use crate::lab::train::neural::{NeuralLearner, NeuralSettings, Rule};
use crate::lab::train::ntuple::{TdSettings, Trainer};
use crate::{BotSpec, Grid, Setup, Size};

/// Is given the bytes and a file to put them in, and says whether they were accepted.
pub type Check = fn(&[u8], &Path) -> bool;

/// Each check, by the name that `fuzz/run` takes.
pub const PARSERS: [(&str, Check); 9] = [
    ("position", position),
    ("spec", spec),
    ("replay", replay),
    ("vrs", recorded_game),
    ("save", save),
    ("results", results),
    ("protocol", protocol),
    ("weights", weights),
    ("table", table),
];

fn assert_printable(text: &str) {
    assert!(!text.contains(|letter: char| letter.is_control() && letter != '\n'), "{text:?}");
}

fn accepted<T>(outcome: Result<T, impl Display>) -> Option<T> {
    let check =
        |message: String| assert!(!message.is_empty() && !message.contains(char::is_control), "{message:?}");
    outcome.map_err(|error| check(error.to_string())).ok()
}

fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

fn position(bytes: &[u8], _: &Path) -> bool {
    accepted(Grid::from_exponents(&String::from_utf8_lossy(bytes)));
    let Some(read) = accepted(Grid::from_bytes(bytes)) else { return false };
    assert_eq!(grid(&format!("{read:#}")), read);
    assert_eq!(serde_json::from_value::<Grid>(serde_json::json!(read)).unwrap(), read);
    true
}

fn spec(bytes: &[u8], _: &Path) -> bool {
    let Some(spec) = accepted(String::from_utf8_lossy(bytes).parse::<BotSpec>()) else { return false };
    let Some(specs) = accepted(sweep(&spec)) else { return false };
    // Preparing these would start a program, or open a file that the bytes name.
    let reaches_out = spec.settings().any(|(key, _)| ["command", "weights", "book"].contains(&key));
    reaches_out || accepted(specs[0].prepare(&Setup::new(Size::new(5, 5).unwrap()))).is_some()
}

/// The place after the first line feed from `start` on.
fn line_end(bytes: &[u8], start: usize) -> Option<usize> {
    Some(start + 1 + bytes.get(start..)?.iter().position(|&byte| byte == b'\n')?)
}

fn put(bytes: &mut [u8], at: usize, number: u32) -> Option<()> {
    bytes.get_mut(at..at + 4).map(|place| place.copy_from_slice(&number.to_le_bytes()))
}

fn seal_replay(bytes: &mut [u8], turn_width: usize) -> Option<()> {
    let (mut sum, mut start, mut end) = (crc32fast::Hasher::new(), 0, line_end(bytes, line_end(bytes, 0)?)?);
    loop {
        sum.update(bytes.get(start..end)?);
        put(bytes, end, sum.clone().finalize())?;
        start = end + 4;
        end = start + 2 + turn_width * usize::from(*bytes.get(start)?);
    }
}

fn seal_save(bytes: &mut [u8], turn_width: usize) -> Option<()> {
    let commit = line_end(bytes, 0)?;
    let turns = u32::from_le_bytes(*bytes.get(commit..)?.first_chunk()?) as usize;
    let game = bytes.get(commit + 20..line_end(bytes, commit + 20)? + turns * turn_width)?;
    put(bytes, commit + 12, crc32fast::hash(game))?;
    put(bytes, commit + 16, crc32fast::hash(&bytes[commit..commit + 16]))
}

fn write_sealed_tensors(bytes: &[u8], file: &Path) {
    let body = &bytes[..bytes.len().saturating_sub(4)];
    fs::write(file, [body, &crc32fast::hash(body).to_le_bytes()].concat()).unwrap();
}

/// Tries the bytes as a game on a small board, and then as one on a large board.
fn with_either_width(
    bytes: &[u8],
    seal: fn(&mut [u8], usize) -> Option<()>,
    read: impl Fn(&[u8]) -> bool,
) -> bool {
    [1, 2].into_iter().any(|turn_width| {
        let mut bytes = bytes.to_vec();
        seal(&mut bytes, turn_width);
        read(&bytes)
    })
}

fn walk(mut history: History) {
    history.jump(history.len());
    let end = history.game().clone();
    history.jump(0);
    while history.redo().is_some() {}
    assert_eq!(history.game(), &end);
    if let Some(direction) = end.grid().legal_moves().next() {
        history.play(direction);
    }
}

fn recorded_game(bytes: &[u8], file: &Path) -> bool {
    fs::write(file, bytes).unwrap();
    accepted(Replay::open(file).and_then(|mut replay| History::read(&mut replay))).map(walk).is_some()
}

fn replay(bytes: &[u8], file: &Path) -> bool {
    with_either_width(bytes, seal_replay, |bytes| recorded_game(bytes, file))
}

fn save(bytes: &[u8], file: &Path) -> bool {
    with_either_width(bytes, seal_save, |bytes| {
        fs::write(file, bytes).unwrap();
        accepted(SaveFile::load(file)).map(|saved| walk(saved.history)).is_some()
    })
}

fn results(bytes: &[u8], file: &Path) -> bool {
    fs::write(file, bytes).unwrap();
    let report = accepted(merge(&[file.to_owned()], false)).map(|(findings, _)| findings.report);
    report.inspect(|report| assert_printable(&report.to_string())).is_some()
}

/// Both sides: the lines as requests to a server, and as the answers of a program.
fn protocol(bytes: &[u8], _: &Path) -> bool {
    for answer in String::from_utf8_lossy(bytes).lines().filter_map(Answer::parse) {
        assert!(Answer::parse(&answer.to_string()).is_some(), "{answer:?}");
    }
    let (mut server, mut answers) =
        (Server::new("greedy".parse().unwrap(), Setup::new(Size::CLASSIC)).unwrap(), Vec::new());
    accepted(server.serve(bytes, &mut answers));
    let answers = String::from_utf8(answers).unwrap();
    assert_printable(&answers);
    answers.lines().all(|line| !matches!(Answer::parse(line).unwrap(), Answer::Error(_)))
}

fn weights(bytes: &[u8], file: &Path) -> bool {
    write_sealed_tensors(bytes, file);
    let (position, mut plays) = (grid("12/01"), false);
    for learner in ["ntuple", "dqn"] {
        let Some(mut loaded) = accepted(WeightFile::load(file, learner)) else { continue };
        let spec = learner.parse::<BotSpec>().unwrap().with("weights", file.to_str().unwrap()).unwrap();
        if let Some(factory) = accepted(spec.prepare(&Setup::new(position.size()))) {
            let choice = accepted(factory.make().choose(&position));
            assert!(choice.is_none_or(|choice| position.can_slide(choice.unwrap())));
            plays = true;
        }
        if let Some(history) = accepted(train::History::take_from(&mut loaded)) {
            assert!(history.curve().iter().all(|point| !point.mean_score.is_nan()));
        }
        if learner == "ntuple" {
            accepted(Trainer::resume(&mut loaded, TdSettings::default()));
        } else if let Some(settings) = accepted(NeuralSettings::of(&loaded)) {
            accepted(NeuralLearner::new(Rule::Dqn, position.size(), settings, Some(loaded)));
        }
    }
    plays
}

fn table(bytes: &[u8], file: &Path) -> bool {
    static NETWORK: LazyLock<Arc<Network>> = LazyLock::new(|| Arc::new(Network::built_in().unwrap()));
    write_sealed_tensors(bytes, file);
    let table =
        accepted(ValueTable::load(file, Size::new(2, 2).unwrap(), crate::Fours::CLASSIC)).inspect(|table| {
            let points = ["10/00", "21/00", "32/10", "54/32"].map(|after| table.points_after(&grid(after)));
            assert!(points.into_iter().flatten().all(f32::is_finite));
        });
    let book = accepted(Tablebase::load(file, Arc::clone(&NETWORK))).inspect(|book| {
        let positions = ["edb3/ca02/0001/0001", "edc1/ba98/7651/1234"].map(grid);
        let probes = positions.iter().flat_map(|grid| [book.look_up(grid), book.bridge(grid, 10, &|| false)]);
        let mut chances = probes.flatten().flat_map(|probe| probe.chances).flatten();
        assert!(chances.all(|chance| (0.0..=1.0).contains(&chance)));
    });
    table.is_some() || book.is_some()
}

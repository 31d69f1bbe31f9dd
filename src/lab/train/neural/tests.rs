//! The neural learners and their bots.

use std::path::Path;

use super::{NeuralLearner, NeuralSettings, Rule};
use crate::formats::store::weights::{Contents, Packing, WeightFile};
use crate::lab::train::Settings;
use crate::lab::train::{History, Learner, Plan, train};
use crate::testing::{bot, bot_from, mean_score, try_bot, values};
use crate::{Bot, Size, SpecError};

fn trained(rule: Rule, size: Size, games: u64, threads: usize, out: &Path) -> NeuralLearner {
    let (hidden, batch) = ("32,32".parse().unwrap(), 64 * threads);
    let settings = NeuralSettings { hidden, batch, parallel_games: 64, ..NeuralSettings::default() };
    let mut plan = Plan::new(out, 1);
    plan.games = Some(games);
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
        let mut learner = NeuralLearner::new(rule, size, settings, None).unwrap();
        train(&mut learner, &mut History::default(), &plan, |_| {}).unwrap();
        learner
    })
}

#[test]
fn both_learners_beat_random_on_a_small_board() {
    let (folder, size) = (tempfile::tempdir().unwrap(), Size::new(3, 3).unwrap());
    let random = mean_score(&mut *bot("random", size), size, 200);
    for (rule, threads) in [(Rule::Dqn, 1), (Rule::Sarsa, 2)] {
        let path = folder.path().join(rule.name());
        trained(rule, size, 1200, threads, &path);
        let learned = mean_score(&mut *bot_from(rule.name(), &path, size).unwrap(), size, 200);
        assert!(learned > 3.0 * random, "{rule:?} averages {learned}, and random {random}");
    }
}

#[test]
fn an_export_values_moves_as_its_checkpoint_does() {
    let (folder, size) = (tempfile::tempdir().unwrap(), Size::new(2, 3).unwrap());
    let paths = ["checkpoint", "export"].map(|name| folder.path().join(name));
    trained(Rule::Dqn, size, 200, 1, &paths[0]).export().save(&paths[1], Packing::Zstd).unwrap();
    let [exact, rounded] = paths.map(|path| values(&mut *bot_from("dqn", &path, size).unwrap(), "120/013"));
    for (exact, rounded) in exact.map(Option::unwrap).into_iter().zip(rounded.map(Option::unwrap)) {
        assert!(exact > 1.0 && (rounded / exact - 1.0).abs() < 1e-3, "{exact} and {rounded}");
    }
}

#[test]
fn the_built_in_weights_play_well() {
    for name in ["dqn", "sarsa"] {
        let mean = mean_score(&mut *bot(name, Size::CLASSIC), Size::CLASSIC, 4);
        assert!(mean > 10_000.0, "{name} averages {mean}");
    }
}

#[test]
fn mirror_images_are_worth_the_same_and_illegal_moves_nothing() {
    let mut bot = bot("dqn", Size::CLASSIC);
    let [right, up, left, down] = values(&mut *bot, "7531/4220/1000/0000");
    assert!(up.is_none() && right.is_some() && right != left && left != down);
    assert_eq!(values(&mut *bot, "1357/0224/0001/0000"), [left, up, right, down]);
    assert_eq!(values(&mut *bot, "7410/5200/3200/1000"), [down, left, up, right]);
    assert_eq!(values(&mut *bot, "1212/2121/1212/2121"), [None; 4]);
    assert!(values(&mut *bot, "zyff/0000/0000/0000")[2].is_some());
}

/// A 2x2 network, laid out as the docs say. Its output is 0.5 plus `weight` if the first cell is a 4.
fn handmade(weight: f32, units: usize) -> Result<Box<dyn Bot>, SpecError> {
    let (folder, size) = (tempfile::tempdir().unwrap(), Size::new(2, 2).unwrap());
    let (mut first, mut second) = (vec![0.0; 4 * 6 * units], vec![0.0f32; units]);
    (first[2 * units + 40], second[40]) = (weight, 1.0);
    let contents =
        Contents::new("dqn", size).note("hidden", 64).tensor("layer0.weight", &[4, 6, units], &first);
    let contents =
        contents.tensor("layer1.weight", &[units, 1], &second).tensor("layer1.bias", &[1], &[0.5f32]);
    contents.save(&folder.path().join("weights"), Packing::Plain).unwrap();
    bot_from("dqn", &folder.path().join("weights"), size)
}

#[test]
fn a_file_means_what_the_docs_say() {
    let merged = Some(4.0 + 1000.0 * 2.0 * 2.0);
    assert_eq!(values(&mut *handmade(1.5, 64).unwrap(), "11/00"), [merged, None, merged, Some(250.0)]);
}

#[test]
fn weights_that_cannot_play_are_refused() {
    let refusal = |bot: Result<_, SpecError>| bot.err().unwrap().to_string();
    assert!(refusal(handmade(f32::NAN, 64)).contains("not finite"));
    assert!(refusal(handmade(1.0, 96)).contains("has the shape [4, 6, 96], not [4, 6, 64]"));
    assert!(refusal(try_bot("sarsa", Size::new(5, 5).unwrap())).contains("no built-in weights for 5x5"));
}

#[test]
fn a_version_1_checkpoint_plays_and_resumes() {
    let (path, size) = (Path::new("tests/data/v1/dqn-2x2.safetensors"), Size::new(2, 2).unwrap());
    // The best possible mean is 67.
    assert!(mean_score(&mut *bot_from("dqn", path, size).unwrap(), size, 300) > 58.0);
    let mut file = WeightFile::load(path, "dqn").unwrap();
    assert_eq!(History::take_from(&mut file).unwrap().games(), 2000);
    let mut learner =
        NeuralLearner::new(Rule::Dqn, size, NeuralSettings::of(&file).unwrap(), Some(file)).unwrap();
    assert!(learner.round(1, crate::Fours::CLASSIC, u64::MAX).unwrap().moves > 0);
}

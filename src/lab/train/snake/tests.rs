use std::path::Path;

use super::episode::disorder;
use super::{SnakeSettings, SnakeTrainer};
use crate::board::Words;
use crate::engine::eval::snake::Chain;
use crate::formats::store::weights::{Packing, WeightFile};
use crate::lab::train::{History, Learner, Plan, Settings, train};
use crate::testing::{bot, grid, mean_score};

fn trained(moves: u64, out: &Path) -> SnakeTrainer {
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(|| {
        let mut trainer = SnakeTrainer::new(SnakeSettings { moves, ..SnakeSettings::default() }).unwrap();
        train(&mut trainer, &mut History::default(), &Plan::new(out, 1), |_| {}).unwrap();
        trainer
    })
}

#[test]
fn the_network_and_its_export_beat_one_that_knows_nothing() {
    let (folder, size) = (tempfile::tempdir().unwrap(), "4x5".parse().unwrap());
    let [blank, checkpoint, export] = ["blank", "checkpoint", "export"].map(|name| folder.path().join(name));
    SnakeTrainer::new(SnakeSettings::default()).unwrap().export().save(&blank, Packing::Zstd).unwrap();
    trained(1_000_000, &checkpoint).export().save(&export, Packing::Zstd).unwrap();
    let score = |path: &Path| {
        mean_score(&mut *bot(&format!("snake:depth=1,weights={}", path.display()), size), size, 20)
    };
    let floor = 2.0 * score(&blank);
    for path in [&checkpoint, &export] {
        assert!(score(path) > floor, "{path:?} averages {}, under {floor}", score(path));
    }
}

#[test]
fn one_thread_repeats_exactly_and_a_checkpoint_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second, kept, resumed] = ["a", "b", "c", "d"].map(|name| folder.path().join(name));
    trained(1, &first);
    trained(1, &second).checkpoint().save(&kept, Packing::Plain).unwrap();
    let mut file = WeightFile::load(&first, "snake").unwrap();
    let settings = SnakeSettings::of(&file).unwrap();
    let trainer = SnakeTrainer::resume(&mut file, settings).unwrap();
    trainer.checkpoint().save(&resumed, Packing::Plain).unwrap();
    let [first, second, kept, resumed] =
        [first, second, kept, resumed].map(|path| std::fs::read(path).unwrap());
    assert!(first == second && kept == resumed);
}

#[test]
fn disorder_is_the_price_of_tiles_behind_smaller_ones() {
    for (position, price) in [
        ("dca9/1357/1000/0000/0000", 0.0),
        ("dca9/0076/0000/0000/0000", 0.4 - 0.16),
        ("dca9/0706/7000/0000/0000", 2.0 * (0.4 - 0.16)),
    ] {
        let board = Words::<5>::new(&grid(position)).unwrap();
        assert!((disorder(&board, Chain::of(&board)) - price).abs() < 1e-6, "{position}");
    }
}

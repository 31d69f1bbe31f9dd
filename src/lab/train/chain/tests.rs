use std::path::Path;

use super::episode::disorder;
use super::{ChainSettings, ChainTrainer, between};
use crate::board::Words;
use crate::engine::eval::chain::Chain;
use crate::formats::store::weights::{Packing, WeightFile};
use crate::lab::train::{History, Learner, Plan, Settings, train};
use crate::testing::{bot, bot_from, grid, mean_score};

fn untrained(size: &str, moves: u64) -> ChainTrainer {
    ChainTrainer::new(size.parse().unwrap(), ChainSettings { moves, ..ChainSettings::default() }).unwrap()
}

fn trained(size: &str, moves: u64, threads: usize, out: &Path) -> ChainTrainer {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
        let mut trainer = untrained(size, moves);
        train(&mut trainer, &mut History::default(), &Plan::new(out, 1), |_| {}).unwrap();
        trainer
    })
}

#[test]
fn the_network_and_its_export_beat_one_that_knows_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let [blank, checkpoint, export] = ["blank", "checkpoint", "export"].map(|name| folder.path().join(name));
    for name in ["4x3", "3x5"] {
        untrained(name, 1).export().save(&blank, Packing::Zstd).unwrap();
        trained(name, 150_000, 1, &checkpoint).export().save(&export, Packing::Zstd).unwrap();
        let size = name.parse().unwrap();
        let score = |path: &Path| {
            mean_score(&mut *bot(&format!("chain:depth=1,weights={}", path.display()), size), size, 20)
        };
        let floor = 2.0 * score(&blank);
        for path in [&checkpoint, &export] {
            assert!(score(path) > floor, "{name}: {path:?} averages {}, under {floor}", score(path));
        }
    }
}

#[test]
fn any_number_of_threads_repeats_exactly_and_a_checkpoint_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second, kept, resumed] = ["a", "b", "c", "d"].map(|name| folder.path().join(name));
    trained("4x5", 10_000, 1, &first);
    trained("4x5", 10_000, 2, &second).checkpoint().save(&kept, Packing::Plain).unwrap();
    let mut file = WeightFile::load(&first, "chain").unwrap();
    let settings = ChainSettings::of(&file).unwrap();
    ChainTrainer::resume(&mut file, settings).unwrap().checkpoint().save(&resumed, Packing::Plain).unwrap();
    let read = |path| std::fs::read(path).unwrap();
    assert!(read(&first) == read(&second) && read(&kept) == read(&resumed));

    assert!(bot_from("chain", &first, "8x4".parse().unwrap()).is_ok());
    let refusal = bot_from("chain", &first, "5x5".parse().unwrap()).err().unwrap().to_string();
    assert!(refusal.contains("a short side of 4"), "{refusal}");
}

#[test]
fn disorder_is_the_price_of_tiles_behind_smaller_ones() {
    for (position, price) in [
        ("dca9/1356/1000/0000/0000", 0.0),
        ("dca9/0065/0000/0000/0000", 0.309 - 0.171),
        ("dca9/0605/6000/0000/0000", 2.0 * (0.309 - 0.171)),
    ] {
        let board = Words::<5>::new(&grid(position)).unwrap();
        assert!((disorder(&board, Chain::of(&board)) - price).abs() < 1e-6, "{position}");
    }
}

#[test]
fn a_schedule_goes_by_even_factors_and_stays_at_its_end() {
    assert_eq!([0.0, 0.5, 1.0, 7.0].map(|share| between(20.0, 320.0, share)), [20.0, 80.0, 320.0, 320.0]);
}

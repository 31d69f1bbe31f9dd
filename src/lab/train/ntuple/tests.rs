//! The n-tuple learner and its bot.

use std::path::Path;

use super::{TdSettings, Trainer, prune};
use crate::board::{RankCompression, Words};
use crate::cpu::Cpu;
use crate::engine::eval::Evaluator;
use crate::engine::eval::ntuple::{Network, Tuples};
use crate::formats::store::weights::{Contents, Packing, WeightFile};
use crate::lab::train::{History, Learner, Plan, train};
use crate::testing::{bot, bot_from, mean_score, values};
use crate::{Grid, Size};

fn trained(games: u64, threads: usize, out: &Path) -> Trainer {
    let mut plan = Plan::new(out, 1);
    plan.games = Some(games);
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
        let tuples = "01234 012 345 0134".parse().unwrap();
        let mut trainer = Trainer::new(Size::new(3, 3).unwrap(), tuples, TdSettings::default()).unwrap();
        train(&mut trainer, &mut History::default(), &plan, |_| {}).unwrap();
        trainer
    })
}

#[test]
fn the_network_and_its_export_beat_random_on_a_small_board() {
    let (folder, size) = (tempfile::tempdir().unwrap(), Size::new(3, 3).unwrap());
    let paths = ["checkpoint", "export"].map(|name| folder.path().join(name));
    trained(600, 2, &paths[0]).export().save(&paths[1], Packing::Zstd).unwrap();
    let random = mean_score(&mut *bot("random", size), size, 200);
    for path in paths {
        let learned = mean_score(&mut *bot_from("ntuple", &path, size).unwrap(), size, 200);
        assert!(learned > 5.0 * random, "{path:?} averages {learned}, and random {random}");
        let refusal = bot_from("ntuple", &path, Size::CLASSIC).err().unwrap().to_string();
        assert!(refusal.contains("for a 3x3 board, not 4x4"), "{refusal}");
    }
}

#[test]
fn one_thread_repeats_exactly_and_a_checkpoint_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second, kept, resumed] = ["a", "b", "c", "d"].map(|name| folder.path().join(name));
    trained(30, 1, &first);
    trained(30, 1, &second).checkpoint().save(&kept, Packing::Plain).unwrap();
    let trainer =
        Trainer::resume(&mut WeightFile::load(&first, "ntuple").unwrap(), TdSettings::default()).unwrap();
    trainer.checkpoint().save(&resumed, Packing::Plain).unwrap();
    let [first, second, kept, resumed] =
        [first, second, kept, resumed].map(|path| std::fs::read(path).unwrap());
    assert!(first == second && kept == resumed);
}

/// Made as the docs describe: a tuple of three cells, and one of two that lies inside its mirror image.
#[test]
fn a_file_means_what_the_docs_say() {
    let (folder, size) = (tempfile::tempdir().unwrap(), Size::new(3, 3).unwrap());
    let weights: Vec<i8> = (0..4096 + 256 + 8256).map(|index| (index * 37 % 101 - 50) as i8).collect();
    let (present, path) = (vec![0xff_u8; weights.len() / 8], folder.path().join("weights"));
    let contents =
        Contents::new("ntuple", size).note("tuples", "014 85").tensor("coarse", &[weights.len()], &weights);
    let contents = contents.tensor::<u8>("fine.low", &[0], &[]).tensor::<u8>("fine.high", &[0], &[]);
    contents.tensor("present", &[present.len()], &present).save(&path, Packing::Plain).unwrap();

    let ranks = [9, 1, 6, 0, 15, 3, 8, 2, 12];
    let index = |cells: &[usize]| -> usize {
        let bits = |(at, &cell): (usize, &usize)| {
            (ranks[cell] % 4 + (ranks[cell] / 4) * 4_usize.pow(cells.len() as u32)) << (2 * at)
        };
        cells.iter().enumerate().map(bits).sum()
    };
    let corners = [[0, 1], [0, 3], [2, 1], [2, 5], [6, 7], [6, 3], [8, 7], [8, 5]];
    let both = |&[corner, edge]: &[usize; 2]| [index(&[corner, edge, 4]), 4096 + index(&[corner, edge])];
    let phase = 4096 + 256 + (512 + 32768 + 256 + 4096) / 256;
    let sum: i32 = corners.iter().flat_map(both).chain([phase]).map(|index| i32::from(weights[index])).sum();

    let board = Words::<5>::new(&Grid::from_ranks(size, &ranks.map(|rank| rank as u8)).unwrap()).unwrap();
    for cpu in Cpu::levels() {
        let network = Network::read(&mut WeightFile::load(&path, "ntuple").unwrap(), cpu).unwrap();
        assert_eq!(network.evaluate(&board), sum as f32 * 16.0 / 2048.0);
    }
}

#[test]
fn a_version_1_checkpoint_plays_and_resumes() {
    let (path, size) = (Path::new("tests/data/v1/ntuple-2x2.safetensors"), Size::new(2, 2).unwrap());
    // The best possible mean is 67.
    assert!(mean_score(&mut *bot_from("ntuple", path, size).unwrap(), size, 300) > 58.0);
    let mut trainer =
        Trainer::resume(&mut WeightFile::load(path, "ntuple").unwrap(), TdSettings::default()).unwrap();
    assert!(trainer.round(1, crate::Fours::CLASSIC, u64::MAX).unwrap().moves > 0);
}

#[test]
fn the_built_in_weights_play_well_either_way_round() {
    for (size, least) in [("4x4", 100_000.0), ("5x3", 50_000.0), ("3x5", 50_000.0)] {
        let size: Size = size.parse().unwrap();
        let mean = mean_score(&mut *bot("ntuple", size), size, 12);
        assert!(mean > least, "{size} averages {mean}");
    }
}

#[test]
fn gaps_between_large_tiles_close_all_but_the_first() {
    let labels = RankCompression::of(&[16, 14, 11, 9, 3]);
    assert_eq!([16, 14, 11, 9, 3].map(|rank| labels.compress(rank)), [13, 12, 11, 9, 3]);
    assert_eq!([13, 12, 11, 9].map(|label| labels.expand(label)), [16, 14, 11, 9]);
    // Two 4096s are about to make an 8192, which needs a label of its own.
    assert_eq!(RankCompression::of(&[15, 12, 12]).compress(15), 13);

    let mut bot = bot("ntuple:depth=2", Size::CLASSIC);
    assert_eq!(values(&mut *bot, "geb9/3456/2100/0010"), values(&mut *bot, "dcb9/3456/2100/0010"));
}

#[test]
fn bad_tuples_are_refused_with_the_cause() {
    for (text, cause) in [
        ("", "1 to 32"),
        ("0", "2 to 7 cells"),
        ("0120", "twice"),
        ("0!", "not cells"),
        ("0123456 1234567 2345678", "2^29"),
    ] {
        assert!(text.parse::<Tuples>().unwrap_err().to_string().contains(cause), "{text}");
    }
    assert!("0g".parse::<Tuples>().unwrap().check(Size::CLASSIC).unwrap_err().contains("cell 16"));
}

#[test]
fn pruning_drops_what_play_never_reads_and_keeps_the_rest() {
    let (folder, size) = (tempfile::tempdir().unwrap(), Size::CLASSIC);
    let [whole, pruned] = ["whole", "pruned"].map(|name| folder.path().join(name));
    let weights = vec![4_i8; 256 + 8256];
    let present = vec![0xff_u8; weights.len() / 8];
    let contents =
        Contents::new("ntuple", size).note("tuples", "01").tensor("coarse", &[weights.len()], &weights);
    let contents = contents.tensor::<u8>("fine.low", &[0], &[]).tensor::<u8>("fine.high", &[0], &[]);
    contents.tensor("present", &[present.len()], &present).save(&whole, Packing::Zstd).unwrap();
    prune(&whole, &pruned, 100, 1.0).unwrap();
    let [mut whole, mut pruned] = [whole, pruned].map(|path| bot_from("ntuple", &path, size).unwrap());
    assert_eq!(values(&mut *pruned, "1000/0010/0000/0000"), values(&mut *whole, "1000/0010/0000/0000"));
    assert_ne!(values(&mut *pruned, "edcb/0000/0010/0000"), values(&mut *whole, "edcb/0000/0010/0000"));
}

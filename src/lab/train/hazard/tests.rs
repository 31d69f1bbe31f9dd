//! The hazard network's learner.

use std::path::Path;

use super::{HazardSettings, HazardTrainer};
use crate::Size;
use crate::formats::store::weights::{Packing, WeightFile};
use crate::lab::train::{History, Learner, Plan, train};
use crate::testing::{bot, mean_score};

fn trained(moves: u64, threads: usize, out: &Path) -> (HazardTrainer, History) {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
        let mut trainer = HazardTrainer::new(HazardSettings { moves, ..Default::default() }).unwrap();
        let mut history = History::default();
        train(&mut trainer, &mut history, &Plan::new(out, 1), |_| {}).unwrap();
        (trainer, history)
    })
}

#[test]
fn a_short_run_ends_by_itself_and_beats_random() {
    let (folder, size) = (tempfile::tempdir().unwrap(), Size::CLASSIC);
    let paths = ["checkpoint", "export"].map(|name| folder.path().join(name));
    let (trainer, history) = trained(150_000, 2, &paths[0]);
    assert!((150_000..200_000).contains(&history.moves()), "{}", history.moves());
    trainer.export().save(&paths[1], Packing::Zstd).unwrap();
    let random = mean_score(&mut *bot("random", size), size, 50);
    for path in paths {
        let spec = format!("hazard:depth=1,weights={}", path.display());
        let learned = mean_score(&mut *bot(&spec, size), size, 50);
        assert!(learned > 1.5 * random, "{path:?} averages {learned}, and random {random}");
    }
}

#[test]
fn any_number_of_threads_gives_the_same_file_and_resuming_keeps_it() {
    let folder = tempfile::tempdir().unwrap();
    let [one, two, kept, resumed] = ["a", "b", "c", "d"].map(|name| folder.path().join(name));
    trained(20_000, 1, &one);
    trained(20_000, 2, &two).0.checkpoint().save(&kept, Packing::Plain).unwrap();
    let mut file = WeightFile::load(&one, HazardTrainer::LEARNER).unwrap();
    let trainer =
        HazardTrainer::resume(&mut file, HazardSettings { moves: 20_000, ..Default::default() }).unwrap();
    trainer.checkpoint().save(&resumed, Packing::Plain).unwrap();
    let [one, two, kept, resumed] = [one, two, kept, resumed].map(|path| std::fs::read(path).unwrap());
    assert!(one == two && kept == resumed);
}

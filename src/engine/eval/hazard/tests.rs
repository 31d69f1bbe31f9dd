use rand::{Rng, RngExt};

use super::features::{ACTIVE, Features};
use super::*;
use crate::board::{Grid, Packed, Symmetry};
use crate::engine::eval::Evaluator;
use crate::engine::eval::nnue::{ROW_ONE, logit, sigmoid};
use crate::formats::store::weights::{Packing, WeightFile};
use crate::seed::generator;

fn boards() -> Vec<Packed> {
    let mut random = generator(1);
    let mut board = |most: u8| Packed::from_ranks(&std::array::from_fn(|_| random.random_range(0..=most)));
    // The greatest sums, and the greatest pulls to each side.
    let extremes =
        [u64::MAX, 0xffff_ffff, !0xffff_ffff, 0x00ff_00ff_00ff_00ff, 0xff00_ff00_ff00_ff00].map(Packed);
    (0..1000).map(|index| board(8 + (index % 8) as u8)).chain(extremes).collect()
}

/// Random weights for every feature of [`boards`].
fn network(cpu: Cpu) -> Network {
    let mut random = generator(2);
    let layers = (0..HEADS * (HIDDEN + 2)).map(|_| [(); LANES].map(|()| random.random_range(-0.3..0.3)));
    let mut network = Network::new(Nnue::new(FEATURES, FEATURES, layers.collect()).unwrap(), cpu);
    for feature in boards().into_iter().flat_map(|board| Features::plain(board).active) {
        let slot = network.nnue.slot(feature) as usize;
        network.nnue.rows[slot] = [(); LANES].map(|()| (random.next_u32() % 601) as i16 - 300);
    }
    network.baselines = std::array::from_fn(|stage| stage as f32 / 500.0);
    network
}

fn hazards(network: &Network) -> Vec<f32> {
    let mut hazards = Vec::new();
    network.hazards(&boards(), |_, _, hazard| hazards.push(hazard));
    hazards
}

fn ranks(position: &str) -> [u8; 16] {
    *position.parse::<Grid>().unwrap().classic_ranks().unwrap()
}

fn board(position: &str) -> Packed {
    packed(&ranks(position)).unwrap()
}

#[test]
fn every_cpu_gives_the_same_hazards() {
    let mut network = network(Cpu::detect());
    let wanted = hazards(&network);
    assert!(wanted.iter().any(|&hazard| hazard < 0.3) && wanted.iter().any(|&hazard| hazard > 0.7));
    for cpu in Cpu::levels() {
        network.cpu = cpu;
        assert_eq!(hazards(&network), wanted, "{cpu:?}");
        assert!(
            boards().into_iter().all(|board| network.features(board) == Features::plain(board)),
            "{cpu:?}"
        );
    }
}

#[test]
fn whole_numbers_give_nearly_what_the_layers_do_in_floating_point() {
    let network = network(Cpu::detect());
    for (board, hazard) in boards().into_iter().zip(hazards(&network)).take(100) {
        let Features { active, head, .. } = Features::plain(board);
        let rows = active.map(|feature| network.nnue.rows[network.nnue.slots[feature as usize] as usize]);
        let input =
            |lane: usize| (rows.iter().map(|row| f32::from(row[lane])).sum::<f32>() / ROW_ONE).max(0.0);
        let (inputs, layers): ([f32; LANES], _) =
            (std::array::from_fn(input), &network.nnue.layers()[usize::from(head) * (HIDDEN + 2)..]);
        let dot =
            |row: usize| inputs.iter().zip(layers[row]).map(|(input, weight)| input * weight).sum::<f32>();
        let unit =
            |unit: usize| (dot(unit) + layers[HIDDEN + 1][unit]).max(0.0) * layers[HIDDEN + 1][HIDDEN + unit];
        let sum = (0..HIDDEN).map(unit).sum::<f32>() + dot(HIDDEN) + layers[HIDDEN + 1][2 * HIDDEN];
        assert!((sigmoid(sum) - hazard).abs() < 0.005, "{sum} against {hazard}");
    }
}

#[test]
fn all_images_of_a_board_are_read_alike() {
    let ranks = ranks("ed1a/cb29/4321/1002");
    let features = Symmetry::ALL.map(|symmetry| {
        let image = std::array::from_fn(|cell| ranks[symmetry.source(crate::Size::CLASSIC, cell)]);
        Features::plain(Packed::from_ranks(&image))
    });
    assert_eq!(features, [features[0]; 8]);
    assert_eq!((features[0].stage, features[0].head), (63, 3));
}

#[test]
fn large_tiles_count_by_their_order() {
    let [low, high] = ["db91/4320/0100/0000", "fc91/4320/0100/0000"].map(|text| Features::plain(board(text)));
    assert_eq!(low.active[..ACTIVE - 1], high.active[..ACTIVE - 1]);
    assert_eq!((low.stage, high.stage), (16 + 4 + 1, 64 + 8 + 1));
}

#[test]
fn tiles_past_32768_move_into_a_gap() {
    assert_eq!(board("gd91/4320/0100/0000"), board("fd91/4320/0100/0000"));
    assert_eq!(board("gfe1/4320/0100/0000"), board("fed1/4320/0100/0000"));
    assert_eq!(packed(&ranks("gfed/9abc/8765/1234")), None);
}

#[test]
fn a_later_stage_costs_only_what_could_be_avoided() {
    let mut network = network(Cpu::detect());
    network.baselines[8] = 0.5;
    let outlook = Outlook { network: &network, stage: 7, is_late: false };
    assert_eq!([outlook.risk(7, 0.75), outlook.risk(8, 0.75)], [0.75, 0.5]);
    assert!(outlook.risk(8, 0.2) < outlook.risk(8, 0.4) && outlook.risk(8, 0.4) < 0.1);
    let after = board("b9a1/4320/0100/0000");
    network.hazards(&[after], |_, _, hazard| {
        assert!((outlook.value(outlook.evaluate(&after)) + hazard).abs() < 1e-6);
    });
}

#[test]
fn the_logistic_function_and_its_inverse_are_close_to_the_true_ones() {
    for log_odds in (-150..=60).map(|tenths| tenths as f32 / 10.0) {
        let chance = 1.0 / (1.0 + (-log_odds).exp());
        assert!((sigmoid(log_odds) / chance - 1.0).abs() < 1e-4, "{log_odds}");
        assert!((logit(chance) - log_odds).abs() < 1e-3, "{log_odds}");
    }
}

#[test]
fn a_file_keeps_each_row_to_its_step() {
    let (folder, network) = (tempfile::tempdir().unwrap(), network(Cpu::detect()));
    let reread = |step: u16| {
        let path = folder.path().join(step.to_string());
        network.contents(|_| step).save(&path, Packing::Zstd).unwrap();
        Network::read(&mut WeightFile::load(&path, LEARNER).unwrap(), Cpu::detect()).unwrap()
    };
    let (whole, rounded) = (reread(1), reread(24));
    assert_eq!((hazards(&whole), whole.baselines), (hazards(&network), network.baselines));
    for &feature in network.nnue.owners() {
        let [before, after] = [&network, &rounded]
            .map(|network| network.nnue.rows[network.nnue.slots[feature as usize] as usize]);
        assert!(
            before.iter().zip(after).all(|(before, after)| after % 24 == 0 && (before - after).abs() <= 12)
        );
    }
    assert!(reread(1000).nnue.owners().is_empty());
}

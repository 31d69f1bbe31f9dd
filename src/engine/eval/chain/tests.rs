use super::walls::CELL;
use super::{Chain, LEARNER, Network, Prices, Spawns, Window, family};
use crate::board::{Board, Direction, Symmetry, Words};
use crate::cpu::Cpu;
use crate::formats::store::built_in;
use crate::formats::store::weights::WeightFile;
use crate::testing::{bot, grid, values};

fn chain(position: &str) -> Chain {
    Chain::of(&Words::<8>::new(&grid(position)).unwrap())
}

fn window(position: &str) -> Window {
    Window::of(&Words::<8>::new(&grid(position)).unwrap(), chain(position))
}

#[test]
fn the_head_is_the_cell_after_the_last_wall() {
    for (position, head, is_reversed) in [
        ("7300/1000/0000/0000/0000", (0, 0), false),
        ("dc73/1000/0000/0000/0000", (0, 2), false),
        ("37cd/1000/0000/0000/0000", (0, 2), true),
        ("dca9/1000/0000/0000/0000", (1, 0), true),
        ("dca9/2478/1030/0000/0000", (1, 1), true),
        ("gfed/89ab/7000/0000/0000", (2, 0), false),
        ("gfedcba9/00000238/10000000", (1, 1), true),
        // The 2 can soon catch up with a 512.
        ("d293/1000/0000/0000/0000", (0, 1), false),
    ] {
        assert_eq!(chain(position), Chain { head, is_reversed, waste: 0 }, "{position}");
    }
}

#[test]
fn a_fault_wastes_the_cells_that_it_holds_up() {
    for (position, cells) in [
        // No merge gets past the 4096.
        ("d2c3/1000/0000/0000/0000", 2),
        ("dbc3/1000/0000/0000/0000", 2),
        ("ca9ba987/10000000/00000000", 3),
        // The 2, and the 2048 above it.
        ("edcb/35a2/1000/0000/0000", 2),
        // A row that starts at the wrong end holds up three tiles.
        ("edcb/a321/1000/0000/0000", 3),
        // The 1024 has outgrown the 512 above it, which loses that row.
        ("edc9/123a/0000/0000/0000", 4),
    ] {
        assert_eq!(chain(position).waste, cells * CELL, "{position}");
    }
    assert!((1..CELL).contains(&chain("0dc3/1000/0000/0000/0000").waste));
}

#[test]
fn a_stuck_tile_is_freed_once_the_leader_merges_upward() {
    let stuck = grid("edcb/35c2/1000/0000/0000");
    let mended = stuck.slide(Direction::Up).unwrap().after.to_string();
    assert!(chain(&stuck.to_string()).waste > 0 && chain(&mended).waste == 0, "{mended}");
}

#[test]
fn no_muddle_is_worth_a_move_down_and_a_forced_one_is_taken_back() {
    for spec in ["chain:depth=1", "chain:depth=2", "chain:depth=3"] {
        let mut bot = bot(spec, "6x6".parse().unwrap());
        let mut ranked = |position: &str| bot.analyze(&grid(position)).unwrap().ranked();
        for muddle in
            ["jihgc7/578789/645700/342000/320000/200100", "clkjh9/bdef87/8ba765/014753/221521/000141"]
        {
            assert_eq!(ranked(muddle)[3].0, Direction::Down, "{spec} in {muddle}");
        }
        assert_eq!(ranked("0000h0/0lkj89/cdef67/bba855/814523/221142")[0].0, Direction::Up, "{spec}");
    }
}

#[test]
fn the_slides_after_each_new_tile_are_those_of_its_own_board() {
    let mut spawns = Spawns::default();
    for position in [
        "dca9/0605/6020/0000/0100",
        "d000/0000/1021/0000/0000",
        "dca9/1356/2142/1301/2024",
        "dca90000/00102000/00000000",
    ] {
        let after = Words::<8>::new(&grid(position)).unwrap();
        spawns.find(&after, &[1, 2]);
        assert_eq!(spawns.tiles.len(), 2 * after.empty_count() as usize);
        for &spawn in &spawns.tiles {
            let board = after.with_tile(spawn.cell, spawn.rank);
            let found = spawns.moves(&after, spawn).map(|number| Some(spawns.slides[number?]));
            assert_eq!(found, board.slides().map(|slid| (slid != board).then_some(slid)), "{position}");
        }
    }
}

#[test]
fn a_slip_costs_less_than_a_fault_and_that_less_than_the_game() {
    let prices =
        [(4, 0), (4, 4), (0, 1), (4, 5), (1, 4), (0, 8), (0, 900)].map(|(a, b)| Prices::STOCK.of(a, b));
    assert!(prices[..2] == [0.0; 2] && prices[2] > 0.0 && prices[2] == prices[3], "{prices:?}");
    assert!(prices[3..].is_sorted_by(|a, b| a < b) && prices[6] < 1.0, "{prices:?}");
}

#[test]
fn boards_of_one_width_share_a_network() {
    let named = |size: &str| family(size.parse().unwrap()).ok().map(|family| family.to_string());
    for (size, wanted) in
        [("3x4", "4x3"), ("3x5", "8x3"), ("7x4", "8x4"), ("5x5", "8x5"), ("6x8", "8x6"), ("7x7", "8x6")]
    {
        assert_eq!(named(size).as_deref(), Some(wanted));
    }
    assert_eq!(["3x3", "4x4", "2x8", "9x9", "5x9"].map(named), [const { None }; 5]);
}

#[test]
fn a_window_sees_the_merges_to_come_but_not_the_other_walls() {
    assert_eq!(window("gfec/2468/1000/0000/0000"), window("cefg/8642/0001/0000/0000"));
    assert_eq!(window("gfec/2468/1000/0000/0000"), window("kjic/2468/1000/0000/0000"));
    // A new 256 would merge with one wall, with two, and with three.
    let windows = ["gfec", "gfe9", "gfa9"].map(|top| window(&format!("{top}/2468/1000/0000/0000")));
    assert!(windows[0] != windows[1] && windows[1] != windows[2] && windows[0] != windows[2]);
}

#[test]
fn all_images_of_a_4x3_board_have_one_window() {
    let windows = Symmetry::CORNERS.map(|way| window(&grid("ba3/921/410/100").turned(way).to_string()));
    assert_eq!(windows, [windows[0]; 4]);
}

#[test]
fn every_cpu_gives_the_same_risks_and_a_crowded_board_has_the_highest() {
    let mut file = WeightFile::built_in(built_in::bytes("chain-8x4").unwrap(), LEARNER).unwrap();
    let mut network = Network::read(&mut file, false).unwrap();
    let windows = ["dca9/2346/1200/0000/0000", "dca9/3746/6251/4637/1520"].map(window);
    let mut logits = |cpu: Cpu| {
        let mut logits = [0.0; 2];
        network.cpu = cpu;
        network.logits(&windows, &mut logits);
        logits
    };
    let wanted = logits(Cpu::detect());
    assert!(wanted[0] < -4.0 && wanted[1] > -1.0, "{wanted:?}");
    assert!(Cpu::levels().into_iter().all(|cpu| logits(cpu) == wanted));
}

#[test]
fn only_the_order_of_the_walls_counts() {
    let [small, huge] = ["fedc9/24678/10300/00000/00000/00000", "spmc9/24678/10300/00000/00000/00000"]
        .map(|position| values(&mut *bot("chain:depth=2", grid(position).size()), position));
    assert_eq!(small, huge);
}

#[test]
fn every_move_has_a_chance_with_or_without_a_chain() {
    for position in [
        "0000/0d00/0000/00c0/0000",
        "1d2c/b3a4/5968/7121/0212",
        "z0000/00000/00000/0000z",
        "00z/000/010/000/000/z00",
        "zyx/fgh/010/z00",
        "zyxwvu/opqrst/nmlkji/cdefgh/ba9870/123456",
    ] {
        let (position, mut bot) = (grid(position), bot("chain", grid(position).size()));
        let analysis = bot.analyze(&position).unwrap();
        for way in Direction::ALL {
            let is_chance = analysis.value(way).map(|value| (0.0..=1.0).contains(&value));
            assert_eq!(is_chance, position.can_slide(way).then_some(true), "{way:?} in {position}");
        }
    }
}

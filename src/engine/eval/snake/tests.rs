use super::chain::CELL;
use super::{Chain, Design};
use crate::board::Words;
use crate::testing::{bot, grid, values};

fn chain(position: &str) -> Chain {
    Chain::of(&Words::<8>::new(&grid(position)).unwrap(), 7)
}

#[test]
fn the_head_is_the_cell_after_the_last_wall() {
    for (position, head, is_reversed) in [
        ("6300/1000/0000/0000/0000", (0, 0), false),
        ("dc63/1000/0000/0000/0000", (0, 2), false),
        ("36cd/1000/0000/0000/0000", (0, 2), true),
        ("dca9/1000/0000/0000/0000", (1, 0), true),
        ("dca9/2467/1030/0000/0000", (1, 1), true),
        ("gfed/89ab/6000/0000/0000", (2, 0), false),
        // The 2 can soon catch up with a 256.
        ("d283/1000/0000/0000/0000", (0, 1), false),
    ] {
        assert_eq!(chain(position), Chain { head, is_reversed, ..Chain::default() }, "{position}");
    }
    assert!(chain("dcc3/1000/0000/0000/0000").is_ripe && chain("dca9/0009/0000/0000/0000").is_ripe);
}

#[test]
fn a_fault_wastes_the_cells_that_it_holds_up() {
    for (position, cells) in [
        ("d2c3/1000/0000/0000/0000", 1),
        ("dbc3/1000/0000/0000/0000", 1),
        // The 2, and the 2048 above it.
        ("edcb/3592/1000/0000/0000", 2),
        // A row that starts at the wrong end holds up three tiles.
        ("edcb/9321/1000/0000/0000", 3),
        // The 1024 has outgrown the 512 above it, which loses that row and more.
        ("edc9/123a/0000/0000/0000", 7),
    ] {
        assert_eq!(chain(position).waste, cells * CELL, "{position}");
    }
    assert!((1..CELL).contains(&chain("0dc3/1000/0000/0000/0000").waste));
}

#[test]
fn a_stuck_tile_is_freed_once_the_leader_merges_upward() {
    let stuck = grid("edcb/35c2/1000/0000/0000");
    let mended = stuck.slide(crate::Direction::Up).unwrap().after.to_string();
    assert!(chain(&stuck.to_string()).waste > 0 && chain(&mended).waste == 0, "{mended}");
}

#[test]
fn a_strict_chain_needs_a_wall_in_the_corner() {
    let stuck =
        |position: &str| super::strict::Stance::of(&Words::<8>::new(&grid(position)).unwrap()).stuck();
    assert_eq!(["dca9/2478/1030/0000/0000", "d1ca/2479/1030/0000/0000"].map(stuck), [Some(0), Some(1)]);
    for position in ["0000/0d00/0000/00c0/0000", "0000/0000/0000/1200/7531", "2424/1411/1242/1792/1281"] {
        assert_eq!(stuck(position), None, "{position}");
    }
}

#[test]
fn each_design_plays_its_own_boards() {
    for (design, plays, refuses) in [
        (Design::CURRENT, ["3x6", "5x4", "5x8", "8x6"], ["4x4", "2x8", "7x7", "5x9"]),
        (Design::FIRST, ["4x5", "5x5", "5x8", "8x4"], ["4x4", "3x8", "6x6", "5x9"]),
    ] {
        let suits = |size: &str| design.suits(size.parse().unwrap());
        assert!(plays.into_iter().all(suits) && !refuses.into_iter().any(suits), "{design:?}");
    }
}

#[test]
fn only_the_order_of_the_walls_counts() {
    let [small, huge] = ["edca9/24678/10300/00000/00000/00000", "spmc9/24678/10300/00000/00000/00000"]
        .map(|position| values(&mut *bot("snake:depth=2", grid(position).size()), position));
    assert_eq!(small, huge);
}

#[test]
fn every_move_has_a_chance_with_or_without_a_chain() {
    for position in [
        "0000/0d00/0000/00c0/0000",
        "1d2c/b3a4/5968/7121/0212",
        "z0000/00000/00000/0000z",
        "00z/000/010/000/000/z00",
    ] {
        let (position, mut bot) = (grid(position), bot("snake", grid(position).size()));
        let analysis = bot.analyze(&position).unwrap();
        for way in crate::Direction::ALL {
            let is_chance = analysis.value(way).map(|value| (0.0..=1.0).contains(&value));
            assert_eq!(is_chance, position.can_slide(way).then_some(true), "{way:?} in {position}");
        }
    }
}

use super::{Chain, Stance, suits};
use crate::board::Words;
use crate::testing::{bot, grid, values};

fn chain(position: &str) -> Chain {
    Chain::of(&Words::<8>::new(&grid(position)).unwrap())
}

#[test]
fn the_head_is_the_cell_after_the_last_wall() {
    for (position, head) in [
        ("7300/1000/0000/0000/0000", (0, 0)),
        ("dc73/1000/0000/0000/0000", (0, 2)),
        ("dca9/1000/0000/0000/0000", (1, 0)),
        ("dca9/2478/1030/0000/0000", (1, 1)),
        ("gfed/89ab/7000/0000/0000", (2, 0)),
    ] {
        assert_eq!(chain(position), Chain { head, ..Chain::default() }, "{position}");
    }
}

#[test]
fn each_fault_of_a_chain_is_seen() {
    let whole = Chain::default();
    assert_eq!(chain("dcc3/1000/0000/0000/0000"), Chain { head: (0, 3), is_ripe: true, ..whole });
    assert_eq!(chain("d2c3/1000/0000/0000/0000"), Chain { head: (0, 3), stuck: 1, ..whole });
    assert_eq!(chain("0dc3/1000/0000/0000/0000"), Chain { head: (0, 3), gap: Some(0), ..whole });
    assert_eq!(chain("d283/1000/0000/0000/0000"), Chain { head: (0, 1), has_stray: true, ..whole });
}

#[test]
fn a_chain_needs_a_wall_in_the_corner() {
    let stuck = |position: &str| Stance::of(&Words::<8>::new(&grid(position)).unwrap()).stuck();
    assert_eq!(["dca9/2478/1030/0000/0000", "d1ca/2479/1030/0000/0000"].map(stuck), [Some(0), Some(1)]);
    for position in ["0000/0d00/0000/00c0/0000", "0000/0000/0000/1200/7531", "2424/1411/1242/1792/1281"] {
        assert_eq!(stuck(position), None, "{position}");
    }
}

#[test]
fn it_plays_the_boards_between_the_networks_and_rows() {
    for (sizes, plays) in [(["4x5", "5x5", "5x8", "8x4"], true), (["4x4", "3x8", "6x6", "5x9"], false)] {
        assert_eq!(sizes.map(|size| suits(size.parse().unwrap())), [plays; 4]);
    }
}

#[test]
fn a_board_and_its_transpose_have_the_same_values() {
    let [tall, wide] = ["dca9/2478/1030/0000/0000", "d2100/c4000/a7300/98000"]
        .map(|position| values(&mut *bot("snake:depth=2", grid(position).size()), position));
    assert_eq!(tall, [wide[3], wide[2], wide[1], wide[0]]);
    assert!(tall[2].is_some() && tall[2] != tall[3]);
}

#[test]
fn only_the_order_of_the_walls_counts() {
    let [small, huge] = ["edca9/24678/10300/00000/00000", "spmc9/24678/10300/00000/00000"]
        .map(|position| values(&mut *bot("snake:depth=2", grid(position).size()), position));
    assert_eq!(small, huge);
}

#[test]
fn every_move_has_a_chance_with_or_without_a_chain() {
    for position in ["0000/0d00/0000/00c0/0000", "1d2c/b3a4/5968/7121/0212", "z0000/00000/00000/0000z"] {
        let (position, mut bot) = (grid(position), bot("snake", grid(position).size()));
        let analysis = bot.analyze(&position).unwrap();
        for way in crate::Direction::ALL {
            let is_chance = analysis.value(way).map(|value| (0.0..=1.0).contains(&value));
            assert_eq!(is_chance, position.can_slide(way).then_some(true), "{way:?} in {position}");
        }
    }
}

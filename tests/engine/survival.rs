//! No searching bot plays certain death when another move lasts.

use std::collections::HashMap;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use slide2048::{Bot, Direction, Game, Grid, Seed, Size};

use crate::{bot, grid};

/// The chance of making `moves` more moves after a slide, for a player who wants only that.
fn survival(after: &Grid, moves: usize, known: &mut HashMap<(Grid, usize), f64>) -> f64 {
    // There is a move for as long as a cell is empty.
    if after.empty_cells() > moves {
        return 1.0;
    }
    if let Some(&chance) = known.get(&(after.clone(), moves)) {
        return chance;
    }
    let mut sum = 0.0;
    for (board, chance) in after.spawns() {
        let slides = board.legal_moves().map(|way| board.slide(way).unwrap().after);
        sum += chance * slides.map(|next| survival(&next, moves - 1, known)).fold(0.0, f64::max);
    }
    known.insert((after.clone(), moves), sum);
    sum
}

/// Whether that chance is above 0. It stops at the first line that lasts, so it can look further.
fn can_last(after: &Grid, moves: usize) -> bool {
    let goes_on =
        |board: Grid| board.legal_moves().any(|way| can_last(&board.slide(way).unwrap().after, moves - 1));
    moves == 0 || after.spawns().any(|(board, _)| goes_on(board))
}

/// For each legal move, the most moves, up to 8, that it has any chance of lasting.
fn lives(position: &Grid) -> Vec<(Direction, usize)> {
    let life = |after: Grid| (1..=8).take_while(|&moves| can_last(&after, moves)).count();
    position.legal_moves().map(|way| (way, life(position.slide(way).unwrap().after))).collect()
}

/// The board turned and mirrored in all eight ways.
fn images(position: &Grid) -> Vec<Grid> {
    let mut rows: Vec<Vec<u8>> =
        position.ranks().chunks(position.size().columns()).map(<[u8]>::to_vec).collect();
    let next = |step: usize| {
        if step.is_multiple_of(2) {
            rows.reverse();
        } else {
            rows = (0..rows[0].len()).map(|at| rows.iter().map(|row| row[at]).collect()).collect();
        }
        Grid::from_ranks(Size::new(rows.len(), rows[0].len()).unwrap(), &rows.concat()).unwrap()
    };
    (0..8).map(next).collect()
}

/// Large tiles in order at the top, then small ones that seldom match their neighbours, and up to two holes.
fn crowded(size: Size, random: &mut Xoshiro256PlusPlus) -> Grid {
    let (cells, columns) = (size.cells(), size.columns());
    let large = random.random_range(0..=(cells / 2).min(12));
    let top = large as u8 + random.random_range(6..12);
    let mut ranks: Vec<u8> = (0..large as u8).map(|place| top - place).collect();
    while ranks.len() < cells {
        let (at, rank) = (ranks.len(), random.random_range(1..8));
        let matches = [1, columns].iter().any(|&back| at >= back && ranks[at - back] == rank);
        if !matches || random.random_range(0..2 * cells) == 0 {
            ranks.push(rank);
        }
    }
    for _ in 0..random.random_range(1..=2) {
        ranks[random.random_range(large..cells)] = 0;
    }
    Grid::from_ranks(size, &ranks).unwrap()
}

/// Bots by spec and board, so that each one's weights are read once.
#[derive(Default)]
struct Bots(HashMap<(&'static str, Size), Box<dyn Bot>>);

impl Bots {
    fn check(&mut self, specs: &[&'static str], position: &Grid) {
        for image in images(position) {
            let lives = lives(&image);
            let life = |way: Direction| lives.iter().find(|(own, _)| *own == way).unwrap().1;
            let longest = lives.iter().map(|(_, life)| *life).max();
            for &spec in specs {
                let bot = self.0.entry((spec, image.size())).or_insert_with(|| bot(spec, image.size()));
                assert_eq!(bot.choose(&image).unwrap().map(life), longest, "{spec} in {image}: {lives:?}");
                let ranked = bot.analyze(&image).unwrap().ranked();
                let is_in_order = |a: &(Direction, f64), b: &(Direction, f64)| {
                    life(a.0) == life(b.0) || life(a.0) > life(b.0) && a.1 > b.1
                };
                assert!(ranked.is_sorted_by(is_in_order), "{spec} in {image}: {ranked:?}, {lives:?}");
                assert_eq!(ranked.len(), lives.len(), "{spec} in {image}");
            }
        }
    }
}

#[test]
fn no_preset_plays_the_fatal_moves_that_its_evaluator_likes() {
    let mut bots = Bots::default();
    for position in [
        "ba98/3206/6524/5432",
        "dcba/1319/4146/5604",
        "a987/2013/1252/3465",
        "cba/789/645/436/504",
        "gfedcba9/46141378/34523646/45242153/62136325/15413651/62126143/01454565",
        "nmlkj/0fghi/dcba6/21354",
        "ihgf/bcde/a016/5124/6313/5454",
        "fedc/89ab/7601/5416",
    ] {
        let lives = lives(&grid(position));
        assert!(lives.iter().any(|(_, life)| *life != lives[0].1), "{position}");
        bots.check(&["fast", "strong", "best"], &grid(position));
    }
}

#[test]
fn on_crowded_boards_a_longer_life_always_ranks_higher() {
    let (mut bots, mut random) = (Bots::default(), Xoshiro256PlusPlus::seed_from_u64(1));
    let anywhere = ["expectimax:depth=1", "expectimax:effort=0,first_gap=0.001,loss=0"];
    for (size, own) in [
        ("2x2", &["rows"][..]),
        ("3x3", &["rows:depth=1", "beam:width=10"]),
        ("2x5", &["fast"]),
        ("3x4", &["fast", "chain:depth=1"]),
        ("3x5", &["fast"]),
        ("4x4", &["fast", "hazard:depth=1", "ntuple", "rows:book=phases,depth=2"]),
        ("4x5", &["fast", "snake:depth=1"]),
        ("4x6", &["fast"]),
        ("5x5", &["fast"]),
        ("6x6", &["fast"]),
        ("7x8", &["rows:depth=2"]),
        ("3x9", &["expectimax:depth=2"]),
    ] {
        let boards = std::iter::repeat_with(|| crowded(size.parse().unwrap(), &mut random));
        let offers_both = |board: &Grid| {
            let lives = lives(board);
            lives.iter().any(|(_, life)| *life != lives[0].1)
        };
        for board in boards.filter(offers_both).take(20) {
            bots.check(&[&anywhere, own].concat(), &board);
        }
    }
}

/// The search counts on this, in place of trying the moves.
#[test]
fn three_empty_cells_can_last_four_moves_and_five_can_last_eight() {
    for size in ["2x3", "2x5", "3x3", "3x4"].map(|size| size.parse::<Size>().unwrap()) {
        for (holes, moves) in [(3, 4), (4, 5), (5, 8)] {
            for set in (0..1_u32 << size.cells()).filter(|set| set.count_ones() == holes) {
                // The other tiles never merge.
                let rank = |cell: usize| if set >> cell & 1 == 1 { 0 } else { 10 + cell as u8 };
                let board = Grid::from_ranks(size, &Vec::from_iter((0..size.cells()).map(rank))).unwrap();
                assert!(
                    board.legal_moves().all(|way| can_last(&board.slide(way).unwrap().after, moves)),
                    "{board}"
                );
            }
        }
    }
}

#[test]
fn where_all_values_tie_the_longest_mean_life_wins() {
    let blind = "expectimax:depth=1,empty=0,merge=0,order=0,mass=0,rough=0,centre=0";
    let (mut bot, mut random) = (bot(blind, Size::CLASSIC), Xoshiro256PlusPlus::seed_from_u64(2));
    let (mut known, mut decided) = (HashMap::new(), 0);
    for board in std::iter::repeat_with(|| crowded(Size::CLASSIC, &mut random)).take(200) {
        let lasting = lives(&board).into_iter().filter(|&(_, life)| life == 8);
        let mut risk = |way: Direction| 1.0 - survival(&board.slide(way).unwrap().after, 3, &mut known);
        let risks: Vec<f64> = lasting.map(|(way, _)| risk(way)).collect();
        if risks.iter().any(|&risk| risk < 1e-9) && risks.iter().any(|&risk| risk > 1e-3) {
            assert!(risk(bot.choose(&board).unwrap().unwrap()) < 1e-9, "{board}");
            decided += 1;
        }
    }
    assert!(decided >= 10, "{decided}");
}

#[test]
fn the_values_of_the_presets_on_4x4_are_chances() {
    let (mut bot, mut random) = (bot("fast", Size::CLASSIC), Xoshiro256PlusPlus::seed_from_u64(3));
    let made_up = std::iter::repeat_with(|| crowded(Size::CLASSIC, &mut random)).take(200);
    for board in made_up.chain(crate::real_positions()).chain(images(&grid("12be/04ac/2356/3135"))) {
        let ranked = bot.analyze(&board).unwrap().ranked();
        assert!(ranked.iter().all(|(_, value)| (0.0..=1.0).contains(value)), "{board}: {ranked:?}");
    }
}

#[test]
fn the_presets_break_their_chain_sooner_than_risk_the_game() {
    for position in
        ["h2132/d4311/c6432/a7241", "21289/1237a/2346e/1134g", "1146g/2468e/357b2/249a3"].map(grid)
    {
        let mut bot = bot("strong", position.size());
        let after = position.slide(bot.choose(&position).unwrap().unwrap()).unwrap().after;
        assert!(survival(&after, 3, &mut HashMap::new()) > 0.9, "{position}");
        let mut game = Game::from_position(position.clone(), Seed::new(1));
        while game.moves() < 100 {
            game.play(bot.choose(game.grid()).unwrap().expect("the game goes on"));
        }
    }
}

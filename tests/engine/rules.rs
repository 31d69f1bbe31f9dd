use slide2048::Direction::{self, Down, Left, Right, Up};
use slide2048::{Game, Grid, ImpossibleTurn, Seed, Size, Spawn, Tile};

use crate::grid;

fn slid(position: &str, direction: Direction) -> Option<(String, u64)> {
    grid(position).slide(direction).map(|slide| (slide.after.to_string(), slide.gain))
}

fn game(position: &str, seed: u64) -> Game {
    Game::from_position(grid(position), Seed::new(seed))
}

#[test]
fn slides_match_the_original_web_game() {
    let mut checked = 0;
    for line in include_str!("../data/slides.tsv").lines().skip(1) {
        let fields: Vec<&str> = line.split('\t').collect();
        for (direction, result) in [Up, Right, Down, Left].into_iter().zip(fields[1..].chunks(2)) {
            let wanted = (result[0] != "-").then(|| (result[0].to_owned(), result[1].parse().unwrap()));
            assert_eq!(grid(fields[0]).can_slide(direction), wanted.is_some(), "{line}");
            assert_eq!(slid(fields[0], direction), wanted, "{direction} in {line}");
            checked += 1;
        }
    }
    assert_eq!(checked, 4000);
}

#[test]
fn the_legal_moves_are_those_that_slide() {
    // Every two cells of a 4x4 board that has no move: emptied, alike, or holding the largest tile.
    for (first, second) in (0..16).flat_map(|first| (0..16).map(move |second| (first, second))) {
        for pair in [[0, 0], [0, 9], [9, 9], [20, 20], [35, 35]] {
            let mut ranks = grid("1212/2121/1212/2121").ranks().to_vec();
            (ranks[first], ranks[second]) = (pair[0], pair[1]);
            let board = Grid::from_ranks(Size::CLASSIC, &ranks).unwrap();
            assert_eq!(board.legal(), Direction::ALL.map(|way| board.slide(way).is_some()), "{board}");
        }
    }
}

#[test]
fn a_merged_tile_does_not_merge_again() {
    assert_eq!(slid("1120/0000", Left), Some(("2200/0000".into(), 4)));
    assert_eq!(slid("1111/0000", Left), Some(("2200/0000".into(), 8)));
    assert_eq!(slid("1110/0000", Right), Some(("0012/0000".into(), 4)));
}

#[test]
fn a_move_that_changes_nothing_leaves_the_game_untouched() {
    let (mut tried, mut untried) = (game("1200/0000/0000/0000", 5), game("1200/0000/0000/0000", 5));
    assert_eq!(tried.play(Left), None);
    assert_eq!(tried, untried);
    assert_eq!(tried.play(Down), untried.play(Down));
}

/// Pearson's statistic for counts that should be equal.
fn chi_squared(counts: &[u32]) -> f64 {
    let expected = f64::from(counts.iter().sum::<u32>()) / counts.len() as f64;
    counts.iter().map(|&count| (f64::from(count) - expected).powi(2) / expected).sum()
}

#[test]
fn one_new_tile_in_ten_is_a_four_and_every_empty_cell_is_as_likely() {
    // After the slide the empty cells are other ones than before it.
    for (position, after) in
        [("0011/0203/0000/4567", "2000/2300/0000/4567"), ("011/023/000/456/000", "200/230/000/456/000")]
    {
        let (after, mut fours) = (grid(after), 0);
        let mut counts = vec![0; after.size().cells()];
        for number in 0..100_000 {
            let mut game = game(position, number / 100).with_progress(0, number % 100);
            let Spawn { row, column, tile } = game.play(Left).unwrap().spawn;
            counts[usize::from(row) * after.size().columns() + usize::from(column)] += 1;
            fours += u32::from(tile == Tile::FOUR);
        }
        // Four standard deviations; and the 99.9th percentile for nine degrees of freedom.
        assert!(fours.abs_diff(10_000) < 380, "{fours}");
        assert!(counts.iter().zip(after.ranks()).all(|(&count, &rank)| (count > 0) == (rank == 0)));
        counts.retain(|&count| count > 0);
        assert!(chi_squared(&counts) < 27.9, "{counts:?}");
    }
}

#[test]
fn the_two_starting_tiles_are_drawn_like_any_other() {
    let (mut counts, mut fours) = ([0; 16], 0_u32);
    for index in 0..50_000 {
        let game = Game::new(Size::CLASSIC, Seed::new(9).game(index));
        assert_eq!(game.grid().empty_cells(), 14);
        for (count, &rank) in counts.iter_mut().zip(game.grid().ranks()) {
            *count += u32::from(rank != 0);
            fours += u32::from(rank == 2);
        }
    }
    assert!(fours.abs_diff(10_000) < 380, "{fours}");
    assert!(chi_squared(&counts) < 37.7, "{counts:?}");
}

#[test]
fn the_game_is_over_at_once_whichever_tile_fills_the_last_cell() {
    let mut seen = std::collections::BTreeSet::new();
    for seed in 0..100 {
        let mut game = game("0123/3123/1234/4321", seed);
        game.play(Left).unwrap();
        assert!(game.is_over() && !game.has_won());
        seen.insert(game.grid().to_string());
    }
    assert_eq!(Vec::from_iter(seen), ["1231/3123/1234/4321", "1232/3123/1234/4321"]);
}

#[test]
fn a_game_can_be_both_won_and_over() {
    let mut game = game("aa34/3456/4567/5678", 1);
    game.play(Left).unwrap();
    assert!(game.has_won() && game.is_over());
}

#[test]
fn tiles_go_on_merging_past_32768() {
    let mut classic = game("ff00/0000/0000/0000", 1);
    assert_eq!(classic.play(Left).unwrap().gain, 65536);
    assert_eq!((classic.score(), classic.max_tile().value()), (65536, 65536));
    assert_eq!(
        slid("hh000/00000/00000/00000/00000", Left),
        Some(("i0000/00000/00000/00000/00000".into(), 262_144))
    );
}

#[test]
fn the_largest_tile_ends_the_game() {
    let mut game = game("yy0/000", 1);
    assert_eq!(game.play(Left).unwrap().gain, 1 << 35);
    assert!(game.is_over());
    assert_eq!(game.play(Right), None);
    assert_eq!(slid("zz/00", Left), None);
}

#[test]
fn an_impossible_turn_is_refused_and_changes_nothing() {
    let (mut game, spawn) = (game("10/00", 1), |row, column, tile| Spawn { row, column, tile });
    let before = game.clone();
    assert_eq!(game.apply(Left, spawn(1, 1, Tile::TWO)), Err(ImpossibleTurn::NoChange(Left)));
    for taken in [spawn(0, 1, Tile::TWO), spawn(2, 0, Tile::TWO), spawn(0, 2, Tile::TWO)] {
        assert_eq!(game.apply(Right, taken), Err(ImpossibleTurn::NoRoom(taken)));
    }
    assert_eq!(game.apply(Right, spawn(0, 0, Tile::MAX)), Err(ImpossibleTurn::NotANewTile(Tile::MAX)));
    assert_eq!(game, before);
}

/// What a seed means must never change. These games were played by a separate Python program, from
/// the description in docs/architecture.md.
#[test]
fn a_seed_always_gives_the_same_game() {
    let games = [
        ("4x4", Seed::new(1).game(0), ("4568/2454/1263/2341", 2820, 244)),
        ("4x4", Seed::new(u64::MAX).game(7), ("4671/3127/2315/1234", 2056, 191)),
        ("3x5", Seed::new(42).game(1), ("34567/23456/12341", 1780, 179)),
    ];
    for (size, seed, wanted) in games {
        let mut game = Game::new(size.parse().unwrap(), seed);
        while let Some(direction) = { game.grid().legal_moves().next() } {
            game.play(direction);
        }
        assert_eq!((game.grid().to_string().as_str(), game.score(), game.moves()), wanted);
    }
}

#[test]
fn a_grid_lists_the_new_tiles_that_can_appear() {
    let listed = |position| {
        grid(position).spawns().map(|(board, chance)| format!("{board} {chance}")).collect::<Vec<_>>()
    };
    assert_eq!(listed("30/05"), ["31/05 0.45", "32/05 0.05", "30/15 0.45", "30/25 0.05"]);
    assert!(listed("12/21").is_empty());
}

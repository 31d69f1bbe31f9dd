//! Boards other than 4x4.

use slide2048::{Direction, Game, Seed, Size};

use crate::{bot, grid};

#[test]
fn the_presets_play_on_boards_of_every_kind() {
    for size in [
        "2x2", "3x2", "2x5", "4x3", "3x4", "5x3", "4x5", "5x5", "6x4", "3x8", "8x8", "2x64", "9x9", "17x17",
        "64x64",
    ] {
        let size: Size = size.parse().unwrap();
        for preset in ["fast", "strong", "best"] {
            let (mut game, mut bot) = (Game::new(size, Seed::new(1)), bot(preset, size));
            while let Some(direction) = bot.choose(game.grid()).unwrap().filter(|_| game.moves() < 20) {
                game.play(direction).unwrap();
            }
            assert!(game.moves() == 20 || size.cells() == 4, "{preset} on {size}");
        }
    }
}

#[test]
fn small_tiles_count_beside_tiles_in_the_billions_as_beside_those_in_the_millions() {
    let [millions, billions] = ["qponmlkj", "yxwvutsr"].map(|first| {
        let position = grid(&format!("{first}/bcdefghi/32100000{}", "/00000000".repeat(5)));
        let mut game = Game::from_position(position.clone(), Seed::new(1));
        let mut bot = bot("rows", position.size());
        for _ in 0..500 {
            game.play(bot.choose(game.grid()).unwrap().unwrap());
        }
        assert_eq!(game.grid().ranks()[..8], position.ranks()[..8]);
        assert!(game.grid().empty_cells() > 25, "{}", game.grid());
        game.grid().ranks()[8..].to_vec()
    });
    assert_eq!(millions, billions);
}

#[test]
fn a_muddle_is_cleared_with_the_large_tiles_left_in_place() {
    for muddle in [
        "jihgc7/578789/645700/342000/320000/200100",
        "defgkil/3189876/2487431/1241321/0234142/1212342/0000342",
    ] {
        let (muddle, is_large) = (grid(muddle), |rank: &&u8| **rank >= 12);
        let large = muddle.ranks().iter().take_while(is_large).count();
        for (spec, seed) in
            ["fast", "chain:depth=1"].into_iter().flat_map(|spec| (0..4).map(move |n| (spec, n)))
        {
            let (mut game, mut bot) =
                (Game::from_position(muddle.clone(), Seed::new(seed)), bot(spec, muddle.size()));
            for _ in 0..300 {
                game.play(bot.choose(game.grid()).unwrap().unwrap());
            }
            assert_eq!(game.grid().ranks()[..large], muddle.ranks()[..large], "{spec}: {}", game.grid());
        }
    }
}

#[test]
fn strong_comes_close_to_best_play_on_eight_cells_either_way_round() {
    // The first one's positions are still in use, and serve the second.
    let starts = ["1100/0000", "10/10/00/00"].map(grid);
    let bots = starts.each_ref().map(|start| bot("strong", start.size()));
    for (start, mut bot) in starts.into_iter().zip(bots) {
        // What `perfect` scores from here on average. The bot's values are at most the true ones.
        let (exact, value) = (2642.7, bot.analyze(&start).unwrap().ranked()[0].1);
        assert!((0.98 * exact..=exact).contains(&value), "{value} in {start}");
        let mut game = Game::from_position(start, Seed::new(1));
        while game.moves() < 100 {
            game.play(bot.choose(game.grid()).unwrap().expect("the game goes on"));
        }
    }
}

#[test]
fn advice_on_3x3_is_within_two_percent_of_best_play() {
    let mut bot = bot("fast", "3x3".parse().unwrap());
    // The values of `perfect`, by direction number, with 0 for a move that changes nothing.
    for (position, exact) in [
        ("051/370/633", [980.0, 24.0, 2008.0, 755.0]),
        ("262/732/110", [3691.0, 3457.0, 3524.0, 3325.0]),
        ("521/342/221", [8.0, 0.0, 5274.0, 0.0]),
        ("133/264/218", [2125.0, 1628.0, 50.0, 2588.0]),
        ("243/021/113", [5389.0, 4850.0, 5389.0, 5389.0]),
    ] {
        let (analysis, top) = (bot.analyze(&grid(position)).unwrap(), exact.into_iter().fold(0.0, f64::max));
        let (advised, value) = analysis.ranked()[0];
        assert!(exact[advised.index()] >= 0.98 * top, "{advised} in {position}");
        assert!((0.95 * top..=top + 1.0).contains(&value), "{value} in {position}");
    }
    // The opening has only the fatal move of the first, and a risky one of the second.
    assert_eq!(bot.choose(&grid("521/342/221")).unwrap(), Some(Direction::Left));
    assert_ne!(bot.choose(&grid("243/021/113")).unwrap(), Some(Direction::Up));
}

#[test]
fn beam_values_every_move_of_a_position_that_good_play_never_meets() {
    let mut beam = bot("beam:width=50", "3x3".parse().unwrap());
    for position in ["102/090/308", "121/0a0/191", "f00/e00/001", "k00/010/000"].map(grid) {
        let analysis = beam.analyze(&position).unwrap();
        assert_eq!(
            Direction::ALL.map(|way| analysis.value(way).is_some()),
            Direction::ALL.map(|way| position.can_slide(way))
        );
        assert!(position.can_slide(beam.choose(&position).unwrap().unwrap()));
    }
    assert_eq!(beam.choose(&grid("121/212/121")).unwrap(), None);
}

#[test]
fn rows_plays_a_board_and_its_transpose_alike() {
    let [tall, wide] = ["ba9/678/540/210/000/100", "b65201/a74100/980000"].map(|position| {
        let analysis = bot("rows:depth=2", grid(position).size()).analyze(&grid(position)).unwrap();
        Direction::ALL.map(|way| analysis.value(way))
    });
    assert_eq!(tall, [wide[3], wide[2], wide[1], wide[0]]);
    assert!(tall[0].is_some() && tall[0] != tall[3]);
}

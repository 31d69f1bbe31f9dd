//! Boards other than 4x4.

use slide2048::arena::Arena;
use slide2048::{BotSpec, Direction, Game, Seed, Setup, Size};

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
fn small_tiles_still_count_beside_tiles_in_the_millions() {
    let position = grid("qponmlkj/ihgfedcb/32100000/00000000/00000000/00000000/00000000/00000000");
    let mut game = Game::from_position(position.clone(), Seed::new(1));
    let mut bot = bot("fast", position.size());
    for _ in 0..500 {
        game.play(bot.choose(game.grid()).unwrap().unwrap());
    }
    assert_eq!(game.grid().ranks()[..8], position.ranks()[..8]);
    assert!(game.grid().empty_cells() > 25, "{}", game.grid());
}

#[test]
fn strong_comes_close_to_best_play_on_eight_cells_either_way_round() {
    // The first one's positions are still in use, and serve the second.
    let sizes = ["2x4", "4x2"].map(|size| size.parse::<Size>().unwrap());
    let bots = sizes.map(|size| ["strong".parse::<BotSpec>().unwrap().prepare(&Setup::new(size)).unwrap()]);
    for (size, bots) in sizes.into_iter().zip(&bots) {
        let games = &Arena::new(size, Seed::new(1)).games(300).compare(bots).bots[0].games;
        let mean = games.iter().map(|game| game.score).sum::<u64>() / 300;
        // Best play averages 2,642, and 300 games leave 80 either way.
        assert!(mean > 2450, "{mean} on {size}");
    }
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

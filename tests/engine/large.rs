//! Boards larger than 4x4.

use slide2048::{Game, Seed, Size};

use crate::{bot, grid};

#[test]
fn the_presets_play_on_boards_of_every_kind() {
    for size in ["2x2", "3x2", "2x5", "4x3", "3x4", "5x5", "3x8", "8x8", "2x64", "9x9", "17x17", "64x64"] {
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

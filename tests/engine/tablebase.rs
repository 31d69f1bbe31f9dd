//! The built-in tablebase, and the bot that plays from it.

use slide2048::internal::board::{Packed, Symmetry};
use slide2048::internal::replay::{History, Replay};
use slide2048::internal::tablebase::Tablebase;
use slide2048::{Direction, Game, Grid, Seed, Size};

use crate::common::Sandbox;
use crate::{bot, grid, words};

/// In the last phase before 32768, with the first 512 built.
const CROWDED: &str = "edc2/ba92/5321/4110";

fn packed(grid: &Grid) -> Packed {
    Packed::exact(grid, 0).unwrap()
}

fn has_pair(grid: &Grid, rank: u8) -> bool {
    let ranks = grid.ranks();
    ranks[6] == rank && (ranks[7] == rank || ranks[10] == rank)
}

/// Whether a count of successes is within three and a half standard errors of a chance.
pub fn fits(successes: usize, trials: u64, chance: f64) -> bool {
    (successes as f64 / trials as f64 - chance).abs() < 3.5 * (chance * (1.0 - chance) / trials as f64).sqrt()
}

#[test]
fn play_from_the_built_in_book_succeeds_as_often_as_it_predicts() {
    let mut bot = bot("formation:effort=0", Size::CLASSIC);
    let analysis = bot.analyze(&grid(CROWDED)).unwrap();
    let predicted = analysis.chance(analysis.best().unwrap()).unwrap();
    let succeeds = |&index: &u64| {
        let mut game = Game::from_position(grid(CROWDED), Seed::new(1).game(index));
        while let Some(way) = bot.choose(game.grid()).unwrap().filter(|_| !has_pair(game.grid(), 9)) {
            game.play(way);
            if game.moves() == 400 {
                break;
            }
        }
        has_pair(game.grid(), 9)
    };
    let successes = (0..2000).filter(succeeds).count();
    assert!(fits(successes, 2000, predicted), "{successes} for {predicted}");
}

#[test]
fn every_image_of_a_position_and_any_walls_get_the_same_chances() {
    let (book, ranks) =
        (Tablebase::from_bytes(Tablebase::BUILT_IN[0].1).unwrap(), packed(&grid(CROWDED)).ranks());
    let wanted = book.probe(&grid(CROWDED), 0).unwrap().chances;
    for symmetry in Symmetry::ALL {
        let image = Grid::from_ranks(Size::CLASSIC, &symmetry.image(&ranks)).unwrap();
        let found = book.probe(&image, 0).unwrap().chances;
        assert_eq!(found, Direction::ALL.map(|way| wanted[symmetry.original(way).index()]), "{image}");
    }
    assert_eq!(book.probe(&grid("hfc2/eb92/5321/4110"), 0).unwrap().chances, wanted);
    for unfit in ["dec2/ba92/5321/4110", "edc2/ca92/5321/4110", "edc2/ba92/5321/411a", "edc/ba9/532"] {
        assert_eq!(book.probe(&grid(unfit), 0), None, "{unfit}");
    }
}

#[test]
fn the_bot_plays_the_move_that_it_values_most() {
    let mut bot = bot("formation:depth=3", Size::CLASSIC);
    for position in crate::real_positions().step_by(8).chain([CROWDED, "fed2/cb92/5321/4110"].map(grid)) {
        let analysis = bot.analyze(&position).unwrap();
        assert_eq!(bot.choose(&position).unwrap(), analysis.best(), "{position}");
        assert_eq!(analysis.ranked().len(), position.legal_moves().count(), "{position}");
    }
}

#[test]
fn the_bot_finishes_the_merges_up_to_65536_in_any_corner() {
    let mut bot = bot("formation:depth=3", Size::CLASSIC);
    for position in ["ff00/3210/1200/0000", "0000/0001/001f/123f", "0001/1299/2cba/1def"] {
        let mut game = Game::from_position(grid(position), Seed::new(1));
        while game.max_tile().value() < 65536 {
            game.play(bot.choose(game.grid()).unwrap().unwrap());
            assert!(game.moves() < 100, "{position} led to {}", game.grid());
        }
    }
}

#[test]
fn exact_chances_are_shown_only_where_the_book_has_them() {
    let sandbox = Sandbox::new();
    let found = sandbox.run(&["analyze", CROWDED, "--json"]).json();
    let best = &found["moves"][found["best"].as_str().unwrap()];
    let shown = format!("{:.2}%", 100.0 * best["chance"].as_f64().unwrap());
    assert_eq!(best["chance"], best["value"]);
    assert!(found["chance_note"].as_str().unwrap().contains("building the next 1024"), "{found}");
    assert!(sandbox.run(&["analyze", CROWDED]).success().contains(&format!("exactly {shown}")));
    let hint = sandbox.run_with_input(&["--from", CROWDED], "i").success();
    assert!(hint.contains(&format!("exact chance {shown}")), "{hint}");

    let mut history = History::new(Game::from_position(grid(CROWDED), Seed::new(1)));
    history.play(Direction::Left).unwrap();
    history.write(&sandbox.path("game"), None, false).unwrap();
    assert!(sandbox.run(&words("review game")).success().contains(&format!("exact {shown}")));
    assert_eq!(sandbox.run(&words("review game --json")).json()["worst"][0]["best_chance"], best["chance"]);

    for other in ["1100/0000/0020/000b".to_owned(), format!("{CROWDED} --bot formation:book=none")] {
        assert!(!sandbox.run(&words(&format!("analyze {other}"))).success().contains("exact"));
    }
}

#[test]
fn a_version_1_book_loads_and_is_saved_as_it_was() {
    let (book, folder) =
        (Tablebase::load("tests/data/v1/endgame-4x4.safetensors".as_ref()).unwrap(), Sandbox::new());
    book.save(&folder.path("copy")).unwrap();
    for book in [book, Tablebase::load(&folder.path("copy")).unwrap()] {
        let chance =
            book.probe(&grid("edb3/ca02/0001/0001"), 0).unwrap().chances[Direction::Up.index()].unwrap();
        assert!(book.boards() == 300 && (chance - 0.74995).abs() < 1e-5, "{chance}");
    }
}

#[test]
fn what_cannot_work_is_refused_before_any_work() {
    let sandbox = Sandbox::new();
    sandbox.run(&words("autoplay --bot formation --size 5x5")).assert_refused("only 4x4, not 5x5");
    sandbox.run(&words("autoplay --bot formation:book=absent")).assert_refused("cannot read absent");
    sandbox.run(&words("book --out no/folder")).assert_refused("cannot write no/folder");
}

#[test]
fn the_recorded_game_replays_to_65536() {
    let history = History::read(&mut Replay::open("docs/65536.replay".as_ref()).unwrap()).unwrap();
    assert_eq!((history.start().grid().tile_sum() <= 8, history.game().max_tile().value()), (true, 65536));
    assert!(history.game().is_over());
}

use slide2048::Direction::{Down, Left, Right, Up};
use slide2048::arena::Arena;
use slide2048::{Bot, BotFactory, BotSpec, Grid, Seed, Setup, Size, Stop};

const CLASSIC_BOTS: [&str; 6] =
    ["random", "corner", "greedy", "sampled:depth=2", "montecarlo:rollouts=3", "mcts:rollouts=3"];

fn factory(spec: &str, setup: &Setup) -> BotFactory {
    spec.parse::<BotSpec>().unwrap().prepare(setup).unwrap()
}

fn facing(spec: &str, position: &str) -> (Box<dyn Bot>, Grid) {
    let grid: Grid = position.parse().unwrap();
    (factory(spec, &Setup::new(grid.size())).make(), grid)
}

fn choice(spec: &str, position: &str) -> Option<slide2048::Direction> {
    let (mut bot, grid) = facing(spec, position);
    bot.choose(&grid).unwrap()
}

#[test]
fn a_lost_position_gets_a_legal_move_and_a_dead_one_gets_none() {
    for spec in CLASSIC_BOTS {
        assert!(matches!(choice(spec, "0345/4567/5678/6789"), Some(Up | Left)), "{spec}");
        assert_eq!(choice(spec, "1212/2121/1212/2121"), None, "{spec}");
        assert_eq!(choice(spec, "0000/0000/0000/0000"), None, "{spec}");
    }
}

#[test]
fn every_bot_plays_legal_moves_on_every_kind_of_board() {
    let sizes = ["2x2", "2x7", "5x3", "4x4", "9x9", "64x64"].map(|size| Grid::empty(size.parse().unwrap()));
    for position in sizes.into_iter().chain(["ff00/0000/0000/0000".parse().unwrap()]) {
        let moves = if position.size().cells() > 100 { 3 } else { 40 };
        let bots = CLASSIC_BOTS.map(|spec| factory(spec, &Setup::new(position.size())));
        for bot in Arena::from_position(position, Seed::new(1)).games(2).move_limit(moves).compare(&bots).bots
        {
            assert!(bot.summary.forfeits == 0 && bot.summary.mean_moves >= 3.0, "{bot:?}");
        }
    }
}

#[test]
fn merges_past_32768_are_worth_their_full_points() {
    // Sideways makes 32768, and then 65536 is one move down or up away.
    for spec in ["montecarlo:rollouts=200", "mcts:rollouts=200"] {
        let (mut bot, grid) = facing(spec, "ee34/f467/4678/6789");
        assert!(bot.analyze(&grid).unwrap().value(Left).unwrap() > 32768.0 + 65536.0 / 5.0, "{spec}");
    }
    let (mut bot, grid) = facing("greedy", "ff00/0000/0000/0000");
    assert_eq!(bot.analyze(&grid).unwrap().value(Left).unwrap().floor(), 65536.0);
}

#[test]
fn the_baselines_follow_their_stated_rules() {
    assert_eq!(choice("corner", "0100/0000/0000/0000"), Some(Down));
    assert_eq!(choice("corner", "0000/0000/0000/0100"), Some(Left));
    assert_eq!(choice("corner", "0000/0000/0000/1000"), Some(Right));
    assert_eq!(choice("corner", "0000/0000/0000/1212"), Some(Up));
    assert_eq!(choice("greedy", "1000/1000/0000/0330"), Some(Left));
}

#[test]
fn sampled_values_a_move_by_the_published_weights() {
    // Left gives `64 8 16 _` in the top row, where the new tile weighs 0 and fills the board.
    let (mut bot, grid) = facing("sampled:depth=1", "5534/1212/2121/1212");
    let rows = [
        64 * 3 + 8 * 2 + 16,
        2 * (4 + 6) + 4 * (5 + 7),
        4 * (11 + 9) + 2 * (10 + 8),
        2 * (12 + 14) + 4 * (13 + 15),
    ];
    assert_eq!(bot.analyze(&grid).unwrap().value(Left), Some(rows.iter().sum::<i32>().into()));
}

#[test]
fn a_growing_depth_starts_at_two_in_every_game() {
    let (mut bot, grid) = facing("sampled:depth=4,grow=2", "1100/0000/0000/0000");
    for _ in 0..2 {
        bot.start(1);
        let depths = [(); 7].map(|()| bot.choose(&grid).map(|_| bot.effort().unwrap().depth).unwrap());
        assert_eq!(depths, [2, 2, 3, 3, 4, 4, 4]);
    }
}

/// Published: random play averages about 1,100, and the sampling search at depth 2 a largest tile of 1,224.
#[test]
fn the_bots_score_about_what_others_have_published() {
    let setup = Setup::new(Size::CLASSIC);
    let arena = Arena::new(Size::CLASSIC, Seed::new(1));
    let summary =
        |spec, games| arena.clone().games(games).compare(&[factory(spec, &setup)]).bots.remove(0).summary;
    assert!((1030.0..1170.0).contains(&summary("random", 600).mean_score));
    assert!((1000.0..1450.0).contains(&summary("sampled:depth=2", 100).mean_max_tile));
    for spec in ["montecarlo:rollouts=8", "mcts:rollouts=8"] {
        assert!(summary(spec, 4).mean_score > 6000.0, "{spec}");
    }
}

#[test]
fn monte_carlo_gives_the_same_values_on_many_threads() {
    let grid: Grid = "1123/0456/0789/0000".parse().unwrap();
    let values = |parallel| {
        let setup = Setup::new(grid.size()).parallel(parallel);
        factory("montecarlo:rollouts=300", &setup).make().analyze(&grid).unwrap()
    };
    assert_eq!(values(true), values(false));
}

#[test]
fn a_stopped_bot_answers_with_a_legal_move() {
    let stop = Stop::new();
    stop.request();
    let grid: Grid = "0345/4567/5678/6789".parse().unwrap();
    for spec in ["sampled:depth=12", "montecarlo:rollouts=1000000", "mcts:rollouts=1000000"] {
        let mut bot = factory(spec, &Setup::new(grid.size()).stopped_by(stop.clone())).make();
        assert!(matches!(bot.choose(&grid), Ok(Some(Up | Left))), "{spec}");
    }
}

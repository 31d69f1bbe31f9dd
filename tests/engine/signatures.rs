//! What each bot plays, to the bit, and how strong the presets are.

use slide2048::arena::{Arena, Until};
use slide2048::{BotFactory, BotSpec, Direction, Grid, Seed, Setup};

// It stands alone, since `.ci/arm` builds it without the other tests.
fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

fn factory(spec: &str, position: &Grid) -> BotFactory {
    spec.parse::<BotSpec>().unwrap().prepare(&Setup::new(position.size())).unwrap()
}

/// A change of speed or of structure must leave every row as it is. After a change of play that is meant,
/// put the row that the failure prints into the file.
#[test]
fn every_bot_plays_and_values_as_pinned() {
    // Weights that are still in use are not unpacked again.
    let (mut in_use, mut changed) = (Vec::new(), Vec::new());
    for row in include_str!("../data/signatures.tsv").lines().skip(1) {
        let [bot, start, moves, ..] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let (position, bots) = (grid(start), [factory(bot, &grid(start))]);
        let mut analyst = bots[0].make();
        analyst.start(0);
        let analysis = analyst.analyze(&position).unwrap();
        let values = serde_json::to_string(&Direction::ALL.map(|way| analysis.value(way))).unwrap();
        let arena = Arena::from_position(position, Seed::new(1)).games(1).move_limit(moves.parse().unwrap());
        let game = &arena.compare(&bots).bots[0].games[0];
        let found = format!("{bot}\t{start}\t{moves}\t{}\t{}\t{values}", game.score, game.position);
        changed.extend((found != row).then_some(found));
        in_use.push(bots);
    }
    assert!(changed.is_empty(), "these rows have changed:\n{}", changed.join("\n"));
}

/// Whole games are too slow and too noisy for a test, so each case is one crowded stretch of a game. Its
/// floor is about three standard errors under the preset's rate, and a weaker bot shows that it can be missed.
#[test]
fn no_preset_gets_clearly_weaker() {
    for (preset, weaker, start, goal, games, floor) in [
        ("fast", "ntuple", "dcb1/a982/6421/2100", "16384", 100, 0.6),
        ("strong", "expectimax:depth=2", "dcb1/a982/6421/2100", "16384", 40, 0.8),
        ("best", "expectimax:depth=2", "dcb1/a982/6421/2100", "16384", 20, 0.75),
        ("strong", "expectimax:depth=3", "edc1/ba92/8431/1042", "32768", 30, 0.45),
        // The 512 below the block, where people build it.
        ("fast", "hazard:book=none", "fed0/cba0/9821/1111", "65536", 200, 0.08),
        ("fast", "expectimax:depth=2", "ba9/678/321/001", "4096", 100, 0.32),
        ("fast", "expectimax:depth=2", "edcb/789a/3210/1000/0000", "32768", 40, 0.9),
        // A chain along the long side, where people lay it.
        ("fast", "expectimax:depth=2", "edcba/56789/43212/12010", "32768", 60, 0.9),
        ("fast", "expectimax:depth=2", "dcb31/12310/00000", "16384", 60, 0.2),
        ("fast", "expectimax:depth=1", "edcb9310/12310000/00000000", "32768", 40, 0.5),
        ("fast", "expectimax:depth=1", "87651/00012", "512", 60, 0.33),
    ] {
        let position = grid(start);
        let bots = [preset, weaker].map(|spec| factory(spec, &position));
        let arena = Arena::from_position(position, Seed::new(1)).goal(goal.parse().unwrap());
        for bot in arena.until(Until::Goal).games(games).compare(&bots).bots {
            let rate = bot.summary.win_rate;
            assert_eq!(rate >= floor, bot.bot == preset, "{} wins {rate} from {start}", bot.bot);
        }
    }
}

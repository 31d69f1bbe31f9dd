use std::time::Duration;

use super::reason::reason;
use super::*;
use crate::Direction::{self, Down, Left, Right, Up};
use crate::{BotSpec, Game, Grid, Seed, Setup, Size, Spawn, Tile};

fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

fn tile(value: u64) -> Tile {
    Tile::try_from(value).unwrap()
}

fn coach(spec: &str, size: Size) -> Coach {
    Coach::new(&spec.parse::<BotSpec>().unwrap(), &Setup::new(size)).unwrap()
}

fn advice(spec: &str, position: &str, target: u64) -> Advice {
    coach(spec, grid(position).size()).advise(&grid(position), tile(target)).unwrap()
}

/// The start and the turns of a bot's game.
fn played(spec: &str, most: usize) -> (Game, Vec<(Direction, Spawn)>) {
    let (start, mut coach) = (Game::new(Size::CLASSIC, Seed::new(3)), coach(spec, Size::CLASSIC));
    let mut game = start.clone();
    let turns = std::iter::from_fn(|| game.play(coach.bot().choose(&game.grid().clone()).unwrap()?));
    (start, turns.take(most).map(|turn| (turn.direction, turn.spawn)).collect())
}

#[test]
fn each_reason_names_a_fact_of_the_board() {
    for (position, direction, best, sentence) in [
        ("0345/4567/5678/6789", Left, Up, "A new tile in d1 would end the game."),
        ("7100/2000/0000/0000", Down, Right, "It has no plain fault."),
        ("7123/2000/0000/0000", Down, Right, "It pulls the 128 from its corner."),
        ("7654/2343/1021/0000", Left, Right, "A new 4 in d3 would force the 128 from its corner."),
        ("9870/1260/2300/3411", Right, Left, "It pulls the 512 from its corner."),
        ("9876/0125/1233/2312", Up, Right, "It leaves only one free cell."),
        ("9876/0005/0001/0010", Left, Up, "It breaks the chain between the 64 and the 32."),
        ("7654/1230/0000/0000", Right, Right, "It is the best move."),
    ] {
        assert_eq!(reason(&grid(position), direction, best, false), sentence, "{position}");
    }
}

#[test]
fn exact_odds_on_a_solved_board_are_those_worked_out_by_hand() {
    let odds = |position, target| advice("perfect", position, target).choice(Left).unwrap().odds.unwrap();
    assert_eq!(odds("22/21", 8), Odds::exact(1.0));
    // Left leaves 4 . / 2 8. A new 2 ends the game. A new 4 makes two 8s, side by side after a move right.
    assert!((odds("02/13", 16).chance - 0.1).abs() < 1e-9);
    assert_eq!(odds("03/45", 64), Odds::exact(0.0));
}

#[test]
fn odds_agree_with_played_games() {
    let error = |spec, position, target, tries| {
        let odds = advice(spec, position, target).moves[0].odds.unwrap();
        let practice = Practice::new(grid(position), Some(tile(target)), Seed::new(1)).unwrap();
        let rate =
            practice.bot_rate(&mut coach(spec, grid(position).size()), tries, Duration::MAX, |_| ()).unwrap();
        assert_eq!(rate.tries, tries);
        (odds.chance - rate.made as f64 / tries as f64).abs()
    };
    assert!(error("perfect", "100/001", 64, 4000) < 0.025);
    // An estimate is right on average. For one position, such as this snake, it can be 20 points off.
    let errors = ["edcb/789a/3210/1100", "edcb/a853/4332/1010", "edc1/ba82/5321/2100"]
        .map(|position| error("fast", position, 32768, 80));
    assert!(errors.iter().sum::<f64>() / 3.0 < 0.15, "{errors:?}");
}

#[test]
fn odds_fall_with_the_ranking_and_with_a_farther_target() {
    let odds = |target| -> Vec<f64> {
        let moves = advice("strong", "dcba/2358/1341/0012", target).moves;
        moves.iter().map(|choice| choice.odds.unwrap().chance).collect()
    };
    assert!(odds(16384).is_sorted_by(|a, b| a >= b));
    assert!(odds(8192)[0] == 1.0 && odds(16384)[0] > odds(32768)[0] && odds(32768)[0] > odds(65536)[0]);
    assert_eq!(odds(1 << 35)[0], 0.0);
}

#[test]
fn a_remark_says_when_all_is_safe_or_there_are_no_odds() {
    let remark = |spec, position| advice(spec, position, 2048).remark();
    assert_eq!(remark("strong", "0000/0110/0000/0000").unwrap(), "Every move is safe for now.");
    assert_eq!(remark("strong", "0345/4567/5678/6789"), None);
    assert_eq!(remark("strong", "1212/2121/1212/2121").unwrap(), "No move is left.");
    for (spec, position) in [("greedy", "0000/0110/0000/0000"), ("strong:depth=1", "0000/0110/0000/0000")] {
        assert!(remark(spec, position).unwrap().starts_with("No odds are calibrated"));
    }
}

#[test]
fn rounding_makes_no_certainty() {
    let shown = [Odds::exact(0.999_999), Odds::exact(1.0), Odds::estimate(1.0), Odds::estimate(0.803)];
    assert_eq!(shown.map(|odds| odds.to_string()), ["99.99%", "100%", ">99.9%", "~80.3%"]);
}

#[test]
fn a_grade_goes_by_the_added_risk_in_easy_games_and_in_hard_ones() {
    let grade =
        |played, best, pass| Grade::of_odds(Some(Odds::estimate(played)), Some(Odds::estimate(best)), pass);
    assert_eq!(grade(0.98, 0.9995, 0.9995), Some(Grade::Blunder));
    assert_eq!(grade(0.999_995, 0.999_999, 0.999_999), Some(Grade::Good));
    assert_eq!(grade(0.79, 0.8, 0.8), Some(Grade::Good));
    assert_eq!(grade(0.72, 0.8, 0.8), Some(Grade::Mistake));
    // The same odds, where the danger is still far off.
    assert_eq!(grade(0.79, 0.8, 0.9999), Some(Grade::Blunder));
    assert_eq!(grade(0.0, 0.0, 0.0), None);
}

#[test]
fn a_review_tells_good_play_from_bad() {
    let judge = coach("fast", Size::CLASSIC);
    let review = |(start, turns): (Game, Vec<_>)| judge.review(&start, turns, || ()).unwrap();
    let (own, random) = (review(played("fast", 60)), review(played("random", 1000)));
    assert!(own.accuracy() > 0.95 && own.loss().is_none() && own.mistake_from(0).is_none());
    assert!(random.accuracy() < 0.85 && matches!(random.loss(), Some(Loss::Error { .. })));
    let first = random.mistake_from(0).unwrap();
    assert!(random.at(first).unwrap().grade >= Grade::Mistake && random.mistake_before(first).is_none());
    let graph = random.graph(20);
    assert!(graph.len() == 20 && graph[0].0 > Some(0.9) && graph[19].0 < Some(0.9), "{graph:?}");
    assert_eq!(Grade::ALL.map(|grade| random.count(grade)).iter().sum::<u64>(), random.grades().len() as u64);
}

#[test]
fn a_loss_after_the_best_moves_is_bad_luck() {
    let (start, mut coach) =
        (Game::from_position(grid("12/00"), Seed::new(1)), coach("perfect", grid("12/00").size()));
    let mut game = start.clone();
    let turns: Vec<_> =
        std::iter::from_fn(|| game.play(coach.bot().choose(&game.grid().clone()).unwrap()?)).collect();
    let review = coach.review(&start, turns.iter().map(|turn| (turn.direction, turn.spawn)), || ()).unwrap();
    assert_eq!((review.loss(), review.accuracy()), (Some(Loss::Luck), 1.0));
}

#[test]
fn an_impossible_line_gets_its_cause_and_changes_nothing() {
    let mut assist = Assist::default();
    assert!(assist.enter("b3", Some(Left)).unwrap_err().to_string().contains("no board yet"));
    assist.enter("1100/0000/0000/0003", None).unwrap();
    for (line, cause) in [
        ("a1", "a1 is not empty after left: it has the 4"),
        ("e1", "e1 is off the board, which is a1 to d4"),
        ("b1 8", "a new tile is a 2 or a 4, not 8"),
        ("b1 3", "a new tile is a 2 or a 4, not '3'"),
        ("up", "the new tile's cell is missing"),
        ("left 7", "'7' is not a cell"),
        ("left b1 2 2", "where the line should end"),
        ("lfet b1", "is not [MOVE] CELL [TILE]"),
        ("undo", "nothing to undo"),
        ("0000/0000/0000/0000", "no tile"),
    ] {
        let error = assist.enter(line, Some(Left)).unwrap_err().to_string();
        assert!(error.contains(cause), "{line}: {error}");
        assert_eq!(assist.position(), Some(&grid("1100/0000/0000/0003")));
    }
    assist.enter(" RIGHT, A2, 4\r", Some(Left)).unwrap();
    assert_eq!(assist.position(), Some(&grid("0002/2000/0000/0003")));
    assist.enter("undo", None).unwrap();
    assert_eq!(assist.position(), Some(&grid("1100/0000/0000/0003")));
}

#[test]
fn cells_are_named_as_in_a_spreadsheet() {
    for (name, row, column) in [("a1", 0, 0), ("d1", 0, 3), ("z9", 8, 25), ("aa10", 9, 26), ("bl64", 63, 63)]
    {
        assert_eq!(
            (name.parse::<Cell>().unwrap(), Cell { row, column }.to_string()),
            (Cell { row, column }, name.into())
        );
    }
    assert!(["", "a", "a0", "1a", "a+1", "zz1", "é1"].iter().all(|name| name.parse::<Cell>().is_err()));
}

#[test]
fn a_try_counts_once_and_not_when_it_is_excused_or_has_no_move() {
    let mut practice = Practice::new(grid("3300/0000"), Some(tile(16)), Seed::new(1)).unwrap();
    let mut make = |moves: &[Direction], is_excused| {
        let mut game = practice.next_try();
        if is_excused {
            practice.excuse();
        }
        for &direction in moves {
            game.play(direction);
            practice.follow(&game);
        }
    };
    make(&[Left, Right], false);
    make(&[Left], true);
    make(&[Down], false);
    make(&[], false);
    make(&[], false);
    assert_eq!(practice.rate().to_string(), "1 of 2 (50%)");
}

#[test]
fn every_drill_has_the_goal_that_its_task_names() {
    for drill in Drill::ALL {
        let goal = Practice::new(grid(drill.position), None, Seed::new(1)).unwrap().next_try().goal();
        assert!(drill.task.ends_with(&format!(" {goal}")), "{}: {goal}", drill.name);
    }
}

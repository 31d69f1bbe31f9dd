use std::sync::LazyLock;
use std::time::Duration;

use serde_json::json;

use super::reason::explain;
use super::*;
use crate::Direction::{self, Down, Left, Right, Up};
use crate::formats::replay::History;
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
    let mut coach = coach(spec, grid(position).size());
    coach.set_precision(Some(0.04));
    coach.advise(&grid(position), tile(target)).unwrap()
}

/// The start and the turns of a bot's game.
fn played(spec: &str, index: u64, most: usize) -> (Game, Vec<(Direction, Spawn)>) {
    let (start, mut coach) = (Game::new(Size::CLASSIC, Seed::new(3).game(index)), coach(spec, Size::CLASSIC));
    let mut game = start.clone();
    coach.bot().start(index);
    let turns = std::iter::from_fn(|| game.play(coach.bot().choose(&game.grid().clone()).unwrap()?));
    (start, turns.take(most).map(|turn| (turn.direction, turn.spawn)).collect())
}

#[test]
fn each_reason_names_a_fact_of_the_board() {
    for (position, direction, best, sentence) in [
        ("0345/4567/5678/6789", Left, Up, "A new tile in d1 would end the game."),
        ("7100/2000/0000/0000", Down, Right, "The bot rates it below right."),
        ("7123/2000/0000/0000", Down, Right, "It pulls the 128 from its corner."),
        ("7654/2343/1021/0000", Left, Right, "A new 4 in d3 would force the 128 from its corner."),
        ("9870/1260/2300/3411", Right, Left, "It pulls the 512 from its corner."),
        ("9876/0125/1233/2312", Up, Right, "It leaves only one free cell."),
        ("9876/0005/0001/0010", Left, Up, "It breaks the chain between the 64 and the 32."),
        ("7654/1230/0000/0000", Right, Right, "It is the best move."),
    ] {
        assert_eq!(
            explain((&grid(position), crate::Fours::CLASSIC), direction, best, None, None).sentence,
            sentence,
            "{position}"
        );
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
    // The network alone gives the first crisis about one chance in eight, and the bot wins most of its games.
    for (spec, position, target, tries) in [
        ("perfect", "100/001", 64, 4000),
        ("fast", "ba91/5781/4675/1222", 4096, 300),
        ("fast", "0876/1345/2132", 512, 300),
    ] {
        let odds = advice(spec, position, target).moves[0].odds.unwrap();
        let practice = Practice::new(grid(position), Some(tile(target)), Seed::new(1)).unwrap();
        let rate =
            practice.bot_rate(&mut coach(spec, grid(position).size()), tries, Duration::MAX, |_| ()).unwrap();
        let played = rate.made as f64 / tries as f64;
        let noise = 3.0 * (played * (1.0 - played) / tries as f64).sqrt();
        assert!((odds.chance - played).abs() < 1.5 * odds.margin() + noise, "{position}: {odds} and {rate}");
    }
}

#[test]
fn the_odds_of_late_positions_have_the_played_rate_in_their_interval() {
    let mut coach = coach("strong", Size::CLASSIC);
    // In the last three the large tiles are astray, so few games fit in the time. `fast` wins only 18% of the last.
    for (position, played, widest) in [
        ("ba91/5781/4675/1222", 0.9, 0.05),
        ("eda0/cb90/8721/1111", 0.8, 0.06),
        ("db90/ca80/7621/1111", 0.96, 0.05),
        ("fed0/cba0/9821/1111", 0.145, 0.06),
        // The last merges are hard, with the walls in this order.
        ("0031/1114/9542/adcb", 0.8, 0.3),
        ("c862/b740/9542/2e00", 0.54, 0.5),
        ("18ed/07cb/15a9/1334", 0.52, 0.6),
    ] {
        let board = grid(position);
        let mut study = coach.study(&board, Coach::target(&board, Tile::CLASSIC_GOAL)).unwrap();
        (0..24).for_each(|_| coach.refine(&mut study).unwrap());
        let odds = study.advice().moves[0].odds.unwrap();
        assert!(
            odds.margin() < widest && (odds.chance - played).abs() < odds.margin() + 0.015,
            "{position}: {odds:?}"
        );
    }
}

#[test]
fn a_position_gets_the_same_figures_whatever_was_studied_before() {
    let (board, mut coach) = (grid("1250/8691/54b2/3132"), coach("strong", Size::CLASSIC));
    let [first, second] = [(); 2].map(|()| {
        let mut study = coach.study(&board, tile(4096)).unwrap();
        (0..4).for_each(|_| coach.refine(&mut study).unwrap());
        study.advice().clone()
    });
    assert_eq!(first, second);
}

#[test]
fn a_review_on_3x4_does_not_blame_a_move_that_games_do_not() {
    let start = Game::from_position(grid("0032/1342/4574"), Seed::new(1));
    let turn = start.clone().play(Left).unwrap();
    let review = coach("strong", start.grid().size()).review(&start, [(Left, turn.spawn)], || ()).unwrap();
    assert!(review.at(0).unwrap().grade <= Grade::Good, "{:?}", review.at(0));
}

#[test]
fn a_hurried_first_step_on_a_small_board_leaves_no_trace() {
    let (board, mut coach) = (grid("5420/1310"), coach("strong", grid("5420/1310").size()));
    coach.set_precision(Some(0.04));
    let mut study = coach.study(&board, tile(128)).unwrap();
    while !study.advice().is_settled {
        coach.refine(&mut study).unwrap();
    }
    assert_eq!(*study.advice(), coach.advise(&board, tile(128)).unwrap());
}

#[test]
fn odds_on_2x4_are_near_the_exact_ones_of_best_play() {
    let [measured, exact] = ["strong", "perfect"].map(|spec| advice(spec, "5420/1310", 128));
    for choice in &exact.moves {
        let [own, exact] =
            [measured.choice(choice.direction).unwrap(), choice].map(|choice| choice.odds.unwrap());
        assert!((own.chance - exact.chance).abs() < 0.08, "{}: {own} and {exact}", choice.direction);
    }
}

#[test]
fn a_move_after_which_the_bot_always_wins_is_no_fault() {
    for (position, target, direction) in
        [("1234/0367/168a/49ab", 4096, Down), ("aa10/2301/3000/1000", 2048, Up)]
    {
        let choice = advice("strong", position, target).choice(direction).unwrap().clone();
        assert!(choice.odds.unwrap().chance > 0.95 && !choice.is_doubtful(), "{choice:?}");
    }
}

#[test]
fn an_easy_position_is_graded_by_the_risk_to_a_person() {
    // Left keeps the board full. The bot still makes 4096.
    let mut coach = coach("fast", Size::CLASSIC);
    let advice = coach.advise(&grid("215b/328a/1467/0545"), tile(4096)).unwrap();
    let left = advice.choice(Left).unwrap();
    assert!(
        advice.basis == Basis::Person && left.is_doubtful() && left.odds.unwrap().chance > 0.98,
        "{advice:?}"
    );
}

#[test]
fn a_study_narrows_to_the_same_advice_whatever_the_coach_did_before() {
    let (mut coach, position) = (coach("fast", Size::CLASSIC), grid("0345/4567/5678/6789"));
    coach.set_precision(Some(0.04));
    coach.study(&grid("1345/4567/5678/0789"), tile(2048)).unwrap();
    let mut study = coach.study(&position, tile(2048)).unwrap();
    let first = study.advice().margin().unwrap();
    while !study.advice().is_settled {
        coach.refine(&mut study).unwrap();
    }
    assert!(study.advice().margin().is_some_and(|last| last <= first && last < 0.041));
    assert_eq!(*study.advice(), advice("fast", "0345/4567/5678/6789", 2048));
}

#[test]
fn odds_fall_with_a_farther_target() {
    let odds = |target| advice("fast", "ba21/9100/2100/0000", target).moves[0].odds.unwrap().chance;
    assert!(odds(2048) == 1.0 && odds(8192) > odds(32768) && odds(32768) > odds(65536));
    assert_eq!(odds(1 << 35), 0.0);
}

#[test]
fn a_remark_says_when_all_is_safe_or_there_are_no_odds() {
    let remark = |spec, position| advice(spec, position, 2048).remark();
    assert_eq!(remark("strong", "0000/0110/0000/0000").unwrap(), "Every move is safe for now.");
    assert_eq!(remark("strong", "0345/4567/5678/6789"), None);
    assert_eq!(remark("strong", "1212/2121/1212/2121").unwrap(), "No move is left.");
    for (spec, position) in [("greedy", "0000/0110/0000/0000"), ("strong:depth=1", "0000/0110/0000/0000")] {
        assert!(remark(spec, position).unwrap().ends_with("only a ranking."));
    }
}

#[test]
fn rounding_makes_no_certainty() {
    let shown =
        [Odds::exact(0.999_999), Odds::exact(1.0), Odds::estimate(1.0, 0.01), Odds::estimate(0.803, 0.01)];
    assert_eq!(shown.map(|odds| odds.to_string()), ["99.99%", "100%", ">99.9%", "~80.3%"]);
}

#[test]
fn accuracy_tells_players_apart() {
    let judge = coach("fast", Size::CLASSIC);
    let accuracy = |spec, index| {
        // Nearly all games of the weaker three end sooner.
        let (start, turns) = played(spec, index, 2000);
        let mut history = History::new(start);
        turns.into_iter().for_each(|(direction, spawn)| _ = history.apply(direction, spawn));
        judge.skim(history).unwrap().accuracy()
    };
    let means = ["random", "greedy", "expectimax:depth=2", "fast"]
        .map(|spec| (0..6).map(|index| accuracy(spec, index)).sum::<f64>() / 6.0);
    assert!(means[0] < 0.4 && means.windows(2).all(|pair| pair[1] > pair[0] + 0.1), "{means:?}");
}

/// The review of a random game, which several tests read.
fn careless() -> &'static Review {
    static REVIEW: LazyLock<Review> = LazyLock::new(|| {
        let (start, turns) = played("random", 0, 1000);
        coach("fast", Size::CLASSIC).review(&start, turns, || ()).unwrap()
    });
    &REVIEW
}

#[test]
fn one_figure_gives_the_order_the_grades_and_the_costliest_move() {
    let (review, worst) = (careless(), careless().worst(usize::MAX));
    for entry in &worst {
        let shown = entry.best_figure.unwrap().chance - entry.played_figure.unwrap().chance;
        assert!(
            (entry.cost - shown).abs() < 1e-12 && (entry.grade == Grade::Blunder) == (shown >= 0.15),
            "{entry:?}"
        );
    }
    assert!(worst.is_sorted_by(|a, b| a.cost >= b.cost && a.grade >= b.grade));
    assert_eq!(review.loss(), Some(Loss::Error { number: worst[0].number }));
    let first = review.mistake_from(0).unwrap();
    assert!(review.at(first).unwrap().grade >= Grade::Mistake && review.mistake_before(first).is_none());
    let graph = review.graph(20);
    assert!(graph.len() == 20 && graph[0].0 > Some(0.9) && graph[19].0 <= Some(0.9), "{graph:?}");
}

#[test]
fn every_mistake_has_a_reason_and_a_line_that_can_be_played() {
    let mistakes = Vec::from_iter(
        careless().worst(usize::MAX).into_iter().filter(|entry| entry.grade >= Grade::Mistake),
    );
    assert!(!mistakes.is_empty());
    for entry in mistakes {
        let (line, mut game) =
            (entry.line.clone().unwrap(), Game::from_position(entry.position.clone(), Seed::new(0)));
        let moves = [Some(entry.played)].into_iter().chain(line.steps.iter().map(|step| step.direction));
        for (direction, &Step { tile, cell: Cell { row, column }, .. }) in moves.zip(&line.steps) {
            game.apply(direction.unwrap(), Spawn { row, column, tile }).unwrap();
        }
        let last = line.steps.last().unwrap().direction;
        let end = last.map_or(game.grid().clone(), |direction| game.grid().slide(direction).unwrap().after);
        assert_eq!(
            (last.is_none(), &end),
            (game.is_over(), &line.frames(&entry.position, entry.played).pop().unwrap().grid)
        );
        assert!(entry.fault.is_some(), "{entry:?}");
    }
}

/// Notes on a game with this name and accuracy, which gave these puzzles. Left solves each, and down does not.
fn notes(name: &str, accuracy: f64, positions: &[&str]) -> GameNotes {
    let choice = |direction, grade| json!({"direction": direction, "grade": grade, "reason": ""});
    let moves = [choice("left", "best"), choice("down", "blunder")];
    let puzzle = |(place, position)| json!([place, {"position": position, "target": 64, "basis": "odds", "played": "down", "moves": moves}]);
    let entry = json!({
        "id": name, "size": "4x4", "moves": 99, "choices": 99, "puzzled": 99, "accuracy": accuracy,
        "faults": {"corner": 2, "merge": 1},
    });
    let puzzles = Vec::from_iter(positions.iter().enumerate().map(puzzle));
    serde_json::from_value(json!({"entry": entry, "puzzles": puzzles})).unwrap()
}

#[test]
fn a_missed_puzzle_comes_back_after_three_others_then_in_a_day_and_then_in_a_week() {
    const DAY: u64 = 24 * 3600;
    let (mut notebook, game) =
        (Notebook::default(), notes("a", 0.5, &["01/00", "02/00", "03/00", "04/00", "05/00"]));
    notebook.add(game.clone());
    let mut ask = |direction, now| {
        let puzzle = notebook.next_puzzle(now)?.clone();
        notebook.answer(&puzzle, direction, now);
        // Reviewing the game again brings none back.
        notebook.add(game.clone());
        Some(puzzle.position.ranks()[1])
    };
    assert_eq!([Down, Left, Left, Left, Left, Left].map(|way| ask(way, DAY).unwrap()), [1, 2, 3, 4, 1, 5]);
    let later = [DAY + 60, 2 * DAY, 3 * DAY, 9 * DAY, 99 * DAY].map(|now| ask(Left, now));
    assert_eq!(later, [None, Some(1), None, Some(1), None]);
}

#[test]
fn a_game_is_set_beside_the_earlier_ones_only() {
    let (mut notebook, games) =
        (Notebook::default(), [notes("a", 0.4, &[]), notes("b", 0.5, &[]), notes("c", 0.6, &[])]);
    games.iter().chain(&games).for_each(|game| notebook.add(game.clone()));
    let standing = notebook.standing(&games[2]);
    assert_eq!(
        standing[0],
        "The accuracy is 15.0 points above the 45.0% of your last 2 games, and better than each."
    );
    assert!(standing[1].starts_with("Your usual fault is losing the corner: 6 of 9 mistakes in 3 games."));
    assert!(!notebook.standing(&games[0]).concat().contains("accuracy"));

    notebook.add(notes("skimmed", 0.5, &[]).accuracy_only());
    let standing = notebook.standing(&notes("d", 0.5, &[]));
    assert!(standing[0].contains("last 4 games") && standing[1].contains("8 of 12 mistakes in 4 games"));
}

#[test]
fn practicing_a_mistake_ends_when_the_board_has_room_and_its_corner_again() {
    let practice = Practice::escape(grid("b981/3452/2131/1210"), Seed::new(1)).unwrap();
    let is_made = |position, moves| {
        practice.is_made(
            &Game::from_position(grid(position), Seed::new(1)).with_goal(tile(4096)).with_progress(0, moves),
        )
    };
    assert!(is_made("b986/5320/1100/0000", 25) && is_made("1b98/3652/2131/1210", 100));
    assert!(
        !is_made("b986/5320/1100/0000", 5)
            && !is_made("1b98/6520/1100/0000", 25)
            && !is_made("b986/5321/1123/2100", 25)
    );
}

#[test]
fn a_formation_is_drawn_as_players_name_it_and_ends_when_its_tile_is_built() {
    for (name, least, drawing) in [
        ("L3-512", 9, "###./###./..../...."),
        ("442-256", 8, "####/##../..../...."),
        ("t-512", 9, "##.#/##.#/..../...."),
        ("LL-1024", 10, "##../##../..../...."),
        ("L3-128", 7, "###./###./..../...."),
    ] {
        let mut practice = Practice::drill(name, Seed::new(1)).unwrap();
        let (game, mut ranks) = (practice.next_try(), practice.position().ranks().to_vec());
        let drawn = String::from_iter(ranks.iter().map(|&rank| if rank >= least { '#' } else { '.' }));
        ranks[15] = least;
        let built = Game::from_position(Grid::from_ranks(Size::CLASSIC, &ranks).unwrap(), Seed::new(1));
        assert_eq!(drawn, drawing.replace('/', ""));
        assert!(!practice.is_made(&game) && practice.is_made(&built.with_goal(game.goal())), "{name}");
    }
    assert!(
        ["L3-500", "L3-8", "L3-65536", "X-512", "L3"]
            .iter()
            .all(|name| Practice::drill(name, Seed::new(1)).is_none())
    );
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
        let practice = Practice::drill(drill.name, Seed::new(1)).unwrap();
        let goal = practice.goal_name().replace("another", "a");
        assert!(drill.task.ends_with(&format!(" {goal}")), "{}: {goal}", drill.name);
        assert_eq!((practice.task(), practice.position()), (drill.task.to_owned(), &grid(drill.position)));
    }
}

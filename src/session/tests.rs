//! The rules of a session, which hold for every front end.

use std::time::Duration;

use super::coach::Practice;
use super::{Control, Driver, History, ScoreKind, Session, Speed, StopRule};
use crate::Direction::{Down, Left, Right};
use crate::testing::grid;
use crate::{Game, Seed};

/// Left merges the 4s for 8 points.
fn session() -> Session {
    Session::new(Game::from_position(grid("2200/0000/0000/0001"), Seed::new(1)), false)
}

fn best_scores(session: &Session) -> [u64; 3] {
    [ScoreKind::Unaided, ScoreKind::Aided, ScoreKind::Bot].map(|kind| session.best_scores.of(kind))
}

#[test]
fn points_count_for_the_player_alone_until_there_is_aid() {
    let aids: [fn(&mut Session); 3] = [
        Session::mark_aided,
        |session| assert!(session.undo() && session.redo().is_some()),
        |session| assert!(session.review().is_some()),
    ];
    for aid in aids {
        let mut session = session();
        assert!(!session.undo() && session.review().is_none());
        session.slide(Left).unwrap();
        assert_eq!(best_scores(&session), [8, 0, 0]);
        aid(&mut session);
        assert_eq!((session.marks().kind(), best_scores(&session)), (ScoreKind::Aided, [8, 8, 0]));
    }
}

#[test]
fn a_bots_game_has_its_own_best_score_and_keeps_its_name_in_a_review() {
    let mut session = session();
    session.follow("corner", Left, None).unwrap();
    assert_eq!(best_scores(&session), [0, 0, 8]);
    assert_eq!(session.review().unwrap().bot_name(), Some("corner"));
    assert_eq!(session.new_game().bot_name(), Some("corner"));
    assert_eq!(
        (session.bot_name(), session.marks().kind(), best_scores(&session)),
        (None, ScoreKind::Unaided, [0, 0, 8])
    );
}

#[test]
fn a_replay_stays_unaided_only_if_it_is_taken_over_at_its_end() {
    let mut played = session();
    played.slide(Left).unwrap();
    for (place, kind) in [(1, ScoreKind::Unaided), (0, ScoreKind::Aided)] {
        let mut replay = Session::viewing(played.history().clone(), played.marks(), None);
        replay.jump(place);
        assert_eq!(best_scores(&replay), [0; 3]);
        replay.take_over();
        assert_eq!((replay.is_played(), replay.marks().kind()), (true, kind));
    }
}

#[test]
fn a_try_ends_at_its_goal_and_counts_only_without_help() {
    let practice = Practice::new(grid("33/00"), "16".parse().ok(), Seed::new(1)).unwrap();
    let mut session = Session::practicing(practice);
    let rate = |session: &Session| session.practice().unwrap().rate().to_string();
    session.slide(Left).unwrap();
    assert!(session.is_finished() && session.slide(Down).or(session.slide(Right)).is_none());
    assert_eq!(rate(&session), "1 of 1 (100%)");
    session.new_game();
    session.mark_aided();
    session.slide(Left).unwrap();
    session.new_game();
    // A try that is given up counts as missed.
    session.slide(Down).unwrap();
    session.new_game();
    assert_eq!((rate(&session), best_scores(&session)), ("1 of 2 (50%)".to_owned(), [0; 3]));
}

#[test]
fn the_win_is_announced_once_and_a_typed_seed_decides_the_next_game_too() {
    let game = Game::from_position(grid("aa00/0000/0000/0000"), Seed::new(7));
    let mut session = Session::new(game, true).seeded(true);
    assert!(!session.take_win());
    session.slide(Left).unwrap();
    assert!(session.take_win() && !session.take_win());
    session.new_game();
    assert_eq!(session.game(), &Game::new(session.size(), Seed::new(8)));
}

#[test]
fn one_step_takes_a_game_back_from_the_bot_with_its_undone_moves_even_after_it_was_stored() {
    let mut session = session();
    session.slide(Left).unwrap();
    let handed = session.game().clone();
    session.slide(Right).unwrap();
    let ending = session.game().clone();
    session.undo();
    for way in [Down, Right] {
        session.follow("corner", way, None).unwrap();
    }
    let (mut session, is_cut_short) = Session::unpack(&session.pack().unwrap(), "a game").unwrap();
    assert_eq!((session.handed_over_at(), is_cut_short), (Some(1), false));
    let left = session.take_back().unwrap();
    assert_eq!((left.game().moves(), left.bot_name()), (3, Some("corner")));
    assert_eq!((session.game(), session.marks().kind()), (&handed, ScoreKind::Aided));
    assert!(session.redo().is_some() && session.game() == &ending && session.take_back().is_none());
}

#[test]
fn only_an_empty_game_or_one_that_a_bot_played_from_start_to_end_is_disposable() {
    for persons_move in [None, Some(0), Some(2)] {
        let mut session = Session::new(Game::new("2x2".parse().unwrap(), Seed::new(1)), false);
        assert!(session.is_disposable() && !session.is_under_way());
        while let Some(way) = { session.game().grid().clone().legal_moves().next() } {
            match Some(session.game().moves()) == persons_move {
                true => session.slide(way),
                false => session.follow("corner", way, None),
            };
            session = Session::unpack(&session.pack().unwrap(), "a game").unwrap().0;
            assert!(session.game().is_over() || (session.is_under_way() && !session.is_disposable()));
        }
        assert_eq!((session.is_disposable(), session.is_under_way()), (persons_move.is_none(), false));
    }
}

#[test]
fn a_driver_shows_moves_at_its_pace_and_keeps_them_through_a_pause() {
    let mut session = session();
    let rule = StopRule { move_limit: Some(3), ..StopRule::default() };
    let mut driver = Driver::new("corner".to_owned(), Speed::PerSecond(1), rule);
    assert_eq!(driver.order(&session), None);
    driver.set_control(Control::Bot);
    assert_eq!((driver.order(&session), driver.order(&session)), (Some(rule), None));
    let mut moves = History::new(session.game().clone());
    assert!([Left, Down, Right].iter().all(|&way| moves.play(way).is_some()));
    driver.accept(moves, true, &mut session);
    let first = driver.due(&session).unwrap();
    let mut moves_after = |driver: &mut Driver, milliseconds| {
        driver.show_moves(&mut session, first + Duration::from_millis(milliseconds));
        session.game().moves()
    };
    assert_eq!([0, 999, 1000].map(|time| moves_after(&mut driver, time)), [1, 1, 2]);
    driver.set_control(Control::Paused);
    assert_eq!(moves_after(&mut driver, 9000), 2);
    driver.step();
    assert_eq!(moves_after(&mut driver, 9000), 3);
    driver.set_control(Control::Bot);
    assert!(driver.stop_at_limit(&session) && driver.control() == Control::Paused);
}

#[cfg(feature = "cli")]
mod commands {
    use std::sync::{Arc, mpsc};
    use std::time::Instant;

    use super::*;
    use crate::session::{Command, Controller, Keeper, Mode, Options};

    /// Gives a command, and lets the controller work until `is_done`.
    fn command(
        ctrl: &mut Controller,
        woken: &mpsc::Receiver<()>,
        command: Command,
        is_done: fn(&Controller) -> bool,
    ) {
        ctrl.take(command, Instant::now());
        for _ in 0..2000 {
            ctrl.work(Instant::now()).unwrap();
            if is_done(ctrl) {
                return;
            }
            let _ = woken.recv_timeout(Duration::from_millis(30));
        }
        panic!("{command:?} never had its effect");
    }

    #[test]
    fn a_game_is_handed_over_taken_back_reviewed_and_practiced() {
        let (wake, woken) = mpsc::channel();
        let options = Options::new("greedy".parse().ok());
        // Nothing is stored, since `store` is never called.
        let ctrl =
            &mut Controller::new(session(), Keeper::default(), options, Arc::new(move || _ = wake.send(())));
        command(ctrl, &woken, Command::Bot, |ctrl| ctrl.session.game().moves() >= 2);
        let moves = ctrl.session.game().moves();
        ctrl.take(Command::Move(Down), Instant::now());
        assert!(ctrl.message.take().unwrap().text.contains("The bot is playing"));
        command(ctrl, &woken, Command::Bot, |ctrl| ctrl.pilot.control() == Control::Player);
        assert_eq!((ctrl.session.game().moves(), ctrl.session.bot_name()), (moves, Some("greedy")));

        command(ctrl, &woken, Command::Review, |ctrl| ctrl.finished_review().is_some());
        assert_eq!(ctrl.finished_review().unwrap().grades().len() as u64, moves);
        command(ctrl, &woken, Command::Page(Left), |ctrl| ctrl.session.game().moves() == 0);
        for (key, mode) in
            [(Command::Enter, Mode::Practice), (Command::Escape, Mode::Review), (Command::Escape, Mode::Game)]
        {
            ctrl.take(key, Instant::now());
            assert_eq!(ctrl.mode(), mode);
        }
        assert_eq!(ctrl.session.game().moves(), moves);
        ctrl.take(Command::Page(Left), Instant::now());
        assert_eq!(ctrl.session.game(), session().game());
    }
}

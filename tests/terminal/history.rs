//! The history and the save file, against a plain list of games.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use slide2048::formats::{History, Marks, SaveFile, Saved};
use slide2048::{Direction, Game, Seed, Size};

use crate::common::Sandbox;
use crate::{circling, mutated};

#[test]
fn any_mix_of_moves_undos_and_jumps_matches_a_list_of_games_and_survives_saving() {
    let sandbox = Sandbox::new();
    let path = sandbox.path("game.save");
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let start = Game::new(Size::new(9, 8).unwrap(), Seed::new(3));
    let (mut history, mut games, mut place) = (History::new(start.clone()), vec![start], 0);
    let mut save = SaveFile::create(&path, &history, Marks::default()).unwrap();
    for round in 0..60 {
        let unchanged = place;
        // Half of the rounds add their moves as a second history, as a racing bot does.
        let mut later = History::new(games[place].clone());
        games.truncate(place + 1);
        while games.len() < place + 2 + round * 8 {
            let (mut game, direction) =
                (games.last().unwrap().clone(), Direction::ALL[random.random_range(0..4)]);
            let turn = game.play(direction);
            assert_eq!(if round % 2 == 0 { &mut history } else { &mut later }.play(direction), turn);
            games.extend(turn.map(|_| game));
        }
        assert!(round % 2 == 0 || history.append(later));
        place = (games.len() - 1).saturating_sub(random.random_range(0..300)).max(1);
        history.jump(place);
        assert!(history.undo());
        assert_eq!(history.game(), &games[place - 1]);
        assert!(history.redo().is_some());
        assert_eq!((history.game(), history.len()), (&games[place], games.len() - 1));
        let anywhere = random.random_range(0..games.len());
        assert_eq!(history.game_at(anywhere), games[anywhere]);

        let marks = Marks { aided: round % 2 == 0, bot: round % 4 == 0, win_shown: round % 3 == 0 };
        save.update(&history, unchanged, marks).unwrap();
        let Saved { history: mut loaded, marks: loaded_marks, .. } = SaveFile::load(&path).unwrap();
        assert_eq!((loaded.game(), loaded_marks), (&games[place], marks));
        loaded.jump(usize::MAX);
        assert_eq!(loaded.game(), games.last().unwrap());
    }
    assert!(history.len() > 4096, "the turns must fill several spans of the checksum");
}

#[test]
fn a_move_that_changes_nothing_keeps_the_undone_moves() {
    let mut history = History::new(Game::from_position("10/20".parse().unwrap(), Seed::new(1)));
    history.play(Direction::Right).unwrap();
    history.undo();
    assert_eq!(history.play(Direction::Left), None);
    assert_eq!(history.redo().unwrap().direction, Direction::Right);
}

#[test]
fn a_history_that_starts_elsewhere_is_not_appended() {
    let mut history = circling("4x4", 10);
    assert!(!history.append(circling("4x4", 20)));
    assert_eq!(history.len(), 10);
}

#[test]
fn a_save_that_stops_between_its_turns_and_its_commit_holds_the_game_before() {
    let sandbox = Sandbox::new();
    let (path, before, after) = (sandbox.path("game.save"), circling("4x4", 30), circling("4x4", 35));
    let mut save = SaveFile::create(&path, &before, Marks::default()).unwrap();
    let old = std::fs::read(&path).unwrap();
    save.update(&after, 30, Marks::default()).unwrap();
    let new = std::fs::read(&path).unwrap();
    assert_eq!(new.len(), old.len() + 5);
    for end in old.len()..=new.len() {
        std::fs::write(&path, [&old, &new[old.len()..end]].concat()).unwrap();
        assert_eq!(SaveFile::load(&path).unwrap().history.game(), before.game());
    }
}

#[test]
fn a_save_cut_at_any_byte_holds_the_game_up_to_its_last_whole_move() {
    for (size, bytes_a_turn) in [("4x4", 1), ("6x6", 2)] {
        let bytes = SaveFile::to_bytes(&circling(size, 60), Marks::default()).unwrap();
        let (head, read) =
            (bytes.len() - 60 * bytes_a_turn, |bytes: &[u8]| SaveFile::read(bytes, "cut".as_ref()));
        assert!((0..head).all(|end| read(&bytes[..end]).is_err()));
        for end in head..=bytes.len() {
            let (saved, moves) = (read(&bytes[..end]).unwrap(), (end - head) / bytes_a_turn);
            assert_eq!(
                (saved.history.game(), saved.is_cut_short),
                (circling(size, moves).game(), moves < 60)
            );
        }
        // The file keeps its length, and its lost bytes read as zeros. A real zero may go with them.
        for moves in 0..60 {
            let mut zeroed = bytes.clone();
            zeroed[head + moves * bytes_a_turn..].fill(0);
            let history = read(&zeroed).unwrap().history;
            assert!((moves.saturating_sub(2)..=moves).contains(&history.len()), "{size}, {moves}");
            assert_eq!(history.game(), circling(size, history.len()).game());
        }
    }
}

#[test]
fn a_mutated_save_never_passes_for_a_whole_other_game() {
    let (history, mut random) = (circling("4x4", 60), Xoshiro256PlusPlus::seed_from_u64(2));
    let bytes = SaveFile::to_bytes(&history, Marks::default()).unwrap();
    for _ in 0..1000 {
        if let Ok(saved) = SaveFile::read(&mutated(&bytes, &mut random)[..], "mutated".as_ref()) {
            assert!(saved.is_cut_short || saved.history.game() == history.game());
            assert_eq!(saved.marks, Marks::default());
        }
    }
}

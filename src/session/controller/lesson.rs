//! Showing what a move is worth and why: its mark, the line in which it goes wrong, and puzzles.

use std::sync::mpsc::{self, Sender};

use super::{Controller, Mode, Tone};
use crate::session::coach::{Advice, Choice, Coach, Frame};
use crate::session::pilot::{Control, Errand, Hint, Wake};
use crate::session::{Command, Session};
use crate::{BotSpec, Direction, Game, Grid, Seed, Setup, Tile};

/// Studies one position at a time, on a thread of its own.
pub struct Tutor {
    errand: Errand<Option<Advice>>,
    questions: Sender<(Grid, Tile)>,
    asked: Option<(Grid, Tile)>,
}

impl Tutor {
    fn start(bot_and_board: (BotSpec, Setup), wake: Wake) -> Self {
        let (questions, queue) = mpsc::channel::<(Grid, Tile)>();
        let errand = Errand::start(None, bot_and_board, wake, move |coach, tell| {
            let mut next = queue.recv().ok();
            while let Some((grid, target)) = next {
                let mut study = coach.study(&grid, target)?;
                next = loop {
                    tell(Some(study.advice().clone()));
                    match queue.try_iter().last() {
                        None if !study.advice().is_settled && !coach.is_stopped() => {
                            coach.refine(&mut study)?
                        }
                        newer => break newer.or_else(|| queue.recv().ok()),
                    }
                };
            }
            Ok(None)
        });
        Self { errand, questions, asked: None }
    }

    /// What it has found so far about the position that was asked last.
    fn advice(&self) -> Option<&Advice> {
        let (grid, target) = self.asked.as_ref()?;
        self.errand.state.as_ref().filter(|advice| advice.position == *grid && advice.target == *target)
    }
}

/// The boards of a line, and the one in view.
#[derive(Debug)]
pub struct LineView {
    pub frames: Vec<Frame>,
    pub at: usize,
}

impl Controller {
    /// The place of the board whose moves are marked: the one in view in a review, and otherwise the one before it.
    fn marked_place(&self) -> Option<usize> {
        let place = self.session.history().place();
        let is_running = self.viewer.as_ref().is_some_and(|viewer| viewer.running);
        match self.mode_below_line() {
            Mode::Review => self
                .finished_review()
                .filter(|_| !is_running)
                .and(self.session.history().turn(place))
                .and(Some(place)),
            Mode::Trial => Some(place.saturating_sub(1)),
            Mode::Practice if self.pilot.control() == Control::Player => place.checked_sub(1),
            _ => None,
        }
    }

    /// The coach's advice on the marked board, and the move that was made from it.
    pub fn mark(&self) -> Option<(Advice, Option<Direction>)> {
        let (history, place) = (self.session.history(), self.marked_place()?);
        let game = history.game_at(place);
        let own =
            self.tutor.as_ref().and_then(Tutor::advice).filter(|advice| advice.position == *game.grid());
        let advice = match (self.finished_review(), &self.trial) {
            (Some(review), _) => review.advice(place),
            // The review has looked at this one for longer than a study that has just begun.
            (_, Some(first)) if place == 0 => own.filter(|advice| advice.is_settled).or(Some(first)).cloned(),
            _ => own.cloned(),
        };
        let is_made = self.trial.is_none() || history.place() > 0;
        Some((advice?, history.turn(place).filter(|_| is_made).map(|(direction, _)| direction)))
    }

    /// Keeps the tutor at the marked board. A review takes over what it has settled.
    pub(super) fn follow_mark(&mut self) {
        let Some(place) = self.marked_place() else { return };
        let (game, bot_and_board) = (self.session.history().game_at(place), self.bot_and_board());
        let question = (game.grid().clone(), Coach::target(game.grid(), game.goal()));
        let tutor = self.tutor.get_or_insert_with(|| Tutor::start(bot_and_board, self.wake.clone()));
        // The review or the bot's tries report a bot that fails.
        let _ = tutor.errand.poll();
        if tutor.asked.replace(question.clone()).as_ref() != Some(&question) {
            let _ = tutor.questions.send(question);
        }
        let reviewed = self.review.as_mut().and_then(|errand| errand.state.review_mut());
        if let Some((review, advice)) = reviewed.zip(tutor.advice().filter(|advice| advice.is_settled)) {
            review.revise(place, advice);
        }
    }

    /// The move whose line [`Command::Why`] would show, with its board.
    pub fn questioned(&self) -> Option<(Grid, Choice)> {
        if let Some(Hint::Given(advice)) = self.pilot.hint() {
            // The best of the mistakes is the one that tempts most.
            let mistake = advice.moves.iter().find(|choice| choice.line.is_some())?;
            return Some((advice.position.clone(), mistake.clone()));
        }
        let Some(quiz) = &self.quiz else {
            let (advice, played) = self.mark()?;
            return Some((advice.position.clone(), advice.choice(played?)?.clone()));
        };
        let (puzzle, answer) = (quiz.puzzle.as_ref()?, quiz.answer?);
        let wrong =
            puzzle.choice(answer).filter(|choice| choice.line.is_some()).or(puzzle.choice(puzzle.played));
        Some((puzzle.position.clone(), wrong?.clone()))
    }

    pub(super) fn open_line(&mut self) {
        let frames =
            self.questioned().and_then(|(grid, choice)| Some(choice.line?.frames(&grid, choice.direction)));
        self.settle();
        match frames {
            Some(frames) => self.line = Some(LineView { frames, at: 1 }),
            None => self.say(Tone::News, "y shows how a mistake goes wrong, and none is in view."),
        }
    }

    pub(super) fn take_in_line(&mut self, command: Command) {
        let Some(LineView { frames, at }) = &mut self.line else { return };
        match command {
            Command::Move(Direction::Left | Direction::Up) | Command::Undo | Command::Backspace => {
                *at = at.saturating_sub(1)
            }
            Command::Why | Command::Enter | Command::Pause if *at + 1 < frames.len() => *at += 1,
            Command::Move(_) | Command::Redo | Command::Step => *at = (*at + 1).min(frames.len() - 1),
            Command::Why | Command::Enter | Command::Pause | Command::Escape => self.line = None,
            _ => {}
        }
    }

    pub(super) fn take_in_quiz(&mut self, command: Command) {
        let Some(quiz) = &mut self.quiz else { return };
        match command {
            Command::Move(direction) => {
                quiz.answer(direction, &mut self.notes);
                if quiz.answer.is_none() {
                    self.say(Tone::News, format!("Nothing can move {direction}."));
                }
            }
            Command::NewGame | Command::Enter | Command::Pause if quiz.answer.is_some() => self.next_puzzle(),
            _ => {}
        }
    }

    pub(super) fn next_puzzle(&mut self) {
        match self.quiz.get_or_insert_default().advance(&mut self.notes) {
            Ok(puzzle) => {
                self.session = Session::following(Game::from_position(puzzle.position.clone(), Seed::new(0)))
            }
            Err(none) => self.say(Tone::Win, none),
        }
    }
}

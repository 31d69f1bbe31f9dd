//! A game with its past and its undone future.

use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;

use super::format::{Start, TurnCode};
use super::reader::Replay;
use super::recorder::{BlockWriter, Recorder};
use crate::formats::store::{self, StoreError, Survives};
use crate::text::grouped;
use crate::{Direction, Game, ImpossibleTurn, Spawn, Tile, Turn};

/// A game that can go back and forth without limit.
///
/// It stores one or two bytes a turn and a copy of the game every few hundred, so a step or a jump
/// takes the same short time however long the game is. Places in it count turns from its start.
#[derive(Clone, Debug)]
pub struct History {
    game: Game,
    code: TurnCode,
    turns: Vec<u8>,
    /// In the order of their moves. The first is the start.
    checkpoints: Vec<Game>,
}

impl History {
    /// The most turns that are read from a file into memory.
    pub const MAX_TURNS: usize = 250_000_000;

    /// A history that starts with this game.
    pub fn new(game: Game) -> Self {
        let code = TurnCode::of(game.grid().size());
        Self { checkpoints: vec![game.clone()], game, code, turns: Vec::new() }
    }

    /// Reads the rest of a replay, and stands at its end.
    pub fn read(replay: &mut Replay) -> Result<Self, StoreError> {
        let mut history = Self::new(replay.game().clone());
        while let Some(turn) = replay.next_turn()? {
            if history.len() == Self::MAX_TURNS {
                let most = grouped(Self::MAX_TURNS as u64);
                let cause = format!("the game has over {most} moves, too many to hold in memory");
                return Err(StoreError::content(replay.path(), cause));
            }
            history.code.push(turn.direction, turn.spawn, &mut history.turns);
            if history.needs_checkpoint(replay.game()) {
                history.checkpoints.push(replay.game().clone());
            }
        }
        history.game = replay.game().clone();
        Ok(history)
    }

    /// Sets the tile that wins, at every place.
    pub fn with_goal(self, goal: Tile) -> Self {
        let checkpoints = self.checkpoints.into_iter().map(|game| game.with_goal(goal)).collect();
        Self { game: self.game.with_goal(goal), checkpoints, ..self }
    }

    /// The game at the present place.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The game at place 0.
    pub fn start(&self) -> &Game {
        &self.checkpoints[0]
    }

    /// The present place: the turns that lead from the start to [`game`](Self::game).
    #[inline]
    pub fn place(&self) -> usize {
        self.place_of(&self.game)
    }

    /// The number of turns, the undone ones included.
    pub fn len(&self) -> usize {
        self.turns.len() / self.code.width()
    }

    /// Whether there is no turn at all.
    pub fn is_empty(&self) -> bool {
        self.turns.is_empty()
    }

    /// The move made from a place, and the tile that followed; `None` at the end.
    pub fn turn(&self, place: usize) -> Option<(Direction, Spawn)> {
        (place < self.len()).then(|| self.code.read(self.stored(place..place + 1)))
    }

    /// Makes a move, and forgets the undone ones. A move that changes nothing forgets nothing.
    pub fn play(&mut self, direction: Direction) -> Option<Turn> {
        self.advance(|game| game.play(direction).ok_or(())).ok()
    }

    /// Like [`play`](Self::play), with a given new tile.
    pub fn apply(&mut self, direction: Direction, spawn: Spawn) -> Result<Turn, ImpossibleTurn> {
        self.advance(|game| game.apply(direction, spawn))
    }

    /// Keeps the turn that `take` makes. It must make exactly that turn, or none on an error.
    #[inline]
    fn advance<E>(&mut self, take: impl FnOnce(&mut Game) -> Result<Turn, E>) -> Result<Turn, E> {
        let place = self.place();
        let turn = take(&mut self.game)?;
        self.forget_after(place);
        self.code.push(turn.direction, turn.spawn, &mut self.turns);
        if self.needs_checkpoint(&self.game) {
            self.checkpoints.push(self.game.clone());
        }
        Ok(turn)
    }

    /// Goes on with a history that starts at the present game, without playing its turns again.
    /// One that starts anywhere else is refused with `false`.
    pub fn append(&mut self, later: Self) -> bool {
        if later.start() != &self.game {
            return false;
        }
        self.forget_after(self.place());
        self.turns.extend(later.turns);
        for checkpoint in later.checkpoints {
            if self.needs_checkpoint(&checkpoint) {
                self.checkpoints.push(checkpoint);
            }
        }
        self.game = later.game;
        true
    }

    /// Makes the present place the end.
    pub fn forget_undone(&mut self) {
        self.forget_after(self.place());
    }

    /// Takes back one turn; `false` at the start.
    pub fn undo(&mut self) -> bool {
        self.place().checked_sub(1).map(|place| self.jump(place)).is_some()
    }

    /// Makes the next undone turn again; `None` when there is none.
    pub fn redo(&mut self) -> Option<Turn> {
        let (direction, spawn) = self.turn(self.place())?;
        self.game.apply(direction, spawn).ok()
    }

    /// Goes to a place, or to the end when that comes first.
    pub fn jump(&mut self, place: usize) {
        self.game = self.game_at(place);
    }

    /// The game at a place, or at the end when that comes first.
    pub fn game_at(&self, place: usize) -> Game {
        let place = place.min(self.len());
        let mut game = self.checkpoints[self.checkpoints_until(place) - 1].clone();
        for turn in self.stored(self.place_of(&game)..place).chunks(self.code.width()) {
            let (direction, spawn) = self.code.read(turn);
            // Every stored turn was possible when it was stored.
            let _ = game.apply(direction, spawn);
        }
        game
    }

    /// Replaces a file with the replay of the turns up to the present place.
    /// See [`Replay::bot`] and [`Replay::is_unaided`] for what the file says of its player.
    pub fn write(&self, path: &Path, bot: Option<&str>, unaided: bool) -> Result<(), StoreError> {
        store::write(path, Survives::PowerCut, |output| self.write_to(output, bot, unaided))
    }

    /// Writes the content of that file.
    pub fn write_to(&self, output: impl Write, bot: Option<&str>, unaided: bool) -> io::Result<()> {
        let mut blocks = BlockWriter::begin(output, &Start::new(self.start(), bot, unaided))?;
        blocks.turns(self.stored(0..self.place()), self.code)?;
        blocks.end()
    }

    /// The part from a checkpoint at least `turns` before the present place, to at most as many after it.
    pub fn around(&self, turns: usize) -> Self {
        let end = self.len().min(self.place().saturating_add(turns));
        let kept =
            self.checkpoints_until(self.place().saturating_sub(turns)) - 1..self.checkpoints_until(end);
        Self {
            game: self.game.clone(),
            code: self.code,
            turns: self.stored(self.place_of(&self.checkpoints[kept.start])..end).to_vec(),
            checkpoints: self.checkpoints[kept].to_vec(),
        }
    }

    /// Hands a recorder the turns from place `from` to the present one.
    pub fn record_since(&self, from: usize, recorder: &mut Recorder) -> Result<(), StoreError> {
        recorder.record_stored(self.stored(from.min(self.place())..self.place()))
    }

    pub(super) fn stored(&self, places: Range<usize>) -> &[u8] {
        &self.turns[places.start * self.code.width()..places.end * self.code.width()]
    }

    #[inline]
    fn place_of(&self, game: &Game) -> usize {
        (game.moves() - self.start().moves()) as usize
    }

    fn checkpoints_until(&self, place: usize) -> usize {
        self.checkpoints.partition_point(|checkpoint| self.place_of(checkpoint) <= place)
    }

    #[inline]
    fn forget_after(&mut self, place: usize) {
        if place * self.code.width() < self.turns.len() {
            self.turns.truncate(place * self.code.width());
            self.checkpoints.truncate(self.checkpoints_until(place));
        }
    }

    /// Larger boards get fewer checkpoints, which holds their cost to four bytes a turn.
    #[inline]
    fn needs_checkpoint(&self, game: &Game) -> bool {
        let interval = (game.grid().size().cells() as u64 / 4).max(256);
        self.checkpoints.last().is_some_and(|last| game.moves() - last.moves() >= interval)
    }
}

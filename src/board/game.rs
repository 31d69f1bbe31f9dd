//! One game: the board, the score, the goal and the new tiles.

use crate::board::{Direction, Fours, Grid, Packed, Size, Tile};
use crate::seed::{self, Purpose, Seed};

pub(super) const STARTING_TILES: u64 = 2;

/// A new tile, and where it appeared. Rows and columns count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spawn {
    /// Its row.
    pub row: u8,
    /// Its column.
    pub column: u8,
    /// A 2 or a 4.
    pub tile: Tile,
}

/// One move and what followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// The move.
    pub direction: Direction,
    /// The points that it scored.
    pub gain: u64,
    /// The tile that appeared after it.
    pub spawn: Spawn,
}

/// Why a recorded turn cannot have happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ImpossibleTurn {
    /// The game had ended with the largest tile.
    #[error("the game had ended")]
    Ended,
    /// The move changes nothing.
    #[error("{0} changes nothing")]
    NoChange(Direction),
    /// The new tile is on a tile or off the board.
    #[error("row {}, cell {} is not an empty cell", u16::from(.0.row) + 1, u16::from(.0.column) + 1)]
    NoRoom(Spawn),
    /// The new tile is not a 2 or a 4.
    #[error("a new tile is a 2 or a 4, not {0}")]
    NotANewTile(Tile),
}

/// A game of 2048. It keeps no history, so it stays the same size however long it runs.
///
/// The tile that appears depends only on the seed, the chance of a 4, the number of the move and the empty cells.
/// A clone that makes the same move therefore gets the same tile.
///
/// ```
/// use slide2048::{Game, Seed, Size};
///
/// let mut game = Game::new(Size::CLASSIC, Seed::new(1));
/// while let Some(direction) = game.grid().legal_moves().next() {
///     game.play(direction);
/// }
/// assert!(game.is_over() && game.score() > 0);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    grid: Grid,
    score: u64,
    moves: u64,
    goal: Tile,
    fours: Fours,
    seed: Seed,
    spawns: u64,
    max_tile: Tile,
}

impl Game {
    /// A game with two starting tiles, and 2048 as its goal.
    pub fn new(size: Size, seed: Seed) -> Self {
        Self::from_position(Grid::empty(size), seed)
    }

    /// A game that starts from a position, with no points. An empty board gets its starting tiles.
    pub fn from_position(grid: Grid, seed: Seed) -> Self {
        Self::from_position_with(grid, seed, Fours::CLASSIC)
    }

    /// The same with any chance of a 4, which holds for the starting tiles too.
    pub fn from_position_with(grid: Grid, seed: Seed, fours: Fours) -> Self {
        let (max_tile, spawns) = (grid.max_tile(), seed.stream(Purpose::Spawns));
        let mut game = Self {
            grid,
            score: 0,
            moves: 0,
            goal: Tile::CLASSIC_GOAL,
            fours,
            seed,
            spawns,
            max_tile: max_tile.unwrap_or(Tile::TWO),
        };
        if max_tile.is_none() {
            (0..STARTING_TILES).for_each(|position| _ = game.spawn(position));
        }
        game
    }

    /// Sets the tile that wins.
    pub fn with_goal(self, goal: Tile) -> Self {
        Self { goal, ..self }
    }

    /// Sets the points and the moves that led to this position.
    pub fn with_progress(self, score: u64, moves: u64) -> Self {
        Self { score, moves, ..self }
    }

    /// The board.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The points so far.
    pub fn score(&self) -> u64 {
        self.score
    }

    /// The moves so far.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// The tile that wins.
    pub fn goal(&self) -> Tile {
        self.goal
    }

    /// The chance that a new tile is a 4.
    pub fn fours(&self) -> Fours {
        self.fours
    }

    /// The seed that decides the new tiles.
    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// The largest tile.
    pub fn max_tile(&self) -> Tile {
        self.max_tile
    }

    /// Whether the goal has been reached. Play can go on.
    pub fn has_won(&self) -> bool {
        self.max_tile >= self.goal
    }

    /// Whether no move is left, or the largest tile there is, [`Tile::MAX`], has been made.
    #[inline]
    pub fn is_over(&self) -> bool {
        // There is always a tile, so some tile can slide into any empty cell.
        self.max_tile == Tile::MAX
            || (self.grid.empty_cells() == 0
                && !Direction::ALL.into_iter().any(|way| self.grid.can_slide(way)))
    }

    /// Makes a move and adds the new tile. `None` means that the move changes nothing, or that the
    /// game is over; the game is then untouched.
    #[inline]
    pub fn play(&mut self, direction: Direction) -> Option<Turn> {
        if self.max_tile == Tile::MAX {
            return None;
        }
        let position = self.moves.wrapping_add(STARTING_TILES);
        let (gain, spawn) = match self.grid.packed_for_one_slide() {
            Some(board) => self.play_packed(board, direction, position)?,
            None => (self.grid.slide_in_place(direction)?, self.spawn(position)),
        };
        Some(self.count(Turn { direction, gain, spawn }))
    }

    /// The slide and the [`spawn`](Self::spawn) of a 4x4 board, which is written back only once.
    #[inline(always)]
    fn play_packed(&mut self, board: Packed, direction: Direction, position: u64) -> Option<(u64, Spawn)> {
        let after = Some(board.slid(direction)).filter(|&after| after != board)?;
        let random = seed::draw(self.spawns, position);
        let (next, tile) = (after.with_new_tile(random, self.fours), self.new_tile(random));
        self.grid.set_packed(next);
        self.max_tile = self.max_tile.max(tile);
        let cell = (next.0 ^ after.0).trailing_zeros() as u8 / 4;
        Some((board.gain_to(after).into(), Spawn { row: cell / 4, column: cell % 4, tile }))
    }

    #[inline(always)]
    fn new_tile(&self, random: u64) -> Tile {
        std::hint::select_unpredictable(self.fours.rank(random) == 2, Tile::FOUR, Tile::TWO)
    }

    /// Takes on the moves that a [`Batch`](super::Batch) has made for it.
    pub(super) fn catch_up(&mut self, board: Packed, score: u64, moves: u64) {
        self.grid.set_packed(board);
        (self.score, self.moves, self.max_tile) =
            (score, moves, self.grid.max_tile().unwrap_or(self.max_tile));
    }

    /// Makes a move with a given new tile, as a replay does. On an error the game is untouched.
    pub fn apply(&mut self, direction: Direction, spawn: Spawn) -> Result<Turn, ImpossibleTurn> {
        if self.max_tile == Tile::MAX {
            return Err(ImpossibleTurn::Ended);
        }
        if spawn.tile > Tile::FOUR {
            return Err(ImpossibleTurn::NotANewTile(spawn.tile));
        }
        let slide = self.grid.slide(direction).ok_or(ImpossibleTurn::NoChange(direction))?;
        let cell = slide.after.cell_at(spawn.row.into(), spawn.column.into());
        let cell =
            cell.filter(|&cell| slide.after.ranks()[cell] == 0).ok_or(ImpossibleTurn::NoRoom(spawn))?;
        self.grid = slide.after;
        self.place(cell, spawn.tile);
        Ok(self.count(Turn { direction, gain: slide.gain, spawn }))
    }

    #[inline]
    fn count(&mut self, turn: Turn) -> Turn {
        self.score = self.score.saturating_add(turn.gain);
        self.moves = self.moves.saturating_add(1);
        // A new largest tile scores its own value, so most moves need no look at the board.
        if turn.gain > self.max_tile.value() {
            self.max_tile = self.grid.max_tile().unwrap_or(self.max_tile);
        }
        turn
    }

    /// A slide that changes the board always leaves an empty cell.
    #[inline]
    fn spawn(&mut self, position: u64) -> Spawn {
        let random = seed::draw(self.spawns, position);
        let tile = self.new_tile(random);
        let cell = self.grid.pick_empty((random >> 32) as u32);
        self.place(cell, tile);
        let columns = self.grid.size().columns() as u16;
        Spawn { row: (cell as u16 / columns) as u8, column: (cell as u16 % columns) as u8, tile }
    }

    #[inline]
    fn place(&mut self, cell: usize, tile: Tile) {
        self.grid.ranks_mut()[cell] = tile.rank();
        self.max_tile = self.max_tile.max(tile);
    }
}

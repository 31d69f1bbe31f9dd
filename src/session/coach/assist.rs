//! Following a game that is played elsewhere.

use super::cell::Cell;
use crate::text::excerpt;
use crate::{Direction, Game, Grid, ImpossibleTurn, ParseError, Seed, Spawn, Tile};

/// The boards of a game that is played elsewhere, as its player reports them. After an error nothing has changed.
///
/// ```
/// use slide2048::Direction;
/// use slide2048::coach::Assist;
///
/// let mut assist = Assist::default();
/// assist.enter("2 2 0 / 0 0 8", None)?;
/// assist.enter("c1 4", Some(Direction::Left))?;
/// assert_eq!(assist.position().unwrap().to_string(), "202/300");
/// # Ok::<(), slide2048::ParseError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Assist {
    boards: Vec<Grid>,
}

impl Assist {
    /// The present board; `None` until one is given.
    pub fn position(&self) -> Option<&Grid> {
        self.boards.last()
    }

    /// Replaces the board. That too can be undone.
    pub fn set(&mut self, grid: Grid) -> Result<(), ParseError> {
        grid.max_tile().ok_or_else(|| ParseError::new("the board has no tile"))?;
        self.boards.push(grid);
        Ok(())
    }

    /// Makes a move, and puts the new tile in a cell.
    pub fn play(&mut self, direction: Direction, cell: Cell, tile: Tile) -> Result<(), ParseError> {
        let grid = self.position().ok_or_else(no_board)?;
        let (mut game, Cell { row, column }) = (Game::from_position(grid.clone(), Seed::new(0)), cell);
        game.apply(direction, Spawn { row, column, tile }).map_err(|fault| {
            let held = grid.slide(direction).and_then(|slide| slide.after.tile(row.into(), column.into()));
            let last = Cell::at(grid.size().cells() - 1, grid.size());
            ParseError::new(match (fault, held) {
                (ImpossibleTurn::NoRoom(_), Some(held)) => {
                    format!("{cell} is not empty after {direction}: it has the {held}")
                }
                (ImpossibleTurn::NoRoom(_), None) => {
                    format!("{cell} is off the board, which is a1 to {last}")
                }
                _ => fault.to_string(),
            })
        })?;
        self.set(game.grid().clone())
    }

    /// Goes back to the board before.
    pub fn undo(&mut self) -> Result<(), ParseError> {
        if self.boards.len() < 2 {
            return Err(ParseError::new("there is nothing to undo"));
        }
        self.boards.pop();
        Ok(())
    }

    /// Takes a line: `[MOVE] CELL [TILE]`, `undo`, or a whole position. `MOVE` is `advised` by default, and `TILE` 2.
    pub fn enter(&mut self, line: &str, advised: Option<Direction>) -> Result<(), ParseError> {
        let words: Vec<&str> =
            line.split([' ', '\t', ',']).map(str::trim).filter(|word| !word.is_empty()).take(4).collect();
        let named = words.first().and_then(|word| direction_named(word));
        match (named, &words[usize::from(named.is_some())..]) {
            (None, [word]) if word.eq_ignore_ascii_case("undo") => self.undo(),
            (Some(direction), []) => {
                Err(ParseError::new(format!("the new tile's cell is missing, as in '{direction} b3'")))
            }
            (Some(direction), rest) => self.play_words(Some(direction), rest),
            (None, rest @ ([cell] | [cell, _])) if cell.parse::<Cell>().is_ok() => {
                self.play_words(advised, rest)
            }
            (None, _) => match line.parse() {
                Ok(grid) => self.set(grid),
                // Nothing that short is a try at a position.
                Err(_) if words.len() < 4 && line.trim().len() < 12 && !line.contains('/') => {
                    Err(ParseError::new(format!(
                        "{} is not [MOVE] CELL [TILE], such as 'b3' or 'left b3 4', nor undo or a position",
                        excerpt(line.trim())
                    )))
                }
                Err(error) => Err(error),
            },
        }
    }

    fn play_words(&mut self, direction: Option<Direction>, words: &[&str]) -> Result<(), ParseError> {
        if let Some(extra) = words.get(2) {
            return Err(ParseError::new(format!(
                "{} comes after the tile, where the line should end",
                excerpt(extra)
            )));
        }
        self.position().ok_or_else(no_board)?;
        let tile = words.get(1).map_or(Ok(Tile::TWO), |tile| tile.parse());
        let not_new =
            |_| ParseError::new(format!("a new tile is a 2 or a 4, not {}", excerpt(words[words.len() - 1])));
        let direction = direction.ok_or_else(|| ParseError::new("no move is left"))?;
        self.play(direction, words[0].parse()?, tile.map_err(not_new)?)
    }
}

/// A number could be the start of a position, so only names and arrows are moves.
fn direction_named(word: &str) -> Option<Direction> {
    let arrow = ["→", "↑", "←", "↓"].iter().position(|arrow| *arrow == word).and_then(Direction::from_index);
    arrow.or_else(|| word.parse().ok().filter(|_| word.starts_with(char::is_alphabetic)))
}

fn no_board() -> ParseError {
    ParseError::new("there is no board yet: give a whole position first")
}

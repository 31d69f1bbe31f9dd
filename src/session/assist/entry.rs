//! What the player has typed of the game that goes on elsewhere.

use std::collections::VecDeque;
use std::error::Error;

use crate::session::coach::{Assist, Cell};
use crate::{Direction, Grid, Size, Tile};

use super::editor::Editor;
use crate::session::Stroke;

/// A cell's name has at most two letters and two digits.
const LONGEST_NAME: usize = 4;

#[derive(Debug)]
pub struct Entry {
    pub boards: Assist,
    pub editor: Option<Editor>,
    /// The move that was made, if it is not the advised one.
    pub made: Option<Direction>,
    /// The start of a cell's name.
    pub typed: String,
    /// The last turn, while its tile can still be changed.
    pub last: Option<(Direction, Cell, Tile)>,
    /// Keys that came before the advice that they refer to.
    pub waiting: VecDeque<Stroke>,
}

impl Entry {
    /// With no board yet, it starts in the editor.
    pub fn new(boards: Assist, size: Size) -> Self {
        let editor = boards.position().is_none().then(|| Editor::new(Grid::empty(size)));
        Self { boards, editor, made: None, typed: String::new(), last: None, waiting: VecDeque::new() }
    }

    /// Whether a letter is part of a position or of a cell's name here, rather than a key with a job.
    pub fn spells(&self, letter: char) -> bool {
        match (&self.editor, self.boards.position()) {
            (Some(editor), _) => !editor.typed.is_empty(),
            (_, grid) => grid.is_some_and(|grid| is_column(letter, grid.size())),
        }
    }

    /// Takes a key. After an error the boards are as they were.
    pub fn take(&mut self, stroke: Stroke, advised: Option<Direction>) -> Result<(), Box<dyn Error>> {
        let Some(editor) = self.editor.as_mut().filter(|_| !matches!(stroke, Stroke::Paste(_))) else {
            return self.take_in_game(stroke, advised).inspect_err(|_| self.typed.clear());
        };
        if stroke == Stroke::Escape && editor.typed.is_empty() && self.boards.position().is_some() {
            self.editor = None;
        } else if let Some(grid) = editor.take(stroke)? {
            self.boards.set(grid)?;
            self.start_afresh();
        }
        Ok(())
    }

    fn take_in_game(&mut self, stroke: Stroke, advised: Option<Direction>) -> Result<(), Box<dyn Error>> {
        let way = self.made.or(advised);
        if let Stroke::Paste(text) = &stroke {
            self.boards.enter(text, way)?;
            self.start_afresh();
        }
        let Some(grid) = self.boards.position().cloned() else { return Ok(()) };
        let is_job = |letter| self.typed.is_empty() && !is_column(letter, grid.size());
        match stroke {
            Stroke::Letter(letter @ ('e' | 'E')) if is_job(letter) => self.editor = Some(Editor::new(grid)),
            Stroke::Letter(letter @ ('u' | 'U')) if is_job(letter) => self.undo()?,
            Stroke::Tab => self.editor = Some(Editor::new(grid)),
            Stroke::Backspace if self.typed.pop().is_some() || self.made.take().is_some() => {}
            Stroke::Backspace => self.undo()?,
            Stroke::Escape => (self.made, self.typed) = (None, String::new()),
            Stroke::Arrow(way) if grid.can_slide(way) => self.made = Some(way),
            Stroke::Arrow(way) => return Err(format!("nothing can move {way}").into()),
            Stroke::Letter(digit @ '0'..='9') if self.typed.is_empty() => self.change_tile(digit)?,
            Stroke::Letter(letter) if letter.is_ascii_alphanumeric() => {
                // A second try at the column replaces the first, where no name has two letters.
                if letter.is_ascii_alphabetic() && grid.size().columns() <= 26 {
                    self.typed.clear();
                }
                self.typed.push(letter.to_ascii_lowercase());
                let may_go_on = |cell: Cell| 10 * (usize::from(cell.row) + 1) <= grid.size().rows();
                if self.typed.len() == LONGEST_NAME
                    || (letter.is_ascii_digit() && !self.typed.parse().is_ok_and(may_go_on))
                {
                    self.play(way)?;
                }
            }
            Stroke::Letter(' ') | Stroke::Enter if !self.typed.is_empty() => self.play(way)?,
            _ => {}
        }
        Ok(())
    }

    fn play(&mut self, way: Option<Direction>) -> Result<(), Box<dyn Error>> {
        // After a refusal, a 4 must not change the turn before.
        self.last = None;
        let way = way.ok_or("there is no advised move: press the arrow of the move that was made")?;
        let cell = self.typed.parse()?;
        self.boards.play(way, cell, Tile::TWO)?;
        self.start_afresh();
        self.last = Some((way, cell, Tile::TWO));
        Ok(())
    }

    fn change_tile(&mut self, digit: char) -> Result<(), Box<dyn Error>> {
        let last = self.last.filter(|_| self.made.is_none());
        let (way, cell, _) = last.ok_or("a cell starts with its column's letter, as in b3")?;
        let tile = match digit {
            '2' => Tile::TWO,
            '4' => Tile::FOUR,
            _ => return Err(format!("a new tile is a 2 or a 4, not {digit}").into()),
        };
        self.boards.undo()?;
        self.last = Some((way, cell, tile));
        Ok(self.boards.play(way, cell, tile)?)
    }

    fn undo(&mut self) -> Result<(), Box<dyn Error>> {
        self.boards.undo()?;
        self.start_afresh();
        Ok(())
    }

    fn start_afresh(&mut self) {
        (self.editor, self.made, self.last, self.typed) = (None, None, None, String::new());
    }
}

fn is_column(letter: char, size: Size) -> bool {
    letter.is_ascii_alphabetic() && usize::from(letter.to_ascii_lowercase() as u8 - b'a') < size.columns()
}

//! The puzzles without a screen: a board, an answer from standard input, and its mark.

use std::ops::ControlFlow;

use slide2048::session::{Command, NotebookFile, Quiz, narration, report, words};

use super::console::{Failure, input, output};
use super::keys::{Input, Key, Typed};
use super::look::LookOptions;

pub fn run(look: LookOptions, mut notes: NotebookFile) -> Result<(), Failure> {
    let keyboard = look.preferences(&mut notes.warnings).keys.unwrap_or_default();
    let (mut quiz, mut typed) = (Quiz::default(), Typed::new(keyboard));
    if ask(&mut quiz, &mut notes, look.plain)?.is_continue() {
        input::each_line(|_, line| {
            for input in typed.read(&format!("{line}\n")) {
                match input {
                    Input::Key(Key::Quit) => return Ok(ControlFlow::Break(())),
                    Input::Key(Key::Do(Command::Move(direction))) => {
                        quiz.answer(direction, &mut notes);
                        let Some(puzzle) = quiz.puzzle.as_ref().filter(|_| quiz.answer.is_some()) else {
                            output::line(format!("Nothing can move {direction}."))?;
                            continue;
                        };
                        output::line(report::answered(puzzle, direction) + "\n")?;
                        if ask(&mut quiz, &mut notes, look.plain)?.is_break() {
                            return Ok(ControlFlow::Break(()));
                        }
                    }
                    _ => output::notice(format!(
                        "{} is no answer; type a move, or quit",
                        words::excerpt(line.trim())
                    )),
                }
            }
            Ok(ControlFlow::Continue(()))
        })?;
    }
    output::line(quiz.summary())
}

/// Prints the next puzzle, or says that there is none.
fn ask(quiz: &mut Quiz, notes: &mut NotebookFile, narrates: bool) -> Result<ControlFlow<()>, Failure> {
    let next = quiz.advance(notes).map(|puzzle| puzzle.position.clone());
    notes.warnings.drain(..).for_each(output::notice);
    match next {
        Ok(grid) => {
            let board = if narrates { narration::board(&grid) } else { format!("{grid:#}") };
            output::line(format!("{board}\nPuzzle {grid}: which move is best?")).map(ControlFlow::Continue)
        }
        Err(none) => output::line(none).map(ControlFlow::Break),
    }
}

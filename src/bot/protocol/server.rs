//! The bot's side of the protocol.

use std::error::Error;
use std::io::{self, BufRead, Write};

use super::{Answer, Request, VERSION, read_line, says_nothing};
use crate::text::printable;
use crate::{Bot, BotSpec, Fours, Setup, Size, SpecError};

/// Answers requests with a built-in bot, on boards of any size that the bot can play.
pub struct Server {
    spec: BotSpec,
    setup: Setup,
    /// For a game that names no chance of a 4.
    usual_fours: Fours,
    bot: Box<dyn Bot>,
}

impl Server {
    /// Sets the bot up for the board of `setup`. A request about another board or chance of a 4 sets it up again.
    pub fn new(spec: BotSpec, setup: Setup) -> Result<Self, SpecError> {
        let bot = spec.prepare(&setup)?.make();
        Ok(Self { spec, usual_fours: setup.fours, setup, bot })
    }

    /// Answers until `quit` or the end of the input. A line that is too long gets its `error`, and
    /// ends the work with an `InvalidData` error.
    pub fn serve(&mut self, mut input: impl BufRead, mut output: impl Write) -> io::Result<()> {
        let mut send = |answer: Answer| {
            output.write_all((printable(&answer.to_string()) + "\n").as_bytes())?;
            output.flush()
        };
        loop {
            let line = match read_line(&mut input) {
                Ok(Some(line)) if says_nothing(&line) => continue,
                Ok(Some(line)) => line,
                Ok(None) => return Ok(()),
                Err(error) => return send(Answer::Error(error.to_string())).and(Err(error)),
            };
            match self.answer(&line) {
                Ok(Some(answer)) => send(answer)?,
                Ok(None) => return Ok(()),
                Err(error) => send(Answer::Error(error.to_string()))?,
            }
        }
    }

    fn answer(&mut self, line: &str) -> Result<Option<Answer>, Box<dyn Error>> {
        Ok(Some(match line.parse()? {
            Request::Hello { version: 0 } => Answer::Error("versions start at 1".to_owned()),
            Request::Hello { .. } => Answer::Hello { version: VERSION, name: self.spec.to_string() },
            Request::New { size, seed, fours } => {
                self.bot_for(size, fours.unwrap_or(self.usual_fours))?.start(seed);
                Answer::Ok
            }
            Request::Move(grid) => Answer::Move(self.bot_for(grid.size(), self.setup.fours)?.choose(&grid)?),
            Request::Analyze(grid) => {
                Answer::Values(self.bot_for(grid.size(), self.setup.fours)?.analyze(&grid)?)
            }
            Request::Quit => return Ok(None),
        }))
    }

    fn bot_for(&mut self, size: Size, fours: Fours) -> Result<&mut dyn Bot, SpecError> {
        if (size, fours) != (self.setup.size, self.setup.fours) {
            let setup = Setup { size, fours, ..self.setup.clone() };
            (self.bot, self.setup) = (self.spec.prepare(&setup)?.make(), setup);
        }
        Ok(self.bot.as_mut())
    }
}

//! Another program as a bot, through the line protocol.

mod process;
mod program;

use std::sync::Mutex;
use std::time::{Duration, Instant};

use program::{Fault, Program};

use super::command::split_command;
use super::{Analysis, Bot, BotError, BotFactory, Kind, Method, Settings, Setup, SpecError};
use crate::board::{Direction, Grid, Size};
use crate::bot::protocol::{Answer, Request, VERSION};
use crate::params::Key;
use crate::text::excerpt;

pub const KIND: Kind = Kind {
    name: "exec",
    summary: "another program that speaks the engine protocol, as exec:COMMAND",
    method: Method::Exec,
    plays: |_| false,
    keys: |_| vec![COMMAND],
    prepare,
};

const COMMAND: Key = Key::text("command", "none", "everything after the colon, run without a shell");

/// The whole spec is the command, so the time for an answer is set from outside.
const TIMEOUT_VARIABLE: &str = "SLIDE2048_EXEC_TIMEOUT";
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

fn prepare(settings: &Settings, setup: &Setup) -> Result<BotFactory, SpecError> {
    let text = settings.text(&COMMAND).unwrap_or_default();
    let command =
        split_command(text).ok_or_else(|| settings.error("the command has a quote that is not closed"))?;
    if command.is_empty() {
        return Err(settings.error("it needs a command, as in 'exec:python3 bot.py'"));
    }
    let timeout = timeout().map_err(|cause| settings.error(cause))?;
    // A command that cannot run at all is a mistake to report now, not a run of forfeits.
    let first = Mutex::new(Some(Program::start(&command).map_err(|cause| settings.error(cause))?));
    let setup = setup.clone();
    Ok(settings.factory(move |stop| Exec {
        command: command.clone(),
        timeout,
        setup: setup.clone().stopped_by(stop),
        seed: 0,
        deadline: None,
        program: first.lock().ok().and_then(|mut first| first.take()),
        playing: None,
        failure: None,
    }))
}

fn timeout() -> Result<Duration, String> {
    let Some(value) = std::env::var_os(TIMEOUT_VARIABLE).filter(|value| !value.is_empty()) else {
        return Ok(DEFAULT_TIMEOUT);
    };
    let value = value.to_string_lossy();
    let time = humantime::parse_duration(&value).ok().filter(|time| !time.is_zero());
    time.ok_or_else(|| {
        format!("{TIMEOUT_VARIABLE} must be a time such as 500ms or 2m, not {}", excerpt(&value))
    })
}

struct Exec {
    command: Vec<String>,
    timeout: Duration,
    setup: Setup,
    seed: u64,
    /// When the game's clock runs out.
    deadline: Option<Instant>,
    /// `None` after a fault, until the next request starts it afresh.
    program: Option<Program>,
    /// The board of the game that the program was last told of; `None` before its greeting.
    playing: Option<Size>,
    /// What went wrong in `start`, which has no way to say so.
    failure: Option<BotError>,
}

impl Drop for Exec {
    fn drop(&mut self) {
        self.leave_inherited_program();
    }
}

impl Exec {
    /// A forked process lacks the thread that talks to the program, and must not end what its parent still uses.
    fn leave_inherited_program(&mut self) {
        if let Some(program) = self.program.take_if(|program| program.is_inherited()) {
            std::mem::forget(program);
            self.playing = None;
        }
    }

    /// Asks, and has `accept` read the answer. After any fault the program's state is unknown, so it is ended.
    fn ask<T>(&mut self, request: &Request, accept: impl FnOnce(Answer) -> Option<T>) -> Result<T, Fault> {
        let program = match self.program.take() {
            Some(program) => program,
            None => Program::start(&self.command).map_err(Fault::Forfeit)?,
        };
        let playing = self.playing.take();
        let gives_up = || {
            self.setup.stop.is_requested() || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
        };
        let line = program.ask(request, self.timeout, gives_up);
        let accepted = line.and_then(|line| {
            let verb = request.to_string();
            let verb = verb.split(' ').next().unwrap_or_default();
            let unfit = || Fault::Forfeit(format!("answered {} to '{verb}'", excerpt(&line)));
            Answer::parse(&line).and_then(accept).ok_or_else(unfit)
        });
        match accepted {
            Ok(value) => {
                (self.program, self.playing) = (Some(program), playing);
                Ok(value)
            }
            Err(fault) => Err(program.end_after(fault)),
        }
    }

    fn begin_game(&mut self, size: Size) -> Result<(), Fault> {
        if self.playing.is_none() {
            let hello = |answer| matches!(answer, Answer::Hello { version: VERSION, .. }).then_some(());
            self.ask(&Request::Hello { version: VERSION }, hello)?;
        }
        let fours = Some(self.setup.fours).filter(|fours| !fours.is_classic());
        self.ask(&Request::New { size, seed: self.seed, fours }, |answer| {
            (answer == Answer::Ok).then_some(())
        })?;
        self.playing = Some(size);
        Ok(())
    }

    /// [`Self::ask`] about a board. `None` means that a stop or the clock cut the wait short.
    fn consult<T>(
        &mut self,
        size: Size,
        request: &Request,
        accept: impl FnOnce(Answer) -> Option<T>,
    ) -> Result<Option<T>, BotError> {
        self.failure.take().map_or(Ok(()), Err)?;
        self.leave_inherited_program();
        let ready = if self.playing == Some(size) { Ok(()) } else { self.begin_game(size) };
        match ready.and_then(|()| self.ask(request, accept)) {
            Ok(value) => Ok(Some(value)),
            Err(Fault::Stopped) => Ok(None),
            Err(Fault::Gone(reason) | Fault::Forfeit(reason)) => Err(BotError::new(reason)),
        }
    }
}

impl Bot for Exec {
    fn start(&mut self, seed: u64) {
        (self.seed, self.deadline) = (seed, None);
        self.leave_inherited_program();
        self.failure = match self.begin_game(self.setup.size) {
            Ok(()) | Err(Fault::Stopped) => None,
            Err(Fault::Gone(reason) | Fault::Forfeit(reason)) => Some(BotError::new(reason)),
        };
    }

    fn set_time_left(&mut self, time: Option<Duration>) {
        self.deadline = time.and_then(|time| Instant::now().checked_add(time));
    }

    fn choose(&mut self, grid: &Grid) -> Result<Option<Direction>, BotError> {
        // A program need not know what to say of a dead board.
        let Some(any_move) = grid.legal_moves().next() else { return Ok(None) };
        let a_move = |answer| if let Answer::Move(choice) = answer { Some(choice) } else { None };
        let cause = match self.consult(grid.size(), &Request::Move(grid.clone()), a_move)? {
            None => return Ok(Some(any_move)),
            Some(Some(direction)) if grid.can_slide(direction) => return Ok(Some(direction)),
            Some(Some(direction)) => format!("played {direction}, which changes nothing"),
            Some(None) => "gave no move, though one was left".to_owned(),
        };
        // It may be answering an earlier request, and would then lose every later game too.
        (self.program, self.playing) = (None, None);
        Err(BotError::new(cause))
    }

    fn analyze(&mut self, grid: &Grid) -> Result<Analysis, BotError> {
        let legal = Direction::ALL.map(|way| grid.can_slide(way));
        let values = |answer| match answer {
            Answer::Values(values) if Direction::ALL.map(|way| values.value(way).is_some()) == legal => {
                Some(Some(values))
            }
            Answer::Error(_) => Some(None),
            _ => None,
        };
        if legal.contains(&true)
            && let Some(Some(values)) = self.consult(grid.size(), &Request::Analyze(grid.clone()), values)?
        {
            return Ok(values);
        }
        // `analyze` is optional, so the chosen move stands in for the values.
        let chosen = self.choose(grid)?;
        Ok(Analysis::new(
            Direction::ALL.map(|way| legal[way.index()].then(|| f64::from(chosen == Some(way)))),
        ))
    }
}

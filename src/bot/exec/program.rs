//! Talking to a program that may crash, hang or flood.
//!
//! A read or a write on a pipe can block for ever, so a thread of its own does both, and the caller
//! waits for that thread with a time limit.

use std::io::{self, BufReader, Read, Write};
use std::process::{ChildStderr, ChildStdin, ChildStdout};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::process::Process;
use crate::bot::protocol::{Request, read_line, says_nothing};
use crate::text::excerpt;

/// How long a program gets to end by itself.
const GRACE: Duration = Duration::from_millis(500);
/// How often a wait looks at the stop flag and the clock.
const TICK: Duration = Duration::from_millis(20);
/// The most comments and blank lines before one answer.
const MAX_COMMENTS: usize = 1000;

/// Why a request got no answer.
pub enum Fault {
    /// A stop was requested, or the game's time is up.
    Stopped,
    /// The program closed its pipes, most likely by ending.
    Gone(String),
    /// It broke the protocol.
    Forfeit(String),
}

/// A running program. Dropping this ends it.
pub struct Program {
    process: Process,
    /// The id of the process that started it.
    parent: u32,
    requests: Sender<String>,
    answers: Receiver<Result<String, Fault>>,
    last_complaint: Receiver<String>,
}

impl Program {
    pub fn start(command: &[String]) -> Result<Self, String> {
        let (requests, to_ask) = mpsc::channel::<String>();
        let (answered, answers) = mpsc::channel();
        let (complained, last_complaint) = mpsc::channel();
        let (started, on_start) = mpsc::channel();
        let words = command.to_vec();
        // On Linux the process dies with the thread that started it, so that is this one.
        let converse = move || match Process::spawn(&words) {
            Ok((process, mut input, output, errors)) => {
                let _ = started.send(Ok((process, errors)));
                let mut output = BufReader::new(output);
                while let Ok(request) = to_ask.recv()
                    && !request.is_empty()
                {
                    let _ = answered.send(exchange(&request, &mut input, &mut output));
                }
                let _ = writeln!(input, "{}", Request::Quit);
                drop(input);
                // Stay until the process has been seen off.
                let _ = to_ask.recv();
            }
            Err(error) => drop(started.send(Err(error))),
        };
        let launch = || {
            thread::Builder::new().spawn(converse)?;
            let (process, errors) = on_start.recv().map_err(io::Error::other)??;
            thread::Builder::new().spawn(move || complained.send(last_line(errors)))?;
            io::Result::Ok(Self { process, parent: std::process::id(), requests, answers, last_complaint })
        };
        launch().map_err(|error| {
            format!("cannot run {}: {error}", excerpt(command.first().map_or("", |name| name)))
        })
    }

    /// Whether this process was forked from the one that started the program.
    pub fn is_inherited(&self) -> bool {
        self.parent != std::process::id()
    }

    pub fn ask(
        &self,
        request: &Request,
        timeout: Duration,
        gives_up: impl Fn() -> bool,
    ) -> Result<String, Fault> {
        let asked = Instant::now();
        // If the thread is gone, the wait below says so.
        let _ = self.requests.send(format!("{request}\n"));
        loop {
            match self.answers.recv_timeout(TICK) {
                Ok(answer) => return answer,
                Err(RecvTimeoutError::Disconnected) => return Err(closed()),
                Err(_) if gives_up() => return Err(Fault::Stopped),
                Err(_) if asked.elapsed() >= timeout => {
                    let timeout = humantime::format_duration(timeout);
                    return Err(Fault::Forfeit(format!("gave no answer in {timeout}")));
                }
                Err(_) => {}
            }
        }
    }

    /// Ends the program, and adds what is then known to the reason.
    pub fn end_after(mut self, fault: Fault) -> Fault {
        let patience = if matches!(fault, Fault::Gone(_)) { GRACE } else { Duration::ZERO };
        let reason = match (fault, self.process.end(patience)) {
            (Fault::Stopped, _) => return Fault::Stopped,
            (_, Some(status)) if patience == GRACE => format!("ended ({status})"),
            (Fault::Gone(reason) | Fault::Forfeit(reason), _) => reason,
        };
        Fault::Forfeit(match self.last_complaint.recv_timeout(GRACE) {
            Ok(complaint) if !complaint.is_empty() => format!("{reason}; its last error line: {complaint}"),
            _ => reason,
        })
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        // An empty request has the thread say `quit` and close the program's input.
        let _ = self.requests.send(String::new());
        self.process.end(GRACE);
    }
}

fn closed() -> Fault {
    Fault::Gone("closed its input or output".to_owned())
}

fn exchange(
    request: &str,
    input: &mut ChildStdin,
    output: &mut BufReader<ChildStdout>,
) -> Result<String, Fault> {
    input.write_all(request.as_bytes()).map_err(|_| closed())?;
    for _ in 0..=MAX_COMMENTS {
        match read_line(output) {
            Ok(Some(line)) if says_nothing(&line) => {}
            Ok(Some(line)) if String::from_utf8_lossy(output.buffer()).lines().all(says_nothing) => {
                return Ok(line);
            }
            Ok(Some(line)) => {
                return Err(Fault::Forfeit(format!("wrote more lines after {}", excerpt(&line))));
            }
            Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                return Err(Fault::Forfeit(error.to_string()));
            }
            Ok(None) | Err(_) => return Err(closed()),
        }
    }
    Err(Fault::Forfeit(format!("wrote over {MAX_COMMENTS} lines without an answer")))
}

/// Reads to the end, so that the program never waits for us, and keeps the start of the last line.
fn last_line(mut errors: ChildStderr) -> String {
    const KEPT_BYTES: usize = 4096;
    const KEPT_LETTERS: usize = 200;
    let (mut tail, mut chunk) = (Vec::new(), [0; KEPT_BYTES]);
    while let Ok(count @ 1..) = errors.read(&mut chunk) {
        tail.extend(&chunk[..count]);
        tail.drain(..tail.len().saturating_sub(KEPT_BYTES));
    }
    let tail = String::from_utf8_lossy(&tail);
    tail.trim_end().lines().next_back().unwrap_or_default().trim().chars().take(KEPT_LETTERS).collect()
}

//! A program in a pseudo-terminal, and the screen that it draws there.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize};
use rustix::process::{Pid, Signal};

use crate::common::Sandbox;

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Pty {
    master: Box<dyn MasterPty + Send>,
    child: Running,
    keyboard: Option<Box<dyn Write + Send>>,
    output: Receiver<Vec<u8>>,
    reader: JoinHandle<()>,
    parser: vt100::Parser,
    modes_before: String,
    pub bytes: Vec<u8>,
}

struct Running(Box<dyn Child + Send + Sync>);

pub fn command(sandbox: &Sandbox, program: &str, arguments: &[&str]) -> CommandBuilder {
    let mut command = CommandBuilder::new(program);
    command.args(arguments);
    command.cwd(sandbox.path(""));
    command.env("SLIDE2048_HOME", ".");
    command.env("TERM", "xterm-256color");
    command.env("COLORTERM", "truecolor");
    command.env("LANG", "C.UTF-8");
    ["NO_COLOR", "LC_ALL", "LC_CTYPE", "TERM_PROGRAM"].iter().for_each(|name| command.env_remove(name));
    command
}

pub fn game(sandbox: &Sandbox, arguments: &[&str]) -> CommandBuilder {
    command(sandbox, env!("CARGO_BIN_EXE_slide2048"), arguments)
}

impl Pty {
    /// The game at 80x24, once it has drawn its first frame.
    pub fn play(sandbox: &Sandbox, arguments: &[&str]) -> Self {
        let mut pty = Self::spawn(game(sandbox, arguments));
        pty.wait_for("q quit");
        pty
    }

    pub fn spawn(command: CommandBuilder) -> Self {
        let pair = portable_pty::native_pty_system().openpty(PtySize::default()).unwrap();
        let modes_before = format!("{:?}", pair.master.get_termios());
        let child = Running(pair.slave.spawn_command(command).unwrap());
        let (mut source, (sender, output)) = (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        let reader = thread::spawn(move || {
            let mut buffer = [0; 1 << 14];
            while let Ok(length @ 1..) = source.read(&mut buffer)
                && sender.send(buffer[..length].to_vec()).is_ok()
            {}
        });
        let (master, parser) = (pair.master, vt100::Parser::new(24, 80, 0));
        Self { master, child, keyboard: None, output, reader, parser, modes_before, bytes: Vec::new() }
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        let keyboard = self.keyboard.get_or_insert_with(|| self.master.take_writer().unwrap());
        keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// The window starts out blank, so that only what is drawn afresh can be seen.
    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.parser.screen_mut().set_size(rows, cols);
        self.parser.process(b"\x1b[2J");
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        self.child.signal(signal);
        self
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    pub fn text(&self) -> String {
        let rows = self.screen().rows(0, self.screen().size().1);
        rows.map(|row| row.trim_end().to_owned() + "\n").collect()
    }

    /// The screen's text with single spaces between the words.
    pub fn words(&self) -> String {
        self.text().split_whitespace().collect::<Vec<_>>().join(" ") + " "
    }

    #[track_caller]
    pub fn wait_for(&mut self, words: &str) -> &mut Self {
        self.wait_until(words, |pty| pty.words().contains(words))
    }

    /// Waits for a whole frame of which `holds` is true.
    #[track_caller]
    pub fn wait_until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        let last = |bytes: &[u8], mark: &[u8]| bytes.windows(mark.len()).rposition(|window| window == mark);
        while last(&self.bytes, b"[?2026h") > last(&self.bytes, b"[?2026l") || !holds(self) {
            assert!(self.read(deadline), "never saw {what:?} in\n{}", self.text());
        }
        self
    }

    fn read(&mut self, deadline: Instant) -> bool {
        let left = deadline.checked_duration_since(Instant::now());
        let Some(bytes) = left.and_then(|left| self.output.recv_timeout(left).ok()) else { return false };
        self.parser.process(&bytes);
        self.bytes.extend(bytes);
        true
    }

    /// Waits for the program to end, and checks that it has left the terminal as it found it.
    #[track_caller]
    pub fn finish(&mut self) -> u32 {
        let deadline = Instant::now() + PATIENCE;
        while self.read(deadline) {}
        let status = self.child.status();
        assert_eq!(format!("{:?}", self.master.get_termios()), self.modes_before);
        assert!(!self.screen().hide_cursor() && !self.screen().alternate_screen());
        assert_eq!(self.screen().mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        status
    }

    /// Closes the terminal under the program, and waits for it to end.
    pub fn hang_up(mut self) -> u32 {
        // The reader lets go of the terminal at the next output, which the new size brings.
        drop(self.output);
        self.master.resize(PtySize { rows: 30, ..PtySize::default() }).unwrap();
        self.child.signal(Signal::WINCH);
        self.reader.join().unwrap();
        drop(self.master);
        self.child.status()
    }
}

impl Running {
    fn signal(&self, signal: Signal) {
        let id = self.0.process_id().unwrap();
        rustix::process::kill_process(Pid::from_raw(id as i32).unwrap(), signal).unwrap();
    }

    fn status(&mut self) -> u32 {
        let deadline = Instant::now() + PATIENCE;
        loop {
            if let Some(status) = self.0.try_wait().unwrap() {
                return status.exit_code();
            }
            assert!(Instant::now() < deadline, "the program does not end");
            thread::sleep(Duration::from_millis(5));
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if matches!(self.0.try_wait(), Ok(None)) {
            let _ = self.0.kill();
            let _ = self.0.wait();
        }
    }
}

//! Taking over the terminal, and giving it back whatever happens.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::event::{DisableBracketedPaste, EnableBracketedPaste};
use crossterm::style::{Attribute, Print, SetAttribute};
use crossterm::terminal::{
    self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{cursor, execute};

static TAKEN: AtomicBool = AtomicBool::new(false);

/// Gives the terminal back when it is dropped, and when any thread panics.
#[derive(Debug)]
pub struct Terminal {
    /// Whether pasted text comes in one piece, rather than as keys.
    takes_pastes: bool,
}

impl Terminal {
    pub fn new(takes_pastes: bool) -> Self {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            give_back();
            report(panic);
            // After a panic on another thread, the game would go on without a screen.
            std::process::exit(101);
        }));
        Self { takes_pastes }
    }

    pub fn is_taken(&self) -> bool {
        TAKEN.load(Ordering::SeqCst)
    }

    /// Takes the terminal, unless the program runs in the background.
    pub fn take(&self) -> io::Result<()> {
        if !is_in_foreground() {
            return Ok(());
        }
        // After a stop that could not be caught, the shell has changed the modes behind crossterm's back.
        give_back();
        TAKEN.store(true, Ordering::SeqCst);
        terminal::enable_raw_mode()?;
        if self.takes_pastes {
            execute!(io::stdout(), EnableBracketedPaste)?;
        }
        execute!(io::stdout(), EnterAlternateScreen, DisableLineWrap, cursor::Hide, Print(wheel().0))
    }

    /// Columns and rows.
    pub fn size(&self) -> (u16, u16) {
        // A serial line, or a terminal that nobody has sized, says 0.
        terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0).unwrap_or((80, 24))
    }

    pub fn write(&self, text: &str) -> io::Result<()> {
        let mut output = io::stdout().lock();
        output.write_all(text.as_bytes())?;
        output.flush()
    }

    /// Gives the terminal back and stops until `fg`. Like the shell's own Ctrl-Z, the key stops the
    /// whole job, which a signal from elsewhere does not.
    #[cfg(unix)]
    pub fn suspend(&self, whole_job: bool) {
        use rustix::process::{self, Signal};
        // Started by the terminal itself, the program has no shell that could bring it back.
        if process::getsid(None) == Ok(process::getpgrp()) {
            return;
        }
        give_back();
        let _ = match whole_job {
            true => process::kill_current_process_group(Signal::STOP),
            false => process::kill_process(process::getpid(), Signal::STOP),
        };
    }

    #[cfg(not(unix))]
    pub fn suspend(&self, _whole_job: bool) {}
}

impl Drop for Terminal {
    fn drop(&mut self) {
        give_back();
    }
}

/// What stops the terminal from sending the mouse wheel as arrow keys, and what undoes that.
fn wheel() -> (&'static str, &'static str) {
    let is = |variable, names: &[&str]| {
        std::env::var(variable).is_ok_and(|value| names.iter().any(|name| value.contains(name)))
    };
    if is("TERM", &["tmux", "screen", "kitty"]) || is("TERM_PROGRAM", &["tmux", "vscode", "Apple_Terminal"]) {
        // These do not know mode 1007, so the game asks for the mouse and ignores it. That is the second
        // choice, because selecting text then needs Shift.
        ("\x1b[?1000h\x1b[?1006h", "\x1b[?1006l\x1b[?1000l")
    } else {
        // The mode is saved and restored. A terminal that cannot do that is left with it on, as most start.
        ("\x1b[?1007s\x1b[?1007l", "\x1b[?1007h\x1b[?1007r")
    }
}

fn give_back() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        // These fail only on a terminal that is gone.
        let reset = SetAttribute(Attribute::Reset);
        let _ = execute!(
            io::stdout(),
            reset,
            Print(wheel().1),
            DisableBracketedPaste,
            EnableLineWrap,
            LeaveAlternateScreen,
            cursor::Show
        );
        let _ = terminal::disable_raw_mode();
    }
}

#[cfg(unix)]
fn is_in_foreground() -> bool {
    rustix::termios::tcgetpgrp(io::stdin()).ok().is_none_or(|group| group == rustix::process::getpgrp())
}

#[cfg(not(unix))]
fn is_in_foreground() -> bool {
    true
}

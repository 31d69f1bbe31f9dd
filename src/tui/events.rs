//! Everything that can wake the game, on one channel.

use std::io::{self, IsTerminal};
use std::sync::mpsc::Sender;
use std::thread;
use std::time::Duration;

use crossterm::event::{self, KeyEvent};

/// How often a silent terminal is checked for having been closed.
const HANG_UP_CHECK: Duration = Duration::from_millis(500);
/// How long the game gets to end by itself. It cannot while the terminal takes no output.
const GRACE: Duration = Duration::from_secs(5);

#[derive(Clone, Debug)]
#[cfg_attr(not(unix), allow(dead_code, reason = "some events come only from signals"))]
pub enum Event {
    Key(KeyEvent),
    Paste(String),
    Resized,
    /// The bot has something to report.
    Bot,
    /// A signal asks the program to end, or the terminal is gone.
    End,
    /// Another program asks this one to pause.
    Pause,
    /// The program goes on after a pause, and the terminal may be in any state.
    Continued,
}

/// Starts the threads that listen. They last as long as the program.
pub fn listen(events: &Sender<Event>) -> io::Result<()> {
    #[cfg(unix)]
    listen_to_signals(events.clone())?;
    // Sets up the watch for a new window size, before the first frame measures the window.
    event::poll(Duration::ZERO)?;
    let events = events.clone();
    thread::Builder::new().spawn(move || {
        // Reading fails only on a terminal that is gone.
        let _ = pass_on_input(&events);
        end(&events)
    })?;
    Ok(())
}

/// Returns when the terminal is gone. Only a controlling terminal says so with SIGHUP, and to
/// crossterm a closed one is only silent.
fn pass_on_input(events: &Sender<Event>) -> io::Result<()> {
    loop {
        if event::poll(HANG_UP_CHECK)? {
            // Nobody listens while the program ends.
            let _ = match event::read()? {
                event::Event::Key(key) => events.send(Event::Key(key)),
                event::Event::Paste(text) => events.send(Event::Paste(text)),
                event::Event::Resize(..) => events.send(Event::Resized),
                _ => Ok(()),
            };
        } else if !io::stdin().is_terminal() {
            return Ok(());
        }
    }
}

#[cfg(unix)]
fn listen_to_signals(events: Sender<Event>) -> io::Result<()> {
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};

    let mut signals =
        signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGCONT])?;
    thread::Builder::new().spawn(move || {
        for signal in signals.forever() {
            let _ = match signal {
                SIGTSTP => events.send(Event::Pause),
                SIGCONT => events.send(Event::Continued),
                _ => end(&events),
            };
        }
    })?;
    Ok(())
}

fn end(events: &Sender<Event>) -> ! {
    let _ = events.send(Event::End);
    thread::sleep(GRACE);
    // Every move that was shown is saved already.
    let _ = crossterm::terminal::disable_raw_mode();
    signal_hook::low_level::exit(130)
}

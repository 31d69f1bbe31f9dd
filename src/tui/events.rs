//! Everything that can wake the game, on one channel.

use std::io;
use std::sync::mpsc::Sender;
use std::thread;

use crossterm::event;

use super::keys::Key;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(unix), allow(dead_code, reason = "some events come only from signals"))]
pub enum Event {
    Key(Key),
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
    unix::listen(events)?;
    // Sets up the watch for a new window size, before the first frame measures the window.
    event::poll(std::time::Duration::ZERO)?;
    let events = events.clone();
    thread::Builder::new().spawn(move || {
        while let Ok(event) = event::read() {
            let event = match event {
                event::Event::Key(key) => Key::of_event(key).map(Event::Key),
                event::Event::Resize(..) => Some(Event::Resized),
                _ => None,
            };
            if event.is_some_and(|event| events.send(event).is_err()) {
                return;
            }
        }
        let _ = events.send(Event::End);
    })?;
    Ok(())
}

#[cfg(unix)]
mod unix {
    use std::sync::mpsc::Sender;
    use std::time::Duration;
    use std::{io, thread};

    use rustix::event::{PollFd, PollFlags, poll};
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    use signal_hook::iterator::Signals;

    use super::Event;

    /// How long the game gets to end by itself. It cannot while the terminal takes no output.
    const GRACE: Duration = Duration::from_secs(5);

    pub fn listen(events: &Sender<Event>) -> io::Result<()> {
        let mut signals = Signals::new([SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGCONT])?;
        let (of_signals, of_hang_up) = (events.clone(), events.clone());
        thread::Builder::new().spawn(move || {
            for signal in signals.forever() {
                let _ = match signal {
                    SIGTSTP => of_signals.send(Event::Pause),
                    SIGCONT => of_signals.send(Event::Continued),
                    _ => end(&of_signals),
                };
            }
        })?;
        // Only a controlling terminal sends SIGHUP, and crossterm's reader spins on one that is gone.
        thread::Builder::new().spawn(move || {
            let input = io::stdin();
            let mut watched = [PollFd::new(&input, PollFlags::empty())];
            while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
            if watched[0].revents().intersects(PollFlags::HUP | PollFlags::ERR) {
                end(&of_hang_up);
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
}

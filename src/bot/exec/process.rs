//! A child process that is never left behind.

use std::io;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

#[cfg(windows)]
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

/// The process, until it has been ended.
pub struct Process(Option<Child>);

impl Process {
    pub fn spawn(words: &[String]) -> io::Result<(Self, ChildStdin, ChildStdout, ChildStderr)> {
        let (name, arguments) = words.split_first().ok_or(io::ErrorKind::InvalidInput)?;
        let mut command = Command::new(name);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // In a group of its own, whatever it starts can be ended with it.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        // On Windows a group of its own keeps Ctrl-C from it, which would look like a forfeit.
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NEW_PROCESS_GROUP);
        #[cfg(target_os = "linux")]
        die_with_this_thread(&mut command);
        let mut child = command.spawn()?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let process = Self(Some(child));
        let (Some(input), Some(output), Some(errors)) = pipes else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        Ok((process, input, output, errors))
    }

    /// Waits a while, then kills the process and its group. Returns its status if it ended by itself.
    pub fn end(&mut self, patience: Duration) -> Option<ExitStatus> {
        let mut child = self.0.take()?;
        let since = Instant::now();
        let status = loop {
            match child.try_wait() {
                Ok(None) if since.elapsed() < patience => std::thread::sleep(Duration::from_millis(1)),
                outcome => break outcome.ok().flatten(),
            }
        };
        // These fail only when there is nothing left to end.
        #[cfg(unix)]
        let _ = {
            use rustix::process::{Pid, Signal, kill_process_group};
            kill_process_group(Pid::from_child(&child), Signal::KILL)
        };
        let _ = child.kill();
        let _ = child.wait();
        status
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end(Duration::ZERO);
    }
}

/// When this program is killed outright it cannot tidy up, and a child that hangs would stay for ever.
#[cfg(target_os = "linux")]
#[allow(unsafe_code, reason = "the standard library has no safe way to make this call in the child")]
fn die_with_this_thread(command: &mut Command) {
    use std::os::unix::process::CommandExt;

    use rustix::process::{Signal, set_parent_process_death_signal};

    // SAFETY: between fork and exec this makes one system call. It neither allocates nor takes a lock.
    unsafe { command.pre_exec(|| Ok(set_parent_process_death_signal(Some(Signal::KILL))?)) };
}

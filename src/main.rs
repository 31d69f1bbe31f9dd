//! The `slide2048` program.

mod cli;
mod tui;

fn main() -> std::process::ExitCode {
    match cli::run(std::env::args_os()) {
        Ok(()) => std::process::ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}

//! The `slide2048` program. Its code is in the library, so that the Python package can bring it too.

fn main() -> std::process::ExitCode {
    slide2048::run_program(std::env::args_os()).into()
}

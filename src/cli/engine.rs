//! `engine`: a bot on standard input and output.

use std::io;

use slide2048::bot::protocol::Server;
use slide2048::{BotSpec, Size};

use super::Failure;
use super::options::{FoursOption, SizeOptions, ThreadOptions};

#[derive(clap::Args, Debug)]
#[command(
    after_help = "Requests, one a line: hello 1, new RxC SEED [fours=P], move POSITION, analyze POSITION, quit.\n\
                        The bot is set up for --size at the start, and again for any other board."
)]
pub struct Args {
    /// The bot to serve; `slide2048 bots` lists them
    #[arg(long, value_name = "SPEC", default_value_t)]
    bot: BotSpec,
    #[command(flatten)]
    size: SizeOptions,
    #[command(flatten)]
    fours: FoursOption,
    #[command(flatten)]
    threads: ThreadOptions,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let setup = super::news::setup(args.size.or(Size::CLASSIC)?)
        .fours(args.fours.get())
        .parallel(args.threads.start_pool()? > 1);
    let mut server = Server::new(args.bot, setup)?;
    // From inside the pool, a search shares out its work without a change of thread at every move.
    rayon::scope(|_| server.serve(io::stdin().lock(), io::stdout().lock())).map_err(|error| {
        match error.kind() {
            io::ErrorKind::InvalidData => Failure::input(error),
            _ => error.into(),
        }
    })
}

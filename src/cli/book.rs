//! `book`: solves the 4x4 endgame, and keeps the boards that games need.

use std::path::PathBuf;

use slide2048::internal::solve::Watch;
use slide2048::internal::store::{self, shown};
use slide2048::internal::tablebase::{Chances, Formation, Tablebase};
use slide2048::internal::text::grouped;

use super::options::ThreadOptions;
use super::{Failure, news, output, signals};

#[derive(clap::Args, Debug)]
pub struct Args {
    /// Where to write it; play from it with --bot formation:book=FILE
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Keep the boards that best play meets once in 2^N times or more; 19 is built in
    #[arg(long, value_name = "N", default_value_t = 19, value_parser = clap::value_parser!(u8).range(1..=24), allow_negative_numbers = true)]
    rarity: u8,
    #[command(flatten)]
    threads: ThreadOptions,
}

pub fn run(args: Args) -> Result<(), Failure> {
    store::check_writable(&args.out).map_err(Failure::input)?;
    args.threads.start_pool()?;
    output::notice("solving the endgame, which takes about 4 minutes of one core and 3 GB of memory");
    let progress = news::progress_bar();
    let chances =
        Chances::solve(Formation::FULL, Watch { stop: &signals::stop_on_interrupt()?, progress: &progress })?;
    let book = Tablebase::new(&chances, 1.0 / f64::from(1 << args.rarity));
    book.save(&args.out)?;
    progress(1.0);
    let (valued, kept) = (grouped(chances.boards()), grouped(book.boards() as u64));
    output::line(format!("valued {valued} boards, and kept {kept} in {}", shown(&args.out)))
}

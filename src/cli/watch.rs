//! `slide2048 watch`: the game's screen, with a bot at the keys.

use slide2048::arena::Until;
use slide2048::session::{Options, Speed};

use super::options::LimitOptions;
use super::{Failure, play};

#[derive(clap::Args, Debug)]
pub struct Args {
    /// Moves a second, 1 to 1000, or max
    #[arg(long, value_name = "N", default_value = "10", allow_negative_numbers = true)]
    speed: Speed,
    /// Which game of the seed's run, from 0, as `autoplay` names its best
    #[arg(long, default_value_t = 0, requires = "seed", allow_negative_numbers = true)]
    index: u64,
    #[command(flatten)]
    play: play::Args,
    #[command(flatten)]
    limits: LimitOptions,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let (speed, rule) = (args.speed, args.limits.rule(Until::End));
    args.play.play(args.index, |options| Options { bot_plays: true, speed, rule, ..options })
}

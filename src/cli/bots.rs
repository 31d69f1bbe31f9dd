//! `bots`: the list of bots, or the keys of one.

use slide2048::bot::Listing;
use slide2048::{BotSpec, Size};

use super::{Failure, output};

#[derive(clap::Args, Debug)]
pub struct Args {
    /// The bot whose keys are listed
    #[arg(value_name = "NAME")]
    bot: Option<BotSpec>,
    /// List its tuning keys too, which any release may change
    #[arg(long, requires = "bot")]
    all: bool,
    /// The board whose defaults and presets are shown
    #[arg(long, value_name = "ROWSxCOLUMNS", default_value_t = Size::CLASSIC)]
    size: Size,
    /// Print one JSON object, with every key
    #[arg(long)]
    json: bool,
}

pub fn run(Args { bot, all, size, json }: Args) -> Result<(), Failure> {
    let listing = Listing { size, bot, has_tuning: all };
    let tip = if listing.bot.is_none() { " `bots NAME` lists its keys." } else { "" };
    if json { output::json(&listing) } else { output::line(format!("{listing}{tip}")) }
}

//! `bots`: every bot with its settings.

use slide2048::Size;
use slide2048::internal::bot::Listing;

use super::{Failure, output};

#[derive(clap::Args, Debug)]
pub struct Args {
    /// The board whose defaults and presets are shown
    #[arg(long, value_name = "ROWSxCOLUMNS", default_value_t = Size::CLASSIC)]
    size: Size,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(Args { size, json }: Args) -> Result<(), Failure> {
    if json { output::json(&Listing(size)) } else { output::line(Listing(size)) }
}

//! `train ntuple`.

use slide2048::internal::train::{TdSettings, Tuples};

use super::{Common, Failure, within};

#[derive(clap::Args, Debug)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    #[command(flatten)]
    common: Common,
    /// Groups of cells, numbered row by row, such as 0123,4567,0145 or 0-1-8-9; each is also read in
    /// the board's mirror images [default on 4x4: 012345,456789,012456,45689a,0123,4567,0145,1256]
    #[arg(long, value_name = "CELLS")]
    tuples: Option<Tuples>,
    /// The learning rate, before temporal coherence lowers it for each weight
    #[arg(long, default_value_t = TdSettings::default().rate, value_parser = within(1e-6..=1e3))]
    rate: f32,
    /// How much of a target comes from later moves, 0 to 1
    #[arg(long, default_value_t = TdSettings::default().lambda, value_parser = within(0.0..=1.0))]
    lambda: f32,
    /// About how many moves ahead a death still counts
    #[arg(long, value_name = "MOVES", default_value_t = TdSettings::default().horizon, value_parser = within(2.0..=1e6))]
    horizon: f32,
    /// Shortens the steps in positions that are nearly sure to live or die
    #[arg(long, default_value_t = TdSettings::default().damping, value_parser = within(1e-4..=1.0))]
    damping: f32,
    /// Moves of practice in hard phases, for each move of a whole game
    #[arg(long, value_name = "MOVES", default_value_t = TdSettings::default().practice, value_parser = within(0.0..=1e3))]
    practice: f32,
    /// How finely --export rounds the weights; more is larger and stronger
    #[arg(long, default_value_t = TdSettings::default().detail, value_parser = within(1e-3..=1e3))]
    detail: f32,
}

pub fn run(
    Args { common, tuples, rate, lambda, horizon, damping, practice, detail }: Args,
) -> Result<(), Failure> {
    let settings = TdSettings { rate, lambda, horizon, damping, practice, detail };
    common.train(TdSettings::LEARNER, None, |size, resumed| Ok(settings.learner(tuples, size, resumed)?))
}

//! `train ntuple`.

use slide2048::lab::{TdSettings, Tuples};

use super::{Common, Failure};

#[derive(clap::Args, Debug)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    typed: Typed,
}

#[derive(clap::Args, Debug)]
#[command(next_help_heading = super::SETTINGS)]
struct Typed {
    /// Groups of cells, numbered row by row, such as 0123,4567,0145 or 0-1-8-9; each is also read in
    /// the board's mirror images [default on 4x4: 012345,456789,012456,45689a,0123,4567,0145,1256]
    #[arg(long, value_name = "CELLS")]
    tuples: Option<Tuples>,
    /// The learning rate, before temporal coherence lowers it for each weight [default: 1]
    #[arg(long)]
    rate: Option<f32>,
    /// How much of a target comes from later moves, 0 to 1 [default: 0.5]
    #[arg(long)]
    lambda: Option<f32>,
    /// About how many moves ahead a death still counts [default: 500]
    #[arg(long, value_name = "MOVES")]
    horizon: Option<f32>,
    /// Shortens the steps in positions that are nearly sure to live or die [default: 0.02]
    #[arg(long)]
    damping: Option<f32>,
    /// Moves of practice in hard phases, for each move of a whole game [default: 7]
    #[arg(long, value_name = "MOVES")]
    practice: Option<f32>,
    /// How finely --export rounds the weights; more is larger and stronger [default: 1]
    #[arg(long)]
    detail: Option<f32>,
}

pub fn run(Args { common, typed }: Args) -> Result<(), Failure> {
    let change = |kept: TdSettings| TdSettings {
        rate: typed.rate.unwrap_or(kept.rate),
        lambda: typed.lambda.unwrap_or(kept.lambda),
        horizon: typed.horizon.unwrap_or(kept.horizon),
        damping: typed.damping.unwrap_or(kept.damping),
        practice: typed.practice.unwrap_or(kept.practice),
        detail: typed.detail.unwrap_or(kept.detail),
    };
    common.train(TdSettings::LEARNER, None, change, |settings, size, resumed| {
        Ok(settings.learner(typed.tuples, size, resumed)?)
    })
}

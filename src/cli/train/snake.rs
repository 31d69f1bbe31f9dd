//! `train snake`.

use slide2048::lab::{SnakeSettings, SnakeTrainer};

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
    /// The moves of the whole training, resumed runs included [default: 500000000]
    #[arg(long)]
    moves: Option<u64>,
    /// About how many moves ahead a break in the chain still counts [default: 120]
    #[arg(long, value_name = "MOVES")]
    horizon: Option<f32>,
    /// What a 256 behind a smaller tile costs at each move, as a share of a break [default: 0.005]
    #[arg(long)]
    disorder: Option<f32>,
    /// How finely --export rounds the weights; more is larger and stronger [default: 1]
    #[arg(long)]
    detail: Option<f32>,
}

pub fn run(Args { mut common, typed }: Args) -> Result<(), Failure> {
    if common.size.sides() != [None; 2] {
        return Err(Failure::input("one snake network learns every board; leave out the size"));
    }
    common.check_plays_no_games(SnakeTrainer::LEARNER)?;
    common.size = SnakeTrainer::size().into();
    let change = |kept: SnakeSettings| SnakeSettings {
        moves: typed.moves.unwrap_or(kept.moves),
        horizon: typed.horizon.unwrap_or(kept.horizon),
        disorder: typed.disorder.unwrap_or(kept.disorder),
        detail: typed.detail.unwrap_or(kept.detail),
    };
    common.train(SnakeTrainer::LEARNER, None, change, |settings, _, resumed| {
        Ok(Box::new(match resumed {
            Some(mut file) => SnakeTrainer::resume(&mut file, settings)?,
            None => SnakeTrainer::new(settings).map_err(Failure::input)?,
        }))
    })
}

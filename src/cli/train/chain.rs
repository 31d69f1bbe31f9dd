//! `train chain`.

use slide2048::lab::{ChainSettings, ChainTrainer};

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
    /// The moves of the whole training, resumed runs included; over them the horizon grows and the steps shrink [default: 150000000]
    #[arg(long)]
    moves: Option<u64>,
    /// About how many moves ahead a fault in the chain still counts [default: 220]
    #[arg(long, value_name = "MOVES")]
    horizon: Option<f32>,
    /// What a 256 behind a small tile costs at each move, as a share of a lost game [default: 0.0001]
    #[arg(long)]
    disorder: Option<f32>,
    /// The share of made-up chains that are about to merge into the first row [default: 0.5]
    #[arg(long)]
    cascades: Option<f32>,
    /// How finely --export rounds the weights; more is larger and stronger [default: 1]
    #[arg(long)]
    detail: Option<f32>,
}

pub fn run(Args { common, typed }: Args) -> Result<(), Failure> {
    common.check_plays_no_games(ChainTrainer::LEARNER)?;
    if common.size.sides() == [None; 2] && !common.resume {
        return Err(Failure::input(
            "each width of board has its own chain network; choose one, as with --size 4x5",
        ));
    }
    let change = |kept: ChainSettings| ChainSettings {
        moves: typed.moves.unwrap_or(kept.moves),
        horizon: typed.horizon.unwrap_or(kept.horizon),
        disorder: typed.disorder.unwrap_or(kept.disorder),
        cascades: typed.cascades.unwrap_or(kept.cascades),
        detail: typed.detail.unwrap_or(kept.detail),
    };
    common.train(ChainTrainer::LEARNER, None, change, |settings, size, resumed| {
        Ok(Box::new(match resumed {
            Some(mut file) => ChainTrainer::resume(&mut file, settings)?,
            None => ChainTrainer::new(size, settings).map_err(Failure::input)?,
        }))
    })
}

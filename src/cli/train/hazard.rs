//! `train hazard`.

use std::path::PathBuf;

use slide2048::Size;
use slide2048::formats::WeightFile;
use slide2048::lab::{HazardSettings, HazardTrainer};

use super::{Common, Failure};

#[derive(clap::Args, Debug)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    #[command(flatten)]
    common: Common,
    /// Start from these weights, an export or a checkpoint, with a schedule of its own
    #[arg(long, value_name = "FILE", conflicts_with = "resume")]
    from: Option<PathBuf>,
    #[command(flatten)]
    typed: Typed,
}

#[derive(clap::Args, Debug)]
#[command(next_help_heading = super::SETTINGS)]
struct Typed {
    /// The moves of the whole training, resumed runs included; over them the horizon grows and the steps shrink [default: 450000000]
    #[arg(long)]
    moves: Option<u64>,
    /// The share of the full learning rates that the schedule starts from [default: 1]
    #[arg(long)]
    rate: Option<f32>,
    /// Multiplies the practice of stages with five or more tiles of 512 and up [default: 1]
    #[arg(long)]
    focus: Option<f32>,
    /// The share of practice that starts from snakes, rows and other arrangements that people play [default: 0.12]
    #[arg(long)]
    styles: Option<f32>,
    /// How finely --export rounds the weights; more is larger and stronger [default: 1]
    #[arg(long)]
    detail: Option<f32>,
}

pub fn run(Args { common, from, typed }: Args) -> Result<(), Failure> {
    let change = |kept: HazardSettings| HazardSettings {
        moves: typed.moves.unwrap_or(kept.moves),
        rate: typed.rate.unwrap_or(kept.rate),
        focus: typed.focus.unwrap_or(kept.focus),
        styles: typed.styles.unwrap_or(kept.styles),
        detail: typed.detail.unwrap_or(kept.detail),
    };
    common.train(HazardTrainer::LEARNER, from.clone(), change, |settings, size, resumed| {
        if size != Size::CLASSIC {
            return Err(Failure::input(format!("the hazard network is for 4x4, not {size}")));
        }
        Ok(Box::new(match (resumed, from) {
            (Some(mut file), _) => HazardTrainer::resume(&mut file, settings)?,
            (None, Some(path)) => {
                HazardTrainer::from_weights(&mut WeightFile::load(&path, HazardTrainer::LEARNER)?, settings)?
            }
            (None, None) => HazardTrainer::new(settings).map_err(Failure::input)?,
        }))
    })
}

//! `train hazard`.

use std::path::PathBuf;

use slide2048::Size;
use slide2048::internal::train::{HazardSettings, HazardTrainer, WeightFile};

use super::{Common, Failure, within};

#[derive(clap::Args, Debug)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    #[command(flatten)]
    common: Common,
    /// The moves of the whole training, resumed runs included; over them the horizon grows and the steps shrink
    #[arg(long, default_value_t = HazardSettings::default().moves, value_parser = clap::value_parser!(u64).range(1..))]
    moves: u64,
    /// The share of the full learning rates that the schedule starts from
    #[arg(long, default_value_t = HazardSettings::default().rate, value_parser = within(1e-6..=1e3))]
    rate: f32,
    /// Multiplies the practice of stages with five or more tiles of 512 and up
    #[arg(long, default_value_t = HazardSettings::default().focus, value_parser = within(0.0..=1e3))]
    focus: f32,
    /// The share of practice that starts from snakes, rows and other arrangements that people play
    #[arg(long, default_value_t = HazardSettings::default().styles, value_parser = within(0.0..=1.0))]
    styles: f32,
    /// Start from these weights, an export or a checkpoint, with a schedule of its own
    #[arg(long, value_name = "FILE", conflicts_with = "resume")]
    from: Option<PathBuf>,
    /// How finely --export rounds the weights; more is larger and stronger
    #[arg(long, default_value_t = HazardSettings::default().detail, value_parser = within(1e-3..=1e3))]
    detail: f32,
}

pub fn run(Args { common, moves, rate, focus, styles, from, detail }: Args) -> Result<(), Failure> {
    let settings = HazardSettings { moves, rate, focus, styles, detail };
    common.train(HazardTrainer::LEARNER, from.clone(), |size, resumed| {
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

//! `train snake`.

use slide2048::internal::train::{SnakeSettings, SnakeTrainer};

use super::{Common, Failure, within};

#[derive(clap::Args, Debug)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    #[command(flatten)]
    common: Common,
    /// The moves of the whole training, resumed runs included
    #[arg(long, default_value_t = SnakeSettings::default().moves, value_parser = clap::value_parser!(u64).range(1..))]
    moves: u64,
    /// About how many moves ahead a break in the chain still counts
    #[arg(long, value_name = "MOVES", default_value_t = SnakeSettings::default().horizon, value_parser = within(2.0..=1e6))]
    horizon: f32,
    /// What a 256 behind a smaller tile costs at each move, as a share of a break
    #[arg(long, default_value_t = SnakeSettings::default().disorder, value_parser = within(0.0..=1.0))]
    disorder: f32,
    /// How finely --export rounds the weights; more is larger and stronger
    #[arg(long, default_value_t = SnakeSettings::default().detail, value_parser = within(1e-3..=1e3))]
    detail: f32,
}

pub fn run(Args { mut common, moves, horizon, disorder, detail }: Args) -> Result<(), Failure> {
    if common.size.sides() != [None; 2] {
        return Err(Failure::input("one snake network learns every board; leave out the size"));
    }
    if common.games.is_some() {
        return Err(Failure::input("the snake network plays no whole games; use --moves or --time"));
    }
    common.size = SnakeTrainer::size().into();
    let settings = SnakeSettings { moves, horizon, disorder, detail };
    common.train(SnakeTrainer::LEARNER, None, |_, resumed| {
        Ok(Box::new(match resumed {
            Some(mut file) => SnakeTrainer::resume(&mut file, settings)?,
            None => SnakeTrainer::new(settings).map_err(Failure::input)?,
        }))
    })
}

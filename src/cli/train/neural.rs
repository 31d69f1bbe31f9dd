//! `slide2048 train dqn` and `slide2048 train sarsa`.

use slide2048::lab::{Hidden, NeuralSettings, Rule};

use super::{Common, Failure};

#[derive(clap::Args, Debug)]
pub struct Args {
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    typed: Hyperparameters,
}

#[derive(clap::Args, Debug)]
#[command(next_help_heading = super::SETTINGS)]
struct Hyperparameters {
    /// The widths of 1 to 4 hidden layers, each a multiple of 32 [default: 256,32]
    #[arg(long, value_name = "N,N")]
    hidden: Option<Hidden>,
    /// Adam's step size at the start [default: 0.002]
    #[arg(long, value_name = "RATE", allow_negative_numbers = true)]
    learning_rate: Option<f32>,
    /// Halve the learning rate over this many moves, down to 1/64; 0 for never [default: 10000000]
    #[arg(long, value_name = "MOVES", allow_negative_numbers = true)]
    half_life: Option<u64>,
    /// What a point is worth for each move that it lies ahead [default: 0.99]
    #[arg(long, value_name = "GAMMA", allow_negative_numbers = true)]
    discount: Option<f32>,
    /// The share of moves that are made at random [default: 0.001]
    #[arg(long, value_name = "SHARE", allow_negative_numbers = true)]
    epsilon: Option<f32>,
    /// The steps replayed for each update; one thread is used for each 64 [default: 256]
    #[arg(long, value_name = "STEPS", allow_negative_numbers = true)]
    batch: Option<usize>,
    /// The steps that the replay memory holds [default: 50000]
    #[arg(long, value_name = "STEPS", allow_negative_numbers = true)]
    replay: Option<usize>,
    /// The updates between copies to the target network [default: 20]
    #[arg(long, value_name = "UPDATES", allow_negative_numbers = true)]
    target_sync: Option<u64>,
    /// The games played side by side; each makes one move between updates [default: 256]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    parallel_games: Option<usize>,
}

pub fn run(rule: Rule, Args { common, typed }: Args) -> Result<(), Failure> {
    let change = |mut settings: NeuralSettings| {
        settings.hidden = typed.hidden.unwrap_or(settings.hidden);
        settings.learning_rate = typed.learning_rate.unwrap_or(settings.learning_rate);
        settings.half_life = typed.half_life.unwrap_or(settings.half_life);
        settings.discount = typed.discount.unwrap_or(settings.discount);
        settings.epsilon = typed.epsilon.unwrap_or(settings.epsilon);
        settings.batch = typed.batch.unwrap_or(settings.batch);
        settings.replay = typed.replay.unwrap_or(settings.replay);
        settings.target_sync = typed.target_sync.unwrap_or(settings.target_sync);
        settings.parallel_games = typed.parallel_games.unwrap_or(settings.parallel_games);
        settings
    };
    common.train(rule.name(), None, change, |settings, size, resumed| {
        Ok(rule.learner(settings, size, resumed)?)
    })
}

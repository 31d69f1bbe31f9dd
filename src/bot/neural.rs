//! `dqn` and `sarsa`: the move that a neural network values most, with no search.

use std::path::Path;
use std::sync::Arc;

use super::{Analysis, Bot, BotError, BotFactory, Kind, Method, Settings, Setup, SpecError};
use crate::engine::eval::neural::{Encoder, Moves, Network, Workspace, points};
use crate::formats::store::weights::WeightFile;
use crate::formats::store::{StoreError, built_in};
use crate::params::Key;
use crate::{Direction, Grid, Size};

const WEIGHTS: Key = Key::text("weights", "built in, for 4x4", "a file of trained weights");

pub const DQN: Kind = Kind {
    name: "dqn",
    summary: "a neural network trained by double Q-learning, with no search",
    method: Method::Other,
    plays: |size| size == Size::CLASSIC,
    keys: |_| vec![WEIGHTS],
    prepare: |settings, setup| prepare("dqn", settings, setup),
};

pub const SARSA: Kind = Kind {
    name: "sarsa",
    summary: "the same network trained by SARSA",
    method: Method::Other,
    plays: |size| size == Size::CLASSIC,
    keys: |_| vec![WEIGHTS],
    prepare: |settings, setup| prepare("sarsa", settings, setup),
};

fn prepare(name: &'static str, settings: &Settings, setup: &Setup) -> Result<BotFactory, SpecError> {
    let size = setup.size;
    let file = match settings.text(&WEIGHTS) {
        Some(path) => WeightFile::load_only(Path::new(path), name, |tensor| tensor.starts_with("layer")),
        None if size == Size::CLASSIC => {
            built_in::bytes(name).and_then(|bytes| WeightFile::built_in(bytes, name))
        }
        None => return Err(SpecError::no_weights(name, size)),
    };
    let network = Arc::new(file.and_then(|file| network(file, size)).map_err(|cause| settings.error(cause))?);
    Ok(settings.factory(move |_| Neural {
        encoder: Encoder::new(&network.shape),
        space: Workspace::new(&network.shape),
        network: Arc::clone(&network),
        moves: Moves::default(),
        outputs: Vec::new(),
    }))
}

fn network(mut file: WeightFile, size: Size) -> Result<Network, StoreError> {
    file.check_size(size)?;
    Network::take_from(&mut file)
}

struct Neural {
    network: Arc<Network>,
    encoder: Encoder,
    space: Workspace,
    moves: Moves,
    outputs: Vec<f32>,
}

impl Bot for Neural {
    fn choose(&mut self, grid: &Grid) -> Result<Option<Direction>, BotError> {
        Ok(self.analyze(grid)?.best())
    }

    /// A move's value is its points plus the discounted points that the network expects after it.
    fn analyze(&mut self, grid: &Grid) -> Result<Analysis, BotError> {
        let size = self.network.shape.size;
        if grid.size() != size {
            return Err(BotError::new(format!("the weights are for a {size} board, not {}", grid.size())));
        }
        self.moves.clear();
        self.encoder.list(grid, &mut self.moves);
        self.network.evaluate(&self.moves.boards, &mut self.space, &mut self.outputs);
        let mut values = [None; 4];
        for ((direction, gain), &output) in
            self.moves.directions.iter().zip(&self.moves.gains).zip(&self.outputs)
        {
            values[direction.index()] = Some(f64::from(gain + points(output)));
        }
        Ok(Analysis::new(values))
    }
}

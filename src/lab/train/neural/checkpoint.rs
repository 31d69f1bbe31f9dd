//! A neural learner in a weight file.
//!
//! The replay memory is left out, since it fills again in a second. The games in progress are kept:
//! if all began anew, the network would see only openings for a while, and forget the rest.

use super::{NeuralLearner, SetupError};
use crate::Grid;
use crate::engine::eval::neural::{Hidden, file};
use crate::formats::store::weights::{Contents, WeightFile};
use crate::lab::train::Settings;

const TARGET: &str = "target.";
const MEANS: &str = "adam.mean.";
const SQUARES: &str = "adam.square.";
const BOARDS: &str = "games.boards";
const SCORES: &str = "games.scores";

impl NeuralLearner {
    pub(super) fn contents(&self) -> Contents<'_> {
        let mut contents = self.settings.add_to(self.networks.online.exact(self.rule.name()));
        let target = &self.networks.target.parameters[..];
        for (prefix, values) in [(TARGET, target), (MEANS, &self.adam.means), (SQUARES, &self.adam.squares)] {
            contents = file::put(contents, prefix, self.shape(), values);
        }
        let games = self.workers.iter().flat_map(|worker| &worker.players).map(|player| &player.game);
        let count = games.clone().count();
        let ranks = games.clone().flat_map(|game| game.grid().ranks()).copied();
        contents
            .note("moves", self.moves)
            .note("updates", self.updates)
            .tensor_from(BOARDS, &[count, self.shape().size.cells()], ranks)
            .tensor_from(SCORES, &[count], games.map(|game| game.score()))
    }

    pub(super) fn restore(&mut self, mut file: WeightFile) -> Result<(), SetupError> {
        let shape = self.shape().clone();
        file.check_size(shape.size)?;
        let hidden: Hidden = file.note("hidden")?;
        if hidden != shape.hidden {
            return Err(file.error(format!("its hidden layers are {hidden}, not {}", shape.hidden)).into());
        }
        file::take(&mut file, "", &shape, &mut self.networks.online.parameters)?;
        file::take(&mut file, TARGET, &shape, &mut self.networks.target.parameters)?;
        file::take(&mut file, MEANS, &shape, &mut self.adam.means)?;
        file::take(&mut file, SQUARES, &shape, &mut self.adam.squares)?;
        (self.moves, self.updates) = (file.note("moves")?, file.note("updates")?);

        let scores = file.take::<u64>(SCORES)?;
        let boards = file.take_shaped::<u8>(BOARDS, &[scores.len(), shape.size.cells()])?;
        for (ranks, &score) in boards.chunks_exact(shape.size.cells()).zip(&*scores) {
            let grid = Grid::from_ranks(shape.size, ranks).map_err(|cause| file.error(cause))?;
            self.saved_games.push((grid, score));
        }
        Ok(())
    }
}

//! 4x4 as a problem for the solver, with the hazard network as its guide.

use super::likely::{Estimate, Problem};
use crate::board::Packed;
use crate::eval::hazard::Network;

/// Once the tiles add up to the goal, the guesses fall to nothing over this much more. If they did not, play would put
/// off the last merges for good.
const GRACE: u32 = 160;

/// Where a solve ends.
#[derive(Clone, Copy, Debug)]
pub struct End {
    /// No board with a greater tile sum is kept.
    pub last_sum: u32,
    /// The rank of the tile that wins, at most 16. With none, the boards past the last sum are worth the network's
    /// chance of passing their stage.
    pub tile: Option<u8>,
}

impl End {
    /// Making a tile, from boards with this tile sum.
    pub fn making(rank: u8, sum: u32) -> Self {
        Self { last_sum: sum.max(1 << rank) + GRACE, tile: Some(rank) }
    }

    /// The last stage that has to be passed.
    pub fn stage(self) -> usize {
        self.tile.map_or(self.last_sum, |rank| (1 << rank) - 1) as usize / 512
    }
}

/// The real 4x4 game, up to an end.
#[derive(Clone, Copy)]
pub struct Classic<'a> {
    /// Guesses the boards' values.
    pub guide: &'a Network,
    /// Values the boards past the last sum.
    pub judge: &'a Network,
    pub end: End,
}

impl<'a> Classic<'a> {
    /// With one network as both guide and judge.
    pub fn new(network: &'a Network, end: End) -> Self {
        Self { guide: network, judge: network, end }
    }

    /// The chance of passing the stages after this one, up to the end, from their best entries.
    pub fn tail(&self, stage: usize) -> f32 {
        let later = self.guide.baselines.iter().take(self.end.stage() + 1).skip(stage + 1);
        later.map(|baseline| 1.0 - baseline).product()
    }
}

impl Problem for Classic<'_> {
    fn estimate(&self, afters: &[Packed], sum: u32, estimates: &mut [Estimate]) {
        let End { last_sum, tile } = self.end;
        let late =
            tile.map_or(0.0, |_| (sum + GRACE).saturating_sub(last_sum).min(GRACE) as f32 / GRACE as f32);
        let is_past = sum > last_sum;
        // The small tiles hardly ever add up to more than two stages.
        let top = sum as usize / 512;
        let scales = [0, 1, 2].map(|behind| self.tail(top.saturating_sub(behind)) * (1.0 - late * late));
        (if is_past { self.judge } else { self.guide }).hazards(
            afters,
            #[inline(always)]
            |at, stage, hazard| {
                let chance = (1.0 - hazard) * scales[top.saturating_sub(stage).min(2)];
                estimates[at] =
                    if is_past { Estimate::settled(chance) } else { Estimate::guess(chance, stage % 2 == 1) };
            },
        );
        let Some(goal) = tile.filter(|&rank| sum >= 1 << rank) else { return };
        for (estimate, after) in estimates.iter_mut().zip(afters) {
            // Four bits show 65536 as 32768, which leaves the board short of its sum.
            if after.ranks().iter().any(|&rank| rank >= goal) || after.tile_sum() < sum {
                *estimate = Estimate::settled(1.0);
            }
        }
    }
}

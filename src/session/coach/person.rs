//! A stand-in for a person on 4x4. The bot recovers from almost anything on an easy board, so its own odds cannot
//! grade a move there.
//!
//! It judges each move by the hazard network with no look ahead, and misjudges every risk by a random factor.

use super::playout::HORIZON;
use crate::Fours;
use crate::Grid;
use crate::board::Packed;
use crate::engine::eval::hazard::{self, Network, Outlook};
use crate::engine::playout::FastRng;

/// The factor is up to 2 to the power of this many quarters. With that, its games end on 2048 more often than on any other tile.
const MISJUDGMENT: u64 = 11;
/// So many games are played side by side, since the network is quickest on a batch.
pub const GAMES: usize = 8;

/// A first guess at its risk, for a board on which the search sees this one.
pub fn guessed_risk(searched: f64) -> f64 {
    // Square roots round alike on every platform, and other powers do not.
    searched.clamp(0.0, 1.0).sqrt()
}

/// Whether each of some games from an afterstate lasts for [`HORIZON`] moves.
pub fn lasts(network: &Network, after: &Grid, seed: u64) -> [bool; GAMES] {
    let mut afters = [after.classic_ranks().and_then(hazard::packed); GAMES];
    let mut random = FastRng::new(seed);
    (0..HORIZON).for_each(|_| play_one_move(network, &mut afters, &mut random));
    afters.map(|after| after.is_some())
}

/// The positions of one whole game of the stand-in.
pub fn persons_game(seed: u64) -> Result<Vec<Grid>, crate::SpecError> {
    let network = crate::bot::network().map_err(|error| crate::SpecError::new(error.to_string()))?;
    let mut random = FastRng::new(crate::seed::draw(seed, 0));
    let (mut afters, mut positions) = ([None; GAMES], Vec::new());
    afters[0] = Some(Packed(0).with_new_tile(random.next_bits(), Fours::CLASSIC));
    while let Some(after) = afters[0] {
        positions.push(after.with_new_tile(random.clone().next_bits(), Fours::CLASSIC).to_grid());
        play_one_move(&network, &mut afters, &mut random);
    }
    Ok(positions)
}

/// Gives each afterstate a new tile and a move. One whose game has ended becomes `None`.
fn play_one_move(network: &Network, afters: &mut [Option<Packed>; GAMES], random: &mut FastRng) {
    let (mut options, mut owners, mut count) = ([Packed(0); 4 * GAMES], [0; 4 * GAMES], 0);
    let (mut stages, mut least) = ([0; GAMES], [f32::INFINITY; GAMES]);
    for (game, after) in afters.iter_mut().enumerate() {
        let Some(position) =
            after.take().map(|after| after.with_new_tile(random.next_bits(), Fours::CLASSIC))
        else {
            continue;
        };
        stages[game] = hazard::stage(position);
        for slid in position.slides().into_iter().filter(|&slid| slid != position) {
            (options[count], owners[count], count) = (slid, game, count + 1);
        }
    }
    network.hazards(&options[..count], |at, stage, hazard| {
        let game = owners[at];
        let risk = Outlook { network, stage: stages[game], is_late: false }.risk(stage, hazard);
        // A float's bits are about its logarithm, so this is spread evenly over the powers of two.
        let factor =
            f32::from_bits(1.0_f32.to_bits() + (((random.next_bits() >> 41) * MISJUDGMENT / 4) as u32));
        let seen = factor * risk / (1.001 - risk);
        if seen < least[game] {
            (least[game], afters[game]) = (seen, Some(options[at]));
        }
    });
}

//! Choosing which afterstates of one layer to keep.
//!
//! A probe plays the best move that is kept, and bridges where there is none. So a board is worth what
//! play would lose without it: nothing if a move as good is kept anyway, and much if only a poor one is.
//! That is a facility location problem, and a local search is good enough for it.

use rayon::prelude::*;

use super::risk::Risk;
use super::visits::Moves;

/// The share of its chance that a position is taken to lose when it needs a bridge.
pub const BRIDGE_LOSS: f32 = 1.0 / 32.0;
const PASSES: usize = 4;

/// A position, with the share of tries that meet it.
struct Demand {
    flow: f32,
    /// What it is worth with no move kept.
    bridged: f32,
    /// In the order in which a probe prefers them: the afterstate's number, and its true chance.
    moves: [Option<(u32, f32)>; 4],
}

impl Demand {
    fn worth(&self, is_kept: impl Fn(u32) -> bool) -> f32 {
        let played = self.moves.iter().flatten().find(|&&(number, _)| is_kept(number));
        played.map_or(self.bridged, |&(_, chance)| chance)
    }
}

/// The moves in the order in which a probe prefers them. Which of equals it plays depends on how the board
/// is turned, so the worse is put first.
pub fn preferred(mut moves: Moves, bits: u8) -> Moves {
    moves.sort_by_key(|own| {
        own.map_or((true, Risk::NONE, 0), |(_, risk)| (false, risk.rounded(bits), !risk.0))
    });
    moves
}

/// The afterstates that each save at least `price` of the tries, rising. The moves are [`preferred`].
pub fn cover(positions: &[(Moves, f32)], price: f32) -> Vec<(u64, Risk)> {
    // A move that meets the aim needs no board.
    let open = positions.iter().filter(|(moves, _)| moves[0].is_some_and(|(_, risk)| risk != Risk::NONE));
    let (mut demands, mut uses) = (Vec::new(), Vec::new());
    for &(moves, flow) in open {
        let best = moves.iter().flatten().map(|(_, risk)| risk.chance()).fold(0.0, f32::max);
        let at = demands.len() as u32;
        uses.extend(
            moves.into_iter().flatten().zip(0_u8..).map(|((after, risk), way)| (after, at, way, risk)),
        );
        demands.push(Demand { flow, bridged: best * (1.0 - BRIDGE_LOSS), moves: [None; 4] });
    }
    uses.par_sort_unstable();
    let boards: Vec<_> = uses.chunk_by(|a, b| a.0 == b.0).collect();
    let mut order = Vec::with_capacity(boards.len());
    for (uses, number) in boards.iter().zip(0_u32..) {
        let (mut flow, mut first_choice) = (0.0, 0.0_f32);
        for &(_, at, way, risk) in *uses {
            let demand = &mut demands[at as usize];
            demand.moves[usize::from(way)] = Some((number, risk.chance()));
            flow += demand.flow;
            first_choice += if way == 0 { demand.flow } else { 0.0 };
        }
        order.extend((flow >= price).then_some((std::cmp::Reverse(first_choice.to_bits()), number)));
    }
    order.sort_unstable();

    let mut kept = vec![false; boards.len()];
    for pass in 0..PASSES {
        for &(_, number) in &order {
            let gain = |&(_, at, ..): &(u64, u32, u8, Risk)| {
                let demand = &demands[at as usize];
                let [with, without] = [true, false].map(|own| {
                    demand.worth(|other| if other == number { own } else { kept[other as usize] })
                });
                // At first, a position that this board would lead astray may still get its own best move.
                (demand.flow * (with - without)).max(if pass == 0 { 0.0 } else { f32::MIN })
            };
            kept[number as usize] = boards[number as usize].iter().map(gain).sum::<f32>() >= price;
        }
    }
    boards.iter().zip(kept).filter(|&(_, is_kept)| is_kept).map(|(uses, _)| (uses[0].0, uses[0].3)).collect()
}

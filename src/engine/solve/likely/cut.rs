//! Cutting a solution down to the boards that play needs.
//!
//! A solve keeps many boards only to learn that they are bad. Best play meets far fewer, and fewer still if it takes
//! a move that is stored anyway whenever that is nearly as good. So the cut is made a few times over, each time
//! with values that charge a little for every move to a board that is left out.

use super::{Entry, Problem, Solver};
use crate::board::Packed;

/// The boards that each cut keeps, as a multiple of what is wanted.
const ALLOWANCES: [f32; 6] = [4.0, 2.0, 1.3, 1.0, 1.0, 1.0];
/// The share of its value that a board loses by being left out, in temperatures. A search must then stand in.
const LOSS: f32 = 0.3;

/// A board that is kept.
#[derive(Clone, Copy, Debug)]
pub struct Kept {
    pub board: Packed,
    pub value: f32,
}

#[derive(Clone, Copy, Default)]
struct Node {
    value: f32,
    mass: f32,
    /// What play would lose without it.
    need: f32,
    is_cut: bool,
}

impl Node {
    fn worth(&self, loss: f32) -> f32 {
        if self.is_cut { self.value * (1.0 - loss) } else { self.value }
    }
}

impl<P: Problem> Solver<P> {
    /// Up to `most` boards that play from the entries needs, layer by layer.
    pub fn cut(&self, most: usize) -> Vec<Kept> {
        let loss = LOSS * self.settings.temperature;
        let mut nodes: Vec<_> =
            self.layers.iter().map(|layer| vec![Node::default(); layer.boards.len()]).collect();
        for allowance in ALLOWANCES {
            self.revalue(&mut nodes, loss);
            self.follow(&mut nodes, loss);
            let mut needs: Vec<f32> =
                nodes.iter().flatten().map(|node| node.need).filter(|&need| need > 0.0).collect();
            let least = match needs.len().checked_sub((allowance * most as f32) as usize + 1) {
                Some(dropped) => *needs.select_nth_unstable_by(dropped, f32::total_cmp).1,
                None => 0.0,
            };
            nodes.iter_mut().flatten().for_each(|node| node.is_cut = node.need <= least);
        }
        self.revalue(&mut nodes, loss);
        let boards = self.layers.iter().flat_map(|layer| &layer.boards).zip(nodes.iter().flatten());
        let kept = boards.filter(|(_, node)| !node.is_cut);
        kept.map(|(&board, node)| Kept { board, value: node.value }).collect()
    }

    fn place_of(&self, number: usize, entry: Entry) -> Option<usize> {
        self.layers.get(number)?.boards.iter().position(|&board| board == entry.after)
    }

    /// Calls `visit` for each position after a new tile of this rank: with the place of the board that it comes of, its
    /// chance from there, the safe value of its best move to the fringe, and the places of its other moves.
    #[inline(always)]
    fn each_position(&self, number: usize, rank: usize, mut visit: impl FnMut(usize, f32, f32, &[u32])) {
        let (layer, fringe) = (&self.layers[number], &self.layers[number + rank].fringe);
        let mut replies = layer.replies[rank - 1].iter();
        for (place, &board) in layer.boards.iter().enumerate() {
            let cells = self.problem.empty_bits(board).count_ones();
            let chance = self.chances[rank - 1] / cells as f32;
            for (estimate, places) in replies.by_ref().take(cells as usize) {
                visit(place, chance, fringe.safe(estimate), places);
            }
        }
    }

    fn revalue(&self, nodes: &mut [Vec<Node>], loss: f32) {
        for number in (0..nodes.len() - 2).rev() {
            let [own, later @ ..] = &mut nodes[number..] else { break };
            own.iter_mut().for_each(|node| node.value = 0.0);
            for (rank, next) in (1..=2).zip(&*later) {
                self.each_position(number, rank, |place, chance, fringe, places| {
                    let worths = places.iter().map(|&place| next[place as usize].worth(loss));
                    own[place].value += chance * worths.fold(fringe, f32::max);
                });
            }
        }
    }

    /// Plays best from the entries, for each board's mass and need.
    fn follow(&self, nodes: &mut [Vec<Node>], loss: f32) {
        nodes.iter_mut().flatten().for_each(|node| (node.mass, node.need) = (0.0, 0.0));
        for &(number, entry) in &self.entries {
            if let Some(place) = self.place_of(number, entry) {
                nodes[number][place].mass += entry.mass;
                nodes[number][place].need = f32::INFINITY;
            }
        }
        for number in 0..nodes.len() - 2 {
            let [own, later @ ..] = &mut nodes[number..] else { break };
            for (rank, next) in (1..=2).zip(later) {
                self.each_position(number, rank, |place, chance, fringe, places| {
                    let mass = own[place].mass * chance;
                    if mass < 1e-14 {
                        return;
                    }
                    let moves = || places.iter().map(|&place| (place as usize, next[place as usize]));
                    let best = moves().max_by(|a, b| a.1.worth(loss).total_cmp(&b.1.worth(loss)));
                    let Some((best, Node { value, .. })) = best.filter(|best| best.1.worth(loss) >= fringe)
                    else {
                        return;
                    };
                    // Without it another kept move would be played, unless that is so poor that a search is made.
                    let others = moves().filter(|&(place, node)| place != best && !node.is_cut);
                    let regret = others.map(|(_, node)| value - node.value).reduce(f32::min);
                    let regret = regret.filter(|&regret| regret < 20.0 * loss * value).unwrap_or(0.0);
                    next[best].mass += mass;
                    next[best].need += mass * (loss * value + regret.max(0.0));
                });
            }
        }
    }
}

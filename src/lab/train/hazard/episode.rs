//! Playing one stage, and what it teaches.

use rand::{Rng, RngExt};

use crate::board::{Fours, Packed};
use crate::engine::eval::hazard::{Outlook, stage};

/// How much of a target comes from later moves.
const LAMBDA: f32 = 0.7;
/// With this many empty cells, one new 4 stands for all: they are rare, and seldom fatal there.
const ROOMY: usize = 5;
/// The end of a stage, where the board is fullest, is about this many moves.
const LAST_MOVES: usize = 60;

/// An afterstate, and the hazard that it should have had.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub after: Packed,
    pub target: f32,
}

/// How an episode went.
#[derive(Clone, Copy, Debug)]
pub struct Ending {
    /// The first afterstate of the next stage, unless the game was lost.
    pub exit: Option<Packed>,
    /// The afterstate some way before the end, if the episode was longer than that.
    pub late: Option<Packed>,
    /// Whether a move was made at random.
    pub has_explored: bool,
}

/// Plays with one ply of search, and reuses its buffers.
#[derive(Default)]
pub struct Player {
    fours: Fours,
    /// The distinct afterstates one ply on, and their risks.
    afters: Vec<Packed>,
    risks: Vec<f32>,
    /// For each move: the afterstate, its hazard, the mean risk one ply on, and whether the best move followed.
    steps: Vec<(Packed, f32, f32, bool)>,
}

impl Player {
    pub fn new(fours: Fours) -> Self {
        Self { fours, ..Self::default() }
    }

    /// Plays from an afterstate to the end of its stage. A death that is `horizon` moves away counts 1/e.
    #[inline(always)]
    pub fn episode(
        &mut self,
        outlook: Outlook,
        (mut after, most_moves): (Packed, usize),
        (horizon, exploration): (f32, f32),
        random: &mut impl Rng,
        samples: &mut Vec<Sample>,
    ) -> Ending {
        let mut ending = Ending { exit: None, late: None, has_explored: false };
        let mut hazard = 0.0;
        outlook.network.hazards(&[after], |_, _, found| hazard = found);
        self.steps.clear();
        while self.steps.len() < most_moves {
            let (mean, moves) = self.look_ahead(outlook, after, random);
            let legal = moves.into_iter().filter(|&index| index != 0).map(usize::from);
            let explores = random.random::<f32>() < exploration;
            let chosen = if explores {
                legal.min_by_key(|_| random.next_u32())
            } else {
                legal.min_by(|&a, &b| self.risks[a].total_cmp(&self.risks[b]))
            };
            self.steps.push((after, hazard, mean, !explores));
            ending.has_explored |= explores;
            let Some(chosen) = chosen else { break };
            (after, hazard) = (self.afters[chosen], self.risks[chosen]);
            if stage(after) != outlook.stage {
                ending.exit = Some(after);
                break;
            }
        }
        let is_long = (2 * LAST_MOVES..most_moves).contains(&self.steps.len());
        ending.late =
            is_long.then(|| self.steps[self.steps.len() - random.random_range(10..2 * LAST_MOVES)].0);
        // The luck of the new tile is averaged out of each step, so only the network's own errors are passed back.
        let (discount, mut later_error) = (1.0 - 1.0 / horizon, 0.0);
        for &(after, hazard, mean, is_greedy) in self.steps.iter().rev() {
            let target = discount * (mean + if is_greedy { LAMBDA * later_error } else { 0.0 });
            samples.push(Sample { after, target });
            later_error = target - hazard;
        }
        ending
    }

    /// The mean risk after a new tile and the best move, and the moves after one tile drawn at random, as places
    /// in `afters`. Place 0 stands for an illegal move, and is as bad as losing.
    #[inline(always)]
    fn look_ahead(&mut self, outlook: Outlook, after: Packed, random: &mut impl Rng) -> (f32, [u8; 4]) {
        let empty = after.empty_bits();
        let (count, drawn) = (empty.count_ones() as usize, after.pick_empty(random.next_u32()));
        let drawn_rank = if random.random_bool(self.fours.chance()) { 2 } else { 1 };
        let (mut moves, mut spawns, mut next) = ([[0u8; 4]; 32], 0, 0);
        // Many tiles and moves lead to one afterstate. A collision only costs an evaluation.
        let mut seen = [0u8; 256];
        self.afters.clear();
        self.afters.push(Packed(0));
        for (rank, mut cells) in [(1, empty), (2, if count < ROOMY { empty } else { drawn })] {
            while cells != 0 {
                let cell = cells & cells.wrapping_neg();
                cells ^= cell;
                let board = Packed(after.0 | (cell * rank));
                for (place, slid) in moves[spawns].iter_mut().zip(board.slides()) {
                    if slid != board {
                        let seen = &mut seen[(slid.0.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as usize];
                        if self.afters[usize::from(*seen)] != slid {
                            *seen = self.afters.len() as u8;
                            self.afters.push(slid);
                        }
                        *place = *seen;
                    }
                }
                if (cell, rank) == (drawn, drawn_rank) {
                    next = spawns;
                }
                spawns += 1;
            }
        }
        self.risks.resize(self.afters.len(), 1.0);
        let risks = &mut self.risks[1..];
        outlook.network.hazards(
            &self.afters[1..],
            #[inline(always)]
            |index, stage, hazard| risks[index] = outlook.risk(stage, hazard),
        );
        let mean = |moves: &[[u8; 4]]| {
            let least = |places: &[u8; 4]| {
                places.iter().fold(1f32, |least, &at| least.min(self.risks[usize::from(at)]))
            };
            moves.iter().map(least).sum::<f32>() / moves.len() as f32
        };
        let [two, four] = self.fours.tiles().map(|(_, chance)| chance as f32);
        (two * mean(&moves[..count]) + four * mean(&moves[count..spawns]), moves[next])
    }
}

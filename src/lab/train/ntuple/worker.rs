//! One thread's training: short episodes of greedy play, each learned from backward.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt};

use super::learning::{AtRate, Learning};
use super::pools::Pools;
use super::{Diverged, Round, TdSettings};
use crate::board::{Packed, RankCompression, Words};
use crate::cpu::{Cpu, compiled_for};
use crate::engine::eval::ntuple::{MAX_SIDE, Readable, danger};
use crate::lab::train::backward::TdRule;
use crate::lab::train::greedy::{best_move, with_new_tile};
use crate::{Fours, Game, Grid, Seed, Size, seed};

const MOVES_PER_ROUND: u64 = 50_000;
/// Lengths vary so that episodes end in every pool. The longest is too short to outlive its compression.
const EPISODE_MOVES: std::ops::Range<u32> = 200..400;
/// On a large board a game could go on for days; it is cut off and counted here.
const MOST_MOVES_IN_GAME: u64 = 200_000;

pub struct Worker {
    pools: Pools,
    game: Option<WholeGame>,
    /// Moves of practice owed before the whole game goes on.
    practice_due: f32,
}

struct WholeGame {
    grid: Grid,
    moves: u64,
    /// What the tiles that appeared as 4s would have scored, had they been merged.
    unearned: u64,
}

/// How an episode went.
struct Episode {
    moves: u32,
    fours: u32,
    died: bool,
}

impl Worker {
    pub fn new(size: Size) -> Self {
        Self { pools: Pools::new(size), game: None, practice_due: 0.0 }
    }

    pub fn round(
        &mut self,
        learning: &Learning,
        settings: &TdSettings,
        fours: Fours,
        seed: u64,
        games: u64,
    ) -> Result<Round, Diverged> {
        let (mut round, mut random) = (Round::default(), seed::generator(seed));
        while round.moves < MOVES_PER_ROUND && (round.scores.len() as u64) < games {
            let practice = (self.practice_due > 0.0).then(|| self.pools.draw(&mut random).cloned()).flatten();
            let episode = match practice {
                Some(mut grid) => {
                    let episode = self.learn_from(&mut grid, learning, settings, fours, &mut random)?;
                    self.practice_due -= episode.moves.max(1) as f32;
                    episode
                }
                None => self.go_on_with_game(&mut round.scores, learning, settings, fours, &mut random)?,
            };
            round.moves += u64::from(episode.moves);
        }
        Ok(round)
    }

    fn go_on_with_game(
        &mut self,
        scores: &mut Vec<u64>,
        learning: &Learning,
        settings: &TdSettings,
        fours: Fours,
        random: &mut Xoshiro256PlusPlus,
    ) -> Result<Episode, Diverged> {
        let mut game = self.game.take().unwrap_or_else(|| {
            let grid = Game::from_position_with(
                Grid::empty(learning.network.size()),
                Seed::new(random.next_u64()),
                fours,
            )
            .grid()
            .clone();
            WholeGame { unearned: points_to_build(&grid), grid, moves: 0 }
        });
        let episode = self.learn_from(&mut game.grid, learning, settings, fours, random)?;
        game.moves += u64::from(episode.moves);
        game.unearned += 4 * u64::from(episode.fours);
        self.practice_due = self.practice_due.min(0.0) + settings.practice * episode.moves as f32;
        if episode.died || game.moves >= MOST_MOVES_IN_GAME {
            scores.push(points_to_build(&game.grid).saturating_sub(game.unearned));
        } else {
            self.game = Some(game);
        }
        Ok(episode)
    }

    /// Plays one episode from `grid`, and leaves there the position in which it ended.
    fn learn_from(
        &mut self,
        grid: &mut Grid,
        learning: &Learning,
        settings: &TdSettings,
        fours: Fours,
        random: &mut Xoshiro256PlusPlus,
    ) -> Result<Episode, Diverged> {
        let compression = RankCompression::of(grid.ranks());
        *grid = compression.applied(grid);
        let episode = if let Some(board) = Packed::exact(grid, EPISODE_MOVES.end) {
            episode(board, grid, learning, settings, fours, random)?
        } else if let Some(board) = Words::<5>::new(grid) {
            episode(board, grid, learning, settings, fours, random)?
        } else {
            episode(Words::<MAX_SIDE>::new(grid).ok_or(Diverged)?, grid, learning, settings, fours, random)?
        };
        grid.ranks_mut().iter_mut().for_each(|rank| *rank = compression.expand(*rank));
        if !episode.died {
            self.pools.add(grid, random);
        }
        Ok(episode)
    }
}

/// The score of building a board's tiles from 2s.
fn points_to_build(grid: &Grid) -> u64 {
    grid.ranks().iter().map(|&rank| u64::from(rank.saturating_sub(1)) << rank).sum()
}

fn episode<B: Readable>(
    mut board: B,
    end: &mut Grid,
    learning: &Learning,
    settings: &TdSettings,
    fours: Fours,
    random: &mut Xoshiro256PlusPlus,
) -> Result<Episode, Diverged> {
    let length = random.random_range(EPISODE_MOVES) as usize;
    let mut path = Vec::with_capacity(length);
    let mut new_fours = 0;
    let TdSettings { rate, horizon, lambda, damping, .. } = *settings;
    let rule = TdRule { horizon, lambda, damping, errors: -4.0..=4.0 };
    compiled_for!(
        Cpu::detect(),
        #[inline(always)]
        || {
            let last_danger = loop {
                let Some((after, eval)) = best_move(&learning.network, &board) else { break None };
                if path.len() == length {
                    break Some(danger(eval));
                }
                path.push(after);
                let is_four;
                (board, is_four) = with_new_tile(&after, random.next_u64(), fours);
                new_fours += u32::from(is_four);
            };
            rule.learn(&AtRate(learning, rate), &path, last_danger.unwrap_or(1.0))?;
            end.ranks_mut().iter_mut().zip(board.ranks().as_ref()).for_each(|(cell, &rank)| *cell = rank);
            Ok(Episode { moves: path.len() as u32, fours: new_fours, died: last_danger.is_none() })
        },
    )
}

//! The statistics of one bot's games.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{GameResult, stats};
use crate::Tile;

/// One bot's games in figures. Rates are 0 to 1, and intervals are 95% intervals.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The number of games.
    pub games: u64,
    /// The games that the bot forfeited. They count with the score that they had, and never as wins.
    pub forfeits: u64,
    /// The mean score.
    pub mean_score: f64,
    /// Student's interval for the mean score. One game has none, and both ends are then its score.
    pub ci95: [f64; 2],
    /// The median score.
    pub median_score: f64,
    /// The highest score.
    pub best_score: u64,
    /// The share of games that reached the goal.
    pub win_rate: f64,
    /// Wilson's interval for the win rate.
    pub win_rate_ci95: [f64; 2],
    /// The mean value of the largest tile.
    pub mean_max_tile: f64,
    /// The mean number of moves.
    pub mean_moves: f64,
    /// The mean time of a game.
    pub seconds_per_game: f64,
    /// All moves over the games' summed seconds.
    pub moves_per_second: f64,
    /// The share of games that reached each tile, from 2 up to the goal or the largest made.
    pub reached: BTreeMap<Tile, f64>,
    /// The games by the largest tile that they ended with, smallest first.
    pub tiles: Vec<TileShare>,
}

/// The games that ended with one largest tile.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TileShare {
    /// The tile.
    pub tile: Tile,
    /// The number of such games.
    pub games: u64,
    /// The share of games that ended with this tile or a smaller one.
    pub at_most: f64,
    /// The share of games that ended with this tile or a larger one.
    pub at_least: f64,
    /// Wilson's interval for `at_least`.
    pub at_least_ci95: [f64; 2],
    /// The mean number of moves in such games.
    pub mean_moves: f64,
}

impl Summary {
    /// There must be a game.
    pub(super) fn new(games: &[GameResult], goal: Tile) -> Self {
        let count = games.len() as u64;
        let each = |figure: fn(&GameResult) -> f64| games.iter().map(figure).collect::<Vec<f64>>();
        let scores = each(|game| game.score as f64);
        let mean_score = stats::mean(&scores);
        let mean_moves = stats::mean(&each(|game| game.moves as f64));
        let seconds_per_game = stats::mean(&each(|game| game.seconds));
        let wins = games.iter().filter(|game| game.is_win(goal)).count() as u64;
        let tiles = tile_shares(games);
        let top = tiles.last().map_or(goal, |share| share.tile.max(goal));
        let reach = |tile| tiles.iter().find(|share| share.tile >= tile).map_or(0.0, |share| share.at_least);
        Self {
            games: count,
            forfeits: games.iter().filter_map(GameResult::forfeit).count() as u64,
            mean_score,
            ci95: stats::mean_interval(&scores).unwrap_or([mean_score; 2]),
            median_score: stats::median(&scores),
            best_score: games.iter().map(|game| game.score).max().unwrap_or(0),
            win_rate: wins as f64 / count as f64,
            win_rate_ci95: stats::wilson_interval(wins, count),
            mean_max_tile: stats::mean(&each(|game| game.max_tile.value() as f64)),
            mean_moves,
            seconds_per_game,
            moves_per_second: if seconds_per_game > 0.0 { mean_moves / seconds_per_game } else { 0.0 },
            reached: (1..=top.rank()).filter_map(Tile::from_rank).map(|tile| (tile, reach(tile))).collect(),
            tiles,
        }
    }
}

fn tile_shares(games: &[GameResult]) -> Vec<TileShare> {
    let mut moves_by_tile = BTreeMap::<Tile, Vec<f64>>::new();
    for game in games {
        moves_by_tile.entry(game.max_tile).or_default().push(game.moves as f64);
    }
    let (all, mut so_far) = (games.len() as u64, 0);
    let share = |(tile, moves): (Tile, Vec<f64>)| {
        let at_least = all - so_far;
        so_far += moves.len() as u64;
        TileShare {
            tile,
            games: moves.len() as u64,
            at_most: so_far as f64 / all as f64,
            at_least: at_least as f64 / all as f64,
            at_least_ci95: stats::wilson_interval(at_least, all),
            mean_moves: stats::mean(&moves),
        }
    };
    moves_by_tile.into_iter().map(share).collect()
}

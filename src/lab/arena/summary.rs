//! The statistics of one bot's games.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::phases::PhaseTally;
use super::stats::{self, Moments};
use super::table::figure;
use super::{Conditions, GameResult, Phase};
use crate::{Size, Tile};

/// The most reasons for forfeits that are counted apart.
const MOST_REASONS: usize = 5;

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
    /// [`score_interval`](Self::score_interval) and JSON give nothing for such an interval of no width.
    #[serde(serialize_with = "null_without_width")]
    pub ci95: [f64; 2],
    /// The median score.
    pub median_score: f64,
    /// The highest score.
    pub best_score: u64,
    /// The index of the first game with that score.
    pub best_index: u64,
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
    /// On 4x4, the phases by their number of large tiles, fewest first. Empty on other boards.
    pub phases: Vec<Phase>,
    /// The first few reasons for forfeits, with their numbers of games.
    #[serde(skip)]
    pub(super) reasons: BTreeMap<String, u64>,
}

impl Summary {
    /// The interval for the mean score; `None` for one game, or for equal scores, which show no spread.
    pub fn score_interval(&self) -> Option<[f64; 2]> {
        with_width(self.ci95)
    }

    /// How far that interval reaches to each side, for a table.
    pub(crate) fn margin(&self) -> String {
        self.score_interval().map_or("-".to_owned(), |[_, high]| figure(high - self.mean_score))
    }
}

fn with_width([low, high]: [f64; 2]) -> Option<[f64; 2]> {
    (low < high).then_some([low, high])
}

fn null_without_width<S: Serializer>(interval: &[f64; 2], serializer: S) -> Result<S::Ok, S::Error> {
    with_width(*interval).serialize(serializer)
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

/// The running sums behind a [`Summary`].
#[derive(Clone, Debug, Default)]
pub(super) struct BotTally {
    scores: Moments,
    /// Scores repeat, so this stops growing long before the games do.
    games_by_score: BTreeMap<u64, u64>,
    best_index: u64,
    moves_by_tile: BTreeMap<Tile, Moments>,
    seconds: f64,
    wins: u64,
    forfeits: u64,
    reasons: BTreeMap<String, u64>,
    phases: PhaseTally,
}

impl BotTally {
    pub fn add(&mut self, game: &GameResult, conditions: &Conditions) {
        self.scores.add(game.score as f64);
        if self.games_by_score.last_key_value().is_none_or(|(&best, _)| game.score > best) {
            self.best_index = game.index;
        }
        *self.games_by_score.entry(game.score).or_default() += 1;
        self.moves_by_tile.entry(game.max_tile).or_default().add(game.moves as f64);
        self.seconds += game.seconds;
        self.wins += u64::from(game.is_win(conditions.goal));
        if let Some(reason) = game.forfeit().map(ToString::to_string) {
            self.forfeits += 1;
            if self.reasons.len() < MOST_REASONS || self.reasons.contains_key(&reason) {
                *self.reasons.entry(reason).or_default() += 1;
            }
        }
        if conditions.size == Size::CLASSIC {
            self.phases.add(game.start.as_ref().or(conditions.from.as_ref()), game);
        }
    }

    /// `None` until there is a game.
    pub fn summary(&self, goal: Tile) -> Option<Summary> {
        let best_score = *self.games_by_score.last_key_value()?.0;
        let (games, mean_score) = (self.scores.count, self.scores.mean());
        let moves: f64 = self.moves_by_tile.values().map(|moves| moves.sum).sum();
        let tiles = self.tile_shares();
        let max_tiles: f64 = tiles.iter().map(|share| share.tile.value() as f64 * share.games as f64).sum();
        let top = tiles.last()?.tile.max(goal);
        let reach = |tile| tiles.iter().find(|share| share.tile >= tile).map_or(0.0, |share| share.at_least);
        Some(Summary {
            games,
            forfeits: self.forfeits,
            mean_score,
            ci95: self.scores.interval().unwrap_or([mean_score; 2]),
            median_score: stats::median(&self.games_by_score),
            best_score,
            best_index: self.best_index,
            win_rate: self.wins as f64 / games as f64,
            win_rate_ci95: stats::wilson_interval(self.wins, games),
            mean_max_tile: max_tiles / games as f64,
            mean_moves: moves / games as f64,
            seconds_per_game: self.seconds / games as f64,
            moves_per_second: if self.seconds > 0.0 { moves / self.seconds } else { 0.0 },
            reached: (1..=top.rank()).filter_map(Tile::from_rank).map(|tile| (tile, reach(tile))).collect(),
            tiles,
            phases: self.phases.phases(),
            reasons: self.reasons.clone(),
        })
    }

    fn tile_shares(&self) -> Vec<TileShare> {
        let (all, mut so_far) = (self.scores.count, 0);
        let share = |(&tile, moves): (&Tile, &Moments)| {
            let at_least = all - so_far;
            so_far += moves.count;
            TileShare {
                tile,
                games: moves.count,
                at_most: so_far as f64 / all as f64,
                at_least: at_least as f64 / all as f64,
                at_least_ci95: stats::wilson_interval(at_least, all),
                mean_moves: moves.mean(),
            }
        };
        self.moves_by_tile.iter().map(share).collect()
    }
}

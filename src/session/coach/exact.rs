//! Exact odds on a solved board, by following the bot through every new tile.

use fxhash::FxHashMap;

use crate::board::Symmetry;
use crate::{Bot, BotError, Fours, Grid, Stop, Tile};

/// The memory of afterstates is emptied at this many, which take about 250 MB.
const MOST_KNOWN: usize = 14_000_000;

/// The odds of the afterstates met so far.
#[derive(Debug, Default)]
pub struct Enumeration {
    known: FxHashMap<u64, f64>,
}

impl Enumeration {
    /// Whether the board could come of a game. The solution has no others, and a search of each would take too long.
    pub fn covers(grid: &Grid) -> bool {
        let mut ranks = grid.ranks().to_vec();
        ranks.sort_unstable();
        // A tile is built in the cells that the larger ones leave free.
        ranks.iter().enumerate().all(|(smaller, &rank)| usize::from(rank) <= smaller + 2)
    }

    /// The chance that the bot makes the target from an afterstate; `None` if a stop was requested.
    pub fn odds(
        &mut self,
        bot: &mut dyn Bot,
        after: &Grid,
        (target, fours): (Tile, Fours),
        stop: &Stop,
    ) -> Result<Option<f64>, BotError> {
        if after.max_tile() >= Some(target) {
            return Ok(Some(1.0));
        }
        let key = key(after, target);
        if let Some(&odds) = self.known.get(&key) {
            return Ok(Some(odds));
        }
        let (mut made, mut all) = (0.0, 0.0);
        for (mut next, chance) in after.spawns_with(fours) {
            let chosen = bot.choose(&next)?;
            if stop.is_requested() {
                return Ok(None);
            }
            if chosen.and_then(|direction| next.slide_in_place(direction)).is_some() {
                let Some(odds) = self.odds(bot, &next, (target, fours), stop)? else { return Ok(None) };
                made += chance * odds;
            }
            all += chance;
        }
        if self.known.len() == MOST_KNOWN {
            self.known.clear();
        }
        // The chances add up to 1 only roughly, and a certainty should be exactly 1.
        self.known.insert(key, made / all);
        Ok(Some(made / all))
    }
}

/// The same for all mirror images of a board of up to nine cells.
fn key(grid: &Grid, target: Tile) -> u64 {
    let (size, ranks) = (grid.size(), grid.ranks());
    let image = |way: &Symmetry| {
        (0..ranks.len())
            .fold(u64::from(target.rank()), |key, at| key << 6 | u64::from(ranks[way.source(size, at)]))
    };
    // The map reads a hash's low bits, which FxHash leaves weak.
    crate::seed::draw(Symmetry::of(size).iter().map(image).min().unwrap_or(0), 0)
}

//! Playing a position out with a quick bot.

use std::collections::HashMap;
use std::sync::Arc;

use super::gauge::Outcome;
use super::phase::{HARD, PassRates, Walls};
use crate::engine::eval::hazard::{self, Network, Outlook};
use crate::{Bot, BotError, BotFactory, Direction, Effort, Fours, Game, Grid, Seed, Setup, Size, Stop, Tile};

/// The moves that a game must last, where the target is not what counts.
pub const HORIZON: u64 = 100;
/// With more empty cells than this, luck is too small to be worth the time. A slow judge is asked only with one.
const CROWDED: usize = 3;
/// A 4x4 board is out of danger once even play with no search has this chance of the next 512.
const CALM: f64 = 0.99;
/// That is looked at after every so many moves.
const MOVES_PER_LOOK: u64 = 12;
/// A rescue is over once so many moves in a row have needed no search, or were made with this chance of the next 512.
const EASY_MOVES: u32 = 3;
const SAFE: f64 = 0.9;
/// The most moves that are remembered, times the cells of their boards.
const MOST_KNOWN: usize = 2_000_000;

/// What a game is played out for.
#[derive(Clone, Copy, Debug)]
pub enum Aim {
    /// On 4x4, with the rates that stand in for the far part of the game.
    Tile(Tile, Option<PassRates>),
    /// The same, but played on until the large tiles stand as in the bot's own games, for which the rates were measured.
    Home(Tile, PassRates),
    /// Lasting for [`HORIZON`] moves.
    Lasting,
}

/// How the luck of a new tile is told.
pub enum Judge {
    /// By the hazard network.
    Network(Arc<Network>),
    /// By a bot with no search.
    Bot(Box<dyn Bot>),
    /// By the player, whose values cost next to nothing.
    Player,
    /// Only by whether it ends the game.
    Rules,
}

/// A game that was played out.
pub struct Played {
    pub outcome: Outcome,
    /// Its last board, if its result counts on the rates though the large tiles are astray.
    pub astray: Option<Grid>,
}

/// A bot's choice, and whether it took a search or a bridge.
type Move = (Option<Direction>, bool);

pub struct Playouts {
    pub player: Box<dyn Bot>,
    /// The coach's own bot, on 4x4. It gets out of a crisis more often than the player, and with its wider bridges up to
    /// three times as often. So it makes each game's first moves, until the danger is past.
    rescuer: Option<Box<dyn Bot>>,
    /// What makes those two. Their work depends on what their caches hold, so each position gets new ones.
    makers: (BotFactory, Option<BotFactory>),
    judge: Judge,
    fours: Fours,
    stop: Stop,
    /// The position that the games start from.
    start: Option<Grid>,
    /// The player's moves since, and the rescuer's. Merges funnel the games from one position into much the same boards.
    known: [HashMap<Grid, Move>; 2],
    /// Counts effort in place of time, so that results repeat. One unit is about one position of a 4x4 search.
    pub work: u64,
}

impl Playouts {
    pub fn new(makers: (BotFactory, Option<BotFactory>), judge: Judge, setup: &Setup) -> Self {
        let (fours, stop) = (setup.fours, setup.stop.clone());
        Self {
            player: makers.0.make(),
            rescuer: None,
            makers,
            judge,
            fours,
            stop,
            start: None,
            known: Default::default(),
            work: 0,
        }
    }

    /// Has the next games begin afresh, so that they do not depend on what was played before.
    pub fn forget(&mut self) {
        self.start = None;
    }

    /// Gets ready for games from a position, unless the last ones were from there too.
    pub fn start_from(&mut self, grid: &Grid) -> Result<(), BotError> {
        if self.start.replace(grid.clone()).as_ref() != Some(grid) {
            self.known.iter_mut().for_each(HashMap::clear);
            (self.player, self.rescuer) =
                (self.makers.0.make(), self.makers.1.as_ref().map(BotFactory::make));
            self.rescuer.iter_mut().chain([&mut self.player]).for_each(|bot| bot.start(0));
            self.choose(grid, false)?;
        }
        Ok(())
    }

    /// One game from a position, which begins with `first` if that is given; `None` if a stop was requested.
    pub fn play(
        &mut self,
        start: &Grid,
        mut first: Option<Direction>,
        aim: Aim,
        seed: Seed,
    ) -> Result<Option<Played>, BotError> {
        let (mut game, mut after, mut luck) =
            (Game::from_position_with(start.clone(), seed, self.fours), start.clone(), 0.0);
        // With few walls a game soon ends or comes to rest, so the rescuer has time to play all of it.
        let is_short = self.rescuer.is_some()
            && matches!(aim, Aim::Tile(_, Some(_)))
            && Walls::of(start).phase.count_ones() < HARD;
        let mut easy_moves = if self.rescuer.is_none() { EASY_MOVES } else { 0 };
        let (result, astray) = loop {
            let is_rescue = is_short || (easy_moves < EASY_MOVES && game.moves() < HORIZON / 2);
            let (chosen, is_hard) = first
                .take()
                .map_or_else(|| self.choose(game.grid(), is_rescue), |way| Ok((Some(way), true)))?;
            if is_rescue && !is_short {
                easy_moves = if is_hard && self.worth(game.grid())? < SAFE { 0 } else { easy_moves + 1 };
            }
            if self.stop.is_requested() {
                // A move from a search that was cut short may be among those that are known.
                self.forget();
                return Ok(None);
            }
            after.ranks_mut().copy_from_slice(game.grid().ranks());
            let Some(turn) = chosen.and_then(|direction| game.play(direction)) else { break (0.0, None) };
            let (target, rates) = match aim {
                Aim::Tile(target, rates) => (Some(target), rates),
                Aim::Home(target, rates) => (Some(target), Some(rates)),
                Aim::Lasting => (None, None),
            };
            if target.map_or(game.moves() > HORIZON, |target| game.max_tile() >= target) {
                break (1.0, None);
            }
            after.slide_in_place(turn.direction);
            luck += self.luck(&after, game.grid())?;
            let looks = target.zip(rates).filter(|_| game.moves().is_multiple_of(MOVES_PER_LOOK));
            let Some((target, rates)) = looks else { continue };
            let walls = Walls::of(game.grid());
            let is_at_home = walls.are_at_home(game.grid(), target);
            let stops = match aim {
                _ if is_at_home => self.is_at_rest(start, game.grid(), walls)?,
                // Only the merges are left, and the rates know nothing of how hard those are.
                _ if walls.sum() >= target.value() => false,
                // The network sees danger in large tiles that are astray, so such a board may never look calm.
                Aim::Tile(..) => {
                    let is_past_start = walls.count < HARD || walls.phase > Walls::of(start).phase;
                    (is_past_start && game.moves() >= HORIZON)
                        || self.is_at_rest(start, game.grid(), walls)?
                }
                _ => false,
            };
            if stops {
                break (rates.onward(walls.phase, target).mean, (!is_at_home).then(|| game.grid().clone()));
            }
        };
        Ok(Some(Played { outcome: Outcome { result, luck }, astray }))
    }

    fn choose(&mut self, grid: &Grid, is_rescue: bool) -> Result<Move, BotError> {
        let (bot, known) = match self.rescuer.as_mut().filter(|_| is_rescue) {
            Some(rescuer) => (rescuer, &mut self.known[1]),
            None => (&mut self.player, &mut self.known[0]),
        };
        self.work += 2 + grid.size().cells() as u64 / 8;
        if let Some(&known) = known.get(grid) {
            return Ok(known);
        }
        let (chosen, Effort { depth, nodes }) = (bot.choose(grid)?, bot.effort().unwrap_or_default());
        let made = (chosen, nodes > 1);
        // The searches of other boards have no tables for their slides, and a narrow bridge is mostly setting up.
        let is_slow = grid.size() != Size::CLASSIC || (depth == 1 && !is_rescue);
        self.work += 4 + nodes * if is_slow { 2 } else { 1 };
        if known.len() * grid.size().cells() < MOST_KNOWN {
            known.insert(grid.clone(), made);
        }
        Ok(made)
    }

    /// What a position is worth, less the mean over all the new tiles that could have come. Whoever judges, the
    /// mean of that is 0, so subtracting it from a result only narrows the interval.
    fn luck(&mut self, after: &Grid, position: &Grid) -> Result<f64, BotError> {
        let most_empty = match self.judge {
            Judge::Network(_) | Judge::Player => CROWDED,
            Judge::Bot(_) | Judge::Rules => 1,
        };
        let mut luck = 0.0;
        if after.empty_cells() <= most_empty {
            for (other, chance) in after.spawns_with(self.fours) {
                luck += self.worth(&other)? * (f64::from(other == *position) - chance);
            }
        }
        Ok(luck)
    }

    fn worth(&mut self, grid: &Grid) -> Result<f64, BotError> {
        let (analysis, work) = match &mut self.judge {
            Judge::Bot(bot) => (bot.analyze(grid)?, 16),
            Judge::Player => (self.player.analyze(grid)?, 4),
            Judge::Network(network) => {
                self.work += 2;
                return Ok(chance_of_stage(network, grid).unwrap_or(0.0));
            }
            Judge::Rules => return Ok(f64::from(grid.legal_moves().next().is_some())),
        };
        self.work += work;
        Ok(analysis.best().and_then(|best| analysis.value(best)).unwrap_or(0.0))
    }

    /// Whether a 4x4 game has come to where the rates can take over: it is calm, or a hard phase has just begun.
    fn is_at_rest(&mut self, start: &Grid, grid: &Grid, walls: Walls) -> Result<bool, BotError> {
        Ok(walls.have_merged()
            && match walls.count < HARD {
                true => self.worth(grid)? >= CALM,
                false => walls.phase > Walls::of(start).phase && walls.have_just_formed(grid),
            })
    }
}

/// The network's chance of the next 512 after a position's best move.
fn chance_of_stage(network: &Network, grid: &Grid) -> Option<f64> {
    let position = hazard::packed(grid.classic_ranks()?)?;
    let (outlook, afters) =
        (Outlook { network, stage: hazard::stage(position), is_late: false }, position.slides());
    let mut least = 1.0_f32;
    network.hazards(&afters, |way, stage, hazard| {
        if afters[way] != position {
            least = least.min(outlook.risk(stage, hazard));
        }
    });
    Some(1.0 - f64::from(least))
}

//! Expectimax with an n-tuple network.

use std::path::Path;
use std::sync::Arc;

use super::searching::{self, CACHE, CUTOFF, Limits, SearchingBot, Strategy, TIME};
use super::{BotError, BotFactory, Key, Kind, Settings, Setup, SpecError};
use crate::board::{Cells, Packed};
use crate::cpu::Cpu;
use crate::eval::ntuple::{LEARNER, Labels, MAX_CELLS, Network};
use crate::eval::weights::WeightFile;
use crate::search::{Found, Horizon, MoveValues, Plan, Searcher, Step, Wanted};
use crate::store::StoreError;
use crate::{Grid, Size};

pub const KIND: Kind = Kind {
    name: "ntuple",
    summary: "a learned n-tuple network, alone or with search",
    keys: &[
        Key::new("weights", "built in", "a file from `slide2048 train ntuple`"),
        Key::new("depth", "1", "the player's moves to look ahead, this one included"),
        CUTOFF,
        TIME,
        Key::new("effort", "none", "0 to 20, without the limits above: search by danger"),
        CACHE,
    ],
    prepare,
};

fn prepare(settings: &Settings, setup: &Setup) -> Result<BotFactory, SpecError> {
    let (limits, effort) = (Limits::read(settings)?, settings.number("effort", 0..=20)?);
    let mut options = searching::options(settings, setup)?;
    options.margin = Some(crate::knob("MARGIN", 0.0)).filter(|&m| m > 0.0);
    let network = load(Path::new(settings.text("weights").unwrap_or("")), setup.size)
        .map_err(|error| settings.error(error))?;
    let network = Arc::new(network);
    if let Some(effort) = effort {
        let strategy = NetworkSearch { network, plan: ByDanger::new(effort) };
        return Ok(settings.factory(move || SearchingBot::new(strategy.clone(), options.clone())));
    }
    let strategy = NetworkSearch { network, plan: limits.unwrap_or(Limits::fixed(1)) };
    Ok(settings.factory(move || SearchingBot::new(strategy.clone(), options.clone())))
}

fn load(path: &Path, size: Size) -> Result<Network, StoreError> {
    let mut file = WeightFile::load_only(path, LEARNER, Network::needs)?;
    file.check_size(size)?;
    Network::read(&mut file, Cpu::detect())
}

#[derive(Clone)]
struct NetworkSearch<P> {
    network: Arc<Network>,
    plan: P,
}

impl<P: Plan + Clone + Send + Sync + 'static> Strategy for NetworkSearch<P> {
    fn search(&self, searcher: &Searcher, grid: &Grid, wanted: Wanted) -> Result<Found, BotError> {
        let network = &*self.network;
        if grid.size() != network.size() {
            return Err(BotError::new(format!(
                "its weights are for {}, not {}",
                network.size(),
                grid.size()
            )));
        }
        if let Some(board) = searcher.cpu().run(
            #[inline(always)]
            || packed_with_labels(grid),
        ) {
            return Ok(searcher.search(network, &board, &self.plan, wanted));
        }
        let (labels, mut grid) = (Labels::of(grid.ranks()), grid.clone());
        grid.ranks_mut().iter_mut().for_each(|rank| *rank = labels.label(*rank));
        let board = Cells::<MAX_CELLS>::new(&grid).ok_or_else(|| BotError::new("the board is too large"))?;
        Ok(searcher.search(network, &board, &self.plan, wanted))
    }

    /// The chance of surviving.
    fn shown(value: f32) -> f64 {
        1.0 + f64::from(value)
    }
}

/// The relabelled board, if no search can make a 65536 on it.
#[inline(always)]
fn packed_with_labels(grid: &Grid) -> Option<Packed> {
    let mut ranks = *grid.classic_ranks()?;
    let (labels, mut sum) = (Labels::of(&ranks), 0_u64);
    for rank in &mut ranks {
        *rank = labels.label(*rank);
        sum += 1 << *rank;
    }
    (sum + 4 * u64::from(Horizon::MAX_DEPTH) < 1 << 16).then(|| Packed::from_ranks(&ranks))
}

#[derive(Clone)]
struct ByDanger {
    steps: Vec<(Horizon, f32, f32)>,
}

impl ByDanger {
    fn new(_effort: u8) -> Self {
        // depth/budget/least danger/relative gap
        let text = std::env::var("PLAN").unwrap();
        Self {
            steps: text
                .split(' ')
                .map(|s| {
                    let v: Vec<f32> = s.split('/').map(|x| x.parse().unwrap()).collect();
                    (Horizon::depth(v[0] as u8).with_budget(v[1] as u8), v[2], v[3])
                })
                .collect(),
        }
    }
}

impl Plan for ByDanger {
    fn next(&self, done: u8, values: &MoveValues) -> Option<Step> {
        let &(horizon, least, gap) = self.steps.get(usize::from(done))?;
        let danger = -values.iter().flatten().copied().reduce(f32::max)?;
        (danger >= least).then(|| Step { horizon, floor: -danger - gap * danger * (1.0 - 0.8 * danger) })
    }
}

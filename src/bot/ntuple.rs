//! Expectimax with an n-tuple network.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use super::searching::{self, CACHE, CUTOFF, LADDER, Limits, SearchingBot, Strategy, TIME};
use super::{BotError, BotFactory, Key, Kind, Settings, Setup, SpecError};
use crate::board::{Labels, Packed, Words};
use crate::cpu::Cpu;
use crate::eval::ntuple::{LEARNER, MAX_SIDE, Network};
use crate::search::{Found, Horizon, MoveValues, Plan, Searcher, Step, Wanted};
use crate::store::StoreError;
use crate::store::weights::WeightFile;
use crate::{Grid, Size};

pub const KIND: Kind = Kind {
    name: "ntuple",
    summary: "a learned n-tuple network, alone or with search",
    keys: &[
        Key::new("weights", "built in, for 4x4 and 4x3", "a file made by `slide2048 train`"),
        Key::new("depth", "1", "the player's moves to look ahead, this one included"),
        CUTOFF,
        TIME,
        Key::new("effort", "none", "0 to 16, in place of those limits; deepest in danger"),
        CACHE,
    ],
    prepare: |settings, setup| with_effort(settings, setup, None),
};

/// Rows and columns, and the file. Each serves the transposed board too.
const BUILT_IN: [([usize; 2], &[u8]); 2] = [
    ([4, 4], include_bytes!("../../weights/ntuple-4x4.safetensors.zst")),
    ([4, 3], include_bytes!("../../weights/ntuple-4x3.safetensors.zst")),
];

/// Below the root, a search by danger drops a move whose odds of dying are this much worse, in logs.
const MARGIN: f32 = 0.25;

/// The bot, with this effort unless the settings say otherwise.
pub(super) fn with_effort(
    settings: &Settings,
    setup: &Setup,
    usual: Option<u8>,
) -> Result<BotFactory, SpecError> {
    let (limits, effort) = Limits::or_effort(settings, 16)?;
    let mut options = searching::options(settings, setup)?;
    let effort = effort.or(usual);
    options.margin = effort.map(|_| MARGIN);
    let size = setup.size;
    let network = match (settings.text("weights"), built_in_index(size)) {
        (Some(path), _) => load(Path::new(path), size).map(Arc::new),
        (None, Some(index)) => built_in(index),
        (None, None) => {
            return Err(settings.error(format!(
                "there are no built-in weights for {size}; \
                 run `slide2048 train ntuple --size {size} --out FILE`, and use ntuple:weights=FILE"
            )));
        }
    };
    let network = network.map_err(|error| settings.error(error))?;
    let strategy = NetworkSearch { network, limits: limits.unwrap_or(Limits::fixed(1)), effort };
    Ok(settings.factory(move || SearchingBot::new(strategy.clone(), options.clone())))
}

pub(super) fn has_built_in_weights(size: Size) -> bool {
    built_in_index(size).is_some()
}

fn built_in_index(size: Size) -> Option<usize> {
    let (rows, columns) = (size.rows(), size.columns());
    BUILT_IN.iter().position(|(sides, _)| [[rows, columns], [columns, rows]].contains(sides))
}

/// Unpacked, a network takes up to 128 MiB, so all the bots that are in use share one copy.
fn built_in(index: usize) -> Result<Arc<Network>, StoreError> {
    static IN_USE: Mutex<[Weak<Network>; BUILT_IN.len()]> =
        Mutex::new([const { Weak::new() }; BUILT_IN.len()]);
    let mut in_use = IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(network) = in_use[index].upgrade() {
        return Ok(network);
    }
    let network =
        Arc::new(Network::read(&mut WeightFile::built_in(BUILT_IN[index].1, LEARNER)?, Cpu::detect())?);
    in_use[index] = Arc::downgrade(&network);
    Ok(network)
}

fn load(path: &Path, size: Size) -> Result<Network, StoreError> {
    let mut file = WeightFile::load_only(path, LEARNER, Network::needs)?;
    file.check_size(size)?;
    Network::read(&mut file, Cpu::detect())
}

#[derive(Clone)]
struct NetworkSearch {
    network: Arc<Network>,
    limits: Limits,
    /// Takes the place of the limits.
    effort: Option<u8>,
}

impl Strategy for NetworkSearch {
    fn search(&self, searcher: &Searcher, grid: &Grid, wanted: Wanted) -> Result<Found, BotError> {
        let network = &*self.network;
        let wrong_size =
            || BotError::new(format!("its weights are for {}, not {}", network.size(), grid.size()));
        if grid.size() != network.size() {
            if grid.size().transposed() != network.size() {
                return Err(wrong_size());
            }
            let mut found = self.search(searcher, &grid.transposed(), wanted)?;
            // Right trades places with down, and up with left.
            found.values.reverse();
            return Ok(found);
        }
        let plan: &dyn Plan = match self.effort {
            Some(effort) => &ByDanger::new(grid, effort),
            None => &self.limits,
        };
        if let Some(board) = searcher.cpu().run(
            #[inline(always)]
            || packed_with_labels(grid),
        ) {
            return Ok(searcher.search(network, &board, plan, wanted));
        }
        let grid = Labels::of(grid.ranks()).applied(grid);
        Ok(match Words::<5>::new(&grid) {
            Some(board) => searcher.search(network, &board, plan, wanted),
            None => {
                searcher.search(network, &Words::<MAX_SIDE>::new(&grid).ok_or_else(wrong_size)?, plan, wanted)
            }
        })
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

/// Climbs higher the more crowded the board is and the greater the danger, for as long as more than one
/// move is close to the best.
struct ByDanger {
    /// The rungs that it may climb when life and death are equally likely.
    rungs_at_even_odds: f32,
}

impl ByDanger {
    fn new(grid: &Grid, effort: u8) -> Self {
        let lasting_room = searching::lasting_room(grid).min(9);
        let half_rungs = f32::from(effort) + 8.4 - lasting_room as f32 - 0.4 * grid.empty_cells() as f32;
        Self { rungs_at_even_odds: half_rungs / 2.0 }
    }
}

impl Plan for ByDanger {
    fn next(&self, done: u8, values: &MoveValues) -> Option<Step> {
        let &horizon = LADDER.get(usize::from(done))?;
        let danger = -values.iter().flatten().copied().reduce(f32::max)?;
        let rungs_left =
            self.rungs_at_even_odds + 0.4 * rough_log2(danger / (1.001 - danger)) - f32::from(done);
        // In log-odds, roughly. A glance is the least sure of itself.
        let gap = if done == 0 { 1.0 } else { 0.1 * rungs_left.min(3.0) };
        (rungs_left >= 1.0).then_some(Step { horizon, floor: -danger - gap * danger * (1.0 - 0.8 * danger) })
    }
}

/// Read off the float's bits, to within 0.06. The platforms' own logarithms differ from each other.
fn rough_log2(number: f32) -> f32 {
    number.abs().to_bits() as f32 / (1 << 23) as f32 - 126.943
}

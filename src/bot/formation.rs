//! The strongest play on 4x4: a search that gathers the large tiles in a corner, and the endgame book
//! once they are there.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::rows::{Climb, DEPTH, EFFORT, RowSearch};
use super::searching::{CACHE, CUTOFF, SearchingBot, Strategy, TIME};
use super::{Analysis, Bot, BotError, BotFactory, Effort, Key, Kind, Settings, Setup, SpecError};
use crate::board::{Labels, Symmetry, Words};
use crate::eval::Evaluator;
use crate::eval::heuristic::Heuristic;
use crate::rules::rating::FormationWeights;
use crate::search::{Found, Horizon, Searcher, Wanted};
use crate::tablebase::{Probe, Tablebase};
use crate::{Direction, Grid, Size};

pub const KIND: Kind = Kind {
    name: "formation",
    summary: "4x4 only: search toward one corner, and an exact book for the hardest phases",
    keys: &[
        Key::new("book", "built in", "a file made by `slide2048 book`, or none"),
        DEPTH,
        CUTOFF,
        TIME,
        EFFORT,
        CACHE,
    ],
    prepare: |settings, setup| with_effort(settings, setup, USUAL_EFFORT),
};

pub const USUAL_EFFORT: u8 = 5;

const CLIMB: Climb = Climb {
    ladder: &[
        Horizon::depth(2),
        Horizon::depth(3).with_budget(5),
        Horizon::depth(4).with_budget(7),
        Horizon::depth(5).with_budget(8),
        Horizon::depth(6).with_budget(9),
        Horizon::depth(7).with_budget(10),
        Horizon::depth(8).with_budget(11),
        Horizon::depth(9).with_budget(12),
    ],
    per_room: 6,
    per_empty: 6,
    margin: 0.35,
    gap_per_rung: 0.38,
    alarms: &[0.02, 0.1],
};

/// With walls of this rank and more, the book's two 512s are what the game needs next.
const RANK_OF_TRUE_WALLS: u8 = 10;

/// The bot, with this effort unless the settings say otherwise.
pub(super) fn with_effort(settings: &Settings, setup: &Setup, usual: u8) -> Result<BotFactory, SpecError> {
    if setup.size != Size::CLASSIC {
        return Err(settings.error(format!("it plays only 4x4, not {}", setup.size)));
    }
    let book = match settings.text("book") {
        None => built_in_book().map(Some),
        Some(name) if name.eq_ignore_ascii_case("none") => Ok(None),
        Some(path) => Tablebase::load(Path::new(path))
            .map(|book| Some(Arc::new(book)))
            .map_err(|error| error.to_string()),
    };
    let book = book.map_err(|cause| settings.error(cause))?;
    let heuristic = Heuristic::for_formation(FormationWeights::TUNED);
    let rows = RowSearch::new(heuristic, CLIMB, usual, settings, setup.size)?;
    let options = rows.options(settings, setup)?;
    Ok(settings.factory(move || FormationBot {
        book: book.clone(),
        search: SearchingBot::new(TowardCorner(rows.clone()), options.clone()),
        has_searched: false,
    }))
}

/// It takes 15 MB, so it is unpacked once and kept.
fn built_in_book() -> Result<Arc<Tablebase>, String> {
    static BOOK: OnceLock<Result<Arc<Tablebase>, String>> = OnceLock::new();
    BOOK.get_or_init(|| Tablebase::built_in().map(Arc::new).map_err(|error| error.to_string())).clone()
}

struct FormationBot {
    book: Option<Arc<Tablebase>>,
    search: SearchingBot<TowardCorner>,
    has_searched: bool,
}

impl FormationBot {
    /// The book's word, where it is better than a search. Small walls will soon merge, which makes more
    /// room than the book counts on, so with them it is followed only from its safer boards.
    fn advice(&self, grid: &Grid) -> Option<Probe> {
        let advice = self.book.as_ref()?.probe(grid)?;
        let least_chance = match advice.smallest_wall {
            RANK_OF_TRUE_WALLS.. => 0.2,
            9 => 0.53,
            6..=8 => 0.72,
            5 => 0.77,
            _ => return None,
        };
        advice.chances.iter().flatten().any(|&chance| chance >= least_chance).then_some(advice)
    }
}

impl Bot for FormationBot {
    fn choose(&mut self, grid: &Grid) -> Result<Option<Direction>, BotError> {
        let advice = self.advice(grid);
        self.has_searched = advice.is_none();
        match advice {
            Some(advice) => Ok(Analysis::new(advice.chances.map(|chance| chance.map(f64::from))).best()),
            None => self.search.choose(grid),
        }
    }

    fn analyze(&mut self, grid: &Grid) -> Result<Analysis, BotError> {
        self.has_searched = true;
        let searched = self.search.analyze(grid)?;
        Ok(self.advice(grid).and_then(|advice| with_advice(&searched, advice)).unwrap_or(searched))
    }

    fn effort(&self) -> Option<Effort> {
        if self.has_searched { self.search.effort() } else { Some(Effort::new(1, 1)) }
    }
}

/// A move that the book lacks trails the book's best by as much as it does in the search, and by at least
/// the book's smallest step.
fn with_advice(searched: &Analysis, advice: Probe) -> Option<Analysis> {
    let chances = advice.chances.map(|chance| chance.map(f64::from));
    let best = Analysis::new(chances).best()?;
    let estimate = |way: Direction| {
        let lead = searched.value(best)? - searched.value(way)?;
        Some(chances[best.index()]? - lead.max(1.0 / f64::from(u16::MAX)))
    };
    Some(Analysis {
        values: Direction::ALL.map(|way| chances[way.index()].or_else(|| estimate(way))),
        are_chances: chances.map(|chance| chance.is_some() && advice.smallest_wall >= RANK_OF_TRUE_WALLS),
    })
}

/// Turns the board so that its best corner is the heuristic's. After a forced move, that may be a new one.
#[derive(Clone)]
struct TowardCorner(RowSearch);

impl Strategy for TowardCorner {
    fn search(&self, searcher: &Searcher, grid: &Grid, wanted: Wanted) -> Result<Found, BotError> {
        let (heuristic, grid) = (&self.0.heuristic, Labels::of(grid.ranks()).applied(grid));
        let rated = Symmetry::CORNERS.into_iter().filter_map(|corner| {
            let image = Grid::from_ranks(Size::CLASSIC, &corner.image(grid.classic_ranks()?)).ok()?;
            Some((heuristic.rate(&Words::<5>::new(&image)?), corner, image))
        });
        let (rating, corner, image) = rated
            .reduce(|best, next| if next.0 > best.0 { next } else { best })
            .ok_or_else(|| BotError::new(format!("it plays only 4x4, not {}", grid.size())))?;
        let (found, mut values) = (self.0.search(searcher, &image, wanted)?, [None; 4]);
        for (way, value) in Direction::ALL.into_iter().zip(found.values) {
            values[corner.original(way).index()] = value.map(|value| (value - rating) / heuristic.loss());
        }
        Ok(Found { values, ..found })
    }

    /// On the scale of a chance: 1 keeps the board as good as it is, and 0 is as bad as losing.
    fn shown(value: f32) -> f64 {
        1.0 + f64::from(value)
    }
}

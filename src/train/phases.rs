//! Making the built-in tablebase: a solve for the middle of each count of walls, and one for each end.

use std::sync::Arc;

use rand::Rng;

use super::hazard::Study;
use crate::Stop;
use crate::board::Packed;
use crate::search::{Engine, EngineParams, Horizon, Limits, Policy, Wanted, best_move};
use crate::seed::generator;
use crate::solve::classic::End;
use crate::solve::likely::{Entry, Settings};
use crate::solve::{SolveError, Watch};
use crate::tablebase::phases::{self, END, START};
use crate::tablebase::{Solved, Stretch};

/// The most games whose entries to a phase are solved. Four times as many are played on to its end.
const MOST_GAMES: f32 = 48.0;
/// A solve goes this far into the next phase, where the network values what it has left behind.
const OVERRUN: u32 = 128;
/// The solve of an end starts this much early, so that it has fanned out from its entries when play comes to it.
const RUN_UP: u32 = 32;
/// The width of each pass, in sixteenths of the last. The guide is taught after all but the last two.
const WIDTHS: [usize; 13] = [1, 2, 2, 3, 3, 4, 4, 5, 6, 8, 10, 12, 16];

/// One solve, which makes one stretch.
#[derive(Clone, Copy, Debug)]
pub struct Part {
    /// The phase that it is solved for.
    pub phase: u32,
    /// That of its last pass.
    width: usize,
    /// The boards that it keeps.
    pub boards: usize,
}

/// The parts in their order, with `scale` times the usual width and boards. Those of one group share a guide, so the
/// ends start from what was learned in the middle. An end with no chain leads into a phase with more walls, which that
/// guide has come to misjudge, and so has its own.
pub fn groups(scale: f32) -> Vec<Vec<Part>> {
    let part = |phase: u32, [width, boards]: [u32; 2]| {
        let [width, boards] = [width, boards].map(|count| (count as f32 * scale).ceil() as usize);
        Part { phase, width, boards }
    };
    let mut groups = Vec::new();
    // Boards go where they gain the most points.
    for (walls, whole, ending) in
        [(4, [24_000, 700_000], [24_000, 170_000]), (5, [32_000, 780_000], [16_000, 100_000])]
    {
        let (middle, end) = (phases::middle(walls), |chain| part(phases::with_chain(walls, chain), ending));
        let chains = (1..=walls).rev().map(end).filter(|end| end.phase != middle);
        groups.push([part(middle, whole)].into_iter().chain(chains).collect());
        groups.push(vec![end(0)]);
    }
    groups
}

/// Plays each of `starts` in turn until its tiles add up to `sum`, and returns the first `count` that get there. The
/// moves are those of `solved` where it has one, and else those of a short search.
fn play_on(starts: &[Packed], sum: u32, count: usize, solved: &Solved, random: &mut impl Rng) -> Vec<Packed> {
    let policy = Policy::Fixed(Horizon::full_width(2));
    let params =
        EngineParams { tablebases: Vec::new(), policy, time: None, cache_bytes: 1 << 20, parallel: false };
    let (mut engine, mut limits) =
        (Engine::new(Arc::clone(&solved.network), params), Limits::new(Stop::new()));
    let play = |&start: &Packed| {
        let mut after = start;
        while after.tile_sum() < sum {
            let position = after.with_new_tile(random.next_u64());
            let (grid, afters) = (position.to_grid(), position.slides());
            let mut searched = || best_move(engine.search(&grid, Wanted::BestMove, &mut limits).ok()?.values);
            let stored = solved.look_up(&grid).and_then(|probe| probe.best());
            after = afters[stored.or_else(|| searched().map(|way| way.index()))?];
        }
        Some(after)
    };
    starts.iter().cycle().take(100 * count).filter_map(play).take(count).collect()
}

/// The first afterstates of phases 0 to 63, in the network's own games. A game that is lost is replaced by another try
/// from an earlier entry, so that late phases have as many as early ones.
pub fn entries(solved: &Solved, scale: f32, watch: Watch) -> Result<Vec<Vec<Packed>>, SolveError> {
    let unsolved = Solved { stretches: Vec::new(), network: Arc::clone(&solved.network) };
    let games = (MOST_GAMES * scale.min(1.0)).ceil() as usize;
    let (mut random, mut entries) = (generator(0), vec![vec![Packed(1)]]);
    for phase in 1..64 {
        watch.report(0.0)?;
        entries.push(play_on(
            &entries[phase - 1],
            1024 * phase as u32 + START,
            games,
            &unsolved,
            &mut random,
        ));
    }
    Ok(entries)
}

impl Part {
    /// Whether it covers its whole phase, which stands for the middle of all like it, and not only the end.
    fn is_whole(self) -> bool {
        self.phase == phases::middle(self.phase.count_ones())
    }

    /// The sum of the other tiles from which play follows it.
    fn start(self) -> u32 {
        if self.is_whole() { START } else { END }
    }

    /// The boards of its widest pass.
    pub fn widest(self) -> usize {
        (1024 + OVERRUN + RUN_UP - self.start()) as usize / 2 * self.width
    }

    /// The boards of all its passes.
    pub fn work(self) -> f32 {
        self.widest() as f32 * WIDTHS.iter().sum::<usize>() as f32 / 16.0
    }

    fn afterstates(self, solved: &Solved, entries: &[Vec<Packed>]) -> Vec<Packed> {
        let (phase, own) = (self.phase, &entries[self.phase as usize]);
        let relabelled = |other: u32| {
            entries[other as usize].iter().filter_map(move |&after| phases::relabelled(after, other, phase))
        };
        if self.is_whole() {
            return (0..64)
                .filter(|other: &u32| other.count_ones() == phase.count_ones())
                .flat_map(relabelled)
                .collect();
        }
        play_on(own, 1024 * phase + END - RUN_UP, 4 * own.len(), solved, &mut generator(phase.into()))
    }

    /// Solves it, after the parts that are `solved` already.
    pub fn solve(
        self,
        study: &mut Study,
        solved: &Solved,
        entries: &[Vec<Packed>],
        watch: Watch,
    ) -> Result<Stretch, SolveError> {
        let (phase, afters) = (self.phase, self.afterstates(solved, entries));
        let entries: Vec<_> =
            afters.iter().map(|&after| Entry { after, mass: 1.0 / afters.len() as f32 }).collect();
        let first_sum = afters.iter().map(|after| after.tile_sum()).min().unwrap_or(1024 * phase);
        let end = End { last_sum: 1024 * (phase + 1) + OVERRUN, tile: None };
        let settings = Settings::for_risk(if phase.count_ones() < 5 { 0.01 } else { 0.16 });
        let mut layers = Vec::new();
        let (quiet, lessons) = (Watch { progress: &|_| (), ..watch }, WIDTHS.len() - 2);
        let width = |pass: usize| (WIDTHS[pass] * self.width).div_ceil(16);
        let report = |pass: usize| {
            watch.report(WIDTHS[..pass].iter().sum::<usize>() as f32 / WIDTHS.iter().sum::<usize>() as f32)
        };
        for pass in 0..lessons {
            report(pass)?;
            let mut solver = study.solver(&entries, first_sum, end, settings, layers);
            solver.forget_moves();
            solver.pass(width(pass), quiet)?;
            layers = solver.into_layers();
            study.teach(&layers, end, settings, 1.0 - 0.8 * pass as f32 / lessons as f32, quiet)?;
        }
        let mut solver = study.solver(&entries, first_sum, end, settings, layers);
        for pass in lessons..WIDTHS.len() {
            report(pass)?;
            solver.forget_moves();
            solver.pass(width(pass), quiet)?;
        }
        // A bridge may look a little further than play follows the stretch.
        let (mut kept, sums) =
            (solver.cut(self.boards), 1024 * phase + self.start()..1024 * (phase + 1) + START + 16);
        kept.retain(|kept| sums.contains(&kept.board.tile_sum()));
        Ok(Stretch::new(&kept, end, settings.temperature, &solved.network))
    }
}

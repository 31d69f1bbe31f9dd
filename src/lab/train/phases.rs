//! Making the built-in tablebase, one part after another.

use std::sync::Arc;

use rand::{Rng, RngExt};

use super::hazard::Study;
use crate::Fours;
use crate::Stop;
use crate::board::Packed;
use crate::engine::search::{Engine, EngineParams, Horizon, Limits, Policy, Wanted, best_move};
use crate::engine::solve::likely::{Entry, Settings};
use crate::engine::solve::{SolveError, Watch};
use crate::engine::tablebase::ordered::{self, END, START};
use crate::engine::tablebase::{Precision, Solved, Stretch, Task, filled};
use crate::seed::generator;

/// The most boards from which a solve starts.
const ENTRIES: usize = 200;
/// The solve of an end starts this much early, so that it has fanned out from its entries when play comes to it.
const RUN_UP: u32 = 32;
/// The tile sums that the solve of a whole phase covers: its own 1024, and what it runs over.
const PHASE_SUMS: u32 = 1184;

/// One solve, which makes one stretch.
#[derive(Clone, Copy, Debug)]
pub struct Part {
    phase: u32,
    /// For a solve on masked boards, where its walls start. Without it, they are the network's own, on real tiles.
    walls: Option<u64>,
    /// The share of its mass that starts all through the phase, from boards as people build them.
    styled: f32,
    /// That of its last pass.
    pub width: usize,
    /// The boards that it keeps.
    pub boards: usize,
}

/// The parts in their order, with `scale` times the usual width and boards. Boards go where they gain most points.
pub fn parts(scale: f32) -> Vec<Part> {
    let part = |phase: u32, walls: Option<u64>, [width, boards]: [u32; 2]| {
        let [width, boards] = [width, boards].map(|count| (count as f32 * scale).ceil() as usize);
        Part { phase, walls, styled: 0.0, width, boards }
    };
    let end = |walls: u32, chain: u32, sizes: [u32; 2]| part(ordered::with_chain(walls, chain), None, sizes);
    // The middle of four walls is the end of a chain of one too. Of five walls, a chain of four or five leaves too few to
    // spoil the next phase, and the masked boards and a search pass it more often.
    let fours = [4, 3, 2, 0].map(|chain| end(4, chain, [24_000, 170_000]));
    let fives = [3, 2, 1, 0].map(|chain| end(5, chain, [16_000, 100_000]));
    let wholes = [
        // Later parts are asked first. The network builds a block, and people often a row.
        part(31, Some(0x000f_ffff), [14_000, 400_000]),
        // With six walls the 512 is better off below them, where people put it. From the start alone, no solve finds that.
        Part { styled: 0.4, ..part(63, Some(0x0fff_0fff), [16_000, 380_000]) },
        Part { styled: 0.12, ..part(31, Some(0x00ff_0fff), [40_000, 1_360_000]) },
        // With four walls, order is worth more than the rescues that give it up: the network needs it for the merges.
        part(ordered::middle(4), None, [24_000, 700_000]),
    ];
    [&wholes[..], &fours, &fives].concat()
}

/// Masked walls in a block, with falling tiles below them. That is where people build, at any point of a phase.
fn styled(walls: u64, random: &mut impl Rng) -> Packed {
    const PATHS: [[u8; 7]; 3] =
        [[6, 8, 9, 10, 11, 12, 13], [6, 8, 12, 9, 13, 10, 14], [6, 8, 9, 12, 13, 10, 14]];
    let (path, top) = (PATHS[random.random_range(..PATHS.len())], random.random_range(4..=8));
    let first = random.random_ratio(3, 5).then_some(9);
    let ranks =
        first.into_iter().chain((2..=top).rev().filter(|&rank| rank == top || random.random_ratio(3, 4)));
    let free = path.into_iter().filter(|cell| walls >> (4 * cell) & 15 == 0);
    let mut board =
        Packed(ranks.zip(free).fold(walls, |board, (rank, cell): (u64, u8)| board | rank << (4 * cell)));
    for _ in 0..random.random_range(1..=4) {
        if board.empty_bits().count_ones() > 1 {
            let [a, b] = [(); 2].map(|()| board.pick_empty(random.next_u32()));
            board.0 |= a.min(b) * random.random_range(1..=2);
        }
    }
    board
}

/// Plays each of `starts` in turn until its tiles add up to `sum`, and returns the first `count` that get there. The
/// moves are those of `solved` where it has one, and else those of a short search.
fn play_on(starts: &[Packed], sum: u32, count: usize, solved: &Solved, random: &mut impl Rng) -> Vec<Packed> {
    let policy = Policy::Fixed(Horizon::full_width(2));
    let params = EngineParams {
        tablebases: Vec::new(),
        policy,
        fours: Fours::CLASSIC,
        time: None,
        cache_bytes: 1 << 20,
        parallel: false,
    };
    let (mut engine, mut limits) =
        (Engine::new(Arc::clone(&solved.network), params), Limits::new(Stop::new()));
    let play = |&start: &Packed| {
        let mut after = start;
        while after.tile_sum() < sum {
            let position = after.with_new_tile(random.next_u64(), Fours::CLASSIC);
            let (grid, afters) = (position.to_grid(), position.slides());
            let mut searched = || best_move(engine.search(&grid, Wanted::BestMove, &mut limits).ok()?.values);
            let stored = solved.look_up(&grid).and_then(|probe| probe.best());
            after = afters[stored.or_else(|| searched().map(|way| way.index()))?];
        }
        Some(after)
    };
    starts.iter().cycle().take(100 * count).filter_map(play).take(count).collect()
}

/// The first afterstates of the phases up to the `last`, in the network's own games. A game that is lost is replaced by another try
/// from an earlier entry, so that late phases have as many as early ones.
fn entries(solved: &Solved, last: u32, games: usize, watch: Watch) -> Result<Vec<Vec<Packed>>, SolveError> {
    let unsolved = Solved { stretches: Vec::new(), network: Arc::clone(&solved.network) };
    let (mut random, mut entries) = (generator(0), vec![vec![Packed(1)]]);
    for phase in 1..=last as usize {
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
    /// What it is solved for.
    pub fn task(self) -> Task {
        if self.walls.is_some() { Task::phase(self.phase) } else { Task::ordered(self.phase) }
    }

    /// The sum of the tiles under 1024 from which play follows it.
    fn start(self) -> u32 {
        match self.walls {
            Some(_) => 0,
            None if self.phase == ordered::middle(self.phase.count_ones()) => START,
            None => END,
        }
    }

    /// About the boards of its widest pass.
    pub fn widest(self) -> usize {
        (PHASE_SUMS - self.start()) as usize / 2 * self.width
    }

    fn entries(self, solved: &Solved, watch: Watch) -> Result<Vec<Entry>, SolveError> {
        let mut random = generator(self.phase.into());
        let people = |walls| Vec::from_iter((0..self.width / 3).map(|_| styled(walls, &mut random)));
        let of_people = self.walls.map(people).unwrap_or_default();
        let groups = [(self.styled, of_people), (1.0 - self.styled, self.starts(solved, watch)?)];
        let entries = groups.iter().filter(|(share, _)| *share > 0.0).flat_map(|(share, afters)| {
            afters.iter().map(move |&after| Entry { after, mass: share / afters.len() as f32 })
        });
        Ok(entries.collect())
    }

    /// Boards on which the network's games come to it.
    fn starts(self, solved: &Solved, watch: Watch) -> Result<Vec<Packed>, SolveError> {
        let (phase, mut random) = (self.phase, generator(self.phase.into()));
        if let Some(walls) = self.walls {
            return Ok((0..ENTRIES).map(|_| filled(Packed(walls), &mut random)).collect());
        }
        let games = (self.width / 500).clamp(1, ENTRIES / 4);
        let entries = entries(solved, if self.start() == END { phase } else { 63 }, games, watch)?;
        if self.start() == END {
            return Ok(play_on(
                &entries[phase as usize],
                1024 * phase + END - RUN_UP,
                4 * games,
                solved,
                &mut random,
            ));
        }
        let alike =
            (0..).zip(&entries).filter(|(other, _): &(u32, _)| other.count_ones() == phase.count_ones());
        Ok(alike
            .flat_map(|(other, own)| {
                own.iter().filter_map(move |&after| ordered::relabelled(after, other, phase))
            })
            .collect())
    }

    /// Solves it, after the parts that are `solved` already. A copy of their network is the guide.
    pub fn solve(self, solved: &Solved, watch: Watch) -> Result<Stretch, SolveError> {
        let (task, entries) = (self.task(), self.entries(solved, watch)?);
        let settings = Settings::for_risk([0.01, 0.16, 0.8][self.phase.count_ones() as usize - 4]);
        let mut kept = Study::new(&solved.network)?
            .solve(&task, &entries, settings, self.width, watch)?
            .cut(self.boards);
        // A bridge may look a little further than play follows the stretch.
        let sums = 1024 * self.phase + self.start()..1024 * (self.phase + 1) + START + 16;
        kept.retain(|kept| self.walls.is_some() || sums.contains(&kept.board.tile_sum()));
        Ok(Stretch::new(task, &kept, Precision::of(settings, self.width)))
    }
}

//! Formations, against a plain solver that plays real boards by the rules; and the books of earlier releases.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use super::masked::WALL as MASKED;
use super::{Classic, Formation, Precision, Solved, Stretch, Tablebase, Task};
use crate::board::{Packed, Symmetry};
use crate::engine::eval::hazard::Network;
use crate::engine::solve::Watch;
use crate::engine::solve::likely::{Entry, Settings, Solver};
use crate::testing::{fits, grid, oracle};
use crate::{Direction, Game, Grid, Seed, Size, Stop};

static NETWORK: LazyLock<Arc<Network>> = LazyLock::new(|| Network::built_in().unwrap().into());

/// The plain solver's walls that do not merge are different tiles of this rank and more.
const WALL: u8 = 20;

/// A small formation. A drawing is in the notation of boards, but for `#`, and `.` for any tile.
#[derive(Clone, Copy)]
struct Plain {
    drawings: &'static [&'static str],
    goal: u8,
    merges: u8,
    small_sum: u64,
    repeats: usize,
    spare: u64,
}

/// Nine walls, of which the two in the chain can move.
const CHAIN: Plain = Plain {
    drawings: &["####/###./76../....", "####/###./7.../6...", "####/###./.76./....", "####/###./7.6./...."],
    goal: 6,
    merges: 2,
    small_sum: 88,
    repeats: 1,
    spare: 28,
};

/// Eight walls, and cells that may not hold a 64.
const CAPPED: Plain =
    Plain { drawings: &["####/####/..55/5555"], goal: 7, merges: 0, small_sum: 84, repeats: 1, spare: 32 };

impl Plain {
    fn description(self) -> String {
        let cell = |mark: char| match mark.to_digit(10).map(|rank| rank as u8) {
            Some(rank) if rank >= self.goal => format!("{} ", char::from(b'a' + rank - self.goal)),
            Some(cap) => format!("{} ", 1 << cap),
            None => mark.to_string().replace('/', "\n"),
        };
        let drawings: Vec<String> = self.drawings.iter().map(|own| own.chars().map(cell).collect()).collect();
        let Self { goal, small_sum, repeats, spare, .. } = self;
        format!(
            "goal: {}\nsmall-sum: {small_sum}\nrepeats: {repeats}\nspare: {spare}\n{}",
            1 << goal,
            drawings.join("\n\n")
        )
    }

    /// Whether each cell of some image of the board fits its mark in some drawing.
    fn fits(self, board: &Grid, cell_fits: impl Fn(u8, u8) -> bool) -> bool {
        Symmetry::ALL.into_iter().any(|symmetry| {
            let ranks = symmetry.image(board.ranks().try_into().unwrap());
            let marks = |drawing: &'static str| drawing.bytes().filter(|&mark| mark != b'/');
            self.drawings.iter().any(|own| marks(own).zip(ranks).all(|(mark, rank)| cell_fits(mark, rank)))
        })
    }

    /// 1 if the aim is met, and 0 outside the formation.
    fn outcome(self, after: &Grid) -> Option<f64> {
        let tiles =
            |ranks: std::ops::Range<u8>| after.ranks().iter().filter(move |rank| ranks.contains(rank));
        let sum = |ranks| tiles(ranks).map(|rank| 1 << rank).sum::<u64>();
        let (goal, last) = (self.goal, self.goal + self.merges);
        let walls_from = |least: u8| {
            move |mark: u8, rank: u8| match mark {
                b'#' => rank >= WALL,
                b'1'..=b'9' if mark - b'0' >= least => rank == mark - b'0',
                _ => rank < least,
            }
        };
        if tiles(last..WALL).count() == 1 {
            return Some(self.fits(after, walls_from(WALL)).into());
        }
        let pair = (goal..last).find(|&rank| tiles(rank..rank + 1).count() == 2);
        let least = pair.map_or(goal, |pair| pair + 1);
        let is_placed =
            self.fits(after, |mark, rank| walls_from(least)(mark, rank) && (mark != b'5' || rank <= 5));
        let repeats: usize = (6..goal).map(|rank| tiles(rank..rank + 1).count().saturating_sub(1)).sum();
        let is_kept = sum(1..6) <= self.small_sum && repeats <= self.repeats;
        (!is_placed || !is_kept || sum(1..WALL) > (1 << last) + self.spare).then_some(0.0)
    }

    fn chance(self, after: &Grid, known: &mut HashMap<Grid, f64>) -> f64 {
        if let Some(chance) = known.get(after).copied().or_else(|| self.outcome(after)) {
            return chance;
        }
        let mut chance = 0.0;
        for (board, share) in oracle::spawns(after) {
            let slides = Direction::ALL.into_iter().filter_map(|direction| board.slide(direction));
            chance += share * slides.map(|slide| self.chance(&slide.after, known)).fold(0.0, f64::max);
        }
        known.insert(after.clone(), chance);
        chance
    }

    fn task(self, extra: &str) -> Task {
        Task::formation(format!("{extra}\n{}", self.description()).parse().unwrap())
    }

    /// Compares every afterstate that can follow `start`, and returns the chance from there.
    fn compare(self, start: &str) -> f64 {
        let (mut known, task) = (HashMap::new(), self.task(""));
        let chance = self.chance(&grid(start), &mut known);
        assert!(known.values().filter(|&&chance| (0.1..0.9).contains(&chance)).count() > 1000);
        let solver = solved(&task, &[masked(&grid(start))]);
        let layers = solver.layers().iter();
        let found: HashMap<_, _> = layers.flat_map(|layer| layer.boards.iter().zip(&layer.values)).collect();
        for (after, &wanted) in &known {
            let found = found.get(&masked(after).canonical()).map_or(0.0, |value| value.safe);
            assert!((f64::from(found) - wanted).abs() < 3e-5, "{after}: {found}, not {wanted}");
        }
        chance
    }

    /// The book of all that follows the position, cut down to this many boards.
    fn book(self, extra: &str, position: &str, boards: usize) -> Solved {
        let task = self.task(extra);
        let afters =
            Direction::ALL.into_iter().filter_map(|way| Some(masked(&grid(position).slide(way)?.after)));
        let solver = solved(&task, &afters.collect::<Vec<_>>());
        let precision = Precision::of(solver.settings, 1);
        let stretches = vec![Stretch::new(task.clone(), &solver.cut(boards), precision)];
        Solved { stretches, network: Arc::clone(&NETWORK) }
    }
}

fn masked(board: &Grid) -> Packed {
    Packed::from_ranks(&board.classic_ranks().unwrap().map(|rank| rank.min(MASKED)))
}

fn solved<'a>(task: &'a Task, afters: &[Packed]) -> Solver<Classic<'a>> {
    let entries: Vec<_> = afters.iter().map(|&after| Entry { after, mass: 1.0 }).collect();
    let (game, settings) = (Classic::new(task, &NETWORK), Settings::for_risk(0.2));
    let mut solver = Solver::new(game, &entries, afters[0].tile_sum(), task.last_sum, settings);
    solver.pass(1_000_000, Watch { stop: &Stop::new(), progress: &|_| () }).unwrap();
    assert!(solver.is_exact());
    solver
}

fn load(path: impl AsRef<std::path::Path>) -> Tablebase {
    Tablebase::load(path.as_ref(), Arc::clone(&NETWORK)).unwrap()
}

/// With the plain solver's walls, and with real ones.
const START: [&str; 2] = ["rqpo/nml1/7612/1120", "fedc/ba91/7612/1120"];

/// The chance that a book states for [`CHAIN`] from [`START`], and how many of some games then meet the aim.
fn stated_and_played(book: &Tablebase, bridge: usize, games: u64) -> (f64, usize) {
    let best = |grid: &Grid| {
        let probe = book.look_up(grid).or_else(|| book.bridge(grid, bridge, &|| false))?;
        Some((Direction::ALL[probe.best()?], probe.chances[probe.best()?]?))
    };
    let succeeds = |&index: &u64| {
        let mut game = Game::from_position(grid(START[1]), Seed::new(1).game(index));
        while let Some((way, _)) = best(game.grid()) {
            game.play(way);
            if !game.grid().ranks().iter().any(|rank| [6, 7].contains(rank)) {
                return true;
            }
        }
        false
    };
    (best(&grid(START[1])).unwrap().1.into(), (0..games).filter(succeeds).count())
}

#[test]
fn moving_walls_and_the_chain_agree_with_a_plain_solver() {
    let start = "rqpo/nml1/7623/1200";
    let chance = CHAIN.compare(start);
    // Each part of the formation bears on that chance, so the comparison has reached it.
    for tighter in [Plain { drawings: &CHAIN.drawings[..1], ..CHAIN }, Plain { spare: 18, ..CHAIN }] {
        assert!(tighter.chance(&grid(start), &mut HashMap::new()) < 0.999 * chance);
    }
}

#[test]
fn pruning_agrees_with_a_plain_solver_and_only_lowers_a_chance() {
    let start = "srqp/onml/6321/1000";
    CAPPED.compare(start);
    let mut pruned = HashMap::new();
    CAPPED.chance(&grid(start), &mut pruned);
    let uncapped = Plain { drawings: &["####/####/..../...."], ..CAPPED };
    for looser in [uncapped, Plain { small_sum: 104, ..CAPPED }] {
        let mut known = HashMap::new();
        let gains: Vec<_> =
            pruned.iter().map(|(after, own)| looser.chance(after, &mut known) - own).collect();
        assert!(gains.iter().all(|&gain| gain > -1e-12) && gains.iter().any(|&gain| gain > 0.01));
    }
}

#[test]
fn a_cap_holds_in_the_chain_too() {
    let drawings = &["####/###5/76.5/5555", "####/###5/7..5/6555", "####/###5/.765/5555"];
    let uncapped = Plain { drawings: &CHAIN.drawings[..3], ..CHAIN };
    let start = "rqpo/nml1/7623/1200";
    assert!(
        Plain { drawings, ..CHAIN }.compare(start)
            < 0.9999 * uncapped.chance(&grid(start), &mut HashMap::new())
    );
}

#[test]
fn bridges_win_back_much_of_what_a_small_tablebase_lacks() {
    let [whole, small] = [1 << 20, 300].map(|boards| Tablebase::Solved(CHAIN.book("", START[0], boards)));
    let [best, without, with] = [(&whole, 0), (&small, 0), (&small, 100)]
        .map(|(book, bridge)| stated_and_played(book, bridge, 1000).1);
    assert!(best > without + 100 && with > (best + without) / 2, "{best} {without} {with}");
}

#[test]
fn a_saved_tablebase_succeeds_as_often_as_it_states() {
    let folder = tempfile::tempdir().unwrap();
    CHAIN.book("", START[0], 1 << 20).save(&folder.path().join("chain")).unwrap();
    let afters = Direction::ALL.into_iter().filter_map(|way| grid(START[0]).slide(way));
    let exact = afters.map(|slide| CHAIN.chance(&slide.after, &mut HashMap::new())).fold(0.0, f64::max);
    let (stated, successes) = stated_and_played(&load(folder.path().join("chain")), Tablebase::BRIDGE, 4000);
    assert!((0.05..0.9).contains(&exact) && (stated - exact).abs() < 0.003, "{stated}, not {exact}");
    assert!(fits(successes, 4000, stated), "{successes} for {stated}");
}

#[test]
fn a_version_2_book_loads_and_succeeds_as_often_as_it_states() {
    let (stated, successes) = stated_and_played(&load("tests/data/v2/chain.book"), Tablebase::BRIDGE, 4000);
    assert!((0.05..0.9).contains(&stated) && fits(successes, 4000, stated), "{successes} for {stated}");
}

#[test]
fn a_probe_takes_any_corner_and_larger_walls_and_says_when_it_is_exact() {
    let [drawn, any] = ["", "order: any"].map(|extra| CHAIN.book(extra, START[0], 1000));
    let position = grid(START[1]);
    let wanted = drawn.look_up(&position).unwrap();
    let aim = "building the next 64 while the 9 largest tiles keep their formation, and merging it up to 256";
    assert_eq!(wanted.aim.unwrap().to_string(), aim);
    for symmetry in Symmetry::ALL {
        let ranks = symmetry.image(position.ranks().try_into().unwrap());
        let found = drawn.look_up(&Grid::from_ranks(Size::CLASSIC, &ranks).unwrap()).unwrap().chances;
        assert_eq!(found, Direction::ALL.map(|way| wanted.chances[symmetry.original(way).index()]));
    }
    assert_eq!(drawn.look_up(&grid("8edh/bak1/7612/1120")), Some(wanted));
    let other_order = grid("fedc/ba71/9612/1120");
    assert_eq!(drawn.look_up(&other_order), None);
    assert_eq!(
        any.look_up(&other_order).map(|probe| (probe.chances, probe.aim)),
        Some((wanted.chances, None))
    );
    for unfit in ["fedc/b991/7612/1120", "fedc/ba91/7512/1120", "fedc/ba11/7692/1120", "fed/ba9/761"] {
        assert_eq!(any.look_up(&grid(unfit)), None, "{unfit}");
    }
}

#[test]
fn a_faulty_description_is_refused_with_its_line() {
    let drawing = "##.a\n##.b\n....\n....\n";
    for (text, cause) in [
        (drawing.to_owned(), "add a line such as `goal: 512`"),
        ("goal: 512".to_owned(), "there is no drawing"),
        (format!("goal: 500\n{drawing}"), "line 1: goal is a tile from 64 to 4096, not '500'"),
        (format!("goal: 512\ngoal = 256\n{drawing}"), "line 2: goal was set on line 1"),
        (format!("gaol: 512\n{drawing}"), "line 1: 'gaol' is not one of goal, end"),
        (format!("goal: 512\nspare: -1\n{drawing}"), "line 2: spare is a whole number from 8"),
        ("goal: 512\n##.a\n##.b\n...\n....".to_owned(), "line 4: a drawing has 4 cells in a row"),
        ("goal: 512\n##.a\n##.b\n....".to_owned(), "line 2: a drawing has 4 rows"),
        ("goal: 512\n##.a\n##.?\n....\n....".to_owned(), "line 3: a cell is"),
        ("goal: 512\n##.a\n##.c\n....\n....".to_owned(), "line 2: drawing 1 must have each letter once"),
        (format!("goal: 512\n{drawing}\n###.\n###.\n....\n...."), "line 7: drawing 1 has other walls"),
        ("goal: 512\n####\n####\n....\n....".to_owned(), "has 8 walls"),
    ] {
        let error = text.parse::<Formation>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn every_built_in_formation_holds_its_own_entries() {
    for (name, _) in Formation::BUILT_IN {
        let formation = Formation::load(name.as_ref()).unwrap();
        let Packed(entry) = formation.entry(&mut crate::seed::generator(1));
        assert_eq!(formation.outcome(entry), None, "{name}");
    }
}

#[test]
fn the_guide_sees_walls_in_the_order_that_it_builds_them_from_any_corner() {
    let task = Task::phase(31);
    for (walls, real) in
        [("fff1/ff92/3000/0000", "eda1/cb92/3000/0000"), ("ff1f/ff92/3000/0000", "ed1a/cb92/3000/0000")]
    {
        for symmetry in Symmetry::ALL {
            let [walls, real] = [walls, real].map(|board| symmetry.packed(masked(&grid(board))));
            assert_eq!(task.real(walls), real);
            assert_eq!(task.real_sum(walls.tile_sum()), real.tile_sum());
        }
    }
}

#[test]
fn a_version_1_book_loads_and_serves_every_image_of_a_position_with_any_walls() {
    let (book, position) = (load("tests/data/v1/endgame-4x4.safetensors"), grid("edb3/ca02/0001/0001"));
    let wanted = book.look_up(&position).unwrap().chances;
    assert!((wanted[Direction::Up.index()].unwrap() - 0.74995).abs() < 1e-5, "{wanted:?}");
    for symmetry in Symmetry::ALL {
        let image =
            Grid::from_ranks(Size::CLASSIC, &symmetry.image(position.classic_ranks().unwrap())).unwrap();
        let found = book.look_up(&image).unwrap().chances;
        assert_eq!(found, Direction::ALL.map(|way| wanted[symmetry.original(way).index()]), "{image}");
    }
    assert_eq!(book.look_up(&grid("hfb3/ea02/0001/0001")).unwrap().chances, wanted);
    for unfit in ["deb3/ca02/0001/0001", "edb3/ba02/0001/0001", "edb3/ca02/0001/000a", "edb/ca0/001"] {
        assert_eq!(book.look_up(&grid(unfit)), None, "{unfit}");
    }
}

/// A bot unpacks each part only when play comes to it, and would take a damaged one for an empty one.
#[test]
fn every_part_of_the_built_in_tablebase_unpacks() {
    let Solved { stretches, .. } =
        Solved::load("weights/phases.safetensors.zst".as_ref(), Arc::clone(&NETWORK)).unwrap();
    let parts = crate::lab::train::phases::parts(1.0);
    assert_eq!(stretches.len(), parts.len());
    for (stretch, part) in stretches.iter().zip(parts) {
        assert_eq!((stretch.task.last_sum, stretch.precision.width), (part.task().last_sum, part.width));
    }
}

//! The solver of formations, against a plain one that plays real boards by the rules.

use std::collections::HashMap;

use super::table::Table;
use super::{Formation, Keep, Solver, Tablebase};
use crate::board::{Packed, Symmetry};
use crate::solve::Watch;
use crate::testing::{fits, grid, oracle};
use crate::{Direction, Game, Grid, Seed, Size, Stop};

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
            let small = board.ranks().iter().filter(|rank| (1..6).contains(*rank)).map(|rank| 1 << rank);
            let all = board.ranks().iter().filter(|rank| (1..WALL).contains(*rank)).map(|rank| 1 << rank);
            if small.sum::<u64>() <= self.small_sum
                && all.sum::<u64>() <= (1 << (self.goal + self.merges)) + self.spare
            {
                let slides = Direction::ALL.into_iter().filter_map(|direction| board.slide(direction));
                chance += share * slides.map(|slide| self.chance(&slide.after, known)).fold(0.0, f64::max);
            }
        }
        known.insert(after.clone(), chance);
        chance
    }

    /// Compares every afterstate that can follow `start`, and returns the chance from there.
    fn compare(self, start: &str) -> f64 {
        let (mut known, solver) = (HashMap::new(), Solver::new(self.description().parse().unwrap()).unwrap());
        let chance = self.chance(&grid(start), &mut known);
        assert!(known.values().filter(|&&chance| (0.1..0.9).contains(&chance)).count() > 1000);
        let packed = |after: &Grid| {
            let real = |rank: u8| if rank >= WALL { rank - WALL + self.goal + self.merges } else { rank };
            Packed::from_ranks(&std::array::from_fn(|cell| real(after.ranks()[cell])))
        };
        let found = solver.solve(unwatched()).unwrap().chances(&known.keys().map(packed).collect::<Vec<_>>());
        for ((after, &wanted), found) in known.iter().zip(found) {
            match found {
                Some(found) => {
                    assert!((f64::from(found) - wanted).abs() < 3e-5, "{after}: {found}, not {wanted}")
                }
                None => assert!(wanted < 0.004, "{after} is missing, with a chance of {wanted}"),
            }
        }
        chance
    }

    fn tablebase(self, extra: &str) -> Table {
        let solver = Solver::new(format!("{extra}\n{}", self.description()).parse().unwrap()).unwrap();
        solver.solve(unwatched()).unwrap().tablebase(Keep { rarity: 24, bits: 16, tolerance: 0.02 })
    }
}

fn load(path: &std::path::Path) -> Tablebase {
    Tablebase::load(path, crate::eval::hazard::Network::built_in().unwrap().into()).unwrap()
}

fn unwatched() -> Watch<'static> {
    static STOP: std::sync::LazyLock<Stop> = std::sync::LazyLock::new(Stop::new);
    Watch { stop: &STOP, progress: &|_| () }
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
    let solution = Solver::new(CHAIN.description().parse().unwrap()).unwrap().solve(unwatched()).unwrap();
    let tablebase = solution.tablebase(Keep { rarity: 10, bits: 12, tolerance: 1.0 });
    let [without, with] = [0, Tablebase::BRIDGE].map(|nodes| solution.audit(&tablebase, 4000, nodes));
    assert!(with.best - with.predicted < 0.5 * (without.best - without.predicted), "{without:?} {with:?}");
    assert!(without.bridged == 0.0 && with.bridged > 0.0);
    for audit in [without, with] {
        assert!(fits((4000.0 * audit.played) as usize, 4000, audit.predicted), "{audit:?}");
    }
}

#[test]
fn a_kept_move_is_within_the_tolerance_of_the_best_in_any_position() {
    let solution = Solver::new(CHAIN.description().parse().unwrap()).unwrap().solve(unwatched()).unwrap();
    let walls = Packed::exact(&grid("fedc/ba91/7600/0000"), 0).unwrap();
    let filled = |code: u64| {
        Packed(walls.0 | (0..6).map(|cell| (code / 5_u64.pow(cell) % 5) << (40 + 4 * cell)).sum::<u64>())
    };
    let positions: Vec<_> = (1..5_u64.pow(6)).map(filled).collect();
    let chances =
        solution.chances(&positions.iter().flat_map(|position| position.slides()).collect::<Vec<_>>());
    let worst_with = |tolerance: f32| {
        let tablebase = solution.tablebase(Keep { rarity: 12, bits: 16, tolerance });
        let given_away = |(&position, chances): (&Packed, &[Option<f32>])| {
            let played = chances[tablebase.probe_packed(position, None, 0)?.best()?]?;
            let legal = position.slides().into_iter().zip(chances).filter(|&(after, _)| after != position);
            Some(legal.filter_map(|(_, &chance)| chance).fold(0.0, f32::max) - played)
        };
        positions.iter().zip(chances.chunks(4)).filter_map(given_away).fold(0.0, f32::max)
    };
    assert!(worst_with(0.02) <= 0.02 && worst_with(1.0) > 0.04, "{} {}", worst_with(0.02), worst_with(1.0));
}

#[test]
fn a_saved_tablebase_succeeds_as_often_as_it_predicts() {
    let (file, folder) = ("chain", tempfile::tempdir().unwrap());
    CHAIN.tablebase("").save(&folder.path().join(file)).unwrap();
    let Tablebase::Described(tablebase) = load(&folder.path().join(file)) else { panic!() };
    let start = grid("fedc/ba91/7612/1120");
    let best = |grid: &Grid| {
        let chances = Direction::ALL.into_iter().zip(tablebase.probe(grid, Tablebase::BRIDGE)?.chances);
        chances.filter_map(|(way, chance)| Some((way, chance?))).max_by(|a, b| a.1.total_cmp(&b.1))
    };
    let succeeds = |&index: &u64| {
        let mut game = Game::from_position(start.clone(), Seed::new(1).game(index));
        while let Some((way, _)) = best(game.grid()) {
            game.play(way);
            if !game.grid().ranks().iter().any(|rank| [6, 7].contains(rank)) {
                return true;
            }
        }
        false
    };
    let (predicted, successes) = (f64::from(best(&start).unwrap().1), (0..20_000).filter(succeeds).count());
    assert!((0.05..0.9).contains(&predicted), "{predicted}");
    assert!(fits(successes, 20_000, predicted), "{successes} for {predicted}");
}

#[test]
fn a_probe_takes_any_corner_and_larger_walls_and_says_when_it_is_exact() {
    let (drawn, any) = (CHAIN.tablebase(""), CHAIN.tablebase("order: any"));
    let position = grid("fedc/ba91/7612/1120");
    let wanted = drawn.probe(&position, 0).unwrap();
    let aim = "building the next 64 while the 9 largest tiles keep their formation, and merging it up to 256";
    assert_eq!(wanted.aim.unwrap().to_string(), aim);
    for symmetry in Symmetry::ALL {
        let ranks = symmetry.image(position.ranks().try_into().unwrap());
        let found = drawn.probe(&Grid::from_ranks(Size::CLASSIC, &ranks).unwrap(), 0).unwrap().chances;
        assert_eq!(found, Direction::ALL.map(|way| wanted.chances[symmetry.original(way).index()]));
    }
    assert_eq!(drawn.probe(&grid("8edh/bak1/7612/1120"), 0), Some(wanted));
    let other_order = grid("fedc/ba71/9612/1120");
    assert_eq!(drawn.probe(&other_order, 0), None);
    assert_eq!(
        any.probe(&other_order, 0).map(|probe| (probe.chances, probe.aim)),
        Some((wanted.chances, None))
    );
    for unfit in ["fedc/b991/7612/1120", "fedc/ba91/7512/1120", "fedc/ba11/7692/1120", "fed/ba9/761"] {
        assert_eq!(any.probe(&grid(unfit), 0), None, "{unfit}");
    }
    let entries = drawn.entries();
    assert!(entries.len() > 100 && entries.iter().all(|&after| drawn.chance(after).is_some()));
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
fn every_built_in_formation_can_be_solved() {
    for (name, _) in Formation::BUILT_IN {
        assert!(Solver::new(Formation::load(name.as_ref()).unwrap()).unwrap().boards() > 1_000_000, "{name}");
    }
}

#[test]
fn a_version_1_book_loads_and_serves_every_image_of_a_position_with_any_walls() {
    let (book, position) =
        (load("tests/data/v1/endgame-4x4.safetensors".as_ref()), grid("edb3/ca02/0001/0001"));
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

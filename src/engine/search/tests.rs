//! The search and the row heuristics, against a naive search.

use super::survival::lasts;
use crate::Direction::{self, Left, Up};
use crate::board::{Board, Cells, Packed, Words};
use crate::bot::KINDS;
use crate::cpu::Cpu;
use crate::engine::eval::Evaluator;
use crate::engine::eval::heuristic::{
    Heuristic, LineEvaluator, Order, Pattern, RowTables, Rows, RowsWeights, Weights,
};
use crate::testing::{bot, grid, oracle, real_positions};
use crate::{BotSpec, Grid, Setup, Size, Stop};

/// Expectimax as the textbook has it: no cache, no tables, no patching.
struct Naive {
    heuristic: Heuristic,
    cutoff_bits: u32,
}

impl Naive {
    fn after_move(&self, after: &Grid, depth: u32, bits: u32, lost: f64) -> f64 {
        if depth == 1 || bits > self.cutoff_bits {
            return self.heuristic.evaluate(&Cells::<64>::new(after).unwrap()).into();
        }
        let empty = after.empty_cells() as f64;
        let two_bits = if empty == 5.0 { 3 } else { (empty / 0.9).log2().round() as u32 };
        let reply = |(board, chance): &(Grid, f64)| {
            let bits = bits + two_bits + if chance * empty < 0.5 { 3 } else { 0 };
            let afters = Direction::ALL.into_iter().filter_map(|direction| oracle::slide(board, direction));
            let best =
                afters.map(|(after, _)| self.after_move(&after, depth - 1, bits, lost)).reduce(f64::max);
            chance * best.unwrap_or(lost)
        };
        oracle::spawns(after).iter().map(reply).sum()
    }

    #[track_caller]
    fn check(&self, spec: &str, depth: u32, position: &Grid) {
        let analysis = bot(spec, position.size()).analyze(position).unwrap();
        let lost = self.heuristic.lost(&Cells::<64>::new(position).unwrap()).into();
        for direction in Direction::ALL {
            let wanted =
                oracle::slide(position, direction).map(|(after, _)| self.after_move(&after, depth, 0, lost));
            let found = analysis.value(direction);
            let agrees =
                found.zip(wanted).map_or(found == wanted, |(a, b)| (a - b).abs() <= 1e-5 * b.abs() + 0.1);
            // A move that dies may be put below one that lasts.
            let agrees = agrees || found < wanted && !lasts(position, direction, crate::Fours::CLASSIC);
            assert!(agrees, "{spec}, {direction} in {position}: {found:?}, not {wanted:?}");
        }
    }
}

fn naive(pattern: Pattern, cutoff_bits: u32) -> Naive {
    Naive { heuristic: Heuristic::new(pattern, pattern.weights()), cutoff_bits }
}

#[test]
fn the_search_agrees_with_a_naive_one() {
    let others = [
        "0345/4567/5678/6789",
        "1232/2343/3454/0545",
        "123/201/450",
        "12/30/45",
        "12340/23401/54321",
        "1234560/2345012",
        "123456780/234567801",
    ]
    .map(grid);
    for position in real_positions().take(12).chain(others) {
        for depth in 1..=3 {
            naive(Pattern::Monotonic, 999).check(
                &format!("expectimax:depth={depth},cutoff=0,heuristic=monotonic"),
                depth,
                &position,
            );
        }
        naive(Pattern::Snake, 999).check("expectimax:depth=3,heuristic=snake", 3, &position);
    }
}

#[test]
fn the_cutoff_ends_unlikely_lines() {
    for position in real_positions().take(8) {
        naive(Pattern::Monotonic, 3).check("expectimax:depth=5,cutoff=0.125", 5, &position);
    }
}

#[test]
fn the_search_makes_65536() {
    // The second makes its two 32768s only within the search.
    for position in ["ff00/0000/0000/0000", "fee0/1230/2341/0012", "gfe1/2345/0012/0001"] {
        naive(Pattern::Monotonic, 999).check("expectimax:depth=3", 3, &grid(position));
    }
}

#[test]
fn the_row_tables_evaluate_as_the_grid_does() {
    const LOST: f32 = -3e6;
    for pattern in [Pattern::Monotonic, Pattern::Snake, Pattern::Corner] {
        let heuristic = Heuristic::new(pattern, pattern.weights());
        let tables = RowTables::new(&heuristic, Cpu::detect()).unwrap();
        let (mut afters, mut wanted) = (Vec::new(), Vec::new());
        // The most empty cells there can be, and boards that one kind of new tile loses, or both.
        let extremes = ["1000/0000/0000/0000", "0134/4567/5678/6789", "0345/4567/5678/6789"];
        for position in real_positions().chain(extremes.repeat(9).into_iter().map(grid)) {
            let (packed, cells) =
                (Packed::exact(&position, 1).unwrap(), Cells::<16>::new(&position).unwrap());
            assert_eq!(tables.evaluate(&packed), heuristic.evaluate(&cells), "{position}");
            assert_eq!(
                heuristic.evaluate(&Words::<5>::new(&position).unwrap()),
                heuristic.evaluate(&cells),
                "{position}"
            );
            assert_eq!(tables.lost(&packed), heuristic.lost(&cells), "{position}");
            let sum = |rank| {
                let best = |cell| {
                    let board = cells.with_tile(cell, rank);
                    let evals = heuristic.evaluate_moves(&board, &board.slides());
                    evals.into_iter().filter(|eval| eval.is_finite()).reduce(f32::max).unwrap_or(LOST)
                };
                cells.empty_cells().map(best).sum::<f32>()
            };
            afters.push(packed);
            wanted.push([sum(1), sum(2)]);
        }
        for cpu in Cpu::levels() {
            let tables = RowTables::new(&heuristic, cpu).unwrap();
            let (mut both, mut fours) = (vec![[0.0; 2]; afters.len()], vec![0.0; afters.len()]);
            tables.last_ply(&afters, LOST, |index, sums| both[index] = sums);
            tables.last_ply(&afters, LOST, |index, [sum]| fours[index] = sum);
            assert_eq!(both, wanted);
            assert!(fours.iter().eq(wanted.iter().map(|[_, sum]| sum)));
        }
    }
}

#[test]
fn a_line_is_worth_what_its_terms_add_up_to() {
    let weights = Weights {
        empty: 7.0,
        merge: 1000.0,
        order: 100.0,
        order_power: 2.0,
        mass: 10.0,
        mass_power: 1.0,
        rough: 30.0,
        rough_power: 1.0,
        centre: 200.0,
        loss: 0.0,
    };
    // One empty cell and one merge; masses 2 + 2 + 5; a step of 3 ranks; the inner 4 has weight 0.04.
    let rest = 7 + 1000 - 9 - 9 - 8;
    let rate = |order| LineEvaluator::new(&weights).evaluate(&[2, 0, 2, 5], order);
    assert_eq!([Order::Either, Order::Falling, Order::Rising].map(rate), [rest - 4, rest - 25, rest - 4]);
}

#[test]
fn a_lost_board_is_worth_less_than_any_that_the_same_tiles_can_make() {
    let odd = Weights { empty: -900.0, merge: -600.0, order_power: 8.0, loss: 0.0, ..Weights::STOCK };
    let heuristics = [Weights::MONOTONIC, Weights::CORNER, odd]
        .map(|weights| [Pattern::Monotonic, Pattern::Snake].map(|pattern| Heuristic::new(pattern, weights)));
    let rows = Rows::new(RowsWeights { loss: 1.0, ..RowsWeights::STOCK });
    for start in ["zyxw/stuv/1122/0034", "11/22", "gfedcba9/46141378/34523646/45242153/62136325/01454565"] {
        let (root, mut board) = (Words::<8>::new(&grid(start)).unwrap(), grid(start));
        for step in 0..400 {
            // The same tiles in another order, and now and then merged.
            let cells = board.ranks().len();
            board.ranks_mut().swap(step % cells, crate::seed::draw(1, step as u64) as usize % cells);
            if step % 50 == 49 {
                board.slide_in_place(Left);
            }
            let alive = Words::<8>::new(&board).unwrap();
            let rows = rows.seen_from(&root);
            assert!(rows.lost(&root) < rows.evaluate(&alive), "{board}");
            assert!(heuristics.iter().flatten().all(|own| own.lost(&root) < own.evaluate(&alive)), "{board}");
        }
    }
}

#[test]
fn the_cache_changes_no_value() {
    for limits in ["depth=4", "depth=7,cutoff=0.005", "effort=2"] {
        let [mut off, mut small, mut large] =
            [0, 1, 16].map(|size| bot(&format!("expectimax:{limits},cache={size}"), Size::CLASSIC));
        for position in real_positions().take(20) {
            let wanted = off.analyze(&position).unwrap();
            assert_eq!(small.analyze(&position).unwrap(), wanted, "{limits} in {position}");
            assert_eq!(large.analyze(&position).unwrap(), wanted, "{limits} in {position}");
            assert!(large.effort().unwrap().nodes <= off.effort().unwrap().nodes);
        }
    }
}

#[test]
fn a_weight_in_the_spec_changes_the_value_by_its_own_amount() {
    let position = grid("0001/0000/0000/0000");
    let value = |spec| bot(spec, Size::CLASSIC).analyze(&position).unwrap().value(Left).unwrap();
    // Fifteen empty cells, each in a row and in a column.
    assert_eq!(value("expectimax:depth=1,empty=11") - value("expectimax:depth=1,empty=10"), 30.0);
}

#[test]
fn an_abandoned_search_still_answers_and_spoils_nothing() {
    let (position, stop) = (grid("0011/0002/0011/b642"), Stop::new());
    let setup = Setup::new(Size::CLASSIC).stopped_by(stop.clone());
    let stoppable = |spec: &str| spec.parse::<BotSpec>().unwrap().prepare(&setup).unwrap().make();
    let (mut endless, mut deep) = (stoppable("expectimax:depth=40"), stoppable("expectimax:depth=5"));
    stop.request();
    assert!(position.can_slide(endless.choose(&position).unwrap().unwrap()));
    deep.choose(&position).unwrap();
    stop.reset();
    assert_eq!(deep.analyze(&position), bot("expectimax:depth=5", Size::CLASSIC).analyze(&position));

    let mut timed = bot("expectimax:time=5ms", Size::CLASSIC);
    assert!(position.can_slide(timed.choose(&position).unwrap().unwrap()));
    assert!(timed.effort().unwrap().depth < 40);
}

#[test]
fn every_bot_plays_on_however_lost_or_large_the_position_is() {
    let mut tried = 0;
    for kind in
        KINDS.iter().filter(|kind| !["exec", "perfect", "beam", "chain", "snake"].contains(&kind.name))
    {
        let mut bot = bot(kind.name, Size::CLASSIC);
        assert!(matches!(bot.choose(&grid("0345/4567/5678/6789")), Ok(Some(Up | Left))), "{}", kind.name);
        assert_eq!(bot.choose(&grid("1212/2121/1212/2121")), Ok(None), "{}", kind.name);
        assert_eq!(bot.analyze(&grid("1212/2121/1212/2121")).unwrap().best(), None, "{}", kind.name);
        for position in
            ["ff00/0000/0000/0000", "g100/0000/0000/0000", "ff12/1234/2345/3456", "yxwv/rstu/qpon/0011"]
                .map(grid)
        {
            assert!(
                position.can_slide(bot.choose(&position).unwrap().unwrap()),
                "{} in {position}",
                kind.name
            );
        }
        tried += 1;
    }
    assert_eq!(tried, KINDS.len() - 5);
}

#[test]
fn a_turned_or_mirrored_position_gets_the_same_advice() {
    for position in [
        "ba9/567/432/010/000/001",
        "dca9/2478/1030/0000/0000",
        "1dc9/2478/1030/0000/0020",
        "0000/0d00/0000/01c0/0002",
        "edca9/24678/10300/00000/00000/00010",
        "2edca9/124678/103000/000000/000000/000010",
        "clkjh9/bdef87/8ba765/014753/221521/000141",
        "0000h0/0lkj89/cdef67/bba855/814523/221142",
        "dcb31/12310/00000",
        "3ihgfed/24579ab/1030000/0000000/0000000/0000000/0000000/0001000",
        "fedcba98/12345678/76543212/12345654/32121232/12010121/00010002/00000001",
        "cba987654/123456783/765432120/123400000",
        "98/67/53/21/01/00",
        "a3100/42000/10000/00000/00001",
        "dca9/2478/1030/0000/0000/0001",
        "12100/03000/00400/00000/00010",
    ] {
        let (position, size) = (grid(position), grid(position).size());
        let mut bots = [size, size.transposed()].map(|size| bot("fast:depth=2", size));
        let wanted = bots[0].analyze(&position).unwrap();
        for symmetry in crate::board::Symmetry::ALL {
            let found = bots[usize::from(symmetry.transposes())].analyze(&position.turned(symmetry)).unwrap();
            for way in crate::Direction::ALL {
                let [found, wanted] = [found.value(way), wanted.value(symmetry.original(way))];
                let is_close = found.zip(wanted).is_some_and(|(a, b)| (a - b).abs() <= 1e-5 * b.abs());
                assert!(
                    is_close || found == wanted,
                    "{position} {symmetry:?} {way:?}: {found:?}, {wanted:?}"
                );
            }
        }
    }
}

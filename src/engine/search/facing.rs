//! Turning a position to suit an evaluator that gathers the tiles at the top left. So a turned or mirrored position
//! gets the same advice.

use std::borrow::Cow;

use super::root::Found;
use crate::board::{Board, Direction, Grid, Size, Symmetry};
use crate::engine::eval::{Evaluator, highest};

/// How well a position suits an evaluator, as it is turned.
pub type Merit<'a, V> = &'a dyn Fn(&V) -> Option<f32>;

/// The ways to turn a board so that its rows are its short side. Those fill sooner, and a full row is safe.
pub fn upright(size: Size) -> &'static [Symmetry] {
    match size.rows().cmp(&size.columns()) {
        std::cmp::Ordering::Less => &Symmetry::ALL[4..],
        std::cmp::Ordering::Equal => &Symmetry::ALL,
        std::cmp::Ordering::Greater => &Symmetry::CORNERS,
    }
}

/// The evaluation of a position's best move.
pub fn best_evaluation<B: Board>(evaluator: &impl Evaluator<B>, position: &B) -> f32 {
    highest(evaluator.evaluate_moves(position, &position.slides()))
}

/// By how many ranks the rows and the columns fall from their first tiles to their last. A forced move toward the far
/// side leaves that as it is, and it costs far less than an evaluation of a large board.
pub fn fall(grid: &Grid) -> f32 {
    fn of_line<'a>(mut ranks: impl DoubleEndedIterator<Item = &'a u8>) -> i32 {
        let ends = ranks.find(|&&rank| rank > 0).zip(ranks.rfind(|&&rank| rank > 0));
        ends.map_or(0, |(&first, &last)| i32::from(first) - i32::from(last))
    }
    let (ranks, columns) = (grid.ranks(), grid.size().columns());
    let rows: i32 = ranks.chunks(columns).map(|row| of_line(row.iter())).sum();
    (rows + (0..columns).map(|at| of_line(ranks[at..].iter().step_by(columns))).sum::<i32>()) as f32
}

/// Searches the position in the one of these `ways` that has the most merit. Only those are tried that put a largest
/// tile at the top left, or failing that in the top row, if there are any. There is no result if `search`
/// has none.
pub fn facing(
    grid: &Grid,
    ways: &[Symmetry],
    merit: Merit<Grid>,
    search: &dyn Fn(&Grid) -> Option<Found>,
) -> Option<Found> {
    let (rows, columns, largest) = (grid.size().rows(), grid.size().columns(), grid.max_tile());
    let has_largest = |way: &Symmetry, cells: usize| {
        let from_end =
            |is_mirrored: bool, count: usize, at: usize| if is_mirrored { count - 1 - at } else { at };
        (0..cells.min(if way.transposes() { rows } else { columns })).any(|at| {
            let (row, column) = if way.transposes() { (at, 0) } else { (0, at) };
            grid.tile(
                from_end(way.mirrors_rows(), rows, row),
                from_end(way.mirrors_columns(), columns, column),
            ) == largest
        })
    };
    let cells = [1, usize::MAX].into_iter().find(|&cells| ways.iter().any(|way| has_largest(way, cells)));
    let ways = ways.iter().filter(|way| cells.is_none_or(|cells| has_largest(way, cells)));
    let view = |way: Symmetry| {
        if way == Symmetry::ALL[0] { Cow::Borrowed(grid) } else { Cow::Owned(grid.turned(way)) }
    };
    let views = most_suited(ways.map(|&way| (way, view(way))), &[&|view| merit(view)]);
    let (way, view) = views.max_by(|a, b| a.1.ranks().cmp(b.1.ranks()))?;
    Some(turned_back(search(&view)?, way))
}

/// The views that have the most merit. Each of the `merits` is asked only to break the ties of those before it.
pub fn most_suited<V, I: Iterator<Item = (Symmetry, V)>>(
    views: I,
    merits: &[Merit<V>],
) -> impl Iterator<Item = (Symmetry, V)> + use<V, I> {
    let mut views: Vec<_> = views.map(|(way, view)| (way, view, 0.0)).collect();
    for merit in merits {
        if views.len() > 1 {
            views.iter_mut().for_each(|(_, view, own)| *own = merit(view).unwrap_or(0.0));
            let most = views.iter().map(|&(.., own)| own).fold(f32::NEG_INFINITY, f32::max);
            views.retain(|&(.., own)| own == most);
        }
    }
    views.into_iter().map(|(way, view, _)| (way, view))
}

/// What was found in a turned position, with the moves of the position itself.
pub fn turned_back(found: Found, symmetry: Symmetry) -> Found {
    let mut values = found.values;
    for (way, value) in Direction::ALL.into_iter().zip(found.values) {
        values[symmetry.original(way).index()] = value;
    }
    Found { values, ..found }
}

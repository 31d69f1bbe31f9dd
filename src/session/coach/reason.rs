//! Why one move is worse than another. Each reason is a fact of the two boards that they lead to.

use super::cell::Cell;
use crate::{Direction, Grid};

/// The rank from which a tile's place matters: 16.
const WEIGHTY: u8 = 4;
/// A new tile cannot block a board with more empty cells than a line has, so few boards need trying.
const MOST_EMPTY_TO_BLOCK: usize = 16;

/// A move beside the best one.
struct Contrast<'a> {
    before: &'a Grid,
    after: Grid,
    best: Direction,
    after_best: Grid,
}

/// A sentence on a legal move that the bot values below `best`, or as highly if `is_equal`.
pub fn reason(before: &Grid, direction: Direction, best: Direction, is_equal: bool) -> String {
    if direction == best {
        let is_only = before.legal_moves().count() == 1;
        return if is_only { "It is the only move." } else { "It is the best move." }.to_owned();
    }
    if is_equal {
        return format!("It is as good as {best}.");
    }
    // The gravest comes first.
    let faults = [
        Contrast::ends_game,
        Contrast::leaves_corner,
        Contrast::risks_forced_move,
        Contrast::breaks_chain,
        Contrast::leaves_one_cell,
        Contrast::shifts_large_tile,
        Contrast::passes_up_merge,
        Contrast::leaves_less_room,
        Contrast::lines_up_less,
    ];
    let slides = before.slide(direction).zip(before.slide(best));
    let contrast =
        slides.map(|(own, other)| Contrast { before, after: own.after, best, after_best: other.after });
    let fault = contrast.and_then(|contrast| faults.iter().find_map(|fault| fault(&contrast)));
    fault.unwrap_or_else(|| "It has no plain fault.".to_owned())
}

/// The chance that the new tile on this afterstate leaves no move.
pub fn chance_of_ending(after: &Grid) -> f64 {
    Spoilers::of(after, 1, is_lost).chance
}

fn is_lost(grid: &Grid) -> bool {
    grid.legal_moves().next().is_none()
}

/// The new tiles that lead to some trouble.
struct Spoilers {
    chance: f64,
    /// One of them in words, such as `A new 4 in c2`.
    example: Option<String>,
}

impl Spoilers {
    /// None on a board with more than `most_empty` empty cells.
    fn of(after: &Grid, most_empty: usize, is_trouble: impl Fn(&Grid) -> bool) -> Self {
        let spawns = after.spawns().take(if after.empty_cells() <= most_empty { usize::MAX } else { 0 });
        let bad: Vec<_> = spawns.filter(|(grid, _)| is_trouble(grid)).collect();
        let cell_of = |grid: &Grid| grid.ranks().iter().zip(after.ranks()).position(|(new, old)| new != old);
        let likeliest = bad.iter().reduce(|most, next| if next.1 > most.1 { next } else { most });
        let example = likeliest.and_then(|(grid, _)| {
            let cell = cell_of(grid)?;
            let is_either = bad.iter().filter(|(other, _)| cell_of(other) == Some(cell)).count() > 1;
            let tile = if is_either { "tile".to_owned() } else { value(grid.ranks()[cell]).to_string() };
            Some(format!("A new {tile} in {}", Cell::at(cell, after.size())))
        });
        Self { chance: bad.iter().fold(0.0, |sum, (_, chance)| sum + chance), example }
    }
}

impl Contrast<'_> {
    /// A new tile that brings the trouble, if that is likelier than after the best move.
    fn spoiler(&self, most_empty: usize, is_trouble: impl Fn(&Grid) -> bool + Copy) -> Option<String> {
        let [own, other] =
            [&self.after, &self.after_best].map(|after| Spoilers::of(after, most_empty, is_trouble));
        own.example.filter(|_| own.chance > other.chance + 1e-9)
    }

    fn ends_game(&self) -> Option<String> {
        Some(format!("{} would end the game.", self.spoiler(1, is_lost)?))
    }

    fn leaves_corner(&self) -> Option<String> {
        let holds = is_cornered(self.before) && is_cornered(&self.after_best) && !is_cornered(&self.after);
        // A larger tile may have been made elsewhere, while the old one stayed.
        (holds && top(self.before) >= WEIGHTY && top(&self.after) == top(self.before))
            .then(|| format!("It pulls the {} from its corner.", value(top(self.before))))
    }

    fn risks_forced_move(&self) -> Option<String> {
        let is_forced_out = |grid: &Grid| {
            let mut slides = Direction::ALL.into_iter().filter_map(|way| grid.slide(way));
            let pulls_out = |after: &Grid| !is_cornered(after) && top(after) == top(grid);
            is_cornered(grid) && !is_lost(grid) && slides.all(|slide| pulls_out(&slide.after))
        };
        let spoiler = self.spoiler(MOST_EMPTY_TO_BLOCK, is_forced_out)?;
        let holds = top(&self.after) >= WEIGHTY && is_cornered(&self.after_best);
        holds.then(|| format!("{spoiler} would force the {} from its corner.", value(top(&self.after))))
    }

    /// The chain is the tiles in falling order, each beside the next.
    fn breaks_chain(&self) -> Option<String> {
        let ranks: Vec<u8> =
            (WEIGHTY..=top(self.before)).rev().filter(|&rank| count(self.before, rank) > 0).collect();
        let link = ranks.windows(2).find(|link| {
            let holds = |grid: &Grid| touch(grid, link[0], link[1]);
            let both_stay = link.iter().all(|&rank| count(&self.after, rank) > 0);
            holds(self.before) && holds(&self.after_best) && both_stay && !holds(&self.after)
        })?;
        Some(format!("It breaks the chain between the {} and the {}.", value(link[0]), value(link[1])))
    }

    fn leaves_one_cell(&self) -> Option<String> {
        (self.after.empty_cells() == 1 && self.after_best.empty_cells() > 1)
            .then(|| "It leaves only one free cell.".to_owned())
    }

    fn shifts_large_tile(&self) -> Option<String> {
        let [before, after, after_best] = [self.before, &self.after, &self.after_best].map(Grid::ranks);
        // Of a tile with a twin, the board does not say which went where.
        let is_single = |rank| [self.before, &self.after].iter().all(|grid| count(grid, rank) == 1);
        let shifted =
            (0..before.len()).filter(|&cell| after_best[cell] == before[cell] && after[cell] != before[cell]);
        let least = (WEIGHTY + 1).max(top(self.before).saturating_sub(6));
        let rank = shifted.map(|cell| before[cell]).filter(|&rank| rank >= least && is_single(rank)).max()?;
        Some(format!("It shifts the {}, which {} leaves in place.", value(rank), self.best))
    }

    fn passes_up_merge(&self) -> Option<String> {
        // A merge of two tiles is the only way for the sum of the larger ones to grow.
        let above = |grid: &Grid, rank: u8| -> u64 {
            grid.ranks().iter().filter(|&&other| other > rank).map(|&other| value(other)).sum()
        };
        let merges = |grid: &Grid, rank: u8| above(grid, rank) > above(self.before, rank);
        let largest = |grid: &Grid| (WEIGHTY - 1..=top(self.before)).rfind(|&rank| merges(grid, rank));
        let rank = largest(&self.after_best).filter(|&rank| Some(rank) > largest(&self.after))?;
        Some(format!("It passes up merging two {}s.", value(rank)))
    }

    fn leaves_less_room(&self) -> Option<String> {
        let (own, other) = (self.after.empty_cells(), self.after_best.empty_cells());
        (own < other).then(|| format!("It leaves {own} free cells, and {} leaves {other}.", self.best))
    }

    fn lines_up_less(&self) -> Option<String> {
        let largest_pair = |grid: &Grid| (1..=top(grid)).rfind(|&rank| touch(grid, rank, rank));
        let rank = largest_pair(&self.after_best).filter(|&rank| Some(rank) > largest_pair(&self.after))?;
        // It may have merged them already.
        (count(&self.after, rank) > 1)
            .then(|| format!("It leaves the {}s apart, and {} has two side by side.", value(rank), self.best))
    }
}

fn value(rank: u8) -> u64 {
    1 << rank
}

fn top(grid: &Grid) -> u8 {
    grid.max_tile().map_or(0, |tile| tile.rank())
}

fn count(grid: &Grid, rank: u8) -> usize {
    grid.ranks().iter().filter(|&&other| other == rank).count()
}

/// Whether a largest tile is in a corner.
fn is_cornered(grid: &Grid) -> bool {
    let (cells, columns, top) = (grid.size().cells(), grid.size().columns(), top(grid));
    [0, columns - 1, cells - columns, cells - 1].iter().any(|&corner| grid.ranks()[corner] == top)
}

/// Whether a tile of one rank lies beside a tile of the other.
fn touch(grid: &Grid, one: u8, other: u8) -> bool {
    let (ranks, columns) = (grid.ranks(), grid.size().columns());
    let are_they = |pair: (&u8, &u8)| pair == (&one, &other) || pair == (&other, &one);
    ranks.iter().zip(&ranks[columns..]).any(are_they)
        || ranks.chunks(columns).any(|row| row.iter().zip(&row[1..]).any(are_they))
}

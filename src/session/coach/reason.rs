//! Why one move is worse than another. Each reason is a fact of the two boards that they lead to.

use super::cell::Cell;
use super::fault::{Fault, Reason, WEIGHTY, corner_of, top};
use super::grade::Grade;
use super::line::Line;
use crate::{Direction, Fours, Grid};

/// A new tile cannot block a board with more empty cells than a line has, so few boards need trying.
const MOST_EMPTY_TO_BLOCK: usize = 16;

/// A line that loses with this chance is a graver reason than any fault of shape.
const LIKELY_LOSS: f64 = 0.1;

/// A move beside the best one.
struct Contrast<'a> {
    before: &'a Grid,
    fours: Fours,
    after: Grid,
    best: Direction,
    after_best: Grid,
}

/// Why a legal move is worse than `best`, or that it is not. With no plain fault, its `line` is the reason.
pub fn explain(
    (before, fours): (&Grid, Fours),
    direction: Direction,
    best: Direction,
    grade: Option<Grade>,
    line: Option<&Line>,
) -> Reason {
    let sentence = match grade {
        _ if before.legal_moves().count() == 1 => "It is the only move.".to_owned(),
        _ if direction == best => "It is the best move.".to_owned(),
        Some(Grade::Best) => format!("It is as good as {best}."),
        Some(Grade::Good) => format!("It is nearly as good as {best}."),
        _ => match fault(before, fours, direction, best, line) {
            Some(reason) => return reason,
            None => format!("The bot rates it below {best}."),
        },
    };
    Reason { fault: None, sentence }
}

/// The gravest fault that a move has and the best one lacks.
fn fault(
    before: &Grid,
    fours: Fours,
    direction: Direction,
    best: Direction,
    line: Option<&Line>,
) -> Option<Reason> {
    let (after, after_best) = (before.slide(direction)?.after, before.slide(best)?.after);
    let contrast = Contrast { before, fours, after, best, after_best };
    let named =
        |fault: Fault, sentence: Option<String>| Some(Reason { fault: Some(fault), sentence: sentence? });
    named(Fault::Ending, contrast.ends_game())
        .or_else(|| line.filter(|line| line.is_fatal() && line.chance >= LIKELY_LOSS)?.reason())
        .or_else(|| named(Fault::Corner, contrast.leaves_corner()))
        .or_else(|| named(Fault::Corner, contrast.risks_forced_move()))
        .or_else(|| named(Fault::Chain, contrast.breaks_chain()))
        .or_else(|| named(Fault::Crowding, contrast.leaves_one_cell()))
        .or_else(|| named(Fault::Trap, contrast.shuts_tile_in()))
        .or_else(|| named(Fault::Chain, contrast.shifts_large_tile()))
        .or_else(|| line?.reason().filter(|reason| reason.fault != Some(Fault::Crowding)))
        .or_else(|| named(Fault::Merge, contrast.passes_up_merge()))
        .or_else(|| named(Fault::Merge, contrast.lines_up_less()))
        .or_else(|| named(Fault::Crowding, contrast.leaves_less_room()))
        .or_else(|| line?.reason())
}

/// The chance that the new tile on this afterstate leaves no move.
pub fn chance_of_ending(after: &Grid, fours: Fours) -> f64 {
    Spoilers::of(after, fours, 1, is_lost).chance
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
    fn of(after: &Grid, fours: Fours, most_empty: usize, is_trouble: impl Fn(&Grid) -> bool) -> Self {
        let spawns =
            after.spawns_with(fours).take(if after.empty_cells() <= most_empty { usize::MAX } else { 0 });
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
        let [own, other] = [&self.after, &self.after_best]
            .map(|after| Spoilers::of(after, self.fours, most_empty, is_trouble));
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

    fn shuts_tile_in(&self) -> Option<String> {
        let [own, others @ ..] = [&self.after, &self.after_best, self.before].map(shut_in);
        let &cell = own
            .iter()
            .find(|cell| others.iter().all(|other| other.len() < own.len() && !other.contains(cell)))?;
        let (tile, cell) = (value(self.after.ranks()[cell]), Cell::at(cell, self.after.size()));
        Some(format!("It shuts the {tile} in {cell} in among larger tiles."))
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

fn count(grid: &Grid, rank: u8) -> usize {
    grid.ranks().iter().filter(|&&other| other == rank).count()
}

fn is_cornered(grid: &Grid) -> bool {
    corner_of(grid).is_some()
}

/// The cells of the small tiles whose neighbours are all at least four times as large.
fn shut_in(grid: &Grid) -> Vec<usize> {
    let (ranks, columns) = (grid.ranks(), grid.size().columns());
    let is_shut_in = |&cell: &usize| {
        let (left, right) =
            ((cell % columns > 0).then(|| cell - 1), ((cell + 1) % columns > 0).then_some(cell + 1));
        let around = [left, right, cell.checked_sub(columns), Some(cell + columns)];
        (1..WEIGHTY).contains(&ranks[cell])
            && around.into_iter().filter_map(|other| ranks.get(other?)).all(|&other| other >= ranks[cell] + 2)
    };
    (0..ranks.len()).filter(is_shut_in).collect()
}

/// Whether a tile of one rank lies beside a tile of the other.
fn touch(grid: &Grid, one: u8, other: u8) -> bool {
    let (ranks, columns) = (grid.ranks(), grid.size().columns());
    let are_they = |pair: (&u8, &u8)| pair == (&one, &other) || pair == (&other, &one);
    ranks.iter().zip(&ranks[columns..]).any(are_they)
        || ranks.chunks(columns).any(|row| row.iter().zip(&row[1..]).any(are_they))
}

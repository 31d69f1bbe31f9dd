//! The short way in which a move goes wrong: the unlucky new tiles, and the best reply to each.

use serde::{Deserialize, Serialize};

use super::cell::Cell;
use super::fault::{Fault, Reason, corner_of, is_weighty};
use crate::{Bot, BotError, Direction, Fours, Grid, Tile};

/// The most new tiles in a line, and the lines that are followed at each.
const LONGEST: usize = 6;
const WIDTH: usize = 5;
/// On a large board, new tiles are tried in only so many cells.
const MOST_CELLS: usize = 12;
/// A loss that is less likely than this teaches less than the lesser trouble that is usual.
const LEAST_LOSS: f64 = 0.004;

/// A new tile, and the best move after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Step {
    /// A 2 or a 4.
    pub tile: Tile,
    /// Where it comes.
    pub cell: Cell,
    /// `None` when no move is left.
    #[serde(rename = "move")]
    pub direction: Option<Direction>,
}

/// How a line ends, from the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Trouble {
    Lost,
    /// This tile, the largest, has had to leave its corner.
    Dislodged(Tile),
    /// It had left, and a small tile has taken its place.
    ShutOut(Tile),
    /// So many cells are free.
    Crowded(usize),
}

/// What follows a bad move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Line {
    /// From the new tile after that move.
    pub steps: Vec<Step>,
    /// The chance of exactly these new tiles.
    pub chance: f64,
    trouble: Trouble,
}

/// One board of a line.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    /// The board.
    pub grid: Grid,
    /// What has just happened.
    pub caption: String,
    /// The cell of the tile that has just come.
    pub cell: Option<Cell>,
}

impl Line {
    /// The boards to step through: the position, the move's result, and then each new tile and each reply.
    pub fn frames(&self, position: &Grid, direction: Direction) -> Vec<Frame> {
        let mut grid = position.clone();
        let mut frames =
            vec![Frame { grid: grid.clone(), caption: format!("Before {direction}."), cell: None }];
        grid.slide_in_place(direction);
        frames.push(Frame { grid: grid.clone(), caption: format!("After {direction}."), cell: None });
        for &Step { tile, cell, direction } in &self.steps {
            let Some(at) = grid.cell_at(cell.row.into(), cell.column.into()) else { break };
            grid.ranks_mut()[at] = tile.rank();
            frames.push(Frame {
                grid: grid.clone(),
                caption: format!("A {tile} comes in {cell}."),
                cell: Some(cell),
            });
            let Some(direction) = direction else { break };
            let kind = if grid.legal_moves().count() == 1 { "only" } else { "best" };
            grid.slide_in_place(direction);
            frames.push(Frame {
                grid: grid.clone(),
                caption: format!("The {kind} move is {direction}."),
                cell: None,
            });
        }
        frames
            .last_mut()
            .into_iter()
            .for_each(|last| last.caption = format!("{} {}", last.caption, self.ending()));
        frames
    }

    /// A sentence on its last board.
    pub fn ending(&self) -> String {
        match self.trouble {
            Trouble::Lost => "No move is left.".to_owned(),
            Trouble::Dislodged(tile) => format!("The {tile} has left its corner."),
            Trouble::ShutOut(tile) => format!("The {tile} is shut out of its corner."),
            Trouble::Crowded(1) => "Only one cell is free.".to_owned(),
            Trouble::Crowded(free) => format!("Only {free} cells are free."),
        }
    }

    pub(super) fn is_fatal(&self) -> bool {
        self.trouble == Trouble::Lost
    }

    /// The line in one sentence.
    pub(super) fn reason(&self) -> Option<Reason> {
        let Step { tile, cell, .. } = self.steps.first()?;
        let (fault, result) = match self.trouble {
            Trouble::Lost => (Fault::Ending, "end the game".to_owned()),
            Trouble::Dislodged(top) => (Fault::Corner, format!("force the {top} from its corner")),
            Trouble::ShutOut(top) => (Fault::Corner, format!("shut the {top} out of its corner")),
            Trouble::Crowded(1) => (Fault::Crowding, "leave only one free cell".to_owned()),
            Trouble::Crowded(free) => (Fault::Crowding, format!("leave only {free} free cells")),
        };
        let when =
            if self.steps.len() > 1 { format!(" within {} moves", self.steps.len()) } else { String::new() };
        Some(Reason { fault: Some(fault), sentence: format!("A {tile} in {cell} can {result}{when}.") })
    }
}

/// A beam search for the line that holds most of a move's risk. `risk` rates an afterstate, given the bot's value of it.
pub fn likeliest(
    position: &Grid,
    direction: Direction,
    fours: Fours,
    bot: &mut dyn Bot,
    risk: impl Fn(&Grid, f64) -> f64,
) -> Result<Option<Line>, BotError> {
    let Some(first) = position.slide(direction).map(|slide| slide.after) else { return Ok(None) };
    let corner = corner_of(position).filter(|_| is_weighty(position));
    let trouble = |before: &Grid, after: &Grid| match corner.zip(after.max_tile()) {
        Some((_, top)) if corner_of(after).is_none() && corner_of(before).is_some() => {
            Trouble::Dislodged(top)
        }
        Some((cell, top)) if corner_of(after).is_none() && (1..=2).contains(&after.ranks()[cell]) => {
            Trouble::ShutOut(top)
        }
        _ => Trouble::Crowded(after.empty_cells()),
    };
    let start = Line { steps: Vec::new(), chance: 1.0, trouble: Trouble::Crowded(first.empty_cells()) };
    let (mut beam, mut found) = (vec![(0.0, first, start)], Vec::new());
    for _ in 0..LONGEST {
        let mut next = Vec::new();
        for (_, after, line) in &beam {
            for (grid, chance) in after.spawns_with(fours).take(2 * MOST_CELLS) {
                let Some(at) = grid.ranks().iter().zip(after.ranks()).position(|(new, old)| new != old)
                else {
                    continue;
                };
                let (reply, mut line) = (bot.analyze(&grid)?.ranked().first().copied(), line.clone());
                let (tile, cell) = (Tile::clamped(grid.ranks()[at]), Cell::at(at, grid.size()));
                line.steps.push(Step { tile, cell, direction: reply.map(|(direction, _)| direction) });
                line.chance *= chance;
                match reply.and_then(|(direction, value)| Some((grid.slide(direction)?.after, value))) {
                    Some((slid, value)) => {
                        line.trouble = trouble(&grid, &slid);
                        next.push((line.chance * risk(&slid, value), slid, line));
                    }
                    None => found.push((line.chance, Line { trouble: Trouble::Lost, ..line })),
                }
            }
        }
        next.sort_by(|a, b| b.0.total_cmp(&a.0));
        next.truncate(WIDTH);
        found.extend(next.iter().map(|(weight, _, line)| (*weight, line.clone())));
        beam = next;
    }
    // A loss or a lost corner is plain to see. Otherwise the line goes on to where the board is fullest.
    let plainness = |line: &Line| match line.trouble {
        Trouble::Lost if line.chance >= LEAST_LOSS => 0,
        Trouble::Dislodged(_) | Trouble::ShutOut(_) => 1,
        Trouble::Lost => 2,
        Trouble::Crowded(free) => 2 + free,
    };
    let best =
        found.into_iter().min_by(|a, b| plainness(&a.1).cmp(&plainness(&b.1)).then(b.0.total_cmp(&a.0)));
    Ok(best.map(|(_, line)| line))
}

//! The bots that do not look ahead.

use rand::Rng;
use rand::rngs::Xoshiro256PlusPlus;

use super::{Analysis, Bot, BotError, Kind, Method};
use crate::board::{Direction, Grid, Packed};
use crate::seed;

pub const GREEDY: Kind = Kind {
    name: "greedy",
    summary: "takes the most points now; among equals, moves as corner does",
    method: Method::Other,
    plays: |_| true,
    keys: |_| Vec::new(),
    prepare: |settings, _| Ok(settings.factory(|_| Greedy)),
};

pub const CORNER: Kind = Kind {
    name: "corner",
    summary: "plays the first legal move of down, left, right, up",
    method: Method::Other,
    plays: |_| true,
    keys: |_| Vec::new(),
    prepare: |settings, _| Ok(settings.factory(|_| Corner)),
};

pub const RANDOM: Kind = Kind {
    name: "random",
    summary: "plays any legal move, each as likely",
    method: Method::Other,
    plays: |_| true,
    keys: |_| Vec::new(),
    prepare: |settings, _| Ok(settings.factory(|_| Random(seed::generator(0)))),
};

/// Keeps the large tiles at the bottom left.
const CORNER_ORDER: [Direction; 4] = [Direction::Down, Direction::Left, Direction::Right, Direction::Up];

struct Random(Xoshiro256PlusPlus);

impl Bot for Random {
    fn start(&mut self, seed: u64) {
        self.0 = seed::generator(seed);
    }

    fn choose(&mut self, grid: &Grid) -> Result<Option<Direction>, BotError> {
        let legal = grid.legal();
        let mut moves = Direction::ALL.into_iter().filter(|way| legal[way.index()]);
        let skipped = (u64::from(self.0.next_u32()) * moves.clone().count() as u64) >> 32;
        Ok(moves.nth(skipped as usize))
    }
}

struct Corner;

impl Bot for Corner {
    fn choose(&mut self, grid: &Grid) -> Result<Option<Direction>, BotError> {
        let legal = grid.legal();
        Ok(CORNER_ORDER.into_iter().find(|way| legal[way.index()]))
    }
}

struct Greedy;

impl Bot for Greedy {
    fn choose(&mut self, grid: &Grid) -> Result<Option<Direction>, BotError> {
        Ok(self.analyze(grid)?.best())
    }

    /// A move is worth its points, plus a fraction that settles ties.
    fn analyze(&mut self, grid: &Grid) -> Result<Analysis, BotError> {
        let packed = Packed::exact(grid, 1);
        let gain = |way| match packed {
            Some(board) => (board.slid(way) != board).then(|| board.gain(way).into()),
            None => grid.slide(way).map(|slide| slide.gain),
        };
        let mut values = [None; 4];
        for (way, preference) in CORNER_ORDER.into_iter().zip([0.3, 0.2, 0.1, 0.0]) {
            values[way.index()] = gain(way).map(|gain| gain as f64 + preference);
        }
        Ok(Analysis::new(values))
    }
}

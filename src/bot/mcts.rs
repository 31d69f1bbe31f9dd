//! Monte Carlo tree search (UCT), with a branch for each new tile that a playout meets.

use std::time::Duration;

use super::settings::TIME;
use super::{Analysis, Bot, BotError, Effort, Kind, Method, montecarlo};
use crate::board::{Direction, Fours, Grid, Packed};
use crate::engine::playout::{FastRng, Simulated};
use crate::engine::search::Limits;
use crate::params::{Key, Range};

pub const KIND: Kind = Kind {
    name: "mcts",
    summary: "a UCT tree, which spends its random games on the best moves",
    method: Method::Other,
    plays: |_| true,
    keys: |size| vec![ROLLOUTS, TIME, montecarlo::length_key(size), EXPLORATION],
    prepare: |settings, setup| {
        let (rollouts, exploration) = (settings.limit(&ROLLOUTS)? as u32, settings.number(&EXPLORATION)?);
        let time = settings.time()?;
        let length = settings.number(&montecarlo::length_key(setup.size))? as u32;
        let fours = setup.fours;
        Ok(settings.factory(move |stop| Mcts {
            rollouts,
            exploration,
            time,
            length,
            fours,
            limits: Limits::new(stop),
            rng: FastRng::new(0),
            nodes: Vec::new(),
            deepest: 0,
        }))
    },
};

const ROLLOUTS: Key =
    Key { help: "random games for each legal move, shared among them", ..montecarlo::ROLLOUTS };
/// It is relative, since the points run from tens to thousands within one game.
const EXPLORATION: Key = Key::number(
    "exploration",
    1.0,
    "the weight of UCB1's bonus, times the mean points",
    Range::log(0.0, 100.0),
);
const MAX_DEPTH: u32 = 32;
/// About 75 MB. Past it, playouts go on from the leaves that there are.
const MAX_NODES: usize = 1 << 20;
/// The root is nobody's child, so its index can end a list.
const NONE: u32 = 0;

/// A position with the player to move.
#[derive(Clone, Copy, Default)]
struct Node {
    edges: [Edge; 4],
    /// The new tile that led here, and the next position that another tile led to.
    spawn: u16,
    sibling: u32,
    /// One bit for each move that turned out to change nothing.
    illegal: u8,
}

#[derive(Clone, Copy, Default)]
struct Edge {
    points: f64,
    visits: u32,
    first_child: u32,
}

impl Edge {
    fn mean(self) -> f64 {
        self.points / f64::from(self.visits.max(1))
    }
}

impl Node {
    /// A move not tried yet, or else the one with the highest upper bound.
    fn most_promising(&self, exploration: f64) -> Option<Direction> {
        let open = Direction::ALL.into_iter().filter(|way| self.illegal >> way.index() & 1 == 0);
        open.clone().find(|way| self.edges[way.index()].visits == 0).or_else(|| {
            let visits = f64::from(self.edges.iter().map(|edge| edge.visits).sum::<u32>());
            let mean = self.edges.iter().map(|edge| edge.points).sum::<f64>() / visits;
            // The whole part of log2 is near enough, and the same on every platform, which `ln` is not.
            let log = f64::from((visits as u32).max(1).ilog2()) * std::f64::consts::LN_2;
            let bound = |way: Direction| {
                let edge = self.edges[way.index()];
                edge.mean() + exploration * mean.max(1.0) * (log / f64::from(edge.visits)).sqrt()
            };
            open.map(|way| (way, bound(way))).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(way, _)| way)
        })
    }
}

struct Mcts {
    rollouts: u32,
    exploration: f64,
    time: Option<Duration>,
    length: u32,
    fours: Fours,
    limits: Limits,
    rng: FastRng,
    nodes: Vec<Node>,
    deepest: u32,
}

impl Mcts {
    fn values(&mut self, root: &impl Simulated, legal: [bool; 4], length: u32) -> [Option<f64>; 4] {
        self.nodes.clear();
        self.nodes.push(Node::default());
        self.deepest = 0;
        let mut board = root.clone();
        for _ in 0..self.rollouts * legal.map(u32::from).iter().sum::<u32>() {
            if self.limits.are_reached() {
                break;
            }
            board.copy_from(root);
            self.visit(0, &mut board, 1, length);
        }
        std::array::from_fn(|way| legal[way].then(|| self.nodes[0].edges[way].mean()))
    }

    /// Plays on from a node, and returns the points. Moves in the tree count against the length, so
    /// that a deeper line does not score more just by being longer.
    fn visit(&mut self, node: usize, board: &mut impl Simulated, depth: u32, length: u32) -> f64 {
        let (way, gain) = loop {
            let Some(way) = self.nodes[node].most_promising(self.exploration) else { return 0.0 };
            match board.play(way) {
                Some(gain) => break (way.index(), gain as f64),
                None => self.nodes[node].illegal |= 1 << way.index(),
            }
        };
        self.deepest = self.deepest.max(depth);
        let spawn = board.spawn(self.rng.next_bits(), self.fours);
        let child = if length > 0 && depth < MAX_DEPTH { self.known_child(node, way, spawn) } else { None };
        let later = match child {
            Some(child) => self.visit(child, board, depth + 1, length - 1),
            None => board.playout(length, self.fours, &mut self.rng) as f64,
        };
        let edge = &mut self.nodes[node].edges[way];
        edge.visits += 1;
        edge.points += gain + later;
        gain + later
    }

    /// The node after a move and a new tile, if it was met before. If not, it is added for next time.
    fn known_child(&mut self, node: usize, way: usize, spawn: u16) -> Option<usize> {
        let first = self.nodes[node].edges[way].first_child;
        let mut child = first;
        while child != NONE {
            if self.nodes[child as usize].spawn == spawn {
                return Some(child as usize);
            }
            child = self.nodes[child as usize].sibling;
        }
        if self.nodes.len() < MAX_NODES {
            self.nodes[node].edges[way].first_child = self.nodes.len() as u32;
            self.nodes.push(Node { spawn, sibling: first, ..Node::default() });
        }
        None
    }
}

impl Bot for Mcts {
    fn start(&mut self, seed: u64) {
        self.rng = FastRng::new(seed);
    }

    fn set_time_left(&mut self, time: Option<Duration>) {
        self.limits.set_time_left(time);
    }

    fn choose(&mut self, grid: &Grid) -> Result<Option<Direction>, BotError> {
        Ok(self.analyze(grid)?.best())
    }

    fn analyze(&mut self, grid: &Grid) -> Result<Analysis, BotError> {
        self.limits.start_move(self.time);
        let (legal, length) = (Direction::ALL.map(|way| grid.can_slide(way)), self.length);
        Ok(Analysis::new(match Packed::exact(grid, length + 1) {
            Some(board) => self.values(&board, legal, length),
            None => self.values(grid, legal, length),
        }))
    }

    fn effort(&self) -> Option<Effort> {
        Some(Effort::new(self.deepest, self.nodes.len() as u64))
    }
}

//! One thread's way through the tree, for any board and any evaluator.
//!
//! Most replies are in the cache, and waiting for their entries is the largest single cost. So a board's
//! replies are first all listed, which starts to fetch their entries, and only then valued.

use std::ops::Range;
use std::time::Instant;

use super::Horizon;
use super::cache::{Tag, View};
use super::expectimax::Search;
use crate::board::{Board, Cell};
use crate::eval::{Evaluator, highest};
use crate::rules::FOUR_CHANCE;

/// The ranks of a new 2 and a new 4.
pub const NEW_RANKS: [u8; 2] = [1, 2];
/// A look at the clock costs about as much as ten nodes.
const NODES_BETWEEN_CHECKS: u64 = 2048;

/// A move that waits for its value. A new tile's replies lie together.
#[derive(Clone, Copy, Default)]
struct Reply {
    key: u64,
    /// The horizon after the next 2. Horizons that agree on it search the same tree, so it is the tag.
    two: Tag,
    /// Where the new tile is.
    cell: u16,
    /// The direction's number, or [`NO_MOVE`].
    way: u8,
    is_last_for_tile: bool,
}

const NO_MOVE: u8 = 4;

pub struct Walk<'a, E> {
    search: &'a Search<'a, E>,
    cache: View<'a>,
    /// The lists of the boards on the current line, end to end. It grows only a few times a search.
    replies: Vec<Reply>,
    listed: usize,
    pub nodes: u64,
    next_check: u64,
    /// Once set, the values are meaningless and none is cached.
    pub abandoned: bool,
}

impl<'a, E> Walk<'a, E> {
    pub fn new(search: &'a Search<'a, E>) -> Self {
        let (replies, next_check) = (Vec::new(), NODES_BETWEEN_CHECKS);
        Self { search, cache: search.cache, replies, listed: 0, nodes: 0, next_check, abandoned: false }
    }

    #[cold]
    fn check_time(&mut self) {
        self.next_check = self.nodes + NODES_BETWEEN_CHECKS;
        let is_late = self.search.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        self.abandoned |= is_late || self.search.stop.is_requested();
    }

    /// The mean value, over every new tile, of the best reply. `two` is the horizon after a new 2.
    #[inline(always)]
    pub fn expand<B: Board>(&mut self, after: &B, two: Horizon) -> f32
    where
        E: Evaluator<B>,
    {
        let Search { evaluator, cpu, .. } = *self.search;
        // A 4 is the rarer tile, so its line never outlasts that of a 2.
        if two.is_glance() {
            return cpu.run(
                #[inline(always)]
                move || {
                    let empty = after.empty_count();
                    self.nodes += 2 * u64::from(empty);
                    mean(evaluator.last_ply(after, NEW_RANKS), empty)
                },
            );
        }
        cpu.run(
            #[inline(always)]
            move || {
                if self.nodes >= self.next_check {
                    self.check_time();
                }
                if self.abandoned {
                    return 0.0;
                }
                let (empty, four, start) = (after.empty_count(), two.for_four(), self.listed);
                self.nodes += 2 * u64::from(empty);
                self.make_room(2 * empty as usize);
                let slides = after.slides_after_tile();
                let twos = self.list(after, after.empty_cells(), 1, two, &slides);
                let for_fours = if four.is_glance() {
                    evaluator.last_ply(after, [2])[0]
                } else {
                    let fours = self.list(after, after.empty_cells(), 2, four, &slides);
                    self.sum_of_best(after, 2, fours)
                };
                let for_twos = self.sum_of_best(after, 1, twos);
                self.listed = start;
                mean([for_twos, for_fours], empty)
            },
        )
    }

    /// The value of the best reply to one new tile.
    pub fn best_move<B: Board>(&mut self, after: &B, cell: Cell, rank: u8, horizon: Horizon) -> f32
    where
        E: Evaluator<B>,
    {
        self.check_time();
        if horizon.is_glance() || self.abandoned {
            let board = after.with_tile(cell, rank);
            return self.search.evaluator.best_reply(&board, &board.slides());
        }
        self.make_room(1);
        let replies = self.list(after, std::iter::once(cell), rank, horizon, &after.slides_after_tile());
        self.sum_of_best(after, rank, replies)
    }

    #[inline(always)]
    fn make_room(&mut self, tiles: usize) {
        let wanted = self.listed + 4 * tiles;
        if self.replies.len() < wanted {
            self.replies.resize(2 * wanted, Reply::default());
        }
    }

    /// Lists the replies to a new tile in each of `cells`. The horizon is more than a glance.
    #[inline(always)]
    fn list<B: Board>(
        &mut self,
        after: &B,
        cells: impl Iterator<Item = Cell>,
        rank: u8,
        horizon: Horizon,
        slides: &impl Fn(Cell, u8) -> [B; 4],
    ) -> Range<usize>
    where
        E: Evaluator<B>,
    {
        let (cache, start, mut end) = (self.cache, self.listed, self.listed);
        for cell in cells {
            let afters = slides(cell, rank);
            let wanted = self.worth_searching(&after.with_tile(cell, rank), &afters);
            // Opposite slides make the same merges, so they leave as many cells empty.
            let twos =
                [horizon.after_two(afters[0].empty_count()), horizon.after_two(afters[1].empty_count())];
            let (replies, cell, mut count) = (&mut self.replies[end..end + 4], cell as u16, 0);
            for (way, reply) in afters.iter().enumerate() {
                let (key, two) = (reply.key(), twos[way % 2].tag());
                cache.prefetch(std::hint::select_unpredictable(wanted[way], key, 0), two);
                // An unwanted reply is written too, and then overwritten: that needs no branch.
                replies[count] = Reply { key, two, cell, way: way as u8, is_last_for_tile: false };
                count += usize::from(wanted[way]);
            }
            if count == 0 {
                (replies[0].way, count) = (NO_MOVE, 1);
            }
            replies[count - 1].is_last_for_tile = true;
            end += count;
        }
        self.listed = end;
        start..end
    }

    /// The sum, over the listed tiles, of the value of the best reply.
    #[inline(always)]
    fn sum_of_best<B: Board>(&mut self, after: &B, rank: u8, listed: Range<usize>) -> f32
    where
        E: Evaluator<B>,
    {
        let (cache, mut sum, mut best) = (self.cache, 0.0, f32::NEG_INFINITY);
        for index in listed {
            let Reply { key, two, cell, way, is_last_for_tile } = self.replies[index];
            let board = || after.with_tile(cell.into(), rank);
            let value = if way == NO_MOVE {
                self.search.evaluator.lost(&board())
            } else if let Some(value) = cache.get(key, two) {
                value
            } else {
                let reply = B::from_key(key).unwrap_or_else(|| board().slides()[usize::from(way) % 4]);
                let value = self.expand(&reply, Horizon::from_tag(two));
                if !self.abandoned {
                    cache.set(key, two, value);
                }
                value
            };
            // By table, because a branch here would often be mispredicted.
            let (share, floor) =
                [(0.0, f32::INFINITY), (1.0, f32::NEG_INFINITY)][usize::from(is_last_for_tile)];
            best = if best > value { best } else { value };
            sum += share * best;
            best = if best < floor { best } else { floor };
        }
        sum
    }

    /// Which moves are legal and within the margin.
    #[inline(always)]
    fn worth_searching<B: Board>(&self, board: &B, afters: &[B; 4]) -> [bool; 4]
    where
        E: Evaluator<B>,
    {
        let legal = [afters[0] != *board, afters[1] != *board, afters[2] != *board, afters[3] != *board];
        let Some(margin) = self.search.margin else { return legal };
        let ratings = self.search.evaluator.rate_moves(board, afters);
        let is_close = |way: usize| legal[way] & (ratings[way] >= highest(ratings) - margin);
        [is_close(0), is_close(1), is_close(2), is_close(3)]
    }
}

/// From the sums over the empty cells, for a new 2 and for a new 4.
#[inline(always)]
pub fn mean([twos, fours]: [f32; 2], empty: u32) -> f32 {
    // The division need not wait for the sums.
    let share = 1.0 / empty as f32;
    (1.0 - FOUR_CHANCE) as f32 * share * twos + FOUR_CHANCE as f32 * share * fours
}

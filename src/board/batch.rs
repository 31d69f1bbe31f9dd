//! Many games that each make one move at a time.
//!
//! What changes with a move is kept in columns. A 4x4 game is played there on its packed board, one stage of the move for
//! all the games before the next, and with no branch, so most stages compile to vector instructions.

use super::game::{Game, STARTING_TILES};
use super::{Direction, Fours, Packed, Tile};
use crate::cpu::{Cpu, compiled_for};
use crate::seed::{Purpose, draw};

/// From this rank on, a merge might not fit in four bits.
const TOO_LARGE: u8 = 15;
/// In place of the board of a game that plays its own moves. No move changes it.
const NOT_PACKED: Packed = Packed(0);

/// Games that give exactly what [`Game::play`] would.
#[derive(Clone, Debug)]
pub struct Batch {
    /// For a packed game, only what no move changes is up to date here.
    games: Vec<Game>,
    fours: Fours,
    boards: Vec<Packed>,
    streams: Vec<u64>,
    scores: Vec<u64>,
    moves: Vec<u64>,
    /// The rank of each largest tile.
    tops: Vec<u64>,
    legal: Vec<[bool; 4]>,
}

impl Batch {
    /// With the games in this order.
    pub fn new(games: Vec<Game>) -> Self {
        let (count, fours) = (games.len(), games.first().map(Game::fours).unwrap_or_default());
        let [streams, scores, moves, tops] = std::array::from_fn(|_| vec![0; count]);
        let (boards, legal) = (vec![NOT_PACKED; count], vec![[false; 4]; count]);
        let mut batch = Self { games, fours, boards, streams, scores, moves, tops, legal };
        (0..count).for_each(|index| batch.fill_columns(index));
        batch
    }

    /// One of the games, as it stands now.
    pub fn game(&mut self, index: usize) -> Option<&Game> {
        let (game, board) = (self.games.get_mut(index)?, self.boards[index]);
        if board != NOT_PACKED {
            game.catch_up(board, self.scores[index], self.moves[index]);
        }
        Some(game)
    }

    /// Replaces a game with what `change` makes of it. `None` if there is no such game.
    pub fn replace(&mut self, index: usize, change: impl FnOnce(&Game) -> Game) -> Option<()> {
        self.games[index] = change(self.game(index)?);
        self.fill_columns(index);
        Some(())
    }

    fn fill_columns(&mut self, index: usize) {
        let game = &self.games[index];
        let fits = game.max_tile().rank() < TOO_LARGE
            && game.fours() == self.fours
            && game.score().max(game.moves()) < u64::MAX / 2;
        let board = game.grid().classic_ranks().filter(|_| fits).map(Packed::from_ranks);
        (self.boards[index], self.streams[index]) =
            (board.unwrap_or(NOT_PACKED), game.seed().stream(Purpose::Spawns));
        (self.scores[index], self.moves[index]) = (game.score(), game.moves());
        (self.tops[index], self.legal[index]) = (game.max_tile().rank().into(), game.grid().legal());
    }

    /// Makes each game's move. Returns its points, or `None` where it changed nothing.
    pub fn play(&mut self, directions: &[Direction]) -> Vec<Option<u64>> {
        let mut gains = vec![None; self.games.len().min(directions.len())];
        let needs_more = compiled_for!(
            Cpu::detect(),
            #[inline(always)]
            || self.play_packed(directions, &mut gains),
        );
        for (index, gain) in gains.iter_mut().enumerate().filter(|_| needs_more) {
            if self.boards[index] == NOT_PACKED {
                *gain = self.games[index].play(directions[index]).map(|turn| turn.gain);
                self.fill_columns(index);
            } else if self.tops[index] >= TOO_LARGE.into() {
                self.replace(index, Game::clone);
            }
        }
        gains
    }

    /// Returns whether some game is not packed, or can no longer be.
    #[inline(always)]
    fn play_packed(&mut self, directions: &[Direction], gains: &mut [Option<u64>]) -> bool {
        let (count, fours) = (gains.len(), self.fours);
        let (boards, directions) = (&mut self.boards[..count], &directions[..count]);
        let (scores, moves, tops) =
            (&mut self.scores[..count], &mut self.moves[..count], &mut self.tops[..count]);
        let mut afters: Vec<_> = (0..count).map(|at| boards[at].lines(directions[at])).collect();
        let (mut points, mut randoms, streams) = (vec![0; count], vec![0; count], &self.streams[..count]);
        for at in 0..count {
            // The slides come from tables, and vectors have no wide multiplication.
            points[at] = afters[at].gain(Direction::Left);
            afters[at] = afters[at].slid_rows(directions[at].is_forward());
            randoms[at] = draw(streams[at], moves[at] + STARTING_TILES);
        }
        let mut needs_more = false;
        for at in 0..count {
            let after = afters[at].lines(directions[at]);
            let has_moved = after != boards[at];
            boards[at] = if has_moved { after.with_new_tile(randoms[at], fours) } else { after };
            afters[at].0 = has_moved.into();
            scores[at] += u64::from(points[at]);
            moves[at] += u64::from(has_moved);
            // A move can only double the largest tile.
            tops[at] += u64::from(boards[at].has_rank(tops[at] + 1));
            needs_more |= (boards[at] == NOT_PACKED) | (tops[at] >= TOO_LARGE.into());
        }
        for (legal, board) in self.legal.iter_mut().zip(&*boards) {
            *legal = board.legal().map(|can_slide| can_slide != 0);
        }
        for at in 0..count {
            gains[at] = (afters[at].0 != 0).then_some(points[at].into());
        }
        needs_more
    }

    /// The ranks of all the boards, one after another.
    pub fn ranks(&self) -> Vec<u8> {
        if !self.boards.contains(&NOT_PACKED) {
            return Vec::from_iter(self.boards.iter().map(|board| board.ranks())).into_flattened();
        }
        let mut ranks = Vec::new();
        for (game, &board) in self.games.iter().zip(&self.boards) {
            let unpacked = board.ranks();
            ranks.extend_from_slice(if board == NOT_PACKED { game.grid().ranks() } else { &unpacked });
        }
        ranks
    }

    /// Each game's points so far.
    pub fn scores(&self) -> &[u64] {
        &self.scores
    }

    /// Each game's largest tile.
    pub fn max_tiles(&self) -> impl Iterator<Item = Tile> {
        self.tops.iter().map(|&rank| Tile::clamped(rank as u8))
    }

    /// For each game, whether each move changes its board, by direction number.
    pub fn legal(&self) -> &[[bool; 4]] {
        &self.legal
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::grid;
    use crate::{Seed, Size};

    #[test]
    fn a_batch_plays_as_its_games_would_on_any_board_and_with_any_tiles() {
        let from = |position: &str, fours| Game::from_position_with(grid(position), Seed::new(5), fours);
        let mut games = Vec::from_iter((0..9).map(|run| Game::new(Size::CLASSIC, Seed::new(run))));
        games.extend(
            ["eeee/0000/1000/0000", "ff00/0000/0000/0001", "110/000/200"]
                .map(|own| from(own, Fours::CLASSIC)),
        );
        games.push(from("1000/0000/0000/0000", Fours::new(0.5).unwrap()));
        for count in [9, games.len()] {
            let (mut games, mut batch) = (games[..count].to_vec(), Batch::new(games[..count].to_vec()));
            for step in 0..300 {
                let ways =
                    Vec::from_iter((0..count).map(|at| Direction::ALL[draw(step, at as u64) as usize % 4]));
                let gains =
                    games.iter_mut().zip(&ways).map(|(game, &way)| game.play(way).map(|turn| turn.gain));
                assert_eq!(batch.play(&ways), Vec::from_iter(gains));
                assert_eq!(
                    batch.ranks(),
                    Vec::from_iter(games.iter().flat_map(|game| game.grid().ranks().to_vec()))
                );
                assert_eq!(batch.legal(), Vec::from_iter(games.iter().map(|game| game.grid().legal())));
                assert!(batch.max_tiles().eq(games.iter().map(Game::max_tile)));
                assert_eq!(batch.game(step as usize % count), Some(&games[step as usize % count]));
            }
            assert!(games[0].is_over() && (count == 9 || games[9].max_tile().rank() == 16));
        }
    }
}

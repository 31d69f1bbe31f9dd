//! Positions in the styles that people play, most of them late, and some just after a slip.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use slide2048::coach::Coach;
use slide2048::internal::coach::Calibration;
use slide2048::{Bot, BotSpec, Direction, Game, Grid, Seed, Setup, Size, Tile};

use crate::Fallible;

/// Each style, and a bot that plays in it. The first is the coach's own.
pub const STYLES: [(&str, &str); 5] = [
    ("its own", "fast"),
    ("snake", "ntuple"),
    ("row", "expectimax:depth=2"),
    ("block", "hazard:depth=1,book=none"),
    ("beginner", "corner"),
];
/// How often a position is taken, by the count of its large tiles. With few, the odds are nearly always 100%.
const WANTED: [f64; 6] = [0.1, 0.05, 0.05, 0.15, 0.6, 1.0];
const SLIPS: f64 = 0.2;

/// A position, and the move to judge in it.
pub struct Case {
    pub style: usize,
    pub grid: Grid,
    /// A move at random, in place of the bot's.
    pub slip: Option<Direction>,
    /// Whether the coach's own bot really played its way here.
    pub is_natural: bool,
    pub seed: Seed,
}

impl Case {
    pub fn target(&self) -> Tile {
        Coach::target(&self.grid, Tile::CLASSIC_GOAL)
    }

    /// The game with this index from here, after `first`.
    pub fn game(&self, first: Direction, index: u64) -> Game {
        let mut game = Game::from_position(self.grid.clone(), self.seed.game(index)).with_goal(self.target());
        game.play(first);
        game
    }
}

/// `each` positions from each of `games` games in each style, at most `stages` from their target.
pub fn cases(seed: u64, games: u64, each: usize, stages: u64) -> Fallible<Vec<Case>> {
    let mut all = Vec::new();
    for (style, (_, spec)) in STYLES.iter().enumerate() {
        let factory = spec.parse::<BotSpec>()?.prepare(&Setup::new(Size::CLASSIC))?;
        let of_game = |bot: &mut Box<dyn Bot>, index: u64| -> Fallible<Vec<Case>> {
            let index = index * STYLES.len() as u64 + style as u64;
            let mut random = Xoshiro256PlusPlus::seed_from_u64(seed << 32 | index);
            let (mut game, mut grids) = (Game::new(Size::CLASSIC, Seed::new(seed).game(index)), Vec::new());
            while let Some(direction) = bot.choose(game.grid())? {
                grids.push(game.grid().clone());
                game.play(direction);
            }
            let drawn = std::iter::repeat_with(|| draw(style, &grids, &mut random)).flatten();
            let is_near =
                |case: &Case| Calibration::stages(&case.grid, case.target()).count() as u64 <= stages;
            Ok(drawn.filter(is_near).take(each).collect())
        };
        let found: Vec<_> = (0..games).into_par_iter().map_init(|| factory.make(), of_game).collect();
        for cases in found {
            all.extend(cases?);
        }
    }
    Ok(all)
}

fn draw(style: usize, grids: &[Grid], random: &mut Xoshiro256PlusPlus) -> Option<Case> {
    // The end of a game is where its boards are crowded.
    let first = if style > 0 && random.random_bool(0.25) { grids.len().saturating_sub(40) } else { 0 };
    let played = grids[first..].choose(random)?;
    let grid = if style > 0 && random.random_bool(0.8) { promoted(played, random)? } else { played.clone() };
    let mut game = Game::from_position(grid, Seed::new(random.random()));
    let any_move = |grid: &Grid, random: &mut Xoshiro256PlusPlus| {
        grid.legal_moves().collect::<Vec<_>>().choose(random).copied().filter(|_| random.random_bool(SLIPS))
    };
    while let Some(direction) = any_move(game.grid(), random) {
        game.play(direction);
    }
    let (grid, slip) = (game.grid().clone(), any_move(game.grid(), random));
    let large = grid.ranks().iter().filter(|&&rank| rank >= 9).count();
    let is_natural = style == 0 && game.moves() == 0 && slip.is_none();
    (!game.is_over() && random.random_bool(WANTED[large.min(WANTED.len() - 1)])).then(|| Case {
        style,
        grid,
        slip,
        is_natural,
        seed: game.seed(),
    })
}

/// The board with its larger tiles doubled some times over, as it would be late in a better player's game.
fn promoted(grid: &Grid, random: &mut Xoshiro256PlusPlus) -> Option<Grid> {
    let (least, top) = (random.random_range(5..=9), *[12_u8, 13, 13, 14, 14, 14, 14, 15].choose(random)?);
    let steps = top.checked_sub(grid.max_tile()?.rank())?;
    let ranks: Vec<u8> =
        grid.ranks().iter().map(|&rank| if rank >= least { rank + steps } else { rank }).collect();
    // Two 32s far apart are common, but two 8192s are not.
    Grid::from_ranks(grid.size(), &ranks).ok().filter(|late| Calibration::entered(late).is_some())
}

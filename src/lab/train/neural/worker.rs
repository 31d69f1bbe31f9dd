//! One thread's share of the work: its games, its replay memory, and its part of each batch.

use std::ops::Range;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt};

use super::replay::{Batch, ReplayBuffer};
use super::{Networks, NeuralSettings, Rule};
use crate::engine::eval::neural::kernels::Aligned;
use crate::engine::eval::neural::{Encoder, Moves, Network, Shape, Workspace, output_for, points};
use crate::lab::train::Diverged;
use crate::{Game, Grid, Seed, seed};

/// An output this large stands for a billion points within the discount's horizon.
const DIVERGED_OUTPUT: f32 = 1000.0;

/// A game being played.
pub struct Player {
    pub game: Game,
    /// The board after the last slide, as the network saw it; empty before the first.
    last: Vec<u8>,
}

pub struct Worker {
    pub players: Vec<Player>,
    pub random: Xoshiro256PlusPlus,
    /// The scores of the games that have ended.
    pub scores: Vec<u64>,
    pub gradient: Aligned,
    replay: ReplayBuffer,
    /// This worker's steps in each batch.
    steps: usize,
    encoder: Encoder,
    space: Workspace,
    moves: Moves,
    spans: Vec<Range<usize>>,
    batch: Batch,
    outputs: Vec<f32>,
    followed_boards: Vec<u8>,
    /// For each step, the points of the move that its target follows, if there is one.
    followed_gains: Vec<Option<f32>>,
    targets: Vec<f32>,
}

impl Worker {
    pub fn new(shape: &Shape, steps: usize, replay: usize) -> Self {
        Self {
            players: Vec::new(),
            random: seed::generator(0),
            scores: Vec::new(),
            gradient: Aligned::zeros(shape.parameters()),
            replay: ReplayBuffer::new(shape.size.cells(), replay),
            steps,
            encoder: Encoder::new(shape),
            space: Workspace::new(shape),
            moves: Moves::default(),
            spans: Vec::new(),
            batch: Batch::default(),
            outputs: Vec::new(),
            followed_boards: Vec::new(),
            followed_gains: Vec::new(),
            targets: Vec::new(),
        }
    }

    pub fn seat(&mut self, game: Game) {
        self.players.push(Player { game, last: Vec::new() });
    }

    /// Whether there is enough experience to learn from.
    pub fn is_ready(&self) -> bool {
        self.replay.is_ready(self.steps)
    }

    /// Makes one move in each game, with one pass of the network for them all.
    pub fn play(&mut self, network: &Network, epsilon: f32) {
        let (size, moves) = (network.shape.size, &mut self.moves);
        moves.clear();
        self.spans.clear();
        for player in &mut self.players {
            let start = moves.len();
            self.encoder.list(player.game.grid(), moves);
            if !player.last.is_empty() {
                self.replay.push(&player.last, moves, start..moves.len());
            }
            if moves.len() == start {
                self.scores.push(player.game.score());
                player.game = Game::from_position_with(
                    Grid::empty(size),
                    Seed::new(self.random.random()),
                    player.game.fours(),
                );
                self.encoder.list(player.game.grid(), moves);
            }
            self.spans.push(start..moves.len());
        }
        network.evaluate(&moves.boards, &mut self.space, &mut self.outputs);
        for (player, span) in self.players.iter_mut().zip(&self.spans) {
            if let Some(chosen) = choose(span, &moves.gains, &self.outputs, epsilon, &mut self.random) {
                player.game.play(moves.directions[chosen]);
                player.last.clear();
                player.last.extend_from_slice(&moves.boards[chosen * size.cells()..][..size.cells()]);
            }
        }
    }

    /// Adds the gradient of the squared error on steps drawn from the replay memory.
    pub fn learn(&mut self, networks: &Networks, rule: Rule, settings: &NeuralSettings) {
        self.replay.draw(self.steps, &mut self.random, &mut self.batch);
        self.set_targets(networks, rule, settings);
        let error = |step: usize, output: f32| (output - self.targets[step]) / settings.batch as f32;
        networks.online.add_gradient(&self.batch.boards, &mut self.space, &mut self.gradient, error);
    }

    /// The online network picks each step's next move, and the target network values it.
    fn set_targets(&mut self, networks: &Networks, rule: Rule, settings: &NeuralSettings) {
        // This is all that tells the two learners apart.
        let epsilon = match rule {
            Rule::Dqn => 0.0,
            Rule::Sarsa => settings.epsilon,
        };
        let (batch, cells) = (&self.batch, networks.online.shape.size.cells());
        networks.online.evaluate(&batch.next_boards, &mut self.space, &mut self.outputs);
        self.followed_boards.clear();
        self.followed_gains.clear();
        for span in &batch.spans {
            let followed = choose(span, &batch.next_gains, &self.outputs, epsilon, &mut self.random);
            self.followed_gains.push(followed.map(|index| batch.next_gains[index]));
            if let Some(index) = followed {
                self.followed_boards.extend_from_slice(&batch.next_boards[index * cells..][..cells]);
            }
        }
        networks.target.evaluate(&self.followed_boards, &mut self.space, &mut self.outputs);
        let mut outputs = self.outputs.iter();
        let mut worth = |gain: Option<f32>| Some(gain? + points(*outputs.next()?));
        let target = |&gain| output_for(settings.discount * worth(gain).unwrap_or(0.0));
        self.targets.clear();
        self.targets.extend(self.followed_gains.iter().map(target));
    }

    /// Tries the network on the boards that the games have just met.
    pub fn check(&mut self, network: &Network) -> Result<(), Diverged> {
        network.evaluate(&self.moves.boards, &mut self.space, &mut self.outputs);
        self.outputs.iter().all(|output| output.abs() < DIVERGED_OUTPUT).then_some(()).ok_or(Diverged)
    }
}

/// The epsilon-greedy policy, on one position's span of moves; `None` when it has none.
fn choose(
    span: &Range<usize>,
    gains: &[f32],
    outputs: &[f32],
    epsilon: f32,
    random: &mut impl Rng,
) -> Option<usize> {
    if random.random::<f32>() < epsilon && !span.is_empty() {
        return Some(random.random_range(span.clone()));
    }
    let worths = span.clone().map(|index| (index, gains[index] + points(outputs[index])));
    worths.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|(index, _)| index)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Size;

    /// A network whose output is the entry of `table` for the symbol in the first cell.
    fn lookup(shape: &Shape, table: [f32; 3]) -> Network {
        let mut network = Network::zeros(shape.clone());
        for (place, output) in shape.first_by_rows().step_by(32).zip(table) {
            network.parameters[place] = output;
        }
        network.parameters[shape.output.weights.start] = 1.0;
        network
    }

    /// The points that the targets stand for: of one step that ended its game, and of 1,000 steps
    /// with two moves. The online network prefers the first move, and the target network the second.
    fn targets(rule: Rule, epsilon: f32) -> Vec<u32> {
        let shape = Shape::new(Size::new(2, 2).unwrap(), "32".parse().unwrap()).unwrap();
        let networks =
            Networks { online: lookup(&shape, [0.0, 2.0, 1.0]), target: lookup(&shape, [0.0, 1.0, 3.0]) };
        let mut worker = Worker::new(&shape, 1, 1);
        worker.batch.next_boards = vec![1, 0, 0, 0, 2, 0, 0, 0];
        worker.batch.next_gains = vec![4.0, 8.0];
        worker.batch.spans = (0..=1000).map(|step| 0..if step == 0 { 0 } else { 2 }).collect();
        worker.set_targets(
            &networks,
            rule,
            &NeuralSettings { discount: 0.5, epsilon, ..NeuralSettings::default() },
        );
        worker.targets.iter().map(|&target| points(target).round() as u32).collect()
    }

    const FIRST: u32 = (4 + 1000) / 2;
    const SECOND: u32 = (8 + 9000) / 2;

    #[test]
    fn dqn_values_the_online_networks_best_move_with_the_target_network() {
        let targets = targets(Rule::Dqn, 0.5);
        assert_eq!((targets[0], &targets[1..]), (0, &[FIRST; 1000][..]));
    }

    #[test]
    fn sarsa_follows_the_exploring_policy() {
        let targets = targets(Rule::Sarsa, 0.5);
        let count = |wanted| targets.iter().filter(|&&target| target == wanted).count();
        assert_eq!((targets[0], count(FIRST) + count(SECOND)), (0, 1000));
        // Half of the moves are random, and half of those are the second.
        assert!((200..300).contains(&count(SECOND)));
    }
}

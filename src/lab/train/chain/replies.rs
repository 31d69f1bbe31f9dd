//! The best reply to every new tile, by the network with no search.

use crate::board::Words;
use crate::engine::eval::chain::{Chain, Network, Prices, Spawn, Spawns, Window, is_anchored};
use crate::engine::eval::nnue::sigmoid;

/// What is known of a board after a slide.
#[derive(Clone, Copy)]
pub struct Reply {
    pub chain: Chain,
    /// The price of its new faults.
    pub price: f32,
    /// The network's estimate; or after a fault, that of the board before.
    pub risk: f32,
}

/// Lists that are used again for each afterstate.
#[derive(Default)]
pub struct Replies<const N: usize> {
    pub spawns: Spawns<N>,
    /// For each of their slides.
    replies: Vec<Reply>,
    /// Of the replies that make no fault.
    windows: Vec<Window>,
    logits: Vec<f32>,
}

impl<const N: usize> Replies<N> {
    /// Finds and values the replies to each new tile.
    #[inline(always)]
    pub fn find(&mut self, network: &Network, after: &Words<N>, from: Reply) {
        let (waste, was_anchored) = (from.chain.waste, is_anchored(after));
        self.spawns.find(after, &[1, 2]);
        self.replies.clear();
        self.windows.clear();
        for slide in &self.spawns.slides {
            let chain = Chain::after(was_anchored, slide);
            self.replies.push(Reply { chain, price: Prices::STOCK.of(waste, chain.waste), risk: from.risk });
            if chain.waste <= waste {
                self.windows.push(Window::of(slide, chain));
            }
        }
        self.logits.resize(self.windows.len(), 0.0);
        network.logits(&self.windows, &mut self.logits);
        let sound = self.replies.iter_mut().filter(|reply| reply.chain.waste <= waste);
        sound.zip(&self.logits).for_each(|(reply, &logit)| reply.risk = sigmoid(logit));
    }

    /// The board and the reply with this number.
    #[inline(always)]
    pub fn get(&self, number: usize) -> (Words<N>, Reply) {
        (self.spawns.slides[number], self.replies[number])
    }

    /// The number of the reply that costs least, if there is any, and its cost.
    #[inline(always)]
    pub fn best(&self, after: &Words<N>, spawn: Spawn, discount: f32) -> (Option<usize>, f32) {
        let mut best = (None, 1.0);
        for number in self.spawns.moves(after, spawn) {
            let reply = number.map(|number| self.replies[number]);
            let cost = reply.map_or(1.0, |reply| reply.price + (1.0 - reply.price) * discount * reply.risk);
            best = std::hint::select_unpredictable(cost < best.1, (number, cost), best);
        }
        best
    }
}

//! A bot at the keys. It thinks on a thread of its own, so that no key waits for it.

mod pace;
mod pilot;
mod worker;

pub use pace::{Clock, Speed};
pub use pilot::{Control, Hint, Outcome, Pilot};
use slide2048::Game;
use slide2048::arena::Until;
use slide2048::internal::arena::StopRule;
use slide2048::internal::replay::History;

/// Whether the rule stops a bot in this position. Its time limit is not looked at.
#[inline]
fn is_at_limit(rule: StopRule, game: &Game) -> bool {
    (rule.until == Until::Goal && game.has_won()) || rule.move_limit.is_some_and(|most| game.moves() >= most)
}

/// The rule, tightened so that the game's history stays within what can be held and loaded again.
pub fn within_memory(mut rule: StopRule, history: &History) -> StopRule {
    let most = history.start().moves() + History::MAX_TURNS as u64;
    rule.move_limit = Some(rule.move_limit.map_or(most, |typed| typed.min(most)));
    rule
}

//! 4x4 as a problem for the solver, with the hazard network as its guide.

use super::masked::{Slides, WALL, cells_from};
use super::phases::LEAST_WALL;
use super::task::{GRACE, Goal, Task};
use crate::Fours;
use crate::board::{Packed, Symmetry};
use crate::engine::eval::hazard::{Network, Outlook};
use crate::engine::solve::likely::{Estimate, Problem};

/// The boards whose guesses are asked for together.
pub(super) const BATCH: usize = 64;
/// How much counts of the risk that the network sees in entering the next phase. The network plays worse than a
/// solution does, so most of that risk is not real.
const FORESIGHT: f32 = 0.3;
/// Good play makes a 512 before the other small tiles add up to this.
const SLACK: u32 = 56;

/// A task, and the networks that value its boards.
#[derive(Clone, Copy)]
pub struct Classic<'a> {
    task: &'a Task,
    /// Guesses the boards' values.
    guide: &'a Network,
    /// Says how well a board enters the next phase.
    judge: &'a Network,
    masked_slides: Option<&'static Slides>,
    home: Option<Home>,
}

/// Where a phase's walls stand as a rule.
#[derive(Clone, Copy)]
struct Home {
    /// Their cells, in each image.
    images: [u64; 8],
    /// The share of its guess that any other board keeps.
    trust: f32,
}

impl<'a> Classic<'a> {
    /// With one network as both guide and judge.
    pub fn new(task: &'a Task, network: &'a Network) -> Self {
        Self { task, guide: network, judge: network, masked_slides: task.masked_slides(), home: None }
    }

    /// The same with another guide.
    pub fn guided_by(self, guide: &'a Network) -> Self {
        Self { guide, ..self }
    }

    /// The same, with the guesses marked down to this share wherever a phase's walls do not stand as on this board.
    /// A guide that learns from its own guesses would otherwise come to think any placement safe, and play would wander.
    pub fn at_home_on(self, board: Packed, trust: f32) -> Self {
        let images = Symmetry::ALL.map(|symmetry| cells_from(symmetry.packed(board).0, WALL));
        Self { home: matches!(self.task.goal, Goal::Phase(_)).then_some(Home { images, trust }), ..self }
    }

    /// The chance of passing the stages after this one, up to the goal, from their best entries.
    pub fn tail(&self, stage: usize) -> f32 {
        let later = self.guide.baselines.iter().take(self.task.last_stage() + 1).skip(stage + 1);
        later.map(|baseline| 1.0 - baseline).product()
    }

    /// The share of its guess that a board keeps, which falls once its stage's 512 is overdue. The network's baselines
    /// are those of its own play. From a user's position or formation the next stage may be harder than that, and the
    /// solve would then put off the 512 for good, on guesses that nothing ever tests.
    fn haste(&self, stage: usize, sum: u32) -> f32 {
        let is_users = matches!(self.task.goal, Goal::Tile(_) | Goal::Formation(_));
        let overdue = self.task.real_sum(sum).saturating_sub(512 * (stage as u32 + 1) + SLACK);
        if is_users && stage < self.task.last_stage() { faded(overdue, GRACE) } else { 1.0 }
    }

    /// The value of an afterstate at which the task ends, and that needs no network.
    #[inline(always)]
    fn outcome(&self, after: Packed, sum: u32) -> Option<f32> {
        let is_late = sum > self.task.last_sum;
        match &self.task.goal {
            // Four bits show 65536 as 32768, which leaves the board short of its sum.
            &Goal::Tile(goal) if sum >= self.task.goal_sum => {
                let is_made = after.ranks().iter().any(|&rank| rank >= goal) || after.tile_sum() < sum;
                (is_made || is_late).then_some(f32::from(is_made))
            }
            Goal::Formation(formation) => formation.outcome(after.0).or(is_late.then_some(0.0)),
            _ => None,
        }
    }

    /// Values the boards on which a phase's last two 512s are made, by how they enter the next phase.
    fn hand_over(&self, afters: &[Packed], reals: &[Packed], fade: f32, estimates: &mut [Estimate]) {
        let outlook = Outlook { network: self.judge, stage: self.task.last_stage(), is_late: false };
        self.judge.hazards(reals, |at, stage, hazard| {
            let worth = 1.0 - FORESIGHT * outlook.risk(stage, hazard);
            if cells_from(afters[at].0, LEAST_WALL) != cells_from(afters[at].0, WALL) {
                estimates[at] = Estimate::settled(worth);
            } else if stage > outlook.stage {
                estimates[at] = Estimate::guess(worth * fade, false);
            }
        });
    }
}

impl Problem for Classic<'_> {
    fn fours(&self) -> Fours {
        self.task.fours
    }

    #[inline(always)]
    fn slides(&self, position: Packed) -> [Packed; 4] {
        match self.masked_slides {
            Some(slides) => slides.of(position.0).map(Packed),
            None => position.slides(),
        }
    }

    fn estimate(&self, afters: &[Packed], sum: u32, estimates: &mut [Estimate]) {
        let &Task { goal_sum, last_sum, .. } = self.task;
        // Past the goal's sum the guesses fall to nothing. If they did not, play would put off the last merges for good.
        let fade = faded(sum.saturating_sub(goal_sum), last_sum - goal_sum);
        if matches!(self.task.goal, Goal::Ordered(_)) && sum > last_sum {
            return self.judge.hazards(afters, |at, stage, hazard| {
                estimates[at] = Estimate::settled((1.0 - hazard) * self.tail(stage));
            });
        }
        // The small tiles hardly ever add up to more than two stages.
        let top = self.task.real_sum(sum) as usize / 512;
        let scales = [0, 1, 2].map(|behind| {
            let stage = top.saturating_sub(behind);
            self.tail(stage) * fade * self.haste(stage, sum)
        });
        estimate_rest(
            afters,
            estimates,
            |after| after,
            #[inline(always)]
            |after| self.outcome(after, sum),
            |afters, estimates| {
                let reals = &mut [Packed(0); BATCH][..afters.len()];
                reals.iter_mut().zip(afters).for_each(|(real, &after)| *real = self.task.real(after));
                self.guide.hazards(
                    reals,
                    #[inline(always)]
                    |at, stage, hazard| {
                        let chance = (1.0 - hazard) * scales[top.saturating_sub(stage).min(2)];
                        let away =
                            self.home.filter(|home| !home.images.contains(&cells_from(afters[at].0, WALL)));
                        let chance = away.map_or(chance, |home| home.trust * chance);
                        estimates[at] = Estimate::guess(chance, stage % 2 == 1);
                    },
                );
                if matches!(self.task.goal, Goal::Phase(_)) && sum >= goal_sum {
                    self.hand_over(afters, reals, fade, estimates);
                }
            },
        );
    }
}

/// Falls from 1 to 0, slowly at first, as a tile sum runs `over` by up to `most`.
fn faded(over: u32, most: u32) -> f32 {
    let late = over as f32 / most.max(1) as f32;
    (1.0 - late * late).max(0.0)
}

/// Settles the boards whose value is `known`, and has `guess` fill in the others, up to [`BATCH`] at a time.
/// `known` is given what `fetch` makes of a board, and by then that has been called for the whole batch.
#[inline(always)]
pub(super) fn estimate_rest<T: Copy + Default>(
    afters: &[Packed],
    estimates: &mut [Estimate],
    fetch: impl Fn(Packed) -> T,
    known: impl Fn(T) -> Option<f32>,
    guess: impl Fn(&[Packed], &mut [Estimate]),
) {
    for (afters, estimates) in afters.chunks(BATCH).zip(estimates.chunks_mut(BATCH)) {
        let (mut rest, mut places, mut count) = ([Packed(0); BATCH], [0_u8; BATCH], 0);
        let mut fetched = [T::default(); BATCH];
        fetched.iter_mut().zip(afters).for_each(|(fetched, &after)| *fetched = fetch(after));
        for (place, &after) in afters.iter().enumerate() {
            match known(fetched[place]) {
                Some(value) => estimates[place] = Estimate::settled(value),
                None => (rest[count], places[count], count) = (after, place as u8, count + 1),
            }
        }
        let guesses = &mut [Estimate::default(); BATCH][..count];
        guess(&rest[..count], guesses);
        places.iter().zip(&*guesses).for_each(|(&place, &guess)| estimates[usize::from(place)] = guess);
    }
}

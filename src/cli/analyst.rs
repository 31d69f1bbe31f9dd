//! What `analyze` and `assist` share: a coach for boards of any size, and its answer in print.

use slide2048::coach::{Advice, Coach};
use slide2048::internal::text::printable;
use slide2048::{BotSpec, Direction, Grid, Size};

use super::{Failure, news, output};
use slide2048::session::{report, words};

pub struct Analyst<'a> {
    spec: &'a BotSpec,
    seed: u64,
    /// Kept while the positions keep their size, since a bot may take a while to set up.
    coach: Option<(Size, Coach)>,
}

impl<'a> Analyst<'a> {
    pub fn new(spec: &'a BotSpec, seed: u64) -> Self {
        Self { spec, seed, coach: None }
    }

    /// The coach for this board, with its bot freshly started.
    pub fn coach(&mut self, grid: &Grid) -> Result<&mut Coach, Failure> {
        let size = grid.size();
        let (_, coach) = match self.coach.take().filter(|(known, _)| *known == size) {
            Some(kept) => self.coach.insert(kept),
            None => self.coach.insert((size, Coach::new(self.spec, &news::setup(size).parallel(true))?)),
        };
        coach.bot().start(self.seed);
        Ok(coach)
    }

    /// Prints the board, and what the coach has just said of it.
    pub fn print(&mut self, advice: &Advice) -> Result<(), Failure> {
        let effort = self.coach.as_mut().and_then(|(_, coach)| coach.bot().effort());
        let depth = effort.map(|effort| format!(", depth {}", effort.depth)).unwrap_or_default();
        let (grid, bot) = (&advice.position, printable(&self.spec.to_string()));
        output::line(format!(
            "{grid:#}\n{grid}\n\n{}\nbest: {} ({bot}{depth})",
            table(advice),
            verdict(advice.best())
        ))
    }
}

pub fn verdict(best: Option<Direction>) -> String {
    best.map_or("no move".to_owned(), |best| best.to_string())
}

fn table(advice: &Advice) -> String {
    let Advice { position, analysis, .. } = advice;
    // Chances need more decimals than points do.
    let decimals = if analysis.ranked().iter().all(|(_, value)| value.abs() < 10.0) { 6 } else { 1 };
    let mut lines = vec![format!("{:<6}{:>8}{:>14}{:>7}  after", "move", "odds", "value", "gain")];
    for choice in &advice.moves {
        let (direction, odds) =
            (choice.direction, choice.odds.map_or("-".to_owned(), |odds| odds.to_string()));
        if let Some((slide, value)) = position.slide(direction).zip(analysis.value(direction)) {
            let chance =
                analysis.chance(direction).map(|chance| format!("  solved {}", words::percent(chance)));
            let (gain, after, chance) = (slide.gain, slide.after, chance.unwrap_or_default());
            lines.push(format!("{direction:<6}{odds:>8} {value:>13.decimals$} {gain:>6}  {after}{chance}"));
        }
    }
    let stuck = Direction::ALL.into_iter().filter(|&direction| !position.can_slide(direction));
    lines.extend(stuck.map(|direction| format!("{direction:<6}{:>22}", "changes nothing")));
    lines.push(String::new());
    if advice.moves.iter().any(|choice| choice.odds.is_some()) {
        lines.push(format!(
            "The odds are of making {} if the bot plays on; ~, > and < mark an estimate.",
            advice.target
        ));
    }
    lines.extend(analysis.chance_note().into_iter().chain(report::sentences(advice)));
    lines.join("\n") + "\n"
}

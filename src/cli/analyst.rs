//! What `analyze` and `assist` share: a coach for boards of any size, and its answer in print.

use slide2048::coach::{Advice, Basis, Coach, Odds};
use slide2048::text::printable;
use slide2048::{BotSpec, Direction, Fours, Grid, Size};

use super::{Failure, news, output};
use slide2048::session::{report, words};

pub struct Analyst<'a> {
    spec: &'a BotSpec,
    fours: Fours,
    seed: u64,
    precision: Option<f64>,
    /// Kept while the positions keep their size, since a bot may take a while to set up.
    coach: Option<(Size, Coach)>,
}

impl<'a> Analyst<'a> {
    pub fn new(spec: &'a BotSpec, fours: Fours, seed: u64) -> Self {
        Self { spec, fours, seed, precision: None, coach: None }
    }

    /// With the margin, from 0 to 1, that every interval must reach however long that takes.
    pub fn with_precision(self, precision: Option<f64>) -> Self {
        Self { precision, ..self }
    }

    /// The coach for this board, with its bot freshly started.
    pub fn coach(&mut self, grid: &Grid) -> Result<&mut Coach, Failure> {
        let size = grid.size();
        let (_, coach) = match self.coach.take().filter(|(known, _)| *known == size) {
            Some(kept) => self.coach.insert(kept),
            None => self
                .coach
                .insert((size, Coach::new(self.spec, &news::setup(size).fours(self.fours).parallel(true))?)),
        };
        coach.set_precision(self.precision);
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

fn with_margin(odds: Option<Odds>) -> String {
    match odds {
        Some(odds) if !odds.is_exact => format!("{odds} ±{:.1}", 100.0 * odds.margin()),
        odds => odds.map(|odds| odds.to_string()).unwrap_or_default(),
    }
}

fn table(advice: &Advice) -> String {
    let Advice { position, analysis, .. } = advice;
    // Chances need more decimals than points do.
    let decimals = if analysis.ranked().iter().all(|(_, value)| value.abs() < 10.0) { 6 } else { 1 };
    let has_odds = advice.moves.iter().any(|choice| choice.odds.is_some());
    // Beside measured figures, the search's values would only be a second and poorer order.
    let has_values = advice.margin().is_none();
    let lasts = match advice.basis {
        Basis::Person => Some("you last"),
        Basis::Bot => Some("lasts"),
        _ => None,
    };
    let row = |[name, figure, odds, grade, value, rest]: [&str; 6]| {
        let column =
            |text: &str, is_shown: bool| if is_shown { format!("{text:<13}") } else { String::new() };
        let (figure, odds) = (column(figure, lasts.is_some()), column(odds, has_odds));
        let value = if has_values { format!("{value:>13}") } else { String::new() };
        format!("{name:<7}{figure}{odds}{grade:<10}{value}  {rest}")
    };
    let mut lines = vec![row(["move", lasts.unwrap_or_default(), "odds", "grade", "value", "after"])];
    for (place, choice) in advice.moves.iter().enumerate() {
        let direction = choice.direction;
        if let Some((slide, value)) = position.slide(direction).zip(analysis.value(direction)) {
            let chance =
                analysis.chance(direction).map(|chance| format!("  solved {}", words::percent(chance)));
            let (value, rest) =
                (format!("{value:.decimals$}"), format!("{}{}", slide.after, chance.unwrap_or_default()));
            let [figure, odds] = [choice.figure, choice.odds].map(with_margin);
            lines.push(row([
                &direction.to_string(),
                &figure,
                &odds,
                &words::standing(choice, place),
                &value,
                &rest,
            ]));
        }
    }
    let stuck = Direction::ALL.into_iter().filter(|&direction| !position.can_slide(direction));
    lines.extend(stuck.map(|direction| format!("{direction:<7}changes nothing")));
    lines.push(String::new());
    lines.extend(lasts.map(|name| format!("\"{name}\" decides: {}.", advice.basis.meaning(advice.target))));
    lines.extend(has_odds.then(|| format!("The odds are {}.", Basis::Odds.meaning(advice.target))));
    if let Some(own) = analysis
        .best()
        .filter(|&own| analysis.value(own) > advice.best().and_then(|best| analysis.value(best)))
    {
        lines.push(format!("The bot's search alone prefers {own}."));
    }
    lines.extend(analysis.chance_note().into_iter().chain(report::sentences(advice)));
    lines.join("\n") + "\n"
}

//! The coach's findings as lines of text.

use crate::Game;
use crate::session::coach::{Advice, Grade, Odds, Review};
use crate::text::grouped;

use super::words::{amount, count, standing};

pub const FAULTS: [(Grade, &str); 3] =
    [(Grade::Blunder, "blunders"), (Grade::Mistake, "mistakes"), (Grade::Inaccuracy, "inaccuracies")];
const GRAPH_COLUMNS: usize = 72;
const GRAPH_ROWS: usize = 4;

/// The ranking on one line, and then a line for each sentence.
pub fn hint(advice: &Advice) -> String {
    let moves = advice.moves.iter().enumerate().map(|(place, choice)| {
        let odds = choice.odds.map(|odds| format!(" {odds}")).unwrap_or_default();
        format!("{} ({}){odds}", choice.direction, standing(choice, place))
    });
    let outlook = advice.moves.first().and_then(|best| best.odds).map(|odds| match odds.is_exact {
        true => format!("; exact chance {odds} of making {}", advice.target),
        false => format!("; estimated odds of making {}", advice.target),
    });
    let ranking = format!("Hint: {}{}", moves.collect::<Vec<_>>().join(", "), outlook.unwrap_or_default());
    let lines = advice.best().map(|_| ranking).into_iter().chain(sentences(advice));
    lines.collect::<Vec<_>>().join("\n")
}

/// The remark, and why each move is worse than the best.
pub fn sentences(advice: &Advice) -> impl Iterator<Item = String> {
    let worse = advice.moves.iter().filter(|choice| choice.grade != Some(Grade::Best));
    advice.remark().into_iter().chain(worse.map(|choice| format!("{}: {}", choice.direction, choice.reason)))
}

pub fn accuracy(review: &Review) -> String {
    format!("{:.1}%", 100.0 * review.accuracy())
}

pub fn mark(grade: Grade) -> char {
    [' ', ' ', '-', 'x', 'X'][grade as usize]
}

/// Columns of odds from 0 to 100%, if there are any, over a row of marks for the faults.
pub fn graph(points: &[(Option<f64>, Grade)], rows: usize) -> Vec<String> {
    const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let rows = if points.iter().any(|(odds, _)| odds.is_some()) { rows } else { 0 };
    let height =
        |odds: Option<f64>| odds.map_or(0, |odds| ((odds * 8.0 * rows as f64).round() as usize).max(1));
    let row = |row: usize| {
        points.iter().map(|&(odds, _)| EIGHTHS[height(odds).saturating_sub(8 * row).min(8)]).collect()
    };
    (0..rows).rev().map(row).chain([points.iter().map(|&(_, grade)| mark(grade)).collect()]).collect()
}

/// A whole review of the game that ends as `game` does, with its `most` worst moves.
pub fn review(
    review: &Review,
    bot: &str,
    (game, moves): (&Game, usize),
    most: usize,
    has_graph: bool,
) -> String {
    let (size, score, reviewed) = (game.grid().size(), count(game.score(), "point"), review.grades().len());
    let mut lines =
        vec![format!("{size}, {}, {score}, largest tile {}", count(moves as u64, "move"), game.max_tile())];
    lines
        .extend((reviewed < moves).then(|| format!("Interrupted after {}.", count(reviewed as u64, "move"))));
    if reviewed > 0 {
        let (best, all) = (review.count(Grade::Best), count(reviewed as u64, "move"));
        let share = 100.0 * best as f64 / reviewed as f64;
        lines.push(format!("{bot} finds nothing better for {} of {all} ({share:.1}%).", grouped(best)));
        let faults = FAULTS.map(|(grade, name)| format!("{name} {}", grouped(review.count(grade))));
        lines.push(format!("Accuracy {}: {}.", accuracy(review), faults.join(", ")));
        lines.extend(review.loss().map(|loss| loss.to_string()));
    }
    if has_graph && reviewed > 0 {
        let rows = graph(&review.graph(GRAPH_COLUMNS), GRAPH_ROWS);
        let title = if rows.len() > 1 { "The odds through the game, and its" } else { "The game's" };
        lines.push(format!("\n{title} blunders (X), mistakes (x), inaccuracies (-):"));
        let label = |row| if rows.len() > 1 && row < GRAPH_ROWS { ["100%", "", "", "0%"][row] } else { "" };
        lines.extend(
            rows.iter()
                .enumerate()
                .map(|(row, text)| format!("{:>4} {text}", label(row)).trim_end().to_owned()),
        );
    }
    lines.extend(worst(review, most));
    lines.join("\n")
}

fn worst(review: &Review, most: usize) -> Vec<String> {
    let worst = review.worst(most);
    let Some(first) = worst.first() else { return Vec::new() };
    let has_odds = worst.iter().all(|entry| entry.played_odds.and(entry.best_odds).is_some());
    let row = |[number, played, better, grade, cost, best, position]: [&str; 7]| {
        format!("{number:>7}  {played:<6}  {better:<6}  {grade:<10}{cost:>12}{best:>13}  {position}")
    };
    let [cost, best] = if has_odds { ["odds", "best odds"] } else { ["cost", "best value"] };
    let mut lines =
        vec![String::new(), row(["move", "played", "better", "grade", cost, best, "position before"])];
    let marked = |odds: Odds| if odds.is_exact { format!("exact {odds}") } else { odds.to_string() };
    for entry in &worst {
        let [cost, best] = match entry.played_odds.zip(entry.best_odds).filter(|_| has_odds) {
            Some((played, best)) => [played, best].map(marked),
            None => [entry.cost, entry.best_value].map(amount),
        };
        let [played, better] = [entry.played, entry.best].map(|way| way.to_string());
        let (number, grade) = (entry.number.to_string(), entry.grade.to_string());
        lines.push(row([&number, &played, &better, &grade, &cost, &best, &entry.position.to_string()]));
        lines.push(format!("{:9}{}", "", entry.reason));
    }
    lines.push(match has_odds {
        true => format!(
            "\nOdds are of the tile that was next to make: {} at move {}.",
            first.target, first.number
        ),
        false => "\nCosts are in the bot's own unit.".to_owned(),
    });
    lines
}

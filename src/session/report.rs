//! The coach's findings as lines of text.

use crate::session::coach::{Advice, Basis, Choice, Grade, Line, Puzzle, Review, ReviewedMove};
use crate::text::grouped;
use crate::{Direction, Game};

use super::words::{amount, count, standing};

pub const FAULTS: [(Grade, &str); 3] =
    [(Grade::Blunder, "blunders"), (Grade::Mistake, "mistakes"), (Grade::Inaccuracy, "inaccuracies")];
const GRAPH_COLUMNS: usize = 72;
const GRAPH_ROWS: usize = 4;

/// The moves on one line, each with its grade and its figure.
fn ranking(moves: &[Choice]) -> String {
    let moves = moves.iter().enumerate().map(|(place, choice)| {
        let figure = choice.figure.map(|figure| format!(" {figure}")).unwrap_or_default();
        format!("{} ({}){figure}", choice.direction, standing(choice, place))
    });
    moves.collect::<Vec<_>>().join(", ")
}

/// The ranking on one line, and then a line for each sentence.
pub fn hint(advice: &Advice) -> String {
    let outlook = advice.moves.first().and_then(|best| best.figure).map(|figure| match advice.basis {
        Basis::Odds if figure.is_exact => format!("; exact chance {figure} of making {}", advice.target),
        Basis::Odds => format!("; estimated odds of making {}", advice.target),
        basis => format!("; each is {}", basis.meaning(advice.target)),
    });
    let ranking = format!("Hint: {}{}", ranking(&advice.moves), outlook.unwrap_or_default());
    let lines = advice.best().map(|_| ranking).into_iter().chain(sentences(advice));
    lines.collect::<Vec<_>>().join("\n")
}

/// The remark, and why each move that is less than good is so.
pub fn sentences(advice: &Advice) -> impl Iterator<Item = String> {
    advice.remark().into_iter().chain(advice.moves.iter().filter(|choice| choice.is_doubtful()).map(fault))
}

fn fault(choice: &Choice) -> String {
    let line = choice.line.as_ref().map(|line| format!("\n  {}", steps(line))).unwrap_or_default();
    format!("{}: {}{line}", choice.direction, choice.reason)
}

/// `Line: 2 in d4, up; 4 in a1. No move is left.`
fn steps(line: &Line) -> String {
    let steps = line.steps.iter().map(|step| {
        let reply = step.direction.map(|direction| format!(", {direction}")).unwrap_or_default();
        format!("{} in {}{reply}", step.tile, step.cell)
    });
    format!("Line: {}. {}", steps.collect::<Vec<_>>().join("; "), line.ending())
}

/// The mark of a move in a drill.
pub fn marked(advice: &Advice, played: Direction) -> Option<String> {
    let choice = advice.choice(played)?;
    let reason = if choice.is_doubtful() { format!(" {}", choice.reason) } else { String::new() };
    let grade = choice.grade.map_or("not the best move", Grade::in_sentence);
    Some(format!("That was {grade}.{reason} {}: {}", advice.title(), ranking(&advice.moves)))
}

/// The mark of an answer to a puzzle, with the faults of that move and of the one in the game.
pub fn answered(puzzle: &Puzzle, answer: Direction) -> String {
    let is_told =
        |choice: &&Choice| choice.is_doubtful() && [answer, puzzle.played].contains(&choice.direction);
    let lines = [puzzle.verdict(answer), format!("{}: {}", puzzle.title(), ranking(&puzzle.moves))];
    lines.into_iter().chain(puzzle.moves.iter().filter(is_told).map(fault)).collect::<Vec<_>>().join("\n")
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
    (review, standing): (&Review, &[String]),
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
        lines.extend_from_slice(standing);
    }
    if has_graph && reviewed > 0 {
        let rows = graph(&review.graph(GRAPH_COLUMNS), GRAPH_ROWS);
        let title =
            if rows.len() > 1 { "The bot's odds of the next tile, and the game's" } else { "The game's" };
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
    let row = |[number, played, better, grade, cost]: [&str; 5], rest: String| {
        format!("{number:>7}  {played:<6}  {better:<6}  {grade:<10}{cost:>9}{rest}")
    };
    let figures = |[own, best, of]: [&str; 3]| format!("{own:>9}{best:>9}  {of}");
    let is_ranking = first.basis == Basis::Ranking;
    let rest =
        if is_ranking { format!("{:>13}", "best value") } else { figures(["played", "better", "chance of"]) };
    let mut lines = vec![String::new(), row(["move", "played", "better", "grade", "cost"], rest)];
    for entry in &worst {
        let (cost, rest) = match entry.played_figure.zip(entry.best_figure) {
            Some((own, best)) => (
                format!("{:.1}", 100.0 * entry.cost),
                figures([&own.to_string(), &best.to_string(), &aim(entry)]),
            ),
            None => (amount(entry.cost), format!("{:>13}", amount(entry.best_value))),
        };
        let [played, better] = [entry.played, entry.best].map(|way| way.to_string());
        lines.push(row([&entry.number.to_string(), &played, &better, &entry.grade.to_string(), &cost], rest));
        lines.push(format!("{:9}{}  {}", "", entry.position, entry.reason));
        lines.extend(entry.line.iter().map(|line| format!("{:9}{}", "", steps(line))));
    }
    lines.push(format!(
        "\nCosts are in {}.",
        if is_ranking { "the bot's own unit" } else { "percentage points" }
    ));
    for basis in [Basis::Odds, Basis::Person, Basis::Bot] {
        let example = worst.iter().find(|entry| entry.basis == basis);
        lines.extend(example.map(|entry| format!("\"{}\" is {}.", aim(entry), basis.meaning(entry.target))));
    }
    lines
}

/// What a move's figures are chances of.
fn aim(entry: &ReviewedMove) -> String {
    match entry.basis {
        Basis::Person => "you lasting".to_owned(),
        Basis::Bot => "lasting".to_owned(),
        _ => entry.target.to_string(),
    }
}

//! A report as tables for people.

use std::fmt;

use super::sequential::{Decision, Verdict};
use super::stats::ERROR_RATE;
use super::table::{Table, figure, paragraph, percent, percent_range};
use super::{BotReport, Pair, Report, Summary, Until};
use crate::Tile;
use crate::text::grouped;

/// The totals come last, where a long report leaves them on the screen.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bots = self.ranked();
        let Some(first) = bots.first() else { return writeln!(f, "No game has finished.") };
        let seed = first.seed.filter(|_| bots.iter().all(|bot| bot.seed == first.seed));
        let seed = seed.map_or("several seeds".to_owned(), |seed| format!("seed {seed}"));
        let games =
            Some(first.summary.games).filter(|&games| bots.iter().all(|bot| bot.summary.games == games));
        let each = if bots.len() > 1 { " each" } else { "" };
        let count = games.map_or("unequal numbers of games".to_owned(), |games| counted(games) + each);
        paragraph(f, &format!("{}, {seed}, {count}", first.conditions))?;

        write!(f, "\n{}", tiles(&bots))?;
        if let Some(table) = phases(bots.iter().map(|bot| (&*bot.bot, &bot.summary))) {
            write!(f, "\n{table}")?;
        }
        if !self.pairs.is_empty() {
            write_pairs(f, &self.pairs, first.conditions.until, games)?;
        }
        if self.decision.is_none() && self.pairs.iter().any(|pair| pair.better.is_none()) {
            writeln!(f, "Cannot tell: these games cannot tell the two bots apart. More games may.")?;
        }
        if self.pairs.len() > 1 {
            let (pairs, rate) = (grouped(self.pairs.len() as u64), 100.0 * ERROR_RATE);
            paragraph(
                f,
                &format!(
                    "The chance that any of these {pairs} verdicts is false is at most {rate:.0}%, so a verdict takes more than an interval that leaves out 0."
                ),
            )?;
        }
        write!(f, "\n{}\n{}", scores(&bots), wins_and_costs(&bots))?;
        bots.iter().try_for_each(|bot| write_remarks(f, bot))?;
        self.decision.iter().try_for_each(|decision| write_decision(f, decision, first.conditions.until))
    }
}

fn counted(games: u64) -> String {
    format!("{} game{}", grouped(games), if games == 1 { "" } else { "s" })
}

fn tiles(bots: &[&BotReport]) -> Table {
    let mut table = Table::default();
    table.row("largest tile", ["games", "at most", "at least", "95% interval", "mean moves"]);
    for bot in bots {
        table.heading(&bot.bot);
        for share in &bot.summary.tiles {
            let cells = [
                grouped(share.games),
                percent(share.at_most),
                percent(share.at_least),
                percent_range(share.at_least_ci95),
                figure(share.mean_moves),
            ];
            table.row(&format!("{:>12}", share.tile), cells);
        }
    }
    table
}

/// `None` when no bot has any.
pub(crate) fn phases<'a>(bots: impl IntoIterator<Item = (&'a str, &'a Summary)>) -> Option<Table> {
    // The easy phases differ in their second decimal.
    let percent = |rate: f64| format!("{:.2}", 100.0 * rate);
    let mut table = Table::default();
    table.row("phases, by large tiles", ["entered", "lost", "passed", "95% interval"]);
    let mut has_any = false;
    for (name, summary) in bots {
        table.heading(name);
        has_any |= !summary.phases.is_empty();
        for phase in &summary.phases {
            let cells = [
                grouped(phase.entered),
                grouped(phase.entered - phase.passed),
                percent(phase.pass_rate) + "%",
                phase.ci95.map(percent).join("-") + "%",
            ];
            table.row(&format!("{:>12}", phase.large_tiles), cells);
        }
    }
    has_any.then_some(table)
}

fn write_decision(f: &mut fmt::Formatter<'_>, decision: &Decision, until: Until) -> fmt::Result {
    let (games, margin) = (counted(decision.games), figure(100.0 * decision.margin));
    let margin = match until {
        Until::End => format!("{margin}% of their mean score"),
        Until::Goal => format!("{margin} points of win rate"),
    };
    let verdict = match (&decision.better, decision.verdict) {
        (Some(bot), _) => format!("Decided after {games} each: {bot} is better."),
        (None, Verdict::TooClose) => {
            format!("Decided after {games} each: too close to matter. They differ by less than {margin}.")
        }
        (None, _) => format!("Undecided after {games} each. More games would decide."),
    };
    writeln!(f)?;
    paragraph(f, &verdict)?;
    writeln!(f, "The test gives a wrong verdict at most {:.0}% of the time.", 100.0 * decision.error_rate)
}

fn write_pairs(f: &mut fmt::Formatter<'_>, pairs: &[Pair], until: Until, games: Option<u64>) -> fmt::Result {
    let (measure, number): (_, fn(f64) -> String) = match until {
        Until::End => ("mean score", figure),
        Until::Goal => ("win rate", percent),
    };
    let signed = |value: f64| format!("{}{}", if value > 0.0 { "+" } else { "" }, number(value));
    let mut table = Table::default();
    table.row(measure, ["difference", "95% interval", "verdict"]);
    for against in pairs.chunk_by(|one, next| one.a == next.a) {
        table.heading(&format!("{} against", against[0].a));
        for pair in against {
            let (difference, interval) = match until {
                Until::End => (pair.mean_difference, pair.ci95),
                Until::Goal => (pair.win_rate_difference, Some(pair.win_rate_ci95)),
            };
            let interval = interval.map_or("-".to_owned(), |ends| ends.map(signed).join(" to "));
            let verdict = match &pair.better {
                Some(better) if *better == pair.a => "better",
                Some(_) => "worse",
                None => "cannot tell",
            };
            let shared =
                if games == Some(pair.games) { String::new() } else { format!(" ({})", counted(pair.games)) };
            table.row(&format!("  {}{shared}", pair.b), [signed(difference), interval, verdict.to_owned()]);
        }
    }
    write!(f, "\n{table}")
}

fn by_bot<const N: usize>(
    bots: &[&BotReport],
    titles: [&str; N],
    cells: fn(&Summary) -> [String; N],
) -> Table {
    let mut table = Table::default();
    table.row("bot", titles);
    bots.iter().for_each(|bot| table.row(&bot.bot, cells(&bot.summary)));
    table
}

fn scores(bots: &[&BotReport]) -> Table {
    by_bot(bots, ["games", "mean score", "95% +/-", "median", "best"], |summary| {
        [
            grouped(summary.games),
            figure(summary.mean_score),
            summary.margin(),
            figure(summary.median_score),
            figure(summary.best_score as f64),
        ]
    })
}

fn wins_and_costs(bots: &[&BotReport]) -> String {
    let wins = by_bot(bots, ["win rate", "95% interval", "mean largest tile"], |summary| {
        [percent(summary.win_rate), percent_range(summary.win_rate_ci95), figure(summary.mean_max_tile)]
    });
    let costs = by_bot(bots, ["moves a game", "seconds a game", "moves/s"], |summary| {
        [summary.mean_moves, summary.seconds_per_game, summary.moves_per_second].map(figure)
    });
    format!("{wins}\n{costs}")
}

fn write_remarks(f: &mut fmt::Formatter<'_>, bot: &BotReport) -> fmt::Result {
    if let Some(share) = bot.summary.tiles.last().filter(|share| share.tile == Tile::MAX) {
        writeln!(f)?;
        let games = counted(share.games);
        paragraph(f, &format!("{} made 2^35, the largest tile there is, which ended {games}.", bot.bot))?;
    }
    let reasons = &bot.summary.reasons;
    if !reasons.is_empty() {
        writeln!(f)?;
        paragraph(f, &format!("{} forfeited {}:", bot.bot, counted(bot.summary.forfeits)))?;
    }
    for (reason, &games) in reasons {
        paragraph(f, &format!("  {}: {reason}", counted(games)))?;
    }
    if reasons.values().sum::<u64>() < bot.summary.forfeits {
        writeln!(f, "  and the rest for other reasons")?;
    }
    Ok(())
}

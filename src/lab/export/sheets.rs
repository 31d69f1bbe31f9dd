//! Results as CSV.

use std::collections::BTreeSet;
use std::io;
use std::path::Path;

use crate::Tile;
use crate::formats::store::{self, StoreError, Survives};
use crate::lab::arena::findings::Findings;
use crate::lab::arena::{BotReport, GameResult, Summary};
use crate::text::printable;

/// Text that no spreadsheet takes for a formula, even one that splits cells at semicolons.
fn text(value: &str) -> String {
    let mut cell = String::new();
    let mut starts_cell = true;
    for letter in printable(value).chars() {
        if starts_cell && "=+-@＝＋－＠".contains(letter) {
            cell.push('\'');
        }
        starts_cell = letter == ';' || (starts_cell && (letter.is_whitespace() || letter == '"'));
        cell.push(letter);
    }
    cell
}

type Row = Vec<(String, String)>;

fn named<const N: usize>(cells: [(&str, String); N]) -> impl Iterator<Item = (String, String)> {
    cells.into_iter().map(|(name, cell)| (name.to_owned(), cell))
}

fn who_and_what(bot: &BotReport, goal: Tile, seed: Option<u64>) -> impl Iterator<Item = (String, String)> {
    let fours = bot.conditions.fours;
    named([
        ("bot", text(&bot.bot)),
        ("size", bot.conditions.size.to_string()),
        ("goal", goal.to_string()),
        ("seed", seed.map(|seed| seed.to_string()).unwrap_or_default()),
    ])
    .chain((!fours.is_classic()).then(|| ("fours".to_owned(), fours.to_string())))
}

impl Findings {
    /// Writes a CSV with a row for each bot.
    pub fn write_bot_sheet(&self, path: &Path) -> Result<(), StoreError> {
        let report = &self.report;
        let tiles: BTreeSet<Tile> =
            report.bots.iter().flat_map(|bot| &bot.summary.tiles).map(|share| share.tile).collect();
        let phases: BTreeSet<u32> =
            report.bots.iter().flat_map(|bot| &bot.summary.phases).map(|phase| phase.large_tiles).collect();
        let row = |bot: &BotReport| {
            let summary = &bot.summary;
            let [score_low, score_high] =
                summary.score_interval().map(|ends| ends.map(|end| end.to_string())).unwrap_or_default();
            let figures = named([
                ("games", summary.games.to_string()),
                ("forfeits", summary.forfeits.to_string()),
                ("mean_score", summary.mean_score.to_string()),
                ("ci95_low", score_low),
                ("ci95_high", score_high),
                ("median_score", summary.median_score.to_string()),
                ("best_score", summary.best_score.to_string()),
                ("win_rate", summary.win_rate.to_string()),
                ("win_rate_ci95_low", summary.win_rate_ci95[0].to_string()),
                ("win_rate_ci95_high", summary.win_rate_ci95[1].to_string()),
                ("mean_max_tile", summary.mean_max_tile.to_string()),
                ("mean_moves", summary.mean_moves.to_string()),
                ("seconds_per_game", summary.seconds_per_game.to_string()),
                ("moves_per_second", summary.moves_per_second.to_string()),
            ]);
            let reached =
                |tile| (format!("reached_{tile}"), summary.reached.get(tile).unwrap_or(&0.0).to_string());
            who_and_what(bot, bot.conditions.goal, bot.seed)
                .chain(figures)
                .chain(tiles.iter().map(reached))
                .chain(phases.iter().flat_map(|&large_tiles| phase(summary, large_tiles)))
                .collect()
        };
        write(path, |add| report.bots.iter().map(row).try_for_each(add))
    }

    /// Writes a CSV with a row for each game.
    pub fn write_game_sheet(&self, path: &Path) -> Result<(), StoreError> {
        let row = |bot: &BotReport, game: &GameResult| {
            let ending = serde_json::json!(game.ending);
            let word = |field: &str| text(ending[field].as_str().unwrap_or_default());
            let figures = named([
                ("index", game.index.to_string()),
                ("score", game.score.to_string()),
                ("max_tile", game.max_tile.to_string()),
                ("moves", game.moves.to_string()),
                ("seconds", game.seconds.to_string()),
                ("ending", word("ending")),
                ("reason", word("reason")),
            ]);
            let start = game.start.iter().map(|start| ("start".to_owned(), start.to_string()));
            let goal = game.next_goal.unwrap_or(bot.conditions.goal);
            who_and_what(bot, goal, Some(game.seed)).chain(figures).chain(start).collect()
        };
        let mut bots = self.report.bots.iter().enumerate();
        write(path, |add| bots.try_for_each(|(place, bot)| self.games(place, |game| add(row(bot, &game)))))
    }
}

/// The cells stay empty for a bot that never got to such a phase.
fn phase(summary: &Summary, large_tiles: u32) -> impl Iterator<Item = (String, String)> {
    let phase = summary.phases.iter().find(|phase| phase.large_tiles == large_tiles);
    let figures = phase.map(|phase| {
        let [rate, low, high] = [phase.pass_rate, phase.ci95[0], phase.ci95[1]].map(|rate| rate.to_string());
        [phase.entered.to_string(), phase.passed.to_string(), rate, low, high]
    });
    let names = ["entered", "passed", "pass_rate", "ci95_low", "ci95_high"];
    names.map(|name| format!("phase_{large_tiles}_{name}")).into_iter().zip(figures.unwrap_or_default())
}

/// `fill` is given a function that adds a row.
fn write(
    path: &Path,
    fill: impl FnOnce(&mut dyn FnMut(Row) -> io::Result<()>) -> io::Result<()>,
) -> Result<(), StoreError> {
    store::write(path, Survives::Kill, |file| {
        let (mut sheet, mut is_first) = (csv::Writer::from_writer(file), true);
        fill(&mut |row| {
            if std::mem::take(&mut is_first) {
                sheet.write_record(row.iter().map(|(name, _)| name))?;
            }
            Ok(sheet.write_record(row.iter().map(|(_, cell)| cell))?)
        })?;
        sheet.flush()
    })
}

//! The numbers that bots play by, and the manual's worked move.

use super::params_in_effect;
use crate::params::Role;
use crate::testing::{bot, grid, real_positions};
use crate::{BotSpec, Direction, Setup, Size};

/// The cells of the table whose header starts so, row by row, without their Markdown.
fn table(page: &str, header: &str) -> Vec<Vec<String>> {
    let lines = page.lines().skip_while(|line| !line.starts_with(header)).skip(2);
    let cells =
        |line: &str| line.split('|').skip(1).map(|cell| cell.trim().replace(['`', '*'], "")).collect();
    lines.take_while(|line| line.starts_with('|')).map(cells).collect()
}

fn number(text: &str) -> Option<f64> {
    text.replace(',', "").parse().ok()
}

#[test]
fn the_worked_move_has_the_values_that_it_shows() {
    let (position, rows) =
        (grid("7abd/6432/3121/2201"), table(include_str!("../../docs/architecture.md"), "| horizon | right"));
    let analysis = |spec: &str| bot(spec, Size::CLASSIC).analyze(&position).unwrap();
    let horizons: Vec<&str> = rows.iter().skip(1).map(|row| row[0].as_str()).collect();
    for (iterations, row) in rows.iter().enumerate() {
        let found = match iterations {
            0 => analysis("expectimax:depth=1"),
            _ => analysis(&format!("expectimax:schedule={}", horizons[..iterations].join("/"))),
        };
        for (way, shown) in Direction::ALL.into_iter().zip(&row[1..]) {
            let value = found.value(way).unwrap();
            assert!(number(shown).is_none_or(|shown| (value - shown).abs() <= 0.5), "{value} in {row:?}");
        }
    }
    assert_eq!(analysis(&format!("expectimax:schedule={}", horizons.join("/"))), analysis("expectimax"));
    assert_eq!(bot("expectimax", Size::CLASSIC).choose(&position).unwrap(), Some(Direction::Left));
}

fn in_effect(spec: &str, size: &str, key: &str) -> Option<(f64, Option<f64>)> {
    let factory = spec.parse::<BotSpec>().unwrap().prepare(&Setup::new(size.parse().unwrap())).unwrap();
    params_in_effect(&factory).iter().find(|param| param.name == key).map(|param| (param.value, param.stock))
}

#[test]
fn the_numbers_in_effect_follow_the_board_the_heuristic_and_the_preset() {
    assert_eq!(in_effect("expectimax:empty=7", "4x4", "empty"), Some((7.0, Some(200.0))));
    assert_eq!(in_effect("expectimax", "5x5", "empty"), Some((400.0, Some(400.0))));
    assert_eq!(in_effect("expectimax:heuristic=snake", "4x4", "order"), Some((20_000.0, Some(20_000.0))));
    assert_eq!(in_effect("best:effort=3", "5x5", "effort"), Some((3.0, Some(10.0))));
    assert_eq!(in_effect("montecarlo", "4x4", "rollouts"), Some((100.0, Some(100.0))));
    for idle in ["cache", "margin", "effort"] {
        assert_eq!(in_effect("fast:depth=2,cache=1", "5x5", idle), None);
    }
}

#[test]
fn every_weight_of_a_heuristic_changes_its_values() {
    let values = |spec: &BotSpec| {
        let mut bot = spec.prepare(&Setup::new(Size::CLASSIC)).unwrap().make();
        real_positions().take(40).map(|position| bot.analyze(&position).unwrap()).collect::<Vec<_>>()
    };
    let stock: BotSpec = "rows:depth=2".parse().unwrap();
    let (factory, stock_values) = (stock.prepare(&Setup::new(Size::CLASSIC)).unwrap(), values(&stock));
    let weights = params_in_effect(&factory).iter().filter(|param| param.range.role == Role::Judgement);
    assert_eq!(weights.clone().count(), 16);
    for weight in weights {
        // The value of a lost game is rounded, so only a large change in its price shows.
        let factor = if weight.name == "loss" { 100.0 } else { 0.9 };
        let changed = stock.clone().with(weight.name, &(factor * weight.value).to_string()).unwrap();
        assert_ne!(values(&changed), stock_values, "{changed}");
    }
}

//! The manual's tables of the engine's numbers, held against the engine.

use slide2048::internal::bot::params_in_effect;
use slide2048::{BotSpec, Direction, Setup, Size};

use crate::{bot, grid};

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

#[test]
fn the_heuristics_have_the_defaults_that_are_listed() {
    let rows = table(include_str!("../../docs/bots.md"), "| key | meaning | `monotonic`");
    for (column, name) in [(2, "monotonic"), (3, "snake"), (4, "corner")] {
        let spec: BotSpec = format!("expectimax:heuristic={name},depth=1").parse().unwrap();
        let factory = spec.prepare(&Setup::new("5x5".parse().unwrap())).unwrap();
        let weights = params_in_effect(&factory).iter().filter(|param| param.name != "depth");
        let listed = rows.iter().flat_map(|row| row[0].split(", ").zip(row[column].split(", ").map(number)));
        let weights: Vec<_> = weights.map(|param| (param.name, Some(param.value))).collect();
        assert_eq!(listed.collect::<Vec<_>>(), weights);
    }
}

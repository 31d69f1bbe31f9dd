//! A board that was copied from a terminal, where what stands in which column says what it is.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::pattern::pattern;

/// Fewer different words below each other may be empty cells, or slips.
const FEWEST_WORDS_IN_PANEL: usize = 4;

/// Cuts off a panel to the right of a drawn board: lines whose words start in one column, after a gutter.
pub fn without_panel(text: &str) -> String {
    let mut words_by_gutter: BTreeMap<usize, BTreeSet<&str>> = BTreeMap::new();
    for found in text.lines().filter_map(|line| pattern!(r"^(.*?)  ([A-Za-z]{3,})").captures(line)) {
        if let (Some(left), Some(word)) = (found.get(1), found.get(2)) {
            words_by_gutter.entry(left.as_str().chars().count()).or_default().insert(word.as_str());
        }
    }
    let panel = words_by_gutter.iter().find(|(_, words)| words.len() >= FEWEST_WORDS_IN_PANEL);
    let Some((&gutter, _)) = panel else { return text.to_owned() };
    let left = |line| match str::char_indices(line).nth(gutter) {
        Some((at, ' ')) => &line[..at],
        _ => line,
    };
    let left: Vec<&str> = text.lines().map(left).collect();
    let holds_board = left.iter().any(|line| pattern!(r"^[\d KMG|·.]*\d[\d KMG|·.]*$").is_match(line));
    if holds_board { left.join("\n") } else { text.to_owned() }
}

/// A board that is painted in half blocks, with no dots, leaves only the edges of its cells when it is copied. They
/// say where the empty cells are, so this draws it again in ruled lines, without what stands beside it.
pub fn painted_as_ruled(text: &str) -> Option<String> {
    if text.contains('·') {
        return None;
    }
    let columns = text.lines().find_map(|line| {
        let letter_at = |byte| line[..byte].chars().count();
        let edges = pattern!("▄+").find_iter(line).take(crate::Size::MAX_SIDE);
        let mut edges: Vec<Range<usize>> =
            edges.map(|edge| letter_at(edge.start())..letter_at(edge.end())).collect();
        let width = edges.first()?.len();
        edges.retain(|edge| edge.len() == width);
        (edges.len() > 1).then_some(edges)
    })?;
    let cells = |line: &str| -> Vec<String> {
        let letters: Vec<char> = line.chars().collect();
        let cell = |edge: &Range<usize>| letters.iter().skip(edge.start).take(edge.len()).collect();
        columns.iter().map(cell).collect()
    };
    let lines: Vec<&str> = text.lines().collect();
    let is_edge = |line: &&str| line.contains('▄') && cells(line)[0].contains('▄');
    let (top, bottom) = (lines.iter().position(is_edge)?, lines.iter().rposition(is_edge)?);
    // Where the board has the page's colour, an outer row may have no edge beyond it.
    let is_tile = |cell: &String| cell.trim().parse::<u64>().is_ok();
    if bottom - top > 1000
        || lines[..top]
            .last()
            .into_iter()
            .chain(lines.get(bottom + 1))
            .any(|line| cells(line).iter().all(is_tile))
    {
        return None;
    }
    let ruled = |line: &&str| {
        if is_edge(line) { "+--+\n".to_owned() } else { format!("|{}|\n", cells(line).join("|")) }
    };
    Some(lines[top..=bottom].iter().map(ruled).collect())
}

/// A frame may be drawn in any sign. It is one if the sign starts and ends each row, and stands in the same
/// columns of all, around as many cells as there are rows or right against a tile.
pub fn with_signs_as_bars(text: &str) -> String {
    let is_frame = |sign: &char| {
        let is_row = |line: &&str| {
            line.starts_with(*sign)
                && line.ends_with(*sign)
                && line.chars().all(|letter| letter == *sign || matches!(letter, ' ' | '.' | '0'..='9'))
                && line.contains(|letter| letter != *sign)
        };
        let rows: Vec<&str> = text.lines().map(str::trim).filter(is_row).collect();
        let columns = |row: &str| row.match_indices(*sign).map(|(at, _)| at).collect::<Vec<_>>();
        let [first, _, ..] = rows[..] else { return false };
        let bars = columns(first);
        let touches_tile = |row: &&str| row.split(*sign).any(|cell| cell.ends_with(char::is_numeric));
        bars.len() > 2
            && bars.windows(2).all(|pair| pair[0] + 1 < pair[1])
            && rows.iter().all(|row| columns(row) == bars)
            && (bars.len() == rows.len() + 1 || rows.iter().any(touches_tile))
    };
    let Some(sign) = ['#', '*', '+', '!', ':'].into_iter().find(is_frame) else { return text.to_owned() };
    let redrawn = |line: &str| {
        line.replace(
            sign,
            if line.trim().contains([' ', '.']) || line.contains(char::is_numeric) { "|" } else { "-" },
        )
    };
    text.lines().map(redrawn).collect::<Vec<_>>().join("\n")
}

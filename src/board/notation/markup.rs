//! Turns what was written for a terminal, a browser or a typesetter into plain text of the same layout.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

/// A regular expression that is compiled at its first use.
macro_rules! pattern {
    ($source:literal) => {{
        static PATTERN: LazyLock<Regex> = LazyLock::new(|| Regex::new($source).expect("a valid pattern"));
        &*PATTERN
    }};
}

/// The text with `\n` for every line end, `|` for every upright line, and ASCII digits.
pub fn plain(text: &str) -> String {
    let mut text: String = text.replace("\r\n", "\n").chars().filter_map(plain_letter).collect();
    let steps: [(&[&str], fn(&str) -> String); 7] = [
        (&["\x1b", "\\", "^["], without_colours),
        (&["</", "[/", "<br", "<BR"], elements_as_brackets),
        (&["&"], without_entities),
        (&["\\"], without_backslashes),
        (&[">"], |text| pattern!(r"(?m)^( *>)+").replace_all(text, "").into()),
        (&["- - "], yaml_rows_as_lines),
        (&["▄"], |text| painted_as_ruled(text).unwrap_or_else(|| text.to_owned())),
    ];
    for (signs, step) in steps {
        if signs.iter().any(|sign| text.contains(sign)) {
            text = step(&text);
        }
    }
    text
}

fn plain_letter(letter: char) -> Option<char> {
    let shifted = |first: char, to: char| char::from_u32(letter as u32 - first as u32 + to as u32);
    match letter {
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0f}' | '\u{20e3}' | '\u{1a}' => None,
        '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '¦' | '⎡'..='⎦' | '⎛'..='⎠' => {
            Some('|')
        }
        '、' | '،' => Some(','),
        '！'..='～' => shifted('！', '!'),
        '٠'..='٩' => shifted('٠', '0'),
        '۰'..='۹' => shifted('۰', '0'),
        '०'..='९' => shifted('०', '0'),
        _ => Some(letter),
    }
}

/// Drops ANSI sequences, raw or spelled out. One that moves the cursor to a place starts a line.
fn without_colours(text: &str) -> String {
    let sequence = pattern!(r"(?:\x1b|\\(?:e|033|x1[bB]|u001[bB])|\^\[)(?:\[[0-9;:?]*([A-Za-z])|\(B)");
    let line_end =
        |found: &Captures| if found.get(1).is_some_and(|verb| verb.as_str() == "H") { "\n" } else { "" };
    sequence.replace_all(text, line_end).into()
}

/// An element of HTML, XML or BBCode encloses its content as brackets do, whatever its name.
fn elements_as_brackets(text: &str) -> String {
    let tag = pattern!(r"<(/?)([A-Za-z][\w:-]*)([\s/][^<>]*)?>|\[(/?)([A-Za-z]+)(=[^\[\]]*)?\]");
    let parts = |tag: &Captures| {
        let part = |angled, square| tag.get(angled).or(tag.get(square)).map_or("", |part| part.as_str());
        (part(1, 4) == "/", part(2, 5).to_ascii_lowercase(), part(3, 6).ends_with('/'))
    };
    let closed: HashSet<String> =
        tag.captures_iter(text).map(|tag| parts(&tag)).filter(|tag| tag.0).map(|tag| tag.1).collect();
    let bracket = |tag: &Captures| {
        let (closes, name, is_empty) = parts(tag);
        match &*name {
            "br" => "\n",
            // The rule below a header, as Markdown has it.
            "thead" if closes => " (--- ---) ",
            "thead" | "tbody" | "tfoot" | "col" | "colgroup" => " ",
            _ if is_empty => " ( ) ",
            _ if !closed.contains(&name) => return tag[0].to_owned(),
            _ if closes => ") ",
            _ => " (",
        }
        .to_owned()
    };
    tag.replace_all(text, bracket).into()
}

fn without_entities(text: &str) -> String {
    let letter = |entity: &Captures| match &entity[1] {
        "middot" | "#183" | "ndash" | "mdash" => "·",
        "gt" => ">",
        _ => " ",
    };
    pattern!(r"&([a-z]{2,8}|#\w{1,6});").replace_all(text, letter).into()
}

/// LaTeX's commands, or else the escapes of a string literal.
fn without_backslashes(text: &str) -> String {
    if !text.contains("\\begin") && !text.contains('&') {
        return text.replace("\\n", "\n").replace("\\t", "\t").replace("\\r", "").replace('\\', "");
    }
    // An argument that starts with no digit is a name, a colour or a column format.
    let command = pattern!(r"\\\\(\[\w+\])?|\\([A-Za-z]+|.)(\[\w+\])?(\{[^\d\\{}][^{}]*\})*");
    let meaning = |command: &Captures| match command.get(2).map(|name| name.as_str()) {
        None | Some("cr" | "begin" | "end") => "\n",
        Some("cdot" | "bullet") => " · ",
        Some("midrule") => "\n---\n",
        Some(_) => " ",
    };
    command.replace_all(&text.replace("{,}", ","), meaning).into()
}

/// YAML writes a list of lists with one cell a line, and two dashes where a row starts.
fn yaml_rows_as_lines(text: &str) -> String {
    let row = pattern!(r"(?m)^ *- - \w+(\n +- \w+)+$");
    row.replace_all(text, |row: &Captures| row[0].replace(['-', '\n'], " ")).into()
}

/// A board that is painted in half blocks leaves only the edges of its cells when it is copied. They
/// say where the empty cells are, so this draws it again in ruled lines, without what stands beside it.
fn painted_as_ruled(text: &str) -> Option<String> {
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
    // Where the board has the page's colour, its first row has no edge above it.
    let is_tile = |cell: &String| cell.trim().parse::<u64>().is_ok();
    if bottom - top > 1000 || lines[..top].last().is_some_and(|line| cells(line).iter().all(is_tile)) {
        return None;
    }
    let ruled = |line: &&str| {
        if is_edge(line) { "+--+\n".to_owned() } else { format!("|{}|\n", cells(line).join("|")) }
    };
    Some(lines[top..=bottom].iter().map(ruled).collect())
}

//! Turns what was written for a terminal, a browser or a typesetter into plain text of the same layout.

use std::collections::HashSet;

use regex_lite::Captures;

use super::pattern::pattern;
use super::screen::{painted_as_ruled, with_signs_as_bars, without_panel};

/// Signs that a text may need a change, and the change.
type Step = (&'static [&'static str], fn(&str) -> String);

/// The text with `\n` for every line end, `|` for every upright line, and ASCII digits.
pub fn plain(text: &str) -> String {
    let mut text: String = text.replace("\r\n", "\n").chars().filter_map(plain_letter).collect();
    let steps: [Step; _] = [
        (&["\x1b", "\\", "^["], without_colours),
        (&["</", "[/", "<br", "<BR"], elements_as_brackets),
        (&["&"], without_entities),
        (&["\\"], without_backslashes),
        (&[">"], |text| pattern!(r"(?m)^( *>)+").replace_all(text, "").into()),
        (&["- "], yaml_rows_as_lines),
        (&["]=", "] ="], without_indices),
        (&["{|"], |text| pattern!(r"(?m)^(\{\|.*|\|\}|\|-)$").replace_all(text, "").into()),
        (&["#", "*", "+", "!", ":"], with_signs_as_bars),
        (&["||"], with_single_bars),
        (&["▄"], |text| painted_as_ruled(text).unwrap_or_else(|| text.to_owned())),
        (&["▄", "·", "─", "--+"], without_panel),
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
            _ if is_empty => return format!(" ({}) ", stated_value(&tag[0])),
            _ if !closed.contains(&name) => return tag[0].to_owned(),
            _ if closes => ") ",
            _ => " (",
        }
        .to_owned()
    };
    tag.replace_all(text, bracket).into()
}

/// What an element with no content holds. A number under another name may be anything, so it is no blank.
fn stated_value(tag: &str) -> &str {
    match pattern!(r#"value=["']?(\w+)"#).captures(tag).and_then(|found| found.get(1)) {
        Some(value) => value.as_str(),
        None if pattern!(r#"=["']?\d"#).is_match(tag) => "?",
        None => " ",
    }
}

/// Debuggers, PHP and the shell write `[0] = ` before each item.
fn without_indices(text: &str) -> String {
    pattern!(r"(^|[\s(])\[\d+\] ?=>?").replace_all(text, "$1 ").into()
}

/// Where every bar between two cells is doubled, the pair is one line and holds no blank cell.
fn with_single_bars(text: &str) -> String {
    let rows = text.lines().filter(|line| line.contains(char::is_numeric));
    let mut bars = rows.flat_map(|row| row.trim().trim_matches('|').split(|letter| letter != '|'));
    let is_doubled =
        bars.clone().filter(|&bars| bars == "||").count() > 3 && bars.all(|bars| matches!(bars, "" | "||"));
    if is_doubled { text.replace("||", "|") } else { text.to_owned() }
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
        let text = pattern!(r#"^\s*[bu]["']"#).replace(text, "");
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
    let row = pattern!(r"(?m)^ *-( |\n +)- \w+(\n +- \w+)+$");
    row.replace_all(text, |row: &Captures| row[0].replace(['-', '\n'], " ")).into()
}

//! Plain text as cells, words and punctuation.

use super::number;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Number(u64),
    /// `.`, `-`, `null` and the like.
    Empty,
    /// Nothing, between two separators or brackets.
    Blank,
    /// Any other lone sign: an empty cell, a bullet or a border.
    Symbol,
    /// Stands as a cell would, but is none: `-4`, `2.5`, `1O24`, `x`.
    Slip,
    Word,
    /// A word or a number that ends in `:` or `=`.
    Label,
    /// Part of a ruled line.
    Stroke,
    Separator,
    /// Its text has the name that stands before the bracket, as in `array(`.
    Open,
    Close,
    /// Its text is the next line's indentation.
    LineEnd,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
}

impl Token<'_> {
    pub const BLANK: Self = Self { kind: Kind::Blank, text: "" };
    pub const LINE_END: Self = Self { kind: Kind::LineEnd, text: "" };

    pub fn is_cell(&self) -> bool {
        matches!(self.kind, Kind::Number(_) | Kind::Empty | Kind::Blank | Kind::Symbol | Kind::Slip)
    }

    pub fn is_word(&self) -> bool {
        matches!(self.kind, Kind::Word | Kind::Label | Kind::Stroke)
    }

    pub fn is_blank(&self) -> bool {
        self.kind == Kind::Blank
    }

    pub fn is_empty_cell(&self) -> bool {
        matches!(self.kind, Kind::Number(0) | Kind::Empty | Kind::Blank)
    }

    pub fn is(&self, separator: &str) -> bool {
        self.kind == Kind::Separator && self.text == separator
    }

    pub fn number(&self) -> Option<u64> {
        if let Kind::Number(number) = self.kind { Some(number) } else { None }
    }
}

const QUOTES: [char; 9] = ['"', '\'', '`', '“', '”', '‘', '’', '„', '$'];
const EMPTY: [&str; 16] = [
    ".",
    "-",
    "_",
    "·",
    "–",
    "—",
    "null",
    "none",
    "nil",
    "nan",
    "na",
    "nothing",
    "missing",
    "undefined",
    "empty",
    "undef",
];

pub fn tokens(text: &str) -> Vec<Token<'_>> {
    // Where a stronger separator divides the cells, `64,0` is one number.
    let divided = text.lines().filter(|line| line.trim_matches(['|', ' ']).contains([';', '\t', '|']));
    let has_decimal_commas = !text.contains('[') && divided.count() > 1;
    let mut tokens = Vec::new();
    for line in text.split('\n') {
        let has_colon_dividers = line.matches(" : ").count() > 1 && !line.contains(char::is_alphabetic);
        let mut rest = line.trim_start_matches(' ');
        tokens.push(Token { kind: Kind::LineEnd, text: &line[..line.len() - rest.len()] });
        while let Some(letter) = rest.chars().next() {
            let after_comma = tokens.last().is_some_and(|last: &Token| last.is(","));
            let mut length = chunk_length(rest, has_decimal_commas && !after_comma);
            let starts_item =
                tokens.last().is_some_and(|last| matches!(last.kind, Kind::Separator | Kind::Open));
            if let Some(after) = after_blank_string(rest).filter(|_| starts_item) {
                length = rest.len() - after.len();
                tokens.push(Token::BLANK);
            } else if rest[length..].starts_with(['(', '[', '{']) && (length == 0 || is_name(&rest[..length]))
            {
                length += 1;
                tokens.push(Token { kind: Kind::Open, text: &rest[..length] });
            } else if has_colon_dividers && &rest[..length] == ":" {
                tokens.push(Token { kind: Kind::Separator, text: "|" });
            } else if length > 0 {
                push_chunk(&rest[..length], &mut tokens);
            } else {
                length = letter.len_utf8();
                let kind = if ")]}".contains(letter) { Kind::Close } else { Kind::Separator };
                if letter == '\t' || !letter.is_whitespace() {
                    tokens.push(Token { kind, text: &rest[..length] });
                }
            }
            rest = &rest[length..];
        }
    }
    mark_fillers(&mut tokens);
    tokens
}

/// `--`, `____` or `x` is a sign like any other where it fills out rows that have no other empty cell.
fn mark_fillers(tokens: &mut [Token]) {
    let may_fill = |token: &&Token| match token.kind {
        Kind::Stroke => ['-', '_', '*'].iter().any(|&sign| token.text.trim_matches(sign).is_empty()),
        _ => matches!(token.text, "x" | "X" | "o" | "O"),
    };
    let lines = || tokens.split(|token| token.kind == Kind::LineEnd);
    let has_only_tiles = |line: &&[Token]| {
        line.iter().any(|token| token.number().is_some())
            && !line.iter().any(|token| token.is_empty_cell() || token.kind == Kind::Word || token.is("|"))
    };
    let Some(&filler) = lines().filter(has_only_tiles).flatten().find(may_fill) else { return };
    if lines().filter(|line| line.len() > 1 && line.contains(&filler)).count() > 1 {
        tokens.iter_mut().filter(|token| **token == filler).for_each(|token| token.kind = Kind::Symbol);
    }
}

/// What follows `""` or `' '`, if the text starts with one.
fn after_blank_string(text: &str) -> Option<&str> {
    ['"', '\'']
        .into_iter()
        .find_map(|quote| text.strip_prefix(quote)?.trim_start_matches(' ').strip_prefix(quote))
}

fn is_name(chunk: &str) -> bool {
    chunk.starts_with(char::is_alphabetic) && !chunk.ends_with([':', '='])
}

/// How far the text goes before a space, a separator or a bracket.
fn chunk_length(text: &str, has_decimal_comma: bool) -> usize {
    let ends = |letter: char| letter.is_whitespace() || "|;,&/()[]{}".contains(letter);
    let first = text.find(|letter: char| ends(letter) || letter.is_alphanumeric()).unwrap_or(text.len());
    let mut start = first + number::whole_length(&text[first..]);
    if let Some(fraction) = text[start..].strip_prefix(",0").filter(|_| start > first) {
        let after = fraction.trim_start_matches('0');
        let is_quoted = text.starts_with('"') && after.starts_with('"');
        if is_quoted
            || has_decimal_comma && !after.starts_with(|next: char| next == ',' || next.is_ascii_digit())
        {
            start = text.len() - after.len();
        }
    }
    start + text[start..].find(ends).unwrap_or(text.len() - start)
}

fn push_chunk<'a>(chunk: &'a str, tokens: &mut Vec<Token<'a>>) {
    let mut push = |kind, text| tokens.push(Token { kind, text });
    let mut chunk = chunk.trim_matches(QUOTES);
    if let Some(end) = chunk.rfind([':', '='])
        && (chunk[..end].contains(char::is_alphabetic) && !chunk.starts_with(char::is_numeric)
            || end + 1 == chunk.len() && !chunk.contains('-') && !chunk.contains("=="))
        && !(end > 1 && chunk.starts_with(':') && chunk[1..end].bytes().all(|byte| byte.is_ascii_digit()))
    {
        push(Kind::Label, &chunk[..=end]);
        chunk = chunk[end + 1..].trim_matches(QUOTES);
    }
    // Emphasis and the like: `**64**`, `<64>`, `:64:`. A sign or a point in front belongs to the number.
    let core = chunk.trim_start_matches(|letter: char| !letter.is_alphanumeric() && !"-−.".contains(letter));
    let core = core.trim_end_matches(|letter: char| !letter.is_alphanumeric());
    let pieces = || core.split(|letter: char| !letter.is_alphanumeric()).filter(|piece| !piece.is_empty());
    let tile = |piece: &str| piece.parse::<u64>().ok().filter(|&value| value == 0 || value.is_power_of_two());
    let is_empty = |text: &str| EMPTY.iter().any(|mark| mark.eq_ignore_ascii_case(text));
    match chunk.chars().take(5).count() {
        0 => {}
        _ if is_empty(chunk) || is_empty(core) => push(Kind::Empty, chunk),
        _ if matches!(chunk, "x" | "X" | "o" | "O" | "?" | "..." | "…") => push(Kind::Slip, chunk),
        1 if core.is_empty() && !matches!(chunk.chars().next(), Some('─'..='▟')) => {
            push(Kind::Symbol, chunk)
        }
        2 | 4 if chunk.bytes().all(|letter| letter == b'.') => push(Kind::Symbol, chunk),
        _ if chunk.starts_with(['←', '↑', '→', '↓']) && core.is_empty() => push(Kind::Word, chunk),
        _ if core.is_empty() => push(Kind::Stroke, chunk),
        _ if !core.trim_start_matches(['-', '−', '.']).starts_with(char::is_numeric) => {
            push(Kind::Word, chunk)
        }
        _ => match number::value(core.strip_prefix('-').unwrap_or(core)) {
            Some(value) if !core.starts_with('-') || value == 0 => push(Kind::Number(value), chunk),
            // Any sign may stand between tiles: `64-16-4-0`.
            _ if core.starts_with(char::is_numeric)
                && !core.contains('.')
                && pieces().all(|piece| tile(piece).is_some()) =>
            {
                pieces().for_each(|piece| push(Kind::Number(tile(piece).unwrap_or(0)), piece));
            }
            // A date, a time or a size.
            _ if pieces().count() > 2 || core.contains(['x', '×']) && core.parse::<crate::Size>().is_ok() => {
                push(Kind::Word, chunk)
            }
            _ => push(Kind::Slip, chunk),
        },
    }
}

//! A line of text as the cells and the words in it.

use std::ops::Range;

use super::token::{Kind, Token};

/// The commonest of these in a line divides its cells, and the earliest wins a tie.
const SEPARATORS: [&str; 6] = ["|", "&", ";", "\t", ",", "/"];

#[derive(Clone, Debug)]
pub struct Line<'a> {
    /// Its cells, blank ones included, and its words.
    pub items: Vec<Token<'a>>,
    /// The longest stretch of cells, which is the row if the line has one.
    pub run: Range<usize>,
    /// What divides the cells, or nothing when spaces do.
    pub separator: &'static str,
    /// How many parts the separator divides it into.
    pub fields: usize,
    pub indent: usize,
    pub is_rule: bool,
}

pub fn lines<'a>(tokens: &[Token<'a>]) -> Vec<Line<'a>> {
    let mut lines: Vec<&[Token]> = tokens.chunk_by(|_, next| next.kind != Kind::LineEnd).collect();
    lines = lines.into_iter().flat_map(rows_in_line).collect();
    // On a grid that is all on one line, any separator may end the rows.
    if let [only] = lines.iter().filter(|line| width(line) > 3).collect::<Vec<_>>()[..]
        && let Some(rows) = SEPARATORS.iter().map(|separator| parts(only, separator)).find(|rows| {
            rows.len() > 1 && rows.iter().all(|row| width(row) > 1 && width(row) == width(rows[0]))
        })
    {
        lines = rows;
    }
    let is_framed = is_framed(&lines);
    // Where one row has its first cell next to its label, a label alone stands before a blank one.
    let labels_share_field = lines.iter().any(|line| {
        let separator = commonest_separator(line);
        let mut fields = line.split(|token| token.is(separator));
        matches!(fields.next(), Some([.., lead, cell]) if leads_in(lead) && cell.number().is_some())
            && fields.next().is_some_and(|second| !second.iter().any(Token::is_word))
    });
    let line = |tokens: &[Token<'a>]| {
        let indent =
            tokens.first().filter(|first| first.kind == Kind::LineEnd).map_or(0, |end| end.text.len());
        let inside = frame(tokens).filter(|_| is_framed).map(|inside| &tokens[inside]);
        let mut line = Line::new(inside.unwrap_or(tokens), indent, labels_share_field);
        // What stands above or below a frame is no part of the position, but a row may have lost one side.
        let has_one_side =
            line.run.len() > 1 && [tokens.get(1), tokens.last()].iter().flatten().any(|end| end.is("|"));
        if is_framed && inside.is_none() && !has_one_side && !line.items.is_empty() {
            (line.items, line.run) = (vec![Token { kind: Kind::Word, ..line.items[0] }], 0..0);
        }
        line
    };
    let mut lines: Vec<Line> = lines.into_iter().map(line).collect();
    mark_short_header_rule(&mut lines, is_framed);
    without_tall_cells(lines)
}

/// About how many cells the tokens hold.
fn width(tokens: &[Token]) -> usize {
    let separators = tokens.iter().filter(|token| token.kind == Kind::Separator && !token.is("/")).count();
    tokens.iter().filter(|token| token.is_cell()).count().max(separators + 1)
}

fn parts<'t, 'a>(line: &'t [Token<'a>], separator: &str) -> Vec<&'t [Token<'a>]> {
    let parts = line.split(|token| token.is(separator));
    parts.filter(|part| part.iter().any(|token| token.kind != Kind::LineEnd)).collect()
}

/// `/` and `;` end rows where they have rows between them, and otherwise divide cells.
fn rows_in_line<'t, 'a>(line: &'t [Token<'a>]) -> Vec<&'t [Token<'a>]> {
    let divided = |separator| {
        let rows = parts(line, separator);
        (rows.iter().filter(|row| width(row) > 1).count() > 1).then(|| out_of_sentence(rows))
    };
    divided("/").or_else(|| divided(";")).unwrap_or_else(|| vec![line])
}

/// The rows without the words before the first and after the last, if that leaves them all as long.
fn out_of_sentence<'t, 'a>(rows: Vec<&'t [Token<'a>]>) -> Vec<&'t [Token<'a>]> {
    let mut bare = rows.clone();
    if let [first, .., last] = &mut bare[..] {
        *first = first.rsplit(Token::is_word).next().unwrap_or(first);
        if let Some(word) = last.iter().position(Token::is_word) {
            *last = &last[..last[..word].iter().rposition(Token::is_cell).map_or(0, |cell| cell + 1)];
        }
    }
    if bare.iter().all(|row| width(row) == width(bare[0])) { bare } else { rows }
}

/// What lies between the first upright line and the last.
fn frame(line: &[Token]) -> Option<Range<usize>> {
    let (first, last) =
        (line.iter().position(|token| token.is("|"))?, line.iter().rposition(|token| token.is("|"))?);
    (first < last).then_some(first + 1..last)
}

/// Whether the outer upright lines are a frame, rather than separators with cells beyond them.
fn is_framed(lines: &[&[Token]]) -> bool {
    let framed = || {
        lines.iter().filter_map(|line| frame(line).map(|inside| (&line[..inside.start], &line[inside.end..])))
    };
    let lone_cell = |outside: &[Token]| {
        let cell = outside.iter().find(|token| token.is_cell() && token.kind != Kind::Symbol);
        cell.filter(|_| !outside.iter().any(Token::is_word)).map(Token::number)
    };
    let before: Vec<_> = framed().filter_map(|(before, _)| lone_cell(before)).collect();
    let is_numbered = before.len() > 2
        && before.windows(2).all(|pair| match *pair {
            [Some(one), Some(next)] => one.abs_diff(next) == 1,
            _ => false,
        });
    framed().count() > 1
        && (before.is_empty() || is_numbered)
        && framed().all(|(_, after)| lone_cell(after).is_none())
}

fn commonest_separator(tokens: &[Token]) -> &'static str {
    let count = |separator: &&str| tokens.iter().filter(|token| token.is(separator)).count();
    SEPARATORS
        .into_iter()
        .rev()
        .filter(|separator| count(separator) > 0)
        .max_by_key(count)
        .unwrap_or_default()
}

fn leads_in(token: &Token) -> bool {
    matches!(token.kind, Kind::Label | Kind::Symbol)
}

impl<'a> Line<'a> {
    fn new(tokens: &[Token<'a>], indent: usize, labels_share_field: bool) -> Self {
        let separator = commonest_separator(tokens);
        let fields: Vec<&[Token]> = tokens.split(|token| token.is(separator)).collect();
        // Where spaces divide the cells, nothing between two separators is just nothing.
        let has_blanks = fields.len() > 1
            && separator != "/"
            && fields.iter().all(|field| {
                field.windows(2).all(|pair| !pair[0].is_cell() || leads_in(&pair[0]) || !pair[1].is_cell())
            });
        let mut items: Vec<Token> = Vec::new();
        for field in &fields {
            let before = items.len();
            items.extend(field.iter().filter(|token| token.is_cell() || token.is_word()));
            let is_label = labels_share_field && before == 0 && items.last().is_some_and(leads_in);
            items.extend((has_blanks && (items.len() == before || is_label)).then_some(Token::BLANK));
        }
        // A sign or a dash that leads in to a word starts a remark.
        for at in 1..items.len() {
            let is_dash =
                matches!(items[at - 1].text, "-" | "–" | "—") && at > 1 && items[at - 2].number().is_some();
            if (items[at - 1].kind == Kind::Symbol || is_dash) && items[at].is_word() {
                items[at - 1].kind = Kind::Word;
            }
        }
        let mut line = Self { items, run: 0..0, separator, fields: fields.len(), indent, is_rule: false };
        line.run =
            line.runs().reduce(|best, run| if run.len() > best.len() { run } else { best }).unwrap_or(0..0);
        let first = line.items.iter().find(|item| !item.is_blank() && item.kind != Kind::Symbol);
        line.is_rule = first.is_some_and(|first| first.kind == Kind::Stroke)
            && line.cells().iter().filter(|cell| !cell.is_blank()).count() < 2;
        line
    }

    pub fn runs(&self) -> impl Iterator<Item = Range<usize>> {
        self.items.split(Token::is_word).scan(0, |start, run| {
            let range = *start..*start + run.len();
            *start = range.end + 1;
            Some(range)
        })
    }

    pub fn cells(&self) -> &[Token<'a>] {
        &self.items[self.run.clone()]
    }

    pub fn is_blank(&self) -> bool {
        self.items.iter().all(Token::is_blank)
    }

    pub fn has_words(&self) -> bool {
        self.run.len() < self.items.len()
    }

    pub fn has_lead_in(&self) -> bool {
        self.run.start > 0
    }
}

/// Markdown's `|-|-|` is a row of empty cells only where other rows write them so.
fn mark_short_header_rule(lines: &mut [Line], is_framed: bool) {
    let mut rows = lines.iter_mut().filter(|line| is_framed && line.run.len() > 1 || line.items.len() > 1);
    let (Some(header), Some(second)) = (rows.next(), rows.next()) else { return };
    let others: Vec<&Token> = rows.flat_map(|row| &row.items).chain(&header.items).collect();
    second.is_rule |= is_framed
        && second.items.iter().all(|item| item.text == "-")
        && others.iter().all(|item| item.text != "-")
        && others.iter().any(|item| item.is_empty_cell());
}

/// Where every row has a rule above and below it, a cell may be several lines high.
fn without_tall_cells(lines: Vec<Line>) -> Vec<Line> {
    let is_rule = |line: &Line| line.is_rule;
    let (Some(top), Some(bottom)) = (lines.iter().position(is_rule), lines.iter().rposition(is_rule)) else {
        return lines;
    };
    // A rule under a title, or above a footer, is not the board's.
    let is_row = |line: &Line| line.separator == "|" && line.run.len() > 1;
    let (first, last) = (lines.iter().position(is_row), lines.iter().rposition(is_row));
    let top = first.and_then(|first| lines[..first].iter().rposition(is_rule)).unwrap_or(top);
    let bottom = last.and_then(|last| Some(last + lines[last..].iter().position(is_rule)?)).unwrap_or(bottom);
    let bands: Vec<&[Line]> = lines[top..bottom].split(is_rule).filter(|band| !band.is_empty()).collect();
    let is_one_row = |band: &&[Line]| {
        band.len() == bands[0].len() && band.iter().filter(|line| !line.is_blank()).count() < 2
    };
    if bands.len() < 2 || !bands.iter().all(is_one_row) {
        return lines;
    }
    let rows =
        bands.iter().filter_map(|band| band.iter().max_by_key(|line| (!line.is_blank(), line.items.len())));
    let rows = rows.flat_map(|row| [row, &lines[top]]);
    lines[..=top].iter().chain(rows).chain(&lines[bottom + 1..]).cloned().collect()
}

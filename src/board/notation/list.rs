//! Brackets. Around one cell they are decoration, around several they make a row, and around rows a grid.

use super::token::{Kind, Token};

/// Deeper brackets are passed over, which bounds the recursion.
const DEEPEST: usize = 32;

/// Lines of tokens that may hold a grid.
#[derive(Default)]
pub struct Passage<'a> {
    pub tokens: Vec<Token<'a>>,
    /// The language that wrote it may have listed the columns rather than the rows.
    pub may_be_columns: bool,
}

enum Node<'a> {
    Token(Token<'a>),
    List(List<'a>),
}

struct List<'a> {
    opener: &'a str,
    nodes: Vec<Node<'a>>,
}

/// Each list of lists as a passage with one row a line, and last the text around them.
pub fn passages<'a>(tokens: &[Token<'a>]) -> Vec<Passage<'a>> {
    let (mut passages, mut around) = (Vec::new(), Passage::default());
    flatten(tree(tokens), &mut around.tokens, &mut passages);
    passages.push(around);
    // R fills a matrix column by column, unless it is told otherwise.
    let has = |start: &str| tokens.iter().any(|token| token.text.starts_with(start));
    if has("c(") && (has("matrix(") || has("structure(")) && !has("byrow") {
        passages.iter_mut().for_each(|passage| passage.may_be_columns = true);
    }
    passages
}

fn tree<'a>(tokens: &[Token<'a>]) -> Vec<Node<'a>> {
    let (mut nodes, mut open) = (Vec::new(), Vec::new());
    for &token in tokens {
        match token.kind {
            Kind::Open if open.len() < DEEPEST => open.push((token.text, nodes.len())),
            Kind::Open => {}
            Kind::Close => {
                let Some((opener, start)) = open.pop() else { continue };
                let list = List { opener, nodes: nodes.split_off(start) };
                nodes.push(list.simplified(!open.is_empty()));
            }
            _ => nodes.push(Node::Token(token)),
        }
    }
    nodes
}

impl<'a> List<'a> {
    fn tokens(&self) -> impl Iterator<Item = Token<'a>> {
        self.nodes.iter().filter_map(|node| if let Node::Token(token) = node { Some(*token) } else { None })
    }

    fn lists(&self) -> impl Iterator<Item = &Self> {
        self.nodes.iter().filter_map(|node| if let Node::List(list) = node { Some(list) } else { None })
    }

    fn cells(&self) -> usize {
        self.tokens().filter(Token::is_cell).count()
    }

    fn is_row(&self) -> bool {
        let separators = self.tokens().filter(|token| token.kind == Kind::Separator).count();
        let labels = self.tokens().filter(|token| token.kind == Kind::Label).count();
        let holds_cells = self.cells() > 1 || separators > 1 && !self.tokens().any(|token| token.is_word());
        self.lists().next().is_none() && holds_cells && labels < 2
    }

    /// `Some(64)`, `{"value": 64}` and `[ 64 ]` are one cell, `[  ]` is a blank one, and `[1,]` a word.
    fn simplified(self, is_nested: bool) -> Node<'a> {
        let items: Vec<Token> = self.tokens().filter(|token| token.is_cell() || token.is_word()).collect();
        let separators = self.tokens().filter(|token| token.kind == Kind::Separator).count();
        let word = Node::Token(Token { kind: Kind::Word, text: self.opener });
        let is_index = self.opener.len() > 1 && self.opener.ends_with('[') || self.opener == "Array(";
        match (self.lists().count(), &items[..], separators) {
            (0, [] | [_], 0) if is_index => word,
            (0, [] | [_], 1) => word,
            (0, [], 0) => Node::Token(Token::BLANK),
            (0, &[item], 0) => Node::Token(item),
            (0, _, 0) if is_nested && self.cells() == 1 => {
                items.into_iter().find(Token::is_cell).map_or(word, Node::Token)
            }
            (1, [], _) => self.only_list().unwrap_or(word),
            (1, [Token { kind: Kind::Label, .. }], 0) if is_nested && self.lists().all(Self::is_row) => {
                self.only_list().unwrap_or(word)
            }
            _ => Node::List(self.without_column_names()),
        }
    }

    /// What `[[64, 16]]` or `{"cells": [64, 16]}` wraps.
    fn only_list(self) -> Option<Node<'a>> {
        self.nodes.into_iter().find(|node| matches!(node, Node::List(_)))
    }

    /// A record whose keys count, as `a`, `b`, `c` or `V1`, `V2`, `V3` do, is a row of a data frame.
    fn without_column_names(mut self) -> Self {
        let is_key = |node: &Node| matches!(node, Node::Token(token) if token.kind == Kind::Label);
        let keys = self.tokens().filter(|token| token.kind == Kind::Label);
        let keys: Vec<_> = keys
            .map(|key| key.text.trim_end_matches([':', '=', '"', '\'']).as_bytes().split_last())
            .collect();
        let counts = keys.windows(2).all(|pair| {
            matches!(*pair, [Some((&one, stem)), Some((&next, same))] if stem == same && next.checked_sub(one) == Some(1))
        });
        if counts && keys.len() > 2 && keys.len() == self.cells() {
            self.nodes.retain(|node| !is_key(node));
        }
        self
    }

    /// Its tokens, without a comma at the end or a constructor's name before each cell.
    fn row(&self) -> Vec<Token<'a>> {
        let mut tokens: Vec<Token> = self.tokens().collect();
        while tokens.pop_if(|last| last.kind == Kind::LineEnd).is_some() {}
        // OCaml's brackets are `[|` and `|]`.
        if tokens.iter().any(|token| token.is(";")) {
            tokens.retain(|token| !token.is("|"));
        }
        if tokens.iter().filter(|token| token.is(",")).count() == self.cells() {
            tokens.pop_if(|last| last.is(","));
        }
        let names_cell = |at: usize| {
            tokens[at].kind == Kind::Word && tokens.get(at + 1).is_some_and(|next| next.number().is_some())
        };
        let has_commas = tokens.iter().any(|token| token.is(","));
        (0..tokens.len()).filter(|&at| !(has_commas && names_cell(at))).map(|at| tokens[at]).collect()
    }

    /// The passage that it is, if it holds rows.
    fn as_grid(&self) -> Option<Passage<'a>> {
        let rows: Vec<&Self> = self.lists().filter(|list| list.is_row()).collect();
        let [first, _, ..] = rows[..] else { return None };
        let mut keys = self.tokens().filter(|token| token.kind == Kind::Label).peekable();
        let is_record = keys.peek().is_some() && rows.iter().any(|row| row.cells() != first.cells());
        let holds_grid = self.lists().any(|list| list.lists().filter(|inner| inner.is_row()).count() > 1);
        if is_record
            || holds_grid
            || rows.iter().any(|row| row.opener.chars().last() != first.opener.chars().last())
        {
            return None;
        }
        // A data frame's keys name its columns.
        let may_be_columns = keys.filter(|key| !key.text.to_lowercase().contains("row")).count()
            >= rows.len()
            && self.opener.ends_with('{')
            || self.opener == "cbind(";
        let mut tokens = Vec::new();
        let is_comma = |at: usize| matches!(self.nodes.get(at), Some(Node::Token(token)) if token.is(","));
        for (at, node) in self.nodes.iter().enumerate() {
            // A row of one cell has lost its brackets.
            let is_lone = is_comma(at + 1) && (at == 0 || is_comma(at - 1))
                || at + 1 == self.nodes.len() && is_comma(at - 1);
            match node {
                Node::List(list) => {
                    tokens.extend(list.row().into_iter().filter(|token| token.kind != Kind::LineEnd))
                }
                Node::Token(token) if is_lone && token.is_cell() => tokens.push(*token),
                Node::Token(_) => continue,
            }
            tokens.push(Token::LINE_END);
        }
        Some(Passage { tokens, may_be_columns })
    }
}

/// Gives each row a line of its own. Of the text beside it, only the word that leads in to it stays.
fn flatten<'a>(nodes: Vec<Node<'a>>, output: &mut Vec<Token<'a>>, grids: &mut Vec<Passage<'a>>) {
    let (mut line, mut had_row) = (vec![Token::LINE_END], false);
    for node in nodes.into_iter().chain([Node::Token(Token::LINE_END)]) {
        match node {
            Node::Token(token) if token.kind == Kind::LineEnd => {
                let ended = std::mem::replace(&mut line, vec![token]);
                output.extend(ended.into_iter().filter(|_| !had_row));
                had_row = false;
            }
            Node::Token(token) => line.push(token),
            Node::List(list) if list.is_row() => {
                let row = unwrapped(list.row());
                let is_one_row = !row.iter().any(|token| token.kind == Kind::LineEnd || token.is(";"));
                let lead_in = line.drain(..).rfind(Token::is_word).filter(|_| is_one_row);
                output.push(Token::LINE_END);
                output.extend(lead_in.map(|word| Token { kind: Kind::Label, ..word }));
                output.extend(row);
                had_row = true;
            }
            Node::List(list) if list.lists().next().is_none() => {
                line.push(Token { kind: Kind::Word, text: list.opener });
            }
            Node::List(list) => match list.as_grid() {
                Some(grid) => grids.push(grid),
                // The parts of a record or a page have nothing to do with each other.
                None => {
                    for part in list.nodes.into_iter().filter(|node| matches!(node, Node::List(_))) {
                        let mut passage = Passage::default();
                        flatten(vec![part], &mut passage.tokens, grids);
                        grids.push(passage);
                    }
                }
            },
        }
    }
}

/// A flat list of a square's cells, without the line ends that only wrap it.
fn unwrapped(mut row: Vec<Token>) -> Vec<Token> {
    let lines = row.split(|token| token.kind == Kind::LineEnd);
    let mut lengths: Vec<usize> =
        lines.map(|line| line.iter().filter(|token| token.is_cell()).count()).collect();
    lengths.retain(|&length| length > 0);
    let cells: usize = lengths.iter().sum();
    if cells.isqrt().pow(2) == cells && lengths.iter().any(|&length| length != lengths[0]) {
        row.retain(|token| token.kind != Kind::LineEnd);
    }
    row
}

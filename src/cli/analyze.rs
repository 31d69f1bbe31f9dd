//! `analyze`: the value of each move in a position.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde_json::json;
use slide2048::internal::board::MAX_POSITION_BYTES;
use slide2048::internal::store::{self, StoreError};
use slide2048::internal::text::{decode, decode_stream, printable};
use slide2048::{Analysis, Bot, BotSpec, Direction, Grid, ParseError, Size};

use super::options::ThreadOptions;
use super::{Failure, news, output};
use crate::tui::words;

#[derive(clap::Args, Debug)]
#[command(group = clap::ArgGroup::new("source").required(true))]
pub struct Args {
    /// Such as 1100/0000/0020/000b, or tile values such as "2 2 0 0 / 0 0 4 0"
    #[arg(group = "source")]
    position: Option<String>,
    /// Read one position, in any accepted form, from a file; - is standard input
    #[arg(long, group = "source", value_name = "FILE")]
    file: Option<PathBuf>,
    /// Read one position a line from standard input
    #[arg(long, group = "source")]
    batch: bool,
    /// With --batch, answer a bad line with its error and go on; the status is still 2
    #[arg(long, conflicts_with_all = ["position", "file"])]
    keep_going: bool,
    /// The numbers in a grid are exponents, so that 11 is 2048
    #[arg(long)]
    exponents: bool,
    /// The bot that judges the moves; see `slide2048 bots`
    #[arg(long, value_name = "SPEC", default_value_t)]
    bot: BotSpec,
    /// For bots that draw random numbers
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    threads: ThreadOptions,
    /// Print one line of JSON for each position
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<(), Failure> {
    args.threads.start_pool()?;
    let mut analyst = Analyst { args: &args, bot: None };
    match (&args.position, &args.file) {
        (Some(position), _) => analyst.show(&args.read(position)?),
        (_, Some(file)) => analyst.show(&args.read_file(file)?),
        _ => analyst.show_each_line(),
    }
}

impl Args {
    fn read(&self, text: &str) -> Result<Grid, ParseError> {
        if self.exponents { Grid::from_exponents(text) } else { text.parse() }
    }

    fn read_file(&self, path: &Path) -> Result<Grid, Failure> {
        if path == Path::new("-") {
            let mut bytes = Vec::new();
            // Two bytes of UTF-16 may be one of the text.
            io::stdin().take(2 * MAX_POSITION_BYTES as u64 + 4).read_to_end(&mut bytes)?;
            return Ok(self.read(&decode(&bytes))?);
        }
        let bytes = store::read(path, MAX_POSITION_BYTES as u64)?;
        Ok(self.read(&decode(&bytes)).map_err(|error| StoreError::content(path, error))?)
    }
}

struct Analyst<'a> {
    args: &'a Args,
    /// Kept while the positions keep their size, since a bot may take a while to set up.
    bot: Option<(Size, Box<dyn Bot>)>,
}

impl Analyst<'_> {
    /// Answers each line as it comes, so that another program can hold a conversation.
    fn show_each_line(&mut self) -> Result<(), Failure> {
        let (mut line, mut number, mut bad_lines) = (String::new(), 1_u64, 0);
        // The rest of a line that was too long is no new line.
        let mut is_rest = false;
        for piece in decode_stream(io::stdin().lock()).chain([Ok("\n".to_owned())]) {
            for part in piece?.split_inclusive(['\n', '\r']) {
                let has_ended = part.ends_with(['\n', '\r']);
                line += if is_rest { "" } else { part };
                if has_ended || line.len() > MAX_POSITION_BYTES {
                    bad_lines += u64::from(!self.answer(number, &std::mem::take(&mut line))?);
                    is_rest = !has_ended;
                }
                number += u64::from(part.ends_with('\n'));
            }
        }
        match bad_lines {
            0 => Ok(()),
            _ => Err(Failure::input(format!("{} got an error", words::count(bad_lines, "line")))),
        }
    }

    /// Says whether the line was sound.
    fn answer(&mut self, number: u64, line: &str) -> Result<bool, Failure> {
        if line.len() <= MAX_POSITION_BYTES && line.trim().is_empty() {
            return Ok(true);
        }
        let shown = self.args.read(line).map_err(Failure::from).and_then(|grid| self.show(&grid));
        let Err(Failure::Input(cause)) = shown else { return shown.map(|()| true) };
        let cause = format!("line {number}: {cause}");
        match (self.args.keep_going, self.args.json) {
            (false, _) => return Err(Failure::Input(cause)),
            (true, true) => output::json(&json!({"error": cause}))?,
            (true, false) => output::line(format!("error: {}", printable(&cause)))?,
        }
        Ok(false)
    }

    fn show(&mut self, grid: &Grid) -> Result<(), Failure> {
        let size = grid.size();
        let (_, bot) = match self.bot.take().filter(|(known, _)| *known == size) {
            Some(kept) => self.bot.insert(kept),
            None => self.bot.insert((size, self.args.bot.prepare(&news::setup(size).parallel(true))?.make())),
        };
        bot.start(self.args.seed);
        let analysis = bot.analyze(grid)?;
        if self.args.json {
            output::json(&as_json(grid, &analysis))
        } else if self.args.batch {
            output::line(format!("{grid} {}", verdict(&analysis)))
        } else {
            let depth = bot.effort().map(|effort| format!(", depth {}", effort.depth)).unwrap_or_default();
            output::line(format!("{grid:#}\n{grid}\n\n{}", as_table(grid, &analysis)))?;
            let bot = printable(&self.args.bot.to_string());
            output::line(format!("best: {} ({bot}{depth})", verdict(&analysis)))
        }
    }
}

fn verdict(analysis: &Analysis) -> String {
    analysis.best().map_or("no move".to_owned(), |best| best.to_string())
}

fn as_json(grid: &Grid, analysis: &Analysis) -> serde_json::Value {
    let entry = |direction: Direction| {
        let slide = grid.slide(direction);
        let (value, chance) = (analysis.value(direction), analysis.chance(direction));
        let outcome = slide
            .map(|slide| json!({"after": slide.after, "gain": slide.gain, "value": value, "chance": chance}));
        (direction.to_string(), json!(outcome))
    };
    let moves: serde_json::Map<_, _> = Direction::ALL.into_iter().map(entry).collect();
    json!({"position": grid, "best": analysis.best(), "moves": moves, "chance_note": analysis.chance_note()})
}

fn as_table(grid: &Grid, analysis: &Analysis) -> String {
    let ranked = analysis.ranked();
    // Chances need more decimals than points do.
    let decimals = if ranked.iter().all(|(_, value)| value.abs() < 10.0) { 6 } else { 1 };
    let mut table = format!("{:<6}{:>16}{:>9}  after\n", "move", "value", "gain");
    for (direction, value) in ranked {
        if let Some(slide) = grid.slide(direction) {
            let chance =
                analysis.chance(direction).map(|chance| format!("  exactly {}", words::percent(chance)));
            let (gain, after, chance) = (slide.gain, slide.after, chance.unwrap_or_default());
            table += &format!("{direction:<6}{value:>16.decimals$}{gain:>9}  {after}{chance}\n");
        }
    }
    for direction in Direction::ALL.into_iter().filter(|&direction| !grid.can_slide(direction)) {
        table += &format!("{direction:<6}{:>16}\n", "changes nothing");
    }
    if let Some(note) = analysis.chance_note() {
        table += &note;
        table += "\n";
    }
    table
}

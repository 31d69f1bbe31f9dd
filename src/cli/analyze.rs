//! `analyze`: the value of each move in a position.

use std::io::{self, BufRead, Read};
use std::path::{Path, PathBuf};

use serde_json::json;
use slide2048::internal::board::MAX_POSITION_BYTES;
use slide2048::internal::store::{self, StoreError};
use slide2048::{Analysis, Bot, BotSpec, Direction, Grid, Size};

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
        (Some(position), _) => analyst.show(&position.parse()?),
        (_, Some(file)) => analyst.show(&read_file(file)?),
        _ => analyst.show_each_line(),
    }
}

fn read_file(path: &Path) -> Result<Grid, Failure> {
    if path == Path::new("-") {
        let mut bytes = Vec::new();
        io::stdin().take(MAX_POSITION_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        return Ok(Grid::from_bytes(&bytes)?);
    }
    let bytes = store::read(path, MAX_POSITION_BYTES as u64)?;
    Ok(Grid::from_bytes(&bytes).map_err(|error| StoreError::content(path, error))?)
}

struct Analyst<'a> {
    args: &'a Args,
    /// Kept while the positions keep their size, since a bot may take a while to set up.
    bot: Option<(Size, Box<dyn Bot>)>,
}

impl Analyst<'_> {
    /// Answers each line as it comes, so that another program can hold a conversation.
    fn show_each_line(&mut self) -> Result<(), Failure> {
        let mut stdin = io::stdin().lock();
        let mut line = Vec::new();
        for number in 1_u64.. {
            line.clear();
            if (&mut stdin).take(MAX_POSITION_BYTES as u64 + 1).read_until(b'\n', &mut line)? == 0 {
                break;
            }
            // Windows PowerShell writes UTF-16, which has zero bytes and no place to split by byte.
            if number == 1 && matches!(line[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
                return Err(Failure::input("the input is UTF-16; --batch reads UTF-8"));
            }
            for text in
                slide2048::internal::text::decode(&line).split('\r').filter(|text| !text.trim().is_empty())
            {
                self.show(&text.parse().map_err(|error| Failure::input(format!("line {number}: {error}")))?)?;
            }
        }
        Ok(())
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
            let bot = slide2048::internal::text::printable(&self.args.bot.to_string());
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
    json!({"position": grid, "best": analysis.best(), "moves": moves})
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
    if Direction::ALL.into_iter().any(|direction| analysis.chance(direction).is_some()) {
        table += words::CHANCE_NOTE;
        table += "\n";
    }
    table
}

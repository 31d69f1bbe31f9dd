//! Reading a formation from the text that describes it. `docs/tablebases.md` gives the syntax.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::Path;
use std::str::FromStr;

use super::formation::{Aim, Formation, Order, Placement};
use super::masked::{LARGE, WALL};
use super::task::GRACE;
use crate::board::Packed;
use crate::formats::store::{self, StoreError};
use crate::text::{decode, excerpt};

const MOST_BYTES: usize = 1 << 16;
/// With fewer, play spreads over too many boards to store.
const FEWEST_WALLS: u8 = 4;
const KEYS: [&str; 8] = ["goal", "end", "entries", "small-sum", "repeats", "spare", "order", "least-wall"];

macro_rules! built_in {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../../../formations/", $name, ".txt")))),*] };
}

/// Why a formation cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct FormationError(String);

fn at_line(number: usize, cause: impl std::fmt::Display) -> FormationError {
    FormationError(format!("line {number}: {cause}"))
}

/// A cell of a drawing.
#[derive(Clone, Copy)]
enum Mark {
    /// With the largest rank that it may hold.
    Free(u8),
    /// With the count of smaller walls.
    Merging(u8),
    Wall,
}

impl Formation {
    /// The descriptions that are part of the program, by name.
    pub const BUILT_IN: &[(&str, &str)] = built_in!("l-1024", "l-512", "l3-512", "l-1024-six", "t-512");

    /// Reads the built-in description of this name, or else the file.
    pub fn load(name: &Path) -> Result<Self, StoreError> {
        let parsed = match Self::BUILT_IN.iter().find(|(own, _)| name == Path::new(own)) {
            Some((_, text)) => text.parse(),
            None => decode(&store::read(name, 1 << 20)?).parse(),
        };
        parsed.map_err(|cause| StoreError::content(name, cause))
    }
}

impl FromStr for Formation {
    type Err = FormationError;

    fn from_str(text: &str) -> Result<Self, FormationError> {
        if text.len() > MOST_BYTES {
            return Err(FormationError(format!("a description is at most {} KiB long", MOST_BYTES >> 10)));
        }
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let (mut settings, mut rows) = (Settings::default(), Vec::new());
        for (number, line) in (1..).zip(text.lines()) {
            let line = line.split("//").next().unwrap_or_default().trim().to_lowercase();
            match line.split_once([':', '=']) {
                Some((key, value)) => settings.add(number, key.trim(), value.trim())?,
                None if line.is_empty() => {}
                None => rows.push((number, marks(&line).map_err(|cause| at_line(number, cause))?)),
            }
        }
        let no_goal =
            || FormationError("the tile to build is missing: add a line such as `goal: 512`".into());
        let goal = settings.tile("goal", LARGE..=12)?.ok_or_else(no_goal)?;
        let (aim, placements) = placements(&rows, goal)?;
        let ends_as_drawn = settings.choice("end", &[("anywhere", false), ("drawn", true)])?;
        let least_wall = settings.tile("least-wall", 5..=goal)?.unwrap_or(goal);
        if ends_as_drawn && aim.merges == 0 {
            return Err(at_line(settings.0["end"].0, "no cell is drawn to end in: draw a wall as a"));
        }
        if least_wall < goal && aim.merges > 0 {
            return Err(at_line(
                settings.0["least-wall"].0,
                "a wall drawn as a letter cannot be under the goal",
            ));
        }
        let drawings = placements.len() as u32;
        let orders = [("drawn", Order::Drawn), ("any", Order::Any), ("falling", Order::Falling)];
        Ok(Self {
            aim,
            small_sum: settings.number("small-sum", 32..=384, u32::MAX)?,
            repeats: settings.number("repeats", 1..=12, u32::MAX)?,
            spare: settings.number("spare", 8..=384, GRACE)?,
            order: settings.choice("order", &orders)?,
            entries: settings.number("entries", 1..=drawings, drawings)? as usize,
            ends_as_drawn,
            least_wall,
            images: Self::images_of(&placements),
            placements,
            text,
        })
    }
}

/// The value of each key, after the number of its line.
#[derive(Default)]
struct Settings(BTreeMap<&'static str, (usize, String)>);

impl Settings {
    fn add(&mut self, number: usize, key: &str, value: &str) -> Result<(), FormationError> {
        let unknown = || at_line(number, format!("{} is not one of {}", excerpt(key), KEYS.join(", ")));
        let key = KEYS.into_iter().find(|&known| known == key).ok_or_else(unknown)?;
        match self.0.insert(key, (number, value.to_owned())) {
            Some((first, _)) => Err(at_line(number, format!("{key} was set on line {first}"))),
            None => Ok(()),
        }
    }

    fn number(&self, key: &str, range: RangeInclusive<u32>, usual: u32) -> Result<u32, FormationError> {
        let Some((line, text)) = self.0.get(key) else { return Ok(usual) };
        text.parse().ok().filter(|value| range.contains(value)).ok_or_else(|| {
            let (least, most, text) = (range.start(), range.end(), excerpt(text));
            at_line(*line, format!("{key} is a whole number from {least} to {most}, not {text}"))
        })
    }

    fn tile(&self, key: &str, ranks: RangeInclusive<u8>) -> Result<Option<u8>, FormationError> {
        let Some((line, text)) = self.0.get(key) else { return Ok(None) };
        rank_of(text).filter(|rank| ranks.contains(rank)).map(Some).ok_or_else(|| {
            let (least, most, text) = (1 << ranks.start(), 1 << ranks.end(), excerpt(text));
            at_line(*line, format!("{key} is a tile from {least} to {most}, not {text}"))
        })
    }

    /// The first choice is the usual one.
    fn choice<T: Copy>(&self, key: &str, choices: &[(&str, T)]) -> Result<T, FormationError> {
        let Some((line, text)) = self.0.get(key) else { return Ok(choices[0].1) };
        choices.iter().find(|(name, _)| name == text).map(|choice| choice.1).ok_or_else(|| {
            let names: Vec<_> = choices.iter().map(|choice| choice.0).collect();
            at_line(*line, format!("{key} is {}, not {}", names.join(" or "), excerpt(text)))
        })
    }
}

fn rank_of(tile: &str) -> Option<u8> {
    tile.parse::<u32>().ok().filter(|value| value.is_power_of_two()).map(|value| value.ilog2() as u8)
}

/// The cells of one line, which may cross several drawings.
fn marks(line: &str) -> Result<Vec<Mark>, String> {
    let (mut marks, mut rest) = (Vec::new(), line);
    while let Some(letter) = rest.chars().next() {
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        let (word, later) = rest.split_at(digits.max(letter.len_utf8()));
        marks.push(match (letter, rank_of(word)) {
            ('.', _) => Mark::Free(WALL),
            ('#', _) => Mark::Wall,
            ('a'..='h', _) => Mark::Merging(letter as u8 - b'a'),
            (_, Some(rank)) if rank + 1 >= LARGE => Mark::Free(rank),
            _ => {
                return Err(format!(
                    "a cell is ., #, a letter from a to h, or a tile from 32 up, not {}",
                    excerpt(word)
                ));
            }
        });
        rest = later.trim_start();
    }
    match marks.len() {
        count if count % 4 == 0 => Ok(marks),
        count => Err(format!("a drawing has 4 cells in a row, and this line has {count}")),
    }
}

/// Each four rows are one drawing, or several side by side.
fn placements(rows: &[(usize, Vec<Mark>)], goal: u8) -> Result<(Aim, Vec<Placement>), FormationError> {
    let (mut first_aim, mut placements) = (None, Vec::new());
    for band in rows.chunks(4) {
        let (line, width) = (band[0].0, band[0].1.len());
        if band.len() < 4 || band[3].0 != line + 3 {
            return Err(at_line(line, "a drawing has 4 rows, with no other line between them"));
        }
        if let Some((other, marks)) = band.iter().find(|(_, marks)| marks.len() != width) {
            return Err(at_line(
                *other,
                format!("it has {} cells, and line {line} has {width}", marks.len()),
            ));
        }
        for left in (0..width).step_by(4) {
            let in_drawing = |cause| at_line(line, format!("drawing {} {cause}", left / 4 + 1));
            let marks = std::array::from_fn(|cell| band[cell / 4].1[left + cell % 4]);
            let (aim, placement) = placement(marks, goal).map_err(in_drawing)?;
            if *first_aim.get_or_insert(aim) != aim {
                return Err(in_drawing("has other walls than the first one".to_owned()));
            }
            placements.push(placement);
        }
    }
    Ok((first_aim.ok_or_else(|| FormationError("there is no drawing of the walls".into()))?, placements))
}

fn placement(marks: [Mark; 16], goal: u8) -> Result<(Aim, Placement), String> {
    let letter = |mark: &Mark| if let Mark::Merging(smaller) = mark { Some(*smaller) } else { None };
    let mut letters: Vec<u8> = marks.iter().filter_map(letter).collect();
    letters.sort_unstable();
    let merges = letters.len() as u8;
    if !letters.into_iter().eq(0..merges) {
        return Err("must have each letter once, from a on".to_owned());
    }
    // Real walls are different tiles from the goal up, and a packed board ends at 32768.
    let count = marks.iter().filter(|mark| !matches!(mark, Mark::Free(_))).count() as u8;
    let (fewest, most) = (FEWEST_WALLS, 16 - goal);
    if !(fewest..=most).contains(&count) {
        return Err(format!("has {count} walls, and with this goal there are {fewest} to {most}"));
    }
    // Before the last merge, the two tiles that make it are all that is left of the letters.
    if count - merges + 2 < fewest {
        return Err(format!("must have at least {} walls drawn as #", fewest - 2));
    }
    let walls = Packed::from_ranks(&marks.map(|mark| match mark {
        Mark::Free(_) => 0,
        Mark::Merging(smaller) => goal + smaller,
        Mark::Wall => WALL,
    }));
    let caps = marks.map(|mark| if let Mark::Free(cap) = mark { cap } else { WALL });
    Ok((Aim { walls: count, goal, merges, is_drawn: true }, Placement { walls: walls.0, caps }))
}

//! What the coach remembers of one player: past games, puzzles from their mistakes, and rates at practice.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::fault::Fault;
use super::grade::Grade;
use super::practice::Rate;
use super::puzzle::Puzzle;
use super::review::Review;
use super::study::Source;
use crate::formats::replay::History;
use crate::seed::draw;
use crate::session::words::count;
use crate::{Direction, Size};

/// Past these counts the oldest go, which keeps the notebook small.
const MOST_GAMES: usize = 300;
const MOST_PUZZLES: usize = 100;
const MOST_RATES: usize = 300;
/// A game gives puzzles from so many of its costliest mistakes, on boards of up to so many cells.
const PUZZLES_PER_GAME: usize = 8;
const MOST_PUZZLE_CELLS: usize = 64;
/// A game with fewer choices says too little of its player's accuracy.
const LEAST_CHOICES: u64 = 20;
/// The earlier games that a review is set beside.
const RECENT_GAMES: usize = 10;
/// A game is known by its start and so many moves, so that it keeps its entry as it grows.
const NAMING_MOVES: usize = 20;
/// A missed puzzle comes back after so many others. Once solved, it comes back after each of these waits, in seconds.
const PUZZLES_BETWEEN: usize = 3;
const WAITS: [u64; 2] = [20 * 3600, 7 * 24 * 3600];

/// One reviewed game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Entry {
    /// In hex digits, which JavaScript does not round.
    id: String,
    size: Size,
    moves: u64,
    choices: u64,
    accuracy: f64,
    /// Its mistakes and blunders, by kind.
    faults: BTreeMap<Fault, u32>,
    /// So many of its moves have been searched for mistakes and puzzles.
    puzzled: u64,
}

/// What a review leaves for the [`Notebook`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameNotes {
    entry: Entry,
    /// Each with its place in the game.
    puzzles: Vec<(u64, Puzzle)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Card {
    puzzle: Puzzle,
    /// In seconds since 1970.
    due: u64,
    /// How often it has been solved since it was last missed; `None` if it never was.
    streak: Option<usize>,
}

/// A player's past. It is a plain value, which each front end stores in its own way. Times are seconds since 1970.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Notebook {
    /// From the oldest.
    games: Vec<Entry>,
    /// In the order in which they are asked.
    puzzles: Vec<Card>,
    /// From the one that was practiced longest ago.
    rates: Vec<(String, Rate)>,
}

fn id_of(history: &History) -> String {
    let start = history.start().grid().ranks().iter().map(|&rank| rank.into());
    let turns = (0..NAMING_MOVES).map_while(|place| history.turn(place));
    let turns = turns
        .flat_map(|(way, new)| [way.index() as u64, new.row.into(), new.column.into(), new.tile.value()]);
    format!("{:016x}", start.chain(turns).fold(0, draw))
}

impl Review {
    /// What there is to remember of the game; `None` if the review was cut short, or its bot only ranks the moves.
    /// So too under another chance of a 4 than the classic one, whose accuracies and puzzles would not fit with the others.
    pub fn notes(&self) -> Option<GameNotes> {
        self.history.start().fours().is_classic().then_some(())?;
        (self.is_whole() && !self.is_hurried && !matches!(self.source, Source::None)).then_some(())?;
        let (mut mistakes, size) = (self.by_cost(), self.history.start().grid().size());
        mistakes.retain(|&place| self.verdicts[place].grade >= Grade::Mistake);
        let mut faults = BTreeMap::new();
        for fault in mistakes.iter().filter_map(|&place| self.at(place)?.fault) {
            *faults.entry(fault).or_default() += 1;
        }
        // A guess is no ground for marking an answer.
        mistakes.retain(|place| self.looks.contains_key(place) && size.cells() <= MOST_PUZZLE_CELLS);
        let puzzle = |place: usize| {
            Some((place as u64, Puzzle::new(self.advice(place)?, self.verdicts[place].played)))
        };
        let moves = self.verdicts.len() as u64;
        let entry = Entry {
            id: id_of(&self.history),
            size,
            moves,
            choices: self.verdicts.iter().filter(|verdict| verdict.has_choice()).count() as u64,
            accuracy: self.accuracy(),
            faults,
            puzzled: moves,
        };
        Some(GameNotes {
            entry,
            puzzles: mistakes.into_iter().take(PUZZLES_PER_GAME).filter_map(puzzle).collect(),
        })
    }
}

impl GameNotes {
    /// For a game that was only skimmed. Its mistakes are the search's guesses, most of which games would refute.
    pub(crate) fn accuracy_only(self) -> Self {
        Self { entry: Entry { puzzled: 0, faults: BTreeMap::new(), ..self.entry }, puzzles: Vec::new() }
    }
}

impl Notebook {
    /// Notes a game and its puzzles. The same game again, or more of it, keeps its place and repeats no puzzle.
    pub fn add(&mut self, GameNotes { mut entry, puzzles }: GameNotes) {
        let known = self.games.iter().position(|known| known.id == entry.id);
        let puzzled = known.map_or(0, |at| self.games[at].puzzled);
        if let Some(at) = known.filter(|_| entry.puzzled == 0) {
            entry.faults = self.games[at].faults.clone();
        }
        entry.puzzled = entry.puzzled.max(puzzled);
        match known {
            Some(at) => self.games[at] = entry,
            None => self.games.push(entry),
        }
        for (_, puzzle) in puzzles.into_iter().filter(|&(place, _)| place >= puzzled) {
            self.add_card(Card { puzzle, due: 0, streak: None });
        }
        self.trim();
    }

    /// Takes in what another notebook has and this one lacks.
    pub fn join(&mut self, other: Self) {
        let is_new = |entry: &Entry| self.games.iter().all(|known| known.id != entry.id);
        self.games.splice(..0, Vec::from_iter(other.games.into_iter().filter(is_new)));
        other.puzzles.into_iter().for_each(|card| self.add_card(card));
        for (key, rate) in other.rates {
            if rate.tries > self.rate(&key).tries {
                self.set_rate(&key, rate);
            }
        }
        self.trim();
    }

    fn add_card(&mut self, card: Card) {
        if self.puzzles.iter().all(|known| known.puzzle.position != card.puzzle.position) {
            self.puzzles.push(card);
        }
    }

    fn trim(&mut self) {
        self.games.drain(..self.games.len().saturating_sub(MOST_GAMES));
        self.puzzles.drain(..self.puzzles.len().saturating_sub(MOST_PUZZLES));
        self.rates.drain(..self.rates.len().saturating_sub(MOST_RATES));
    }

    /// Whether all of a game is noted, and if `with_puzzles`, has been searched for them.
    #[doc(hidden)]
    pub fn knows(&self, history: &History, with_puzzles: bool) -> bool {
        let (id, moves) = (id_of(history), history.len() as u64);
        self.games
            .iter()
            .any(|known| known.id == id && moves <= if with_puzzles { known.puzzled } else { known.moves })
    }

    /// Sentences on how a game stands beside the earlier ones of its board, and on the fault that keeps coming back.
    pub fn standing(&self, GameNotes { entry, .. }: &GameNotes) -> Vec<String> {
        let earlier = self.games.iter().take_while(|known| known.id != entry.id);
        let mut earlier: Vec<_> =
            earlier.filter(|known| known.size == entry.size && known.choices >= LEAST_CHOICES).collect();
        earlier.drain(..earlier.len().saturating_sub(RECENT_GAMES));
        let comparison = comparison(entry.accuracy, &earlier).filter(|_| entry.choices >= LEAST_CHOICES);
        earlier.retain(|known| known.puzzled > 0);
        earlier.push(entry);
        comparison.into_iter().chain(habit(&earlier)).collect()
    }

    /// The puzzle to ask next.
    pub fn next_puzzle(&self, now: u64) -> Option<&Puzzle> {
        self.puzzles.iter().find(|card| card.is_due(now)).map(|card| &card.puzzle)
    }

    /// How many puzzles are waiting.
    pub fn puzzles_due(&self, now: u64) -> usize {
        self.puzzles.iter().filter(|card| card.is_due(now)).count()
    }

    /// What to say when none is.
    pub fn no_puzzle(&self, now: u64) -> String {
        let Some(due) = self.puzzles.iter().map(|card| card.due).min() else {
            return "No puzzle is waiting. The mistakes of your next games will make new ones.".to_owned();
        };
        let wait = match due.saturating_sub(now).div_ceil(3600) {
            hours @ ..=48 => count(hours, "hour"),
            hours => count(hours.div_ceil(24), "day"),
        };
        format!("No puzzle is waiting. One that you missed comes back in {wait}.")
    }

    /// Takes an answer. A puzzle that is solved at once is done with, and a missed one comes back until it sticks.
    pub fn answer(&mut self, puzzle: &Puzzle, direction: Direction, now: u64) {
        let place = self.puzzles.iter().position(|card| card.puzzle.position == puzzle.position);
        let Some(place) = place.filter(|_| puzzle.choice(direction).is_some()) else { return };
        let card = self.puzzles.remove(place);
        if !puzzle.is_solved_by(direction) {
            let waiting = (0..self.puzzles.len()).filter(|&at| self.puzzles[at].is_due(now));
            let place = waiting.take(PUZZLES_BETWEEN).last().map_or(0, |at| at + 1);
            self.puzzles.insert(place, Card { due: 0, streak: Some(0), ..card });
        } else if let Some((streak, wait)) = card.streak.and_then(|streak| Some((streak, WAITS.get(streak)?)))
        {
            self.puzzles.push(Card { due: now.saturating_add(*wait), streak: Some(streak + 1), ..card });
        }
    }

    /// The rate at the practice with this [key](super::Practice::key).
    pub fn rate(&self, key: &str) -> Rate {
        self.rates.iter().find(|(known, _)| known == key).map_or_else(Rate::default, |&(_, rate)| rate)
    }

    /// Keeps that rate.
    pub fn set_rate(&mut self, key: &str, rate: Rate) {
        self.rates.retain(|(known, _)| known != key);
        self.rates.extend((rate.tries > 0).then(|| (key.to_owned(), rate)));
        self.trim();
    }
}

impl Card {
    /// A time that is further off than any wait was set by a wrong clock.
    fn is_due(&self, now: u64) -> bool {
        let has_answer = self.puzzle.position.legal_moves().any(|way| self.puzzle.is_solved_by(way));
        has_answer && !(1..=WAITS[1]).contains(&self.due.saturating_sub(now))
    }
}

fn comparison(accuracy: f64, earlier: &[&Entry]) -> Option<String> {
    let mean = earlier.iter().map(|entry| entry.accuracy).sum::<f64>() / earlier.len() as f64;
    let (games, best) = match earlier.len() {
        0 => return None,
        1 => ("your last game".to_owned(), ""),
        many if earlier.iter().all(|entry| entry.accuracy < accuracy) => {
            (format!("your last {many} games"), ", and better than each")
        }
        many => (format!("your last {many} games"), ""),
    };
    let [own, mean] = [accuracy, mean].map(|share| (1000.0 * share).round() / 10.0);
    Some(match own - mean {
        gain @ 0.05.. => format!("The accuracy is {gain:.1} points above the {mean:.1}% of {games}{best}."),
        gain @ ..-0.05 => format!("The accuracy is {:.1} points below the {mean:.1}% of {games}.", -gain),
        _ => format!("The accuracy is the same as in {games}."),
    })
}

fn habit(games: &[&Entry]) -> Option<String> {
    let mut faults = BTreeMap::<Fault, u64>::new();
    for (&fault, &times) in games.iter().flat_map(|entry| &entry.faults) {
        *faults.entry(fault).or_default() += u64::from(times);
    }
    let all: u64 = faults.values().sum();
    let (fault, times) =
        faults.into_iter().max_by_key(|&(_, times)| times).filter(|&(_, times)| times > 1)?;
    let ([habit, cure], games) = (fault.habit(), count(games.len() as u64, "game"));
    Some(format!("Your usual fault is {habit}: {times} of {all} mistakes in {games}. {cure}"))
}

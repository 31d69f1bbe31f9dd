//! The game without a screen: keys from standard input, lines to standard output.

use std::io;
use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use slide2048::arena::Ending;
use slide2048::coach::{Coach, Practice};
use slide2048::session::words::{self, excerpt, printable};
use slide2048::session::{
    Command, Keeper, NotebookFile, Options, Session, StopRule, narration, play_on, report, start_bot,
    take_turn,
};
use slide2048::text::decode_stream;
use slide2048::{BotSpec, Direction, Stop, Turn};

use super::keys::{Input, Key, Keyboard, Typed};
use super::look::LookOptions;
use crate::tui::console::{Failure, news, output};

const STORE_INTERVAL: Duration = Duration::from_millis(250);
/// How long a `d` at the end of the input waits to become `down`. A program may send one key with no
/// line end, and wait for the board.
const REST_OF_WORD: Duration = Duration::from_millis(100);
/// Endless input, as from `yes`, would otherwise spin for ever on a game that has ended.
const MOST_IDLE_BYTES: u64 = 100_000;
/// In a practice, the bot's rate is from this many tries, or from those that fit in this time.
const BOT_TRIES: (u64, Duration) = (100, Duration::from_secs(3));
/// The worst moves that a review lists.
const LISTED_MOVES: usize = 5;

struct Plain {
    /// The bytes read since the last board was printed.
    idle_bytes: u64,
    /// The last word that meant nothing. Repeated, it gets no second notice.
    unknown: String,
    session: Session,
    keeper: Keeper,
    notes: NotebookFile,
    keyboard: Keyboard,
    /// Whether to say everything in words, as `--plain` asks.
    narrates: bool,
    spec: BotSpec,
    rule: StopRule,
    coach: Option<Coach>,
}

pub fn run(session: Session, mut keeper: Keeper, look: LookOptions, options: Options) -> Result<(), Failure> {
    let mut plain = Plain {
        idle_bytes: 0,
        unknown: String::new(),
        keyboard: look.preferences(&mut keeper.warnings).keys.unwrap_or_default(),
        session,
        keeper,
        notes: options.notes,
        narrates: look.plain,
        spec: options.bot,
        rule: options.rule,
        coach: None,
    };
    let played = plain.play(options.bot_plays);
    let closed = plain.keeper.close(&mut plain.session);
    let told = plain.tell();
    closed.map_err(Failure::from).and(played).and(told)
}

/// Standard input's text. It is read on a thread of its own, so that a wait for it can time out.
fn listen() -> io::Result<Receiver<io::Result<String>>> {
    let (sender, pieces) = mpsc::sync_channel(0);
    let read = move || decode_stream(io::stdin().lock()).try_for_each(|piece| sender.send(piece));
    std::thread::Builder::new().spawn(read)?;
    Ok(pieces)
}

impl Plain {
    fn play(&mut self, watching: bool) -> Result<(), Failure> {
        if watching {
            self.prepare_bot()?;
        }
        if let Some(practice) = self.session.practice().cloned() {
            let rate = practice.bot_rate(self.prepare_bot()?.0, BOT_TRIES.0, BOT_TRIES.1, |_| ())?;
            output::line(format!("{}; n starts the next try. The bot: {rate}.", practice.task()))?;
        }
        self.say("Type left, right, up, down or help, and then Enter. Cell a1 is the top left.")?;
        self.show_start()?;
        if watching && self.rule != StopRule::default() {
            self.press(Key::Do(Command::Bot))?;
        } else if watching {
            output::notice("without a screen, the key . makes the bot move and b has it play to the end");
        }
        self.read_keys()
    }

    fn read_keys(&mut self) -> Result<(), Failure> {
        let (pieces, mut typed) = (listen()?, Typed::new(self.keyboard));
        while self.idle_bytes < MOST_IDLE_BYTES {
            // The next read may wait for ever.
            self.keeper.store_scores();
            let inputs =
                match pieces.recv_timeout(if typed.is_holding() { REST_OF_WORD } else { Duration::MAX }) {
                    Ok(piece) => {
                        let piece = piece?;
                        self.idle_bytes += piece.len() as u64;
                        typed.read(&piece)
                    }
                    Err(RecvTimeoutError::Disconnected) if !typed.is_holding() => return Ok(()),
                    Err(_) => typed.finish(),
                };
            for input in inputs {
                match input {
                    Input::Key(Key::Quit) => return Ok(()),
                    Input::Key(key) => self.press(key)?,
                    Input::Unknown(word) if word == self.unknown => {}
                    Input::Unknown(word) => {
                        output::notice(format!(
                            "{} is no move or key, and was skipped; ? lists them",
                            excerpt(&word)
                        ));
                        self.unknown = word;
                    }
                }
            }
        }
        let idle = words::count(MOST_IDLE_BYTES, "key");
        output::notice(format!("{idle} in a row changed nothing, so the rest of the input is not read"));
        Ok(())
    }

    fn press(&mut self, key: Key) -> Result<(), Failure> {
        const OVER: &str = "The game is over. Type undo or new.";
        match key {
            Key::Do(Command::Move(_) | Command::Step | Command::Bot | Command::Hint)
                if self.session.is_finished() =>
            {
                self.say(OVER)
            }
            Key::Do(Command::Move(way)) => {
                self.mark(way)?;
                self.turn(&format!("Nothing can move {way}."), |plain| Ok(plain.session.slide(way)))
            }
            Key::Do(Command::Redo) => {
                self.turn("There is no move to redo.", |plain| Ok(plain.session.redo()))
            }
            Key::Do(Command::Step) => self.turn(OVER, Self::step),
            Key::Do(Command::Undo) if self.session.undo() => self.show(Some("Took back one move.")),
            Key::Do(Command::Undo) => self.say("There is no move to undo."),
            Key::Do(Command::Bot) => match self.play_on()? {
                0 => {
                    output::notice("the bot made no move: it is at its limit already");
                    Ok(())
                }
                moves => self.show(Some(&format!("The bot made {}.", words::count(moves, "move")))),
            },
            Key::Do(Command::Hint) => self.hint(),
            Key::Do(Command::Review) => self.review(),
            Key::Redraw => self.show(None),
            Key::Do(Command::NewGame) => {
                self.keeper.new_game(&mut self.session);
                if let Some(coach) = &mut self.coach {
                    start_bot(coach.bot(), self.session.game());
                }
                self.show_start()
            }
            Key::Help => output::line(format!(
                "Keys: {} move, u undo, r redo, n new game, i hint, v review, . bot moves, b bot plays on, {} quit\n\
                 Words: up, left, down, right, undo, redo, new, hint, review, step, bot, board, quit",
                self.keyboard.moves(),
                self.keyboard.quit(),
            )),
            _ => Ok(()),
        }
    }

    /// Shows the turn that `take` makes, if it makes one.
    fn turn(
        &mut self,
        otherwise: &str,
        take: impl FnOnce(&mut Self) -> Result<Option<Turn>, Failure>,
    ) -> Result<(), Failure> {
        let before = self.narrates.then(|| self.session.game().grid().clone());
        match take(self)? {
            Some(turn) => self.show(before.map(|before| narration::turn(&before, turn)).as_deref()),
            None => self.say(otherwise),
        }
    }

    fn prepare_bot(&mut self) -> Result<(&mut Coach, &mut Session, &mut Keeper), Failure> {
        let coach = match self.coach.take() {
            Some(coach) => coach,
            None => {
                let mut coach = Coach::new(
                    &self.spec,
                    &news::setup(self.session.size()).fours(self.session.game().fours()).parallel(true),
                )?;
                start_bot(coach.bot(), self.session.game());
                coach
            }
        };
        Ok((self.coach.insert(coach), &mut self.session, &mut self.keeper))
    }

    fn step(&mut self) -> Result<Option<Turn>, Failure> {
        let name = self.spec.to_string();
        let (coach, session, _) = self.prepare_bot()?;
        match take_turn(&mut session.game().clone(), coach.bot(), &Stop::new()) {
            Ok(turn) => Ok(session.follow(&name, turn.direction, Some(turn.spawn))),
            Err(Ending::Forfeit(error)) => Err(error.into()),
            Err(_) => Ok(None),
        }
    }

    /// Has the bot play as far as the rule allows, and returns the number of its moves.
    fn play_on(&mut self) -> Result<u64, Failure> {
        let (name, rule) = (self.spec.to_string(), self.session.within_memory(self.rule));
        let (coach, session, keeper) = self.prepare_bot()?;
        let (bot, mut game, mut stored) = (coach.bot(), session.game().clone(), Instant::now());
        let before = game.moves();
        let ending = play_on(&mut game, bot, rule, &Stop::new(), |_, turn| {
            session.follow(&name, turn.direction, Some(turn.spawn));
            if stored.elapsed() >= STORE_INTERVAL {
                keeper.store(session);
                stored = Instant::now();
            }
            ControlFlow::Continue(())
        });
        // A hint or a step that follows is not on the clock.
        bot.set_time_left(None);
        if let Ending::Forfeit(error) = ending { Err(error.into()) } else { Ok(game.moves() - before) }
    }

    fn hint(&mut self) -> Result<(), Failure> {
        let (coach, session, keeper) = self.prepare_bot()?;
        let game = session.game();
        let advice = coach.advise(game.grid(), Coach::target(game.grid(), game.goal()))?;
        session.mark_aided();
        keeper.store(session);
        output::line(report::hint(&advice))
    }

    /// In a drill, says what a move is worth before it is made.
    fn mark(&mut self, direction: Direction) -> Result<(), Failure> {
        let game = self.session.game().clone();
        if self.session.practice().and_then(Practice::name).is_none() || !game.grid().can_slide(direction) {
            return Ok(());
        }
        let study = self.prepare_bot()?.0.study(game.grid(), Coach::target(game.grid(), game.goal()))?;
        report::marked(study.advice(), direction).into_iter().try_for_each(output::line)
    }

    fn review(&mut self) -> Result<(), Failure> {
        let Some(copy) = self.session.review() else {
            return output::line("There is no move to review yet.");
        };
        self.keeper.store(&mut self.session);
        let (bot, history) = (printable(&self.spec.to_string()), copy.history());
        let coach = Coach::new(&self.spec, &news::setup(copy.size()).fours(copy.game().fours()))?;
        let review = coach.review(history.start(), (0..).map_while(|at| history.turn(at)), || ())?;
        let is_players_game = self.session.practice().is_none() && !copy.marks().bot;
        let standing =
            if is_players_game { self.notes.note(&review, &coach, copy.size()) } else { Vec::new() };
        output::line(report::review(
            (&review, &standing),
            &bot,
            (history.game(), history.len()),
            LISTED_MOVES,
            !self.narrates,
        ))
    }

    fn show_start(&mut self) -> Result<(), Failure> {
        self.tell()?;
        let game = self.session.game();
        let fours = game.fours().label().map(|label| format!(", {label}")).unwrap_or_default();
        output::line(format!(
            "{}{fours}, goal {}, seed {}",
            self.session.size(),
            game.goal(),
            game.seed().run()
        ))?;
        self.show(None)
    }

    /// Saves the game, and then prints it, after the words for the `event` that changed it.
    fn show(&mut self, event: Option<&str>) -> Result<(), Failure> {
        self.idle_bytes = 0;
        self.unknown.clear();
        let won = self.session.take_win();
        self.keeper.store(&mut self.session);
        self.tell()?;
        event.into_iter().try_for_each(|event| self.say(event))?;
        let (game, best) = (self.session.game(), self.session.best());
        let kind = words::best_name(self.session.marks().kind()).trim_start_matches("Best");
        let board = if self.narrates { narration::board(game.grid()) } else { format!("{:#}", game.grid()) };
        let record = self
            .session
            .practice()
            .map_or(format!("Best {best}"), |practice| format!("You: {}", practice.rate()));
        let mut text = format!("Score {}  {record}{kind}  Moves {}\n{board}\n", game.score(), game.moves());
        for line in won.then(|| words::win(self.session.history())).into_iter().chain(self.session.ending()) {
            text = text + &line + "\n";
        }
        output::line(text)
    }

    /// A sentence that only `--plain` has. A script gets the boards alone.
    fn say(&self, sentence: &str) -> Result<(), Failure> {
        if self.narrates { output::line(sentence) } else { Ok(()) }
    }

    fn tell(&mut self) -> Result<(), Failure> {
        self.session.practice().into_iter().for_each(|practice| self.notes.keep_rate(practice));
        self.keeper.warnings.append(&mut self.notes.warnings);
        self.keeper.warnings.drain(..).for_each(output::notice);
        self.keeper.news.drain(..).try_for_each(output::line)
    }
}

//! The game without a screen: keys from standard input, plain boards to standard output.

use std::io::{self, BufRead};
use std::time::{Duration, Instant};

use slide2048::arena::Ending;
use slide2048::internal::arena::{self, StopRule};
use slide2048::{Bot, BotSpec, Stop};

use super::bot::within_memory;
use super::keys::{Key, KeyBytes};
use super::session::Session;
use super::{Options, words};
use crate::console::{Failure, news, output};

const STORE_INTERVAL: Duration = Duration::from_millis(250);

/// Endless input, as from `yes`, would otherwise spin for ever on a game that has ended.
const MOST_IDLE_BYTES: u64 = 100_000;

struct Plain {
    /// The bytes read since the last board was printed.
    idle_bytes: u64,
    session: Session,
    spec: BotSpec,
    rule: StopRule,
    bot: Option<Box<dyn Bot>>,
}

pub fn run(session: Session, options: Options) -> Result<(), Failure> {
    let mut plain = Plain { idle_bytes: 0, session, spec: options.bot, rule: options.rule, bot: None };
    let played = plain.play(options.bot_plays);
    let closed = plain.session.close();
    let told = plain.tell();
    closed.map_err(Failure::from).and(played).and(told)
}

impl Plain {
    fn play(&mut self, watching: bool) -> Result<(), Failure> {
        if watching {
            self.prepare_bot()?;
        }
        self.show_start()?;
        if watching && self.rule != StopRule::default() {
            self.press(Key::Bot)?;
        } else if watching {
            output::notice("without a terminal, the key . makes the bot move and b has it play to the end");
        }
        let (mut input, mut keys) = (io::stdin().lock(), KeyBytes::default());
        loop {
            // The next read may wait for ever.
            self.session.store_scores();
            let bytes = match input.fill_buf() {
                Ok([]) => return Ok(()),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                bytes => bytes?,
            };
            for &byte in bytes {
                self.idle_bytes += 1;
                match keys.push(byte) {
                    Some(Key::Quit) => return Ok(()),
                    Some(key) => self.press(key)?,
                    None => {}
                }
                if self.idle_bytes == MOST_IDLE_BYTES {
                    let idle = words::count(MOST_IDLE_BYTES, "key");
                    output::notice(format!(
                        "{idle} in a row changed nothing, so the rest of the input is not read"
                    ));
                    return Ok(());
                }
            }
            let length = bytes.len();
            input.consume(length);
        }
    }

    fn press(&mut self, key: Key) -> Result<(), Failure> {
        let changed = match key {
            Key::Move(direction) => self.session.slide(direction).is_some(),
            Key::Undo => self.session.undo(),
            Key::Redo => self.session.redo().is_some(),
            Key::Step => self.step()?,
            Key::Bot => self.play_on()?,
            Key::Hint => return self.hint(),
            Key::NewGame => {
                self.session.new_game();
                if let Some(bot) = &mut self.bot {
                    arena::start_bot(bot.as_mut(), self.session.game());
                }
                return self.show_start();
            }
            Key::Help => {
                return output::line(
                    "Keys: w a s d move, u undo, r redo, n new game, i hint, . bot moves, b bot plays on, q quit",
                );
            }
            _ => false,
        };
        if changed { self.show() } else { Ok(()) }
    }

    fn prepare_bot(&mut self) -> Result<(&mut dyn Bot, &mut Session), Failure> {
        let bot = match self.bot.take() {
            Some(bot) => bot,
            None => {
                let mut bot = self.spec.prepare(&news::setup(self.session.size()).parallel(true))?.make();
                arena::start_bot(bot.as_mut(), self.session.game());
                bot
            }
        };
        Ok((self.bot.insert(bot).as_mut(), &mut self.session))
    }

    fn step(&mut self) -> Result<bool, Failure> {
        let name = self.spec.to_string();
        let (bot, session) = self.prepare_bot()?;
        match arena::take_turn(&mut session.game().clone(), bot, &Stop::new()) {
            Ok(turn) => Ok(session.follow(&name, turn.direction, turn.spawn).is_some()),
            Err(Ending::Forfeit(error)) => Err(error.into()),
            Err(_) => Ok(false),
        }
    }

    /// Has the bot play as far as the rule allows, and says whether it moved.
    fn play_on(&mut self) -> Result<bool, Failure> {
        let (name, rule) = (self.spec.to_string(), within_memory(self.rule, self.session.history()));
        let (bot, session) = self.prepare_bot()?;
        let (mut game, mut stored) = (session.game().clone(), Instant::now());
        let before = game.moves();
        let ending = arena::play_game(&mut game, bot, rule, &Stop::new(), |_, turn| {
            session.follow(&name, turn.direction, turn.spawn);
            if stored.elapsed() >= STORE_INTERVAL {
                session.store();
                stored = Instant::now();
            }
        });
        if let Ending::Forfeit(error) = ending { Err(error.into()) } else { Ok(game.moves() > before) }
    }

    fn hint(&mut self) -> Result<(), Failure> {
        if self.session.game().is_over() {
            return Ok(());
        }
        let (bot, session) = self.prepare_bot()?;
        let analysis = bot.analyze(session.game().grid())?;
        session.mark_aided();
        session.store();
        let Some((label, figure)) = words::outlook(&analysis) else { return Ok(()) };
        let moves = analysis
            .ranked()
            .into_iter()
            .map(|(way, _)| format!("{way} ({})", words::standing(&analysis, way)));
        output::line(format!("Hint: {}; {label} {figure}", moves.collect::<Vec<_>>().join(", ")))?;
        analysis.chance_note().map_or(Ok(()), output::line)
    }

    fn show_start(&mut self) -> Result<(), Failure> {
        self.tell()?;
        let game = self.session.game();
        output::line(format!("{}, goal {}, seed {}", self.session.size(), game.goal(), game.seed().run()))?;
        self.show()
    }

    fn show(&mut self) -> Result<(), Failure> {
        self.idle_bytes = 0;
        let won = self.session.take_win();
        self.session.store();
        self.tell()?;
        let (game, best) = (self.session.game(), self.session.best());
        let kind = if self.session.is_aided() { " (aided)" } else { "" };
        let mut text =
            format!("Score {}  Best {best}{kind}  Moves {}\n{:#}\n", game.score(), game.moves(), game.grid());
        for line in won.then(|| words::win(self.session.history())).into_iter().chain(words::ending(game)) {
            text = text + &line + "\n";
        }
        output::line(text)
    }

    fn tell(&mut self) -> Result<(), Failure> {
        self.session.warnings.drain(..).for_each(output::notice);
        self.session.news.drain(..).try_for_each(output::line)
    }
}

//! The result file of a run: which of its games the run takes over, and which new ones go into it.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::file::{Entry, ResultFile, Stored};
use super::origin::Origin;
use super::queue::Earlier;
use super::{GameResult, Schedule};
use crate::formats::store::{StoreError, shown};
use crate::text::grouped;
use crate::{BotFactory, BotSpec, Seed, Stop};

/// When a whole job is ended, an `exec` bot can die before this program hears of it. So a forfeit is stored
/// only if no stop follows within this time.
const FORFEIT_WAIT: Duration = Duration::from_secs(1);
/// How a forfeit's reason names the signals with which a job is ended from outside.
const OUTSIDE_SIGNALS: [&str; 3] = ["(SIGTERM)", "(SIGINT)", "(SIGHUP)"];
/// After the first, games are played again only while they took less than this together.
const WITNESS_SECONDS: f64 = 2.0;

#[derive(Debug)]
pub(super) struct Journal {
    file: ResultFile,
    bots: Vec<(String, Origin)>,
    forfeits: Mutex<VecDeque<(Instant, usize, GameResult)>>,
    stop: Stop,
}

impl Journal {
    /// Also returns the schedule's games that the file holds, and notices. With `takes_seed`, the seed becomes
    /// that of the file's last game. A file whose games a bot would not play again is refused, untouched.
    pub fn open(
        path: &Path,
        schedule: &mut Schedule,
        takes_seed: bool,
        bots: &[BotFactory],
        names: &[String],
    ) -> Result<(Self, Earlier, Vec<String>), StoreError> {
        let (file, Stored { bots: stored_bots, mut entries, spool, last_seed, .. }) =
            ResultFile::open(path, schedule.conditions())?;
        if let Some(seed) = last_seed.filter(|_| takes_seed) {
            schedule.seed = Seed::new(seed);
        }
        let origins: Vec<Origin> = bots.iter().map(Origin::of).collect();
        let numbers: Vec<_> =
            stored_bots.iter().map(|bot| names.iter().position(|own| *own == bot.name)).collect();
        let mut notices = Vec::new();
        for (stored, own) in stored_bots.iter().zip(&numbers).filter_map(|(bot, own)| Some((bot, (*own)?))) {
            let refuse =
                |cause| StoreError::content(path, format!("{cause}; write these results to another file"));
            for (then, witnesses) in stored.origins.iter().filter(|(then, _)| *then != origins[own]) {
                then.check_files(&origins[own], &stored.name).map_err(refuse)?;
                let games =
                    format!("games of {} that were played {}", stored.name, then.difference(&origins[own]));
                if repeats_itself(&bots[own]) {
                    let differs =
                        |how| refuse(format!("it holds {games}, and the bot now plays differently: {how}"));
                    play_again(schedule, &bots[own], witnesses).map_err(differs)?;
                } else {
                    notices.push(format!("{} holds {games}; it may have changed since", shown(path)));
                }
            }
        }
        file.mend()?;

        entries.retain_mut(|entry| {
            let own = schedule.number_of(entry.seed, entry.index).zip(numbers[entry.bot]);
            own.map(|(index, bot)| *entry = Entry { index, bot, ..*entry }).is_some()
        });
        let bots = names.iter().cloned().zip(origins).collect();
        let journal = Self { file, bots, forfeits: Mutex::default(), stop: schedule.stop.clone() };
        Ok((journal, Earlier::new(entries, spool), notices))
    }

    pub fn add(&self, bot: usize, game: &GameResult) -> Result<(), StoreError> {
        match game.forfeit().map(ToString::to_string) {
            None => self.append(bot, game)?,
            Some(reason) if OUTSIDE_SIGNALS.iter().any(|signal| reason.contains(signal)) => {}
            Some(_) => self.forfeits().push_back((Instant::now(), bot, game.clone())),
        }
        self.store_old_forfeits()
    }

    /// Stores the last forfeits, unless a stop comes first.
    pub fn close(&self) -> Result<(), StoreError> {
        while !self.forfeits().is_empty() && !self.stop.is_requested() {
            std::thread::sleep(Duration::from_millis(10));
            self.store_old_forfeits()?;
        }
        Ok(())
    }

    fn store_old_forfeits(&self) -> Result<(), StoreError> {
        let mut forfeits = self.forfeits();
        while !self.stop.is_requested()
            && let Some((_, bot, game)) = forfeits.pop_front_if(|(since, ..)| since.elapsed() >= FORFEIT_WAIT)
        {
            self.append(bot, &game)?;
        }
        Ok(())
    }

    fn forfeits(&self) -> std::sync::MutexGuard<'_, VecDeque<(Instant, usize, GameResult)>> {
        self.forfeits.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn append(&self, bot: usize, game: &GameResult) -> Result<(), StoreError> {
        let (name, origin) = &self.bots[bot];
        self.file.append(name, origin, game)
    }
}

/// A bot that thinks by the clock does not, and another program need not.
fn repeats_itself(bot: &BotFactory) -> bool {
    let spec = bot.name().parse::<BotSpec>();
    spec.is_ok_and(|spec| spec.setting("time").or(spec.setting("command")).is_none())
}

/// Says how the first game that comes out differently does so.
fn play_again(schedule: &Schedule, bot: &BotFactory, games: &[GameResult]) -> Result<(), String> {
    let (mut player, mut seconds) = (bot.make(), 0.0);
    for then in games {
        let again = schedule.repeating(then);
        let now = rayon::scope(|_| again.play(then.index, player.as_mut(), |_, _| ControlFlow::Continue(())));
        if (now.score, &now.position) != (then.score, &then.position) {
            let [then_end, now_end] = [then, &now]
                .map(|game| format!("{} points in {} moves", grouped(game.score), grouped(game.moves)));
            return Err(format!("game {} had {then_end}, and now has {now_end}", then.index));
        }
        seconds += then.seconds;
        if seconds >= WITNESS_SECONDS {
            break;
        }
    }
    Ok(())
}

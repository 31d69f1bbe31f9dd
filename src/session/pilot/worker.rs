//! The thread on which one bot is prepared and thinks.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::Wake;
use crate::bot::play::Ending;
use crate::bot::play::{StopRule, play_on, start_bot};
use crate::formats::replay::History;
use crate::session::coach::{Advice, Coach};
use crate::{Bot, BotError, BotSpec, Effort, Game, Setup, SpecError, Stop};

/// The same room as the main thread, on which bots otherwise run.
pub const STACK_BYTES: usize = 8 << 20;

pub enum Task {
    /// Only load the bot.
    Prepare,
    /// Advice at once, and again each time that its figures narrow. With `holds_best`, its best move never changes.
    Advise { holds_best: bool },
    /// Make a move, and more for as long as the worker is told to run on.
    Play(StopRule),
}

pub enum Report {
    Ready,
    Refused(SpecError),
    Failed(BotError),
    Advice(Box<Advice>),
    Moves { moves: History, effort: Option<Effort>, last: bool },
}

#[derive(Default)]
struct Shared {
    /// Goes up at each cancellation; jobs and reports from before it are void. The lock is held while
    /// `stop` changes, so that a new job cannot swallow the cancellation of itself.
    round: Mutex<u64>,
    stop: Stop,
    run_on: AtomicBool,
    /// Raised once a frame. A flag costs the bot less than a look at the clock after each move.
    report_wanted: AtomicBool,
}

impl Shared {
    fn round(&self) -> MutexGuard<'_, u64> {
        self.round.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn cancel(&self) {
        let mut round = self.round();
        *round += 1;
        self.stop.request();
    }

    fn begin(&self, round: u64) -> bool {
        let current = self.round();
        if *current == round {
            self.stop.reset();
        }
        *current == round
    }
}

pub struct Worker {
    shared: Arc<Shared>,
    jobs: Sender<(u64, Game, Task)>,
    reports: Receiver<(u64, Report)>,
}

impl Worker {
    pub fn start(spec: BotSpec, wake: Wake) -> std::io::Result<Self> {
        let ((jobs, job_queue), (report_queue, reports)) = (mpsc::channel(), mpsc::channel());
        let shared = Arc::new(Shared::default());
        let thinker = Thinker { spec, shared: Arc::clone(&shared), reports: report_queue, wake };
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || thinker.serve(job_queue))?;
        Ok(Self { shared, jobs, reports })
    }

    pub fn ask(&self, game: &Game, task: Task) {
        // The thread ends only when this worker does.
        let _ = self.jobs.send((*self.shared.round(), game.clone(), task));
    }

    /// Drops every job, and whatever has come of them.
    pub fn cancel(&self) {
        self.shared.cancel();
    }

    pub fn run_on(&self, run_on: bool) {
        self.shared.run_on.store(run_on, Relaxed);
    }

    pub fn want_report(&self) {
        self.shared.report_wanted.store(true, Relaxed);
    }

    /// The next report, if one comes within `patience`.
    pub fn report(&self, patience: Duration) -> Option<Report> {
        let current = *self.shared.round();
        let counts = |(round, report): &(u64, Report)| *round == current || matches!(report, Report::Ready);
        std::iter::from_fn(|| self.reports.recv_timeout(patience).ok()).find(counts).map(|(_, report)| report)
    }

    /// Ends the thread, and gives it up to `patience` to put its bot away: that may be another program.
    pub fn dismiss(self, patience: Duration) {
        self.cancel();
        drop(self.jobs);
        while self.reports.recv_timeout(patience).is_ok() {}
    }
}

fn advise(coach: &mut Coach, game: &Game, holds_best: bool, tell: impl Fn(&Advice)) -> Result<(), BotError> {
    let mut study = coach.study(game.grid(), Coach::target(game.grid(), game.goal()))?;
    // A move that is held must not come from a hurried search.
    if holds_best && !study.advice().is_settled {
        coach.refine(&mut study)?;
    }
    let mut shown = study.advice().clone();
    tell(&shown);
    while !shown.is_settled && !coach.is_stopped() {
        coach.refine(&mut study)?;
        match study.advice() {
            advice if holds_best && advice.best() != shown.best() => shown.is_settled = advice.is_settled,
            advice => shown = advice.clone(),
        }
        tell(&shown);
    }
    Ok(())
}

struct Thinker {
    spec: BotSpec,
    shared: Arc<Shared>,
    reports: Sender<(u64, Report)>,
    wake: Wake,
}

impl Thinker {
    fn serve(&self, jobs: Receiver<(u64, Game, Task)>) {
        let (mut prepared, mut seed) = (None, None);
        for (round, game, task) in jobs.iter().filter(|job| self.shared.begin(job.0)) {
            let send = |report| {
                // Nobody listens once the bot has been changed.
                let _ = self.reports.send((round, report));
                (self.wake)();
            };
            prepared.take_if(|coach: &mut Coach| coach.fours() != game.fours());
            if prepared.is_none() {
                let setup = Setup::new(game.grid().size())
                    .fours(game.fours())
                    .parallel(true)
                    .stopped_by(self.shared.stop.clone());
                match Coach::new(&self.spec, &setup) {
                    Ok(coach) => prepared = Some(coach),
                    Err(error) => send(Report::Refused(error)),
                }
                prepared.iter().for_each(|_| send(Report::Ready));
            }
            let Some(coach) = &mut prepared else { continue };
            if seed.replace(game.seed()) != Some(game.seed()) {
                start_bot(coach.bot(), &game);
            }
            match task {
                Task::Prepare => {}
                Task::Advise { holds_best } => {
                    let tell = |advice: &Advice| send(Report::Advice(Box::new(advice.clone())));
                    advise(coach, &game, holds_best, tell)
                        .unwrap_or_else(|error| send(Report::Failed(error)));
                }
                Task::Play(rule) => self.play(coach.bot(), game, rule, send),
            }
        }
    }

    fn play(&self, bot: &mut dyn Bot, mut game: Game, rule: StopRule, send: impl Fn(Report)) {
        let Shared { stop, run_on, report_wanted, .. } = &*self.shared;
        loop {
            let mut moves = History::new(game.clone());
            let ending = play_on(&mut game, bot, rule, stop, |_, turn| {
                let goes_on = moves.apply(turn.direction, turn.spawn).is_ok()
                    && run_on.load(Relaxed)
                    && !report_wanted.load(Relaxed);
                if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            report_wanted.store(false, Relaxed);
            let last = ending != Ending::Interrupted || stop.is_requested() || !run_on.load(Relaxed);
            send(Report::Moves { moves, effort: bot.effort(), last });
            if let Ending::Forfeit(error) = ending {
                send(Report::Failed(error));
            }
            if last {
                return;
            }
        }
    }
}

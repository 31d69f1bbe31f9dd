//! Which game a study plays next.

use super::astray::Astray;
use super::gauge::{Outcome, Z95};
use super::person;
use super::playout::{Aim, HORIZON, Played, Playouts};
use super::study::{Measure, Study, Trial};
use crate::engine::eval::hazard::Network;
use crate::seed::draw;
use crate::{BotError, Direction, Grid, Seed, Stop};

/// The moves get this much work before any game is played on, since one of those can outlast a first figure's time.
const HEAD_START: u64 = 200_000;

/// What a figure needs another game for.
#[derive(Clone, Copy)]
enum Need {
    /// The move with this number.
    Move(usize),
    Astray,
}

impl Study {
    /// Plays games for about this much work, and ranks the moves again. `true` once no figure needs another.
    pub(super) fn measure(
        &mut self,
        (playouts, network): (&mut Playouts, Option<&Network>),
        (work, precision): (u64, f64),
        stop: &Stop,
    ) -> Result<bool, BotError> {
        let grid = &self.advice.position;
        playouts.work = 0;
        playouts.start_from(grid)?;
        let (most, mut is_narrow) = (playouts.work + work, false);
        while !is_narrow && !stop.is_requested() {
            let needs =
                self.measures.iter_mut().filter_map(|measure| Some((measure.need(precision)?, measure)));
            match needs.min_by_key(|(_, measure)| measure.work_on_moves() + measure.work_astray) {
                None => is_narrow = true,
                Some(_) if playouts.work >= most => break,
                Some((need, measure)) => measure.play(need, grid, playouts, network)?,
            }
        }
        self.work += playouts.work;
        self.rank();
        Ok(is_narrow)
    }
}

impl Measure {
    fn work_on_moves(&self) -> u64 {
        self.work.iter().sum()
    }

    /// The moves and the games that went astray share the work evenly, while both need it.
    fn need(&self, precision: f64) -> Option<Need> {
        let is_far_wide = self.gauge.variance_astray() > 0.5 * (precision / Z95).powi(2);
        match self.gauge.neediest(precision, self.work) {
            Some(way) if !is_far_wide || self.work_on_moves() <= self.work_astray + HEAD_START => {
                Some(Need::Move(way))
            }
            _ => is_far_wide.then_some(Need::Astray),
        }
    }

    fn play(
        &mut self,
        need: Need,
        grid: &Grid,
        playouts: &mut Playouts,
        network: Option<&Network>,
    ) -> Result<(), BotError> {
        // The games depend only on the position, so that its figures repeat.
        let (run, before) = (grid.ranks().iter().fold(0, |run, &rank| draw(run, rank.into())), playouts.work);
        match (need, self.trial) {
            (Need::Astray, _) => {
                self.astray.iter_mut().try_for_each(|astray| astray.play_on(playouts, run))?
            }
            (Need::Move(way), Trial::Bot(aim)) => {
                let seed = Seed::new(run).game(4 * self.gauge.games(way) + way as u64);
                let played = playouts.play(grid, Some(Direction::ALL[way]), aim, seed)?;
                played.into_iter().for_each(|played| self.add(way, played, aim));
            }
            (Need::Move(way), Trial::Person) => {
                let (network, slide) = network
                    .zip(grid.slide(Direction::ALL[way]))
                    .ok_or_else(|| BotError::new("the study was begun by another coach"))?;
                for lasts in
                    person::lasts(network, &slide.after, draw(run, 4 * self.gauge.games(way) + way as u64))
                {
                    self.gauge.add(way, Outcome { result: lasts.into(), luck: 0.0 });
                }
                playouts.work += person::GAMES as u64 * HORIZON;
            }
        }
        self.astray.iter().for_each(|astray| self.gauge.set_kept_astray(astray.share_kept()));
        let spent = if let Need::Move(way) = need { &mut self.work[way] } else { &mut self.work_astray };
        *spent += playouts.work - before;
        Ok(())
    }

    fn add(&mut self, way: usize, Played { outcome, astray }: Played, aim: Aim) {
        self.gauge.add(way, outcome);
        if let (Some(board), Aim::Tile(target, Some(rates))) = (astray, aim) {
            self.gauge.mark_astray(way, outcome.result);
            match &mut self.astray {
                Some(astray) => astray.add(board),
                None => self.astray = Some(Astray::new(board, target, rates)),
            }
        }
    }
}

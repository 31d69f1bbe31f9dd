//! Keys as coordinates, in which a step of 1 is a bold change for any of them.

use crate::params::{Param, Range, Role};
use crate::text::excerpt;
use crate::{BotSpec, SpecError};

/// One key that is being tuned.
#[derive(Clone, Copy, Debug)]
pub struct Axis {
    pub key: &'static str,
    /// Its value in the bot that tuning began with.
    pub start: f64,
    range: Range,
    unit: f64,
}

impl Axis {
    pub fn new(&Param { name, value, stock, mut range }: &Param) -> Self {
        // The other sign means another thing, and often has a poor optimum of its own to be caught in.
        if range.is_log && value * stock.unwrap_or(value) > 0.0 {
            if value > 0.0 { range.low = range.low.max(0.0) } else { range.high = range.high.min(0.0) }
        }
        let size = stock.into_iter().chain([value]).map(f64::abs).find(|&size| size > 0.0);
        let width = range.high - range.low;
        let unit = match size {
            Some(size) if range.is_log => size / 16.0,
            None if range.is_log => (width / 1000.0).min(1.0),
            Some(size) => (size / 4.0).min(width / 12.0).max(range.step),
            None => (width / 12.0).max(range.step),
        };
        Self { key: name, start: value, range, unit }
    }

    /// A key that changes by factors is scaled by asinh. That is a logarithm, but for a straight piece through
    /// zero: a weight can reach 0, and cannot get lost among ever smaller values that all play alike.
    pub fn coordinate(&self, value: f64) -> f64 {
        if self.range.is_log { (value / self.unit).asinh() } else { value / self.unit }
    }

    pub fn clamp(&self, coordinate: f64) -> f64 {
        coordinate.clamp(self.coordinate(self.range.low), self.coordinate(self.range.high))
    }

    /// The nearest value that the key takes. Three digits are more than games can tell apart.
    pub fn value(&self, coordinate: f64) -> f64 {
        let Range { low, high, step, is_log, .. } = self.range;
        let value = self.unit * if is_log { coordinate.sinh() } else { coordinate };
        let rounded = match step {
            0.0 => format!("{value:.2e}").parse().unwrap_or(value),
            _ => (value / step).round() * step,
        };
        // Adding zero turns -0 into 0.
        rounded.clamp(low, high) + 0.0
    }
}

/// The axes of the `keys`. With none named: the keys that weigh boards, or failing those, the others.
pub fn choose(bot: &BotSpec, params: &[Param], keys: &[String]) -> Result<Vec<Axis>, SpecError> {
    let refuse = |cause: String| SpecError::new(format!("bot {}: {cause}", bot.name()));
    let mut axes: Vec<Axis> = Vec::new();
    let mut add = |param: &Param| {
        if axes.iter().all(|axis| axis.key != param.name) {
            axes.push(Axis::new(param));
        }
    };
    if params.is_empty() {
        return Err(refuse("on this board it has no numeric key to tune".to_owned()));
    }
    if keys.is_empty() {
        let weighs = |param: &Param| param.range.role == Role::Judgement;
        params.iter().filter(|param| weighs(param) || !params.iter().any(weighs)).for_each(&mut add);
    }
    for key in keys {
        add(params.iter().find(|param| param.name.eq_ignore_ascii_case(key.trim())).ok_or_else(|| {
            let names: Vec<&str> = params.iter().map(|param| param.name).collect();
            refuse(format!(
                "{} is not a number that decides its moves; the keys that can be tuned are {}",
                excerpt(key),
                names.join(", ")
            ))
        })?);
    }
    Ok(axes)
}

/// The bot with the values at this point.
pub fn spec_at(bot: &BotSpec, axes: &[Axis], point: &[f64]) -> Result<BotSpec, SpecError> {
    let set = |bot: BotSpec, (axis, &at): (&Axis, &f64)| bot.with(axis.key, &axis.value(at).to_string());
    axes.iter().zip(point).try_fold(bot.clone(), set)
}

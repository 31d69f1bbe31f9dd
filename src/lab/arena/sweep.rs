//! One spec that stands for many bots.

use super::origin::FILE_KEYS;
use crate::text::excerpt;
use crate::{BotSpec, SpecError};

/// As many as an `f64` tells apart.
const MOST_DIGITS: i32 = 15;

/// The most bots that one spec may stand for.
const MAX_SWEEP: usize = 256;

/// The specs that one with lists (`depth=1,3,5`) or ranges (`depth=1..5`, `mass=10..50:20`) stands
/// for: every combination of the values.
pub fn sweep(spec: &BotSpec) -> Result<Vec<BotSpec>, SpecError> {
    let refuse = |cause: String| SpecError::new(format!("bot {}: {cause}", spec.name()));
    let mut specs = vec![spec.clone()];
    // In a command or a file name, commas and dots mean nothing.
    for (key, list) in spec.settings().filter(|(key, _)| *key != "command" && !FILE_KEYS.contains(key)) {
        let mut values = Vec::new();
        for item in list.split(',') {
            if item.contains("..") {
                let unfit = || {
                    refuse(format!(
                        "{} is not a rising range, such as 1..5, or with a step, 100..500:100 or 0.5..2:0.25",
                        excerpt(item)
                    ))
                };
                values.extend(range(item).ok_or_else(unfit)?.take(MAX_SWEEP + 1));
            } else {
                values.push(item.to_owned());
            }
        }
        if specs.len() * values.len() > MAX_SWEEP {
            return Err(refuse(format!("a sweep makes at most {MAX_SWEEP} bots")));
        }
        let combined = specs.iter().flat_map(|spec| values.iter().map(|value| spec.clone().with(key, value)));
        specs = combined.collect::<Result<_, _>>()?;
    }
    Ok(specs)
}

/// The values of `FIRST..LAST` or `FIRST..LAST:STEP`. Both ends are included.
fn range(text: &str) -> Option<impl Iterator<Item = String>> {
    let (first, rest) = text.split_once("..")?;
    let (last, step) = rest.split_once(':').map_or((rest, None), |(last, step)| (last, Some(step)));
    let number = |text: &str| text.trim().parse::<f64>().ok().filter(|number| number.is_finite());
    let numbers = [number(first)?, number(last.trim_start_matches('='))?, step.map_or(Some(1.0), number)?];
    // Counted in whole units of the last decimal place, 0.1 + 0.2 is 0.3.
    let is_whole_in = |scale: &f64| numbers.iter().all(|&number| (number * scale).round() / scale == number);
    let most_places = if step.is_some() { MOST_DIGITS } else { 0 };
    let scale = (0..=most_places).map(|places| 10f64.powi(places)).find(is_whole_in)?;
    let [first, last, step] = numbers.map(|number| (number * scale).round() as i64);
    let step = usize::try_from(step).ok().filter(|&step| step > 0 && first <= last)?;
    Some((first..=last).step_by(step).map(move |units| (units as f64 / scale).to_string()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::mutations;

    fn swept(spec: &str) -> Vec<String> {
        sweep(&spec.parse().unwrap()).unwrap().iter().map(BotSpec::to_string).collect()
    }

    #[test]
    fn lists_and_ranges_sweep_every_combination() {
        let expected = ["1,grow=5", "1,grow=9", "2,grow=5", "2,grow=9", "4,grow=5", "4,grow=9"];
        assert_eq!(
            swept("sampled:depth=1..2,4,grow=5,9"),
            expected.map(|rest| format!("sampled:depth={rest}"))
        );
        assert_eq!(swept("exec:../bot 1..3,4"), ["exec:../bot 1..3,4"]);
    }

    #[test]
    fn a_range_can_have_a_step_and_fractions() {
        let values = |range: &str| {
            swept(&format!("expectimax:mass={range}")).join(" ").replace("expectimax:mass=", "")
        };
        assert_eq!(values("100..500:100"), "100 200 300 400 500");
        assert_eq!(values("-0.1..0.35:0.1,7"), "-0.1 0 0.1 0.2 0.3 7");
        assert_eq!(values("1e-4..3e-4:1e-4"), "0.0001 0.0002 0.0003");
    }

    #[test]
    fn no_damaged_sweep_makes_too_many_bots_or_an_unsafe_message() {
        for bytes in mutations(b"sampled:depth=1..12,4,grow=50,90..99:1.5", 2000) {
            match String::from_utf8_lossy(&bytes).parse().and_then(|spec| sweep(&spec)) {
                Ok(specs) => assert!((1..=256).contains(&specs.len())),
                Err(error) => assert!(!error.to_string().contains(char::is_control)),
            }
        }
    }
}

//! `bots`: every bot with its settings.

use serde_json::json;
use slide2048::internal::bot::{KINDS, Key, Kind, plays_as};
use slide2048::{BotSpec, Size};

use super::{Failure, output};

#[derive(clap::Args, Debug)]
pub struct Args {
    /// The board whose defaults and presets are shown
    #[arg(long, value_name = "ROWSxCOLUMNS", default_value_t = Size::CLASSIC)]
    size: Size,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(Args { size, json }: Args) -> Result<(), Failure> {
    let default = BotSpec::default();
    if json {
        let key = |key: &Key| {
            let range =
                key.range.map(|range| json!({"low": range.low, "high": range.high, "step": range.step}));
            json!({"name": key.name, "default": key.default.to_string(), "help": key.help, "range": range})
        };
        let kind = |kind: &Kind| {
            json!({
                "name": kind.name, "summary": kind.summary, "plays": (kind.plays)(size),
                "plays_as": plays_as(kind.name, size).map(|spec| spec.to_string()),
                "settings": (kind.keys)(size).iter().map(key).collect::<Vec<_>>(),
            })
        };
        let bots: Vec<_> = KINDS.iter().map(kind).collect();
        return output::json(&json!({"default": default.name(), "size": size, "bots": bots}));
    }
    output::line(format!("A bot is NAME or NAME:key=value,key=value. The default is {default}."))?;
    for kind in KINDS {
        output::line(format!("\n{:<12}{}", kind.name, kind.summary))?;
        if let Some(spec) = plays_as(kind.name, size) {
            output::line(format!("  on {size} it is {spec}, and takes that bot's settings"))?;
            continue;
        }
        for key in (kind.keys)(size) {
            // The limits of a weight are only there to keep sums in bounds.
            let range = key.range.filter(|range| range.high < 1e9);
            let range = range.map(|range| format!("; {} to {}", range.low, range.high)).unwrap_or_default();
            output::line(format!("  {:<14}{} [{}{range}]", key.name, key.help, key.default))?;
        }
    }
    Ok(())
}

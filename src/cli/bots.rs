//! `bots`: every bot with its settings.

use serde_json::json;
use slide2048::BotSpec;
use slide2048::internal::bot::{KINDS, Key, Kind};

use super::{Failure, output};

#[derive(clap::Args, Debug)]
pub struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let default = BotSpec::default();
    if args.json {
        let key = |key: &Key| json!({"name": key.name, "default": key.default, "help": key.help});
        let kind = |kind: &Kind| {
            let settings: Vec<_> = kind.keys.iter().map(key).collect();
            json!({"name": kind.name, "summary": kind.summary, "settings": settings})
        };
        return output::json(
            &json!({"default": default.name(), "bots": KINDS.iter().map(kind).collect::<Vec<_>>()}),
        );
    }
    output::line(format!("A bot is NAME or NAME:key=value,key=value. The default is {default}."))?;
    for kind in KINDS {
        output::line(format!("\n{:<12}{}", kind.name, kind.summary))?;
        for key in kind.keys {
            output::line(format!("  {:<13}{} [{}]", key.name, key.help, key.default))?;
        }
    }
    Ok(())
}

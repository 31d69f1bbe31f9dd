//! The `book` key of every searching bot: the tablebases that it probes before it searches.

use std::path::Path;
use std::sync::Arc;

use super::shared::{Source, shared};
use super::{Settings, SpecError};
use crate::Size;
use crate::params::{Key, Params};
use crate::search::{Trust, Trusted};
use crate::store::StoreError;
use crate::tablebase::Tablebase;
use crate::text::excerpt;

/// The list of a bot that has no tablebase.
pub const NONE: &str = "none";

fn book_key(stock: &'static str) -> Key {
    Key::text("book", stock, "4x4 tablebases, built in or made by `slide2048 book`, joined by +; or none")
}

/// The keys of a bot that probes the list `stock` unless its spec gives another. Tablebases are for 4x4.
pub fn keys(stock: &'static str, trust: Trust, size: Size) -> Vec<Key> {
    if size == Size::CLASSIC { [vec![book_key(stock)], trust.keys()].concat() } else { Vec::new() }
}

/// Loads a list such as `l-1024+mine.book@0.9`. A chance after `@` is that tablebase's own `trust`.
pub fn read(
    settings: &Settings,
    stock: &'static str,
    trust: Trust,
    size: Size,
) -> Result<Vec<Trusted>, SpecError> {
    let list = settings.text(&book_key(stock)).unwrap_or(stock);
    if size != Size::CLASSIC || list.eq_ignore_ascii_case(NONE) {
        return Ok(Vec::new());
    }
    // A file's name may have + and @ in it.
    let entries = match Path::new(list).is_file() {
        true => vec![(list, None)],
        false => {
            list.split('+').map(entry).collect::<Result<_, _>>().map_err(|cause| settings.error(cause))?
        }
    };
    let idle: &[&str] = if entries.iter().all(|(_, own)| own.is_some()) { &["trust"] } else { &[] };
    let usual = settings.params_except(trust, idle)?;
    let trusted = |(name, trust): (&str, Option<f64>)| {
        let tablebase = load(name).map_err(|error| settings.error(error))?;
        Ok(Trusted { tablebase, trust: Trust { trust: trust.unwrap_or(usual.trust), ..usual } })
    };
    // Every one is tried, so that a web page learns of all the files that it lacks at once.
    Vec::from_iter(entries.into_iter().map(trusted)).into_iter().collect()
}

fn entry(text: &str) -> Result<(&str, Option<f64>), String> {
    let with_trust = text.rsplit_once('@').and_then(|(name, trust)| Some((name, trust.trim().parse().ok()?)));
    match with_trust.map_or((text.trim(), None), |(name, trust)| (name.trim(), Some(trust))) {
        ("", _) => Err("book needs a name on each side of a +, and before an @".to_owned()),
        (_, Some(trust)) if !(0.0..=1.0).contains(&trust) => {
            Err(format!("the chance in {} must be from 0 to 1", excerpt(text)))
        }
        sound => Ok(sound),
    }
}

/// The built-in tablebase of this name, or else the file.
fn load(name: &str) -> Result<Arc<Tablebase>, StoreError> {
    match Tablebase::BUILT_IN.iter().find(|(own, _)| *own == name) {
        Some(&(name, file)) => shared(Source::BuiltIn(name), || Tablebase::built_in(file)),
        None => shared(Source::file(name, Size::CLASSIC), || Tablebase::load(Path::new(name))),
    }
}

//! The `book` key of every searching bot: the tablebases that it probes before it searches.

use std::path::Path;
use std::sync::Arc;

use super::shared::{Source, shared};
use super::{Settings, SpecError};
use crate::Size;
use crate::eval::hazard::Network;
use crate::params::{Key, Params};
use crate::search::{Trust, Trusted};
use crate::store::{StoreError, built_in};
use crate::tablebase::Tablebase;
use crate::text::excerpt;

/// The list of a bot that has no tablebase.
pub const NONE: &str = "none";

fn book_key(stock: &'static str) -> Key {
    Key::text(
        "book",
        stock,
        "4x4 tablebases from `slide2048 solve` or `book` to ask first, joined by +; or none",
    )
}

/// The keys of a bot that probes the list `stock` unless its spec gives another. Tablebases are for 4x4.
pub fn keys(stock: &'static str, trust: Trust, size: Size) -> Vec<Key> {
    if size == Size::CLASSIC { [vec![book_key(stock)], trust.keys()].concat() } else { Vec::new() }
}

/// Loads a list such as `mine.book@0.9+other.book`, and then `stock` unless the list ends in `none`. A chance after
/// `@` is that tablebase's own `trust`.
pub fn read(
    settings: &Settings,
    stock: &'static str,
    trust: Trust,
    size: Size,
) -> Result<Vec<Trusted>, SpecError> {
    let list = settings.text(&book_key(stock)).unwrap_or(stock);
    // A file's name may have + and @ in it.
    let mut entries = match Path::new(list).is_file() && ![stock, NONE].contains(&list) {
        true => vec![(list, None)],
        false => {
            list.split('+').map(entry).collect::<Result<_, _>>().map_err(|cause| settings.error(cause))?
        }
    };
    let built_in = stock.split('+').filter_map(|text| entry(text).ok());
    entries
        .extend(Vec::from_iter(built_in.filter(|(name, _)| entries.iter().all(|(typed, _)| typed != name))));
    let entries: Vec<_> =
        entries.into_iter().take_while(|(name, _)| !name.eq_ignore_ascii_case(NONE)).collect();
    if size != Size::CLASSIC || entries.is_empty() {
        return Ok(Vec::new());
    }
    // Every one is tried, so that a web page learns of all the files that it lacks at once.
    let books = Vec::from_iter(entries.iter().map(|&(name, own)| Ok((load(name)?, own))));
    let books: Vec<_> =
        books.into_iter().collect::<Result<_, StoreError>>().map_err(|error| settings.error(error))?;
    let is_solved = |tablebase: &Tablebase| matches!(tablebase, Tablebase::Solved(_));
    let mut idle = Vec::from_iter(books.iter().all(|(_, own)| own.is_some()).then_some("trust"));
    if books.iter().all(|(tablebase, _)| is_solved(tablebase)) {
        idle.extend(Trust::FORMATION_KEYS);
    }
    let usual = settings.params_except(trust, &idle)?;
    let is_typed = |key: &str| settings.spec.setting(key).is_some();
    // A formation forbids rescues that a search may find. Solved boards allow them all, and so are always followed.
    let solved =
        Trust { trust: if is_typed("trust") { usual.trust } else { 0.0 }, least_large: 0.0, ..usual };
    // A formation's bridge asks no network, so even the fastest preset can afford the usual one.
    let drawn =
        Trust { bridge: usual.bridge.max(if is_typed("bridge") { 0.0 } else { trust.bridge }), ..usual };
    let trusted = |(tablebase, own): (Arc<Tablebase>, Option<f64>)| {
        let usual = if is_solved(&tablebase) { solved } else { drawn };
        Trusted { tablebase, trust: Trust { trust: own.unwrap_or(usual.trust), ..usual } }
    };
    Ok(books.into_iter().map(trusted).collect())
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

/// The built-in hazard network.
pub fn network() -> Result<Arc<Network>, StoreError> {
    shared(Source::BuiltIn(Network::BUILT_IN), Network::built_in)
}

/// The built-in tablebase of this name, or else the file.
fn load(name: &str) -> Result<Arc<Tablebase>, StoreError> {
    if let Some(name) = Tablebase::BUILT_IN.into_iter().find(|&own| own == name) {
        // Both are asked for before either can fail, so that a web page fetches them together.
        let (bytes, network) = (built_in::bytes(name), network()?);
        return shared(Source::BuiltIn(name), || Tablebase::built_in(bytes?, network));
    }
    let network = network()?;
    shared(Source::file(name, Size::CLASSIC), || Tablebase::load(Path::new(name), network))
}

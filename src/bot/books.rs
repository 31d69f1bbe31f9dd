//! The `book` key of every searching bot: the tablebases that it probes before it searches.

use std::path::Path;
use std::sync::Arc;

use super::shared::{Source, shared};
use super::{Settings, Setup, SpecError};
use crate::Size;
use crate::engine::eval::hazard::Network;
use crate::engine::search::{Trust, Trusted};
use crate::engine::tablebase::{Solved, Tablebase};
use crate::formats::store::{StoreError, built_in};
use crate::params::{Key, Params};
use crate::text::excerpt;

/// The list of a bot that has no tablebase.
pub const NONE: &str = "none";

fn book_key(stock: &'static str) -> Key {
    Key::text("book", stock, "files of 4x4 tablebases to ask first, joined by +; or none")
}

/// The keys of a bot that probes the list `stock` unless its spec gives another. Tablebases are for 4x4.
pub fn keys(stock: &'static str, trust: Trust, size: Size) -> Vec<Key> {
    let for_users = |key: Key| Key { is_tuning: Trust::FORMATION_KEYS.contains(&key.name), ..key };
    let keys = std::iter::once(book_key(stock)).chain(trust.keys().into_iter().map(for_users));
    keys.filter(|_| size == Size::CLASSIC).collect()
}

/// Loads a list such as `mine.book@0.9+other.book`, and then `stock` unless the list ends in `none`. A chance after
/// `@` is that tablebase's own `trust`. A tablebase holds only for the chance of a 4 that it was solved for, so with any
/// but the classic one `stock` is left out.
pub fn read(
    settings: &Settings,
    stock: &'static str,
    trust: Trust,
    &Setup { size, fours, .. }: &Setup,
) -> Result<Vec<Trusted>, SpecError> {
    let stock = if fours.is_classic() { stock } else { NONE };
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
    if let Some(((name, _), (other, _))) =
        entries.iter().zip(&books).find(|(_, (book, _))| book.fours() != fours)
    {
        let (name, solved) = (excerpt(name), other.fours());
        return Err(settings.error(format!("{name} was solved for a chance of a 4 of {solved}, not {fours}")));
    }
    let mut idle = Vec::from_iter(books.iter().all(|(_, own)| own.is_some()).then_some("trust"));
    if !books.iter().any(|(tablebase, _)| tablebase.is_formation()) {
        idle.extend(Trust::FORMATION_KEYS);
    }
    let usual = settings.params_except(trust, &idle)?;
    // A formation forbids rescues that a search may find. Other solved boards allow them all, and so are always followed.
    let free = Trust {
        trust: settings.spec.setting("trust").map_or(0.0, |_| usual.trust),
        least_large: 0.0,
        ..usual
    };
    let trusted = |(tablebase, own): (Arc<Tablebase>, Option<f64>)| {
        let usual = if tablebase.is_formation() { usual } else { free };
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
    shared(Source::BuiltIn(Network::BUILT_IN.into()), Network::built_in)
}

/// The built-in tablebase of this name, or else the file.
fn load(name: &str) -> Result<Arc<Tablebase>, StoreError> {
    if name == Solved::BUILT_IN {
        // Both are asked for before either can fail, so that a web page fetches them together.
        let (bytes, network) = (built_in::bytes(name), network()?);
        return shared(Source::BuiltIn(name.into()), || Tablebase::built_in(bytes?, network));
    }
    let network = network()?;
    shared(Source::file(name, Size::CLASSIC), || Tablebase::load(Path::new(name), network))
}

//! What played a stored game. A spec's name is not enough: its files can be replaced, and a preset can change.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::bot::{params_in_effect, split_command};
use crate::text::excerpt;
use crate::{BotFactory, BotSpec};

/// The keys whose values name files.
pub(super) const FILE_KEYS: [&str; 2] = ["weights", "book"];
/// A weight file ends with its own CRC, and the CRC of all such files is the same. So that end is left out.
const OWN_CRC_BYTES: u64 = 4;

/// Facts about a bot, by name. The games of the first release have none.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Origin(BTreeMap<String, String>);

impl Origin {
    pub fn of(bot: &BotFactory) -> Self {
        let mut facts = vec![("release", env!("CARGO_PKG_VERSION").to_owned())];
        let numbers: String =
            params_in_effect(bot).iter().map(|param| format!("{}={},", param.name, param.value)).collect();
        if !numbers.is_empty() {
            facts.push(("settings", format!("{:08x}", crc32fast::hash(numbers.as_bytes()))));
        }
        if let Some(player) = bot.player() {
            let spec = &player.spec;
            facts.extend(player.plays_as().map(|spec| ("plays_as", spec.to_string())));
            for key in FILE_KEYS {
                let files = spec.setting(key).into_iter().flat_map(files_in);
                let sums: Vec<String> = files.filter_map(|path| checksum(path, OWN_CRC_BYTES).ok()).collect();
                facts.extend((!sums.is_empty()).then(|| (key, sums.join(","))));
            }
            let sums: Vec<String> = command_files(spec).filter_map(|path| checksum(&path, 0).ok()).collect();
            facts.extend((!sums.is_empty()).then(|| ("program", sums.join(","))));
        }
        Self(facts.into_iter().map(|(name, fact)| (name.to_owned(), fact)).collect())
    }

    pub fn is_unknown(&self) -> bool {
        self.0.is_empty()
    }

    /// Refuses games that are known to have been played with other files.
    pub fn check_files(&self, other: &Self, bot: &str) -> Result<(), String> {
        for key in FILE_KEYS {
            if let Some((own, other)) = self.0.get(key).zip(other.0.get(key)).filter(|(a, b)| a != b) {
                let (own, other) = (excerpt(own), excerpt(other));
                return Err(format!(
                    "the {key} file of {bot} has changed, from checksum {own} to {other}, and games of the two do not mix"
                ));
            }
        }
        Ok(())
    }

    /// How games of this origin differ from those that are played `now`.
    pub fn difference(&self, now: &Self) -> String {
        let changed = |name: &str| self.0.get(name).filter(|&fact| Some(fact) != now.0.get(name));
        match (changed("plays_as"), changed("release")) {
            _ if self.is_unknown() => "by an earlier release, or with other files".to_owned(),
            _ if changed("program").is_some() => {
                "before a file that its command names was changed".to_owned()
            }
            (Some(spec), _) => format!("when it stood for {}", excerpt(spec)),
            (None, Some(release)) => format!("by release {}", excerpt(release)),
            (None, None) => "with other default settings".to_owned(),
        }
    }
}

/// The files that a bot reads: its weights, its books, or what the command of `exec` names.
pub fn files_of(spec: &BotSpec) -> Vec<String> {
    let named = FILE_KEYS.iter().filter_map(|key| spec.setting(key)).flat_map(files_in);
    named.map(str::to_owned).chain(command_files(spec)).collect()
}

fn command_files(spec: &BotSpec) -> impl Iterator<Item = String> {
    let words = spec.setting("command").and_then(split_command).unwrap_or_default();
    words.into_iter().filter(|word| Path::new(word).is_file())
}

/// A value is one file, or a list of books such as `built-in+FILE@0.9`.
fn files_in(value: &str) -> Vec<&str> {
    let is_file = |name: &&str| Path::new(name).is_file();
    if is_file(&value) {
        return vec![value];
    }
    let names = value.split('+').flat_map(|entry| [entry, entry.rsplit_once('@').unwrap_or_default().0]);
    names.map(str::trim).filter(is_file).collect()
}

fn checksum(path: &str, bytes_left_out: u64) -> io::Result<String> {
    let (file, mut hasher) = (File::open(path)?, crc32fast::Hasher::new());
    let length = file.metadata()?.len().saturating_sub(bytes_left_out);
    let mut bytes = BufReader::with_capacity(1 << 18, file.take(length));
    while let chunk @ [_, ..] = bytes.fill_buf()? {
        hasher.update(chunk);
        let length = chunk.len();
        bytes.consume(length);
    }
    Ok(format!("{:08x}", hasher.finalize()))
}

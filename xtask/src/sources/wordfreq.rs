//! The word frequencies of `wordfreq`, on the Zipf scale: log10 of uses in a billion words.

use anyhow::Result;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{Folders, Map, bytes};

/// Languages in the Latin alphabet that English texts quote. The first five have the most loans.
const FOREIGN: [&str; 14] =
    ["es", "fr", "de", "it", "pt", "nl", "sv", "da", "pl", "cs", "ro", "tr", "id", "fi"];

pub struct Frequencies {
    pub english: Map<String, f64>,
    pub foreign: Vec<Map<String, f64>>,
}

/// A file lists the words of each hundredth of a step, the commonest first, after a header.
#[derive(Deserialize)]
#[serde(untagged)]
enum Band {
    Words(Vec<String>),
    Header(IgnoredAny),
}

fn list(folders: &Folders, name: &str) -> Result<Map<String, f64>> {
    let file = bytes(&folders.packages.join(format!("wordfreq/data/{name}.msgpack.gz")))?;
    let mut zipfs = Map::default();
    for (band, rank) in rmp_serde::from_slice::<Vec<Band>>(&file)?.into_iter().zip(-1..) {
        if let Band::Words(words) = band {
            zipfs.extend(words.into_iter().map(|word| (word, 9.0 - f64::from(rank) / 100.0)));
        }
    }
    Ok(zipfs)
}

impl Frequencies {
    pub fn read(folders: &Folders) -> Result<Self> {
        let foreign = FOREIGN.iter().map(|code| list(folders, &format!("small_{code}")));
        Ok(Self { english: list(folders, "large_en")?, foreign: foreign.collect::<Result<_>>()? })
    }

    pub fn zipf(&self, word: &str) -> f64 {
        self.english.get(word).copied().unwrap_or(0.0)
    }

    /// The frequency in each other language.
    pub fn abroad(&self, word: &str) -> impl Iterator<Item = f64> {
        self.foreign.iter().map(move |list| list.get(word).copied().unwrap_or(0.0))
    }
}

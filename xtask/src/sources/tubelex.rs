//! TUBELEX: lemmas in YouTube subtitles.

use anyhow::{Context, Result};
use evls::Pos;

use super::{Folders, Map, rows};

/// The categories of video, in the order of their columns.
pub const GENRES: [&str; 15] = [
    "howto",
    "gaming",
    "entertainment",
    "education",
    "science",
    "sports",
    "nonprofits",
    "autos",
    "people",
    "music",
    "news",
    "film",
    "travel",
    "comedy",
    "pets",
];

#[derive(Clone, Default)]
pub struct Counts {
    pub uses: f64,
    pub videos: f64,
    pub channels: f64,
    /// The commonest part of speech.
    pub pos: Option<Pos>,
    pub genres: [f64; GENRES.len()],
}

pub struct Tubelex {
    pub lemmas: Map<String, Counts>,
    pub total: Counts,
}

pub fn read(folders: &Folders) -> Result<Tubelex> {
    let path = folders.data.join("tubelex/tubelex-en-lemma-pos-nfkc-lower.tsv.xz");
    let lemmas = rows(&path, |[lemma, uses, videos, channels, pos, by_genre @ ..]: [&str; 20]| {
        let mut genres = [0.0; GENRES.len()];
        for (count, cell) in genres.iter_mut().zip(by_genre) {
            *count = cell.parse()?;
        }
        let counts = Counts {
            uses: uses.parse()?,
            videos: videos.parse()?,
            channels: channels.parse()?,
            pos: pos.parse().ok(),
            genres,
        };
        Ok((lemma.to_owned(), counts))
    })?;
    let mut lemmas: Map<_, _> = lemmas.into_iter().collect();
    Ok(Tubelex { total: lemmas.remove("[TOTAL]").context("TUBELEX has no total")?, lemmas })
}

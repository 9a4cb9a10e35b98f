//! How often each spelling is a name.

use evls::Pos;
use evls::nlp::build::NameUse;

use super::Corpora;
use crate::sources::Map;

/// The uses of each word in the middle of an encyclopedia sentence: in lower case, and capitalized.
pub struct Capitals(Map<String, [f64; 2]>);

impl Capitals {
    pub fn count(corpora: &Corpora) -> Self {
        let mut counts: Map<String, [f64; 2]> = Map::default();
        for line in corpora.articles.iter().flat_map(|article| article.text.lines()) {
            for [before, word] in line.split(' ').collect::<Vec<_>>().array_windows() {
                let word = word.split(|c: char| !c.is_alphabetic()).next().unwrap_or("");
                if before.ends_with(|c: char| c.is_alphabetic() || c == ',') {
                    counts.entry(word.to_lowercase()).or_default()
                        [usize::from(word.starts_with(char::is_uppercase))] += 1.0;
                }
            }
        }
        Self(counts)
    }

    /// The encyclopedia alone would call `river` a name, so the subtitles have the last word.
    pub fn name_use(&self, corpora: &Corpora, spelling: &str, is_word: bool) -> NameUse {
        let [lower, capital] = self.0.get(spelling).copied().unwrap_or_default();
        let in_subtitles =
            corpora.subtitles.lemmas.get(spelling).filter(|counts| counts.channels >= 5.0);
        let is_name_in_subtitles = in_subtitles.map(|counts| counts.pos == Some(Pos::Propn));
        let share = (capital + if is_word { 0.3 } else { 1.2 }) / (lower + capital + 2.0);
        match is_name_in_subtitles {
            Some(true) if share >= if is_word { 0.9 } else { 0.5 } => NameUse::Always,
            Some(true) if share >= 0.4 => NameUse::Mostly,
            Some(true) => NameUse::Sometimes,
            _ if !is_word && share >= 0.75 => NameUse::Always,
            _ if share >= 0.5 => NameUse::Sometimes,
            _ => NameUse::Rare,
        }
    }
}

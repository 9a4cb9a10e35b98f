//! How often each spelling is a name.

use evls::Pos;
use evls::nlp::build::NameUse;

use super::Corpora;
use crate::sources::Map;

/// The subtitles are heeded for a spelling that this many channels use.
const LEAST_CHANNELS: f64 = 5.0;

#[derive(Clone, Copy, Default)]
struct Uses {
    lower_case: f64,
    capitalized: f64,
}

/// The uses of each word in the middle of an encyclopedia sentence.
pub struct Capitals(Map<String, Uses>);

impl Capitals {
    pub fn count(corpora: &Corpora) -> Self {
        let mut counts: Map<String, Uses> = Map::default();
        for line in corpora.articles.iter().flat_map(|article| article.text.lines()) {
            for [before, word] in line.split(' ').collect::<Vec<_>>().array_windows() {
                let is_mid_sentence = before.ends_with(|c: char| c.is_alphabetic() || c == ',');
                if !is_mid_sentence {
                    continue;
                }
                let word = word.split(|c: char| !c.is_alphabetic()).next().unwrap_or("");
                let uses = counts.entry(word.to_lowercase()).or_default();
                if word.starts_with(char::is_uppercase) {
                    uses.capitalized += 1.0;
                } else {
                    uses.lower_case += 1.0;
                }
            }
        }
        Self(counts)
    }

    /// The encyclopedia alone would call `river` a name, so the subtitles have the last word.
    pub fn name_use(&self, corpora: &Corpora, spelling: &str, is_word: bool) -> NameUse {
        let Uses { lower_case, capitalized } = self.0.get(spelling).copied().unwrap_or_default();
        // Two made-up uses steady the share of a rare spelling. This many of them have a capital.
        let made_up = if is_word { 0.3 } else { 1.2 };
        let share = (capitalized + made_up) / (lower_case + capitalized + 2.0);
        let is_name_in_subtitles = corpora.subtitles.lemmas.get(spelling).is_some_and(|counts| {
            counts.channels >= LEAST_CHANNELS && counts.pos == Some(Pos::Propn)
        });
        if is_name_in_subtitles {
            let always_from = if is_word { 0.9 } else { 0.5 };
            if share >= always_from {
                NameUse::Always
            } else if share >= 0.4 {
                NameUse::Mostly
            } else {
                NameUse::Sometimes
            }
        } else if !is_word && share >= 0.75 {
            NameUse::Always
        } else if share >= 0.5 {
            NameUse::Sometimes
        } else {
            NameUse::Rare
        }
    }
}

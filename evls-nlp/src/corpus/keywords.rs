//! Finds the words that a field uses more than English at large does.

use evls_core::{Pos, Result};

use super::{Corpus, Usage, is_content};
use crate::documents::is_stop_word;
use crate::{Entry, EntryId, Language};

/// A word that a field uses more than English at large does.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Keyword<'c> {
    /// Its lemma, in lower case.
    pub lemma: &'c str,
    /// Its commonest part of speech in the corpus.
    pub pos: Pos,
    /// Its entry, if the lexicon has one.
    pub entry: Option<EntryId>,
    /// Its use in the field.
    pub usage: Usage,
    /// `∜(uses × documents) × ln(share of the field / usual share)`
    pub score: f64,
}

/// The frequency that is assumed for a word without counts. On the Zipf scale, a frequency is the
/// base-10 log of the uses in a billion words.
const UNLISTED_ZIPF: f64 = 2.0;

/// The frequency of an entry in general English, on the Zipf scale.
fn entry_zipf(language: &Language, entry: Entry) -> f64 {
    if entry.lemma.contains([' ', '-', '.']) {
        // The lexicon has no counts of phrases, but those that more learners know are commoner.
        UNLISTED_ZIPF + language.rating(entry.id).percent() / 25.0
    } else {
        language.statistic(entry.id, "frequency.in_pos").unwrap_or(0.0)
    }
}

/// A lemma's share of general English.
pub(super) fn general_share(language: &Language, lemma: &str) -> f64 {
    let of_spelling = language.vocabulary.form(lemma).zipf().max(UNLISTED_ZIPF);
    let of_entries = language.vocabulary.homographs(lemma).map(|entry| entry_zipf(language, entry));
    let zipf = of_entries.fold(of_spelling, f64::max);
    10f64.powf(zipf - 9.0)
}

fn can_be_keyword(lemma: &str, pos: Pos) -> bool {
    pos != Pos::Propn && is_content(pos) && lemma.len() >= 3 && !is_stop_word(lemma)
}

impl Corpus {
    /// The words that matter in a category, or in the whole corpus, the weightiest first.
    /// Names and function words are left out.
    ///
    /// This is TF-IDF with a word's usual share in place of its share of the documents, since that
    /// gives no weight to what all the texts of a field have in common. The usual share is that of
    /// general English, or that of the other categories if it is higher.
    pub fn keywords(
        &self,
        language: &Language,
        category: Option<&str>,
    ) -> Result<Vec<Keyword<'_>>> {
        let chosen = category.map(|name| self.category(name)).transpose()?;
        let is_inside = |at: usize| chosen.is_none_or(|chosen| chosen == at);
        let is_outside = |at: usize| !is_inside(at);
        let words_inside = self.words_in(is_inside).max(1.0);
        let words_outside = self.words_in(is_outside).max(1.0);
        let mut found = Vec::new();
        for (lemma, record) in self.lemmas().iter().zip(&self.records) {
            let usage = record.usage_in(is_inside);
            let pos = record.usual_pos();
            if usage.count == 0 || !can_be_keyword(lemma, pos) {
                continue;
            }
            let share_inside = usage.count as f64 / words_inside;
            let share_outside = record.usage_in(is_outside).count as f64 / words_outside;
            let usual_share = general_share(language, lemma).max(share_outside);
            let score = (usage.count as f64 * usage.documents as f64).powf(0.25)
                * (share_inside / usual_share).ln();
            if score > 0.0 {
                let entry = language.look_up(lemma, Some(pos)).map(|entry| entry.id);
                found.push(Keyword { lemma, pos, entry, usage, score });
            }
        }
        found.sort_by(|a, b| b.score.total_cmp(&a.score));
        Ok(found)
    }

    /// The number of words in the categories whose numbers pass `is_counted`.
    fn words_in(&self, is_counted: impl Fn(usize) -> bool) -> f64 {
        let counted = self.categories.iter().enumerate().filter(|&(at, _)| is_counted(at));
        counted.map(|(_, category)| category.words as f64).sum()
    }
}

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

/// A lemma's share of general English.
pub(super) fn general_share(language: &Language, lemma: &str) -> f64 {
    const UNLISTED_ZIPF: f64 = 2.0;
    let zipf = |entry: Entry| match entry.lemma.contains([' ', '-', '.']) {
        // The lexicon has no counts of phrases, but those that more learners know are commoner.
        true => UNLISTED_ZIPF + language.rating(entry.id).percent() / 25.0,
        false => language.statistic(entry.id, "frequency.in_pos").unwrap_or(0.0),
    };
    let of_form = language.vocabulary.form(lemma).zipf().max(UNLISTED_ZIPF);
    10f64.powf(language.vocabulary.homographs(lemma).map(zipf).fold(of_form, f64::max) - 9.0)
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
        let size = |inside: bool| {
            let parts =
                self.categories.iter().enumerate().filter(|&(at, _)| is_inside(at) == inside);
            parts.map(|(_, part)| part.words as f64).sum::<f64>().max(1.0)
        };
        let (inside, outside, mut found) = (size(true), size(false), Vec::new());
        for (lemma, record) in self.lemmas().iter().zip(&self.records) {
            let (usage, pos) = (record.usage(is_inside), record.usual_pos());
            if usage.count == 0
                || pos == Pos::Propn
                || !is_content(pos)
                || lemma.len() < 3
                || is_stop_word(lemma)
            {
                continue;
            }
            let usual = general_share(language, lemma)
                .max(record.usage(|at| !is_inside(at)).count as f64 / outside);
            let score = (usage.count as f64 * usage.documents as f64).powf(0.25)
                * (usage.count as f64 / inside / usual).ln();
            if score > 0.0 {
                let entry = language.look_up(lemma, Some(pos)).map(|entry| entry.id);
                found.push(Keyword { lemma, pos, entry, usage, score });
            }
        }
        found.sort_by(|a, b| b.score.total_cmp(&a.score));
        Ok(found)
    }
}

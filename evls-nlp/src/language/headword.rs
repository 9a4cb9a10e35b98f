//! The word in a line of a vocabulary list.

use super::Language;

/// What people write after a headword.
const NOTES: [&str; 12] =
    ["n", "v", "adj", "adv", "prep", "conj", "phr", "pl", "sth", "sb", "smth", "s.th"];

/// What starts a translation or a longer note.
const SEPARATORS: [&str; 8] = ["(", "[", ":", "=", " - ", "–", "—", "\t"];
const ARTICLES: [&str; 4] = ["to", "a", "an", "the"];

impl Language {
    /// An item of a word list without its numbering, article, notes and translation. An item that
    /// is an entry as it stands, such as `a lot of`, is left alone.
    ///
    /// ```
    /// let english: evls_nlp::Language = evls_core::persist::Reader::embedded(evls_data::ENGLISH)?.part()?;
    /// let items = ["1. to flee (v.)", "• tenant - inquilino", "put up with sth.", "a lot of"];
    /// assert_eq!(items.map(|item| english.headword(item)), ["flee", "tenant", "put up with", "a lot of"]);
    /// # Ok::<(), evls_core::Error>(())
    /// ```
    pub fn headword<'a>(&self, item: &'a str) -> &'a str {
        let item = item.trim();
        if item.chars().all(char::is_alphabetic) || self.is_entry(item) {
            return item;
        }
        let word = self.without_article(without_notes(without_numbering(item)));
        if word.is_empty() { item } else { word }
    }

    fn is_entry(&self, word: &str) -> bool {
        !self.readings(word).is_empty()
    }

    fn without_article<'a>(&self, item: &'a str) -> &'a str {
        let Some((first, rest)) = item.split_once(' ') else { return item };
        let is_article = ARTICLES.iter().any(|article| article.eq_ignore_ascii_case(first));
        if is_article && !self.is_entry(item) { rest.trim_start() } else { item }
    }
}

fn without_numbering(item: &str) -> &str {
    let word = item.trim_start_matches(|c: char| !c.is_alphabetic());
    let numbering = &item[..item.len() - word.len()];
    // In `3D` and `10-year` the number is part of the word.
    if numbering.trim_end_matches('-').ends_with(char::is_numeric) { item } else { word }
}

fn without_notes(item: &str) -> &str {
    let end = SEPARATORS.iter().filter_map(|separator| item.find(separator)).min();
    let mut word = item[..end.unwrap_or(item.len())].trim_end();
    while let Some((rest, last)) = word.rsplit_once(' ')
        && NOTES.contains(&last.trim_end_matches('.'))
    {
        word = rest.trim_end_matches([' ', ',']);
    }
    word
}

//! The word in a line of a vocabulary list.

use crate::Language;

/// What people write after a headword.
const NOTES: [&str; 12] =
    ["n", "v", "adj", "adv", "prep", "conj", "phr", "pl", "sth", "sb", "smth", "s.th"];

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
        let (item, is_entry) = (item.trim(), |word: &str| !self.readings(word).is_empty());
        if item.chars().all(char::is_alphabetic) || is_entry(item) {
            return item;
        }
        let mut word = item.trim_start_matches(|c: char| !c.is_alphabetic());
        // In `3D` and `10-year` the number is part of the word.
        if item[..item.len() - word.len()].trim_end_matches('-').ends_with(char::is_numeric) {
            word = item;
        }
        let ends =
            ["(", "[", ":", "=", " - ", "–", "—", "\t"].iter().filter_map(|mark| word.find(mark));
        word = word[..ends.min().unwrap_or(word.len())].trim_end();
        while let Some((rest, last)) = word.rsplit_once(' ')
            && NOTES.contains(&last.trim_end_matches('.'))
        {
            word = rest.trim_end_matches([' ', ',']);
        }
        let is_article = |first: &str| {
            ["to", "a", "an", "the"].iter().any(|article| article.eq_ignore_ascii_case(first))
        };
        let bare = word.split_once(' ').filter(|(first, _)| is_article(first) && !is_entry(word));
        Some(bare.map_or(word, |(_, rest)| rest.trim_start()))
            .filter(|word| !word.is_empty())
            .unwrap_or(item)
    }
}

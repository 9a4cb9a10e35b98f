//! Keeps the forms of one word on one side of every split.

use evls_core::{Result, Training, Words};
use evls_nlp::{Language, Tag, normalize, stems};
use rustc_hash::FxHashMap;

/// Groups the rows by lemma, so that no pipeline is fitted on `mouse` and then tested on `mice`.
///
/// A spelling that can be a form of two lemmas, as `leaves` can, joins their groups.
///
/// ```
/// use evls::{Training, Words};
///
/// let data = Training::new(Words::from_iter(["mouse", "cat", "Mice"]));
/// let data = evls::grouped_by_lemma(data, &evls::english())?;
/// assert!(data.group(0) == data.group(2) && data.group(0) != data.group(1));
/// # Ok::<(), evls::Error>(())
/// ```
pub fn grouped_by_lemma(data: Training<Words>, language: &Language) -> Result<Training<Words>> {
    // Each row points to an earlier row of its group, or to itself if it is the first.
    let mut earlier: Vec<usize> = (0..data.len()).collect();
    let mut first_with: FxHashMap<String, usize> = FxHashMap::default();
    for (row, own) in data.rows().iter().enumerate() {
        for lemma in possible_lemmas(&own.word, language) {
            let other = *first_with.entry(lemma).or_insert(row);
            let own_group = first_of_group(&earlier, row);
            let other_group = first_of_group(&earlier, other);
            earlier[own_group.max(other_group)] = own_group.min(other_group);
        }
    }
    data.with_groups((0..earlier.len()).map(|row| first_of_group(&earlier, row)))
}

fn first_of_group(earlier: &[usize], mut row: usize) -> usize {
    while earlier[row] != row {
        row = earlier[row];
    }
    row
}

fn possible_lemmas(word: &str, language: &Language) -> Vec<String> {
    let spelling = normalize(word.trim());
    let mut lemmas: Vec<String> =
        language.readings(word).iter().map(|entry| normalize(entry.lemma)).collect();
    if lemmas.is_empty() {
        // The lexicon cannot say whether a name or a rare term is a plural.
        lemmas.extend(stems(&spelling, Tag::Nouns));
    }
    lemmas.push(spelling);
    lemmas
}

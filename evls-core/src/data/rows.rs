//! The batches that are plain lists: words, documents and signals.

use std::ops::Deref;

use super::{Batch, Pos, number_key, pick};

/// A word or phrase to be judged, with whatever is known of its use.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct WordRow {
    /// The word or phrase, in any inflection.
    pub word: String,
    /// Its part of speech.
    pub pos: Option<Pos>,
    /// A sentence that contains it.
    pub sentence: Option<String>,
}

impl WordRow {
    /// A word of which nothing else is known.
    pub fn new(word: impl Into<String>) -> Self {
        Self { word: word.into(), ..Self::default() }
    }

    /// Sets the part of speech.
    pub fn with_pos(self, pos: Pos) -> Self {
        Self { pos: Some(pos), ..self }
    }

    /// Sets the sentence.
    pub fn with_sentence(self, sentence: impl Into<String>) -> Self {
        Self { sentence: Some(sentence.into()), ..self }
    }
}

impl From<&str> for WordRow {
    fn from(word: &str) -> Self {
        Self::new(word)
    }
}

/// Defines a batch that is a list of rows. `$key` turns a row into its [`Batch::row_key`].
macro_rules! list_batch {
    ($(#[$doc:meta])* $name:ident($row:ty), $kind:literal, $key:expr) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Default, PartialEq)]
        pub struct $name(Vec<$row>);

        impl Deref for $name {
            type Target = [$row];

            fn deref(&self) -> &[$row] {
                &self.0
            }
        }

        impl<T: Into<$row>> FromIterator<T> for $name {
            fn from_iter<I: IntoIterator<Item = T>>(rows: I) -> Self {
                Self(rows.into_iter().map(Into::into).collect())
            }
        }

        impl Batch for $name {
            const KIND: &'static str = $kind;

            fn len(&self) -> usize {
                self.0.len()
            }

            fn select(&self, rows: &[usize]) -> Self {
                Self(pick(&self.0, rows))
            }

            fn row_key(&self, row: usize) -> Vec<u8> {
                $key(&self.0[row])
            }
        }
    };
}

list_batch! {
    /// A batch of words.
    ///
    /// ```
    /// use evls_core::{Pos, WordRow, Words};
    ///
    /// let words = Words::from_iter(["cat".into(), WordRow::new("dog").with_pos(Pos::Verb)]);
    /// assert_eq!(words[1].word, "dog");
    /// ```
    Words(WordRow), "words", |row: &WordRow| format!("{row:?}").into_bytes()
}

list_batch! {
    /// A batch of texts.
    Documents(String), "documents", |text: &String| text.clone().into_bytes()
}

list_batch! {
    /// A batch of series, which may differ in length.
    Signals(Vec<f64>), "signals", |series: &[f64]| series.iter().flat_map(|&x| number_key(x)).collect()
}

//! The columns that describe a word's sentence.

use super::mean;
use super::resolve::Resolved;
use crate::lexicon::{EntryId, Statistics};
use crate::{Kind, Language, Token};

const NAMES: [&str; 10] = [
    "sentence.length",
    "sentence.position",
    "sentence.frequency",
    "sentence.rarer_words",
    "sentence.names",
    "sentence.numbers",
    "sentence.name_beside",
    "sentence.similarity",
    "ngram.with_previous",
    "ngram.with_next",
];

/// How many dimensions of the sentence's mean embedding are columns. They tell its genre.
const TOPICS: usize = 12;

/// Where the statistics that these columns read lie among all the statistics.
pub struct SentenceColumns {
    embedding: Vec<usize>,
    frequency: Option<usize>,
}

impl SentenceColumns {
    pub fn new(statistics: &Statistics) -> Self {
        let columns = statistics.names().enumerate();
        Self {
            embedding: columns
                .filter(|(_, name)| name.starts_with("embedding."))
                .map(|(at, _)| at)
                .collect(),
            frequency: statistics.names().position(|name| name == "frequency.written"),
        }
    }

    pub fn names() -> impl Iterator<Item = String> {
        let topics = (0..TOPICS).map(|topic| format!("sentence.topic_{topic}"));
        NAMES.into_iter().map(String::from).chain(topics)
    }

    /// Adds the row's values. All are missing if it has no sentence.
    pub fn extend(&self, language: &Language, row: &Resolved, out: &mut Vec<f64>) {
        let Some((before, after)) = &row.around else {
            out.extend([f64::NAN; NAMES.len() + TOPICS]);
            return;
        };
        let statistics = &language.statistics;
        let tokens = || before.iter().chain(after);
        let entries: Vec<EntryId> = tokens()
            .filter_map(|token| if let Kind::Entry(id) = token.kind { Some(id) } else { None })
            .collect();
        let frequencies = || entries.iter().filter_map(|&id| statistics.cell(id, self.frequency?));
        let share = |kind| mean(tokens().map(|token| f64::from(token.kind == kind)));
        let topic = self.topic(statistics, &entries);
        let own = row.rarest();
        let similarity = match own.entry {
            Some(entry) => self.similarity(statistics, entry.id, &topic),
            None => f64::NAN,
        };
        let pair_frequency = |first: &str, second: &str| {
            language.counts.as_ref().map_or(0.0, |counts| counts.pair_frequency(first, second))
        };
        let previous = before.last();
        let next = after.first();
        let is_name = |token: Option<&Token>| token.is_some_and(|token| token.kind == Kind::Name);
        let length = (before.len() + 1 + after.len()) as f64;
        let values: [f64; NAMES.len()] = [
            length.ln(),
            before.len() as f64 / length,
            mean(frequencies()),
            (frequencies().filter(|&other| other < own.form.zipf()).count() as f64).ln_1p(),
            share(Kind::Name),
            share(Kind::Number),
            f64::from(is_name(previous) || is_name(next)),
            similarity,
            previous.map_or(0.0, |token| pair_frequency(&token.lemma, own.lemma())),
            next.map_or(0.0, |token| pair_frequency(own.lemma(), &token.lemma)),
        ];
        out.extend(values.iter().chain(&topic[..TOPICS]));
    }

    fn embed(&self, statistics: &Statistics, id: EntryId) -> impl Iterator<Item = f64> {
        self.embedding.iter().map(move |&at| statistics.cell(id, at).unwrap_or(0.0))
    }

    /// The mean embedding of the entries, with at least [`TOPICS`] dimensions.
    fn topic(&self, statistics: &Statistics, entries: &[EntryId]) -> Vec<f64> {
        let mut topic = vec![0.0; self.embedding.len().max(TOPICS)];
        for &id in entries {
            for (mean, x) in topic.iter_mut().zip(self.embed(statistics, id)) {
                *mean += x / entries.len() as f64;
            }
        }
        topic
    }

    /// The cosine between an entry's embedding and `topic`.
    fn similarity(&self, statistics: &Statistics, id: EntryId, topic: &[f64]) -> f64 {
        let own_squares: f64 = self.embed(statistics, id).map(|x| x * x).sum();
        let topic_squares: f64 = topic.iter().map(|x| x * x).sum();
        let dot: f64 = self.embed(statistics, id).zip(topic).map(|(x, y)| x * y).sum();
        dot / (own_squares * topic_squares).sqrt().max(1e-9)
    }
}

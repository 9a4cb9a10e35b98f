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
                .map(|c| c.0)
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
            return out.extend([f64::NAN; NAMES.len() + TOPICS]);
        };
        let statistics = &language.statistics;
        let tokens = || before.iter().chain(after);
        let entries: Vec<EntryId> = tokens()
            .filter_map(|token| if let Kind::Entry(id) = token.kind { Some(id) } else { None })
            .collect();
        let frequencies = || entries.iter().filter_map(|&id| statistics.cell(id, self.frequency?));
        let share = |kind| mean(tokens().map(|token| f64::from(token.kind == kind)));
        let embed =
            |id| self.embedding.iter().map(move |&at| statistics.cell(id, at).unwrap_or(0.0));
        let mut topic = vec![0.0; self.embedding.len().max(TOPICS)];
        for &id in &entries {
            topic.iter_mut().zip(embed(id)).for_each(|(sum, x)| *sum += x / entries.len() as f64);
        }
        let own = &row.words[0];
        let similarity = own.entry.map_or(f64::NAN, |entry| {
            let squares = embed(entry.id).map(|x| x * x).sum::<f64>()
                * topic.iter().map(|x| x * x).sum::<f64>();
            embed(entry.id).zip(&topic).map(|(x, y)| x * y).sum::<f64>() / squares.sqrt().max(1e-9)
        });
        let lemma = own.entry.map_or(own.spelling.as_str(), |entry| entry.lemma);
        let (previous, next) = (before.last(), after.first());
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
            previous.map_or(0.0, |token| statistics.pair_frequency(&token.lemma, lemma)),
            next.map_or(0.0, |token| statistics.pair_frequency(lemma, &token.lemma)),
        ];
        out.extend(values.iter().chain(&topic[..TOPICS]));
    }
}

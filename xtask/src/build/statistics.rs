//! The corpus statistics of each entry. None comes from a label.

use std::collections::BTreeSet;

use anyhow::Result;
use evls::nlp::build::{Column, CorpusCounts, FormSource, Statistics};
use evls::nlp::{Entry, Language};

use super::usage::Usage;
use super::variants::Variants;
use super::{Corpora, embeddings, slices, usage};
use crate::sources::tubelex::{Counts, GENRES};
use crate::sources::wordnet::OPEN_CLASSES;
use crate::sources::{Folders, Map};

/// WordNet's fields of animals, artifacts, body parts, food, places, objects, plants and substances.
const CONCRETE_FIELDS: [u32; 8] = [5, 6, 8, 13, 15, 17, 20, 27];
/// The genres that have a column. The others are small, or say little.
const TELLING_GENRES: [&str; 8] =
    ["howto", "gaming", "entertainment", "education", "science", "people", "news", "travel"];

struct Columns<'a> {
    language: &'a Language,
    all: Vec<Column>,
}

impl Columns<'_> {
    /// Values are rounded to `step`. A word outside the lexicon gets `unknown`, or else the value of its parts.
    fn add(&mut self, name: &str, step: f64, unknown: Option<f64>, value: impl Fn(Entry) -> f64) {
        let values = self.language.entries().map(value).collect();
        self.all.push(Column { name: name.to_owned(), step, unknown, values });
    }
}

fn log(count: f64) -> f64 {
    (1.0 + count).log10()
}

fn entropy(counts: impl Iterator<Item = f64> + Clone) -> f64 {
    let total: f64 = counts.clone().sum();
    counts.filter(|&count| count > 0.0).map(|count| count / total * (total / count).ln()).sum()
}

pub fn measure(
    folders: &Folders,
    corpora: &Corpora,
    language: &Language,
    forms: &[FormSource],
    shares: &[f64],
    variants: &Variants,
) -> Result<(Statistics, CorpusCounts)> {
    let mut columns = Columns { language, all: Vec::new() };
    let (usage, pairs) = usage::count(corpora, language);
    written(&mut columns, corpora, forms, shares, variants);
    encyclopedia(&mut columns, &usage, variants);
    spoken(&mut columns, corpora, variants);
    sounds(&mut columns, &corpora.pronunciations);
    senses(&mut columns, corpora);
    families(&mut columns, corpora);
    columns.all.extend(embeddings::columns(folders, corpora, language)?);
    let statistics = Statistics::new(&columns.all, &usage::letters(corpora, language));
    Ok((statistics, CorpusCounts::new(&pairs, &slices::count(corpora, language))))
}

/// Each entry's uses, in a billion words, in forms other than its lemma.
fn inflected_uses(language: &Language, forms: &[FormSource]) -> Vec<f64> {
    let mut uses = vec![0.0; language.entries().len()];
    for form in forms {
        let Some(&(_, likeliest)) = form.readings.first() else { continue };
        let ids: BTreeSet<_> = form.readings.iter().map(|&(_, id)| id).collect();
        for id in ids {
            if !language.entry(id).lemma.eq_ignore_ascii_case(&form.spelling) {
                let share = if id == likeliest { 0.8 } else { 0.1 };
                uses[id.index()] += share * 10_f64.powf(form.zipf);
            }
        }
    }
    uses
}

fn written(
    columns: &mut Columns,
    corpora: &Corpora,
    forms: &[FormSource],
    shares: &[f64],
    variants: &Variants,
) {
    let language = columns.language;
    let frequencies = &corpora.frequencies;
    let uses = |id| 10_f64.powf(frequencies.zipf(&language.entry(id).lemma.to_lowercase())) - 1.0;
    columns.add("frequency.written", 0.05, Some(0.0), |entry| {
        log(variants.of(entry.id).map(uses).sum())
    });
    let inflected = inflected_uses(language, forms);
    columns.add("frequency.in_pos", 0.1, Some(0.0), |entry| {
        log(variants
            .of(entry.id)
            .map(|id| uses(id) * shares[id.index()] + inflected[id.index()])
            .sum())
    });
    columns.add("frequency.abroad", 0.25, Some(0.0), |entry| {
        frequencies.abroad(&entry.lemma.to_lowercase()).sum::<f64>()
            / frequencies.foreign.len() as f64
    });
    columns.add("pos.share", 0.1, Some(0.0), |entry| shares[entry.id.index()].log10().max(-2.5));
}

fn encyclopedia(columns: &mut Columns, usage: &[Usage], variants: &Variants) {
    let log_total = |entry: Entry, count: fn(&Usage) -> f64| {
        log(variants.of(entry.id).map(|id| count(&usage[id.index()])).sum())
    };
    columns.add("frequency.encyclopedia", 0.1, Some(0.0), |entry| {
        log_total(entry, |usage| usage.uses)
    });
    columns.add("dispersion.articles", 0.1, Some(0.0), |entry| {
        log_total(entry, |usage| usage.articles)
    });
    columns.add("ngram.neighbours", 0.1, Some(0.0), |entry| {
        log_total(entry, |usage| usage.neighbours)
    });
    columns.add("dispersion.subjects", 0.2, Some(0.0), |entry| {
        entropy(usage[entry.id.index()].by_subject.values().copied())
    });
}

fn spoken(columns: &mut Columns, corpora: &Corpora, variants: &Variants) {
    let language = columns.language;
    let all = &corpora.subtitles.total;
    let total = |entry: Entry, of: &dyn Fn(&Counts) -> f64| {
        let counts = |id| corpora.subtitles.lemmas.get(&language.entry(id).lemma.to_lowercase());
        variants.of(entry.id).filter_map(counts).map(of).sum::<f64>()
    };
    columns.add("frequency.subtitles", 0.05, Some(0.0), |entry| {
        log(total(entry, &|c| c.uses) * 1e9 / all.uses)
    });
    columns.add("dispersion.videos", 0.1, Some(0.0), |entry| log(total(entry, &|c| c.videos)));
    columns.add("dispersion.channels", 0.05, Some(0.0), |entry| log(total(entry, &|c| c.channels)));
    let rate = |entry: Entry, genre: usize| total(entry, &|c| c.genres[genre]) / all.genres[genre];
    columns.add("dispersion.genres", 0.15, Some(0.0), |entry| {
        entropy((0..GENRES.len()).map(|genre| rate(entry, genre)))
    });
    for (genre, name) in GENRES.iter().enumerate().filter(|(_, name)| TELLING_GENRES.contains(name))
    {
        columns.add(&format!("genre.{name}"), 0.25, Some(0.0), |entry| {
            let expected = total(entry, &|c| c.uses) * all.genres[genre] / all.uses;
            ((total(entry, &|c| c.genres[genre]) + 5.0) / (expected + 5.0)).ln()
        });
    }
}

/// Without a pronunciation, each run of vowel letters is taken as a vowel, and the first as stressed.
fn guess_phonemes(word: &str) -> Vec<String> {
    let is_vowel = |letter: &u8| b"aeiouy".contains(letter);
    let letters = word.trim_end_matches('e').as_bytes();
    let runs = letters.chunk_by(|a, b| a == b || (is_vowel(a) && is_vowel(b)));
    runs.map(|run| if is_vowel(&run[0]) { "V1" } else { "C" }).map(String::from).collect()
}

fn sounds(columns: &mut Columns, pronunciations: &Map<String, Vec<String>>) {
    let phonemes = |entry: Entry| {
        let word = entry.lemma.to_lowercase();
        pronunciations.get(&word).cloned().unwrap_or_else(|| guess_phonemes(&word))
    };
    let is_vowel = |phoneme: &String| phoneme.ends_with(char::is_numeric);
    let vowels = |entry: Entry| phonemes(entry).into_iter().filter(is_vowel);
    columns.add("sound.phonemes", 1.0, None, |entry| phonemes(entry).len().min(16) as f64);
    columns.add("sound.syllables", 1.0, None, |entry| vowels(entry).count().min(7) as f64);
    columns.add("sound.stress", 1.0, None, |entry| {
        let stressed = vowels(entry).position(|vowel| vowel.ends_with('1'));
        stressed.unwrap_or(0).min(4) as f64
    });
    columns.add("sound.consonant_run", 1.0, None, |entry| {
        let longest = phonemes(entry).split(is_vowel).map(|run| run.len()).max();
        longest.unwrap_or(0).min(4) as f64
    });
}

fn senses(columns: &mut Columns, corpora: &Corpora) {
    let net = &corpora.wordnet;
    let count = |lemma: &str, pos| net.senses(lemma, pos).count() as f64;
    let first = |entry: Entry| net.senses(entry.lemma, entry.pos).next();
    columns.add("senses.in_pos", 0.1, Some(0.0), |entry| log(count(entry.lemma, entry.pos)));
    columns.add("senses.all", 0.1, Some(0.0), |entry| {
        log(OPEN_CLASSES.into_iter().map(|pos| count(entry.lemma, pos)).sum())
    });
    columns.add("senses.tagged", 0.1, Some(0.0), |entry| log(net.tagged(entry.lemma, entry.pos)));
    columns.add("senses.depth", 2.0, None, |entry| {
        first(entry).map_or(0, |sense| net.ancestors(sense).count()) as f64
    });
    columns.add("senses.concrete", 1.0, None, |entry| {
        first(entry).is_some_and(|sense| CONCRETE_FIELDS.contains(&sense.field)).into()
    });
    // How much commoner the commonest synonym is.
    columns.add("senses.behind_synonym", 0.5, None, |entry| {
        let zipfs = first(entry)
            .into_iter()
            .flat_map(|sense| &sense.words)
            .map(|word| corpora.frequencies.zipf(word));
        (zipfs.fold(0.0, f64::max) - corpora.frequencies.zipf(entry.lemma)).max(0.0)
    });
}

/// A family is the words that one link of derivation or affixing leads to.
fn families(columns: &mut Columns, corpora: &Corpora) {
    let language = columns.language;
    let net = &corpora.wordnet;
    let mut relatives: Map<&str, BTreeSet<&str>> = Map::default();
    let derived = net.synsets.values().flat_map(|synset| {
        synset.derived.iter().map(|link| (synset.words[link.from_word].as_str(), net.target(link)))
    });
    let affixed = language.entries().flat_map(|entry| {
        language.parts(entry.lemma).into_iter().map(move |part| (entry.lemma, part.lemma))
    });
    for (a, b) in derived.chain(affixed).filter(|(a, b)| a != b) {
        relatives.entry(a).or_default().insert(b);
        relatives.entry(b).or_default().insert(a);
    }
    columns.add("family.size", 0.2, Some(0.0), |entry| {
        log(relatives.get(entry.lemma).map_or(0, BTreeSet::len) as f64)
    });
    columns.add("family.frequency", 0.2, None, |entry| {
        let family = relatives.get(entry.lemma).into_iter().flatten().chain([&entry.lemma]);
        log(family.map(|word| 10_f64.powf(corpora.frequencies.zipf(&word.to_lowercase()))).sum())
    });
}

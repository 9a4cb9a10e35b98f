//! The steps from the sources to a grader.

mod blend;
mod embeddings;
mod entries;
mod forms;
mod glossary;
mod names;
mod ratings;
mod slices;
mod statistics;
mod tagging;
mod text_scale;
mod usage;
mod variants;

use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, ensure};
use evls::nlp::build::{Phrase, Phrases, RatingTable, Variants, Vocabulary, WordFacts};
use evls::nlp::{Entry, Language};
use evls::{Cefr, Grader, Pos, TextScale, Training, WordRow, pipelines};

use crate::sources::lexicon::Rated;
use crate::sources::tubelex::Tubelex;
use crate::sources::wikipedia::Article;
use crate::sources::wordfreq::Frequencies;
use crate::sources::wordnet::WordNet;
use crate::sources::{self, Folders, Map};

const SEED: u64 = 7;

/// The sources that several steps read.
pub struct Corpora {
    rated: Map<(String, Pos), Rated>,
    wordnet: WordNet,
    frequencies: Frequencies,
    subtitles: Tubelex,
    articles: Vec<Article>,
    pronunciations: Map<String, Vec<String>>,
    treebank: Vec<Vec<sources::treebank::TaggedWord>>,
}

impl Corpora {
    fn read(folders: &Folders) -> Result<Self> {
        let rated = sources::lexicon::rated(folders)?;
        Ok(Self {
            rated: rated.into_iter().map(|one| ((one.lemma.clone(), one.pos), one)).collect(),
            wordnet: WordNet::read(folders)?,
            frequencies: Frequencies::read(folders)?,
            subtitles: sources::tubelex::read(folders)?,
            pronunciations: sources::cmudict::read(folders)?,
            articles: sources::wikipedia::read(folders)?,
            treebank: sources::treebank::read(folders)?,
        })
    }

    fn rated(&self, lemma: &str, pos: Pos) -> Option<&Rated> {
        self.rated.get(&(lemma.to_owned(), pos))
    }

    /// The lexicon's lines for an entry and for its other spellings, its own first.
    fn rated_spellings(
        &self,
        language: &Language,
        variants: &variants::Variants,
        entry: Entry,
    ) -> Vec<&Rated> {
        let others = variants.of(entry.id).filter(|&id| id != entry.id);
        let entries = [entry].into_iter().chain(others.map(|id| language.entry(id)));
        entries.filter_map(|entry| self.rated(entry.lemma, entry.pos)).collect()
    }
}

impl WordFacts for Corpora {
    fn zipf(&self, spelling: &str) -> f64 {
        self.frequencies.zipf(spelling)
    }

    fn rating(&self, entry: Entry) -> Option<f64> {
        self.rated(entry.lemma, entry.pos).map(|rated| rated.rating)
    }

    fn irregular(&self) -> &Map<(String, Pos), Vec<String>> {
        &self.wordnet.irregular
    }
}

/// The entries that are to be found in text as phrases.
fn phrases(corpora: &Corpora, vocabulary: &Vocabulary) -> Phrases {
    let phrase = |Entry { id, lemma, pos }| {
        let rated = corpora.rated(lemma, pos)?;
        Some(Phrase { id, kind: rated.phrase?, motion: rated.motion })
    };
    Phrases::new(vocabulary, vocabulary.entries().filter_map(phrase))
}

fn with_ratings_and_glossary(
    folders: &Folders,
    corpora: &Corpora,
    vocabulary: &Vocabulary,
    language: Language,
    variants: &variants::Variants,
) -> Result<Language> {
    let ratings = ratings::of_entries(corpora, &language, variants)?;
    let retired = sources::lexicon::retired(folders)?;
    let glossary = glossary::of_entries(corpora, &language, variants, &ratings)
        .with_retired_keys(retired.clone());
    let main_spellings = variants::main_spellings(corpora, vocabulary, variants)?;
    let language = language
        .with_ratings(RatingTable::new(ratings))
        .with_glossary(glossary, Variants::new(main_spellings));
    for (key, _) in retired {
        ensure!(language.find_sense(&key).is_some(), "the successor of {key} is no present sense");
    }
    Ok(language)
}

/// Trains the default pipeline on the words of the CEFR lists.
fn fit_classifier(language: &Language, cefr: &[(WordRow, Cefr)]) -> Result<Grader> {
    let words = cefr.iter().map(|(row, _)| row.clone()).collect();
    let targets = Cefr::targets(cefr.iter().map(|&(_, level)| level))?;
    let data = Training::labelled(words, targets)?.grouped_by_word();
    let pipeline = pipelines::named("default")?.builder(&pipelines::registry())?.seed(SEED);
    let language = Arc::new(language.without_packs());
    Ok(Grader::fit_language(language, TextScale::default(), &pipeline, &data)?)
}

/// The grader without its packs, and the whole language, which has them.
pub fn model(folders: &Folders) -> Result<(Grader, Language)> {
    let start = Instant::now();
    let done = |step: &str| eprintln!("{:4.0} s  {step}", start.elapsed().as_secs_f64());
    let corpora = Corpora::read(folders)?;
    let vocabulary = entries::choose(&corpora, &sources::lexicon::rejected(folders)?)?;
    let shares = entries::pos_shares(&corpora, &vocabulary);
    let forms = forms::all(&corpora, &vocabulary, &shares);
    let vocabulary = vocabulary.with_forms(forms.clone());
    done(&format!("{} entries, {} forms", vocabulary.entries().len(), forms.len()));

    let tagger =
        tagging::train(&corpora, &vocabulary, &forms, &sources::lexicon::contexts(folders)?);
    let language = Language::new(vocabulary.clone(), tagger, phrases(&corpora, &vocabulary));
    done("tagger");

    let variants = variants::find(&corpora, &vocabulary);
    let (statistics, counts) =
        statistics::measure(folders, &corpora, &language, &forms, &shares, &variants)?;
    let language = language.with_statistics(statistics, counts);
    done("statistics");
    let language = with_ratings_and_glossary(folders, &corpora, &vocabulary, language, &variants)?;
    done("ratings");

    let cefr = sources::labels::cefr(folders)?;
    let grader = fit_classifier(&language, &cefr)?;
    let grader = blend::with_labels(folders, &corpora, grader, &cefr, &variants)?;
    done("grades");
    let scale = text_scale::fit(folders, &grader)?;
    done(&format!("{scale:.3?}"));
    Ok((grader.with_text_scale(scale), language))
}

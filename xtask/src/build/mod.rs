//! The steps from the sources to a grader.

mod blend;
mod embeddings;
mod entries;
mod forms;
mod glossary;
mod names;
mod readings;
mod slices;
mod statistics;
mod tagging;
mod text_scale;
mod usage;
mod variants;

use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use evls::nlp::build::{Phrase, Phrases};
use evls::nlp::{Entry, Language};
use evls::{Cefr, Grader, Pos, TextScale, Training, pipelines};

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
    treebank: Vec<Vec<sources::treebank::Word>>,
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
}

pub fn model(folders: &Folders) -> Result<Grader> {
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
    let phrase = |Entry { id, lemma, pos }| {
        let rated = corpora.rated(lemma, pos)?;
        Some(Phrase { id, kind: rated.phrase?, motion: rated.motion })
    };
    let phrases = Phrases::new(&vocabulary, vocabulary.entries().filter_map(phrase));
    let language = Language::new(vocabulary.clone(), tagger, phrases);
    done("tagger");

    let variants = variants::find(&corpora, &vocabulary);
    let statistics = statistics::measure(folders, &corpora, &language, &forms, &shares, &variants)?;
    let language = language.with_statistics(statistics);
    done("statistics");
    let language = Arc::new(glossary::add(&corpora, language, &variants)?);
    done("ratings");

    let cefr = sources::labels::cefr(folders)?;
    let words = cefr.iter().map(|(row, _)| row.clone()).collect();
    let data = Training::labelled(words, Cefr::targets(cefr.iter().map(|&(_, level)| level))?)?
        .grouped_by_word();
    let pipeline = pipelines::named("default")?.builder(&pipelines::registry())?.seed(SEED);
    let grader = Grader::fit_language(language, TextScale::default(), &pipeline, &data)?;
    let grader = blend::with_labels(folders, &corpora, grader, &cefr, &variants)?;
    done("grades");
    let scale = text_scale::fit(folders, &grader)?;
    done(&format!("{scale:.3?}"));
    Ok(grader.with_text_scale(scale))
}

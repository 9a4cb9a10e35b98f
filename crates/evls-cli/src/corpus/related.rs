//! The commands that compare words.

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use evls::Grader;
use evls::core::persist::write_atomically;
use evls::nlp::corpus::{Corpus, Partner, Usage};
use evls::nlp::documents::WordVectors;
use evls_charts::{is_network, network};
use evls_io::corpus::read_vectors;
use evls_io::header::{WORD_1, WORD_2};
use evls_io::{Sheet, for_terminal};
use serde_json::{Value, json};

use crate::destination::require_free;
use crate::options::ReportFormat;

#[derive(Args)]
struct Source {
    /// A corpus from `evls corpus build`
    corpus: PathBuf,
    /// A word2vec or GloVe file to use in place of the corpus's own vectors
    #[arg(long, value_name = "FILE")]
    vectors: Option<PathBuf>,
}

impl Source {
    fn vectors<'c>(&self, corpus: &'c Corpus) -> Result<Cow<'c, WordVectors>> {
        match &self.vectors {
            Some(path) => Ok(Cow::Owned(read_vectors(path)?)),
            None => Ok(Cow::Borrowed(corpus.vectors())),
        }
    }
}

#[derive(Args)]
pub struct Related {
    #[command(flatten)]
    source: Source,
    /// A word in any form, or a phrase in quotes
    word: String,
    /// Count the words that go with it in this category only
    #[arg(long, value_name = "NAME")]
    category: Option<String>,
    /// How many words of each kind to list
    #[arg(long, default_value_t = 10, value_name = "N")]
    top: usize,
    /// Also draw the word's network into this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// How to write the answer
    #[arg(long, default_value = "text", ignore_case = true)]
    format: ReportFormat,
}

impl Related {
    pub fn run(self) -> Result<()> {
        let corpus = Corpus::load(&self.source.corpus)?;
        let corpus_name = || self.source.corpus.display().to_string();
        let vectors = self.source.vectors(&corpus)?;
        let word = corpus.find(&evls::english(), &self.word).with_context(corpus_name)?;
        let mut partners =
            corpus.partners(word, self.category.as_deref()).with_context(corpus_name)?;
        partners.truncate(self.top);
        let answer = Answer {
            word,
            usage: corpus.usage(word),
            vectors: &vectors,
            similar: vectors.nearest(word, self.top),
            partners,
            examples: corpus.examples(word),
        };
        if let Some(path) = &self.svg {
            let is_chart = |old: &Path| is_network(&evls_io::recognize::start(old));
            require_free(path, self.source.vectors.as_deref(), "a chart from evls", is_chart)?;
            write_atomically(path, answer.svg()?.as_bytes())?;
        }
        match self.format {
            ReportFormat::Jsonl => writeln!(io::stdout(), "{}", answer.json())?,
            ReportFormat::Text => {
                io::stdout().write_all(for_terminal(&answer.text()).as_bytes())?
            }
        }
        Ok(())
    }
}

/// What a corpus tells of one word.
struct Answer<'a> {
    word: &'a str,
    usage: Usage,
    vectors: &'a WordVectors,
    /// Each with the cosine of its vector and the word's.
    similar: Vec<(&'a str, f32)>,
    partners: Vec<Partner<'a>>,
    examples: Vec<&'a str>,
}

impl Answer<'_> {
    fn svg(&self) -> Result<String> {
        let similar: Vec<_> = self.similar.iter().map(|&(word, _)| word).collect();
        let partners: Vec<_> = self.partners.iter().map(|partner| partner.lemma).collect();
        Ok(network(&Grader::english(), self.vectors, self.word, &similar, &partners)?)
    }

    fn json(&self) -> Value {
        let similar: Vec<_> = self
            .similar
            .iter()
            .map(|(word, cosine)| json!({"word": word, "similarity": cosine}))
            .collect();
        let partners: Vec<_> = self
            .partners
            .iter()
            .map(|Partner { lemma, count, pmi }| json!({"word": lemma, "count": count, "pmi": pmi}))
            .collect();
        json!({
            "word": self.word,
            "count": self.usage.count,
            "documents": self.usage.documents,
            "similar": similar,
            "goes_with": partners,
            "examples": self.examples,
        })
    }

    fn text(&self) -> String {
        let similar_title = if self.vectors.words().is_empty() {
            "Similar (it has no vectors; `evls corpus merge` adds them)"
        } else {
            "Similar"
        };
        let similar = self.similar.iter().map(|(word, cosine)| format!("{word:22} {cosine:.2}"));
        let partners = self
            .partners
            .iter()
            .map(|Partner { lemma, count, pmi }| format!("{lemma:22} {count:>6}×  PMI {pmi:.1}"));
        let Usage { count, documents } = self.usage;
        let mut text = format!("{}: {count} uses in {documents} documents\n", self.word);
        text += &section(similar_title, similar.collect());
        text += &section("Goes with", partners.collect());
        text += &section("Examples", self.examples.iter().map(ToString::to_string).collect());
        text
    }
}

fn section(title: &str, lines: Vec<String>) -> String {
    if lines.is_empty() {
        return format!("\n{title}\n  (the corpus has too little to tell)\n");
    }
    format!("\n{title}\n  {}\n", lines.join("\n  "))
}

#[derive(Args)]
pub struct Similarity {
    #[command(flatten)]
    source: Source,
    /// CSV, TSV or XLSX with `word1` and `word2`. An unknown word leaves the cell empty
    table: PathBuf,
}

impl Similarity {
    pub fn run(self) -> Result<()> {
        let corpus = Corpus::load(&self.source.corpus)?;
        let sheet = Sheet::open(&self.table, &[WORD_1, WORD_2])?;
        let vectors = self.source.vectors(&corpus)?;
        let english = evls::english();
        let path = self.source.corpus.display();
        ensure!(
            !vectors.words().is_empty(),
            "{path}: it has no vectors; `evls corpus merge {path} --out {path}` adds them"
        );
        // The corpus's own vectors go by lemma. Others may have the word as it is written.
        let is_own = self.source.vectors.is_none();
        let key = |word| {
            if is_own || vectors.get(word).is_none() {
                corpus.lemma(&english, word)
            } else {
                Some(word)
            }
        };
        let cosine = |(a, b)| vectors.similarity(key(a)?, key(b)?);
        let pairs = sheet.texts(WORD_1)?.into_iter().zip(sheet.texts(WORD_2)?);
        let cells =
            pairs.map(|pair| [cosine(pair).map_or(String::new(), |cosine| format!("{cosine:.4}"))]);
        // People's ratings often go by that name, and must not be lost.
        Ok(sheet.clone().renamed("similarity", "given_similarity").write_with(
            ["similarity"],
            cells,
            io::stdout(),
        )?)
    }
}

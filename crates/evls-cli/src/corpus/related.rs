//! The commands that compare words.

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use evls::Grader;
use evls::core::persist::write_atomically;
use evls::nlp::corpus::Corpus;
use evls::nlp::documents::WordVectors;
use evls_io::corpus::{network, read_vectors};
use evls_io::header::{WORD_1, WORD_2};
use evls_io::{Sheet, for_terminal};
use serde_json::json;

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
        Ok(self
            .vectors
            .as_deref()
            .map(read_vectors)
            .transpose()?
            .map_or(Cow::Borrowed(corpus.vectors()), Cow::Owned))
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
        let (corpus, place) =
            (Corpus::load(&self.source.corpus)?, || self.source.corpus.display().to_string());
        let (vectors, word) = (
            self.source.vectors(&corpus)?,
            corpus.find(&evls::english(), &self.word).with_context(place)?,
        );
        let (similar, usage, examples) =
            (vectors.nearest(word, self.top), corpus.usage(word), corpus.examples(word));
        let mut partners = corpus.partners(word, self.category.as_deref()).with_context(place)?;
        partners.truncate(self.top);
        if let Some(path) = &self.svg {
            require_free(
                path,
                self.source.vectors.as_deref(),
                "a chart from evls",
                evls_io::recognize::is_word_network,
            )?;
            let (left, right): (Vec<_>, Vec<_>) =
                (similar.iter().map(|s| s.0).collect(), partners.iter().map(|p| p.lemma).collect());
            write_atomically(
                path,
                network(&Grader::english(), &vectors, word, &left, &right)?.as_bytes(),
            )?;
        }
        if self.format == ReportFormat::Jsonl {
            let similar: Vec<_> = similar
                .iter()
                .map(|(word, cosine)| json!({"word": word, "similarity": cosine}))
                .collect();
            let partners: Vec<_> = partners
                .iter()
                .map(|p| json!({"word": p.lemma, "count": p.count, "pmi": p.pmi}))
                .collect();
            let all = json!({"word": word, "count": usage.count, "documents": usage.documents, "similar": similar, "goes_with": partners, "examples": examples});
            return Ok(writeln!(io::stdout(), "{all}")?);
        }
        let mut text = format!("{word}: {} uses in {} documents\n", usage.count, usage.documents);
        let mut section = |title: &str, lines: Vec<String>| {
            let lines = if lines.is_empty() {
                "(the corpus has too little to tell)".into()
            } else {
                lines.join("\n  ")
            };
            text += &format!("\n{title}\n  {lines}\n");
        };
        section(
            if vectors.words().is_empty() {
                "Similar (it has no vectors; `evls corpus merge` adds them)"
            } else {
                "Similar"
            },
            similar.iter().map(|(word, cosine)| format!("{word:22} {cosine:.2}")).collect(),
        );
        section(
            "Goes with",
            partners
                .iter()
                .map(|p| format!("{:22} {:>6}×  PMI {:.1}", p.lemma, p.count, p.pmi))
                .collect(),
        );
        section("Examples", examples.into_iter().map(String::from).collect());
        Ok(io::stdout().write_all(for_terminal(&text).as_bytes())?)
    }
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
        let (corpus, sheet) =
            (Corpus::load(&self.source.corpus)?, Sheet::open(&self.table, &[WORD_1, WORD_2])?);
        let (vectors, english, path) =
            (self.source.vectors(&corpus)?, evls::english(), self.source.corpus.display());
        ensure!(
            !vectors.words().is_empty(),
            "{path}: it has no vectors; `evls corpus merge {path} --out {path}` adds them"
        );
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

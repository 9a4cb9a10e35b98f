//! The commands that write corpora.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use clap::Args;
use evls::core::Context;
use evls::nlp::corpus::{Corpus, Counter};

use super::lock::Lock;
use super::texts::Texts;
use crate::destination::{deliver, require_free};
use crate::progress;

#[derive(Args)]
struct Output {
    /// Where to write the corpus; `-` is standard output
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Leave out the word vectors, as for a shard that is to be merged
    #[arg(long)]
    counts_only: bool,
}

impl Output {
    /// Keeps other writers out until the lock is dropped. Only a corpus, or an empty file, is written over.
    fn claim(&self) -> Result<Option<Lock>> {
        require_free(&self.out, [], "a corpus", |old| Corpus::load(old).is_ok())?;
        let is_stream = self.out == Path::new("-") || (self.out.exists() && !self.out.is_file());
        if is_stream { Ok(None) } else { Lock::take(&self.out).map(Some) }
    }

    fn write(&self, counter: Counter) -> Result<()> {
        let mut corpus = counter.finish();
        ensure!(
            self.counts_only || !corpus.lemmas().is_empty(),
            "the texts have no English words; give others"
        );
        if !self.counts_only {
            corpus = corpus.with_vectors(&Context::default().with_progress(progress::bars()))?;
        }
        deliver(&corpus.to_bytes()?, Some(&self.out))?;
        if self.out != Path::new("-") {
            self.summarize(&corpus);
        }
        Ok(())
    }

    fn summarize(&self, corpus: &Corpus) {
        let categories = corpus.categories();
        let documents: u64 = categories.iter().map(|category| category.documents).sum();
        let words: u64 = categories.iter().map(|category| category.words).sum();
        eprintln!(
            "Wrote {}: {documents} documents, {words} words, {} lemmas",
            self.out.display(),
            corpus.lemmas().len()
        );
        let names: Vec<&str> = categories
            .iter()
            .map(|category| &*category.name)
            .filter(|name| !name.is_empty())
            .collect();
        if !names.is_empty() {
            eprintln!("Categories: {}", evls_io::for_terminal(&names.join(", ")));
        }
    }
}

#[derive(Args)]
pub struct Build {
    #[command(flatten)]
    texts: Texts,
    #[command(flatten)]
    output: Output,
    /// Add the texts that the corpus at --out does not have yet. Without this, it is replaced
    #[arg(long, alias = "add")]
    append: bool,
    /// The category of all the texts [default: their own, or the name of their folder]
    #[arg(long, value_name = "NAME")]
    category: Option<String>,
    /// How many content words apart two words may be, and still be a pair [default: 5]
    #[arg(long, value_name = "N")]
    window: Option<usize>,
}

impl Build {
    /// The corpus that is to be added to, if there is one.
    fn earlier_corpus(&self) -> Result<Option<Corpus>> {
        if !self.append {
            return Ok(None);
        }
        if !self.output.out.exists() {
            eprintln!("{} does not exist yet, so it is started.", self.output.out.display());
            return Ok(None);
        }
        Ok(Some(Corpus::load(&self.output.out)?))
    }

    pub fn run(self) -> Result<()> {
        let _lock = self.output.claim()?;
        let earlier = self.earlier_corpus()?;
        let english = evls::english();
        let window = self.window.or(earlier.as_ref().map(Corpus::window));
        let mut counter = Counter::new(&english, window.unwrap_or(Counter::WINDOW))?;
        if let Some(earlier) = earlier {
            counter.resume(&earlier)?;
            if !earlier.knows_its_texts() {
                eprintln!(
                    "{} has texts from before evls noted them, and would count those again. If you are giving any of them, build it afresh without --append.",
                    self.output.out.display()
                );
            }
        }
        self.texts.each(|mut documents| {
            if let Some(category) = &self.category {
                for document in &mut documents {
                    document.category.clone_from(category);
                }
            }
            counter.add(&documents)
        })?;
        if counter.repeated() > 0 {
            eprintln!("Documents that the corpus has already, left out: {}", counter.repeated());
        }
        self.output.write(counter)
    }
}

#[derive(Args)]
pub struct Merge {
    /// The corpora
    #[arg(required = true, value_name = "CORPUS")]
    corpora: Vec<PathBuf>,
    #[command(flatten)]
    output: Output,
}

impl Merge {
    pub fn run(self) -> Result<()> {
        let _lock = self.output.claim()?;
        let english = evls::english();
        // The first corpus decides the window.
        let mut counter = None;
        for path in &self.corpora {
            let corpus = Corpus::load(path)?;
            let counter = counter.get_or_insert(Counter::new(&english, corpus.window())?);
            counter.absorb(&corpus).with_context(|| path.display().to_string())?;
        }
        if let Some(counter) = counter {
            self.output.write(counter)?;
        }
        Ok(())
    }
}

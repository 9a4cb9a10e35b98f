//! The commands that write corpora and vectors.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use clap::Args;
use evls::Training;
use evls::core::{Context, FeatureExtractor};
use evls::nlp::corpus::{Corpus, Counter, Document};
use evls::nlp::documents::Word2Vec;
use evls_io::corpus::{read_documents, read_vectors, write_vectors};

use crate::destination::{deliver, require_free};
use crate::progress;

#[derive(Args)]
struct Texts {
    /// Documents, folders of them, or JSON Lines and tables with `text` and `category`; `-` is standard input
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
    /// Take each line of a plain text as a document
    #[arg(long)]
    lines: bool,
}

impl Texts {
    /// The name of the folder that was given; or if that is the only one, of the folder in it that has the file.
    fn category(&self, given: &Path, file: &Path) -> Result<String> {
        let inside: Vec<_> = file.strip_prefix(given)?.iter().collect();
        let name = match inside[..] {
            [] => None,
            [first, _, ..] if self.paths.len() == 1 => Some(first.to_owned()),
            _ => given.canonicalize()?.file_name().map(ToOwned::to_owned),
        };
        Ok(name.unwrap_or_default().to_string_lossy().into_owned())
    }

    /// A document without a category takes that of its folder.
    fn each(&self, mut take: impl FnMut(Vec<Document>) -> evls::Result<()>) -> Result<()> {
        let mut batch = Vec::new();
        let mut size = 0;
        for path in &self.paths {
            let others = evls_io::passed_over(path);
            if !others.is_empty() {
                let some: Vec<_> =
                    others.iter().take(5).map(|file| file.to_string_lossy()).collect();
                eprintln!(
                    "Files passed over for their endings: {}, such as {}. A table counts only if it is named.",
                    others.len(),
                    evls_io::for_terminal(&some.join(", "))
                );
            }
            for file in evls_io::files_in(path) {
                let file = file?;

                let folder = self.category(path, &file)?;
                read_documents(progress::input(&file, true)?, self.lines, |documents| {
                    for one in documents {
                        size += one.text.len();
                        batch.push(if one.category.is_empty() {
                            one.in_category(&*folder)
                        } else {
                            one
                        });
                    }
                    // Small files are gathered, so that every thread has work.
                    if size < 1 << 20 {
                        return Ok(());
                    }
                    size = 0;
                    take(std::mem::take(&mut batch))
                })?;
            }
        }
        Ok(take(batch)?)
    }
}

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
    /// Only a corpus, or an empty file, is written over.
    fn check(&self) -> Result<()> {
        require_free(&self.out, [], |old| Corpus::load(old).is_ok())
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
        if self.out == Path::new("-") {
            return Ok(());
        }
        let parts = corpus.categories();
        let (documents, words) =
            parts.iter().fold((0, 0), |sum, part| (sum.0 + part.documents, sum.1 + part.words));
        eprintln!(
            "Wrote {}: {documents} documents, {words} words, {} lemmas",
            self.out.display(),
            corpus.lemmas().len()
        );
        let names: Vec<&str> =
            parts.iter().map(|part| &*part.name).filter(|name| !name.is_empty()).collect();
        if !names.is_empty() {
            eprintln!("Categories: {}", evls_io::for_terminal(&names.join(", ")));
        }
        Ok(())
    }
}

#[derive(Args)]
pub struct Build {
    #[command(flatten)]
    texts: Texts,
    #[command(flatten)]
    output: Output,
    /// Add the texts to the corpus at --out. Without this, it is replaced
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
    pub fn run(self) -> Result<()> {
        self.output.check()?;
        let earlier = (self.append && self.output.out.exists())
            .then(|| Corpus::load(&self.output.out))
            .transpose()?;
        if self.append && earlier.is_none() {
            eprintln!("{} does not exist yet, so it is started.", self.output.out.display());
        }
        let (english, window) =
            (evls::english(), self.window.or(earlier.as_ref().map(Corpus::window)));
        let mut counter = Counter::new(&english, window.unwrap_or(Counter::WINDOW))?;
        earlier.into_iter().try_for_each(|earlier| counter.absorb(&earlier))?;
        self.texts.each(|mut documents| {
            if let Some(category) = &self.category {
                documents.iter_mut().for_each(|one| one.category.clone_from(category));
            }
            counter.add(&documents)
        })?;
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
        self.output.check()?;
        let (english, mut counter) = (evls::english(), None);
        for path in &self.corpora {
            let corpus = Corpus::load(path)?;
            let counter = counter.get_or_insert(Counter::new(&english, corpus.window())?);
            counter.absorb(&corpus).with_context(|| path.display().to_string())?;
        }
        counter.map_or(Ok(()), |counter| self.output.write(counter))
    }
}

#[derive(Args)]
pub struct TrainVectors {
    #[command(flatten)]
    texts: Texts,
    /// Where to write the vectors: in word2vec's binary format if it ends in .bin, or else as text
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The length of a vector
    #[arg(long, value_name = "N", default_value_t = Word2Vec::default().dimensions)]
    dimensions: usize,
    /// The farthest that a word is from its context
    #[arg(long, value_name = "N", default_value_t = Word2Vec::default().window)]
    window: usize,
    /// The random words that each real one is set against
    #[arg(long, value_name = "N", default_value_t = Word2Vec::default().negatives)]
    negatives: usize,
    /// The passes over the texts
    #[arg(long, value_name = "N", default_value_t = Word2Vec::default().epochs)]
    epochs: usize,
    /// A word gets a vector if it is used this often
    #[arg(long, value_name = "N", default_value_t = Word2Vec::default().min_count)]
    min_count: u64,
    /// Train on all threads. It is faster, but not repeatable: the same seed gives slightly different vectors
    #[arg(long)]
    parallel: bool,
    /// The seed
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl TrainVectors {
    pub fn run(self) -> Result<()> {
        let Self { texts, out, dimensions, window, negatives, epochs, min_count, parallel, seed } =
            self;
        require_free(&out, texts.paths.iter().map(PathBuf::as_path), |old| {
            read_vectors(old).is_ok()
        })?;
        let settings = Word2Vec {
            dimensions,
            window,
            negatives,
            epochs,
            min_count,
            parallel,
            ..Word2Vec::default()
        };
        let mut all = Vec::new();
        texts.each(|documents| {
            all.extend(documents.into_iter().map(|one| one.text));
            Ok(())
        })?;
        let cx = Context::default().with_seed(seed).with_progress(progress::bars());
        let vectors = settings.fit(&Training::new(all.into_iter().collect()), &cx)?;
        drop(cx);
        write_vectors(&vectors, &out)?;
        eprintln!("Wrote {} vectors to {}", vectors.words().len(), out.display());
        Ok(())
    }
}

//! What the corpus says about fields, and about the words that go together.

use evls::core::persist::Reader;
use evls::nlp::corpus::{Corpus, Counter, Document};

use crate::store::Json;
use crate::{Result, Tutor};

const KEYWORDS: usize = 1000;
const PARTNERS: usize = 12;

impl Tutor {
    /// Recommends from this corpus from now on. Its categories are the fields.
    pub fn set_corpus(&self, corpus: &Corpus) -> Result<()> {
        let mut counter = Counter::new(self.grader().language(), corpus.window())?;
        counter.absorb(corpus)?;
        self.run("REPLACE INTO corpus VALUES (1, ?)", [counter.finish().to_bytes()?])?;
        self.refresh_corpus()
    }

    /// Counts the approved texts together with the corpus that was given. That is slow, and so is
    /// done outside a transaction, and again if the texts have changed meanwhile.
    pub(crate) fn refresh_corpus(&self) -> Result<()> {
        let approved = || {
            self.all::<(i64, String)>(
                "SELECT text, field FROM offers WHERE approved ORDER BY text",
                [],
            )
        };
        loop {
            let file: Option<Vec<u8>> = self.value("SELECT file FROM corpus", [])?;
            let (given, texts) = (
                file.map(|file| Reader::new(file.into())?.part::<Corpus>()).transpose()?,
                approved()?,
            );
            let mut counter = Counter::new(
                self.grader().language(),
                given.as_ref().map_or(Counter::WINDOW, Corpus::window),
            )?;
            given.into_iter().try_for_each(|given| counter.absorb(&given))?;
            for (text, field) in &texts {
                let body: Option<String> =
                    self.value("SELECT body FROM texts WHERE id = ?", [text])?;
                counter.add(&[Document::new(body.unwrap_or_default()).in_category(field)])?;
            }
            let corpus = counter.finish();
            let digest = self.digest(&corpus)?;
            if self
                .write(|| (approved()? == texts).then(|| self.store_digest(&digest)).transpose())?
                .is_some()
            {
                return Ok(());
            }
        }
    }

    /// The fields that the corpus has words for.
    pub fn fields(&self) -> Result<Vec<String>> {
        self.column("SELECT field FROM keywords WHERE field != '' ORDER BY field", [])
    }

    /// Whether a field that the corpus lacks still gets words, from the meaning of its name.
    pub fn has_words_near(&self, field: &str) -> bool {
        !self.catalogue.similar(field).is_empty()
    }

    fn digest<'c>(&self, corpus: &'c Corpus) -> Result<Digest<'c>> {
        let is_teachable = |word: &&str| self.catalogue.teachable(word).is_some();
        let named = corpus
            .categories()
            .iter()
            .map(|category| &*category.name)
            .filter(|name| !name.is_empty());
        let mut keywords = Vec::new();
        for field in named.map(Some).chain([None]) {
            let words = corpus
                .keywords(self.grader().language(), field)?
                .into_iter()
                .map(|word| word.lemma);
            keywords
                .push((field.unwrap_or(""), words.filter(is_teachable).take(KEYWORDS).collect()));
        }
        let words: Vec<&str> =
            corpus.lemmas().iter().map(String::as_str).filter(is_teachable).collect();
        let strongest = |all: Vec<evls::nlp::corpus::Partner<'c>>| {
            all.into_iter().take(PARTNERS).map(|one| one.lemma).collect()
        };
        let partners = corpus.partners_among(&words).into_iter().map(strongest);
        Ok(Digest { keywords, partners: words.iter().copied().zip(partners).collect() })
    }

    fn store_digest(&self, digest: &Digest) -> Result<()> {
        for (table, lists) in [("keywords", &digest.keywords), ("partners", &digest.partners)] {
            self.run(&format!("DELETE FROM {table}"), [])?;
            let insert = format!("INSERT INTO {table} VALUES (?, ?)");
            for (owner, words) in lists.iter().filter(|(_, words)| !words.is_empty()) {
                self.run(&insert, (owner, Json(words)))?;
            }
        }
        self.run("DELETE FROM plans", []).map(drop)
    }
}

/// Ranked words, for each field and for each word.
struct Digest<'c> {
    keywords: Vec<(&'c str, Vec<&'c str>)>,
    partners: Vec<(&'c str, Vec<&'c str>)>,
}

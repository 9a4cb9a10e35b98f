//! What the class's corpus says about fields, and about the words that go together.

use evls::core::persist::Reader;
use evls::nlp::corpus::{Corpus, Counter, Document};

use super::Classroom;
use crate::Result;
use crate::store::{ListKind, OfferState};

const KEYWORDS: usize = 1000;
const PARTNERS: usize = 12;

/// Ranked words for one field, or for one word.
struct WordList<'c> {
    kind: ListKind,
    subject: &'c str,
    words: Vec<&'c str>,
}

impl Classroom<'_> {
    /// Counts the approved texts together with the corpus that was given. That is slow, and so is
    /// done outside a transaction, and again if the texts have changed meanwhile.
    pub fn refresh_corpus(&self) -> Result<()> {
        let approved = || self.store.offers(self.id, OfferState::Approved);
        loop {
            let offers = approved()?;
            let mut documents = Vec::new();
            for offer in offers.iter().rev() {
                documents.push(
                    Document::new(self.store.text_body(offer.text)?).in_category(&offer.field),
                );
            }
            let corpus = self.count(&documents)?;
            let lists = self.word_lists(&corpus)?;
            let is_stored = self.store.write(|| {
                let is_current = approved()? == offers;
                if is_current {
                    self.replace_word_lists(&lists)?;
                }
                Ok(is_current)
            })?;
            if is_stored {
                return Ok(());
            }
        }
    }

    fn count(&self, documents: &[Document]) -> Result<Corpus> {
        let given = match self.store.corpus_file(self.id)? {
            Some(file) => Some(Reader::new(file.into())?.part::<Corpus>()?),
            None => None,
        };
        let language = self.dictionaries.uncorrected.grader().language();
        let mut counter =
            Counter::new(language, given.as_ref().map_or(Counter::WINDOW, Corpus::window))?;
        if let Some(given) = &given {
            counter.absorb(given)?;
        }
        counter.add(documents)?;
        Ok(counter.finish())
    }

    fn word_lists<'c>(&self, corpus: &'c Corpus) -> Result<Vec<WordList<'c>>> {
        let dictionary = &self.dictionaries.uncorrected;
        let is_teachable = |word: &&str| dictionary.teachable(word).is_some();
        let mut lists = Vec::new();

        let fields = corpus
            .categories()
            .iter()
            .map(|category| &*category.name)
            .filter(|name| !name.is_empty());
        for field in fields.map(Some).chain([None]) {
            let keywords = corpus.keywords(dictionary.grader().language(), field)?;
            let words = keywords
                .into_iter()
                .map(|word| word.lemma)
                .filter(is_teachable)
                .take(KEYWORDS)
                .collect();
            lists.push(WordList { kind: ListKind::Keywords, subject: field.unwrap_or(""), words });
        }

        let lemmas: Vec<&str> =
            corpus.lemmas().iter().map(String::as_str).filter(is_teachable).collect();
        for (&subject, partners) in lemmas.iter().zip(corpus.partners_among(&lemmas)) {
            let words = partners.into_iter().take(PARTNERS).map(|partner| partner.lemma).collect();
            lists.push(WordList { kind: ListKind::Partners, subject, words });
        }
        Ok(lists)
    }

    fn replace_word_lists(&self, lists: &[WordList]) -> Result<()> {
        self.store.delete_word_lists(self.id)?;
        for list in lists.iter().filter(|list| !list.words.is_empty()) {
            self.store.add_word_list(self.id, list.kind, list.subject, &list.words)?;
        }
        self.store.delete_all_plans()
    }
}

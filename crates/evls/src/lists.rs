//! What an item of a user's list means, and the levels and glosses that such a list gives.

use std::sync::Arc;

use evls_core::{Error, Pos, Result, WordRow, Words};
use evls_nlp::{Entry, SenseId, SenseKey, normalize};

use crate::additions::Addition;
use crate::{Grade, Grader, Override};

impl Grader {
    /// The senses that one item of a list stands for, the usual one first. There are none if the
    /// lexicon lacks it.
    ///
    /// A [`SenseKey`] stands for its own sense. A bare word stands for its usual sense, and for its
    /// others that are no harder. A word that is a headword is not taken for a form of another: `saw`
    /// is the tool, and no form of `see`.
    ///
    /// ```
    /// let grader = evls::Grader::english();
    /// let key = |word| grader.language().sense_key(grader.senses_of(word, None)[0]).to_string();
    /// assert!(key("husbands").starts_with("husband/NOUN") && key("saw").starts_with("saw/"));
    /// assert_eq!(grader.senses_of("husband", None).len(), 1);
    /// ```
    pub fn senses_of(&self, word: &str, pos: Option<Pos>) -> Vec<SenseId> {
        let language = &self.language;
        if let Ok(key) = word.parse::<SenseKey>() {
            return language.find_sense(&key).into_iter().collect();
        }
        let entries = self.entries_named(language.headword(word), pos);
        let mut senses: Vec<SenseId> =
            entries.iter().map(|entry| language.usual_sense(entry.id)).collect();
        if let Some(&usual) = senses.first() {
            senses.retain(|&sense| self.is_no_harder(sense, usual));
        }
        senses
    }

    /// An error if an item is a sense key whose lemma has no such sense, as after a slip in typing.
    /// In a list, such a key changes nothing, so call this on what users type.
    pub fn check_key(&self, item: &str) -> Result<()> {
        let Ok(key) = item.parse::<SenseKey>() else { return Ok(()) };
        if key.pos() == Pos::X || self.language.find_sense(&key).is_some() {
            return Ok(());
        }
        let key_of = |entry: &Entry| {
            self.language.sense_key(self.language.usual_sense(entry.id)).to_string()
        };
        let keys: Vec<String> = self.language.readings(key.lemma()).iter().map(key_of).collect();
        if keys.is_empty() {
            return Ok(());
        }
        Err(Error::data(item, format!("there is no such sense; write one of {}", keys.join(", "))))
    }

    /// By the model's own levels, so that what a list means does not depend on other lists.
    pub(crate) fn is_no_harder(&self, sense: SenseId, than: SenseId) -> bool {
        let level = |sense| self.model_grade(sense).map(Grade::cefr);
        level(sense) <= level(than)
    }

    /// The entries of the one lemma that `word` names, the likeliest first.
    fn entries_named(&self, word: &str, pos: Option<Pos>) -> Vec<Entry> {
        let mut entries = self.language.readings(word);
        if entries.iter().any(|entry| Some(entry.pos) == pos) {
            entries.retain(|entry| Some(entry.pos) == pos);
        }
        // An unrated headword, such as the noun `dwindling`, is too rare to be what is meant.
        let is_rated = |entry: &Entry| self.language.rating(entry.id).labelled.is_some();
        let has_rated = entries.iter().any(is_rated);
        let is_headword = |entry: &&Entry| {
            normalize(entry.lemma) == normalize(word) && (is_rated(entry) || !has_rated)
        };
        let Some(&named) = entries.iter().find(is_headword).or(entries.first()) else {
            return entries;
        };
        entries.retain(|entry| entry.lemma.eq_ignore_ascii_case(named.lemma) && *entry != named);
        entries.insert(0, named);
        entries
    }

    /// Gives words and phrases the levels of your own list, without training.
    ///
    /// A level holds for every form and spelling of [the senses that the row names](Grader::senses_of).
    /// Words, names and phrases that the lexicon lacks are added. A later row wins.
    ///
    /// ```
    /// use evls::{Cefr, Grader};
    ///
    /// let grader = Grader::english().with_levels([("enzyme", Cefr::A2), ("cell wall", Cefr::B1)]);
    /// let words = grader.grade("Enzymes break cell walls.");
    /// assert_eq!(words[0].cefr(), Some(Cefr::A2));
    /// assert_eq!((words[2].text, words[2].cefr()), ("cell walls", Some(Cefr::B1)));
    /// ```
    pub fn with_levels(
        self,
        levels: impl IntoIterator<Item = (impl Into<WordRow>, impl Into<Grade>)>,
    ) -> Self {
        self.with_overrides(
            levels.into_iter().map(|(row, grade)| Override::of_word(row).with_grade(grade)),
        )
    }

    /// As [`Grader::with_levels`], with glosses too. They go on top of any earlier overrides.
    ///
    /// ```
    /// use evls::{Cefr, Grader, Override};
    ///
    /// let verb = Override::of_sense(&"husband/VERB".parse()?).with_grade(Cefr::B2).with_gloss("to save");
    /// let grader = Grader::english().with_overrides([verb]);
    /// let words = grader.grade("We must husband our supplies, said my husband.");
    /// assert_eq!((words[2].cefr(), grader.gloss(&words[2])), (Some(Cefr::B2), Some("to save")));
    /// assert_eq!(words[7].cefr(), Some(Cefr::A1));
    /// # Ok::<(), evls::Error>(())
    /// ```
    pub fn with_overrides(mut self, overrides: impl IntoIterator<Item = Override>) -> Self {
        for one in overrides {
            match one.word.parse::<SenseKey>() {
                Ok(_) if self.check_key(&one.word).is_err() => {}
                Ok(key) => {
                    let pos = if key.pos() == Pos::X { None } else { Some(key.pos()) };
                    self.apply(&one, self.senses_of(&one.word, None), key.lemma(), pos);
                }
                Err(_) => {
                    for spelling in one.word.split('/') {
                        let word = self.language.headword(spelling);
                        self.apply(&one, self.senses_of(word, one.pos), word, one.pos);
                    }
                }
            }
            Arc::make_mut(&mut self.overrides).listed.push(one);
        }
        self
    }

    /// Applies an override to its `senses`, or adds its `word` if it has none.
    fn apply(&mut self, change: &Override, senses: Vec<SenseId>, word: &str, pos: Option<Pos>) {
        let Some(&usual) = senses.first() else { return self.add_word(change, word, pos) };
        let overrides = Arc::make_mut(&mut self.overrides);
        if let Some(grade) = change.grade {
            for sense in senses.into_iter().flat_map(|sense| self.language.spellings(sense)) {
                overrides.grades.insert(sense, grade);
            }
        }
        // A gloss can be right for one sense only.
        if let Some(gloss) = &change.gloss {
            for sense in self.language.spellings(usual) {
                overrides.glosses.insert(sense, gloss.clone());
            }
        }
    }

    fn add_word(&mut self, change: &Override, word: &str, pos: Option<Pos>) {
        // A word on which a custom stage fails is left without a grade, here as in a text.
        let Some(grade) = change.grade.or_else(|| self.current_grade(word)) else { return };
        let gloss = change.gloss.as_deref().or_else(|| self.own_gloss(None, word));
        let addition = Addition::new(word, pos, grade, gloss.map(String::from));
        Arc::make_mut(&mut self.overrides).additions.add(addition);
    }

    /// The grade that a word has so far. None if a custom stage fails on it.
    fn current_grade(&self, word: &str) -> Option<Grade> {
        let predictions = self.predict(&Words::from_iter([word])).ok()?;
        Some(predictions.first()?.grade)
    }
}

//! What a word means, and why it has its grade.

use std::fmt;

use evls_core::{Pos, Result, WordRow, Words};
use evls_nlp::{Entry, Meaning, SenseKey, normalize};

use crate::{Grade, Grader, Level};

/// A word is little known if under this percentage of learners can use it.
const LITTLE_KNOWN_PERCENT: f64 = 70.0;
/// A word is rare if it has fewer uses than this in a million words.
const RARE_USES: f64 = 10.0;
/// A word is long if it has this many syllables or more.
const LONG_SYLLABLES: f64 = 4.0;

/// A word in one part of speech.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Explanation<'g> {
    /// The dictionary form.
    pub lemma: String,
    /// The part of speech. A word outside the lexicon has none.
    pub pos: Option<Pos>,
    /// The key of its sense.
    pub sense: SenseKey,
    /// The grade.
    pub grade: Grade,
    /// Your own gloss, or else the model-written ones, the commonest meaning first.
    pub glosses: Vec<&'g str>,
    /// A model-written example.
    pub example: Option<&'g str>,
    /// Synonyms at a lower CEFR level, the easiest first. None has a sexual, insulting or drug
    /// meaning, and a word that has one is given no synonyms.
    pub easier: Vec<(&'g str, Grade)>,
    /// The features that make it hard. An easy word has none.
    pub reasons: Vec<Reason>,
}

/// A feature in which a word differs from most easy words.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Reason {
    /// The model-labelled percentage of learners who can use it.
    LittleKnown(f64),
    /// Its uses in a million written words.
    RareInWriting(f64),
    /// Its uses in a million words of subtitles.
    RareInSpeech(f64),
    /// It is easier in this other part of speech.
    EasierAs(Pos),
    /// Its number of syllables.
    Long(u8),
    /// It is a phrase that is harder than any of its words.
    Idiomatic,
    /// It is outside the lexicon, and was graded from its form and these parts.
    Unlisted(Vec<String>),
}

/// A number of uses in a million words, as a person would say it.
fn rate(uses: f64) -> String {
    match uses {
        0.95.. => format!("{uses:.0} in a million words"),
        0.02.. => format!("once in {:.0} million words", uses.recip()),
        _ => "less than once in 50 million words".to_owned(),
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::LittleKnown(percent) => {
                write!(f, "about {percent:.0}% of learners can use it (model-labelled)")
            }
            Self::RareInWriting(uses) => write!(f, "rare in writing: {}", rate(*uses)),
            Self::RareInSpeech(uses) => write!(f, "rare in speech: {}", rate(*uses)),
            Self::EasierAs(pos) => {
                write!(f, "better known in another part of speech: {}", pos.name())
            }
            Self::Long(syllables) => write!(f, "long: {syllables} syllables"),
            Self::Idiomatic => write!(f, "the phrase is harder than its words"),
            Self::Unlisted(parts) if parts.is_empty() => {
                write!(f, "not in the lexicon; graded from its form")
            }
            Self::Unlisted(parts) => {
                write!(f, "not in the lexicon; made from {}", parts.join(" + "))
            }
        }
    }
}

impl Grader {
    /// Explains a word or phrase in each part of speech that it has, the likeliest first.
    ///
    /// ```
    /// let grader = evls::Grader::english();
    /// let purchase = grader.explain("purchased")?.remove(0);
    /// assert_eq!((purchase.lemma.as_str(), purchase.easier[0].0), ("purchase", "buy"));
    /// # Ok::<(), evls::Error>(())
    /// ```
    pub fn explain(&self, word: &str) -> Result<Vec<Explanation<'_>>> {
        if let Ok(key) = word.parse::<SenseKey>() {
            self.check_key(word)?;
            let found = match self.language.find_sense(&key) {
                Some(sense) => self.explain_entry(self.language.entry_of_sense(sense)),
                None => self.explain_unlisted(key.lemma())?,
            };
            return Ok(found.into_iter().collect());
        }
        let readings = self.language.readings(word);
        let mut found: Vec<_> =
            readings.iter().filter_map(|&entry| self.explain_entry(entry)).collect();
        // Without a gloss, a minor reading only clutters the list.
        if found.iter().any(|one| !one.glosses.is_empty()) {
            found.retain(|one| !one.glosses.is_empty());
        }
        if found.is_empty()
            && let Some(unlisted) = self.explain_unlisted(word)?
        {
            found.push(unlisted);
        }
        Ok(found)
    }

    fn explain_unlisted(&self, word: &str) -> Result<Option<Explanation<'_>>> {
        let Some(prediction) = self.predict(&Words::from_iter([WordRow::new(word)]))?.pop() else {
            return Ok(None);
        };
        let mut reasons = Vec::new();
        if self.overrides.additions.find(word).is_none() {
            let parts = self.language.parts(word);
            reasons
                .push(Reason::Unlisted(parts.iter().map(|part| part.lemma.to_owned()).collect()));
        }
        Ok(Some(Explanation {
            lemma: normalize(word),
            pos: None,
            sense: SenseKey::unlisted(word),
            grade: prediction.grade,
            glosses: self.own_gloss(None, word).into_iter().collect(),
            example: None,
            easier: Vec::new(),
            reasons,
        }))
    }

    fn explain_entry(&self, entry: Entry) -> Option<Explanation<'_>> {
        let sense = self.language.usual_sense(entry.id);
        let grade = self.grade_sense(sense)?;
        let meaning = match self.own_gloss(Some(sense), entry.lemma) {
            // The lexicon's example and synonyms may be for another meaning than yours.
            Some(own) => Meaning { glosses: vec![own], ..Meaning::default() },
            None => self.language.meaning(entry.id),
        };
        Some(Explanation {
            lemma: entry.lemma.to_owned(),
            pos: Some(entry.pos),
            sense: self.language.sense_key(sense),
            grade,
            easier: self.easier(entry, grade, &meaning.synonyms),
            glosses: meaning.glosses,
            example: meaning.example,
            reasons: if grade.level() == Level::Easy {
                Vec::new()
            } else {
                self.reasons(entry, grade)
            },
        })
    }

    fn easier<'s>(
        &self,
        entry: Entry,
        grade: Grade,
        synonyms: &[&'s str],
    ) -> Vec<(&'s str, Grade)> {
        let mut easier = Vec::new();
        if self.language.is_delicate(entry.id) {
            return easier;
        }
        for &synonym in synonyms {
            if let Some(other) = self.language.look_up(synonym, Some(entry.pos))
                && !self.language.is_delicate(other.id)
                && let Some(other_grade) = self.grade_entry(other.id)
                && other_grade.cefr() < grade.cefr()
            {
                easier.push((synonym, other_grade));
            }
        }
        easier.sort_by_key(|&(_, grade)| grade);
        easier
    }

    fn reasons(&self, entry: Entry, grade: Grade) -> Vec<Reason> {
        let language = &self.language;
        let is_easier = |other: &Entry| {
            self.grade_entry(other.id).is_some_and(|other| other.level() < grade.level())
        };
        let mut reasons = Vec::new();
        if let Some(percent) = language.rating(entry.id).labelled
            && percent < LITTLE_KNOWN_PERCENT
        {
            reasons.push(Reason::LittleKnown(percent));
        }
        let readings = language.readings(entry.lemma);
        if let Some(other) =
            readings.iter().find(|other| other.lemma == entry.lemma && is_easier(other))
        {
            reasons.push(Reason::EasierAs(other.pos));
        }
        let is_phrase = entry.lemma.contains(' ');
        if is_phrase {
            let mut words = entry.lemma.split(' ').filter_map(|word| language.look_up(word, None));
            if words.all(|word| is_easier(&word)) {
                reasons.push(Reason::Idiomatic);
            }
            // Frequency and length are reasons for single words only.
            return reasons;
        }
        if let Some(uses) = self.uses_if_rare(entry, "frequency.written") {
            reasons.push(Reason::RareInWriting(uses));
        }
        if let Some(uses) = self.uses_if_rare(entry, "frequency.subtitles") {
            reasons.push(Reason::RareInSpeech(uses));
        }
        if let Some(syllables) = language.statistic(entry.id, "sound.syllables")
            && syllables >= LONG_SYLLABLES
        {
            reasons.push(Reason::Long(syllables as u8));
        }
        reasons
    }

    /// Its uses in a million words, by this `frequency` statistic, if they are few.
    fn uses_if_rare(&self, entry: Entry, frequency: &str) -> Option<f64> {
        // The Zipf scale is the base-10 logarithm of the uses in a billion words.
        let zipf = self.language.statistic(entry.id, frequency)?;
        let uses = 10_f64.powf(zipf - 3.0);
        if uses < RARE_USES { Some(uses) } else { None }
    }
}

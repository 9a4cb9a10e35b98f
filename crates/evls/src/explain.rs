//! What a word means, and why it has its grade.

use std::fmt;

use evls_core::{Pos, Result, WordRow, Words};
use evls_nlp::{Entry, normalize};

use crate::{Grade, Grader, Level};

/// A word in one part of speech.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Explanation<'g> {
    /// The dictionary form.
    pub lemma: String,
    /// The part of speech. A word outside the lexicon has none.
    pub pos: Option<Pos>,
    /// The grade.
    pub grade: Grade,
    /// Model-written glosses, the commonest meaning first.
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

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rate = |uses: f64| match uses {
            0.95.. => format!("{uses:.0} in a million words"),
            0.02.. => format!("once in {:.0} million words", uses.recip()),
            _ => "less than once in 50 million words".to_owned(),
        };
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
        let readings = self.language.readings(word);
        let mut found: Vec<_> =
            readings.iter().filter_map(|&entry| self.explain_entry(entry)).collect();
        // Without a gloss, a minor reading only clutters the list.
        if found.iter().any(|one| !one.glosses.is_empty()) {
            found.retain(|one| !one.glosses.is_empty());
        }
        if found.is_empty() {
            let parts =
                self.language.parts(word).iter().map(|part| part.lemma.to_owned()).collect();
            let predictions = self.predict(&Words::from_iter([WordRow::new(word)]))?;
            found.extend(predictions.first().map(|prediction| Explanation {
                lemma: normalize(word),
                pos: None,
                grade: prediction.grade,
                glosses: Vec::new(),
                example: None,
                easier: Vec::new(),
                reasons: Vec::from_iter(
                    self.syllabus.of_word(word).is_none().then_some(Reason::Unlisted(parts)),
                ),
            }));
        }
        Ok(found)
    }

    fn explain_entry<'g>(&'g self, entry: Entry<'g>) -> Option<Explanation<'g>> {
        let (grade, meaning) = (self.grade_entry(entry.id)?, self.language.meaning(entry.id));
        let graded = |&synonym: &&'g str| {
            let other = self.language.look_up(synonym, Some(entry.pos))?.id;
            if self.language.is_delicate(entry.id) || self.language.is_delicate(other) {
                return None;
            }
            Some((synonym, self.grade_entry(other)?))
        };
        let mut easier: Vec<_> = meaning.synonyms.iter().filter_map(graded).collect();
        easier.retain(|(_, other)| other.cefr() < grade.cefr());
        easier.sort_by_key(|&(_, grade)| grade);
        Some(Explanation {
            lemma: entry.lemma.to_owned(),
            pos: Some(entry.pos),
            grade,
            glosses: meaning.glosses,
            example: meaning.example,
            easier,
            reasons: if grade.level() == Level::Easy {
                Vec::new()
            } else {
                self.reasons(entry, grade)
            },
        })
    }

    fn reasons(&self, entry: Entry, grade: Grade) -> Vec<Reason> {
        let language = &self.language;
        let is_phrase = entry.lemma.contains(' ');
        let statistic = |name| language.statistic(entry.id, name).filter(|_| !is_phrase);
        let rare =
            |name| statistic(name).map(|zipf| 10_f64.powf(zipf - 3.0)).filter(|&uses| uses < 10.0);
        let is_easier =
            |other: &Entry| self.grade_entry(other.id).is_some_and(|g| g.level() < grade.level());
        let mut words = entry.lemma.split(' ').filter_map(|word| language.look_up(word, None));
        let homograph = language
            .readings(entry.lemma)
            .into_iter()
            .find(|o| o.lemma == entry.lemma && is_easier(o));
        let reasons = [
            language
                .rating(entry.id)
                .labelled
                .filter(|&percent| percent < 70.0)
                .map(Reason::LittleKnown),
            homograph.map(|other| Reason::EasierAs(other.pos)),
            (is_phrase && words.all(|word| is_easier(&word))).then_some(Reason::Idiomatic),
            rare("frequency.written").map(Reason::RareInWriting),
            rare("frequency.subtitles").map(Reason::RareInSpeech),
            statistic("sound.syllables")
                .filter(|&count| count >= 4.0)
                .map(|count| Reason::Long(count as u8)),
        ];
        reasons.into_iter().flatten().collect()
    }
}

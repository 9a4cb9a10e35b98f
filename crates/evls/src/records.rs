//! Owned results. With serde they have the shape of the command line's JSON.

use std::collections::BTreeMap;

use evls_core::Pos;
use evls_nlp::SenseKey;
use serde::{Deserialize, Serialize};

use crate::{
    Cefr, Explanation, Grade, Grader, Learner, Level, Offsets, Order, Profile, Unit, Word,
    WordToLearn,
};

/// A word of a text, as a line of `evls grade --format jsonl --meanings`.
///
/// ```
/// let words = evls::Grader::english().records("Ann’s supplies dwindled.", evls::Unit::Utf16);
/// let json = serde_json::to_value(&words[2])?;
/// assert_eq!((&json["lemma"], &json["start"]), (&"dwindle".into(), &15.into()));
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct WordRecord {
    /// The word as it is written.
    pub text: String,
    /// Where it starts in the text.
    pub start: usize,
    /// Where it ends.
    pub end: usize,
    /// The dictionary form.
    pub lemma: String,
    /// The part of speech.
    pub pos: Pos,
    /// The level. Names, numbers, addresses and foreign words have none.
    pub level: Option<Level>,
    /// The CEFR level.
    pub cefr: Option<Cefr>,
    /// The score, from 0 to 1.
    pub score: Option<f64>,
    /// The key of its sense.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sense: Option<SenseKey>,
    /// Its [hint](Grader::gloss).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gloss: Option<String>,
}

impl Grader {
    /// The owned form of one of this grader's words, with its offsets in bytes.
    pub fn record(&self, word: &Word) -> WordRecord {
        WordRecord {
            text: word.text.to_owned(),
            start: word.range.start,
            end: word.range.end,
            lemma: word.lemma.to_string(),
            pos: word.pos,
            level: word.level(),
            cefr: word.cefr(),
            score: word.score(),
            sense: self.sense_key(word),
            gloss: self.gloss(word).map(String::from),
        }
    }

    /// As [`Grader::grade`], in owned form, with offsets that count this `unit`.
    pub fn records(&self, text: &str, unit: Unit) -> Vec<WordRecord> {
        let mut offsets = Offsets::new(text, unit);
        let record = |word: Word| {
            let range = offsets.range(&word.range);
            WordRecord { start: range.start, end: range.end, ..self.record(&word) }
        };
        self.words(text).map(record).collect()
    }
}

/// One sense of an [`ExplanationRecord`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SenseRecord {
    /// Its key.
    pub sense: SenseKey,
    /// Its CEFR level.
    pub cefr: Cefr,
    /// What it means.
    pub gloss: Option<String>,
    /// A sentence that uses it.
    pub example: Option<String>,
}

/// An [`Explanation`], as a line of `evls word --format jsonl`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ExplanationRecord {
    /// The word that was asked about.
    pub text: String,
    /// The dictionary form.
    pub lemma: String,
    /// The part of speech. A word outside the lexicon has none.
    pub pos: Option<Pos>,
    /// The level.
    pub level: Level,
    /// The CEFR level.
    pub cefr: Cefr,
    /// The score, from 0 to 1.
    pub score: f64,
    /// What it means, the commonest meaning first.
    pub glosses: Vec<String>,
    /// A sentence that uses it.
    pub example: Option<String>,
    /// Synonyms at a lower level, the easiest first.
    pub easier: Vec<String>,
    /// Why it is hard, in words.
    pub reasons: Vec<String>,
    /// Its senses.
    pub senses: Vec<SenseRecord>,
}

impl Explanation<'_> {
    /// The owned form, as the answer to a question about `asked`.
    pub fn record(&self, asked: &str) -> ExplanationRecord {
        let glosses: Vec<String> = self.glosses.iter().map(ToString::to_string).collect();
        let example = self.example.map(String::from);
        let sense = SenseRecord {
            sense: self.sense.clone(),
            cefr: self.grade.cefr(),
            gloss: glosses.first().cloned(),
            example: example.clone(),
        };
        ExplanationRecord {
            text: asked.to_owned(),
            lemma: self.lemma.clone(),
            pos: self.pos,
            level: self.grade.level(),
            cefr: self.grade.cefr(),
            score: self.grade.score(),
            glosses,
            example,
            easier: self.easier.iter().map(|(lemma, _)| lemma.to_string()).collect(),
            reasons: self.reasons.iter().map(ToString::to_string).collect(),
            senses: vec![sense],
        }
    }
}

/// A [`WordToLearn`], as in a [`ProfileRecord`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct WordToLearnRecord {
    /// The dictionary form.
    pub lemma: String,
    /// The part of speech in which it is most used.
    pub pos: Pos,
    /// Its CEFR level.
    pub cefr: Cefr,
    /// How often it is used.
    pub count: u64,
    /// Where it is first used, in bytes.
    pub first: usize,
    /// What it means.
    pub gloss: Option<String>,
    /// The key of its sense.
    pub sense: SenseKey,
}

impl From<WordToLearn<'_>> for WordToLearnRecord {
    fn from(word: WordToLearn) -> Self {
        let WordToLearn { lemma, pos, sense, grade, gloss, count, first } = word;
        Self { lemma, pos, cefr: grade.cefr(), count, first, gloss: gloss.map(String::from), sense }
    }
}

/// A [`Profile`] for one learner, as a line of `evls profile --format jsonl`. Shares have four decimals.
///
/// ```
/// use evls::{Cefr, Grader, Learner, Order};
///
/// let grader = Grader::english();
/// let learner = Learner::new(&grader).at(Cefr::A2).knowing(["languish"]);
/// let record = grader.profile("Wan cats languish.").record(&learner, Order::Frequency);
/// assert!(record.words == 3 && record.to_learn.len() == 1);
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ProfileRecord {
    /// The name of the text, if you give it one.
    pub file: Option<String>,
    /// The text's level. One without English words has none.
    pub level: Option<Level>,
    /// Its CEFR level.
    pub cefr: Option<Cefr>,
    /// Its score.
    pub score: Option<f64>,
    /// All its words.
    pub words: u64,
    /// Those that have a grade.
    pub graded: u64,
    /// Its sentences.
    pub sentences: u64,
    /// The share of the graded words at each level.
    pub shares: BTreeMap<Level, f64>,
    /// The share at each CEFR level.
    pub cefr_shares: BTreeMap<Cefr, f64>,
    /// The share at or below each CEFR level.
    pub coverage: BTreeMap<Cefr, f64>,
    /// The learner's level.
    pub learner: Cefr,
    /// The words that are new to them.
    pub to_learn: Vec<WordToLearnRecord>,
}

fn rounded(value: f64) -> f64 {
    (value * 1e4).round() / 1e4
}

impl Profile<'_> {
    /// The owned form. A learner without a level is taken to be at the text's, or at B2 if that is lower.
    pub fn record(&self, learner: &Learner, order: Order) -> ProfileRecord {
        let text_level = self.grade().map_or(Cefr::A1, Grade::cefr);
        let level = learner.cefr().unwrap_or(text_level.min(Cefr::B2));
        let to_learn = self.words_to_learn(&learner.clone().at(level), order);
        ProfileRecord {
            file: None,
            level: self.grade().map(Grade::level),
            cefr: self.grade().map(Grade::cefr),
            score: self.score().map(rounded),
            words: self.words(),
            graded: self.graded(),
            sentences: self.sentences(),
            shares: Level::ALL.map(|level| (level, rounded(self.share(level)))).into(),
            cefr_shares: Cefr::ALL.map(|cefr| (cefr, rounded(self.cefr_share(cefr)))).into(),
            coverage: Cefr::ALL.map(|cefr| (cefr, rounded(self.coverage(cefr)))).into(),
            learner: level,
            to_learn: to_learn.into_iter().map(Into::into).collect(),
        }
    }
}

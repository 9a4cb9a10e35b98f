//! The texts that a learner wants to read.

use evls::nlp::normalize;
use evls::{Grade, Pos, Word};
use rustc_hash::FxHashMap;

use crate::class::OfferState;
use crate::error::limited;
use crate::store::id;
use crate::{Error, LearnerId, Result, Tutor};

/// A stored sentence has its word between these.
pub const BEFORE: char = '\u{2}';
pub const AFTER: char = '\u{3}';
const MOST_TEXTS: usize = 200;

id! {
    /// The number of a text.
    TextId
}

/// A learner's text, without its body.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Text {
    /// Its number.
    pub id: TextId,
    /// Its title.
    pub title: String,
    /// The grade of the whole.
    pub grade: Grade,
    /// Its number of words.
    pub words: u64,
    /// Whose it is.
    pub owner: LearnerId,
    /// Whether it was offered to the class.
    pub offer: Option<OfferState>,
}

/// What comes before the word of a stored sentence, the word, and what comes after it.
pub fn sentence_parts(sentence: &str) -> [String; 3] {
    let mut parts = sentence.split([BEFORE, AFTER]);
    [(); 3].map(|()| parts.next().unwrap_or("").to_owned())
}

impl Tutor {
    /// The most bytes in a text: about four novels.
    pub const LARGEST_TEXT: usize = 4 << 20;

    /// Stores a text as the one that the learner wants to read next. The same text is stored once.
    pub fn add_text(&self, id: LearnerId, title: &str, body: &str) -> Result<TextId> {
        if body.len() > Self::LARGEST_TEXT {
            return Err(Error::refused("the text is over the limit of 4 MB; split it"));
        }
        let (title, mut profile) = (limited("title", title, 200)?, self.grader().profile(""));
        // For each lemma and part of speech, its count and its use in the sentence nearest to a handy length.
        let mut uses: FxHashMap<(String, Pos), (u32, Word)> = FxHashMap::default();
        for word in self.grader().words(body).inspect(|word| profile.add(word)) {
            if !word.continues && self.grader().gloss(&word).is_some() {
                let (count, best) = uses
                    .entry((normalize(&word.lemma), word.pos))
                    .or_insert_with(|| (0, word.clone()));
                *count += 1;
                if word.sentence.len().abs_diff(80) < best.sentence.len().abs_diff(80) {
                    *best = word;
                }
            }
        }
        let mut uses: Vec<_> = uses.into_iter().map(|((lemma, _), used)| (lemma, used)).collect();
        uses.sort_by(|(a, (m, x)), (b, (n, y))| (a, n, x.grade).cmp(&(b, m, y.grade)));
        uses.dedup_by(|later, commonest| later.0 == commonest.0);
        uses.retain(|(_, (_, word))| word.pos.is_content());
        let grade = profile
            .grade()
            .ok_or_else(|| Error::refused("the text has no English words; give another"))?;
        let sentence = |word: &Word| {
            let [before, own, after] = evls_io::sentence_around(body, word);
            format!("{before}{BEFORE}{own}{AFTER}{after}")
        };
        let rows: Vec<_> = uses
            .iter()
            .map(|(lemma, (count, word))| {
                (lemma, word.pos.tag(), word.grade.map(Grade::thousandths), count, sentence(word))
            })
            .collect();
        self.write(|| {
            if let Some(same) = self.value("SELECT id FROM texts WHERE learner = ? AND length = ? AND body = ?", (id, profile.words(), body))? {
                self.run("UPDATE texts SET added = ? WHERE id = ?", (self.now(), same))?;
                return self.replan(id).map(|()| same);
            }
            if self.texts(self.learner(id)?.id)?.len() >= MOST_TEXTS {
                return Err(Error::refused("you are at the limit of 200 texts; delete one first"));
            }
            let sql = "INSERT INTO texts (learner, title, grade, length, added, body) VALUES (?, ?, ?, ?, ?, ?)";
            let text = TextId(self.insert(sql, (id, title, grade.thousandths(), profile.words(), self.now(), body))?);
            for (lemma, pos, grade, count, sentence) in &rows {
                self.run("INSERT INTO text_words VALUES (?, ?, ?, ?, ?, ?)", (text, lemma, pos, grade, count, sentence))?;
            }
            self.replan(id).map(|()| text)
        })
    }

    /// A learner's texts, the latest first.
    pub fn texts(&self, id: LearnerId) -> Result<Vec<Text>> {
        let ids = "SELECT id FROM texts WHERE learner = ? ORDER BY added DESC, id DESC";
        self.read(|| self.column(ids, [id])?.into_iter().map(|text| self.text(text)).collect())
    }

    pub(crate) fn text(&self, id: TextId) -> Result<Text> {
        let sql = "SELECT title, grade, length, learner, text IS NOT NULL, approved FROM texts LEFT JOIN offers ON text = id WHERE id = ?";
        let (title, grade, words, owner, is_offered, approved): (_, u16, _, _, bool, _) =
            self.one(sql, [id])?.ok_or_else(|| Error::missing("such text"))?;
        Ok(Text {
            id,
            title,
            grade: Grade::from_thousandths(grade),
            words,
            owner,
            offer: is_offered.then(|| OfferState::of(approved)),
        })
    }

    /// The part of speech and the sentence in which a learner last met a word.
    pub(super) fn met(&self, id: LearnerId, word: &str) -> Result<Option<(Pos, String)>> {
        let sql = "SELECT pos, sentence FROM texts JOIN text_words ON text = id WHERE learner = ? AND word = ? ORDER BY added DESC, id DESC";
        Ok(self
            .one(sql, (id, word))?
            .and_then(|(pos, sentence): (String, _)| Some((pos.parse().ok()?, sentence))))
    }
}

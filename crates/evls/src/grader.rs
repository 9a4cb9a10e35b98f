//! Grades words in context.

use std::sync::Arc;

use evls_core::{Pipeline, PipelineBuilder, Result, Training, WordRow, Words};
use evls_nlp::{Block, Blocks, Entry, EntryId, Kind, Language, SenseId, SenseKey};

use crate::overrides::Overrides;
use crate::scorer::Scorer;
use crate::unknown::UnknownWords;
use crate::{Grade, Prediction, TextScale, Word};

/// About how much text one word takes up, to guess the room that a text's words need.
pub(crate) const BYTES_PER_WORD: usize = 5;

/// Grades words. It is immutable and cheap to clone, and threads can share it.
///
/// It holds a grade for every sense. Context picks the sense, and the pipeline
/// runs only for words outside the lexicon.
///
/// ```
/// use evls::{Grader, Level};
///
/// let grader = Grader::english();
/// let words = grader.grade("We must husband our supplies, said my husband.");
/// assert_eq!(words[2].level(), Some(Level::Difficult));
/// assert_eq!(words[7].level(), Some(Level::Easy));
/// ```
#[derive(Clone)]
pub struct Grader {
    pub(crate) language: Arc<Language>,
    pub(crate) scorer: Scorer,
    /// The pipeline's grade of each sense. It is empty where the overrides hide them all.
    pub(crate) predicted: Arc<[Grade]>,
    pub(crate) overrides: Arc<Overrides>,
    pub(crate) text_scale: TextScale,
    pub(crate) unknown: Arc<UnknownWords>,
}

impl Grader {
    /// Trains a grader for English on your own levels or scores. Scores must rise with difficulty.
    ///
    /// ```
    /// use evls::core::{FillMissing, ZScore};
    /// use evls::{Grader, Level, Pipeline, Training, Words, gan::Wgan, nlp::Lexical};
    ///
    /// let words = Words::from_iter(["house", "water", "querulous", "obfuscate"]);
    /// let levels = Level::targets([Level::Easy, Level::Easy, Level::Difficult, Level::Difficult])?;
    /// let pipeline = Pipeline::builder()
    ///     .features(Lexical::default())
    ///     .preprocess(FillMissing::default())
    ///     .preprocess(ZScore::default())
    ///     .classifier(Wgan::default())
    ///     .seed(7);
    /// let grader = Grader::fit(&pipeline, &Training::labelled(words, levels)?.grouped_by_word())?;
    /// assert_eq!(grader.grade("school")[0].level(), Some(Level::Easy));
    /// # Ok::<(), evls::Error>(())
    /// ```
    pub fn fit(pipeline: &PipelineBuilder, data: &Training<Words>) -> Result<Self> {
        let language = pipeline.context().resource().unwrap_or_else(crate::english);
        Self::fit_language(language, Self::english().text_scale, pipeline, data)
    }

    /// Trains a grader that takes nothing from the shipped model.
    pub fn fit_language(
        language: Arc<Language>,
        text_scale: TextScale,
        pipeline: &PipelineBuilder,
        data: &Training<Words>,
    ) -> Result<Self> {
        let scorer = Scorer::fit(&pipeline.clone().resource(Arc::clone(&language)), data)?;
        let entries = language.entries().map(|entry| WordRow::new(entry.lemma).with_pos(entry.pos));
        let predicted = scorer.predict(&entries.collect())?.iter().map(|row| row.grade).collect();
        Ok(Self {
            language,
            scorer,
            predicted,
            overrides: Arc::default(),
            text_scale,
            unknown: Arc::default(),
        })
    }

    /// Overrides the grade of every entry, for example to blend it with labels. A syllabus stays on top.
    pub fn revise(mut self, mut revise: impl FnMut(Entry, Grade) -> Grade) -> Self {
        let revised = self
            .language
            .entries()
            .zip(self.model_grades())
            .map(|(entry, &old)| revise(entry, old));
        let revised = revised.collect();
        Arc::make_mut(&mut self.overrides).complete = Some(revised);
        Self { predicted: Arc::default(), ..self }
    }

    /// Replaces the way in which whole texts are scored.
    pub fn with_text_scale(self, text_scale: TextScale) -> Self {
        Self { text_scale, ..self }
    }

    /// The lexicon and the text analyzer.
    pub fn language(&self) -> &Arc<Language> {
        &self.language
    }

    /// The fitted pipeline.
    pub fn pipeline(&self) -> &Pipeline {
        &self.scorer.pipeline
    }

    /// The grade of a sense of [`Grader::language`].
    #[inline]
    pub fn grade_sense(&self, sense: SenseId) -> Option<Grade> {
        self.overrides.grade(sense).or_else(|| self.predicted.get(sense.index()).copied())
    }

    /// The grade of an entry's usual sense.
    #[inline]
    pub fn grade_entry(&self, id: EntryId) -> Option<Grade> {
        self.grade_sense(self.language.usual_sense(id))
    }

    /// The grade of each sense, before any list.
    pub(crate) fn model_grades(&self) -> &[Grade] {
        self.overrides.complete.as_ref().unwrap_or(&self.predicted)
    }

    pub(crate) fn model_grade(&self, sense: SenseId) -> Option<Grade> {
        self.model_grades().get(sense.index()).copied()
    }

    /// The lasting name of a word's sense. Names, numbers and foreign words have none.
    pub fn sense_key(&self, word: &Word) -> Option<SenseKey> {
        word.grade?;
        Some(self.key_of(word.sense, &word.lemma))
    }

    pub(crate) fn key_of(&self, sense: Option<SenseId>, lemma: &str) -> SenseKey {
        sense.map_or_else(|| SenseKey::unlisted(lemma), |sense| self.language.sense_key(sense))
    }

    /// The hint for a word: your own gloss, or else the model-written one of its commonest meaning.
    ///
    /// Rare words have none. Nor has a word whose commonest meaning is sexual or insulting, if it may
    /// mean something else.
    pub fn gloss(&self, word: &Word) -> Option<&str> {
        self.gloss_of(word.sense, word.text, &word.lemma)
    }

    pub(crate) fn gloss_of(
        &self,
        sense: Option<SenseId>,
        written: &str,
        lemma: &str,
    ) -> Option<&str> {
        let Some(sense) = sense else { return self.own_gloss(None, lemma) };
        let entry = self.language.entry_of_sense(sense);
        self.own_gloss(Some(sense), lemma)
            .or_else(|| self.language.gloss_as_written(entry.id, written))
    }

    /// The gloss that an [override](Grader::with_overrides) gives to a sense, or else to a `word` that
    /// the lexicon lacks.
    pub fn own_gloss(&self, sense: Option<SenseId>, word: &str) -> Option<&str> {
        match sense {
            Some(sense) => self.overrides.glosses.get(&sense).map(String::as_str),
            None => self.overrides.additions.find(word)?.gloss.as_deref(),
        }
    }

    /// Grades every word and phrase of `text` in context, on this thread.
    ///
    /// If a custom stage fails on a word outside the lexicon, that word has no grade.
    /// [`Grader::grade_block`] reports such a failure. The words borrow from the text alone.
    pub fn grade<'t>(&self, text: &'t str) -> Vec<Word<'t>> {
        let mut words = Vec::with_capacity(text.len() / BYTES_PER_WORD + 1);
        for block in Blocks::of(text) {
            self.grade_block(block, &mut words).ok();
        }
        words
    }

    /// The words of [`Grader::grade`], graded as they are needed, so a long text takes little memory.
    pub fn words<'t>(&self, text: &'t str) -> impl Iterator<Item = Word<'t>> {
        Blocks::of(text).flat_map(|block| {
            let mut words = Vec::new();
            self.grade_block(block, &mut words).ok();
            words
        })
    }

    /// Adds the words of one block to `words`. With [`Blocks`], a long text can be graded in
    /// constant memory, or on many threads, with the result of [`Grader::grade`].
    pub fn grade_block<'t>(&self, block: Block<'t>, words: &mut Vec<Word<'t>>) -> Result<()> {
        let first = words.len();
        let mut unknown = Vec::new();
        self.language.analyze_block(block, |token| {
            let sense = match token.kind {
                Kind::Entry(id) => Some(self.language.usual_sense(id)),
                _ => None,
            };
            if token.kind == Kind::Unknown {
                unknown.push(words.len());
            }
            words.push(Word::new(token, sense, sense.and_then(|sense| self.grade_sense(sense))));
        });
        let graded = self.unknown.grade(&self.scorer, words, unknown);
        self.overrides.additions.apply(block, words, first);
        graded
    }

    /// The grade that the overrides give to a row, if any.
    fn overridden(&self, row: &WordRow) -> Option<Grade> {
        if self.overrides.is_empty() {
            return None;
        }
        let sense = self.language.entry_of(row).map(|entry| self.language.usual_sense(entry.id));
        if let Some(sense) = sense
            && let Some(&listed) = self.overrides.grades.get(&sense)
        {
            return Some(listed);
        }
        if let Some(addition) = self.overrides.additions.find(&row.word) {
            return Some(addition.grade);
        }
        self.overrides.grade(sense?)
    }

    /// Scores each row of a table, names and unknown words too.
    ///
    /// ```
    /// use evls::{Grader, Words};
    ///
    /// let scores = Grader::english().predict(&Words::from_iter(["cat", "catlike", "catafalque"]))?;
    /// assert!(scores[0].score < scores[1].score && scores[1].score < scores[2].score);
    /// # Ok::<(), evls::Error>(())
    /// ```
    pub fn predict(&self, rows: &Words) -> Result<Vec<Prediction>> {
        let overridden: Vec<Option<Grade>> = rows.iter().map(|row| self.overridden(row)).collect();
        let others = rows.iter().zip(&overridden).filter(|(_, grade)| grade.is_none());
        let others: Words = others.map(|(row, _)| row.clone()).collect();
        let mut predicted = self.scorer.predict(&others)?.into_iter();
        let predictions = overridden.into_iter().filter_map(|grade| match grade {
            Some(grade) => {
                Some(Prediction { score: self.scorer.scale.score(grade), ..grade.into() })
            }
            None => predicted.next(),
        });
        Ok(predictions.collect())
    }
}

impl std::fmt::Debug for Grader {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Grader").field("pipeline", &self.scorer.pipeline).finish_non_exhaustive()
    }
}

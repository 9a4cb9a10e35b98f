use std::sync::{Arc, PoisonError, RwLock};

use evls_core::{Pipeline, PipelineBuilder, Pos, Result, Training, WordRow, Words};
use evls_nlp::{Block, Blocks, Entry, EntryId, Kind, Language};
use rustc_hash::FxHashMap;

use crate::scorer::Scorer;
use crate::syllabus::Syllabus;
use crate::{Grade, Prediction, TextScale, Word};

/// The grades of this many unknown words are remembered.
const REMEMBERED: usize = 50_000;

/// Grades words. It is immutable and cheap to clone, and threads can share it.
///
/// It holds a grade for every lemma and part of speech. Context picks the entry, and the pipeline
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
    pub(crate) grades: Arc<[Grade]>,
    /// Whether `grades` hold more than the pipeline says, and so come before it.
    pub(crate) revised: bool,
    pub(crate) text_scale: TextScale,
    pub(crate) syllabus: Arc<Syllabus>,
    pub(crate) unknown: Arc<RwLock<FxHashMap<(String, Pos), Grade>>>,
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
        let grades = scorer.predict(&entries.collect())?.iter().map(|row| row.grade).collect();
        let (syllabus, unknown) = Default::default();
        Ok(Self { language, scorer, grades, revised: false, text_scale, syllabus, unknown })
    }

    /// Replaces the grade of every entry, for example to blend it with labels.
    pub fn revise(self, mut revise: impl FnMut(Entry, Grade) -> Grade) -> Self {
        let grades =
            self.language.entries().zip(&*self.grades).map(|(entry, &old)| revise(entry, old));
        Self { grades: grades.collect(), revised: true, ..self }
    }

    /// Replaces the way in which whole texts are scored.
    pub fn with_text_scale(self, text_scale: TextScale) -> Self {
        Self { text_scale, ..self }
    }

    /// Gives words and phrases the levels of your own list, without training.
    ///
    /// A level holds for every form of the word, and for every part of speech unless the row names
    /// one. Words, names and phrases that the lexicon lacks are added. A later row wins.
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
        mut self,
        levels: impl IntoIterator<Item = (impl Into<WordRow>, impl Into<Grade>)>,
    ) -> Self {
        let syllabus = Arc::make_mut(&mut self.syllabus);
        for (row, grade) in levels {
            let row = row.into();
            syllabus.add(&self.language, row.word, row.pos, grade.into());
        }
        self
    }

    /// The lexicon and the text analyzer.
    pub fn language(&self) -> &Arc<Language> {
        &self.language
    }

    /// The fitted pipeline.
    pub fn pipeline(&self) -> &Pipeline {
        &self.scorer.pipeline
    }

    /// The grade of an entry of [`Grader::language`].
    #[inline]
    pub fn grade_entry(&self, id: EntryId) -> Option<Grade> {
        self.syllabus.of_entry(id).or_else(|| self.grades.get(id.index()).copied())
    }

    /// Grades every word and phrase of `text` in context, on this thread.
    ///
    /// If a custom stage fails on a word outside the lexicon, that word has no grade.
    /// [`Grader::grade_block`] reports such a failure.
    pub fn grade<'a>(&'a self, text: &'a str) -> Vec<Word<'a>> {
        let mut words = Vec::with_capacity(text.len() / 5 + 1);
        for block in Blocks::of(text) {
            self.grade_block(block, &mut words).ok();
        }
        words
    }

    /// The words of [`Grader::grade`], graded as they are needed, so a long text takes little memory.
    pub fn words<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Word<'a>> {
        Blocks::of(text).flat_map(|block| {
            let mut words = Vec::new();
            self.grade_block(block, &mut words).ok();
            words
        })
    }

    /// Adds the words of one block to `words`. With [`Blocks`], a long text can be graded in
    /// constant memory, or on many threads, with the result of [`Grader::grade`].
    pub fn grade_block<'a>(&'a self, block: Block<'a>, words: &mut Vec<Word<'a>>) -> Result<()> {
        let (first, mut unknown) = (words.len(), Vec::new());
        self.language.analyze_block(block, |token| {
            let grade = if let Kind::Entry(id) = token.kind { self.grade_entry(id) } else { None };
            if token.kind == Kind::Unknown {
                unknown.push(words.len());
            }
            words.push(Word::new(token, grade));
        });
        let graded = self.grade_unknown(words, unknown);
        self.syllabus.apply(block, words, first);
        graded
    }

    fn grade_unknown(&self, words: &mut [Word], mut places: Vec<usize>) -> Result<()> {
        if places.is_empty() {
            return Ok(());
        }
        let key = |word: &Word| (word.lemma.to_string(), word.pos);
        let remembered = self.unknown.read().unwrap_or_else(PoisonError::into_inner);
        places.retain(|&at| {
            words[at].grade = remembered.get(&key(&words[at])).copied();
            words[at].grade.is_none()
        });
        drop(remembered);
        let mut keys: Vec<_> = places.iter().map(|&at| key(&words[at])).collect();
        keys.sort_unstable();
        keys.dedup();
        if keys.is_empty() {
            return Ok(());
        }
        let rows = keys.iter().map(|(lemma, pos)| WordRow::new(lemma).with_pos(*pos));
        let predictions = self.scorer.predict(&rows.collect())?;
        let new: FxHashMap<_, _> =
            keys.into_iter().zip(predictions.iter().map(|p| p.grade)).collect();
        places.into_iter().for_each(|at| words[at].grade = new.get(&key(&words[at])).copied());
        let mut remembered = self.unknown.write().unwrap_or_else(PoisonError::into_inner);
        if remembered.len() > REMEMBERED {
            remembered.clear();
        }
        remembered.extend(new);
        Ok(())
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
        let listed = |row: &WordRow| {
            let id = (self.revised || !self.syllabus.is_empty())
                .then(|| self.language.entry_of(row))?
                .map(|e| e.id);
            let own = id
                .and_then(|id| self.syllabus.of_entry(id))
                .or_else(|| self.syllabus.of_word(&row.word));
            own.or_else(|| self.grade_entry(id.filter(|_| self.revised)?))
        };
        let listed: Vec<Option<Grade>> = rows.iter().map(listed).collect();
        let unlisted = rows.iter().zip(&listed).filter(|(_, grade)| grade.is_none());
        let mut predicted =
            self.scorer.predict(&unlisted.map(|(row, _)| row.clone()).collect())?.into_iter();
        let in_units = |grade| Prediction { score: self.scorer.scale.score(grade), ..grade.into() };
        Ok(listed
            .into_iter()
            .filter_map(|grade| grade.map(in_units).or_else(|| predicted.next()))
            .collect())
    }
}

impl std::fmt::Debug for Grader {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Grader").field("pipeline", &self.scorer.pipeline).finish_non_exhaustive()
    }
}

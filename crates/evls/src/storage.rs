//! Graders in model files.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use evls_core::persist::{Blob, Reader, Writer};
use evls_core::{Error, Pipeline, Pos, Registry, Result};
use evls_nlp::{Language, SenseKey, normalize};
use serde::Deserialize;

use crate::overrides::Overrides;
use crate::scorer::Scorer;
use crate::{Grade, Grader, Override, pipelines};

const NAME: &str = "grader";
const VERSION: u32 = 2;

/// The packs that the cargo features have linked.
const LINKED_PACKS: &[&[u8]] = &[
    #[cfg(feature = "meanings")]
    evls_data_meanings::MEANINGS,
    #[cfg(feature = "training")]
    evls_data_training::TRAINING,
];

/// A row of the user's list, as version 1 stored it.
#[derive(Deserialize)]
struct Version1Row {
    /// The spellings of one word, joined by `/`.
    spellings: String,
    pos: Option<Pos>,
    grade: Grade,
}

static ENGLISH: LazyLock<Grader> =
    LazyLock::new(|| open_shipped().expect("the tests open the shipped model"));

fn open_shipped() -> Result<Grader> {
    let mut grader =
        Grader::read(&mut Reader::embedded(evls_data::ENGLISH)?, &pipelines::registry())?;
    for pack in LINKED_PACKS {
        grader = grader.with_pack_from(Reader::embedded(pack)?)?;
    }
    Ok(grader)
}

/// The shipped English lexicon, which the word feature stages need as a pipeline's resource.
pub fn english() -> Arc<Language> {
    Arc::clone(&ENGLISH.language)
}

impl Grader {
    /// The shipped model. It is part of the program, and is opened once, in place.
    pub fn english() -> Self {
        ENGLISH.clone()
    }

    /// Writes a model file that needs nothing else, or leaves what was at `path` as it was.
    ///
    /// ```
    /// use evls::{Cefr, Grader};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("biology.evls");
    /// Grader::english().with_levels([("enzyme", Cefr::A2)]).save(&path)?;
    /// assert_eq!(Grader::load(&path)?.grade("enzymes")[0].cefr(), Some(Cefr::A2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        evls_core::persist::write_atomically(path.as_ref(), &self.to_bytes()?)
    }

    /// The bytes of a model file.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let mut out = Writer::default();
        out.part(&*self.language)?;
        out.value(&(NAME, VERSION))?;
        self.scorer.pipeline.write(&mut out)?;
        let is_revised = self.overrides.complete.is_some();
        out.value(&self.scorer.scale)?;
        out.value(&is_revised)?;
        out.value(&self.text_scale)?;
        let grades = self.model_grades().iter().flat_map(|grade| grade.thousandths().to_le_bytes());
        out.blob(&grades.collect())?;
        out.value(&self.overrides.listed)?;
        out.finish()
    }

    /// Opens the bytes of a model file, such as the grading pack, and reads its tables in place.
    ///
    /// ```
    /// use evls::Grader;
    ///
    /// # let download = |name: &str| match name {
    /// #     "english.evls" => evls_data::ENGLISH.to_vec(),
    /// #     _ => evls_data_meanings::MEANINGS.to_vec(),
    /// # };
    /// let grader = Grader::from_bytes(download("english.evls"))?;
    /// let word = grader.grade("commence").remove(0);
    /// assert!(word.cefr().is_some() && grader.gloss(&word).is_none());
    ///
    /// let grader = grader.with_pack(download("meanings.evls"))?;
    /// assert_eq!(grader.gloss(&word), Some("to begin"));
    /// # Ok::<(), evls::Error>(())
    /// ```
    pub fn from_bytes(file: impl Into<Blob>) -> Result<Self> {
        Self::read(&mut Reader::new(file.into())?, &pipelines::registry())
    }

    /// Adds a [pack](evls_nlp::Pack) from the bytes of its file.
    pub fn with_pack(self, file: impl Into<Blob>) -> Result<Self> {
        self.with_pack_from(Reader::new(file.into())?)
    }

    fn with_pack_from(self, file: Reader) -> Result<Self> {
        let language = Arc::unwrap_or_clone(self.language).with_pack(file)?;
        Ok(Self { language: Arc::new(language), ..self })
    }

    /// Reads a model file whose stages are all built in.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::load_with(path, &pipelines::registry())
    }

    /// Reads a model file whose stages are all in `registry`.
    pub fn load_with(path: impl AsRef<Path>, registry: &Registry) -> Result<Self> {
        Reader::load(path.as_ref(), "model", |file| Self::read(file, registry))
    }

    fn read(input: &mut Reader, registry: &Registry) -> Result<Self> {
        let language: Language = input.part()?;
        let version = input.header(NAME, VERSION)?;
        let pipeline = Pipeline::read(input, registry)?;
        let scale = input.value()?;
        let is_revised = input.value()?;
        let text_scale = input.value()?;
        let grades = read_grades(input, language.sense_count())?;
        let (predicted, complete) =
            if is_revised { (Arc::default(), Some(grades)) } else { (grades, None) };
        let grader = Self {
            language: Arc::new(language),
            scorer: Scorer { pipeline, scale },
            predicted,
            overrides: Arc::new(Overrides { complete, ..Overrides::default() }),
            text_scale,
            unknown: Arc::default(),
        };
        if version < 2 {
            return Ok(grader.upgraded(input.value()?));
        }
        let listed: Vec<Override> = input.value()?;
        Ok(grader.with_overrides(listed))
    }

    /// Version 1 had no sense keys, and gave a bare word's level to all its parts of speech.
    fn upgraded(mut self, syllabus: Vec<Version1Row>) -> Self {
        if cfg!(feature = "meanings") {
            self.language =
                Arc::new(Arc::unwrap_or_clone(self.language).with_meanings_of(&english()));
        }
        let mut overrides = Vec::new();
        for Version1Row { spellings, pos, grade } in syllabus {
            for spelling in spellings.split('/') {
                let word = self.language.headword(spelling);
                let keys = self.keys_in_version_1(word, pos);
                if keys.is_empty() {
                    overrides.push(Override {
                        word: word.to_owned(),
                        pos,
                        grade: Some(grade),
                        gloss: None,
                    });
                }
                for key in keys {
                    overrides.push(Override::of_sense(&key).with_grade(grade));
                }
            }
        }
        self.with_overrides(overrides)
    }

    /// The senses that a word of a list stood for in version 1. There are none if the lexicon lacks it.
    fn keys_in_version_1(&self, word: &str, pos: Option<Pos>) -> Vec<SenseKey> {
        let language = &self.language;
        let mut entries = language.readings(word);
        if entries.iter().any(|entry| Some(entry.pos) == pos) {
            entries.retain(|entry| Some(entry.pos) == pos);
        }
        let headword = entries.iter().find(|entry| normalize(entry.lemma) == normalize(word));
        let Some(named) = headword.or(entries.first()) else { return Vec::new() };
        let same_lemma =
            entries.iter().filter(|entry| entry.lemma.eq_ignore_ascii_case(named.lemma));
        same_lemma.map(|entry| language.sense_key(language.usual_sense(entry.id))).collect()
    }
}

fn read_grades(input: &mut Reader, senses: usize) -> Result<Arc<[Grade]>> {
    let packed = input.blob()?;
    if packed.len() != size_of::<u16>() * senses {
        return Err(Error::Corrupt("the table of grades has the wrong size".into()));
    }
    let (pairs, _) = packed.as_chunks();
    Ok(pairs.iter().map(|&pair| Grade::from_thousandths(u16::from_le_bytes(pair))).collect())
}

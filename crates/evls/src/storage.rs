//! Graders in model files.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use evls_core::persist::{Reader, Writer};
use evls_core::{Error, Pipeline, Pos, Registry, Result, WordRow};
use evls_nlp::Language;

use crate::scorer::Scorer;
use crate::{Grade, Grader, pipelines};

const NAME: &str = "grader";
const VERSION: u32 = 1;

static ENGLISH: LazyLock<Grader> = LazyLock::new(|| {
    let read = |mut file| Grader::read(&mut file, &pipelines::registry());
    Reader::embedded(evls_data::ENGLISH).and_then(read).expect("the tests open the shipped model")
});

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
        let mut out = Writer::default();
        out.part(&*self.language)?;
        out.value(&(NAME, VERSION))?;
        self.scorer.pipeline.write(&mut out)?;
        out.value(&(&self.scorer.scale, self.revised, &self.text_scale))?;
        out.blob(
            &self.grades.iter().flat_map(|&grade| grade.thousandths().to_le_bytes()).collect(),
        )?;
        out.value(self.syllabus.rows())?;
        out.save(path.as_ref())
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
        let language: Arc<Language> = Arc::new(input.part()?);
        input.header(NAME, VERSION)?;
        let pipeline = Pipeline::read(input, registry)?;
        let (scale, revised, text_scale) = input.value()?;
        let packed = input.blob()?;
        let grades: Arc<[Grade]> = packed
            .as_chunks()
            .0
            .iter()
            .map(|&pair| Grade::from_thousandths(u16::from_le_bytes(pair)))
            .collect();
        if packed.len() != size_of::<u16>() * language.entries().len() {
            return Err(Error::Corrupt("the table of grades has the wrong size".into()));
        }
        let levels: Vec<(String, Option<Pos>, Grade)> = input.value()?;
        let levels = levels
            .into_iter()
            .map(|(word, pos, grade)| (WordRow { word, pos, sentence: None }, grade));
        let (scorer, (syllabus, unknown)) = (Scorer { pipeline, scale }, Default::default());
        Ok(Self { language, scorer, grades, revised, text_scale, syllabus, unknown }
            .with_levels(levels))
    }
}

//! Marks a translation against a reference.

use std::path::Path;
use std::sync::LazyLock;

use evls::core::persist::Reader;
use evls::core::{Features, ZScore};
use evls::metaheur::SwarmMlp;
use evls::nlp::similarity::{Measure, Measures};
use evls::{Pipeline, Result, Targets, Training, pipelines};

use super::ceiling::ceiling;
use super::pairs::measured;
use super::{Mark, Pair, comparer};

/// Whether a translation is its reference, but for letter case, spacing, the style of quotes, and a
/// closing full stop. Any other mark is a guess, which a teacher must check.
///
/// ```
/// use evls_assess::is_exact;
///
/// assert!(is_exact("my father’s car is  red", "My father's car is red."));
/// assert!(!is_exact("My father is red.", "My father's car is red."));
/// ```
pub fn is_exact(translation: &str, reference: &str) -> bool {
    let plain = |text: &str| {
        let text = text.to_lowercase().replace(['‘', '’'], "'").replace(['“', '”'], "\"");
        text.trim_end_matches(['.', '!', ' ']).split_whitespace().collect::<Vec<_>>().join(" ")
    };
    plain(translation) == plain(reference)
}

/// Marks a translation against a reference. The [crate] page has an example.
///
/// It compares words and their order, and does not parse: a swap of subject and object can pass.
#[derive(Debug, Clone)]
pub struct Marker(Pipeline);

impl Marker {
    /// The shipped marker, which is fitted on model-labelled translations.
    pub fn english() -> &'static Self {
        static SHIPPED: LazyLock<Marker> = LazyLock::new(|| {
            Reader::embedded(evls_data_similarity::MARKER)
                .and_then(|mut file| Marker::read(&mut file))
                .expect("the tests open the shipped marker")
        });
        &SHIPPED
    }

    /// Fits on translations, each with its reference and its mark from 0 to 10.
    pub fn fit(marked: &[Pair], seed: u64) -> Result<Self> {
        let data = Training::labelled(
            features(&measured(marked)?)?,
            Targets::scores(marked.iter().map(|&(_, _, mark)| mark))?,
        )?;
        let network = SwarmMlp { hidden: vec![3], limit: 1.5, budget: 20_000 };
        Pipeline::builder()
            .preprocess(ZScore::default())
            .classifier(network)
            .seed(seed)
            .fit(&data)
            .map(Self)
    }

    /// Writes a model file.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        self.0.save(path)
    }

    /// Reads what [`Marker::save`] wrote.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Reader::load(path.as_ref(), "marker", Self::read)
    }

    fn read(file: &mut Reader) -> Result<Self> {
        Pipeline::read(file, &pipelines::registry()).map(Self)
    }

    /// Marks one translation.
    pub fn mark(&self, translation: &str, reference: &str) -> Result<Mark> {
        if !reference.contains(char::is_alphanumeric) {
            return Err(evls::Error::data("reference", "it has no words; give a good translation"));
        }
        let measures = comparer().compare(translation, reference)?;
        if measures[Measure::Ngrams] == 1.0 {
            return Ok(Mark::new(10.0));
        }
        let features = features(std::slice::from_ref(&measures))?;
        let points = self.0.predict(&features)?.scores()[0];
        Ok(Mark::new(points.min(ceiling(&measures))))
    }
}

/// Given every measure, the network learns the habits of whoever wrote its examples, and agrees
/// far less with other markers. So it reads only the mean of the three most telling ones.
fn features(pairs: &[Measures]) -> Result<Features> {
    use Measure::{InOrder, Letters, SoftOverlap};
    let closeness = |pair: &Measures| (pair[Letters] + pair[InOrder] + pair[SoftOverlap]) / 3.0;
    Features::from_rows(["closeness".to_owned()], pairs.iter().map(closeness).collect())
}

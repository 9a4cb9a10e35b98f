use std::path::Path;
use std::sync::LazyLock;

use evls::core::persist::Reader;
use evls::core::{Features, ZScore};
use evls::metaheur::SwarmMlp;
use evls::nlp::similarity::{Measure, Measures};
use evls::{Pipeline, Result, Targets, Training, pipelines};

use super::pairs::measured;
use super::{Pair, comparer};

/// The five grades of the soft-computing article. Each has two of the ten points.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Band {
    /// Under 2.
    Unqualified,
    /// From 2.
    BasicallyQualified,
    /// From 4.
    Qualified,
    /// From 6.
    Decent,
    /// From 8.
    Excellent,
}

impl Band {
    /// The name in lower case.
    pub fn name(self) -> &'static str {
        ["unqualified", "basically qualified", "qualified", "decent", "excellent"][self as usize]
    }
}

/// A mark from 0 to 10, in tenths.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub struct Mark(f64);

impl Mark {
    /// The nearest mark to `points`.
    pub fn new(points: f64) -> Self {
        Self(if points > 0.0 { (points.min(10.0) * 10.0).round() / 10.0 } else { 0.0 })
    }

    /// The points.
    pub fn points(self) -> f64 {
        self.0
    }

    /// The grade.
    pub fn band(self) -> Band {
        use Band::*;
        [Unqualified, BasicallyQualified, Qualified, Decent, Excellent, Excellent]
            [self.0 as usize / 2]
    }
}

/// Whether a translation is its reference, but for letter case, spacing, the style of quotes, and a
/// closing full stop. Any other mark is a guess, which a teacher must check.
///
/// ```
/// use evls_tutor::assess::is_exact;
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

/// Marks a translation against a reference. The [module](super) has an example.
///
/// It compares words and their order, and does not parse: a swap of subject and object can pass.
#[derive(Debug, Clone)]
pub struct Marker(Pipeline);

/// The most for an answer that denies its reference, or jumbles it.
const FAILING: f64 = 3.0;

impl Marker {
    /// The shipped marker, which is fitted on model-labelled translations.
    pub fn english() -> &'static Self {
        static SHIPPED: LazyLock<Marker> = LazyLock::new(|| {
            Reader::embedded(evls_data_meanings::MARKER)
                .and_then(|mut file| Marker::read(&mut file))
                .expect("the tests open the shipped marker")
        });
        &SHIPPED
    }

    /// Fits on translations, each with its reference and its mark from 0 to 10.
    pub fn fit(marked: &[Pair], seed: u64) -> Result<Self> {
        let data = Training::labelled(
            features(&measured(marked)?)?,
            Targets::scores(marked.iter().map(|pair| pair.2))?,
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
        let measures = [comparer().compare(translation, reference)?];
        if measures[0][Measure::Ngrams] == 1.0 {
            return Ok(Mark(10.0));
        }
        Ok(Mark::new(self.0.predict(&features(&measures)?)?.scores()[0].min(ceiling(&measures[0]))))
    }
}

/// Given every measure, the network learns the habits of whoever wrote its examples, and agrees
/// far less with other markers. So it reads only the mean of the three most telling ones.
fn features(pairs: &[Measures]) -> Result<Features> {
    use Measure::{InOrder, Letters, SoftOverlap};
    let closeness = |pair: &Measures| (pair[Letters] + pair[InOrder] + pair[SoftOverlap]) / 3.0;
    Features::from_rows(["closeness".to_owned()], pairs.iter().map(closeness).collect())
}

/// Overlap cannot see that a near copy says the opposite, or says nothing. These rules can.
fn ceiling(measures: &Measures) -> f64 {
    let from = |low: f64, high: f64, value: f64| ((value - low) / (high - low)).clamp(0.0, 1.0);
    // In a free paraphrase a negation may have become another word, and any word may have moved.
    let is_copy = from(0.74, 0.86, measures[Measure::SoftOverlap]).max(from(
        0.68,
        0.8,
        measures[Measure::Letters],
    ));
    let has_same_words =
        from(0.85, 0.97, measures[Measure::Recall].min(measures[Measure::Precision]));
    let neighbours = measures[Measure::Neighbours];
    let is_jumbled =
        (has_same_words * from(0.7, 0.58, neighbours)).max(is_copy * from(0.45, 0.3, neighbours));
    let by_rules = 10.0 - (10.0 - FAILING) * is_jumbled.max(is_copy * measures[Measure::Denial]);
    by_rules.min(10.0 * from(0.08, 0.65, measures[Measure::SoftRecall])).min(after_faults(measures))
}

/// In a short sentence one wrong word barely lowers the overlap, and a teacher takes points off.
fn after_faults(measures: &Measures) -> f64 {
    let is_near = measures[Measure::Letters] > 0.7;
    let deductions = [
        13.0 * measures[Measure::Replaced],
        (12.0 * measures[Measure::WrongForms]).min(5.0),
        4.5 * measures[Measure::MissingNumbers] * f64::from(is_near),
        // Listing several candidates must not pay.
        12.0 * (0.8 - measures[Measure::SoftPrecision]),
    ];
    (10.0 - deductions.into_iter().fold(0.0, f64::max)).max(FAILING)
}

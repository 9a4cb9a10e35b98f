//! The shipped grade of an entry: the classifier's, blended with every label that exists for it.

use anyhow::Result;
use evls::nlp::{Entry, EntryId, Language};
use evls::{Cefr, Grade, Grader, Level, Pos, WordRow};

use super::Corpora;
use super::entries::is_open;
use super::variants::Variants;
use crate::sources::{Folders, Map, labels};

// These weights say how far each source is trusted. None is fitted to learners' tests.
const CLASSIFIER: f64 = 0.35;
const RATING: f64 = 0.55;
const MADDELA_XU: f64 = 0.07;
const COMPLEX: f64 = 0.03;
/// The share of a listed entry's score that its CEFR level has: enough for 85% to agree with the lists.
const LISTED: f64 = 0.35;

/// Something that rises with an entry's difficulty, where it is known.
type Measure<'a> = &'a dyn Fn(EntryId) -> Option<f64>;

/// Puts any measure of difficulty on the scale of grades, by its rank among the listed entries.
struct Ranked {
    measures: Vec<f64>,
    scores: Vec<f64>,
}

impl Ranked {
    fn new(listed: &Map<EntryId, Cefr>, measure: impl Fn(EntryId) -> Option<f64>) -> Self {
        let (mut measures, mut levels): (Vec<f64>, Vec<Cefr>) =
            listed.iter().filter_map(|(&id, &level)| Some((measure(id)?, level))).unzip();
        measures.sort_by(f64::total_cmp);
        levels.sort();
        let spread = |same: &[Cefr]| {
            let (level, count) = (same[0] as u8 as f64, same.len());
            (0..count).map(move |at| (level + (at as f64 + 0.5) / count as f64) / 6.0)
        };
        Self { measures, scores: levels.chunk_by(|a, b| a == b).flat_map(spread).collect() }
    }

    fn score(&self, measure: f64) -> f64 {
        let (below, through) = (
            self.measures.partition_point(|&m| m < measure),
            self.measures.partition_point(|&m| m <= measure),
        );
        self.scores[below.midpoint(through).min(self.scores.len() - 1)]
    }
}

/// The easiest level that the lists give each entry, in any of its spellings.
fn listed(
    language: &Language,
    cefr: &[(WordRow, Cefr)],
    variants: &Variants,
) -> Map<EntryId, Cefr> {
    let mut levels: Map<EntryId, Cefr> = Map::default();
    for (row, level) in cefr {
        let entries =
            row.word.split('/').filter_map(|variant| language.look_up(variant.trim(), row.pos));
        let is_meant = |entry: &Entry| {
            row.pos.is_none_or(|pos| pos == entry.pos || !is_open(pos) && !is_open(entry.pos))
        };
        for id in entries.filter(is_meant).flat_map(|entry| variants.of(entry.id)) {
            levels.entry(id).and_modify(|held| *held = (*held).min(*level)).or_insert(*level);
        }
    }
    levels
}

pub fn with_labels(
    folders: &Folders,
    corpora: &Corpora,
    grader: Grader,
    cefr: &[(WordRow, Cefr)],
    variants: &Variants,
) -> Result<Grader> {
    let language = grader.language().clone();
    let listed = listed(&language, cefr, variants);
    // These two rate spellings, so they speak only for the usual reading.
    let of_spelling = |scores: &Map<String, f64>, id: EntryId| {
        let lemma = language.entry(id).lemma;
        scores
            .get(lemma)
            .copied()
            .filter(|_| language.look_up(lemma, None).is_some_and(|usual| usual.id == id))
    };
    let (maddela_xu, complex) = (labels::maddela_xu(folders)?, labels::complex(folders)?);
    let sources: [(f64, Measure); 3] = [
        (RATING, &|id| Some(-language.rating(id).percent())),
        (MADDELA_XU, &|id| of_spelling(&maddela_xu, id)),
        (COMPLEX, &|id| of_spelling(&complex, id)),
    ];
    let ranked = sources.map(|(_, measure)| Ranked::new(&listed, measure));
    let blended = |entry: Entry| {
        // The classifier saw few phrases.
        let weight = if entry.lemma.contains(' ') { CLASSIFIER / 4.0 } else { CLASSIFIER };
        let mut votes = vec![(weight, grader.grade_entry(entry.id).map_or(1.0, Grade::score))];
        votes.extend(
            sources
                .iter()
                .zip(&ranked)
                .filter_map(|((weight, of), ranked)| Some((*weight, ranked.score(of(entry.id)?)))),
        );
        votes.iter().map(|(weight, score)| weight * score).sum::<f64>()
            / votes.iter().map(|vote| vote.0).sum::<f64>()
    };
    let unlisted: Vec<f64> = language.entries().map(blended).collect();
    let grade = |id: EntryId| {
        let score = variants.of(id).map(|id| unlisted[id.index()]).fold(1.0, f64::min);
        let Some(&level) = listed.get(&id) else { return Grade::new(score) };
        let grade = Grade::new((1.0 - LISTED) * score + LISTED * Grade::from(level).score());
        match level.level() {
            Level::Easy => grade.min(Cefr::B1.into()),
            Level::Intermediate => grade,
            Level::Difficult => grade.max(Cefr::B1.into()),
        }
    };
    Ok(grader.clone().revise(|entry, _| {
        // Grammars cut function words up differently, so these take the easiest grade of their
        // spelling: `for` in `thanks for coming` is tagged a conjunction, and `today` a noun.
        let is_function = |pos| !is_open(pos) || pos == Pos::Adv;
        let (zipf, is_rated) = (
            corpora.frequencies.zipf(entry.lemma),
            corpora.rated(entry.lemma, entry.pos).is_some(),
        );
        let siblings = language.readings(entry.lemma).into_iter().filter(|other| {
            let is_shared = if is_rated {
                !is_open(entry.pos) && zipf >= 5.5
            } else {
                zipf >= 4.5 && (is_function(entry.pos) || is_function(other.pos))
            };
            other.lemma == entry.lemma && is_shared
        });
        siblings.map(|other| grade(other.id)).fold(grade(entry.id), Grade::min)
    }))
}

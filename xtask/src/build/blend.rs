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
/// The least frequency at which a function word shares its grade with the other entries of its
/// spelling: if our lexicon rates the entry, and if it does not.
const RATED_SHARING_ZIPF: f64 = 5.5;
const UNRATED_SHARING_ZIPF: f64 = 4.5;

/// Something that rises with an entry's difficulty, where it is known.
type Measure<'a> = &'a dyn Fn(EntryId) -> Option<f64>;

/// A source of labels. It is put on the scale of grades by its rank among the listed entries.
struct Voter<'a> {
    weight: f64,
    measure: Measure<'a>,
    /// The measures of the listed entries, in rising order.
    measures: Vec<f64>,
    /// The score at each of those ranks.
    scores: Vec<f64>,
}

impl<'a> Voter<'a> {
    fn new(weight: f64, measure: Measure<'a>, listed: &Map<EntryId, Cefr>) -> Self {
        let (mut measures, mut levels): (Vec<f64>, Vec<Cefr>) =
            listed.iter().filter_map(|(&id, &level)| Some((measure(id)?, level))).unzip();
        measures.sort_by(f64::total_cmp);
        levels.sort();
        // The entries of a level are spread evenly over its sixth of the scale.
        let mut scores = Vec::new();
        for same in levels.chunk_by(|a, b| a == b) {
            let level = f64::from(same[0] as u8);
            for at in 0..same.len() {
                scores.push((level + (at as f64 + 0.5) / same.len() as f64) / 6.0);
            }
        }
        Self { weight, measure, measures, scores }
    }

    /// Equal measures take the middle of their ranks.
    fn vote(&self, id: EntryId) -> Option<Vote> {
        let measure = (self.measure)(id)?;
        let below = self.measures.partition_point(|&other| other < measure);
        let through = self.measures.partition_point(|&other| other <= measure);
        let rank = below.midpoint(through).min(self.scores.len() - 1);
        Some(Vote { weight: self.weight, score: self.scores[rank] })
    }
}

struct Vote {
    weight: f64,
    score: f64,
}

/// The easiest level that the lists give each entry, in any of its spellings.
fn listed_levels(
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

/// A score that was given to a spelling speaks only for the entry that it usually stands for.
fn score_of_spelling(language: &Language, scores: &Map<String, f64>, id: EntryId) -> Option<f64> {
    let lemma = language.entry(id).lemma;
    let score = *scores.get(lemma)?;
    let usual = language.look_up(lemma, None)?;
    if usual.id == id { Some(score) } else { None }
}

/// The weighted mean of the classifier's score and those of the voters that know the entry.
fn blended_score(grader: &Grader, voters: &[Voter], entry: Entry) -> f64 {
    // The classifier saw few phrases.
    let weight = if entry.lemma.contains(' ') { CLASSIFIER / 4.0 } else { CLASSIFIER };
    let score = grader.grade_entry(entry.id).map_or(1.0, Grade::score);
    let mut votes = vec![Vote { weight, score }];
    votes.extend(voters.iter().filter_map(|voter| voter.vote(entry.id)));
    let weighted_sum: f64 = votes.iter().map(|vote| vote.weight * vote.score).sum();
    let total_weight: f64 = votes.iter().map(|vote| vote.weight).sum();
    weighted_sum / total_weight
}

/// Moves a score towards the listed level. An easy word never becomes difficult, nor the reverse.
fn towards_level(score: f64, level: Cefr) -> Grade {
    let grade = Grade::new((1.0 - LISTED) * score + LISTED * Grade::from(level).score());
    match level.level() {
        Level::Easy => grade.min(Cefr::B1.into()),
        Level::Intermediate => grade,
        Level::Difficult => grade.max(Cefr::B1.into()),
    }
}

/// Whether `entry` takes the grade of `other` if that is easier. Grammars cut function words up
/// differently: `for` in `thanks for coming` is tagged a conjunction, and `today` a noun.
fn shares_grade(corpora: &Corpora, entry: Entry, other: Entry) -> bool {
    if other.lemma != entry.lemma {
        return false;
    }
    let zipf = corpora.frequencies.zipf(entry.lemma);
    if corpora.rated(entry.lemma, entry.pos).is_some() {
        return !is_open(entry.pos) && zipf >= RATED_SHARING_ZIPF;
    }
    let is_function = |pos| !is_open(pos) || pos == Pos::Adv;
    zipf >= UNRATED_SHARING_ZIPF && (is_function(entry.pos) || is_function(other.pos))
}

pub fn with_labels(
    folders: &Folders,
    corpora: &Corpora,
    grader: Grader,
    cefr: &[(WordRow, Cefr)],
    variants: &Variants,
) -> Result<Grader> {
    let language = grader.language().clone();
    let listed = listed_levels(&language, cefr, variants);
    let maddela_xu = labels::maddela_xu(folders)?;
    let complex = labels::complex(folders)?;
    let by_rating = |id| Some(-language.rating(id).percent());
    let by_maddela_xu = |id| score_of_spelling(&language, &maddela_xu, id);
    let by_complex = |id| score_of_spelling(&language, &complex, id);
    let voters = [
        Voter::new(RATING, &by_rating, &listed),
        Voter::new(MADDELA_XU, &by_maddela_xu, &listed),
        Voter::new(COMPLEX, &by_complex, &listed),
    ];
    let blended: Vec<f64> =
        language.entries().map(|entry| blended_score(&grader, &voters, entry)).collect();
    let grade = |id: EntryId| {
        let score = variants.of(id).map(|id| blended[id.index()]).fold(1.0, f64::min);
        match listed.get(&id) {
            Some(&level) => towards_level(score, level),
            None => Grade::new(score),
        }
    };
    let grader = grader.revise(|entry, _| {
        let others = language.readings(entry.lemma).into_iter();
        let sharing = others.filter(|&other| shares_grade(corpora, entry, other));
        sharing.map(|other| grade(other.id)).fold(grade(entry.id), Grade::min)
    });
    Ok(with_one_grade_for_each_sense(grader))
}

/// The lexicon's text pairs spellings that no rule finds, such as `tyre` and `tire`. The easier counts.
fn with_one_grade_for_each_sense(grader: Grader) -> Grader {
    let before = grader.clone();
    let language = before.language();
    grader.revise(|entry, own| {
        let spellings = language.spellings(language.usual_sense(entry.id));
        spellings.into_iter().filter_map(|sense| before.grade_sense(sense)).fold(own, Grade::min)
    })
}

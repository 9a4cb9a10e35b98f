//! The class as its teacher sees it.

use evls::core::Features;

use crate::assess::{Better, grey_relational_grades};
use crate::store::DAY;
use crate::{LearnerProfile, Result, Tutor, WordEntry};

const RECENT: i64 = 28 * DAY;

/// A learner in the class's ranking.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Member {
    /// The learner.
    pub learner: LearnerProfile,
    /// Their cards.
    pub cards: u32,
    /// Their answers in study over the last four weeks.
    pub answers: u32,
    /// The percentage of those that were right.
    pub accuracy: Option<u8>,
    /// Their percentage over all the tests that they handed in.
    pub tests: Option<u8>,
    /// The grey relational grade of their ability and these four, from 1/3 to 1.
    pub standing: f64,
}

/// A word that the class gets wrong.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct HardWord {
    /// The word.
    pub entry: WordEntry,
    /// The learners who were asked about it.
    pub learners: u32,
    /// Their answers.
    pub answers: u32,
    /// The wrong ones.
    pub wrong: u32,
}

impl Tutor {
    /// Every learner who is not a teacher, the highest standing first.
    pub fn ranking(&self) -> Result<Vec<Member>> {
        let sql = "SELECT (SELECT count(*) FROM cards WHERE learner = ?1), count(*), CAST(round(100 * avg(correct)) AS INTEGER),
            (SELECT CAST(round(10 * avg(coalesce(overridden, mark))) AS INTEGER) FROM test_answers WHERE learner = ?1)
            FROM questions WHERE learner = ?1 AND answered > ?2 AND purpose = 'study'";
        let member = |learner: LearnerProfile| {
            let (cards, answers, accuracy, tests) =
                self.one(sql, (learner.id, self.now() - RECENT))?.unwrap_or_default();
            Ok(Member { learner, cards, answers, accuracy, tests, standing: 0.0 })
        };
        let mut members: Vec<Member> = self.read(|| {
            self.learners()?.into_iter().filter(|one| !one.is_teacher).map(member).collect()
        })?;
        let indicators = members.iter().flat_map(|one| {
            let ability = one.learner.has_level.then_some(one.learner.ability.mean);
            let values = [
                ability,
                Some(one.cards.into()),
                Some(one.answers.into()),
                one.accuracy.map(f64::from),
                one.tests.map(f64::from),
            ];
            values.map(|value| value.unwrap_or(f64::NAN))
        });
        let indicators = Features::from_rows(
            ["ability", "cards", "answers", "accuracy", "tests"].map(String::from),
            indicators.collect(),
        )?;
        members
            .iter_mut()
            .zip(grey_relational_grades(&indicators, &[Better::Higher; 5])?)
            .for_each(|(one, grade)| one.standing = grade);
        members.sort_by(|a, b| b.standing.total_cmp(&a.standing));
        Ok(members)
    }

    /// The words with the greatest share of wrong answers in study and in tests. Few answers count for less.
    pub fn hardest_words(&self, count: usize) -> Result<Vec<HardWord>> {
        let sql = "SELECT word, count(DISTINCT learner), count(*), sum(wrong) FROM (
                SELECT w.word, learner, NOT correct AS wrong FROM questions q JOIN words w ON w.id = q.word WHERE purpose = 'study' AND answered IS NOT NULL
                UNION ALL
                SELECT word, learner, coalesce(overridden, mark) < 5 FROM test_answers JOIN test_questions USING (test, number) WHERE word IS NOT NULL
            ) WHERE learner NOT IN (SELECT id FROM learners WHERE is_teacher)
            GROUP BY word HAVING sum(wrong) > 0 ORDER BY sum(wrong) / (count(*) + 3.0) DESC, word LIMIT ?";
        let hard = |(word, learners, answers, wrong): (String, _, _, _)| {
            Ok(HardWord { entry: self.word(&word, None)?, learners, answers, wrong })
        };
        self.all(sql, [count])?.into_iter().map(hard).collect()
    }
}

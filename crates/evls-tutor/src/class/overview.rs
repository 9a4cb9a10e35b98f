//! The class as its teacher sees it.

use evls::Cefr;
use evls::core::Features;

use crate::assess::{Better, grey_relational_grades};
use crate::knowledge::Ability;
use crate::store::DAY;
use crate::{LearnerProfile, Result, Tutor, WordEntry};

const RECENT: i64 = 28 * DAY;
/// The abilities from below A1 to above C2.
const LEVELS: (f64, f64) = (-6.0, 6.0);
/// Learned cards are measured against the most in the class, or against this many if that is more.
const SOME_CARDS: u32 = 50;

/// A learner in the class's ranking.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Member {
    /// The learner.
    pub learner: LearnerProfile,
    /// Their level as an ability, counting what they have learned. They have none before placement.
    pub level: Option<f64>,
    /// Their cards.
    pub cards: u32,
    /// The cards whose last answer was right.
    pub learned: u32,
    /// Their answers in study over the last four weeks. A missed word is asked again, so more is not better.
    pub answers: u32,
    /// The percentage of those that were right.
    pub accuracy: Option<u8>,
    /// Their percentage so far over all the tests that they handed in.
    pub tests: Option<u8>,
    /// Their answers in tests that wait for a teacher, and have earned nothing yet.
    pub waiting: u32,
    /// The grey relational grade of their level, learned cards, accuracy and tests, from 1/3 to 1.
    pub standing: f64,
}

impl Member {
    /// Their CEFR level, as [`Tutor::standing`] gives it.
    pub fn cefr(&self) -> Option<Cefr> {
        self.level.map(|level| Ability::exactly(level).cefr())
    }

    fn measures(&self) -> [f64; 4] {
        [
            self.level,
            Some(self.learned.into()),
            self.accuracy.map(f64::from),
            self.tests.map(f64::from),
        ]
        .map(|value| value.unwrap_or(f64::NAN))
    }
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
    fn member(&self, learner: LearnerProfile) -> Result<Member> {
        let id = learner.id;
        let sql = "SELECT count(*), count(learned) FROM cards WHERE learner = ?";
        let (cards, learned) = self.one(sql, [id])?.unwrap_or_default();
        let sql = "SELECT count(*), CAST(round(100 * avg(correct)) AS INTEGER) FROM questions
            WHERE learner = ? AND answered > ? AND purpose = 'study'";
        let (answers, accuracy) = self.one(sql, (id, self.now() - RECENT))?.unwrap_or_default();
        let sql =
            "SELECT CAST(round(10 * avg(points)) AS INTEGER), count(*) FILTER (WHERE is_waiting)
            FROM marked_answers WHERE learner = ?";
        let (tests, waiting) = self.one(sql, [id])?.unwrap_or_default();
        let level = if learner.has_level {
            Some(self.level_with(learner.ability.mean, &self.facts(id)?))
        } else {
            None
        };
        Ok(Member {
            learner,
            level,
            cards,
            learned,
            answers,
            accuracy,
            tests,
            waiting,
            standing: 0.0,
        })
    }

    /// Every learner who is not a teacher, the highest standing first. One who is better on a
    /// measure, and worse on none, ranks higher.
    pub fn ranking(&self) -> Result<Vec<Member>> {
        let mut members: Vec<Member> = self.read(|| {
            let learners = self.learners()?.into_iter().filter(|one| !one.is_teacher);
            learners.map(|one| self.member(one)).collect()
        })?;
        // Two more rows fix each measure's scale. Otherwise the least difference in level would
        // count as much as 27% right against 100%.
        let most_learned = members.iter().map(|one| one.learned).fold(SOME_CARDS, u32::max);
        let worst = [LEVELS.0, 0.0, 0.0, 0.0];
        let best = [LEVELS.1, most_learned.into(), 100.0, 100.0];
        let rows = members.iter().map(Member::measures).chain([worst, best]);
        let names = ["level", "learned", "accuracy", "tests"].map(String::from);
        let measures = Features::from_rows(names, rows.flatten().collect())?;
        let grades = grey_relational_grades(&measures, &[Better::Higher; 4])?;
        for (member, grade) in members.iter_mut().zip(grades) {
            member.standing = grade;
        }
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

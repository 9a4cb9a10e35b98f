//! The class as its teacher sees it.

use evls::Cefr;
use evls::core::Features;

use super::TeacherHandle;
use crate::assess::{Better, grey_relational_grades};
use crate::knowledge::Ability;
use crate::store::DAY;
use crate::{LearnerHandle, LearnerProfile, Result, WordEntry};

const RECENT: i64 = 28 * DAY;
/// The abilities from below A1 to above C2.
const LOWEST_LEVEL: f64 = -6.0;
const HIGHEST_LEVEL: f64 = 6.0;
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
    /// Their CEFR level, as [`LearnerHandle::standing`] gives it.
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

impl TeacherHandle<'_> {
    fn member(&self, learner: LearnerProfile) -> Result<Member> {
        let store = self.store();
        let cards = store.card_counts(learner.id, store.now())?;
        let study = store.study_totals(learner.id, store.now() - RECENT)?;
        let tests = store.test_totals(self.class.id, learner.id)?;
        let level = if learner.has_level {
            Some(LearnerHandle::new(self.class, learner.id).level()?)
        } else {
            None
        };
        Ok(Member {
            learner,
            level,
            cards: cards.cards as u32,
            learned: cards.learned as u32,
            answers: study.answers,
            accuracy: study.percent_right,
            tests: tests.percent,
            waiting: tests.waiting,
            standing: 0.0,
        })
    }

    /// Every learner who is not a teacher, the highest standing first. One who is better on a
    /// measure, and worse on none, ranks higher.
    pub fn ranking(&self) -> Result<Vec<Member>> {
        let mut members: Vec<Member> = self.store().read(|| {
            let learners = self.learners()?.into_iter().filter(|one| !one.is_teacher);
            learners.map(|one| self.member(one)).collect()
        })?;
        // Two more rows fix each measure's scale. Otherwise the least difference in level would
        // count as much as 27% right against 100%.
        let most_learned = members.iter().map(|one| one.learned).fold(SOME_CARDS, u32::max);
        let worst = [LOWEST_LEVEL, 0.0, 0.0, 0.0];
        let best = [HIGHEST_LEVEL, most_learned.into(), 100.0, 100.0];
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
        let dictionary = self.dictionary()?;
        let mut hardest = Vec::new();
        for missed in self.store().most_missed(self.class.id, count)? {
            let entry = dictionary.entry(&missed.headword)?;
            hardest.push(HardWord {
                entry,
                learners: missed.learners,
                answers: missed.answers,
                wrong: missed.wrong,
            });
        }
        Ok(hardest)
    }
}

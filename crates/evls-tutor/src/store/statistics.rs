//! Sums over answers.

use super::rows::row;
use super::{DAY, Store};
use crate::Result;
use crate::ids::{ClassId, LearnerId};
use crate::words::Headword;

row! {
    pub struct StudyTotals {
        pub answers: u32,
        pub percent_right: Option<u8>,
    }
}

row! {
    pub struct TestTotals {
        pub percent: Option<u8>,
        pub waiting: u32,
    }
}

row! {
    /// The answers of one day, counted from 1970.
    pub struct DailyAnswers {
        pub day: i64,
        pub right: u32,
        pub wrong: u32,
    }
}

row! {
    /// How one learner has been studying.
    pub struct Behaviour {
        pub learner: LearnerId,
        pub share_right: f64,
        /// The mean time to answer. A pause counts as a minute.
        pub seconds: f64,
        /// The share of the days since their first answer on which they studied.
        pub share_of_days: Option<f64>,
    }
}

row! {
    pub struct MissedSense {
        pub headword: Headword,
        pub learners: u32,
        pub answers: u32,
        pub wrong: u32,
    }
}

impl Store {
    pub fn study_totals(&self, id: LearnerId, since: i64) -> Result<StudyTotals> {
        let sql = "SELECT count(*) AS answers,
            CAST(round(100 * avg(correct)) AS INTEGER) AS percent_right
            FROM questions WHERE learner = ? AND answered > ? AND purpose = 'study'";
        self.only(sql, (id.0, since))
    }

    pub fn test_totals(&self, class: ClassId, id: LearnerId) -> Result<TestTotals> {
        let sql = "SELECT CAST(round(10 * avg(points)) AS INTEGER) AS percent,
            count(*) FILTER (WHERE is_waiting) AS waiting
            FROM marked_answers JOIN tests ON id = test WHERE class = ? AND learner = ?";
        self.only(sql, (class.0, id.0))
    }

    pub fn daily_answers(&self, id: LearnerId, first_day: i64) -> Result<Vec<DailyAnswers>> {
        let sql =
            "SELECT answered / ?1 AS day, sum(correct) AS \"right\", sum(NOT correct) AS wrong
            FROM questions WHERE learner = ?2 AND answered >= ?1 * ?3 GROUP BY day";
        self.all(sql, (DAY, id.0, first_day))
    }

    /// The behaviour of each learner who has given at least `least` answers in the last `days`.
    pub fn behaviours(&self, days: i64, least: usize) -> Result<Vec<Behaviour>> {
        let sql = "SELECT learner, avg(correct) AS share_right, avg(min(answered - asked,
            60)) AS seconds,
                count(DISTINCT answered / ?1) * 1.0 / (?2 / ?1 - min(answered) / ?1 + 1) AS share_of_days
            FROM questions WHERE purpose = 'study' AND answered > ?2 - ?1 * ?3
            GROUP BY learner HAVING count(*) >= ?4";
        self.all(sql, (DAY, self.now(), days, least))
    }

    /// The senses that a class's learners miss most in study and in tests. Three right answers are
    /// added to each, so that one miss does not come first.
    pub fn most_missed(&self, class: ClassId, count: usize) -> Result<Vec<MissedSense>> {
        let sql =
            "SELECT sense AS headword, min(word) AS word, count(DISTINCT learner) AS learners,
                count(*) AS answers, sum(is_wrong) AS wrong
            FROM (
                SELECT key AS sense, word, learner, NOT correct AS is_wrong
                FROM questions q JOIN senses s ON s.id = q.sense
                WHERE purpose = 'study' AND answered IS NOT NULL
                UNION ALL
                SELECT sense, word, learner, points < 5
                FROM marked_answers JOIN test_questions USING (test, number) WHERE sense IS NOT NULL
            )
            WHERE learner IN (SELECT learner FROM memberships WHERE class = ? AND NOT is_teacher)
            GROUP BY sense HAVING wrong > 0 ORDER BY wrong / (answers + 3.0) DESC, sense LIMIT ?";
        self.all(sql, (class.0, count))
    }
}

//! The adaptive placement test.

use rand::seq::SliceRandom;

use super::questions::PLACEMENT;
use crate::knowledge::{Ability, Outcome, Posterior, SCALE};
use crate::words::Teachable;
use crate::{Error, Exercise, ExerciseKind, LearnerId, Question, Result, Tutor};

/// Each question is the best of this many words that are drawn near the learner's level.
const CANDIDATES: usize = 24;

impl Tutor {
    /// The number of questions in a placement test.
    pub const PLACEMENT_QUESTIONS: usize = 20;

    /// Starts a placement test, unless one is running. Its result replaces the learner's ability.
    pub fn start_placement(&self, id: LearnerId) -> Result<()> {
        let sql = "UPDATE learners SET placing_after = (SELECT coalesce(max(id), 0) FROM questions) WHERE id = ? AND placing_after IS NULL";
        self.run(sql, [self.learner(id)?.id]).map(drop)
    }

    /// The words that the running test has asked, and whether each was chosen rightly.
    fn placement_answers(&self, id: LearnerId) -> Result<Option<Vec<(String, bool)>>> {
        let after: Option<i64> =
            self.value("SELECT placing_after FROM learners WHERE id = ?", [id])?.flatten();
        let sql = "SELECT w.word, correct FROM questions q JOIN words w ON w.id = q.word WHERE learner = ? AND answered IS NOT NULL AND purpose = ? AND q.id > ?";
        after.map(|after| self.all(sql, (id, PLACEMENT, after))).transpose()
    }

    /// How many questions of the running test have been answered. It is `None` if none is running.
    pub fn placement_progress(&self, id: LearnerId) -> Result<Option<usize>> {
        Ok(self.placement_answers(id)?.map(|answers| answers.len()))
    }

    fn placement_belief(&self, answers: &[(String, bool)]) -> Result<Posterior> {
        let mut belief = Posterior::from(Ability::NEWCOMER);
        for (word, is_correct) in answers {
            belief.observe(
                self.item(word)?,
                if *is_correct { Outcome::Chosen } else { Outcome::Missed },
            );
        }
        Ok(belief)
    }

    /// Ends the running test if it has all its answers.
    pub(super) fn advance_placement(&self, id: LearnerId) -> Result<()> {
        if let Some(answers) =
            self.placement_answers(id)?.filter(|answers| answers.len() >= Self::PLACEMENT_QUESTIONS)
        {
            let mut ability = self.placement_belief(&answers)?.ability();
            // Without a single miss, the test has found no ceiling.
            if answers.iter().all(|&(_, is_correct)| is_correct) {
                ability.mean = ability.mean.max(self.learner(id)?.ability.mean);
            }
            self.place_at(id, ability)?;
            self.replan(id)?;
        }
        Ok(())
    }

    /// The question of the running test that waits for an answer. It is `None` once the test is over.
    pub fn placement_question(&self, id: LearnerId) -> Result<Option<Question>> {
        let Some(answers) = self.placement_answers(id)? else { return Ok(None) };
        if let Some(question) = self.pending(id, PLACEMENT)? {
            return Ok(Some(question));
        }
        let (word, exercise) = self.read(|| self.next_question(id, &answers))?;
        self.ask(id, PLACEMENT, &word, exercise).map(Some)
    }

    /// The word to ask about, the exercise and its solution.
    fn next_question(
        &self,
        id: LearnerId,
        answers: &[(String, bool)],
    ) -> Result<(String, (Exercise, String))> {
        let (belief, beliefs, mut rng) =
            (self.placement_belief(answers)?, self.own_beliefs(id)?, self.rng(id)?);
        let centre = (belief.ability().mean / SCALE + 0.45).clamp(0.06, 0.94);
        // A compound's meaning can be worked out, and a phrase's is too often read word by word.
        let is_fair = |one: &&Teachable| {
            !one.word.contains([' ', '-']) && self.grader().language().parts(&one.word).is_empty()
        };
        for reach in [0.08, 0.08, 0.08, 0.2, 0.2, 1.0, 1.0] {
            let (near, mut candidates) =
                (self.catalogue.between(centre - reach, centre + reach), Vec::new());
            for one in std::iter::from_fn(|| near.choose(&mut rng)).take(CANDIDATES) {
                let stored = self.stored(&one.word)?;
                candidates
                    .extend((!beliefs.has_met(&stored)).then(|| (one, stored.item(one.grade))));
            }
            while let Some(best) = belief
                .best_question(candidates.iter().map(|candidate| candidate.1), Outcome::Chosen)
            {
                let Some(one) = Some(candidates.swap_remove(best).0).filter(is_fair) else {
                    continue;
                };
                let word = self.word(&one.word, None)?;
                if let Some(exercise) =
                    self.catalogue.exercise(ExerciseKind::Meaning, &word, None, &mut rng)
                {
                    return Ok((word.word, exercise));
                }
            }
        }
        Err(Error::refused("no word is left to ask about; set the level in the profile instead"))
    }
}

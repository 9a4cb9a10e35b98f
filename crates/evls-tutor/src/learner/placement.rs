//! The adaptive placement test.

use rand::seq::SliceRandom;

use super::LearnerHandle;
use crate::exercises::Solved;
use crate::knowledge::{Ability, Outcome, Posterior, SCALE};
use crate::store::{PlacementAnswer, Purpose};
use crate::words::Headword;
use crate::{Dictionary, Error, ExerciseKind, Question, Result};

/// Each question is the best of this many words that are drawn near the learner's level.
const CANDIDATES: usize = 24;
/// How far from that level words are drawn, try after try, until one makes a fair question.
const REACHES: [f64; 7] = [0.08, 0.08, 0.08, 0.2, 0.2, 1.0, 1.0];

/// A compound's meaning can be worked out, and a phrase's is too often read word by word.
fn is_fair(dictionary: &Dictionary, word: &str) -> bool {
    !word.contains([' ', '-']) && dictionary.grader().language().parts(word).is_empty()
}

impl LearnerHandle<'_> {
    /// The number of questions in a placement test.
    pub const PLACEMENT_QUESTIONS: usize = 20;

    /// Starts a placement test, unless one is running. Its result replaces their ability.
    pub fn start_placement(&self) -> Result<()> {
        self.store().start_placement(self.id)
    }

    /// How many questions of the running test have been answered. It is `None` if none is running.
    pub fn placement_progress(&self) -> Result<Option<usize>> {
        Ok(self.store().placement_answers(self.id)?.map(|answers| answers.len()))
    }

    /// The question of the running test that waits for an answer. It is `None` once the test is over.
    pub fn placement_question(&self) -> Result<Option<Question>> {
        let Some(answers) = self.store().placement_answers(self.id)? else { return Ok(None) };
        if let Some(question) = self.waiting_question(Purpose::Placement)? {
            return Ok(Some(question));
        }
        let (headword, solved) = self.store().read(|| self.most_telling_question(&answers))?;
        self.ask(Purpose::Placement, &headword, solved).map(Some)
    }

    fn placement_belief(&self, answers: &[PlacementAnswer]) -> Result<Posterior> {
        let mut belief = Posterior::from(Ability::NEWCOMER);
        for answer in answers {
            belief.observe(
                self.class.sense_item(&answer.sense)?.item,
                Outcome::of_choice(answer.is_correct),
            );
        }
        Ok(belief)
    }

    pub(super) fn end_placement_if_complete(&self) -> Result<()> {
        let answers = self.store().placement_answers(self.id)?.unwrap_or_default();
        if answers.len() < Self::PLACEMENT_QUESTIONS {
            return Ok(());
        }
        let mut ability = self.placement_belief(&answers)?.ability();
        // Without a single miss, the test has found no ceiling.
        if answers.iter().all(|answer| answer.is_correct) {
            ability.mean = ability.mean.max(self.profile()?.ability.mean);
        }
        self.place_at(ability)
    }

    fn most_telling_question(&self, answers: &[PlacementAnswer]) -> Result<(Headword, Solved)> {
        let dictionary = self.dictionary()?;
        let belief = self.placement_belief(answers)?;
        let beliefs = self.own_beliefs()?;
        let mut rng = self.rng()?;
        // A little under the learner's level, where a guess hides least.
        let centre = (belief.ability().mean / SCALE + 0.45).clamp(0.06, 0.94);
        for reach in REACHES {
            let near = dictionary.teachable_between(centre - reach, centre + reach);
            let mut candidates = Vec::new();
            for word in std::iter::from_fn(|| near.choose(&mut rng)).take(CANDIDATES) {
                let sense = self.store().sense_item(&word.headword.sense, word.grade)?;
                if !beliefs.has_card(&sense) && beliefs.record(&sense).is_none() {
                    candidates.push((&word.headword, sense.item));
                }
            }
            while let Some(best) =
                belief.best_question(candidates.iter().map(|&(_, item)| item), Outcome::Chosen)
            {
                let (headword, _) = candidates.swap_remove(best);
                if is_fair(&dictionary, &headword.word)
                    && let Some(solved) = dictionary.exercise(
                        ExerciseKind::Meaning,
                        &dictionary.entry(headword)?,
                        None,
                        &mut rng,
                    )
                {
                    return Ok((headword.clone(), solved));
                }
            }
        }
        Err(Error::refused("no word is left to ask about; set the level in the profile instead"))
    }
}

//! Learners: who they are, what they know, and how they study.

mod beliefs;
mod data;
mod import;
mod known;
mod standing;
mod style;

use evls::Cefr;

pub use beliefs::Beliefs;
pub use import::Observation;
pub use standing::{Estimate, Standing};
pub use style::Style;

use crate::error::limited;
use crate::knowledge::Ability;
use crate::store::{DAY, id};
use crate::{Error, Result, Tutor};

id! {
    /// The number of a learner. It is never used again.
    LearnerId
}

/// A learner's profile.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct LearnerProfile {
    /// Their number.
    pub id: LearnerId,
    /// Their name. No other has it, in any letter case.
    pub name: String,
    /// Their field in lower case, such as `biology`, or nothing.
    pub field: String,
    /// How they study.
    pub style: Style,
    /// Their ability as of now, which predicts the words that they have not met. Their level, in
    /// [`Tutor::standing`], also counts those that they have learned.
    pub ability: Ability,
    /// Whether their level has been set: by a placement test, by their own word, or by imported answers.
    pub has_level: bool,
    /// Whether they are a teacher of the class.
    pub is_teacher: bool,
}

/// A name as it is shown, and as it is compared.
pub fn name_and_key(name: &str) -> Result<(String, String)> {
    let name = limited("name", name, 100)?.split_whitespace().collect::<Vec<_>>().join(" ");
    if name.contains(char::is_control) {
        return Err(Error::refused("the name has a control character; type it again"));
    }
    let key = evls::nlp::normalize(&name);
    Ok((name, key))
}

/// A field as it is stored. It may be empty.
pub fn field_name(field: &str) -> Result<String> {
    if field.trim().is_empty() {
        Ok(String::new())
    } else {
        Ok(limited("field", field, 60)?.to_lowercase())
    }
}

impl Tutor {
    /// The learner who has this name, in any letter case.
    pub fn find_learner(&self, name: &str) -> Result<Option<LearnerId>> {
        self.value("SELECT id FROM learners WHERE key = ?", [name_and_key(name)?.1])
    }

    /// The learner who has this name. A new one is added.
    pub fn enrol(&self, name: &str) -> Result<LearnerId> {
        let ((name, key), Ability { mean, deviation }) = (name_and_key(name)?, Ability::NEWCOMER);
        let sql = "INSERT INTO learners (name, key, ability, deviation, updated, created) VALUES (?1, ?2, ?3, ?4, ?5, ?5)";
        self.write(|| match self.find_learner(&name)? {
            Some(id) => Ok(id),
            None => self.insert(sql, (&name, &key, mean, deviation, self.now())).map(LearnerId),
        })
    }

    /// A learner's profile.
    pub fn learner(&self, id: LearnerId) -> Result<LearnerProfile> {
        let row = self.one("SELECT name, field, style, ability, deviation, updated, placed IS NOT NULL, is_teacher FROM learners WHERE id = ?", [id])?;
        let (name, field, style, mean, deviation, updated, has_level, is_teacher): (
            _,
            _,
            usize,
            _,
            _,
            i64,
            _,
            _,
        ) = row.ok_or_else(|| Error::missing("such learner"))?;
        let ability = Ability { mean, deviation }.after_days(((self.now() - updated) / DAY) as f64);
        Ok(LearnerProfile {
            id,
            name,
            field,
            style: Style::ALL.get(style).copied().unwrap_or_default(),
            ability,
            has_level,
            is_teacher,
        })
    }

    /// Whether there is no learner yet.
    pub fn is_empty(&self) -> Result<bool> {
        Ok(self.value::<bool>("SELECT 1 FROM learners LIMIT 1", [])?.is_none())
    }

    /// Every learner, by name.
    pub fn learners(&self) -> Result<Vec<LearnerProfile>> {
        self.read(|| {
            self.column("SELECT id FROM learners ORDER BY key", [])?
                .into_iter()
                .map(|id| self.learner(id))
                .collect()
        })
    }

    /// Sets a learner's field, such as `business`. An empty one is none.
    pub fn set_field(&self, id: LearnerId, field: &str) -> Result<()> {
        let field = field_name(field)?;
        self.write(|| {
            self.run("UPDATE learners SET field = ? WHERE id = ?", (field, self.learner(id)?.id))?;
            self.replan(id)
        })
    }

    /// Sets a learner's level by their own word. Later answers move it.
    pub fn set_level(&self, id: LearnerId, level: Cefr) -> Result<()> {
        self.write(|| {
            self.place_at(self.learner(id)?.id, level.into()).and_then(|()| self.replan(id))
        })
    }

    /// Replaces the ability, and ends any placement test.
    pub(crate) fn place_at(&self, id: LearnerId, ability: Ability) -> Result<()> {
        self.set_ability(id, ability)?;
        self.run("DELETE FROM questions WHERE learner = ? AND answered IS NULL AND purpose = 'placement'", [id])?;
        self.run(
            "UPDATE learners SET placing_after = NULL, placed = ? WHERE id = ?",
            (self.now(), id),
        )
        .map(drop)
    }

    pub(crate) fn set_ability(&self, id: LearnerId, ability: Ability) -> Result<()> {
        let sql = "UPDATE learners SET ability = ?, deviation = ?, updated = ? WHERE id = ?";
        self.run("REPLACE INTO history VALUES (?, ?, ?)", (id, self.now() / DAY, ability.mean))?;
        self.run(sql, (ability.mean, ability.deviation, self.now(), id)).map(drop)
    }
}

//! The score of a word, and the two scales of levels that follow from it.

use std::fmt;
use std::str::FromStr;

use evls_core::{Error, Result, Targets};
use serde::{Deserialize, Serialize};

/// How hard a word is for an adult learner.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// CEFR A1 and A2.
    Easy,
    /// CEFR B1 and B2.
    Intermediate,
    /// CEFR C1 and C2.
    Difficult,
}

/// A level of the Common European Framework of Reference.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Cefr {
    /// Beginner.
    A1,
    /// Elementary.
    A2,
    /// Intermediate.
    B1,
    /// Upper intermediate.
    B2,
    /// Advanced.
    C1,
    /// Proficient.
    C2,
}

impl Level {
    /// Every level, the easiest first.
    pub const ALL: [Self; 3] = [Self::Easy, Self::Intermediate, Self::Difficult];

    /// The name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Intermediate => "intermediate",
            Self::Difficult => "difficult",
        }
    }

    /// Training targets with these levels.
    pub fn targets(levels: impl IntoIterator<Item = Self>) -> Result<Targets> {
        Targets::classes(Self::ALL.map(Self::name), levels.into_iter().map(|level| level as usize))
    }
}

impl Cefr {
    /// Every level, the easiest first.
    pub const ALL: [Self; 6] = [Self::A1, Self::A2, Self::B1, Self::B2, Self::C1, Self::C2];

    /// The name, such as `B1`.
    pub fn name(self) -> &'static str {
        match self {
            Self::A1 => "A1",
            Self::A2 => "A2",
            Self::B1 => "B1",
            Self::B2 => "B2",
            Self::C1 => "C1",
            Self::C2 => "C2",
        }
    }

    /// The coarser level that it belongs to.
    pub fn level(self) -> Level {
        match self {
            Self::A1 | Self::A2 => Level::Easy,
            Self::B1 | Self::B2 => Level::Intermediate,
            Self::C1 | Self::C2 => Level::Difficult,
        }
    }

    /// Training targets with these levels.
    pub fn targets(levels: impl IntoIterator<Item = Self>) -> Result<Targets> {
        Targets::classes(Self::ALL.map(Self::name), levels.into_iter().map(|level| level as usize))
    }
}

fn unknown_level(text: &str, choices: &str) -> Error {
    Error::data("level", format!("`{text}` is not known; write {choices}"))
}

impl FromStr for Cefr {
    type Err = Error;

    /// Reads a name in any letter case. A finer step, as in `B1+` or `A2.2`, is dropped.
    fn from_str(text: &str) -> Result<Self> {
        let name = text.trim().split(['+', '.']).next().unwrap_or("");
        let found = Self::ALL.into_iter().find(|level| level.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| unknown_level(text, "A1, A2, B1, B2, C1 or C2"))
    }
}

impl FromStr for Level {
    type Err = Error;

    /// Reads a name, a common synonym or a CEFR level, in any letter case.
    fn from_str(text: &str) -> Result<Self> {
        match text.trim().to_ascii_lowercase().as_str() {
            "easy" | "beginner" | "basic" | "elementary" | "simple" => Ok(Self::Easy),
            "intermediate" | "medium" | "moderate" => Ok(Self::Intermediate),
            "difficult" | "hard" | "advanced" | "complex" => Ok(Self::Difficult),
            _ => text
                .parse()
                .map(Cefr::level)
                .map_err(|_| unknown_level(text, "easy, intermediate, difficult, or A1 to C2")),
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for Cefr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A score from 0 to 1, in thousandths, that rises with difficulty. Each CEFR level has a sixth.
///
/// ```
/// use evls::{Cefr, Grade, Level};
///
/// let grade = Grade::new(0.46);
/// assert_eq!((grade.level(), grade.cefr()), (Level::Intermediate, Cefr::B1));
/// assert!(Grade::from(Cefr::B2) > grade);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Grade(#[serde(deserialize_with = "capped")] u16);

impl Grade {
    /// The nearest grade to `score`.
    pub fn new(score: f64) -> Self {
        Self::from_thousandths((score * 1000.0).round() as u16)
    }

    /// The grade of a score in thousandths, which is how grades are stored and serialized.
    #[inline]
    pub fn from_thousandths(thousandths: u16) -> Self {
        Self(thousandths.min(1000))
    }

    /// The score in thousandths.
    #[inline]
    pub fn thousandths(self) -> u16 {
        self.0
    }

    /// The score.
    pub fn score(self) -> f64 {
        f64::from(self.0) / 1000.0
    }

    /// The CEFR level.
    #[inline]
    pub fn cefr(self) -> Cefr {
        Cefr::ALL[usize::from(self.0 * 6 / 1000).min(5)]
    }

    /// The level.
    #[inline]
    pub fn level(self) -> Level {
        self.cefr().level()
    }
}

fn capped<'de, D: serde::Deserializer<'de>>(input: D) -> Result<u16, D::Error> {
    Ok(Grade::from_thousandths(u16::deserialize(input)?).thousandths())
}

/// The middle of the level.
impl From<Cefr> for Grade {
    fn from(level: Cefr) -> Self {
        Self::new((level as u8 as f64 + 0.5) / 6.0)
    }
}

/// The middle of the level.
impl From<Level> for Grade {
    fn from(level: Level) -> Self {
        Self::new((level as u8 as f64 + 0.5) / 3.0)
    }
}

/// The middle of a level that is named on either scale.
impl FromStr for Grade {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.parse::<Cefr>() {
            Ok(cefr) => Ok(cefr.into()),
            Err(_) => Ok(text.parse::<Level>()?.into()),
        }
    }
}

//! The cautions on meanings that nobody should meet unasked.

/// Why a meaning is shown only to someone who looks its word up. A gloss starts with its name in brackets.
///
/// ```
/// use evls_nlp::Caution;
///
/// assert_eq!(Caution::of("(insulting) a stupid person"), Some(Caution::Insulting));
/// assert_eq!(Caution::of("(old use) a clown"), None);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Caution {
    /// It is about sex, however polite the word.
    Sexual,
    /// It demeans a group of people.
    Offensive,
    /// It is a name to insult one person with.
    Insulting,
    /// It is swearing, or vulgar.
    Rude,
    /// It is about an illegal drug.
    Drug,
}

impl Caution {
    /// The caution whose name starts this gloss.
    pub fn of(gloss: &str) -> Option<Self> {
        let (name, _) = gloss.strip_prefix('(')?.split_once(')')?;
        match name {
            "sexual" => Some(Self::Sexual),
            "offensive" => Some(Self::Offensive),
            "insulting" => Some(Self::Insulting),
            "rude" => Some(Self::Rude),
            "drug" => Some(Self::Drug),
            _ => None,
        }
    }
}

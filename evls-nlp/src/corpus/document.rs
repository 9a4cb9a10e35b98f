//! A text to be counted, with its category.

/// A text, or a part of a long one.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Document {
    /// The text.
    pub text: String,
    /// Its category, or nothing.
    pub category: String,
    /// Its title or its place, by which results can name it.
    pub name: String,
    /// Whether it goes on from the one before, and so is not counted as another document.
    pub continues: bool,
}

impl Document {
    /// A document without a category.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// Sets the category.
    pub fn in_category(self, category: impl Into<String>) -> Self {
        Self { category: category.into(), ..self }
    }
}

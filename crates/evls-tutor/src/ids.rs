//! The numbers of stored things, each with a type of its own.

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        pub struct $name(pub i64);

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

id! {
    /// The number of a class.
    ClassId
}
id! {
    /// The number of a learner. It is never used again.
    LearnerId
}
id! {
    /// The number of a question that was put to a learner.
    QuestionId
}
id! {
    /// The number of a text.
    TextId
}
id! {
    /// The number of a test.
    TestId
}
id! {
    /// The number of a comment.
    CommentId
}

impl ClassId {
    /// The class that every database has. Whoever is enrolled without an invitation joins it.
    pub(crate) const FIRST: Self = Self(1);
}

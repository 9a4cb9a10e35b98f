//! Marks out of ten, and the five bands that they fall into.

/// The five bands that a [`Mark`] falls into. Each has two of the ten points.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Band {
    /// Under 2.
    Unqualified,
    /// From 2.
    BasicallyQualified,
    /// From 4.
    Qualified,
    /// From 6.
    Decent,
    /// From 8.
    Excellent,
}

impl Band {
    /// The name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unqualified => "unqualified",
            Self::BasicallyQualified => "basically qualified",
            Self::Qualified => "qualified",
            Self::Decent => "decent",
            Self::Excellent => "excellent",
        }
    }
}

/// A mark from 0 to 10, in tenths.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub struct Mark(f64);

impl Mark {
    /// The nearest mark to `points`.
    pub fn new(points: f64) -> Self {
        Self(if points > 0.0 { (points.min(10.0) * 10.0).round() / 10.0 } else { 0.0 })
    }

    /// The points.
    pub fn points(self) -> f64 {
        self.0
    }

    /// The band that it falls into.
    pub fn band(self) -> Band {
        match self.0 {
            8.0.. => Band::Excellent,
            6.0.. => Band::Decent,
            4.0.. => Band::Qualified,
            2.0.. => Band::BasicallyQualified,
            _ => Band::Unqualified,
        }
    }
}

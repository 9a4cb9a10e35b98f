//! The geometry of the charts that templates draw.

use askama::Template;
use evls_tutor::class::Progress;

/// A bar for each label.
#[derive(Template)]
#[template(path = "bars.html")]
pub struct Bars {
    rows: Vec<(&'static str, u32)>,
    most: u32,
}

impl Bars {
    pub fn new(rows: impl IntoIterator<Item = (&'static str, u32)>) -> Self {
        let rows: Vec<_> = rows.into_iter().collect();
        Self { most: rows.iter().map(|row| row.1).fold(1, u32::max), rows }
    }
}

/// A learner's progress, in three charts of 420 by 140.
#[derive(Template)]
#[template(path = "charts.html")]
pub struct Charts {
    /// For each day: its counts, and the heights of its two parts.
    days: Vec<([u32; 2], [u32; 2])>,
    cards: Bars,
    /// For each point: its place, and the vocabulary size.
    points: Vec<(u32, u32, u32)>,
    span: u32,
}

impl From<Progress> for Charts {
    fn from(progress: Progress) -> Self {
        let busiest = progress.days.iter().map(|[right, wrong]| right + wrong).fold(1, u32::max);
        let span = progress.vocabulary.first().map_or(0, |first| first.0);
        let largest = progress.vocabulary.iter().map(|point| point.1).fold(1, u32::max);
        let point = |&(ago, size): &(u32, u32)| {
            (390 - 360 * ago / span.max(1), 120 - 95 * size / largest, size)
        };
        Self {
            days: progress
                .days
                .iter()
                .map(|&counts| (counts, counts.map(|count| 100 * count / busiest)))
                .collect(),
            cards: Bars::new(
                ["Just met", "For days", "For weeks", "For months"].into_iter().zip(progress.cards),
            ),
            points: progress.vocabulary.iter().map(point).collect(),
            span,
        }
    }
}

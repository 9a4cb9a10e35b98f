//! Fitted TF-IDF, which turns documents into rows of weights.

use std::sync::{Arc, OnceLock};

use evls_core::persist::{Reader, Writer, require_consistent};
use evls_core::{Apply, Config, Documents, Features, Persist, Result, SparseMatrix};
use rayon::prelude::*;

use super::ngrams::{Counted, NgramCounter};
use super::terms::Terms;
use super::{Norm, TfIdf};

/// A fitted [`TfIdf`].
#[derive(Debug, Clone)]
pub struct TfIdfModel {
    settings: TfIdf,
    terms: Arc<[String]>,
    idf: Vec<f64>,
    /// Finds the column of a term. It is built when it is first needed.
    columns: OnceLock<Terms>,
}

impl TfIdfModel {
    pub(super) fn new(settings: TfIdf, terms: Arc<[String]>, idf: Vec<f64>) -> Self {
        Self { settings, terms, idf, columns: OnceLock::new() }
    }

    /// The term of each column, in alphabetical order.
    pub fn terms(&self) -> &[String] {
        &self.terms
    }

    /// The inverse document frequency of each column.
    pub fn idf(&self) -> &[f64] {
        &self.idf
    }

    /// The `(column, weight)` cells of a document. `column_of` gives a term's column, if it has one.
    pub(super) fn weigh(
        &self,
        row: Counted,
        column_of: impl Fn(u32) -> Option<u32>,
    ) -> Vec<(u32, f64)> {
        // With its column above its count in one number, a cell sorts without branches.
        let pack = |(term, count)| Some((u64::from(column_of(term)?) << 32) | u64::from(count));
        let mut packed: Vec<u64> = row.cells.into_iter().filter_map(pack).collect();
        packed.sort_unstable();
        let weigh = |&cell: &u64| {
            let column = (cell >> 32) as u32;
            let count = cell as u32;
            (column, self.settings.tf.weight(count, row.size) * self.idf[column as usize])
        };
        let mut cells: Vec<(u32, f64)> = packed.iter().map(weigh).collect();
        let weights = cells.iter().map(|&(_, weight)| weight);
        let length = match self.settings.norm {
            Norm::L2 => weights.map(|weight| weight * weight).sum::<f64>().sqrt(),
            Norm::L1 => weights.sum(),
            Norm::None => return cells,
        };
        if length > 0.0 {
            for (_, weight) in &mut cells {
                *weight /= length;
            }
        }
        cells
    }

    pub(super) fn features(&self, rows: &[Vec<(u32, f64)>]) -> Result<Features> {
        let matrix = SparseMatrix::from_sorted_rows(self.terms.len() as u32, rows)?;
        Features::sparse(Arc::clone(&self.terms), matrix)
    }
}

impl Apply<Documents, Features> for TfIdfModel {
    fn apply(&self, texts: &Documents) -> Result<Features> {
        let columns = self.columns.get_or_init(|| self.terms.iter().collect());
        let rows = texts.par_iter().map_init(
            || NgramCounter::new(self.settings.unit, self.settings.ngrams),
            |counter, text| self.weigh(counter.count(text, |term| columns.get(term)), Some),
        );
        self.features(&rows.collect::<Vec<_>>())
    }
}

impl Persist for TfIdfModel {
    const NAME: &'static str = "tfidf";

    fn write(&self, out: &mut Writer) -> Result<()> {
        out.value(&(&self.settings, &self.terms, &self.idf))
    }

    fn read(input: &mut Reader, _: u32) -> Result<Self> {
        let (settings, terms, idf): (TfIdf, Arc<[String]>, Vec<f64>) = input.value()?;
        require_consistent::<Self>(settings.check().is_ok() && terms.len() == idf.len())?;
        Ok(Self::new(settings, terms, idf))
    }
}

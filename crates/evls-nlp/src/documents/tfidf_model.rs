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

    pub(super) fn weigh(
        &self,
        row: Counted,
        column: impl Fn(u32) -> Option<u32>,
    ) -> Vec<(u32, f64)> {
        // As one number, a cell sorts without branches.
        let packed = |(term, count)| Some(u64::from(column(term)?) << 32 | u64::from(count));
        let mut cells: Vec<u64> = row.cells.into_iter().filter_map(packed).collect();
        cells.sort_unstable();
        let weigh = |&cell: &u64| {
            let column = (cell >> 32) as u32;
            (column, self.settings.tf.weight(cell as u32, row.size) * self.idf[column as usize])
        };
        let mut cells: Vec<(u32, f64)> = cells.iter().map(weigh).collect();
        let length = match self.settings.norm {
            Norm::L2 => cells.iter().map(|cell| cell.1 * cell.1).sum::<f64>().sqrt(),
            Norm::L1 => cells.iter().map(|cell| cell.1).sum(),
            Norm::None => 0.0,
        };
        if length > 0.0 {
            cells.iter_mut().for_each(|cell| cell.1 /= length);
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

//! The square-root cubature Kalman filter (Arasaratnam and Haykin 2009) and its smoother.

mod cubature;
mod noise;
mod smoother;
mod triangle;

pub use cubature::CubatureFilter;
pub use noise::Noise;
pub use smoother::Smoother;

const NAME: &str = "sckf";

/// Rows of columns.
type Matrix<const ROWS: usize, const COLUMNS: usize> = [[f64; COLUMNS]; ROWS];

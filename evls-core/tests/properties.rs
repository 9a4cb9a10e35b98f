//! Seeded properties of data sets, stages and model files.

use approx::assert_abs_diff_eq;
use evls_core::metrics::{pearson, rmse, spearman};
use evls_core::ndarray::{Array2, array};
use evls_core::persist::{Reader, Writer, write_atomically};
use evls_core::validation::folds;
use evls_core::*;
use rand::Rng as _;

fn random(rows: usize, seed: u64) -> Training<Features> {
    let mut rng = seeded(seed);
    Training::new(Array2::from_shape_simple_fn((rows, 3), || rng.gen_range(-9.0..9.0)).into())
}

#[test]
fn the_built_in_stages_keep_the_contract() {
    for seed in 0..5 {
        let data = random(20, seed);
        let cx = Context::default();
        check::preprocessor(&ZScore {}, &data, &cx).unwrap();
        check::preprocessor(&MinMax::default(), &data, &cx).unwrap();
        for with in [Fill::Mean, Fill::Median, Fill::Constant(1.0)] {
            check::preprocessor(&FillMissing { with }, &data, &cx).unwrap();
        }
    }
}

#[test]
fn gaps_are_filled_from_the_training_rows() {
    let x = Features::from(array![[1.0], [f64::NAN], [2.0], [9.0]]);
    for (with, filled) in [(Fill::Mean, 4.0), (Fill::Median, 2.0), (Fill::Constant(-1.0), -1.0)] {
        let filling =
            FillMissing { with }.fit(&Training::new(x.clone()), &Context::default()).unwrap();
        assert_eq!(filling.apply(&x).unwrap().to_dense(), array![[1.0], [filled], [2.0], [9.0]]);
    }
}

#[test]
fn summaries_give_the_textbook_moments() {
    let column = array![[2.0], [4.0], [4.0], [4.0], [5.0], [5.0], [7.0], [9.0], [f64::NAN]];
    let summary = Features::from(column).summaries()[0];
    assert_eq!((summary.mean, summary.variance, summary.missing), (5.0, 4.0, 1));
    assert_eq!(summary.coefficient_of_variation(), Some(0.4));
    assert_eq!((summary.skewness, summary.excess_kurtosis), (Some(0.65625), Some(-0.21875)));
}

#[test]
fn correlations_give_worked_values() {
    let a = [1.0, 2.0, 3.0, 4.0];
    let b = [1.0, 3.0, 2.0, 4.0];
    assert_abs_diff_eq!(pearson(&a, &b).unwrap().unwrap(), 0.8, epsilon = 1e-12);
    assert_abs_diff_eq!(spearman(&a, &b.map(f64::exp)).unwrap().unwrap(), 0.8, epsilon = 1e-12);
    assert_eq!(rmse(&a, &b).unwrap(), 0.5_f64.sqrt());
    assert_eq!(pearson(&a, &[2.0; 4]).unwrap(), None);
}

#[test]
fn duplicates_go_and_subsamples_have_none() {
    let data = random(10, 1).select(&[0, 1, 1, 2, 0, 3]);
    assert_eq!(data.without_duplicates().rows(), random(10, 1).select(&[0, 1, 2, 3]).rows());
    assert_eq!(random(50, 1).subsample(20, 7).without_duplicates().len(), 20);
}

#[test]
fn folds_hold_out_each_row_once_and_never_split_a_group() {
    for seed in 0..20 {
        let mut rng = seeded(seed);
        let data = random(60, seed).with_groups((0..60).map(|_| rng.gen_range(0..15))).unwrap();
        let folds = folds(&data, 4, seed).unwrap();
        assert_eq!(folds.iter().map(|fold| fold.test.len()).sum::<usize>(), 60);
        for fold in folds {
            for &held_out in &fold.test {
                assert!(fold.train.iter().all(|&row| data.group(row) != data.group(held_out)));
            }
        }
    }
}

#[test]
fn every_cut_or_altered_file_is_refused() {
    let mut writer = Writer::default();
    writer.value("weights").unwrap();
    writer.blob(&b"table".to_vec().into()).unwrap();
    let file = writer.finish().unwrap();
    for at in 0..file.len() {
        let cut = Reader::new(file[..at].to_vec().into()).unwrap_err();
        assert!(cut.to_string().contains("truncated"), "{cut}");
        let mut altered = file.clone();
        altered[at] ^= 0x10;
        let error = Reader::new(altered.into()).unwrap_err();
        let is_in_format_version = (8..12).contains(&at);
        assert_eq!(matches!(error, Error::Newer { .. }), is_in_format_version, "{error}");
    }
}

#[test]
fn a_newer_stage_is_named() {
    let mut writer = Writer::default();
    writer.value(&("scaling", 99_u32)).unwrap();
    let error =
        Reader::new(writer.finish().unwrap().into()).unwrap().part::<Scaling>().unwrap_err();
    assert!(error.to_string().contains("`scaling` has version 99"), "{error}");
}

#[test]
fn an_atomic_write_leaves_one_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("model");
    for contents in ["old", "new"] {
        write_atomically(&path, contents.as_bytes()).unwrap();
    }
    assert!(write_atomically(&folder.path().join("absent/model"), b"").is_err());
    assert_eq!(std::fs::read_to_string(path).unwrap(), "new");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

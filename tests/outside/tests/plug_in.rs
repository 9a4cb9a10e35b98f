//! Outside stages go through fit, save, load and predict in the same way as the built-in ones.

use evls::{Grader, Level};
use evls_core::*;
use outside_stages::{LastLetter, Letters, Linear};

fn data() -> Training<Words> {
    let words =
        Words::from_iter(["cat", "hat", "mat", "bat", "joyous", "porous", "nervous", "pious"]);
    Training::labelled(
        words,
        Targets::classes(["easy", "difficult"], [0, 0, 0, 0, 1, 1, 1, 1]).unwrap(),
    )
    .unwrap()
}

fn registry() -> Registry {
    evls::pipelines::registry()
        .extractor::<Letters>()
        .classifier::<Linear>()
        .classifier::<LastLetter>()
}

fn reloaded(pipeline: &Pipeline, registry: &Registry) -> Result<Pipeline> {
    let file = tempfile::NamedTempFile::new().unwrap();
    pipeline.save(file.path())?;
    Pipeline::load(file.path(), registry)
}

fn from_toml(text: &str) -> Result<Pipeline> {
    text.parse::<PipelineSpec>()?.builder(&registry())?.fit(&data())
}

#[test]
fn they_keep_the_contract() {
    let words = data();
    let cx = Context::default();
    check::extractor(&Letters, &words, &cx).unwrap();
    check::classifier(&LastLetter::default(), &words, &cx).unwrap();
    let features =
        Training::labelled(Letters.apply(words.rows()).unwrap(), words.targets().unwrap().clone());
    check::classifier(&Linear::default(), &features.unwrap(), &cx).unwrap();
}

#[test]
fn the_checks_catch_a_stage_that_fits_on_nothing() {
    #[derive(Debug)]
    struct Careless;
    impl Config for Careless {
        fn name(&self) -> &'static str {
            "careless"
        }
    }
    impl FeatureExtractor for Careless {
        type In = Words;
        type Out = Features;
        type Fitted = Letters;
        fn fit(&self, _: &Training<Words>, _: &Context) -> Result<Letters> {
            Ok(Letters)
        }
    }
    let error = check::extractor(&Careless, &data(), &Context::default()).unwrap_err();
    assert!(error.to_string().contains("fitting on nothing"), "{error}");
}

#[test]
fn sparse_features_reach_linfa_from_rust_and_from_toml() {
    let builder = Pipeline::builder()
        .features(Letters)
        .preprocess(ZScore {})
        .classifier(Linear { alpha: 1.0 });
    let built = builder.fit(&data()).unwrap();
    let new = Words::from_iter(["rat", "odorous"]);
    let written = "features = [{ stage = 'letters' }]\npreprocess = [{ stage = 'zscore' }]\n\
                   classifier = { stage = 'linear', alpha = 1.0 }";
    let expected = built.predict(&new).unwrap();
    assert_eq!(expected.labels(), Some(vec![0, 1]));
    assert!(built.transform::<_, Features>(&new).unwrap().is_sparse());
    assert_eq!(
        reloaded(&from_toml(written).unwrap(), &registry()).unwrap().predict(&new).unwrap(),
        expected
    );
    let error = reloaded(&built, &Registry::default()).unwrap_err().to_string();
    assert!(error.contains("`letters`") && error.contains("fill, scaling"), "{error}");
}

#[test]
fn a_classifier_that_reads_letters_makes_a_grader() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let pipeline = Pipeline::builder().classifier(LastLetter::default());
    Grader::fit(&pipeline, &data()).unwrap().save(file.path()).unwrap();
    let grader = Grader::load_with(file.path(), &registry()).unwrap();
    let levels: Vec<_> =
        grader.grade("a famous rat").iter().skip(1).map(|word| word.level()).collect();
    assert_eq!(levels, [Some(Level::Difficult), Some(Level::Easy)]);
}

#[test]
fn a_bad_pipeline_names_its_fault() {
    for (text, fault) in [
        ("classifier = { stage = 'linear' }", "linear: it reads features"),
        ("classifier = { stage = 'lineer' }", "last-letter, linear"),
        ("classifier = { stage = 'wgan', hiden = [3] }", "hiden"),
        ("classifier = { stage = 'linear', alpa = 1.0 }", "no setting `alpa`"),
        (
            "classifier = { stage = 'linear' }\n[tune]\noptimizer = { stage = 'pso' }\n\
             settings = [{ name = 'linear.alpa', linear = [0, 1] }]",
            "no setting `alpa`",
        ),
        (
            "features = [{ stage = 'letters', case = 1 }]\nclassifier = { stage = 'linear' }",
            "no setting `case`",
        ),
        ("classifier = { stage = 'wgan', members = 0 }", "`members`"),
        ("features = [{ stage = 'letters' }]", "classifier"),
    ] {
        let error = from_toml(text).unwrap_err().to_string();
        assert!(error.contains(fault), "{error}");
    }
}

#[test]
fn a_saved_pipeline_takes_columns_by_name_for_a_stage_that_does_not() {
    let x = Letters.apply(data().rows()).unwrap();
    let features = Training::labelled(x.clone(), data().targets().unwrap().clone()).unwrap();
    let fitted = Pipeline::builder().classifier(Linear::default()).fit(&features).unwrap();
    let fitted = reloaded(&fitted, &registry()).unwrap();
    let reversed = x.columns(&(0..26).rev().collect::<Vec<_>>()).unwrap();
    assert_eq!(fitted.predict(&reversed).unwrap(), fitted.predict(&x).unwrap());
    let unnamed = Features::from(x.to_dense().into_owned());
    assert!(fitted.predict(&unnamed).unwrap_err().to_string().contains("a column `a`"));
}

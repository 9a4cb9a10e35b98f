//! The shipped grader: properties on seeded text, and what it offers beside grading.

use approx::assert_abs_diff_eq;
use evls::core::{Apply, Context, FeatureExtractor, check, seeded};
use evls::nlp::{Blocks, Lexical, Ratings, Recordings, SoundSignal, UsageSignal};
use evls::{Cefr, Grader, Kind, Level, Order, Pos, Reason, Training, WordRow, Words};
use rand::Rng;
use rand::seq::SliceRandom;

/// Pieces that meet in every order, to reach the corners of the scanner.
const FRAGMENTS: [&str; 52] = [
    "the", "put", "it", "off", "up", "Baker", "Mr", "NASA", "won", "t", "s", "n't", "in", "singin",
    "sooo", "co", "é", "ﬃ", "İ", "ß", "中", "я", "\u{301}", "\u{ad}", "\u{200b}", "\u{feff}", "²",
    "£", "4", "😀", "ʼ", "’", "'", "\"", "-", "—", ".", ".", ",", "@", "/", ":", "com", "_", "\n",
    "\r\n", "\n\n", " ", " ", " ", " ", "und",
];

fn noise(seed: u64, pieces: usize) -> String {
    let mut rng = seeded(seed);
    (0..rng.gen_range(pieces / 2..pieces)).map(|_| *FRAGMENTS.choose(&mut rng).unwrap()).collect()
}

fn lemmas(text: &str) -> Vec<String> {
    Grader::english().grade(text).iter().map(|word| word.lemma.to_string()).collect()
}

#[test]
fn words_point_back_at_the_text_in_order() {
    let grader = Grader::english();
    for text in (0..3000).map(|seed| noise(seed, 30)).chain([noise(0, 150_000)]) {
        let mut end = 0;
        for word in grader.grade(&text) {
            assert!(word.range.start >= end && !word.text.is_empty(), "{word:?}");
            assert_eq!(&text[word.range.clone()], word.text);
            assert!(word.sentence.start <= word.range.start && word.range.end <= word.sentence.end);
            assert_eq!(word.grade.is_some(), matches!(word.kind, Kind::Entry(_) | Kind::Unknown));
            end = word.range.end;
        }
    }
}

#[test]
fn every_row_gets_a_score_and_the_feature_stages_keep_the_contract() {
    let rows: Words = (0..300)
        .map(|seed| WordRow::new(noise(seed, 4)).with_sentence(noise(seed, 4) + &noise(seed, 20)))
        .collect();
    assert_eq!(Grader::english().predict(&rows).unwrap().len(), 300);
    let data = Training::new(rows);
    let cx = Context::default().with_resource(evls::english());
    check::extractor(&Lexical::default(), &data, &cx).unwrap();
    check::extractor(&Ratings::default(), &data, &cx).unwrap();
    check::extractor(&UsageSignal::default(), &data, &cx).unwrap();
    check::extractor(&SoundSignal::default(), &data, &cx).unwrap();
}

#[test]
fn a_name_is_remembered_into_the_next_block() {
    let filler = "It was a day. ".repeat(Blocks::SIZE / 14 - 2);
    let text = format!("{filler}We met Thorn today.\n\nThorn was tired. {filler}");
    assert!(Blocks::of(&text).nth(1).unwrap().text().starts_with("Thorn"));
    let grader = Grader::english();
    let kinds: Vec<Kind> =
        grader.grade(&text).iter().filter(|w| w.text == "Thorn").map(|w| w.kind).collect();
    assert_eq!(kinds, [Kind::Name; 2]);
}

#[test]
fn phrases_are_units_only_where_they_are_meant() {
    assert_eq!(lemmas("She put the meeting off."), ["she", "put off", "the", "meeting", "put off"]);
    assert_eq!(lemmas("He made up his mind."), ["he", "make up one's mind"]);
    assert_eq!(lemmas("Put the cup on the table.")[0], "put");
    assert_eq!(lemmas("They ran up the hill.")[1], "run");
    assert_eq!(lemmas("They ran up a debt.")[1], "run up");
}

#[test]
fn the_level_follows_the_part_of_speech() {
    let grader = Grader::english();
    let level = |text, at: usize| grader.grade(text)[at].level().unwrap();
    assert_eq!(level("Wait a minute.", 2), Level::Easy);
    assert!(level("They found minute traces of poison.", 2) > Level::Easy);
    assert!(level("We need to husband supplies.", 3) > Level::Easy);
}

#[test]
fn both_spellings_have_one_grade() {
    let grader = Grader::english();
    for pair in [
        ["colour", "color"],
        ["organise", "organize"],
        ["theatre", "theater"],
        ["sceptical", "skeptical"],
    ] {
        let grades = grader.predict(&Words::from_iter(pair)).unwrap();
        assert_eq!(grades[0].grade, grades[1].grade, "{pair:?}");
    }
}

#[test]
fn own_levels_come_first_and_are_saved() {
    let own = [
        WordRow::new("Dog").with_pos(Pos::Noun),
        WordRow::new("zorbing"),
        WordRow::new("green tea cake"),
    ];
    let file = tempfile::NamedTempFile::new().unwrap();
    Grader::english()
        .with_levels(own.clone().map(|row| (row, Cefr::B2)))
        .save(file.path())
        .unwrap();
    let grader = Grader::load(file.path()).unwrap();
    let words = grader.grade("Dogs like zorbing and green tea cakes, not green tea. Cake!");
    let listed: Vec<_> =
        words.iter().filter(|word| word.cefr() == Some(Cefr::B2)).map(|word| word.text).collect();
    assert_eq!(listed, ["Dogs", "zorbing", "green tea cakes"]);
    let predictions = grader.predict(&Words::from_iter(own)).unwrap();
    assert!(predictions.iter().all(|row| row.grade.cefr() == Cefr::B2));
    assert_eq!(Grader::english().grade("dogs")[0].level(), Some(Level::Easy));
}

#[test]
fn explanations_give_the_reasons() {
    let grader = Grader::english();
    let husband = grader.explain("husband").unwrap();
    assert!(husband[0].reasons.is_empty());
    assert!(husband[1].reasons.contains(&Reason::EasierAs(Pos::Noun)));
    assert!(grader.explain("Put  up with").unwrap()[0].reasons.contains(&Reason::Idiomatic));
    assert_eq!(
        grader.explain("otterlike").unwrap()[0].reasons,
        [Reason::Unlisted(vec!["otter".into()])]
    );
}

#[test]
fn a_profile_has_one_entry_for_all_forms() {
    let grader = Grader::english();
    let profile =
        grader.profile("A wan dog forsook us. Dogs forsake no one; we were forsaken by Tom.");
    let listed = |order| {
        profile
            .words_to_learn(Cefr::B2, order)
            .into_iter()
            .map(|w| (w.lemma, w.count))
            .collect::<Vec<_>>()
    };
    assert_eq!(listed(Order::Frequency), [("forsake".into(), 3), ("wan".into(), 1)]);
    assert_eq!(listed(Order::Appearance)[0].0, "wan");
    assert!(profile.score() > grader.profile("A big dog saw us. Dogs like us.").score());
    assert_eq!(grader.profile("1, 2, 3").grade(), None);
}

#[test]
fn the_lexicon_is_as_large_as_the_docs_say() {
    let language = evls::english();
    let mut lemmas: Vec<_> =
        language.entries().map(|entry| entry.lemma).filter(|l| !l.contains(' ')).collect();
    lemmas.dedup();
    let glossed: Vec<_> =
        language.entries().filter(|e| language.glosses(e.id).next().is_some()).collect();
    let phrases = glossed.iter().filter(|entry| entry.lemma.contains(' ')).count();
    let examples =
        glossed.iter().filter(|entry| language.meaning(entry.id).example.is_some()).count();
    assert!(lemmas.len() > 65_000);
    assert!(glossed.len() - phrases > 27_000);
    assert!(phrases > 3_000);
    assert!(examples > 9_000);
}

#[test]
fn a_recording_comes_before_the_rendered_sound() {
    let mut recordings = Recordings::default();
    recordings.insert("Cat", &[0.1, 0.3, -0.1, -0.1], 16_000).unwrap();
    let cx = Context::default().with_resource(evls::english()).with_resource(recordings.into());
    let words = Words::from_iter(["cat", "dog", "crocodile"]);
    let sounds = SoundSignal::default()
        .fit(&Training::new(words.clone()), &cx)
        .unwrap()
        .apply(&words)
        .unwrap();
    assert_eq!(sounds[0].len(), 2);
    assert_eq!(sounds[0][0], 1.0);
    assert_abs_diff_eq!(sounds[0][1], -0.5, epsilon = 1e-6);
    assert!(!sounds[1].is_empty() && sounds[2].len() > 2 * sounds[1].len());
}

#[test]
fn a_profile_tells_texts_apart_and_counts_listed_words_as_known() {
    let grader = Grader::english();
    let mut profile = grader.profile("The cat is wan.");
    for word in grader.words("The cat is wan.") {
        profile.add(&word);
    }
    assert_eq!(profile.sentences(), 2);
    let learner = evls::Learner::new(&grader).knowing(["wan"]);
    assert_eq!(profile.coverage(Cefr::A2), 0.75);
    assert_eq!(profile.coverage_for(&learner, Cefr::A2), 1.0);
}

#[test]
fn a_listed_level_is_predicted_for_every_form() {
    let grader = Grader::english().with_levels([("cell wall", Cefr::A1), ("zorbify", Cefr::A1)]);
    let rows = grader.predict(&evls::Words::from_iter(["cell walls", "zorbified"])).unwrap();
    assert!(rows.iter().all(|row| row.grade.cefr() == Cefr::A1), "{rows:?}");
}

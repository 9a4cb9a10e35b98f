//! What a program that embeds the grader relies on.

use std::sync::Arc;

use evls::core::{Optimizer, seeded};
use evls::rand::Rng;
use evls::{Cefr, Grader, Learner, Offsets, Order, Pipeline, SenseKey, Unit, Word, WordRecord};

fn words(text: &str) -> Vec<Word<'_>> {
    Grader::english().grade(text)
}

fn is_new(learner: &Learner, text: &str, word: &str) -> bool {
    learner.is_new(words(text).iter().find(|one| one.text == word).unwrap())
}

#[test]
fn a_known_word_does_not_make_its_namesakes_known() {
    let learner =
        Learner::new(&Grader::english()).knowing(["saw", "bore", "husband", "walk", "colour"]);
    assert!(
        is_new(&learner, "I can see it.", "see") && is_new(&learner, "I cannot bear it.", "bear")
    );
    assert!(is_new(&learner, "We must husband our supplies.", "husband"));
    assert!(
        !is_new(&learner, "Her husband came.", "husband")
            && !is_new(&learner, "A bright color.", "color")
    );
    assert!(
        !is_new(&learner, "We walked home.", "walked")
            && !is_new(&learner, "It is a long walk.", "walk")
    );
}

#[test]
fn a_saved_learner_has_the_same_words_to_learn() {
    let grader = Grader::english();
    let mut learner =
        Learner::new(&grader).at(Cefr::B1).knowing(["dwindle", "querulous", "zorbly"]);
    learner.forget("querulous");
    let folder = tempfile::tempdir().unwrap();
    learner.save(folder.path().join("ada")).unwrap();
    let loaded = Learner::load(&grader, folder.path().join("ada")).unwrap();
    let profile = grader.profile("The querulous and zorbly crowd dwindled.");
    let to_learn = profile.words_to_learn(&loaded, Order::Frequency);
    assert_eq!(to_learn.iter().map(|word| &word.lemma).collect::<Vec<_>>(), ["querulous"]);
}

#[test]
fn every_key_leads_back_to_its_sense_through_text() {
    let language = evls::english();
    for entry in language.entries() {
        let sense = language.usual_sense(entry.id);
        let key: SenseKey = language.sense_key(sense).to_string().parse().unwrap();
        let found = language.find_sense(&key).unwrap_or_else(|| panic!("{key}"));
        assert!(language.spellings(found).contains(&sense), "{key}");
    }
}

/// Users store keys. One of these may change only through `lexicon/retired.tsv`.
#[test]
fn keys_keep_their_meaning() {
    let language = evls::english();
    for key in ["crane/NOUN/machine", "color/NOUN/hue", "early/ADV/before"] {
        assert!(language.find_sense(&key.parse().unwrap()).is_some(), "{key}");
    }
    assert!(language.find_sense(&"crane/NOUN/no-such-label".parse().unwrap()).is_none());
}

#[test]
fn offsets_cut_the_same_word_in_every_unit() {
    let pieces =
        ["café ", "😀", "don’t ", "日本語 ", "put it off. ", "\r\n", "naïve ", "𝒳 ", "supplies "];
    let mut rng = seeded(7);
    for _ in 0..100 {
        let text: String = (0..12).map(|_| pieces[rng.gen_range(0..pieces.len())]).collect();
        let chars: Vec<char> = text.chars().collect();
        let units: Vec<u16> = text.encode_utf16().collect();
        let mut in_chars = Offsets::new(&text, Unit::Chars);
        for word in words(&text).iter().rev() {
            assert_eq!(String::from_iter(&chars[in_chars.range(&word.range)]), word.text);
        }
        for record in Grader::english().records(&text, Unit::Utf16) {
            assert_eq!(String::from_utf16(&units[record.start..record.end]).unwrap(), record.text);
            let json = serde_json::to_string(&record).unwrap();
            assert_eq!(serde_json::from_str::<WordRecord>(&json).unwrap(), record);
        }
    }
}

#[test]
fn the_grading_pack_is_small_and_grades_alone() {
    assert!(evls_data::ENGLISH.len() <= 10_000_000);
    let bare = Grader::from_bytes(evls_data::ENGLISH.to_vec()).unwrap();
    let text = format!(
        "{} The zorbly catlike unhusbanded wibble.",
        include_str!("../../../examples/lighthouse.txt")
    );
    let grades = |words: Vec<Word>| words.iter().map(|word| word.grade).collect::<Vec<_>>();
    assert_eq!(grades(bare.grade(&text)), grades(words(&text)));
}

#[test]
fn an_optimizer_may_be_boxed_or_shared() {
    let boxed: Box<dyn Optimizer> = Box::new(evls::metaheur::Jellyfish::default());
    let name = boxed.name();
    let shared: Arc<dyn Optimizer> = Arc::new(boxed);
    assert_eq!(shared.name(), name);
    Pipeline::builder().optimizer(shared);
}

#[test]
fn a_mistyped_key_is_named_and_changes_nothing() {
    for key in ["husband/VERB/zzz", "husband/ADJ"] {
        let grader = Grader::english().with_levels([(key, Cefr::C2)]);
        assert_eq!(grader.grade("My husband came.")[1].cefr(), Some(Cefr::A1));
        assert!(grader.check_key(key).unwrap_err().to_string().contains("husband/NOUN/"));
    }
    let explained = Grader::english().explain("Husband/verb").unwrap()[0].record("");
    assert_eq!((explained.pos, explained.cefr), (Some(evls::Pos::Verb), Cefr::C2));
}

#[test]
fn two_spellings_are_one_sense_with_one_grade() {
    let grader = Grader::english();
    for (british, american) in [
        ("tyres", "tires"),
        ("jewellery", "jewelry"),
        ("moustache", "mustache"),
        ("harbour", "harbor"),
    ] {
        let text = format!("I saw the {british}. I saw the {american}.");
        let words = grader.grade(&text);
        assert_eq!(grader.sense_key(&words[3]), grader.sense_key(&words[7]), "{british}");
        assert_eq!(words[3].grade, words[7].grade, "{british}");
        let to_learn =
            grader.profile(&text).words_to_learn(&Learner::new(&grader), Order::Appearance);
        assert_eq!((to_learn.len(), to_learn[3].count), (4, 2), "{british}");
    }
}

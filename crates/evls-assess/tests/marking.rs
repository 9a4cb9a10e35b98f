//! The shipped marker, on sentences that it was not fitted on.

use evls::core::seeded;
use evls_assess::{Band, Mark, Marker};
use rand::seq::SliceRandom;

/// A reference, its denial, and a fair paraphrase.
const CASES: [[&str; 3]; 8] = [
    [
        "The museum is open on Sundays.",
        "The museum isn't open on Sundays.",
        "On Sundays the museum is open.",
    ],
    [
        "My brother doesn't like cold soup.",
        "My brother likes cold soup.",
        "my brother does not like cold soup",
    ],
    [
        "We will finish the bridge before the winter comes.",
        "We will never finish the bridge before the winter comes.",
        "We'll complete the bridge before winter arrives.",
    ],
    [
        "The price of bread rose sharply last year.",
        "The price of bread fell sharply last year.",
        "Last year the price of bread increased sharply.",
    ],
    [
        "She can swim across the lake.",
        "She cannot swim across the lake.",
        "She is able to swim across the lake.",
    ],
    [
        "The guests were unhappy with their small room.",
        "The guests were happy with their small room.",
        "The guests were not happy with their small room.",
    ],
    [
        "There is some milk in the fridge.",
        "There is no milk in the fridge.",
        "There's some milk in the refrigerator.",
    ],
    [
        "Scientists believe that the new vaccine protects children against the disease for at least ten years.",
        "Scientists dont believe that the new vaccine protects children against the disease for at least ten years.",
        "Researchers think the new vaccine protects kids from the illness for at least 10 years.",
    ],
];

fn points(translation: &str, reference: &str) -> f64 {
    Marker::english().mark(translation, reference).unwrap().points()
}

#[test]
fn a_denial_fails_and_a_paraphrase_passes() {
    for [reference, denial, paraphrase] in CASES {
        assert_eq!(points(&reference.to_uppercase(), reference), 10.0);
        assert!(points(denial, reference) < 4.0, "{denial}: {}", points(denial, reference));
        assert!(
            points(paraphrase, reference) >= 6.0,
            "{paraphrase}: {}",
            points(paraphrase, reference)
        );
        assert!(points("Bananas grow on tall plants.", reference) < 3.0);
        assert_eq!(points(" ?", reference), 0.0);
    }
}

#[test]
fn a_shuffled_copy_fails() {
    let mut rng = seeded(7);
    for [reference, ..] in CASES {
        let words: Vec<&str> = reference.trim_end_matches('.').split(' ').collect();
        for _ in 0..30 {
            let mut shuffled = words.clone();
            shuffled.shuffle(&mut rng);
            // A shuffle can leave a short sentence all but whole.
            let kept_pairs = shuffled
                .windows(2)
                .filter(|pair| {
                    words.windows(2).any(|own| own.join(" ").eq_ignore_ascii_case(&pair.join(" ")))
                })
                .count();
            let is_mostly_whole = 5 * kept_pairs > 2 * (words.len() - 1);
            assert!(
                is_mostly_whole || points(&shuffled.join(" "), reference) < 4.0,
                "{shuffled:?}"
            );
        }
    }
}

#[test]
fn marks_fall_into_the_five_bands() {
    let bands = [0.0, 1.9, 2.0, 5.9, 6.0, 8.0, 11.0].map(|points| Mark::new(points).band());
    use Band::*;
    assert_eq!(
        bands,
        [Unqualified, Unqualified, BasicallyQualified, Qualified, Decent, Excellent, Excellent]
    );
    assert!(Marker::english().mark(&"word ".repeat(1001), "word").is_err());
}

#[test]
fn a_near_copy_with_a_fault_is_not_excellent() {
    for (faulty, reference) in [
        ("We meet at nine in the hall.", "We meet at six in the hall."),
        ("He painted the door.", "She painted the door."),
        ("I lost my kettle.", "I lost my ticket."),
        ("They runned home.", "They ran home."),
        ("He drive a bus.", "He drove a bus."),
        ("I ate drank cooked an apple onion egg.", "I ate an apple."),
    ] {
        assert!(points(faulty, reference) < 8.0, "{faulty}: {}", points(faulty, reference));
    }
    assert!(points("The theater is in the center.", "The theatre is in the centre.") >= 8.0);
    assert!(points("My favorite color is gray.", "My favourite colour is grey.") >= 8.0);
    assert!(Marker::english().mark("Hello", " ").is_err());
}

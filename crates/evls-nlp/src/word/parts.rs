//! Derived and compound words, taken apart.

use crate::lexicon::{Entry, NameUse, Vocabulary};
use crate::tagger::Tag;

const PREFIXES: [&str; 31] = [
    "counter", "pseudo", "under", "inter", "super", "micro", "multi", "ultra", "hyper", "trans",
    "over", "anti", "semi", "post", "mini", "fore", "non", "mis", "dis", "pre", "out", "sub",
    "neo", "un", "re", "de", "co", "in", "im", "ir", "il",
];

/// Each ending, with what may have stood in its place.
const SUFFIXES: [(&str, &[&str]); 35] = [
    ("ically", &["ic", "ical"]),
    ("ization", &["ize", ""]),
    ("isation", &["ise", ""]),
    ("ability", &["able"]),
    ("ibility", &["ible"]),
    ("ation", &["ate", "e", ""]),
    ("iness", &["y"]),
    ("ness", &[""]),
    ("less", &[""]),
    ("like", &[""]),
    ("ment", &[""]),
    ("ship", &[""]),
    ("hood", &[""]),
    ("able", &["", "e"]),
    ("ance", &["ant", "", "e"]),
    ("ence", &["ent", ""]),
    ("ion", &["", "e"]),
    ("ity", &["", "e"]),
    ("ive", &["", "e"]),
    ("ous", &["", "e"]),
    ("ful", &[""]),
    ("ish", &["", "e"]),
    ("ism", &["", "e"]),
    ("ist", &["", "e", "y"]),
    ("ize", &["", "e", "y"]),
    ("ise", &["", "e", "y"]),
    ("ily", &["y"]),
    ("bly", &["ble"]),
    ("ing", &["e", ""]),
    ("ly", &[""]),
    ("er", &["e", ""]),
    ("ed", &["e", ""]),
    ("al", &["", "e"]),
    ("ic", &["", "y"]),
    ("y", &["", "e"]),
];

/// Shorter or rarer parts are mostly chance: `carpet` is no pet.
const SHORTEST_PART: usize = 3;
const RAREST_PART: f64 = 2.5;
const LONGEST_WORD: usize = 64;

/// Whether the spelling is a prefix that is no word by itself, as in `non-stop`.
pub fn is_prefix(spelling: &str) -> bool {
    PREFIXES.contains(&spelling)
        && !["counter", "under", "over", "out", "in", "post", "super"].contains(&spelling)
}

/// The known words inside a normalized spelling, other than itself.
pub fn parts<'v>(vocabulary: &'v Vocabulary, spelling: &str) -> Vec<Entry<'v>> {
    let word = |part: &str| {
        let form = vocabulary.form(part);
        let plausible = part.len() >= SHORTEST_PART
            && form.zipf() >= RAREST_PART
            && form.name_use() < NameUse::Always;
        vocabulary.reading(&form, form.usual().filter(|_| plausible)?)
    };
    if spelling.len() > LONGEST_WORD {
        return Vec::new();
    }
    if spelling.contains('-') {
        let pieces = spelling.split('-').filter(|piece| !is_prefix(piece));
        return pieces.filter_map(word).collect();
    }
    let stems = without_an_affix(spelling);
    let deeper = || stems.iter().flat_map(|stem| without_an_affix(stem)).find_map(|s| word(&s));
    let compound = || {
        let halves = (SHORTEST_PART..spelling.len()).filter_map(|at| spelling.split_at_checked(at));
        let rarer =
            |(a, b): &(&str, &str)| vocabulary.form(a).zipf().min(vocabulary.form(b).zipf());
        let known = halves.filter(|(a, b)| word(a).is_some() && word(b).is_some());
        let (first, second) = known.max_by(|a, b| rarer(a).total_cmp(&rarer(b)))?;
        Some(vec![word(first)?, word(second)?])
    };
    let derived = stems.iter().find_map(|stem| word(stem)).map(|base| vec![base]);
    derived.or_else(compound).or_else(|| deeper().map(|base| vec![base])).unwrap_or_default()
}

fn without_an_affix(spelling: &str) -> Vec<String> {
    let mut stems = Vec::new();
    for (suffix, replacements) in SUFFIXES {
        if let Some(stem) = spelling.strip_suffix(suffix).filter(|s| s.len() >= SHORTEST_PART) {
            stems.extend(replacements.iter().map(|replacement| format!("{stem}{replacement}")));
            if suffix.starts_with(['a', 'e', 'i', 'y']) {
                stems.extend(super::stems(&format!("{stem}ed"), Tag::VerbPast));
            }
        }
    }
    let rests = PREFIXES.iter().filter_map(|prefix| spelling.strip_prefix(prefix));
    stems.extend(rests.filter(|rest| rest.len() > SHORTEST_PART).map(str::to_owned));
    stems
}

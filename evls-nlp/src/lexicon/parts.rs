//! Derived and compound words, taken apart.

use super::{Entry, NameUse, Vocabulary};
use crate::tag::Tag;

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
pub fn parts(vocabulary: &Vocabulary, spelling: &str) -> Vec<Entry> {
    if spelling.len() > LONGEST_WORD {
        return Vec::new();
    }
    let entry_of = |part: &str| entry_of_part(vocabulary, part);
    if spelling.contains('-') {
        return spelling.split('-').filter(|part| !is_prefix(part)).filter_map(entry_of).collect();
    }
    let stems = without_an_affix(spelling);
    if let Some(base) = stems.iter().find_map(|stem| entry_of(stem)) {
        return vec![base];
    }
    if let Some(halves) = compound_halves(vocabulary, spelling) {
        return halves.to_vec();
    }
    let mut without_two_affixes = stems.iter().flat_map(|stem| without_an_affix(stem));
    match without_two_affixes.find_map(|stem| entry_of(&stem)) {
        Some(base) => vec![base],
        None => Vec::new(),
    }
}

/// The usual entry of `part`, unless it is likely to be inside a word only by chance.
fn entry_of_part(vocabulary: &Vocabulary, part: &str) -> Option<Entry> {
    let form = vocabulary.form(part);
    if part.len() < SHORTEST_PART || form.zipf() < RAREST_PART || form.name_use() == NameUse::Always
    {
        return None;
    }
    vocabulary.reading(&form, form.usual()?)
}

/// The two words that make `spelling`. Of several cuts, the one whose rarer half is commonest wins.
fn compound_halves(vocabulary: &Vocabulary, spelling: &str) -> Option<[Entry; 2]> {
    let entry_of = |part: &str| entry_of_part(vocabulary, part);
    let rarer_zipf = |(first, second): &(&str, &str)| {
        vocabulary.form(first).zipf().min(vocabulary.form(second).zipf())
    };
    let (first, second) = (SHORTEST_PART..spelling.len())
        .filter_map(|at| spelling.split_at_checked(at))
        .filter(|(first, second)| entry_of(first).is_some() && entry_of(second).is_some())
        .max_by(|a, b| rarer_zipf(a).total_cmp(&rarer_zipf(b)))?;
    Some([entry_of(first)?, entry_of(second)?])
}

/// Every spelling that one suffix or one prefix may have been added to.
fn without_an_affix(spelling: &str) -> Vec<String> {
    let mut stems = Vec::new();
    for (suffix, replacements) in SUFFIXES {
        if let Some(stem) = spelling.strip_suffix(suffix)
            && stem.len() >= SHORTEST_PART
        {
            stems.extend(replacements.iter().map(|replacement| format!("{stem}{replacement}")));
            // A vowel changes the stem as `-ed` does, for instance by doubling its last letter.
            if suffix.starts_with(['a', 'e', 'i', 'y']) {
                stems.extend(crate::word::stems(&format!("{stem}ed"), Tag::VerbPast));
            }
        }
    }
    let rests = PREFIXES.iter().filter_map(|prefix| spelling.strip_prefix(prefix));
    stems.extend(rests.filter(|rest| rest.len() > SHORTEST_PART).map(str::to_owned));
    stems
}

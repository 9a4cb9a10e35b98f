//! Two words written as one.

/// Whether `ending`, after an apostrophe, is a word of its own (a clitic), as in `we'll`.
pub fn is_clitic(ending: &str) -> bool {
    matches!(ending, "s" | "re" | "ve" | "ll" | "d" | "m")
}

/// The two words in a contraction that cannot simply be cut at its apostrophe.
pub fn unfuse(spelling: &str) -> Option<(&str, &'static str)> {
    Some(match spelling {
        "won't" => ("will", "n't"),
        "can't" | "cannot" => ("can", "n't"),
        "shan't" => ("shall", "n't"),
        "ain't" | "aint" => ("is", "n't"),
        "dunno" => ("know", "n't"),
        "gonna" => ("going", "to"),
        "wanna" => ("want", "to"),
        "gotta" => ("got", "to"),
        "hafta" => ("have", "to"),
        "oughta" => ("ought", "to"),
        "tryna" => ("trying", "to"),
        "outta" => ("out", "of"),
        "lotta" => ("lot", "of"),
        "gimme" => ("give", "me"),
        "lemme" => ("let", "me"),
        "gotcha" => ("got", "you"),
        "c'mon" | "cmon" => ("come", "on"),
        "y'all" | "yall" => ("you", "all"),
        "y'know" => ("know", "you"),
        "d'you" => ("do", "you"),
        "tis" => ("it", "is"),
        "twas" => ("it", "was"),
        "im" => ("i", "'m"),
        "ive" => ("i", "'ve"),
        "youre" | "theyre" => (spelling.strip_suffix("re")?, "'re"),
        "youve" | "theyve" | "weve" => (spelling.strip_suffix("ve")?, "'ve"),
        "youll" | "theyll" => (spelling.strip_suffix("ll")?, "'ll"),
        "thats" | "whats" | "theres" | "hes" | "shes" => (spelling.strip_suffix('s')?, "'s"),
        "coulda" | "woulda" | "shoulda" | "musta" => (spelling.strip_suffix('a')?, "'ve"),
        "dont" | "doesnt" | "didnt" | "isnt" | "arent" | "wasnt" | "werent" | "hasnt"
        | "havent" | "hadnt" | "couldnt" | "wouldnt" | "shouldnt" => {
            (spelling.strip_suffix("nt")?, "n't")
        }
        "n't" => return None,
        _ => (spelling.strip_suffix("n't")?, "n't"),
    })
}

/// Whether the spelling is two words, such as `gonna`. A vocabulary leaves these out.
pub fn is_fused(spelling: &str) -> bool {
    unfuse(spelling).is_some()
}

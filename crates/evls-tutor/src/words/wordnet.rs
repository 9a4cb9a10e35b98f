//! Definitions from an installed WordNet, for words that have no gloss of ours.

use std::sync::LazyLock;

use evls::Pos;
use wordnet_db::WordNet;
use wordnet_types::Pos as Part;

/// It is read when it is first needed, from the folder that WordNet's own programs would use.
static INSTALLED: LazyLock<Option<WordNet>> = LazyLock::new(|| {
    WordNet::load(std::env::var_os("WNSEARCHDIR").unwrap_or("/usr/share/wordnet".into())).ok()
});

/// The first definition in this part of speech, or in any if none is given.
pub fn definition(word: &str, pos: Option<Pos>) -> Option<String> {
    let net = INSTALLED.as_ref()?;
    let parts = [
        (Pos::Noun, Part::Noun),
        (Pos::Verb, Part::Verb),
        (Pos::Adj, Part::Adj),
        (Pos::Adv, Part::Adv),
    ];
    let spelling = word.replace(' ', "_");
    let mut wanted = parts.into_iter().filter(|&(ours, _)| pos.is_none_or(|pos| pos == ours));
    let sense = wanted.find_map(|(_, part)| net.synsets_for_lemma(part, &spelling).first())?;
    Some(net.get_synset(*sense)?.gloss.definition.trim().to_owned())
}

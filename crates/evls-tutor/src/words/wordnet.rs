//! Definitions from an installed WordNet, for words that have no gloss of ours.

use std::sync::LazyLock;

use evls::Pos;
use wordnet_db::WordNet;
use wordnet_types::Pos as Part;

/// It is read when it is first needed, from the folder that WordNet's own programs would use.
static INSTALLED: LazyLock<Option<WordNet>> = LazyLock::new(|| {
    WordNet::load(std::env::var_os("WNSEARCHDIR").unwrap_or("/usr/share/wordnet".into())).ok()
});

pub fn definition(word: &str, pos: Option<Pos>) -> Option<String> {
    let net = INSTALLED.as_ref()?;
    let mut parts = [
        (Pos::Noun, Part::Noun),
        (Pos::Verb, Part::Verb),
        (Pos::Adj, Part::Adj),
        (Pos::Adv, Part::Adv),
    ];
    parts.sort_by_key(|part| Some(part.0) != pos);
    let sense = parts
        .iter()
        .find_map(|&(_, part)| net.synsets_for_lemma(part, &word.replace(' ', "_")).first())?;
    Some(net.get_synset(*sense)?.gloss.definition.trim().to_owned())
}

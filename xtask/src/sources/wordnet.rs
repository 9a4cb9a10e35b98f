//! WordNet 3.0: senses, their links, and irregular forms. None of its text is shipped.

use anyhow::{Context, Result, bail};
use evls::Pos;

use super::{Folders, Map, text};

/// The parts of speech that WordNet has. Unlike the others, they are open to new words.
pub const OPEN_CLASSES: [Pos; 4] = [Pos::Noun, Pos::Verb, Pos::Adj, Pos::Adv];

const FILES: [(&str, Pos); 4] =
    [("noun", Pos::Noun), ("verb", Pos::Verb), ("adj", Pos::Adj), ("adv", Pos::Adv)];

/// What a definition says of a slur, or of a sense about sex or drugs.
const DELICATE: [&str; 10] = [
    "derogatory",
    "disparaging",
    "ethnic slur",
    "obscene",
    "offensive name",
    "offensive term",
    "prostitut",
    "sexual",
    "street name",
    "vulgar",
];

/// The file that a synset is in, and its offset there.
pub type SynsetId = (Pos, u32);

/// A link from a word of one synset to a word of another. Words go by their places in the synsets.
pub struct Link {
    pub from_word: usize,
    pub to_synset: SynsetId,
    pub to_word: usize,
}

impl Link {
    /// Each of the two bytes of `ends` is the place of a word, counted from 1.
    fn new(to_synset: SynsetId, ends: usize) -> Self {
        Self { from_word: ends / 256 - 1, to_synset, to_word: ends % 256 - 1 }
    }
}

/// One meaning, with the synonyms that have it.
pub struct Synset {
    /// With their capitals, and with spaces.
    pub words: Vec<String>,
    /// The number of its lexicographer file, which is a broad field of meaning.
    pub field: u32,
    /// Whether its definition shows it to be a slur, or about sex or drugs.
    pub is_delicate: bool,
    /// The more general synset, or for an adjective the head of its cluster.
    pub parent: Option<SynsetId>,
    /// Derived forms.
    pub derived: Vec<Link>,
    /// Antonyms.
    pub opposites: Vec<Link>,
}

#[derive(Default)]
pub struct WordNet {
    pub synsets: Map<SynsetId, Synset>,
    /// The senses of each lower-case word, the commonest first.
    pub senses: Map<(String, Pos), Vec<SynsetId>>,
    /// How often each lemma was tagged in SemCor, a corpus whose senses were marked by hand.
    pub tagged: Map<(String, Pos), f64>,
    /// The lemmas of each irregular form.
    pub irregular: Map<(String, Pos), Vec<String>>,
}

/// Reads a line of a `data` file, as WordNet's manual page `wndb` describes it.
fn synset(line: &str, pos: Pos) -> Option<(SynsetId, Synset)> {
    let cells: Vec<&str> = line.split(' ').collect();
    let [offset, field, kind, word_count, rest @ ..] = &cells[..] else { return None };
    let word_count = usize::from_str_radix(word_count, 16).ok()?;
    // A number that we do not need follows each word.
    let (words, rest) = rest.split_at_checked(2 * word_count)?;
    let spelling = |word: &&str| word.split('(').next().unwrap_or("").replace('_', " ");
    let (_, gloss) = line.split_once(" | ")?;
    let definition = gloss.split('"').next()?;
    let mut synset = Synset {
        words: words.iter().step_by(2).map(spelling).collect(),
        field: field.parse().ok()?,
        is_delicate: DELICATE.iter().any(|sign| definition.contains(sign)),
        parent: None,
        derived: Vec::new(),
        opposites: Vec::new(),
    };
    let (link_count, links) = rest.split_first()?;
    for link in links.chunks(4).take(link_count.parse().ok()?) {
        let &[symbol, target_offset, target_kind, ends] = link else { return None };
        // The kind `s` is an adjective that belongs to the cluster of another.
        let target_pos = if target_kind == "s" { Pos::Adj } else { target_kind.parse().ok()? };
        let target = (target_pos, target_offset.parse().ok()?);
        // This is 0 for a link between whole synsets.
        let ends = usize::from_str_radix(ends, 16).ok()?;
        match symbol {
            "@" => synset.parent = synset.parent.or(Some(target)),
            "&" if *kind == "s" => synset.parent = Some(target),
            "+" | "\\" if ends > 0 => synset.derived.push(Link::new(target, ends)),
            "!" if ends > 0 => synset.opposites.push(Link::new(target, ends)),
            _ => {}
        }
    }
    Some(((pos, offset.parse().ok()?), synset))
}

/// The lines of a file without its licence, which is indented.
fn records(file: &str) -> impl Iterator<Item = &str> {
    file.lines().filter(|line| !line.starts_with(' '))
}

impl WordNet {
    pub fn read(folders: &Folders) -> Result<Self> {
        let file =
            |name: &str| text(&folders.packages.join("wordnet-base/usr/share/wordnet").join(name));
        let mut net = Self::default();
        for (name, pos) in FILES {
            net.add_synsets(&file(&format!("data.{name}"))?, pos)?;
            net.add_senses(&file(&format!("index.{name}"))?, pos)?;
            net.add_irregular_forms(&file(&format!("{name}.exc"))?, pos);
        }
        net.add_tagged_counts(&file("cntlist.rev")?)?;
        Ok(net)
    }

    fn add_synsets(&mut self, file: &str, pos: Pos) -> Result<()> {
        for line in records(file) {
            let (id, synset) = synset(line, pos).with_context(|| format!("WordNet: {line}"))?;
            self.synsets.insert(id, synset);
        }
        Ok(())
    }

    fn add_senses(&mut self, file: &str, pos: Pos) -> Result<()> {
        for line in records(file) {
            let cells: Vec<&str> = line.split_whitespace().collect();
            let word = cells[0].replace('_', " ");
            let sense_count: usize = cells[2].parse()?;
            let mut senses = Vec::new();
            for offset in &cells[cells.len() - sense_count..] {
                let id = (pos, offset.parse()?);
                // The index is in lower case. This leaves out senses that are written with a capital.
                if self.synsets[&id].words.contains(&word) {
                    senses.push(id);
                }
            }
            if !senses.is_empty() {
                self.senses.insert((word, pos), senses);
            }
        }
        Ok(())
    }

    fn add_irregular_forms(&mut self, file: &str, pos: Pos) {
        for line in file.lines() {
            let mut words = line.split_whitespace().map(str::to_owned);
            let form = words.next().unwrap_or_default();
            self.irregular.entry((form, pos)).or_default().extend(words);
        }
    }

    fn add_tagged_counts(&mut self, file: &str) -> Result<()> {
        for line in file.lines() {
            let (word, rest) = line.split_once('%').context("WordNet: a count has no sense")?;
            let pos = match rest[..1].parse::<usize>()? {
                1 => Pos::Noun,
                2 => Pos::Verb,
                3 | 5 => Pos::Adj,
                4 => Pos::Adv,
                _ => bail!("WordNet: {line}"),
            };
            let count: f64 = rest.rsplit(' ').next().unwrap_or("").parse()?;
            *self.tagged.entry((word.replace('_', " "), pos)).or_default() += count;
        }
        Ok(())
    }

    /// The word that a link leads to.
    pub fn target(&self, link: &Link) -> &str {
        &self.synsets[&link.to_synset].words[link.to_word]
    }

    pub fn senses(&self, lemma: &str, pos: Pos) -> impl Iterator<Item = &Synset> + use<'_> {
        self.senses.get(&(lemma.to_owned(), pos)).into_iter().flatten().map(|id| &self.synsets[id])
    }

    pub fn tagged(&self, lemma: &str, pos: Pos) -> f64 {
        self.tagged.get(&(lemma.to_owned(), pos)).copied().unwrap_or(0.0)
    }

    /// The synsets above `synset`, the nearest first.
    pub fn ancestors<'a>(&'a self, synset: &'a Synset) -> impl Iterator<Item = &'a Synset> {
        // The limit ends the one cycle among the verbs.
        std::iter::successors(Some(synset), |below| self.synsets.get(&below.parent?))
            .skip(1)
            .take(20)
    }
}

//! The tags that the tagger chooses between, and sets of them.

use evls_core::Pos;

macro_rules! tags {
    ($($variant:ident $pos:ident $doc:literal,)*) => {
        /// A part of speech, split where the lemma or the next tag depends on it.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Tag {
            $(#[doc = $doc] $variant,)*
        }

        impl Tag {
            /// Every tag.
            pub const ALL: [Tag; 31] = [$(Tag::$variant,)*];

            /// The Universal Dependencies tag.
            pub fn pos(self) -> Pos {
                match self { $(Tag::$variant => Pos::$pos,)* }
            }
        }
    };
}

tags! {
    Noun Noun "A singular noun.",
    Nouns Noun "A plural noun.",
    Name Propn "A proper noun.",
    Adj Adj "A plain adjective.",
    AdjGraded Adj "A comparative or superlative adjective.",
    Adv Adv "A plain adverb.",
    AdvGraded Adv "A comparative or superlative adverb.",
    Verb Verb "An infinitive or imperative.",
    VerbPresent Verb "A present tense without `-s`.",
    VerbS Verb "A present tense with `-s`.",
    VerbPast Verb "A past tense.",
    VerbParticiple Verb "A past participle.",
    VerbIng Verb "An `-ing` form.",
    Be Aux "`Be`, or `get` in a passive.",
    Have Aux "`Have` as an auxiliary.",
    Modal Aux "A modal, or `do` as an auxiliary.",
    Preposition Adp "A preposition.",
    Particle Adp "The particle of a phrasal verb.",
    To Part "`To` before an infinitive.",
    Part Part "`Not`, or the possessive `'s`.",
    Det Det "A determiner.",
    Pron Pron "A pronoun.",
    Possessive Pron "A possessive such as `my`.",
    Wh Pron "A relative or question pronoun.",
    Cconj Cconj "A coordinating conjunction.",
    Sconj Sconj "A subordinating conjunction.",
    Intj Intj "An interjection.",
    Num Num "A number.",
    Punct Punct "Punctuation.",
    Sym Sym "A symbol.",
    Other X "Anything else.",
}

impl Tag {
    /// The tag of a treebank word, from its universal tag, its Penn tag and its lemma.
    pub fn from_treebank(pos: Pos, penn: &str, lemma: &str) -> Self {
        match (pos, penn) {
            (Pos::Noun, "NNS" | "NNPS") => Tag::Nouns,
            (Pos::Adj, "JJR" | "JJS") => Tag::AdjGraded,
            (Pos::Adv, "RBR" | "RBS") => Tag::AdvGraded,
            (Pos::Verb, "VBP") => Tag::VerbPresent,
            (Pos::Verb, "VBZ") => Tag::VerbS,
            (Pos::Verb, "VBD") => Tag::VerbPast,
            (Pos::Verb, "VBN") => Tag::VerbParticiple,
            (Pos::Verb, "VBG") => Tag::VerbIng,
            (Pos::Aux, _) if lemma == "have" => Tag::Have,
            (Pos::Aux, _) if penn == "MD" || lemma == "do" => Tag::Modal,
            (Pos::Adp, "RP") => Tag::Particle,
            (Pos::Part, "POS" | "RB") => Tag::Part,
            (Pos::Pron, "PRP$" | "WP$") => Tag::Possessive,
            (Pos::Pron, "WP" | "WDT") => Tag::Wh,
            _ => Self::plain(pos),
        }
    }

    /// The tag of a dictionary form in `pos`.
    pub fn plain(pos: Pos) -> Self {
        Self::ALL.into_iter().find(|tag| tag.pos() == pos).unwrap_or(Tag::Other)
    }

    /// The tag of the dictionary form: `Noun` for `Nouns`.
    pub(crate) fn base(self) -> Self {
        Self::plain(self.pos())
    }
}

/// A set of tags, with one bit for each in the order of [`Tag::ALL`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Tags(pub u32);

impl Tags {
    /// Nouns, names, adjectives, adverbs and verbs.
    pub const OPEN: Self = Self::range(Tag::Noun, Tag::VerbIng);
    pub const NAME: Self = Self::range(Tag::Name, Tag::Name);
    pub const VERBS: Self = Self::range(Tag::Verb, Tag::VerbIng);
    pub const NOUNS: Self = Self::range(Tag::Noun, Tag::Name);

    /// The tags from `first` to `last`, both included.
    const fn range(first: Tag, last: Tag) -> Self {
        Self((2 << last as u32) - (1 << first as u32))
    }

    #[inline]
    pub fn of(tags: impl IntoIterator<Item = Tag>) -> Self {
        tags.into_iter().fold(Self(0), Self::with)
    }

    #[inline]
    pub fn has(self, tag: Tag) -> bool {
        (self.0 >> tag as u32) & 1 == 1
    }

    #[inline]
    pub fn with(self, tag: Tag) -> Self {
        Self(self.0 | (1 << tag as u32))
    }

    #[inline]
    pub fn without(self, tag: Tag) -> Self {
        Self(self.0 & !(1 << tag as u32))
    }

    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Tag> {
        std::iter::from_fn(move || {
            let tag = *Tag::ALL.get(self.0.trailing_zeros() as usize)?;
            // Clears the lowest bit, which is that of `tag`.
            self.0 &= self.0 - 1;
            Some(tag)
        })
    }
}

//! Cuts HTML or XML into tags and text. It keeps no tree, forgives everything, and keeps offsets.

#[derive(Debug, Clone, Copy)]
pub struct Tag<'a> {
    /// Without any namespace prefix.
    pub name: &'a str,
    attributes: &'a str,
    pub opens: bool,
    pub closes: bool,
}

#[derive(Debug)]
pub enum Item<'a> {
    /// Raw text, and its offset.
    Text(&'a str, usize),
    Tag(Tag<'a>),
}

impl<'a> Tag<'a> {
    /// Reads a tag from what stands between its `<` and `>`.
    fn parse(inside: &'a str) -> Self {
        let opens = !inside.starts_with('/');
        let closes = !opens || inside.ends_with('/');
        let bare = inside.trim_matches('/');
        let (name, attributes) = bare.split_once(char::is_whitespace).unwrap_or((bare, ""));
        let name = name.rsplit(':').next().unwrap_or(name);
        Self { name, attributes, opens, closes }
    }

    /// How it changes the depth of nesting: 1 for `<a>`, -1 for `</a>` and 0 for `<a/>`.
    pub fn depth_change(&self) -> isize {
        isize::from(self.opens) - isize::from(self.closes)
    }

    /// Whether it has one of the `names`, in any letter case.
    pub fn is(&self, names: &[&str]) -> bool {
        names.iter().any(|name| name.eq_ignore_ascii_case(self.name))
    }

    /// The value of an attribute whose value is in quotes.
    #[cfg_attr(not(feature = "epub"), expect(dead_code))]
    pub fn attribute(&self, wanted: &str) -> Option<String> {
        let mut rest = self.attributes;
        loop {
            let (name, after) = rest.split_once('=')?;
            let quote = after.trim_start().chars().next().filter(|c| matches!(c, '"' | '\''))?;
            let (value, after) = after.trim_start()[1..].split_once(quote)?;
            if name.trim() == wanted {
                return Some(htmlize::unescape_attribute(value).into_owned());
            }
            rest = after;
        }
    }
}

/// The length of the tag that starts `rest`. A `>` inside a quoted value does not end it.
fn tag_length(rest: &str) -> usize {
    let mut open_quote = None;
    let mut follows_equals = false;
    for (at, byte) in rest.bytes().enumerate() {
        match open_quote {
            Some(quote) if byte == quote => open_quote = None,
            None if follows_equals && matches!(byte, b'"' | b'\'') => open_quote = Some(byte),
            None if byte == b'>' => return at + 1,
            _ => {}
        }
        if !byte.is_ascii_whitespace() {
            follows_equals = byte == b'=';
        }
    }
    rest.len()
}

/// The length of the comment or declaration that starts `rest` with `<!` or `<?`, through its `end`.
fn length_through(rest: &str, end: &str) -> usize {
    rest[2..].find(end).map_or(rest.len(), |found| found + 2 + end.len())
}

/// Where the element `name` is closed. Scripts and styles hold no tags until then.
fn raw_text_length(rest: &str, name: &str) -> usize {
    let closes = |&at: &usize| {
        rest.get(at + 2..at + 2 + name.len()).is_some_and(|found| found.eq_ignore_ascii_case(name))
    };
    rest.match_indices("</").map(|(at, _)| at).find(closes).unwrap_or(rest.len())
}

/// The tags and the text. Comments, declarations, scripts and styles are left out.
pub fn items(source: &str) -> impl Iterator<Item = Item<'_>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let start = at;
            let rest = source.get(at..)?;
            match rest.as_bytes() {
                [b'<', b'!', b'-', b'-', ..] => at += length_through(rest, "-->"),
                [b'<', b'!', b'[', b'C', ..] => at += length_through(rest, "]]>"),
                [b'<', b'!' | b'?', ..] => at += length_through(rest, ">"),
                [b'<', b'/', letter, ..] | [b'<', letter, ..] if letter.is_ascii_alphabetic() => {
                    at += tag_length(rest);
                    let tag = Tag::parse(source[start + 1..at].trim_end_matches('>'));
                    if !tag.closes && tag.is(&["script", "style"]) {
                        at += raw_text_length(&source[at..], tag.name);
                    }
                    return Some(Item::Tag(tag));
                }
                [_, later @ ..] => {
                    at += 1 + later.iter().position(|&byte| byte == b'<').unwrap_or(later.len());
                    return Some(Item::Text(&source[start..at], start));
                }
                [] => return None,
            }
        }
    })
}

/// Refuses markup that is nested far past any real document.
pub fn require_depth(name: &str, depth: usize) -> evls::Result<()> {
    const DEEPEST: usize = 5000;
    if depth <= DEEPEST {
        return Ok(());
    }
    Err(evls::Error::data(
        name,
        format!("its markup is nested past the limit of {DEEPEST}; save it as plain text"),
    ))
}

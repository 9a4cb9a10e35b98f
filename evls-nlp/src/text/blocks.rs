//! Cuts a long text into blocks that can be analyzed apart, in any order.

/// A stretch of text, with a little of what came before it as context.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Block<'t> {
    /// The context, and then the block's own text.
    pub(crate) text: &'t str,
    /// Where `text` starts in the whole, in bytes.
    pub(crate) offset: usize,
    /// How many bytes of `text` are context.
    pub(crate) context: usize,
}

impl<'t> Block<'t> {
    /// The block's own text.
    pub fn text(&self) -> &'t str {
        &self.text[self.context..]
    }

    /// Where its own text starts in the whole, in bytes.
    pub fn start(&self) -> usize {
        self.offset + self.context
    }
}

/// The blocks of a text. They end in the same places whether it comes whole or as a stream.
///
/// ```
/// let text = "One sentence of many. ".repeat(10_000);
/// let blocks: Vec<&str> = evls_nlp::Blocks::of(&text).map(|block| block.text()).collect();
/// assert_eq!(blocks.concat(), text);
/// assert!(blocks.len() > 1 && blocks.iter().all(|block| block.ends_with(". ")));
/// ```
#[derive(Debug, Clone)]
pub struct Blocks<'t> {
    window: &'t str,
    offset: usize,
    /// Where the next block starts in `window`.
    next: usize,
    complete: bool,
}

impl<'t> Blocks<'t> {
    /// The most bytes in a block: some 2,500 words, whose work stays in the processor's cache.
    pub const SIZE: usize = 1 << 14;
    /// The most bytes of context before a block.
    pub const CONTEXT: usize = 1 << 9;

    /// The blocks of a whole text.
    pub fn of(text: &'t str) -> Self {
        Self::of_window(text, 0, 0, true)
    }

    /// The blocks of a `window` that starts `offset` bytes into a stream, from byte `from` of that
    /// stream on. The window holds [`Self::CONTEXT`] bytes before `from`. Unless the stream is
    /// `complete`, the end of the window is left for the next one.
    pub fn of_window(window: &'t str, offset: usize, from: usize, complete: bool) -> Self {
        Self {
            window,
            offset,
            next: window.floor_char_boundary(from.saturating_sub(offset)),
            complete,
        }
    }
}

impl<'t> Iterator for Blocks<'t> {
    type Item = Block<'t>;

    fn next(&mut self) -> Option<Block<'t>> {
        let start = self.next;
        let rest = &self.window[start..];
        let is_last = rest.len() <= Self::SIZE;
        if rest.is_empty() || (is_last && !self.complete) {
            return None;
        }
        self.next += if is_last { rest.len() } else { best_end(rest) };
        let mut from = self.window.ceil_char_boundary(start.saturating_sub(Self::CONTEXT));
        // The context must not start in the middle of a word.
        if self.offset + from > 0 {
            from += self.window[from..start].find(' ').unwrap_or(0);
        }
        let text = &self.window[from..self.next];
        Some(Block { text, offset: self.offset + from, context: start - from })
    }
}

/// The end of a paragraph near the size limit, or else of a sentence, or else of a word.
fn best_end(text: &str) -> usize {
    let from = text.floor_char_boundary(Blocks::SIZE * 7 / 8);
    let tail = &text[from..text.floor_char_boundary(Blocks::SIZE)];
    let after = |end: &str| tail.rfind(end).map(|at| at + end.len());
    let found = ["\n\n", "\n\r\n", ".\n", ". ", " ", "\n"].into_iter().find_map(after);
    from + found.or_else(|| tail.rfind(|c: char| !c.is_alphanumeric())).unwrap_or(tail.len())
}

//! Grades a text of any length on all threads, in constant memory. The results are those of one thread.
//!
//! ```
//! let grader = evls::Grader::english();
//! let text = "Our meagre supplies dwindled. ".repeat(5000);
//! assert_eq!(evls::parallel::words(&grader, &text).collect::<Vec<_>>(), grader.grade(&text));
//! ```

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use evls_core::Result;
use evls_nlp::{Block, Blocks};
use rayon::prelude::*;

use crate::grader::BYTES_PER_WORD;
use crate::{Grader, Profile, Word};

/// The blocks that are graded at once for each thread, and for all threads.
const BLOCKS_PER_THREAD: usize = 8;
const MOST_BLOCKS: usize = 64;

fn blocks_at_once() -> usize {
    (rayon::current_num_threads() * BLOCKS_PER_THREAD).min(MOST_BLOCKS)
}

/// A text that arrives a part at a time, such as `evls_io::TextReader`.
pub trait TextStream: Send {
    /// Adds about `bytes` more to `text`, and tells whether that was the end.
    fn read_into(&mut self, text: &mut String, bytes: usize) -> Result<bool>;
}

/// A stretch of a stream.
#[derive(Debug, Clone, Default)]
pub struct Window {
    /// Its blocks, after some of the text before them.
    text: String,
    /// Where in the stream `text` starts.
    offset: usize,
    /// Where in the stream its first block starts.
    first_block: usize,
    is_last: bool,
}

impl Window {
    /// Its blocks, to give to [`Grader::grade_block`].
    pub fn blocks(&self) -> Blocks<'_> {
        Blocks::of_window(&self.text, self.offset, self.first_block, self.is_last)
    }

    /// The start of the next window: what lies after the last whole block, and the context before that.
    fn remainder(&self) -> Self {
        let first_block = match self.blocks().last() {
            Some(last) => last.start() + last.text().len(),
            None => self.first_block,
        };
        let context = (first_block - self.offset).saturating_sub(Blocks::CONTEXT);
        let (spent, kept) = self.text.split_at(self.text.floor_char_boundary(context));
        Self { text: kept.into(), offset: self.offset + spent.len(), first_block, is_last: false }
    }
}

/// Reads about `blocks` blocks at a time. It ends after an error.
fn windows(mut stream: impl TextStream, blocks: usize) -> impl Iterator<Item = Result<Window>> {
    let mut next = Some(Window::default());
    std::iter::from_fn(move || {
        let mut window = next.take()?;
        match stream.read_into(&mut window.text, blocks * Blocks::SIZE) {
            Ok(true) => window.is_last = true,
            Ok(false) => next = Some(window.remainder()),
            Err(error) => return Some(Err(error)),
        }
        Some(Ok(window))
    })
}

/// Hands filled buffers on in the order of their windows.
struct Queue<T, F> {
    /// The number of the window that is to be handed on next.
    turn: usize,
    /// The buffers that are ahead of their turn.
    early: BTreeMap<usize, Result<T>>,
    /// Buffers to use again.
    spare: Vec<T>,
    take: F,
}

impl<T: Default, F: FnMut(&T) -> Result<()>> Queue<T, F> {
    /// Takes the buffer of window `number`, and gives one to fill next.
    fn exchange(&mut self, number: usize, filled: Result<T>) -> Result<T> {
        self.early.insert(number, filled);
        while let Some(ready) = self.early.remove(&self.turn) {
            let ready = ready?;
            (self.take)(&ready)?;
            self.spare.push(ready);
            self.turn += 1;
        }
        Ok(self.spare.pop().unwrap_or_default())
    }
}

/// Lets each thread `fill` a buffer from the next window of a stream, and hands the buffers to
/// `take` in order. No thread waits for a slower one, and the few buffers stay in the cache.
pub fn in_order<T: Default + Send>(
    stream: impl TextStream,
    fill: impl Fn(&Window, &mut T) -> Result<()> + Sync,
    take: impl FnMut(&T) -> Result<()> + Send,
) -> Result<()> {
    let queue = Mutex::new(Queue { turn: 0, early: BTreeMap::new(), spare: Vec::new(), take });
    let work = |buffer: &mut T, (number, window): (usize, Result<Window>)| {
        let filled = match window.and_then(|window| fill(&window, buffer)) {
            Ok(()) => Ok(std::mem::take(buffer)),
            Err(error) => Err(error),
        };
        *buffer = queue.lock().unwrap_or_else(PoisonError::into_inner).exchange(number, filled)?;
        Ok(())
    };
    let mut windows = windows(stream, 1).enumerate().peekable();
    // A short text is done before another thread would wake.
    match windows.next_if(|(_, first)| first.as_ref().is_ok_and(|first| first.is_last)) {
        Some(only) => work(&mut T::default(), only),
        None => windows.par_bridge().try_for_each_init(T::default, work),
    }
}

/// The words of each block, and whether a custom stage failed on any. It grades a few blocks for
/// each thread at a time.
fn graded<'t>(
    grader: &Grader,
    blocks: Vec<Block<'t>>,
) -> impl Iterator<Item = (Vec<Word<'t>>, Result<()>)> {
    let few = blocks_at_once();
    (0..blocks.len()).step_by(few).flat_map(move |first| {
        let grade = |&block: &Block<'t>| {
            let mut words = Vec::with_capacity(block.text().len() / BYTES_PER_WORD);
            let outcome = grader.grade_block(block, &mut words);
            (words, outcome)
        };
        let blocks = &blocks[first..blocks.len().min(first + few)];
        blocks.par_iter().with_max_len(1).map(grade).collect::<Vec<_>>()
    })
}

/// The words of [`Grader::words`], graded on all threads.
pub fn words<'t>(grader: &Grader, text: &'t str) -> impl Iterator<Item = Word<'t>> {
    graded(grader, Blocks::of(text).collect()).flat_map(|(words, _)| words)
}

/// Profiles a stream. The result is that of [`Grader::profile`].
pub fn profile(grader: &Grader, stream: impl TextStream) -> Result<Profile<'_>> {
    let mut profile = grader.profile("");
    for window in windows(stream, blocks_at_once()) {
        for (words, outcome) in graded(grader, window?.blocks().collect()) {
            outcome?;
            for word in &words {
                profile.add(word);
            }
        }
    }
    Ok(profile)
}

//! Grades a stream of any length on all threads, in constant memory.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use evls::nlp::{Block, Blocks};
use evls::{Grader, Profile, Result, Word};
use rayon::prelude::*;

use crate::TextReader;

/// The blocks that are graded at once for each thread, and for all threads.
const BLOCKS_PER_THREAD: usize = 8;
const MOST_BLOCKS: usize = 64;

fn blocks_at_once() -> usize {
    (rayon::current_num_threads() * BLOCKS_PER_THREAD).min(MOST_BLOCKS)
}

/// A stretch of a stream.
#[derive(Clone, Default)]
pub struct Window {
    text: String,
    /// Where in the stream the text starts, and where its first block does.
    offset: usize,
    from: usize,
    is_last: bool,
}

impl Window {
    pub fn blocks(&self) -> Blocks<'_> {
        Blocks::of_window(&self.text, self.offset, self.from, self.is_last)
    }
}

/// Reads about `blocks` blocks at a time. It ends after an error.
fn windows(mut reader: TextReader, blocks: usize) -> impl Iterator<Item = Result<Window>> {
    let mut next = Some(Window::default());
    std::iter::from_fn(move || {
        let mut window = next.take()?;
        Some(reader.read(&mut window.text, blocks * Blocks::SIZE).map(|is_last| {
            window.is_last = is_last;
            let end = |last: Block| last.start() + last.text().len();
            let from = window.blocks().last().map_or(window.from, end);
            let context = (from - window.offset).saturating_sub(Blocks::CONTEXT);
            let (spent, text) = window.text.split_at(window.text.floor_char_boundary(context));
            let offset = window.offset + spent.len();
            next = (!is_last).then(|| Window { text: text.into(), offset, from, is_last });
            window
        }))
    })
}

/// The results that are ahead of their turn, and buffers to use again.
struct Queue<T, F> {
    turn: usize,
    early: BTreeMap<usize, Result<T>>,
    spare: Vec<T>,
    take: F,
}

/// Lets each thread `fill` a buffer from the next window of a stream, and hands the buffers to
/// `take` in order. No thread waits for a slower one, and the few buffers stay in the cache.
pub fn in_order<T: Default + Send>(
    reader: TextReader,
    fill: impl Fn(&Window, &mut T) -> Result<()> + Sync,
    take: impl FnMut(&T) -> Result<()> + Send,
) -> Result<()> {
    let queue = Mutex::new(Queue { turn: 0, early: BTreeMap::new(), spare: Vec::new(), take });
    let lock = || queue.lock().unwrap_or_else(PoisonError::into_inner);
    let work = |buffer: &mut T, (place, window): (usize, Result<Window>)| {
        let filled = window.and_then(|window| fill(&window, buffer));
        let Queue { turn, early, spare, take } = &mut *lock();
        early.insert(place, filled.map(|()| std::mem::take(buffer)));
        while let Some(ready) = early.remove(turn) {
            spare.push(ready.and_then(|ready| take(&ready).map(|()| ready))?);
            *turn += 1;
        }
        *buffer = spare.pop().unwrap_or_default();
        Ok(())
    };
    let mut windows = windows(reader, 1).enumerate().peekable();
    // A short text is done before another thread would wake.
    match windows.next_if(|(_, first)| first.as_ref().is_ok_and(|first| first.is_last)) {
        Some(only) => work(&mut T::default(), only),
        None => windows.par_bridge().try_for_each_init(T::default, work),
    }
}

/// Grades a few blocks for each thread at a time.
fn graded<'a>(
    grader: &'a Grader,
    blocks: Vec<Block<'a>>,
) -> impl Iterator<Item = Result<Vec<Word<'a>>>> {
    let few = blocks_at_once();
    (0..blocks.len()).step_by(few).flat_map(move |first| {
        let grade = |&block: &Block<'a>| {
            let mut words = Vec::with_capacity(block.text().len() / 5);
            grader.grade_block(block, &mut words).map(|()| words)
        };
        let blocks = &blocks[first..blocks.len().min(first + few)];
        blocks.par_iter().with_max_len(1).map(grade).collect::<Vec<_>>()
    })
}

/// The words of [`Grader::words`], graded on all threads.
pub fn words<'a>(grader: &'a Grader, text: &'a str) -> impl Iterator<Item = Word<'a>> {
    let blocks: Vec<_> = Blocks::of(text).collect();
    // Where a custom stage fails, the block's other words still count.
    let again = move |block| {
        let mut words = Vec::new();
        grader.grade_block(block, &mut words).ok();
        words
    };
    graded(grader, blocks.clone())
        .zip(blocks)
        .flat_map(move |(words, block)| words.unwrap_or_else(|_| again(block)))
}

/// Profiles a stream. The result is that of [`Grader::profile`].
pub fn profile<'g>(grader: &'g Grader, reader: TextReader) -> Result<Profile<'g>> {
    let mut profile = grader.profile("");
    for window in windows(reader, blocks_at_once()) {
        for words in graded(grader, window?.blocks().collect()) {
            words?.iter().for_each(|word| profile.add(word));
        }
    }
    Ok(profile)
}

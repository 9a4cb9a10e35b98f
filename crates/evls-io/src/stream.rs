//! Grades a stream of any length on all threads, in constant memory.

use evls::nlp::{Block, Blocks};
use evls::{Grader, Profile, Result, Word};
use rayon::prelude::*;

use crate::TextReader;

/// The blocks that are read at once for each thread, and for all threads.
const BLOCKS_PER_THREAD: usize = 8;
const MOST_BLOCKS: usize = 64;

/// Hands over the blocks of a stream, a few at a time and in order.
pub fn each_batch(
    mut reader: TextReader,
    mut take: impl FnMut(&[Block]) -> Result<()>,
) -> Result<()> {
    // One thread has nobody to wait for, and does best with buffers that stay in its cache.
    let threads = rayon::current_num_threads();
    let size = Blocks::SIZE
        * if threads == 1 { 1 } else { (threads * BLOCKS_PER_THREAD).min(MOST_BLOCKS) };
    let (mut window, mut offset, mut done) = (String::new(), 0, 0);
    loop {
        let ended = reader.read(&mut window, size)?;
        let blocks: Vec<Block> = Blocks::of_window(&window, offset, done, ended).collect();
        take(&blocks)?;
        if ended {
            return Ok(());
        }
        done = blocks.last().map_or(done, |last| last.start() + last.text().len());
        let spent = window.floor_char_boundary((done - offset).saturating_sub(Blocks::CONTEXT));
        window.drain(..spent);
        offset += spent;
    }
}

/// Grades a few blocks for each thread at a time.
fn graded<'a>(
    grader: &'a Grader,
    blocks: Vec<Block<'a>>,
) -> impl Iterator<Item = Result<Vec<Word<'a>>>> {
    let few = (rayon::current_num_threads() * BLOCKS_PER_THREAD).min(MOST_BLOCKS);
    (0..blocks.len()).step_by(few).flat_map(move |first| {
        let grade = |&block: &Block<'a>| {
            let mut words = Vec::with_capacity(block.text().len() / 5);
            grader.grade_block(block, &mut words).map(|()| words)
        };
        blocks[first..blocks.len().min(first + few)].par_iter().map(grade).collect::<Vec<_>>()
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
    each_batch(reader, |blocks| {
        graded(grader, blocks.to_vec()).try_for_each(|words| {
            words.map(|words| words.iter().for_each(|word| profile.add(word)))
        })
    })?;
    Ok(profile)
}

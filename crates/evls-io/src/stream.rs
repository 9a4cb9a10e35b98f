//! Grades a stream of any length on all threads, in constant memory.

use evls::nlp::{Block, Blocks};
use evls::{Grader, Profile, Result};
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

/// Profiles a stream. The result is that of [`Grader::profile`].
pub fn profile<'g>(grader: &'g Grader, reader: TextReader) -> Result<Profile<'g>> {
    let mut profile = grader.profile("");
    each_batch(reader, |blocks| {
        for few in blocks.chunks(rayon::current_num_threads().min(BLOCKS_PER_THREAD) * 2) {
            let grade = |&block| {
                let mut words = Vec::new();
                grader.grade_block(block, &mut words).map(|()| words)
            };
            let graded = few.par_iter().map(grade).collect::<Result<Vec<_>>>()?;
            graded.iter().flatten().for_each(|word| profile.add(word));
        }
        Ok(())
    })?;
    Ok(profile)
}

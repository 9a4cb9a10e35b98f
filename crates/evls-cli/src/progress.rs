//! Progress bars on standard error. They are drawn only on a terminal.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use evls::core::Progress;
use evls_io::{Input, TextReader};
use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};

/// A smaller file is done before a bar could be read.
const LONG_FILE: u64 = 8 << 20;

fn bar(task: &str, total: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg:10} {bar:40} {percent:>3}% {elapsed}");
    ProgressBar::new(total)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_message(task.to_owned())
        .with_finish(ProgressFinish::AndClear)
}

/// Shows a bar for each task that a pipeline reports.
pub fn bars() -> impl Fn(Progress<'_>) + Send + Sync {
    let all = MultiProgress::new();
    let by_task = Mutex::new(BTreeMap::new());
    move |Progress { task, done, total }| {
        let mut by_task = by_task.lock().unwrap_or_else(PoisonError::into_inner);
        by_task
            .entry(task.to_owned())
            .or_insert_with(|| all.add(bar(task, total)))
            .set_position(done);
    }
}

/// Opens a document. If it is long and `shown`, a bar follows the reading.
pub fn input(path: &Path, shown: bool) -> evls::Result<Input<'static>> {
    let watch = |file, size| -> Box<dyn Read + Send> {
        if shown && size > LONG_FILE {
            Box::new(bar("reading", size).wrap_read(file))
        } else {
            Box::new(file)
        }
    };
    Input::open_with(path, watch)
}

/// The text of an [`input`].
pub fn open(path: &Path, shown: bool) -> evls::Result<TextReader<'static>> {
    input(path, shown)?.text()
}

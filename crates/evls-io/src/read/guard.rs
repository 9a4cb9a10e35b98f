//! Keeps a library's panic on a damaged file from ending the program.

use std::cell::Cell;

thread_local! {
    static GUARDED: Cell<bool> = const { Cell::new(false) };
}

/// Whether a panic on this thread would now become an error. A program's panic hook can ask, and
/// then print nothing.
pub fn is_guarded() -> bool {
    GUARDED.get()
}

/// What `read` gives, unless it panics.
#[cfg(any(feature = "pdf", feature = "xlsx"))]
pub fn guarded<T>(read: impl FnOnce() -> T) -> Option<T> {
    let before = GUARDED.replace(true);
    let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(read));
    GUARDED.set(before);
    result.ok()
}

//! The front door: a database, the handles that act in it, and the work that spans all learners.

mod import;
mod predict;
mod styles;

use std::path::Path;
use std::sync::Arc;

use evls::Grader;

pub use import::Observation;

use crate::classroom::{Classroom, Dictionaries};
use crate::ids::ClassId;
use crate::store::{Membership, Store};
use crate::{Accounts, Clock, Error, LearnerHandle, LearnerId, Result, TeacherHandle};

/// A connection to a tutor's database. The [crate] page has an example.
///
/// Each change is one transaction, and is on disk when its method returns. Only the counting of the
/// class corpus follows in a second. Several processes may use one file. For another thread, make
/// another connection with [`Tutor::connect`].
pub struct Tutor {
    store: Store,
    dictionaries: Arc<Dictionaries>,
}

impl Tutor {
    /// Opens a database, or makes one that only its owner can read. An older one is migrated.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        match Store::open(path) {
            Ok(store) => {
                Ok(Self { store, dictionaries: Arc::new(Dictionaries::new(Grader::english())) })
            }
            Err(error @ Error::Evls(_)) => Err(error),
            Err(other) => {
                Err(evls::Error::data(path.display().to_string(), other.to_string()).into())
            }
        }
    }

    /// Another connection to the same file, which shares this one's word lists and clock.
    pub fn connect(&self) -> Result<Self> {
        Ok(Self { store: self.store.connect()?, dictionaries: Arc::clone(&self.dictionaries) })
    }

    /// Uses another grader than the shipped one as the prior for words.
    pub fn with_grader(self, grader: Grader) -> Self {
        Self { dictionaries: Arc::new(Dictionaries::new(grader)), ..self }
    }

    /// Uses another clock than the system's, as in a simulation.
    pub fn with_clock(mut self, clock: Clock) -> Self {
        self.store.clock = clock;
        self
    }

    /// Builds the word lists now, which the first question would otherwise wait for.
    pub fn warm_up(&self) -> Result<()> {
        self.class(ClassId::FIRST).dictionary()?.all_teachable();
        self.dictionaries.counted_words();
        Ok(())
    }

    /// The grader, without any teacher's corrections.
    pub fn grader(&self) -> &Grader {
        self.dictionaries.uncorrected.grader()
    }

    /// The time, in seconds since 1970.
    pub fn now(&self) -> i64 {
        self.store.now()
    }

    fn class(&self, id: ClassId) -> Classroom<'_> {
        Classroom { id, store: &self.store, dictionaries: &self.dictionaries }
    }

    fn membership(&self, id: LearnerId) -> Result<Membership> {
        self.store.membership(id)?.ok_or_else(|| Error::missing("such learner"))
    }

    /// Acts as one learner, and reaches only what they may.
    pub fn as_learner(&self, id: LearnerId) -> Result<LearnerHandle<'_>> {
        Ok(LearnerHandle::new(self.class(self.membership(id)?.class), id))
    }

    /// Acts as a teacher of their class. It is an error if they are not one.
    pub fn as_teacher(&self, id: LearnerId) -> Result<TeacherHandle<'_>> {
        let membership = self.membership(id)?;
        if !membership.is_teacher {
            return Err(Error::refused("only a teacher may do this; ask one"));
        }
        Ok(TeacherHandle::of_teacher(self.class(membership.class)))
    }

    /// Acts as whoever owns the file: a teacher without an account, who has a say over the others too.
    pub fn as_owner(&self) -> TeacherHandle<'_> {
        TeacherHandle::of_owner(self.class(ClassId::FIRST))
    }

    /// Signs people in, and makes their accounts.
    pub fn accounts(&self) -> Accounts<'_> {
        Accounts { class: self.class(ClassId::FIRST) }
    }

    /// The learner who has this name, in any letter case.
    pub fn find_learner(&self, name: &str) -> Result<Option<LearnerId>> {
        self.class(ClassId::FIRST).find_learner(name)
    }

    /// The learner who has this name. A new one is added.
    pub fn enrol(&self, name: &str) -> Result<LearnerId> {
        self.class(ClassId::FIRST).enrol(name)
    }

    /// Whether there is no learner yet.
    pub fn is_empty(&self) -> Result<bool> {
        Ok(!self.store.has_learners()?)
    }

    /// Writes a copy of the database that only its owner can read. It is safe while others use the
    /// database, and it never replaces a file.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// let tutor = evls_tutor::Tutor::open(folder.path().join("class.db"))?;
    /// tutor.enrol("Ada")?;
    /// tutor.back_up(folder.path().join("copy.db"))?;
    /// assert!(evls_tutor::Tutor::open(folder.path().join("copy.db"))?.find_learner("Ada")?.is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn back_up(&self, path: impl AsRef<Path>) -> Result<()> {
        self.store.back_up(path.as_ref())
    }

    /// Empties the write-ahead log, which would otherwise keep what was deleted. It gives way to a
    /// long read, such as a backup, so a server should call it again from time to time.
    pub fn scrub(&self) -> Result<()> {
        self.store.scrub()
    }
}

impl std::fmt::Debug for Tutor {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Tutor").field(&self.store.path).finish()
    }
}

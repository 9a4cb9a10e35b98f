//! The pages. Each handler reads a form, calls the tutor, and fills a template.

pub mod class;
pub mod profile;
pub mod set_tests;
pub mod sign_in;
pub mod study;
pub mod take_tests;
pub mod texts;
pub mod words;

//! Simulated learners.

mod month;
mod permissions;
mod school;
mod senses;
mod teaching;

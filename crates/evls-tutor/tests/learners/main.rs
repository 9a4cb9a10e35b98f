//! Simulated learners.

mod month;
mod school;
mod teaching;

//! The app, through its real routes.

mod class;
mod daily_work;
mod guards;

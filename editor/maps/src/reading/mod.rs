//! Reads XML and JSON alike, and notes what a reader passes by.

pub mod color;
pub mod element;
pub mod report;
pub mod source_file;
mod unread;

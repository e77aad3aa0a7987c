//! A RON reader that keeps spans, and edits that change only the bytes they must.
//!
//! The `ron` crate's untyped value drops enum names, comments and positions, all of which a
//! faithful save and a precise error need.

mod diagnose;
mod literal;
mod parser;
mod splice;
mod tree;

pub use diagnose::CONFLICT_MARKER;
pub(crate) use diagnose::{DECIMAL_COMMA, decimal_comma};
pub use literal::Number;
pub use parser::SyntaxError;
pub(crate) use parser::{attribute_length, block_comment_length};
pub use splice::{Splice, Style};
pub(crate) use splice::{item_end, line_indent};
pub use tree::{Node, Shape, Tree};

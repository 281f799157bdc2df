//! Reading files as people save them, and writing them whole.

mod read;
pub mod stored;
mod text;
mod write;

pub use read::{Files, STANDARD_INPUT, has_read_standard_input, read_text};
pub use text::{has_word, is_code_fence, plain_line_endings, plain_spaces};
pub use write::{DRAFT_PREFIX, Existing, unwritten, write_prepared, write_whole};

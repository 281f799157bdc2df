//! Counting arrangements without visiting them.

use super::rules::Rules;
use crate::error::Result;
use crate::family::Want;
use crate::search::{Census, Control};

/// The census, or `None` if searching is the better or only way.
pub fn count(_rules: &Rules, _want: Want, _control: &Control) -> Result<Option<Census>> {
    Ok(None)
}

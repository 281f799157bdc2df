//! Results go to standard output, and messages to standard error.

use std::fmt::Display;
use std::io::{self, Write};

use crate::base::error::Error;
use crate::base::files::unwritten;
use crate::base::wording::printable;

/// Writes a line of the result.
pub fn print(line: impl Display) -> Result<(), Error> {
    writeln!(io::stdout(), "{line}").map_err(unwritten)
}

/// Writes a message. If nobody can hear it, the work goes on.
pub fn tell(message: impl Display) {
    let lines: Vec<String> = message.to_string().lines().map(printable).collect();
    let _ = writeln!(io::stderr(), "chequer: {}", lines.join("\n"));
}

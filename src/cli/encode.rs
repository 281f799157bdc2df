//! `encode`.

use std::io::{self, Write};

use anyhow::{Context, Result};

use super::arguments::{Encode, Limits};
use super::output::tell;
use super::status::Status;
use super::supervisor::Supervisor;
use crate::base::files::unwritten;
use crate::runtime;

pub fn encode(arguments: &Encode, limits: Limits) -> Result<Status> {
    let supervisor = Supervisor::new(limits, None)?;
    let problem = arguments.phrase.open_under(&supervisor)?;
    let Encode { format, relax, .. } = *arguments;
    let encoded =
        supervisor.wait("encoding", move |control| runtime::encode(&problem, format, relax, control));
    let encoded = encoded.context("nothing was written")?;
    let mut out = io::stdout();
    out.write_all(&encoded.file).and_then(|()| out.flush()).map_err(unwritten)?;
    for warning in encoded.warnings {
        tell(format_args!("warning: {warning}"));
    }
    Ok(Status::Done)
}

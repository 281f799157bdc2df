//! The DIMACS format, with the `c p show` lines of the model counting competition.

use std::io::{self, Write};

use super::program::Program;
use crate::base::wording::printable;
use crate::model::Literal;

/// The variables on one `c p show` line. Some readers have a short buffer for comments.
const SHOWN_A_LINE: usize = 20;

pub fn write(mut program: Program, heading: &[String], out: &mut dyn Write) -> io::Result<()> {
    for sum in std::mem::take(&mut program.sums) {
        program.add_sum(sum);
    }
    for line in heading {
        writeln!(out, "c chequer: {}", printable(line))?;
    }
    for (variable, name) in &program.names {
        writeln!(out, "c {variable} {name}")?;
    }
    writeln!(out, "p cnf {} {}", program.variables, program.clauses.len())?;
    let shown: Vec<Literal> = program.names.keys().copied().collect();
    for variables in shown.chunks(SHOWN_A_LINE) {
        write!(out, "c p show ")?;
        write_list(variables, out)?;
    }
    program.clauses.iter().try_for_each(|clause| write_list(clause, out))
}

fn write_list(literals: &[Literal], out: &mut dyn Write) -> io::Result<()> {
    literals.iter().try_for_each(|literal| write!(out, "{literal} "))?;
    writeln!(out, "0")
}

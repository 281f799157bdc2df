//! The CPLEX LP format.

use std::io::{self, Write};

use super::program::{Objective, Program, Sum, Weighted};
use crate::base::sorting::Arrange;
use crate::base::wording::printable;
use crate::model::{Literal, Logic};

/// With these, a line stays under the 255 characters that the strictest readers take.
const MAX_NAME_CHARS: usize = 30;
const TERMS_A_LINE: usize = 4;

pub fn write(mut program: Program, heading: &[String], out: &mut dyn Write) -> io::Result<()> {
    // Some readers refuse a row that names a variable twice. A clause with both its signs always holds.
    program.clauses.retain_mut(|clause| {
        clause.arrange_by_key(|&literal| (literal.abs(), literal));
        clause.dedup();
        clause.windows(2).all(|pair| pair[0] != -pair[1])
    });
    // The format has no way to say nothing.
    if program.clauses.is_empty() && program.sums.is_empty() {
        program.any(Vec::new());
    }
    let names: Vec<String> = (1..=program.variables).map(|variable| name(&program, variable)).collect();
    let name = |literal: Literal| &names[literal.unsigned_abs() as usize - 1];
    let weighted = |terms: &[Weighted]| {
        Vec::from_iter(terms.iter().map(|term| (i64::from(term.weight), name(term.variable))))
    };
    for line in heading {
        writeln!(out, "\\ chequer: {}", printable(line))?;
    }
    for (&variable, placement) in
        program.names.iter().filter(|&(&variable, own)| !name(variable).ends_with(own))
    {
        writeln!(out, "\\ {} is {placement}", name(variable))?;
    }
    let (sense, costs) = match &program.objective {
        Some(Objective { is_most, terms }) if !terms.is_empty() => {
            (if *is_most { "Maximize" } else { "Minimize" }, weighted(terms))
        }
        _ => ("Minimize", vec![(0, name(1))]),
    };
    writeln!(out, "{sense}")?;
    write_row(&costs, "", out)?;
    writeln!(out, "Subject To")?;
    for clause in &program.clauses {
        let opposites = clause.iter().filter(|&&literal| literal < 0).count() as i64;
        let terms = Vec::from_iter(clause.iter().map(|&literal| (literal.signum().into(), name(literal))));
        write_row(&terms, &format!(" >= {}", 1 - opposites), out)?;
    }
    for Sum { terms, least, most } in &program.sums {
        let bounds = match *most {
            Some(most) if most == *least => [Some(format!(" = {most}")), None],
            most => [(*least > 0).then(|| format!(" >= {least}")), most.map(|most| format!(" <= {most}"))],
        };
        bounds.iter().flatten().try_for_each(|bound| write_row(&weighted(terms), bound, out))?;
    }
    writeln!(out, "Binary")?;
    names.chunks(TERMS_A_LINE).try_for_each(|names| writeln!(out, " {}", names.join(" ")))?;
    writeln!(out, "End")
}

/// `x12_b4` for a placement, with only such characters as the format allows, and `y65` for any other variable.
fn name(program: &Program, variable: Literal) -> String {
    let Some(placement) = program.names.get(&variable) else { return format!("y{variable}") };
    let plain = placement.chars().map(|letter| if letter.is_ascii_alphanumeric() { letter } else { '_' });
    format!("x{variable}_{}", plain.take(MAX_NAME_CHARS).collect::<String>())
}

fn write_row(terms: &[(i64, &String)], bound: &str, out: &mut dyn Write) -> io::Result<()> {
    for (at, &(factor, name)) in terms.iter().enumerate() {
        if at > 0 && at % TERMS_A_LINE == 0 {
            write!(out, "\n  ")?;
        }
        let sign = if factor < 0 { '-' } else { '+' };
        match factor.abs() {
            1 => write!(out, " {sign} {name}")?,
            size => write!(out, " {sign} {size} {name}")?,
        }
    }
    writeln!(out, "{bound}")
}

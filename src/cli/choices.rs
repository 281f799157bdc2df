//! Flags whose values come from a table: formats, and the names of methods.

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::base::wording::Named;
use crate::methods::{Allowed, Name, Only};
use crate::phrase::{method_named, methods, only_named};

pub fn one_of<T: Named>() -> impl TypedValueParser<Value = T> {
    let values = T::ALL.iter().map(|&(_, name, help)| PossibleValue::new(name).help(help));
    PossibleValuesParser::new(values).try_map(|word| {
        let value = T::ALL.iter().find(|(_, name, _)| name.eq_ignore_ascii_case(&word));
        value.map(|&(value, ..)| value).ok_or("there is no such value")
    })
}

#[derive(Debug, Args)]
pub struct Methods {
    /// Use only this method. Names other than auto and search may change between releases
    #[arg(long, value_name = "NAME", value_parser = only(), default_value = "auto", ignore_case = true, hide_short_help = true)]
    method: Only,
    /// Do not use this method. It takes the same names as --method, and may be given more than once
    #[arg(long, value_name = "NAME", value_parser = method(), value_delimiter = ',', ignore_case = true)]
    #[arg(hide_possible_values = true, hide_short_help = true)]
    avoid: Vec<Name>,
}

impl Methods {
    pub fn allowed(&self) -> Allowed {
        Allowed { avoided: self.avoid.clone(), ..self.method.into() }
    }
}

fn method_values() -> impl Iterator<Item = PossibleValue> {
    methods().into_iter().map(|name| PossibleValue::new(name.word).help(name.help))
}

fn method() -> impl TypedValueParser<Value = Name> {
    PossibleValuesParser::new(method_values())
        .try_map(|word| method_named(&word).ok_or("there is no such method"))
}

fn only() -> impl TypedValueParser<Value = Only> {
    let modes = [
        PossibleValue::new("auto").help("let all the methods share the work"),
        PossibleValue::new("search").help("count only by visiting the solutions"),
    ];
    PossibleValuesParser::new(modes.into_iter().chain(method_values()))
        .try_map(|word| only_named(&word).ok_or("there is no such method"))
}

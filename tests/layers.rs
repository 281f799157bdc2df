//! The layers of `docs/architecture.md`: imports point down only, and no files import each other in a circle.
//!
//! Tests may import anything, so test files and inline test modules are left out.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// From the top. The faces share the first layer, and the command line may open the explorer.
const LAYERS: [&str; 13] = [
    "api", "cli", "tui", "runtime", "phrase", "puzzles", "formats", "geometry", "plan", "methods", "search",
    "model", "base",
];

/// Each library that only one layer may use.
const CONFINED: [(&str, &str); 3] = [("clap", "cli"), ("ratatui", "tui"), ("crossterm", "tui")];

type Module = Vec<String>;

/// The code of every module, without its comments and tests.
fn modules(folder: &Path, prefix: &[String], all: &mut BTreeMap<Module, String>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        if name.contains("test") || ["main", "lib", "toy"].contains(&name.as_str()) {
            continue;
        }
        let module = if name == "mod" { prefix.to_vec() } else { [prefix, &[name]].concat() };
        if path.is_dir() {
            modules(&path, &module, all);
        } else {
            let text = fs::read_to_string(&path).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            // In an inline module, `super` is the same file.
            let is_left_out =
                |line: &str| line.trim_start().starts_with("//") || line.starts_with("    use super::");
            let lines: Vec<&str> = code.lines().filter(|line| !is_left_out(line)).collect();
            all.insert(module, lines.join("\n"));
        }
    }
}

/// Every path that some code names, with the braces of a `use` multiplied out.
fn paths(code: &str) -> Vec<Module> {
    let is_part = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut paths = Vec::new();
    for (at, _) in code.match_indices("::") {
        let start = code[..at].trim_end_matches(is_part).len();
        if start == at || code[..start].ends_with("::") {
            continue;
        }
        let rest = code[start..].trim_start_matches(|letter| is_part(letter) || letter == ':');
        let stem = code[start..code.len() - rest.len()].trim_end_matches("::");
        let items = rest.strip_prefix('{').map_or("self", |list| list.split('}').next().unwrap());
        for item in items.split(',').filter_map(|item| item.split_whitespace().next()) {
            let path = stem.split("::").chain(item.split("::").filter(|&part| part != "self"));
            paths.push(path.map(str::to_owned).collect());
        }
    }
    paths
}

/// The module that defines what a path names, if it is one of this crate's. It follows `pub use`.
fn home(from: &Module, path: &[String], all: &BTreeMap<Module, String>) -> Option<Module> {
    let mut module = from.clone();
    for (at, part) in path.iter().enumerate() {
        let child = [&module[..], std::slice::from_ref(part)].concat();
        match part.as_str() {
            "crate" => module.clear(),
            "super" => _ = module.pop(),
            "self" => {}
            _ if all.contains_key(&child) => module = child,
            _ if at == 0 => return None,
            _ => {
                let exports =
                    all.get(&module)?.split(';').filter(|statement| statement.trim().starts_with("pub use"));
                let source = exports.flat_map(paths).find(|source| source.last() == Some(part));
                return source.map_or(Some(module.clone()), |source| home(&module, &source, all));
            }
        }
    }
    Some(module)
}

fn source() -> BTreeMap<Module, String> {
    let mut all = BTreeMap::new();
    modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[], &mut all);
    assert!(all.len() > 100);
    all
}

/// What each module imports. To pass a name on by `pub use` is not to depend on it.
fn imports(all: &BTreeMap<Module, String>) -> BTreeMap<&Module, BTreeSet<Module>> {
    let imported = |module: &Module, code: &str| {
        let own = code.split(';').filter(|statement| !statement.trim().starts_with("pub use"));
        own.flat_map(paths)
            .filter_map(|path| home(module, &path, all))
            .filter(|home| home != module)
            .collect()
    };
    all.iter().map(|(module, code)| (module, imported(module, code))).collect()
}

#[test]
fn imports_point_down() {
    let all = source();
    let layer = |module: &Module| LAYERS.iter().position(|&layer| layer == module[0]).unwrap();
    let mut faults = Vec::new();
    for (module, imported) in imports(&all) {
        for other in imported.iter().filter(|other| layer(other) < layer(module)) {
            faults.push(format!("{} imports {}", module.join("::"), other.join("::")));
        }
        for (library, _) in CONFINED.iter().filter(|(_, layer)| *layer != module[0]) {
            if paths(&all[module]).iter().any(|path| path[0] == *library) {
                faults.push(format!("{} uses {library}", module.join("::")));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let all = source();
    let mut left = imports(&all);
    // A module that imports nothing that is left, or that nothing left imports, is on no circle.
    loop {
        let before = left.clone();
        left.retain(|&module, imported| {
            imported.iter().any(|other| before.contains_key(other))
                && before.values().any(|others| others.contains(module))
        });
        if left.len() == before.len() {
            break;
        }
    }
    let described = |(module, imported): (&&Module, &BTreeSet<Module>)| {
        let others = imported.iter().filter(|other| left.contains_key(other)).map(|other| other.join("::"));
        format!("{} imports {}", module.join("::"), others.collect::<Vec<_>>().join(", "))
    };
    assert!(left.is_empty(), "{:#?}", left.iter().map(described).collect::<Vec<_>>());
}

//! The manual is true: its examples print what it says, its pictures are theirs, and its links lead somewhere.
//!
//! Each page is followed from the top, in an empty folder, as a reader would follow it.
//!
//! - A block that opens with "```toml file=tray.toml" is saved under that name.
//! - In a `console` block, each line that starts with `$` is run, and must print the lines below it.
//! - A picture `pictures/forms.svg` must be the file `forms.svg` that one of those lines wrote.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{Folder, project};

struct Page {
    path: PathBuf,
    /// Everything outside the fenced blocks.
    prose: String,
    blocks: Vec<Block>,
}

struct Block {
    /// What follows the opening fence, such as `console`.
    label: String,
    text: String,
}

impl Page {
    fn read(path: PathBuf) -> Self {
        let text = fs::read_to_string(&path).unwrap();
        let mut page = Self { path, prose: String::new(), blocks: Vec::new() };
        for (index, part) in text.split("\n```").enumerate() {
            if index % 2 == 0 {
                page.prose.push_str(part);
            } else {
                let (label, text) = part.split_once('\n').unwrap();
                page.blocks.push(Block { label: label.to_owned(), text: format!("{text}\n") });
            }
        }
        page
    }

    /// The target of each link and picture, apart from those on the web.
    fn links(&self) -> Vec<&str> {
        let targets = self.prose.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0);
        targets.filter(|target| !target.starts_with("https://")).collect()
    }

    fn pictures(&self) -> Vec<&str> {
        self.links().into_iter().filter_map(|link| link.strip_prefix("pictures/")).collect()
    }

    fn anchors(&self) -> Vec<String> {
        self.prose.lines().filter(|line| line.starts_with('#')).map(anchor).collect()
    }

    /// Does what the page says, and describes each result that differs from the page's.
    fn follow(&self) -> Vec<String> {
        let folder = Folder::new();
        let page = self.path.display();
        let mut differences = Vec::new();
        for block in &self.blocks {
            if let Some((_, name)) = block.label.split_once(" file=") {
                folder.write(name, &block.text);
            }
            for (command, expected) in block.examples() {
                let printed = folder.shell(&format!("exec 2>&1; {command}")).out;
                if printed.trim_end() != expected.trim_end() {
                    differences.push(format!("{page} should say:\n$ {command}\n{printed}"));
                }
            }
        }
        for name in self.pictures() {
            let shown = fs::read_to_string(project("docs/pictures").join(name)).unwrap();
            if shown != folder.read(name) {
                differences.push(format!("{page}: run the command that writes {name}, in docs/pictures/"));
            }
        }
        differences
    }
}

impl Block {
    /// Each command of a `console` block, with its output.
    fn examples(&self) -> Vec<(&str, &str)> {
        if self.label != "console" {
            return Vec::new();
        }
        let session = self.text.strip_prefix("$ ").expect("a console block starts with a command");
        session.split("\n$ ").map(|example| example.split_once('\n').unwrap_or((example, ""))).collect()
    }
}

/// GitHub's name for a heading: "## Pieces, by name" is `pieces-by-name`.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.chars().filter(|&c| c.is_alphanumeric() || c == '-').collect()
}

fn files_in(folder: &str) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(project(folder)).unwrap().map(|entry| entry.unwrap().path())
}

fn is_page(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "md")
}

fn pages() -> Vec<Page> {
    files_in("").chain(files_in("docs")).filter(|path| is_page(path)).map(Page::read).collect()
}

#[test]
fn every_example_and_picture_is_what_chequer_writes() {
    let pages = pages();
    let examples = pages.iter().flat_map(|page| &page.blocks).flat_map(Block::examples).count();
    assert!(examples > 40, "only {examples} examples were found");
    let differences: Vec<String> = pages.iter().flat_map(Page::follow).collect();
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let mut broken = Vec::new();
    for page in pages() {
        for link in page.links() {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.path.clone() } else { page.path.with_file_name(file) };
            let has_heading = || Page::read(target.clone()).anchors().iter().any(|name| name == heading);
            if !(target.is_file() && (heading.is_empty() || has_heading())) {
                broken.push(format!("{}: {link}", page.path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}

#[test]
fn the_readme_links_to_every_page() {
    let readme = Page::read(project("README.md"));
    let linked: Vec<PathBuf> = readme.links().into_iter().map(project).collect();
    let missing: Vec<PathBuf> =
        files_in("docs").filter(|path| is_page(path) && !linked.contains(path)).collect();
    assert!(missing.is_empty(), "{missing:?}");
}

#[test]
fn every_picture_is_on_a_page() {
    let pages = pages();
    let shown = pages.iter().flat_map(Page::pictures).map(|name| project("docs/pictures").join(name));
    assert_eq!(shown.collect::<BTreeSet<_>>(), files_in("docs/pictures").collect());
}

mod library {
    use super::{Page, project};

    include!("program.rs");

    #[test]
    fn the_program_in_the_manual_runs() {
        let page = Page::read(project("docs/library.md"));
        let shown = page.blocks.iter().find(|block| block.label == "rust").unwrap();
        assert_eq!(shown.text, include_str!("program.rs"));
        main().unwrap();
    }
}

#[test]
#[ignore = "needs GNU parallel"]
fn the_recipe_for_gnu_parallel_works() {
    let page = Page::read(project("docs/clusters.md"));
    let recipe = page.blocks.iter().find(|block| block.text.contains("\nparallel ")).unwrap();
    let out = Folder::new().shell(&format!("set -e\n{}", recipe.text)).ends(0);
    assert!(out.lines().any(|line| line.split_whitespace().eq(["total", "288"])), "{out}");
}

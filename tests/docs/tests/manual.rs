//! The manual agrees with the repository.

use std::fs;
use std::path::{Path, PathBuf};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(root().join(path)).unwrap()
}

/// Each Markdown file in `folder`, as a path from the root.
fn pages(folder: &str) -> Vec<String> {
    let entries = fs::read_dir(root().join(folder)).unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let pages = names.filter(|name| name.ends_with(".md"));
    pages.map(|name| format!("{folder}/{name}")).collect()
}

/// The label and the target of each line such as `[label]: target`.
fn definitions(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.lines()
        .filter_map(|line| line.strip_prefix('[')?.split_once("]: "))
}

/// The target of each `[text](target)`, pictures included.
fn inline_links(text: &str) -> impl Iterator<Item = &str> {
    text.split("](")
        .skip(1)
        .filter_map(|rest| rest.split(')').next())
}

fn links(text: &str) -> impl Iterator<Item = &str> {
    inline_links(text).chain(definitions(text).map(|(_, target)| target))
}

fn leads_somewhere(from_page: &str, link: &str) -> bool {
    let (file, section) = link.split_once('#').unwrap_or((link, ""));
    let page = root().join(from_page);
    let target = if file.is_empty() {
        page
    } else {
        page.with_file_name(file)
    };
    let is_section = |heading: &str| {
        let anchor = heading
            .trim_start_matches(['#', ' '])
            .to_lowercase()
            .replace(' ', "-");
        anchor.replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "") == section
    };
    target.exists()
        && (section.is_empty()
            || read(target)
                .lines()
                .filter(|line| line.starts_with('#'))
                .any(is_section))
}

#[test]
fn every_page_is_a_doctest_and_in_the_readme_and_the_rustdoc() {
    // The page on engines needs Bevy, so that example tests it.
    let doctests = read("tests/docs/src/lib.rs") + &read("examples/bevy/src/lib.rs");
    let (readme, modules) = (read("README.md"), read("pool-core/src/manual/mod.rs"));
    for page in pages("docs") {
        assert!(doctests.contains(&page), "{page} is not a doctest");
        assert!(readme.contains(&page), "the README does not list {page}");
        let file = page.replace("docs/", "\"");
        assert!(modules.contains(&file), "the rustdoc does not show {page}");
    }
}

/// A package holds only its own folder, and not every checkout has symbolic links.
#[test]
fn the_crates_have_current_copies_of_the_manual_and_the_licences() {
    let manual = pages("docs").into_iter();
    let mut copies = Vec::from_iter(manual.map(|page| (page, "pool-core/src/manual")));
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        copies.extend(["pool-core", "pool-derive"].map(|folder| (licence.to_owned(), folder)));
    }
    for (original, folder) in copies {
        let copy = root()
            .join(folder)
            .join(original.trim_start_matches("docs/"));
        let is_current = fs::read_to_string(&copy).is_ok_and(|text| text == read(&original));
        assert!(
            is_current && !copy.is_symlink(),
            "the copy of {original} is out of date: run `cp {original} {folder}/`"
        );
    }
}

#[test]
fn every_link_leads_to_a_file_and_its_section() {
    for page in [pages("."), pages("docs")].concat() {
        for link in links(&read(&page)) {
            assert!(
                link.contains("://") || leads_somewhere(&page, link),
                "{page}: {link}"
            );
        }
    }
}

#[test]
fn the_first_pages_show_the_real_error_for_a_missing_rule() {
    let stderr = read("tests/ui/ours/derive/field_added_later.stderr");
    let (message, _location) = stderr.split_once(" -->").unwrap();
    for page in ["README.md", "pool-core/README.md"] {
        assert!(read(page).contains(message), "{page}: {message}");
    }
    let in_start = message.replace("homing", "trail");
    assert!(read("docs/start.md").contains(&in_start), "{in_start}");
}

#[test]
fn the_manual_stays_short() {
    let words = |page: &str| read(page).split_whitespace().count();
    let start = words("docs/start.md");
    assert!(start <= 1000, "the first page has {start} words");
    let all = words("README.md") + pages("docs").iter().map(|page| words(page)).sum::<usize>();
    assert!(all < 15_000, "the manual has {all} words");
}

#[test]
fn the_packaged_readme_opens_as_the_repositorys_does() {
    let readme = read("README.md");
    let (opening, _) = readme.split_once("In a clone of this repository").unwrap();
    assert!(
        read("pool-core/README.md").starts_with(opening),
        "pool-core/README.md must begin with:\n{opening}"
    );
}

/// A registry shows it without the repository around it.
#[test]
fn a_packaged_readme_links_to_no_file() {
    for package in ["pool-core", "pool-derive"] {
        assert!(!read(format!("{package}/Cargo.toml")).contains("readme"));
        for link in links(&read(format!("{package}/README.md"))) {
            assert!(link.starts_with("https://"), "{package}: {link}");
        }
    }
}

/// They are URLs, which rustdoc does not check: the macros' crate cannot name `pool_core`.
#[test]
fn the_macros_link_to_sections_of_the_manual() {
    let sources = read("pool-derive/src/lib.rs") + &read("pool-core/src/restorable.rs");
    let urls = Vec::from_iter(
        sources
            .lines()
            .filter_map(|line| line.split_once("/manual/")),
    );
    assert!(!urls.is_empty());
    for (_, url) in urls {
        assert!(
            leads_somewhere("docs/rules.md", &url.replace("/index.html", ".md")),
            "{url}"
        );
    }
}

/// A page is also shown by rustdoc, where a path to a file leads nowhere.
#[test]
fn every_link_in_the_manual_works_in_rustdoc_too() {
    let redirects = read("pool-core/src/manual/links.md");
    for page in pages("docs") {
        let text = read(&page);
        for link in inline_links(&text) {
            let is_portable = link.starts_with('#') || link.starts_with("https://");
            assert!(
                is_portable,
                "{page}: write a link to a page as [text][page.md]"
            );
        }
        for (label, _) in definitions(&text) {
            assert!(
                redirects.contains(&format!("[{label}]: ")),
                "{page}: add [{label}] to links.md"
            );
        }
    }
}

//! What the manual points at: pages, headings, pictures and files of the source.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use pulldown_cmark::{Event, Tag, TagEnd};

use super::{Page, anchor, root};

fn anchors(page: &Page) -> BTreeSet<String> {
    let (mut anchors, mut heading) = (BTreeSet::new(), String::new());
    for event in page.events() {
        match event {
            Event::Start(Tag::Heading { .. }) => heading.clear(),
            Event::Text(words) | Event::Code(words) => heading.push_str(&words),
            Event::End(TagEnd::Heading(_)) => {
                let numbered = (1..).map(|number| format!("{}-{number}", anchor(&heading)));
                let free = std::iter::once(anchor(&heading)).chain(numbered).find(|name| !anchors.contains(name));
                anchors.extend(free);
            }
            _ => {}
        }
    }
    anchors
}

fn links(page: &Page) -> impl Iterator<Item = String> {
    page.events().filter_map(|event| match event {
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => Some(dest_url.into_string()),
        _ => None,
    })
}

#[test]
fn every_link_leads_to_a_file_and_a_heading_that_are_there() {
    let pages = Page::all();
    let place = |page: &Page| root().join(&page.path).canonicalize().unwrap();
    let anchors: BTreeMap<PathBuf, _> = pages.iter().map(|page| (place(page), anchors(page))).collect();
    let (mut count, mut broken) = (0, Vec::new());
    for page in &pages {
        for link in links(page).filter(|link| !link.contains("://")) {
            let (file, heading) = link.split_once('#').unwrap_or((&link, ""));
            let target =
                if file.is_empty() { Ok(place(page)) } else { place(page).with_file_name(file).canonicalize() };
            let has_it =
                |target: PathBuf| heading.is_empty() || anchors.get(&target).is_some_and(|all| all.contains(heading));
            broken.extend((!target.is_ok_and(has_it)).then(|| format!("{}: {link}", page.path)));
            count += 1;
        }
    }
    assert!(count > 100 && broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_readme_leads_to_every_page() {
    let pages = Page::all();
    let readme = pages.iter().find(|page| page.path == "README.md").unwrap();
    let listed: BTreeSet<String> = links(readme).chain([readme.path.clone()]).collect();
    let lost: Vec<_> = pages.iter().map(|page| &page.path).filter(|path| !listed.contains(*path)).collect();
    assert!(lost.is_empty(), "{lost:?}");
}

#[test]
fn every_file_of_the_source_that_the_manual_names_is_there() {
    let folders =
        ["engine/", "plugins/", "editor/", "tools/", "docs/", "projects/", "tests/all", "tests/fixtures", ".ci/"];
    let is_source = |span: &String| folders.iter().any(|folder| span.starts_with(folder)) && !span.contains(['*', ' ']);
    let named: Vec<String> = Page::all().iter().flat_map(Page::spans).filter(is_source).collect();
    let missing: Vec<_> = named.iter().filter(|path| !root().join(path).exists()).collect();
    assert!(named.len() > 20 && missing.is_empty(), "{missing:#?}");
}

//! The manual's examples run, and its links lead somewhere.

use crate::common::{Folder, project_file};

fn pages() -> Vec<std::path::PathBuf> {
    let docs = std::fs::read_dir(project_file("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .chain([project_file("README.md")])
        .collect()
}

#[test]
fn the_worked_rule_file_does_what_its_page_says() {
    let page = std::fs::read_to_string(project_file("docs/rule-files.md")).unwrap();
    let blocks: Vec<_> = page
        .split("```rules")
        .skip(1)
        .map(|block| block.split("```").next().unwrap())
        .collect();
    let folder = Folder::new();
    for (blocks, start) in [
        (&blocks[..2], "NNNNN"),
        (&blocks[..], "[A B C D torch | ∅]"),
    ] {
        folder.write("bridge.rules", blocks.concat());
        let solution = folder.run("solve --json -p bridge.rules").json();
        assert_eq!(
            (
                &solution["length"],
                &solution["cost"],
                &solution["states"][0]
            ),
            (&5.into(), &17.into(), &start.into())
        );
    }
}

#[test]
fn every_link_leads_to_a_file() {
    for page in pages() {
        let text = std::fs::read_to_string(&page).unwrap();
        let prose: String = text.split('`').step_by(2).collect();
        let targets = prose
            .split("](")
            .skip(1)
            .chain(prose.split("src=\"").skip(1));
        for target in targets
            .map(|rest| rest.split([')', '"', '#']).next().unwrap())
            .filter(|target| !target.starts_with("https:"))
        {
            assert!(
                page.with_file_name(target).exists(),
                "{}: {target}",
                page.display()
            );
        }
    }
}

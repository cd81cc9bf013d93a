//! The source keeps to `docs/architecture.md`.

use crate::sandbox::project;

/// What any stage may use, each after those that it may use itself.
const SHARED: [&str; 4] = ["error", "chance", "choice", "color"];

#[test]
fn no_import_runs_against_the_order_of_the_stages() {
    let manual = std::fs::read_to_string(project("docs/architecture.md")).unwrap();
    let table = manual
        .lines()
        .skip_while(|line| !line.starts_with("| Stage"))
        .take_while(|line| line.starts_with('|'));
    let stages: Vec<_> = SHARED
        .into_iter()
        .chain(table.filter_map(|row| row.split('`').nth(1)))
        .collect();
    let rank = |name: &str| stages.iter().position(|stage| *stage == name);
    let mut imports = 0;
    for file in walkdir::WalkDir::new(project("src")).into_iter().flatten() {
        let path = file.path().strip_prefix(project("src")).unwrap();
        if path.extension().is_none_or(|ending| ending != "rs")
            || path.starts_with("cli")
            || path.ends_with("lib.rs")
        {
            continue;
        }
        let stage = path
            .iter()
            .next()
            .unwrap()
            .to_str()
            .unwrap()
            .trim_end_matches(".rs");
        let own = rank(stage).unwrap_or_else(|| panic!("{stage} is not in the manual"));
        let text = std::fs::read_to_string(file.path()).unwrap();
        let code = text.lines().filter(|line| !line.trim().starts_with("//"));
        for rest in code.flat_map(|line| line.split("crate::").skip(1)) {
            let imported = rest
                .split(|letter: char| !letter.is_alphanumeric())
                .next()
                .unwrap();
            assert!(
                rank(imported).is_some_and(|rank| rank <= own),
                "{} uses crate::{rest}",
                path.display()
            );
            imports += 1;
        }
    }
    assert!(imports > 100);
}

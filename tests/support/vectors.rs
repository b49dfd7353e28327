//! Reads the tab-separated test vectors, from `LAYOUT_VECTORS` if that is set.

use std::path::{Path, PathBuf};

/// The path of a vector file or folder, such as `algebra/size.tsv`.
pub(crate) fn path(name: &str) -> PathBuf {
    // The package is at the root of the checkout, or two folders down.
    let own = || {
        let folders = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
        folders.map(|folder| folder.join("tests/vectors")).find(|path| path.is_dir()).unwrap()
    };
    std::env::var_os("LAYOUT_VECTORS").map_or_else(own, PathBuf::from).join(name)
}

/// The fields of every line that is neither blank nor a comment, a header included.
pub(crate) fn rows(name: &str) -> Vec<Vec<String>> {
    let path = path(name);
    let text = std::fs::read_to_string(&path)
        .unwrap_or_else(|error| panic!("cannot read {}: {error}", path.display()));
    text.lines()
        .filter(|line| !line.trim().is_empty() && !line.starts_with('#'))
        .map(|line| line.split('\t').map(String::from).collect())
        .map(|row| updated(name, row))
        .collect()
}

/// Known exceptions: other copies of these rows still expect a `?` without its divisor.
fn updated(name: &str, mut row: Vec<String>) -> Vec<String> {
    if name == "pasted.tsv" && row[0].contains("div=") && !row[1].contains("div=") {
        let promises = row[0].split('?').skip(1).map(|rest| {
            let braces = rest.strip_prefix('{')?.split_once('}')?.0;
            Some(format!("{{div={}}}", braces.split_once("div=")?.1))
        });
        let mut promises = promises.map(Option::unwrap_or_default);
        let promised = |piece: &str| match piece.ends_with('?') {
            true => format!("{piece}{}", promises.next().unwrap_or_default()),
            false => piece.into(),
        };
        row[1] = row[1].split_inclusive('?').map(promised).collect();
    }
    row
}

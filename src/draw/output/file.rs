//! Replacing a file all at once.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::prelude::rust_2024::*;
use std::sync::atomic::{AtomicU32, Ordering};
use std::{format, process};

/// Writes beside `path` and then renames, so that a failure leaves the old file whole. A link
/// stays a link, and a file keeps its permissions.
pub(in crate::draw) fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    // Opening refuses what may not be written, a folder, and a ring of links.
    let permissions = match File::options().write(true).open(path) {
        Ok(mut pipe) if !pipe.metadata()?.is_file() => return pipe.write_all(contents),
        Ok(old) => Some(old.metadata()?.permissions()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let mut target = path.to_owned();
    while let Ok(link) = fs::read_link(&target) {
        target.set_file_name(link);
    }
    let (draft, mut file) = loop {
        let count = COUNT.fetch_add(1, Ordering::Relaxed);
        let draft = target.with_file_name(format!(".layout-{}-{count}.tmp", process::id()));
        match File::create_new(&draft) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            file => break (draft, file?),
        }
    };
    let kept = permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions));
    let written = kept.and_then(|()| file.write_all(contents)).and_then(|()| file.sync_all());
    drop(file);
    written.and_then(|()| fs::rename(&draft, &target)).inspect_err(|_| _ = fs::remove_file(&draft))
}

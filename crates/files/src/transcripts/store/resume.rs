//! Writes a stored transcript as the files that the CLI resumes from.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Component, Path};

use super::metadata;
use crate::transcripts::index::{Index, Wants};
use crate::transcripts::scan::Value;
use crate::transcripts::{Error, Transcript, write};

/// Writes `STEM.jsonl`, and for a subagent `STEM.meta.json`, in a `folder` that only the user can open.
/// The CLI would forget all that came before a missing entry, so the links across gaps are mended.
pub fn write_for_resume(transcript: &Transcript, folder: &Path, stem: &str) -> Result<(), Error> {
    if !is_plain_subpath(stem) {
        return Err(Error::UnsafeName(stem.into()));
    }
    let path = folder.join(format!("{stem}.jsonl"));
    let failed = |error| Error::file("write", &path)(error);
    fs::create_dir_all(path.parent().unwrap_or(folder)).map_err(failed)?;
    let mut file = BufWriter::with_capacity(256 * 1024, File::create(&path).map_err(failed)?);

    let index = Index::read(transcript, Wants { envelopes: false, notes: &[] })?;
    let mut relinked = index.nodes.iter().filter(|node| node.is_relinked).peekable();
    let (mut buffer, mut latest_metadata) = (Vec::new(), None);
    let mut lines = transcript.lines(0..transcript.len, &mut buffer);
    while let Some(line) = lines.next()? {
        let bytes = if let Some(node) = relinked.next_if(|node| node.line.start == line.offset) {
            &write::replaced(Value(line.bytes), "parentUuid", Value(&[b"\"", &*node.parent, b"\""].concat()))
        } else if let Some(content) = metadata::from_entry(line.bytes) {
            latest_metadata = Some(content);
            continue;
        } else {
            line.bytes
        };
        file.write_all(bytes).and_then(|()| file.write_all(b"\n")).map_err(failed)?;
    }
    file.flush().map_err(failed)?;
    let meta = folder.join(format!("{stem}.meta.json"));
    latest_metadata.map_or(Ok(()), |content| fs::write(&meta, content).map_err(Error::file("write", &meta)))
}

/// Whether each step leads down, on every platform: no backslash, drive, `.` or `..`.
pub fn is_plain_subpath(subpath: &str) -> bool {
    subpath.split('/').all(|name| {
        !name.contains(['\\', ':', '\0'])
            && matches!(Path::new(name).components().next(), Some(Component::Normal(_)))
    })
}

#[cfg(test)]
mod tests {
    use std::path::PathBuf;

    use super::*;

    fn stored(jsonl: &str) -> Transcript {
        let mut transcript = Transcript::for_store(PathBuf::new());
        transcript.append(jsonl.as_bytes()).unwrap();
        transcript
    }

    fn files_under(dir: &Path) -> Vec<PathBuf> {
        let paths = fs::read_dir(dir).unwrap().map(|entry| entry.unwrap().path());
        paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
    }

    #[test]
    fn no_subpath_leads_out_of_the_folder() {
        let root = tempfile::tempdir().unwrap();
        let folder = root.path().join("a/b/c");
        let pieces = ["a", "b", "..", "..", ".", "/", "/", "\\", "C:", "\0"];
        let mut random = fastrand::Rng::with_seed(4);
        let subpath = |_| (0..random.usize(..4)).map(|_| random.choice(pieces).unwrap()).collect();
        let mut subpaths: Vec<String> = (0..300).map(subpath).collect();
        subpaths.push(root.path().join("outside").display().to_string());
        for subpath in subpaths {
            let written = write_for_resume(&stored("{}\n"), &folder, &subpath);
            assert_eq!(written.is_ok(), is_plain_subpath(&subpath));
        }
        let files = files_under(root.path());
        assert!(files.len() > 10 && files.iter().all(|path| path.starts_with(&folder)));
    }

    #[test]
    fn only_links_to_missing_entries_change() {
        let jsonl = |parents: [&str; 6]| {
            let line = |(parent, uuid)| {
                format!("{{\"parentUuid\":{parent},\"type\":\"user\",\"uuid\":\"{uuid}\"}}\n")
            };
            String::from_iter(parents.into_iter().zip("abcdec".chars()).map(line))
        };
        let folder = tempfile::tempdir().unwrap();
        let with_gaps = jsonl([r#""x""#, r#""a""#, r#""y""#, "null", r#""z""#, r#""y""#]);
        write_for_resume(&stored(&with_gaps), folder.path(), "s").unwrap();
        let mended = jsonl([r#""x""#, r#""a""#, r#""b""#, "null", r#""d""#, r#""b""#]);
        assert_eq!(fs::read_to_string(folder.path().join("s.jsonl")).unwrap(), mended);
    }
}

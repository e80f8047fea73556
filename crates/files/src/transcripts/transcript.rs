//! Where a transcript's bytes come from, and how they are cut into lines.
//!
//! Files are read piece by piece and never mapped: the CLI sometimes truncates one, which would be a SIGBUS.

use std::borrow::Borrow;
use std::fs::File;
use std::io::{self, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use memchr::{memchr, memrchr};

use super::Error;
use super::entry::{Entry, Kind};
use super::scan::Value;

/// Small enough to stay in the processor's cache between being read and being scanned.
const READ_BYTES: usize = 64 * 1024;
/// A stored transcript that grows past this is moved to a temporary file.
const MEMORY_BYTES: usize = 8 << 20;

#[derive(Default)]
pub struct Transcript {
    content: Content,
    /// Set if the entries come from a session store. It is where the temporary file goes.
    temp_dir: Option<PathBuf>,
}

enum Content {
    /// What another program appends after the file was opened lies beyond `len`, and is not read.
    File {
        file: File,
        len: u64,
        path: PathBuf,
    },
    Bytes(Vec<u8>),
}

impl Default for Content {
    fn default() -> Self {
        Self::Bytes(Vec::new())
    }
}

impl Transcript {
    pub fn open(path: &Path) -> Result<Self, Error> {
        let open = || {
            let file = File::open(path)?;
            let content = Content::File { len: file.metadata()?.len(), file, path: path.into() };
            Ok(Self { content, temp_dir: None })
        };
        open().map_err(Error::file("read", path))
    }

    #[cfg(any(test, feature = "oracle"))]
    pub(super) fn from_bytes(bytes: Vec<u8>) -> Self {
        Self { content: Content::Bytes(bytes), temp_dir: None }
    }

    /// An empty transcript, to [`append`](Self::append) a store's entries to.
    pub fn for_store(temp_dir: PathBuf) -> Self {
        Self { content: Content::default(), temp_dir: Some(temp_dir) }
    }

    pub fn append(&mut self, lines: &[u8]) -> Result<(), Error> {
        match &mut self.content {
            Content::File { file, len, path } => {
                *len += lines.len() as u64;
                file.write_all(lines).map_err(Error::file("write a temporary file in", path))
            }
            Content::Bytes(bytes) => {
                bytes.extend_from_slice(lines);
                // Where no folder can be written to, it stays in memory.
                if bytes.len() > MEMORY_BYTES
                    && let Some(folder) = &self.temp_dir
                    && let Ok(file) = tempfile::tempfile_in(folder)
                {
                    let bytes = std::mem::take(bytes);
                    self.content = Content::File { file, len: 0, path: folder.clone() };
                    return self.append(&bytes);
                }
                Ok(())
            }
        }
    }

    pub(super) fn is_from_store(&self) -> bool {
        self.temp_dir.is_some()
    }

    pub(super) fn len(&self) -> u64 {
        match &self.content {
            Content::File { len, .. } => *len,
            Content::Bytes(bytes) => bytes.len() as u64,
        }
    }

    /// Whether it has a message, outside any subagent's thread. A title that was given to an unknown id is none.
    pub fn has_conversation(&self) -> Result<bool, Error> {
        let mut lines = Lines::new(self, 0..self.len(), Vec::new());
        while let Some(line) = lines.next()? {
            let is_message = |entry: Entry| {
                entry.linked_kind().is_some_and(Kind::is_message) && !entry.is_sidechain.is_set()
            };
            if Entry::parse(line.bytes).is_some_and(is_message) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Fills `buffer` unless the end comes first, and returns how much was read.
    pub(super) fn read_at(&self, buffer: &mut [u8], offset: u64) -> Result<usize, Error> {
        let wanted = self.len().saturating_sub(offset).min(buffer.len() as u64) as usize;
        match &self.content {
            Content::File { file, path, .. } => {
                read_file_at(file, &mut buffer[..wanted], offset).map_err(Error::file("read", path))
            }
            Content::Bytes(bytes) => {
                buffer[..wanted].copy_from_slice(&bytes[bytes.len().min(offset as usize)..][..wanted]);
                Ok(wanted)
            }
        }
    }

    /// Adds `range` to `out`, or what is left of it in a file that has shrunk.
    pub(super) fn append_to(&self, out: &mut Vec<u8>, range: Range<u64>) -> Result<(), Error> {
        let start = out.len();
        out.resize(start + (range.end - range.start) as usize, 0);
        let read = self.read_at(&mut out[start..], range.start)?;
        out.truncate(start + read);
        Ok(())
    }

    /// Where the line that holds the byte at `offset` starts.
    pub(super) fn line_start(&self, mut offset: u64) -> Result<u64, Error> {
        let mut buffer = [0; 16 * 1024];
        while offset > 0 {
            let start = offset.saturating_sub(buffer.len() as u64);
            let read = self.read_at(&mut buffer[..(offset - start) as usize], start)?;
            if let Some(newline) = memrchr(b'\n', &buffer[..read]) {
                return Ok(start + newline as u64 + 1);
            }
            offset = start;
        }
        Ok(0)
    }

    pub(super) fn lines<'a>(&'a self, buffer: &'a mut Vec<u8>) -> Lines<&'a Self, &'a mut Vec<u8>> {
        Lines::new(self, 0..self.len(), buffer)
    }
}

fn read_file_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    #[cfg(unix)]
    let read_at = std::os::unix::fs::FileExt::read_at;
    #[cfg(windows)]
    let read_at = std::os::windows::fs::FileExt::seek_read;
    #[cfg(target_os = "wasi")]
    let read_at =
        |file, buffer: &mut [u8], offset| rustix::io::pread(file, buffer, offset).map_err(io::Error::from);
    let mut filled = 0;
    while filled < buffer.len() {
        match read_at(file, &mut buffer[filled..], offset + filled as u64) {
            Ok(0) => break,
            Ok(read) => filled += read,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(filled)
}

pub struct Line<'a> {
    /// Of the first of `bytes`, in the transcript.
    pub offset: u64,
    pub bytes: &'a [u8],
}

impl Line<'_> {
    /// Where a part of this line lies in the transcript.
    pub fn range_of(&self, part: &[u8]) -> Range<u64> {
        let start = self.offset
            + if part.is_empty() { 0 } else { (part.as_ptr().addr() - self.bytes.as_ptr().addr()) as u64 };
        start..start + part.len() as u64
    }
}

/// A line without its white space, a byte order mark, or the NUL bytes that a crash leaves in a file.
pub fn trim(mut line: &[u8]) -> &[u8] {
    loop {
        line = match line {
            [b'\0' | b' ' | b'\t' | b'\r', rest @ ..] | [0xEF, 0xBB, 0xBF, rest @ ..] => rest,
            [rest @ .., b'\0' | b' ' | b'\t' | b'\r'] => rest,
            _ => return line,
        }
    }
}

/// The trimmed lines that start in a range, so ranges that adjoin share no line and miss none.
pub struct Lines<S, B> {
    transcript: S,
    buffer: B,
    /// The part of `buffer` that is read and not yet returned, and where it starts in the transcript.
    unread: Range<usize>,
    offset: u64,
    end: u64,
    starts_mid_line: bool,
}

impl<S: Borrow<Transcript>, B: AsMut<Vec<u8>>> Lines<S, B> {
    pub fn new(transcript: S, range: Range<u64>, buffer: B) -> Self {
        // Starting a byte early tells whether the range starts with a whole line.
        let offset = range.start.saturating_sub(1);
        Self { transcript, buffer, unread: 0..0, offset, end: range.end, starts_mid_line: range.start > 0 }
    }

    pub fn next(&mut self) -> Result<Option<Line<'_>>, Error> {
        let Some((offset, range)) = self.advance()? else { return Ok(None) };
        let whole = Line { offset, bytes: &self.buffer.as_mut()[range] };
        let bytes = trim(whole.bytes);
        Ok(Some(Line { offset: whole.range_of(bytes).start, bytes }))
    }

    fn advance(&mut self) -> Result<Option<(u64, Range<usize>)>, Error> {
        let buffer = self.buffer.as_mut();
        let mut searched = 0;
        while self.offset < self.end {
            let Range { start, end } = self.unread;
            if let Some(found) = memchr(b'\n', &buffer[start + searched..end]) {
                let (offset, len) = (self.offset, searched + found);
                self.unread.start += len + 1;
                self.offset += len as u64 + 1;
                if !std::mem::take(&mut self.starts_mid_line) {
                    return Ok(Some((offset, start..start + len)));
                }
                searched = 0;
                continue;
            }
            if self.starts_mid_line {
                // The line belongs to an earlier range, so there is no need to hold it or to find its end.
                self.offset += (end - start) as u64;
                self.unread = 0..0;
            } else if start > 0 {
                buffer.copy_within(start..end, 0);
                self.unread = 0..end - start;
            }
            searched = self.unread.end;
            if buffer.len() < searched + READ_BYTES {
                buffer.resize(searched + READ_BYTES, 0);
            }
            let room = &mut buffer[searched..searched + READ_BYTES];
            let read = self.transcript.borrow().read_at(room, self.offset + searched as u64)?;
            self.unread.end += read;
            if read == 0 {
                self.end = 0;
                return Ok((searched > 0).then_some((self.offset, 0..searched)));
            }
        }
        Ok(None)
    }
}

/// The lines of a file that are JSON objects.
pub struct Entries(Lines<Transcript, Vec<u8>>);

impl From<Transcript> for Entries {
    fn from(transcript: Transcript) -> Self {
        let whole = 0..transcript.len();
        Self(Lines::new(transcript, whole, Vec::new()))
    }
}

impl Entries {
    pub fn next_entry(&mut self) -> Result<Option<&[u8]>, Error> {
        while let Some((_, range)) = self.0.advance()? {
            if Value::parse(trim(&self.0.buffer[range.clone()])).is_some_and(Value::is_object) {
                return Ok(Some(trim(&self.0.buffer[range])));
            }
        }
        Ok(None)
    }
}

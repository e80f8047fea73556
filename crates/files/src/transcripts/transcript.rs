//! Where a transcript's bytes come from, and how they are cut into lines.
//!
//! Files are read piece by piece and never mapped: the CLI sometimes truncates one, which would be a SIGBUS.

use std::fs::File;
use std::io::{self, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use memchr::{memchr, memchr_iter, memrchr};

use super::Error;
use super::entry::{Entry, Kind};

/// Small enough to stay in the processor's cache between being read and being scanned.
const READ_BYTES: usize = 64 * 1024;
/// A stored transcript that grows past this is moved to a temporary file.
const MEMORY_BYTES: u64 = 8 << 20;

#[derive(Default)]
pub struct Transcript {
    file: Option<File>,
    /// The content, while there is no file.
    bytes: Vec<u8>,
    /// What another program appends after the file was opened lies beyond this, and is not read.
    pub(super) len: u64,
    /// That of the file. For a store's entries, that of the folder in which to make one.
    pub(super) path: PathBuf,
    pub(super) is_from_store: bool,
}

impl Transcript {
    pub(super) fn open(path: &Path) -> Result<Self, Error> {
        let file = File::open(path).map_err(Error::file("read", path))?;
        let len = file.metadata().map_err(Error::file("read", path))?.len();
        Ok(Self { file: Some(file), len, path: path.into(), ..Self::default() })
    }

    #[cfg(any(test, feature = "oracle"))]
    pub(super) fn from_bytes(bytes: Vec<u8>) -> Self {
        Self { len: bytes.len() as u64, bytes, ..Self::default() }
    }

    /// An empty transcript, to [`append`](Self::append) a store's entries to.
    pub fn for_store(temp_dir: PathBuf) -> Self {
        Self { path: temp_dir, is_from_store: true, ..Self::default() }
    }

    pub fn append(&mut self, lines: &[u8]) -> Result<(), Error> {
        self.len += lines.len() as u64;
        if self.file.is_none() && self.len > MEMORY_BYTES {
            // Where no folder can be written to, it stays in memory.
            self.file = tempfile::tempfile_in(&self.path).ok();
        }
        let Some(file) = &mut self.file else {
            self.bytes.extend_from_slice(lines);
            return Ok(());
        };
        let written = file.write_all(&std::mem::take(&mut self.bytes)).and_then(|()| file.write_all(lines));
        written.map_err(Error::file("write a temporary file in", &self.path))
    }

    /// Whether it has a message, outside any subagent's thread. A title that was given to an unknown id is none.
    pub fn has_conversation(&self) -> Result<bool, Error> {
        self.any_entry(|entry| {
            entry.linked_kind().is_some_and(Kind::is_message) && !entry.is_sidechain.is_set()
        })
    }

    /// Reads no further than the first that passes the test.
    pub(super) fn any_entry(&self, mut test: impl FnMut(Entry) -> bool) -> Result<bool, Error> {
        let mut buffer = Vec::new();
        let mut lines = self.lines(0..self.len, &mut buffer);
        while let Some(line) = lines.next()? {
            if Entry::parse(line.bytes).is_some_and(&mut test) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Fills `buffer` unless the end comes first, and returns how much was read.
    pub(super) fn read_at(&self, buffer: &mut [u8], offset: u64) -> Result<usize, Error> {
        let wanted = self.len.saturating_sub(offset).min(buffer.len() as u64) as usize;
        if let Some(file) = &self.file {
            return read_file_at(file, &mut buffer[..wanted], offset)
                .map_err(Error::file("read", &self.path));
        }
        buffer[..wanted].copy_from_slice(&self.bytes[offset.min(self.len) as usize..][..wanted]);
        Ok(wanted)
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

    /// The trimmed lines that start in a range, so ranges that adjoin share no line and miss none.
    pub(super) fn lines<'a>(
        &'a self,
        Range { start, end }: Range<u64>,
        buffer: &'a mut Vec<u8>,
    ) -> Lines<'a> {
        // Starting a byte early tells whether the range starts with a whole line.
        let offset = start.saturating_sub(1);
        Lines { transcript: self, buffer, unread: 0..0, offset, end, starts_mid_line: start > 0 }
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

/// The trimmed lines of text that is in memory.
pub fn split_lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut start = 0;
    let ends = memchr_iter(b'\n', bytes).chain([bytes.len()]);
    ends.map(move |end| trim(&bytes[std::mem::replace(&mut start, end + 1)..end]))
}

pub struct Lines<'a> {
    transcript: &'a Transcript,
    buffer: &'a mut Vec<u8>,
    /// The part of `buffer` that is read and not yet returned, and where it starts in the transcript.
    unread: Range<usize>,
    offset: u64,
    end: u64,
    starts_mid_line: bool,
}

impl Lines<'_> {
    pub fn next(&mut self) -> Result<Option<Line<'_>>, Error> {
        let Some((offset, range)) = self.advance()? else { return Ok(None) };
        let whole = Line { offset, bytes: &self.buffer[range] };
        let bytes = trim(whole.bytes);
        Ok(Some(Line { offset: whole.range_of(bytes).start, bytes }))
    }

    fn advance(&mut self) -> Result<Option<(u64, Range<usize>)>, Error> {
        let buffer = &mut *self.buffer;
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
            let read = self.transcript.read_at(room, self.offset + searched as u64)?;
            self.unread.end += read;
            if read == 0 {
                self.end = 0;
                return Ok((searched > 0).then_some((self.offset, 0..searched)));
            }
        }
        Ok(None)
    }
}

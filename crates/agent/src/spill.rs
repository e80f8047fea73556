//! Messages set aside on disk, for when an answer lies behind more of them than memory should hold.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::Path;

use proto::run::Route;

const MAX_BYTES: u64 = 1 << 30;
/// The routes that keep their order. A record begins with an index into them, then the line's length.
const ROUTES: [Route; 4] = [Route::Message, Route::Result, Route::Commands, Route::Mirror];

/// A queue in a file with no name, which goes when it is closed.
pub struct Spill {
    file: BufWriter<File>,
    read: u64,
    written: u64,
    is_writing: bool,
    took_transcript: bool,
}

impl Spill {
    pub fn new(folder: &Path) -> io::Result<Self> {
        Ok(Self {
            file: BufWriter::new(tempfile::tempfile_in(folder)?),
            read: 0,
            written: 0,
            is_writing: true,
            took_transcript: false,
        })
    }

    pub fn keeps(route: Route) -> bool {
        ROUTES.contains(&route)
    }

    pub fn is_empty(&self) -> bool {
        self.read == self.written
    }

    pub fn took_transcript(&self) -> bool {
        self.took_transcript
    }

    pub fn push(&mut self, route: Route, line: &[u8]) -> io::Result<()> {
        if self.written > MAX_BYTES {
            return Err(io::Error::other(format!("they are over the limit of {} GiB", MAX_BYTES >> 30)));
        }
        if !std::mem::replace(&mut self.is_writing, true) {
            self.file.seek(SeekFrom::Start(self.written))?;
        }
        self.took_transcript |= route == Route::Mirror;
        let index = ROUTES.iter().position(|&kept| kept == route).unwrap_or_default();
        let header = (line.len() as u64) << 8 | index as u64;
        self.file.write_all(&header.to_le_bytes())?;
        self.file.write_all(line)?;
        self.written += (size_of_val(&header) + line.len()) as u64;
        Ok(())
    }

    pub fn pop(&mut self) -> io::Result<(Route, Vec<u8>)> {
        if std::mem::take(&mut self.is_writing) {
            self.file.seek(SeekFrom::Start(self.read))?;
        }
        let mut header = [0; 8];
        self.file.get_mut().read_exact(&mut header)?;
        let mut line = vec![0; (u64::from_le_bytes(header) >> 8) as usize];
        self.file.get_mut().read_exact(&mut line)?;
        self.read += (header.len() + line.len()) as u64;
        Ok((ROUTES[usize::from(header[0])], line))
    }
}

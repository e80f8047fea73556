//! Messages set aside on disk, for when an answer lies behind more of them than memory should hold.
//!
//! The file is used off the driver's thread, so that a slow disk holds up no other run.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::PathBuf;

use proto::run::Route;

const MAX_BYTES: u64 = 1 << 30;
/// Short messages are written together.
const PAGE_BYTES: usize = 256 * 1024;

/// A queue of pages, in a file with no name.
pub struct Spill {
    folder: PathBuf,
    file: Option<File>,
    written: VecDeque<Range<u64>>,
    newest: Page,
}

/// Lines, each after the index of its route in [`Route::MESSAGES`].
#[derive(Default)]
pub struct Page(Vec<u8>);

impl Page {
    pub fn messages(&self) -> impl Iterator<Item = (Route, &[u8])> {
        let records = self.0.split(|&byte| byte == b'\n').filter_map(<[u8]>::split_first);
        records.map(|(&route, line)| (Route::MESSAGES[usize::from(route)], line))
    }
}

impl Spill {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, file: None, written: VecDeque::new(), newest: Page::default() }
    }

    pub fn push(&mut self, route: Route, line: &[u8]) {
        self.newest
            .0
            .push(Route::MESSAGES.iter().position(|&other| other == route).unwrap_or_default() as u8);
        self.newest.0.extend(line);
        self.newest.0.push(b'\n');
    }

    pub fn clear(&mut self) {
        if self.file.is_some() || !self.newest.0.is_empty() {
            *self = Self::new(std::mem::take(&mut self.folder));
        }
    }

    /// Writes the newest page, if it is full.
    pub async fn flush(&mut self) -> io::Result<()> {
        if self.newest.0.len() < PAGE_BYTES {
            return Ok(());
        }
        let Page(bytes) = std::mem::take(&mut self.newest);
        let start = self.written.back().map_or(0, |page| page.end);
        if start > MAX_BYTES {
            return Err(io::Error::other(format!("they are over the limit of {} GiB", MAX_BYTES >> 30)));
        }
        self.written.push_back(start..start + bytes.len() as u64);
        self.use_file_at(start, move |file| file.write_all(&bytes)).await
    }

    pub async fn take_page(&mut self) -> io::Result<Page> {
        let Some(Range { start, end }) = self.written.pop_front() else {
            return Ok(std::mem::take(&mut self.newest));
        };
        let mut bytes = vec![0; (end - start) as usize];
        self.use_file_at(start, |file| file.read_exact(&mut bytes).map(|()| Page(bytes))).await
    }

    async fn use_file_at<T: Send + 'static>(
        &mut self,
        offset: u64,
        work: impl FnOnce(&mut File) -> io::Result<T> + Send + 'static,
    ) -> io::Result<T> {
        let (file, folder) = (self.file.take(), self.folder.clone());
        let (file, outcome) = tokio::task::spawn_blocking(move || {
            let mut file = file.map_or_else(|| tempfile::tempfile_in(folder), Ok)?;
            file.seek(SeekFrom::Start(offset))?;
            work(&mut file).map(|outcome| (file, outcome))
        })
        .await??;
        self.file = Some(file);
        Ok(outcome)
    }
}

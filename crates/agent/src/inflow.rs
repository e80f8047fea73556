//! The way of a message: from stdout's bytes, past the protocol, onto the tape.

use std::io;
use std::path::PathBuf;
use std::time::Instant;

use proto::run::{Class, Failure, Protocol, Route, type_of};
use tape::{Lines, Rejected};

use super::outbox::Address;
use super::spill::Spill;

/// Reading pauses when the app has this much of one query's messages yet to take.
pub const MAX_UNCONSUMED_BYTES: usize = 64 << 20;
/// However high the app sets its limit: V8 has no string of 512 MiB.
const MAX_MESSAGE_BYTES: usize = 500 << 20;
/// A relay, such as PowerShell, may put one before the first line.
const BOM: &[u8] = "\u{feff}".as_bytes();

pub struct Inflow {
    lines: Lines,
    backlog: Backlog,
    /// After a line that could not be taken, the rest is read only to let the CLI exit.
    is_broken: bool,
}

/// The messages that the app has yet to take.
struct Backlog {
    address: Address,
    in_memory: usize,
    spill: Option<Spill>,
    temp_dir: PathBuf,
    is_stopped: bool,
    failure: Option<Failure>,
}

impl Inflow {
    pub fn new(max_message_bytes: usize, address: Address) -> Self {
        let backlog = Backlog {
            address,
            in_memory: 0,
            spill: None,
            temp_dir: process::temp_dir(),
            is_stopped: false,
            failure: None,
        };
        Self { lines: Lines::new(max_message_bytes.min(MAX_MESSAGE_BYTES)), backlog, is_broken: false }
    }

    pub fn buffer(&mut self) -> &mut Vec<u8> {
        self.lines.buffer()
    }

    pub fn is_full(&self) -> bool {
        self.backlog.in_memory >= MAX_UNCONSUMED_BYTES || self.has_spilled()
    }

    pub fn has_spilled(&self) -> bool {
        self.backlog.spill.is_some()
    }

    /// A stopped query still saves its transcript, so that alone is kept.
    pub fn discard_spilled_messages(&mut self) {
        self.backlog.is_stopped = true;
        self.backlog.spill.take_if(|spill| !spill.took_transcript());
    }

    /// Why spilled messages could not be read back.
    pub fn take_failure(&mut self) -> Option<Failure> {
        self.backlog.failure.take()
    }

    /// Takes the lines that the last read completed.
    pub fn decode(&mut self, protocol: &mut Protocol, is_open: bool) {
        let now = Instant::now();
        // A last message is whole without its newline.
        if !is_open && type_of(self.lines.unfinished()).is_some() {
            self.lines.buffer().push(b'\n');
        }
        let outcome = match () {
            () if self.is_broken => Ok(()),
            () if self.is_full() => self.decode_behind_backlog(protocol, now),
            () => self.decode_to_tape(protocol, now),
        };
        if let Err(failure) = outcome {
            self.is_broken = true;
            protocol.handle_failure(failure, now);
        }
        if self.is_broken {
            self.lines = Lines::new(0);
        }
        if is_open {
            protocol.handle_bytes(now);
        } else {
            protocol.handle_output_end(self.lines.unfinished(), now);
        }
    }

    fn decode_to_tape(&mut self, protocol: &mut Protocol, now: Instant) -> Result<(), Failure> {
        let mut tape = self.backlog.address.open();
        while let Some(line) = self.lines.next_line().map_err(|error| too_long(error.limit))? {
            let line = line.strip_prefix(BOM).unwrap_or(line);
            match tape.write(line, |kind| protocol.handle_line(kind, line, now)) {
                Ok(route) if Spill::keeps(route) => self.backlog.in_memory += line.len(),
                Err(Rejected::TooDeep) => return Err(too_deep()),
                Ok(_) | Err(_) => {}
            }
        }
        Ok(())
    }

    /// Answers and calls go ahead, while messages wait on disk.
    fn decode_behind_backlog(&mut self, protocol: &mut Protocol, now: Instant) -> Result<(), Failure> {
        while let Some(line) = self.lines.next_line().map_err(|error| too_long(error.limit))? {
            let Some(kind) = type_of(line) else { continue };
            match protocol.handle_line(kind.as_bytes(), line, now) {
                Route::Ignore => {}
                route if Spill::keeps(route) => self.backlog.set_aside(route, line).map_err(cannot_spill)?,
                route => {
                    self.backlog.address.open().write(line, |_| route).map(drop).map_err(|_| too_deep())?
                }
            }
        }
        Ok(())
    }

    pub fn consumed(&mut self, bytes: usize, protocol: &mut Protocol) {
        self.backlog.in_memory = self.backlog.in_memory.saturating_sub(bytes);
        if let Err(failure) = self.backlog.refill() {
            self.backlog.spill = None;
            self.backlog.failure = Some(failure.clone());
            protocol.handle_failure(failure, Instant::now());
        }
    }
}

impl Backlog {
    fn set_aside(&mut self, route: Route, line: &[u8]) -> io::Result<()> {
        match &mut self.spill {
            Some(spill) => spill,
            none => none.insert(Spill::new(&self.temp_dir)?),
        }
        .push(route, line)
    }

    fn refill(&mut self) -> Result<(), Failure> {
        while let Some(spill) = self.spill.as_mut().filter(|_| self.in_memory < MAX_UNCONSUMED_BYTES) {
            let (route, line) = spill.pop().map_err(cannot_spill)?;
            self.spill.take_if(|spill| spill.is_empty());
            if self.is_stopped && route != Route::Mirror {
                continue;
            }
            self.address.open().write(&line, |_| route).map_err(|_| too_deep())?;
            self.in_memory += line.len();
        }
        Ok(())
    }
}

fn too_long(limit: usize) -> Failure {
    let message =
        format!("A message from Claude Code is longer than the limit of {limit} bytes (maxMessageBytes)");
    Failure::new(Class::Decode, "message_too_long", message)
}

fn too_deep() -> Failure {
    Failure::new(
        Class::Decode,
        "message_too_deep",
        format!("A message from Claude Code was refused: {}", Rejected::TooDeep),
    )
}

fn cannot_spill(error: io::Error) -> Failure {
    let message =
        format!("Could not keep the messages that the app has yet to read in a temporary file: {error}");
    Failure::new(Class::Sdk, "backlog_failed", message)
}

//! The way of a line: from stdout's bytes, past the state machine, to the sink.

use std::time::Instant;

use proto::run::{Action, Cause, Failure, Route, Run, type_of};
use tape::{Lines, Rejected};

use crate::sink::{LineWriter, Sink};
use crate::spill::Spill;

/// However high the app sets its limit: V8 has no string of 512 MiB.
const MAX_MESSAGE_BYTES: usize = 500 << 20;
/// A relay, such as PowerShell, may put one before the first line.
const BOM: &[u8] = "\u{feff}".as_bytes();
/// The kinds that are taken for the CLI's when they follow other text. A wrapper may log JSON of its own.
const CLI_KINDS: [&str; 10] = [
    "system",
    "assistant",
    "user",
    "result",
    "stream_event",
    "command_lifecycle",
    "transcript_mirror",
    "control_request",
    "control_response",
    "control_cancel_request",
];

pub struct Stdout {
    lines: Lines,
    spill: Spill,
    /// After a line that could not be taken, the rest is read only to let the CLI exit.
    is_broken: bool,
    loss: Option<Failure>,
}

impl Stdout {
    pub fn new(max_message_bytes: usize) -> Self {
        let lines = Lines::new(max_message_bytes.min(MAX_MESSAGE_BYTES));
        Self { lines, spill: Spill::new(process::temp_dir()), is_broken: false, loss: None }
    }

    pub fn buffer(&mut self) -> &mut Vec<u8> {
        self.lines.buffer()
    }

    /// Why messages that were set aside could not be delivered.
    pub fn into_loss(self) -> Option<Failure> {
        self.loss
    }

    /// Takes the lines that the last read completed.
    pub fn decode(&mut self, run: &mut Run, sink: &impl Sink, is_open: bool) {
        let now = Instant::now();
        // A last message is whole without its newline.
        let rest = self.lines.unfinished();
        if !is_open && (type_of(rest).is_some() || after_noise(rest).is_some()) {
            self.lines.buffer().push(b'\n');
        }
        let outcome = match run.handle_read(now) {
            _ if self.is_broken => Ok(()),
            true => take_lines(&mut self.lines, run, Spilling(&mut self.spill, sink.writer()), now),
            false => take_lines(&mut self.lines, run, sink.writer(), now),
        };
        if let Err(failure) = outcome {
            self.is_broken = true;
            run.handle_failure(failure, now);
        }
        if self.is_broken {
            self.lines = Lines::new(0);
        }
        if !is_open {
            run.handle_output_end(self.lines.unfinished(), now);
        }
    }

    /// Writes out the messages that were set aside, and delivers those that there is room for again.
    pub async fn move_spilled(&mut self, run: &mut Run, sink: &impl Sink) {
        if let Err(failure) = self.try_to_move_spilled(run, sink).await {
            run.handle_action(Action::Abandon, Instant::now());
            run.handle_failure(self.loss.insert(failure).clone(), Instant::now());
        }
        if run.poll_spilled().is_none() {
            self.spill.clear();
        }
    }

    async fn try_to_move_spilled(&mut self, run: &mut Run, sink: &impl Sink) -> Result<(), Failure> {
        let failed = |error| {
            let message = "Could not keep the messages that the app has yet to read in a temporary file";
            Failure::new(Cause::BacklogFailed, format!("{message}: {error}"))
        };
        if run.poll_spilled().is_some() {
            self.spill.flush().await.map_err(failed)?;
        }
        while run.poll_spilled() == Some(true) {
            let page = self.spill.take_page().await.map_err(failed)?;
            let mut writer = sink.writer();
            for (route, line) in page.messages() {
                writer.write(line, |_| route).map_err(|_| too_deep())?;
                run.handle_unspilled(line.len());
            }
        }
        Ok(())
    }
}

fn take_lines(
    lines: &mut Lines,
    run: &mut Run,
    mut writer: impl LineWriter,
    now: Instant,
) -> Result<(), Failure> {
    while let Some(line) = lines.next_line().map_err(|error| too_long(error.limit))? {
        let mut take = |line| writer.write(line, |kind| run.handle_line(kind, line, now));
        let outcome = match take(line.strip_prefix(BOM).unwrap_or(line)) {
            Err(Rejected::NotJson) => after_noise(line).map_or(Ok(()), take),
            outcome => outcome,
        };
        if outcome == Err(Rejected::TooDeep) {
            return Err(too_deep());
        }
    }
    Ok(())
}

/// The CLI's message, in a line that a wrapper began with text of its own.
fn after_noise(line: &[u8]) -> Option<&[u8]> {
    let message = &line[line.windows(2).position(|pair| pair == b"{\"")?..];
    CLI_KINDS.contains(&type_of(message)?.as_str()).then_some(message)
}

/// Lets answers and calls go ahead, while messages wait on disk.
struct Spilling<'a, W>(&'a mut Spill, W);

impl<W: LineWriter> LineWriter for Spilling<'_, W> {
    fn write(&mut self, line: &[u8], choose: impl FnOnce(&[u8]) -> Route) -> Result<(), Rejected> {
        self.1.write(line, |kind| match choose(kind) {
            route if route.is_message() => {
                self.0.push(route, line);
                Route::Ignore
            }
            route => route,
        })
    }
}

fn too_long(limit: usize) -> Failure {
    let message =
        format!("A message from Claude Code is longer than the limit of {limit} bytes (maxMessageBytes)");
    Failure::new(Cause::MessageTooLong, message)
}

fn too_deep() -> Failure {
    Failure::new(
        Cause::MessageTooDeep,
        format!("A message from Claude Code was refused: {}", Rejected::TooDeep),
    )
}

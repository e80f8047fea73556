//! The task that does a run's I/O. The state machine decides; this reads, writes, waits and signals.

use std::io;
use std::panic::AssertUnwindSafe;
use std::time::Instant;

use futures::FutureExt;
use futures::future::OptionFuture;
use proto::launch::Launch;
use proto::run::{Action, Cause, Event, ExitStatus, Failure, Output, Purpose, Run, SettingsFile};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::task::JoinHandle;

use crate::connection::{Cli, Connection, Signal, Writer};
use crate::sink::{DriverEvent, LineWriter, Notice, Sink};
use crate::stderr::Stderr;
use crate::stdout::Stdout;
use crate::{pacing, runtime, settings_files};

/// What reaches a run from the app's side.
pub enum Input {
    Action(Action),
    /// A process that the app started for us has failed.
    ProcessError {
        message: String,
        code: Option<String>,
    },
    StdinError(String),
    /// What it last wrote to stderr.
    Stderr(Vec<u8>),
}

/// Dropping the last one stops the run.
#[derive(Clone)]
pub struct Sender(UnboundedSender<Input>);

pub struct Receiver(UnboundedReceiver<Input>);

pub fn channel() -> (Sender, Receiver) {
    let (sender, receiver) = unbounded_channel();
    (Sender(sender), Receiver(receiver))
}

impl Sender {
    /// Once the run has ended nobody listens, which the app is about to learn.
    pub fn send(&self, input: Input) {
        _ = self.0.send(input);
        pacing::wake();
    }

    pub fn act(&self, action: Action) {
        self.send(Input::Action(action));
    }
}

pub struct Setup {
    pub launch: Launch,
    pub purpose: Purpose,
    pub cli: Cli,
    pub forwards_stderr: bool,
}

pub fn start(setup: Setup, Receiver(inputs): Receiver, sink: impl Sink) -> io::Result<()> {
    // Made here, on the caller's thread, since it reads the environment.
    let stdout = Stdout::new(setup.launch.limits.max_message_bytes);
    runtime::handle()?.spawn(async move {
        let outcome = AssertUnwindSafe(drive(setup, stdout, inputs, &sink)).catch_unwind().await;
        let bug =
            || Failure::new(Cause::InternalError, "claude-agent-native panicked; stderr has the details");
        let failure = outcome.unwrap_or_else(|_| Err(bug())).unwrap_or_else(|failure| {
            sink.notify(Notice::Run(Event::Ended { exit: ExitStatus::default(), failure: Some(failure) }));
            None
        });
        sink.notify(Notice::Driver(DriverEvent::Drained { failure }));
    });
    Ok(())
}

/// An error is a run that could not start. Otherwise it gives the reason why messages were lost, if any were.
async fn drive(
    setup: Setup,
    mut stdout: Stdout,
    inputs: UnboundedReceiver<Input>,
    sink: &impl Sink,
) -> Result<Option<Failure>, Failure> {
    let Connection { stdin, stdout: mut pipe, stderr, mut exit, signal } =
        Connection::open(setup.cli).await?;
    let run = Run::new(setup.launch, setup.purpose, Instant::now());
    let mut driver =
        Driver { run, sink, inputs: Some(inputs), stdin: Some(stdin), signal, files: None, has_ended: false };
    let mut stderr = Stderr::new(stderr);
    let (mut stdout_is_open, mut stderr_is_open, mut is_running) = (true, true, true);
    let mut timer = std::pin::pin!(tokio::time::sleep_until(tokio::time::Instant::now()));

    loop {
        stdout.move_spilled(&mut driver.run, sink).await;
        let now = Instant::now();
        let is_congested = sink.is_congested() && is_running && driver.inputs.is_some();
        let may_read = driver.run.poll_read(is_congested, now);
        driver.run.handle_timeout(now);
        driver.carry_out();
        if driver.has_ended {
            break;
        }
        let Driver { run, inputs, stdin, files, .. } = &mut driver;
        let deadline = run.poll_timeout(now).map(tokio::time::Instant::from_std);
        if let Some(deadline) = deadline.filter(|&deadline| deadline != timer.deadline()) {
            timer.as_mut().reset(deadline);
        }
        let write = stdin.as_mut().zip(run.poll_write()).map(|(stdin, bytes)| stdin.write(bytes));

        tokio::select! {
            biased;
            Some(input) = OptionFuture::from(inputs.as_mut().map(UnboundedReceiver::recv)) => driver.take_all(input),
            Some(written) = OptionFuture::from(write) => driver.note_written(written),
            status = &mut exit, if is_running => {
                is_running = false;
                run.handle_exit(status, Instant::now());
            }
            Some(read) = OptionFuture::from(files.as_mut()) => {
                *files = None;
                run.handle_settings_files(read.expect("reading files does not panic"), Instant::now());
            }
            read = pipe.read_buf(stdout.buffer()), if stdout_is_open && may_read => {
                stdout_is_open = read.inspect(|&bytes| pacing::note_transfer(bytes)).is_ok_and(|bytes| bytes > 0);
                stdout.decode(run, sink, stdout_is_open);
            }
            bytes = stderr.read(), if stderr_is_open && !is_congested => {
                stderr_is_open = bytes.is_some();
                run.handle_stderr(bytes, Instant::now());
                if let Some(bytes) = bytes.filter(|bytes| setup.forwards_stderr && !bytes.is_empty()) {
                    sink.notify(Notice::Driver(DriverEvent::Stderr { text: String::from_utf8_lossy(bytes).into() }));
                }
            }
            () = sink.decongested(), if is_congested => {}
            () = &mut timer, if deadline.is_some() => {}
        }
    }

    // The process is gone, but its last messages may still wait for the reader.
    drop((pipe, stderr, exit));
    while let (Some(_), Some(inputs)) = (driver.run.poll_spilled(), &mut driver.inputs) {
        let input = inputs.recv().await;
        driver.take_all(input);
        stdout.move_spilled(&mut driver.run, sink).await;
        driver.run.poll_read(false, Instant::now());
        driver.carry_out();
    }
    Ok(stdout.into_loss())
}

struct Driver<'a, S> {
    run: Run,
    sink: &'a S,
    /// `None` once the app is gone.
    inputs: Option<UnboundedReceiver<Input>>,
    stdin: Option<Writer>,
    signal: Box<dyn Fn(Signal) + Send>,
    files: Option<JoinHandle<Vec<SettingsFile>>>,
    has_ended: bool,
}

impl<S: Sink> Driver<'_, S> {
    /// Takes all that has come, so that a stop overtakes the prompt that came with it.
    fn take_all(&mut self, first: Option<Input>) {
        let now = Instant::now();
        if first.is_none() {
            self.inputs = None;
        }
        let rest = std::iter::from_fn(|| self.inputs.as_mut()?.try_recv().ok());
        for input in [first.unwrap_or(Input::Action(Action::Stop))].into_iter().chain(rest) {
            match input {
                Input::Action(action) => self.run.handle_action(action, now),
                Input::StdinError(error) => self.run.handle_input_error(error, now),
                Input::Stderr(bytes) => self.run.handle_stderr(Some(&bytes), now),
                Input::ProcessError { message, code } => {
                    let cause = match code.as_deref() {
                        Some("ENOENT") => Cause::ExecutableNotFound,
                        Some("EACCES") => Cause::ExecutableLaunchFailed,
                        _ => Cause::ProcessError,
                    };
                    let message = format!("Failed to spawn Claude Code process: {message}");
                    self.run.handle_failure(Failure::new(cause, message).with("code", code), now);
                }
            }
        }
    }

    fn note_written(&mut self, written: io::Result<usize>) {
        match written.inspect(|&bytes| pacing::note_transfer(bytes)) {
            Ok(bytes) => self.run.handle_written(bytes),
            Err(error) => self.run.handle_input_error(error.to_string(), Instant::now()),
        }
    }

    fn carry_out(&mut self) {
        while let Some(output) = self.run.poll_output() {
            match output {
                Output::CloseInput => self.stdin = None,
                Output::Terminate => self.send(Signal::Terminate),
                Output::Kill => self.send(Signal::Kill),
                Output::ReadSettings { rejected, search } => {
                    self.files = Some(tokio::task::spawn_blocking(|| settings_files::read(rejected, search)));
                }
                Output::Deliver(route, line) => _ = self.sink.writer().write(line.as_bytes(), |_| route),
                Output::Event(event) => {
                    self.has_ended |= matches!(event, Event::Ended { .. });
                    self.sink.notify(Notice::Run(event));
                }
            }
        }
    }

    fn send(&mut self, signal: Signal) {
        // The interrupt goes first if it can, since the signal may only end a relay such as ssh.
        let write = self.stdin.as_mut().zip(self.run.poll_write()).map(|(stdin, bytes)| stdin.write(bytes));
        if let Some(written) = write.and_then(FutureExt::now_or_never) {
            self.note_written(written);
        }
        (self.signal)(signal);
    }
}

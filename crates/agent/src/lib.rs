//! The task that runs one query: it joins the process, the decoder and the protocol.

mod connection;
mod inflow;
mod outbox;
mod remote;
mod runtime;
mod spill;
mod stderr;
mod stdin;

use std::panic::AssertUnwindSafe;
use std::time::Instant;

use futures::FutureExt;
use tokio::io::AsyncReadExt;
use tokio::sync::mpsc;

use self::connection::{Connection, Signal};
use self::inflow::Inflow;
pub use self::inflow::MAX_UNCONSUMED_BYTES;
use self::outbox::Address;
pub use self::outbox::{Delivery, Outbox};
pub use self::remote::{Remote, RemoteFeed, remote};
use self::stderr::Stderr;
use self::stdin::Stdin;
use process::Spawning;
use proto::launch::Launch;
use proto::run::{Class, Event, ExitStatus, Failure, Order, Output, Protocol, Route, WarmUp};

/// What JavaScript tells a running query. Dropping the sender stops the query.
pub enum Input {
    Order(Order),
    /// The app has taken this many bytes of messages.
    Consumed(usize),
    /// A process that the app started for us has failed.
    ProcessError {
        message: String,
        code: Option<String>,
    },
    StdinError(String),
    /// What it last wrote to stderr.
    Stderr(Vec<u8>),
}

/// Where the CLI's bytes come from.
pub enum Source {
    Spawned(Spawning),
    Remote(Remote),
}

pub struct Query {
    /// JavaScript's name for the query.
    pub id: u32,
    pub launch: Launch,
    pub source: Source,
    pub warm_up: Option<WarmUp>,
    pub forwards_stderr: bool,
}

pub fn start(query: Query, outbox: &Outbox) -> std::io::Result<mpsc::UnboundedSender<Input>> {
    let (sender, inputs) = mpsc::unbounded_channel();
    let address = outbox.address(query.id);
    // Made here, on the caller's thread, since it reads the environment.
    let inflow = Inflow::new(query.launch.limits.max_message_bytes, address.clone());
    runtime::handle()?.spawn(async move {
        let outcome = AssertUnwindSafe(run(query, inflow, inputs, address.clone())).catch_unwind().await;
        let bug = || {
            Failure::new(Class::Sdk, "internal_error", "claude-agent-native panicked; stderr has the details")
        };
        if let Err(failure) = outcome.unwrap_or_else(|_| Err(bug())) {
            address.send_event(&Event::Ended { exit: ExitStatus::default(), failure: Some(failure) });
        }
    });
    Ok(sender)
}

async fn run(
    query: Query,
    inflow: Inflow,
    mut inputs: mpsc::UnboundedReceiver<Input>,
    address: Address,
) -> Result<(), Failure> {
    let Connection { stdin, mut stdout, stderr, mut exit, signal } =
        Connection::open(query.source, &address).await?;
    let mut driver = Driver {
        inflow,
        protocol: Protocol::new(query.launch, query.warm_up, Instant::now()),
        stdin: Stdin::new(stdin),
        signal,
        address,
        app_is_gone: false,
        last_event: None,
    };
    let mut stderr = Stderr::new(stderr, query.forwards_stderr.then(|| driver.address.clone()));
    let (mut stdout_is_open, mut stderr_is_open, mut is_running) = (true, true, true);
    let mut timer = std::pin::pin!(tokio::time::sleep_until(tokio::time::Instant::now()));

    while driver.last_event.is_none() {
        let now = Instant::now();
        let app_lags = driver.address.is_congested() && is_running && !driver.app_is_gone;
        let paused = app_lags || driver.inflow.is_full() && !driver.protocol.must_read();
        driver.protocol.handle_paused(paused, now);
        driver.protocol.handle_timeout(now);
        driver.carry_out();
        if driver.last_event.is_some() {
            break;
        }
        let deadline = driver.protocol.poll_timeout(now).map(tokio::time::Instant::from_std);
        if let Some(deadline) = deadline.filter(|&deadline| deadline != timer.deadline()) {
            timer.as_mut().reset(deadline);
        }

        tokio::select! {
            biased;
            input = inputs.recv(), if !driver.app_is_gone => {
                driver.take(input);
                // A stop then overtakes the prompt that came with it.
                while let Ok(input) = inputs.try_recv() {
                    driver.take(Some(input));
                }
            }
            written = driver.stdin.write(), if driver.stdin.has_lines() => {
                if let Err(error) = written {
                    driver.protocol.handle_input_error(error.to_string(), Instant::now());
                }
            }
            status = &mut exit, if is_running => {
                is_running = false;
                driver.protocol.handle_exit(status, Instant::now());
            }
            read = stdout.read_buf(driver.inflow.buffer()), if stdout_is_open && !paused => {
                stdout_is_open = read.is_ok_and(|length| length > 0);
                driver.inflow.decode(&mut driver.protocol, stdout_is_open);
            }
            bytes = stderr.read(), if stderr_is_open && !app_lags => {
                stderr_is_open = bytes.is_some();
                driver.protocol.handle_stderr(bytes, Instant::now());
            }
            () = driver.address.decongested(), if app_lags => {}
            () = &mut timer, if deadline.is_some() => {}
        }
    }

    // The process is gone, but its last messages may still wait for the consumer.
    drop((stdout, stderr, exit));
    while driver.inflow.has_spilled() && !driver.app_is_gone {
        driver.take(inputs.recv().await);
        driver.carry_out();
    }
    if let Some(event) = &mut driver.last_event {
        if let (Event::Ended { failure, .. }, Some(lost)) = (&mut *event, driver.inflow.take_failure()) {
            *failure = Some(lost);
        }
        driver.address.send_event(event);
    }
    Ok(())
}

struct Driver {
    protocol: Protocol,
    inflow: Inflow,
    stdin: Stdin,
    signal: Box<dyn Fn(Signal) + Send>,
    address: Address,
    app_is_gone: bool,
    last_event: Option<Event>,
}

impl Driver {
    fn take(&mut self, input: Option<Input>) {
        let now = Instant::now();
        self.app_is_gone |= input.is_none();
        match input.unwrap_or(Input::Order(Order::Stop)) {
            Input::Order(order) => {
                if matches!(order, Order::Stop) {
                    self.inflow.discard_spilled_messages();
                }
                self.protocol.handle_order(order, now);
            }
            Input::Consumed(bytes) => self.inflow.consumed(bytes, &mut self.protocol),
            Input::StdinError(error) => self.protocol.handle_input_error(error, now),
            Input::Stderr(bytes) => self.protocol.handle_stderr(Some(&bytes), now),
            Input::ProcessError { message, code } => {
                let message = format!("Failed to spawn Claude Code process: {message}");
                let (class, error_class) = match code.as_deref() {
                    Some("ENOENT") => (Class::NotFound, "executable_not_found"),
                    Some("EACCES") => (Class::Connection, "executable_launch_failed"),
                    _ => (Class::Connection, "process_error"),
                };
                let failure = Failure::new(class, error_class, message).with("code", code);
                self.protocol.handle_failure(failure, now);
            }
        }
    }

    fn carry_out(&mut self) {
        loop {
            match self.protocol.poll_output() {
                Some(Output::Write(line)) => {
                    if let Err(error) = self.stdin.push(line) {
                        self.protocol
                            .handle_failure(Failure::broken_input(&error.to_string()), Instant::now());
                    }
                }
                Some(Output::DiscardInput) => self.stdin.discard(),
                Some(Output::CloseInput) => self.stdin.close(),
                Some(Output::Terminate) => self.send(Signal::Terminate),
                Some(Output::Kill) => self.send(Signal::Kill),
                Some(Output::Call(frame)) => self.address.send(Route::Call, frame.as_bytes()),
                Some(Output::Event(event @ Event::Ended { .. })) => self.last_event = Some(event),
                Some(Output::Event(event)) => self.address.send_event(&event),
                None if !self.stdin.has_lines() && self.protocol.handle_input_drained() => {}
                None => return,
            }
        }
    }

    fn send(&mut self, signal: Signal) {
        // The interrupt goes first if it can, since the signal may only end a relay such as ssh.
        if self.stdin.has_lines() {
            self.stdin.write().now_or_never();
        }
        (self.signal)(signal);
    }
}

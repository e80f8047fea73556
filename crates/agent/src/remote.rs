//! The pipes of a process that the app started (`spawnClaudeCodeProcess`), whose streams only JavaScript can reach.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use bytes::Bytes;
use futures::FutureExt;
use process::Adopted;
use proto::run::ExitStatus;
use serde::Serialize;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::sync::{mpsc, oneshot};

use crate::batch::BatchSink;
use crate::connection::{Connection, Signal};

/// JavaScript hears of the bytes taken in steps of this size, and pauses the stream when it is far ahead.
const TAKEN_STEP: usize = 256 * 1024;

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum RemoteEvent<'a> {
    Write {
        text: &'a str,
    },
    EndInput,
    Taken {
        bytes: usize,
    },
    Kill {
        #[cfg_attr(test, ts(inline))]
        signal: Signal,
    },
}

pub struct Remote {
    sink: BatchSink,
    stdout: mpsc::UnboundedReceiver<Bytes>,
    written: mpsc::UnboundedReceiver<()>,
    exit: oneshot::Receiver<ExitStatus>,
    tree: Option<Adopted>,
}

/// JavaScript's end of a [`Remote`]. Dropping a sender ends its stream.
pub struct RemoteHandle {
    pub stdout: Option<mpsc::UnboundedSender<Bytes>>,
    /// Says that stdin can take another line.
    pub written: mpsc::UnboundedSender<()>,
    pub exit: Option<oneshot::Sender<ExitStatus>>,
}

pub fn remote(sink: BatchSink, tree: Option<Adopted>) -> (Remote, RemoteHandle) {
    let (stdout, written, exit) = (mpsc::unbounded_channel(), mpsc::unbounded_channel(), oneshot::channel());
    let handle = RemoteHandle { stdout: Some(stdout.0), written: written.0, exit: Some(exit.0) };
    (Remote { sink, stdout: stdout.1, written: written.1, exit: exit.1, tree }, handle)
}

impl Remote {
    pub(super) fn connect(self) -> Connection {
        let sink = self.sink;
        let exit = async move {
            // JavaScript drops its end when its thread ends, and can then stop nothing itself.
            let status = self.exit.await.unwrap_or_default();
            if let Some(tree) = self.tree {
                tree.end().await;
            }
            status
        };
        Connection {
            stdin: Box::new(Stdin { sink: sink.clone(), written: self.written, is_busy: false }),
            stdout: Box::new(Stdout {
                sink: sink.clone(),
                chunks: self.stdout,
                chunk: Bytes::new(),
                taken: 0,
            }),
            stderr: Box::new(tokio::io::empty()),
            exit: exit.boxed(),
            signal: Box::new(move |signal| sink.send(&RemoteEvent::Kill { signal })),
        }
    }
}

struct Stdin {
    sink: BatchSink,
    written: mpsc::UnboundedReceiver<()>,
    is_busy: bool,
}

impl AsyncWrite for Stdin {
    /// Takes all that it is given, so it is only ever given whole lines.
    fn poll_write(mut self: Pin<&mut Self>, context: &mut Context, line: &[u8]) -> Poll<io::Result<usize>> {
        if self.is_busy {
            ready!(self.written.poll_recv(context));
        }
        self.is_busy = true;
        self.sink.send(&RemoteEvent::Write { text: &String::from_utf8_lossy(line) });
        Poll::Ready(Ok(line.len()))
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}

impl Drop for Stdin {
    fn drop(&mut self) {
        self.sink.send(&RemoteEvent::EndInput);
    }
}

struct Stdout {
    sink: BatchSink,
    chunks: mpsc::UnboundedReceiver<Bytes>,
    chunk: Bytes,
    taken: usize,
}

impl AsyncRead for Stdout {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        while self.chunk.is_empty() {
            let Some(chunk) = ready!(self.chunks.poll_recv(context)) else { return Poll::Ready(Ok(())) };
            self.chunk = chunk;
        }
        let length = self.chunk.len().min(buffer.remaining());
        buffer.put_slice(&self.chunk.split_to(length));
        self.taken += length;
        if self.taken >= TAKEN_STEP {
            let bytes = std::mem::take(&mut self.taken);
            self.sink.send(&RemoteEvent::Taken { bytes });
        }
        Poll::Ready(Ok(()))
    }
}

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

use super::connection::{Connection, Signal};
use super::outbox::Address;

/// JavaScript hears of the bytes taken in steps of this size, and pauses the stream when it is far ahead.
const TAKEN_STEP: usize = 256 * 1024;

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "camelCase")]
enum RemoteEvent<'a> {
    Write { text: &'a str },
    EndInput,
    Taken { bytes: usize },
    Kill { signal: Signal },
}

pub struct Remote {
    stdout: mpsc::UnboundedReceiver<Bytes>,
    written: mpsc::UnboundedReceiver<()>,
    exit: oneshot::Receiver<ExitStatus>,
    tree: Option<Adopted>,
}

/// JavaScript's end of a [`Remote`]. Dropping a sender ends its stream.
pub struct RemoteFeed {
    pub stdout: Option<mpsc::UnboundedSender<Bytes>>,
    /// Says that stdin can take another line.
    pub written: mpsc::UnboundedSender<()>,
    pub exit: Option<oneshot::Sender<ExitStatus>>,
}

pub fn remote(tree: Option<Adopted>) -> (Remote, RemoteFeed) {
    let (stdout, written, exit) = (mpsc::unbounded_channel(), mpsc::unbounded_channel(), oneshot::channel());
    let feed = RemoteFeed { stdout: Some(stdout.0), written: written.0, exit: Some(exit.0) };
    (Remote { stdout: stdout.1, written: written.1, exit: exit.1, tree }, feed)
}

impl Remote {
    pub(super) fn connect(self, address: &Address) -> Connection {
        let address = address.clone();
        let exit = async move {
            // JavaScript drops its end when its thread ends, and can then stop nothing itself.
            let status = self.exit.await.unwrap_or_default();
            if let Some(tree) = self.tree {
                tree.end().await;
            }
            status
        };
        Connection {
            stdin: Box::new(Stdin { address: address.clone(), written: self.written, is_busy: false }),
            stdout: Box::new(Stdout {
                address: address.clone(),
                chunks: self.stdout,
                chunk: Bytes::new(),
                taken: 0,
            }),
            stderr: Box::new(tokio::io::empty()),
            exit: exit.boxed(),
            signal: Box::new(move |signal| address.send_event(&RemoteEvent::Kill { signal })),
        }
    }
}

struct Stdin {
    address: Address,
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
        self.address.send_event(&RemoteEvent::Write { text: &String::from_utf8_lossy(line) });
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
        self.address.send_event(&RemoteEvent::EndInput);
    }
}

struct Stdout {
    address: Address,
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
            self.address.send_event(&RemoteEvent::Taken { bytes });
        }
        Poll::Ready(Ok(()))
    }
}

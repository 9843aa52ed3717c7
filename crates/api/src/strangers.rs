//! Connections that have shown no key. Only so many are kept, so they cannot use up the sockets that tills need.

use std::{
    collections::BTreeMap,
    future::{Ready, ready},
    io,
    pin::Pin,
    sync::Arc,
    task::{Context, Poll},
};

use axum::{Extension, middleware::AddExtension};
use axum_server::accept::Accept;
use parking_lot::Mutex;
use tokio::{
    io::{AsyncRead, AsyncWrite, ReadBuf},
    net::TcpStream,
    sync::oneshot,
};
use tower::Layer;

/// Half of the 1,024 files that a process may usually have open. A till shows its key within moments.
const MOST_STRANGERS: usize = 512;

/// Closes the oldest to make room for a new one.
#[derive(Clone, Default)]
pub struct Strangers(Arc<Mutex<Waiting>>);

#[derive(Default)]
struct Waiting {
    arrivals: u64,
    /// Sending closes that connection.
    by_arrival: BTreeMap<u64, oneshot::Sender<()>>,
}

/// Each of a connection's requests carries this.
#[derive(Clone)]
pub struct Visit {
    strangers: Strangers,
    arrival: u64,
}

impl Visit {
    pub fn stop_counting(&self) {
        self.strangers.0.lock().by_arrival.remove(&self.arrival);
    }
}

pub struct Connection {
    stream: TcpStream,
    visit: Visit,
    /// `None` once it has shown a key.
    eviction: Option<oneshot::Receiver<()>>,
}

impl<S> Accept<TcpStream, S> for Strangers {
    type Stream = Connection;
    type Service = AddExtension<S, Visit>;
    type Future = Ready<io::Result<(Connection, Self::Service)>>;

    fn accept(&self, stream: TcpStream, service: S) -> Self::Future {
        let (evict, eviction) = oneshot::channel();
        let mut waiting = self.0.lock();
        waiting.arrivals += 1;
        let visit = Visit { strangers: self.clone(), arrival: waiting.arrivals };
        waiting.by_arrival.insert(visit.arrival, evict);
        if waiting.by_arrival.len() > MOST_STRANGERS
            && let Some((_, oldest)) = waiting.by_arrival.pop_first()
        {
            oldest.send(()).ok();
        }
        let service = Extension(visit.clone()).layer(service);
        ready(Ok((Connection { stream, visit, eviction: Some(eviction) }, service)))
    }
}

impl Connection {
    /// The socket, unless the connection has had to make room.
    fn socket(&mut self, context: &mut Context) -> io::Result<Pin<&mut TcpStream>> {
        if let Some(Poll::Ready(told)) = self.eviction.as_mut().map(|eviction| Pin::new(eviction).poll(context)) {
            self.eviction = None;
            if told.is_ok() {
                return Err(io::ErrorKind::ConnectionAborted.into());
            }
        }
        Ok(Pin::new(&mut self.stream))
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.visit.stop_counting();
    }
}

impl AsyncRead for Connection {
    fn poll_read(mut self: Pin<&mut Self>, context: &mut Context, buffer: &mut ReadBuf) -> Poll<io::Result<()>> {
        self.socket(context)?.poll_read(context, buffer)
    }
}

impl AsyncWrite for Connection {
    fn poll_write(mut self: Pin<&mut Self>, context: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.socket(context)?.poll_write(context, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}

//! The authority on a loopback socket.

use std::{
    io,
    net::{Ipv4Addr, SocketAddr},
    sync::Arc,
    time::{Duration, Instant},
};

use axum::body::{self, Body};
use http::{Request, Response};
use hyper::{body::Incoming, server::conn::http1, service::service_fn};
use hyper_util::rt::TokioIo;
use tokio::{
    net::{TcpListener, TcpSocket},
    sync::Mutex,
};
use tokio_util::task::AbortOnDropHandle;
use uuid::Uuid;

use crate::{
    desk::{Answer, Handled},
    store::Authority,
};

const LARGEST_REQUEST_BYTES: usize = 8 << 20;
/// Work that is quicker than this is not worth another thread.
const QUICK: Duration = Duration::from_millis(2);

/// Listens until dropped.
pub struct Server {
    authority: Arc<Authority>,
    listening: SocketAddr,
    refusing: SocketAddr,
    _refusing_socket: TcpSocket,
    _accepting: AbortOnDropHandle<()>,
}

impl Server {
    pub async fn start(authority: Arc<Authority>) -> io::Result<Self> {
        let any_port = SocketAddr::from((Ipv4Addr::LOCALHOST, 0));
        let listener = TcpListener::bind(any_port).await?;
        // Bound but not listening: connections are truly refused, and no other program can take the port.
        let refusing_socket = TcpSocket::new_v4()?;
        refusing_socket.bind(any_port)?;
        Ok(Self {
            listening: listener.local_addr()?,
            refusing: refusing_socket.local_addr()?,
            _refusing_socket: refusing_socket,
            _accepting: AbortOnDropHandle::new(tokio::spawn(accept(listener, authority.clone()))),
            authority,
        })
    }

    /// Where this taxpayer's requests go. Being down is per taxpayer, so it is a matter of address.
    pub fn address_for(&self, taxpayer: Uuid) -> SocketAddr {
        if self.authority.faults(taxpayer).is_ok_and(|faults| faults.down) { self.refusing } else { self.listening }
    }

    /// The same for the shop's practice terminal.
    pub fn terminal_address_for(&self, shop: Uuid) -> SocketAddr {
        let is_down = self.authority.terminal(shop).faults().is_ok_and(|faults| faults.down);
        if is_down { self.refusing } else { self.listening }
    }
}

/// Takes one request at a time, as the authority's file does.
struct Clerk {
    authority: Arc<Authority>,
    /// Whether the last request was over quickly.
    turn: Mutex<bool>,
}

impl Clerk {
    async fn handle(&self, request: Request<Vec<u8>>) -> io::Result<Handled> {
        let mut was_quick = self.turn.lock().await;
        let (authority, started) = (self.authority.clone(), Instant::now());
        let handle = move || authority.handle(&request, chrono::Utc::now());
        let handled = if *was_quick { handle() } else { tokio::task::spawn_blocking(handle).await? };
        *was_quick = started.elapsed() < QUICK;
        Ok(handled)
    }
}

async fn accept(listener: TcpListener, authority: Arc<Authority>) {
    let clerk = Arc::new(Clerk { authority, turn: Mutex::new(false) });
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        let clerk = clerk.clone();
        let service = service_fn(move |request| answer(clerk.clone(), request));
        tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(stream), service));
    }
}

/// An error makes hyper close the connection without a reply.
async fn answer(clerk: Arc<Clerk>, request: Request<Incoming>) -> io::Result<Response<Body>> {
    let (head, body) = request.into_parts();
    let body = body::to_bytes(Body::new(body), LARGEST_REQUEST_BYTES).await.map_err(io::Error::other)?;
    let handled = clerk.handle(Request::from_parts(head, body.to_vec())).await?;
    // Even a sleep of no length lasts until the timer's next tick.
    if !handled.delay.is_zero() {
        tokio::time::sleep(handled.delay).await;
    }
    match handled.answer {
        Answer::Reply(response) => Ok(response.map(Body::from)),
        Answer::Drop => Err(io::ErrorKind::ConnectionAborted.into()),
    }
}

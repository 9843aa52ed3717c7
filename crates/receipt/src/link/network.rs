//! Raw TCP, usually on port 9100.

use std::{
    io::{self, Read, Write},
    net::{Shutdown, TcpStream, ToSocketAddrs},
    sync::mpsc,
    time::Duration,
};

use sello_core::label;

use super::{
    port::{CONNECT_WAIT, Port, STALL_WAIT, STATUS_WAIT, read_byte},
    trouble::worded,
};

pub fn open(host: &str, port: u16) -> io::Result<TcpStream> {
    // The system's name lookup has no time limit of its own.
    let (sender, resolved) = mpsc::channel();
    let place = (host.to_owned(), port);
    std::thread::Builder::new().spawn(move || sender.send(place.to_socket_addrs()))?;
    let addresses = resolved
        .recv_timeout(CONNECT_WAIT)
        .ok()
        .and_then(Result::ok)
        .ok_or_else(|| worded(io::ErrorKind::Other, label!("printer-name-not-found")))?;

    let mut outcome = Err(worded(io::ErrorKind::Other, label!("printer-name-has-no-address")));
    for address in addresses {
        outcome = outcome.or_else(|_| TcpStream::connect_timeout(&address, CONNECT_WAIT));
    }
    let stream = outcome?;
    stream.set_nodelay(true)?;
    stream.set_write_timeout(Some(STALL_WAIT))?;
    Ok(stream)
}

impl Port for TcpStream {
    fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.write_all(bytes)
    }

    fn hear(&mut self, within: Duration) -> io::Result<Option<u8>> {
        self.set_read_timeout(Some(within))?;
        read_byte(self)
    }

    fn is_two_way(&self) -> bool {
        true
    }

    /// A printer that closes with bytes unread resets the connection.
    fn finish(&mut self) -> io::Result<()> {
        self.shutdown(Shutdown::Write)?;
        self.set_read_timeout(Some(STATUS_WAIT))?;
        match self.read(&mut [0; 64]) {
            Err(error) if !matches!(error.kind(), io::ErrorKind::TimedOut | io::ErrorKind::WouldBlock) => Err(error),
            _ => Ok(()),
        }
    }
}

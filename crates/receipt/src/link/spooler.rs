//! CUPS raw queues. They are one-way: success means queued, not printed.

use std::{
    io::{self, Write},
    process::{Command, Stdio},
};

use sello_core::{label, message};

use super::{
    address::{Found, PrinterLink},
    port::{CONNECT_WAIT, Port, patiently},
    trouble::worded,
};

pub struct SpoolerQueue(String);

pub fn open(name: &str) -> io::Result<SpoolerQueue> {
    if !queues()?.iter().any(|queue| queue.eq_ignore_ascii_case(name)) {
        return Err(worded(io::ErrorKind::Other, label!("printer-not-in-spooler")));
    }
    Ok(SpoolerQueue(name.to_owned()))
}

pub fn find() -> Vec<Found> {
    queues()
        .into_iter()
        .flatten()
        .map(|name| Found {
            label: message!("printer-found-spooler", name = &name),
            link: PrinterLink::Spooler { name },
        })
        .collect()
}

fn queues() -> io::Result<Vec<String>> {
    Ok(run("lpstat", &["-e"], &[])?.lines().map(str::to_owned).collect())
}

impl SpoolerQueue {
    /// Answers "request id is NAME-12 (0 file(s))".
    fn submit(&self, bytes: &[u8]) -> io::Result<String> {
        run("lp", &["-d", &self.0, "-o", "raw"], bytes)
    }
}

impl Port for SpoolerQueue {
    fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.submit(bytes)?;
        Ok(())
    }

    /// A queue would keep the job until the printer is back, so it is withdrawn shortly after.
    fn send_perishable(&mut self, bytes: &[u8]) -> io::Result<()> {
        let answer = self.submit(bytes)?;
        if let Some(job) = answer.split_whitespace().nth(3).map(str::to_owned) {
            std::thread::Builder::new().spawn(move || {
                std::thread::sleep(CONNECT_WAIT);
                run("cancel", &[&job], &[])
            })?;
        }
        Ok(())
    }
}

fn run(program: &str, arguments: &[&str], input: &[u8]) -> io::Result<String> {
    let mut child = Command::new(program)
        .args(arguments)
        .env("LC_ALL", "C")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .map_err(|error| {
            worded(io::ErrorKind::Other, message!("program-cannot-run", program = program, error = error.to_string()))
        })?;
    let stdin = child.stdin.take();
    std::thread::scope(|scope| {
        scope.spawn(|| stdin.map(|mut stdin| stdin.write_all(input)));
        patiently(|| child.try_wait()).or_else(|stalled| child.kill().and_then(|()| child.wait()).and(Err(stalled)))
    })?;
    let output = child.wait_with_output()?;
    if !output.status.success() {
        return Err(io::Error::other(String::from_utf8_lossy(&output.stderr).trim().to_owned()));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

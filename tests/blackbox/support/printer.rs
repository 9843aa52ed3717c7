//! A stand-in printer that can be put in any mood.

use std::{
    io::{ErrorKind, Read, Write},
    net::{SocketAddr, TcpListener},
    sync::{Arc, Mutex},
    thread,
};

use super::{
    Value,
    escpos::{self, Command},
    eventually, json,
};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Mood {
    Ready,
    PaperOut,
    CoverOpen,
    /// Says so only when asked for the printer's own status.
    Offline,
    /// Takes the connection, and ignores all that comes.
    Deaf,
    /// Prints, but answers no status question.
    Silent,
    DropsMidJob,
    /// Takes the start of a job, then neither reads nor answers.
    Jams,
}

#[derive(Clone)]
pub struct Printer {
    mood: Arc<Mutex<Mood>>,
    commands: Arc<Mutex<Vec<Command>>>,
}

/// Settings for a 58 mm printer with a cutter and a drawer.
pub fn settings(link: Value) -> Value {
    let profile = json!({
        "columns": 32, "dots": 384, "code_page": "pc858", "code_page_number": 19,
        "cutter": "partial", "qr": "raster", "band_rows": 128,
    });
    json!({"link": link, "profile": profile, "drawer": true})
}

pub fn network(address: SocketAddr) -> Value {
    settings(json!({"kind": "network", "host": "localhost", "port": address.port()}))
}

impl Printer {
    pub fn new(mood: Mood) -> Self {
        Self { mood: Arc::new(Mutex::new(mood)), commands: Arc::default() }
    }

    pub fn listen(&self, listener: TcpListener) -> SocketAddr {
        let (printer, address) = (self.clone(), listener.local_addr().unwrap());
        thread::spawn(move || listener.incoming().flatten().for_each(|stream| printer.attach(stream)));
        address
    }

    pub fn attach(&self, line: impl Read + Write + Send + 'static) {
        let printer = self.clone();
        thread::spawn(move || printer.serve(line));
    }

    pub fn set(&self, mood: Mood) {
        *self.mood.lock().unwrap() = mood;
    }

    fn serve(&self, mut line: impl Read + Write) {
        let (mut pending, mut chunk) = (Vec::new(), [0; 64]);
        loop {
            match line.read(&mut chunk) {
                Ok(count @ 1..) => pending.extend(&chunk[..count]),
                Err(error) if error.kind() == ErrorKind::TimedOut => continue,
                _ => return,
            }
            while let Some((command, length)) = escpos::next(&pending) {
                pending.drain(..length);
                let mood = *self.mood.lock().unwrap();
                let status: u8 = match (&command, mood) {
                    (Command::Status(_), Mood::Silent) | (_, Mood::Deaf) => continue,
                    (Command::Status(1), Mood::Offline) => 0x1a,
                    (Command::Status(2), Mood::CoverOpen) => 0x16,
                    (Command::Status(2), Mood::PaperOut) => 0x32,
                    (Command::Status(4), Mood::PaperOut) => 0x7e,
                    (Command::Status(_), _) => 0x12,
                    (Command::NewLine, Mood::DropsMidJob) => return,
                    (Command::NewLine, Mood::Jams) => loop {
                        thread::park();
                    },
                    _ => {
                        self.commands.lock().unwrap().push(command);
                        continue;
                    }
                };
                line.write_all(&[status]).ok();
            }
        }
    }

    pub fn count(&self, wanted: &Command) -> usize {
        self.commands.lock().unwrap().iter().filter(|command| *command == wanted).count()
    }

    pub fn commands(&self) -> Vec<Command> {
        self.commands.lock().unwrap().clone()
    }

    /// The text of each job that was printed to its cut.
    pub fn once_printed(&self, count: usize) -> Vec<String> {
        eventually("paper come out", || {
            let commands = self.commands.lock().unwrap();
            let whole =
                commands.split(|command| *command == Command::Init).filter(|job| job.contains(&Command::Cut(66)));
            let papers: Vec<_> =
                whole.map(|job| String::from_utf8_lossy(&escpos::text_bytes(job)).into_owned()).collect();
            (papers.len() >= count).then_some(papers)
        })
    }
}

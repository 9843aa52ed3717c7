//! A webhook receiver on loopback.

use std::{
    collections::HashMap,
    io::{BufRead, BufReader, Read, Write},
    net::TcpListener,
    sync::{Arc, Mutex},
    thread,
};

use super::{Value, eventually};

#[derive(Clone)]
pub struct Hit {
    pub headers: HashMap<String, String>,
    pub raw: String,
    pub body: Value,
}

pub struct Receiver {
    pub url: String,
    hits: Arc<Mutex<Vec<Hit>>>,
    answer: Arc<Mutex<String>>,
}

impl Receiver {
    /// `answer` is a status line, perhaps with headers after it.
    pub fn answering(answer: &str) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/hook", listener.local_addr().unwrap());
        let receiver = Self { url, hits: Arc::default(), answer: Arc::new(Mutex::new(answer.to_owned())) };
        let (hits, answer) = (receiver.hits.clone(), receiver.answer.clone());
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let mut reader = BufReader::new(&stream);
                let head = (&mut reader).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
                let headers: HashMap<_, _> = head
                    .filter_map(|line| line.split_once(": ").map(|(name, value)| (name.to_owned(), value.to_owned())))
                    .collect();
                let (length, mut raw) =
                    (headers.get("content-length").map_or(0, |length| length.parse().unwrap()), String::new());
                if reader.take(length).read_to_string(&mut raw).is_ok() {
                    let answer = answer.lock().unwrap().clone();
                    hits.lock().unwrap().push(Hit {
                        headers,
                        body: serde_json::from_str(&raw).unwrap_or_default(),
                        raw,
                    });
                    write!(&stream, "HTTP/1.1 {answer}\r\ncontent-length: 0\r\nconnection: close\r\n\r\n").ok();
                }
            }
        });
        receiver
    }

    pub fn answer(&self, answer: &str) {
        *self.answer.lock().unwrap() = answer.to_owned();
    }

    pub fn hits(&self) -> Vec<Hit> {
        self.hits.lock().unwrap().clone()
    }

    pub fn once_hit(&self, times: usize) -> Vec<Hit> {
        eventually("webhooks arrive", || Some(self.hits()).filter(|hits| hits.len() >= times))
    }
}

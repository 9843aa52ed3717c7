//! An SMTP server on loopback.

use std::{
    io::{BufRead, BufReader, Write},
    net::{TcpListener, TcpStream},
    sync::{Arc, Mutex},
    thread,
};

use super::{Value, eventually, json};

#[derive(Clone)]
pub struct MailServer {
    port: u16,
    /// Each conversation that ended with a message, as the client spoke it.
    taken: Arc<Mutex<Vec<String>>>,
    answer_to_recipient: Arc<Mutex<&'static str>>,
}

impl MailServer {
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let port = listener.local_addr().unwrap().port();
        let server = Self { port, taken: Arc::default(), answer_to_recipient: Arc::new(Mutex::new("250 Ok")) };
        let serving = server.clone();
        thread::spawn(move || listener.incoming().flatten().for_each(|stream| drop(serving.converse(&stream))));
        server
    }

    pub fn settings(&self) -> Value {
        json!({"host": "127.0.0.1", "port": self.port, "security": "none", "username": "", "from": "till@shop.example"})
    }

    pub fn answer_recipients(&self, answer: &'static str) {
        *self.answer_to_recipient.lock().unwrap() = answer;
    }

    pub fn once_taken(&self, count: usize) -> Vec<String> {
        eventually("mail arrive", || Some(self.taken.lock().unwrap().clone()).filter(|taken| taken.len() >= count))
    }

    fn converse(&self, mut stream: &TcpStream) -> std::io::Result<()> {
        let (mut heard, mut is_in_message) = (String::new(), false);
        write!(stream, "220 mail.shop.example\r\n")?;
        for line in BufReader::new(stream).lines() {
            let line = line?;
            heard += &format!("{line}\n");
            let answer = match line.split(' ').next().unwrap() {
                "." => {
                    is_in_message = false;
                    self.taken.lock().unwrap().push(heard.clone());
                    "250 Queued"
                }
                _ if is_in_message => continue,
                "EHLO" => "250-mail.shop.example\r\n250 AUTH PLAIN",
                "AUTH" => "235 Welcome",
                "RCPT" => *self.answer_to_recipient.lock().unwrap(),
                "DATA" => {
                    is_in_message = true;
                    "354 Go on"
                }
                "QUIT" => "221 Bye",
                _ => "250 Ok",
            };
            stream.write_all(format!("{answer}\r\n").as_bytes())?;
        }
        Ok(())
    }
}

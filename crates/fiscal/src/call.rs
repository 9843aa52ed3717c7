//! A request to an authority, with the only thing that can read its reply.

use crate::{
    reading::Reading,
    transport::{HttpReply, HttpRequest},
};

pub struct Call {
    pub request: HttpRequest,
    reader: ReplyReader,
}

type ReadReply = dyn Fn(&HttpReply) -> Reading + Send + Sync;

pub struct ReplyReader(Box<ReadReply>);

impl Call {
    pub(crate) fn new(request: HttpRequest, read: impl Fn(&HttpReply) -> Reading + Send + Sync + 'static) -> Self {
        Self { request, reader: ReplyReader(Box::new(read)) }
    }

    pub fn split(self) -> (HttpRequest, ReplyReader) {
        (self.request, self.reader)
    }
}

impl ReplyReader {
    /// Takes any bytes at all. Whatever it cannot be sure of is `Event::Unanswered`.
    pub fn read(&self, reply: &HttpReply) -> Reading {
        (self.0)(reply)
    }
}

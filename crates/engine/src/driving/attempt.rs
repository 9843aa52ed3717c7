//! The loop of one attempt: send, commit what came back, and go on until that commit says to stop.

use sello_runtime::Result;

pub(crate) enum Next<Request, Ending> {
    Send(Request),
    End(Ending),
}

/// A request that can stamp or move money is in the ledger before it is handed to `send`, which uses it up.
pub(crate) trait Attempt {
    type Request;
    type Reply;
    type Ending;

    /// No lock of the ledger is held meanwhile.
    async fn send(&mut self, request: Self::Request) -> Self::Reply;

    /// Commits the reply with what it means, and the next request if there is one.
    async fn commit(&mut self, reply: Self::Reply) -> Result<Next<Self::Request, Self::Ending>>;
}

pub(crate) async fn drive<A: Attempt>(mut attempt: A, mut request: A::Request) -> Result<A::Ending> {
    loop {
        let reply = attempt.send(request).await;
        match attempt.commit(reply).await? {
            Next::Send(next) => request = next,
            Next::End(ending) => return Ok(ending),
        }
    }
}

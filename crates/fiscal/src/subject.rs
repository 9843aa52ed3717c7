//! The document that a call is about, and leave to submit it.

use sello_core::{
    document::{Document, State},
    exchange::Past,
};

/// `document` is as it was before the call, since sending changes its state.
pub struct Subject {
    pub document: Document,
    /// What the document says now.
    pub content: Vec<u8>,
    /// Its earlier revisions.
    pub earlier: Vec<Vec<u8>>,
    /// The records that cancel it, where the regime keeps such records.
    pub withdrawals: Vec<Vec<u8>>,
    /// Oldest first.
    pub past: Vec<Past>,
}

/// Leave to submit one document once. Only a document that is not submitted gives one, so a blind retry cannot be
/// written.
pub struct Clearance(Subject);

pub enum BatchItem {
    Filing(Clearance),
    /// It may be repeated. What is sent is the last of its `withdrawals`, or its `content` if it has none.
    Withdrawal(Subject),
}

impl Subject {
    pub fn clear(self) -> Option<Clearance> {
        matches!(self.document.state, State::NotSubmitted { .. }).then_some(Clearance(self))
    }
}

impl Clearance {
    pub fn subject(&self) -> &Subject {
        &self.0
    }

    pub(crate) fn into_subject(self) -> Subject {
        self.0
    }
}

impl BatchItem {
    pub fn subject(&self) -> &Subject {
        match self {
            Self::Filing(clearance) => clearance.subject(),
            Self::Withdrawal(subject) => subject,
        }
    }

    /// The record that is sent.
    pub fn content(&self) -> &[u8] {
        match self {
            Self::Filing(clearance) => &clearance.subject().content,
            Self::Withdrawal(subject) => subject.withdrawals.last().unwrap_or(&subject.content),
        }
    }

    /// An earlier attempt went unanswered.
    pub(crate) fn is_doubted(&self) -> bool {
        self.subject().document.state == State::NotSubmitted { doubted: true }
    }
}

#[cfg(test)]
mod tests {
    use sello_core::{
        document::{Doubt, Purpose},
        sale::Environment,
    };
    use uuid::Uuid;

    use super::*;

    impl Subject {
        /// A document that has never been sent.
        pub(crate) fn with_content(content: impl Into<Vec<u8>>) -> Self {
            let document = Document {
                id: Uuid::nil(),
                tenant_id: Uuid::nil(),
                sale_id: Uuid::nil(),
                regime: String::new(),
                environment: Environment::Sandbox,
                series: "T1".into(),
                ordinal: 1,
                number: "T1-000001".into(),
                state: State::NEW,
                submitted_at: None,
                error: None,
                retry_count: 0,
                purpose: Purpose::Sale,
                supersedes: None,
            };
            Self { document, content: content.into(), earlier: Vec::new(), withdrawals: Vec::new(), past: Vec::new() }
        }
    }

    #[test]
    fn only_a_document_that_is_not_submitted_is_cleared() {
        for (state, is_cleared) in [
            (State::NEW, true),
            (State::NotSubmitted { doubted: true }, true),
            (State::Submitted { doubted: false }, false),
            (State::Unknown { doubt: Doubt::Unanswered }, false),
            (State::Void, false),
        ] {
            let mut subject = Subject::with_content("");
            subject.document.state = state.clone();
            assert_eq!(subject.clear().is_some(), is_cleared, "{state:?}");
        }
    }

    #[test]
    fn a_withdrawal_sends_its_newest_record() {
        let sent = |withdrawals| BatchItem::Withdrawal(Subject { withdrawals, ..Subject::with_content("invoice") });
        assert_eq!(sent(vec!["refused".into(), "newest".into()]).content(), b"newest");
        assert_eq!(sent(Vec::new()).content(), b"invoice");
    }
}

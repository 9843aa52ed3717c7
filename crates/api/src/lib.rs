//! The one router that the window, browsers and other programs all call.
//!
//! A request passes `guard`, which finds out who is calling, and then `repeats`, which honours its idempotency key. Its
//! handler in `routes` asks for a `Caller` with the proof that it needs, calls one use case, and answers with a type of
//! [`wire`] in the caller's language.

mod answers;
mod app;
mod caller;
mod closing;
mod desktop;
mod error;
mod extract;
mod failed_logins;
mod guard;
mod intake;
pub mod kit;
mod language;
mod listener;
mod openapi;
mod own_certificate;
mod passing;
mod peers;
mod repeats;
mod router;
mod routes;
mod routing;
mod site;
mod strangers;
pub mod wire;

pub use app::Assets;
pub use desktop::{Autostart, Desktop};
pub use listener::{Listen, Listening, listen};
pub use openapi::whole_description;
pub use router::router;

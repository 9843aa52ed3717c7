//! Who gets in: staff and their PINs, API keys, and requests that come twice.

pub(crate) mod codes;
pub(crate) mod keys;
pub(crate) mod pins;
pub(crate) mod repeats;
pub(crate) mod sessions;
pub(crate) mod staff;

//! A shop's certificate: taken from a PKCS#12 file once, and kept among its sealed credentials.

use std::sync::OnceLock;

use base64::{Engine, prelude::BASE64_STANDARD};
use chrono::{DateTime, TimeDelta, Utc};
use openssl::{
    asn1::Asn1Time,
    error::ErrorStack,
    hash::MessageDigest,
    pkcs12::Pkcs12,
    pkey::{PKey, Private},
    provider::Provider,
    rsa::Rsa,
    sign::Signer,
    x509::X509,
};
use sello_core::{Invalid, Message, label, message};

use crate::{
    forms::{Field, FieldKind, Values},
    notice::Notice,
    registration::Credentials,
};

pub const FILE: Field = Field::new("certificate", label!("certificate-file"), FieldKind::File);
pub const PASSWORD: Field = Field::new("password", label!("certificate-password"), FieldKind::Secret).if_any();

const KEY: &str = "certificate_key";
/// DER in Base64, one to a line, the shop's own first.
const CHAIN: &str = "certificate_chain";
const EXPIRES: &str = "certificate_expires";
const WARNING_TIME: TimeDelta = TimeDelta::days(30);

/// The shop's side of mutual TLS, in DER.
#[derive(Clone, PartialEq, Eq)]
pub struct ClientTls {
    pub key: Vec<u8>,
    /// The shop's own certificate first.
    pub chain: Vec<Vec<u8>>,
    /// PEM roots that this authority's servers may chain to, besides the system's.
    pub extra_roots: &'static str,
}

fn refuse(message: impl Into<Message>) -> Invalid {
    Invalid::new("invalid_certificate", message)
}

fn broken(error: ErrorStack) -> Invalid {
    refuse(message!("certificate-unusable", error = error.to_string()))
}

/// Adds what was typed to what is held. A file replaces the certificate, and neither it nor its password is kept.
pub fn accept(mut held: Credentials, mut typed: Values, now: DateTime<Utc>) -> Result<Credentials, Invalid> {
    let password = typed.0.remove(PASSWORD.name).unwrap_or_default();
    if let Some(file) = typed.0.remove(FILE.name) {
        held.0.extend(open(&file, &password)?.map(|(name, value)| (name.to_owned(), value)));
    }
    held.0.extend(typed.0);
    check(&held, now)?;
    Ok(held)
}

fn open(encoded: &str, password: &str) -> Result<[(&'static str, String); 3], Invalid> {
    // Many certificate authorities still seal their files with RC2-40, which OpenSSL 3 keeps in this provider.
    static LEGACY: OnceLock<Option<Provider>> = OnceLock::new();
    LEGACY.get_or_init(|| Provider::try_load(None, "legacy", true).ok());

    let file = BASE64_STANDARD.decode(encoded).ok().and_then(|der| Pkcs12::from_der(&der).ok());
    let file = file.ok_or_else(|| refuse(label!("certificate-not-pkcs12")))?;
    let wrong_password = || refuse(label!("certificate-password-wrong"));
    if password.contains('\0') {
        return Err(wrong_password());
    }
    let parsed = file.parse2(password).map_err(|error| {
        let is_password = error.errors().iter().any(|one| one.reason() == Some("mac verify failure"));
        if is_password { wrong_password() } else { broken(error) }
    })?;
    let key = parsed.pkey.ok_or_else(|| refuse(label!("certificate-lacks-key")))?;
    let rsa = key.rsa().map_err(|_| refuse(label!("certificate-not-rsa")))?;
    let (own, issuers): (Vec<X509>, Vec<X509>) = (parsed.cert.into_iter().chain(parsed.ca.into_iter().flatten()))
        .partition(|certificate| certificate.public_key().is_ok_and(|public| public.public_eq(&key)));
    let leaf = own.first().ok_or_else(|| refuse(label!("certificate-lacks-leaf")))?;
    let since_1970 = Asn1Time::from_unix(0).and_then(|start| start.diff(leaf.not_after())).map_err(broken)?;
    let expires =
        DateTime::UNIX_EPOCH + TimeDelta::days(since_1970.days.into()) + TimeDelta::seconds(since_1970.secs.into());
    let chain = std::iter::once(leaf).chain(&issuers).map(|it| it.to_der().map(|der| BASE64_STANDARD.encode(der)));
    Ok([
        (KEY, BASE64_STANDARD.encode(rsa.private_key_to_der().map_err(broken)?)),
        (CHAIN, chain.collect::<Result<Vec<_>, _>>().map_err(broken)?.join("\n")),
        (EXPIRES, expires.to_rfc3339()),
    ])
}

fn expiry(credentials: &Credentials) -> Option<DateTime<Utc>> {
    credentials.get(EXPIRES).parse().ok()
}

/// Refuses a certificate that is missing or has expired.
pub fn check(credentials: &Credentials, now: DateTime<Utc>) -> Result<(), Invalid> {
    match expiry(credentials) {
        None => Err(Invalid::new("certificate_missing", label!("certificate-missing"))),
        Some(end) if end <= now => {
            Err(Invalid::new("certificate_expired", message!("certificate-expired", day = end.date_naive())))
        }
        Some(_) => Ok(()),
    }
}

pub fn expiry_warning(credentials: &Credentials, now: DateTime<Utc>) -> Option<Notice> {
    let end = expiry(credentials).filter(|end| now < *end && *end < now + WARNING_TIME)?;
    Some(Notice::warning("certificate_expires", message!("certificate-expires", day = end.date_naive())))
}

/// The shop's own certificate, as DER in Base64.
pub fn leaf(credentials: &Credentials) -> &str {
    credentials.get(CHAIN).lines().next().unwrap_or_default()
}

pub fn client_tls(
    credentials: &Credentials,
    extra_roots: &'static str,
    now: DateTime<Utc>,
) -> Result<ClientTls, Invalid> {
    check(credentials, now)?;
    let der = |text: &str| BASE64_STANDARD.decode(text).unwrap_or_default();
    Ok(ClientTls {
        key: der(credentials.get(KEY)),
        chain: credentials.get(CHAIN).lines().map(der).collect(),
        extra_roots,
    })
}

pub(crate) fn private_key(der: &[u8]) -> Result<PKey<Private>, ErrorStack> {
    PKey::from_rsa(Rsa::private_key_from_der(der)?)
}

/// RSA with SHA-1 and PKCS#1 v1.5, in Base64.
pub fn sign_sha1(credentials: &Credentials, message: &[u8]) -> Result<String, Invalid> {
    let key = private_key(&BASE64_STANDARD.decode(credentials.get(KEY)).unwrap_or_default()).map_err(broken)?;
    let signature = Signer::new(MessageDigest::sha1(), &key).and_then(|mut signer| signer.sign_oneshot_to_vec(message));
    Ok(BASE64_STANDARD.encode(signature.map_err(broken)?))
}

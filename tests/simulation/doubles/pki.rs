//! A certificate authority that lives as long as the tests do.

use std::sync::LazyLock;

use base64::{Engine, prelude::BASE64_STANDARD};
use openssl::{
    asn1::Asn1Time,
    hash::MessageDigest,
    pkcs12::Pkcs12,
    pkey::{PKey, Private},
    rsa::Rsa,
    x509::{
        X509, X509Name,
        extension::{BasicConstraints, SubjectAlternativeName},
    },
};

pub const PASSWORD: &str = "senha secreta";
pub const FAR_OFF: &str = "20900101000000Z";

pub struct Identity {
    pub key: PKey<Private>,
    pub certificate: X509,
}

pub static ROOT: LazyLock<Identity> = LazyLock::new(|| Identity::new("Test root", new_key(), None, FAR_OFF));
pub static SHOP: LazyLock<Identity> = LazyLock::new(|| Identity::new("Test shop", new_key(), Some(&ROOT), FAR_OFF));

fn new_key() -> PKey<Private> {
    PKey::from_rsa(Rsa::generate(2048).unwrap()).unwrap()
}

impl Identity {
    /// With no issuer, it is a root.
    pub fn new(name: &str, key: PKey<Private>, issuer: Option<&Self>, until: &str) -> Self {
        let (mut subject, mut builder) = (X509Name::builder().unwrap(), X509::builder().unwrap());
        subject.append_entry_by_text("CN", name).unwrap();
        let subject = subject.build();
        builder.set_version(2).unwrap();
        builder.set_subject_name(&subject).unwrap();
        builder.set_issuer_name(issuer.map_or(&subject, |it| it.certificate.subject_name())).unwrap();
        builder.set_not_before(&Asn1Time::from_unix(0).unwrap()).unwrap();
        builder.set_not_after(&Asn1Time::from_str(until).unwrap()).unwrap();
        builder.set_pubkey(&key).unwrap();
        let extension = match issuer {
            None => BasicConstraints::new().critical().ca().build(),
            Some(_) => SubjectAlternativeName::new().dns(name).build(&builder.x509v3_context(None, None)),
        };
        builder.append_extension(extension.unwrap()).unwrap();
        builder.sign(issuer.map_or(&key, |it| &it.key), MessageDigest::sha256()).unwrap();
        Self { key, certificate: builder.build() }
    }

    /// As a manager loads it: a .p12 file in Base64.
    pub fn file(&self) -> String {
        let file = Pkcs12::builder().pkey(&self.key).cert(&self.certificate).build2(PASSWORD);
        BASE64_STANDARD.encode(file.unwrap().to_der().unwrap())
    }
}

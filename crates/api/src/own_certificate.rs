//! A certificate that the shop's server makes for itself, for a shop that has no other.

use std::{
    io,
    path::{Path, PathBuf},
};

use openssl::{
    asn1::Asn1Time,
    bn::{BigNum, MsbOption},
    ec::{EcGroup, EcKey},
    error::ErrorStack,
    hash::MessageDigest,
    nid::Nid,
    pkey::PKey,
    x509::{X509, X509Name},
};
use sello_shop::Result;

const LIFE_DAYS: u32 = 20 * 365;

/// The file holds both key and certificate. It is made once, since paired tills trust no other.
pub(crate) fn in_folder(folder: &Path) -> io::Result<PathBuf> {
    let path = folder.join("server.pem");
    if !path.exists() {
        sello_system::privacy::write_secret(&path, &generate()?)?;
    }
    Ok(path)
}

/// The certificate in that file, in DER.
pub(crate) fn certificate_in(file: &Path) -> io::Result<Vec<u8>> {
    Ok(X509::from_pem(&std::fs::read(file)?)?.to_der()?)
}

fn generate() -> Result<Vec<u8>, ErrorStack> {
    let key = PKey::from_ec_key(EcKey::generate(&*EcGroup::from_curve_name(Nid::X9_62_PRIME256V1)?)?)?;
    let (mut name, mut serial, mut certificate) = (X509Name::builder()?, BigNum::new()?, X509::builder()?);
    name.append_entry_by_nid(Nid::COMMONNAME, "Sello")?;
    serial.rand(127, MsbOption::MAYBE_ZERO, false)?;
    let name = name.build();
    certificate.set_version(2)?;
    certificate.set_serial_number(&*serial.to_asn1_integer()?)?;
    certificate.set_subject_name(&name)?;
    certificate.set_issuer_name(&name)?;
    // A till's clock may be far behind.
    certificate.set_not_before(&*Asn1Time::from_unix(0)?)?;
    certificate.set_not_after(&*Asn1Time::days_from_now(LIFE_DAYS)?)?;
    certificate.set_pubkey(&key)?;
    certificate.sign(&key, MessageDigest::sha256())?;
    Ok([certificate.build().to_pem()?, key.private_key_to_pem_pkcs8()?].concat())
}

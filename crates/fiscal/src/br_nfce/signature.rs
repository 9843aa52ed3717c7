//! The enveloped signature that SEFAZ wants. The writer's bytes are canonical already, so they are digested as they are.

use base64::{Engine, prelude::BASE64_STANDARD};
use openssl::sha::sha1;
use sello_core::Invalid;

use super::notation::NAMESPACE;
use crate::{certificate, registration::Credentials, xml::Xml};

const DSIG: &str = "http://www.w3.org/2000/09/xmldsig#";
const C14N: &str = "http://www.w3.org/TR/2001/REC-xml-c14n-20010315";

pub struct Signed {
    pub element: Xml,
    pub signature: Xml,
    pub digest: String,
}

/// In canonical form the element carries the namespace that it inherits.
pub fn digest(name: &str, attributes: &str, inside: Xml) -> String {
    BASE64_STANDARD.encode(sha1(&inside.inside(&format!("{name} {NAMESPACE} {attributes}")).into_bytes()))
}

pub fn sign(
    credentials: &Credentials,
    name: &str,
    id: &str,
    more_attributes: &str,
    inside: Xml,
) -> Result<Signed, Invalid> {
    let attributes = format!(r#"Id="{id}"{more_attributes}"#);
    let digest = digest(name, &attributes, inside.clone());
    let method = |name: &str, algorithm: &str| Xml::new().inside(&format!(r#"{name} Algorithm="{algorithm}""#));
    let reference = Xml::new()
        .group(
            "Transforms",
            method("Transform", &format!("{DSIG}enveloped-signature")).then([method("Transform", C14N)]),
        )
        .then([method("DigestMethod", &format!("{DSIG}sha1"))])
        .text("DigestValue", &digest);
    let info = method("CanonicalizationMethod", C14N)
        .then([method("SignatureMethod", &format!("{DSIG}rsa-sha1"))])
        .group(&format!(r##"Reference URI="#{id}""##), reference);
    let value = certificate::sign_sha1(
        credentials,
        &info.clone().inside(&format!(r#"SignedInfo xmlns="{DSIG}""#)).into_bytes(),
    )?;
    let key_info = Xml::new().text("X509Certificate", certificate::leaf(credentials)).inside("X509Data");
    let signature = info.inside("SignedInfo").text("SignatureValue", value).group("KeyInfo", key_info);
    Ok(Signed {
        element: inside.inside(&format!("{name} {attributes}")),
        signature: signature.inside(&format!(r#"Signature xmlns="{DSIG}""#)),
        digest,
    })
}

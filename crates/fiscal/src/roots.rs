//! The public roots that an authority's or a provider's certificate may chain to.

use openssl::x509::X509;

pub(crate) fn public_roots() -> Vec<X509> {
    let of_system = rustls_native_certs::load_native_certs().certs;
    let all = of_system.iter().map(|der| &**der).chain(shipped());
    all.flat_map(X509::from_der).collect()
}

/// Windows fetches a root only when its own TLS first needs it, so a new till's store is nearly empty. These are Mozilla's.
#[cfg(windows)]
fn shipped<'a>() -> Vec<&'a [u8]> {
    webpki_root_certs::TLS_SERVER_ROOT_CERTS.iter().map(|der| &**der).collect()
}

#[cfg(not(windows))]
fn shipped<'a>() -> Vec<&'a [u8]> {
    Vec::new()
}

#[cfg(all(test, not(target_os = "linux")))]
mod tests {
    #[test]
    fn the_openssl_that_is_built_in_is_of_the_major_version_that_linux_tests() {
        assert!(openssl::version::version().starts_with("OpenSSL 3."));
    }

    #[test]
    #[cfg(windows)]
    fn a_store_that_has_fetched_nothing_is_made_up_for() {
        let roots: Vec<_> = super::shipped().into_iter().map(|der| super::X509::from_der(der).unwrap()).collect();
        for name in ["AC RAIZ FNMT-RCM", "Sectigo Public Server Authentication Root R46", "ISRG Root X1"] {
            let root = roots.iter().find(|root| format!("{:?}", root.subject_name()).contains(name));
            assert!(super::public_roots().contains(root.expect(name)));
        }
    }
}

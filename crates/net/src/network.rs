//! What all runs share: trusted certificates and proxy settings.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use hyper_util::client::proxy::matcher::Matcher;
use reqwest::{Client, ClientBuilder, Proxy};
use rustls::client::WebPkiServerVerifier;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{CryptoProvider, verify_tls12_signature, verify_tls13_signature};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{CertificateError, ClientConfig, DigitallySignedStruct, RootCertStore, SignatureScheme};
use surefoot_policy::Gate;
use url::Url;

use crate::Failure;
use crate::admission::{Lookup, Resolver};
use crate::origins::{is_loopback, origin_of};

const CONNECT_LIMIT: Duration = Duration::from_secs(10);
/// Shorter than common servers keep a connection, so that a write is not sent into one that is closing.
const IDLE_LIMIT: Duration = Duration::from_millis(1500);
const MAX_RESPONSE_HEADERS: usize = 256;

#[derive(Debug, Clone, Default)]
pub struct NetworkOptions {
    /// A proxy for all but loopback addresses. Without it `HTTPS_PROXY`, `HTTP_PROXY` and `ALL_PROXY` apply.
    pub proxy: Option<String>,
    /// PEM files of authorities to trust beside the system's.
    pub ca_files: Vec<PathBuf>,
}

#[derive(Debug, thiserror::Error)]
pub enum NetworkError {
    #[error("the proxy address is not an http or https URL")]
    Proxy,
    #[error("could not read certificates from {}: {reason}", path.display())]
    Authority { path: PathBuf, reason: String },
}

/// Cheap to make and to clone: the system's certificates are read at the first TLS handshake.
#[derive(Clone)]
pub struct Network {
    verifier: Arc<LazyVerifier>,
    proxies: Arc<Proxies>,
    pub(crate) lookup: Option<Lookup>,
    pub(crate) deck: Option<crate::cassette::Deck>,
}

struct Proxies {
    http: Option<Url>,
    https: Option<Url>,
    /// Passes over the hosts in `NO_PROXY`.
    wanted: Matcher,
}

impl Proxies {
    fn new(http: Option<Url>, https: Option<Url>, exceptions: &str) -> Self {
        // Only whether it matches is used, never this address.
        Self { http, https, wanted: Matcher::builder().all("http://proxy.invalid").no(exceptions).build() }
    }

    fn choose(&self, url: &Url) -> Option<&Url> {
        let proxy = if url.scheme() == "https" { &self.https } else { &self.http };
        let is_wanted = || origin_of(url).parse().is_ok_and(|origin| self.wanted.intercept(&origin).is_some());
        proxy.as_ref().filter(|_| !is_loopback(url) && is_wanted())
    }
}

impl Default for Network {
    /// The system's certificates, and no proxy.
    fn default() -> Self {
        Self::trusting(Vec::new())
    }
}

impl Network {
    pub fn new(options: &NetworkOptions) -> Result<Self, NetworkError> {
        let mut authorities = Vec::new();
        for path in &options.ca_files {
            let fail = |reason: String| NetworkError::Authority { path: path.clone(), reason };
            let found: Vec<_> = CertificateDer::pem_file_iter(path)
                .and_then(Iterator::collect)
                .map_err(|error| fail(error.to_string()))?;
            if found.is_empty() {
                return Err(fail("it holds none in PEM form".into()));
            }
            authorities.extend(found);
        }
        let given = options.proxy.as_deref().map(|text| parse_proxy(text).ok_or(NetworkError::Proxy)).transpose()?;
        let proxy = |name| given.clone().or_else(|| proxy_from_environment(name));
        let exceptions = std::env::var("NO_PROXY").or_else(|_| std::env::var("no_proxy")).unwrap_or_default();
        Ok(Self::with(authorities, Proxies::new(proxy("HTTP_PROXY"), proxy("HTTPS_PROXY"), &exceptions)))
    }

    pub(crate) fn trusting(authorities: Vec<CertificateDer<'static>>) -> Self {
        Self::with(authorities, Proxies::new(None, None, ""))
    }

    fn with(authorities: Vec<CertificateDer<'static>>, proxies: Proxies) -> Self {
        let verifier = Arc::new(LazyVerifier { provider: provider(), authorities, loaded: OnceLock::new() });
        Self { verifier, proxies: Arc::new(proxies), lookup: None, deck: None }
    }

    pub(crate) fn is_proxied(&self, url: &Url) -> bool {
        self.proxies.choose(url).is_some()
    }

    /// A client with a connection pool of its own. It follows no redirect and repeats no request.
    pub(crate) fn client(&self, http2: bool, gate: &Gate) -> Result<Client, Failure> {
        let proxy_hosts = [&self.proxies.http, &self.proxies.https].into_iter().flatten().filter_map(Url::domain);
        let proxy_hosts = proxy_hosts.map(str::to_owned).collect();
        let resolver = Resolver { gate: gate.clone(), proxy_hosts, lookup: self.lookup.clone() };
        Ok(self.builder(http2)?.dns_resolver(resolver).build()?)
    }

    /// The same outside any run's policy, for a service that the configuration names, such as a model.
    pub fn service_client(&self) -> Result<Client, Failure> {
        Ok(self.builder(true)?.build()?)
    }

    fn builder(&self, http2: bool) -> Result<ClientBuilder, Failure> {
        let mut tls = ClientConfig::builder_with_provider(self.verifier.provider.clone())
            .with_safe_default_protocol_versions()
            .map_err(|error| Failure::Other(error.to_string()))?
            .dangerous()
            .with_custom_certificate_verifier(self.verifier.clone())
            .with_no_client_auth();
        tls.alpn_protocols = http2.then(|| b"h2".to_vec()).into_iter().chain([b"http/1.1".to_vec()]).collect();

        let proxies = self.proxies.clone();
        let builder = Client::builder()
            .tls_backend_preconfigured(tls)
            .proxy(Proxy::custom(move |url| proxies.choose(url).cloned()))
            .redirect(reqwest::redirect::Policy::none())
            .retry(reqwest::retry::never())
            .referer(false)
            .connect_timeout(CONNECT_LIMIT)
            .pool_idle_timeout(IDLE_LIMIT)
            .http1_title_case_headers()
            .http1_max_headers(MAX_RESPONSE_HEADERS)
            .http1_ignore_invalid_headers_in_responses(true)
            .http1_allow_obsolete_multiline_headers_in_responses(true);
        Ok(builder)
    }
}

#[allow(deprecated, reason = "ring has no post-quantum key exchange, but builds without CMake")]
pub fn provider() -> Arc<CryptoProvider> {
    Arc::new(rustls::crypto::ring::default_provider())
}

fn parse_proxy(text: &str) -> Option<Url> {
    let url = if text.contains("://") { Url::parse(text) } else { Url::parse(&format!("http://{text}")) };
    url.ok().filter(|url| matches!(url.scheme(), "http" | "https"))
}

fn proxy_from_environment(name: &str) -> Option<Url> {
    let names = [name, "ALL_PROXY"].into_iter().flat_map(|name| [name.to_lowercase(), name.to_owned()]);
    names.filter_map(|name| std::env::var(name).ok()).find_map(|text| parse_proxy(&text))
}

/// The standard verifier, with its roots read on first use.
#[derive(Debug)]
struct LazyVerifier {
    provider: Arc<CryptoProvider>,
    authorities: Vec<CertificateDer<'static>>,
    loaded: OnceLock<Option<Arc<WebPkiServerVerifier>>>,
}

impl LazyVerifier {
    fn load(&self) -> Option<Arc<WebPkiServerVerifier>> {
        let mut roots = RootCertStore::empty();
        roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
        roots.add_parsable_certificates(self.authorities.iter().cloned());
        WebPkiServerVerifier::builder_with_provider(Arc::new(roots), self.provider.clone()).build().ok()
    }
}

impl ServerCertVerifier for LazyVerifier {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        // A self-signed certificate that the user named is its own authority, which path building cannot accept.
        if self.authorities.iter().any(|authority| authority == certificate) {
            rustls::client::verify_server_name(&certificate.try_into()?, name)?;
            return Ok(ServerCertVerified::assertion());
        }
        let verifier = self.loaded.get_or_init(|| self.load()).as_ref().ok_or(CertificateError::UnknownIssuer)?;
        verifier.verify_server_cert(certificate, intermediates, name, ocsp, now)
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        verify_tls12_signature(message, certificate, signed, &self.provider.signature_verification_algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        verify_tls13_signature(message, certificate, signed, &self.provider.signature_verification_algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.provider.signature_verification_algorithms.supported_schemes()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hosts_in_no_proxy_are_reached_directly() {
        let proxies = Proxies::new(None, parse_proxy("proxy.test:3128"), "corp.test, 10.0.0.0/8");
        let urls = ["https://app.test/a", "https://app.corp.test", "https://10.1.1.1", "http://app.test"];
        assert_eq!(urls.map(|url| proxies.choose(&url.parse().unwrap()).is_some()), [true, false, false, false]);
    }
}

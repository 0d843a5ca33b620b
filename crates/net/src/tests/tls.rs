//! Certificates are made here from fixed seeds, so that no key is kept in the repository.

use std::io::{Read, Write};
use std::net::TcpListener;
use std::sync::Arc;

use rustls::crypto::ring::sign::any_eddsa_type;
use rustls::pki_types::CertificateDer;
use rustls::sign::{CertifiedKey, SigningKey, SingleCertAndKey};
use rustls::{ServerConfig, ServerConnection, SignatureScheme, StreamOwned};
use surefoot_protocol::Request;

use super::fetch;
use super::server::reply;
use crate::network::provider;
use crate::{AllowedOrigins, Broker, Failure, Network};

const AUTHORITY: u8 = 1;
const SERVER: u8 = 2;
const SEQUENCE: u8 = 0x30;
const ED25519: &[u8] = b"\x30\x05\x06\x03\x2b\x65\x70";

fn der(tag: u8, parts: &[&[u8]]) -> Vec<u8> {
    let content = parts.concat();
    let length = match (content.len() as u16).to_be_bytes() {
        [0, low @ ..128] => vec![low],
        [0, low] => vec![0x81, low],
        [high, low] => vec![0x82, high, low],
    };
    [vec![tag], length, content].concat()
}

fn key(seed: u8) -> Arc<dyn SigningKey> {
    let pkcs8 = der(SEQUENCE, &[b"\x02\x01\x00", ED25519, b"\x04\x22\x04\x20", &[seed; 32]]);
    any_eddsa_type(&pkcs8.into()).unwrap()
}

fn certificate(subject: u8, issuer: u8, address: [u8; 4]) -> CertificateDer<'static> {
    let name = |seed: u8| der(SEQUENCE, &[b"\x31\x0a\x30\x08\x06\x03\x55\x04\x03\x0c\x01", &[b'0' + seed]]);
    let validity = der(SEQUENCE, &[b"\x17\x0d200101000000Z", b"\x18\x0f99991231235959Z"]);
    let alternative_name = der(SEQUENCE, &[b"\x06\x03\x55\x1d\x11\x04\x08\x30\x06\x87\x04", &address]);
    let extensions = der(0xa3, &[&der(SEQUENCE, &[&alternative_name])]);
    let version_and_serial = b"\xa0\x03\x02\x01\x02\x02\x01\x01";
    let public_key = key(subject).public_key().unwrap().to_vec();
    let body = der(
        SEQUENCE,
        &[version_and_serial, ED25519, &name(issuer), &validity, &name(subject), &public_key, &extensions],
    );
    let signature = key(issuer).choose_scheme(&[SignatureScheme::ED25519]).unwrap().sign(&body).unwrap();
    der(SEQUENCE, &[&body, ED25519, &der(0x03, &[&[0], &signature])]).into()
}

async fn fetch_over_tls(
    shown: CertificateDer<'static>,
    trusted: Vec<CertificateDer<'static>>,
) -> Result<String, Failure> {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("https://{}/", listener.local_addr().unwrap());
    let identity = SingleCertAndKey::from(CertifiedKey::new(vec![shown], key(SERVER)));
    let builder = ServerConfig::builder_with_provider(provider()).with_safe_default_protocol_versions().unwrap();
    let config = builder.with_no_client_auth().with_cert_resolver(Arc::new(identity));
    std::thread::spawn(move || {
        let mut stream = StreamOwned::new(ServerConnection::new(config.into()).unwrap(), listener.accept()?.0);
        stream.read(&mut [0; 4096]).and_then(|_| stream.write_all(reply("200 OK", &[], "private").as_bytes()))
    });
    let broker = Broker::new(&Network::trusting(trusted), AllowedOrigins::new([&url.parse().unwrap()]), "Test", "en");
    fetch(&broker, Request { url, ..Request::default() }).await.map(|(_, body)| body)
}

#[tokio::test]
async fn a_certificate_needs_a_trusted_authority_and_the_right_name() {
    let authority = certificate(AUTHORITY, AUTHORITY, [0; 4]);
    let [right, wrong] = [1, 2].map(|last| certificate(SERVER, AUTHORITY, [127, 0, 0, last]));
    assert_eq!(fetch_over_tls(right.clone(), vec![authority.clone()]).await.as_deref(), Ok("private"));
    assert!(matches!(fetch_over_tls(right, Vec::new()).await, Err(Failure::Certificate(_))));
    assert!(matches!(fetch_over_tls(wrong, vec![authority]).await, Err(Failure::Certificate(_))));
}

#[tokio::test]
async fn a_self_signed_certificate_is_trusted_once_it_is_named() {
    let [right, wrong] = [1, 2].map(|last| certificate(SERVER, SERVER, [127, 0, 0, last]));
    assert_eq!(fetch_over_tls(right.clone(), vec![right]).await.as_deref(), Ok("private"));
    assert!(matches!(fetch_over_tls(wrong.clone(), vec![wrong]).await, Err(Failure::Certificate(_))));
}

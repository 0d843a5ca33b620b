//! The primitives behind `SubtleCrypto`: <https://w3c.github.io/webcrypto/>
//!
//! Script has already checked and normalized the algorithms' names. Nothing here draws random numbers.

mod aes;

use std::num::NonZeroU32;

use ring::{digest, hmac, pbkdf2, signature};
use surefoot_bindings::{Api, Bytes, Cx};

use self::aes::Cipher;

pub fn register(api: &mut Api) {
    api.function("digest", |_: &Cx, hash: String, data: Bytes| {
        Bytes(digest::digest(hash_named(&hash).0.digest_algorithm(), &data.0).as_ref().to_vec())
    })
    .function("hmac", |_: &Cx, hash: String, key: Bytes, data: Bytes| {
        Bytes(hmac::sign(&hmac::Key::new(hash_named(&hash).0, &key.0), &data.0).as_ref().to_vec())
    })
    .function("pbkdf2", |_: &Cx, hash: String, secret: Bytes, salt: Bytes, iterations: u32, length: u32| {
        derive(&hash, &secret.0, &salt.0, iterations, length).map(Bytes)
    })
    .function("aesCtr", |_: &Cx, key: Bytes, counter: Bytes, bits: u32, data: Bytes| {
        Cipher::new(&key.0)?.ctr(&counter.0, bits, data.0).map(Bytes)
    })
    .function("aesCbc", |_: &Cx, encrypt: bool, key: Bytes, iv: Bytes, data: Bytes| {
        let cipher = Cipher::new(&key.0)?;
        if encrypt { cipher.cbc_encrypt(&iv.0, data.0) } else { cipher.cbc_decrypt(&iv.0, data.0) }.map(Bytes)
    })
    .function("aesGcm", |_: &Cx, encrypt: bool, key: Bytes, iv: Bytes, extra: Bytes, tag: u32, data: Bytes| {
        Cipher::new(&key.0)?.gcm(encrypt, &iv.0, &extra.0, tag as usize, data.0).map(Bytes)
    })
    .function("verifyEcdsa", |_: &Cx, hash: String, point: Bytes, signature: Bytes, data: Bytes| {
        verify_ecdsa(&hash, &point.0, &signature.0, &data.0)
    })
    .function(
        "verifyRsa",
        |_: &Cx, pss: bool, hash: String, n: Bytes, e: Bytes, signature: Bytes, data: Bytes| {
            let key = signature::RsaPublicKeyComponents { n: n.0, e: e.0 };
            Some(key.verify(rsa_parameters(pss, &hash)?, &data.0, &signature.0).is_ok())
        },
    );
}

fn hash_named(name: &str) -> (hmac::Algorithm, pbkdf2::Algorithm) {
    match name {
        "SHA-1" => (hmac::HMAC_SHA1_FOR_LEGACY_USE_ONLY, pbkdf2::PBKDF2_HMAC_SHA1),
        "SHA-384" => (hmac::HMAC_SHA384, pbkdf2::PBKDF2_HMAC_SHA384),
        "SHA-512" => (hmac::HMAC_SHA512, pbkdf2::PBKDF2_HMAC_SHA512),
        _ => (hmac::HMAC_SHA256, pbkdf2::PBKDF2_HMAC_SHA256),
    }
}

fn derive(hash: &str, secret: &[u8], salt: &[u8], iterations: u32, length: u32) -> Option<Vec<u8>> {
    // Native code cannot be interrupted, so its work is bounded: in iterations for each 32 bytes.
    const MAX_WORK: u64 = 1 << 24;
    if u64::from(iterations) * u64::from(length.div_ceil(32)) > MAX_WORK {
        return None;
    }
    let iterations = NonZeroU32::new(iterations)?;
    let mut output = vec![0; length as usize];
    pbkdf2::derive(hash_named(hash).1, iterations, salt, secret, &mut output);
    Some(output)
}

/// `None` unless the hash is the usual one for the point's curve.
fn verify_ecdsa(hash: &str, point: &[u8], signature: &[u8], data: &[u8]) -> Option<bool> {
    let algorithm = match (hash, point.len()) {
        ("SHA-256", 65) => &signature::ECDSA_P256_SHA256_FIXED,
        ("SHA-384", 97) => &signature::ECDSA_P384_SHA384_FIXED,
        _ => return None,
    };
    Some(signature::UnparsedPublicKey::new(algorithm, point).verify(data, signature).is_ok())
}

fn rsa_parameters(pss: bool, hash: &str) -> Option<&'static signature::RsaParameters> {
    Some(match (pss, hash) {
        (false, "SHA-1") => &signature::RSA_PKCS1_1024_8192_SHA1_FOR_LEGACY_USE_ONLY,
        (false, "SHA-256") => &signature::RSA_PKCS1_1024_8192_SHA256_FOR_LEGACY_USE_ONLY,
        (false, "SHA-384") => &signature::RSA_PKCS1_2048_8192_SHA384,
        (false, "SHA-512") => &signature::RSA_PKCS1_1024_8192_SHA512_FOR_LEGACY_USE_ONLY,
        (true, "SHA-256") => &signature::RSA_PSS_2048_8192_SHA256,
        (true, "SHA-384") => &signature::RSA_PSS_2048_8192_SHA384,
        (true, "SHA-512") => &signature::RSA_PSS_2048_8192_SHA512,
        _ => return None,
    })
}

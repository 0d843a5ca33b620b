//! Time-based one-time codes: <https://www.rfc-editor.org/rfc/rfc6238>

use std::time::Duration;

use ring::hmac;
use url::Url;

pub struct Totp {
    key: hmac::Key,
    digits: u32,
    period: u64,
}

pub(super) fn is_uri(seed: &str) -> bool {
    seed.trim_start().get(..10).is_some_and(|start| start.eq_ignore_ascii_case("otpauth://"))
}

impl Totp {
    /// Reads base32 as sites show it, in any case and in groups, or the `otpauth://totp/` address in a QR code.
    pub fn parse(seed: &str) -> Result<Self, &'static str> {
        if !is_uri(seed) {
            return Ok(Self { key: key(hmac::HMAC_SHA1_FOR_LEGACY_USE_ONLY, seed)?, digits: 6, period: 30 });
        }
        let url = Url::parse(seed.trim()).map_err(|_| "its otpauth address is malformed")?;
        if !url.host_str().is_some_and(|kind| kind.eq_ignore_ascii_case("totp")) {
            return Err("its address does not start with otpauth://totp/; counter-based codes are not supported");
        }
        let given = |name: &str| Some(url.query_pairs().find(|(key, _)| key.eq_ignore_ascii_case(name))?.1);
        let algorithm = match given("algorithm").map(|name| name.to_uppercase().replace('-', "")).as_deref() {
            None | Some("SHA1") => hmac::HMAC_SHA1_FOR_LEGACY_USE_ONLY,
            Some("SHA256") => hmac::HMAC_SHA256,
            Some("SHA512") => hmac::HMAC_SHA512,
            Some(_) => return Err("its algorithm is not SHA1, SHA256 or SHA512"),
        };
        let digits = given("digits").map_or(Some(6), |text| text.parse().ok());
        let period = given("period").map_or(Some(30), |text| text.parse().ok());
        Ok(Self {
            key: key(algorithm, &given("secret").ok_or("its otpauth address has no `secret`")?)?,
            digits: digits.filter(|digits| (6..=9).contains(digits)).ok_or("its `digits` is not from 6 to 9")?,
            period: period.filter(|period| *period > 0).ok_or("its `period` is not a number of seconds")?,
        })
    }

    /// The code at a time since the Unix epoch.
    pub fn code(&self, time: Duration) -> String {
        let tag = hmac::sign(&self.key, &(time.as_secs() / self.period).to_be_bytes());
        let hash = tag.as_ref();
        let offset = usize::from(hash[hash.len() - 1] & 0xf);
        let number = hash[offset..offset + 4].iter().fold(0, |number, byte| number << 8 | u32::from(*byte));
        format!("{:01$}", (number & 0x7fff_ffff) % 10u32.pow(self.digits), self.digits as usize)
    }

    /// How much longer that code lasts.
    pub fn remaining(&self, time: Duration) -> Duration {
        Duration::from_secs(self.period - time.as_secs() % self.period) - Duration::new(0, time.subsec_nanos())
    }
}

fn key(algorithm: hmac::Algorithm, base32: &str) -> Result<hmac::Key, &'static str> {
    let letters = base32.to_ascii_uppercase().replace(|c: char| c.is_whitespace() || matches!(c, '-' | '='), "");
    // Many sites draw random letters, and so leave bits over in the last.
    let mut lenient = data_encoding::BASE32_NOPAD.specification();
    lenient.check_trailing_bits = false;
    let bytes = lenient.encoding().ok().and_then(|encoding| encoding.decode(letters.as_bytes()).ok());
    let bytes = bytes.filter(|bytes| !bytes.is_empty());
    Ok(hmac::Key::new(algorithm, &bytes.ok_or("it is neither base32 (A to Z, 2 to 7) nor an otpauth:// address")?))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn base32(length: usize) -> String {
        data_encoding::BASE32.encode(&b"1234567890".repeat(7)[..length])
    }

    #[test]
    fn the_codes_of_the_standards_appendix_b() {
        for (algorithm, length, codes) in [
            ("SHA1", 20, ["94287082", "07081804", "65353130"]),
            ("SHA256", 32, ["46119246", "68084774", "77737706"]),
            ("SHA512", 64, ["90693936", "25091201", "47863826"]),
        ] {
            let uri = format!("otpauth://totp/App:ada?secret={}&digits=8&algorithm={algorithm}", base32(length));
            let totp = Totp::parse(&uri).unwrap();
            assert_eq!([59, 1_111_111_109, 20_000_000_000].map(|time| totp.code(Duration::from_secs(time))), codes);
        }
    }

    #[test]
    fn a_seed_is_read_as_sites_show_it() {
        let totp = Totp::parse(" gezd gnbv-gy3t qojq GEZDGNBVGY3TQOJQ\r\n").unwrap();
        assert_eq!(totp.code(Duration::from_secs(59)), "287082");
        assert_eq!(totp.remaining(Duration::from_millis(58_500)), Duration::from_millis(1500));
    }

    #[test]
    fn what_is_no_seed_is_refused() {
        let uris =
            ["hotp/a?secret=GEZDGNBV", "totp/a", "totp/a?secret=GEZDGNBV&period=0", "totp/a?secret=GE&digits=12"];
        for seed in uris.map(|rest| format!("otpauth://{rest}")).iter().map(String::as_str).chain(["", "pass_word1"]) {
            assert!(Totp::parse(seed).is_err(), "{seed}");
        }
    }
}

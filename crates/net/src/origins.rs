//! Sites, and which origins are trustworthy.

pub use surefoot_policy::{as_http, origin_of};
use url::{Host, Url};

pub fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost" || name.ends_with(".localhost"),
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}

/// <https://w3c.github.io/webappsec-secure-contexts/#is-origin-trustworthy>
pub fn is_trustworthy(url: &Url) -> bool {
    url.scheme() == "https" || is_loopback(url)
}

/// <https://html.spec.whatwg.org/multipage/browsers.html#same-site>
pub fn is_same_site(a: &Url, b: &Url) -> bool {
    a.scheme() == b.scheme() && site_of(a).is_some() && site_of(a) == site_of(b)
}

/// The registrable domain, or the host if it has none.
pub fn site_of(url: &Url) -> Option<&str> {
    let Some(domain) = url.domain() else { return url.host_str() };
    let suffixes = domain.rmatch_indices('.').map(|(dot, _)| &domain[dot + 1..]);
    Some(suffixes.into_iter().find(|suffix| !is_public_suffix(suffix)).unwrap_or(domain))
}

/// By shape, not by the public suffix list: a top-level domain, or one like `co.uk`.
fn is_public_suffix(domain: &str) -> bool {
    match domain.split_once('.') {
        None => true,
        Some((second, top)) => {
            top.len() == 2 && ["ac", "co", "com", "edu", "gov", "ne", "net", "or", "org"].contains(&second)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn url(text: &str) -> Url {
        text.parse().unwrap()
    }

    #[test]
    fn sites_ignore_ports_and_subdomains() {
        assert!(is_same_site(&url("https://a.shop.test:1"), &url("https://b.c.shop.test:2")));
        assert!(!is_same_site(&url("https://one.co.zz"), &url("https://two.co.zz")));
        assert!(!is_same_site(&url("http://localhost:1"), &url("http://127.0.0.1:1")));
        assert!(!is_same_site(&url("http://shop.test"), &url("https://shop.test")));
    }
}

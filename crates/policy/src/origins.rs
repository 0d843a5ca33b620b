//! Origins, and the patterns for them that contracts hold.

use std::fmt;
use std::str::FromStr;

use url::Url;

/// The origins that a run may reach without a contract's word. A WebSocket address counts as its HTTP origin.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct AllowedOrigins(Vec<String>);

impl AllowedOrigins {
    pub fn new<'a>(urls: impl IntoIterator<Item = &'a Url>) -> Self {
        Self(urls.into_iter().map(origin_of).collect())
    }

    pub fn allow(&mut self, url: &Url) {
        self.0.push(origin_of(url));
    }

    pub fn allows(&self, url: &Url) -> bool {
        self.0.contains(&origin_of(url))
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }
}

pub fn origin_of(url: &Url) -> String {
    as_http(url.clone()).origin().ascii_serialization()
}

pub fn as_http(mut url: Url) -> Url {
    // Changing one special scheme for another cannot fail.
    let _ = match url.scheme() {
        "ws" => url.set_scheme("http"),
        "wss" => url.set_scheme("https"),
        _ => Ok(()),
    };
    url
}

/// A host without a scheme gets `http` if it has a port or is this machine, and `https` otherwise.
pub fn web_address(text: &str) -> Result<Url, String> {
    let host = text.split('/').next().unwrap_or_default();
    let scheme = match text.contains("://") {
        true => "",
        false if host.contains(':') || matches!(host, "localhost" | "127.0.0.1") => "http://",
        false if host.contains('.') && !host.starts_with('.') => "https://",
        false => return Err("write an address such as http://localhost:3000".into()),
    };
    let url = Url::parse(&format!("{scheme}{text}")).map_err(|error| error.to_string())?;
    if matches!(url.scheme(), "http" | "https" | "ws" | "wss") {
        Ok(url)
    } else {
        Err("it must be http or https".into())
    }
}

/// An origin whose host may start with `*.`, for the names under it, and whose port may be `*`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct OriginPattern {
    url: Url,
    subdomains: bool,
    any_port: bool,
}

impl OriginPattern {
    pub fn matches(&self, url: &Url) -> bool {
        let url = as_http(url.clone());
        let (host, own) = (url.host_str().unwrap_or_default(), self.url.host_str().unwrap_or_default());
        let is_under = || url.domain().is_some() && host.strip_suffix(own).is_some_and(|rest| rest.ends_with('.'));
        url.scheme() == self.url.scheme()
            && (self.any_port || url.port() == self.url.port())
            && if self.subdomains { is_under() } else { host == own }
    }

    /// The one origin that it stands for, if it has no `*`.
    pub fn exact(&self) -> Option<&Url> {
        (!self.subdomains && !self.any_port).then_some(&self.url)
    }
}

impl FromStr for OriginPattern {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim().trim_end_matches('/');
        let (subdomains, any_port) = (text.starts_with("*.") || text.contains("://*."), text.ends_with(":*"));
        let plain = if subdomains { text.replacen("*.", "", 1) } else { text.into() };
        let plain = plain.strip_suffix(":*").map_or(plain.clone(), |rest| format!("{rest}:1"));
        let url = as_http(web_address(&plain)?);
        if url.host_str().is_some_and(|host| host.contains('*')) {
            return Err("`*` may stand only for subdomains, as in https://*.example.com, or for the port".into());
        }
        Ok(Self { url, subdomains, any_port })
    }
}

impl fmt::Display for OriginPattern {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let star = if self.subdomains { "*." } else { "" };
        write!(f, "{}://{star}{}", self.url.scheme(), self.url.host_str().unwrap_or_default())?;
        match self.url.port() {
            _ if self.any_port => write!(f, ":*"),
            Some(port) => write!(f, ":{port}"),
            None => Ok(()),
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
    fn a_socket_counts_as_its_http_origin() {
        let allowed = AllowedOrigins::new([&url("https://app.test/login")]);
        assert!(allowed.allows(&url("wss://app.test:443/live")));
        assert!(!allowed.allows(&url("ws://app.test/live")));
        assert!(!allowed.allows(&url("https://app.test:8443/")));
    }

    #[test]
    fn a_star_stands_for_whole_labels_or_the_port() {
        let matches = |pattern: &str, text| pattern.parse::<OriginPattern>().unwrap().matches(&url(text));
        assert!(matches("https://*.shop.test", "wss://a.b.shop.test/x"));
        assert!(matches("localhost:*", "http://localhost:81"));
        for other in ["https://shop.test", "https://myshop.test", "https://a.shop.test.x.test", "http://a.shop.test"] {
            assert!(!matches("https://*.shop.test", other), "{other}");
        }
        assert!("https://a*.shop.test".parse::<OriginPattern>().is_err());
    }
}

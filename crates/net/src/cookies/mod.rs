//! The cookie jar: <https://httpwg.org/http-extensions/draft-ietf-httpbis-rfc6265bis.html>

mod parse;

use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};
use url::Url;

use crate::origins::{is_same_site, is_trustworthy, site_of};
use parse::{SameSite, SetCookie};

const MAX_COOKIES: usize = 3300;
/// For this long, Chromium still sends a cookie without `SameSite` on a cross-site form post.
const LAX_GRACE: Duration = Duration::from_secs(120);

/// How a request stands to the site of its address.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SiteContext {
    SameSite,
    /// A tab's navigation from another site, with a safe method.
    Navigation,
    UnsafeNavigation,
    CrossSite,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reader {
    Server,
    Script,
}

#[derive(Clone, Serialize, Deserialize)]
struct Cookie {
    set: SetCookie,
    domain: String,
    path: String,
    created: SystemTime,
}

/// Cookies expire in real time, as they belong to the server's world. They are kept in order of creation.
/// Checkpoints store it as it serialises.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Jar(Vec<Cookie>);

impl Jar {
    /// <https://httpwg.org/http-extensions/draft-ietf-httpbis-rfc6265bis.html#name-storage-model>
    pub(crate) fn store(&mut self, url: &Url, context: SiteContext, from: Reader, line: &str) {
        let now = SystemTime::now();
        let Some(mut cookie) = SetCookie::parse(line, now).and_then(|set| Cookie::accept(set, url, now)) else {
            return;
        };
        let restricted = cookie.set.same_site != SameSite::None;
        if (restricted && context == SiteContext::CrossSite) || (from == Reader::Script && cookie.set.http_only) {
            return;
        }
        match self.0.iter_mut().find(|old| old.key() == cookie.key()) {
            Some(old) if old.set.http_only && from == Reader::Script => {}
            Some(old) if old.set.secure && !is_trustworthy(url) => {}
            // Chromium keeps a cookie's place only while its value is the same.
            Some(old) if old.set.value == cookie.set.value => {
                cookie.created = old.created;
                *old = cookie;
            }
            _ => {
                self.0.retain(|old| old.key() != cookie.key());
                self.0.push(cookie);
            }
        }
        self.0.retain(|cookie| cookie.is_live(now));
        if self.0.len() > MAX_COOKIES {
            self.0.remove(0);
        }
    }

    /// <https://httpwg.org/http-extensions/draft-ietf-httpbis-rfc6265bis.html#name-retrieval-algorithm>
    pub(crate) fn line(&self, url: &Url, context: SiteContext, reader: Reader) -> String {
        let now = SystemTime::now();
        let mut cookies: Vec<_> = (self.0.iter())
            .filter(|cookie| cookie.is_live(now) && cookie.matches(url) && cookie.travels_in(context, now))
            .filter(|cookie| reader == Reader::Server || !cookie.set.http_only)
            .collect();
        cookies.sort_by_key(|cookie| std::cmp::Reverse(cookie.path.len()));
        cookies.iter().map(|cookie| cookie.set.pair()).collect::<Vec<_>>().join("; ")
    }

    /// Each cookie's name and value, and whether it is kept from scripts.
    pub(crate) fn contents(&self) -> impl Iterator<Item = (&str, &str, bool)> {
        self.0.iter().map(|cookie| (&*cookie.set.name, &*cookie.set.value, cookie.set.http_only))
    }

    pub(crate) fn read_for_script(&self, url: &str, top_url: &str) -> String {
        script_context(url, top_url).map(|(url, context)| self.line(&url, context, Reader::Script)).unwrap_or_default()
    }

    pub(crate) fn write_for_script(&mut self, url: &str, top_url: &str, line: &str) {
        if let Some((url, context)) = script_context(url, top_url) {
            self.store(&url, context, Reader::Script, line);
        }
    }
}

fn script_context(url: &str, top_url: &str) -> Option<(Url, SiteContext)> {
    let url = Url::parse(url).ok().filter(|url| matches!(url.scheme(), "http" | "https"))?;
    let foreign = Url::parse(top_url).is_ok_and(|top| top.has_host() && !is_same_site(&top, &url));
    Some((url, if foreign { SiteContext::CrossSite } else { SiteContext::SameSite }))
}

impl Cookie {
    fn accept(mut set: SetCookie, url: &Url, now: SystemTime) -> Option<Self> {
        let host = url.host_str()?;
        let site = site_of(url)?;
        let domain = set.domain.clone().unwrap_or_else(|| host.to_owned());
        if !is_within(host, &domain) || !is_within(&domain, site) {
            return None;
        }
        let default_path = || url.path().rsplit_once('/').map(|(folder, _)| folder).filter(|folder| !folder.is_empty());
        let path = set.path.as_deref().or_else(default_path).unwrap_or("/").to_owned();
        let name = set.name.to_ascii_lowercase();
        let host_prefix = name.starts_with("__host-");
        let needs_secure = host_prefix || name.starts_with("__secure-") || set.same_site == SameSite::None;
        if (set.secure && !is_trustworthy(url))
            || (needs_secure && !set.secure)
            || (host_prefix && (set.domain.is_some() || set.path.as_deref() != Some("/")))
        {
            return None;
        }
        if url.domain().is_none() || !host.contains('.') {
            set.domain = None;
        }
        Some(Self { set, domain, path, created: now })
    }

    fn key(&self) -> (&str, &str, bool, &str) {
        (&self.set.name, &self.domain, self.set.domain.is_some(), &self.path)
    }

    fn is_live(&self, now: SystemTime) -> bool {
        self.set.expires.is_none_or(|expires| expires > now)
    }

    fn matches(&self, url: &Url) -> bool {
        let host = url.host_str().unwrap_or_default();
        let in_domain = if self.set.domain.is_some() { is_within(host, &self.domain) } else { host == self.domain };
        let rest = url.path().strip_prefix(&self.path);
        let in_path = rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/') || self.path.ends_with('/'));
        in_domain && in_path && (!self.set.secure || is_trustworthy(url))
    }

    fn travels_in(&self, context: SiteContext, now: SystemTime) -> bool {
        match (self.set.same_site, context) {
            (SameSite::None, _) | (_, SiteContext::SameSite) => true,
            (SameSite::Lax | SameSite::Unset, SiteContext::Navigation) => true,
            (SameSite::Unset, SiteContext::UnsafeNavigation) => now < self.created + LAX_GRACE,
            _ => false,
        }
    }
}

fn is_within(host: &str, domain: &str) -> bool {
    host.strip_suffix(domain).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
}

#[cfg(test)]
mod tests {
    use super::SiteContext::{CrossSite, Navigation, SameSite, UnsafeNavigation};
    use super::*;

    fn jar(url: &str, lines: &[&str]) -> Jar {
        let mut jar = Jar::default();
        lines.iter().for_each(|line| jar.store(&url.parse().unwrap(), SameSite, Reader::Server, line));
        jar
    }

    fn sent(jar: &Jar, url: &str, context: SiteContext) -> String {
        jar.line(&url.parse().unwrap(), context, Reader::Server)
    }

    #[test]
    fn domains_and_paths_bound_a_cookie() {
        let lines = ["a=1; Path=/", "b=2", "c=3; Domain=.shop.test; Path=/", "d=4; Domain=test", "e=5; Domain=x.test"];
        let jar = jar("https://www.shop.test/cart/view", &lines);
        assert_eq!(sent(&jar, "https://www.shop.test/cart", SameSite), "b=2; a=1; c=3");
        assert_eq!(sent(&jar, "https://www.shop.test/cartoon", SameSite), "a=1; c=3");
        assert_eq!(sent(&jar, "https://api.shop.test/cart", SameSite), "c=3");
    }

    #[test]
    fn same_site_decides_what_crosses_sites() {
        let lines =
            ["s=1; SameSite=Strict", "l=1; SameSite=Lax", "u=1", "n=1; SameSite=None; Secure", "x=1; SameSite=None"];
        let jar = jar("http://localhost/", &lines);
        let all =
            [SameSite, Navigation, UnsafeNavigation, CrossSite].map(|context| sent(&jar, "http://localhost/", context));
        assert_eq!(all, ["s=1; l=1; u=1; n=1", "l=1; u=1; n=1", "u=1; n=1", "n=1"]);
    }

    #[test]
    fn script_neither_reads_nor_replaces_an_http_only_cookie() {
        let url = "http://shop.test/";
        let mut jar = jar(url, &["id=1; HttpOnly", "needs=tls; Secure"]);
        for line in ["id=2", "own=1; HttpOnly", "theme=dark", "bare"] {
            jar.write_for_script(url, url, line);
        }
        assert_eq!(jar.read_for_script(url, url), "theme=dark; bare");
        assert_eq!(sent(&jar, url, SameSite), "id=1; theme=dark; bare");
    }

    #[test]
    fn a_past_date_removes_a_cookie_however_it_is_spelled() {
        for end in
            ["Max-Age=0", "expires=Thu, 01 Jan 1970 00:00:00 UTC", "Expires=Sun Nov 06 1994 08:49:37 GMT+0100 (CET)"]
        {
            let jar =
                jar("http://shop.test/", &["a=1", "b=2; Expires=Fri, 01-Jan-2999 00:00:00 GMT", &format!("a=; {end}")]);
            assert_eq!(sent(&jar, "http://shop.test/", SameSite), "b=2", "{end}");
        }
    }
}

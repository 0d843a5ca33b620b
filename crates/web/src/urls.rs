//! <https://url.spec.whatwg.org/>

use std::borrow::Cow;

use encoding_rs::{EncoderResult, Encoding, UTF_8};
use surefoot_bindings::{Api, Cx, Result, Value};
use url::{Url, form_urlencoded, quirks};

use crate::encoding::named;

pub fn register(api: &mut Api) {
    api.function("urlResolve", |_: &Cx, input: String, base: Option<String>| {
        let base = base.and_then(|base| Url::parse(&base).ok());
        Url::options().base_url(base.as_ref()).parse(&input).ok().map(String::from)
    })
    .function("urlResolveAs", |_: &Cx, input: String, base: String, encoding: String| {
        resolve_as(&input, &base, named(&encoding))
    })
    .function("urlParts", parts)
    .function("urlWith", |_: &Cx, href: String, part: String, value: String| match Url::parse(&href) {
        Ok(mut url) => {
            set_part(&mut url, &part, &value);
            url.into()
        }
        Err(_) => href,
    })
    .function("formParse", |_: &Cx, query: String| {
        form_urlencoded::parse(query.as_bytes()).into_owned().collect::<Vec<_>>()
    })
    .function("formEncode", |_: &Cx, text: String, encoding: Option<String>| {
        form_urlencoded::byte_serialize(&encoding.map_or(UTF_8, |name| named(&name)).encode(&text).0)
            .collect::<String>()
    });
}

fn resolve_as(input: &str, base: &str, encoding: &'static Encoding) -> Option<String> {
    let base = Url::parse(base).ok();
    let options = Url::options().base_url(base.as_ref());
    options.encoding_override(Some(&|query| encode_query(query, encoding))).parse(input).ok().map(String::from)
}

/// <https://url.spec.whatwg.org/#string-percent-encode-after-encoding>, short of the percent-encoding.
fn encode_query<'a>(mut query: &str, encoding: &'static Encoding) -> Cow<'a, [u8]> {
    let (mut encoder, mut bytes, mut scratch) = (encoding.output_encoding().new_encoder(), Vec::new(), [0; 1024]);
    loop {
        let (result, read, written) = encoder.encode_from_utf8_without_replacement(query, &mut scratch, true);
        bytes.extend(&scratch[..written]);
        query = &query[read..];
        match result {
            EncoderResult::InputEmpty => return bytes.into(),
            EncoderResult::Unmappable(lacking) => bytes.extend(format!("%26%23{}%3B", u32::from(lacking)).bytes()),
            EncoderResult::OutputFull => {}
        }
    }
}

fn parts(cx: &Cx, href: String) -> Result<Value> {
    let Ok(url) = Url::parse(&href) else { return Ok(Value::NULL) };
    let object = cx.realm.object();
    for (name, text) in [
        ("href", quirks::href(&url)),
        ("origin", &quirks::origin(&url)),
        ("protocol", quirks::protocol(&url)),
        ("username", quirks::username(&url)),
        ("password", quirks::password(&url)),
        ("host", quirks::host(&url)),
        ("hostname", quirks::hostname(&url)),
        ("port", quirks::port(&url)),
        ("pathname", quirks::pathname(&url)),
        ("search", quirks::search(&url)),
        ("hash", quirks::hash(&url)),
    ] {
        cx.realm.define(&object, &cx.string(name), cx.string(text))?;
    }
    Ok(object)
}

/// The setters of `URL` ignore a value that they cannot use.
fn set_part(url: &mut Url, part: &str, value: &str) {
    match part {
        "protocol" => _ = quirks::set_protocol(url, value),
        "username" => _ = quirks::set_username(url, value),
        "password" => _ = quirks::set_password(url, value),
        "host" => _ = quirks::set_host(url, value),
        "hostname" => _ = quirks::set_hostname(url, value),
        "port" => _ = quirks::set_port(url, value),
        "pathname" => quirks::set_pathname(url, value),
        "search" => quirks::set_search(url, value),
        "hash" => quirks::set_hash(url, value),
        _ => {}
    }
}

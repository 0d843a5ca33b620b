//! The fields of a multipart body. Only the form that browsers write is accepted: servers differ on any other.

use memchr::memmem;

use super::json::Json;

/// A file's value is its name.
pub(super) fn fields(body: &[u8], media_type: &str) -> Option<Json> {
    let (kind, boundary) = media_type.split_once(';')?;
    let boundary = boundary.trim().strip_prefix("boundary=")?.trim_matches('"');
    let is_plain = !boundary.is_empty() && boundary.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
    if !is_plain || !kind.trim().eq_ignore_ascii_case("multipart/form-data") {
        return None;
    }
    let delimiter = format!("--{boundary}");
    let finder = memmem::Finder::new(&delimiter);
    let mut rest = body.strip_prefix(delimiter.as_bytes())?;
    let mut fields = Vec::new();
    while !matches!(rest, b"--" | b"--\r\n") {
        let end = finder.find(rest)?;
        fields.push(field(rest[..end].strip_prefix(b"\r\n")?.strip_suffix(b"\r\n")?)?);
        rest = &rest[end + delimiter.len()..];
    }
    Some(Json::Map(fields))
}

fn field(part: &[u8]) -> Option<(String, Json)> {
    let end = memmem::find(part, b"\r\n\r\n")?;
    let (head, content) = (str::from_utf8(&part[..end]).ok()?, &part[end + 4..]);
    let mut lines = head.split("\r\n");
    let (name, rest) = lines.next()?.strip_prefix("Content-Disposition: form-data; name=\"")?.split_once('"')?;
    let value = match rest {
        "" => str::from_utf8(content).ok()?,
        _ => rest.strip_prefix("; filename=\"")?.strip_suffix('"').filter(|file| !file.contains('"'))?,
    };
    let is_file_type = |line: &str| !rest.is_empty() && line.starts_with("Content-Type: ") && !line.contains('\n');
    (lines.all(is_file_type) && !name.contains(['\\', '\n'])).then(|| (name.into(), Json::Text(value.into())))
}

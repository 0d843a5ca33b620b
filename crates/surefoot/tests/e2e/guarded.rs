//! A small app with a login, for the tests of recoveries and checkpoints. Its routes are under `/auth/`.

use std::collections::HashSet;

#[derive(Default)]
pub struct Logins {
    valid: HashSet<String>,
    issued: usize,
    /// The writes that were accepted.
    pub saved: usize,
}

impl Logins {
    pub fn revoke(&mut self) {
        self.valid.clear();
    }

    /// The status, a header and the body.
    pub fn answer(&mut self, path: &str, head: &[String]) -> (String, String, Vec<u8>) {
        let plain = "Cache-Control: no-store".to_owned();
        let cookies = head.iter().filter(|line| line.to_lowercase().starts_with("cookie:"));
        let signed_in = cookies.flat_map(|line| line.split([' ', ';'])).any(|pair| self.valid.contains(pair));
        let (status, header) = match path {
            "/auth/login" => {
                self.issued += 1;
                let cookie = format!("login=hushhush{}", self.issued);
                self.valid.insert(cookie.clone());
                ("200", format!("Set-Cookie: {cookie}; Path=/; HttpOnly"))
            }
            _ if !signed_in => ("401", plain),
            "/auth/save" => {
                self.saved += 1;
                ("200", plain)
            }
            _ => ("200", plain),
        };
        (status.into(), header, Vec::new())
    }
}

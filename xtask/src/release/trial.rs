//! Uses an installed binary as a newcomer would.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::{env, fs, thread};

use super::WORKFLOW;
use crate::shell::{Result, command, root, run};

const PAGE: &str = "<!doctype html><title>Till</title><label>Amount <input></label><button>Pay</button><p></p>
<script type=module>
  const euros = new Intl.NumberFormat('de-DE', { style: 'currency', currency: 'EUR' });
  document.querySelector('button').onclick = async () => {
    await fetch('/pay', { method: 'POST' });
    document.querySelector('p').textContent = `Paid ${euros.format(document.querySelector('input').value)}`;
  };
</script>";
const JOURNEY: &str =
    "---\ntimezone: Europe/Berlin\n---\n# Pay\n\n1. Go to \"/\"\n2. Fill in \"Amount\" with \"1234.5\"
3. Click the \"Pay\" button\n4. Expect to see \"Paid 1.234,50 €\"\n";

/// Serves the page, and the archive at `/archive`, until the process ends. Returns the address.
pub fn serve(archive: &Path) -> Result<String> {
    let (listener, archive) = (TcpListener::bind("127.0.0.1:0")?, fs::read(archive)?);
    let address = format!("http://{}", listener.local_addr()?);
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let lines = BufReader::new(&stream).lines().map_while(std::io::Result::ok);
            let head: String = lines.take_while(|line| !line.is_empty()).collect();
            let body = if head.starts_with("GET /archive ") { &archive } else { PAGE.as_bytes() };
            let head = format!(
                "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nConnection: close\r\nContent-Length: {}\r\n\r\n",
                body.len()
            );
            // The client will say if it got too little.
            let _ = stream.write_all(head.as_bytes()).and_then(|()| stream.write_all(body));
        }
    });
    Ok(address)
}

/// Runs a journey that passes and one that fails, with an empty home and no other program on the path.
pub fn alone(surefoot: &Path, home: &Path, site: &str) -> Result {
    fs::create_dir_all(home.join("bin"))?;
    fs::copy(surefoot, home.join("bin/surefoot"))?;
    for (journey, code) in [(JOURNEY.into(), 0), (JOURNEY.replace("Paid", "Refunded"), 1)] {
        fs::write(home.join("journey.md"), journey)?;
        let mut run =
            command(home.join("bin/surefoot"), &format!("run journey.md --base-url {site} --report report.html"));
        let ran = run.current_dir(home).env_clear().env("HOME", home).env("PATH", home.join("bin")).output()?;
        let has_pictures =
            fs::read_to_string(home.join("report.html")).is_ok_and(|report| report.contains("data:image/png"));
        if ran.status.code() != Some(code) || (code == 1 && !has_pictures) {
            let said = [ran.stdout, ran.stderr].concat();
            let wanted = format!("should end with {code} and write a report");
            return Err(format!(
                "{} {wanted}, and ended with {}:\n{}",
                surefoot.display(),
                ran.status,
                String::from_utf8_lossy(&said)
            )
            .into());
        }
    }
    Ok(())
}

/// Runs the workflow's scripts as GitHub's runner would, and returns the folder that the archive was unpacked in.
pub fn workflow(archive: &Path, folder: &Path, site: &str) -> Result<PathBuf> {
    let (project, paths) = (folder.join("project"), folder.join("paths"));
    fs::create_dir_all(&project)?;
    fs::write(project.join("pay.md"), JOURNEY)?;
    fs::write(
        project.join("surefoot.toml"),
        format!("journeys = [\".\"]\n[environments.ci]\nbase_url = \"{site}\"\n"),
    )?;
    fs::write(&paths, "")?;
    let checksum = fs::read_to_string(archive.with_added_extension("sha256"))?;
    let workflow = fs::read_to_string(root().join(WORKFLOW))?;
    for step in workflow.split("run: |\n").skip(1) {
        let path = fs::read_to_string(&paths)?.replace('\n', ":") + &env::var("PATH")?;
        let mut bash = command("bash", "-e -c");
        bash.arg(step.split("\n\n").next().unwrap_or_default()).current_dir(&project).env_clear();
        bash.env("PATH", path).env("HOME", folder).env("RUNNER_TEMP", folder).env("GITHUB_PATH", &paths);
        bash.env("ARCHIVE_URL", format!("{site}/archive"))
            .env("ARCHIVE_SHA256", checksum.split(' ').next().unwrap_or_default());
        // A secret that is not set is empty.
        bash.env("SUREFOOT_KEY", "").env("SUREFOOT_SECRET_PASSWORD", "");
        run(bash)?;
    }
    for (file, words) in [("junit.xml", "<testcase"), ("report.html", "Pay")] {
        if !workflow.contains(&format!("  {file}\n")) || !fs::read_to_string(project.join(file))?.contains(words) {
            return Err(format!("the workflow does not write and upload {file}").into());
        }
    }
    Ok(fs::read_to_string(paths)?.trim_end().into())
}

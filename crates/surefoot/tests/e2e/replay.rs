//! A run is a function of its tape, so real time or chance that leaks into the page shows here.

use surefoot_net::{AllowedOrigins, Network};
use surefoot_runner::session::{Tape, Zygote, replay};
use surefoot_runner::{RunOptions, Verdict};
use url::Url;

use crate::project::{BINARY, Project};

const PAGE: &str = "<input aria-label=Name><button>Send</button><p id=out></p><script>
    document.querySelector('button').onclick = () => setTimeout(async () => {
        const answer = await fetch('/reply?delay=30&body=Sent', { method: 'POST' });
        document.cookie = 'at=' + Date.now();
        out.append([await answer.text(), document.cookie, performance.now(), Math.random(), crypto.randomUUID()]);
    }, 200);
</script>";
const JOURNEY: &str =
    "- Go to \"/\"\n- Type \"{{unique}}\" into \"Name\"\n- Click \"Send\"\n- Expect to see \"Sent,at=\"";

#[tokio::test]
async fn a_run_replays_from_its_tape_without_the_server() {
    let project = Project::new(&[("index.html", PAGE)]);
    let journey = surefoot_journey::compile("j.md".as_ref(), JOURNEY.into(), &|_| false).unwrap();
    let base_url = Url::parse(&project.server.url()).unwrap();
    let zygote = Zygote::start_program(BINARY.as_ref()).unwrap();
    let options = RunOptions {
        zygote: zygote.clone(),
        network: Network::default(),
        allowed: AllowedOrigins::new([&base_url]),
        base_url,
        seed: 1,
        secrets: Default::default(),
        out: None,
        probe: None,
        diagnose: false,
        interrupted: Default::default(),
    };
    let (report, tape) = surefoot_runner::run(&journey, &options, &|_| {}).await;
    assert_eq!(report.verdict, Verdict::Pass, "{:?}", report.reason);

    let requests = project.server.count("/");
    let replayed = replay(&zygote, &Tape::from_bytes(&tape.to_bytes()).unwrap()).await.unwrap();
    assert_eq!(replayed.departure, None);
    assert!(format!("{:?}", replayed.messages).contains("Sent,at="));
    assert_eq!(project.server.count("/"), requests);
}

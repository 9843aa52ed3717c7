use std::{fs, path::Path, process::Command};

use crate::support::{receiver::Receiver, *};

/// Runs the `bash` blocks in order, and looks in their output for each line that starts with `# →`.
#[test]
fn the_examples_in_the_api_manual_work() {
    let manual = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/api.md")).unwrap();
    let script: String = manual.split("```bash\n").skip(1).map(|rest| rest.split_once("```").unwrap().0).collect();
    let (site, receiver) = (Site::demo(), Receiver::answering("200 OK"));
    let mut bash = Command::new("timeout");
    bash.args(["90", "bash", "-euo", "pipefail", "-c", &script]).current_dir(site.path(""));
    let printed =
        run(bash.envs([("SELLO", &site.url), ("KEY", &site.key), ("RECEIVER", &receiver.url)]).env("no_proxy", "*"));
    let promised: Vec<_> = script.lines().filter_map(|line| line.strip_prefix("# → ")).collect();
    assert!(promised.len() > 5);
    promised.iter().for_each(|line| assert!(printed.contains(line), "{line} is not in {printed}"));

    let hit = receiver.once_hit(1).remove(0);
    let verifier = manual.split_once("```python\n").unwrap().1.split_once("```").unwrap().0;
    let check = format!("{verifier}\nimport sys\nprint(is_genuine(*sys.argv[1:4], sys.argv[4].encode()))");
    let secret = fs::read_to_string(site.path("webhook-secret")).unwrap();
    for (body, verdict) in [(hit.raw.clone(), "True"), (hit.raw.replace("completed", "dead"), "False")] {
        let arguments = [
            "-c",
            &check,
            secret.trim(),
            &hit.headers["x-webhook-timestamp"],
            &hit.headers["x-webhook-signature"],
            &body,
        ];
        assert_eq!(run(Command::new("python3").args(arguments)).trim(), verdict);
    }
}

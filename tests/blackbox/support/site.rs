//! A data folder and the `sello serve` running on it.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader, Read},
    ops::Deref,
    path::PathBuf,
    process::{Child, Command, ExitStatus, Stdio},
};

use tempfile::TempDir;

use super::{Api, copy, files_under, json, remove_from, run, until};

pub struct Site {
    folder: TempDir,
    witnesses: TempDir,
    /// An installed one, which finds its folders by itself.
    pub installed: Option<PathBuf>,
    server: Option<Child>,
    pub api: Api,
    pub variables: Vec<(&'static str, String)>,
}

impl Site {
    /// A demo shop that is not being served.
    pub fn stopped() -> Self {
        Self::made_by("init --demo")
    }

    /// The same with no products.
    pub fn empty_shop() -> Self {
        Self::made_by("tenant add --name Empty --regime demo --environment sandbox")
    }

    /// An empty data folder, on a computer that has seen no other.
    pub fn new_computer() -> Self {
        let [folder, witnesses] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        Self { folder, witnesses, installed: None, server: None, api: Api::default(), variables: vec![] }
    }

    /// This very computer's folders. It fails if they are there already, and removes them at the end.
    #[cfg(windows)]
    pub fn this_computer(program: PathBuf) -> Self {
        let shared = std::env::var("ProgramData").unwrap();
        let claim = |name| tempfile::Builder::new().prefix(name).rand_bytes(0).tempdir_in(&shared).unwrap();
        let [folder, witnesses] = ["sello", "sello-witness"].map(claim);
        Self { folder, witnesses, installed: Some(program), server: None, api: Api::default(), variables: vec![] }
    }

    fn made_by(command: &str) -> Self {
        let mut site = Self::new_computer();
        site.cli(command);
        site.api.key = site.cli("key create");
        site
    }

    /// A served demo shop that retries quickly, and whose cashier outwaits a busy test machine.
    pub fn demo() -> Self {
        let mut site = Self::stopped();
        site.start();
        site.quicken();
        site
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.installed.as_ref().map_or_else(|| self.built_program(), Command::new);
        command.args(arguments.split(' ')).envs(self.variables.clone()).current_dir(self.folder.path());
        command
    }

    fn built_program(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sello"));
        if cfg!(unix) {
            // With SIGXFSZ ignored, a file size limit fails writes as a full disk does.
            command = Command::new("sh");
            command.args(["-c", "trap '' XFSZ; exec \"$@\"", "sh", env!("CARGO_BIN_EXE_sello")]);
        }
        command.arg("--data").arg(self.folder.path()).env("SELLO_WITNESS", self.witnesses.path());
        command
    }

    pub fn cli(&self, arguments: &str) -> String {
        run(&mut self.command(arguments)).trim().to_owned()
    }

    /// What a command that must fail says.
    pub fn refusal(&self, arguments: &str) -> String {
        let output = self.command(arguments).output().unwrap();
        assert!(!output.status.success() && output.stdout.is_empty(), "{arguments} did not fail cleanly");
        String::from_utf8(output.stderr).unwrap()
    }

    pub fn start(&mut self) {
        self.start_with("");
        until("the first probe", || {
            self.api.try_send("GET", "/v1/status", None, &[]).unwrap().1["link"]["state"] != "checking"
        });
    }

    pub fn start_with(&mut self, options: &str) {
        let log = File::options().create(true).append(true).open(self.path("log")).unwrap();
        let mut command = self.command(format!("serve --listen 127.0.0.1:0 {options}").trim());
        let server = self.server.insert(command.stdout(Stdio::piped()).stderr(log).spawn().unwrap());
        let first_line = BufReader::new(server.stdout.as_mut().unwrap()).lines().next().expect("serve printed nothing");
        self.api.url = first_line.unwrap().strip_prefix("listening on ").unwrap().to_owned();
    }

    /// What each file in the data folder holds, unpacked, apart from the master key.
    pub fn files(&self) -> Vec<Vec<u8>> {
        let unpack = |file| {
            let stored = fs::read(file).unwrap();
            let mut unpacked = Vec::new();
            let is_packed = flate2::read::MultiGzDecoder::new(&stored[..]).read_to_end(&mut unpacked).is_ok();
            if is_packed { unpacked } else { stored }
        };
        files_under(self.folder.path()).into_iter().filter(|file| !file.ends_with("master.key")).map(unpack).collect()
    }

    pub fn pid(&self) -> String {
        self.server.as_ref().unwrap().id().to_string()
    }

    pub fn kill(&mut self) {
        if let Some(mut server) = self.server.take() {
            server.kill().unwrap();
            server.wait().unwrap();
        }
    }

    pub fn terminate(&mut self) -> ExitStatus {
        if cfg!(unix) {
            run(Command::new("sh").args(["-c", &format!("kill -TERM {}", self.pid())]));
        } else {
            self.cli("stop --force");
        }
        self.once_ended()
    }

    pub fn once_ended(&mut self) -> ExitStatus {
        self.server.take().unwrap().wait().unwrap()
    }

    /// Of the whole stopped computer, witnesses and all.
    pub fn take_image(&self) -> TempDir {
        let image = tempfile::tempdir().unwrap();
        for (folder, name) in [(&self.folder, "data"), (&self.witnesses, "witnesses")] {
            copy(folder.path(), &image.path().join(name));
        }
        image
    }

    pub fn put_back(&self, image: &TempDir) {
        for (folder, name) in [(&self.folder, "data"), (&self.witnesses, "witnesses")] {
            remove_from(folder.path(), "");
            copy(&image.path().join(name), folder.path());
        }
    }

    pub fn crash_and_restart(&mut self) {
        self.kill();
        self.start();
    }

    /// Another taxpayer in the same process.
    pub fn neighbour(&self) -> Api {
        let id = self.cli("tenant add --name Neighbour --regime demo --environment sandbox");
        let api = self.with_key(&self.cli(&format!("key create --tenant {id}")));
        api.quicken();
        api
    }

    pub fn sql(&self, statements: &str) -> rusqlite::Result<()> {
        rusqlite::Connection::open(self.path("ledger.db"))?.execute_batch(statements)
    }

    #[track_caller]
    pub fn product(&self, sku: &str) -> super::Value {
        let found = self.get(&format!("/v1/products?search={sku}&limit=100"));
        super::rows(&found).iter().find(|product| product["sku"] == sku).expect(sku).clone()
    }

    pub fn stock_of(&self, sku: &str) -> String {
        super::text(&self.get(&format!("/v1/products?search={sku}"))["data"][0]["stock"]).to_owned()
    }

    /// The first till as a browser has it, with a manager and a cashier on the staff and the cashier signed in.
    pub fn cashier(&self) -> Api {
        self.ok("PUT", "/v1/staff", json!({"name": "Manager", "role": "manager", "pin": "2468"}));
        self.ok("PUT", "/v1/staff", json!({"name": "Cashier", "role": "cashier", "pin": "1357"}));
        let till =
            self.with_key(super::text(&self.ok("POST", "/session", json!({"token": self.cli("sign-in")}))["key"]));
        till.ok("POST", "/v1/till-session", json!({"pin": "1357"}));
        till
    }

    pub fn second_till(&self) -> Api {
        let till = self.ok("POST", "/v1/tills", json!({"name": "Till 2"}));
        self.with_header("sello-till", super::text(&till["id"]))
    }
}

impl Deref for Site {
    type Target = Api;
    fn deref(&self) -> &Api {
        &self.api
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        self.kill();
    }
}

//! A PostgreSQL of one test's own, and what an office needs of it.

use std::{
    fs::{self, File},
    net::TcpListener,
    os::unix::fs::{MetadataExt, PermissionsExt},
    process::{Child, Command},
    thread,
};

use tempfile::TempDir;

use crate::support::*;

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../scripts/postgres");

pub struct Postgres {
    folder: TempDir,
    server: Option<Child>,
    port: u16,
}

pub fn office_command(url: &str, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sello"));
    command.args(["office", "--database", url]).args(arguments.split(' '));
    command
}

impl Postgres {
    pub fn new() -> Self {
        let mut postgres = Self { folder: tempfile::tempdir().unwrap(), server: None, port: 5432 };
        postgres.start(&[]);
        postgres
    }

    pub fn url(&self) -> String {
        format!("postgres://sello@localhost/postgres?host={}", self.folder.path().display())
    }

    pub fn start(&mut self, options: &[&str]) {
        let log = File::options().create(true).append(true).open(self.folder.path().join("log")).unwrap();
        let mut command = Command::new(SCRIPT);
        command.arg(self.folder.path()).args(["-p", &self.port.to_string()]).args(options);
        self.server = Some(command.stderr(log).spawn().unwrap());
        until("PostgreSQL start", || self.psql("SELECT").output().unwrap().status.success());
    }

    /// Every one of its processes, with no time to write anything.
    pub fn kill(&mut self) {
        let Some(mut server) = self.server.take() else { return };
        let pid = server.id().to_string();
        run(Command::new("sh").args(["-c", &format!("kill -STOP {pid}; pkill -KILL -P {pid}; kill -KILL {pid}")]));
        server.wait().unwrap();
    }

    pub fn sql(&self, statement: &str) -> String {
        run(&mut self.psql(statement)).trim().to_owned()
    }

    pub fn psql(&self, statement: &str) -> Command {
        let mut command = Command::new("psql");
        command.args(["-U", "sello", "-d", "postgres", "-p", &self.port.to_string(), "-Atc", statement, "-h"]);
        command.arg(self.folder.path());
        command
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        // Unlike a kill, this frees its shared memory.
        if let Some(mut server) = self.server.take() {
            let _ = Command::new("kill").args(["-QUIT", &server.id().to_string()]).status();
            let _ = server.wait();
        }
    }
}

#[test]
fn processes_that_start_at_once_migrate_once_and_found_one_chain() {
    let postgres = Postgres::new();
    let keys: Vec<String> = thread::scope(|scope| {
        let starting = [(); 6].map(|()| scope.spawn(|| run(&mut office_command(&postgres.url(), "key create"))));
        starting.map(|process| process.join().unwrap()).into()
    });
    assert!(keys.iter().all(|key| key.starts_with("fsk_test_")));
    assert_eq!(postgres.sql("SELECT (SELECT count(*) FROM chains), count(*) FROM keys"), "1|6");

    postgres.sql("INSERT INTO _sqlx_migrations VALUES (999, 'later', now(), true, '', 0)");
    let older = office_command(&postgres.url(), "invite").output().unwrap();
    assert!(!older.status.success() && contains(&older.stderr, b"999"));
}

#[test]
fn the_database_is_reached_over_tls_only_with_a_certificate_that_is_trusted() {
    let mut postgres = Postgres::new();
    postgres.kill();
    let file = |name: &str| postgres.folder.path().join(name).display().to_string();
    for name in ["own", "other"] {
        let (key, certificate) = (file(&format!("{name}.key")), file(&format!("{name}.crt")));
        let making = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=db -addext subjectAltName=IP:127.0.0.1";
        run(Command::new("openssl").args(making.split(' ')).args(["-keyout", &key, "-out", &certificate]));
        fs::set_permissions(&key, fs::Permissions::from_mode(0o600)).unwrap();
        std::os::unix::fs::chown(&key, Some(fs::metadata(file("")).unwrap().uid()), None).unwrap();
    }
    let [own, other] = ["own.crt", "other.crt"].map(file);
    let settings = [format!("--ssl_cert_file={own}"), format!("--ssl_key_file={}", file("own.key"))];
    postgres.port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    postgres.start(&["-h", "127.0.0.1", "-l", &settings[0], &settings[1]]);

    let url = |root: &str| {
        format!("postgres://sello@127.0.0.1:{}/postgres?sslmode=verify-full&sslrootcert={root}", postgres.port)
    };
    assert!(run(&mut office_command(&url(&own), "key create")).starts_with("fsk_"));
    let distrusting = office_command(&url(&other), "key create").output().unwrap();
    assert!(!distrusting.status.success() && contains(&distrusting.stderr, b"certificate"));
}

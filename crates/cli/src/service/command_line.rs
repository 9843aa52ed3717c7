//! What Windows runs for the service. That line is the only record of the service's folder and options.

use std::{ffi::OsString, io, path::absolute};

use anyhow::Result;
use clap::Parser;
use sello_shop::FolderPath;

use crate::arguments::{Arguments, Serve};

pub(super) struct CommandLine {
    pub folder: FolderPath,
    /// What follows the program's name.
    pub words: Vec<OsString>,
}

impl CommandLine {
    /// A service starts in Windows' own folder, so every path is made absolute.
    pub fn new(folder: FolderPath, options: Serve) -> io::Result<Self> {
        let Serve { listen, tls_cert, tls_key, behind_proxy, self_signed, sign_in, tenant } = options;
        let mut words: Vec<OsString> = ["service", "run", "--listen", &listen].map(Into::into).into();
        let paths = [("--data", Some(folder.to_path_buf())), ("--tls-cert", tls_cert), ("--tls-key", tls_key)];
        for (option, path) in paths {
            if let Some(path) = path {
                words.extend([option.into(), absolute(path)?.into()]);
            }
        }
        let flags = [("--behind-proxy", behind_proxy), ("--self-signed", self_signed), ("--sign-in", sign_in)];
        words.extend(flags.into_iter().filter(|(_, is_set)| *is_set).map(|(flag, _)| flag.into()));
        words.extend(tenant.tenant.map(|id| format!("--tenant={id}").into()));
        Ok(Self { folder, words })
    }

    /// A line that an administrator has made unreadable counts as being on the usual folder, so that it can be replaced.
    pub fn read(line: &str) -> Result<Self> {
        let words = winsplit::split(line);
        let data = Arguments::try_parse_from(&words).ok().and_then(|arguments| arguments.data);
        Ok(Self { folder: FolderPath::at(data)?, words: words.into_iter().skip(1).map(Into::into).collect() })
    }
}

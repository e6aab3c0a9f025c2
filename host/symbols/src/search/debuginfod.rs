//! A client for the servers named in `DEBUGINFOD_URLS`. Only build IDs are sent.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::ensure;
use boardperf_wire::Identity;
use ureq::tls::{Certificate, RootCerts, TlsConfig};

use super::Outcome;
use crate::cache::Provenance;
use crate::{Cache, Elf};

/// For this long, a server that lacked a file or did not answer is not asked again.
const ABSENCE_LASTS: Duration = Duration::from_secs(600);
const MAX_DOWNLOAD_BYTES: u64 = 4 << 30;

#[derive(Default)]
pub struct Client {
    agent: OnceLock<ureq::Agent>,
}

pub struct Request<'a> {
    pub server: &'a str,
    pub identity: &'a Identity,
    /// `debuginfo` or `executable`.
    pub artifact: &'static str,
}

impl Request<'_> {
    pub fn url(&self) -> String {
        let (server, id) = (self.server.trim_end_matches('/'), self.identity.hex());
        format!("{server}/buildid/{}/{}", id.unwrap_or_default(), self.artifact)
    }

    /// The URL without the password that it may hold.
    pub fn shown_url(&self) -> String {
        let url = self.url();
        match (url.split_once("://"), url.rsplit_once('@')) {
            (Some((scheme, _)), Some((_, rest))) => format!("{scheme}://{rest}"),
            _ => url,
        }
    }
}

impl Client {
    /// Downloads the file into the cache, once it has proved to be the right build.
    pub fn fetch(&self, request: &Request, cache: &Cache) -> Result<(), Outcome> {
        let [file_absent, server_absent] =
            [&request.url(), request.server].map(|key| cache.slot("absent", key.as_bytes()));
        if is_recent(&file_absent) {
            return Err(Outcome::Missing);
        }
        if is_recent(&server_absent) {
            return Err(Outcome::NotServed("the server did not answer a few minutes ago".into()));
        }
        self.download(request, cache).map_err(|error| {
            let failure = Outcome::NotServed(format!("{error:#}"));
            let (mark, outcome) = match error.downcast_ref() {
                Some(ureq::Error::StatusCode(404)) => (file_absent, Outcome::Missing),
                Some(ureq::Error::Timeout(_)) => (server_absent, failure),
                _ => return failure,
            };
            // Without the mark, the server is merely asked again.
            let _ = cache.write(&mark, &[]);
            outcome
        })
    }

    fn download(&self, request: &Request, cache: &Cache) -> anyhow::Result<()> {
        let agent = self.agent.get_or_init(agent);
        let body = agent.get(request.url()).call()?.into_body();
        if io::stderr().is_terminal() && body.content_length().is_some_and(|n| n > 10 << 20) {
            eprintln!("downloading {}", request.shown_url());
        }
        let mut draft = cache.draft()?;
        io::copy(&mut body.into_with_config().limit(MAX_DOWNLOAD_BYTES).reader(), &mut draft)?;
        let file = Elf::open(draft.path())?;
        ensure!(file.identity() == *request.identity, "the server sent another build");
        let vacancy = cache.vacancy(request.identity, Provenance::Fetched, file.contents())?;
        drop(file);
        Ok(vacancy.map_or(Ok(()), |path| cache.publish(draft, &path))?)
    }
}

fn is_recent(mark: &Path) -> bool {
    let age = mark.metadata().and_then(|facts| facts.modified()).map(|time| time.elapsed());
    matches!(age, Ok(Ok(age)) if age < ABSENCE_LASTS)
}

fn agent() -> ureq::Agent {
    // The system's authorities, as a company's server is often signed by its own.
    let authorities = rustls_native_certs::load_native_certs().certs;
    let authorities = authorities.iter().map(|der| Certificate::from_der(der).to_owned());
    // The other provider needs a C toolchain and minutes to build.
    #[allow(deprecated)]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::from(authorities))
        .unversioned_rustls_crypto_provider(provider);
    let patience = std::env::var("DEBUGINFOD_TIMEOUT").ok().and_then(|text| text.parse().ok());
    let seconds = |count: u32| Some(Duration::from_secs(count.into()));
    let config = ureq::Agent::config_builder()
        .user_agent(concat!("boardperf/", env!("CARGO_PKG_VERSION")))
        .tls_config(tls.build())
        .timeout_resolve(seconds(5))
        .timeout_connect(seconds(5))
        .timeout_recv_response(seconds(patience.filter(|&count| count > 0).unwrap_or(90)))
        .timeout_recv_body(seconds(1800));
    config.build().into()
}

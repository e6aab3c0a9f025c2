use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use boardperf_symbols::{Cache, Outcome, Search, Symbolizer, Unnamed};
use boardperf_testbed::{Compiler, need, skip};

use crate::program::Program;

fn asking(program: &Program, cache: &str, urls: &[String]) -> Symbolizer {
    let cache = Some(Cache::at(program.path(cache)));
    Symbolizer::new(Search { cache, debuginfod_urls: urls.into(), ..Search::default() })
}

struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

#[test]
fn debians_server_supplies_the_files_once() {
    let program = need!(Program::c(Compiler::Arm64, &[]));
    program.split("served/app", "served/app.debug");
    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let mut command = Command::new(need!(skip::program("debuginfod", "debuginfod")));
    command.args(["-d", ":memory:", "-p", &port.to_string(), "-F"]).arg(program.path("served"));
    let server = Server(
        command
            .env_remove("DEBUGINFOD_URLS")
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap(),
    );

    // The server answers 404 until it has scanned, and a cache remembers that.
    let deadline = Instant::now() + Duration::from_secs(60);
    let cache = (0..).map(|attempt| format!("cache{attempt}")).find(|cache| {
        assert!(Instant::now() < deadline, "the server never had both files");
        thread::sleep(Duration::from_millis(100));
        let has = asking(&program, cache, &[format!("http://127.0.0.1:{port}/")])
            .report(&program.module)
            .contents;
        has.dwarf && has.code
    });
    drop(server);
    program.assert_fully_named(&asking(&program, &cache.unwrap(), &[]));
}

#[test]
fn a_server_that_sends_another_build_is_not_believed() {
    let program = need!(Program::c(Compiler::Arm64, &[]));
    let other = fs::read(need!(Program::c(Compiler::Arm64, &["-no-pie"])).built).unwrap();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://me:secret@{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten().take(2) {
            BufReader::new(&stream).lines().map_while(Result::ok).find(String::is_empty);
            write!(
                stream,
                "HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: {}\r\n\r\n",
                other.len()
            )
            .unwrap();
            stream.write_all(&other).unwrap();
        }
    });
    let symbolizer = asking(&program, "cache", &[url]);
    assert_eq!(program.place(&symbolizer, program.address("main")).frames, Err(Unnamed::NoFile));
    let attempt = symbolizer.report(&program.module).attempts.remove(0);
    assert_eq!(attempt.outcome, Outcome::NotServed("the server sent another build".into()));
    assert!(!attempt.path.to_string_lossy().contains("secret"));
    assert_eq!(fs::read_dir(program.path("cache/symbols")).unwrap().count(), 0);
}

//! A headless Chromium, driven as a user would through its DevTools pipe.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{paths, skip};

const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-sync \
    --disable-background-networking --disable-component-update --remote-debugging-pipe";
/// Ends once all that an input has set off is drawn.
const NEXT_FRAME: &str = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))";

pub struct Chromium {
    child: Child,
    requests: ChildStdin,
    replies: BufReader<ChildStdout>,
    /// Null until there is a tab.
    tab: Value,
    /// Exceptions, console messages, breaches of the page's policy, and requests beyond the file.
    pub complaints: Vec<String>,
    _profile: TempDir,
}

impl Chromium {
    /// With a window of 1400 by 900.
    pub fn start() -> Result<Self> {
        let (program, profile) =
            (skip::program("chromium", "chromium")?, paths::scratch("chromium")?);
        let is_root = profile.path().metadata()?.uid() == 0;
        let mut command = Command::new("sh");
        command
            .args(["-c", r#"exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#, "sh"])
            .arg(program);
        command.args(FLAGS.split_whitespace()).args(is_root.then_some("--no-sandbox"));
        command.arg("--host-resolver-rules=MAP * ~NOTFOUND");
        command.arg(format!("--user-data-dir={}", profile.path().display()));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (requests, replies) =
            child.stdin.take().zip(child.stdout.take()).context("no pipes")?;
        let replies = BufReader::new(replies);
        let mut browser = Self {
            child,
            requests,
            replies,
            tab: Value::Null,
            complaints: Vec::new(),
            _profile: profile,
        };

        let target = browser.call("Target.createTarget", json!({"url": "about:blank"}))?;
        let attach = json!({"targetId": target["targetId"], "flatten": true});
        browser.tab = browser.call("Target.attachToTarget", attach)?["sessionId"].take();
        for domain in ["Runtime", "Log", "Network"] {
            browser.call(&format!("{domain}.enable"), json!({}))?;
        }
        let size = json!({"width": 1400, "height": 900, "deviceScaleFactor": 1, "mobile": false});
        browser.call("Emulation.setDeviceMetricsOverride", size)?;
        Ok(browser)
    }

    /// Opens a file, and waits until an element matches the selector `ready`.
    pub fn open(&mut self, file: &Path, ready: &str) -> Result<()> {
        self.call("Page.navigate", json!({"url": format!("file://{}", file.display())}))?;
        let appears = format!(
            "new Promise((done) => {{
                setInterval(() => document.querySelector({ready:?}) && done(true), 5);
                setTimeout(() => done(false), 120000);
            }})"
        );
        ensure!(self.evaluate(&appears)? == true, "the page never loads: {:?}", self.complaints);
        self.evaluate(NEXT_FRAME).map(drop)
    }

    pub fn evaluate(&mut self, script: &str) -> Result<Value> {
        let request = json!({"expression": script, "awaitPromise": true, "returnByValue": true});
        let mut reply = self.call("Runtime.evaluate", request)?;
        ensure!(
            reply["exceptionDetails"].is_null(),
            "{script}: {}",
            reply["result"]["description"]
        );
        Ok(reply["result"]["value"].take())
    }

    /// The text of each matching element, with single spaces between its parts.
    pub fn texts(&mut self, selector: &str) -> Result<Vec<String>> {
        let text = r#"(it) => it.innerText.replace(/\s+/g, " ").trim()"#;
        let texts =
            self.evaluate(&format!("[...document.querySelectorAll({selector:?})].map({text})"))?;
        Ok(serde_json::from_value(texts)?)
    }

    pub fn text(&mut self, selector: &str) -> Result<String> {
        Ok(self.texts(selector)?.join("\n"))
    }

    /// A point in an element: a share of its width from the left, and pixels from the top.
    pub fn point(&mut self, selector: &str, across: f64, down: f64) -> Result<[f64; 2]> {
        let point = format!("((it) => [it.x + it.width * {across}, it.y + {down}])");
        let element = format!("document.querySelector({selector:?}).getBoundingClientRect()");
        Ok(serde_json::from_value(self.evaluate(&format!("{point}({element})"))?)?)
    }

    pub fn hover(&mut self, to: [f64; 2]) -> Result<()> {
        self.mouse("mouseMoved", "none", to)
    }

    pub fn click(&mut self, at: [f64; 2]) -> Result<()> {
        self.drag(&[at])
    }

    /// Presses at the first point, and lets go at the last.
    pub fn drag(&mut self, path: &[[f64; 2]]) -> Result<()> {
        self.mouse("mousePressed", "left", path[0])?;
        path[1..].iter().try_for_each(|&to| self.mouse("mouseMoved", "left", to))?;
        self.mouse("mouseReleased", "left", path[path.len() - 1])
    }

    /// Presses each of the keys that spaces separate: characters, or names such as `Escape`.
    pub fn press(&mut self, keys: &str) -> Result<()> {
        keys.split(' ').try_for_each(|key| {
            let text = if key.len() == 1 { key } else { "" };
            self.call(
                "Input.dispatchKeyEvent",
                json!({"type": "keyDown", "key": key, "text": text}),
            )?;
            self.evaluate(NEXT_FRAME).map(drop)
        })
    }

    fn mouse(&mut self, kind: &str, button: &str, [x, y]: [f64; 2]) -> Result<()> {
        let event = json!({"type": kind, "button": button, "x": x, "y": y, "clickCount": 1});
        self.call("Input.dispatchMouseEvent", event)?;
        self.evaluate(NEXT_FRAME).map(drop)
    }

    fn call(&mut self, method: &str, params: Value) -> Result<Value> {
        let mut request = json!({"id": 1, "method": method, "params": params});
        if !self.tab.is_null() {
            request["sessionId"] = self.tab.clone();
        }
        self.requests.write_all(format!("{request}\0").as_bytes())?;
        loop {
            let mut bytes = Vec::new();
            self.replies.read_until(0, &mut bytes)?;
            ensure!(bytes.pop() == Some(0), "Chromium ended during {method}");
            let mut reply: Value = serde_json::from_slice(&bytes)?;
            let url = reply["params"]["request"]["url"].as_str().unwrap_or_default();
            match reply["method"].as_str() {
                None if reply["error"].is_null() => return Ok(reply["result"].take()),
                None => bail!("{method}: {}", reply["error"]),
                Some("Inspector.targetCrashed") => bail!("the page crashed during {method}"),
                Some("Network.requestWillBeSent")
                    if url.starts_with("file:") || url == "data:," => {}
                Some(
                    "Runtime.exceptionThrown"
                    | "Runtime.consoleAPICalled"
                    | "Log.entryAdded"
                    | "Network.requestWillBeSent",
                ) => {
                    self.complaints.push(reply["params"].to_string());
                }
                Some(_) => {}
            }
        }
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        self.tab = Value::Null;
        if self.call("Browser.close", json!({})).is_err() {
            self.child.kill().ok();
        }
        self.child.wait().ok();
    }
}

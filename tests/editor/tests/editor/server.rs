//! A rust-analyzer process, and the requests and replies that pass to and from it.

use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::{ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{env, iter, thread};

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value, json};

/// Only a hung server is silent for this long, however busy the machine.
const PATIENCE: Duration = Duration::from_secs(900);

/// The server exits when its input closes, and so with the tests.
pub struct Server {
    input: ChildStdin,
    output: Receiver<Message>,
    requests: i32,
}

impl Server {
    /// Returns once the server has loaded `project` and built its macros.
    pub fn start(project: &Path) -> Self {
        let toolchain = env::var_os("EDITOR_TOOLCHAIN").expect("run these tests with .ci/editor");
        let toolchain = PathBuf::from(toolchain);
        let tools = toolchain.join("bin");
        let path = env::var_os("PATH").unwrap();
        let path = env::join_paths(iter::once(tools.clone()).chain(env::split_paths(&path)));
        #[expect(clippy::zombie_processes, reason = "it serves until the tests exit")]
        let mut process = Command::new(tools.join("rust-analyzer"))
            .env("PATH", path.unwrap())
            .env("CARGO", tools.join("cargo"))
            .env("RUSTC", tools.join("rustc"))
            .env("CARGO_TARGET_DIR", project.join("target"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(std::fs::File::create(project.join("server.log")).unwrap())
            .spawn()
            .unwrap();
        let mut stdout = BufReader::new(process.stdout.take().unwrap());
        let (sender, output) = mpsc::channel();
        thread::spawn(move || {
            iter::from_fn(|| Message::read(&mut stdout).unwrap()).try_for_each(|it| sender.send(it))
        });
        let mut server = Self {
            input: process.stdin.take().unwrap(),
            output,
            requests: 0,
        };
        server.initialize(project, &toolchain);
        server
    }

    fn initialize(&mut self, project: &Path, toolchain: &Path) {
        let settings = json!({
            "rootUri": format!("file://{}", project.display()),
            "capabilities": {
                "general": { "positionEncodings": ["utf-8"] },
                "workspace": { "workspaceEdit": { "documentChanges": true } },
                "experimental": { "serverStatusNotification": true },
            },
            "initializationOptions": {
                // Left to itself, it prefers rustup's toolchain and installs `rust-src` there.
                "cargo": {
                    "sysroot": toolchain,
                    "sysrootSrc": toolchain.join("lib/rustlib/src/rust/library"),
                },
                "checkOnSave": false,
                "cachePriming": { "enable": false },
                "completion": { "autoimport": { "enable": false } },
                "diagnostics": { "experimental": { "enable": true } },
            },
        });
        self.request("initialize", settings).unwrap();
        self.notify("initialized", json!({}));
        loop {
            let Message::Notification(Notification { params, .. }) = self.receive() else {
                continue;
            };
            if params["quiescent"] == true {
                assert_ne!(params["health"], "error", "{params}");
                return;
            }
        }
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.into(), params));
    }

    /// The result, or the server's reason for refusing.
    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, String> {
        self.requests += 1;
        self.send(Request::new(self.requests.into(), method.into(), &params));
        let response = loop {
            if let Message::Response(response) = self.receive() {
                break serde_json::to_value(response).unwrap();
            }
        };
        let error = &response["error"];
        let interrupted = [ErrorCode::ContentModified, ErrorCode::ServerCancelled];
        match error["message"].as_str() {
            None => Ok(response["result"].clone()),
            _ if interrupted.iter().any(|code| error["code"] == *code as i32) => {
                self.request(method, params)
            }
            Some(message) => Err(message.to_owned()),
        }
    }

    fn send(&mut self, message: impl Into<Message>) {
        message.into().write(&mut self.input).unwrap();
    }

    fn receive(&mut self) -> Message {
        let message = self.output.recv_timeout(PATIENCE);
        let message = message.expect("rust-analyzer stopped or hung: see server.log");
        if let Message::Request(request) = &message {
            self.send(Response::new_ok(request.id.clone(), ()));
        }
        message
    }
}

//! The service as a real HTTP client sees it, over loopback.

use std::io::{PipeWriter, Read, Write, pipe};
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use pool_core::{Policy, SharedPool};
use server_example::{Context, KEPT_BODY, MAX_BODY, app};
use tokio::net::TcpListener;
use tokio::runtime::{Builder, Runtime};
use ureq::{Agent, AsSendBody, SendBody};

/// A status and a body.
type Reply = (u16, String);

struct Server {
    address: SocketAddr,
    contexts: Arc<SharedPool<Context>>,
}

impl Server {
    fn start(max: usize) -> Self {
        Self::start_on(Runtime::new().unwrap(), max)
    }

    fn start_on(runtime: Runtime, max: usize) -> Self {
        let contexts = Arc::new(SharedPool::new("contexts", Policy::new().max(max)).unwrap());
        let bound = runtime.block_on(TcpListener::bind((Ipv4Addr::LOCALHOST, 0)));
        let listener = bound.unwrap();
        let address = listener.local_addr().unwrap();
        let serving = axum::serve(listener, app(Arc::clone(&contexts)));
        thread::spawn(move || runtime.block_on(serving.into_future()));
        Self { address, contexts }
    }

    /// Starts a request whose body stays open until the writer is dropped.
    fn open(&self, user: &str) -> (PipeWriter, JoinHandle<Reply>) {
        let (reader, writer) = pipe().unwrap();
        let (address, user) = (self.address, user.to_owned());
        let reply =
            thread::spawn(move || post(address, &user, SendBody::from_owned_reader(reader)));
        (writer, reply)
    }

    /// Sends the start of a request by hand, since a well-behaved client would finish it.
    fn stall(&self) -> TcpStream {
        let start = "POST /echo HTTP/1.1\r\nhost: localhost\r\nx-user: gone\r\nx-gone: 1\r\n\
                     content-length: 100\r\n\r\nunfinished";
        let mut stream = TcpStream::connect(self.address).unwrap();
        stream.write_all(start.as_bytes()).unwrap();
        stream
    }

    fn wait_for_in_use(&self, count: usize) {
        for _ in 0..6000 {
            if self.contexts.in_use() == count {
                return;
            }
            thread::sleep(Duration::from_millis(5));
        }
        panic!("{count} in use never came: {}", self.contexts.stats());
    }
}

/// Each user sends a header that no other user does, so a later request cannot overwrite it.
fn post(address: SocketAddr, user: &str, body: impl AsSendBody) -> Reply {
    let config = Agent::config_builder()
        .http_status_as_error(false)
        .proxy(None);
    let mut response = Agent::from(config.build())
        .post(format!("http://{address}/echo"))
        .header("x-user", user)
        .header(format!("x-{user}"), "private")
        .send(body)
        .unwrap();
    let text = response.body_mut().read_to_string().unwrap();
    (response.status().as_u16(), text)
}

fn echo_of(user: &str, body: &str) -> Reply {
    let text = format!("user: {user}\nheaders: {{\"x-{user}\": \"private\"}}\nbody: {body}\n");
    (200, text)
}

#[test]
fn concurrent_users_find_no_trace_of_each_other() {
    const AT_ONCE: usize = 8;
    let server = Server::start(AT_ONCE);
    for round in 0..25 {
        let users: [_; AT_ONCE] = std::array::from_fn(|n| format!("user-{round}-{n}"));
        let requests = users.each_ref().map(|user| server.open(user));
        // Every context is now held across an `.await`, and from the second round on is a used one.
        server.wait_for_in_use(AT_ONCE);
        for (user, (mut body, reply)) in users.iter().zip(requests) {
            let secret = format!("the secret of {user}");
            body.write_all(secret.as_bytes()).unwrap();
            drop(body);
            assert_eq!(reply.join().unwrap(), echo_of(user, &secret));
        }
    }
    let stats = server.contexts.stats();
    assert_eq!((stats.in_use, stats.capacity), (0, AT_ONCE));
}

#[test]
fn a_full_pool_answers_503_until_a_request_ends() {
    let server = Server::start(1);
    let (body, reply) = server.open("slow");
    server.wait_for_in_use(1);

    let (status, text) = post(server.address, "early", "");
    assert_eq!(status, 503);
    assert!(text.contains("contexts") && text.contains("1/1"), "{text}");

    drop(body);
    assert_eq!(reply.join().unwrap(), echo_of("slow", ""));
    assert_eq!(post(server.address, "late", "hi"), echo_of("late", "hi"));
}

#[test]
fn a_client_that_hangs_up_leaves_a_clean_context() {
    let server = Server::start(1);
    let stream = server.stall();
    server.wait_for_in_use(1);
    drop(stream);
    server.wait_for_in_use(0);
    assert_eq!(post(server.address, "next", "hi"), echo_of("next", "hi"));
}

#[test]
fn a_client_that_stalls_loses_its_context() {
    // A paused clock jumps to the next deadline whenever the server is idle.
    let mut builder = Builder::new_current_thread();
    let runtime = builder.enable_all().start_paused(true).build().unwrap();
    let server = Server::start_on(runtime, 1);

    let mut status = [0; 12];
    server.stall().read_exact(&mut status).unwrap();
    assert_eq!(&status, b"HTTP/1.1 408");
    assert_eq!(server.contexts.in_use(), 0);
}

#[test]
fn a_small_buffer_is_kept_and_a_large_one_is_not() {
    let server = Server::start(1);
    let kept_after = |size| {
        let body = "x".repeat(size);
        assert_eq!(post(server.address, "a", &body), echo_of("a", &body));
        server.contexts.acquire().unwrap().body.capacity()
    };
    assert!((100..=KEPT_BODY).contains(&kept_after(100)));
    assert_eq!(kept_after(MAX_BODY), 0);
}

#[test]
fn an_oversized_body_is_refused() {
    let server = Server::start(1);
    let (status, _) = post(server.address, "greedy", "x".repeat(MAX_BODY + 1));
    assert_eq!(status, 413);
    assert_eq!(post(server.address, "next", "hi"), echo_of("next", "hi"));
}

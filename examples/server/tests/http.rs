//! The service as a real HTTP client sees it, over loopback.

use std::io::{PipeWriter, Read, Write, pipe};
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use pool_core::{Policy, SharedPool};
use server_example::{Context, MAX_BODY, app};
use tokio::net::TcpListener;
use tokio::runtime::{Builder, Runtime};
use tokio::sync::oneshot;
use ureq::{Agent, AsSendBody, SendBody};

/// A status and a body.
type Reply = (u16, String);

type Contexts = Arc<SharedPool<Context>>;

#[global_allocator]
static HEAP: heap_meter::Meter = heap_meter::Meter;

struct Server {
    address: SocketAddr,
    contexts: Contexts,
}

impl Server {
    /// With only `max` contexts, so that a request surely gets a used one.
    fn start(max: usize) -> Self {
        Self::start_on(Runtime::new().unwrap(), max)
    }

    fn start_on(runtime: Runtime, max: usize) -> Self {
        let (server, listener) = Self::bind(&runtime, Policy::new().max(max));
        let serving = axum::serve(listener, app(Arc::clone(&server.contexts)));
        thread::spawn(move || runtime.block_on(serving.into_future()));
        server
    }

    fn bind(runtime: &Runtime, policy: Policy) -> (Self, TcpListener) {
        let contexts = Arc::new(SharedPool::new("contexts", policy).unwrap());
        let bound = runtime.block_on(TcpListener::bind((Ipv4Addr::LOCALHOST, 0)));
        let listener = bound.unwrap();
        let address = listener.local_addr().unwrap();
        (Self { address, contexts }, listener)
    }

    fn order(&self, json: &str) -> Reply {
        post_to(self.address, "orders", "a", json)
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

fn post(address: SocketAddr, user: &str, body: impl AsSendBody) -> Reply {
    post_to(address, "echo", user, body)
}

/// Each user sends a header that no other user does, so a later request cannot overwrite it.
fn post_to(address: SocketAddr, route: &str, user: &str, body: impl AsSendBody) -> Reply {
    let config = Agent::config_builder()
        .http_status_as_error(false)
        .proxy(None);
    let mut response = Agent::from(config.build())
        .post(format!("http://{address}/{route}"))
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

/// The bytes that a server still holds once its `clients` are done.
fn bytes_left_by(policy: Policy, clients: impl FnOnce(&Server) + Send) -> isize {
    // The meter counts by thread, so the whole server runs on this one.
    let runtime = Builder::new_current_thread().enable_all().build().unwrap();
    let (server, listener) = Server::bind(&runtime, policy);
    let (clients_done, stop) = oneshot::channel::<()>();
    let serving = axum::serve(listener, app(Arc::clone(&server.contexts)))
        .with_graceful_shutdown(async { _ = stop.await });
    thread::scope(|scope| {
        scope.spawn(|| {
            let _stop_on_drop = clients_done;
            clients(&server);
        });
        let (served, usage) = heap_meter::measure(|| runtime.block_on(serving.into_future()));
        served.unwrap();
        usage.bytes
    })
}

/// Holds 300 requests open at once, a third of them with the largest body, and then finishes them.
fn burst(server: &Server) {
    let start = |number| {
        let len = if number % 3 == 0 { MAX_BODY } else { 100 };
        let head = format!(
            "POST /echo HTTP/1.1\r\nhost: localhost\r\nconnection: close\r\ncontent-length: {len}\r\n\r\n"
        );
        let mut stream = TcpStream::connect(server.address).unwrap();
        stream
            .write_all((head + &"x".repeat(len - 1)).as_bytes())
            .unwrap();
        (stream, len)
    };
    let requests = Vec::from_iter((0..300).map(start));
    server.wait_for_in_use(requests.len());
    for (mut stream, len) in requests {
        let mut reply = String::new();
        stream.write_all(b"x").unwrap();
        stream.read_to_string(&mut reply).unwrap();
        assert!(reply.starts_with("HTTP/1.1 200") && reply.len() > len);
    }
}

#[test]
fn a_burst_is_served_and_its_memory_comes_back() {
    const MIB: isize = 1 << 20;
    let with_a_cap = bytes_left_by(Policy::new().max(300), burst);
    assert!(with_a_cap > 100 * MIB, "{with_a_cap}");
    let by_default = bytes_left_by(Policy::new(), burst);
    assert!(by_default < 36 * MIB, "{by_default}");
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
fn an_oversized_body_is_refused() {
    let server = Server::start(1);
    let (status, _) = post(server.address, "greedy", "x".repeat(MAX_BODY + 1));
    assert_eq!(status, 413);
    assert_eq!(post(server.address, "next", "hi"), echo_of("next", "hi"));
}

/// An order as the server writes it back, in which every string names the customer.
fn order_of(customer: &str, items: usize) -> String {
    let item = format!(r#"{{"name":"{customer}","quantity":2,"options":["{customer}","iced"]}}"#);
    let items = vec![item; items].join(",");
    format!(r#"{{"customer":"{customer}","coupon":"{customer}","items":[{items}]}}"#)
}

#[test]
fn a_warm_request_allocates_nothing_in_decoding() {
    let server = Server::start(1);
    let allocations_for = |order: String| {
        let mut context = server.contexts.acquire().unwrap();
        context.body.extend(order.bytes());
        let (decoded, usage) = heap_meter::measure(|| context.decode_order());
        decoded.unwrap();
        assert_eq!(serde_json::to_string(&context.order).unwrap(), order);
        usage.allocations
    };
    assert!(allocations_for(order_of("cold", 2)) > 0);

    let first = order_of("the first", 20);
    assert_eq!(server.order(&first), (200, first));
    assert_eq!(allocations_for(order_of("second", 3)), 0);
    assert_eq!(allocations_for(order_of("third", 20)), 0);
}

#[test]
fn a_malformed_order_gets_400_and_leaves_nothing_for_the_next() {
    let server = Server::start(1);
    let secret = order_of("secret", 3);
    let cut_short = &secret[..secret.len() - 20];
    let wrong_type = secret.replace("2", "-2");
    let trailing = format!("{secret}]");
    for (bad, cause) in [
        ("", "EOF"),
        (cut_short, "EOF"),
        (&wrong_type, "expected u32"),
        (&trailing, "trailing characters"),
        (
            r#"{"coupon":"secret","items":[]}"#,
            "missing field `customer`",
        ),
    ] {
        let (status, text) = server.order(bad);
        assert!(status == 400 && text.contains(cause), "{status}: {text}");

        let items = r#""items":[{"name":"","quantity":0,"options":[]}]"#;
        let next = server.order(&format!(r#"{{"customer":"",{items}}}"#));
        assert_eq!(
            next,
            (200, format!(r#"{{"customer":"","coupon":null,{items}}}"#))
        );
    }
}

#[test]
fn an_oversized_order_gets_413() {
    let server = Server::start(1);
    let mut order = order_of("greedy", 1);
    order += &" ".repeat(MAX_BODY - order.len());
    assert_eq!(server.order(&order).0, 200);
    let advice = format!("send a body of at most {MAX_BODY} bytes\n");
    assert_eq!(server.order(&(order + " ")), (413, advice));
}

#[test]
fn every_field_counts_towards_the_pools_budget() {
    let left_by =
        |client: &(dyn Fn(&Server) + Sync)| bytes_left_by(Policy::new().max_idle_bytes(0), client);
    let small = left_by(&|server| assert_eq!(server.order(&order_of("a", 1)).0, 200));
    let huge_order = left_by(&|server| assert_eq!(server.order(&order_of("a", 1000)).0, 200));
    let huge_user = left_by(&|server| {
        let user = "u".repeat(300_000);
        let request = format!("POST /echo HTTP/1.1\r\nconnection: close\r\nx-user: {user}\r\n\r\n");
        let (mut stream, mut reply) = (TcpStream::connect(server.address).unwrap(), String::new());
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_string(&mut reply).unwrap();
        assert!(reply.contains(&user));
    });
    assert!(
        huge_order.max(huge_user) < small + 1000,
        "{huge_order} and {huge_user} bytes, against {small}"
    );
}

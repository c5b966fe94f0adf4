//! A service whose request contexts come from a [`SharedPool`].
//!
//! Each reply shows what is in its context, so a missed reset would show one user the data of
//! another. The pool's `max` doubles as a limit on concurrent requests: beyond it, [`app`] refuses
//! and [`queueing_app`] queues.

mod order;

use std::fmt::Display;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::header::RETRY_AFTER;
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::{Json, Router};
use http_body_util::BodyExt;
use pool_core::{Policy, Poolable, SharedPool, decode};
use tokio::sync::Semaphore;
use tokio::time::timeout;

pub use order::{Item, Order};

/// The largest body that a request may have.
pub const MAX_BODY: usize = 1024 * 1024;
/// The largest body buffer that a parked context holds on to.
pub const KEPT_BODY: usize = 16 * 1024;
/// The most memory that a parked context's order holds on to, in all its lists and strings.
pub const KEPT_ORDER: usize = 16 * 1024;
/// Without a deadline, a few stalled clients could hold every context for good.
const BODY_DEADLINE: Duration = Duration::from_secs(10);

/// What the service knows about one request.
#[derive(Default, Poolable)]
pub struct Context {
    #[reset]
    pub user: String,
    #[reset(clear)]
    pub headers: HeaderMap,
    #[reset(clear, max_capacity = KEPT_BODY)]
    pub body: Vec<u8>,
    #[reset(nested, max_bytes = KEPT_ORDER)]
    pub order: Order,
}

/// Up to 256 requests at once. When a burst is over, all but a few of its contexts are dropped.
pub const POLICY: Policy = Policy::new().max(256).max_idle(16);

/// Serves `POST /echo` and `POST /orders`, and answers 503 at once when every context is in use.
pub fn app(contexts: Arc<SharedPool<Context>>) -> Router {
    Router::new()
        .route("/echo", post(echo))
        .route("/orders", post(orders))
        .with_state(contexts)
}

/// The same, but a request waits its turn for a context, for at most `patience`.
pub fn queueing_app(contexts: Arc<SharedPool<Context>>, patience: Duration) -> Router {
    // A permit for each context, so that a permit's holder is never refused.
    let permits = Arc::new(Semaphore::new(contexts.max()));
    app(contexts).route_layer(from_fn_with_state((permits, patience), wait_for_turn))
}

async fn wait_for_turn(
    State((permits, patience)): State<(Arc<Semaphore>, Duration)>,
    request: Request,
    handler: Next,
) -> Response {
    // The permit outlives the handler, and so its guard.
    let Ok(Ok(_permit)) = timeout(patience, permits.acquire()).await else {
        return unavailable(format_args!("no context came free within {patience:?}"));
    };
    handler.run(request).await
}

fn unavailable(reason: impl Display) -> Response {
    let retry = [(RETRY_AFTER, "1")];
    (
        StatusCode::SERVICE_UNAVAILABLE,
        retry,
        format!("{reason}\n"),
    )
        .into_response()
}

async fn echo(State(contexts): State<Arc<SharedPool<Context>>>, request: Request) -> Response {
    serve(&contexts, request, |context| {
        context.describe().into_response()
    })
    .await
}

async fn orders(State(contexts): State<Arc<SharedPool<Context>>>, request: Request) -> Response {
    serve(&contexts, request, |context| match context.decode_order() {
        Ok(()) => Json(&context.order).into_response(),
        Err(error) => (StatusCode::BAD_REQUEST, format!("not an order: {error}\n")).into_response(),
    })
    .await
}

/// Reads the request into a context, and lets `answer` make the reply.
async fn serve(
    contexts: &SharedPool<Context>,
    request: Request,
    answer: fn(&mut Context) -> Response,
) -> Response {
    // The guard lives across `.await`, and returns the context however this future ends.
    let mut context = match contexts.acquire() {
        Ok(context) => context,
        Err(full) => return unavailable(full),
    };
    let (head, body) = request.into_parts();
    context.read_headers(&head.headers);
    match timeout(BODY_DEADLINE, context.read_body(body)).await {
        Ok(Ok(())) => answer(&mut context),
        Ok(Err(refusal)) => refusal.into_response(),
        Err(_) => (StatusCode::REQUEST_TIMEOUT, "the body came too slowly\n").into_response(),
    }
}

impl Context {
    /// Takes the user from `x-user`, where a real service would authenticate, and the other `x-*`.
    fn read_headers(&mut self, headers: &HeaderMap) {
        for (name, value) in headers {
            if name == "x-user" {
                self.user += &String::from_utf8_lossy(value.as_bytes());
            } else if name.as_str().starts_with("x-") {
                self.headers.append(name, value.clone());
            }
        }
    }

    async fn read_body(&mut self, mut body: Body) -> Result<(), (StatusCode, String)> {
        while let Some(frame) = body.frame().await {
            let frame = frame.map_err(|error| (StatusCode::BAD_REQUEST, format!("{error}\n")))?;
            let chunk = frame.into_data().unwrap_or_default();
            if self.body.len() + chunk.len() > MAX_BODY {
                let advice = format!("send a body of at most {MAX_BODY} bytes\n");
                return Err((StatusCode::PAYLOAD_TOO_LARGE, advice));
            }
            self.body.extend_from_slice(&chunk);
        }
        Ok(())
    }

    /// Fills `order` from the JSON in `body`.
    pub fn decode_order(&mut self) -> serde_json::Result<()> {
        let mut json = serde_json::Deserializer::from_slice(&self.body);
        decode(&mut self.order, &mut json)?;
        json.end()
    }

    fn describe(&self) -> String {
        let Self {
            user,
            headers,
            body,
            order: _,
        } = self;
        let body = String::from_utf8_lossy(body);
        format!("user: {user}\nheaders: {headers:?}\nbody: {body}\n")
    }
}

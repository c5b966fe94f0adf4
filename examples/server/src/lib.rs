//! A service whose request contexts come from a [`SharedPool`].
//!
//! Each reply shows what is in its context, so a missed reset would show one user the data of
//! another. The pool needs no option: it serves any burst, and then gives the memory back.

mod order;

use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::{Json, Router};
use http_body_util::BodyExt;
use pool_core::{Poolable, SharedPool, decode};
use tokio::time::timeout;

pub use order::{Item, Order};

/// The largest body that a request may have.
pub const MAX_BODY: usize = 1024 * 1024;
/// Without a deadline, a stalled client would hold its context for good.
const BODY_DEADLINE: Duration = Duration::from_secs(10);

/// What the service knows about one request.
#[derive(Default, Poolable)]
pub struct Context {
    #[reset]
    pub user: String,
    /// The pool cannot measure this type, but hyper accepts only 100 headers.
    #[reset(clear)]
    pub headers: HeaderMap,
    #[reset]
    pub body: Vec<u8>,
    #[reset(nested)]
    pub order: Order,
}

/// Serves `POST /echo` and `POST /orders`.
pub fn app(contexts: Arc<SharedPool<Context>>) -> Router {
    Router::new()
        .route("/echo", post(echo))
        .route("/orders", post(orders))
        .with_state(contexts)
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
        Err(no_memory) => {
            return (StatusCode::SERVICE_UNAVAILABLE, format!("{no_memory}\n")).into_response();
        }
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

//! Usage: `server-example [PORT]`.
//!
//! Listens on loopback: at port 3000 by default, or at any free one for 0.

use std::env;
use std::error::Error;
use std::net::Ipv4Addr;
use std::process::ExitCode;
use std::sync::Arc;

use pool_core::{Policy, SharedPool};
use server_example::app;
use tokio::net::TcpListener;

const ORDER: &str = r#"{"customer":"reader","coupon":null,"items":[{"name":"tea","quantity":2,"options":["iced"]}]}"#;

#[tokio::main]
async fn main() -> ExitCode {
    match serve().await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

async fn serve() -> Result<(), Box<dyn Error>> {
    let port = env::args().nth(1).unwrap_or_else(|| "3000".into());
    let port: u16 = port
        .parse()
        .map_err(|_| format!("`{port}` is not a port: give a number from 0 to 65535"))?;
    let contexts = Arc::new(SharedPool::new("contexts", Policy::new())?);
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
        .await
        .map_err(|error| format!("port {port}: {error}; give another, or 0 for any free one"))?;

    let url = format!("http://{}", listener.local_addr()?);
    println!("listening on {url}");
    println!("try: curl -H 'x-user: reader' -d hello {url}/echo");
    println!("or:  curl -d '{ORDER}' {url}/orders");
    axum::serve(listener, app(contexts)).await?;
    Ok(())
}

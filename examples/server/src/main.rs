//! Listens on loopback, at the port given as the argument: 3000 by default, or 0 for any free one.

use std::env;
use std::error::Error;
use std::net::Ipv4Addr;
use std::process::ExitCode;
use std::sync::Arc;

use pool_core::{Policy, SharedPool};
use tokio::net::TcpListener;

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
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
        .await
        .map_err(|error| format!("port {port}: {error}; give another, or 0 for any free one"))?;

    let contexts = SharedPool::new("contexts", Policy::new().prewarm(16).max(256))?;

    let url = format!("http://{}/echo", listener.local_addr()?);
    println!("listening on {url}");
    println!("try: curl -H 'x-user: reader' -d hello {url}");
    axum::serve(listener, server_example::app(Arc::new(contexts))).await?;
    Ok(())
}

//! A listener for each app, where the server is reached by a bare address.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::Duration;

use axum::Router;
use axum::extract::{Request, State};
use countersign_domain::apps::CHANGES_TOPIC;
use countersign_domain::apps::door::Door;
use countersign_domain::ops::Platform;
use tokio::net::TcpListener;
use tokio::task::JoinSet;

/// For a port that another program was holding.
const RETRY_EVERY: Duration = Duration::from_secs(30);

/// Opens and closes listeners as apps come and go. Runs until dropped.
pub async fn run(platform: Platform, address: IpAddr) {
    let mut changes = platform.db.watch(CHANGES_TOPIC);
    let mut listeners = HashMap::<u16, JoinSet<()>>::new();
    loop {
        if let Ok(ports) = Door::ports(&platform).await {
            listeners.retain(|port, _| ports.contains(port));
            for port in ports {
                if listeners.contains_key(&port) {
                    continue;
                }
                match TcpListener::bind((address, port)).await {
                    Ok(listener) => {
                        drop(listeners.insert(port, JoinSet::from_iter([serve(platform.clone(), listener, port)])))
                    }
                    Err(error) => tracing::warn!("cannot listen for an app on port {port}: {error}"),
                }
            }
        }
        platform.clock.timeout(RETRY_EVERY, changes.changed()).await;
    }
}

async fn serve(platform: Platform, listener: TcpListener, port: u16) {
    let door = async move |State(platform): State<Platform>, request: Request| {
        super::serve(&platform, Door::at_port(&platform, port).await, request).await
    };
    crate::server::serve(platform.clone(), listener, Router::new().fallback(door).with_state(platform)).await;
}

use std::fs::File;
use std::net::{IpAddr, SocketAddr};

use anyhow::Context;
use axum::serve::ListenerExt;
use axum::{Router, middleware};
use countersign_domain::apps::reconciler;
use countersign_domain::base::AppAddressing;
use countersign_domain::net::socket;
use countersign_domain::ops::Platform;
use countersign_domain::plugins::supervisor;
use countersign_domain::queue::GRACE;
use countersign_domain::{findings, gateway, private_hosts, registry, replicas, runners, triggers};
use nix::net::if_::InterfaceFlags;
use tokio::net::TcpListener;
use tokio::task::JoinSet;

use crate::{console, inbound, metrics, proxy};

/// A running server: its listeners and its background work.
pub struct Server {
    platform: Platform,
    /// These end by themselves once the platform is closing.
    draining: JoinSet<()>,
    background: JoinSet<()>,
    _sole_user: File,
}

impl Server {
    pub async fn start(platform: Platform, listener: TcpListener) -> anyhow::Result<Self> {
        let (sole_user, address) = (Platform::lock(&platform.config.data)?, listener.local_addr()?);
        let (mut draining, mut background) = (JoinSet::new(), JoinSet::new());
        if platform.db.is_shared() {
            let own = platform.config.replica_address.clone().unwrap_or(reachable(address)?.to_string());
            background.spawn(replicas::join(platform.clone(), own).await?);
        }
        background.spawn(private_hosts::follow(platform.clone()).await?);
        let events = axum::serve(socket::listen(&platform.config.events_socket())?, inbound::events(platform.clone()));
        background.spawn(async { events.await.unwrap_or_default() });
        reconciler::close_gaps(&platform).await?;

        if let Some(address) = &platform.config.metrics_listen {
            let listener = TcpListener::bind(address).await.with_context(|| format!("cannot listen on {address}"))?;
            draining.spawn(serve(platform.clone(), listener, metrics::router(platform.clone())));
        }
        if platform.config.app_addressing() == AppAddressing::Ports {
            background.spawn(proxy::ports::run(platform.clone(), address.ip()));
        }
        let by_host = middleware::from_fn_with_state(platform.clone(), proxy::by_host);
        let console = Router::new().fallback_service(console::router(&platform)?).layer(by_host);
        draining.spawn(serve(platform.clone(), listener, console));
        draining.spawn(registry::worker(&platform).run(platform.closing.clone()));
        background.spawn(runners::warm_up(platform.clone()));
        background.spawn(reconciler::run(platform.clone()));
        background.spawn(gateway::record_calls(platform.clone()));
        background.spawn(gateway::prune(platform.clone()));
        background.spawn(triggers::keep_time(platform.clone()));
        background.spawn(findings::announce(platform.clone()));
        background.spawn(supervisor::stop_idle(platform.clone()));
        Ok(Self { platform, draining, background, _sole_user: sole_user })
    }

    /// Takes nothing new, finishes what it can of requests and work, and lets the apps save and end.
    /// Unfinished work stays queued.
    pub async fn stop(mut self) {
        let platform = &self.platform;
        platform.closing.cancel();
        // With the database away, the worker could not even hand its tasks back.
        platform.clock.timeout(GRACE + GRACE / 5, self.draining.join_all()).await;
        self.background.shutdown().await;
        platform.clock.timeout(GRACE, gateway::flush(platform)).await;
        supervisor::stop(platform, None).await;
        runners::shut_down(platform).await;
    }
}

/// Once the platform is closing, it answers the requests that it has and takes no more.
pub(crate) async fn serve(platform: Platform, listener: TcpListener, router: Router) {
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    let serving = axum::serve(listener, router.into_make_service_with_connect_info::<SocketAddr>());
    if let Err(error) = serving.with_graceful_shutdown(platform.closing.clone().cancelled_owned()).await {
        tracing::error!("a listener failed: {error}");
    }
}

/// A server that listens on every address is named by one that other devices can reach.
pub(crate) fn reachable(mut address: SocketAddr) -> anyhow::Result<SocketAddr> {
    if address.ip().is_unspecified() {
        let running =
            nix::ifaddrs::getifaddrs()?.filter(|interface| interface.flags.contains(InterfaceFlags::IFF_RUNNING));
        let mut own = running.filter_map(|interface| Some(IpAddr::from(interface.address?.as_sockaddr_in()?.ip())));
        address.set_ip(own.find(|ip| !ip.is_loopback()).unwrap_or(IpAddr::from([127, 0, 0, 1])));
    }
    Ok(address)
}

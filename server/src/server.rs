use std::fs::File;
use std::net::SocketAddr;

use axum::serve::ListenerExt;
use axum::{Router, middleware};
use countersign_domain::apps::reconciler;
use countersign_domain::base::AppAddressing;
use countersign_domain::ops::Platform;
use countersign_domain::plugins::supervisor;
use countersign_domain::{findings, gateway, registry, runners, triggers};
use tokio::net::TcpListener;
use tokio::task::JoinSet;

use crate::{console, proxy};

/// A running server: its listeners and its background work.
pub struct Server {
    platform: Platform,
    tasks: JoinSet<()>,
    _sole_user: File,
}

impl Server {
    pub async fn start(platform: Platform, listener: TcpListener) -> anyhow::Result<Self> {
        let sole_user = Platform::lock(&platform.config.data)?;
        reconciler::close_gaps(&platform).await?;

        let mut tasks = JoinSet::new();
        if platform.config.app_addressing() == AppAddressing::Ports {
            tasks.spawn(proxy::ports::run(platform.clone(), listener.local_addr()?.ip()));
        }
        let console = Router::new().fallback_service(console::router(&platform)?);
        tasks.spawn(serve(listener, console.layer(middleware::from_fn_with_state(platform.clone(), proxy::by_host))));
        tasks.spawn(registry::worker(&platform).run());
        tasks.spawn(runners::warm_up(platform.clone()));
        tasks.spawn(reconciler::run(platform.clone()));
        tasks.spawn(gateway::record_calls(platform.clone()));
        tasks.spawn(gateway::prune(platform.clone()));
        tasks.spawn(triggers::keep_time(platform.clone()));
        tasks.spawn(findings::announce(platform.clone()));
        tasks.spawn(supervisor::stop_idle(platform.clone()));
        Ok(Self { platform, tasks, _sole_user: sole_user })
    }

    /// Lets the apps save and end. Unfinished work stays queued for the next start.
    pub async fn stop(mut self) {
        self.tasks.shutdown().await;
        gateway::flush(&self.platform).await.ok();
        supervisor::stop(&self.platform, None).await;
        runners::shut_down(&self.platform).await;
    }
}

pub(crate) async fn serve(listener: TcpListener, router: Router) {
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    if let Err(error) = axum::serve(listener, router.into_make_service_with_connect_info::<SocketAddr>()).await {
        tracing::error!("a listener failed: {error}");
    }
}
